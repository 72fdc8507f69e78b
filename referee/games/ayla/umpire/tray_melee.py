"""One melee with no campaign round it, for the dice tray and the command line."""

from typing import Any, Literal, Self

from pydantic import Field

from referee.engine.asks import Roll
from referee.engine.blocks import Block, Choices, Group, Row
from referee.engine.dice import Chance, Outcomes, Pool, Rolled, hit_outcomes
from referee.engine.errors import RuleError
from referee.engine.events import BattleEnded
from referee.engine.forms import Form
from referee.engine.narration import Line, Say
from referee.engine.play import Play
from referee.engine.state import Agenda, State
from referee.engine.words import sentence
from referee.engine.world import Model, World
from referee.games.ayla.rules.combat import SIDES, Fighter, Side, fighter, hit_pools
from referee.games.ayla.rules.reports import result_text, tell_of_hits, tell_of_round
from referee.games.ayla.rules.stands import MOST_STANDS, Kind, Stands, described, swaps
from referee.games.ayla.screens.melee_forms import led_by, next_hits
from referee.games.ayla.screens.panels import fight_forecast, round_title, side_rows
from referee.games.ayla.settings import AylaSettings
from referee.games.ayla.world import AylaWorld
from referee.kit.inputs import pick_one, toggle
from referee.kit.page import DraftModel, Page, button
from referee.kit.tray import Tool

OWNERS = ("red", "blue")


class Tray(World):
    other_owners = AylaWorld.other_owners

    settings: AylaSettings = AylaSettings()

    def name(self, owner: str | None) -> str:
        return sentence(SIDES[OWNERS.index(owner)]) if owner in OWNERS else super().name(owner)


class Melee(Model):
    """The sides as they were drawn up, how far they have got, and what they do next."""

    attackers: Stands = []
    defenders: Stands = []
    ambush: bool = False
    ito: Side | Literal["neither"] = "neither"
    rounds: int = Field(default=0, ge=0, le=9_999)
    left: tuple[Stands, Stands] | None = None
    last_hits: tuple[int, int] = (0, 0)
    down_to: int = Field(default=MOST_STANDS, ge=0, le=MOST_STANDS)
    """They fight on unasked while more attackers than this are left."""
    retreats: Side | None = None

    @property
    def is_over(self) -> bool:
        """Or has not begun."""
        return self.left is None or not all(self.left) or bool(self.retreats)

    def sides(self, settings: AylaSettings) -> tuple[Fighter, Fighter]:
        attackers, defenders = self.left or (self.attackers, self.defenders)
        return (
            fighter(settings, attackers, ito=self.ito == "attacker", ambush=self.ambush and not self.rounds),
            fighter(settings, defenders, ito=self.ito == "defender"),
        )

    def then(self, **changes: Any) -> Self:
        return self.model_copy(update={"down_to": MOST_STANDS, **changes})


class SidesDraft(DraftModel):
    attackers: Stands | None = None
    defenders: Stands | None = None
    ambush: bool | None = None
    ito: Side | Literal["neither"] | None = None


class FightMelee(Tool[Tray, Melee], saved_as="ayla.PickSides"):
    what = "melee"
    takes_result = True

    last: Melee = Melee()

    def check_answer(self, world: Tray, answer: Melee) -> None:
        roster, most = world.settings.roster, world.settings.stacking
        for stands in (answer.attackers, answer.defenders, *(answer.left or ())):
            if not stands or not set(stands) <= roster.troops.keys():
                raise RuleError("18", "Give each side at least one stand, of the kinds on offer.")
            if len(stands) > most:
                raise RuleError("17", f"A side has at most {most} stands.")
        marching = answer.attackers + answer.defenders if answer.ambush else answer.attackers
        if fixed := roster.fixed.intersection(marching):
            raise RuleError("16", f"{sentence(min(fixed))} never leave their province.")

    def pools(self, world: Tray) -> list[Pool]:
        return [] if self.last.retreats else hit_pools(world, "", OWNERS, self.last.sides(world.settings))

    def results(self, world: Tray) -> list[Outcomes]:
        return [hit_outcomes(index, pool) for index, pool in enumerate(self.pools(world))]

    def read(self, world: Tray, rolled: Rolled, say: Say) -> Self:
        melee, sides = self.last, self.last.sides(world.settings)
        if not melee.rounds:
            verb = "ambush" if melee.ambush else "against"
            say(f"Melee: {described(melee.attackers)} {verb} {described(melee.defenders)}.", rule="18")
        if not melee.retreats:
            tell_of_round(world, world.settings, f"Round {melee.rounds + 1}", "", sides, rolled, say)
            hits, left = [throw.hits for throw in rolled.throws], []
            for owner, side, taken in zip(OWNERS, sides, reversed(hits), strict=True):
                left.append(side.after(struck := side.by_standing_order(taken)))
                if struck:
                    tell_of_hits(world.name(owner), swaps(side.stands, left[-1]), struck, say)
            changes = {"rounds": melee.rounds + 1, "left": tuple(left), "last_hits": tuple(hits)}
            melee = melee.model_copy(update=changes)
        if melee.is_over:
            _tell_of_result(world, melee, say)
        rolls_on = not melee.is_over and len(melee.sides(world.settings)[0].stands) > melee.down_to
        return self.model_copy(update={"last": melee, "rolling": rolls_on})

    def shows(self, world: Tray) -> list[Block]:
        melee, sides = self.last, self.last.sides(world.settings)
        if melee.is_over and not self.rolling:
            return []
        blocks = [*side_rows(world, world.settings, OWNERS, sides), fight_forecast(OWNERS, sides)]
        title = "Melee: sides and odds" if self.rolling else round_title(melee.rounds, melee.last_hits)
        return [Group(title, blocks, folded=self.rolling)]

    def show(self, world: Tray, page: Page[Melee, SidesDraft]) -> Form:
        return self._drawing_up(world, page) if self.last.is_over else self._between_rounds(world, page)

    def _drawing_up(self, world: Tray, page: Page[Melee, SidesDraft]) -> Form:
        chosen = self.last.model_dump(include=set(SidesDraft.model_fields))
        melee, known = (
            Melee(**chosen | page.draft.model_dump(exclude_none=True)),
            world.settings.roster.troops,
        )
        melee.attackers = [kind for kind in melee.attackers if kind in known]
        melee.defenders = [kind for kind in melee.defenders if kind in known]
        bonuses = [toggle("Ambush", melee.ambush, page.sets("ambush"))]
        for side, label in zip(SIDES, ("Ito attacks", "Ito defends"), strict=True):
            other = "neither" if melee.ito == side else side
            bonuses.append(button(label, page.edit(ito=other), selected=melee.ito == side))
        blocks = [
            *_muster(world, "red", "attackers", melee.attackers, page),
            *_muster(world, "blue", "defenders", melee.defenders, page),
            Choices("Bonuses", bonuses, 3),
        ]
        roll = page.submit_if_legal("Roll", melee, icon="dice", tone="primary")
        if not roll.refusal:
            blocks.append(fight_forecast(OWNERS, melee.sides(world.settings)))
        return Form("Tap the stands on each side.", blocks, [roll], rule="11 12 13 14 15 16 18 Y30")

    def _between_rounds(self, world: Tray, page: Page[Melee, SidesDraft]) -> Form:
        melee, sides = self.last, self.last.sides(world.settings)
        retreats = [
            page.submit(sentence(role), melee.then(retreats=role), icon="retreat")
            for role, side in zip(SIDES, sides, strict=True)
            if side.roster.mobile(side.stands)
        ]
        blocks: list[Block] = [Choices("Retreat", retreats, 2)]
        if stops := range(len(sides[0].stands) - 1, 0, -1):
            to = page.sends(lambda stop: melee.then(down_to=stop))
            blocks.append(pick_one("Fight on until this many attackers are left", stops, None, to))
        actions = [
            page.submit("Fight on", melee.then(), icon="dice", tone="primary"),
            page.submit("To the end", melee.then(down_to=0), icon="swords"),
        ]
        form = Form("Fight on, or retreat?", blocks, actions, rule="18 19 Y11")
        if not page.takes_results:
            return form
        return led_by(
            [*next_hits(world, OWNERS, sides, melee.rounds, page, melee.then()), *self.shows(world)], form
        )


def _muster(
    world: Tray, owner: str, field: str, stands: list[Kind], page: Page[Melee, SidesDraft]
) -> list[Block]:
    most, to = world.settings.stacking, page.sets(field)
    full = RuleError("17", f"A side has at most {most} stands.") if len(stands) >= most else None
    adds = [
        button(troop.short, to(sorted([*stands, kind])), icon=troop.icon, refusal=full, key=f"{field}/{kind}")
        for kind, troop in world.settings.roster.troops.items()
        if troop.moves or field == "defenders"
    ]
    fewer = [button("−", to(stands[:-1])), button("Clear", to([]))] if stands else []
    return [
        Row(world.name(owner), detail=described(stands), owner=owner, buttons=fewer),
        Choices("", adds, 5),
    ]


def _tell_of_result(world: Tray, melee: Melee, say: Say) -> None:
    steps = world.settings.roster.steps_in
    were = dict(zip(OWNERS, (melee.attackers, melee.defenders), strict=True))
    left = dict(zip(OWNERS, melee.left or were.values(), strict=True))
    staying = (
        owner for owner, role in zip(OWNERS, SIDES, strict=True) if left[owner] and role != melee.retreats
    )
    winner = next(staying, None)
    text, rule = result_text(world, left, winner, melee.rounds), "18" if winner else "Y12"
    if melee.retreats:
        text, rule = f"{text} {sentence(melee.retreats)} retreats.", "Y11"
    losses = {owner: steps(were[owner]) - steps(left[owner]) for owner in OWNERS}
    losers = [owner for owner in OWNERS if owner != winner]
    say(
        text,
        depth="headline",
        rule=rule,
        event=BattleEnded(place="", winner=winner, losers=losers, losses=losses),
    )


def fight_out(melee: Melee, settings: AylaSettings, chance: Chance) -> tuple[Melee, list[Line]]:
    """A melee at its end, and what was told of its rounds and its result."""
    agenda = Agenda([FightMelee(last=melee.then(down_to=0), rolling=True)])
    play = Play(State(Tray(players=[], settings=settings), [agenda]), Say())
    while isinstance((question := play.questions()[0]).ask, Roll):
        play.roll(question, chance)
    assert isinstance(question.step, FightMelee)
    return question.step.last, play.say.lines[1:]


def upgrade(saved: dict[str, Any]) -> None:
    """Version 1 fought with the campaign's own steps, on a strip of provinces."""
    world, steps = saved["world"], saved["agendas"][0]["steps"]
    for place, battle in world["battles"].items():
        left = [battle["stands"], (world["provinces"] | world["hung"])[place]["stands"]]
        steps[-1]["last"] |= {"rounds": battle["rounds"], "left": left, "last_hits": battle["last_hits"]}
        steps[-1]["rolling"] = steps[0]["step"] == "ayla.Exchange"
        del steps[:-1]
