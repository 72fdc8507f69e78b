"""Making room for another club's boards, house rules and cards beside our own. Nothing of ours is changed."""

from collections.abc import Collection, Mapping
from itertools import count

from referee.boards.model import Board
from referee.boards.shipped import SHIPPED, shipped_board
from referee.club import boards, house_rules
from referee.engine.world import LONGEST_NAME
from referee.games.registry import find_game, game_named
from referee.kit.house_rules import HouseRules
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
    said = _boards_beside(ours, theirs) + _house_rules_beside(ours, theirs)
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
    return _named_after(board.name, known.name) and known.changed(name=board.name) == board


def _named_after(theirs: str, ours: str) -> bool:
    return ours == theirs or ours.startswith(theirs[: LONGEST_NAME - 16].rstrip() + " (")


def take_house_rules(club: Club, rules: HouseRules) -> tuple[str, str]:
    """Put a file's house rules in the library. Gives their key, and what to tell the GM."""
    with club.lock:
        here = house_rules.library(club)
        if key := _same_rules(rules, here):
            return key, f"The library has these already, as “{here[key].name}”."
        renamed = _under_a_free_name(rules, here)
        key = house_rules.keep(club, game_named(rules.game), renamed)
    if renamed.name != rules.name:
        return key, f"The name “{rules.name}” is taken, so these are in the library as “{renamed.name}”."
    return key, f"“{rules.name}” is in the club's library."


def _house_rules_beside(ours: Club, theirs: Club) -> list[str]:
    here = house_rules.library(ours)
    said = []
    for key, rules in house_rules.library(theirs).items():
        theirs.remove(house_rules.KIND, [key])
        if _same_rules(rules, here):
            continue
        free = new_code(10)
        here[free] = _under_a_free_name(rules, here)
        theirs.put(house_rules.KIND, {free: here[free].model_dump(mode="json")})
        if (name := here[free].name) != rules.name:
            said.append(
                f"Its house rules “{rules.name}” differ from yours, and are in the library as “{name}”."
            )
    return said


def _same_rules(rules: HouseRules, here: Mapping[str, HouseRules]) -> str:
    """The key of ours that are the same, under their own name or one that an earlier import gave them."""
    named = (key for key, known in here.items() if _named_after(rules.name, known.name))
    return next((key for key in named if here[key].model_copy(update={"name": rules.name}) == rules), "")


def _under_a_free_name(rules: HouseRules, here: Mapping[str, HouseRules]) -> HouseRules:
    taken = house_rules.names_taken(here, rules.game)
    if game := find_game(rules.game):
        taken |= {preset.title.casefold() for preset in game.presets.values()}
    return rules.model_copy(update={"name": unused_name(rules.name, taken)})
