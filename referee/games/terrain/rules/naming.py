"""After the battle: the card retires, and the winner names the field (rule 17, T13)."""

from typing import Any

from referee.engine.asks import Decision
from referee.engine.dice import RandomSource
from referee.engine.errors import RuleError
from referee.engine.events import Noted
from referee.engine.narration import Say
from referee.engine.world import GM, LONGEST_NAME, World
from referee.games.terrain.rulebook import cite
from referee.games.terrain.rules.cards import Look
from referee.games.terrain.rules.claims import Fought, claiming
from referee.games.terrain.rules.field import Battlefield
from referee.kit.steps import Decide, Steps

_LANDMARKS: dict[Look, str] = {
    "river": "Crossing",
    "hill": "Ridge",
    "town": "Market",
    "heavy wood": "Forest",
    "light wood": "Copse",
    "knoll": "Knoll",
    "marsh": "Fen",
    "fenced field": "Acre",
}


def give_back(world: World, hold: str) -> None:
    with claiming(world) as claims:
        claims.held.pop(hold, None)


def retire(
    world: World, hold: str, field: Battlefield, winner: str | None, place: str, place_name: str
) -> int:
    """Take a card out of the pool, under a stopgap name if it has none. Returns its record's index."""
    give_back(world, hold)
    with claiming(world) as claims:
        claims.fought.append(
            Fought(
                card=field.laid.card.id,
                turn=field.laid.turn,
                name=field.name or f"The field of {place_name or field.south.name}"[:LONGEST_NAME],
                winner="" if winner is None else world.name(winner),
                north=field.north.name,
                south=field.south.name,
                place=place,
                place_name=place_name,
            )
        )
        return len(claims.fought) - 1


class NameField(Decide[Any, str], saved_as="terrain.NameField"):
    key = "name"
    field: Battlefield
    record: int
    winner: str | None
    places: list[str] = []
    place_name: str = ""

    def ask(self, world: World) -> Decision:
        seat = self.winner if self.winner is not None and self.winner in world.seats else GM
        return self.decision(seat, "name for the field")

    def ideas(self, world: World) -> list[str]:
        looks = {piece.look for piece in self.field.laid.card.pieces}
        marks = [*(mark for look, mark in _LANDMARKS.items() if look in looks), "Field"]
        victor = f"{world.name(self.winner)[:40]}'s" if self.winner in world.seats else "Stalemate"
        stems = [self.place_name[:40] or victor, victor if self.winner else "Weary", "Crow"]
        return [f"{stem} {mark}" for stem, mark in zip(stems, marks, strict=False)]

    def if_absent(self, world: World) -> str:
        return self.ideas(world)[0]

    def improvise(self, world: World, key: str, rng: RandomSource) -> str:
        return rng.choice(self.ideas(world))

    def check_answer(self, world: World, answer: str) -> None:
        if not answer.strip():
            raise RuleError(cite("17"), "Type a name for the field, or tap one of those offered.")
        if len(answer.strip()) > LONGEST_NAME:
            raise RuleError(cite("17"), f"A field's name has at most {LONGEST_NAME} characters.")

    def carry_out(self, world: World, answer: str, say: Say) -> Steps[Any]:
        name = " ".join(answer.split())
        with claiming(world) as claims:
            claims.fought[self.record].name = name
        namer = self.ask(world).seat
        where = f" in {self.place_name}" if self.place_name else ""
        say(
            f"{world.name(namer)} names the field{where} “{name}”, and its card retires to the gazetteer.",
            depth="headline",
            rule=cite("17"),
            event=Noted(kind="field"),
            seats=[namer],
            places=self.places,
        )
        return []
