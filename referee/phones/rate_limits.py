"""How often a device may ask, and how often an address may guess."""

import threading
import time

from cachetools import LRUCache

from referee.engine.errors import Refusal

REQUESTS_A_SECOND = 20
FROM_ONE_ADDRESS = 200
"""Whatever links they ask for. A router may give a whole table one address."""
WRONG_KEYS_A_MINUTE = 20
_MOST_KEPT = 4096


class TooFast(Refusal):
    pass


class _Buckets:
    """Tokens for each sender, which come back at a steady rate."""

    def __init__(self, most: int, seconds: float) -> None:
        self._most, self._rate = most, most / seconds
        self._lock = threading.Lock()
        self._buckets: LRUCache[str, tuple[float, float]] = LRUCache(_MOST_KEPT)

    def take(self, sender: str, count: int = 1, now: float | None = None) -> bool:
        """Whether the sender had a token. With a count of 0, none is taken."""
        now = time.monotonic() if now is None else now
        with self._lock:
            tokens, then = self._buckets.get(sender, (self._most, now))
            tokens = min(self._most, tokens + (now - then) * self._rate)
            self._buckets[sender] = (tokens - count if tokens >= 1 else tokens), now
        return tokens >= 1


class RateLimit:
    """So that one noisy phone can't slow the rest."""

    def __init__(self, most: int = REQUESTS_A_SECOND, sender: str = "A device") -> None:
        self._buckets = _Buckets(most, 1)
        self._refusal = f"{sender} may send {most} requests a second at most. Wait a moment."

    def admit(self, device: str, now: float | None = None) -> None:
        if not self._buckets.take(device, now=now):
            raise TooFast(self._refusal)


class Guesses:
    """Slows an address that tries wrong keys. Used only from the event loop.

    A key that has been tried before is no guess. So a phone that keeps asking with a cancelled link costs
    nothing, and a guesser can't lock out the players who share their address.
    """

    def __init__(self) -> None:
        self._buckets = _Buckets(WRONG_KEYS_A_MINUTE, 60)
        self._tried: LRUCache[str, None] = LRUCache(_MOST_KEPT)

    def admit(self, address: str, key: str, now: float | None = None) -> None:
        if key not in self._tried and not self._buckets.take(address, 0, now):
            raise TooFast(
                f"One address may try {WRONG_KEYS_A_MINUTE} wrong links a minute at most. Wait a moment."
            )

    def tried(self, address: str, key: str, *, wrong: bool, now: float | None = None) -> None:
        if wrong and key not in self._tried:
            self._buckets.take(address, now=now)
        self._tried[key] = None
