"""What the map games' errands share when a player comes or goes."""

from typing import ClassVar, Generic

from referee.engine.asks import Ask, Decision
from referee.engine.blocks import Block, Button, Choices, Draft, Text
from referee.engine.errors import Refusal
from referee.engine.forms import Form
from referee.engine.scene import Icon
from referee.engine.step import Errand, W
from referee.engine.world import GM, LONGEST_NAME, World


def check_newcomer(world: World, name: str) -> None:
    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise Refusal(f"Give the new player a name, of up to {LONGEST_NAME} ordinary characters.")
    if any(player.name.casefold() == name.casefold() for player in world.players):
        raise Refusal(f"Another player is already called {name}.")


class Leaving(Errand[W], Generic[W]):
    """The GM names who is leaving for good. Each game says what becomes of their pieces."""

    title: ClassVar[str] = "A player leaves"
    icon: ClassVar[Icon] = "retreat"
    rule: ClassVar[str]
    sequel: ClassVar[str]

    def playing(self, world: W) -> list[str]:
        raise NotImplementedError

    def becomes(self, world: W) -> str:
        return self.sequel

    def asks(self, world: W) -> dict[str, Ask]:
        return {"seat": Decision(GM, "departure", str)}

    def check(self, world: W, key: str, answer: str) -> None:
        if answer not in self.playing(world):
            raise Refusal("That player is not in the game.")

    def form(self, world: W, key: str, draft: Draft) -> Form:
        seats = [Button(world.name(seat), answer=seat, owner=seat, key=seat) for seat in self.playing(world)]
        blocks: list[Block] = [Choices("", seats, 2), Text(self.becomes(world), "muted")]
        return Form("Who is leaving for good?", blocks, rule=self.rule)
