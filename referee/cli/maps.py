"""`referee map`: board files on the command line."""

import json
from pathlib import Path
from typing import Annotated

import typer

from referee.boards.boardfile import write_board
from referee.boards.checks import counts, oddities, summary
from referee.boards.mapfile import Reading
from referee.boards.shipped import SHIPPED, shipped_board
from referee.boards.tracing.trace import trace
from referee.cli.printing import JsonOption
from referee.club.board_files import MOST_ZIP_BYTES, Import, SeveralMaps, opened, read_import
from referee.engine.errors import Refusal
from referee.engine.words import counted, listed

maps = typer.Typer(help="Work with map files.")

_SOURCES = ["A Conquest or Domination map", "a spreadsheet", "a board file", "a zip", *SHIPPED]
FileArgument = Annotated[str, typer.Argument(help=f"{listed(_SOURCES, 'or')}.")]
MapOption = Annotated[str, typer.Option("--map", help="Which map, if a zip holds several.")]


@maps.command()
def check(file: FileArgument, which: MapOption = "", as_json: JsonOption = False) -> None:
    """Count a board's territories and borders, and say what is odd about it."""
    _report(_open(file, which, beside=False).reading, as_json)


@maps.command()
def convert(
    file: FileArgument,
    out: Annotated[Path, typer.Argument(help="The board file to write.")],
    which: MapOption = "",
    as_json: JsonOption = False,
) -> None:
    """Write a board file, with outlines from the map's own shapes, or else traced from its picture."""
    imported = _open(file, which, beside=True)
    reading, jpeg = imported.reading, imported.photo.jpeg if imported.photo else b""
    if out.exists() and Path(file).exists() and out.samefile(file):
        raise Refusal(f"“{out}” is the file to be converted. Give the new one another name.")
    if jpeg and reading.board.territories and not any(land.outline for land in reading.board.territories):
        try:
            reading.board = trace(reading.board, opened(jpeg))
        except Refusal as refusal:
            reading.warnings.append(str(refusal))
    out.write_bytes(write_board(reading.board, jpeg))
    _report(reading, as_json)
    if not as_json:
        outlined = sum(bool(land.outline) for land in reading.board.territories)
        print(f"Wrote {out}, with {counted(outlined, 'outline') if outlined else 'no outlines'}.")


def _report(reading: Reading, as_json: bool) -> None:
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


def _open(file: str, which: str, *, beside: bool) -> Import:
    """`beside` also looks in the file's folder for the pictures that it names."""
    path = Path(file)
    if file.lower() in SHIPPED and not path.is_file():
        board = shipped_board(file.lower())
        return Import(Reading(board, [oddity.text for oddity in oddities(board)]), None)
    if not path.exists():
        raise Refusal(f"There is no file called “{file}”. The shipped boards are {listed(SHIPPED)}.")
    with path.open("rb") as stream:
        data = stream.read(MOST_ZIP_BYTES + 1)
    try:
        return read_import(path.name, data, which, path.parent if beside else None)
    except SeveralMaps as several:
        raise Refusal(f"{several} Choose one with --map.") from None
