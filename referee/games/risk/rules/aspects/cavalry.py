"""Moving chips between detachments (8), and riding to a battle (28 to 32)."""

from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from referee.engine.asks import Decision
from referee.engine.errors import RuleError
from referee.engine.events import Moved
from referee.engine.narration import Say
from referee.engine.words import listed
from referee.engine.world import MOST_UNITS, Model, Units
from referee.games.risk.rules.actions import LocalAction, Steps, own_force
from referee.games.risk.rules.armies import piece_name, tell
from referee.games.risk.rules.pieces import HALTED, Force, Kind, Piece, PieceId
from referee.games.risk.rules.routes import bridged, full_range, steps_to
from referee.games.risk.rules.sides import BattleStep
from referee.games.risk.rules.territory import deliver, tidy
from referee.games.risk.world import DEFENDER, Battle, Post, RiskWorld
from referee.kit.steps import Decide


def detachments(pieces: list[Piece]) -> list[Piece]:
    """Strongest first, which is the order in which a regrouping names them."""
    return sorted((piece for piece in pieces if piece.kind == "cavalry"), key=lambda piece: -piece.strength)


class Regroup(LocalAction):
    do: Literal["regroup"] = "regroup"
    strengths: list[Units]
    """Each detachment's new strength. Those left off the end, or given 0, merge into the others."""

    def check(self, world: RiskWorld) -> None:
        cavalry = detachments(own_force(world, self.place).pieces)
        if world.cold(self.place):
            raise RuleError("V52", "Cavalry can't regroup in the Arctic.")
        if len(cavalry) < 2:
            raise RuleError("8", "Regrouping takes two detachments in one place.")
        if len(self.strengths) > len(cavalry) or sum(self.strengths) != sum(p.strength for p in cavalry):
            raise RuleError("V13", "Regrouping makes no new figures, and no horseman is gained or lost.")
        if max(self.strengths) > world.settings.cavalry_strength:
            raise RuleError("V13", f"A detachment is {world.settings.cavalry_strength} strong at most.")

    def carry_out(self, world: RiskWorld, say: Say) -> None:
        force = own_force(world, self.place)
        cavalry = detachments(force.pieces)
        changes = list(zip(cavalry, self.strengths + [0] * len(cavalry), strict=False))
        givers = [piece for piece, strength in changes if strength < piece.strength]
        takers = [piece for piece, strength in changes if strength > piece.strength]
        for taker in takers:
            taker.spent = max(piece.spent for piece in (taker, *givers))
            taker.rode = any(piece.rode for piece in (taker, *givers))
        for piece, strength in changes:
            if strength:
                piece.strength = strength
                continue
            force.remove(piece)
            takers[0].reports += piece.reports
            if piece.reports and piece.travelled:
                takers[0].spent, takers[0].travelled = HALTED, True
        now = listed(str(piece.strength) for piece in detachments(force.pieces))
        self.announce(world, f"regroups the cavalry to be {now} strong", "8", say)


def regroupings(world: RiskWorld, place: str) -> list[Regroup]:
    """The useful ways to restack: as few detachments as can be, as even as can be, or one chip at a time."""
    force, most = world.force_in(world.now.seat, place), world.settings.cavalry_strength
    now = [piece.strength for piece in detachments(force.pieces)] if force else []
    if len(now) < 2 or now[-1] >= most or world.cold(place):
        return []
    full, rest = divmod(sum(now), most)
    each, over = divmod(sum(now), len(now))
    ways = [[most] * full + [rest], [each + (n < over) for n in range(len(now))]]
    for giver, taker in ((-1, next(n for n, s in enumerate(now) if s < most)), (0, -1)):
        moved = list(now)
        moved[giver] -= 1
        moved[taker] += 1
        ways.append(moved)
    distinct = dict.fromkeys(tuple(sorted(filter(None, way), reverse=True)) for way in ways)
    return [Regroup(place=place, strengths=list(way)) for way in distinct if list(way) != now]


class Rider(Model):
    piece: PieceId
    halt: str = ""
    """Among equally short ways, where it should stop if it falls short (V35)."""


@dataclass(slots=True)
class Distant:
    """A piece with a way to the battle."""

    piece: Piece
    place: str
    far: dict[str, int]

    @property
    def steps(self) -> int:
        return self.far[self.place]


def horse_elsewhere(world: RiskWorld, post: Post) -> list[tuple[str, Piece]]:
    """The mounted pieces that could leave their land for this side of a battle, if there were a way."""
    if post.role not in ("garrison", "raiders"):
        return []
    return [
        (place, piece)
        for place, land in world.lands.items()
        if land.owner == post.owner and land.pieces and place != post.place and land.figures > 1
        for piece in land.pieces
        if piece.mounted
    ]


def _distant(world: RiskWorld, battle: Battle, side: int) -> list[Distant]:
    """Only a general rides through the Arctic (V52, V53)."""
    post, found = battle.posts[side], []
    ways: dict[Kind, dict[str, int]] = {}
    for place, piece in horse_elsewhere(world, post):
        if piece.kind not in ways:
            ways[piece.kind] = steps_to(world, post.owner, post.place, through_cold=piece.kind == "general")
        if place in ways[piece.kind]:
            found.append(Distant(piece, place, ways[piece.kind]))
    return sorted(found, key=lambda distant: distant.steps)


def on_call(world: RiskWorld, battle: Battle, side: int) -> list[Distant]:
    """Who could be named now, the nearest first."""
    once = world.settings.riders_answer_once
    return [
        distant
        for distant in _distant(world, battle, side)
        if distant.piece.id not in battle.riders and not (once and distant.piece.rode)
    ]


def all_who_can(world: RiskWorld, on_hand: list[Distant]) -> list[Rider]:
    """As many as can go without emptying a territory."""
    spare = {distant.place: world.lands[distant.place].figures - 1 for distant in on_hand}
    riders = []
    for distant in on_hand:
        if spare[distant.place]:
            spare[distant.place] -= 1
            riders.append(Rider(piece=distant.piece.id))
    return riders


def legs(world: RiskWorld, owner: str, distant: Distant) -> dict[str, list[str]]:
    """Each place where one ride at full speed can end, by a shortest way, and that way (29, 32)."""
    ways: dict[str, list[str]] = {distant.place: []}
    for _ in range(min(full_range(world, distant.piece), distant.steps)):
        ways = {
            near: [*way, near]
            for place, way in ways.items()
            for near in world.board.neighbours[place]
            if distant.far.get(near) == distant.far[place] - 1 and bridged(world, owner, place, near)
        } or ways
    return ways


def check_riders(world: RiskWorld, battle: Battle, side: int, riders: list[Rider]) -> None:
    if not riders:
        return
    if not battle.exchanges:
        raise RuleError("30", "Riders set out only after the first exchange.")
    able = {distant.piece.id: distant for distant in on_call(world, battle, side)}
    leaving: dict[str, int] = {}
    for rider in riders:
        if (distant := able.pop(rider.piece, None)) is None:
            raise RuleError("V36", "That piece has ridden already, or has no friendly way to this battle.")
        if rider.halt and rider.halt not in legs(world, battle.posts[side].owner, distant):
            raise RuleError("29", "Riders go at full speed by a shortest way.")
        leaving[distant.place] = leaving.get(distant.place, 0) + 1
        if leaving[distant.place] >= world.lands[distant.place].figures:
            raise RuleError("6", f"One piece must stay in {world.called(distant.place)}.")


def ride(world: RiskWorld, battle: Battle, say: Say) -> None:
    """Every named rider goes as far as it can. Those that arrive fight in the next exchange."""
    for side, post in enumerate(battle.posts):
        for distant in _distant(world, battle, side):
            piece, home = distant.piece, world.lands[distant.place]
            if piece.id not in battle.riders or home.figures < 2:
                continue
            ways = legs(world, post.owner, distant)
            way = ways.get(battle.riders[piece.id]) or next(iter(ways.values()))
            there = world.force_in(post.owner, way[-1]) if way else None
            if there is None or there.worth + piece.strength > MOST_UNITS:
                continue
            home.remove(piece)
            piece.rode = True
            if world.settings.riders_answer_once:
                piece.spent = HALTED
            name, origin, halt = piece_name(piece), world.called(distant.place), world.called(way[-1])
            arrived = way[-1] == post.place
            text = f"{world.name(post.owner)}'s {name} rides from {origin} "
            text += f"into the battle in {halt}." if arrived else f"as far as {halt}."
            moved = Moved(owner=post.owner, origin=distant.place, target=way[-1], count=piece.strength)
            tell(say, text, "29" if arrived else "32", moved)
            for place in way:
                deliver(world, post.owner, place, [piece], say)
            there.join(Force(pieces=[piece]))
            tidy(world, way[-1], say)
            if arrived:
                del battle.riders[piece.id]


class Summons(Model):
    riders: list[Rider] = Field(default=[], max_length=MOST_UNITS)
    again: Literal["next exchange", "next battle", "next turn"] = "next battle"
    """When to be asked again."""


class CallRiders(BattleStep, Decide[RiskWorld, Summons], saved_as="risk.CallRiders"):
    """The defender's call. The attacker names riders when choosing to press on."""

    key = "riders"

    def on_call(self, world: RiskWorld) -> list[Distant]:
        return on_call(world, world.battles[self.battle], DEFENDER)

    def applies(self, world: RiskWorld) -> bool:
        return super().applies(world) and bool(self.on_call(world))

    def instead(self, world: RiskWorld, say: Say) -> Steps:
        """Those who are on their way still ride."""
        return self.carry_out(world, Summons(), say) if super().applies(world) else []

    def ask(self, world: RiskWorld) -> Decision:
        return self.decision(world.asked(self.owner(world, DEFENDER)), "riders")

    def standing_order(self, world: RiskWorld) -> Summons | None:
        always = world.orders_of(self.owner(world, DEFENDER)).riders == "always"
        return Summons(riders=all_who_can(world, self.on_call(world))) if always else None

    def if_absent(self, world: RiskWorld) -> Summons:
        return Summons(again="next turn")

    def check_answer(self, world: RiskWorld, answer: Summons) -> None:
        check_riders(world, world.battles[self.battle], DEFENDER, answer.riders)

    def carry_out(self, world: RiskWorld, answer: Summons, say: Say) -> Steps:
        battle = world.battles[self.battle]
        battle.riders |= {rider.piece: rider.halt for rider in answer.riders}
        battle.riders_settled = answer.again != "next exchange"
        if answer.again == "next turn":
            world.now.quiet.append(self.owner(world, DEFENDER))
        if battle.riders:
            ride(world, battle, say)
        return []
