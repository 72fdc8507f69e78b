"""What a solo player may do from their phone that would otherwise be the GM's."""

from collections.abc import Iterator
from contextlib import contextmanager

from referee.engine.errors import Refusal
from referee.engine.events import Noted
from referee.engine.narration import Line
from referee.engine.world import COLOURS
from referee.games.registry import game_named, game_names
from referee.sitting.sitting import Sitting
from referee.store.journal import ChangeSet
from referee.table import switches, ticks
from referee.table.opening import Entrant, new_game
from referee.table.seats import claim, key_by_ticket
from referee.table.table import Table

_NEXT = "next game"


@contextmanager
def _alone(table: Table, game: str, seat: str) -> Iterator[Sitting]:
    with table.sitting(game) as sitting:
        if seat != sitting.solo:
            raise Refusal("Only the GM can do that, unless you are playing alone against the computer.")
        yield sitting


def carry_on(table: Table, game: str, seat: str) -> None:
    with _alone(table, game, seat):
        table.carry_on(game)


def let_the_app_umpire(table: Table, game: str, seat: str, wanted: bool) -> None:
    """There may be a GM after all, so the log says who asked."""
    with _alone(table, game, seat) as sitting:
        if wanted and not sitting.row.unattended:
            text = f"{sitting.world.name(seat)} lets Referee umpire, with its own dice."
            table.announce(game, Line(text=text, event=Noted(kind="seat"), seats=[seat]), actor=seat)
        switches.run_unattended(table, game, wanted)


def use_physical_board(table: Table, game: str, seat: str, wanted: bool) -> None:
    with _alone(table, game, seat):
        ticks.use_physical_board(table, game, wanted)


def next_game(table: Table, game: str, seat: str, key: str, rules: str = "") -> str:
    """Start the game that follows a finished one, and return the key to the player's seat in it.

    With no `rules` it is set up as this one was. A game has one successor, so asking again leads to the same.
    """
    ticket = key.rpartition("-")[2]
    with _alone(table, game, seat) as sitting:
        if sitting.world.winners is None:
            raise Refusal("This game isn't over yet.")
        if (known := sitting.draft(seat, _NEXT).get("game")) and table.journal.find(id=known):
            if held := key_by_ticket(table, known, ticket):
                return held
            raise Refusal("Your seat in the next game has been reissued. Scan the code on the GM's screen.")
        following = _another(table, sitting, seat, rules) if rules else _the_same(table, sitting)
        if sitting.difference and not sitting.difference.laid.physical:
            _without_a_board(table, following)
        held = claim(table, following, seat, ticket)
        sitting.write(ChangeSet(drafts={f"{seat}/{_NEXT}": {"game": following}}))
        return held


def _without_a_board(table: Table, game: str) -> None:
    with table.sitting(game) as sitting:
        if sitting.difference:
            ticks.use_physical_board(table, game, False)


def _the_same(table: Table, sitting: Sitting) -> str:
    row, world, rules = sitting.row, sitting.world, sitting.game
    opening = sitting.load(table.journal.entry(row.id, 1).snapshot).world
    # Whoever came late is left out, as the set-up may have no room for them.
    seats = {*opening.seats, sitting.solo}
    following = new_game(
        table,
        row.rules,
        [_entrant(sitting, seat) for seat in world.seats if seat in seats],
        preset=row.preset or None,
        settings=getattr(world, "settings", None),
        board=sitting.board,
        title=row.title,
        campaign=_campaign(table, sitting),
        table_dice=row.table_dice,
        scenario=rules.scenarios.of_world(opening) if rules.scenarios else None,
        house_rules=world.house_rules,
    )
    switches.show_odds(table, following, row.odds)
    if row.unattended:
        switches.run_unattended(table, following, True)
    return following


def _another(table: Table, sitting: Sitting, seat: str, rules: str) -> str:
    if rules not in game_names():
        raise Refusal("There is no such game here.")
    game, mine = game_named(rules), _entrant(sitting, seat)
    others = [colour for colour in COLOURS if colour not in (seat, mine.name.casefold())]
    rivals = [Entrant(colour, "", "computer") for colour in others[: max(game.usual_players, 2) - 1]]
    return new_game(table, rules, [mine, *rivals], campaign=_campaign(table, sitting))


def _entrant(sitting: Sitting, seat: str) -> Entrant:
    return Entrant(seat, sitting.world.name(seat), "phone" if seat == sitting.solo else "computer")


def _campaign(table: Table, sitting: Sitting) -> str:
    return next((known.name for known in table.campaigns() if known.id == sitting.row.campaign), "")
