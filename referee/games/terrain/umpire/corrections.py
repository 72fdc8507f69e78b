"""What the GM may do at any time: turn the field round, or call the selection off."""

from collections.abc import Iterable, Sequence
from typing import ClassVar, Literal

from referee.engine.blocks import Text
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.scene import Icon
from referee.games.terrain.rulebook import cite
from referee.games.terrain.rules.claims import claiming, claims_in
from referee.games.terrain.world import TerrainWorld
from referee.kit.correction import Correction, Statement
from referee.kit.facts import Part, action
from referee.kit.page import Page
from referee.kit.steps import DecideErrand, Steps


class Correct(Correction[TerrainWorld], saved_as="terrain.Correct"):
    def facts(self, world: TerrainWorld, at: str) -> Sequence[Part]:
        def turn_round(_: str) -> None:
            world.turned_round = not world.turned_round

        undo = Text(
            "A hand, a pick or a result is put right by undoing it. The deal stays the same.", "muted"
        )
        if [len(cards) for cards in claims_in(world.claims).held.values()] != [1]:
            return [Text("No field is waiting to be fought over."), undo]
        return [
            action("Is the field the wrong way up?", "field", turn_round, {"turn": "Turn the field round"}),
            undo,
        ]

    def describe(self, world: TerrainWorld) -> Iterable[Statement]:
        lies = "turned round, so that north is south" if world.turned_round else "as it was laid"
        return [Statement("field", "the field", lies)]


class CallOff(DecideErrand[TerrainWorld, Literal[True]], saved_as="terrain.CallOff"):
    title = "Call it off"
    icon: ClassVar[Icon] = "cross"
    key = "end"
    what = "end of the selection"

    def show(self, world: TerrainWorld, page: Page[Literal[True]]) -> Form:
        end = page.submit("Call it off", answer=True, tone="danger")
        form = Form("End this selection, and put its cards back in the pool?", [], [end], rule=cite("T13"))
        if claims_in(world.claims).fought:
            struck = "The battle's result is struck out too. To keep it, name the field instead."
            form.blocks.append(Text(struck, "warning"))
        return form

    def carry_out(self, world: TerrainWorld, answer: Literal[True], say: Say) -> Steps[TerrainWorld]:
        with claiming(world) as claims:
            struck = " The battle's result is struck out." if claims.fought else ""
            claims.held.clear()
            claims.fought.clear()
        say(f"The selection is called off, and its cards go back to the pool.{struck}", rule=cite("T13"))
        world.unfought = True
        world.winners = []
        return []
