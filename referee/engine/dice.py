"""Dice, the pools in which they are rolled, and what they showed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, Protocol, TypeVar

from referee.engine.errors import Refusal
from referee.engine.words import counted, listed
from referee.engine.world import Model
from referee.old_names import old_names_of

if not TYPE_CHECKING:
    __getattr__ = old_names_of(__name__)

Source = Literal["app", "table", "result"]
"""Who made a roll: the app, real dice typed as faces, or real dice typed as just their result."""

SOURCES: dict[Source, str] = {"app": "app's dice", "table": "table's dice", "result": "entered as a result"}


@dataclass(frozen=True, slots=True)
class Die:
    """A kind of die, such as `Die(20)`."""

    sides: int
    colour: str = ""
    """A custom die's own colour. A plain die takes its owner's."""
    marks: tuple[int, ...] = ()
    """A custom die's faces, in the order in which an ordinary die stands in for them."""

    @property
    def faces(self) -> tuple[int, ...]:
        return self.marks or tuple(range(1, self.sides + 1))

    @property
    def name(self) -> str:
        return f"{self.colour} d{self.sides}".strip()

    @property
    def blank(self) -> int:
        """Stands for a die that is not yet rolled: a number that it doesn't have."""
        return min(self.faces) - 1 if 0 in self.marks else 0

    def face(self, position: int) -> int:
        """The face at a position counted from 1."""
        return self.marks[position - 1] if self.marks else position

    def read(self, typed: str | int) -> int:
        """A face as people write it.

        >>> D10.read("0"), D100.read("00"), D100.read("07")
        (10, 100, 7)
        """
        text = str(typed).replace("−", "-")
        if re.fullmatch(r"-?[0-9]{1,4}", text):
            face = int(text)
            if face == 0 and self.sides in (10, 100) and not self.marks:
                return self.sides
            if face in self.faces:
                return face
        faces = sorted(set(self.faces))
        unbroken = faces[-1] - faces[0] == len(faces) - 1
        shown = f"{faces[0]} to {faces[-1]}" if unbroken else listed(map(str, faces), "or")
        raise Refusal(
            f"{'An' if self.name[0] in 'aeiou' else 'A'} {self.name} shows {shown}, not “{text[:20]}”."
        )

    def read_run(self, typed: str) -> list[int]:
        """Several faces, spaced, or in one run of digits where that is unambiguous.

        >>> D10.read_run("1, 0 10"), D10.read_run("103")
        ([1, 10, 10], [1, 10, 3])
        """
        words = re.findall(r"[^\s,;]+", typed)
        if len(words) == 1 and max(self.faces) <= 10:
            words = list(words[0])
        return [self.read(word) for word in words]


D6 = Die(6)
"""The ordinary die."""
D10 = Die(10)
D20 = Die(20)
D100 = Die(100)


def face_words(dice: Sequence[Die], typed: str) -> list[str]:
    """What was typed for these dice, as a word for each if it can be read so. The caller counts them.

    Small dice may be run together, and each d100 may be a tens die and a units die.

    >>> face_words([D6, D10], "30"), face_words([D100, D100], "70 3, 00 0")
    (['3', '0'], ['73', '00'])
    """
    words = re.findall(r"[^\s,;]+", typed)
    if len(words) < len(dice) and all(0 <= face <= 10 for die in set(dice) for face in die.faces):
        digits = list("".join(words))
        # Among spaced faces, "10" is ten.
        if len(words) == 1 or (len(digits) == len(dice) and "10" not in words):
            return digits
    if D100 in dice and len(words) == len(dice) + dice.count(D100):
        left = iter(words)
        return [_percentile(next(left), next(left)) if die == D100 else next(left) for die in dice]
    return words


def _percentile(tens: str, units: str) -> str:
    if not re.fullmatch(r"[0-9]0?", tens) or not re.fullmatch(r"[0-9]|10", units):
        raise Refusal(f"A tens die shows 00 to 90 and a units die 0 to 9, not “{tens[:20]} {units[:20]}”.")
    return tens[0] + units[-1]


@dataclass(slots=True)
class Pool:
    """Like dice that one side rolls together."""

    owner: str
    label: str
    die: Die
    count: int
    meaning: str
    """Step, place and side, as in "melee/Ito/attacker". The engine adds the turn and the occurrence."""
    scores: int | None = None
    """Faces up to this one succeed, and are drawn lit."""


class Throw(Model):
    """What one pool showed."""

    owner: str
    label: str
    die: Die
    faces: list[int]
    scores: int | None = None
    source: Source = "app"

    @property
    def rolled(self) -> list[int]:
        """Its faces, less any that are still blank."""
        return [face for face in self.faces if face != self.die.blank]

    @property
    def hits(self) -> int:
        most = self.scores or 0
        return sum(face <= most for face in self.faces)


class Rolled(Model):
    """The answer to a roll: one throw for each of its pools, in order."""

    throws: list[Throw]

    @property
    def face(self) -> int:
        """The face of a roll of one die."""
        return self.throws[0].faces[0]

    @property
    def source(self) -> Source:
        return self.throws[0].source


@dataclass(slots=True)
class Outcomes:
    """One question that lets real dice be entered as just their result.

    Each choice gives faces that would have had that result, by the index of their pool, so that
    rules only ever read faces. Those faces are never shown or counted as rolled.
    """

    question: str
    choices: dict[str, dict[int, list[int]]]
    note: str = ""
    """Follows the question, and says how to read the dice: "on 1–3, from 9 dice"."""
    faces: dict[str, str] = field(default_factory=dict)
    """For a single die, the faces that give each choice: "41–60"."""
    usual: str = ""
    """A choice that most of a roll's questions get, so that one tap may give it to all that are left."""


def span(lowest: int, highest: int) -> str:
    """
    >>> span(1, 3), span(10, 10)
    ('1–3', '10')
    """
    return str(lowest) if lowest == highest else f"{lowest}–{highest}"


def hit_outcomes(index: int, pool: Pool) -> Outcomes:
    """The question "how many hits?" for a pool that scores on low faces."""
    miss = pool.die.sides
    choices = {str(n): {index: [1] * n + [miss] * (pool.count - n)} for n in range(pool.count + 1)}
    note = f"on {span(1, pool.scores)}, from {counted(pool.count, 'die', 'dice')}" if pool.scores else ""
    return Outcomes(f"{pool.label}: hits", choices, note)


class Chance(Protocol):
    """Whoever rolls for the app. `key` says what the roll means, and is the same after a rewind."""

    def roll(self, key: str, pool: Pool) -> list[int]: ...

    def draw(self, key: str, deck: list[str], count: int) -> list[str]: ...


T = TypeVar("T")


class RandomSource(Protocol):
    """The randomness lent to bots and generators, never to rules. `random.Random` is one."""

    def random(self) -> float: ...

    def randint(self, a: int, b: int) -> int: ...

    def uniform(self, a: float, b: float) -> float: ...

    def choice(self, seq: list[T], /) -> T: ...

    def sample(self, population: list[T], k: int) -> list[T]: ...

    def shuffle(self, x: list[T]) -> None: ...
