"""Concurrent, as the registry knows it."""

from typing import Any

from referee.boards.model import Board
from referee.boards.paths import parts
from referee.boards.shipped import shipped_board
from referee.engine.words import counted
from referee.games.concurrent import LISTING
from referee.games.concurrent.bot.player import HABITS, bot
from referee.games.concurrent.rulebook import RULES
from referee.games.concurrent.rules.deal import Deal
from referee.games.concurrent.rules.rounds import NewRound
from referee.games.concurrent.screens.primer import primer
from referee.games.concurrent.screens.stakes import stakes
from referee.games.concurrent.screens.table_pieces import PIECES
from referee.games.concurrent.screens.view import totals, view
from referee.games.concurrent.settings import DEFAULTS, PRESETS, ConcurrentSettings
from referee.games.concurrent.umpire.diplomacy import ConcurrentDiplomacy
from referee.games.concurrent.umpire.errands import errands
from referee.games.concurrent.umpire.from_position import FromPosition
from referee.games.concurrent.umpire.rule_changes import check_settings, spent_settings
from referee.games.concurrent.umpire.tray import tools
from referee.games.concurrent.world import ConcurrentWorld, Steps
from referee.kit.game import BoardNeed, Game, Setup
from referee.kit.painting import offering

CREDIT = "Brings the PC game Risk II to the table. The dice come from that game's manual."


def start(setup: Setup) -> tuple[ConcurrentWorld, Steps]:
    board = setup.board or shipped_board("world")
    return ConcurrentWorld(players=setup.players, settings=setup.settings, board=board), [Deal(), NewRound()]


def lacks(board: Board, settings: ConcurrentSettings, players: int) -> list[BoardNeed]:
    countries, found = len(board.territories), []
    if countries < players:
        has = counted(countries, "country", "countries")
        found.append(BoardNeed(f"It has {has}, and each of the {players} players needs one."))
    if not board.borders:
        found.append(
            BoardNeed("None of its countries are linked, so nobody could attack. Link them in the editor.")
        )
    elif not settings.round_limit and 100 * len(parts(board.neighbours)[0]) < settings.share * countries:
        text = f"No connected part of it has {settings.share}% of the countries, so it needs a last round."
        found.append(BoardNeed(text, switch_off={"round_limit": DEFAULTS.round_limit}))
    return found


def upgrade(saved: dict[str, Any], version: int) -> dict[str, Any]:
    # Version 1 kept its own note of what the physical board showed.
    saved["world"].pop("on_the_table", None)
    return saved


GAME = Game[ConcurrentWorld](
    name="concurrent",
    title=LISTING.title,
    blurb=LISTING.blurb,
    icon=LISTING.icon,
    turn_word="Round",
    credit=CREDIT,
    world=ConcurrentWorld,
    start=start,
    view=view,
    players=range(2, 9),
    usual_players=4,
    presets=PRESETS,
    short_settings={"round_limit": 5},
    rules=RULES,
    primer=primer,
    cases="referee.games.concurrent.umpire.cases",
    sheets={"Order sheets": "referee.games.concurrent.umpire.order_sheets:order_sheets"},
    bot=bot,
    habits=HABITS,
    unattended=True,
    errands=errands,
    board=lambda settings, rng: shipped_board("world"),
    lacks=lacks,
    check_settings=check_settings,
    spent_settings=spent_settings,
    pieces=PIECES,
    totals=totals,
    diplomacy=ConcurrentDiplomacy(),
    tools=tools(rules=RULES, credit=CREDIT),
    stakes=stakes,
    version=2,
    upgrade=upgrade,
)
GAME = offering(GAME, FromPosition)
