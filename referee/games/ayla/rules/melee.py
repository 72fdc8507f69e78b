"""A melee: both sides roll, both take losses, and then either may retreat."""

from typing import Literal

from pydantic import Field

from referee.engine.asks import Answers, Decision, Roll
from referee.engine.dice import Outcomes, Rolled, hit_outcomes
from referee.engine.errors import RuleError
from referee.engine.narration import Say
from referee.engine.words import counted
from referee.engine.world import GM, Model
from referee.games.ayla.rules.aftermath import conclude, refuges, way_back
from referee.games.ayla.rules.combat import SIDES, Fighter, fighters, hit_pools, placer
from referee.games.ayla.rules.reports import tell_of_hits, tell_of_round
from referee.games.ayla.rules.stands import MOST_STANDS, Kind, described
from referee.games.ayla.rules.table_battle import Settled, TableBattle
from referee.games.ayla.world import AylaWorld, Battle, Steps
from referee.games.miniatures.steps import fight_on_table, type_result
from referee.kit.steps import Decide, DecideEach, GameStep, RollDice


def join_battle(
    world: AylaWorld, attacker: str, origin: str, place: str, stands: list[Kind], sponsor: str = ""
) -> None:
    world.battles[place] = Battle(
        attacker=attacker,
        origin=origin,
        stands=sorted(stands),
        attackers_were=sorted(stands),
        defenders_were=world.stands_at(place),
        sponsor=sponsor,
    )


def fight(world: AylaWorld, place: str, how: Settled) -> Steps:
    """A round of dice or, by Y38, the rest of the battle on the miniatures table."""
    if how == "dice":
        return [Exchange(place=place)]
    world.battles[place].left_the_dice = True
    battle = TableBattle(place=place, rolled=Exchange(place=place))
    return [fight_on_table(battle, world) if how == "table" else type_result(battle)]


class InMelee(GameStep[AylaWorld]):
    place: str

    def owners(self, world: AylaWorld) -> tuple[str, str]:
        return world.battles[self.place].attacker, world.holder(self.place)

    def sides(self, world: AylaWorld) -> tuple[Fighter, Fighter]:
        battle = world.battles[self.place]
        return fighters(world, battle.attacker, battle.stands, self.place, battle.rounds)

    def is_decided(self, world: AylaWorld) -> bool:
        """Whether a side is gone, or a correction has left nobody to fight."""
        battle = world.battles[self.place]
        both_stand = battle.stands and world.stands_at(self.place)
        return not both_stand or world.holder(self.place) == battle.attacker

    def defender_may_choose(self, world: AylaWorld) -> bool:
        """Whether the defender has somewhere to go, and wants to be asked."""
        realm = world.realms.get(world.holder(self.place))
        if realm is None or realm.orders.stands_fast or world.battles[self.place].stands_fast:
            return False
        return bool(refuges(world, self.place))

    def threatens(self, world: AylaWorld, seat: str) -> str:
        attacker, defender = self.owners(world)
        if seat != defender or self.is_decided(world):
            return ""
        return f"Under attack {world.at(self.place)}, by {world.name(attacker)}."

    def applies(self, world: AylaWorld) -> bool:
        return not self.is_decided(world)

    def instead(self, world: AylaWorld, say: Say) -> Steps:
        conclude(world, self.place, say)
        return []


class Alarm(InMelee, Decide[AylaWorld, Settled], saved_as="ayla.Alarm"):
    """24: outlaws fall on a garrison, whose owner says how the fight is settled."""

    key = "how"

    def ask(self, world: AylaWorld) -> Decision:
        return self.decision(world.commander(world.holder(self.place)), "defence", takes_result=True)

    def if_absent(self, world: AylaWorld) -> Settled:
        return "dice"

    def carry_out(self, world: AylaWorld, answer: Settled, say: Say) -> Steps:
        return fight(world, self.place, answer)


class Exchange(InMelee, RollDice[AylaWorld], saved_as="ayla.Exchange"):
    """11 and 18: both sides roll their hit dice together."""

    key = "hits"

    def ask(self, world: AylaWorld) -> Roll:
        attacker, defender = self.owners(world)
        roller = world.commander(attacker if attacker in world.realms else defender)
        return Roll(roller, "hit dice", hit_pools(world, self.place, (attacker, defender), self.sides(world)))

    def results(self, world: AylaWorld) -> list[Outcomes]:
        return [hit_outcomes(index, pool) for index, pool in enumerate(self.ask(world).pools)]

    def carry_out(self, world: AylaWorld, rolled: Rolled, say: Say) -> Steps:
        battle = world.battles[self.place]
        self._tell(world, rolled, say)
        by_attacker, by_defender = (throw.hits for throw in rolled.throws)
        battle.rounds += 1
        battle.last_hits = by_attacker, by_defender
        losses = Losses(place=self.place, hits=(by_defender, by_attacker))
        if losses.ask(world):
            return [losses]
        # Nobody places hits by hand, so they fall at once, by standing order.
        return losses.carry_out(world, Answers(), say)

    def _tell(self, world: AylaWorld, rolled: Rolled, say: Say) -> None:
        if say.listening:
            title = f"Round {world.battles[self.place].rounds + 1} {world.at(self.place)}"
            tell_of_round(world, world.settings, title, self.place, self.sides(world), rolled, say)


class Losses(InMelee, DecideEach[AylaWorld, list[Kind]], saved_as="ayla.Losses"):
    """Y9: hits are placed by standing order, unless a player has asked to place them."""

    hits: tuple[int, int]
    """On the attacker, and on the defender."""

    def applies(self, world: AylaWorld) -> bool:
        """Hits that were rolled are taken, whatever has been corrected since."""
        return True

    def share(self, world: AylaWorld, key: str) -> tuple[Fighter, int]:
        """One side, and the hits that it must take."""
        index = SIDES.index(key)
        side = self.sides(world)[index]
        return side, side.hits_taken(self.hits[index])

    def ask(self, world: AylaWorld) -> dict[str, Decision]:
        attacker, defender = self.owners(world)
        placers = {
            "attacker": placer(world, attacker, defender),
            "defender": placer(world, defender, attacker),
        }
        asks = {}
        for key, seat in placers.items():
            if seat in world.realms and world.realms[seat].orders.places_hits:
                side, hits = self.share(world, key)
                if side.has_a_choice(hits):
                    asks[key] = self.decision(seat, f"hits on the {key}")
        return asks

    def if_absent(self, world: AylaWorld, key: str) -> list[Kind]:
        side, hits = self.share(world, key)
        return side.by_standing_order(hits)

    def check_answer(self, world: AylaWorld, key: str, answer: list[Kind]) -> None:
        side, hits = self.share(world, key)
        if len(answer) != hits:
            raise RuleError("Y9", f"Place {counted(hits, 'hit')}, not {len(answer)}.")
        side.strike(answer)

    def carry_out(self, world: AylaWorld, answers: Answers[list[Kind]], say: Say) -> Steps:
        owners, sides = self.owners(world), self.sides(world)
        left = {}
        for key, owner, side, hits in zip(SIDES, owners, sides, self.hits, strict=True):
            struck = answers.get(key) or side.by_standing_order(hits)
            left[key] = side.after(struck)
            if struck and say.listening:
                tell_of_hits(world.name(owner), f"down to {described(left[key])}", struck, say)
        world.battles[self.place].stands = left["attacker"]
        world.replace(self.place, left["defender"])
        if self.is_decided(world):
            conclude(world, self.place, say)
            return []
        return [FightOn(place=self.place)]


class Press(Model):
    """The attacker's word after a round."""

    do: Literal["fight", "retreat"]
    down_to: int | None = Field(default=None, ge=0, le=MOST_STANDS)
    """Keep fighting, unasked, while more stands than this are left."""
    how: Settled = "dice"
    both: bool = False
    """The defender stands for as long, and isn't asked. Only the GM can say so."""


class FightOn(InMelee, DecideEach[AylaWorld, Press], saved_as="ayla.FightOn"):
    """19 and Y11: the attacker declares first, unless the GM answers for both sides at once."""

    def ask(self, world: AylaWorld) -> dict[str, Decision]:
        attacker = world.battles[self.place].attacker
        if attacker not in world.realms:
            return {}
        asks = {"attacker": self.decision(attacker, "attack", takes_result=True)}
        if self.defender_may_choose(world):
            asks["both"] = self.decision(GM, "attack", instead_of=self.owners(world), takes_result=True)
        return asks

    def standing_order(self, world: AylaWorld, key: str) -> Press | None:
        battle = world.battles[self.place]
        if battle.fights_down_to is not None and len(battle.stands) > battle.fights_down_to:
            return Press(do="fight", down_to=battle.fights_down_to, both=battle.both_fight_on)
        return None

    def if_absent(self, world: AylaWorld, key: str) -> Press:
        return Press(do="retreat" if way_back(world, self.place) else "fight")

    def check_answer(self, world: AylaWorld, key: str, answer: Press) -> None:
        if answer.do == "retreat" and not way_back(world, self.place):
            raise RuleError("Y11", "The way back is in other hands, so there is no retreat.")
        if answer.both and key != "both":
            raise RuleError("19", "Whether the defender stands is for the defender to say.")

    def carry_out(self, world: AylaWorld, answers: Answers[Press], say: Say) -> Steps:
        # Y22: outlaws are never asked, and always fight on.
        press = answers.first(otherwise=Press(do="fight"))
        if press.do == "retreat":
            conclude(world, self.place, say, leaves="attacker", refuge=way_back(world, self.place))
            return []
        battle = world.battles[self.place]
        battle.fights_down_to, battle.both_fight_on = press.down_to, press.both
        if world.holder(self.place) in world.realms and not press.both:
            return [StandFast(place=self.place, how=press.how)]
        return fight(world, self.place, press.how)


class Hold(Model):
    """The defender's word after a round."""

    retreat_to: str | None = None
    to_the_end: bool = False


class StandFast(InMelee, Decide[AylaWorld, Hold], saved_as="ayla.StandFast"):
    """19 and Y11: then the defender declares, if there is anywhere to go."""

    key = "defender"

    how: Settled = "dice"

    def applies(self, world: AylaWorld) -> bool:
        return not self.is_decided(world) and self.defender_may_choose(world)

    def instead(self, world: AylaWorld, say: Say) -> Steps:
        if self.is_decided(world):
            return super().instead(world, say)
        # A defender who isn't asked stands.
        return fight(world, self.place, self.how)

    def ask(self, world: AylaWorld) -> Decision:
        return self.decision(world.holder(self.place), "defence")

    def if_absent(self, world: AylaWorld) -> Hold:
        return Hold(to_the_end=True)

    def check_answer(self, world: AylaWorld, answer: Hold) -> None:
        if answer.retreat_to is not None and answer.retreat_to not in refuges(world, self.place):
            raise RuleError("Y11", "Retreat to a neighbouring province of your own that has room.")

    def carry_out(self, world: AylaWorld, answer: Hold, say: Say) -> Steps:
        if answer.retreat_to is not None:
            conclude(world, self.place, say, leaves="defender", refuge=answer.retreat_to)
            return []
        world.battles[self.place].stands_fast = answer.to_the_end
        return fight(world, self.place, self.how)
