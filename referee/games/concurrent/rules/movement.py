"""Risk II's one sealed move between friendly countries, after the surges (C18)."""

from referee.engine.asks import Answers
from referee.engine.errors import RuleError
from referee.engine.events import Moved
from referee.engine.narration import Say
from referee.engine.world import MOST_UNITS, Model
from referee.games.concurrent.rules.sheet import check_adjacent, check_own
from referee.games.concurrent.world import ConcurrentWorld, Some, Steps
from referee.kit.steps import Sealed


class Move(Model):
    origin: str = ""
    to: dict[str, Some] = {}
    """Empty to stay put."""


def friends(world: ConcurrentWorld, place: str) -> list[str]:
    return [other for other in world.neighbours(place) if world.owner[other] == world.owner[place]]


def origins(world: ConcurrentWorld, seat: str) -> list[str]:
    return [place for place in world.held(seat) if world.units[place] > 1 and friends(world, place)]


class Movement(Sealed[ConcurrentWorld, Move], saved_as="concurrent.Movement"):
    what = "move"
    waits_for_reveal = False

    def seats(self, world: ConcurrentWorld) -> list[str]:
        return [seat for seat in world.playing if origins(world, seat)]

    def if_absent(self, world: ConcurrentWorld, key: str) -> Move:
        return Move()

    def check_answer(self, world: ConcurrentWorld, key: str, answer: Move) -> None:
        if not answer.to:
            return
        check_own(world, key, answer.origin, "C18")
        for place, units in answer.to.items():
            check_adjacent(world, answer.origin, place, "C18")
            check_own(world, key, place, "C18")
            if world.units[place] + units > MOST_UNITS:
                raise RuleError("C18", f"{world.called(place)} can't hold more than {MOST_UNITS:,} units.")
        if sum(answer.to.values()) >= world.units[answer.origin]:
            raise RuleError("C18", f"At least 1 unit must stay in {world.called(answer.origin)}.")

    def carry_out(self, world: ConcurrentWorld, answers: Answers[Move], say: Say) -> Steps:
        for seat, move in answers.items():
            for place, units in sorted(move.to.items()):
                world.units[move.origin] -= units
                world.units[place] += units
                route = f"to {world.called(place)} from {world.called(move.origin)}"
                text = f"{world.name(seat)} moves {units} {route}."
                moved = Moved(owner=seat, origin=move.origin, target=place, count=units)
                say(text, rule="C18", event=moved, seats=[seat], places=[move.origin, place])
        return []
