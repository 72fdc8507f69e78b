"""An order of battle, as it is pasted from a spreadsheet or saved by one: a row for each unit."""

import re

from referee import kit
from referee.games.campaign import scenario as limits
from referee.games.campaign.scenario import Force, Situation, Unit, place_called

HINT = (
    "A row for each unit, under the headings Side, Force, Place, Speed, Sight, Unit and Strength. "
    "It replaces the forces of each side that it names."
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


def muster(situation: Situation, text: str) -> str:
    """Replace the forces of each side that it names. All or nothing."""
    if len(text) > _LONGEST:
        raise kit.Refusal("An order of battle is limited to 2 MB.")
    forces = _forces(situation, text)
    owners = {force.owner for force in forces}
    kept = {key: force for key, force in situation.forces.items() if force.owner not in owners}
    if len(kept) + len(forces) > limits.MOST_FORCES:
        raise kit.Refusal(
            f"That makes {len(kept) + len(forces)} forces, and the limit is {limits.MOST_FORCES}."
        )
    situation.forces = kept
    for force in forces:
        situation.raise_force(force)
    sides = kit.listed(sorted(map(situation.side_name, owners)))
    return f"{kit.counted(len(forces), 'force')} read, for {sides}."


def _forces(situation: Situation, text: str) -> list[Force]:
    """A blank side or force is the one above, as under a merged cell."""
    columns: dict[str, int] = {}
    forces: dict[tuple[str, str], Force] = {}
    side = name = ""
    for row in kit.read_rows(text, _MEANT):
        named = {_MEANT[cell.casefold()]: n for n, cell in enumerate(row.cells) if cell.casefold() in _MEANT}
        if {"side", "force", "place"} <= named.keys():
            columns = named
            continue
        cells = {heading: row.cell(columns.get(heading)) for heading in _HEADINGS}
        if not columns or _is_no_unit(row.cells):
            continue
        side, name = cells["side"] or side, cells["force"] or name
        with kit.cases.within(f"Line {row.line}"):
            owner = _owner(situation, side)
            if (owner, name.casefold()) not in forces:
                forces[owner, name.casefold()] = _force(situation, owner, name, cells)
            _add_unit(situation, forces[owner, name.casefold()], cells)
    if not forces:
        raise kit.Refusal(
            "No forces were found. Put them under the headings Side, Force, Place, Unit and Strength."
        )
    return list(forces.values())


def _is_no_unit(cells: list[str]) -> bool:
    """A sum, a remark, or the rule under a table's headings."""
    first = next(cell for cell in cells if cell)
    return bool(re.match(r"(grand |sub)?totals?\b|#|```|[-:= ]+$", first, re.IGNORECASE))


def _owner(situation: Situation, written: str) -> str:
    owners = {owner: owner for owner in situation.owners} | {"umpire": kit.NEUTRAL, "gm": kit.NEUTRAL}
    owners |= {situation.side_name(owner): owner for owner in situation.owners}
    if kit.refusal_of(kit.cases.one_of, owners, written, "side"):
        sides = kit.listed([*(side.name for side in situation.sides.values()), "Umpire"], "or")
        raise kit.Refusal(f"“{written[:60]}” is no side of this scenario. Write {sides}.")
    return owners[kit.cases.one_of(owners, written, "side")]


def _force(situation: Situation, owner: str, name: str, cells: dict[str, str]) -> Force:
    if not cells["place"]:
        raise kit.Refusal(f"{name[:60] or 'A force'} is in no place.")
    force = Force(name=_name(name, "force"), owner=owner, at=place_called(situation.board, cells["place"]))
    force.speed = _number(cells, "speed", limits.MOST_SPEED, force.speed)
    force.sight = _number(cells, "sight", limits.MOST_SIGHT, force.sight)
    return force


def _add_unit(situation: Situation, force: Force, cells: dict[str, str]) -> None:
    here = place_called(situation.board, cells["place"] or force.at)
    speed = _number(cells, "speed", limits.MOST_SPEED, force.speed)
    if (here, speed, _number(cells, "sight", limits.MOST_SIGHT, force.sight)) != (
        force.at,
        force.speed,
        force.sight,
    ):
        raise kit.Refusal(f"{force.name} has another place, speed or sight on an earlier line.")
    if len(force.units) >= limits.MOST_UNITS:
        raise kit.Refusal(f"A force has {limits.MOST_UNITS} units at most.")
    if cells["unit"] or cells["strength"]:
        strength = _number(cells, "strength", kit.MOST_UNITS, 1)
        force.units.append(Unit(name=_name(cells["unit"] or "Troops", "unit"), strength=strength))


def _name(written: str, what: str) -> str:
    if not 0 < len(written) <= kit.LONGEST_NAME:
        raise kit.Refusal(f"A {what} needs a name, of up to {kit.LONGEST_NAME} characters.")
    return written


def _number(cells: dict[str, str], heading: str, most: int, usual: int) -> int:
    if not cells[heading]:
        return usual
    found = _NUMBER.fullmatch(cells[heading])
    if not found or (number := int(re.sub(r"\D", "", found[1]))) > most:
        raise kit.Refusal(
            f"The {heading} must be a whole number up to {most:,}, not “{cells[heading][:20]}”."
        )
    return number
