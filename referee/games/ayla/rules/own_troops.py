"""Y43: the kinds of stand that a club adds to the author's five."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, Literal, get_args

from pydantic import field_validator

from referee.boards.model import Board
from referee.engine.errors import Refusal
from referee.engine.scene import Icon
from referee.engine.words import counted, folded, sentence
from referee.engine.world import setting
from referee.games.ayla.rules.roster import AUTHORS_TROOPS, Roster, Troop, roster_of
from referee.games.ayla.rules.stands import LONGEST_KIND, singular
from referee.kit.entries import Entry, Option

MOST_OWN_KINDS = 12

TroopIcon = Literal[
    "",
    "elephant",
    "camel",
    "chariot",
    "engine",
    "archer",
    "light-horse",
    "slinger",
    "javelins",
    "axe",
    "sword",
    "galley",
    "standard",
]
_CLUES: dict[TroopIcon, str] = {
    "elephant": "elephant mammoth",
    "camel": "camel dromedar",
    "chariot": "chariot wagon",
    "engine": "engine catapult ballist onager artiller scorpion siege",
    "light-horse": "horse cavalry rider lancer knight cataphract",
    "archer": "archer bow",
    "slinger": "sling",
    "javelins": "javelin peltast skirmish spear velite hoplite",
    "axe": "axe warband",
    "sword": "sword legion guard",
    "galley": "galley ship trireme fleet marine",
}
"""Parts of a name that suggest each icon."""
_OTHER_PIECES = ("marker", "road", "unrest marker", "the outlaws")


def icon_for(name: str) -> Icon:
    """
    >>> icon_for("War elephants"), icon_for("horse archers"), icon_for("levies")
    ('elephant', 'light-horse', 'standard')
    """
    fitting = (icon for icon, clues in _CLUES.items() if any(clue in folded(name) for clue in clues.split()))
    return next(fitting, "standard")


class OwnTroop(Entry):
    noun = "a kind of stand"
    blank: ClassVar[Mapping[str, Any]] = {"name": "", "price": 20, "dice": 2}

    name: str = setting(..., "Name", "Y43", description="elephants", max_length=LONGEST_KIND)
    short: str = setting("", "Abbreviation", "Y43", description="EL, or leave it empty", max_length=4)
    price: int = setting(..., "Price", "Y43", ge=1, le=999)
    dice: int = setting(..., "Hit dice", "Y43", ge=1, le=10)
    becomes: str | None = setting(None, "A hit makes it", "Y43")
    moves: bool = setting(True, "It moves", "Y43", description="If not, it is a garrison, as pikes are")
    icon: TroopIcon = setting("", "Icon", "Y43")

    @field_validator("name")
    @classmethod
    def _is_a_name(cls, name: str) -> str:
        name = " ".join(name.split())
        if not name.isprintable() or not any(map(str.isalpha, name)):
            raise ValueError("it needs a name, in ordinary letters")
        if name.lower() in _OTHER_PIECES:
            raise ValueError(f"“{name}” is already something else on the table")
        return name

    @field_validator("short")
    @classmethod
    def _is_letters(cls, short: str) -> str:
        if short.strip() and not short.strip().isalpha():
            raise ValueError("it must be letters only")
        return short.strip()

    @classmethod
    def options(cls, field: str, others: Sequence[Mapping[str, Any]], board: Board | None) -> list[Option]:
        if field == "icon":
            drawn = [Option(icon, sentence(icon.replace("-", " ")), icon) for icon in get_args(TroopIcon)[1:]]
            return [Option("", "By its name"), *drawn]
        if field != "becomes":
            return []
        kinds = {troop.name: troop.icon for troop in AUTHORS_TROOPS}
        kinds |= {o["name"]: o.get("icon") or icon_for(o["name"]) for o in others if o["name"].strip()}
        return [
            Option(None, "Destroyed", "cross"),
            *(Option(k, sentence(k), icon) for k, icon in kinds.items()),
        ]

    def in_words(self) -> str:
        fate = f"a hit makes it {self.becomes}" if self.becomes else "a hit destroys it"
        fixed = "" if self.moves else ", never moves"
        return f"{self.price} gold, {counted(self.dice, 'die', 'dice')}, {fate}{fixed}"

    def picture(self) -> Icon:
        return self.icon or icon_for(self.name)


def with_own_troops(five: Sequence[Troop], own: Sequence[OwnTroop]) -> Roster:
    """Raises `ValueError`, with the cause, if the club's kinds can't be played with."""
    if not own:
        return roster_of(tuple(five))
    troops = list(five)
    for troop in own:
        short = troop.short or _free_short_name(troop.name, [*troops, *own])
        troops.append(Troop(troop.name, short, troop.price, troop.dice, None, troop.moves, troop.picture()))
        _check_names(troops)
    # Only now is every name known, and a hit may lead to a kind further down the list.
    named = roster_of(tuple(troops)).named
    for index, troop in enumerate(own, len(five)):
        if troop.becomes and troop.becomes.strip():
            if (kind := named(troop.becomes)) is None:
                raise ValueError(
                    f"a hit turns {troop.name} into “{troop.becomes[:40]}”, which is no kind of stand"
                )
            troops[index] = troops[index]._replace(becomes=kind)
    _check_chains({troop.name: troop.becomes for troop in troops})
    return roster_of(tuple(troops))


def _free_short_name(name: str, others: Sequence[Troop | OwnTroop]) -> str:
    taken = {singular(other.short.lower()) for other in others}
    shorts = list(_short_names(name))
    return next((short for short in shorts if singular(short.lower()) not in taken), shorts[0])


def _short_names(name: str) -> Iterator[str]:
    """
    >>> list(_short_names("war elephants"))[:3]
    ['WE', 'WA', 'WAR']
    """
    words = "".join(letter if letter.isalpha() else " " for letter in name.upper()).split()
    letters = "".join(words)
    if len(words) > 1:
        yield "".join(word[0] for word in words[:3])
    yield from (letters[:2], letters[:3], letters[:4])


def _check_names(troops: list[Troop]) -> None:
    """The newest kind's two names must mean it, and nothing that was there before it."""
    newest, before, after = troops[-1], roster_of(tuple(troops[:-1])), roster_of(tuple(troops))
    for written in (newest.name, newest.short):
        if taken := before.named(written):
            raise ValueError(f"“{written}” already means {taken}, so one of them needs another name")
        try:
            after.read(f"1 {written}")
        except Refusal:
            raise ValueError(f"“{written}” can't be read in a list of stands") from None


def _check_chains(becomes: Mapping[str, str | None]) -> None:
    for kind in becomes:
        chain = [kind]
        while after := becomes[chain[-1]]:
            if after in chain:
                loop = ", then ".join([*chain[chain.index(after) + 1 :], after])
                raise ValueError(f"hits turn {after} into {loop} again, so the chain never ends")
            chain.append(after)
