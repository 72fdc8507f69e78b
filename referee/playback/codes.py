"""The four letters by which the GM puts a game on a television, since nobody can type much with a remote."""

import secrets
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from referee.engine.errors import Refusal

LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
"""No vowels, so that no code is a word."""
LASTS = 600
WRONG_A_MINUTE = 5
_MOST_FROM_ONE_ADDRESS, _MOST = 8, 200


class TooManyTries(Refusal):
    pass


@dataclass(slots=True)
class Waiting:
    """A television that shows a code. The code opens nothing: only the holder of the ticket gets the game."""

    ticket: str
    code: str
    address: str
    since: float
    game: str = ""


class Codes:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._waiting: list[Waiting] = []
        self._expired: deque[str] = deque(maxlen=_MOST)
        self._wrong: deque[float] = deque(maxlen=WRONG_A_MINUTE)

    def offer(self, address: str, ticket: str = "") -> Waiting:
        """A television that is reloaded brings its ticket, and keeps its code."""
        with self._lock:
            if (known := self._find(ticket)) and not known.game:
                return known
            theirs = [one for one in self._waiting if one.address == address]
            if len(theirs) >= _MOST_FROM_ONE_ADDRESS:
                self._expire(theirs[0])
            elif len(self._waiting) >= _MOST:
                self._expire(self._waiting[0])
            taken = {*self._expired, *(one.code for one in self._waiting)}
            while (code := "".join(secrets.choice(LETTERS) for _ in range(4))) in taken:
                pass
            self._waiting.append(Waiting(secrets.token_hex(16), code, address, self._clock()))
            return self._waiting[-1]

    def find(self, ticket: str) -> Waiting | None:
        with self._lock:
            return self._find(ticket)

    def enter(self, typed: str, game: str) -> None:
        """Put a game on the television that shows this code. A code works once."""
        code = "".join(filter(str.isalnum, typed[:40])).upper()
        if len(code) != 4:
            raise Refusal("A television's code is four letters. Open /tv on it to get one.")
        with self._lock:
            now = self._clock()
            if len(self._wrong) == WRONG_A_MINUTE and now - self._wrong[0] < 60:
                raise TooManyTries(f"That is {WRONG_A_MINUTE} wrong codes in a minute. Wait a moment.")
            self._drop_old()
            found = next((one for one in self._waiting if one.code == code), None)
            if found and found.game in ("", game):
                found.game = game
                return
            self._wrong.append(now)
            if found or code in self._expired:
                raise Refusal(f"The code {code} has expired. Enter the one that the television shows now.")
            raise Refusal(f"No television is showing {code}. Check the four letters on it.")

    def _find(self, ticket: str) -> Waiting | None:
        self._drop_old()
        given = ticket.encode(errors="replace")
        return next(
            (one for one in self._waiting if secrets.compare_digest(one.ticket.encode(), given)), None
        )

    def _drop_old(self) -> None:
        for one in [one for one in self._waiting if self._clock() - one.since > LASTS]:
            self._expire(one)

    def _expire(self, one: Waiting) -> None:
        self._waiting.remove(one)
        self._expired.append(one.code)
