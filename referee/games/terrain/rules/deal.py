"""From the club's pool to two hands: borrowing, shuffling and dealing (rules 8 and 9)."""

from typing import Any, Literal

from referee.engine.asks import Answers, Ask, Decision, Draw, Roll
from referee.engine.blocks import Block, Button, Choices, Draft, Text
from referee.engine.dice import D6, D20, Outcomes, Pool, RandomSource, Rolled
from referee.engine.errors import RuleError
from referee.engine.events import Noted
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.step import Step
from referee.engine.words import counted
from referee.engine.world import CLUB, GM, Model, World
from referee.games.terrain.rulebook import cite
from referee.games.terrain.rules.cards import Card, Turn
from referee.games.terrain.rules.claims import claiming
from referee.games.terrain.rules.cupboard import Cupboard, Measure
from referee.games.terrain.rules.field import CELLS, Battlefield, Edged, Laid
from referee.games.terrain.rules.generator import generate_card
from referee.games.terrain.rules.hands import LayHands
from referee.games.terrain.rules.selection import Selection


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


class _Dealing(Step[Any]):
    selection: Selection

    def shows(self, world: World) -> list[Block]:
        return self.selection.background(world)


class Borrow(_Dealing, saved_as="terrain.Borrow"):
    """The first step of a selection: ask the club what it has."""

    top_up: bool = False
    """Whether the club should generate more cards first (rule 18)."""
    afresh: bool = False
    """Whether the known fields have been turned down."""

    def asks(self, world: World) -> dict[str, Ask]:
        return {"pool": Decision(CLUB, "cards", Offer, secret=True)}

    def improvise(self, world: World, key: str, rng: RandomSource) -> Offer:
        return Offer(cards={f"card-{n}": f"Card {n}" for n in range(1, 25)})

    def resolve(self, world: World, answers: Answers, say: Say) -> list[Step[Any]]:
        offer: Offer = answers["pool"]
        selection, count = self.selection.model_copy(update={"measure": offer.measure}), len(offer.cards)
        if not selection.hold:
            with claiming(world) as claims:
                claims.selections += 1
                selection.hold = str(claims.selections)
        if offer.known and not self.afresh:
            return [Revisit(selection=selection, known=offer.known)]
        if offer.left_out:
            cards = counted(offer.left_out, "card needs", "cards need")
            say(f"{cards} scenery that nobody brought, and will not be dealt.", rule=cite("T11"))
        if count < selection.settings.least_deal:
            return [Restock(selection=selection, count=count, trouble=offer.trouble)]
        if count <= selection.settings.warn_at:
            short = " Discards will come back as deck cards." if count < selection.settings.full_deal else ""
            text = f"The pool is down to {count} cards: draw or generate more in the workshop.{short}"
            say(text, rule=cite("18 T3"), event=Noted(kind="warning"))
        return [Shuffle(selection=selection, deck=offer.cards, square=offer.square)]


class Revisit(_Dealing, saved_as="terrain.Revisit"):
    known: list[KnownField]

    def asks(self, world: World) -> dict[str, Ask]:
        return {"field": Decision(GM, "choice of field", int | Literal["new"])}

    def stand_in(self, world: World, key: str) -> str:
        return "new"

    def improvise(self, world: World, key: str, rng: RandomSource) -> int | str:
        return rng.choice(["new", *range(len(self.known))])

    def check(self, world: World, key: str, answer: Any) -> None:
        if answer != "new" and answer not in range(len(self.known)):
            raise RuleError(cite("T19"), f"No such field is known in {self.selection.place_name}.")

    def form(self, world: World, key: str, draft: Draft) -> Form:
        edges = self.selection.edges(world)
        fields = [
            Button(
                known.name, answer=n, detail=known.laid.card.contents, picture=Edged(known.laid.face, *edges)
            )
            for n, known in enumerate(self.known)
        ]
        return Form(
            f"{self.selection.place_name} has been fought over before. Use a known field?",
            [Choices("Fight again on", fields, 1)],
            [Button("Select a new field", answer="new", icon="card", tone="primary")],
            rule=cite("T19"),
        )

    def resolve(self, world: World, answers: Answers, say: Say) -> list[Step[Any]]:
        selection = self.selection
        if answers["field"] == "new":
            return [Borrow(selection=selection, afresh=True)]
        known, (north, south) = self.known[answers["field"]], selection.edges(world)
        selection.keep(world, [])
        selection.tell(say, f"The armies meet again at {known.name}.", cite("T19"))
        return selection.fight(
            Battlefield(laid=known.laid, north=north, south=south, measure=selection.measure, name=known.name)
        )


class Restock(_Dealing, saved_as="terrain.Restock"):
    count: int
    trouble: str = ""

    def asks(self, world: World) -> dict[str, Ask]:
        return {"cards": Decision(GM, "more cards", Literal["generate", "again", "without"])}

    def stand_in(self, world: World, key: str) -> str:
        return "without" if self.trouble else "generate"

    def improvise(self, world: World, key: str, rng: RandomSource) -> str:
        return self.stand_in(world, key)

    def form(self, world: World, key: str, draft: Draft) -> Form:
        need = self.selection.settings.least_deal
        blocks: list[Block] = [
            Text(
                f"A deal takes at least {need}. Generate more, or draw some in the workshop and look again."
            ),
            Choices("", [Button("Fight without a card", answer="without")]),
        ]
        if self.trouble:
            blocks.insert(0, Text(self.trouble, "warning"))
        actions = [
            Button("Look again", answer="again"),
            Button("Generate cards", answer="generate", tone="primary"),
        ]
        return Form(f"The pool has {counted(self.count, 'card')} free.", blocks, actions, rule=cite("18 T3"))

    def resolve(self, world: World, answers: Answers, say: Say) -> list[Step[Any]]:
        if answers["cards"] == "without":
            say("The battle goes ahead without a card: the umpire sets the table.")
            return self.selection.fight(None)
        return [Borrow(selection=self.selection, top_up=answers["cards"] == "generate", afresh=True)]


class Shuffle(_Dealing, saved_as="terrain.Shuffle"):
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
        what = "deal (invader's hand, defender's hand, then the deck)"
        return {
            "deal": Draw(GM, what, self.deck, count, f"terrain/{self.selection.hold}/deal", secret=True),
            "turns": Roll(GM, "turning of the deck's cards", self._pools()),
        }

    def outcomes(self, world: World, key: str) -> list[Outcomes]:
        ways = list(self._turns())
        return [
            Outcomes(
                pool.label, {way: {i: [1 + n * pool.die.sides // len(ways)]} for n, way in enumerate(ways)}
            )
            for i, pool in enumerate(self._pools() if key == "turns" else [])
        ]

    def resolve(self, world: World, answers: Answers, say: Say) -> list[Step[Any]]:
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


class Deal(_Dealing, saved_as="terrain.Deal"):
    """Fetch the cards that were drawn, so that no save ever holds the whole pool."""

    drawn: list[str]
    turns: list[Turn]
    pool: int

    def asks(self, world: World) -> dict[str, Ask]:
        return {"cards": Decision(CLUB, "cards", Loan, secret=True)}

    def improvise(self, world: World, key: str, rng: RandomSource) -> Loan:
        cupboard, cards = Cupboard(), []
        for card_id in self.drawn:
            count = rng.randint(cupboard.least, cupboard.most)
            cards.append(generate_card(cupboard, count, rng.choice([None, None, "north", "south"]), rng))
            cards[-1].id = card_id
        return Loan(cards=cards)

    def resolve(self, world: World, answers: Answers, say: Say) -> list[Step[Any]]:
        selection, cards = self.selection, answers["cards"].cards
        if [card.id for card in cards] != self.drawn or any(
            turn not in cards[0].turns for turn in self.turns
        ):
            say("The pool changed during the shuffle, so it is shuffled again.")
            return [Borrow(selection=selection, afresh=True)]
        selection.keep(world, self.drawn)
        size, (north, south) = selection.settings.hand, selection.edges(world)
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
