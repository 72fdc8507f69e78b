"""The step on which such a game opens, and how a game comes to offer it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, ClassVar, Generic

from referee.engine.asks import Decision
from referee.engine.blocks import Block, Draft, Text
from referee.engine.dice import RandomSource
from referee.engine.errors import RuleError
from referee.engine.events import Noted
from referee.engine.forms import Form, View
from referee.engine.narration import Say
from referee.engine.step import Errand
from referee.engine.world import GM
from referee.kit.game import Game, Setup
from referee.kit.page import Page
from referee.kit.painting.canvas import B, Canvas
from referee.kit.painting.facts import Pick
from referee.kit.painting.facts_form import FactsForm
from referee.kit.painting.map_form import MapForm
from referee.kit.painting.position import LAND, Position, Stack
from referee.kit.painting.sketch import Cursor, Sketch
from referee.kit.steps import Decide, Steps


class Painting(Decide[B, Position], Generic[B], saved_as="painting.Painting"):
    """The step at which the GM copies the table. Subclass it, and name your `canvas`."""

    key = "position"
    corrects = True
    canvas: ClassVar[type[Canvas[Any]]]

    def ask(self, world: B) -> Decision:
        return self.decision(GM, "position")

    def check_answer(self, world: B, answer: Position) -> None:
        canvas = self.canvas(world)
        canvas.check_shape(answer)
        for finding in canvas.all_findings(canvas.completed(answer)):
            if finding.impossible:
                raise RuleError(finding.rule, finding.text)

    def show(self, world: B, page: Page[Position, Cursor]) -> Form:
        sketch = Sketch(self.canvas(world), page)
        facts = FactsForm(sketch)
        form = facts.form() if page.draft.page else MapForm(sketch).form(facts.onward())
        form.whole = form.still = True
        return form

    def shows(self, world: B) -> list[Block]:
        return [Text("The GM is copying the position from the table. Play goes on from there.")]

    def improvise(self, world: B, key: str, rng: RandomSource) -> Position:
        """The land dealt round the table, with a piece in each place."""
        canvas, places, seats = self.canvas(world), list(world.board.at), world.seats
        rng.shuffle(places)
        piece = canvas.layers[LAND].kinds[0].id
        stacks = [
            Stack(place=p, owner=seats[n % len(seats)], counts={piece: 1}) for n, p in enumerate(places)
        ]
        position = Position(stacks=stacks)
        for fact in canvas.facts(position):
            if isinstance(fact, Pick):
                untaken = (option for option in fact.options if option not in position.facts.values())
                position.facts[fact.id] = fact.usual or next(untaken)
        return position

    def carry_out(self, world: B, answer: Position, say: Say) -> Steps[B]:
        canvas: Canvas[B] = self.canvas(world)
        position = canvas.completed(answer)
        canvas.lay(world, position)
        world.being_painted = False
        text = f"The game is taken up from the table, in {canvas.turn_word} {position.number('turn')}."
        say(text, depth="headline", event=Noted(kind="deal"))
        for seat in world.seats:
            land, pieces = canvas.totals(position, seat)
            say(f"{world.name(seat)} has {land}, with {pieces}.", seats=[seat])
        return canvas.go_on(position, say)


def offering(game: Game[B], painting: type[Painting[B]]) -> Game[B]:
    """The same game, able to start from a position. Until that is in, it has a bare map and no errands."""

    def from_position(setup: Setup) -> tuple[B, Steps[B]]:
        world, _ = game.start(setup)
        painting.canvas(world).clear()
        world.being_painted = True
        return world, [painting()]

    def view(world: B, seat: str | None, look: Draft) -> View:
        if world.being_painted:
            return View("Copying the position", painting.canvas(world).scene(world))
        return game.view(world, seat, look)

    def errands(world: B, seat: str) -> Sequence[Errand[B]]:
        return () if world.being_painted else game.errands(world, seat)

    return replace(game, from_position=from_position, view=view, errands=errands)
