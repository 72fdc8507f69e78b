"""A cannon's long shot, and its slow way over a border (36 to 39). `combat` has its dice and its breaking."""

from typing import Literal

from referee.engine.asks import Roll
from referee.engine.dice import D6, Outcomes, Pool, Rolled
from referee.engine.errors import RuleError
from referee.engine.events import Lost, Moved
from referee.engine.narration import Luck, Say
from referee.games.risk.rules.actions import Action, Steps, own_land, unlocked
from referee.games.risk.rules.armies import tell
from referee.games.risk.rules.attacks import check_no_raid, check_stance
from referee.games.risk.rules.casualties import Casualties
from referee.games.risk.rules.odds import exchange_chances
from referee.games.risk.rules.pieces import Force, Piece
from referee.games.risk.rules.territory import arrive, lose_reports
from referee.games.risk.world import BorderGun, Post, RiskWorld, post_of
from referee.kit.steps import Automatic, RollDice


def loaded_guns(land: Force) -> list[Piece]:
    return [piece for piece in land.ready if piece.kind == "cannon" and not piece.fired]


def long_targets(world: RiskWorld, origin: str) -> list[str]:
    """The territories beyond a friendly neighbour, with no sea lane on the way (36, V41)."""
    board, seat = world.board, world.now.seat
    beyond = [
        far
        for near in board.neighbours[origin]
        if world.friendly(seat, near) and not board.is_lane(origin, near)
        for far in board.neighbours[near]
        if world.lands[far].owner not in ("", seat) and not board.is_lane(near, far)
    ]
    return list(dict.fromkeys(beyond))


def hit_chance(world: RiskWorld) -> float:
    if world.settings.long_shot_opposed:
        return exchange_chances(1, 1, 1, (0, 0))[1]
    return (7 - world.settings.long_shot_hits_on) / 6


class Bombard(Action):
    do: Literal["bombard"] = "bombard"
    origin: str
    target: str

    def check(self, world: RiskWorld) -> None:
        home, land = own_land(world, self.origin, "36"), world.land(self.target)
        unlocked(world, self.target)
        if not loaded_guns(home):
            raise RuleError("36", "A long shot takes a cannon that hasn't fired this turn.")
        if self.target not in long_targets(world, self.origin):
            raise RuleError("V41", "A long shot goes over uncontested land of yours, and never over water.")
        if land.raiders:
            raise RuleError("V41", "You can't shoot into a raid.")
        if land.strength < 2:
            raise RuleError("V40", "A long shot can't take a territory's last point of strength.")
        check_no_raid(world, self.target)
        check_stance(world, self.origin, "out")

    def carry_out(self, world: RiskWorld, say: Say) -> Steps:
        home = world.lands[self.origin]
        loaded_guns(home)[0].fired = "long"
        world.now.attacked.append(self.target)
        if home.raiders:
            world.now.stance[self.origin] = "out"
        target = post_of(world.lands[self.target], self.target)
        return [LongShot(owner=world.now.seat, origin=self.origin, target=target)]


class LongShot(RollDice[RiskWorld], saved_as="risk.LongShot"):
    """One die against one, at no risk to the gun (V40)."""

    owner: str
    origin: str
    target: Post

    def applies(self, world: RiskWorld) -> bool:
        force = world.at(self.target)
        return force is not None and force.strength > 1

    def ask(self, world: RiskWorld) -> Roll:
        owners = [self.owner, self.target.owner] if world.settings.long_shot_opposed else [self.owner]
        meaning = f"long shot/{self.origin}/{self.target.place}"
        pools = [Pool(owner, world.name(owner), D6, 1, f"{meaning}/{n}") for n, owner in enumerate(owners)]
        return Roll(world.asked(self.owner), "the long shot", pools)

    def results(self, world: RiskWorld) -> list[Outcomes]:
        if world.settings.long_shot_opposed:
            return [Outcomes("Did it hit?", {"Hit": {0: [6], 1: [1]}, "Miss": {0: [1], 1: [6]}})]
        miss = {"Miss": {0: [1]}} if world.settings.long_shot_hits_on > 1 else {}
        return [Outcomes("Did it hit?", {"Hit": {0: [6]}} | miss)]

    def carry_out(self, world: RiskWorld, rolled: Rolled, say: Say) -> Steps:
        opposed = len(rolled.throws) > 1
        needed = rolled.throws[1].faces[0] + 1 if opposed else world.settings.long_shot_hits_on
        hit, chance = rolled.face >= needed, hit_chance(world)
        lost = Lost(owner=self.target.owner, place=self.target.place, count=1, to=self.owner)
        say(
            f"{world.name(self.owner)}'s cannon in {world.called(self.origin)} fires on "
            f"{world.called(self.target.place)}, and {'hits' if hit else 'misses'}.",
            rule="36 V40",
            event=lost if hit else None,
            seats=[self.owner, self.target.owner],
            places=[self.target.place, self.origin],
            dice=rolled,
            chance=chance if hit else 1 - chance,
            luck=[Luck(owner=self.owner, expected=chance, actual=hit)],
        )
        return [Casualties(post=self.target, count=1)] if hit else []


class Haul(Automatic[RiskWorld], saved_as="risk.Haul"):
    """As fortification begins, cannon that spent the turn on a border arrive, for free (38, V15, V44)."""

    def run(self, world: RiskWorld, say: Say) -> Steps:
        world.now.phase = "fortification"
        waiting = [] if world.now.hauled else [gun for gun in world.guns if gun.owner == world.now.seat]
        world.now.hauled = True
        for gun in waiting:
            if gun in world.guns and not world.locked(gun.target) and not world.locked(gun.border):
                world.guns.remove(gun)
                _finish_move(world, gun, say)
        return []


def _finish_move(world: RiskWorld, gun: BorderGun, say: Say) -> None:
    seat, land, called = gun.owner, world.lands[gun.target], world.called(gun.target)
    gun.piece.halt()
    if land.owner in ("", seat):
        hauled = Moved(owner=seat, origin=gun.border, target=gun.target, count=gun.piece.strength)
        tell(say, f"{world.name(seat)}'s cannon reaches {called}.", "38", hauled)
        arrive(world, gun.target, Force(owner=seat, pieces=[gun.piece]), say)
    else:
        land.pieces.append(gun.piece)
        lost = Lost(owner=seat, place=gun.target, count=gun.piece.strength, to=land.owner)
        tell(say, f"{world.name(land.owner)} captures {world.name(seat)}'s cannon in {called}.", "48", lost)
        lose_reports(world, seat, gun.target, gun.piece.reports, "V45", say)
        gun.piece.capture()
