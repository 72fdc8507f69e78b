"""Starting a game, opening a tool of the dice tray, and deleting a game."""

import secrets
import time
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from referee.boards.model import Board
from referee.engine.errors import Refusal
from referee.engine.rulebook import changes
from referee.engine.words import listed
from referee.engine.world import COLOURS, GM, LONGEST_NAME, Player, Settings
from referee.games.registry import game_named
from referee.kit.game import Game, Setup
from referee.kit.rule_changes import tell_of_changes
from referee.sitting.clock import noting_clock
from referee.sitting.sitting import MODES
from referee.store.compression import pack
from referee.store.laid import Laid
from referee.store.tables import CampaignRow, GameRow, SeatRow
from referee.table.pending_entry import PendingEntry
from referee.table.table import Table

# No 0, 1, i, l or o, since somebody may have to type a code into a television.
_CODE_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"


@dataclass(slots=True)
class Entrant:
    seat: str
    name: str
    mode: str = "phone"


def new_code(length: int = 14) -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(length))


def clean_name(name: str, what: str = "A name") -> str:
    kept = (c if unicodedata.category(c) not in ("Cc", "Cs") else " " for c in name[: LONGEST_NAME * 20])
    name = " ".join(unicodedata.normalize("NFC", "".join(kept)).split())
    if not name:
        raise Refusal(f"{what} can't be empty.")
    if len(name) > LONGEST_NAME:
        raise Refusal(f"{what} is limited to {LONGEST_NAME} characters.")
    return name


def new_game(
    table: Table,
    rules: str,
    entrants: Sequence[Entrant],
    *,
    preset: str | None = None,
    settings: Settings | None = None,
    board: Board | None = None,
    title: str = "",
    campaign: str = "",
    table_dice: bool = False,
    from_position: bool = False,
    scenario: object = None,
    house_rules: str = "",
) -> str:
    """Start a game and return its id. `campaign` is a name: a known one is joined, and a new one begun."""
    game = game_named(rules)
    usual = game.preset(preset).settings
    settings = settings or usual
    if board is None and game.board:
        board = game.board(settings, table.random)
    name = clean_name(campaign or "Club nights", "A campaign's name")
    known = next((c for c in table.journal.campaigns() if c.name.casefold() == name.casefold()), None)
    joined = known or CampaignRow(id=new_code(10), name=name, created=time.time())
    row = _row(game, clean_name(title or game.title, "A game's name"))
    row.campaign, row.table_dice = joined.id, table_dice
    row.preset = preset or next(iter(game.presets), "")
    row.preset_settings = usual.model_dump(mode="json")
    setup = Setup(_players(entrants), settings, board, from_position, scenario, house_rules)
    _create(table, game, row, setup, {entrant.seat: entrant.mode for entrant in entrants}, joined)
    return row.id


def open_tool(table: Table, rules: str) -> str:
    """The id of a tool's one everlasting game, which keeps its log."""
    with table.club.lock:
        if row := table.journal.find(rules=rules):
            return row.id
        tool = game_named(rules)
        settings = tool.preset().settings
        row = _row(tool, tool.title)
        row.preset_settings = settings.model_dump(mode="json")
        board = tool.board(settings, table.random) if tool.board else None
        _create(table, tool, row, Setup([], settings, board), {}, None)
        return row.id


def delete_game(table: Table, game: str) -> None:
    table.journal.delete(game)
    table.forget(game)


def _players(entrants: Sequence[Entrant]) -> list[Player]:
    if len(entrants) > len(COLOURS):
        raise Refusal(f"A game has {len(COLOURS)} seats at most.")
    players: list[Player] = []
    for entrant in entrants:
        if entrant.seat not in COLOURS:
            raise Refusal(f"A player's colour is one of {listed(COLOURS, 'or')}.")
        if entrant.mode not in MODES:
            raise Refusal(f"A seat is played by {listed(MODES, 'or')}.")
        player = Player(seat=entrant.seat, name=clean_name(entrant.name.strip() or entrant.seat.title()))
        if any(other.seat == player.seat for other in players):
            raise Refusal(f"Two players are {player.seat}. Give each a colour of their own.")
        if any(other.name.casefold() == player.name.casefold() for other in players):
            raise Refusal(f"Two players are called {player.name}. The log needs to tell them apart.")
        players.append(player)
    return players


def _row(game: Game[Any], title: str) -> GameRow:
    now = time.time()
    return GameRow(
        id=new_code(10),
        rules=game.name,
        title=title,
        created=now,
        updated=now,
        join_code=new_code(),
        screen_code=new_code(),
    )


def _create(
    table: Table,
    game: Game[Any],
    row: GameRow,
    setup: Setup,
    modes: Mapping[str, str],
    campaign: CampaignRow | None,
) -> None:
    pending = PendingEntry(game, row, game.begin(setup), modes, table.journal, table.club, table.random)
    changed = list(changes(setup.settings, game.preset(row.preset or None).settings))
    if changed or setup.house_rules:
        rules = f"The house rules are “{setup.house_rules}”." if setup.house_rules else "House rules apply."
        tell_of_changes(pending.play.say, rules, changed, "usually")
    pending.play.settle()
    pending.carry_on()
    change_set, _ = pending.finish(GM, "start", "The start", {}, 0, setup.board)
    change_set.seats = [SeatRow(game=row.id, seat=seat, mode=mode) for seat, mode in modes.items()]
    change_set.laid = Laid(physical=game.pieces.usual) if game.pieces else None
    board = pack(setup.board.model_dump(mode="json", exclude_defaults=True)) if setup.board else None
    assert change_set.entry is not None
    change_set.drafts |= noting_clock(table.database, change_set.entry)
    table.journal.create(row, campaign, board, change_set)
