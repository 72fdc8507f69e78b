"""The GM's form for a result: who won, what each army lost, any retreat, and then a preview."""

from typing import Any

from referee.engine.battles import Army, BattleResult, Briefing, Engagement
from referee.engine.blocks import Block, Button, Choices, Draft, Group, Row, Text
from referee.engine.errors import refusal_of
from referee.engine.forms import Form, nudges
from referee.engine.words import listed, sentence
from referee.engine.world import World
from referee.games.miniatures.rules.results import (
    check_result,
    completed,
    doomed,
    may_retreat,
    preview,
    share_of,
    side_of,
    survives,
)
from referee.games.miniatures.screens.holdings import holdings
from referee.games.terrain.rulebook import cite

DRAW = "draw"
_SHARES = {"None": 0, "25%": 25, "50%": 50, "75%": 75, "All": 100}


def result_form(
    engagement: Engagement[Any], world: World, draft: Draft, extras: list[Block], *, parked: bool
) -> Form:
    briefing = engagement.briefing(world)
    # A parked battle's title is above all of its forms already.
    title = "" if parked else f"{briefing.title}: "
    armies, chosen = briefing.armies, draft.get("winner")
    winners = [
        Button(_side_called(briefing, n), {"winner": n}, owner=army.owner, selected=chosen in side)
        for n, army in enumerate(armies)
        if (side := side_of(briefing, n))[0] == n
    ]
    winners.append(Button("A draw", {"winner": DRAW}, selected=chosen == DRAW))
    blocks: list[Block] = [Choices("Winner", winners)]
    if chosen != DRAW and chosen not in range(len(armies)):
        return Form(sentence(f"{title}who won?"), blocks + extras, chosen=[briefing.place], whole=True)
    result = _drafted(briefing, draft)
    look = Button("Preview", {"preview": True}, icon="eye", tone="primary")
    look.refusal = refusal_of(check_result, engagement, world, result)
    if draft.get("preview") and not look.refusal:
        return _previewed(engagement, world, completed(engagement, world, result))
    for index, army in enumerate(armies):
        if doomed(engagement, world, result, index):
            blocks.append(Row(army.label, "Wiped out", owner=army.owner))
        else:
            blocks.append(Group(f"{army.label}: losses", _losses(index, army, result.losses[index], draft)))
        if may_retreat(briefing, index, result.winner, result.losses[index]):
            blocks.append(_retreats(index, army, result))
    if look.refusal:
        blocks.append(Text(str(look.refusal), "warning", look.refusal.rule))
    for button in Form("", blocks).buttons():
        # A preview that a correction has overtaken must not spring back at the next tap.
        button.edit = {**(button.edit or {}), "preview": None}
    return Form(
        sentence(f"{title}enter the losses."),
        blocks,
        [look],
        rule=cite("T18"),
        chosen=[briefing.place],
        whole=True,
    )


def _drafted(briefing: Briefing, draft: Draft) -> BattleResult:
    winner = None if draft["winner"] == DRAW else draft["winner"]
    losses, retreats = [], {}
    for index, army in enumerate(briefing.armies):
        typed = draft.get(f"lost{index}", {})
        losses.append({troops.id: min(typed.get(troops.id, 0), troops.count) for troops in army.troops})
        if may_retreat(briefing, index, winner, losses[-1]):
            # The beaten leave unless told otherwise; after a draw, nobody does.
            usual = None if winner is None else next(iter(army.retreats))
            if (way := draft.get(f"retreat{index}", usual)) in army.retreats:
                retreats[index] = way
    if winner is not None:
        # A side wins together, in the name of an army that is still standing.
        standing = (n for n in side_of(briefing, winner) if survives(briefing.armies[n], losses[n]))
        winner = next(standing, winner)
    return BattleResult(winner=winner, losses=losses, retreats=retreats)


def _losses(index: int, army: Army, lost: dict[str, int], draft: Draft) -> list[Block]:
    total = sum(troops.count for troops in army.troops)
    percent = draft.get(f"share{index}", round(100 * sum(lost.values()) / (total or 1)))

    def share(label: str, to: int) -> Button:
        edit = {f"lost{index}": share_of(army, to), f"share{index}": to}
        return Button(label, edit, selected=label in _SHARES and to == percent, key=f"{index}/{label}")

    why = f"{percent}% of {total} comes to {sum(lost.values())}"
    blocks: list[Block] = [
        Choices("", [share(label, to) for label, to in _SHARES.items()], len(_SHARES)),
        Row(
            "Share",
            f"{percent}%",
            buttons=[share(label, to) for label, to in nudges(percent, 100, (-5, 5)).items()],
            rule=cite("T18"),
            why=why,
        ),
    ]
    for troops in army.troops:
        steps = nudges(lost[troops.id], troops.count, (-1, 1, 10) if troops.count > 20 else (-1, 1))
        buttons = [
            Button(
                label,
                {f"lost{index}": lost | {troops.id: n}, f"share{index}": None},
                key=f"{index}/{troops.id}/{label}",
            )
            for label, n in steps.items()
        ]
        blocks.append(
            Row(troops.label, f"{lost[troops.id]} of {troops.count}", icon=troops.icon, buttons=buttons)
        )
    return blocks


def _retreats(index: int, army: Army, result: BattleResult) -> Block:
    going = result.retreats.get(index, "")
    buttons = [
        Button(label, {f"retreat{index}": way}, icon="retreat", selected=going == way)
        for way, label in army.retreats.items()
    ]
    buttons.append(Button("No retreat", {f"retreat{index}": ""}, selected=not going))
    return Choices(f"{army.label}: retreat", buttons)


def _previewed(engagement: Engagement[Any], world: World, result: BattleResult) -> Form:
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
        Button("Change", {"preview": None}),
        Button("Apply", answer=result, icon="tick", tone="primary"),
    ]
    return Form(
        "Nothing has changed yet. Apply this result?", blocks, actions, chosen=[briefing.place], whole=True
    )


def verdict(briefing: Briefing, result: BattleResult) -> str:
    return "A draw" if result.winner is None else f"Victory for {_side_called(briefing, result.winner)}"


def _side_called(briefing: Briefing, index: int) -> str:
    return listed(briefing.armies[n].label for n in side_of(briefing, index))
