"""AYLA, as the rest of Referee sees it."""

from referee.boards.shipped import shipped_board
from referee.games.ayla import LISTING
from referee.games.ayla.bot.play import HABITS, bot
from referee.games.ayla.bot.spending import club_habits
from referee.games.ayla.rulebook import RULES
from referee.games.ayla.rules.event_table import EFFECTS, OMENS
from referee.games.ayla.rules.lacks import lacks
from referee.games.ayla.rules.turn import Deal, new_world
from referee.games.ayla.screens import logistics_forms, melee_forms, movement_form, spending_form  # noqa: F401
from referee.games.ayla.screens.icons import ART
from referee.games.ayla.screens.primer import primer
from referee.games.ayla.screens.stakes import stakes
from referee.games.ayla.screens.table_pieces import PIECES
from referee.games.ayla.screens.view import totals, view
from referee.games.ayla.settings import PRESETS
from referee.games.ayla.umpire.diplomacy import AylaDiplomacy
from referee.games.ayla.umpire.errands import errands
from referee.games.ayla.umpire.from_position import FromPosition
from referee.games.ayla.umpire.rule_changes import SPENT, check_settings
from referee.games.ayla.umpire.tray import TOOLS
from referee.games.ayla.world import MOST_PLAYERS, AylaWorld, Steps
from referee.kit.game import Game, Setup
from referee.kit.gazette import Gazette, SecretPayments
from referee.kit.painting import offering


def start(setup: Setup) -> tuple[AylaWorld, Steps]:
    world = new_world(setup)
    return world, [Deal(seats=world.seats)]


GAME = Game(
    name="ayla",
    title=LISTING.title,
    blurb=LISTING.blurb,
    credit="By Wally Simon, in PW Review, September 1995.",
    icon=LISTING.icon,
    icons=ART,
    world=AylaWorld,
    start=start,
    view=view,
    players=range(2, MOST_PLAYERS + 1),
    usual_players=4,
    presets=PRESETS,
    short_settings={"turn_limit": 5},
    rules=RULES,
    primer=primer,
    cases="referee.games.ayla.umpire.cases",
    gazette=Gazette(
        charts=("Land", "Strength", "Gold", "Victories"),
        payments=(
            SecretPayments("sponsor", "Who paid the outlaws", "Paymaster"),
            SecretPayments("gift", "Who gave to the peacekeepers", "Giver", expected=True),
            SecretPayments("bargain", "Who paid other players", "Payer"),
        ),
    ),
    bot=bot,
    habits=HABITS,
    club_habits=club_habits,
    errands=errands,
    board=lambda settings, rng: shipped_board("ayla"),
    lacks=lacks,
    check_settings=check_settings,
    spent_settings=lambda world: SPENT,
    secret_settings=("secrets",),
    pieces=PIECES,
    totals=totals,
    diplomacy=AylaDiplomacy(),
    hidden_totals=lambda world: {seat: {"Gold": realm.gold} for seat, realm in world.realms.items()},
    homes=lambda world: {seat: world.kingdom_name(realm.home) for seat, realm in world.realms.items()},
    tools=TOOLS,
    stakes=stakes,
    tables=[OMENS],
    table_effects=EFFECTS,
)
GAME = offering(GAME, FromPosition)
