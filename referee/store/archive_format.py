"""What a portable archive holds: a ZIP file of JSON, JSON Lines and JPEG. docs/data.md describes it."""

import re
from typing import Annotated, Any, Final, Literal, Self

from pydantic import ConfigDict, Field, field_validator, model_validator

from referee.engine.narration import Line
from referee.engine.world import Colour, Model, Name
from referee.store.archive_limits import MOST_LINES

FORMAT: Final = 2
SUFFIX = ".referee"
MOST_BYTES = 500 * 1024 * 1024

MANIFEST = "manifest.json"
DOCUMENTS = "documents.jsonl"
MEMBER = re.compile(
    r"manifest\.json|documents\.jsonl|photos/[0-9a-f]{64}\.jpg"
    r"|games/[0-9a-z]{1,32}/((board|laid)\.json|(journal|ledger|drafts)\.jsonl)"
)

Id = Annotated[str, Field(pattern=r"^[0-9a-z]{1,32}$")]
Moment = Annotated[float, Field(ge=0, le=32_000_000_000, description="Seconds since 1970, UTC")]
Count = Annotated[int, Field(ge=0, le=2**31)]
Key = Annotated[str, Field(min_length=1, max_length=1_000)]
Word = Annotated[str, Field(max_length=60)]


class ArchivedGame(Model):
    id: Id
    rules: Word
    preset: Word
    preset_settings: dict[str, Any]
    title: Name
    created: Moment
    updated: Moment
    table_dice: bool
    odds: bool
    timer: Count
    joining: bool = True
    unattended: bool = False
    entries: Annotated[Count, Field(ge=1)]
    rewinds: Count
    fresh_dice: Count
    seats: dict[Colour, Word] = Field(description="How each seat is played. No device's key is kept.")


class ArchivedCampaign(Model):
    id: Id
    name: Name
    created: Moment
    games: list[ArchivedGame] = Field(min_length=1, max_length=2_000, fail_fast=True)


class Manifest(Model):
    """manifest.json"""

    archive: Literal["referee"]
    format: Literal[1, 2]
    release: Word
    campaigns: list[ArchivedCampaign] = Field(min_length=1, max_length=1_000, fail_fast=True)
    photos: list[Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]] = Field(fail_fast=True)

    @model_validator(mode="after")
    def _ids_are_unique(self) -> Self:
        games = [game.id for campaign in self.campaigns for game in campaign.games]
        for ids in (games, [campaign.id for campaign in self.campaigns], self.photos):
            if len(set(ids)) < len(ids):
                raise ValueError("an id is used twice")
        return self


class ArchivedEntry(Model):
    """A line of games/ID/journal.jsonl"""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    number: Count
    at: Moment
    actor: Word
    kind: Word
    label: str
    turn: Count
    live: Count
    before: Count
    undoes: Count | None
    revealed: bool
    input: dict[str, Any]
    lines: list[Line] = Field(max_length=MOST_LINES, fail_fast=True)
    snapshot: bytes = Field(description="A save as JSON, compressed with zlib")

    @model_validator(mode="after")
    def _looks_only_back(self) -> Self:
        if not 1 <= self.live <= self.number or max(self.before, self.undoes or 0) >= self.number:
            raise ValueError("it refers to an entry that doesn't come before it")
        return self

    @field_validator("lines")
    @classmethod
    def _could_have_happened(cls, lines: list[Line]) -> list[Line]:
        for line in lines:
            figures = [line.size, line.turn, *(n for luck in line.luck for n in (luck.expected, luck.actual))]
            if not all(abs(figure) < 2**31 for figure in figures) or not 0 <= (line.chance or 0) <= 1.000001:
                raise ValueError("a figure is out of range")
            for throw in line.dice:
                die = throw.die
                if not 2 <= die.sides <= 100 or len(die.marks) not in (0, die.sides):
                    raise ValueError("there is no such die")
                if not set(throw.faces) <= set(die.faces) or not all(abs(n) < 1000 for n in die.marks):
                    raise ValueError("a die shows a face that it doesn't have")
        return lines


class ArchivedRoll(Model):
    """A line of games/ID/ledger.jsonl"""

    key: Key
    source: Literal["app", "table", "result"]
    values: list[int] | list[str] = Field(max_length=100_000)

    @model_validator(mode="after")
    def _fits_its_die(self) -> Self:
        die = re.search(r"/d([0-9]{1,3})$", self.key)
        if die and not all(isinstance(n, int) and 1 <= n <= int(die[1]) for n in self.values):
            raise ValueError("a die shows a face that it doesn't have")
        return self


class ArchivedDraft(Model):
    """A line of games/ID/drafts.jsonl"""

    key: Key
    draft: dict[str, Any]


class ArchivedDocument(Model):
    """A line of documents.jsonl"""

    kind: Word
    id: Key
    created: Moment
    body: dict[str, Any]


def game_file(game: str, name: str) -> str:
    return f"games/{game}/{name}"


def photo_file(photo: str) -> str:
    return f"photos/{photo}.jpg"
