"""A case file's JSON, as people write it."""

import json
import re
from typing import Any, BinaryIO

from referee.boards.text import decode, plain_json, tidied, tidy
from referee.engine.errors import Refusal

MOST_BYTES = 2_000_000


def read_file(stream: BinaryIO) -> object:
    data = stream.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise Refusal("A case file is limited to 2 MB.")
    return _parse(decode(data))


def _parse(text: str) -> object:
    if not text.strip():
        raise Refusal("The file is empty.")
    text = plain_json(text)
    # A title above the case is blanked out, so that lines keep their numbers.
    if opening := re.search(r"^[ \t]*+[\[{]", text, re.MULTILINE):
        title = text[: opening.start()]
        text = text if '"' in title else "\n" * title.count("\n") + text[opening.start() :]
    try:
        return json.loads(text, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        if error.pos >= len(text.rstrip()):
            raise Refusal(f"The JSON is cut short at line {error.lineno}.") from None
        cause = error.msg.removesuffix(" at").lower()
        raise Refusal(f"Line {error.lineno}, column {error.colno} is not valid JSON ({cause}).") from None
    except (RecursionError, ValueError):
        raise Refusal("The JSON is nested too deeply, or holds a huge number.") from None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for written, value in pairs:
        key, value = tidy(written), tidied(value)
        if key in found and found[key] != value:
            raise Refusal(f"“{key[:60]}” is given twice in one place, with different values.")
        found[key] = value
    return found
