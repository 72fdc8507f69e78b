"""Terrain selection as a game of its own: one battlefield, chosen, fought over and named."""

from referee.engine.step import Step
from referee.engine.world import GM
from referee.games.terrain import LISTING
from referee.games.terrain.rulebook import CREDIT, RULES
from referee.games.terrain.rules.sides import ChooseSides
from referee.games.terrain.screens.primer import primer
from referee.games.terrain.screens.view import view
from referee.games.terrain.settings import PRESETS
from referee.games.terrain.umpire.corrections import CallOff, Correct
from referee.games.terrain.umpire.rule_changes import check_settings
from referee.games.terrain.world import TerrainWorld
from referee.kit.game import Game, Setup


def _start(setup: Setup) -> tuple[TerrainWorld, list[Step[TerrainWorld]]]:
    return TerrainWorld(players=setup.players, settings=setup.settings), [ChooseSides()]


GAME = Game(
    name="terrain",
    title=LISTING.title,
    blurb=LISTING.blurb,
    icon=LISTING.icon,
    credit=CREDIT,
    world=TerrainWorld,
    start=_start,
    view=view,
    players=range(2, 9),
    usual_players=2,
    presets=PRESETS,
    check_settings=check_settings,
    contest=False,
    rules=RULES,
    primer=primer,
    cases="referee.games.terrain.umpire.cases",
    keeper="referee.games.terrain.club.keeper:CardKeeper",
    short=LISTING.short,
    void=lambda world: world.unfought,
    # These steps also run inside the map games, so each brings its own bot.
    bot=lambda world, step, key, rng, habit: step.improvise(world, key, rng),
    errands=lambda world, seat: [Correct(), CallOff()] if seat == GM else [],
)
