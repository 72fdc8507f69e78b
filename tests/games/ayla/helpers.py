"""A small board and positions on it.

Ayla* - Ash - Ito*            Red is at home in Ayla (Ayla, Ash, Alder), and Blue in Ito or Bor.
   \\   /  \\   /
   Alder   Bay - Bor* - Cam - Cole - Cray - Cor* - Dun* - Eye*
"""

from itertools import pairwise
from random import Random

from referee.boards.model import Board, Continent, Territory
from referee.engine.asks import Decision, Roll
from referee.engine.forms import edited
from referee.engine.narration import Say
from referee.engine.play import parse
from referee.engine.world import COLOURS, Player
from referee.games.ayla.game import GAME
from referee.games.ayla.rules.income import Income
from referee.games.ayla.rules.melee import Exchange, join_battle
from referee.games.ayla.rules.movement import March, ToMove
from referee.games.ayla.rules.orders import Order
from referee.games.ayla.rules.turn import NewTurn, give_home, new_world
from referee.games.ayla.settings import AylaSettings
from referee.games.ayla.umpire.errands import GiveOrders
from referee.games.ayla.world import OUTLAWS, Hung, Province
from referee.kit.game import Setup
from referee.kit.match import Match, usual_setup
from tests.support.trial import Trial

KINGDOMS = {
    "Ayla": ["Ayla", "Ash", "Alder"],
    "Ito": ["Ito"],
    "Bor": ["Bor", "Bay"],
    "Cor": ["Cor", "Cam", "Cole", "Cray"],
    "Dun": ["Dun"],
    "Eye": ["Eye"],
}
LINKS = [
    *pairwise(
        ["Ash", "Alder", "Ayla", "Ash", "Ito", "Bay", "Bor", "Cam", "Cole", "Cray", "Cor", "Dun", "Eye"]
    ),
    ("Ash", "Bay"),
]
BOARD = Board(
    name="Small",
    width=100,
    height=100,
    continents=[Continent(id=kingdom, name=kingdom) for kingdom in KINGDOMS],
    territories=[
        Territory(
            id=place,
            name=place,
            continent=kingdom,
            capital=place == kingdom,
            x=10 * x,
            y=10 * y,
            neighbours=[b if a == place else a for a, b in LINKS if place in (a, b)],
        )
        for x, (kingdom, places) in enumerate(KINGDOMS.items())
        for y, place in enumerate(places)
    ],
)

OWN_TROOPS = [
    {"name": "elephants", "short": "EL", "price": 45, "dice": 5, "becomes": "heavy infantry"},
    {"name": "light cavalry", "short": "LC", "price": 15, "dice": 1, "becomes": "medium infantry"},
    {"name": "engines", "short": "EN", "price": 25, "dice": 5, "becomes": None, "moves": False},
]


def position(*, homes=("Ayla", "Bor"), settings=None, board=BOARD, **places):
    """Each place is written as "red 2 HC, 1 MI"."""
    players = [Player(seat=seat, name=seat.title()) for seat in COLOURS[: len(homes)]]
    world = new_world(Setup(players, AylaSettings(**settings or {}), board))
    world.turn = 1
    for seat, home in zip(world.seats, homes, strict=True):
        give_home(world, seat, home, Say())
    for place, written in places.items():
        holder, _, stands = written.partition(" ")
        owner = world.provinces[place].owner if holder == OUTLAWS else holder
        world.provinces[place] = Province(
            owner=owner, stands=world.roster.read(stands), outlaws=holder == OUTLAWS
        )
    return world


def hang(world, owner, origin, target, stands):
    border = "|".join(sorted((origin, target)))
    world.hung[border] = Hung(owner=owner, origin=origin, target=target, stands=world.roster.read(stands))
    return world


def trial(world, *steps):
    return Trial(GAME, world, *steps)


def moving(world, *later):
    return trial(world, ToMove(seat="red"), *later)


def order(game, origin, target, stands=None, do="cross", how="dice", seat="red"):
    stands = game.world.ready(origin) if stands is None else game.world.roster.read(stands)
    game.answer(seat, Order(do=do, origin=origin, target=target, stands=stands, how=how))


def attacking(world, origin="Ash", target="Bay", how="dice"):
    """Red has crossed, and the first hit dice are awaited."""
    game = moving(world)
    order(game, origin, target, how=how)
    game.roll(1)
    return game


def score(game, attacker, defender):
    """A round in which each side scores so many hits."""
    pools = game.waiting()[0].ask.pools
    game.roll(
        *([1] * n + [10] * (pool.count - n) for n, pool in zip((attacker, defender), pools, strict=True))
    )


def at(game, place):
    world = getattr(game, "world", game)
    return f"{world.holder(place)} {world.roster.brief(world.stands_at(place))}".strip()


def run_errand(game, errand, *keys, **draft):
    """Tap through an errand's form, and return its draft."""
    ((ask_key, ask),) = errand.asks(game.world).items()
    for key in keys:
        button = errand.form(game.world, ask_key, draft).ready(draft).press(key)
        if button.answer is not None:
            game.play.run_errand(errand, parse(ask.answer, button.answer))
        draft = edited(draft, button.edit or {})
    return draft


def give_orders(game, seat, *keys):
    run_errand(game, GiveOrders(seat=seat), *keys)


def is_moving(game):
    return isinstance(game.question(Decision).step, March)


def events(game, kind):
    return [line.event for line in game.play.say.lines if isinstance(line.event, kind)]


def campaign(seed, players=4, preset="plain", board=None, listening=False, **changes):
    settings = GAME.preset(preset).settings.model_copy(update=changes)
    return Match(
        GAME,
        GAME.begin(usual_setup(GAME, Random(seed), players, settings, board)),
        seed=seed,
        listening=listening,
    )


def income(world, face=50):
    game = trial(world, Income())
    while game.waiting():
        game.roll(*[face] * len(game.question(Roll).ask.pools))
    return world.realms["red"].income


def victories(game):
    return [realm.victories for realm in game.world.realms.values()]


def _on_the_real_board(world):
    world.provinces = new_world(Setup(world.players, world.settings, world.board)).provinces
    give_home(world, "red", "Ayla", Say())
    give_home(world, "blue", "Ito", Say())
    world.turn, world.phase, world.mover = 1, "Movement", "red"
    world.provinces["Ashkar"] = Province(owner="red")


def marching(stands):
    """For `arrange`: Red is to move, with these in Ayla. Ashkar is Red's, and Ito beyond it Blue's."""

    def change(world):
        _on_the_real_board(world)
        world.put("Ayla", world.roster.read(stands))
        world.put("Ito", world.roster.read("2 HI"))
        return [March(seat="red"), NewTurn()]

    return change


def attacked(attackers, defenders):
    """For `arrange`: Red has crossed from Ashkar into Ito, and the first hit dice are awaited."""

    def change(world):
        _on_the_real_board(world)
        world.put("Ito", world.roster.read(defenders))
        join_battle(world, "red", "Ashkar", "Ito", world.roster.read(attackers))
        return [Exchange(place="Ito"), March(seat="red"), NewTurn()]

    return change
