"""`referee map`: board files on the command line."""

import json
from pathlib import Path
from typing import Annotated

import typer

from referee.boards.checks import counts, oddities, summary
from referee.boards.mapfile import Reading
from referee.boards.read import MOST_BYTES_WITH_PICTURE, read_board
from referee.boards.shipped import SHIPPED, shipped_board
from referee.cli.printing import JsonOption
from referee.engine.errors import Refusal
from referee.engine.words import listed

maps = typer.Typer(help="Work with map files.")


@maps.command()
def check(
    file: Annotated[
        str, typer.Argument(help=f"A Conquest or Domination map, a board file, {listed(SHIPPED, 'or')}.")
    ],
    as_json: JsonOption = False,
) -> None:
    """Count a board's territories and borders, and say what is odd about it."""
    reading = _open(file)
    board, figures = reading.board, counts(reading.board)
    if as_json:
        print(json.dumps({"name": board.name, **figures, "warnings": reading.warnings}))
        return
    one_way = f" ({figures['one_way']} one-way)" if figures["one_way"] else ""
    print(f"{board.name}: {summary(board)}{one_way}")
    for warning in reading.warnings:
        print(f"Warning: {warning}")
    if not reading.warnings:
        print("No warnings.")


def _open(file: str) -> Reading:
    path = Path(file)
    if file.lower() in SHIPPED and not path.is_file():
        board = shipped_board(file.lower())
        return Reading(board, [oddity.text for oddity in oddities(board)])
    if not path.exists():
        raise Refusal(f"There is no file called “{file}”. The shipped boards are {listed(SHIPPED)}.")
    with path.open("rb") as opened:
        return read_board(opened.read(MOST_BYTES_WITH_PICTURE + 1), path.name)
