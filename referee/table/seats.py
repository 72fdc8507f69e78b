"""Seats belong to factions. A device holds one by a key, of which only a hash is stored."""

import hashlib
import secrets

from referee.engine.errors import Refusal
from referee.engine.events import Noted
from referee.engine.narration import Line
from referee.engine.words import listed
from referee.engine.world import GM
from referee.screens.prompts import errands_for
from referee.sitting.sitting import MODES, Sitting
from referee.store.journal import ChangeSet, NoSuchGame
from referee.store.tables import SeatRow
from referee.table.keepers import sign_over, signed_by
from referee.table.opening import clean_name, new_code
from referee.table.table import Table

CLOSED = "Joining is closed. Ask the GM to send you the link to your seat."
_TICKET = 26
_PLAYED = {
    "phone": "from a phone",
    "tablet": "on the GM's tablet",
    "paper": "on paper slips",
    "computer": "by the computer",
    "caretaker": "by a caretaker, who only defends",
}


class DeadLink(Refusal):
    """A join code, screen code or seat key that opens nothing."""


def _hashed(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


def game_by_code(table: Table, column: str, code: str) -> str:
    """The game that a "join_code" or a "screen_code" opens."""
    given = code.lower().encode(errors="replace")
    for game, known in table.journal.codes(column):
        if secrets.compare_digest(known.encode(), given):
            return game
    raise DeadLink("This link doesn't open any game. Scan the code on the GM's screen again.")


def out_of_play(table: Table, game: str) -> list[str]:
    """The seats that are no longer offered to a phone, as nothing is asked of them any more."""
    with table.sitting(game) as sitting:
        asked = {question.ask.seat for question in sitting.questions()}
        return [seat for seat in sitting.world.seats if sitting.world.is_out(seat) and seat not in asked]


def new_ticket() -> str:
    """The secret part of a key. A device gets it before it picks a seat, in case the reply is lost."""
    return new_code(_TICKET)


def is_ticket(text: str) -> bool:
    return len(text) == _TICKET and text.isascii() and text.isalnum()


def key_by_ticket(table: Table, game: str, ticket: str) -> str | None:
    """The key of the seat that was claimed with a ticket, if one was."""
    with table.sitting(game) as sitting:
        keys = {seat: f"{game}-{seat}-{ticket}" for seat in sitting.world.seats}
        held = (
            k for seat, k in keys.items() if secrets.compare_digest(sitting.seat(seat).key_hash, _hashed(k))
        )
        return next(held, None)


def claim(table: Table, game: str, seat: str, ticket: str = "") -> str:
    """Give a free seat to a device, and return its key. A ticket that has a seat already keeps that one."""
    with table.sitting(game) as sitting:
        if ticket and (held := key_by_ticket(table, game, ticket)):
            return held
        name = _name(sitting, seat)
        if not sitting.row.joining:
            raise Refusal(CLOSED)
        if sitting.seat(seat).key_hash or sitting.mode(seat) != "phone":
            raise Refusal(f"{name}'s seat is taken. If it is yours, ask the GM to reissue it.")
        key = f"{game}-{seat}-{ticket or new_ticket()}"
        sitting.write(ChangeSet(seats=[SeatRow(game=game, seat=seat, key_hash=_hashed(key))]))
    table.watchers.wake(game)
    return key


def seat_by_key(table: Table, key: str) -> tuple[str, str]:
    """The game and the seat that a key opens."""
    game, seat, *_ = [*key.split("-"), ""]
    try:
        with table.sitting(game) as sitting:
            if seat in sitting.world.seats and secrets.compare_digest(
                sitting.seat(seat).key_hash, _hashed(key)
            ):
                return game, seat
    except NoSuchGame:
        pass
    raise DeadLink("This link no longer opens a seat; the GM may have reissued it. Scan their code again.")


def reissue(table: Table, game: str, seat: str) -> None:
    """Cancel the device that holds a seat, so that another can claim it."""
    with table.sitting(game) as sitting:
        line = Line(
            text=f"The GM reissues {_name(sitting, seat)}'s seat.", event=Noted(kind="seat"), seats=[seat]
        )
        table.announce(game, line, ChangeSet(seats=[SeatRow(game=game, seat=seat)]))


def key_to_send(table: Table, game: str, seat: str) -> str:
    """A new key for the GM to pass on, which cancels any other. Since the GM sees it, all are told."""
    with table.sitting(game) as sitting:
        key = f"{game}-{seat}-{new_ticket()}"
        text = f"The GM makes a link to {_name(sitting, seat)}'s seat."
        line = Line(text=text, event=Noted(kind="seat"), seats=[seat])
        table.announce(game, line, ChangeSet(seats=[SeatRow(game=game, seat=seat, key_hash=_hashed(key))]))
    return key


def reissue_all(table: Table, game: str) -> None:
    """Fresh codes for a new evening. No earlier join code or seat key works any more."""
    with table.sitting(game) as sitting:
        seats = [SeatRow(game=game, seat=seat, mode=sitting.mode(seat)) for seat in sitting.world.seats]
        line = Line(text="The GM issues a fresh code, and every seat is free.", event=Noted(kind="seat"))
        table.announce(game, line, ChangeSet(game={"join_code": new_code()}, seats=seats))


def set_mode(table: Table, game: str, seat: str, mode: str) -> None:
    if mode not in MODES:
        raise Refusal(f"A seat is played by {listed(MODES, 'or')}.")
    with table.sitting(game) as sitting:
        if mode == sitting.mode(seat):
            return
        line = Line(
            text=f"{_name(sitting, seat)}'s seat is now played {_PLAYED[mode]}.",
            event=Noted(kind="seat"),
            seats=[seat],
        )
        table.announce(game, line, ChangeSet(seats=[SeatRow(game=game, seat=seat, mode=mode)]))
        if mode in ("computer", "caretaker"):
            table.carry_on(game)


def rename(table: Table, game: str, seat: str, name: str, *, with_cards: bool = True) -> None:
    """Mend a name, or hand a faction to a deputy. What they have signed follows, if `with_cards`."""
    with table.sitting(game) as sitting:
        was = _name(sitting, seat)
        name = clean_name(name)
        if any(p.name.casefold() == name.casefold() and p.seat != seat for p in sitting.world.players):
            raise Refusal(f"Another player is already called {name}.")
        if name != was:
            pending = table.begin(sitting)
            next(player for player in pending.world.players if player.seat == seat).name = name
            pending.say(f"{name} takes over from {was}.", event=Noted(kind="seat"), seats=[seat])
            sent: dict[str, object] = {"rename": seat, "name": name}
            if with_cards:
                # For an undo, which signs back all but these.
                same = name.casefold() == was.casefold()
                sent["had_cards"] = [] if same else signed_by(table.club, name)
            table.commit(sitting, pending, GM, "errand", "", sent)
            if with_cards:
                sign_over(table.club, was, name)


def take_seat(table: Table, game: str, seat: str) -> None:
    """Call this before the console shows a seat's own screen. Unless it belongs there, all are told."""
    with table.sitting(game) as sitting:
        if sitting.umpire_sees_all:
            return
        if seat == GM:
            if sitting.game.fog:
                table.announce(
                    game, Line(text="The GM looks at the umpire's screen.", event=Noted(kind="peek"))
                )
            # An errand that shows secrets may have been left open, and to look again must be announced again.
            chosen = sitting.draft(GM, "look").get("prompt")
            if any(errand.private and errand.name == chosen for errand in errands_for(sitting, GM)):
                sitting.write(ChangeSet(drafts={f"{GM}/look": {}}))
        elif sitting.mode(seat) not in ("tablet", "paper"):
            line = Line(
                text=f"The GM looks at {_name(sitting, seat)}'s own screen.",
                event=Noted(kind="peek"),
                seats=[seat],
            )
            table.announce(game, line)


def _name(sitting: Sitting, seat: str) -> str:
    if seat not in sitting.world.seats:
        raise Refusal("This game has no such seat.")
    return sitting.world.name(seat)
