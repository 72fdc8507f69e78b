"""How a battle is to be fought: one exchange, on to a stop, or away from the dice."""

from collections.abc import Callable

from referee.engine.blocks import Block, Button, Choices, Draft, Row
from referee.engine.forms import nudges
from referee.games.risk.world import Pace, RiskWorld

Offer = Callable[[Pace, str], Button]
"""Makes the button that starts or continues a battle at a pace."""


def stop_point(world: RiskWorld, owner: str, strength: int, draft: Draft) -> int:
    wanted = draft.get("stop at")
    stop_at = wanted if isinstance(wanted, int) else world.orders_of(owner).stop_at
    return max(0, min(stop_at, strength - 1))


def pace_actions(offer: Offer, stop_at: int, roll: str) -> list[Button]:
    on, once = offer("on", "Fight on"), offer("once", roll)
    on.detail = f"Until {stop_at} left" if stop_at else "To the end"
    once.icon, once.tone = "dice", "primary"
    return [on, once]


def pace_options(world: RiskWorld, offer: Offer, strength: int, stop_at: int) -> list[Block]:
    steps = nudges(stop_at, strength - 1) | {"Half": strength // 2}
    buttons = [Button(label, {"stop at": n}) for label, n in steps.items()]
    blocks: list[Block] = [Row("Pause at", str(stop_at), "Strength still engaged", buttons=buttons)]
    if world.campaign:
        table, typed = offer("table", "Fight it on the table"), offer("typed", "Type in the result")
        table.icon, typed.icon = "hill", "pencil"
        blocks.append(Choices("Without the dice", [table, typed], 1))
    return blocks
