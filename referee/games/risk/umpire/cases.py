"""A Risk case: a position, the moves made from it, and the dice that they rolled."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from pydantic import Field

from referee.boards.shipped import shipped_board
from referee.engine.asks import Decision
from referee.engine.dice import Pool
from referee.engine.errors import Refusal, RuleError
from referee.engine.play import Question, parse
from referee.engine.scene import border_ends, border_id
from referee.engine.state import Agenda, State
from referee.engine.world import COLOURS, Colour, Model, Player
from referee.games.risk.game import GAME
from referee.games.risk.rules.actions import Phase, Steps
from referee.games.risk.rules.armies import read_army
from referee.games.risk.rules.aspects.cavalry import CallRiders
from referee.games.risk.rules.aspects.headquarters import hand_reports
from referee.games.risk.rules.aspects.intelligence import Coup
from referee.games.risk.rules.aspects.raids import Retreat
from referee.games.risk.rules.battle import PressOn
from referee.games.risk.rules.ending import Advance
from referee.games.risk.rules.pieces import INFANTRYMAN, Force, Party
from referee.games.risk.rules.reinforcement import income_of
from referee.games.risk.rules.turn import rest_of_turn
from referee.games.risk.settings import RiskSettings
from referee.games.risk.world import Land, Navy, Raiders, RiskWorld, Ship, Turn, TurnPhase
from referee.kit.cases import Count, Written, one_of, read_case, read_settings, within
from referee.kit.match import Match

_PLACES = ("origin", "target", "place", "port", "far", "ocean")
_PIECES = ("stay", "piece", "giver", "taker")
_INTERLUDES: dict[type, tuple[str, ...]] = {
    Advance: ("advance",),
    PressOn: ("press", "retreat"),
    Retreat: ("retreat",),
    CallRiders: ("riders",),
    Coup: ("remove",),
}
"""The keys of the moves that answer each question within a phase."""


class WrittenNavy(Written):
    owner: Colour
    port: str
    far: str
    ships: Count = 1


class Case(Model):
    game: str = "risk"
    board: str = "world"
    preset: str = "wargame"
    settings: dict[str, Any] = {}
    position: dict[str, tuple[Colour, str | Count]] = Field(min_length=1)
    raiders: dict[str, tuple[Colour, str]] = {}
    ships: dict[Colour, tuple[str, str | Count]] = {}
    navies: list[WrittenNavy] = []
    cities: dict[str, Count] = {}
    hqs: dict[Colour, str] = {}
    carriers: dict[str, str] = {}
    reports: dict[Colour, Count] = {}
    players: list[Colour] = []
    phase: TurnPhase = "battle"
    points: Count = 0
    moves: list[dict[str, Any]] = []
    dice: list[list[Count]] | None = None


def adjudicate(case: dict[str, Any]) -> dict[str, Any]:
    read = read_case(Case, case)
    if any(move.get(key) in ("table", "typed") for move in read.moves for key in ("pace", "press")):
        raise Refusal("A case is fought with dice, not on the table.")
    world, steps = lay_out(read)
    match, moves = Match(GAME, State(world, [Agenda(steps)])), list(enumerate(read.moves, 1))
    written = _WrittenDice(read.dice or [])
    match.rng.seed()
    while waiting := match.waiting():
        question = waiting[0]
        if not isinstance(question.ask, Decision):
            match.play.roll(question, match.chance if read.dice is None else written)
        elif moves and _answers(question, moves[0][1]):
            number, move = moves.pop(0)
            with within(f"Move {number}"):
                match.play.decide(question, parse(question.ask.answer, answer_for(world, question, move)))
        elif isinstance(question.step, Phase):
            break
        else:
            match.play.stand_in(question)
    if moves:
        why = "the next move needs a “do”" if world.winners is None else "the game is over"
        raise Refusal(f"Move {moves[0][0]} is not called for: {why}.")
    return _result(world)


class _WrittenDice:
    def __init__(self, dice: list[list[int]]) -> None:
        self._dice = iter(dice)

    def roll(self, key: str, pool: Pool) -> list[int]:
        faces = next(self._dice, [])
        if len(faces) != pool.count:
            raise Refusal(f"{pool.label} must roll {pool.count} dice, and the case gives {len(faces)}.")
        return [pool.die.read(face) for face in faces]

    def draw(self, key: str, deck: list[str], count: int) -> list[str]:
        return deck[:count]


def _place(world: RiskWorld, written: object) -> str:
    return one_of([*world.lands, *(ocean.id for ocean in world.board.oceans)], str(written), "place")


def lay_out(case: Case) -> tuple[RiskWorld, Steps]:
    """The case's position, in the turn of its first player. Territories left out are empty."""
    board = shipped_board(case.board.strip().lower())
    settings = read_settings(RiskSettings, GAME, case.preset, case.settings)
    owners = {owner for owner, _ in case.position.values()}
    seats: list[str] = list(dict.fromkeys([*case.players, *(c for c in COLOURS if c in owners)]))
    if len(seats) not in GAME.players:
        raise Refusal(f"Risk is for 2 to 6 players, and this case has {len(seats)}.")
    world = RiskWorld(
        players=[Player(seat=seat, name=seat.title()) for seat in seats],
        settings=settings,
        board=board,
        lands={place: Land() for place in board.at},
        order=seats,
        turn=1,
        now=Turn(seat=seats[0], phase=case.phase, points=case.points),
        confirmed=dict(case.reports.items()),
    )

    def army(owner: str, written: str | int) -> dict[str, Any]:
        force = read_army(str(written), settings)
        for piece in force.pieces:
            piece.id = world.new_id()
        if force.all_of("general") and world.has_general(owner):
            raise RuleError("V57", f"{owner} has two generals.")
        return {"owner": owner, "infantry": force.infantry, "pieces": force.pieces}

    for written, (owner, troops) in case.position.items():
        if world.land(place := _place(world, written)).owner:
            raise Refusal(f"{place} is in the position twice.")
        world.lands[place] = Land(**army(owner, troops))
    for written, (owner, horse) in case.raiders.items():
        world.land(_place(world, written)).raiders = Raiders(**army(owner, horse), established=True)
    for owner, (ocean, troops) in case.ships.items():
        world.ships[owner] = Ship(**army(owner, troops), ocean=_place(world, ocean))
    for navy in case.navies:
        port, far = _place(world, navy.port), _place(world, navy.far)
        lane = world.navies.setdefault(border_id(port, far), [])
        lane.append(Navy(owner=navy.owner, port=port, infantry=navy.ships))
    for written, count in case.cities.items():
        world.land(_place(world, written)).cities = count
    for owner, written in case.hqs.items():
        world.land(_place(world, written)).hq = owner
    for written, carriers in case.carriers.items():
        land = world.land(_place(world, written))
        party = party_in(world, land, carriers)
        for taker in [INFANTRYMAN] * party.infantry + party.pieces:
            hand_reports(world, land, taker, 1)
    for fault in _faults(world):
        raise Refusal(fault)
    return world, rest_of_turn(settings, case.phase)


def _faults(world: RiskWorld) -> Iterator[str]:
    """What can be written in a case, and is no position."""
    forces = [*(force for _, force in world.forces()), *chain(*world.navies.values())]
    if not {*(force.owner for force in forces), *world.confirmed} <= {"", *world.seats}:
        yield "Those pieces need an owner who is in this game."
    for land in world.lands.values():
        if land.hq not in ("", *world.seats):
            yield "An HQ belongs to a player."
        if land.owner and land.hq not in ("", land.owner):
            yield "An HQ can't stand in an enemy's territory."
        if land.raiders and land.owner in ("", land.raiders.owner):
            yield "Raiders stand in somebody else's territory."
        if land.raiders and (land.raiders.infantry or not all(p.mounted for p in land.raiders.pieces)):
            yield "Raiders are all mounted."
    if any(ship.ocean in world.lands for ship in world.ships.values()):
        yield "A ship must be in one of the board's oceans."
    for lane, navies in world.navies.items():
        if not world.board.is_lane(*border_ends(lane)):
            yield "A navy must be on a sea lane."
        if len({navy.owner for navy in navies}) < len(navies):
            yield "A player has one navy on a lane."


def party_in(world: RiskWorld, force: Force | None, written: object) -> Party:
    """The pieces of a force that some words name. "courier" is an infantryman with a report."""
    force, text = force or Force(), str(written)
    if text.strip().lower() == "courier" and (couriers := force.all_of("infantry")):
        return Party(pieces=[couriers[0].id])
    wanted, party = read_army(text, world.settings), Party()
    party.infantry = wanted.infantry
    for like in wanted.pieces:
        able = (p for p in force.pieces if (p.kind, p.strength) == (like.kind, like.strength))
        found = min((p for p in able if p.id not in party.pieces), key=lambda p: p.spent, default=None)
        party.pieces += [found.id] if found else []
    if party.infantry > force.infantry or len(party.pieces) < len(wanted.pieces):
        raise Refusal(f"There is no “{text[:60]}” there.")
    return party


def _answers(question: Question, move: dict[str, Any]) -> bool:
    if isinstance(question.step, PressOn | Retreat) and "by" in move and move["by"] != question.ask.seat:
        return False
    keys = ("do",) if isinstance(question.step, Phase) else _INTERLUDES.get(type(question.step), ())
    return any(key in move for key in keys)


def _riders(world: RiskWorld, written: object) -> list[dict[str, int]]:
    if not isinstance(written, dict):
        raise Refusal('Riders are given by territory, as in {"Ural": "1 cavalry"}.')
    parties = (party_in(world, world.land(_place(world, place)), who) for place, who in written.items())
    return [{"piece": id} for party in parties for id in party.pieces]


def answer_for(world: RiskWorld, question: Question, move: dict[str, Any]) -> Any:
    """A written move as its step's answer, with places and pieces by id."""
    step = question.step
    if isinstance(step, Advance):
        return party_in(world, step.able(world), move["advance"])
    if isinstance(step, CallRiders):
        return {"riders": _riders(world, move["riders"])}
    if isinstance(step, Coup):
        if not isinstance(move["remove"], dict):
            raise Refusal('A coup is given by territory, as in {"Ural": 3}.')
        return {"garrisons": {_place(world, place): count for place, count in move["remove"].items()}}
    if not isinstance(step, Phase):
        if "retreat" in move:
            return {"to" if isinstance(step, Retreat) else "retreat": _place(world, move["retreat"])}
        return {"pace": move["press"], "riders": _riders(world, move.get("riders", {}))}
    action = {key: _place(world, value) if key in _PLACES else value for key, value in move.items()}
    if action["do"] == "lane" and {"port", "far"} <= action.keys():
        action["lane"] = border_id(action.pop("port"), action.pop("far"))
    seat = world.now.seat
    force = world.force_in(seat, action.get("origin") or action.get("place") or "") or world.ships.get(seat)
    if "party" in action:
        action["party"] = party_in(world, force, action["party"])
    for key in (key for key in _PIECES if key in action):
        action[key] = next(iter(party_in(world, force, action[key]).pieces), INFANTRYMAN)
    return action


def written(force: Force) -> str:
    """A force as `read_army` reads it."""
    names = Counter(infantry=force.infantry)
    names.update(
        f"cavalry of {piece.strength}" if piece.kind == "cavalry" else piece.kind
        for piece in sorted(force.pieces, key=lambda piece: (piece.kind, -piece.strength))
    )
    return ", ".join(f"{count} {name}" for name, count in names.items() if count)


def _by_place(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    return {place: value for place, value in sorted(pairs) if value}


def _result(world: RiskWorld) -> dict[str, Any]:
    lands = world.lands.items()
    return {
        "position": _by_place((p, land.owner and [land.owner, written(land)]) for p, land in lands),
        "raiders": _by_place((p, [r.owner, written(r)]) for p, land in lands if (r := land.raiders)),
        "ships": {seat: [ship.ocean, written(ship)] for seat, ship in world.ships.items()},
        "navies": [
            {"owner": n.owner, "port": n.port, "far": n.far_end(lane), "ships": n.infantry}
            for lane, navies in sorted(world.navies.items())
            for n in navies
        ],
        "guns": [{"owner": gun.owner, "origin": gun.origin, "target": gun.target} for gun in world.guns],
        "cities": _by_place((place, land.cities) for place, land in lands),
        "hqs": {land.hq: place for place, land in lands if land.hq},
        "carried": _by_place((place, land.reports) for place, land in lands),
        "reports": {seat: world.cards_held(seat) for seat in world.seats},
        "income": {seat: income_of(world, seat).points for seat in world.seats if world.alive(seat)},
        "turn": [world.now.seat, world.now.phase],
        "winners": world.winners,
    }
