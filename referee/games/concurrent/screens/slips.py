"""Reading a paper slip as the GM types it: "ural 3, chi 2", "ural sib 5", "5 from Ural to Siberia"."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from referee.engine.errors import Refusal
from referee.engine.words import folded, listed
from referee.engine.world import MOST_UNITS
from referee.games.concurrent.rules.sheet import Attack
from referee.games.concurrent.world import ConcurrentWorld, Surge

MOST_LINES = 200
_MOST_WORDS = 24
_FILLERS = {"armies", "at", "attack", "attacks", "from", "in", "into", "on", "to", "unit", "units", "with"}

T = TypeVar("T")


def read_deployment(world: ConcurrentWorld, seat: str, typed: str) -> dict[str, int]:
    names, deploy = _Names(world), Counter[str]()

    def read(line: str, words: list[str]) -> tuple[str, int]:
        words, units = _take_number(line, words, "Ural 3")
        return names.one(line, words, world.held(seat)), units

    for line, words in _lines(typed):
        place, units = _however_worded(read, line, words)
        deploy[place] += units
    return {place: min(units, MOST_UNITS) for place, units in deploy.items()}


def read_attacks(world: ConcurrentWorld, seat: str, typed: str) -> list[Attack]:
    names = _Names(world)

    def read(line: str, words: list[str]) -> Attack:
        words, units = _take_number(line, words, "Ural Siberia 5")
        origin, target = names.two(line, words, world.held(seat))
        return Attack(origin=origin, target=target, units=units)

    return [_however_worded(read, line, words) for line, words in _lines(typed)]


def read_surge(world: ConcurrentWorld, attacks: Sequence[Attack], typed: str) -> Surge | None:
    names, targets, lines = _Names(world), [attack.target for attack in attacks], _lines(typed)
    if not lines:
        return None
    if len(lines) > 1:
        raise Refusal("A sheet has only one surge.")

    def read(line: str, words: list[str]) -> Surge:
        units = None
        # Some boards use numbers as names, so the last word is a number of units only if it has to be.
        if words[-1].isdecimal() and not names.routes(words, targets):
            words, units = _take_number(line, words, "Siberia Yakutsk 3")
        origin, target = names.two(line, words, targets)
        return Surge(origin=origin, target=target, units=units)

    return _however_worded(read, *lines[0])


def _however_worded(read: Callable[[str, list[str]], T], line: str, words: list[str]) -> T:
    """“3 units in Ural” is read as “Ural 3”, but only at the second try: “in” may be short for India."""
    try:
        return read(line, words)
    except Refusal:
        numbers = [word for word in words if word.isdecimal()]
        named = [word for word in words if word not in _FILLERS and not word.isdecimal()]
        if len(numbers) > 1 or not named:
            raise
        if numbers and words[-1] != numbers[0]:
            return read(line, [*named, *numbers])
        with suppress(Refusal):
            return read(line, [*named, *numbers])
        raise


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", folded(text))


def _lines(typed: str) -> list[tuple[str, list[str]]]:
    lines = [(line.strip()[:60], _words(line)) for line in re.split(r"[,;\n]", typed) if _words(line)]
    if len(lines) > MOST_LINES:
        raise Refusal(f"A slip has at most {MOST_LINES} lines.")
    for line, words in lines:
        if len(words) > _MOST_WORDS:
            raise Refusal(f"“{line}” is too long for one line. Put a comma between orders.")
    return lines


def _take_number(line: str, words: list[str], example: str) -> tuple[list[str], int]:
    if len(words) < 2 or not re.fullmatch(r"[0-9]{1,4}", words[-1]) or not int(words[-1]):
        raise Refusal(f"“{line}” needs a number of units from 1 to {MOST_UNITS}, as in “{example}”.")
    return words[:-1], int(words[-1])


class _Names:
    """Countries by a whole name, the starts of its words, or its initials. The likely ones come first."""

    def __init__(self, world: ConcurrentWorld) -> None:
        self.world = world
        self.words = {place: _words(world.called(place)) for place in world.owner}

    def matching(self, typed: list[str], likely: Sequence[str]) -> list[str]:
        def short_for(name: list[str]) -> bool:
            starts = len(typed) <= len(name) and all(map(str.startswith, name, typed))
            return starts or typed == ["".join(word[0] for word in name)]

        return (
            [place for place, name in self.words.items() if name == typed]
            or [place for place in likely if short_for(self.words[place])]
            or [place for place, name in self.words.items() if short_for(name)]
        )

    def routes(self, words: list[str], origins: Sequence[str]) -> list[tuple[str, str]]:
        found = {
            (origin, target): (origin in origins) + (target in self.world.neighbours(origin))
            for cut in range(1, len(words))
            for origin in self.matching(words[:cut], origins)
            for target in self.matching(
                words[cut + (words[cut] == "to" and cut + 1 < len(words)) :], self.world.neighbours(origin)
            )
        }
        best = max(found.values(), default=0)
        return [route for route, fit in found.items() if fit == best]

    def one(self, line: str, words: list[str], likely: Sequence[str]) -> str:
        found = self.matching(words, likely)
        self._check_one(line, [self.world.called(place) for place in found], "a country")
        return found[0]

    def two(self, line: str, words: list[str], origins: Sequence[str]) -> tuple[str, str]:
        found, called = self.routes(words, origins), self.world.called
        self._check_one(line, [f"{called(a)} to {called(b)}" for a, b in found], "two countries")
        return found[0]

    @staticmethod
    def _check_one(line: str, readings: list[str], wanted: str) -> None:
        if not readings:
            raise Refusal(f"“{line}” doesn't name {wanted} on this board.")
        if len(readings) > 1:
            raise Refusal(f"“{line}” could be {listed(readings[:4], 'or')}. Type a little more.")
