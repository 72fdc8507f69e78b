"""The map part of the way from one true position to the next, when several beats lie between the two.

Nothing is worked out from the rules. Each place shows what it held in one position or in the other, and
a place that is between two changes shows only its owner.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from referee.engine.events import Captured
from referee.engine.scene import Arrow, OnBorder, Scene, Spot, border_id
from referee.playback.beats import Beat

T = TypeVar("T", Arrow, OnBorder)


def part_way(start: Scene, end: Scene, done: Sequence[Beat], to_come: Sequence[Beat]) -> Scene:
    if not done:
        return replace(start, battles=[])
    if not any(beat.changes or beat.kind == "orders" for beat in to_come):
        return replace(end, battles=[])
    spots = {}
    for place in start.spots | end.spots:
        was, will_be = start.spots.get(place, Spot()), end.spots.get(place, Spot())
        if was == will_be or not any(_changes_spot(beat, place, will_be) for beat in done):
            spots[place] = was
        elif not any(_changes_spot(beat, place, will_be) for beat in to_come):
            spots[place] = will_be
        else:
            taken = [fact.winner for beat in done for fact in beat.facts(Captured) if fact.place == place]
            spots[place] = Spot(taken[-1] if taken else was.owner)
    arrows = _some(start.arrows, end.arrows, _changes_arrow, done, to_come)
    on_borders = _some(start.on_borders, end.on_borders, _changes_border, done, to_come)
    return replace(start, spots=spots, arrows=arrows, on_borders=on_borders, battles=[])


def _some(
    were: list[T],
    will_be: list[T],
    changes: Callable[[Beat, T], bool],
    done: Sequence[Beat],
    to_come: Sequence[Beat],
) -> list[T]:
    def touched(thing: T, beats: Sequence[Beat]) -> bool:
        return any(changes(beat, thing) for beat in beats)

    kept = [thing for thing in were if thing in will_be or not touched(thing, done)]
    new = [thing for thing in will_be if thing not in were]
    return kept + [thing for thing in new if touched(thing, done) and not touched(thing, to_come)]


def _changes_spot(beat: Beat, place: str, spot: Spot) -> bool:
    # Orders take troops out of any of their giver's places.
    ordered = any(line.kind == "orders" for line in beat.lines) and spot.owner in beat.seats
    return ordered or place in beat.changes


def _changes_arrow(beat: Beat, arrow: Arrow) -> bool:
    if beat.kind == "orders":
        return arrow.owner in beat.seats
    return arrow.target in beat.changes or border_id(arrow.origin, arrow.target) in beat.changes


def _changes_border(beat: Beat, force: OnBorder) -> bool:
    return border_id(force.origin, force.target) in beat.changes
