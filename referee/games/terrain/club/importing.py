"""Making room for another club's cards and cupboard beside our own. Nothing of ours is changed."""

from referee.engine.words import counted
from referee.games.terrain.club.pool import CARD, CUPBOARD
from referee.games.terrain.rules.cupboard import Cupboard
from referee.store.club import Club, Document


def cards_beside(ours: Club, theirs: Club) -> list[str]:
    """A printed card is found by its number, so no two may share one."""
    here, arriving, said = ours.all(CARD), theirs.all(CARD), []
    numbers = set(map(_number, here.values()))
    new = {key: kept for key, kept in arriving.items() if key not in here}
    first = max([*numbers, *map(_number, new.values())], default=0) + 1
    clashing = sorted((key for key in new if _number(new[key]) in numbers), key=lambda key: _number(new[key]))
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


def _number(kept: Document) -> int:
    return int(kept["card"].get("number", 0))


def _state(kept: Document) -> tuple[bool, str]:
    return bool(kept.get("torn")), kept["card"].get("author", "")


def cupboard_kept(ours: Club, theirs: Club) -> list[str]:
    here, arriving = ours.get(CUPBOARD, "club"), theirs.get(CUPBOARD, "club")
    if arriving is None or Cupboard.model_validate(here or {}) == Cupboard.model_validate(arriving):
        return []
    if here is None:
        return ["You had not changed the cupboard of scenery, so its cupboard and table are now yours."]
    return ["Its cupboard of scenery differs from yours. A club has one cupboard, so yours is kept."]
