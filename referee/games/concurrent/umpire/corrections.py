"""The GM's corrections. They are checked for structure, never for legality."""

from typing import ClassVar, NamedTuple

from referee.engine.asks import Answers, Ask, Decision
from referee.engine.blocks import Block, Button, Choices, Draft, Group, Row
from referee.engine.errors import Refusal
from referee.engine.events import Corrected, Noted
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.scene import Icon
from referee.engine.step import Errand
from referee.engine.words import counted
from referee.engine.world import GM, NEUTRAL, Model
from referee.games.concurrent.rules.cards import deck, faces, set_value, symbol
from referee.games.concurrent.umpire.changes import (
    Change,
    SetColumn,
    SetCountry,
    SetSurge,
    SetTrack,
    surge_words,
)
from referee.games.concurrent.umpire.correction_form import correction_form
from referee.games.concurrent.world import Column, ConcurrentWorld, Steps


class Correction(Errand[ConcurrentWorld], saved_as="concurrent.Correction"):
    title: ClassVar[str] = "Correct"
    icon: ClassVar[Icon] = "pencil"
    corrects: ClassVar[bool] = True

    def asks(self, world: ConcurrentWorld) -> dict[str, Ask]:
        return {"change": Decision(GM, "correction", Change)}

    def check(self, world: ConcurrentWorld, key: str, answer: Change) -> None:
        owners, ends = [*world.seats, NEUTRAL], []
        match answer:
            case SetCountry():
                if not world.owner:
                    raise Refusal("Deal the countries first. To set who has which, paint in the deal.")
                if answer.place not in world.board.at or answer.owner not in [*owners, None]:
                    raise Refusal("That country or that owner is not in this game.")
                if answer.owner is None and (world.locked(answer.place) or len(world.owner) == 1):
                    raise Refusal(f"{world.called(answer.place)} is needed, so it can't go out of play.")
            case SetColumn(owner=seat) | SetSurge(seat=seat):
                if seat not in owners:
                    raise Refusal("That player is not in this game.")
                march = answer if isinstance(answer, SetColumn) else answer.surge
                ends = [march.origin, march.target] if march else []
                if world.phase != "Battles" and (world.phase != "Surges" or isinstance(answer, SetSurge)):
                    raise Refusal("Columns and surges can be changed only while they are on the map.")
        if len(set(ends) & world.owner.keys()) < len(ends):
            raise Refusal("A march runs between two countries that are in play.")

    def resolve(self, world: ConcurrentWorld, answers: Answers, say: Say) -> Steps:
        change: Change = answers["change"]
        match change:
            case SetCountry():
                report = _set_country(world, change)
            case SetColumn():
                report = _set_column(world, change)
            case SetSurge():
                report = _set_surge(world, change)
            case SetTrack():
                world.sets_traded = change.sets_traded
                report = _Report(f"the next set of cards: {set_value(world)}", "next set", [], [])
        emptied = [place for place, units in world.units.items() if not units and not world.against(place)]
        event = Corrected(subject="" if emptied else report.subject)
        say(f"The GM corrects {report.text}.", event=event, seats=report.seats, places=report.places)
        for place in emptied:
            world.units[place] = 1
            text = f"Nobody is left to take {world.called(place)}, so its holder keeps it with 1."
            say(text, rule="C13", event=Corrected(), seats=[world.owner[place]], places=[place])
        return []

    def form(self, world: ConcurrentWorld, key: str, draft: Draft) -> Form:
        return correction_form(world, draft)


class _Report(NamedTuple):
    text: str
    subject: str
    """Empty unless a later line about the same thing can stand for this one, which rules out any "was"."""
    seats: list[str]
    places: list[str]


def _holding(world: ConcurrentWorld, place: str) -> str:
    return f"{world.name(world.owner[place])} {world.units[place]}" if place in world.owner else "out of play"


def _set_country(world: ConcurrentWorld, change: SetCountry) -> _Report:
    place, was, holder = change.place, _holding(world, change.place), world.owner.get(change.place)
    if change.owner is not None:
        world.put(place, change.owner, change.units)
    elif place in world.owner:
        del world.owner[place], world.units[place]
        world.columns = [c for c in world.columns if place not in (c.origin, c.target)]
        world.surges = {seat: s for seat, s in world.surges.items() if place not in (s.origin, s.target)}
    text = f"{world.called(place)}: {_holding(world, place)}"
    seats = [owner for owner in dict.fromkeys([change.owner, holder]) if owner]
    if change.owner == holder:
        return _Report(text, place, seats, [place])
    return _Report(f"{text}, was {was}", "", seats, [place])


def _set_column(world: ConcurrentWorld, change: SetColumn) -> _Report:
    route = change.origin, change.target
    column = next((c for c in world.columns if (c.origin, c.target) == route), None)
    if column and change.units:
        column.owner, column.units = change.owner, change.units
    elif column:
        world.columns.remove(column)
    elif change.units:
        world.columns.append(Column(owner=change.owner, origin=route[0], target=route[1], units=change.units))
    text = f"the column from {world.called(route[0])} to {world.called(route[1])}: {change.units or 'none'}"
    return _Report(text, f"column {route[0]}>{route[1]}", [change.owner], list(route))


def _set_surge(world: ConcurrentWorld, change: SetSurge) -> _Report:
    world.surges.pop(change.seat, None)
    if change.surge:
        world.surges[change.seat] = change.surge
    text = f"{world.name(change.seat)}'s surge: {surge_words(world, change.surge)}"
    return _Report(text, f"surge {change.seat}", [change.seat], [])


class MoveCard(Model):
    card: str
    to: str | None
    """A seat, or None for the deck."""


class MendCards(Errand[ConcurrentWorld], saved_as="concurrent.MendCards"):
    title: ClassVar[str] = "Correct a hand of cards"
    icon: ClassVar[Icon] = "card"
    corrects: ClassVar[bool] = True

    def asks(self, world: ConcurrentWorld) -> dict[str, Ask]:
        return {"card": Decision(GM, "cards", MoveCard, secret=True)}

    def check(self, world: ConcurrentWorld, key: str, answer: MoveCard) -> None:
        if answer.card not in world.board.at or answer.to not in [*world.seats, None]:
            raise Refusal("That card or that player is not in this game.")

    def resolve(self, world: ConcurrentWorld, answers: Answers, say: Say) -> Steps:
        move: MoveCard = answers["card"]
        for seat in world.seats:
            had = world.hand(seat)
            has = [card for card in had if card != move.card] + [move.card] * (seat == move.to)
            if len(has) != len(had):
                world.hands[seat] = has
                text = (
                    f"The GM corrects {world.name(seat)}'s hand: {counted(len(has), 'card')}, was {len(had)}."
                )
                say(text, event=Corrected(), seats=[seat])
                say(
                    f"The card is {faces(world)[move.card]}.", to=seat, seats=[seat], event=Noted(kind="card")
                )
        return []

    def form(self, world: ConcurrentWorld, key: str, draft: Draft) -> Form:
        seat = draft.get("seat")
        seats = [Button(world.name(s), {"seat": s}, owner=s, selected=s == seat, key=s) for s in world.seats]
        blocks: list[Block] = [Choices("Whose hand", seats, 2)]
        if seat in world.seats:
            for card in world.hand(seat):
                back = [Button("Take away", {}, MoveCard(card=card, to=None))]
                blocks.append(Row(world.called(card), icon=symbol(world, card), buttons=back))
            printed = faces(world)
            cards = [
                Button(printed[c], {}, MoveCard(card=c, to=seat))
                for c in sorted(deck(world), key=world.called)
            ]
            blocks.append(Group("Give a card from the deck", [Choices("", cards)], folded=True))
        return Form("Correct a hand of cards.", blocks, rule="C5")
