"""The choice to retreat that a raid gives the side being attacked, and the retreat that it forces."""

from referee.engine.asks import Answers, Ask, Decision
from referee.engine.blocks import Button, Draft
from referee.engine.errors import RuleError
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.world import GM, Model
from referee.games.risk.rules.actions import Steps
from referee.games.risk.rules.casualties import take_hits
from referee.games.risk.rules.ending import finish, retreat, retreats
from referee.games.risk.rules.sides import BattleStep, Sides, fights_on, forecast, garrison_of
from referee.games.risk.world import ATTACKER, DEFENDER, Battle, RiskWorld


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


class Retreat(BattleStep, saved_as="risk.Retreat"):
    side: int = DEFENDER
    forced: bool = False

    def asks(self, world: RiskWorld) -> dict[str, Ask]:
        if not (found := self.live(world)) or not retreats(world, found[0], self.side):
            return {}
        seat = world.asked(found[0].posts[self.side].owner)
        asks: dict[str, Ask] = {"retreat": Decision(seat, "retreat", Fallback)}
        if seat != GM and self._attacker_is_next(world):
            owners = tuple(post.owner for post in found[0].posts)
            asks["both"] = Decision(GM, "retreat", Fallback, instead_of=owners)
        return asks

    def _attacker_is_next(self, world: RiskWorld) -> bool:
        battle, sides = self.in_hand(world)
        return not self.forced and not fights_on(battle, sides[ATTACKER])

    def _speaks_for_both(self, world: RiskWorld, key: str) -> bool:
        return self.asks(world)[key].seat == GM and self._attacker_is_next(world)

    def routine(self, world: RiskWorld, key: str) -> Fallback | None:
        battle = world.battles[self.battle]
        settled = len(retreats(world, battle, self.side)) == 1 or not world.plays(
            battle.posts[self.side].owner
        )
        return self.stand_in(world, key) if self.forced and settled else None

    def stand_in(self, world: RiskWorld, key: str) -> Fallback:
        ways = retreats(world, world.battles[self.battle], self.side)
        return Fallback(to=next(iter(ways))) if self.forced else Fallback(to_the_end=True)

    def check(self, world: RiskWorld, key: str, answer: Fallback) -> None:
        if self.forced and not answer.to:
            raise RuleError("22", "A garrison that is down to one piece must retreat.")
        if answer.to and answer.to not in retreats(world, world.battles[self.battle], self.side):
            raise RuleError("V24", "A retreat goes by friendly ground, within range.")
        if answer.both and not self._speaks_for_both(world, key):
            raise RuleError("V23", "Whether the attack goes on is for the attacker to say.")

    def form(self, world: RiskWorld, key: str, draft: Draft) -> Form:
        battle, sides = self.in_hand(world)
        places = {
            place: Button(world.called(place), answer=Fallback(to=place), icon="retreat")
            for place in retreats(world, battle, self.side)
        }
        where = world.called(battle.place)
        if self.forced:
            prompt = f"Your last piece must leave {where}. Tap where it goes."
            return Form(prompt, rule="22", places=places, chosen=[battle.place])
        actions = [
            Button("Stand to the end", answer=Fallback(to_the_end=True)),
            Button("Stand", answer=Fallback(), icon="shield", tone="primary"),
        ]
        prompt = f"Stand in {where}, or tap where to retreat."
        if self._speaks_for_both(world, key):
            name = world.name(battle.posts[self.side].owner)
            prompt = f"{name}: stand in {where}, or tap where to retreat."
            actions += [
                Button("Both fight on", answer=Fallback(both=True), icon="dice"),
                Button("Both to the end", answer=Fallback(to_the_end=True, both=True)),
            ]
        return Form(prompt, [forecast(world, battle, sides)], actions, "20 21 V23", places, [battle.place])

    def resolve(self, world: RiskWorld, answers: Answers, say: Say) -> Steps:
        if not (found := self.live(world)):
            return []
        battle, sides = found
        fallback: Fallback = next(iter(answers.values()), Fallback())
        if fallback.to:
            return retreat(world, self.battle, self.side, fallback.to, say)
        if not self.forced:
            battle.stands_firm, battle.presses_on = fallback.to_the_end, fallback.both
            if fallback.both and fallback.to_the_end:
                battle.pace, battle.stop_at = "on", 0
            return []
        owner, last = battle.posts[self.side].owner, sides[self.side]
        text = f"{world.name(owner)}'s last piece in {world.called(battle.place)} is cut off and destroyed."
        say(text, rule="23", seats=[owner], places=[battle.place])
        last.attacking = False
        take_hits(world, last, last.strength, battle.fallen[self.side])
        return finish(world, self.battle, say)
