"""Finding a position at every kind of step that waits, by playing and tapping at random."""

from random import Random

from referee.engine.step import Errand, Step, steps_of
from referee.engine.world import GM
from referee.games.ayla.rules.event_table import OMENS
from referee.games.ayla.settings import AylaSettings
from referee.games.concurrent.rules.orders import Orders
from referee.games.concurrent.rules.rounds import Legacy
from referee.games.miniatures.rules.commanders import NameCommanders, TossForInvader
from referee.games.registry import GAMES, all_games, all_tools
from referee.games.terrain.rules.deal import KnownField, Restock, Revisit, Shuffle
from referee.games.terrain.rules.field import Laid
from referee.games.terrain.rules.hands import LayHands
from referee.games.terrain.world import TerrainWorld
from referee.kit.testing.stored_games import tap_something
from referee.table import taps
from referee.table.opening import open_tool
from tests.games.risk.helpers import INDIAN, PACIFIC, play
from tests.support.positions import bot_move, start

_ANSWERED_AT_ONCE = {"terrain.Borrow", "terrain.Deal", "concurrent.Shuffle", "campaign.Borrow"}
"""These ask the club or the app, so no save ever stops at them."""


def kinds_that_ask():
    all_tools()
    asking = {
        name
        for folder in (*GAMES, "miniatures", "tray")
        for name, kind in steps_of(folder).items()
        if kind.__module__.startswith("referee.") and kind.asks is not Step.asks
        if not issubclass(kind, Errand) and not kind.__subclasses__()
    }
    return asking - _ANSWERED_AT_ONCE


def waiting_step(sitting):
    return {question.step.saved_as for question in sitting.questions() if not question.answered}


def rarities(table, game):
    """Yield the game at steps that random play doesn't reach, made from the position that it is in."""
    with table.sitting(game) as sitting:
        world, steps = sitting.world, [question.step for question in sitting.questions()]
    for step in steps[:1]:
        if isinstance(step, TossForInvader):
            teams = {"invader": world.seats[:2], "defender": world.seats[2:3] or ["neutral"]}
            yield from _at(table, game, NameCommanders(**dict(step), teams=teams))
        elif isinstance(step, Orders) and len(world.seats) > 2 and world.turn == 1:
            yield from _at(table, game, Legacy(seat=world.seats[0], heirs=world.seats[1:3]))
        elif isinstance(step, Shuffle) and isinstance(world, TerrainWorld):
            yield from _at(table, game, Restock(selection=step.selection, count=3))
        elif isinstance(step, LayHands) and isinstance(world, TerrainWorld):
            known = KnownField(name="Crow Hill", laid=Laid(card=step.deck[0]))
            yield from _at(table, game, Revisit(selection=step.selection, known=[known]))


def _at(table, game, step):
    with table.sitting(game) as sitting:
        move = table.begin(sitting)
        agenda = move.questions[0].agenda
        agenda.steps[0], agenda.answers, agenda.asks = step, {}, None
        table.commit(sitting, move, GM, "errand", "The position", {})
        yield game
        table.undo(game, GM, sitting.live.number)


def three_warships(table):
    """A game of Risk in which a warship chooses which of two it fights first."""
    ships = {"red": (PACIFIC, "3 cannon"), "blue": (INDIAN, "1 cannon"), "green": (INDIAN, "2 cannon")}
    trial = play("fortification", Peru="green 1", ships=ships).do("sail", ocean=INDIAN)
    game = start(table, "risk", 3)
    with table.sitting(game) as sitting:
        move = table.begin(sitting)
        move.play.state = trial.play.state
        table.commit(sitting, move, GM, "errand", "The position", {})
    return game


def wander(table, seed, moves=400):
    """Yield a game's id after each move, in every preset and every tool of the tray."""
    rng = Random(seed)
    for tool in all_tools():
        game = open_tool(table, tool.name)
        with table.sitting(game) as sitting:
            sitting.row.table_dice = True
        for _ in range(20):
            yield game
            tap_something(table, game, GM, rng)
    game = start(table, "ayla", settings=AylaSettings(event_table=OMENS), table_dice=True)
    for _ in range(20):
        yield game
        bot_move(table, game, rng)
    for rules in all_games():
        if rules.from_position:
            yield start(table, rules.name, from_position=True)
        for preset in rules.presets:
            game = start(table, rules.name, rng.choice(rules.players), preset=preset, table_dice=True)
            for _ in range(moves):
                yield game
                screen = table.screen(game, GM)
                if screen.verdict:
                    break
                if rng.random() < 0.02:
                    taps.take_up(table, game, GM, rng.choice(screen.errands).id)
                    for _ in range(3):
                        tap_something(table, game, GM, rng)
                        yield game
                    taps.take_up(table, game, GM, "")
                elif rng.random() < 0.2:
                    tap_something(table, game, rng.choice([GM, *(s.seat for s in screen.seats)]), rng)
                else:
                    bot_move(table, game, rng, rng.choice(["", "random"]))
