"""Dice as people write them: "2d6+1", "4d6kh3" or "4d6 keep 3", "10d6>=4", "d66", "2dAv", "d{0,0,1,2}"."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, product
from typing import Literal

from referee.engine.dice import D6, D100, Die, Outcomes, Pool, Rolled, Throw, face_words
from referee.engine.errors import Refusal
from referee.engine.words import counted, signed

MOST_DICE = 1_000
LONGEST = 200
MOST_SIDES = 100
LARGEST_FACE = 999
LARGEST_NUMBER = 999_999
_MOST_TOTALS = 120
"""With more than this, to find a total's button is slower than to type the faces."""

AVERAGE = Die(6, "average", (2, 3, 3, 4, 4, 5))

Keep = Literal["", "kh", "kl"]
Test = Literal["", ">=", "<="]

_TYPESET = str.maketrans({"−": "-", "–": "-", "—": "-", "≥": ">=", "≤": "<="})
_HIGH = ("kh", "dh", "highest", "best", "top")
_LOW = ("kl", "dl", "lowest", "worst", "bottom")
_TERM = re.compile(
    r"""(?P<sign>[+-]?)
    (?: (?P<count>[0-9]*) d (?P<die>[0-9]+|%|av|\{[^{}]*\})
        (?: ,? (?P<keep>k[hl]?|d[hl]|keep|drop) (?:the)? (?P<end>highest|best|top|lowest|worst|bottom)?
            (?P<kept>[0-9]*) (?P<last>highest|best|lowest|worst)? )?
        (?: (?P<test>[<>]=) (?P<target>-?[0-9]+) )?
      | (?P<number>[0-9]+)
    ) (?=[+-]|$)""",
    re.VERBOSE,
)


@dataclass(frozen=True, slots=True)
class Term:
    """Like dice within an expression, and how they are read."""

    count: int
    die: Die
    digits: int = 1
    """How many dice make one number: two for a d66."""
    keep: Keep = ""
    kept: int = 1
    test: Test = ""
    target: int = 0
    sign: int = 1

    @property
    def die_name(self) -> str:
        if self.die == AVERAGE:
            return "dAv"
        if self.die.marks:
            return f"d{{{','.join(map(str, self.die.marks))}}}"
        return f"d{str(self.die.sides) * self.digits}"

    def __str__(self) -> str:
        return self._written(f"{self.keep}{self.kept}")

    @property
    def spoken(self) -> str:
        """For somebody who doesn't know the notation. It reads back as the same dice."""
        return self._written(f" keep {'highest' if self.keep == 'kh' else 'lowest'} {self.kept}")

    def _written(self, keeping: str) -> str:
        keep = keeping if self.keep else ""
        test = f"{self.test}{self.target}" if self.test else ""
        return f"{self.count}{self.die_name}{keep}{test}"

    def numbers(self, faces: Sequence[int]) -> list[int]:
        if self.digits == 1:
            return list(faces)
        starts = range(0, len(faces), self.digits)
        return [int("".join(map(str, faces[start : start + self.digits]))) for start in starts]

    def worth(self, number: int) -> int:
        """What one kept die adds: its number, or 1 for a success."""
        if not self.test:
            return number
        return int(number >= self.target if self.test == ">=" else number <= self.target)

    def kept_of(self, numbers: Sequence[int]) -> list[int]:
        """The places of those that are kept, in the order rolled."""
        places = sorted(range(len(numbers)), key=numbers.__getitem__, reverse=self.keep == "kh")
        return sorted(places[: self.kept] if self.keep else places)

    def value(self, faces: Sequence[int]) -> int:
        numbers = self.numbers(faces)
        return self.sign * sum(self.worth(numbers[place]) for place in self.kept_of(numbers))

    def examples(self) -> dict[int, list[int]]:
        """Each value, with faces that would give it. Empty if there are too many."""
        one = {self.numbers(faces)[0]: list(faces) for faces in product(self.die.faces, repeat=self.digits)}
        kept = self.kept if self.keep else self.count
        dropped = one[min(one) if self.keep == "kh" else max(one)] * (self.count - kept)
        worths = {self.sign * self.worth(number): faces for number, faces in one.items()}
        return _added([{0: dropped}, *[worths] * kept])

    def sorted_out(self, throw: Throw) -> list[Throw]:
        """As a player would lay them out: successes lit, and failures and dropped dice dimmed."""
        if not (self.keep or self.test) or throw.source == "result":
            return [throw]
        numbers = self.numbers(throw.faces)
        kept = set(self.kept_of(numbers))
        dimmed = min(self.die.faces) - 1
        lighting = {"kept": None, "successes": max(self.die.faces), "failures": dimmed, "dropped": dimmed}
        heaps: dict[str, list[int]] = {heap: [] for heap in lighting}
        for place, number in enumerate(numbers):
            heap = "kept" if place in kept else "dropped"
            if self.test and place in kept:
                heap = "successes" if self.worth(number) else "failures"
            heaps[heap] += throw.faces[place * self.digits : (place + 1) * self.digits]
        return [
            throw.model_copy(
                update={"label": f"{throw.label}: {heap}", "faces": faces, "scores": lighting[heap]}
            )
            for heap, faces in heaps.items()
            if faces
        ]


def _added(parts: Iterable[dict[int, list[int]]]) -> dict[int, list[int]]:
    """Each sum of one value from every part, with those values' faces in a row."""
    sums: dict[int, list[int]] = {0: []}
    for part in parts:
        ways = {total + value: (total, value) for total in sums for value in part}
        if len(ways) > _MOST_TOTALS:
            return {}
        sums = {new: sums[total] + part[value] for new, (total, value) in ways.items()}
    return sums


@dataclass(frozen=True, slots=True)
class Expression:
    """Make one with `parse_dice`.

    >>> best_three = parse_dice("4D6 kh3 + 1")
    >>> str(best_three), best_three.total([1, 4, 4, 6])
    ('4d6kh3+1', 15)
    """

    terms: tuple[Term, ...] = ()
    plus: int = 0

    def __str__(self) -> str:
        return self._joined(str)

    @property
    def spoken(self) -> str:
        return self._joined(lambda term: term.spoken)

    def _joined(self, written: Callable[[Term], str]) -> str:
        text = "".join(f"{'+' if term.sign > 0 else '-'}{written(term)}" for term in self.terms)
        return (f"{text}{self.plus:+}" if self.plus else text).removeprefix("+")

    @property
    def dice(self) -> list[Die]:
        """Every die that is thrown, in the order written."""
        return [term.die for term in self.terms for _ in range(term.count * term.digits)]

    @property
    def counts_successes(self) -> bool:
        return all(term.test for term in self.terms)

    def pools(self, owner: str, meaning: str) -> list[Pool]:
        """For a `Roll`: one for each term."""
        return [Pool(owner, str(term), term.die, term.count * term.digits, meaning) for term in self.terms]

    def results(self) -> list[Outcomes]:
        """For a step's own `results`, so that real dice can be entered as just their total.

        >>> [(one.question, one.note, [*one.choices]) for one in parse_dice("2d3+1").results()]
        [('Total', 'before the +1', ['2', '3', '4', '5', '6'])]
        """
        totals = _added(term.examples() for term in self.terms) if self.dice[1:] else {}
        choices = {}
        for total in sorted(totals):
            faces = iter(totals[total])
            choices[str(total).replace("-", "−")] = {
                index: list(islice(faces, term.count * term.digits)) for index, term in enumerate(self.terms)
            }
        note = f"before the {signed(self.plus)}" if self.plus else ""
        return [Outcomes("Successes" if self.counts_successes else "Total", choices, note)] if choices else []

    def values(self, rolled: Rolled | Sequence[int]) -> list[int]:
        """What each term comes to, from the answer to that roll or from all its faces in order."""
        if isinstance(rolled, Rolled):
            rolled = [face for throw in rolled.throws for face in throw.faces]
        faces = iter(rolled)
        return [term.value([next(faces) for _ in range(term.count * term.digits)]) for term in self.terms]

    def total(self, rolled: Rolled | Sequence[int]) -> int:
        return sum(self.values(rolled)) + self.plus

    def shown(self, rolled: Rolled) -> list[Throw]:
        """For `say(dice=...)`."""
        thrown = zip(self.terms, rolled.throws, strict=True)
        return [heap for term, throw in thrown for heap in term.sorted_out(throw)]

    def read(self, typed: str) -> list[int]:
        """What real dice showed, in the order written.

        >>> parse_dice("d66").read("35"), parse_dice("d%+d6").read("70 3, 2")
        ([3, 5], [73, 2])
        """
        dice = self.dice
        words = face_words(dice, typed)
        if len(words) != len(dice):
            raise Refusal(f"That is {counted(len(words), 'die', 'dice')}, and this roll takes {len(dice)}.")
        return [die.read(word) for die, word in zip(dice, words, strict=True)]


@lru_cache(256)
def parse_dice(written: str) -> Expression:
    """Letter case and spaces make no difference. Raises a `Refusal` that names what is wrong."""
    if len(written) > LONGEST:
        raise Refusal(f"Dice are limited to {LONGEST} characters, and that has {len(written):,}.")
    text = "".join(unicodedata.normalize("NFKC", written).translate(_TYPESET).lower().split())
    terms = []
    plus = 0
    place = 0
    while place < len(text):
        found = _TERM.match(text, place)
        if not found:
            raise Refusal(f"Write dice as d20, 3d6+1, 4d6 keep 3 or 10d6>=4, not “{text[place:][:40]}”.")
        if found["number"]:
            plus += int(found["sign"] + found["number"])
        else:
            terms.append(_term(found))
        place = found.end()
    if not terms:
        raise Refusal("There are no dice to roll. Write them as d20 or 3d6+1.")
    if (dice := sum(term.count * term.digits for term in terms)) > MOST_DICE:
        raise Refusal(f"A roll is limited to {MOST_DICE:,} dice, and that has {dice:,}.")
    if abs(plus) > LARGEST_NUMBER:
        raise Refusal(f"At most {LARGEST_NUMBER:,} can be added or taken away.")
    return Expression(tuple(terms), plus)


def _term(found: re.Match[str]) -> Term:
    count = int(found["count"] or 1)
    if count < 1:
        raise Refusal(f"The number of dice must be from 1 to {MOST_DICE:,}, not 0.")
    keep, kept = _keeping(found, count)
    digits = {"66": 2, "666": 3}.get(found["die"], 1)
    tests: dict[str, Test] = {">=": ">=", "<=": "<="}
    return Term(
        count,
        D6 if digits > 1 else _die(found["die"]),
        digits,
        keep,
        kept,
        tests.get(found["test"], ""),
        int(found["target"] or 0),
        -1 if found["sign"] == "-" else 1,
    )


def _keeping(found: re.Match[str], count: int) -> tuple[Keep, int]:
    """Unless it is said which, the highest are kept and the lowest dropped."""
    if not found["keep"]:
        return "", 1
    end, drops = found["last"] or found["end"] or found["keep"], found["keep"].startswith("d")
    named = int(found["kept"] or 1)
    kept = count - named if drops else named
    if not 1 <= kept <= count:
        raise Refusal(f"You can't {'drop' if drops else 'keep'} {named} of {counted(count, 'die', 'dice')}.")
    return "kl" if end in (_HIGH if drops else _LOW) else "kh", kept


def _die(name: str) -> Die:
    if name in ("%", "00"):
        return D100
    if name == "av":
        return AVERAGE
    if name.startswith("{"):
        return _custom_die(name[1:-1].split(","))
    if not 2 <= int(name) <= MOST_SIDES:
        raise Refusal(f"The number of sides must be from 2 to {MOST_SIDES}, not {name[:20]}.")
    return Die(int(name))


def _custom_die(faces: list[str]) -> Die:
    if len(faces) < 2:
        raise Refusal("A die needs two faces or more, with commas between them, as in d{0,0,1,2}.")
    for face in faces:
        if not re.fullmatch(r"[+-]?[0-9]+", face) or abs(int(face)) > LARGEST_FACE:
            raise Refusal(
                f"A face is a whole number from −{LARGEST_FACE} to {LARGEST_FACE}, not “{face[:20]}”."
            )
    return Die(len(faces), "custom", tuple(map(int, faces)))
