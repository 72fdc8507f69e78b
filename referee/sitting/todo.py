"""The to-do list: the position's pieces less the laid board's, as a line for each owner at each place."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice, zip_longest
from typing import Any

from referee.boards.model import Board
from referee.engine.pieces import Piece, Pieces, PieceSet
from referee.engine.world import GM, World
from referee.kit.game import BoardWorld
from referee.sitting.piece_words import PieceWords
from referee.sitting.ways import Way, ways_between
from referee.store.laid import Chore, Laid

_MOST_EARLIER = 12


@dataclass(frozen=True)
class ChoreList:
    """One owner's lines. Those just ticked stay where they were, so that the rest don't move."""

    owner: str
    title: str
    lines: list[tuple[Chore, bool]]
    """Each with whether it is done."""

    @cached_property
    def left(self) -> list[str]:
        return [chore.id for chore, done in self.lines if not done]


@dataclass(frozen=True)
class ToDo:
    """The list as one viewer has it: a player's own lines, or else everybody's."""

    lists: list[ChoreList]
    places: list[str]
    """Those that are out of step."""
    earlier: list[Chore]
    """Ticked before the latest move, the newest first."""
    last_tap: list[str]
    """The lines that the latest tick took off."""

    @cached_property
    def left(self) -> list[str]:
        return [chore for one in self.lists for chore in one.left]

    def in_turns(self, most: int) -> list[Chore]:
        """The first few open lines, one from each owner in turn, so that nobody's are crowded out."""
        lists = ([chore for chore, done in one.lines if not done] for one in self.lists)
        return list(islice(filter(None, chain.from_iterable(zip_longest(*lists))), most))


def fingerprint(*facts: object) -> str:
    return hashlib.blake2s(repr(facts).encode(errors="replace"), digest_size=4).hexdigest()


def stamp_key(place: str, owner: str) -> str:
    return f"{owner} {place}"


class Difference:
    """One position against one laid board. A line that is as it was `before` is not worded again."""

    def __init__(
        self,
        piece_set: PieceSet[Any],
        world: World,
        board: Board,
        laid: Laid | None,
        before: "Difference | None" = None,
    ) -> None:
        self._world = world
        self._board = board
        self.position = piece_set.on_the_table(world)
        self.laid = laid or Laid(pieces=list(self.position.items()))
        """With none stored, as in a game from release 1.0.0, the table is taken to be in step."""
        self.on_table = Pieces(dict(self.laid.pieces))
        piece_set = piece_set.knowing([*self.position, *self.on_table])
        self._figures = piece_set.figures
        self.words = PieceWords(piece_set, world, board, self.position)
        self.being_painted = isinstance(world, BoardWorld) and world.being_painted
        self._listed = self.laid.physical and not self.being_painted
        self._names = piece_set, [(player.seat, player.name) for player in world.players]
        self._worded: dict[tuple[str, str], tuple[object, Chore]] = (
            before._worded if before and before._names == self._names else {}
        )
        """Each line, with all that its words came from besides the names."""
        self._shown: dict[object, ToDo] = {}

    @property
    def changes(self) -> dict[Piece, int]:
        """What is still to be put on, and, as a negative number, taken off."""
        changes = self.position.copy()
        changes.subtract(self.on_table)
        return {piece: change for piece, change in changes.items() if change and self._listed}

    @cached_property
    def chores(self) -> list[Chore]:
        if not self._listed:
            return []
        lines: dict[tuple[str, str], list[Way]] = {}
        leaving: dict[tuple[str, str], list[Way]] = {}
        for way in ways_between(self.on_table, self.position, self._board, self._figures):
            lines.setdefault(self._line_of(way.piece), []).append(way)
            if way.old and way.old.place != way.piece.place:
                leaving.setdefault(self._line_of(way.old), []).append(way)
        earlier, worded = self._worded, {}
        for line, ways in lines.items():
            places = [line[0], *(way.old.place for way in ways if way.old)]
            stamp = self.laid.stamps.get(stamp_key(*line), 0)
            source = ways, leaving.get(line), stamp, [self.words.at.get(place) for place in places]
            known = earlier.get(line)
            if not known or known[0] != source:
                known = source, self._chore(*line, ways, leaving.get(line, []), stamp)
            worded[line] = known
        self._worded = worded
        return [chore for _, chore in worded.values()]

    def holder(self, place: str) -> str:
        """The first player with a piece at a place; empty if there is none."""
        owners = {piece.owner for piece in self.words.at.get(place, ())}
        return next((seat for seat in self._world.seats if seat in owners), "")

    def _line_of(self, piece: Piece) -> tuple[str, str]:
        """What no player owns is seen to by the player who stands there."""
        if piece.owner in self._world.seats:
            return piece.place, piece.owner
        return piece.place, self.holder(piece.place) or piece.owner

    def _chore(self, place: str, owner: str, ways: list[Way], leaving: list[Way], stamp: int) -> Chore:
        changes = [(way.old, -way.pieces) for way in ways if way.old]
        changes += [(way.new, way.pieces) for way in ways if way.new]
        return Chore(
            id=fingerprint(place, owner, changes, stamp),
            place=place,
            owner=owner,
            name=self.words.called(place),
            holding=self.words.holding(place, owner),
            way=self.words.way(ways, leaving, owner),
            changes=changes,
        )

    def _can_be_taken_back(self, chore: Chore) -> bool:
        return all(self.on_table[piece] >= change for piece, change in chore.changes)

    def shown_to(self, viewer: str | None, moment: tuple[int, int]) -> ToDo | None:
        """Once the game is over nobody is shown a list. It is still kept, since the end may be undone."""
        if not self._listed or self._world.winners is not None or not (self.position or self.on_table):
            return None
        owner = None if viewer == GM else viewer
        if (key := (owner, moment if self.laid.ticked else None)) not in self._shown:
            self._shown[key] = self._list_of(owner, moment)
        return self._shown[key]

    def _list_of(self, viewer: str | None, moment: tuple[int, int]) -> ToDo:
        everybody = viewer is None
        left = [chore for chore in self.chores if everybody or chore.owner == viewer]
        ticked = [tick for tick in self.laid.ticked if everybody or tick.chore.owner == viewer]
        lines = [(chore, False) for chore in left]
        lines += [(tick.chore, True) for tick in ticked if tick.moment == moment]
        lines.sort(key=lambda line: (line[0].name.casefold(), line[0].place))
        owners = dict.fromkeys([*self._world.seats, *sorted({c.owner for c, _ in lines}, reverse=True)])
        lists = [
            ChoreList(owner, self._world.name(owner) if owner else "The table", theirs)
            for owner in owners
            if (theirs := [line for line in lines if line[0].owner == owner])
        ]
        earlier = (tick.chore for tick in reversed(ticked) if tick.moment != moment)
        return ToDo(
            lists,
            places=sorted({piece.place for chore in left for piece, _ in chore.changes}),
            earlier=list(islice(filter(self._can_be_taken_back, earlier), _MOST_EARLIER)),
            last_tap=[tick.chore.id for tick in ticked if tick.tap == ticked[-1].tap],
        )
