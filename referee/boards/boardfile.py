"""Referee's own board file: a board as JSON, with its picture inside."""

import base64
import json
import re
from collections.abc import Callable, Iterable
from typing import Any

from pydantic import ConfigDict, Field, ValidationError

from referee.boards.mapfile import WAY_FORWARD, Reading, quoted
from referee.boards.misspelling import Misspelling, misspellings
from referee.boards.model import MOST_TERRITORIES, Board, Continent, Ocean, Territory
from referee.boards.text import read_json, tidy, tidy_fields
from referee.engine.causes import plain_cause
from referee.engine.errors import Refusal

_OPENING = re.compile(r'^[ \t]*+\{\s*+("|//|\}|\Z)', re.MULTILINE)
_SPELLINGS = {"neighbors": "neighbours", "color": "colour"}


def _series(opening: str, part: str, closing: str) -> str:
    gap = r"[ \t\n]*+"
    return rf"{opening}{gap}(?:(?:{part}){gap}(?:,{gap}(?!{closing})|(?={closing})))*+{closing}"


_STRING = r'"(?:[^"\\\x00-\x1f]++|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*+"'
_NUMBER = r"-?(?:0|[1-9][0-9]{0,9})(?:\.[0-9]++)?"
_RING = _series(r"\[", _series(r"\[", _NUMBER, r"\]"), r"\]")
_LIST = _series(r"\[", f"{_STRING}|{_RING}", r"\]")
_ROW = re.compile(_series(r'\{(?=\s*+"id")', f"{_STRING} ?: ?(?:{_STRING}|{_NUMBER}|{_LIST}|true)", r"\}"))
_PICTURE = re.compile(rf'(?<=(?i:"picture_data"):) *+{_STRING}')


class BoardFile(Board):
    """A board for Referee: its territories, how they link, and how to draw them."""

    model_config = ConfigDict(title="Referee board")

    schema_address: str = Field(
        default="",
        alias="$schema",
        description="For editors that check JSON as it is typed. Referee ignores it.",
    )
    picture_data: str = Field(
        default="",
        description="The picture that fills the board's width and height.",
        json_schema_extra={"contentEncoding": "base64"},
    )


def write_board(board: Board, picture: bytes = b"") -> bytes:
    """The file for a board, with a line for each territory, so that it can be read and compared."""
    fields = {"format": board.format} | board.model_dump(
        mode="json", exclude_defaults=True, exclude={"picture"}
    )
    if picture:
        fields["picture_data"] = base64.b64encode(picture).decode()
    lines = []
    for key, value in fields.items():
        if isinstance(value, list) and value:
            rows = ",\n".join(f"    {json.dumps(row, ensure_ascii=False)}" for row in value)
            lines.append(f'  "{key}": [\n{rows}\n  ]')
        else:
            lines.append(f'  "{key}": {json.dumps(value, ensure_ascii=False)}')
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def read_board_file(text: str, most_bytes: int) -> Reading:
    return read_board_fields(fields_in(text, most_bytes, object_of), text)


def read_board_fields(fields: dict[str, Any], text: str) -> Reading:
    """`text` is the file that they came from, in which a fault's line is looked for."""
    if fields.get("format") == "1":
        fields["format"] = 1
    version = fields.get("format", 1)
    if isinstance(version, int) and version > 1:
        raise Refusal(f"This board is in format {version}, from a newer Referee. This one reads format 1.")
    territories = fields.get("territories")
    if not isinstance(territories, list):
        raise Refusal(f"This is JSON, but not a board: it has no list of “territories”. {WAY_FORWARD}")
    if len(territories) > MOST_TERRITORIES:
        raise Refusal(f"A board can have {MOST_TERRITORIES:,} territories at most, not {len(territories):,}.")
    _match_ids(fields)
    warnings = _drop_unknown_keys(fields) + _mend_links(_rows(fields, "territories"))
    misspelt = _drop_misspelt(fields)
    warnings += [slip.warning for slip in misspelt]
    try:
        file = BoardFile.model_validate(fields)
    except ValidationError as error:
        raise _located(error, fields, text) from None
    try:
        picture = base64.b64decode("".join(file.picture_data.split()), validate=True)
    except ValueError:
        raise Refusal(f"Line {_line_of(text, 'picture_data')}: the picture is damaged.") from None
    return Reading(file.changed(picture=""), warnings, picture=picture, misspelt=misspelt)


def is_board_file(text: str) -> bool:
    return bool(_OPENING.search(text))


def fields_in(text: str, most_bytes: int, made: Callable[[list[tuple[str, Any]]], Any]) -> dict[str, Any]:
    """The file's fields. Its picture and its rows are nearly all of it, and json5 would take minutes over
    them, so each that is as Referee writes it is set aside behind a marker."""
    aside: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        aside.append(found[0])
        return f"{{$:{len(aside) - 1}}}" + "\n" * found[0].count("\n")

    def fields_of(pairs: Iterable[tuple[str, Any]]) -> Any:
        match list(pairs):
            case [("$", int(number))] if 0 <= number < len(aside):
                return json.loads(aside[number], object_pairs_hook=made)
            case written:
                return made(written)

    if opening := _OPENING.search(text):
        text = "\n" * text.count("\n", 0, opening.start()) + text[opening.start() :]
    text = _PICTURE.sub(set_aside, text)
    if len(text) > most_bytes:
        raise Refusal("Without its picture, this file is larger than 2 MB, which is the limit.")
    fields = read_json(_ROW.sub(set_aside, text), fields_of)
    return fields if isinstance(fields, dict) else {}


def object_of(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Keys in any case, with null for “not given”."""
    keyed = ((tidy(key).lower(), value) for key, value in pairs if value is not None)
    return tidy_fields((_SPELLINGS.get(key, key), value) for key, value in keyed)


def _drop_unknown_keys(fields: dict[str, Any]) -> list[str]:
    """They may be somebody's notes or a misspelling, so each is named once."""
    holders = [(fields, {"$schema", *BoardFile.model_fields})]
    for group, model in (("territories", Territory), ("continents", Continent), ("oceans", Ocean)):
        holders += [(row, set(model.model_fields)) for row in _rows(fields, group)]
    unknown = {key: row.pop(key) for row, known in holders for key in list(row) if key not in known}
    return [f"{quoted(key)} is no part of a board, and is left out." for key in list(unknown)[:20]]


def _rows(fields: dict[str, Any], group: str) -> list[dict[str, Any]]:
    rows = fields.get(group)
    return [row for row in rows if isinstance(row, dict)] if isinstance(rows, list) else []


def _match_ids(fields: dict[str, Any]) -> None:
    """As in a map file, whatever refers to an id may write it in any case."""
    territories, oceans = _rows(fields, "territories"), _rows(fields, "oceans")
    for holders, key, group in (
        (territories, "neighbours", "territories"),
        (territories, "continent", "continents"),
        ([fields], "sea_lanes", "territories"),
        (oceans, "coasts", "territories"),
        (oceans, "touches", "oceans"),
    ):
        ids = [row["id"] for row in _rows(fields, group) if isinstance(row.get("id"), str)]
        meant = {one.casefold(): one for one in ids} | {one: one for one in ids}
        for holder in holders:
            if key in holder:
                holder[key] = _matched(holder[key], meant)


def _matched(written: Any, meant: dict[str, str], depth: int = 2) -> Any:
    if isinstance(written, list) and depth:
        return [_matched(part, meant, depth - 1) for part in written]
    if isinstance(written, str):
        return meant.get(written) or meant.get(written.casefold(), written)
    return written


def _mend_links(territories: list[dict[str, Any]]) -> list[str]:
    """As in a map file, a link counts once, and is dropped if it leads back to itself."""
    warnings = []
    for territory in territories:
        links = territory.get("neighbours")
        if isinstance(links, list) and all(isinstance(link, str) for link in links):
            territory["neighbours"] = [link for link in dict.fromkeys(links) if link != territory.get("id")]
            if territory.get("id") in links:
                warnings.append(f"{territory.get('name')} links to itself. That link is dropped.")
    return warnings


def _drop_misspelt(fields: dict[str, Any]) -> list[Misspelling]:
    rows = {row["id"]: row for row in _rows(fields, "territories") if isinstance(row.get("id"), str)}
    links = {place: row.get("neighbours", []) for place, row in rows.items()}
    if not all(
        isinstance(own, list) and all(isinstance(link, str) for link in own) for own in links.values()
    ):
        return []
    misspelt = misspellings({place: str(row.get("name", place)) for place, row in rows.items()}, links)
    for slip in misspelt:
        links[slip.place].remove(slip.written)
    return misspelt


def _located(error: ValidationError, fields: dict[str, Any], text: str) -> Refusal:
    """Pydantic's first complaint, with the line and the name that a person would look for."""
    fault = error.errors(include_url=False, include_input=False)[0]
    cause = plain_cause(fault)[:300]
    match fault["loc"]:
        case (str(group), int(index), *rest):
            row = fields[group][index]
            name = row.get("name") if isinstance(row, dict) else None
            subject = quoted(name) if isinstance(name, str) and name else f"number {index + 1} in {group}"
            where = f"{quoted(str(rest[0]))} of {subject}" if rest else subject
            line = (
                _line_of(text, row.get("id"), after=group) if isinstance(row, dict) else _line_of(text, group)
            )
        case (key, *_):
            where, line = quoted(str(key)), _line_of(text, key)
        case _:
            stray = re.search("“(.*?)”", cause)
            return Refusal(f"Line {_line_of(text, stray[1] if stray else None)}: {cause}.")
    if fault["type"] == "missing":
        return Refusal(f"Line {line}: {where} is missing.")
    return Refusal(f"Line {line}: {where} won't do: {cause[0].lower()}{cause[1:]}.")


def _line_of(text: str, words: object, after: str = "") -> int:
    """The line on which a string first appears, or with `after`, first appears as an id in that list."""
    start = max(0, text.find(f'"{after}"')) if after else 0
    written = "|".join(re.escape(json.dumps(str(words)[:80], ensure_ascii=plain)) for plain in (False, True))
    found = re.compile((r'"id"\s*:\s*' if after else "") + f"(?:{written})").search(text, start)
    return text.count("\n", 0, found.start() if found else start) + 1
