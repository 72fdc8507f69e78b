"""The errands that most games offer the GM. A game subclasses each, and says what it means there."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, Generic, Literal

from pydantic import Field

from referee.engine.blocks import Block, Choices, Text
from referee.engine.errors import Refusal
from referee.engine.events import Noted
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.scene import Icon
from referee.engine.step import W
from referee.engine.words import listed
from referee.engine.world import LONGEST_NAME, Model, Player
from referee.kit.game import BoardWorld
from referee.kit.inputs import pick_owner, pick_places, text
from referee.kit.page import DraftModel, Page
from referee.kit.steps import DecideErrand, Steps


class EndGame(DecideErrand[W, Literal["end"]], Generic[W]):
    """Subclass it with `outlook` and `end`."""

    title = "End the game now"
    icon: ClassVar[Icon] = "crown"
    what = "ending"
    ends_game = True
    rule: ClassVar[str] = ""
    reveals: ClassVar[bool] = False
    """The end makes secrets public, so the GM is asked first."""

    def outlook(self, world: W) -> str:
        """How the winner would be found."""
        raise NotImplementedError

    def end(self, world: W, say: Say) -> None:
        """Set `world.winners`, and say so."""
        raise NotImplementedError

    def carry_out(self, world: W, answer: Literal["end"], say: Say) -> Steps[W]:
        self.end(world, say)
        return []

    def show(self, world: W, page: Page[Literal["end"]]) -> Form:
        question = "End the game, and reveal every secret?" if self.reveals else ""
        end = page.submit("End the game", "end", icon="crown", tone="danger", confirm=question)
        return Form(
            "End the game as it stands?", [Text(self.outlook(world), rule=self.rule)], [end], self.rule
        )


class Newcomer(Model):
    name: str
    seat: str = ""
    """Empty for the first that is free."""
    places: list[str] = Field(default=[], max_length=1_000)


class NewcomerDraft(DraftModel):
    name: str = ""
    seat: str = ""
    places: list[str] | None = None


class PlayerArrives(DecideErrand[W, Newcomer], Generic[W]):
    """Subclass it with `terms` and `take_in`."""

    title = "A player arrives"
    icon: ClassVar[Icon] = "flag"
    what = "new player"
    rule: ClassVar[str] = ""

    def free_seats(self, world: W) -> Sequence[str]:
        """A seat that somebody has had before is taken over from them."""
        return world.free_colours()

    def open_places(self, world: W) -> Mapping[str, str]:
        """The places that the GM may give them, each with its owner."""
        return {}

    def usual_places(self, world: W) -> Sequence[str]:
        return ()

    def check_places(self, world: W, places: list[str]) -> None:
        if self.open_places(world) and not places:
            raise Refusal("Tap at least one place for the new player to take over.")

    def land_in_words(self, world: W, places: list[str]) -> str:
        return listed(map(world.board.called, places) if isinstance(world, BoardWorld) else places)

    def terms(self, world: W) -> str:
        """What a newcomer gets."""
        raise NotImplementedError

    def take_in(self, world: W, seat: str, places: list[str], say: Say) -> Steps[W]:
        """They are already among the players, and their arrival has been announced."""
        raise NotImplementedError

    def hindrance(self, world: W) -> Refusal | None:
        if self.free_seats(world):
            return None
        return Refusal(f"This game has {len(world.players)} seats at most, and all have been used.")

    def check_answer(self, world: W, answer: Newcomer) -> None:
        name = " ".join(answer.name.split())
        if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
            raise Refusal(f"Give the new player a name, of up to {LONGEST_NAME} ordinary characters.")
        if any(player.name.casefold() == name.casefold() for player in world.players):
            raise Refusal(f"Another player is already called {name}.")
        if answer.seat and answer.seat not in self.free_seats(world):
            raise Refusal("Choose a colour that nobody has.")
        if not set(answer.places) <= self.open_places(world).keys():
            raise Refusal("A newcomer can't be given one of those places.")
        self.check_places(world, answer.places)

    def carry_out(self, world: W, answer: Newcomer, say: Say) -> Steps[W]:
        seat, places = answer.seat or self.free_seats(world)[0], list(dict.fromkeys(answer.places))
        player = Player(seat=seat, name=" ".join(answer.name.split()))
        if seat in world.seats:
            world.players[world.seats.index(seat)] = player
            for treaty in world.treaties:
                treaty.parties = [party for party in treaty.parties if party != seat]
        else:
            world.players.append(player)
        land = f", with {self.land_in_words(world, places)}" if places else ""
        told, event = f"{player.name} joins the game as {seat}{land}.", Noted(kind="arrival")
        say(told, depth="headline", rule=self.rule, event=event, seats=[seat], places=places)
        return self.take_in(world, seat, places, say)

    def show(self, world: W, page: Page[Newcomer, NewcomerDraft]) -> Form:
        draft, free, offered = page.draft, self.free_seats(world), self.open_places(world)
        seat = draft.seat if draft.seat in free else free[0]
        wanted = self.usual_places(world) if draft.places is None else draft.places
        chosen = [place for place in wanted if place in offered]
        colours = pick_owner("Colour", world, free, seat, page.sets("seat"))
        for colour, one in zip(free, colours.buttons, strict=True):
            one.label = f"{world.name(colour)}'s" if colour in world.seats else colour.title()
        blocks: list[Block] = [text("name", "Name"), colours, Text(self.terms(world), "muted", self.rule)]
        newcomer = Newcomer(name=draft.name.strip() or seat.title(), seat=seat, places=chosen)
        # Not dimmed for an unfit name, as it would stay dim while another is being typed.
        form = Form("Who is joining?", blocks, [page.submit("Add them", newcomer, tone="primary")], self.rule)
        if isinstance(world, BoardWorld) and offered:
            form.prompt, form.chosen = "Name them, and tap the land that they take over.", chosen
            form.places = pick_places(world.board, offered, chosen, page.sets("places"), offered)
        return form


class PlayerLeaves(DecideErrand[W, str], Generic[W]):
    """Subclass it with `terms` and `carry_out`, whose answer is the seat."""

    title = "A player leaves"
    icon: ClassVar[Icon] = "retreat"
    what = "departure"
    rule: ClassVar[str] = ""

    def playing(self, world: W) -> Sequence[str]:
        return [seat for seat in world.seats if not world.is_out(seat)]

    def terms(self, world: W) -> str:
        """What becomes of their pieces."""
        raise NotImplementedError

    def check_answer(self, world: W, answer: str) -> None:
        if answer not in self.playing(world):
            raise Refusal("That player is not in the game.")

    def show(self, world: W, page: Page[str]) -> Form:
        seats = [page.submit(world.name(seat), seat, owner=seat, key=seat) for seat in self.playing(world)]
        blocks: list[Block] = [Choices("", seats, 2), Text(self.terms(world), "muted")]
        blocks.append(
            Text("If they may be back, give their seat to a caretaker in the lobby instead.", "muted")
        )
        return Form("Who is leaving for good?", blocks, rule=self.rule)
