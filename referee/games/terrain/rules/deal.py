"""From the club's pool to two hands: borrowing, shuffling and dealing (rules 8 and 9)."""

from typing import Any, Literal

from referee.engine.asks import Answers, Ask, Decision, Draw, Roll
from referee.engine.dice import D6, D20, Outcomes, Pool, RandomSource, Rolled, span
from referee.engine.errors import RuleError
from referee.engine.events import Noted
from referee.engine.narration import Say
from referee.engine.words import counted
from referee.engine.world import CLUB, GM, Model, World
from referee.games.terrain.rulebook import cite
from referee.games.terrain.rules.cards import Card, Turn
from referee.games.terrain.rules.claims import claiming
from referee.games.terrain.rules.cupboard import Cupboard, Measure
from referee.games.terrain.rules.field import CELLS, Battlefield, Laid
from referee.games.terrain.rules.generator import generate_card
from referee.games.terrain.rules.hands import LayHands
from referee.games.terrain.rules.selection import Selecting
from referee.kit.steps import Decide, Steps


class KnownField(Model):
    name: str
    laid: Laid


class Offer(Model):
    """What the club can lend."""

    cards: dict[str, str]
    """Each free card's id and label."""
    left_out: int = 0
    """How many more need scenery that nobody brought."""
    square: bool = False
    measure: Measure = "feet"
    known: list[KnownField] = []
    """The fields already named in this place."""
    trouble: str = ""
    """Why no more cards could be generated."""


class Loan(Model):
    cards: list[Card]


Revisiting = int | Literal["new"]
"""The index of a known field."""
Restocking = Literal["generate", "again", "without"]


class Borrow(Selecting, Decide[Any, Offer], saved_as="terrain.Borrow"):
    """The first step of a selection: ask the club what it has."""

    key = "pool"
    top_up: bool = False
    """Whether the club should generate more cards first (rule 18)."""
    afresh: bool = False
    """Whether the known fields have been turned down."""

    def ask(self, world: World) -> Decision:
        return self.decision(CLUB, "cards", secret=True)

    def improvise(self, world: World, key: str, rng: RandomSource) -> Offer:
        return Offer(cards={f"card-{n}": f"Card {n}" for n in range(1, 25)})

    def carry_out(self, world: World, answer: Offer, say: Say) -> Steps[Any]:
        selection = self.selection.model_copy(update={"measure": answer.measure})
        count = len(answer.cards)
        if not selection.hold:
            with claiming(world) as claims:
                claims.selections += 1
                selection.hold = str(claims.selections)
        if answer.known and not self.afresh:
            return [Revisit(selection=selection, known=answer.known)]
        if answer.left_out:
            cards = counted(answer.left_out, "card needs", "cards need")
            say(f"{cards} scenery that nobody brought, and will not be dealt.", rule=cite("T11"))
        if count < selection.settings.least_deal:
            return [Restock(selection=selection, count=count, trouble=answer.trouble)]
        if count <= selection.settings.warn_at:
            short = " Discards will come back as deck cards." if count < selection.settings.full_deal else ""
            text = f"The pool is down to {count} cards: draw or generate more in the workshop.{short}"
            say(text, rule=cite("18 T3"), event=Noted(kind="warning"))
        return [Shuffle(selection=selection, deck=answer.cards, square=answer.square)]


class Revisit(Selecting, Decide[Any, Revisiting], saved_as="terrain.Revisit"):
    key = "field"
    known: list[KnownField]

    def ask(self, world: World) -> Decision:
        return self.decision(GM, "choice of field")

    def if_absent(self, world: World) -> Revisiting:
        return "new"

    def improvise(self, world: World, key: str, rng: RandomSource) -> int | str:
        return rng.choice(["new", *range(len(self.known))])

    def check_answer(self, world: World, answer: Revisiting) -> None:
        if answer != "new" and answer not in range(len(self.known)):
            raise RuleError(cite("T19"), f"No such field is known in {self.selection.place_name}.")

    def carry_out(self, world: World, answer: Revisiting, say: Say) -> Steps[Any]:
        selection = self.selection
        if answer == "new":
            return [Borrow(selection=selection, afresh=True)]
        known = self.known[answer]
        north, south = selection.edges(world)
        selection.keep(world, [])
        selection.tell(say, f"The armies meet again at {known.name}.", cite("T19"))
        return selection.fight(
            Battlefield(laid=known.laid, north=north, south=south, measure=selection.measure, name=known.name)
        )


class Restock(Selecting, Decide[Any, Restocking], saved_as="terrain.Restock"):
    key = "cards"
    count: int
    trouble: str = ""

    def ask(self, world: World) -> Decision:
        return self.decision(GM, "more cards")

    def if_absent(self, world: World) -> Restocking:
        return "without" if self.trouble else "generate"

    def improvise(self, world: World, key: str, rng: RandomSource) -> Restocking:
        return self.if_absent(world)

    def carry_out(self, world: World, answer: Restocking, say: Say) -> Steps[Any]:
        if answer == "without":
            say("The battle goes ahead without a card: the umpire sets the table.")
            return self.selection.fight(None)
        return [Borrow(selection=self.selection, top_up=answer == "generate", afresh=True)]


class Shuffle(Selecting, saved_as="terrain.Shuffle"):
    """A draw and a roll at once: the deal, and which way up the deck's cards will lie."""

    deck: dict[str, str]
    square: bool = False

    def _pools(self) -> list[Pool]:
        die, at = D20 if self.square else D6, self.selection.hold
        return [Pool(GM, f"Deck card {cell}", die, 1, f"terrain/{at}/turn/{cell}") for cell in CELLS["deck"]]

    def _turns(self) -> dict[str, Turn]:
        if self.square:
            return {"As drawn": 0, "Quarter right": 90, "Turned round": 180, "Quarter left": 270}
        return {"As drawn": 0, "Turned round": 180}

    def asks(self, world: World) -> dict[str, Ask]:
        count = min(len(self.deck), self.selection.settings.full_deal)
        what = "terrain cards for the invader, the defender and the deck"
        return {
            "deal": Draw(GM, what, self.deck, count, f"terrain/{self.selection.hold}/deal", secret=True),
            "turns": Roll(GM, "which way up the deck's terrain cards lie", self._pools()),
        }

    def outcomes(self, world: World, key: str) -> list[Outcomes]:
        ways = list(self._turns())
        pools = self._pools() if key == "turns" else []
        each = pools[0].die.sides // len(ways) if pools else 0
        lowest = {way: 1 + n * each for n, way in enumerate(ways)}
        faces = {way: span(face, face + each - 1) for way, face in lowest.items()}
        return [
            Outcomes(pool.label, {way: {i: [face]} for way, face in lowest.items()}, faces=faces)
            for i, pool in enumerate(pools)
        ]

    def resolve(self, world: World, answers: Answers, say: Say) -> Steps[Any]:
        rolled: Rolled = answers["turns"]
        ways = list(self._turns().values())
        turns = [ways[(throw.faces[0] - 1) * len(ways) // throw.die.sides] for throw in rolled.throws]
        say(
            "Dice decide which way up the deck's three cards will lie.",
            depth="detail",
            rule=cite("8 T5"),
            dice=rolled,
        )
        return [Deal(selection=self.selection, drawn=answers["deal"], turns=turns, pool=len(self.deck))]


class Deal(Selecting, Decide[Any, Loan], saved_as="terrain.Deal"):
    """Fetch the cards that were drawn, so that no save ever holds the whole pool."""

    key = "cards"
    drawn: list[str]
    turns: list[Turn]
    pool: int

    def ask(self, world: World) -> Decision:
        return self.decision(CLUB, "cards", secret=True)

    def improvise(self, world: World, key: str, rng: RandomSource) -> Loan:
        cupboard, cards = Cupboard(), []
        for card_id in self.drawn:
            count = rng.randint(cupboard.least, cupboard.most)
            cards.append(generate_card(cupboard, count, rng.choice([None, None, "north", "south"]), rng))
            cards[-1].id = card_id
        return Loan(cards=cards)

    def carry_out(self, world: World, answer: Loan, say: Say) -> Steps[Any]:
        selection, cards = self.selection, answer.cards
        if [card.id for card in cards] != self.drawn or not set(self.turns) <= set(cards[0].turns):
            say("The pool changed during the shuffle, so it is shuffled again.")
            return [Borrow(selection=selection, afresh=True)]
        selection.keep(world, self.drawn)
        size = selection.settings.hand
        north, south = selection.edges(world)
        text = (
            f"{south.name} (invading, south) and {north.name} (defending, north) are dealt {size} cards each."
        )
        selection.tell(say, text, cite("9 11 T2"), why=f"{self.pool} cards were free in the pool.")
        return [
            LayHands(
                selection=selection,
                hands={"invader": cards[:size], "defender": cards[size : 2 * size]},
                deck=cards[2 * size :],
                turns=self.turns,
                pool=self.pool,
            )
        ]
