"""The GM's errands: correcting the position, and stopping early."""

from typing import ClassVar, Literal

from pydantic import Field

from referee.engine.asks import Answers, Ask, Decision
from referee.engine.blocks import Block, Button, Choices, Draft, Row, Text
from referee.engine.errors import Refusal
from referee.engine.events import Corrected
from referee.engine.forms import Form, nudges
from referee.engine.narration import Say
from referee.engine.scene import Icon
from referee.engine.step import Errand, Step
from referee.engine.world import GM, Model
from referee.games.aggression.rules.scoring import end_match
from referee.games.aggression.screens.keypad import keypad
from referee.games.aggression.settings import MOST_TROOPS
from referee.games.aggression.world import AggressionWorld, Holding


class SetRegion(Model):
    region: str
    holding: Holding | None


class SetReserve(Model):
    seat: str
    troops: int = Field(ge=0, le=MOST_TROOPS)


class SetOrder(Model):
    role: Literal["mover", "first"]
    seat: str


class SetPhase(Model):
    phase: Literal["deployment", "attack"]


Change = SetRegion | SetReserve | SetOrder | SetPhase


def _change(
    label: str, change: Change, *, selected: bool = False, owner: str = "", counts: bool = False
) -> Button:
    return Button(label, {}, change, selected=selected, owner=owner, counts=counts)


def _described(world: AggressionWorld, held: Holding | None) -> str:
    if held is None:
        return "empty"
    return f"{world.name(held.owner)}'s {held.troops}{', crossed out' if held.struck else ''}"


class Correct(Errand[AggressionWorld], saved_as="aggression.Correct"):
    title: ClassVar[str] = "Correct"
    icon: ClassVar[Icon] = "pencil"
    corrects: ClassVar[bool] = True

    def asks(self, world: AggressionWorld) -> dict[str, Ask]:
        return {GM: Decision(GM, "correction", Change)}

    def check(self, world: AggressionWorld, key: str, answer: Change) -> None:
        seat = answer.seat if isinstance(answer, SetReserve | SetOrder) else None
        if isinstance(answer, SetRegion):
            if answer.region not in world.board.at:
                raise Refusal("That region is not on this map.")
            seat = answer.holding.owner if answer.holding else None
        if seat is not None and seat not in world.seats:
            raise Refusal("That player is not in this game.")

    def resolve(self, world: AggressionWorld, answers: Answers, say: Say) -> list[Step[AggressionWorld]]:
        change: Change = answers[GM]
        places = []
        subject = was = ""
        if world.phase == "over":
            world.results.pop()
            world.phase = "attack"
        match change:
            case SetRegion():
                subject, places = change.region, [change.region]
                was = _described(world, world.holdings.get(change.region))
                text = _set_region(world, change)
            case SetReserve():
                subject, was = f"reserve|{change.seat}", str(world.reserves[change.seat])
                text = f"{world.name(change.seat)}'s reserve is now {change.troops}"
                world.reserves[change.seat] = change.troops
            case SetOrder(role="mover"):
                text = f"the move was {world.name(world.mover)}'s, and is {world.name(change.seat)}'s"
                world.mover = change.seat
            case SetOrder():
                text = f"the first player was {world.name(world.first)}, and is {world.name(change.seat)}"
                world.first = change.seat
            case SetPhase():
                text = f"the phase was {world.phase}, and is {change.phase}"
                if world.phase == "opening" or (world.phase, change.phase) == ("deployment", "attack"):
                    world.mover = world.first if change.phase == "deployment" else world.first_attacker
                world.phase = change.phase
        if world.phase == "opening" and world.holdings:
            world.phase, world.mover = "deployment", world.first
        finished = [seat for seat in (*world.spent, *world.seats) if not world.reserves[seat]]
        world.spent = list(dict.fromkeys(finished))
        if world.blows and not isinstance(change, SetReserve):
            # The attacks so far may not fit the new position, so the post-mortem starts from here.
            world.blows, world.corrected = [], True
        why = f"Before the last change: {was}." if was else ""
        say(f"Correction: {text}.", why=why, event=Corrected(subject=subject), places=places)
        return []

    def form(self, world: AggressionWorld, key: str, draft: Draft) -> Form:
        called, region = world.board.called, draft.get("region")
        places = {place: Button(called(place), {"region": place, "page": None}) for place in world.board.at}
        if not isinstance(region, str) or region not in places:
            return Form("Tap the region to correct.", _general(world), places=places)
        prompt = f"{called(region)}: {_described(world, world.holdings.get(region))}."
        back = Button("Reserves and order", {"region": None})
        return Form(prompt, _regional(world, region, draft), [back], places=places, chosen=[region])


def _set_region(world: AggressionWorld, change: SetRegion) -> str:
    old, new = world.holdings.get(change.region), change.holding
    if new:
        world.holdings[change.region] = new
    else:
        world.holdings.pop(change.region, None)
    text = f"{world.board.called(change.region)} is now {_described(world, new)}"
    if world.phase in ("opening", "deployment"):
        # A miswritten number was also taken from the reserve, so one tap mends both.
        for seat, had in world.reserves.items():
            back, out = (held.troops if held and held.owner == seat else 0 for held in (old, new))
            world.reserves[seat] = left = max(0, min(MOST_TROOPS, had + back - out))
            text += f"; {world.name(seat)} has {left} to place"
    return text


def _regional(world: AggressionWorld, region: str, draft: Draft) -> list[Block]:
    held = world.holdings.get(region)

    def holding(label: str, selected: bool, colour: str = "", **fields: object) -> Button:
        new = (held or Holding(owner=world.mover, troops=1)).model_copy(update=fields)
        return _change(label, SetRegion(region=region, holding=new), selected=selected, owner=colour)

    owners = [holding(world.name(s), bool(held and held.owner == s), s, owner=s) for s in world.seats]
    owners.append(_change("Empty", SetRegion(region=region, holding=None), selected=held is None))
    blocks: list[Block] = [Choices("Held by", owners)]
    if held:
        states = [
            holding("Standing", not held.struck, struck=False),
            holding("Crossed out", held.struck, struck=True),
        ]
        blocks.append(Choices("State", states, 2))
        most = max(world.settings.troops, held.troops)
        blocks += keypad("Troops", most, draft, lambda n: holding(str(n), n == held.troops, troops=n))
    return blocks


def _general(world: AggressionWorld) -> list[Block]:
    blocks: list[Block] = []
    for seat, left in world.reserves.items():
        steps = [
            _change(label, SetReserve(seat=seat, troops=n), counts=True)
            for label, n in nudges(left, MOST_TROOPS, (-10, -1, 1, 10)).items()
        ]
        blocks += [Row(f"{world.name(seat)}'s reserve", str(left), owner=seat), Choices("", steps, 4)]

    def order(role: Literal["mover", "first"], now: str) -> list[Button]:
        return [
            _change(world.name(s), SetOrder(role=role, seat=s), selected=s == now, owner=s)
            for s in world.seats
        ]

    phases = [
        _change(phase.title(), SetPhase(phase=phase), selected=world.phase == phase)
        for phase in ("deployment", "attack")
    ]
    return [
        *blocks,
        Choices("To move", order("mover", world.mover), 2),
        Choices("First player", order("first", world.first), 2),
        Choices("Phase", phases, 2),
    ]


class EndNow(Errand[AggressionWorld], saved_as="aggression.EndNow"):
    title: ClassVar[str] = "End the game"
    icon: ClassVar[Icon] = "flag"

    def asks(self, world: AggressionWorld) -> dict[str, Ask]:
        return {GM: Decision(GM, "word to stop", Literal["stop"])}

    def form(self, world: AggressionWorld, key: str, draft: Draft) -> Form:
        if world.results:
            note = "The match goes by the game that has been finished."
        else:
            note = "No game has been finished, so it counts as a draw."
        stop = Button("End it now", answer="stop", tone="danger")
        return Form("Stop here?", [Text(note, rule="G15")], [stop], "G15")

    def resolve(self, world: AggressionWorld, answers: Answers, say: Say) -> list[Step[AggressionWorld]]:
        say("The GM stops play.", rule="G15")
        end_match(world, say)
        return []
