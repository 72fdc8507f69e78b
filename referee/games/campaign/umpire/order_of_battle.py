"""An order of battle, as it is pasted from a spreadsheet or saved by one: a row for each unit."""

import re
from collections.abc import Iterator

from referee import kit
from referee.boards.text import read_rows
from referee.engine.world import LONGEST_NAME, MOST_UNITS
from referee.games.campaign import scenario as limits
from referee.games.campaign.scenario import Force, Scenario, Side, Situation, Unit, place_called, usual_base
from referee.kit import cases

HINT = (
    "A row for each unit, under the headings Side, Force, Place, Speed, Sight, Unit and Strength. "
    "It replaces the forces of each side that it names. Sides that have no names yet take the sheet's."
)
_HEADINGS = {
    "side": "side owner faction player",
    "force": "force army formation",
    "place": "place location at hex",
    "speed": "speed move",
    "sight": "sight",
    "unit": "unit units",
    "strength": "strength size",
}
_MEANT = {word: heading for heading, words in _HEADINGS.items() for word in words.split()}
_NUMBER = re.compile(r"(\d{1,3}(?:[,' ]\d{3})|\d{1,9})(?:[.,]0{1,2})?")
_LONGEST = 2_000_000


def muster(scenario: Scenario, text: str) -> str:
    """Replace the forces of each side that it names. All or nothing."""
    if len(text) > _LONGEST:
        raise kit.Refusal("An order of battle is limited to 2 MB.")
    rows = list(_rows(text))
    named = _new_sides(scenario, [cells["side"] for _, cells in rows])
    forces = _forces(scenario.model_copy(update={"sides": scenario.sides | named}), rows)
    owners = {force.owner for force in forces}
    kept = {key: force for key, force in scenario.forces.items() if force.owner not in owners}
    if (total := len(kept) + len(forces)) > limits.MOST_FORCES:
        raise kit.Refusal(f"That makes {total} forces, and the limit is {limits.MOST_FORCES}.")
    scenario.forces, scenario.sides = kept, scenario.sides | named
    if len(named) > 1:
        # The sheet is a whole campaign's, so the sides and bases that were improvised have no part in it.
        scenario.sites = {p: site for p, site in scenario.sites.items() if site != usual_base(site.holder)}
        for seat in scenario.sides.keys() - owners:
            scenario.remove_side(seat)
    for force in forces:
        scenario.raise_force(force)
    sides = kit.listed(sorted(map(scenario.side_name, owners)))
    return f"{kit.counted(len(forces), 'force')} read, for {sides}."


def _rows(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """A blank side or force is the one above, as under a merged cell."""
    columns: dict[str, int] = {}
    above = {"side": "", "force": ""}
    for row in read_rows(text, _MEANT):
        named = {_MEANT[cell.casefold()]: n for n, cell in enumerate(row.cells) if cell.casefold() in _MEANT}
        if {"side", "force", "place"} <= named.keys():
            columns = named
        elif columns and not _is_no_unit(row.cells):
            cells = {heading: row.cell(columns.get(heading)) for heading in _HEADINGS}
            above = {heading: cells[heading] or old for heading, old in above.items()}
            yield row.line, cells | above


def _new_sides(scenario: Scenario, written: list[str]) -> dict[str, Side]:
    """Only while the sides are mere colours. Later, a name that is new is more likely a slip."""
    if any(side != Side(name=seat.title()) for seat, side in scenario.sides.items()):
        return {}
    names = {cases.squeezed(name): name for name in written if name}
    free = [seat for seat in kit.COLOURS if seat not in names]
    new = [name for name in names.values() if kit.refusal_of(_owner, scenario, name)]
    seats = [name.casefold() if name.casefold() in kit.COLOURS else free.pop(0) for name in new[: len(free)]]
    return {seat: Side(name=_name(name, "side")) for seat, name in zip(seats, new, strict=False)}


def _forces(situation: Situation, rows: list[tuple[int, dict[str, str]]]) -> list[Force]:
    if not rows:
        raise kit.Refusal("No forces were found. Put them under the headings Side, Force and Place.")
    forces: dict[tuple[str, str], Force] = {}
    for line, cells in rows:
        with cases.within(f"Line {line}"):
            owner, name = _owner(situation, cells["side"]), _name(cells["force"], "force")
            first = forces.get((owner, name.casefold())) or Force(name=name, owner=owner, at="")
            if not (place := cells["place"] or first.at):
                raise kit.Refusal(f"{name} is in no place.")
            at = place_called(situation.board, place)
            speed = _number(cells, "speed", limits.MOST_SPEED, first.speed)
            sight = _number(cells, "sight", limits.MOST_SIGHT, first.sight)
            if first.at and (at, speed, sight) != (first.at, first.speed, first.sight):
                raise kit.Refusal(f"{name} has another place, speed or sight on an earlier line.")
            first.at, first.speed, first.sight = at, speed, sight
            forces[owner, name.casefold()] = first
            if cells["unit"] or cells["strength"]:
                strength = _number(cells, "strength", MOST_UNITS, 1)
                first.take_in(Unit(name=_name(cells["unit"] or "Troops", "unit"), strength=strength))
    return list(forces.values())


def _is_no_unit(cells: list[str]) -> bool:
    """A sum, a remark, or the rule under a table's headings."""
    first = next(cell for cell in cells if cell)
    return bool(re.match(r"(grand |sub)?totals?\b|#|```|[-:= ]+$", first, re.IGNORECASE))


def _owner(situation: Situation, written: str) -> str:
    owners = {owner: owner for owner in situation.owners} | {"umpire": kit.NEUTRAL, "gm": kit.NEUTRAL}
    owners |= {situation.side_name(owner): owner for owner in situation.owners}
    if kit.refusal_of(cases.one_of, owners, written, "side"):
        sides = kit.listed([*(side.name for side in situation.sides.values()), "Umpire"], "or")
        raise kit.Refusal(f"“{written[:60]}” is no side of this scenario. Write {sides}.")
    return owners[cases.one_of(owners, written, "side")]


def _name(written: str, what: str) -> str:
    if not 0 < len(written) <= LONGEST_NAME:
        raise kit.Refusal(f"A {what} needs a name, of up to {LONGEST_NAME} characters.")
    return written


def _number(cells: dict[str, str], heading: str, most: int, usual: int) -> int:
    if not (written := cells[heading]):
        return usual
    found = _NUMBER.fullmatch(written)
    if not found or (number := int(re.sub(r"\D", "", found[1]))) > most:
        raise kit.Refusal(f"The {heading} must be a whole number up to {most:,}, not “{written[:20]}”.")
    return number
