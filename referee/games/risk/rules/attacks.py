"""The attacks of the battle phase: by land, on a lane, from the sea, and over a neighbour's head."""

from typing import Literal

from referee.engine.asks import Answers, Ask, Roll
from referee.engine.dice import D6, Outcomes, Pool, Rolled
from referee.engine.errors import RuleError
from referee.engine.events import Lost
from referee.engine.narration import Luck, Say
from referee.engine.scene import border_id
from referee.engine.step import Step
from referee.engine.world import Units
from referee.games.risk.odds import exchange_chances
from referee.games.risk.rules.actions import Action, Steps, own_force, own_land, unlocked
from referee.games.risk.rules.armies import describe
from referee.games.risk.rules.battle import open_battle
from referee.games.risk.rules.casualties import Casualties
from referee.games.risk.rules.combat import pairs_won
from referee.games.risk.rules.conquest import Advance
from referee.games.risk.rules.pieces import Force, Piece, PieceId
from referee.games.risk.rules.routes import check_step, coasts_of
from referee.games.risk.rules.sides import can_stay, ranks_of
from referee.games.risk.world import ATTACKER, Battle, Land, Pace, Post, Raiders, RiskWorld, Ship, post_of


def check_no_raid(world: RiskWorld, target: str) -> None:
    """A turn is for raiding or for attacking (16, V16)."""
    raided = world.now.raided
    if raided and (world.settings.raid_bars_all_attacks or target in raided):
        raise RuleError("16", "You have raided this turn, so you can't attack.")


def check_not_sailed(world: RiskWorld) -> None:
    """Only breaking off changes a ship's ocean before the battles are over."""
    if world.now.sailing == "sailed":
        raise RuleError("87", "Your ship has changed ocean, so it can't attack this turn.")


def _check_stance(world: RiskWorld, place: str, stance: str) -> None:
    if world.now.stance.get(place, stance) != stance:
        raise RuleError("19", "A garrison fights its raiders or attacks outward, but not both in one turn.")


def warships_against(world: RiskWorld, ship: Ship) -> list[Ship]:
    """The enemy warships in a ship's ocean, in turn order."""
    start = world.order.index(ship.owner) if ship.owner in world.order else 0
    others = (world.ships.get(seat) for seat in world.order[start:] + world.order[:start])
    return [
        other for other in others if other and other is not ship and other.ocean == ship.ocean and other.armed
    ]


class Attack(Action):
    """From a territory or from the ship's ocean. Within one territory, it is a fight with raiders."""

    do: Literal["attack"] = "attack"
    origin: str
    target: str
    stay: PieceId | None = None
    """Who stays behind. None leaves the piece least missed."""
    pace: Pace = "once"
    stop_at: Units = 0

    def battle(self, world: RiskWorld) -> Battle:
        force, land = own_force(world, self.origin), world.land(self.target)
        enemy: Force = land.raiders if land.owner == force.owner and land.raiders else land
        return Battle(
            kind="inside" if self.origin == self.target else "landing" if isinstance(force, Ship) else "land",
            posts=[post_of(force, self.origin), post_of(enemy, self.target)],
            pace=self.pace,
            stop_at=self.stop_at,
            stay=self.stay,
        )

    def check(self, world: RiskWorld) -> None:
        force, land = own_force(world, self.origin), world.land(self.target)
        unlocked(world, self.target)
        self._check_target(world, land)
        if self.origin == self.target:
            if force is land:
                _check_stance(world, self.origin, "in")
        elif isinstance(force, Raiders):
            raise RuleError("V31", "Raiders can't attack outward.")
        elif isinstance(force, Ship):
            self._check_landing(world, force)
        else:
            self._check_march(world, force, land)
        ranks = ranks_of(world, self.battle(world), ATTACKER)
        if not ranks or not ranks.strength:
            raise RuleError("5", "An attack needs one piece to stay behind and another to fight.")
        guns_move = world.settings.cannon_advance and not isinstance(force, Ship)
        only_guns = not ranks.infantry and ranks.guns == len(ranks.pieces)
        if not land.owner and only_guns and not guns_move:
            raise RuleError("V42", "Cannon don't advance. Move them in fortification.")

    def _check_target(self, world: RiskWorld, land: Land) -> None:
        seat, raiders = world.now.seat, land.raiders
        if land.owner == seat and not raiders:
            raise RuleError("V1", f"{world.called(self.target)} is yours already.")
        if land.owner:
            check_no_raid(world, self.target)
        if raiders and land.owner != seat:
            if not raiders.established:
                raise RuleError("18", "Nobody fights in raided land until its owner has had a turn.")
            if raiders.owner == seat and self.origin != self.target:
                raise RuleError("27", "Only more cavalry can join your raiders.")

    def _check_march(self, world: RiskWorld, force: Force, land: Land) -> None:
        check_step(world, self.origin, self.target, "V1")
        if self.stay is not None and not can_stay(force, self.stay):
            raise RuleError("V9", "The piece that stays behind must be there, and able to hold the ground.")
        if land.owner:
            _check_stance(world, self.origin, "out")
        if land.owner and world.is_lane(self.origin, self.target):
            lane = border_id(self.origin, self.target)
            navy = world.navy(force.owner, lane)
            if not navy or navy.port != self.origin:
                raise RuleError(
                    "82", f"To attack across, your navy must be at the {world.called(self.origin)} end."
                )
            enemy = land.raiders.owner if land.raiders and land.owner == force.owner else land.owner
            if world.navy(enemy, lane):
                raise RuleError("84", f"{world.name(enemy)}'s navy on that lane must be beaten first.")

    def _check_landing(self, world: RiskWorld, ship: Ship) -> None:
        if self.target not in coasts_of(world, ship.ocean):
            raise RuleError("88", f"{world.called(self.target)} has no coast on that ocean.")
        check_not_sailed(world)
        if world.now.assaulted not in ("", self.target):
            raise RuleError("V81", "A ship assaults one coast in a turn.")
        if not ship.safe and warships_against(world, ship):
            raise RuleError("V81", "You can't land with an enemy warship in your ocean.")

    def carry_out(self, world: RiskWorld, say: Say) -> Steps:
        battle, now, land = self.battle(world), world.now, world.lands[self.target]
        ranks = ranks_of(world, battle, ATTACKER)
        assert ranks
        if battle.kind == "landing":
            now.assaulted = self.target
        if not land.owner:
            return [Advance(origin=battle.posts[0], target=self.target, stay=ranks.stay, conquered=False)]
        if self.target not in now.attacked:
            now.attacked.append(self.target)
        if isinstance(ranks.force, Land) and ranks.force.raiders:
            now.stance[self.origin] = "in" if battle.kind == "inside" else "out"
        if land.raiders and land.owner == now.seat:
            land.raiders.attacked = True
        for piece in ranks.pieces:
            if piece.kind == "cannon":
                piece.fired = "in battle"
        if say.listening:
            enemy = battle.posts[1]
            whom = world.name(enemy.owner) + ("'s raiders" if enemy.role == "raiders" else "")
            source = {"inside": "", "landing": " from the sea"}.get(
                battle.kind, f" from {world.called(self.origin)}"
            )
            text = f"{world.name(now.seat)} attacks {whom} in {world.called(self.target)}{source}."
            why = f"Engaged: {describe(ranks.as_force())}."
            say(text, rule="V9", why=why, seats=[now.seat, enemy.owner], places=[self.target, self.origin])
        return open_battle(world, battle)


class LaneAttack(Action):
    do: Literal["lane"] = "lane"
    lane: str
    enemy: str
    pace: Pace = "once"
    stop_at: Units = 0

    def battle(self, world: RiskWorld) -> Battle:
        posts = [Post(role="navy", place=self.lane, owner=owner) for owner in (world.now.seat, self.enemy)]
        return Battle(kind="lane", posts=posts, pace=self.pace, stop_at=self.stop_at)

    def check(self, world: RiskWorld) -> None:
        seat = world.now.seat
        if self.enemy == seat or not (world.navy(seat, self.lane) and world.navy(self.enemy, self.lane)):
            raise RuleError("V75", "A lane battle takes your navy and an enemy's on one lane.")
        unlocked(world, self.lane)
        check_no_raid(world, self.lane)

    def carry_out(self, world: RiskWorld, say: Say) -> Steps:
        seat = world.now.seat
        world.now.attacked.append(self.lane)
        text = f"{world.name(seat)} attacks {world.name(self.enemy)}'s navy on {world.called(self.lane)}."
        say(text, rule="84", seats=[seat, self.enemy], places=[self.lane])
        return open_battle(world, self.battle(world))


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
        _check_stance(world, self.origin, "out")

    def carry_out(self, world: RiskWorld, say: Say) -> Steps:
        home = world.lands[self.origin]
        loaded_guns(home)[0].fired = "long"
        world.now.attacked.append(self.target)
        if home.raiders:
            world.now.stance[self.origin] = "out"
        target = post_of(world.lands[self.target], self.target)
        return [LongShot(owner=world.now.seat, origin=self.origin, target=target)]


class LongShot(Step[RiskWorld], saved_as="risk.LongShot"):
    """One die against one, at no risk to the gun (V40)."""

    owner: str
    origin: str
    target: Post

    def asks(self, world: RiskWorld) -> dict[str, Ask]:
        force = world.at(self.target)
        if force is None or force.strength < 2:
            return {}
        owners = [self.owner, self.target.owner][: 1 + world.settings.long_shot_opposed]
        meaning = f"long shot/{self.origin}/{self.target.place}"
        pools = [Pool(owner, world.name(owner), D6, 1, f"{meaning}/{n}") for n, owner in enumerate(owners)]
        return {"dice": Roll(world.asked(self.owner), "the long shot", pools)}

    def outcomes(self, world: RiskWorld, key: str) -> list[Outcomes]:
        if world.settings.long_shot_opposed:
            return [Outcomes("Did it hit?", {"Hit": {0: [6], 1: [1]}, "Miss": {0: [1], 1: [6]}})]
        miss = {"Miss": {0: [1]}} if world.settings.long_shot_hits_on > 1 else {}
        return [Outcomes("Did it hit?", {"Hit": {0: [6]}} | miss)]

    def resolve(self, world: RiskWorld, answers: Answers, say: Say) -> Steps:
        if not answers:
            return []
        rolled: Rolled = answers["dice"]
        against = rolled.throws[1].faces if rolled.throws[1:] else [world.settings.long_shot_hits_on - 1]
        hit, chance = pairs_won([rolled.face], against, 1), hit_chance(world)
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
