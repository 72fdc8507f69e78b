"""`referee position`. It works while a host is running on the same folder."""

import json
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from referee.cli.data_folder import existing_table
from referee.cli.printing import JsonOption
from referee.engine.errors import Refusal
from referee.engine.pieces import Piece
from referee.sitting.todo import Difference, ToDo
from referee.table.ticks import whole_list


def position(
    data: Annotated[Path | None, typer.Option(help="The data folder.", show_default=False)] = None,
    as_json: JsonOption = False,
) -> None:
    """Print what should stand on the table in the game most lately played, and what is still to do there."""
    with closing(existing_table(data)) as table:
        row = next(iter(table.games()), None)
        if row is None:
            raise Refusal(f"No game has been played in {table.folder} yet.")
        now, lists = whole_list(table, row.id)
    if as_json:
        pieces, todo = (now.position, now.changes if lists else {}) if now else ({}, {})
        about = {"game": row.rules, "title": row.title, "turn": row.summary["turn"]}
        print(json.dumps(about | {"pieces": _listed(pieces, "count"), "todo": _listed(todo, "change")}))
        return
    print(f"{row.title}: {row.summary['headline']}")
    print("\n".join(_in_words(now, lists)) if now and now.position else "Nothing stands on the table.")


def _listed(pieces: Mapping[Piece, int], key: str) -> list[dict[str, object]]:
    return [
        {"place": piece.place, "owner": piece.owner, "piece": _kind(piece), key: count}
        for piece, count in sorted(pieces.items())
    ]


def _kind(piece: Piece) -> str:
    """
    >>> _kind(Piece("china|ural", "red", "cannon", "aimed", "ural"))
    'cannon:aimed:ural'
    """
    return ":".join(filter(None, (piece.figure, piece.pose, piece.facing)))


def _in_words(now: Difference, todo: ToDo | None) -> list[str]:
    words = now.words
    lines = [f"  {words.called(p)}: {words.holding(p)}" for p in sorted(words.at, key=words.called)]
    behind = todo and todo.left
    lines += ["", "Still to do on the table:" if behind else "Nothing is left to do on the table."]
    for one in todo.lists if todo else ():
        left = [f"    {c.name}: {c.holding}. {c.way}." for c, done in one.lines if not done]
        lines += [f"  {one.title}", *left] if left else []
    return lines
