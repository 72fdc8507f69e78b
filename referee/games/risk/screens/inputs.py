"""What several of Risk's forms ask for: some of a force, a kind of piece, and the pace of a battle."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Protocol, TypeVar, Unpack

from pydantic import ConfigDict, Field

from referee.engine.blocks import Block, Button, Choices, Draft, Row
from referee.engine.scene import Icon
from referee.engine.words import sentence
from referee.games.risk.rules.armies import alike, describe, piece_icon
from referee.games.risk.rules.aspects.cavalry import Regroup, regroupings
from referee.games.risk.rules.pieces import Force, Party, Piece
from referee.games.risk.world import Orders, Pace, Raiders, RiskWorld, Ship
from referee.kit.inputs import To, number, pick_one, stepper, ways_without_dice
from referee.kit.page import DraftModel, Looks, Page, button

Answer = TypeVar("Answer", contravariant=True)


class Offers(Protocol[Answer]):
    """The page of any step that takes this answer, perhaps among others."""

    def submit_if_legal(self, label: str, answer: Answer, **looks: Unpack[Looks]) -> Button: ...


class Tallies(DraftModel):
    """A draft that also keeps a count for each kind of piece, or each place, that the position offers."""

    model_config = ConfigDict(extra="allow")

    def tally(self, key: str, usual: int, most: int) -> int:
        count = (self.model_extra or {}).get(key)
        return min(most, max(0, count)) if isinstance(count, int) else usual


def stored_as(key: str) -> To[int]:
    """For an input whose value is one of a draft's tallies."""
    return lambda count: {key: count}


def afresh(page: Page[Any, Any], **changes: object) -> Draft:
    """Like `start_over`, but the tallies go too."""
    return dict.fromkeys(page.stored) | page.edit(**changes)


def force_row(world: RiskWorld, place: str, force: Force) -> Row:
    role = {Raiders: "Raiders in ", Ship: "Ship in the "}.get(type(force), "")
    return Row(f"{role}{world.called(place)}", str(force.strength), describe(force), owner=force.owner)


def regroup_choices(world: RiskWorld, place: str, page: Offers[Regroup]) -> list[Block]:
    buttons = [
        page.submit_if_legal(" + ".join(map(str, way.strengths)), way, icon="cavalry")
        for way in regroupings(world, place)
    ]
    return [Choices("Regroup the cavalry as", buttons)] if buttons else []


def pick_piece(label: str, kinds: dict[str, Piece], to: To[int], columns: int = 0) -> Choices:
    buttons = [button(sentence(name), to(piece.id), icon=piece_icon(piece)) for name, piece in kinds.items()]
    return Choices(label, buttons, columns)


def pick_party(
    able: Force, draft: Tallies, verb: str, usual: Party, *, shares: bool = True
) -> tuple[Party, list[Block]]:
    """The party that a draft holds, and a row for each kind of piece. Untouched kinds are as in `usual`.

    Without `shares` there is no Half or All, for a form that has its own.
    """
    party = Party(infantry=draft.tally(f"{verb} infantry", usual.infantry, able.infantry))
    rows: list[Block] = []
    if able.infantry:
        rows += _how_many("Infantry", "infantry", f"{verb} infantry", party.infantry, able.infantry, shares)
    for name, group in alike(able.pieces).items():
        count = draft.tally(f"{verb} {name}", sum(piece.id in usual.pieces for piece in group), len(group))
        party.pieces += [piece.id for piece in group[:count]]
        rows += _how_many(sentence(name), piece_icon(group[0]), f"{verb} {name}", count, len(group), shares)
    return party, rows


def _how_many(label: str, icon: Icon, key: str, count: int, most: int, shares: bool) -> list[Block]:
    """No button changes its meaning as the count does, so a second tap never undoes the first."""
    to = stored_as(key)
    if most < 4:
        buttons = pick_one("", {0: "Stays", 1: "Goes"} if most == 1 else range(most + 1), count, to).buttons
        return [Row(label, detail="How many go" if most > 1 else "", icon=icon, buttons=buttons)]
    ends = {"None": 0, "Half": most // 2, "All": most} if shares else {"None": 0}
    leaps = [button(text, to(n), key=f"{label}/{text}", counts=False) for text, n in ends.items()]
    if most > 10:
        leaps += stepper(count, to, most=most, by=(-5, 5), name=label)
    row = Row(label, f"{count} of {most}", icon=icon, buttons=stepper(count, to, most=most))
    if len(leaps) > 1:
        return [row, Choices("", leaps, len(leaps))]
    row.buttons = [*leaps, *row.buttons]
    return [row]


class PaceDraft(Tallies):
    stop_at: int | None = Field(default=None, alias="stop at")

    def stop_point(self, orders: Orders, strength: int) -> int:
        return max(0, min(orders.stop_at if self.stop_at is None else self.stop_at, strength - 1))


AtPace = Callable[[Pace, str], Button]
"""Makes the button, with this label, that starts or continues a battle at a pace."""


def pace_actions(offer: AtPace, stop_at: int, roll: str) -> list[Button]:
    on = replace(offer("on", "Fight on"), detail=f"Until {stop_at} left" if stop_at else "To the end")
    return [on, replace(offer("once", roll), icon="dice", tone="primary")]


def pace_options(world: RiskWorld, offer: AtPace, strength: int, stop_at: int) -> list[Block]:
    to = stored_as("stop at")
    pause = number("Pause at", stop_at, to, most=strength - 1, detail="Strength still engaged")
    pause.buttons.append(button("Half", to(strength // 2)))
    return [pause, ways_without_dice(offer)] if world.on_a_map else [pause]
