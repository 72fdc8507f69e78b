"""Setting up: the deal, and the starting armies."""

from collections import Counter

from referee.engine.asks import Answers, Ask, Decision, Draw
from referee.engine.blocks import Button, Choices, Draft, Text
from referee.engine.errors import RuleError, refusal_of
from referee.engine.events import Noted
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.scene import Scene, Spot, Token
from referee.engine.step import Step
from referee.engine.words import listed
from referee.engine.world import GM, Model
from referee.games.concurrent.rules.sheet import Placement, check_deployment, room_for, spread
from referee.games.concurrent.rules.telling import MOST_NAMED, countries, tell_of_placing
from referee.games.concurrent.screens.placing_form import muster_form, muster_receipt
from referee.games.concurrent.world import ConcurrentWorld, Steps


class Dealt(Model):
    owners: dict[str, str] | None = None
    """A deal made with real cards, or None to shuffle."""


class Deal(Step[ConcurrentWorld], saved_as="concurrent.Deal"):
    def asks(self, world: ConcurrentWorld) -> dict[str, Ask]:
        return {"deal": Decision(GM, "deal", Dealt)}

    def check(self, world: ConcurrentWorld, key: str, answer: Dealt) -> None:
        if answer.owners is None:
            return
        if answer.owners.keys() - world.board.at.keys() or set(answer.owners.values()) - set(world.seats):
            raise RuleError("2", "Only this board's countries can be dealt, and only to the players.")
        if left := [world.called(place) for place in world.board.at if place not in answer.owners]:
            more = " and more" if len(left) > 4 else ""
            raise RuleError("2", f"Every country is dealt. Still to go: {', '.join(left[:4])}{more}.")
        if empty := [world.name(seat) for seat in world.seats if seat not in answer.owners.values()]:
            raise RuleError("2", f"Everybody needs a country, and there is none for {listed(empty)}.")

    def resolve(self, world: ConcurrentWorld, answers: Answers, say: Say) -> Steps:
        owners = answers["deal"].owners
        return [Shuffle()] if owners is None else _hand_out(world, owners, say)

    def form(self, world: ConcurrentWorld, key: str, draft: Draft) -> Form:
        if draft.get("brush") in world.seats:
            return self._painting(world, draft["brush"], draft)
        paint = Button("Paint in real cards", {"brush": world.seats[0]}, icon="pencil")
        deal = Button("Deal", answer=Dealt(), icon="card", tone="primary")
        hint = "The app deals and lists what to place. Or deal your own cards, and tap in who got what."
        return Form("Deal the countries.", [Text(hint, "muted")], [paint, deal], rule="2")

    def _painting(self, world: ConcurrentWorld, brush: str, draft: Draft) -> Form:
        painted = {p: seat for p in world.board.at if (seat := draft.get(f"at {p}", "")) in world.seats}
        counts = Counter(painted.values())
        brushes = [
            Button(world.name(s), {"brush": s}, detail=str(counts[s]), owner=s, selected=s == brush, key=s)
            for s in world.seats
        ]
        form = Form(f"Tap {world.name(brush)}'s countries.", [Choices("Whose", brushes, 2)], rule="2")
        form.scene = Scene({place: Spot(seat, [Token(seat, "1")]) for place, seat in painted.items()})
        for place in sorted(world.board.at, key=world.called):
            edit = {f"at {place}": None if painted.get(place) == brush else brush}
            form.places[place] = Button(world.called(place), edit, owner=painted.get(place, ""))
        form.actions.append(Button("Back", {"brush": None}))
        if len(painted) < len(world.board.at):
            rest = {f"at {place}": brush for place in world.board.at if place not in painted}
            form.actions.append(Button("All the rest", rest, owner=brush, key="Rest"))
        done = Button("Done", answer=Dealt(owners=painted), icon="tick", tone="primary")
        done.refusal = refusal_of(self.check, world, "deal", done.answer)
        form.actions.append(done)
        return form


class Shuffle(Step[ConcurrentWorld], saved_as="concurrent.Shuffle"):
    def asks(self, world: ConcurrentWorld) -> dict[str, Ask]:
        cards = {place: world.called(place) for place in world.board.at}
        return {"cards": Draw(GM, "deal", cards, len(cards), "deal", by_app=True)}

    def resolve(self, world: ConcurrentWorld, answers: Answers, say: Say) -> Steps:
        seats = world.seats
        return _hand_out(world, {card: seats[n % len(seats)] for n, card in enumerate(answers["cards"])}, say)


def _hand_out(world: ConcurrentWorld, owners: dict[str, str], say: Say) -> Steps:
    world.owner = {place: owners[place] for place in world.board.at}
    world.units = dict.fromkeys(world.owner, 1)
    world.phase = "Starting armies"
    for seat in world.seats:
        held = world.held(seat)
        name = world.name(seat)
        say(f"{name} is dealt {countries(world, held)}.", rule="2", seats=[seat], event=Noted(kind="deal"))
        if len(held) > MOST_NAMED:
            text = f"{name}'s countries: {listed(sorted(map(world.called, held)))}."
            say(text, depth="detail", rule="2", seats=[seat])
    return [Muster()]


def starting_units(world: ConcurrentWorld, seat: str) -> tuple[int, str]:
    """What a seat has to place on top of its one a country, and why."""
    settings, counts = world.settings, Counter(world.owner.values())
    usual, suits = settings.starting_armies[len(world.players) - 2], settings.armies_for_countries
    army = (2 * usual * len(world.owner) + suits) // (2 * suits)
    extra = settings.short_deal_units if counts[seat] < max(counts.values()) else 0
    why = f"{usual} for {len(world.players)} players"
    if army != usual:
        why += f" × {len(world.owner)} countries ÷ {suits} = {army}"
    why += f", less {counts[seat]} already on the board"
    why += f", plus {extra} for a smaller deal." if extra else "."
    return room_for(world, seat, max(0, army - counts[seat]) + extra), why


class Muster(Step[ConcurrentWorld], saved_as="concurrent.Muster"):
    """Everybody places the rest of their starting army, unseen."""

    def asks(self, world: ConcurrentWorld) -> dict[str, Ask]:
        placing = [seat for seat in world.playing if starting_units(world, seat)[0]]
        return {seat: Decision(seat, "starting army", Placement, sealed=True) for seat in placing}

    def stand_in(self, world: ConcurrentWorld, key: str) -> Placement:
        return Placement(deploy=spread(world, key, {}, starting_units(world, key)[0]))

    def check(self, world: ConcurrentWorld, key: str, answer: Placement) -> None:
        check_deployment(world, key, answer.deploy, starting_units(world, key)[0], "3")

    def resolve(self, world: ConcurrentWorld, answers: Answers, say: Say) -> Steps:
        for seat, placement in answers.items():
            _, why = starting_units(world, seat)
            for place, units in placement.deploy.items():
                world.units[place] += units
            verb = "is away, so the app adds" if seat in answers.absent else "adds"
            tell_of_placing(world, seat, verb, placement.deploy, say, "C3", why)
        return []

    def form(self, world: ConcurrentWorld, key: str, draft: Draft) -> Form:
        return muster_form(world, key, draft, *starting_units(world, key))

    def receipt(self, world: ConcurrentWorld, key: str, answer: Placement) -> Form:
        return muster_receipt(world, key, answer.deploy)
