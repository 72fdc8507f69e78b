"""Risk as a wargame, as the registry finds it."""

from referee.boards.shipped import shipped_board
from referee.games.risk import LISTING
from referee.games.risk.bot.answers import bot
from referee.games.risk.rulebook import RULES
from referee.games.risk.rules.lacks import lacks
from referee.games.risk.rules.setup import start
from referee.games.risk.screens.icons import ART
from referee.games.risk.screens.primer import primer
from referee.games.risk.screens.stakes import stakes
from referee.games.risk.screens.table_pieces import PIECES
from referee.games.risk.screens.view import totals, view
from referee.games.risk.settings import PRESETS
from referee.games.risk.umpire.diplomacy import RiskDiplomacy
from referee.games.risk.umpire.errands import errands
from referee.games.risk.umpire.from_position import FromPosition
from referee.games.risk.umpire.rule_changes import SPENT, check_settings
from referee.games.risk.umpire.tray import TOOLS
from referee.games.risk.world import MOST_PLAYERS, RiskWorld
from referee.kit.game import Game, Habit
from referee.kit.painting import offering

GAME = Game(
    name="risk",
    title=LISTING.title,
    blurb=LISTING.blurb,
    credit="Chad McCoy's variant of Risk, which Albert Lamorisse invented.",
    icon=LISTING.icon,
    icons=ART,
    turn_word="Round",
    capital_word="HQ",
    world=RiskWorld,
    start=start,
    view=view,
    players=range(2, MOST_PLAYERS + 1),
    usual_players=4,
    presets=PRESETS,
    short_settings={"round_limit": 3},
    rules=RULES,
    primer=primer,
    cases="referee.games.risk.umpire.cases",
    bot=bot,
    habits=[Habit("random", "Tries everything")],
    errands=errands,
    board=lambda settings, rng: shipped_board("world"),
    lacks=lacks,
    check_settings=check_settings,
    spent_settings=lambda world: SPENT,
    pieces=PIECES,
    totals=totals,
    diplomacy=RiskDiplomacy(),
    homes=lambda world: world.homes,
    tools=TOOLS,
    stakes=stakes,
)
GAME = offering(GAME, FromPosition)
