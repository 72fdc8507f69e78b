"""The screen for a player who places hits one at a time."""

from referee.engine.blocks import Block, Button, Choices, Draft, Row
from referee.engine.forms import Form
from referee.games.ayla.rules.combat import Fighter, by_standing_order, strike
from referee.games.ayla.rules.stands import ICONS, KINDS, REDUCED, Kind, described
from referee.games.ayla.world import AylaWorld


def hits_form(world: AylaWorld, owner: str, side: Fighter, hits: int, draft: Draft) -> Form:
    repeats = world.settings.repeat_hits
    struck: list[Kind] = []
    for kind in draft.get("struck", [])[: hits - 1]:
        if kind in strike(side.stands, struck, repeats)[1]:
            struck.append(kind)
    left, exposed = strike(side.stands, struck, repeats)
    last = len(struck) == hits - 1
    targets = [
        Button(
            kind.capitalize(),
            edit=None if last else {"struck": [*struck, kind]},
            answer=[*struck, kind] if last else None,
            detail=f"becomes {REDUCED[kind]}" if kind in REDUCED else "is destroyed",
            icon=ICONS[kind],
        )
        for kind in KINDS
        if kind in exposed
    ]
    actions = [Button("By standing order", answer=by_standing_order(side.stands, hits, side.order, repeats))]
    if struck:
        actions.append(Button("Start again", {"struck": None}))
    blocks: list[Block] = [Row(world.name(owner), detail=described(left), owner=owner)]
    blocks.append(Choices("Hit", targets, 2))
    return Form(f"Place hit {len(struck) + 1} of {hits}.", blocks, actions, rule="Y9 12 13 14 15 16")
