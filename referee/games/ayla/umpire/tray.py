"""AYLA's part of the dice tray. Each tool uses the campaign's own rules."""

from functools import partial
from typing import Any, Literal, Self, get_args

from pydantic import Field

from referee.engine.blocks import Block, Choices, Row, Text
from referee.engine.dice import D10, D20, Outcomes, Pool, Rolled, hit_outcomes
from referee.engine.forms import Form
from referee.engine.narration import Luck, Say
from referee.engine.words import counted, percent, sentence
from referee.engine.world import GM, Model
from referee.games.ayla.rulebook import RULES
from referee.games.ayla.rules import outlaws, unrest
from referee.games.ayla.rules.combat import fighter, hit_chance
from referee.games.ayla.rules.rolls import crossing_outcomes, outcomes_by, up_to
from referee.games.ayla.rules.stands import described
from referee.games.ayla.settings import WORST_UNREST
from referee.games.ayla.umpire import tray_melee
from referee.games.ayla.umpire.tray_melee import FightMelee, Tray
from referee.games.ayla.world import MOST_PLAYERS, OUTLAWS
from referee.kit.inputs import number, pick_one
from referee.kit.page import DraftModel, Page, button
from referee.kit.tray import Tool, tray_tool, with_roll_in_tool

MOST_DICE = 20


class HitDice(Model):
    count: int = Field(default=3, ge=1, le=MOST_DICE)
    hits_on: int = Field(default=3, ge=1, le=10)


class HitsDraft(DraftModel):
    count: int | None = None
    hits_on: int | None = None


class RollHits(Tool[Tray, HitDice], saved_as="ayla.PickHits", was=["ayla.RollHits"]):
    what = "hit dice"

    last: HitDice = HitDice()

    def show(self, world: Tray, page: Page[HitDice, HitsDraft]) -> Form:
        hand, numbers = self.last.model_copy(update=page.draft.model_dump(exclude_none=True)), []
        for label in ("Usual", "Ito", "Ambush", "Both"):
            side = fighter(
                world.settings, [], ito=label in ("Ito", "Both"), ambush=label in ("Ambush", "Both")
            )
            n = side.hits_now_on
            numbers.append(button(up_to(n), page.edit(hits_on=n), detail=label, selected=n == hand.hits_on))
        dice = pick_one("Dice", range(1, MOST_DICE + 1), hand.count, page.sets("count"), 5)
        roll = page.submit(f"Roll {hand.count}d10", hand, icon="dice", tone="primary")
        return Form("How many hit dice?", [dice, Choices("Hits on", numbers, 4)], [roll], rule="11 Y10 Y30")

    def pools(self, world: Tray) -> list[Pool]:
        return [Pool(GM, f"{self.last.count}d10", D10, self.last.count, "hits", self.last.hits_on)]

    def results(self, world: Tray) -> list[Outcomes]:
        return [hit_outcomes(0, self.pools(world)[0])]

    def read(self, world: Tray, rolled: Rolled, say: Say) -> None:
        count, hits_on, hits = self.last.count, self.last.hits_on, rolled.throws[0].hits
        say(
            f"{counted(hits, 'hit')} from {counted(count, 'die', 'dice')}.",
            rule="11",
            why=f"Each hits on {up_to(hits_on)}, so {count * hits_on / 10:g} would be average.",
            dice=rolled,
            chance=hit_chance(count, hits_on, hits),
            luck=[Luck(owner=GM, expected=count * hits_on / 10, actual=hits)],
        )


Attempt = Literal["first", "second"]


class RollCrossing(Tool[Tray, Attempt], saved_as="ayla.PickCrossing", was=["ayla.RollCrossing"]):
    what = "crossing"

    last: Attempt = "first"

    def show(self, world: Tray, page: Page[Attempt]) -> Form:
        first, second = world.settings.first_crossing, world.settings.second_crossing
        blocks: list[Block] = [
            Row("First border", f"{first}0%", f"{up_to(first)} on a d10", "move", rule="3"),
            Row("Second border", f"{second}0%", f"{up_to(second)} on a d10", "move", rule="6"),
        ]
        actions = [
            page.submit("First crossing", "first", icon="dice", tone="primary"),
            page.submit("Second crossing", "second", icon="dice"),
        ]
        return Form("Which crossing is it?", blocks, actions, rule="3 4 6")

    def _needed(self, world: Tray) -> int:
        return world.settings.first_crossing if self.last == "first" else world.settings.second_crossing

    def pools(self, world: Tray) -> list[Pool]:
        return [Pool(GM, "Crossing", D10, 1, "crossing", self._needed(world))]

    def results(self, world: Tray) -> list[Outcomes]:
        return [crossing_outcomes(0, self.pools(world)[0])]

    def read(self, world: Tray, rolled: Rolled, say: Say) -> None:
        needed, across = self._needed(world), rolled.throws[0].hits
        text = f"{self.last.title()} crossing: {'across' if across else 'hung on the border'}."
        rule, why = "3" if self.last == "first" else "6", f"It needs {up_to(needed)} on a d10."
        say(text, rule=rule, why=why, dice=rolled, chance=hit_chance(1, needed, across))


class Mood(Model):
    level: int = Field(default=1, ge=1, le=WORST_UNREST)
    gifts: int = Field(default=0, ge=0, le=999)
    players: int = Field(default=4, ge=1, le=MOST_PLAYERS)


class MoodDraft(DraftModel):
    level: int | None = None
    gifts: int | None = None
    players: int | None = None


class RollUnrest(Tool[Tray, Mood], saved_as="ayla.PickUnrest", was=["ayla.RollUnrest", "ayla.RollDesertion"]):
    what = "unrest"

    last: Mood = Mood()
    deserting: bool = False
    """Unrest has been rolled, and desertion is next."""

    def show(self, world: Tray, page: Page[Mood, MoodDraft]) -> Form:
        mood = self.last.model_copy(update=page.draft.model_dump(exclude_none=True))
        outlook = f"The chance that it rises is {percent(unrest.rise_chance(world.settings, mood.gifts))}."
        if mood.level == WORST_UNREST:
            outlook = f"It drops to {world.settings.unrest_after_worst}, with no roll."
        players = range(1, MOST_PLAYERS + 1)
        blocks: list[Block] = [
            pick_one("Level now", range(1, WORST_UNREST + 1), mood.level, page.sets("level"), 6),
            number("Gifts", mood.gifts, page.sets("gifts"), most=999, by=(-1, 5, 10), detail="gold, in all"),
            pick_one("Players who roll for desertion", players, mood.players, page.sets("players"), 6),
            Text(outlook, "muted", rule="Y32"),
        ]
        roll = page.submit("Roll", mood, icon="dice", tone="primary")
        return Form("Roll for unrest, then desertion.", blocks, [roll], rule="25 26 27 Y32 Y33")

    def pools(self, world: Tray) -> list[Pool]:
        if self.deserting:
            return [
                Pool(GM, f"Player {n}", D10, 1, f"desertion/{n}") for n in range(1, self.last.players + 1)
            ]
        return [] if self.last.level == WORST_UNREST else [unrest.unrest_pool()]

    def results(self, world: Tray) -> list[Outcomes]:
        if self.deserting:
            return unrest.desertion_outcomes(world.settings, self.pools(world), lambda owner: self.last.level)
        return unrest.unrest_outcomes(world.settings, self.last.level, self.last.gifts)

    def read(self, world: Tray, rolled: Rolled, say: Say) -> Self:
        settings, mood = world.settings, self.last
        if not self.deserting:
            level = unrest.stir(settings, mood.level, mood.gifts, rolled if rolled.throws else None, say)
            trouble = unrest.is_troubled(settings, level)
            return type(self)(
                last=Mood(level=level, players=mood.players), rolling=trouble, deserting=trouble
            )
        losses = [
            f"{throw.label.lower()} loses {counted(count, 'stand')}"
            for throw in rolled.throws
            if (count := unrest.deserters(settings, mood.level, throw.faces[0]))
        ]
        text = f"Desertion: {', '.join(losses)}, dearest first." if losses else "Nobody deserts."
        say(text, rule="Y33", why=unrest.desertion_table(settings, mood.level), dice=rolled)
        return type(self)(last=mood)


Size = Literal[1, 2, 3, 4]


class RollOutlaws(Tool[Tray, Size], saved_as="ayla.PickOutlaws", was=["ayla.RollOutlaws"]):
    what = "outlaws"

    last: Size = 1

    def show(self, world: Tray, page: Page[Size]) -> Form:
        sizes = [
            page.submit(
                counted(n, "province"), n, detail=outlaws.d20_table(outlaws.province_names(n)), icon="dice"
            )
            for n in get_args(Size)
        ]
        band = Text(f"A band is {described(world.settings.force(world.settings.band))}.", "muted", rule="Y34")
        prompt = "Draw a kingdom card. How big is that kingdom?"
        return Form(prompt, [Choices("", sizes, 1), band], rule="23 24 Y34")

    def _named(self, face: int) -> str:
        return outlaws.province_names(self.last)[outlaws.province_number(self.last, face) - 1]

    def pools(self, world: Tray) -> list[Pool]:
        return [Pool(OUTLAWS, "Outlaws", D20, 1, "outlaws")]

    def results(self, world: Tray) -> list[Outcomes]:
        return outcomes_by(self.pools(world), lambda pool, face: sentence(self._named(face)))

    def read(self, world: Tray, rolled: Rolled, say: Say) -> None:
        text = f"The outlaws appear in {self._named(rolled.face)}."
        why = f"On a d20: {outlaws.d20_table(outlaws.province_names(self.last))}."
        say(text, rule="24", why=why, dice=rolled, chance=outlaws.chance_of(self.last, rolled.face))


def _upgrade(saved: dict[str, Any], version: int) -> dict[str, Any]:
    """In version 1 each roll was a step of its own, in a campaign's world."""
    deserting = saved["agendas"][0]["steps"][0]["step"] == "ayla.RollDesertion"
    tray_melee.upgrade(saved)
    saved["world"] = {key: value for key, value in saved["world"].items() if key in Tray.model_fields}
    kept = {
        "Hits": "hand",
        "Crossing": "attempt",
        "Unrest": "mood",
        "Desertion": "mood",
        "Outlaws": "provinces",
    }
    with_roll_in_tool(saved, {f"ayla.Roll{roll}": field for roll, field in kept.items()})
    if deserting:
        saved["agendas"][0]["steps"][0]["deserting"] = True
    return saved


_tool = partial(tray_tool, world=Tray, rules=RULES, follows_house_rules=True, version=2, upgrade=_upgrade)
TOOLS = [
    _tool("ayla/hits", "AYLA hit dice", "A handful of d10s, with the hits counted", "dice", RollHits),
    _tool("ayla/melee", "AYLA melee", "A whole fight, with odds and losses", "swords", FightMelee),
    _tool(
        "ayla/crossing", "AYLA border crossing", "70% for the first, 50% for the second", "move", RollCrossing
    ),
    _tool("ayla/unrest", "AYLA unrest", "The new level, and who deserts", "unrest", RollUnrest),
    _tool("ayla/outlaws", "AYLA outlaws", "Which province a band appears in", "outlaw", RollOutlaws),
]
