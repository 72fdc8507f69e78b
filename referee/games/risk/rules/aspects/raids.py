"""Raids: cavalry ride into enemy land and stay, and either side may retreat from the fight (13 to 27)."""

from typing import Literal

from referee.engine.asks import Answers, Decision
from referee.engine.errors import RuleError
from referee.engine.events import Noted
from referee.engine.narration import Say
from referee.engine.scene import border_id
from referee.engine.world import GM, Model
from referee.games.risk.rules.actions import Action, Steps, own_force, room_for, unlocked
from referee.games.risk.rules.armies import describe
from referee.games.risk.rules.casualties import take_hits
from referee.games.risk.rules.ending import finish, retreat, retreats
from referee.games.risk.rules.pieces import HALTED, Force, Party, Piece
from referee.games.risk.rules.routes import check_step, range_left
from referee.games.risk.rules.sides import BattleStep, Sides, fights_on, garrison_of
from referee.games.risk.rules.territory import tidy
from referee.games.risk.world import ATTACKER, DEFENDER, Battle, Land, Raiders, RiskWorld, Ship
from referee.kit.steps import DecideEach


def able_to_raid(world: RiskWorld, force: Force) -> list[Piece]:
    return [piece for piece in force.pieces if piece.mounted and range_left(world, piece)]


def check_open_to_raiders(world: RiskWorld, seat: str, origin: str, target: str) -> None:
    """Whatever the turn, and whoever goes."""
    land = world.lands[target]
    if world.cold(origin) or world.cold(target):
        raise RuleError("V52", "There are no raids into or out of the Arctic.")
    if land.owner in ("", seat):
        raise RuleError("13", "A raid goes into enemy land.")
    if any(piece.mounted for piece in land.pieces):
        raise RuleError("17", f"Cavalry or a general in {world.called(target)} keep raiders out.")
    if land.raiders and land.raiders.owner != seat:
        raise RuleError("V30", "Somebody else is raiding there already.")
    if world.is_lane(origin, target) and world.navy(land.owner, border_id(origin, target)):
        raise RuleError("V33", f"{world.name(land.owner)}'s navy guards that lane.")


class Raid(Action):
    """From your own land, or one step deeper from a raid (24, V29)."""

    do: Literal["raid"] = "raid"
    origin: str
    target: str
    party: Party

    def check(self, world: RiskWorld) -> None:
        force, land = own_force(world, self.origin), world.land(self.target)
        unlocked(world, self.target)
        if isinstance(force, Ship):
            raise RuleError("V33", "Raiders never come from a ship.")
        pieces = force.chosen(self.party)
        if self.party.infantry or not all(piece.mounted for piece in pieces):
            raise RuleError("13", "Only cavalry and generals can raid.")
        if not all(range_left(world, piece) for piece in pieces):
            raise RuleError("13", "Raiders go one step in a turn, and not after riding to a battle.")
        check_open_to_raiders(world, force.owner, self.origin, self.target)
        check_step(world, self.origin, self.target, "13")
        self._check_no_attack(world, land)
        if isinstance(force, Raiders):
            if force.attacked:
                raise RuleError("V28", "Attacked raiders may stay, fight or withdraw, but not go deeper.")
        elif len(pieces) >= force.figures and not any(piece.kind == "general" for piece in pieces):
            raise RuleError("V17", f"One piece must stay in {world.called(self.origin)}.")
        room_for(land.raiders, sum(piece.strength for piece in pieces))

    def _check_no_attack(self, world: RiskWorld, land: Land) -> None:
        attacked = world.now.attacked
        fresh = not (land.raiders and land.raiders.established)
        if fresh and attacked and (world.settings.raid_bars_all_attacks or self.target in attacked):
            raise RuleError("V16", "You have attacked this turn, so you can't raid.")

    def carry_out(self, world: RiskWorld, say: Say) -> None:
        seat, land = world.now.seat, world.lands[self.target]
        going = own_force(world, self.origin).detach(self.party)
        for piece in going.pieces:
            piece.spent = HALTED
        land.raiders = land.raiders or Raiders(owner=seat)
        land.raiders.join(going)
        if not land.raiders.established and self.target not in world.now.raided:
            world.now.raided.append(self.target)
        origin, target = world.called(self.origin), world.called(self.target)
        who = describe(going)
        text = f"{world.name(seat)} raids {world.name(land.owner)}'s {target} from {origin}, with {who}."
        places = [self.target, self.origin]
        say(text, rule="13 14", event=Noted(kind="raid"), seats=[seat, land.owner], places=places)
        tidy(world, self.origin, say)


class Fallback(Model):
    to: str = ""
    """Empty to stand."""
    to_the_end: bool = False
    both: bool = False
    """The attacker fights on for as long, and isn't asked. Only the GM can say so."""


def forced_side(world: RiskWorld, battle: Battle, sides: Sides) -> int | None:
    """A raided garrison down to one piece must go (22, V25)."""
    if not (garrison := garrison_of(world, battle)):
        return None
    shaken = battle.hits[garrison.side] or not garrison.needs_a_loss
    return garrison.side if shaken and sides[garrison.side].force.figures == 1 else None


class Retreat(BattleStep, DecideEach[RiskWorld, Fallback], saved_as="risk.Retreat"):
    """The side being attacked stands or goes (V23). The GM may answer for the attacker at the same time."""

    side: int = DEFENDER
    forced: bool = False

    def ways(self, world: RiskWorld) -> list[str]:
        return list(retreats(world, world.battles[self.battle], self.side))

    def ask(self, world: RiskWorld) -> dict[str, Decision]:
        if not self.ways(world):
            return {}
        seat = world.asked(self.owner(world, self.side))
        asks = {"retreat": self.decision(seat, "retreat")}
        if seat != GM and self._attacker_is_next(world):
            owners = self.owner(world, ATTACKER), self.owner(world, DEFENDER)
            asks["both"] = self.decision(GM, "retreat", instead_of=owners)
        return asks

    def _attacker_is_next(self, world: RiskWorld) -> bool:
        battle, sides = self.in_hand(world)
        return not self.forced and not fights_on(battle, sides[ATTACKER])

    def speaks_for_both(self, world: RiskWorld, key: str) -> bool:
        return self.ask(world)[key].seat == GM and self._attacker_is_next(world)

    def standing_order(self, world: RiskWorld, key: str) -> Fallback | None:
        settled = len(self.ways(world)) == 1 or not world.plays(self.owner(world, self.side))
        return self.if_absent(world, key) if self.forced and settled else None

    def if_absent(self, world: RiskWorld, key: str) -> Fallback:
        return Fallback(to=self.ways(world)[0]) if self.forced else Fallback(to_the_end=True)

    def check_answer(self, world: RiskWorld, key: str, answer: Fallback) -> None:
        if self.forced and not answer.to:
            raise RuleError("22", "A garrison that is down to one piece must retreat.")
        if answer.to and answer.to not in self.ways(world):
            raise RuleError("V24", "A retreat goes by friendly ground, within range.")
        if answer.both and not self.speaks_for_both(world, key):
            raise RuleError("V23", "Whether the attack goes on is for the attacker to say.")

    def carry_out(self, world: RiskWorld, answers: Answers[Fallback], say: Say) -> Steps:
        battle, sides = self.in_hand(world)
        # A side with nowhere to go isn't asked.
        fallback = answers.first(otherwise=Fallback())
        if fallback.to:
            return retreat(world, self.battle, self.side, fallback.to, say)
        if not self.forced:
            battle.stands_firm, battle.presses_on = fallback.to_the_end, fallback.both
            if fallback.both and fallback.to_the_end:
                battle.pace, battle.stop_at = "on", 0
            return []
        owner, last = self.owner(world, self.side), sides[self.side]
        text = f"{world.name(owner)}'s last piece in {world.called(battle.place)} is cut off and destroyed."
        say(text, rule="23", seats=[owner], places=[battle.place])
        last.attacking = False
        take_hits(world, last, last.strength, battle.fallen[self.side])
        return finish(world, self.battle, say)
