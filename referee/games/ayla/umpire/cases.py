"""An AYLA case: a position, then some phases of one turn. See docs/cases/ayla.md."""

from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, StrictBool

from referee.boards.shipped import shipped_board
from referee.engine.asks import Decision
from referee.engine.dice import Chance, Pool
from referee.engine.errors import Refusal, RuleError
from referee.engine.narration import Say
from referee.engine.play import Question
from referee.engine.scene import border_ends, border_id
from referee.engine.state import Agenda, State
from referee.engine.words import counted, listed
from referee.engine.world import NEUTRAL, Model, Name, Player
from referee.games.ayla.game import GAME
from referee.games.ayla.rules.budget import Budget
from referee.games.ayla.rules.income import Income, Promotion
from referee.games.ayla.rules.melee import FightOn, Hold, Press, StandFast
from referee.games.ayla.rules.movement import March, ToMove
from referee.games.ayla.rules.orders import END, Order
from referee.games.ayla.rules.outlaws import Guide, Outlaws
from referee.games.ayla.rules.spending import Spend
from referee.games.ayla.rules.stands import Kind
from referee.games.ayla.rules.turn import give_home, new_world
from referee.games.ayla.rules.unrest import Desertion, Gifts
from referee.games.ayla.settings import RANKS, WORST_UNREST, AylaSettings
from referee.games.ayla.world import MOST_PLAYERS, OUTLAWS, AylaWorld, Hung, Province, Steps, kingdoms
from referee.kit.cases import (
    Count,
    Route,
    Some,
    Written,
    one_of,
    read_case,
    read_settings,
    squeezed,
    within,
)
from referee.kit.game import Setup
from referee.kit.match import Match

Phase = Literal["income", "promotion", "spending", "outlaws", "unrest", "desertion", "movement"]


class WrittenRealm(Written):
    home: str
    gold: Count = 0
    victories: Count = 0
    rank: str = RANKS[0]


class WrittenHung(Route):
    owner: Name
    stands: str


class WrittenSpending(Written):
    recruits: dict[str, str] = {}
    disband: dict[str, str] = {}
    roads: list[tuple[str, str]] = []
    bands: Annotated[Count, Field(le=99)] = 0
    gift: Count = 0
    picks: str | None = None


class WrittenMove(Route):
    do: Literal["cross", "go on", "try again", "step back", "ambush"] = "cross"
    stands: str | None = None


class WrittenRetreat(Written):
    side: Literal["attacker", "defender"]
    after: Some = 1
    to: str | None = None


class Case(Model):
    model_config = ConfigDict(title="AYLA case")

    game: str
    preset: str = "plain"
    settings: dict[str, Any] = {}
    players: dict[Name, WrittenRealm] = Field(min_length=2, max_length=MOST_PLAYERS)
    order: list[Name] = []
    """Who moves when, for a file whose keys may have been sorted. By default, as in `players`."""
    position: dict[str, tuple[Name, str]] = {}
    hung: list[WrittenHung] = []
    roads: list[tuple[str, str]] = []
    unrest: Annotated[Some, Field(le=WORST_UNREST)] = 1
    phases: list[Phase] = Field(default=["movement"], max_length=7)
    spending: dict[Name, WrittenSpending] = {}
    moves: dict[Name, list[WrittenMove]] = {}
    retreats: dict[str, WrittenRetreat] = {}
    dice: dict[str, list[Count]] | None = None
    cards: list[str] = []
    log: StrictBool = False


def _province(world: AylaWorld, written: str) -> str:
    return one_of(world.provinces, written, "province")


def _ends(world: AylaWorld, a: str, b: str) -> tuple[str, str]:
    a, b = _province(world, a), _province(world, b)
    if b not in world.board.touching[a]:
        raise Refusal(f"{a} and {b} share no border.")
    return a, b


def _place(world: AylaWorld, written: str) -> str:
    """A province, or a border written as "Ito|Fyle"."""
    a, bar, b = written.partition("|")
    return border_id(*_ends(world, a, b)) if bar else _province(world, a)


class _WrittenDice:
    """Faces by what they are rolled for, and cards in the order drawn."""

    def __init__(self, case: Case, spare: Chance) -> None:
        self._spare = spare if case.dice is None else None
        self._dice = {self._key(meaning): list(faces) for meaning, faces in (case.dice or {}).items()}
        self._cards = list(case.cards)

    @staticmethod
    def _key(meaning: str) -> str:
        return "/".join("|".join(sorted(squeezed(part).split("|"))) for part in meaning.split("/"))

    def roll(self, key: str, pool: Pool) -> list[int]:
        if self._spare:
            return self._spare.roll(key, pool)
        faces = self._dice.get(self._key(pool.meaning), [])
        if len(faces) < pool.count:
            left = counted(len(faces), "face")
            raise Refusal(
                f"Too few dice for “{pool.meaning}”: it must roll {pool.count}, and has {left} left."
            )
        return [pool.die.read(faces.pop(0)) for _ in range(pool.count)]

    def draw(self, key: str, deck: list[str], count: int) -> list[str]:
        if self._spare and not self._cards:
            return self._spare.draw(key, deck, count)
        left = list(deck)
        drawn: list[str] = []
        while len(drawn) < count:
            wanted = squeezed(self._cards.pop(0)) if self._cards else None
            # A deserter's lot is "province/kind/number", and its beginning is enough.
            card = next((card for card in left if f"{squeezed(card)}/".startswith(f"{wanted}/")), None)
            if card is None:
                raise Refusal(f"The next of the “cards” must be {listed(left, 'or')}.")
            left.remove(card)
            drawn.append(card)
        return drawn


def adjudicate(case: dict[str, Any]) -> dict[str, Any]:
    read = read_case(Case, case)
    world = _world(read)
    for seat in (*read.spending, *read.moves):
        if seat not in world.realms:
            raise Refusal(f"“{seat}” has orders, but is not one of the players.")
    for orders, phase in ((read.spending, "spending"), (read.moves, "movement")):
        if orders and phase not in read.phases:
            raise Refusal(f"The case has orders for {phase}, which is not among its “phases”.")
    steps = [step for phase in read.phases for step in _steps(world, phase)]
    match = Match(GAME, State(world, [Agenda(steps)] if steps else []), listening=read.log)
    match.rng.seed()
    dice, script = _WrittenDice(read, match.chance), _Script(read, world)
    while waiting := match.waiting():
        if isinstance(waiting[0].ask, Decision):
            with within(f"{waiting[0].ask.seat}'s orders"):
                match.play.decide(waiting[0], script.answer(waiting[0]))
        else:
            match.play.roll(waiting[0], dice)
    if world.winners is None and (idle := [seat for seat, moves in script.moves.items() if moves]):
        raise RuleError("Y14", f"{idle[0]} has orders, but nothing that can move.")
    result = _result(world, _world(read), [_province(world, place) for place in read.position])
    if read.log:
        result["log"] = [line.text for line in match.play.say.lines]
    return result


def _world(case: Case) -> AylaWorld:
    settings = read_settings(AylaSettings, GAME, case.preset, case.settings)
    if reserved := {NEUTRAL, OUTLAWS, "gm"} & set(case.players):
        raise Refusal(f"A player can't be called “{reserved.pop()}”.")
    seats = [one_of(case.players, seat, "player") for seat in case.order or case.players]
    if sorted(seats) != sorted(case.players):
        raise Refusal("“order” must name each of the players once.")
    players = [Player(seat=seat, name=seat) for seat in seats]
    world = new_world(Setup(players, settings, shipped_board("ayla")))
    world.turn, world.unrest = 1, case.unrest
    for seat, written in case.players.items():
        home, realm = one_of(kingdoms(world.board), written.home, "kingdom"), world.realms[seat]
        if any(other.home == home for other in world.realms.values()):
            raise RuleError("7", f"{home} is the home of two players.")
        give_home(world, seat, home, Say(listening=False))
        realm.gold, realm.victories = written.gold, written.victories
        realm.rank = RANKS.index(one_of(RANKS, written.rank, "rank"))
    for name, (holder, stands) in case.position.items():
        place, holder = _province(world, name), one_of([*world.realms, NEUTRAL, OUTLAWS], holder, "owner")
        force = world.roster.read(stands, settings.stacking)
        outlaws = holder == OUTLAWS
        owner = world.provinces[place].owner if outlaws else holder
        world.provinces[place] = Province(owner=owner, stands=force, outlaws=outlaws and bool(force))
    for hung in case.hung:
        origin, target = _ends(world, hung.origin, hung.target)
        owner, force = (
            one_of(world.realms, hung.owner, "player"),
            world.roster.read(hung.stands, settings.stacking),
        )
        if not force or border_id(origin, target) in world.hung:
            raise RuleError(
                "Y7", f"The border of {origin} and {target} takes one force, of one stand or more."
            )
        world.hung[border_id(origin, target)] = Hung(owner=owner, origin=origin, target=target, stands=force)
    world.roads = list(dict.fromkeys(border_id(*_ends(world, a, b)) for a, b in case.roads))
    return world


def _steps(world: AylaWorld, phase: Phase) -> Steps:
    if phase == "movement":
        return [ToMove(seat=seat) for seat in world.seats]
    if phase == "spending":
        return [Spend(seats=world.seats)]
    others = {"income": Income, "promotion": Promotion, "outlaws": Outlaws, "unrest": Gifts}
    return [others.get(phase, Desertion)()]


class _Script:
    """Answers each decision from the case."""

    def __init__(self, case: Case, world: AylaWorld) -> None:
        self.case, self.world = case, world
        self.moves = {seat: list(moves) for seat, moves in case.moves.items()}
        self.retreats = {_place(world, place): retreat for place, retreat in case.retreats.items()}

    def answer(self, question: Question) -> Any:
        step, world, seat = question.step, self.world, question.ask.seat
        spending = self.case.spending.get(seat, WrittenSpending())
        if isinstance(step, Spend):
            return self._budget(spending)
        if isinstance(step, Guide) and spending.picks:
            return one_of(kingdoms(world.board), spending.picks, "kingdom")
        if isinstance(step, March):
            return self._order(step, self.moves[seat].pop(0)) if self.moves.get(seat) else END
        if isinstance(step, FightOn):
            return Press(do="retreat" if self._retreat(step.place, "attacker") else "fight")
        if isinstance(step, StandFast):
            retreat = self._retreat(step.place, "defender")
            if retreat and retreat.to is None:
                raise RuleError("Y11", "A defender's retreat must say where it goes “to”.")
            return Hold(retreat_to=_province(world, retreat.to) if retreat and retreat.to else None)
        return step.stand_in(world, question.key)

    def _retreat(self, place: str, side: str) -> WrittenRetreat | None:
        retreat = self.retreats.get(place)
        due = retreat and retreat.side == side and self.world.battles[place].rounds >= retreat.after
        return retreat if due else None

    def _budget(self, written: WrittenSpending) -> Budget:
        def by_place(stands: dict[str, str]) -> dict[str, list[Kind]]:
            return {_place(self.world, place): self.world.roster.read(text) for place, text in stands.items()}

        return Budget(
            recruits=by_place(written.recruits),
            disband=by_place(written.disband),
            roads=[border_id(*_ends(self.world, a, b)) for a, b in written.roads],
            bands=written.bands,
            gift=written.gift,
        )

    def _order(self, step: March, move: WrittenMove) -> Order:
        world = self.world
        origin, target = _ends(world, move.origin, move.target)
        border = border_id(origin, target)
        if move.do == "ambush":
            target = border
        elif move.do in ("try again", "step back"):
            origin, target = border, target if move.do == "try again" else origin
        usual = step.onward.stands if move.do == "go on" and step.onward else world.ready(origin)
        stands = usual if move.stands is None else world.roster.read(move.stands)
        return Order(
            do="cross" if move.do == "try again" else move.do, origin=origin, target=target, stands=stands
        )


def _result(world: AylaWorld, before: AylaWorld, named: list[str]) -> dict[str, Any]:
    brief = world.roster.brief
    return {
        "position": {
            place: [province.holder, brief(province.stands)]
            for place, province in world.provinces.items()
            if place in named or province != before.provinces[place]
        },
        "hung": [
            {"owner": hung.owner, "from": hung.origin, "to": hung.target, "stands": brief(hung.stands)}
            for hung in world.hung.values()
        ],
        "roads": [list(border_ends(road)) for road in world.roads],
        "unrest": world.unrest,
        "players": {
            seat: {
                "gold": realm.gold,
                "victories": realm.victories,
                "rank": RANKS[realm.rank],
                "out": realm.out,
            }
            for seat, realm in world.realms.items()
        },
        "winners": world.winners,
    }
