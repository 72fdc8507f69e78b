"""What can be done at any time: standing orders, a late arrival, a player leaving, and ending the game."""

from referee.engine.blocks import Button, Row
from referee.engine.errors import Refusal
from referee.engine.events import Eliminated
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.step import Errand
from referee.engine.words import counted, listed
from referee.engine.world import GM, MOST_UNITS, NEUTRAL
from referee.games.risk.rules.actions import Steps
from referee.games.risk.rules.aspects.generals import appoint
from referee.games.risk.rules.reinforcement import continents_of
from referee.games.risk.rules.territory import change_of_hands, clear_away, declare, leaders, lose_reports
from referee.games.risk.umpire.corrections import Correct, CorrectHand
from referee.games.risk.world import MOST_PLAYERS, Land, RiskWorld
from referee.kit.errands import EndGame, Newcomer, NewcomerDraft, PlayerArrives, PlayerLeaves
from referee.kit.facts import Choice, Count, Editable, Fact, Part
from referee.kit.page import Page
from referee.kit.standing_orders import GiveStandingOrders


class StandingOrders(GiveStandingOrders[RiskWorld], saved_as="risk.StandingOrders"):
    key = "orders"
    rule = "V8 V58 V93"

    def facts(self, world: RiskWorld) -> list[Part]:
        settings, orders = world.settings, world.orders_of(self.seat)

        def order(name: str) -> Editable:
            def give(value: object) -> None:
                world.orders[self.seat] = orders.model_copy(update={name: value})

            return Editable(name, getattr(orders, name), give)

        def choice(label: str, name: str, **options: str) -> Choice:
            return Choice(label, order(name), {**options, "ask": "Ask me"}, len(options) + 1)

        facts: list[Part] = [Count("Pause an attack at", order("stop_at"), detail="Strength still engaged")]
        if settings.owner_picks_losses and (settings.mounted or settings.headquarters):
            first = {"infantry": "Infantry first", "cavalry": "Cavalry first"}
            facts.append(choice("Who takes a hit", "losses", **first))
        if settings.generals:
            facts.append(choice("My general", "general", bonus="Adds his bonus"))
        if settings.mounted:
            facts.append(choice("Riders to my defence", "riders", always="All who can", never="None"))
            facts.append(choice("Retreat when attacked in a raid", "retreat", never="Never"))
        if settings.mounted and settings.headquarters:
            facts.append(choice("Who carries a report", "carrier", fastest="The fastest"))
        return facts

    def in_words(self, world: RiskWorld, changed: Fact) -> str:
        if isinstance(changed, Choice):
            return f"{changed.label} ({changed.options[changed.of.value]})".lower()
        return f"pause an attack at {changed.of.value}"


class LateArrival(PlayerArrives[RiskWorld], saved_as="risk.LateArrival"):
    key = "newcomer"
    rule = "V97"

    def free_seats(self, world: RiskWorld) -> list[str]:
        return world.free_colours() if len(world.players) < MOST_PLAYERS else []

    def open_places(self, world: RiskWorld) -> dict[str, str]:
        fought_over = [post.place for battle in world.battles.values() for post in battle.posts]
        return {
            place: land.owner
            for place, land in world.lands.items()
            if not (land.hq or land.raiders or land.all_of("general") or place in fought_over)
            and (land.figures or not land.owner)
        }

    def check_places(self, world: RiskWorld, places: list[str]) -> None:
        if not places and not (world.now.phase == "set-up" and world.held_by("")):
            raise Refusal("Tap at least one territory for the newcomer.")
        for seat in world.living:
            if set(world.held_by(seat)) <= set(places):
                raise Refusal(f"{world.name(seat)} must keep some land.")

    def terms(self, world: RiskWorld) -> str:
        return "Each territory keeps its strength, as infantry. The first gets their HQ and general."

    def _even_share(self, world: RiskWorld) -> list[str]:
        """Neutral land first, then from whoever holds most: together, but making or breaking no continent."""
        held = {owner: world.held_by(owner) for owner in [NEUTRAL, *world.living]}
        size = sum(map(len, held.values())) // (len(world.living) + 1)
        free = {place: owner for place, owner in self.open_places(world).items() if owner in held}
        board = world.board
        whole = {continent.id for seat in world.living for continent in continents_of(world, seat)}
        share: list[str] = []

        def fitness(place: str) -> tuple[bool, bool, int, bool, int]:
            owner, continent = free[place], board.at[place].continent
            no_bonus = not continent or not set(board.members[continent]) <= {*share, place}
            beside = sum(other in share for other in board.neighbours[place])
            return no_bonus, owner == NEUTRAL, len(held[owner]), continent not in whole, beside

        while len(share) < size and (spare := [p for p in free if free[p] == NEUTRAL or held[free[p]][1:]]):
            share.append(place := max(spare, key=fitness))
            held[free.pop(place)].remove(place)
        return share

    def show(self, world: RiskWorld, page: Page[Newcomer, NewcomerDraft]) -> Form:
        form = super().show(world, page)
        if share := self._even_share(world):
            strength = sum(world.lands[place].worth or 1 for place in form.chosen)
            land = counted(len(form.chosen), "territory", "territories")
            deal = Button("An even share", page.edit(places=share), counts=False)
            form.blocks.insert(1, Row("Their land", detail=f"{land}, strength {strength}", buttons=[deal]))
        return form

    def take_in(self, world: RiskWorld, seat: str, places: list[str], say: Say) -> Steps:
        world.order.append(seat)
        world.reserves[seat] = max(world.reserves.values(), default=0)
        for place in places:
            old, given = world.lands[place], change_of_hands(world, place, seat)
            land = Land(owner=seat, infantry=min(MOST_UNITS, old.worth or 1), cities=old.cities)
            land.hq = seat if world.settings.headquarters and place == places[0] else ""
            world.lands[place] = land
            source = f" from {world.name(old.owner)}" if old.owner else ""
            troops = f"{land.infantry} infantry{' and their HQ' if land.hq else ''}"
            text = f"{world.called(place)} passes{source} to {world.name(seat)}, with {troops}."
            seats = [seat, old.owner] if old.owner else [seat]
            say(text, depth="detail", rule="V97", event=given, seats=seats, places=[place])
            lose_reports(world, old.owner, place, old.reports, "V97", say)
        if places:
            world.homes[seat] = world.called(places[0])
            if world.settings.generals:
                appoint(world, places[0], "V97", say)
        return []


class Departure(PlayerLeaves[RiskWorld], saved_as="risk.Departure"):
    key = "seat"
    rule = "V97"

    def playing(self, world: RiskWorld) -> list[str]:
        return world.living

    def terms(self, world: RiskWorld) -> str:
        return "Their garrisons stay as neutrals, who only defend. The rest is removed."

    def carry_out(self, world: RiskWorld, answer: str, say: Say) -> Steps:
        seat, held = answer, world.held_by(answer)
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
        if cards := world.cards_held(seat):
            say(f"Under the deck: {world.name(seat)}'s {counted(cards, 'card')}.", rule="V97", seats=[seat])
        world.discards += world.hands.pop(seat, [])
        world.confirmed.pop(seat, None)
        world.reserves.pop(seat, None)
        if len(world.living) <= 1 and world.now.phase != "set-up":
            declare(world, world.living, "as the last player standing", say)
        return []


class EndNow(EndGame[RiskWorld], saved_as="risk.EndGame"):
    key = "end"
    rule = "V2"

    def outlook(self, world: RiskWorld) -> str:
        ahead = listed([world.name(seat) for seat in leaders(world)] or ["Nobody"])
        return f"Most territories wins, and cities break a tie. In the lead: {ahead}."

    def end(self, world: RiskWorld, say: Say) -> None:
        declare(world, leaders(world), "with the most land when the GM ends the game", say)


def errands(world: RiskWorld, seat: str) -> list[Errand[RiskWorld]]:
    if seat != GM:
        return [StandingOrders(seat=seat)]
    hands = [] if world.settings.intelligence else [CorrectHand()]
    return [Correct(), *hands, LateArrival(), Departure(), EndNow()]
