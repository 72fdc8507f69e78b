"""Taking up a game that is already on the table, between two rounds."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import ClassVar

from referee.engine.narration import Say
from referee.engine.scene import Scene, Spot
from referee.engine.world import NEUTRAL
from referee.games.concurrent.rules.cards import faces
from referee.games.concurrent.rules.rounds import NewRound
from referee.games.concurrent.screens.view import scene_of
from referee.games.concurrent.world import ConcurrentWorld, Steps
from referee.kit.painting import LAND, Canvas, Fact, Finding, Kind, Layer, Number, Painting, Position, Several

UNITS = "units"


class ConcurrentCanvas(Canvas[ConcurrentWorld]):
    territory: ClassVar[tuple[str, str]] = ("country", "countries")
    turn_word: ClassVar[str] = "round"
    unpainted: ClassVar[str] = "One unit is assumed if you give no number."

    def palette(self) -> Sequence[Layer]:
        return [Layer(LAND, "Country", [Kind(UNITS, "unit", icon="infantry")], typed=UNITS, assumed=UNITS)]

    def others(self) -> dict[str, str]:
        return {NEUTRAL: "Neutral"}

    def facts(self, position: Position) -> Iterator[Fact]:
        cards = dict(sorted(faces(self.world).items(), key=lambda pair: pair[1]))
        for seat in self.landed(position):
            yield Several(
                seat=seat, name="cards", label="Cards", options=cards, one="card", secret=True, rule="C5"
            )
        yield self.turn()
        yield Number(name="sets", label="Sets traded", most=999, rule="C5")

    def findings(self, position: Position) -> Iterator[Finding]:
        world, held = self.world, Counter(position.holders().values())
        yield from self.the_landless(position, "C20")
        for stack in position.stacks:
            if not stack.count(UNITS):
                yield self.at(stack, "a country holds at least 1 unit.", "6")
        yield from self.the_unpainted(position, "out of play", "2")
        if len(self.landed(position)) > 1:
            goal = world.model_copy(update={"owner": position.holders()}).goal
            for seat in world.seats:
                if held[seat] >= goal:
                    text = f"{world.name(seat)} already holds the {goal} that win at the end of a round."
                    yield Finding(text, "C21", impossible=False)
        yield from self.past_the_limit(position, world.settings.round_limit, "C23")

    def lay(self, world: ConcurrentWorld, position: Position) -> None:
        stacks = {stack.place: stack for stack in position.stacks}
        world.owner = {place: stacks[place].owner for place in world.board.at if place in stacks}
        world.units = {place: stacks[place].count(UNITS) for place in world.owner}

    def scene(self, world: ConcurrentWorld) -> Scene:
        # What isn't painted yet isn't struck out.
        spots = scene_of(world).spots
        return Scene({p: Spot(world.owner.get(p), [*spot.tokens]) for p, spot in spots.items()})

    def go_on(self, position: Position, say: Say) -> Steps:
        world = self.world
        world.hands = {seat: cards for seat in world.seats if (cards := position.several(f"{seat}/cards"))}
        world.out = [seat for seat in world.seats if seat not in world.playing]
        world.sets_traded, world.turn = position.number("sets"), position.number("turn") - 1
        return [NewRound()]


class FromPosition(Painting[ConcurrentWorld], saved_as="concurrent.FromPosition"):
    canvas: ClassVar[type[ConcurrentCanvas]] = ConcurrentCanvas
