"""What the GM may do at any time: put a name right, or call the selection off."""

from typing import ClassVar

from referee.engine.asks import Answers, Ask, Decision
from referee.engine.blocks import Block, Button, Draft, Field, Text
from referee.engine.errors import Refusal
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.scene import Icon
from referee.engine.step import Errand, Step
from referee.engine.world import GM, LONGEST_NAME
from referee.games.terrain.claims import claiming
from referee.games.terrain.rulebook import cite
from referee.games.terrain.world import TerrainWorld


class Correct(Errand[TerrainWorld]):
    title: ClassVar[str] = "Correct"
    icon: ClassVar[Icon] = "pencil"

    def asks(self, world: TerrainWorld) -> dict[str, Ask]:
        return {"names": Decision(GM, "correction", dict[str, str])}

    def form(self, world: TerrainWorld, key: str, draft: Draft) -> Form:
        names = {player.seat: str(draft.get(player.seat, player.name)) for player in world.players}
        blocks: list[Block] = [Field(p.seat, f"{p.seat.title()} player", value=p.name) for p in world.players]
        blocks.append(
            Text("To change a hand, a pick or the result, undo it. The deal stays the same.", "muted")
        )
        return Form(
            "Put the players' names right.", blocks, [Button("Correct", answer=names, tone="primary")]
        )

    def check(self, world: TerrainWorld, key: str, answer: dict[str, str]) -> None:
        if not set(answer) <= set(world.seats):
            raise Refusal("Only the players in this game can be renamed.")
        if not all(0 < len(name.strip()) <= LONGEST_NAME for name in answer.values()):
            raise Refusal(f"A name has 1 to {LONGEST_NAME} characters.")

    def resolve(self, world: TerrainWorld, answers: Answers, say: Say) -> list[Step[TerrainWorld]]:
        for player in world.players:
            if (name := answers["names"].get(player.seat, player.name).strip()) != player.name:
                say(f"Correction: {player.name} is now called {name}.", tag="correction", seats=[player.seat])
                player.name = name
        return []


class CallOff(Errand[TerrainWorld]):
    title: ClassVar[str] = "Call it off"
    icon: ClassVar[Icon] = "cross"

    def asks(self, world: TerrainWorld) -> dict[str, Ask]:
        return {"end": Decision(GM, "end of the selection", bool)}

    def form(self, world: TerrainWorld, key: str, draft: Draft) -> Form:
        end = Button("Call it off", answer=True, tone="danger")
        return Form("End this selection, and put its cards back in the pool?", [], [end], rule=cite("T13"))

    def resolve(self, world: TerrainWorld, answers: Answers, say: Say) -> list[Step[TerrainWorld]]:
        if answers["end"]:
            with claiming(world) as claims:
                claims.held.clear()
            say("The selection is called off, and its cards go back to the pool.", rule=cite("T13"))
            world.winners = []
        return []
