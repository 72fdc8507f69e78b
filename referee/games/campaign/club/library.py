"""The club's scenarios (O1). Each holds its own copy of its board, and travels as one file."""

import json
import re
from collections.abc import Mapping
from typing import Any, ClassVar

from pydantic import ValidationError

from referee import kit
from referee.boards.boardfile import _parse as read_fields
from referee.boards.boardfile import read_board_file, write_board
from referee.boards.read import MOST_BYTES, MOST_BYTES_WITH_PICTURE
from referee.boards.text import decode
from referee.club import boards
from referee.club.losses import by_name
from referee.engine.errors import first_fault
from referee.games.campaign.scenario import SHIPPED, Scenario, place_called, shipped_scenario
from referee.history.gazette import file_name
from referee.store.club import Club
from referee.store.holdings import Holdings
from referee.store.photos import clean_photo
from referee.table.keepers import Keeper
from referee.table.opening import new_code

KIND = "scenario"


def library(club: Club) -> dict[str, Scenario]:
    """By id: the club's own, the newest first, and then the shipped ones."""
    own = {key: Scenario.model_validate(document) for key, document in reversed(club.all(KIND).items())}
    return own | {name: shipped_scenario(name) for name in SHIPPED}


def checked(fields: dict[str, Any]) -> Scenario:
    try:
        return Scenario.model_validate(fields)
    except ValidationError as error:
        raise kit.Refusal(f"That scenario won't do ({first_fault(error)}).") from None


def save(club: Club, scenario: Scenario, key: str = "") -> str:
    key = key or new_code(10)
    club.put(KIND, {key: scenario.model_dump(mode="json", exclude_defaults=True)})
    return key


def export(club: Club, scenario: Scenario) -> tuple[str, bytes]:
    """A safe file name, and the file, with the board and its picture inside."""
    fields = {"format": scenario.format} | scenario.model_dump(
        mode="json", exclude_defaults=True, exclude={"board"}
    )
    board = write_board(scenario.board, club.photo(scenario.board.picture) if scenario.board.picture else b"")
    text = json.dumps(fields, indent=2, ensure_ascii=False).removesuffix("\n}")
    return file_name(
        scenario.title, "scenario", suffix=".json"
    ), f'{text},\n  "board": '.encode() + board + b"}\n"


def read_scenario(club: Club, data: bytes) -> Scenario:
    """Its `board` is a whole board file, or the name of a board in the library."""
    if len(data) > MOST_BYTES_WITH_PICTURE:
        raise kit.Refusal("A scenario is limited to 12 MB, with its board's picture.")
    fields = read_fields(decode(data), 2 * MOST_BYTES)
    if "sides" not in fields:
        raise kit.Refusal("This isn't a scenario: it has no “sides”.")
    if re.fullmatch(r"[2-9]|\d\d+", str(fields.pop("format", 1))):
        raise kit.Refusal("This scenario is from a newer Referee. This one reads format 1.")
    board = _board(club, fields.get("board"))
    fields = kit.cases.without_notes(Scenario, fields) | {"board": board}
    if isinstance(sites := fields.get("sites"), dict):
        fields["sites"] = {place_called(board, place): site for place, site in sites.items()}
    for force in forces.values() if isinstance(forces := fields.get("forces"), dict) else ():
        if isinstance(force, dict) and isinstance(force.get("at"), str):
            with kit.cases.within(str(force.get("name", "A force"))[:60]):
                force["at"] = place_called(board, force["at"])
    return checked(fields)


def _board(club: Club, written: object) -> kit.Board:
    if isinstance(written, dict):
        with kit.cases.within("Its board"):
            reading = read_board_file(json.dumps(written), MOST_BYTES)
        if not reading.picture:
            return reading.board
        photo = clean_photo(reading.picture)
        club.keep_photo(photo.id, photo.jpeg)
        return reading.board.changed(picture=photo.id)
    if not isinstance(written, str):
        raise kit.Refusal(
            "This scenario's “board” is missing. Export it again, or name a board in the library."
        )
    for key, board in boards.library(club).items():
        if written.casefold() in (key, board.name.casefold()):
            return board
    raise kit.Refusal(f"This scenario's board, “{written[:60]}”, is missing. Import that board first.")


class ScenarioKeeper(Keeper):
    documents: ClassVar[Mapping[str, type[kit.Model]]] = {KIND: Scenario}

    def lost_by_restoring(self, now: Holdings, then: Holdings) -> list[str]:
        changed = [
            doc["title"] for key, doc in now.of_kind(KIND).items() if then.of_kind(KIND).get(key) != doc
        ]
        return [f"You lose the work since on the {by_name('scenario', changed)}."] if changed else []

    def make_room(self, ours: Club, theirs: Club) -> list[str]:
        here, said = ours.all(KIND), []
        for key, document in theirs.all(KIND).items():
            if document in here.values() or key in here:
                theirs.remove(KIND, [key])
            if document not in here.values() and key in here:
                theirs.put(KIND, {new_code(10): document})
                said.append(f"Its scenario “{document['title']}” differs from yours, and is kept beside it.")
        return said
