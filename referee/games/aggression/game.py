"""Aggression, put together."""

from collections.abc import Sequence

from referee.boards.generator import generate_board
from referee.boards.model import Board
from referee.engine.errors import Refusal
from referee.engine.step import Errand, Step
from referee.engine.world import GM
from referee.games.aggression import LISTING
from referee.games.aggression.bot.player import HABITS, bot
from referee.games.aggression.rulebook import RULES
from referee.games.aggression.rules.hints import Hints
from referee.games.aggression.rules.turns import NextMove
from referee.games.aggression.screens.primer import primer
from referee.games.aggression.screens.stakes import stakes
from referee.games.aggression.screens.table_pieces import PIECES
from referee.games.aggression.screens.view import totals, view
from referee.games.aggression.settings import PRESETS, AggressionSettings
from referee.games.aggression.umpire.corrections import Correct, EndNow
from referee.games.aggression.umpire.diplomacy import AggressionDiplomacy
from referee.games.aggression.umpire.from_position import FromPosition
from referee.games.aggression.umpire.rule_changes import SPENT, check_settings
from referee.games.aggression.world import AggressionWorld
from referee.kit.game import BoardNeed, Game, Setup
from referee.kit.gazette import Gazette
from referee.kit.painting import offering


def _start(setup: Setup) -> tuple[AggressionWorld, list[Step[AggressionWorld]]]:
    if setup.board is None:
        raise Refusal("Aggression needs a map.")
    one, two = (player.seat for player in setup.players)
    world = AggressionWorld(
        players=setup.players,
        board=setup.board,
        settings=setup.settings,
        first=one,
        mover=two,
        reserves=dict.fromkeys((one, two), setup.settings.troops),
    )
    return world, [NextMove()]


def _lacks(board: Board, settings: AggressionSettings, players: int) -> list[BoardNeed]:
    return [] if board.borders else [BoardNeed("It needs at least two regions that border each other.")]


def _errands(world: AggressionWorld, seat: str) -> Sequence[Errand[AggressionWorld]]:
    if seat == GM:
        return [Correct(), EndNow()]
    return [Hints(seat=seat)] if seat in world.seats else []


GAME = Game(
    name="aggression",
    title=LISTING.title,
    blurb=LISTING.blurb,
    icon=LISTING.icon,
    credit="By Eric Solomon.",
    dice=False,
    world=AggressionWorld,
    start=_start,
    view=view,
    players=range(2, 3),
    usual_players=2,
    presets=PRESETS,
    rules=RULES,
    primer=primer,
    cases="referee.games.aggression.umpire.cases",
    gazette=Gazette(chapters=False),
    bot=bot,
    habits=HABITS,
    errands=_errands,
    board=lambda settings, rng: generate_board(settings.regions, rng),
    lacks=_lacks,
    check_settings=check_settings,
    spent_settings=lambda world: SPENT,
    pieces=PIECES,
    totals=totals,
    diplomacy=AggressionDiplomacy(),
    stakes=stakes,
)
GAME = offering(GAME, FromPosition)
