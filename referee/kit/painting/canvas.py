"""What a game provides, so that it can be started from a position."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Generic, TypeVar

from referee.engine.errors import Refusal
from referee.engine.narration import Say
from referee.engine.scene import Scene, border_id
from referee.engine.step import Step
from referee.engine.words import counted, listed
from referee.kit.game import BoardWorld
from referee.kit.painting.facts import Fact, Number, Pick
from referee.kit.painting.palette import Layer
from referee.kit.painting.position import LAND, Position, Stack

B = TypeVar("B", bound=BoardWorld)

_MOST_NAMED = 4


@dataclass(frozen=True, slots=True)
class Finding:
    """Something impossible about a position, or only unusual."""

    text: str
    rule: str = ""
    impossible: bool = True
    stack: Stack | None = None
    fact: str = ""
    """The stack or the fact to mend."""


class Canvas(ABC, Generic[B]):
    """One game's side of the painting. Only `clear` and `go_on` change the world that it is given."""

    territory: ClassVar[tuple[str, str]] = ("territory", "territories")
    turn_word: ClassVar[str] = "turn"
    unpainted: ClassVar[str]
    """What becomes of land that is left alone, in a sentence."""

    def __init__(self, world: B) -> None:
        self.world = world

    def clear(self) -> None:
        """Take off whatever a new game's world has on the board."""

    @abstractmethod
    def palette(self) -> Sequence[Layer]:
        """The first is `LAND`."""

    def others(self) -> dict[str, str]:
        """The names of whoever can hold land, apart from the players."""
        return {}

    def holder(self, stack: Stack) -> str:
        """Who holds a stack's place in fact, where that can differ from whose it is in name."""
        return stack.owner

    @abstractmethod
    def facts(self, position: Position) -> Iterator[Fact]:
        """Those of the whole game include `turn()`."""

    @abstractmethod
    def findings(self, position: Position) -> Iterator[Finding]:
        """They are public, so none may depend on a secret."""

    @abstractmethod
    def lay(self, world: B, position: Position) -> None:
        """Put the pieces on, even those of an impossible position.

        The preview hands this a shallow copy, so it replaces fields and changes nothing inside them.
        """

    @abstractmethod
    def scene(self, world: B) -> Scene:
        """A new one, which the caller may change."""

    @abstractmethod
    def go_on(self, position: Position, say: Say) -> list[Step[B]]:
        """Once the pieces are on: put the facts into the world, and return the steps to come."""

    @cached_property
    def layers(self) -> dict[str, Layer]:
        return {layer.id: layer for layer in self.palette()}

    @cached_property
    def owners(self) -> dict[str, str]:
        return {player.seat: player.name for player in self.world.players} | self.others()

    def sites(self, layer: Layer) -> list[tuple[str, str]]:
        """Each `place` and `towards` that a stack of this layer can have."""
        board = self.world.board
        if layer.on in ("territory", "ocean"):
            return [(place.id, "") for place in (board.oceans if layer.on == "ocean" else board.territories)]
        links = [(a, b) for a, b in board.borders if board.is_lane(a, b) or not layer.lanes_only]
        if layer.on == "border":
            return [(border_id(a, b), "") for a, b in links]
        return [*links, *((b, a) for a, b in links)]

    def owners_in(self, layer: Layer) -> list[str]:
        if layer.id == LAND:
            return list(self.owners)
        return self.world.seats if layer.kinds else [""]

    def fitted(self, stack: Stack) -> Stack | None:
        """As much of a stack as this game has a place for."""
        layer = self.layers.get(stack.layer)
        if layer is None or stack.owner not in (*self.owners, ""):
            return None
        return stack.model_copy(update={"counts": {k: n for k, n in stack.counts.items() if k in layer.kind}})

    def check_shape(self, position: Position) -> None:
        """Refuse whatever no painting could have made."""
        sites = {layer.id: set(self.sites(layer)) for layer in self.layers.values()}
        for stack in position.stacks:
            layer = self.layers.get(stack.layer)
            if layer is None or (stack.place, stack.towards) not in sites[layer.id]:
                raise Refusal("That position has pieces where this game has no place for them.")
            where = self.world.board.called(stack.site)
            if stack.owner not in self.owners_in(layer):
                raise Refusal(f"{where}: that owner is not in this game.")
            if any(kind not in layer.kind or n > layer.kind[kind].most for kind, n in stack.counts.items()):
                raise Refusal(f"{where}: this game has no such piece, or not so many.")
        if len({stack.key for stack in position.stacks}) < len(position.stacks):
            raise Refusal("That position fills one place twice.")
        if not position.facts.items() <= self.completed(position).facts.items():
            raise Refusal("That position has a number or a choice that this game doesn't offer.")

    def completed(self, position: Position) -> Position:
        """With no noughts or empty forces, and every fact that applies at a value that it allows."""
        stacks = [s.model_copy(update={"counts": dict(+Counter(s.counts))}) for s in position.stacks]
        stacks = [s for s in stacks if s.layer == LAND or self._has_pieces(s)]
        whole = Position(stacks=stacks)
        # One at a time, since a fact may depend on those before it.
        for fact in self.facts(whole):
            given = position.facts.get(fact.id, fact.usual)
            whole.facts[fact.id] = given if fact.allows(given) else fact.usual
        return whole

    def _has_pieces(self, stack: Stack) -> bool:
        layer = self.layers[stack.layer]
        return not layer.kinds or any(layer.kind[kind].role != "mark" for kind in stack.counts)

    def all_findings(self, position: Position) -> list[Finding]:
        """Those of a completed position, the impossible first."""
        found = list(self.findings(position))
        for fact in self.facts(position):
            if isinstance(fact, Pick) and fact.options and not position.pick(fact.id):
                whose = f"{self.world.name(fact.seat)}'s " if fact.seat else ""
                found.append(Finding(f"Choose {whose}{fact.label.lower()}.", fact.rule, fact=fact.id))
        if not position.number("turn"):
            found.append(Finding(f"The first {self.turn_word} is {self.turn_word} 1.", fact="turn"))
        return sorted(found, key=lambda finding: not finding.impossible)

    def totals(self, position: Position, owner: str) -> tuple[str, str]:
        """An owner's land, and their pieces, in words."""
        kinds = {kind.id: kind for layer in self.layers.values() for kind in layer.kinds}
        plain = dict.fromkeys((kind.id for kind in kinds.values() if kind.role != "mark"), 0)
        for stack in position.stacks:
            for kind, count in stack.counts.items():
                if kind in plain and (self.holder(stack) or stack.owner) == owner:
                    plain[kinds[kind].like or kind] += count
        land = counted(sum(self.holder(stack) == owner for stack in position.on(LAND)), *self.territory)
        return land, listed([kinds[kind].named(n) for kind, n in plain.items() if n] or ["no pieces"])

    # The rest is for the games, to build their facts and findings from.

    def turn(self, usual: int = 1) -> Number:
        return Number(name="turn", label=self.turn_word.capitalize(), usual=usual, most=999)

    def landed(self, position: Position) -> list[str]:
        holders = set(position.holders().values())
        return [seat for seat in self.world.seats if seat in holders]

    def seat(self, name: str, label: str, seats: Sequence[str], usual: str = "", rule: str = "") -> Pick:
        options = {seat: self.world.name(seat) for seat in seats}
        return Pick(name=name, label=label, options=options, usual=usual or next(iter(seats), ""), rule=rule)

    def at(self, stack: Stack, text: str, rule: str, *, impossible: bool = True) -> Finding:
        return Finding(f"{self.world.board.called(stack.site)}: {text}", rule, impossible, stack)

    def the_landless(self, position: Position, rule: str) -> Iterator[Finding]:
        """For a game in which a player with no land is out."""
        landed, one = self.landed(position), self.territory[0]
        if len(landed) < 2:
            yield Finding(f"At least two players need a {one}, or the game is over.", rule)
            return
        for seat in self.world.seats:
            if seat not in landed:
                yield Finding(f"{self.world.name(seat)} has no {one}, and so is out.", rule, impossible=False)
        for stack in position.stacks:
            if stack.owner in self.world.seats and stack.owner not in landed:
                yield self.at(stack, f"{self.world.name(stack.owner)} is out, and can't have pieces.", rule)

    def the_unpainted(self, position: Position, fate: str, rule: str) -> Iterator[Finding]:
        """For a game in which all the land is usually somebody's."""
        board, holders = self.world.board, position.holders()
        if left := [board.called(place) for place in board.at if place not in holders]:
            if len(left) > _MOST_NAMED + 1:
                left[_MOST_NAMED:] = [f"{len(left) - _MOST_NAMED} more"]
            yield Finding(f"Not painted, and so {fate}: {listed(left)}.", rule, impossible=False)

    def past_the_limit(self, position: Position, limit: int, rule: str) -> Iterator[Finding]:
        if 0 < limit < position.number("turn"):
            text = f"The settings make {self.turn_word} {limit} the last, so this one will end the game."
            yield Finding(text, rule, impossible=False, fact="turn")
