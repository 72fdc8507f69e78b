"""What the GM may do at any time: turn the field round, or call the selection off."""

from typing import ClassVar, Literal

from referee.engine.asks import Answers, Ask, Decision
from referee.engine.blocks import Button, Choices, Draft, Text
from referee.engine.errors import Refusal
from referee.engine.events import Corrected
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.scene import Icon
from referee.engine.step import Errand, Step
from referee.engine.world import GM
from referee.games.terrain.rulebook import cite
from referee.games.terrain.rules.claims import claiming, claims_in
from referee.games.terrain.world import TerrainWorld


class Correct(Errand[TerrainWorld], saved_as="terrain.Correct"):
    title: ClassVar[str] = "Correct"
    icon: ClassVar[Icon] = "pencil"

    def asks(self, world: TerrainWorld) -> dict[str, Ask]:
        return {"change": Decision(GM, "correction", Literal["turn round"])}

    def form(self, world: TerrainWorld, key: str, draft: Draft) -> Form:
        turn = Button("Turn the field round", answer="turn round", icon="turn", refusal=_no_field(world))
        undo = Text(
            "A hand, a pick or a result is put right by undoing it. The deal stays the same.", "muted"
        )
        return Form("Is the field the wrong way up?", [Choices("", [turn]), undo], rule=cite("12 T14"))

    def check(self, world: TerrainWorld, key: str, answer: str) -> None:
        if refusal := _no_field(world):
            raise refusal

    def resolve(self, world: TerrainWorld, answers: Answers, say: Say) -> list[Step[TerrainWorld]]:
        world.turned_round = not world.turned_round
        say(
            "Correction: the field is turned round, so that its north edge is now the south.",
            event=Corrected(subject="field"),
        )
        return []


def _no_field(world: TerrainWorld) -> Refusal | None:
    waiting = [len(cards) for cards in claims_in(world.claims).held.values()] == [1]
    return None if waiting else Refusal("No field is waiting to be fought over.")


class CallOff(Errand[TerrainWorld], saved_as="terrain.CallOff"):
    title: ClassVar[str] = "Call it off"
    icon: ClassVar[Icon] = "cross"

    def asks(self, world: TerrainWorld) -> dict[str, Ask]:
        return {"end": Decision(GM, "end of the selection", bool)}

    def form(self, world: TerrainWorld, key: str, draft: Draft) -> Form:
        end = Button("Call it off", answer=True, tone="danger")
        struck = Text("The battle's result is struck out too. To keep it, name the field instead.", "warning")
        return Form(
            "End this selection, and put its cards back in the pool?",
            [struck] if claims_in(world.claims).fought else [],
            [end],
            rule=cite("T13"),
        )

    def resolve(self, world: TerrainWorld, answers: Answers, say: Say) -> list[Step[TerrainWorld]]:
        if answers["end"]:
            with claiming(world) as claims:
                struck = " The battle's result is struck out." if claims.fought else ""
                claims.held.clear()
                claims.fought.clear()
            say(f"The selection is called off, and its cards go back to the pool.{struck}", rule=cite("T13"))
            world.unfought = True
            world.winners = []
        return []
