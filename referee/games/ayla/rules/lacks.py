"""What a board needs before AYLA can be played on it, and how to supply that."""

from functools import partial
from itertools import count

from referee.boards.model import Board, Continent
from referee.engine.words import counted, folded, listed
from referee.engine.world import LONGEST_NAME
from referee.games.ayla.settings import AylaSettings
from referee.games.ayla.world import kingdoms
from referee.kit.game import BoardNeed

_FACES = 20
"""A d20 can't share itself among more provinces than this."""


def lacks(board: Board, settings: AylaSettings, players: int) -> list[BoardNeed]:
    if len(board.territories) < max(players, 2):
        return [
            BoardNeed(f"It needs at least {max(players, 2)} provinces, so that everybody can have a home.")
        ]
    fill = partial(with_kingdoms, largest=settings.largest_kingdom, fewest=players)
    deck, found = kingdoms(board), []
    if strays := sum(not territory.continent for territory in board.territories):
        found.append(BoardNeed(f"{counted(strays, 'province is', 'provinces are')} in no kingdom.", fill))
    elif len(deck) < players:
        found.append(BoardNeed(f"It has {counted(len(deck), 'kingdom')}, and each player needs one.", fill))
    largest = max(map(len, board.members.values()), default=0)
    if largest > settings.largest_kingdom:
        text = f"Its largest kingdom has {largest} provinces, and the most is {settings.largest_kingdom}."
        found.append(BoardNeed(text, fill, {"largest_kingdom": largest} if largest <= _FACES else {}))
    if headless := sum(sum(board.at[place].capital for place in board.members[k]) != 1 for k in deck):
        found.append(
            BoardNeed(f"Each kingdom needs exactly one capital, which {headless} of them lack.", fill)
        )
    if not found and max(settings.rank_kingdoms) >= len(deck):
        text = (
            f"A King must conquer {max(settings.rank_kingdoms)} kingdoms, and it has only {len(deck)} in all."
        )
        found.append(
            BoardNeed(text, None, {"rank_kingdoms": [min(n, len(deck) - 1) for n in settings.rank_kingdoms]})
        )
    names = set(map(folded, deck.values()))
    known = [bonus.model_dump() for bonus in settings.kingdom_bonuses if folded(bonus.kingdom) in names]
    if absent := [bonus.kingdom for bonus in settings.kingdom_bonuses if folded(bonus.kingdom) not in names]:
        text = f"The rules give a bonus to {listed(absent)}, and it has no such kingdom."
        found.append(BoardNeed(text, None, {"kingdom_bonuses": known}))
    return found


def with_kingdoms(board: Board, largest: int, fewest: int) -> Board:
    """A copy in which every province is in a small enough kingdom, and each kingdom has one capital."""
    groups: list[tuple[Continent | None, list[str]]] = []
    strays = [territory.id for territory in board.territories if not territory.continent]
    for continent, places in [*((c, board.members[c.id]) for c in board.continents), (None, strays)]:
        if continent and 0 < len(places) <= largest:
            groups.append((continent, list(places)))
        else:
            groups += [(None, part) for part in _split(board, places, largest)]
    while len(groups) < fewest:
        groups.append((None, [max((places for _, places in groups), key=len).pop()]))

    taken = {continent.id for continent in board.continents}
    fresh_ids = (name for n in count(1) if (name := f"kingdom {n}") not in taken)
    continents, changed = [], {}
    for continent, places in groups:
        seat = max(places, key=lambda place: (board.at[place].capital, len(board.touching[place])))
        continents.append(continent or Continent(id=next(fresh_ids), name=board.called(seat)[:LONGEST_NAME]))
        for place in places:
            changed[place] = {"continent": continents[-1].id, "capital": place == seat}
    territories = [territory.model_copy(update=changed[territory.id]) for territory in board.territories]
    return board.changed(territories=territories, continents=continents)


def _split(board: Board, places: list[str], largest: int) -> list[list[str]]:
    """Connected groups, grown from the most hemmed-in province so that few are left on their own."""
    free, parts = dict.fromkeys(places), []

    def openings(place: str) -> int:
        return sum(other in free for other in board.touching[place])

    while free:
        part = [min(free, key=openings)]
        del free[part[0]]
        while len(part) < largest and (near := [n for p in part for n in board.touching[p] if n in free]):
            part.append(min(near, key=openings))
            del free[part[-1]]
        parts.append(part)
    return parts
