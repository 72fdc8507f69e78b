"""`referee adjudicate`: work out case files by the same steps as live play."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from referee.engine.errors import Refusal, RuleError
from referee.lab import cases
from referee.lab.cases.files import read_file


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
            results.append(cases.adjudicate(_read(file)))
        except RuleError as error:
            raise RuleError(error.rule, f"{file}: {error}") from None
        except Refusal as refusal:
            raise Refusal(f"{file}: {refusal}") from None
    for file, result in zip(files, results, strict=True):
        print(json.dumps(result) if as_json else "\n".join([str(file), *_for_a_person(result)]))


def _read(file: Path) -> object:
    if str(file) == "-":
        return read_file(sys.stdin.buffer)
    with file.open("rb") as stream:
        return read_file(stream)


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
