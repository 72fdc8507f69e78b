"""The GM's corrections: checked for structure, never for legality, and logged with their difference."""

from collections.abc import Iterator, Mapping
from itertools import takewhile

from referee.engine.events import Corrected, TurnBegan
from referee.engine.narration import Say
from referee.engine.scene import border_id
from referee.engine.words import counted
from referee.engine.world import MOST_UNITS
from referee.games.risk.rules.actions import Phase, Steps
from referee.games.risk.rules.aspects.arctic import Attrition
from referee.games.risk.rules.aspects.cannon import Haul
from referee.games.risk.rules.cards import TradeSets, deck_of
from referee.games.risk.rules.territory import check_survival, keep_navies, tidy
from referee.games.risk.rules.turn import Collect, NewRound, NextPlayer, StartTurn, begin_turn, rest_of_turn
from referee.games.risk.screens.scene import land_notes, on_borders, ship_note
from referee.games.risk.umpire.facts import (
    FORGET,
    TURN,
    game_facts,
    next_to_play,
    ocean_facts,
    territory_facts,
    turn_facts,
    turn_pages,
)
from referee.games.risk.world import RiskWorld, TurnPhase
from referee.kit.card_sets import Card, in_hands
from referee.kit.correction import Correction, Statement
from referee.kit.facts import Part
from referee.kit.facts_form import Change
from referee.kit.hands import HandChange, HandCorrection
from referee.kit.steps import Automatic


class Correct(Correction[RiskWorld], saved_as="risk.Correct"):
    key = "fix"

    def places(self, world: RiskWorld) -> dict[str, str]:
        oceans = {ocean.id: "" for ocean in world.board.oceans if world.settings.ships}
        return {place: land.owner for place, land in world.lands.items()} | oceans

    def other_pages(self, world: RiskWorld) -> dict[str, str]:
        return {
            page: f"the turn, and give it to {world.name(seat)}" for page, seat in turn_pages(world).items()
        }

    def facts(self, world: RiskWorld, at: str) -> list[Part]:
        if at in world.lands:
            return territory_facts(world, at)
        if at in turn_pages(world):
            return turn_facts(world, at)
        return ocean_facts(world, at) if at else game_facts(world)

    def describe(self, world: RiskWorld) -> Iterator[Statement]:
        for place, land in world.lands.items():
            text = ", ".join(land_notes(world, land))
            if land.raiders:
                text += " (established)" if land.raiders.established else " (fresh)"
                text += ", attacked" if land.raiders.attacked else ""
            owner = f"{world.name(land.owner)}'s: " if land.owner else ""
            yield Statement(place, world.called(place), owner + text, [place])
        borders: dict[str, list[str]] = {}
        for pieces in on_borders(world):
            borders.setdefault(border_id(pieces.origin, pieces.target), []).append(pieces.note)
        for border, notes in borders.items():
            yield Statement(border, world.called(border), "; ".join(notes), [border])
        for seat, ship in world.ships.items():
            origin = f" from {world.called(ship.came_from)}" if ship.came_from else ""
            text = f"in the {world.called(ship.ocean)}{origin}, {ship_note(world, ship)}"
            yield Statement(f"ship/{seat}", f"{world.name(seat)}'s ship", text)
        for seat in world.seats:
            name = world.name(seat)
            yield Statement(f"cards/{seat}", f"{name}'s cards", str(world.cards_held(seat)))
            yield Statement(f"built/{seat}", f"the cities built by {name}", str(world.built.get(seat, 0)))
            yield Statement(f"reserves/{seat}", f"{name}'s troops to place", str(world.reserves.get(seat, 0)))
        yield Statement("sets", "the sets traded", str(world.sets_traded))
        yield Statement("purse", "the points to spend", str(world.now.purse))

    def faults(self, world: RiskWorld) -> Iterator[str]:
        if any(force.worth > MOST_UNITS for _, force in world.forces()):
            yield f"One place holds {MOST_UNITS:,} at most."

    def follow_up(self, world: RiskWorld, before: RiskWorld, change: Change, say: Say) -> None:
        _put_in_order(world, change.at)
        for seat in world.seats:
            if before.hq_of(seat) and not world.hq_of(seat):
                say(f"{world.name(seat)} is left with no HQ.", event=Corrected(), seats=[seat])
            if before.has_general(seat) and not world.has_general(seat):
                say(f"{world.name(seat)} is left with no general.", event=Corrected(), seats=[seat])
        changed = [place for place, land in world.lands.items() if land != before.lands[place]]
        for seat in before.living:
            check_survival(world, seat, "", say)
        for place in changed:
            tidy(world, place, say)
        now, name = world.now, world.name(world.now.seat)
        if change.fact == FORGET:
            say(f"The GM lets {name} move and attack afresh this turn.", event=Corrected())
        elif change.fact == TURN:
            was = "set-up" if now.phase == "set-up" else f"{name}'s {now.phase} phase"
            new = f"{world.name(next_to_play(world, change.at))}'s {change.value} phase"
            say(f"The GM corrects the turn. Was {was}. Now {new}.", rule="V98", event=Corrected())

    def reschedule(self, world: RiskWorld, answer: Change, steps: Steps, say: Say) -> Steps:
        """What is in hand stays, since dropping it could leave hits untaken or conquered land unentered."""
        if answer.fact != TURN:
            return steps
        steps = [] if world.now.phase == "set-up" else steps
        if in_hand := list(takewhile(lambda step: not isinstance(step, _COURSE_OF_PLAY), steps)):
            say("Play goes there once what is in hand is settled.", rule="V98")
        return [
            *in_hand,
            Handover.model_validate({"seat": next_to_play(world, answer.at), "phase": answer.value}),
        ]


def _put_in_order(world: RiskWorld, corrected: str) -> None:
    """A general who is put somewhere leaves wherever he was, and no ship or navy is left empty."""
    commands = [force for place, force in world.forces() if place == corrected and force.all_of("general")]
    ids = {gun.piece.id for gun in world.guns}
    for _, force in world.forces():
        if any(force is not command and force.owner == command.owner for command in commands):
            force.pieces = [piece for piece in force.pieces if piece.kind != "general"]
        for piece in force.pieces:
            # One that comes back with its old owner may have marched on under the new.
            piece.id = world.new_id() if piece.id in ids else piece.id
            ids.add(piece.id)
        force.marched = min(force.marched, force.infantry)
        force.untag_idle_couriers()
    world.ships = {seat: ship for seat, ship in world.ships.items() if ship.worth}
    keep_navies(world, lambda navy: navy.infantry > 0)


class Handover(Automatic[RiskWorld], saved_as="risk.Handover"):
    """The GM hands play to another player or phase (V98)."""

    seat: str
    phase: TurnPhase

    def run(self, world: RiskWorld, say: Say) -> Steps:
        if world.now.phase == "set-up":
            for seat, left in world.reserves.items():
                if left:
                    text = f"{world.name(seat)} gives up {counted(left, 'troop')} still to be placed."
                    say(text, rule="V98", seats=[seat])
            world.turn, world.reserves = 1, dict.fromkeys(world.reserves, 0)
            say("Round 1.", event=TurnBegan(), depth="detail")
        now = world.now
        if now.purse and (self.seat, self.phase) != (now.seat, "reinforcement"):
            text = f"{world.name(now.seat)} gives up {counted(now.purse, 'unspent point')}."
            say(text, rule="V6", seats=[now.seat])
        if self.seat != world.now.seat:
            if self.phase == "reinforcement":
                return [StartTurn(seat=self.seat)]
            begin_turn(world, self.seat)
        world.now.phase = self.phase
        if self.phase != "reinforcement":
            world.now.points = world.now.levy = 0
        return rest_of_turn(world.settings, self.phase)


_COURSE_OF_PLAY = (Handover, Collect, TradeSets, Phase, Attrition, Haul, NextPlayer, NewRound)


class CorrectHand(HandCorrection[RiskWorld], saved_as="risk.CorrectHand"):
    rule = "V91"

    def cards(self, world: RiskWorld) -> Mapping[str, Card]:
        return deck_of(world)

    def hands(self, world: RiskWorld) -> dict[str, list[str]]:
        return world.hands

    def follow_up(self, world: RiskWorld, change: HandChange) -> None:
        world.discards = [card for card in world.discards if card != change.card]
        if change.card not in in_hands(world.hands):
            world.discards.append(change.card)
