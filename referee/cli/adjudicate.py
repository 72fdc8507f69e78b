"""`referee adjudicate`: work out case files by the same steps as live play."""

import json
import re
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from referee.boards.text import decode, tidy
from referee.engine.errors import Refusal, RuleError
from referee.lab import cases

MOST_BYTES = 2_000_000

# What people add to JSON: comments, code fences, and a comma before a closing bracket. Strings are kept.
_EXTRAS = re.compile(r'("(?:[^"\\\n]|\\.)*+"?)|//[^\n]*|^[ \t]*+(?:#|```)[^\n]*', re.MULTILINE)
_LAST_COMMA = re.compile(r'("(?:[^"\\\n]|\\.)*+"?)|,(?=\s*+[\]}])')


def adjudicate(
    files: Annotated[
        list[Path], typer.Argument(metavar="CASE.json...", help="Case files; - reads one from a pipe.")
    ],
    as_json: Annotated[bool, typer.Option("--json", help="One line of JSON for each file.")] = False,
) -> None:
    """Work out what follows from a position, its orders and its dice."""
    results = []
    for file in files:
        try:
            results.append(cases.adjudicate(_parse(_read(file))))
        except RuleError as error:
            raise RuleError(error.rule, f"{file}: {error}") from None
        except Refusal as refusal:
            raise Refusal(f"{file}: {refusal}") from None
    for file, result in zip(files, results, strict=True):
        print(json.dumps(result) if as_json else "\n".join([str(file), *_for_a_person(result)]))


def _read(file: Path) -> str:
    if str(file) == "-":
        data = sys.stdin.buffer.read(MOST_BYTES + 1)
    else:
        with file.open("rb") as stream:
            data = stream.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise Refusal("A case file is limited to 2 MB.")
    return decode(data)


def _parse(text: str) -> object:
    if not text.strip():
        raise Refusal("The file is empty.")
    for extra in (_EXTRAS, _LAST_COMMA):
        text = extra.sub(lambda found: found[1] or " ", text)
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
        key, value = tidy(written), _tidied(value)
        if key in found and found[key] != value:
            raise Refusal(f"“{key[:60]}” is given twice in one place, with different values.")
        found[key] = value
    return found


def _tidied(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_tidied, value))
    return tidy(value) if isinstance(value, str) else value


def _for_a_person(result: dict[str, Any], indent: str = "  ") -> list[str]:
    lines = []
    for key, value in result.items():
        if isinstance(value, list) and any(isinstance(part, dict | list) for part in value):
            value = dict(enumerate(value, 1))
        if isinstance(value, dict) and value:
            lines += [f"{indent}{key}:", *_for_a_person(value, indent + "  ")]
        else:
            lines.append(f"{indent}{key}: {_in_words(value)}")
    return lines


def _in_words(value: Any) -> str:
    if isinstance(value, list | dict):
        return ", ".join(map(_in_words, value)) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)
