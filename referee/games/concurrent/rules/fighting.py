"""The order of battles, and the surges that follow them."""

from referee.engine.events import Noted
from referee.engine.narration import Say
from referee.games.concurrent.rules.battle import Battle
from referee.games.concurrent.rules.fronts import next_front
from referee.games.concurrent.world import Column, ConcurrentWorld, Steps, Surge
from referee.kit.steps import Automatic


class Fighting(Automatic[ConcurrentWorld], saved_as="concurrent.Fighting"):
    """Takes the battles one by one until no column is left, passing over any that wait for the table."""

    def waits(self, world: ConcurrentWorld) -> bool:
        return bool(world.parked) and next_front(world) is None

    def run(self, world: ConcurrentWorld, say: Say) -> Steps:
        front = next_front(world)
        return [Battle.begun(world, front), self] if front else []


class Surges(Automatic[ConcurrentWorld], saved_as="concurrent.Surges"):
    """Which surges lapse is settled first, and then the rest leave together (rule 17, C14 to C17)."""

    def run(self, world: ConcurrentWorld, say: Say) -> Steps:
        surges, world.surges = world.surges, {}
        for seat, surge in surges.items():
            name = world.name(seat)
            if lapse := _lapse(world, seat, surge):
                rule, cause = lapse
                say(f"{name}'s surge lapses: {cause}.", rule=rule, event=Noted(kind="warning"), seats=[seat])
                continue
            # C14: all but 1 go, or the written number if that is fewer.
            spare = world.units[surge.origin] - 1
            units = min(surge.units, spare) if surge.units else spare
            # No two surges can start from one country, so this takes nothing from another.
            world.units[surge.origin] -= units
            column = Column(owner=seat, origin=surge.origin, target=surge.target, units=units, surge=True)
            world.columns.append(column)
            world.phase = "Surges"
            here, there = world.called(surge.origin), world.called(surge.target)
            text = f"{name} surges from {here} into {there} with {units}."
            say(text, rule="17", seats=[seat], places=[surge.origin, surge.target], event=Noted(kind="surge"))
        return []


def _lapse(world: ConcurrentWorld, seat: str, surge: Surge) -> tuple[str, str] | None:
    """The rule under which a surge lapses, and why."""
    if world.owner[surge.origin] != seat:
        return "C15", f"{world.called(surge.origin)} was not taken"
    if world.units[surge.origin] < 2:
        return "C15", f"the 1 unit in {world.called(surge.origin)} must stay"
    if world.owner[surge.target] == seat:
        return "C16", f"{world.called(surge.target)} is already theirs"
    return None
