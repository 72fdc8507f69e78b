"""Declaring an attack on a territory: by land, from the sea, or from inside it."""

from typing import Literal

from referee.engine.errors import RuleError
from referee.engine.narration import Say
from referee.engine.scene import border_id
from referee.engine.world import Units
from referee.games.risk.rules.actions import Action, Steps, own_force, unlocked
from referee.games.risk.rules.armies import describe
from referee.games.risk.rules.battle import open_battle
from referee.games.risk.rules.combat import Ranks
from referee.games.risk.rules.ending import Advance
from referee.games.risk.rules.pieces import Force, PieceId
from referee.games.risk.rules.routes import check_step, coasts_of
from referee.games.risk.rules.sides import ranks_of
from referee.games.risk.world import (
    ATTACKER,
    Battle,
    Land,
    Pace,
    Raiders,
    RiskWorld,
    Ship,
    post_of,
    starting_with,
)


def check_no_raid(world: RiskWorld, target: str) -> None:
    """A turn is for raiding or for attacking (16, V16)."""
    raided = world.now.raided
    if raided and (world.settings.raid_bars_all_attacks or target in raided):
        raise RuleError("16", "You have raided this turn, so you can't attack.")


def check_not_sailed(world: RiskWorld) -> None:
    """Only breaking off changes a ship's ocean before the battles are over."""
    if world.now.sailing == "sailed":
        raise RuleError("87", "Your ship has changed ocean, so it can't attack this turn.")


def check_stance(world: RiskWorld, place: str, stance: str) -> None:
    if world.now.stance.get(place, stance) != stance:
        raise RuleError("19", "A garrison fights its raiders or attacks outward, but not both in one turn.")


def warships_against(world: RiskWorld, ship: Ship) -> list[Ship]:
    """The enemy warships in a ship's ocean, in turn order."""
    others = [world.ships.get(seat) for seat in starting_with(world.order, ship.owner)[1:]]
    return [other for other in others if other and other.ocean == ship.ocean and other.armed]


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
        force = own_force(world, self.origin)
        enemy = world.land(self.target).enemy_of(force.owner)
        from_outside: Literal["landing", "land"] = "landing" if isinstance(force, Ship) else "land"
        return Battle(
            kind="inside" if self.origin == self.target else from_outside,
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
                check_stance(world, self.origin, "in")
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
        if self.stay is not None and not force.has_ready(self.stay):
            raise RuleError("V9", "The piece that stays behind must be there, and able to hold the ground.")
        if land.owner:
            check_stance(world, self.origin, "out")
        if land.owner and world.is_lane(self.origin, self.target):
            lane = border_id(self.origin, self.target)
            navy = world.navy(force.owner, lane)
            if not navy or navy.port != self.origin:
                end = world.called(self.origin)
                raise RuleError("82", f"To attack across, your navy must be at the {end} end.")
            if world.navy(enemy := land.enemy_of(force.owner).owner, lane):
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
        now, land = world.now, world.lands[self.target]
        battle = self.battle(world)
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
            _tell_attack(world, battle, ranks, say)
        return open_battle(world, battle)


def _tell_attack(world: RiskWorld, battle: Battle, ranks: Ranks, say: Say) -> None:
    ours, theirs = battle.posts
    whom = world.name(theirs.owner) + ("'s raiders" if theirs.role == "raiders" else "")
    sources = {"inside": "", "landing": " from the sea", "land": f" from {world.called(ours.place)}"}
    text = f"{world.name(ours.owner)} attacks {whom} in {world.called(theirs.place)}{sources[battle.kind]}."
    why = f"Engaged: {describe(ranks.as_force())}."
    say(text, rule="V9", why=why, seats=[ours.owner, theirs.owner], places=[theirs.place, ours.place])
