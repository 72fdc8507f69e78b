"""What can be done at any time: standing orders, a late arrival, a player leaving, and ending the game."""

from typing import Any, ClassVar, Literal

from pydantic import Field as Limits

from referee.engine.asks import Answers, Ask, Decision
from referee.engine.blocks import Block, Button, Choices, Draft, Field, Row, Text
from referee.engine.errors import Refusal, refusal_of
from referee.engine.events import Eliminated, Noted
from referee.engine.forms import Form, nudges
from referee.engine.narration import Say
from referee.engine.scene import Icon
from referee.engine.step import Errand
from referee.engine.words import counted, listed
from referee.engine.world import GM, LONGEST_NAME, MOST_UNITS, NEUTRAL, Model, Name, Player
from referee.games.errands import Leaving, check_newcomer
from referee.games.risk.rules.actions import Steps
from referee.games.risk.rules.reinforcement import appoint
from referee.games.risk.rules.territory import change_of_hands, clear_away, declare, leaders, lose_reports
from referee.games.risk.screens.view import cards_held
from referee.games.risk.umpire.corrections import Correct
from referee.games.risk.umpire.hands import CorrectHand
from referee.games.risk.world import MOST_PLAYERS, Land, Orders, RiskWorld

_ORDERS = {
    "losses": (
        "Who takes a hit",
        {"infantry": "Infantry first", "cavalry": "Cavalry first", "ask": "Ask me"},
    ),
    "general": ("My general", {"bonus": "Adds his bonus", "ask": "Ask me"}),
    "riders": ("Riders to my defence", {"always": "All who can", "never": "None", "ask": "Ask me"}),
    "retreat": ("Retreat when attacked in a raid", {"never": "Never", "ask": "Ask me"}),
    "carrier": ("Who carries a report", {"fastest": "The fastest", "ask": "Ask me"}),
}


class StandingOrders(Errand[RiskWorld], saved_as="risk.StandingOrders"):
    title: ClassVar[str] = "Standing orders"
    seat: str

    def asks(self, world: RiskWorld) -> dict[str, Ask]:
        return {"orders": Decision(self.seat, "standing orders", Orders)}

    def form(self, world: RiskWorld, key: str, draft: Draft) -> Form:
        orders, settings = world.orders_of(self.seat), world.settings
        mounted = settings.forces or settings.generals
        relevant = {
            "losses": settings.owner_picks_losses and (mounted or settings.headquarters),
            "general": settings.generals,
            "riders": mounted,
            "retreat": mounted,
            "carrier": settings.headquarters and mounted,
        }

        def button(label: str, field: str, value: Any) -> Button:
            changed = orders.model_copy(update={field: value})
            return Button(label, {}, changed, selected=isinstance(value, str) and changed == orders)

        stop = [button(label, "stop_at", n) for label, n in nudges(orders.stop_at, MOST_UNITS).items()]
        blocks: list[Block] = [
            Row("Pause an attack at", str(orders.stop_at), "Strength still engaged", buttons=stop)
        ]
        for field, (title, choices) in _ORDERS.items():
            if relevant[field]:
                buttons = [button(label, field, value) for value, label in choices.items()]
                blocks.append(Choices(title, buttons, len(buttons)))
        return Form("These answer for you, so that play needn't pause.", blocks, rule="V8 V58 V93")

    def resolve(self, world: RiskWorld, answers: Answers, say: Say) -> Steps:
        old, new = world.orders_of(self.seat), answers["orders"]
        world.orders[self.seat] = new
        changes = [
            f"{title.lower()}: {choices[getattr(new, field)].lower()}"
            for field, (title, choices) in _ORDERS.items()
            if getattr(new, field) != getattr(old, field)
        ]
        changes += [f"pause an attack at {new.stop_at}"] if new.stop_at != old.stop_at else []
        what = f" ({'; '.join(changes)})" if changes else ""
        say(f"{world.name(self.seat)} gives standing orders{what}.", rule="V93", seats=[self.seat])
        return []


class Newcomer(Model):
    name: Name
    places: list[str] = Limits(default=[], max_length=1_000)


class LateArrival(Errand[RiskWorld], saved_as="risk.LateArrival"):
    title: ClassVar[str] = "Add a player"
    icon: ClassVar[Icon] = "flag"

    def asks(self, world: RiskWorld) -> dict[str, Ask]:
        return {"newcomer": Decision(GM, "new player", Newcomer)}

    def _open(self, world: RiskWorld) -> list[str]:
        fought_over = [post.place for battle in world.battles.values() for post in battle.posts]
        return [
            place
            for place, land in world.lands.items()
            if not (land.hq or land.raiders or land.all_of("general") or place in fought_over)
            and (land.figures or not land.owner)
        ]

    def hindrance(self, world: RiskWorld) -> Refusal | None:
        full = len(world.players) >= MOST_PLAYERS
        return Refusal(f"Risk has {MOST_PLAYERS} seats at most, and all have been used.") if full else None

    def check(self, world: RiskWorld, key: str, answer: Newcomer) -> None:
        check_newcomer(world, answer.name)
        if not set(answer.places) <= set(self._open(world)):
            raise Refusal("A newcomer can't take land with an HQ, a general, raiders or a battle in it.")
        if not answer.places and not (world.now.phase == "set-up" and world.held_by("")):
            raise Refusal("Tap at least one territory for the newcomer.")
        for seat in world.seats:
            if (held := set(world.held_by(seat))) and held <= set(answer.places):
                raise Refusal(f"{world.name(seat)} must keep some land.")

    def form(self, world: RiskWorld, key: str, draft: Draft) -> Form:
        open_ = self._open(world)
        chosen = [place for place in draft.get("places", ()) if place in open_]
        name = " ".join(str(draft.get("name", "")).split()) or world.free_colours()[0].title()
        newcomer = Newcomer(name=name[:LONGEST_NAME], places=chosen)
        add = Button("Add them", answer=newcomer, tone="primary", key="Add them")
        add.refusal = refusal_of(check_newcomer, world, name) or refusal_of(self.check, world, key, newcomer)
        places = {
            place: Button(
                world.called(place),
                {"places": [p for p in chosen if p != place] + [place] * (place not in chosen)},
            )
            for place in open_
        }
        note = Text(
            "Each keeps its strength, as infantry. The first gets their HQ and general.", "muted", "V97"
        )
        return Form(
            "Name them, and tap their land.", [Field("name", "Name"), note], [add], "V97", places, chosen
        )

    def resolve(self, world: RiskWorld, answers: Answers, say: Say) -> Steps:
        newcomer, seat, settings = answers["newcomer"], world.free_colours()[0], world.settings
        places: list[str] = list(dict.fromkeys(newcomer.places))
        world.players.append(Player(seat=seat, name=newcomer.name))
        world.order.append(seat)
        world.reserves[seat] = max(world.reserves.values(), default=0)
        land_ = f", with {listed(world.called(place) for place in places)}" if places else ""
        text = f"{newcomer.name} joins the game{land_}."
        say(text, rule="V97", event=Noted(kind="arrival"), seats=[seat], places=places)
        for place in places:
            old, given = world.lands[place], change_of_hands(world, place, seat)
            land = world.lands[place] = Land(
                owner=seat, infantry=min(MOST_UNITS, old.worth or 1), cities=old.cities
            )
            land.hq = seat if settings.headquarters and place == places[0] else ""
            source = f" from {world.name(old.owner)}" if old.owner else ""
            say(
                f"{world.called(place)} passes{source} to {newcomer.name}, "
                f"with {land.infantry} infantry{' and their HQ' if land.hq else ''}.",
                depth="detail",
                rule="V97",
                event=given,
                seats=[seat, old.owner] if old.owner else [seat],
                places=[place],
            )
            lose_reports(world, old.owner, place, old.reports, "V97", say)
        if places:
            world.homes[seat] = world.called(places[0])
            if settings.generals:
                appoint(world, places[0], "V97", say)
        return []


class Departure(Leaving[RiskWorld], saved_as="risk.Departure"):
    rule: ClassVar[str] = "V97"
    sequel: ClassVar[str] = "Their garrisons stay as neutrals, who only defend. The rest is removed."

    def playing(self, world: RiskWorld) -> list[str]:
        return world.living

    def resolve(self, world: RiskWorld, answers: Answers, say: Say) -> Steps:
        seat: str = answers["seat"]
        held = world.held_by(seat)
        text = f"{world.name(seat)} leaves the game. Their garrisons stay, as neutrals."
        say(text, depth="headline", rule="V97", event=Eliminated(seat=seat), seats=[seat], places=held)
        for place in held:
            text, left = f"{world.called(place)} is neutral now.", change_of_hands(world, place, NEUTRAL)
            say(text, depth="detail", rule="V97", event=left, seats=[seat], places=[place])
        clear_away(world, seat, say)
        for land in (world.lands[place] for place in held):
            land.owner = NEUTRAL
            for piece in land.pieces:
                piece.reports, piece.state = 0, "ready"
                piece.kind = "infantry" if piece.kind == "general" else piece.kind
            land.untag_idle_couriers()
        if cards := cards_held(world, seat):
            say(f"Under the deck: {world.name(seat)}'s {counted(cards, 'card')}.", rule="V97", seats=[seat])
        world.discards += world.hands.pop(seat, [])
        world.confirmed.pop(seat, None)
        world.reserves.pop(seat, None)
        if len(world.living) <= 1 and world.now.phase != "set-up":
            declare(world, world.living, "as the last player standing", say)
        return []


class EndGame(Errand[RiskWorld], saved_as="risk.EndGame"):
    title: ClassVar[str] = "End the game now"
    icon: ClassVar[Icon] = "crown"

    def asks(self, world: RiskWorld) -> dict[str, Ask]:
        return {"end": Decision(GM, "ending", Literal["end"])}

    def form(self, world: RiskWorld, key: str, draft: Draft) -> Form:
        ahead = listed(world.name(seat) for seat in leaders(world)) if leaders(world) else "Nobody"
        note = Text(f"Most territories wins, and cities break a tie. In the lead: {ahead}.", rule="V2")
        end = Button("End the game", answer="end", icon="crown", tone="danger")
        return Form("End the game as it stands?", [note], [end], rule="V2")

    def resolve(self, world: RiskWorld, answers: Answers, say: Say) -> Steps:
        declare(world, leaders(world), "with the most land when the GM ends the game", say)
        return []


def errands(world: RiskWorld, seat: str) -> list[Errand[RiskWorld]]:
    if seat != GM:
        return [StandingOrders(seat=seat)]
    hands = [] if world.settings.intelligence else [CorrectHand()]
    return [Correct(), *hands, LateArrival(), Departure(), EndGame()]
