"""The GM's form for a result: who won, what each army lost, any retreat, and then a preview."""

from functools import partial
from typing import Any, Literal

from referee.engine.battles import Army, BattleResult, Briefing, Engagement
from referee.engine.blocks import Block, Button, Choices, Draft, Group, Row, Text
from referee.engine.errors import refusal_of
from referee.engine.forms import Form
from referee.engine.words import sentence
from referee.engine.world import World
from referee.games.miniatures.rules.battle import Report, TakeResult
from referee.games.miniatures.rules.results import (
    check_result,
    completed,
    doomed,
    may_retreat,
    preview,
    share_of,
    side_called,
    side_of,
    survives,
    verdict,
)
from referee.games.miniatures.screens.holdings import holdings
from referee.games.terrain.rulebook import cite
from referee.kit.inputs import pick_one, stepper
from referee.kit.page import DraftModel, Page

DRAW = "draw"
_SHARES = {0: "None", 25: "25%", 50: "50%", 75: "75%", 100: "All"}


class ResultDraft(DraftModel):
    winner: int | Literal["draw"] | None = None
    preview: bool = False


class ArmyDraft(DraftModel):
    lost: dict[str, int] = {}
    share: int | None = None
    """The percentage that `lost` was worked out from, if it was."""
    retreat: str | None = None
    """Empty for no retreat, and None for the usual one."""


ResultPage = Page[Report, ResultDraft]


def result_form(step: TakeResult, world: World, page: ResultPage, extras: list[Block]) -> Form:
    """`extras` are shown until a winner has been chosen."""
    engagement: Engagement[Any] = step.engagement
    briefing = engagement.briefing(world)
    # A parked battle's title is above all of its forms already.
    title = "" if step.on_table else f"{briefing.title}: "
    winner = page.draft.winner
    form = Form(sentence(f"{title}who won?"), [_winners(briefing, page)], chosen=[briefing.place], whole=True)
    if winner != DRAW and winner not in range(len(briefing.armies)):
        form.blocks += extras
        return form
    result = _drafted(briefing, page, winner if isinstance(winner, int) else None)
    refusal = refusal_of(check_result, engagement, world, result)
    if page.draft.preview and not refusal:
        return _previewed(engagement, world, page, completed(engagement, world, result))
    # They may say what the losses should be, as a roll on a table does.
    form.blocks += [Text(note, "muted") for note in briefing.notes]
    for index, army in enumerate(briefing.armies):
        own = page.part(ArmyDraft, index)
        if doomed(engagement, world, result, index):
            form.blocks.append(Row(army.label, "Wiped out", owner=army.owner))
        else:
            form.blocks.append(
                Group(f"{army.label}: losses", _losses(index, army, result.losses[index], own))
            )
        if may_retreat(briefing, index, result.winner, result.losses[index]):
            form.blocks.append(_retreats(army, result.retreats.get(index, ""), own))
    if refusal:
        form.blocks.append(Text(str(refusal), "warning", refusal.rule))
    for one in form.buttons():
        # A preview that a correction has overtaken must not spring back at the next tap.
        one.edit = (one.edit or {}) | page.edit(preview=None)
    form.prompt = sentence(f"{title}enter the losses.")
    form.actions = [Button("Preview", page.edit(preview=True), icon="eye", tone="primary", refusal=refusal)]
    form.rule = cite("T18")
    return form


def _winners(briefing: Briefing, page: ResultPage) -> Choices:
    chosen = page.draft.winner
    sides = [
        Button(side_called(briefing, n), page.edit(winner=n), owner=army.owner, selected=chosen in side)
        for n, army in enumerate(briefing.armies)
        if (side := side_of(briefing, n))[0] == n
    ]
    return Choices("Winner", [*sides, Button("A draw", page.edit(winner=DRAW), selected=chosen == DRAW)])


def _drafted(briefing: Briefing, page: ResultPage, winner: int | None) -> BattleResult:
    losses, retreats = [], {}
    for index, army in enumerate(briefing.armies):
        draft = page.part(ArmyDraft, index).draft
        losses.append({troops.id: min(draft.lost.get(troops.id, 0), troops.count) for troops in army.troops})
        if may_retreat(briefing, index, winner, losses[-1]):
            # The beaten leave unless told otherwise; after a draw, nobody does.
            beaten = next(iter(army.retreats)) if army.usual_retreat is None else army.usual_retreat
            usual = "" if winner is None else beaten
            way = usual if draft.retreat is None else draft.retreat
            if way in army.retreats:
                retreats[index] = way
    if winner is not None:
        # A side wins together, in the name of an army that is still standing.
        standing = (n for n in side_of(briefing, winner) if survives(briefing.armies[n], losses[n]))
        winner = next(standing, winner)
    return BattleResult(winner=winner, losses=losses, retreats=retreats)


def _losses(index: int, army: Army, lost: dict[str, int], page: Page[Report, ArmyDraft]) -> list[Block]:
    total = sum(troops.count for troops in army.troops)
    percent = page.draft.share
    if percent is None:
        percent = round(100 * sum(lost.values()) / (total or 1))

    def by_share(share: int) -> Draft:
        return page.edit(lost=share_of(army, share), share=share)

    def by_count(kind: str, count: int) -> Draft:
        return page.edit(lost=lost | {kind: count}, share=None)

    shares = pick_one("", _SHARES, percent, by_share, len(_SHARES))
    for one in shares.buttons:
        one.key = f"{index}/{one.label}"
    finer = stepper(percent, by_share, most=100, by=(-5, 5), name=str(index))
    why = f"{percent}% of {total} comes to {sum(lost.values())}"
    blocks: list[Block] = [shares, Row("Share", f"{percent}%", buttons=finer, rule=cite("T18"), why=why)]
    for troops in army.troops:
        count, by = lost[troops.id], (-1, 1, 10) if troops.count > 20 else (-1, 1)
        steps = stepper(
            count, partial(by_count, troops.id), most=troops.count, by=by, name=f"{index}/{troops.id}"
        )
        blocks.append(Row(troops.label, f"{count} of {troops.count}", icon=troops.icon, buttons=steps))
    return blocks


def _retreats(army: Army, going: str, page: Page[Report, ArmyDraft]) -> Choices:
    ways = pick_one(f"{army.label}: retreat", army.retreats | {"": "No retreat"}, going, page.sets("retreat"))
    for way in ways.buttons[:-1]:
        way.icon = "retreat"
    return ways


def _previewed(engagement: Engagement[Any], world: World, page: ResultPage, result: BattleResult) -> Form:
    briefing, after = engagement.briefing(world), preview(engagement, world, result)
    blocks: list[Block] = [Text(verdict(briefing, result), "heading")]
    for index, (army, lost) in enumerate(zip(briefing.armies, result.losses, strict=True)):
        detail = "" if survives(army, lost) else "Wiped out"
        if index in result.retreats:
            detail = f"Retreat: {army.retreats[result.retreats[index]]}"
        of_all = f"loses {sum(lost.values())} of {sum(troops.count for troops in army.troops)}"
        blocks.append(Row(army.label, of_all, detail, owner=army.owner))
    told: list[Block] = [Text(line.text, rule=line.rule) for line in after.lines if line.kind != "chore"]
    if told:
        blocks.append(Group("What will happen", told))
    if held := holdings(engagement, world, after.world):
        blocks.append(Group("On the board afterwards", held))
    actions = [
        Button("Change", page.edit(preview=None)),
        page.submit("Apply", result, icon="tick", tone="primary"),
    ]
    prompt = "Nothing has changed yet. Apply this result?"
    return Form(prompt, blocks, actions, chosen=[briefing.place], whole=True, page="preview")
