"""The club's scenarios for one game. Each travels as one file, with its board and the board's picture."""

import json
import re
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from pydantic import ValidationError

from referee.boards.boardfile import fields_in, object_of, read_board_fields, write_board
from referee.boards.model import Board
from referee.boards.read import MOST_BYTES, MOST_BYTES_WITH_PICTURE
from referee.boards.text import decode, tidy
from referee.club import boards
from referee.engine.errors import Refusal, first_fault
from referee.engine.words import printable
from referee.kit.cases import within, without_notes
from referee.kit.game import Game
from referee.kit.scenarios import S, Scenarios
from referee.store.club import Club
from referee.store.photos import clean_photo
from referee.table.keepers import scenario_kind
from referee.table.opening import new_code

T = TypeVar("T")


class ScenarioLibrary(Generic[S]):
    def __init__(self, club: Club, game: Game[Any]) -> None:
        if game.scenarios is None:
            raise Refusal(f"{game.title} has no scenarios.")
        self.declared: Scenarios[S] = game.scenarios
        self._club, self._kind = club, scenario_kind(game)

    def own(self) -> dict[str, S]:
        """By id, the newest first."""
        stored = reversed(self._club.all(self._kind).items())
        return {key: self.declared.model.model_validate(document) for key, document in stored}

    def save(self, scenario: S, key: str = "") -> str:
        """With no key it is added, unless the same one is there already."""
        document = scenario.model_dump(mode="json", exclude_defaults=True)
        if not key:
            same = (known for known, other in self._club.all(self._kind).items() if other == document)
            key = next(same, new_code(10))
        self._club.put(self._kind, {key: document})
        return key

    def remove(self, key: str) -> None:
        self._club.remove(self._kind, [key])

    def edited(self, scenario: S, edit: Callable[[S], T]) -> tuple[S, T]:
        """A copy with the edit made and checked, and what the edit returned."""
        board = {"board": scenario.board}
        trial = self._checked(scenario.model_dump(exclude={"board"}) | board)
        said = edit(trial)
        return self._checked(trial.model_dump(exclude={"board"}) | board), said

    def write(self, scenario: S) -> bytes:
        """A line for each thing, so that it can be read and edited."""
        fields = scenario.model_dump(mode="json", exclude_defaults=True, exclude={"board"})
        lines = [f'  "format": {scenario.format}']
        for name, value in fields.items():
            if isinstance(value, dict):
                rows = ",\n".join(f"    {_json(key)}: {_json(row)}" for key, row in value.items())
                lines.append(f'  "{name}": {{\n{rows}\n  }}')
            else:
                lines.append(f'  "{name}": {_json(value)}')
        picture = self._club.photo(scenario.board.picture) if scenario.board.picture else b""
        board = write_board(scenario.board, picture).decode().strip().replace("\n", "\n  ")
        return ("{\n" + ",\n".join([*lines, f'  "board": {board}']) + "\n}\n").encode()

    def read(self, data: bytes) -> S:
        """Its `board` is a whole board file, or the name of a board in the library."""
        if len(data) > MOST_BYTES_WITH_PICTURE:
            raise Refusal("A scenario is limited to 12 MB, with its board's picture.")
        text = decode(data)
        fields = fields_in(text, MOST_BYTES, _keeping_paragraphs)
        if "title" not in fields:
            raise Refusal("This isn't a scenario: it has no “title”.")
        if re.fullmatch(r"[2-9]|\d\d+", str(fields.pop("format", 1))):
            raise Refusal("This scenario is from a newer Referee. This one reads format 1.")
        board = self._board(fields.get("board"), text)
        return self._checked(without_notes(self.declared.model, fields) | {"board": board})

    def _checked(self, fields: dict[str, Any]) -> S:
        try:
            return self.declared.model.model_validate(fields)
        except ValidationError as error:
            raise Refusal(f"That scenario won't do ({first_fault(error)}).") from None

    def _board(self, written: object, text: str) -> Board:
        if isinstance(written, dict):
            with within("Its board"):
                reading = read_board_fields(written, text)
                for slip in reading.misspelt:
                    raise Refusal(f"{slip.warning} Mend the link in the file, and import it again.")
            if not reading.picture:
                return reading.board
            photo = clean_photo(reading.picture)
            self._club.keep_photo(photo.id, photo.jpeg)
            return reading.board.changed(picture=photo.id)
        if not isinstance(written, str):
            raise Refusal(
                "This scenario's “board” is missing. Export it again, or name a board in the library."
            )
        for key, board in boards.library(self._club).items():
            if written.casefold() in (key, board.name.casefold()):
                return board
        raise Refusal(f"This scenario's board, “{written[:60]}”, is missing. Import that board first.")


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _keeping_paragraphs(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Only a briefing keeps its line breaks."""
    prose = {tidy(key).lower(): printable(v) for key, v in pairs if isinstance(v, str)}
    return object_of(pairs) | {key: prose[key] for key in ["briefing"] if key in prose}
