"""The public record as a file: Markdown, HTML, CSV or JSON Lines. People's words stay text in each."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from itertools import chain
from typing import Any, Literal

from referee.club.records import stored_board
from referee.engine.dice import Throw
from referee.games.registry import find_game
from referee.history.campaigns import Campaign, Evening, evenings_of, game_titles, names_in, turn_text
from referee.history.chronicle import Passage, Search, chronicle, dice_text
from referee.history.gazette import gazette
from referee.sitting.log import is_over
from referee.table.table import Table

Format = Literal["md", "html", "csv", "jsonl"]

_COLUMNS = [
    "game",
    "evening",
    "time",
    "entry",
    "turn",
    "depth",
    "kind",
    "players",
    "places",
    "text",
    "dice",
    "chance",
    "rule",
    "why",
    "undone",
]
_MARKDOWN = re.compile(r"[\\`*_{}\[\]#|~$]|^[-+=]|(?<=\d)[.)](?= |$)|(?<=:)/(?=/)|(?<=www)\.")
_FORMULA = re.compile(r"\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|[\t\r\n]")


def record(
    table: Table, campaign: Campaign, form: Format, search: Search, evening: Evening | None = None
) -> Iterator[str]:
    """The file's text, piece by piece."""
    told = chronicle(table, campaign, search, evening)
    if form == "html":
        return iter([gazette(table, campaign, evening, appendix=told)])
    rows = _rows(table, campaign, told)
    writers: dict[str, Callable[[], Iterator[str]]] = {
        "md": lambda: _markdown(campaign, evenings_of(table, campaign), rows),
        "csv": lambda: _csv(rows),
        "jsonl": lambda: (json.dumps(row, default=_throw_as_json) + "\n" for row in rows),
    }
    return writers[form]()


def _rows(table: Table, campaign: Campaign, told: Iterable[Passage]) -> Iterator[dict[str, Any]]:
    titles = game_titles(campaign)
    evenings = evenings_of(table, campaign)
    game = None
    for passage in told:
        if passage.game is not game:
            game = passage.game
            board = stored_board(table, game.id)
            names = names_in(game)
            # Under fog, the gaps between the numbers would count the secret entries.
            numbered = is_over(game) or not getattr(find_game(game.rules), "fog", None)
            called = board.called if board else str
            spans = {e.number: e.entries[game.id] for e in evenings if game.id in e.entries}
        line = passage.line
        yield {
            "game": titles[game.id],
            "evening": next(number for number, span in spans.items() if passage.entry in span),
            "time": datetime.fromtimestamp(passage.at).astimezone().isoformat(timespec="seconds"),
            "entry": passage.entry if numbered else 0,
            "turn": line.turn,
            "depth": line.depth,
            "kind": line.tag,
            "players": [names.get(seat, seat.title()) for seat in line.seats],
            "places": [called(place) for place in line.places],
            "text": line.text,
            "dice": line.dice,
            "chance": line.chance,
            "rule": line.rule,
            "why": line.why,
            "undone": passage.undone,
        }


def _throw_as_json(throw: Throw) -> dict[str, Any]:
    return throw.model_dump(include={"owner", "label", "faces", "source"}) | {"die": throw.die.name}


def _told(row: dict[str, Any]) -> str:
    return (
        f"For {row['players'][0]}: {row['text']}"
        if row["kind"] == "chore" and row["players"]
        else str(row["text"])
    )


def _markdown(campaign: Campaign, evenings: list[Evening], rows: Iterable[dict[str, Any]]) -> Iterator[str]:
    yield f"# {markdown_text(campaign.name)}\n"
    titles = game_titles(campaign)
    headings = list[str]()
    games = {titles[game.id]: game for game in campaign.games}
    for row in rows:
        turn = turn_text(games[row["game"]], row["turn"])
        wanted = [markdown_text(row["game"]), evenings[row["evening"] - 1].title, turn]
        if wanted != headings:
            changed = next((n for n, heading in enumerate(headings) if heading != wanted[n]), 0)
            yield "".join(f"\n{'#' * (n + 2)} {wanted[n]}\n" for n in range(changed, 3)) + "\n"
            headings = wanted
        text = markdown_text(_told(row))
        text = f"**{text}**" if row["depth"] == "headline" and text else text
        dice = f" ({markdown_text(dice_text(row['dice']))})" if row["dice"] else ""
        yield f"- Undone: ~~{text}{dice}~~\n" if row["undone"] else f"- {text}{dice}\n"


def markdown_text(words: str) -> str:
    r"""
    >>> print(markdown_text("<b> and Zoë|*"))
    &lt;b&gt; and Zoë\|\*
    """
    words = " ".join(words.split()).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return _MARKDOWN.sub(lambda found: "\\" + found[0], words)


def _csv(rows: Iterable[dict[str, Any]]) -> Iterator[str]:
    # Without the mark, Excel reads UTF-8 as a Windows code page.
    yield "\ufeff"
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    for cells in chain([_COLUMNS], map(_cells, rows)):
        writer.writerow(cells)
        yield buffer.getvalue()
        buffer.seek(0)
        buffer.truncate()


def _cells(row: dict[str, Any]) -> list[Any]:
    flat = row | {
        "time": row["time"][:19].replace("T", " "),
        "players": ", ".join(row["players"]),
        "places": ", ".join(row["places"]),
        "dice": dice_text(row["dice"]),
        "chance": "" if row["chance"] is None else float(f"{row['chance']:.4g}"),
        "undone": "yes" if row["undone"] else "",
    }
    cells = (flat[column] for column in _COLUMNS)
    return [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in cells]
