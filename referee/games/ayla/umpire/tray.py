"""AYLA's part of the dice tray. Each tool uses the campaign's own rules."""

from typing import Any, Literal, TypeVar

from pydantic import Field, ValidationError

from referee.engine.asks import Answers, Ask, Decision, Roll
from referee.engine.blocks import Block, Button, Choices, Draft, Forecast, Row, Text
from referee.engine.dice import D10, D20, Outcomes, Pool, Rolled, hit_outcomes
from referee.engine.errors import RuleError, refusal_of
from referee.engine.forms import Form, View, nudges
from referee.engine.narration import Luck, Say
from referee.engine.scene import Icon
from referee.engine.step import Step
from referee.engine.words import counted, percent
from referee.engine.world import GM, OUTLAWS, Model
from referee.games.ayla.rulebook import RULES
from referee.games.ayla.rules.aftermath import Side
from referee.games.ayla.rules.combat import fighter, hit_chance
from referee.games.ayla.rules.movement import crossing_outcomes
from referee.games.ayla.rules.odds import melee_odds
from referee.games.ayla.rules.outlaws import d20_table, faces_of, province_names, province_number
from referee.games.ayla.rules.rolls import outcomes_by
from referee.games.ayla.rules.stands import ICONS, INITIALS, KINDS, PIKES, Kind, described, less
from referee.games.ayla.rules.unrest import (
    DESERTERS,
    deserters,
    desertion_table,
    is_troubled,
    rise_chance,
    stir,
    unrest_outcomes,
    unrest_pool,
)
from referee.games.ayla.screens.panels import up_to
from referee.games.ayla.settings import WORST_UNREST
from referee.games.ayla.umpire.skirmish import ATTACKER, DEFENDER, Skirmish, empty_skirmish
from referee.games.ayla.world import Stands
from referee.kit.game import Game

Steps = list[Step[Any]]
M = TypeVar("M", bound=Model)
MOST_DICE = 20


def _drafted(last: M, draft: Draft) -> M:
    """What was chosen last time, with the draft's changes."""
    try:
        return last.model_validate(last.model_dump() | draft)
    except ValidationError:
        return last


def _numbers(label: str, name: str, values: range, chosen: int, columns: int) -> Choices:
    return Choices(label, [Button(str(n), {name: n}, selected=n == chosen) for n in values], columns)


def _roll(label: str, answer: Any) -> Button:
    return Button(label, answer=answer, icon="dice", tone="primary")


class HitDice(Model):
    count: int = Field(default=3, ge=1, le=MOST_DICE)
    hits_on: int = Field(default=3, ge=1, le=10)


class PickHits(Step[Skirmish], saved_as="ayla.PickHits"):
    last: HitDice = HitDice()

    def asks(self, world: Skirmish) -> dict[str, Ask]:
        return {"dice": Decision(GM, "hit dice", HitDice)}

    def form(self, world: Skirmish, key: str, draft: Draft) -> Form:
        hand, numbers = _drafted(self.last, draft), []
        for label, ito, ambush in (
            ("Usual", False, False),
            ("Ito", True, False),
            ("Ambush", False, True),
            ("Both", True, True),
        ):
            n = fighter(world.settings, [], ito=ito, ambush=ambush).hits_now_on
            numbers.append(Button(up_to(n), {"hits_on": n}, detail=label, selected=n == hand.hits_on))
        blocks: list[Block] = [
            _numbers("Dice", "count", range(1, MOST_DICE + 1), hand.count, 5),
            Choices("Hits on", numbers, 4),
        ]
        return Form("How many hit dice?", blocks, [_roll(f"Roll {hand.count}d10", hand)], rule="11 Y10 Y30")

    def resolve(self, world: Skirmish, answers: Answers, say: Say) -> Steps:
        world.turn += 1
        return [RollHits(hand=answers["dice"]), PickHits(last=answers["dice"])]


class RollHits(Step[Skirmish], saved_as="ayla.RollHits"):
    hand: HitDice

    def _pool(self) -> Pool:
        return Pool(GM, f"{self.hand.count}d10", D10, self.hand.count, "hits", self.hand.hits_on)

    def asks(self, world: Skirmish) -> dict[str, Ask]:
        return {"hits": Roll(GM, "hit dice", [self._pool()])}

    def outcomes(self, world: Skirmish, key: str) -> list[Outcomes]:
        return [hit_outcomes(0, self._pool())]

    def resolve(self, world: Skirmish, answers: Answers, say: Say) -> Steps:
        count, number, hits = self.hand.count, self.hand.hits_on, answers["hits"].throws[0].hits
        say(
            f"{counted(hits, 'hit')} from {counted(count, 'die', 'dice')}.",
            rule="11",
            why=f"Each hits on {up_to(number)}, so {count * number / 10:g} would be average.",
            dice=answers["hits"],
            chance=hit_chance(count, number, hits),
            luck=[Luck(owner=GM, expected=count * number / 10, actual=hits)],
        )
        return []


class Sides(Model):
    attackers: Stands = []
    defenders: Stands = []
    ambush: bool = False
    ito: Side | Literal["neither"] = "neither"


class PickSides(Step[Skirmish], saved_as="ayla.PickSides"):
    last: Sides = Sides()

    def asks(self, world: Skirmish) -> dict[str, Ask]:
        return {"sides": Decision(GM, "melee", Sides)}

    def check(self, world: Skirmish, key: str, answer: Sides) -> None:
        if not answer.attackers or not answer.defenders:
            raise RuleError("18", "Give each side at least one stand.")
        if max(len(answer.attackers), len(answer.defenders)) > world.settings.stacking:
            raise RuleError("17", f"A side has at most {world.settings.stacking} stands.")
        if PIKES in answer.attackers or (answer.ambush and PIKES in answer.defenders):
            raise RuleError("16", "Pikes never leave their province.")

    def form(self, world: Skirmish, key: str, draft: Draft) -> Form:
        settings, sides = world.settings, _drafted(self.last, draft)
        blocks = [
            *self._side(world, ATTACKER, "attackers", sides.attackers),
            *self._side(world, DEFENDER, "defenders", sides.defenders),
        ]
        bonuses = [Button("Ambush", {"ambush": not sides.ambush}, selected=sides.ambush)]
        for side, label in (("attacker", "Ito attacks"), ("defender", "Ito defends")):
            bonuses.append(
                Button(label, {"ito": "neither" if sides.ito == side else side}, selected=sides.ito == side)
            )
        blocks.append(Choices("Bonuses", bonuses, 3))
        roll = _roll("Roll", sides)
        roll.refusal = refusal_of(self.check, world, key, sides)
        if not roll.refusal:
            ours = fighter(settings, sides.attackers, ito=sides.ito == "attacker", ambush=sides.ambush)
            theirs = fighter(settings, sides.defenders, ito=sides.ito == "defender")
            blocks.append(Forecast(ATTACKER, DEFENDER, lambda: melee_odds(ours, theirs, settings)))
        return Form("Tap the stands on each side.", blocks, [roll], rule="11 12 13 14 15 16 18 Y30")

    @staticmethod
    def _side(world: Skirmish, owner: str, name: str, stands: list[Kind]) -> list[Block]:
        most = world.settings.stacking
        full = RuleError("17", f"A side has at most {most} stands.") if len(stands) >= most else None
        adds = [
            Button(
                INITIALS[kind],
                {name: sorted([*stands, kind])},
                icon=ICONS[kind],
                refusal=full,
                key=f"{name}/{kind}",
            )
            for kind in KINDS
            if kind != PIKES or owner == DEFENDER
        ]
        buttons = (
            [Button("−", {name: less(stands, stands[-1:])}), Button("Clear", {name: []})] if stands else []
        )
        return [
            Row(world.name(owner), detail=described(stands), owner=owner, buttons=buttons),
            Choices("", adds, 5),
        ]

    def resolve(self, world: Skirmish, answers: Answers, say: Say) -> Steps:
        sides: Sides = answers["sides"]
        world.turn += 1
        verb = "ambush" if sides.ambush else "against"
        say(f"Melee: {described(sides.attackers)} {verb} {described(sides.defenders)}.", rule="18")
        ito = None if sides.ito == "neither" else sides.ito
        return [
            world.draw_up(sides.attackers, sides.defenders, ambush=sides.ambush, ito=ito),
            PickSides(last=sides),
        ]


Attempt = Literal["first", "second"]


def _needed(world: Skirmish, attempt: Attempt) -> int:
    return world.settings.first_crossing if attempt == "first" else world.settings.second_crossing


class PickCrossing(Step[Skirmish], saved_as="ayla.PickCrossing"):
    def asks(self, world: Skirmish) -> dict[str, Ask]:
        return {"attempt": Decision(GM, "crossing", Attempt)}

    def form(self, world: Skirmish, key: str, draft: Draft) -> Form:
        first, second = _needed(world, "first"), _needed(world, "second")
        blocks: list[Block] = [
            Row("First border", f"{first}0%", f"{up_to(first)} on a d10", "move", rule="3"),
            Row("Second border", f"{second}0%", f"{up_to(second)} on a d10", "move", rule="6"),
        ]
        actions = [_roll("First crossing", "first"), Button("Second crossing", answer="second", icon="dice")]
        return Form("Which crossing is it?", blocks, actions, rule="3 4 6")

    def resolve(self, world: Skirmish, answers: Answers, say: Say) -> Steps:
        world.turn += 1
        return [RollCrossing(attempt=answers["attempt"]), self]


class RollCrossing(Step[Skirmish], saved_as="ayla.RollCrossing"):
    attempt: Attempt

    def _pool(self, world: Skirmish) -> Pool:
        return Pool(GM, "Crossing", D10, 1, "crossing", _needed(world, self.attempt))

    def asks(self, world: Skirmish) -> dict[str, Ask]:
        return {"crossing": Roll(GM, "crossing", [self._pool(world)])}

    def outcomes(self, world: Skirmish, key: str) -> list[Outcomes]:
        return [crossing_outcomes(0, self._pool(world))]

    def resolve(self, world: Skirmish, answers: Answers, say: Say) -> Steps:
        number, across = _needed(world, self.attempt), answers["crossing"].throws[0].hits
        say(
            f"{self.attempt.title()} crossing: {'across' if across else 'hung on the border'}.",
            rule="3" if self.attempt == "first" else "6",
            why=f"It needs {up_to(number)} on a d10.",
            dice=answers["crossing"],
            chance=hit_chance(1, number, across),
        )
        return []


class Mood(Model):
    level: int = Field(default=1, ge=1, le=WORST_UNREST)
    gifts: int = Field(default=0, ge=0, le=999)
    players: int = Field(default=4, ge=1, le=6)


class PickUnrest(Step[Skirmish], saved_as="ayla.PickUnrest"):
    last: Mood = Mood()

    def asks(self, world: Skirmish) -> dict[str, Ask]:
        return {"mood": Decision(GM, "unrest", Mood)}

    def form(self, world: Skirmish, key: str, draft: Draft) -> Form:
        settings, mood = world.settings, _drafted(self.last, draft)
        gifts = [
            Button(label, {"gifts": n}, counts=True)
            for label, n in nudges(mood.gifts, 999, (-1, 5, 10)).items()
        ]
        outlook = f"The chance that it rises is {percent(rise_chance(settings, mood.gifts))}."
        if mood.level == WORST_UNREST:
            outlook = f"It drops to {settings.unrest_after_worst}, with no roll."
        blocks: list[Block] = [
            _numbers("Level now", "level", range(1, WORST_UNREST + 1), mood.level, 6),
            Row("Gifts", str(mood.gifts), "gold, in all", "peace", buttons=gifts),
            _numbers("Players who roll for desertion", "players", range(1, 7), mood.players, 6),
            Text(outlook, "muted", rule="Y32"),
        ]
        return Form(
            "Roll for unrest, then desertion.", blocks, [_roll("Roll", mood)], rule="25 26 27 Y32 Y33"
        )

    def resolve(self, world: Skirmish, answers: Answers, say: Say) -> Steps:
        world.turn += 1
        return [RollUnrest(mood=answers["mood"])]


class RollUnrest(Step[Skirmish], saved_as="ayla.RollUnrest"):
    mood: Mood

    def asks(self, world: Skirmish) -> dict[str, Ask]:
        return {} if self.mood.level == WORST_UNREST else {"unrest": Roll(GM, "unrest", [unrest_pool()])}

    def outcomes(self, world: Skirmish, key: str) -> list[Outcomes]:
        return unrest_outcomes(world.settings, self.mood.level, self.mood.gifts)

    def resolve(self, world: Skirmish, answers: Answers, say: Say) -> Steps:
        level = stir(world.settings, self.mood.level, self.mood.gifts, answers.get("unrest"), say)
        mood = Mood(level=level, players=self.mood.players)
        return [*[RollDesertion(mood=mood)] * is_troubled(world.settings, level), PickUnrest(last=mood)]


class RollDesertion(Step[Skirmish], saved_as="ayla.RollDesertion"):
    mood: Mood

    def _pools(self) -> list[Pool]:
        return [Pool(GM, f"Player {n}", D10, 1, f"desertion/{n}") for n in range(1, self.mood.players + 1)]

    def asks(self, world: Skirmish) -> dict[str, Ask]:
        return {"desertion": Roll(GM, "desertion", self._pools())}

    def outcomes(self, world: Skirmish, key: str) -> list[Outcomes]:
        return outcomes_by(
            self._pools(), lambda _, face: DESERTERS[deserters(world.settings, self.mood.level, face)]
        )

    def resolve(self, world: Skirmish, answers: Answers, say: Say) -> Steps:
        rolled: Rolled = answers["desertion"]
        settings, level = world.settings, self.mood.level
        losses = [
            f"{throw.label} loses {counted(count, 'stand')}"
            for throw in rolled.throws
            if (count := deserters(settings, level, throw.faces[0]))
        ]
        text = f"Desertion: {', '.join(losses).lower()}, dearest first." if losses else "Nobody deserts."
        say(text, rule="Y33", why=desertion_table(settings, level), dice=rolled)
        return []


class PickOutlaws(Step[Skirmish], saved_as="ayla.PickOutlaws"):
    def asks(self, world: Skirmish) -> dict[str, Ask]:
        return {"provinces": Decision(GM, "outlaws", Literal[1, 2, 3, 4])}

    def form(self, world: Skirmish, key: str, draft: Draft) -> Form:
        sizes = [
            Button(counted(n, "province"), answer=n, detail=d20_table(province_names(n)), icon="dice")
            for n in range(1, 5)
        ]
        band = Text(f"A band is {described(world.settings.force(world.settings.band))}.", "muted", rule="Y34")
        return Form(
            "Draw a kingdom card. How big is that kingdom?", [Choices("", sizes, 1), band], rule="23 24 Y34"
        )

    def resolve(self, world: Skirmish, answers: Answers, say: Say) -> Steps:
        world.turn += 1
        return [RollOutlaws(provinces=answers["provinces"]), self]


class RollOutlaws(Step[Skirmish], saved_as="ayla.RollOutlaws"):
    provinces: int

    def _pool(self) -> Pool:
        return Pool(OUTLAWS, "Outlaws", D20, 1, "outlaws")

    def _named(self, face: int) -> str:
        return province_names(self.provinces)[province_number(self.provinces, face) - 1]

    def asks(self, world: Skirmish) -> dict[str, Ask]:
        return {"province": Roll(GM, "outlaws", [self._pool()])}

    def outcomes(self, world: Skirmish, key: str) -> list[Outcomes]:
        return outcomes_by([self._pool()], lambda _, face: self._named(face).capitalize())

    def resolve(self, world: Skirmish, answers: Answers, say: Say) -> Steps:
        rolled: Rolled = answers["province"]
        say(
            f"The outlaws appear in {self._named(rolled.face)}.",
            rule="24",
            why=f"On a d20: {d20_table(province_names(self.provinces))}.",
            dice=rolled,
            chance=len(faces_of(self.provinces, province_number(self.provinces, rolled.face))) / 20,
        )
        return []


def _tool(name: str, title: str, blurb: str, icon: Icon, first: type[Step[Skirmish]]) -> Game[Any]:
    return Game(
        name=f"ayla/{name}",
        title=title,
        blurb=blurb,
        icon=icon,
        world=Skirmish,
        start=lambda setup: (empty_skirmish(), [first()]),
        view=lambda world, seat, look: View(title),
        rules=RULES,
    )


TOOLS = [
    _tool("hits", "AYLA hit dice", "A handful of d10s, with the hits counted", "dice", PickHits),
    _tool("melee", "AYLA melee", "A whole fight, with odds and losses", "swords", PickSides),
    _tool("crossing", "AYLA border crossing", "70% for the first, 50% for the second", "move", PickCrossing),
    _tool("unrest", "AYLA unrest", "The new level, and who deserts", "unrest", PickUnrest),
    _tool("outlaws", "AYLA outlaws", "Which province a band appears in", "outlaw", PickOutlaws),
]
