"""Making room for another club's boards and cards beside our own. Nothing of ours is changed."""

from collections.abc import Collection
from itertools import count

from referee.boards.model import Board
from referee.boards.shipped import SHIPPED, shipped_board
from referee.club import boards
from referee.engine.world import LONGEST_NAME
from referee.store.club import Club
from referee.table.keepers import keepers
from referee.table.opening import new_code


def unused_name(name: str, taken: Collection[str]) -> str:
    """`taken` holds names without their letter case."""
    stem = name[: LONGEST_NAME - 16].rstrip()
    others = (f"{stem} (imported{f' {n}' if n > 1 else ''})" for n in count(1))
    return name if name.casefold() not in taken else next(n for n in others if n.casefold() not in taken)


def make_room(ours: Club, theirs: Club) -> list[str]:
    """Change `theirs` so that it can be added to `ours`, and say what the GM should know of that."""
    said = _boards_beside(ours, theirs)
    for keeper in keepers():
        said += keeper.make_room(ours, theirs)
    return said


def _boards_beside(ours: Club, theirs: Club) -> list[str]:
    here = boards.own_boards(ours)
    documents = theirs.all(boards.KIND)
    said = []
    taken = {board.name.casefold() for board in (*here.values(), *map(shipped_board, SHIPPED))}
    for key, board in boards.own_boards(theirs).items():
        theirs.remove(boards.KIND, [key])
        if documents[key].get("on_trial") or any(_arrived_as(board, known) for known in here.values()):
            continue
        name = unused_name(board.name, taken)
        taken.add(name.casefold())
        renamed = documents[key] | {"board": documents[key]["board"] | {"name": name}}
        theirs.put(boards.KIND, {new_code(10) if key in here else key: renamed})
        if key in here or name != board.name:
            said.append(f"Its board “{board.name}” differs from yours, and is in the library as “{name}”.")
    return said


def _arrived_as(board: Board, known: Board) -> bool:
    """Whether ours is the same board, under its own name or one that an earlier import gave it."""
    named = known.name == board.name or known.name.startswith(board.name[: LONGEST_NAME - 16].rstrip() + " (")
    return named and known.changed(name=board.name) == board
