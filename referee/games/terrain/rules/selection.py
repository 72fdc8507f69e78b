"""What the steps of one selection share. They run in any game's world, and keep everything to themselves."""

from typing import Any

from referee.engine.narration import Say
from referee.engine.step import AnyStep
from referee.engine.world import GM, Model, World
from referee.games.terrain.rules.claims import claiming
from referee.games.terrain.rules.cupboard import Measure
from referee.games.terrain.rules.field import Battlefield, Role, Seated
from referee.games.terrain.settings import TerrainSettings
from referee.kit.steps import GameStep, Steps


class Fight(GameStep[Any]):
    """The step that a selection leads to."""

    field: Battlefield | None = None
    """None if the battle goes ahead without a card."""
    hold: str = ""
    """The key under which its card is held."""

    def ground(self, world: Any) -> Battlefield | None:
        """The field as it now lies."""
        return self.field


class Selection(Model):
    teams: dict[Role, list[str]]
    """Each side's owners, its commander first."""
    then: AnyStep
    """The `Fight` that it leads to."""
    settings: TerrainSettings = TerrainSettings()
    place: str = ""
    place_name: str = ""
    hold: str = ""
    measure: Measure = "feet"

    def seat(self, world: World, role: Role) -> str:
        """Who answers for a side. The GM commands whatever is not a player's (T16)."""
        commander = self.teams[role][0]
        return commander if commander in world.seats else GM

    def seated(self, world: World, role: Role) -> Seated:
        commander = self.teams[role][0]
        return Seated(owner=commander, name=world.name(commander))

    def edges(self, world: World) -> tuple[Seated, Seated]:
        """Who has the north, and who the south (rule 11)."""
        return self.seated(world, "defender"), self.seated(world, "invader")

    def keep(self, world: World, cards: list[str]) -> None:
        """Hold just these cards; any others that this selection held go back to the pool."""
        with claiming(world) as claims:
            claims.held[self.hold] = cards

    def fight(self, field: Battlefield | None) -> Steps[Any]:
        return [self.then.model_copy(update={"field": field, "hold": self.hold})]

    def tell(self, say: Say, text: str, rule: str, **more: Any) -> None:
        say(text, rule=rule, seats=[team[0] for team in self.teams.values()], **more)


class Selecting(GameStep[Any]):
    """Any step of a selection."""

    selection: Selection


def role_of(key: str) -> Role:
    return "invader" if key == "invader" else "defender"
