"""A game may keep things at the club between games, as terrain selection keeps its cards.

Its `Game.keeper` names a `Keeper`, which is told of whatever bears on them. Any game may borrow such things,
and notes them in its world's `claims`, so every keeper is asked about every game.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from pkgutil import resolve_name
from secrets import token_hex
from typing import Any, ClassVar

from referee.engine.dice import RandomSource
from referee.engine.step import Step
from referee.engine.words import listed
from referee.engine.world import Model, World
from referee.games.registry import all_games, all_tools
from referee.kit.game import Game
from referee.sitting.sitting import Sitting
from referee.store.club import Club
from referee.store.holdings import Holdings
from referee.store.journal import Journal
from referee.store.tables import EntryRow

Sheets = dict[str, Callable[[], str]]
"""Each print sheet's title, and the function that makes its page."""


@dataclass(frozen=True, slots=True)
class Exhibit:
    """A picture with a few words, for the gazette."""

    subject: object
    kicker: str
    title: str
    paragraphs: list[str]


class Keeper:
    """Override what applies."""

    documents: ClassVar[Mapping[str, type[Model]]] = {}
    """The kinds of the club's documents that travel in an export, each with the model that checks it."""
    signed_noun: ClassVar[str] = ""
    """What it calls one of the things that players sign."""

    def lend(self, club: Club, game: str, world: World, step: Step[Any], rng: RandomSource) -> object:
        """The answer to a decision that is put to `CLUB`, or None if the step is not one of its own."""
        return None

    def check_undo(self, club: Club, journal: Journal, game: str, now: World, earlier: World) -> None:
        """Refuse an undo that would take back what has since gone to another game."""

    def signed_by(self, club: Club, name: str) -> list[str]:
        """The ids of the things that bear a player's name."""
        return []

    def sign_over(self, club: Club, was: str, now: str, but: Collection[str] = ()) -> None:
        """Put them under a new name."""

    def lost_with(self, club: Club, game: str) -> list[str]:
        """What deleting a game takes with it, in sentences."""
        return []

    def lost_by_restoring(self, now: Holdings, then: Holdings) -> list[str]:
        """What going back to a backup takes, in sentences."""
        return []

    def check_claims(self, claims: Mapping[str, Any]) -> None:
        """Raise if an imported game's claims can't be read."""

    def make_room(self, ours: Club, theirs: Club) -> list[str]:
        """Change `theirs` so that it can be imported into `ours`, and say what the GM should know."""
        return []

    def sheets(self, club: Club, sitting: Sitting) -> Sheets:
        return {}

    def exhibits(self, club: Club, first: World, last: World) -> dict[str, list[Exhibit]]:
        """The gazette's sections, by heading, on what a game left to the club between two positions."""
        return {}


def scenario_kind(game: Game[Any]) -> str:
    return f"scenario of {game.name}"


class _ScenarioKeeper(Keeper):
    def __init__(self, game: Game[Any]) -> None:
        self._kind = scenario_kind(game)

    def lost_by_restoring(self, now: Holdings, then: Holdings) -> list[str]:
        kept = then.of_kind(self._kind)
        changed = [
            f"“{one['title']}”" for key, one in now.of_kind(self._kind).items() if kept.get(key) != one
        ]
        noun = "scenario" if len(changed) == 1 else "scenarios"
        return [f"You lose the work since on the {noun} {listed(changed)}."] if changed else []

    def make_room(self, ours: Club, theirs: Club) -> list[str]:
        here, said = ours.all(self._kind), []
        for key, document in theirs.all(self._kind).items():
            if document in here.values() or key in here:
                theirs.remove(self._kind, [key])
            if document not in here.values() and key in here:
                theirs.put(self._kind, {token_hex(5): document})
                said.append(f"Its scenario “{document['title']}” differs from yours, and is kept beside it.")
        return said


def keepers() -> list[Keeper]:
    games = (*all_games(), *all_tools())
    libraries = [_ScenarioKeeper(game) for game in games if game.scenarios]
    return [*(resolve_name(game.keeper)() for game in games if game.keeper), *libraries]


def kept_documents() -> dict[str, type[Model]]:
    """Each kind that games keep, with the model that checks it."""
    scenarios = {scenario_kind(game): game.scenarios.model for game in all_games() if game.scenarios}
    return {kind: model for keeper in keepers() for kind, model in keeper.documents.items()} | scenarios


def lend(club: Club, game: str, world: World, step: Step[Any], rng: RandomSource) -> object:
    for keeper in keepers():
        if (loan := keeper.lend(club, game, world, step, rng)) is not None:
            return loan
    raise LookupError(f"The club has nothing for {step.saved_as}")


def check_undo(club: Club, journal: Journal, game: str, now: World, earlier: World) -> None:
    if earlier.claims:
        for keeper in keepers():
            keeper.check_undo(club, journal, game, now, earlier)


def signed_by(club: Club, name: str) -> list[str]:
    return [thing for keeper in keepers() for thing in keeper.signed_by(club, name)]


def sign_over(club: Club, was: str, now: str, but: Collection[str] = ()) -> None:
    for keeper in keepers():
        keeper.sign_over(club, was, now, but)


def sign_back(club: Club, undone: EntryRow, now: World, earlier: World) -> None:
    """After a renaming is undone. Whatever had the new name before it keeps that name."""
    if "had_cards" in undone.input:
        seat = undone.input["rename"]
        sign_over(club, now.name(seat), earlier.name(seat), but=undone.input["had_cards"])
