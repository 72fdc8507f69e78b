"""Pieces in words: what a place holds, and how to make it so."""

from collections.abc import Iterable, Mapping
from typing import Any

from referee.boards.model import Board
from referee.engine.pieces import Piece, Pieces, PieceSet
from referee.engine.words import counted, listed, sentence
from referee.engine.world import World
from referee.sitting.ways import Way


def by_place(pieces: Pieces) -> dict[str, dict[Piece, int]]:
    places: dict[str, dict[Piece, int]] = {}
    for piece, count in pieces.items():
        places.setdefault(piece.place, {})[piece] = count
    return places


class PieceWords:
    """For one position. `reader` is the owner whose own pieces need no name."""

    def __init__(self, piece_set: PieceSet[Any], world: World, board: Board, position: Pieces) -> None:
        self._set = piece_set
        self._world = world
        self._board = board
        self._order = {figure: number for number, figure in enumerate(piece_set.figures)}
        self.at = by_place(position)

    def called(self, place: str) -> str:
        return self._set.places.get(place) or self._board.called(place)

    def holding(self, place: str, reader: str = "") -> str:
        """ "2 infantry, beside Blue's 1 cavalry", or "only Blue's 4 units"."""
        here = self.at.get(place, {})
        own = {piece: count for piece, count in here.items() if piece.owner in (reader, "")}
        others = self._named({piece: count for piece, count in here.items() if piece not in own}, reader)
        if not own:
            return f"only {others}" if others and reader else others or "nothing"
        return self._named(own, reader) + (f", beside {others}" if others else "")

    def way(self, ways: list[Way], leaving: list[Way], reader: str) -> str:
        """One line's ways, and a reminder of what is `leaving` its place on other lines."""
        gone = {way.old: way.pieces for way in ways if way.old and not way.new}
        come = {way.new: way.pieces for way in ways if way.new and not way.old}
        parts = [*self._swap(gone, come, reader), *self._boxed(gone, reader, taking=True)]
        parts += [self._turn(way, reader) for way in ways if _is_turn(way)]
        parts += self._moves([way for way in ways if way.old and way.new and not _is_turn(way)], reader)
        parts += self._boxed(come, reader, taking=False)
        parts += self._leaving(leaving, reader)
        return sentence("; ".join(parts))

    def _swap(self, gone: dict[Piece, int], come: dict[Piece, int], reader: str) -> list[str]:
        """Takes what it swaps out of `gone` and `come`."""
        old = [p for p in gone if p.owner == reader and self._set.figures[p.figure].reach]
        new = [p for p in come if p.owner == reader and self._set.figures[p.figure].reach]
        if not old or not new:
            return []
        taken = self._named({piece: gone.pop(piece) for piece in old}, reader)
        return [f"swap {taken} for {self._named({piece: come.pop(piece) for piece in new}, reader)}"]

    def _boxed(self, pieces: Mapping[Piece, int], reader: str, *, taking: bool) -> list[str]:
        parts = []
        by_verb = dict[str, dict[Piece, int]]()
        for piece, count in pieces.items():
            figure = self._set.figures[piece.figure]
            if figure.written:
                parts.append(self._rewritten(piece, -count if taking else count))
            else:
                by_verb.setdefault(figure.take_off if taking else figure.put_on, {})[piece] = count
        return parts + [verb.format(self._named(alike, reader)) for verb, alike in by_verb.items()]

    def _rewritten(self, piece: Piece, change: int) -> str:
        now = self.at.get(piece.place, {}).get(piece, 0)
        if not now:
            return f"rub out the {-change}"
        return f"write {now}" if now == change else f"change the {now - change} to {now}"

    def _turn(self, way: Way, reader: str) -> str:
        assert way.old and way.new
        # Among several of a kind, the pose says which is meant.
        plain = self._set.figures[way.old.figure].alone or not way.new.pose or way.old.facing
        subject = way.old._replace(pose="") if plain else way.old
        named = self._named({subject: way.pieces}, reader)
        if not way.new.pose:
            return self._set.poses[way.old.pose].left.format(named)
        return self._set.poses[way.new.pose].taken.format(named, to=self.called(way.new.facing))

    def _posed(self, way: Way) -> str:
        assert way.old and way.new
        them = "it" if way.pieces == 1 else "them"
        if not way.new.pose:
            return self._set.poses[way.old.pose].left.format(them)
        return self._set.poses[way.new.pose].taken.format(them, to=self.called(way.new.facing))

    def _moves(self, ways: Iterable[Way], reader: str) -> list[str]:
        parts = []
        by_origin = dict[str, Pieces]()
        for way in ways:
            assert way.old and way.new
            # Which way a piece faces is plain from its place, and the holding says how it ends up.
            moved = way.old._replace(pose="", facing="") if way.old.facing else way.old
            if way.new.facing or moved.pose == way.new.pose:
                by_origin.setdefault(moved.place, Pieces())[moved] += way.pieces
            else:
                fetched = self._fetched(moved.place, {moved: way.pieces}, reader)
                parts.append(f"{fetched} and {self._posed(way)}")
        return [self._fetched(origin, pieces, reader) for origin, pieces in by_origin.items()] + parts

    def _leaving(self, ways: Iterable[Way], reader: str) -> list[str]:
        by_target: dict[str, Pieces] = {}
        for way in ways:
            assert way.old
            by_target.setdefault(way.piece.place, Pieces())[way.old._replace(pose="", facing="")] += (
                way.pieces
            )
        return [
            f"{self.called(target)}'s line will fetch {self._named(pieces, reader)} from here too"
            for target, pieces in by_target.items()
        ]

    def _fetched(self, origin: str, pieces: Mapping[Piece, int], reader: str) -> str:
        kept = {
            piece: count
            for piece, count in self.at.get(origin, {}).items()
            if piece.owner == reader and self._set.figures[piece.figure].reach
        }
        keeps = f" (which keeps {self._named(kept, reader)})" if kept else ""
        return f"move {self._named(pieces, reader)} from {self.called(origin)}{keeps}"

    def _named(self, pieces: Mapping[Piece, int], reader: str) -> str:
        by_owner: dict[str, dict[tuple[str, str], list[str]]] = {}
        for piece in sorted(pieces, key=lambda piece: (self._order[piece.figure], piece)):
            owner = "" if piece.owner == reader else piece.owner
            # Those that face one way are named together; any other pose belongs to one kind of figure.
            alike = (piece.pose, piece.facing or piece.figure)
            words = self._so_many(piece.figure, pieces[piece], bare=bool(owner))
            by_owner.setdefault(owner, {}).setdefault(alike, []).append(words)
        return ", and ".join(
            self._whose(owner)
            + listed(self._in_pose(listed(names), *alike) for alike, names in groups.items())
            for owner, groups in by_owner.items()
        )

    def _in_pose(self, named: str, pose: str, facing: str) -> str:
        return self._set.poses[pose].shown.format(named, to=self.called(facing)) if pose else named

    def _whose(self, owner: str) -> str:
        if not owner:
            return ""
        name = self._world.name(owner)
        return f"{name}'s " if owner in self._world.seats else f"the {name.lower()}' "

    def _so_many(self, kind: str, count: int, *, bare: bool) -> str:
        figure = self._set.figures[kind]
        if count == 1 and figure.alone:
            return figure.one if bare else figure.alone
        return counted(count, figure.one, figure.many)


def _is_turn(way: Way) -> bool:
    return bool(way.old and way.new and way.old.place == way.new.place)
