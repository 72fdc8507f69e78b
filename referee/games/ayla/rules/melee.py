"""A melee: both sides roll, both take losses, and then either may retreat."""

from dataclasses import replace
from functools import partial
from typing import Any, ClassVar, Literal

from pydantic import Field

from referee.engine import events
from referee.engine.asks import Answers, Ask, Decision, Roll
from referee.engine.blocks import Block, Button, Choices, Draft, Group, Text
from referee.engine.dice import D10, Outcomes, Pool, Rolled, hit_outcomes
from referee.engine.errors import RuleError
from referee.engine.forms import Form
from referee.engine.narration import Luck, Say
from referee.engine.results import REAL_DICE, WithResult, result_blocks
from referee.engine.step import Step
from referee.engine.words import counted, listed, sentence
from referee.engine.world import GM, Model
from referee.games.ayla.rules.aftermath import Side, conclude, escaping, is_decided, refuges, way_back
from referee.games.ayla.rules.combat import (
    Fighter,
    by_standing_order,
    dice_of,
    fighters,
    hit_chance,
    hits_taken,
    placer,
    strike,
)
from referee.games.ayla.rules.stands import MOST_STANDS, Kind, brief, described, less, swaps
from referee.games.ayla.rules.table_battle import Settled, away_from_the_dice
from referee.games.ayla.screens.hits_form import hits_form
from referee.games.ayla.screens.panels import battle_blocks, why_hits
from referee.games.ayla.world import AylaWorld, Battle

Steps = list[Step[AylaWorld]]
SIDES: tuple[Side, Side] = ("attacker", "defender")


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
    exchange = Exchange(place=place)
    return [exchange if how == "dice" else away_from_the_dice(world, place, how, exchange)]


class InMelee(Step[AylaWorld]):
    place: str

    shows_odds: ClassVar[bool] = True
    """Steps with a keypad or a list of their own fold the odds away, to leave it room."""

    def owners(self, world: AylaWorld) -> tuple[str, str]:
        return world.battles[self.place].attacker, world.holder(self.place)

    def sides(self, world: AylaWorld) -> tuple[Fighter, Fighter]:
        battle = world.battles[self.place]
        return fighters(world, battle.attacker, battle.stands, self.place, battle.rounds)

    def shows(self, world: AylaWorld) -> list[Block]:
        return battle_blocks(world, self.place, folded=not self.shows_odds)

    def ended(self, world: AylaWorld, say: Say) -> Steps:
        conclude(world, self.place, say)
        return []

    def with_next_round(self, world: AylaWorld, form: Form, draft: Draft, answer: Any) -> Form:
        """With real dice, tapping the next round's hits is the same as giving `answer` first."""
        if draft.get(REAL_DICE) != "result":
            return form
        battle = world.battles[self.place]
        questions = Exchange(place=self.place).outcomes(world, "hits")
        blocks = result_blocks(questions, draft, partial(WithResult, answer))
        sides = zip(self.owners(world), self.sides(world), strict=True)
        left = [f"{world.side(owner)} with {brief(side.stands)}" for owner, side in sides]
        standing = f"Round {battle.rounds} leaves {listed(left)}. To fight on, tap the next hits."
        if not battle.rounds:
            standing = f"{sentence(' against '.join(left))}."
        blocks = [Text(standing), *blocks, *self.shows(world), *form.blocks]
        actions = [replace(action, tone="plain") for action in form.actions]
        return replace(form, blocks=blocks, actions=actions, whole=True, roomy=True)

    def other_ways(self, world: AylaWorld, table: Any, typed: Any) -> list[Block]:
        buttons = [
            Button("Fight it on the table", answer=table, icon="hill"),
            Button("Type in the result", answer=typed, icon="pencil"),
        ]
        return [Group("Without the dice", [Choices("", buttons)], folded=True)] if world.campaign else []


class Alarm(InMelee, saved_as="ayla.Alarm"):
    """Outlaws fall on a garrison, whose owner says how the fight is settled."""

    def asks(self, world: AylaWorld) -> dict[str, Ask]:
        if is_decided(world, self.place):
            return {}
        return {
            "how": Decision(world.commander(world.holder(self.place)), "defence", Settled, takes_result=True)
        }

    def stand_in(self, world: AylaWorld, key: str) -> Settled:
        return "dice"

    def form(self, world: AylaWorld, key: str, draft: Draft) -> Form:
        form = Form(
            f"Outlaws attack {world.called(self.place)}.",
            self.other_ways(world, "table", "typed"),
            [Button("Roll", answer="dice", icon="dice", tone="primary")],
            rule="24 Y22",
            chosen=[self.place],
        )
        return self.with_next_round(world, form, draft, "dice")

    def resolve(self, world: AylaWorld, answers: Answers, say: Say) -> Steps:
        return fight(world, self.place, answers["how"]) if answers else self.ended(world, say)


class Exchange(InMelee, saved_as="ayla.Exchange"):
    """One round of hit dice."""

    shows_odds: ClassVar[bool] = False

    def pools(self, world: AylaWorld) -> list[Pool]:
        return [
            Pool(
                owner,
                world.name(owner),
                D10,
                dice_of(world.settings, side.stands),
                f"melee/{self.place}/{role}",
                side.hits_now_on,
            )
            for role, owner, side in zip(SIDES, self.owners(world), self.sides(world), strict=True)
        ]

    def asks(self, world: AylaWorld) -> dict[str, Ask]:
        if is_decided(world, self.place):
            return {}
        attacker, defender = self.owners(world)
        roller = world.commander(attacker if attacker in world.realms else defender)
        return {"hits": Roll(roller, "hit dice", self.pools(world))}

    def outcomes(self, world: AylaWorld, key: str) -> list[Outcomes]:
        return [hit_outcomes(index, pool) for index, pool in enumerate(self.pools(world))]

    def resolve(self, world: AylaWorld, answers: Answers, say: Say) -> Steps:
        if not answers:
            return self.ended(world, say)
        rolled: Rolled = answers["hits"]
        if say.listening:
            self._tell(world, rolled, say)
        battle = world.battles[self.place]
        battle.rounds += 1
        battle.last_hits = rolled.throws[0].hits, rolled.throws[1].hits
        losses = Losses(place=self.place, hits=(battle.last_hits[1], battle.last_hits[0]))
        return [losses] if losses.asks(world) else losses.resolve(world, Answers(), say)

    def _tell(self, world: AylaWorld, rolled: Rolled, say: Say) -> None:
        chance, luck, scores, whys = 1.0, [], [], []
        for throw, side in zip(rolled.throws, self.sides(world), strict=True):
            dice = len(throw.faces)
            chance *= hit_chance(dice, side.hits_now_on, throw.hits)
            luck.append(Luck(owner=throw.owner, expected=dice * side.hits_now_on / 10, actual=throw.hits))
            scores.append(f"{counted(throw.hits, 'hit')} for {world.side(throw.owner)}")
            whys.append(f"{world.name(throw.owner)}: {why_hits(world.settings, side)}")
        where = f" {world.at(self.place)}" if world.campaign else ""
        taken = {
            owner: hits_taken(side.stands, throw.hits, world.settings.repeat_hits)
            for owner, side, throw in zip(
                self.owners(world), self.sides(world), rolled.throws[::-1], strict=True
            )
        }
        say(
            f"Round {world.battles[self.place].rounds + 1}{where}: {', '.join(scores)}.",
            depth="detail",
            rule="11",
            why=" ".join(whys),
            event=events.Exchange(place=self.place, losses=taken),
            seats=[owner for owner in self.owners(world) if owner in world.realms],
            places=[self.place] * world.campaign,
            dice=rolled,
            chance=chance,
            luck=luck,
        )


class Losses(InMelee, saved_as="ayla.Losses"):
    """Hits are placed by standing order, unless a player has asked to place them."""

    hits: tuple[int, int]
    """On the attacker, and on the defender."""

    def shows(self, world: AylaWorld) -> list[Block]:
        # Odds from before these hits are placed would be those of a round that is over.
        return battle_blocks(world, self.place, folded=True, odds=False)

    def _share(self, world: AylaWorld, key: str) -> tuple[Fighter, int]:
        index = SIDES.index(key)
        side = self.sides(world)[index]
        return side, hits_taken(side.stands, self.hits[index], world.settings.repeat_hits)

    def asks(self, world: AylaWorld) -> dict[str, Ask]:
        asks: dict[str, Ask] = {}
        attacker, defender = self.owners(world)
        for key, owner, enemy in (("attacker", attacker, defender), ("defender", defender, attacker)):
            seat = placer(world, owner, enemy)
            if seat in world.realms and world.realms[seat].orders.places_hits and self._matters(world, key):
                asks[key] = Decision(world.commander(seat), f"hits on the {key}", list[Kind])
        return asks

    def _matters(self, world: AylaWorld, key: str) -> bool:
        side, hits = self._share(world, key)
        repeats = world.settings.repeat_hits
        runs: list[list[Kind]] = [[]]
        for _ in range(hits):
            ends = {}
            for run in runs:
                for kind in set(strike(side.stands, run, repeats)[1]):
                    ends[tuple(sorted([*run, kind]))] = [*run, kind]
            runs = list(ends.values())
        return len({tuple(strike(side.stands, run, repeats)[0]) for run in runs}) > 1

    def stand_in(self, world: AylaWorld, key: str) -> list[Kind]:
        side, hits = self._share(world, key)
        return by_standing_order(side.stands, hits, side.order, world.settings.repeat_hits)

    def check(self, world: AylaWorld, key: str, answer: list[Kind]) -> None:
        side, hits = self._share(world, key)
        if len(answer) != hits:
            raise RuleError("Y9", f"Place {counted(hits, 'hit')}, not {len(answer)}.")
        strike(side.stands, answer, world.settings.repeat_hits)

    def form(self, world: AylaWorld, key: str, draft: Draft) -> Form:
        side, hits = self._share(world, key)
        return hits_form(world, self.owners(world)[SIDES.index(key)], side, hits, draft)

    def resolve(self, world: AylaWorld, answers: Answers, say: Say) -> Steps:
        repeats, left = world.settings.repeat_hits, []
        for key, owner, side, hits in zip(
            SIDES, self.owners(world), self.sides(world), self.hits, strict=True
        ):
            struck = answers.get(key) or by_standing_order(side.stands, hits, side.order, repeats)
            left.append(strike(side.stands, struck, repeats)[0])
            if struck and say.listening:
                # In a campaign, only the list for the table gives orders: it knows what has been done.
                change = f"down to {described(left[-1])}" if world.campaign else swaps(side.stands, left[-1])
                text = f"{world.name(owner)}: {change}."
                say(text, depth="detail", rule="Y9", why=f"Hits on {', then '.join(struck)}.")
        world.battles[self.place].stands = left[0]
        world.replace(self.place, left[1])
        return self.ended(world, say) if is_decided(world, self.place) else [FightOn(place=self.place)]


class Press(Model):
    """The attacker's word after a round."""

    do: Literal["fight", "retreat"]
    down_to: int | None = Field(default=None, ge=0, le=MOST_STANDS)
    """Keep fighting, unasked, while more stands than this are left."""
    how: Settled = "dice"
    both: bool = False
    """The defender stands for as long, and isn't asked. Only the GM can say so."""


def defender_may_choose(world: AylaWorld, place: str) -> bool:
    """Whether the defender has somewhere to go, and wants to be asked."""
    realm = world.realms.get(world.holder(place))
    if realm is None or realm.orders.stands_fast or world.battles[place].stands_fast:
        return False
    return bool(refuges(world, place))


class FightOn(InMelee, saved_as="ayla.FightOn"):
    """The attacker declares first, unless the GM answers for both sides at once."""

    def asks(self, world: AylaWorld) -> dict[str, Ask]:
        if is_decided(world, self.place) or world.battles[self.place].attacker not in world.realms:
            return {}
        seat = world.commander(world.battles[self.place].attacker)
        asks: dict[str, Ask] = {"attacker": Decision(seat, "attack", Press, takes_result=True)}
        if seat != GM and defender_may_choose(world, self.place):
            asks["both"] = Decision(GM, "attack", Press, instead_of=self.owners(world), takes_result=True)
        return asks

    def _speaks_for_both(self, world: AylaWorld, key: str) -> bool:
        return self.asks(world)[key].seat == GM and defender_may_choose(world, self.place)

    def routine(self, world: AylaWorld, key: str) -> Press | None:
        battle = world.battles[self.place]
        if battle.fights_down_to is not None and len(battle.stands) > battle.fights_down_to:
            return Press(do="fight", down_to=battle.fights_down_to, both=battle.both_fight_on)
        return None

    def stand_in(self, world: AylaWorld, key: str) -> Press:
        return Press(do="retreat" if way_back(world, self.place) else "fight")

    def check(self, world: AylaWorld, key: str, answer: Press) -> None:
        if answer.do == "retreat" and not way_back(world, self.place):
            raise RuleError("Y11", "The way back is in other hands, so there is no retreat.")
        if answer.how != "dice" and not world.campaign:
            raise RuleError("18", "A melee in the dice tray is settled with dice.")
        if answer.both and not self._speaks_for_both(world, key):
            raise RuleError("19", "Whether the defender stands is for the defender to say.")

    def form(self, world: AylaWorld, key: str, draft: Draft) -> Form:
        stands = world.battles[self.place].stands
        actions = [
            Button("Fight on", answer=Press(do="fight"), icon="dice", tone="primary"),
            Button("To the end", answer=Press(do="fight", down_to=0), icon="swords"),
        ]
        if way_back(world, self.place):
            label = "Retreat" if self.place in world.provinces else "Break off"
            actions.append(Button(label, answer=Press(do="retreat"), icon="retreat"))
        stops = [Button(str(n), answer=Press(do="fight", down_to=n)) for n in range(len(stands) - 1, 0, -1)]
        blocks: list[Block] = [Choices("Fight on until this many stands are left", stops)] if stops else []
        if self._speaks_for_both(world, key):
            actions.insert(1, Button("Both fight on", answer=Press(do="fight", both=True), icon="dice"))
            both = [
                Button(str(n or "None"), answer=Press(do="fight", down_to=n, both=True))
                for n in range(len(stands) - 1, -1, -1)
            ]
            blocks.append(Choices("Both fight on until this many attackers are left", both))
        blocks += self.other_ways(world, Press(do="fight", how="table"), Press(do="fight", how="typed"))
        name = world.name(self.owners(world)[0])
        chosen = [self.place] * world.campaign
        form = Form(f"{name}: fight on, or retreat?", blocks, actions, rule="18 19 Y11", chosen=chosen)
        for_both = self._speaks_for_both(world, key)
        if defender_may_choose(world, self.place) and not for_both:
            return form
        return self.with_next_round(world, form, draft, Press(do="fight", both=for_both))

    def resolve(self, world: AylaWorld, answers: Answers, say: Say) -> Steps:
        if is_decided(world, self.place):
            return self.ended(world, say)
        # Outlaws are never asked, and always fight on.
        press: Press = next(iter(answers.values()), Press(do="fight"))
        if press.do == "retreat":
            conclude(world, self.place, say, "attacker", way_back(world, self.place))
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


class StandFast(InMelee, saved_as="ayla.StandFast"):
    """Then the defender, if there is anywhere to go."""

    how: Settled = "dice"

    def asks(self, world: AylaWorld) -> dict[str, Ask]:
        if is_decided(world, self.place) or not defender_may_choose(world, self.place):
            return {}
        return {"defender": Decision(world.commander(world.holder(self.place)), "defence", Hold)}

    def stand_in(self, world: AylaWorld, key: str) -> Hold:
        return Hold(to_the_end=True)

    def check(self, world: AylaWorld, key: str, answer: Hold) -> None:
        if answer.retreat_to is not None and answer.retreat_to not in refuges(world, self.place):
            raise RuleError("Y11", "Retreat to a neighbouring province of your own that has room.")

    def form(self, world: AylaWorld, key: str, draft: Draft) -> Form:
        stands, ways = world.stands_at(self.place), {}
        for refuge in refuges(world, self.place):
            lost = less(stands, escaping(world, stands, refuge))
            ways[refuge] = Button(
                f"Retreat to {world.called(refuge)}",
                answer=Hold(retreat_to=refuge),
                detail=f"loses {described(lost)}" if lost else "",
                icon="retreat",
            )
        actions = [
            Button("Stand", answer=Hold(), icon="dice", tone="primary"),
            Button("To the end", answer=Hold(to_the_end=True), icon="shield"),
        ]
        name = world.name(world.holder(self.place))
        prompt = f"{name}: stand, or tap a province to retreat to."
        if len(ways) == 1:
            (way,) = ways.values()
            prompt = f"{name}: stand, or retreat?"
            actions.append(replace(way, label="Retreat"))
        if not world.campaign:
            return Form(prompt, [], actions, rule="19 Y11")
        return Form(prompt, [], actions, rule="19 Y11", places=ways, chosen=[self.place])

    def resolve(self, world: AylaWorld, answers: Answers, say: Say) -> Steps:
        if is_decided(world, self.place):
            return self.ended(world, say)
        if hold := answers.get("defender"):
            if hold.retreat_to is not None:
                conclude(world, self.place, say, "defender", hold.retreat_to)
                return []
            world.battles[self.place].stands_fast = hold.to_the_end
        return fight(world, self.place, self.how)
