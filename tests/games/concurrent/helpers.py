"""Small positions on the world board, and ways to play them."""

from random import Random

from referee.boards.model import Board, Territory
from referee.boards.shipped import shipped_board
from referee.engine.asks import Decision, Roll
from referee.engine.world import COLOURS, GM, Player
from referee.games.concurrent.game import GAME
from referee.games.concurrent.rules.orders import March
from referee.games.concurrent.rules.rounds import NewRound, battles
from referee.games.concurrent.rules.sheet import Attack, Sheet
from referee.games.concurrent.settings import ConcurrentSettings
from referee.games.concurrent.world import ConcurrentWorld, Surge
from referee.kit.match import usual_setup
from tests.support.trial import Trial


def world_of(position, board=None, **settings):
    """`position` reads "Ural red 5, Siberia blue 2"."""
    entries = [entry.strip().rsplit(" ", 2) for entry in position.split(",")]
    seats = [seat for seat in COLOURS if any(owner == seat for _, owner, _ in entries)]
    return ConcurrentWorld(
        players=[Player(seat=seat, name=seat.title()) for seat in seats],
        settings=ConcurrentSettings(**settings),
        board=board or shipped_board("world"),
        owner={place: owner for place, owner, _ in entries},
        units={place: int(units) for place, _, units in entries},
    )


def position(world):
    return ", ".join(f"{place} {owner} {world.units[place]}" for place, owner in world.owner.items())


def sheet(*attacks, surge=None, **rest):
    """Attacks are (origin, target, units), and a surge is (origin, target) with a cap or without."""
    return Sheet(
        attacks=[Attack(origin=a, target=b, units=n) for a, b, n in attacks],
        surge=surge and Surge(**dict(zip(("origin", "target", "units"), surge, strict=False))),
        **rest,
    )


def fighting(start, settings=None, **sheets):
    """The battles of one round, waiting at the first."""
    world = world_of(start, **(settings or {}))
    return Trial(GAME, world, March(sheets=sheets), *battles())


def ordering(start, hands=None, **settings):
    """Round 1, waiting for orders."""
    world = world_of(start, **{"share": 100} | settings)
    world.hands = hands or {}
    return Trial(GAME, world, NewRound())


def new_game(players=4, board=None, seed=0, **settings):
    setup = usual_setup(GAME, Random(seed), players, ConcurrentSettings(**settings), board)
    world, steps = GAME.start(setup)
    return Trial(GAME, world, *steps, seed=seed)


def roll(trial, *rolls):
    """Each roll is a face for each army, columns first. The GM goes roll by roll."""
    for faces in rolls:
        if not any(isinstance(question.ask, Roll) for question in trial.waiting()):
            trial.answer(GM, "roll")
        trial.roll(*faces)


def battle_in_hand(trial):
    return trial.question(Decision, GM).step.front.title(trial.world)


def reveal(trial, **sheets):
    """Sheets count as paper, so that a test needn't spend the income. The rest order nothing."""
    for seat in trial.world.playing:
        trial.answer(seat, sheets.get(seat, Sheet()).model_copy(update={"paper": True}))
    trial.answer(GM, "reveal")


def win(trial):
    """The first army in the battle in hand wins every roll."""
    trial.answer(GM, "battle")
    front = trial.question(Roll).step.battle.front
    while (rolls := [q for q in trial.waiting() if isinstance(q.ask, Roll)]) and (
        rolls[0].step.battle.front == front
    ):
        *columns, _ = rolls[0].ask.pools
        trial.roll(*[6] * len(columns), 1)


def errand(trial, kind, answer):
    trial.play.questions()
    trial.play.run_errand(kind(), answer)


def board_of(links):
    """`links` maps each one-letter country to the letters that it leads to."""
    territories = [
        Territory(id=place, name=f"Land {place.upper()}", x=10 * n, y=10, neighbours=list(others))
        for n, (place, others) in enumerate(links.items())
    ]
    return Board(name="Test", width=100, height=100, territories=territories)
