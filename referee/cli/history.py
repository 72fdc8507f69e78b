"""`referee history`, `export` and `import`. Each works while a host is running on the same folder."""

import os
import sys
import zipfile
from contextlib import closing, nullcontext
from enum import StrEnum
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Annotated

import typer

from referee.cli.data_folder import data_folder, existing_table
from referee.cli.progress_bar import progress_bar
from referee.engine.errors import Refusal
from referee.engine.words import counted, listed

Data = Annotated[Path | None, typer.Option(help="The data folder.", show_default=False)]
Named = Annotated[str | None, typer.Option(help="A campaign's name.", show_default="the latest")]


class Format(StrEnum):
    md = "md"
    html = "html"
    csv = "csv"
    jsonl = "jsonl"


class Depth(StrEnum):
    headlines = "headlines"
    battles = "battles"
    dice = "dice"


def history(
    name: Annotated[str | None, typer.Argument(metavar="CAMPAIGN", help="The same as --campaign.")] = None,
    form: Annotated[
        Format,
        typer.Option("--format", case_sensitive=False, help="html is the gazette, then the chronicle."),
    ] = Format.md,
    depth: Annotated[Depth, typer.Option(case_sensitive=False, help="How much to tell.")] = Depth.dice,
    evening: Annotated[int | None, typer.Option(help="Only this evening, counted from 1.")] = None,
    player: Annotated[str, typer.Option(help="Only lines about this player.", show_default=False)] = "",
    search: Annotated[str, typer.Option(help="Only lines with these words.", show_default=False)] = "",
    campaign: Named = None,
    data: Data = None,
) -> None:
    """Print a campaign's public record. It holds no secret that has yet to be revealed."""
    # Imported here, so that `referee --help` doesn't wait for the store.
    from referee.history.campaigns import find_campaign, find_evening
    from referee.history.chronicle import Search
    from referee.history.records import record

    # On a terminal the record itself shows how far it has got.
    with closing(existing_table(data)) as table, nullcontext() if sys.stdout.isatty() else progress_bar():
        found = find_campaign(table, campaign or name)
        if player and player.casefold() not in map(str.casefold, found.players):
            raise Refusal(
                f"Nobody in “{found.name}” is called “{player[:60]}”. Here: {listed(found.players)}."
            )
        span = None if evening is None else find_evening(table, found, evening)
        for piece in record(table, found, form.value, Search(depth.value, player, words=search), span):
            # As bytes, so that it is UTF-8 with the same line ends on every system.
            sys.stdout.buffer.write(piece.encode(errors="replace"))
        sys.stdout.buffer.flush()


def export(
    file: Annotated[Path, typer.Argument(help="The file to write, such as club.referee.")],
    campaign: Named = None,
    everything: Annotated[bool, typer.Option("--all", help="Every campaign.")] = False,
    data: Data = None,
) -> None:
    """Write a campaign, secrets included, with the club's boards, rules and other libraries, as one file."""
    from referee.club.transfer import export_campaigns
    from referee.history.campaigns import all_campaigns, find_campaign

    if everything and campaign:
        raise Refusal("Give either --all or --campaign.")
    if not file.parent.is_dir():
        raise Refusal(f"There is no folder {file.parent}.")
    if file.exists() and not (file.is_file() and (not file.stat().st_size or _is_archive(file))):
        raise Refusal(f"{file} is already there and is not a Referee archive. Choose another name.")
    with closing(existing_table(data)) as table, progress_bar():
        chosen = [find_campaign(table, campaign)]
        chosen = all_campaigns(table) if everything else chosen
        # An earlier export of this name is replaced only by a whole one.
        with NamedTemporaryFile(dir=file.parent, prefix=".referee-", delete=False) as part:
            try:
                export_campaigns(table, [one.id for one in chosen], part)
                part.flush()
                os.fsync(part.fileno())
                part.close()
                Path(part.name).replace(file)
            finally:
                part.close()
                Path(part.name).unlink(missing_ok=True)
    what = listed(f"“{one.name}” ({counted(len(one.games), 'game')})" for one in chosen)
    print(f"Exported {what} to {file}. It holds every player's secrets.")


def import_(
    file: Annotated[Path, typer.Argument(help="A file that `referee export` wrote.")], data: Data = None
) -> None:
    """Add an exported campaign. Nothing that is already here is overwritten."""
    from referee.club.transfer import adopt, staged
    from referee.table.table import Table

    if not file.is_file():
        raise Refusal(f"There is no file called “{file}”.")
    with (
        progress_bar(),
        file.open("rb") as opened,
        staged(opened) as stage,
        closing(Table(data_folder(data))) as table,
    ):
        arrivals = adopt(table, stage)
    for arrival in arrivals:
        print(arrival.news)


def _is_archive(file: Path) -> bool:
    from referee.store.archive_format import DOCUMENTS, MANIFEST

    return zipfile.is_zipfile(file) and all(
        zipfile.Path(file, name).exists() for name in (MANIFEST, DOCUMENTS)
    )
