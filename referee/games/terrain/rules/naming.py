"""After the battle: the card retires, and the winner names the field (rule 17, T13)."""

from typing import Any

from referee.engine.asks import Answers, Ask, Decision
from referee.engine.blocks import Block, Button, Choices, Draft, Field, Group, Row, Text
from referee.engine.dice import RandomSource
from referee.engine.errors import RuleError
from referee.engine.events import Noted
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.step import Step
from referee.engine.world import GM, LONGEST_NAME, World
from referee.games.terrain.rulebook import cite
from referee.games.terrain.rules.cards import Look
from referee.games.terrain.rules.claims import Fought, claiming
from referee.games.terrain.rules.field import Battlefield
from referee.games.terrain.rules.layout import measurements, tolerance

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


def set_up_blocks(field: Battlefield) -> list[Block]:
    """The chosen field, and where everything on it goes."""
    rows: list[Block] = [
        Row(line.what, detail=line.where) for line in measurements(field.laid.face, field.measure)
    ]
    rows.append(Text(tolerance(field), "muted", cite("T14")))
    return [field.picture(), Group("Setting the table", rows, folded=True)]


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


class NameField(Step[Any], saved_as="terrain.NameField"):
    field: Battlefield
    record: int
    winner: str | None
    places: list[str] = []
    place_name: str = ""

    def asks(self, world: World) -> dict[str, Ask]:
        seat = self.winner if self.winner is not None and self.winner in world.seats else GM
        return {"name": Decision(seat, "name for the field", str)}

    def _ideas(self, world: World) -> list[str]:
        looks = {piece.look for piece in self.field.laid.card.pieces}
        marks = [*(mark for look, mark in _LANDMARKS.items() if look in looks), "Field"]
        victor = f"{world.name(self.winner)[:40]}'s" if self.winner in world.seats else "Stalemate"
        stems = [self.place_name[:40] or victor, victor if self.winner else "Weary", "Crow"]
        return [f"{stem} {mark}" for stem, mark in zip(stems, marks, strict=False)]

    def stand_in(self, world: World, key: str) -> str:
        return self._ideas(world)[0]

    def improvise(self, world: World, key: str, rng: RandomSource) -> str:
        return rng.choice(self._ideas(world))

    def check(self, world: World, key: str, answer: str) -> None:
        if not answer.strip():
            raise RuleError(cite("17"), "Type a name for the field, or tap one of those offered.")
        if len(answer.strip()) > LONGEST_NAME:
            raise RuleError(cite("17"), f"A field's name has at most {LONGEST_NAME} characters.")

    def form(self, world: World, key: str, draft: Draft) -> Form:
        ideas = [Button(idea, answer=idea) for idea in self._ideas(world)]
        name = Button("Name the field", answer=str(draft.get("name", "")), icon="flag", tone="primary")
        prompt = "The day is yours. Name the field." if self.winner in world.seats else "Name the field."
        blocks: list[Block] = [Field("name", "Its name", enter=name.label), Choices("Or call it", ideas)]
        # Beside a map there is little room, so the name comes before the picture.
        beside_map = bool(self.places)
        blocks += self.shows(world) if beside_map else []
        return Form(prompt, blocks, [name], rule=cite("17 T13"), whole=beside_map)

    def shows(self, world: World) -> list[Block]:
        return [self.field.picture()]

    def resolve(self, world: World, answers: Answers, say: Say) -> list[Step[Any]]:
        name = " ".join(answers["name"].split())
        with claiming(world) as claims:
            claims.fought[self.record].name = name
        namer = self.asks(world)["name"].seat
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
