"""Taking up a game that was begun on paper."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from referee.engine.events import TurnBegan
from referee.engine.narration import Say
from referee.engine.scene import Scene
from referee.games.aggression.rules.turns import NextMove
from referee.games.aggression.screens.scene import scene_of
from referee.games.aggression.settings import MOST_TROOPS
from referee.games.aggression.world import AggressionWorld, Holding, Steps
from referee.kit.painting import LAND, Canvas, Fact, Finding, Kind, Layer, Number, Painting, Pick, Position

TROOPS, STRUCK = "troops", "struck"
_PHASES = {"deployment": "Deployment", "attack": "Attack"}


class AggressionCanvas(Canvas[AggressionWorld]):
    territory: ClassVar[tuple[str, str]] = ("region", "regions")
    unpainted: ClassVar[str] = "Regions that you leave alone are empty."

    def palette(self) -> Sequence[Layer]:
        troops = Kind(TROOPS, "troop", icon="pencil", most=MOST_TROOPS)
        struck = Kind(STRUCK, "crossed out", icon="cross", role="mark", most=1)
        return [Layer(LAND, "Region", [troops, struck], typed=TROOPS, assumed=TROOPS)]

    def _left(self, position: Position, seat: str) -> int:
        return max(self.world.settings.troops - position.pieces(seat)[TROOPS], 0)

    def facts(self, position: Position) -> Iterator[Fact]:
        world, struck = self.world, sum(stack.count(STRUCK) for stack in position.stacks)
        room = len(position.stacks) < len(world.board.at)
        deploying = room and not struck and any(self._left(position, seat) for seat in world.seats)
        yield self.seat("mover", "To move", world.seats)
        yield Pick(
            name="phase", label="Phase", options=_PHASES, usual="deployment" if deploying else "attack"
        )
        yield self.seat("first", "Went first", world.seats, rule="4 7")
        yield self.turn((len(position.stacks) + struck) // 2 + 1)
        for seat in world.seats if position.pick("phase") == "deployment" else ():
            label, left = f"{world.name(seat)}'s reserve", self._left(position, seat)
            yield Number(name=f"reserve {seat}", label=label, usual=left, most=MOST_TROOPS, rule="3")

    def findings(self, position: Position) -> Iterator[Finding]:
        world, deploying = self.world, position.pick("phase") == "deployment"
        for stack in position.stacks:
            if not stack.count(TROOPS):
                yield self.at(stack, "a region is taken with at least 1 troop.", "G2")
            if stack.count(STRUCK) and deploying:
                yield self.at(stack, "it is crossed out before any attack.", "7", impossible=False)
        for seat in world.seats:
            total = position.pieces(seat)[TROOPS] + position.number(f"reserve {seat}")
            lost_some = not deploying and len(position.stacks) == len(world.board.at)
            if total > world.settings.troops or (total < world.settings.troops and not lost_some):
                text = f"{world.name(seat)}'s troops come to {total}, and a side has {world.settings.troops}."
                yield Finding(text, "3", impossible=False)

    def lay(self, world: AggressionWorld, position: Position) -> None:
        world.holdings = {
            stack.place: Holding(owner=stack.owner, troops=troops, struck=bool(stack.count(STRUCK)))
            for stack in position.stacks
            if (troops := stack.count(TROOPS))
        }

    def scene(self, world: AggressionWorld) -> Scene:
        return scene_of(world, world.holdings)

    def go_on(self, position: Position, say: Say) -> Steps:
        world = self.world
        world.phase = "deployment" if position.pick("phase") == "deployment" else "attack"
        world.first, world.mover = position.pick("first"), position.pick("mover")
        world.reserves = {seat: position.number(f"reserve {seat}") for seat in world.seats}
        world.spent = [seat for seat in (world.first, world.other(world.first)) if not world.reserves[seat]]
        world.corrected = any(holding.struck for holding in world.holdings.values())
        if world.mover == world.first:
            # The next move begins the turn.
            world.turn = position.number("turn") - 1
        else:
            world.turn, world.moved = position.number("turn"), [world.first]
            say(f"Turn {world.turn}: {world.phase}.", depth="detail", event=TurnBegan())
        return [NextMove()]


class FromPosition(Painting[AggressionWorld], saved_as="aggression.FromPosition"):
    canvas: ClassVar[type[AggressionCanvas]] = AggressionCanvas
