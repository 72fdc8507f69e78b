"""The GM's errands: correcting the position, and stopping early."""

from collections.abc import Iterator
from functools import partial

from referee.engine.narration import Say
from referee.games.aggression.rules.scoring import end_match
from referee.games.aggression.settings import MOST_TROOPS
from referee.games.aggression.world import AggressionWorld, Holding, Phase
from referee.kit.correction import Correction, Statement
from referee.kit.errands import EndGame
from referee.kit.facts import Choice, Count, Editable, Part, attribute, entry, owner_choice
from referee.kit.facts_form import Change

_PHASES = {"deployment": "Deployment", "attack": "Attack"}
_LEAPS = (-10, -1, 1, 10)


class Correct(Correction[AggressionWorld], saved_as="aggression.Correct"):
    place_word = "region"

    def places(self, world: AggressionWorld) -> dict[str, str]:
        return {place: held.owner if (held := world.holdings.get(place)) else "" for place in world.board.at}

    def facts(self, world: AggressionWorld, at: str) -> list[Part]:
        if at:
            return _region_facts(world, at)
        facts: list[Part] = []
        for seat in world.seats:
            reserve = entry("reserve", world.reserves, seat)
            facts.append(
                Count(f"{world.name(seat)}'s reserve", reserve, most=MOST_TROOPS, by=_LEAPS, owner=seat)
            )
        return [
            *facts,
            owner_choice("To move", attribute(world, "mover"), world, world.seats),
            owner_choice("First player", attribute(world, "first"), world, world.seats),
            Choice("Phase", Editable("phase", world.phase, partial(_set_phase, world)), _PHASES, 2),
        ]

    def describe(self, world: AggressionWorld) -> Iterator[Statement]:
        left = "; ".join(f"{world.name(seat)} has {world.reserves[seat]} to place" for seat in world.seats)
        note = f"{left}." if _deploying(world) else ""
        for place in world.board.at:
            text = "empty"
            if held := world.holdings.get(place):
                text = f"{world.name(held.owner)}'s {held.troops}{', crossed out' if held.struck else ''}"
            yield Statement(place, world.board.called(place), text, [place], note=note)
        for seat, reserve in world.reserves.items():
            name = f"{world.name(seat)}'s reserve"
            yield Statement(f"reserve|{seat}", name, str(reserve), seats=[seat], incidental=True)
        yield Statement("|mover", "who is to move", world.name(world.mover))
        yield Statement("|first", "the first player", world.name(world.first))
        yield Statement("|phase", "the phase", "attack" if world.phase == "over" else world.phase)

    def follow_up(self, world: AggressionWorld, before: AggressionWorld, change: Change, say: Say) -> None:
        if before.phase == "over":
            # The game is taken up again, and scored afresh.
            world.results.pop()
            world.phase = "attack" if world.phase == "over" else world.phase
        if _deploying(world):
            # A miswritten number was also taken from the reserve, so one tap mends both.
            for seat in world.seats:
                left = world.reserves[seat] + _placed(before, seat) - _placed(world, seat)
                world.reserves[seat] = max(0, min(MOST_TROOPS, left))
        if world.phase == "opening" and world.holdings:
            _set_phase(world, "deployment")
        finished = [seat for seat in (*world.spent, *world.seats) if not world.reserves[seat]]
        world.spent = list(dict.fromkeys(finished))
        if world.blows and not change.fact.startswith("reserve/"):
            # The attacks so far may not fit the new position, so the post-mortem starts from here.
            world.blows = []
            world.corrected = True


def _deploying(world: AggressionWorld) -> bool:
    return world.phase in ("opening", "deployment")


def _placed(world: AggressionWorld, seat: str) -> int:
    return sum(held.troops for held in world.holdings.values() if held.owner == seat)


def _set_phase(world: AggressionWorld, phase: Phase) -> None:
    if world.phase == "opening" or (world.phase == "deployment" and phase == "attack"):
        world.mover = world.first if phase == "deployment" else world.first_attacker
    world.phase = phase


def _region_facts(world: AggressionWorld, region: str) -> list[Part]:
    held = world.holdings.get(region)

    def give_to(owner: str) -> None:
        if owner:
            world.holdings.setdefault(region, Holding(owner=owner, troops=1)).owner = owner
        else:
            world.holdings.pop(region, None)

    owner = Editable("owner", held.owner if held else "", give_to)
    holder = owner_choice("Held by", owner, world, world.seats, nobody="Empty")
    if held is None:
        return [holder]
    most = max(world.settings.troops, held.troops)
    return [
        holder,
        Choice("State", attribute(held, "struck"), {False: "Standing", True: "Crossed out"}, 2),
        Count("Troops", attribute(held, "troops"), least=1, most=most, keys=most, owner=held.owner),
    ]


class EndNow(EndGame[AggressionWorld], saved_as="aggression.EndNow"):
    rule = "G15"

    def outlook(self, world: AggressionWorld) -> str:
        if world.results:
            return "The match goes by the game that has been finished."
        return "No game has been finished, so it counts as a draw."

    def end(self, world: AggressionWorld, say: Say) -> None:
        say("The GM stops play.", rule="G15")
        end_match(world, say)
