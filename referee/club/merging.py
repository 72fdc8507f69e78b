"""Making room for another club's boards and cards beside our own. Nothing of ours is changed."""

from collections.abc import Collection
from itertools import count

from referee.boards.model import Board
from referee.boards.shipped import SHIPPED, shipped_board
from referee.club import boards
from referee.engine.words import counted
from referee.engine.world import LONGEST_NAME
from referee.games.terrain.club.pool import CARD, CUPBOARD
from referee.games.terrain.rules.cupboard import Cupboard
from referee.store.club import Club, Document
from referee.table.opening import new_code


def unused_name(name: str, taken: Collection[str]) -> str:
    """`taken` holds names without their letter case."""
    stem = name[: LONGEST_NAME - 16].rstrip()
    others = (f"{stem} (imported{f' {n}' if n > 1 else ''})" for n in count(1))
    return name if name.casefold() not in taken else next(n for n in others if n.casefold() not in taken)


def make_room(ours: Club, theirs: Club) -> list[str]:
    """Change `theirs` so that it can be added to `ours`, and say what the GM should know of that."""
    return [*_boards_beside(ours, theirs), *_cards_beside(ours, theirs), *_cupboard_kept(ours, theirs)]


def _boards_beside(ours: Club, theirs: Club) -> list[str]:
    here, documents, said = boards.own_boards(ours), theirs.all(boards.KIND), []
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


def _cards_beside(ours: Club, theirs: Club) -> list[str]:
    """A printed card is found by its number, so no two may share one."""
    here, arriving, said = ours.all(CARD), theirs.all(CARD), []
    numbers = {kept["card"].get("number", 0) for kept in here.values()}
    new = {key: kept for key, kept in arriving.items() if key not in here}
    first = max([*numbers, *(kept["card"].get("number", 0) for kept in new.values())], default=0) + 1
    clashing = sorted(
        (key for key, kept in new.items() if kept["card"].get("number", 0) in numbers),
        key=lambda key: new[key]["card"].get("number", 0),
    )
    theirs.put(
        CARD,
        {key: new[key] | {"card": new[key]["card"] | {"number": n}} for n, key in enumerate(clashing, first)},
    )
    if clashing:
        span = f"{first} to {first + len(clashing) - 1}" if len(clashing) > 1 else str(first)
        cards = counted(len(clashing), "terrain card")
        said.append(f"It has {cards} numbered as yours are. The new numbering is {span}.")
    if differing := sum(_state(here[key]) != _state(kept) for key, kept in arriving.items() if key in here):
        cards = counted(differing, "terrain card")
        said.append(f"It has {cards} of yours, torn up or signed differently. Yours are unchanged.")
    return said


def _state(kept: Document) -> tuple[bool, str]:
    return bool(kept.get("torn")), kept["card"].get("author", "")


def _cupboard_kept(ours: Club, theirs: Club) -> list[str]:
    here, arriving = ours.get(CUPBOARD, "club"), theirs.get(CUPBOARD, "club")
    if arriving is None or Cupboard.model_validate(here or {}) == Cupboard.model_validate(arriving):
        return []
    if here is None:
        return ["You had not changed the cupboard of scenery, so its cupboard and table are now yours."]
    return ["Its cupboard of scenery differs from yours. A club has one cupboard, so yours is kept."]
