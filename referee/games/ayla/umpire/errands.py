"""What can be done at any time: standing orders, arriving late, leaving, and ending the game."""

from collections.abc import Sequence
from typing import Any, ClassVar

from referee.engine.asks import Answers, Ask, Decision, Draw
from referee.engine.blocks import Block, Button, Choices, Draft, Field, Row, Text
from referee.engine.errors import Refusal, RuleError, refusal_of
from referee.engine.events import Captured, Eliminated, Noted
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.scene import Icon
from referee.engine.step import Errand, Park, Step
from referee.engine.world import GM, LONGEST_NAME, NEUTRAL, Player
from referee.games.ayla.rules.melee import Steps
from referee.games.ayla.rules.spending import Spend
from referee.games.ayla.rules.standings import end_game, retire
from referee.games.ayla.rules.stands import ICONS, KINDS
from referee.games.ayla.rules.turn import garrison, give_home
from referee.games.ayla.umpire.corrections import Correct
from referee.games.ayla.world import MOST_PLAYERS, AylaWorld, Realm, StandingOrders, kingdoms
from referee.games.errands import Leaving, check_newcomer


class GiveOrders(Errand[AylaWorld], saved_as="ayla.GiveOrders"):
    title: ClassVar[str] = "Standing orders"
    icon: ClassVar[Icon] = "shield"

    seat: str

    def asks(self, world: AylaWorld) -> dict[str, Ask]:
        return {"orders": Decision(self.seat, "standing orders", StandingOrders)}

    def check(self, world: AylaWorld, key: str, answer: StandingOrders) -> None:
        if sorted(answer.hit_order) != sorted(KINDS):
            raise RuleError("Y9", "The order of hits names each of the five kinds once.")

    def form(self, world: AylaWorld, key: str, draft: Draft) -> Form:
        orders = world.realms[self.seat].orders

        def change(label: str, **changes: Any) -> Button:
            changed = orders.model_copy(update=changes)
            return Button(label, {}, changed, selected=changed == orders)

        rows: list[Block] = []
        for index, kind in enumerate(orders.hit_order):
            sooner = [other for other in orders.hit_order if other != kind]
            sooner.insert(index - 1, kind)
            buttons = [change("Sooner", hit_order=sooner)] if index else []
            rows.append(Row(kind.capitalize(), str(index + 1), icon=ICONS[kind], buttons=buttons))
        blocks: list[Block] = [
            Choices(
                "In defence",
                [change("Ask me", stands_fast=False), change("Never retreat", stands_fast=True)],
                2,
            ),
            Choices(
                "Hits", [change("In this order", places_hits=False), change("Ask me", places_hits=True)], 2
            ),
            *rows,
        ]
        return Form(f"{world.name(self.seat)}'s standing orders.", blocks, rule="Y9 Y11")

    def resolve(self, world: AylaWorld, answers: Answers, say: Say) -> Steps:
        orders = world.realms[self.seat].orders = answers["orders"]
        hits = "placed one by one" if orders.places_hits else f"placed on {', then '.join(orders.hit_order)}"
        defence = "never retreat in defence" if orders.stands_fast else "ask about retreats"
        text = f"{world.name(self.seat)}'s standing orders: {defence}; hits are {hits}."
        say(text, rule="Y9", seats=[self.seat])
        return []


def untouched(world: AylaWorld) -> dict[str, str]:
    """The neutral kingdoms whose garrisons are just as they began."""
    homes = {realm.home for realm in world.realms.values()}
    return {
        kingdom: name
        for kingdom, name in kingdoms(world.board).items()
        if kingdom not in homes
        and all(
            world.holder(place) == NEUTRAL
            and world.stands_at(place) == garrison(world, place)
            and place not in world.battles
            for place in world.board.members[kingdom]
        )
    }


def _while_dealing(world: AylaWorld) -> Refusal | None:
    dealt = all(realm.home or realm.out for realm in world.realms.values())
    return None if dealt else Refusal("A kingdom is being dealt. Finish that first.")


class Arrive(Errand[AylaWorld], saved_as="ayla.Arrive"):
    title: ClassVar[str] = "Add a latecomer"
    icon: ClassVar[Icon] = "flag"

    def asks(self, world: AylaWorld) -> dict[str, Ask]:
        return {"player": Decision(GM, "latecomer", Player)}

    def check(self, world: AylaWorld, key: str, answer: Player) -> None:
        if answer.seat not in world.free_colours():
            raise Refusal("Choose a colour that nobody has.")
        check_newcomer(world, answer.name)

    def hindrance(self, world: AylaWorld) -> Refusal | None:
        if len(world.in_play()) >= MOST_PLAYERS:
            return RuleError("Y1", f"AYLA is for at most {MOST_PLAYERS} players.")
        if not world.free_colours():
            return Refusal("Every colour has been used.")
        if not untouched(world):
            return RuleError("Y26", "No neutral kingdom is still untouched, so there is none to deal.")
        return _while_dealing(world)

    def form(self, world: AylaWorld, key: str, draft: Draft) -> Form:
        free = world.free_colours()
        seat = draft["seat"] if draft.get("seat") in free else free[0]
        name = " ".join(str(draft.get("name", "")).split()) or seat.title()
        unfit = refusal_of(check_newcomer, world, name)
        player = Player(seat=seat, name=name[:LONGEST_NAME])
        colours = [
            Button(colour.title(), {"seat": colour}, owner=colour, selected=colour == seat) for colour in free
        ]
        terms = f"They get an untouched kingdom and {late_points(world)} points, and play from the next turn."
        return Form(
            "Who is joining?",
            [Field("name", "Name"), Choices("Colour", colours), Text(terms, "muted", rule="Y26")],
            [Button("Deal them in", answer=player, icon="card", tone="primary", refusal=unfit)],
            rule="Y26",
        )

    def resolve(self, world: AylaWorld, answers: Answers, say: Say) -> Steps:
        player: Player = answers["player"]
        rank = min((world.realms[seat].rank for seat in world.in_play()), default=0)
        world.players.append(player)
        world.realms[player.seat] = Realm(gold=world.settings.starting_gold, rank=rank)
        say(
            f"{player.name} joins the campaign.", rule="Y26", event=Noted(kind="arrival"), seats=[player.seat]
        )
        return [DealLate(seat=player.seat)]


def late_points(world: AylaWorld) -> int:
    settings = world.settings
    most = max(settings.most_late_points, settings.starting_points)
    return min(settings.starting_points + settings.late_points * world.turn, most)


class DealLate(Step[AylaWorld], saved_as="ayla.DealLate"):
    seat: str

    def asks(self, world: AylaWorld) -> dict[str, Ask]:
        deck = untouched(world)
        return {"card": Draw(GM, "latecomer's kingdom", deck, 1, f"deal/{self.seat}")} if deck else {}

    def resolve(self, world: AylaWorld, answers: Answers, say: Say) -> Steps:
        name = world.name(self.seat)
        if not answers:
            say(f"No untouched kingdom is left for {name}.", rule="Y26", seats=[self.seat])
            retire(world, self.seat, say)
            return []
        kingdom = answers["card"][0]
        places = world.board.members[kingdom]
        give_home(world, self.seat, kingdom, say)
        for place in places:
            text = f"The neutral garrison leaves {world.called(place)} to {name}."
            handed = Captured(place=place, winner=self.seat, loser=NEUTRAL)
            say(text, depth="detail", rule="Y26", event=handed, seats=[self.seat], places=[place])
        # Parked, so that nobody walks in while the kingdom has no troops.
        muster = Spend(seats=[self.seat], points=late_points(world))
        return [Park[AylaWorld](title=f"{name} musters", places=list(places), steps=[muster])]


class Leave(Leaving[AylaWorld], saved_as="ayla.Leave"):
    rule: ClassVar[str] = "Y41"
    sequel: ClassVar[str] = "Their provinces turn neutral, with the stands that are in them."

    def playing(self, world: AylaWorld) -> list[str]:
        return world.in_play()

    def hindrance(self, world: AylaWorld) -> Refusal | None:
        return _while_dealing(world)

    def resolve(self, world: AylaWorld, answers: Answers, say: Say) -> Steps:
        seat: str = answers["seat"]
        places = [place for place, province in world.provinces.items() if province.owner == seat]
        for place in places:
            world.provinces[place].owner = NEUTRAL
        text = f"{world.name(seat)} leaves the campaign, and their land turns neutral."
        say(text, depth="headline", rule="Y41", event=Eliminated(seat=seat), seats=[seat], places=places)
        for place in places:
            left = Captured(place=place, winner=NEUTRAL, loser=seat, capital=world.is_capital_of(seat, place))
            text = f"{world.called(place)} turns neutral."
            say(text, depth="detail", rule="Y41", event=left, seats=[seat], places=[place])
        retire(world, seat, say)
        return []


class EndNow(Errand[AylaWorld], saved_as="ayla.EndNow"):
    title: ClassVar[str] = "End the game now"
    icon: ClassVar[Icon] = "crown"

    def hindrance(self, world: AylaWorld) -> Refusal | None:
        return _while_dealing(world)

    def asks(self, world: AylaWorld) -> dict[str, Ask]:
        return {"end": Decision(GM, "ending", bool)}

    def form(self, world: AylaWorld, key: str, draft: Draft) -> Form:
        note = Text("The highest rank wins, then the most kingdoms, victories and gold.", "muted", rule="Y28")
        end = Button(
            "End the game", answer=True, tone="danger", confirm="End the game, and reveal every secret?"
        )
        return Form("End the campaign as it stands?", [note], [end], rule="Y28 Y25")

    def resolve(self, world: AylaWorld, answers: Answers, say: Say) -> Steps:
        if answers["end"]:
            end_game(world, say, f"The campaign is called in turn {world.turn}.", "Y28")
        return []


def errands(world: AylaWorld, seat: str) -> Sequence[Errand[AylaWorld]]:
    if seat != GM:
        return [GiveOrders(seat=seat)] if world.plays(seat) else []
    return [Correct(), Arrive(), Leave(), EndNow()]
