"""Typed steps. Each names its world and its answer once, and mypy holds its methods and its form to them.

    class Tribute(Decide[Realm, Offer], saved_as="realm.Tribute"):
        def ask(self, world: Realm) -> Decision:
            return self.decision(world.vassal, "tribute")

        def check_answer(self, world: Realm, answer: Offer) -> None: ...

        def carry_out(self, world: Realm, answer: Offer, say: Say) -> Steps[Realm]: ...

Its form is written apart from the rules:

    @Tribute.add_form
    def tribute_form(step: Tribute, world: Realm, page: Page[Offer, OfferDraft]) -> Form: ...
"""

import typing
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import Any, ClassVar, Generic, Literal, Self, get_args, get_type_hints

from typing_extensions import TypeAliasType

from referee.engine.asks import A, Answers, Ask, Decision, Draw, Roll
from referee.engine.battles import Engagement
from referee.engine.blocks import Block, Button, Draft, Text
from referee.engine.dice import Outcomes, Rolled
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.scene import Scene
from referee.engine.step import Errand, Step, W
from referee.engine.world import GM
from referee.kit.page import DraftModel, Page

Steps = TypeAliasType("Steps", list[Step[W]], type_params=(W,))
"""What a step returns: the steps that take its place."""
REVEAL = "reveal"


class GameStep(Step[W], Generic[W]):
    """A step whose screens can be added from another module. Its subclasses share them."""

    @classmethod
    def add_public(cls, blocks: Callable[[Self, W], list[Block]]) -> Callable[[Self, W], list[Block]]:
        """Decorates what everybody sees while this step waits."""
        setattr(cls, Step.shows.__name__, blocks)
        return blocks

    @classmethod
    def add_private(
        cls, blocks: Callable[[Self, W, str], list[Block]]
    ) -> Callable[[Self, W, str], list[Block]]:
        """Decorates what one seat alone sees while this step waits."""
        setattr(cls, Step.confides.__name__, blocks)
        return blocks

    @classmethod
    def add_scene(cls, scene: Callable[[Self, W], Scene]) -> Callable[[Self, W], Scene]:
        """Decorates an `Engagement`'s `scene`."""
        setattr(cls, Engagement.scene.__name__, scene)
        return scene


class Automatic(GameStep[W], Generic[W]):
    """Asks nobody anything."""

    def run(self, world: W, say: Say) -> Steps[W]:
        """Change the world, say what happened, and return the steps that take this one's place."""
        raise NotImplementedError

    def resolve(self, world: W, answers: Answers, say: Say) -> Steps[W]:
        return self.run(world, say)


@cache
def _answer_type(step: "type[Deciding[Any, Any]]") -> Any:
    """What stands for `A`, followed down through any generic classes between."""
    found: Any = A
    for base in reversed(step.__mro__):
        generic = vars(base).get("__pydantic_generic_metadata__")
        if generic and generic["origin"] and isinstance(found, typing.TypeVar):
            variables = generic["origin"].__pydantic_generic_metadata__["parameters"]
            found = dict(zip(variables, generic["args"], strict=True)).get(found, found)
    return found


@cache
def _draft_type(form: Callable[..., Form]) -> type[DraftModel]:
    _, *draft = get_args(get_type_hints(form)["page"])
    return draft[0] if draft else DraftModel


class Deciding(GameStep[W], Generic[W, A]):
    """What every step with decisions has: their type, and a form."""

    def decision(
        self,
        seat: str,
        what: str,
        *,
        secret: bool = False,
        sealed: bool = False,
        instead_of: tuple[str, ...] = (),
        takes_result: bool = False,
        unattended: A | None = None,
    ) -> Decision:
        """A `Decision` whose answer is of this step's type."""
        answer = _answer_type(type(self))
        return Decision(seat, what, answer, secret, sealed, False, instead_of, takes_result, unattended)

    def show(self, world: W, page: Page[A, Any]) -> Form:
        """The form. Override this, or keep the rules free of screens with `add_form`."""
        raise NotImplementedError(f"{self.saved_as} has no form")

    @classmethod
    def add_form(
        cls, form: Callable[[Self, W, Page[A, Any]], Form]
    ) -> Callable[[Self, W, Page[A, Any]], Form]:
        """Decorates the form, whose last argument is named `page`."""
        setattr(cls, Deciding.show.__name__, form)
        return form

    def form(self, world: W, key: str, draft: Draft) -> Form:
        typed = _draft_type(type(self).show).read(draft)
        return self.show(world, Page(key, typed, draft, partial(self.check, world, key)))


class Decide(Deciding[W, A], Generic[W, A]):
    """One seat, or the GM, makes one decision."""

    key: ClassVar[str] = "answer"
    """Drafts are stored under it. If it is empty, each seat has its own, under its name."""

    def ask(self, world: W) -> Decision:
        """Who decides: `return self.decision(seat, "attack")`."""
        raise NotImplementedError

    def standing_order(self, world: W) -> A | None:
        """The answer that is given unasked, by a standing order or because no other is possible."""
        return None

    def if_absent(self, world: W) -> A | None:
        """The harmless answer for a missing player. With none, they can't be skipped."""
        return None

    def check_answer(self, world: W, answer: A) -> None:
        """Raise `RuleError` if it is illegal."""

    def carry_out(self, world: W, answer: A, say: Say) -> Steps[W]:
        raise NotImplementedError

    def asks(self, world: W) -> dict[str, Ask]:
        ask = self.ask(world)
        return {self.key or ask.seat: ask}

    def routine(self, world: W, key: str) -> A | None:
        return self.standing_order(world)

    def stand_in(self, world: W, key: str) -> A | None:
        return self.if_absent(world)

    def check(self, world: W, key: str, answer: A) -> None:
        self.check_answer(world, answer)

    def resolve(self, world: W, answers: Answers[A], say: Say) -> Steps[W]:
        return self.carry_out(world, answers[self.key or next(iter(answers))], say)


class DecideEach(Deciding[W, A], Generic[W, A]):
    """Several decisions of one type, each under a key: one for each side, or a short cut for the GM."""

    def ask(self, world: W) -> Mapping[str, Decision]:
        raise NotImplementedError

    def standing_order(self, world: W, key: str) -> A | None:
        return None

    def if_absent(self, world: W, key: str) -> A | None:
        return None

    def check_answer(self, world: W, key: str, answer: A) -> None:
        """Raise `RuleError` if it is illegal."""

    def carry_out(self, world: W, answers: Answers[A], say: Say) -> Steps[W]:
        raise NotImplementedError

    @classmethod
    def add_receipt(cls, form: Callable[[Self, W, str, A], Form]) -> Callable[[Self, W, str, A], Form]:
        """Decorates what a seat sees of its own answer while it waits for the rest."""
        setattr(cls, Step.receipt.__name__, form)
        return form

    def asks(self, world: W) -> dict[str, Ask]:
        return dict(self.ask(world))

    def routine(self, world: W, key: str) -> A | None:
        return self.standing_order(world, key)

    def stand_in(self, world: W, key: str) -> A | None:
        return self.if_absent(world, key)

    def check(self, world: W, key: str, answer: A) -> None:
        self.check_answer(world, key, answer)

    def resolve(self, world: W, answers: Answers[A], say: Say) -> Steps[W]:
        return self.carry_out(world, answers, say)


class Sealed(DecideEach[W, A], Generic[W, A]):
    """Every seat decides in secret, under its own name as the key. Then the GM reveals."""

    what: ClassVar[str] = "orders"
    reveal_rule: ClassVar[str] = ""
    waits_for_reveal: ClassVar[bool] = True
    """If not, the answers are carried out as soon as the last is locked."""

    def seats(self, world: W) -> Sequence[str]:
        return [seat for seat in world.seats if not world.is_out(seat)]

    def ask(self, world: W) -> Mapping[str, Decision]:
        return {seat: self.decision(seat, self.what, sealed=True) for seat in self.seats(world)}

    def asks(self, world: W) -> dict[str, Ask]:
        asks = super().asks(world)
        if self.waits_for_reveal:
            asks[REVEAL] = Decision(GM, "reveal", Literal["reveal"], last=True, unattended=REVEAL)
        return asks

    def routine(self, world: W, key: str) -> A | None:
        return None if key == REVEAL else super().routine(world, key)

    def stand_in(self, world: W, key: str) -> A | None:
        return None if key == REVEAL else super().stand_in(world, key)

    def check(self, world: W, key: str, answer: A) -> None:
        if key != REVEAL:
            super().check(world, key, answer)

    def form(self, world: W, key: str, draft: Draft) -> Form:
        if key != REVEAL:
            return super().form(world, key, draft)
        question = f"Reveal everybody's {self.what}? They can't be changed afterwards."
        reveal = Button("Reveal", answer=REVEAL, icon="eye", tone="primary", confirm=question)
        hint = Text("Until you reveal, anybody can still unlock and change their sheet.", "muted")
        return Form("Every sheet is in.", [hint], [reveal], rule=self.reveal_rule)

    def resolve(self, world: W, answers: Answers[A], say: Say) -> Steps[W]:
        answers.pop(REVEAL, None)
        return super().resolve(world, answers, say)


class DecideErrand(Decide[W, A], Errand[W], Generic[W, A]):
    """A decision that can be taken up at any time. It is the GM's, unless `ask` says otherwise."""

    what: ClassVar[str]
    ends_game: ClassVar[bool] = False
    """If so, somebody who plays alone against the computer may take it up in the GM's place."""

    def ask(self, world: W) -> Decision:
        return self.decision(GM, self.what)


class RollDice(GameStep[W], Generic[W]):
    """One roll, of one pool or several."""

    key: ClassVar[str] = "dice"

    def ask(self, world: W) -> Roll:
        raise NotImplementedError

    def results(self, world: W) -> list[Outcomes]:
        """The questions by which real dice can be entered as just their result."""
        return []

    def carry_out(self, world: W, rolled: Rolled, say: Say) -> Steps[W]:
        raise NotImplementedError

    def asks(self, world: W) -> dict[str, Ask]:
        return {self.key: self.ask(world)}

    def outcomes(self, world: W, key: str) -> list[Outcomes]:
        return self.results(world)

    def resolve(self, world: W, answers: Answers[Rolled], say: Say) -> Steps[W]:
        return self.carry_out(world, answers[self.key], say)


class RollEach(GameStep[W], Generic[W]):
    """Several rolls, each under a key, as when every player rolls in secret."""

    def ask(self, world: W) -> Mapping[str, Roll]:
        raise NotImplementedError

    def results(self, world: W, key: str) -> list[Outcomes]:
        return []

    def carry_out(self, world: W, rolls: Answers[Rolled], say: Say) -> Steps[W]:
        raise NotImplementedError

    def asks(self, world: W) -> dict[str, Ask]:
        return dict(self.ask(world))

    def outcomes(self, world: W, key: str) -> list[Outcomes]:
        return self.results(world, key)

    def resolve(self, world: W, answers: Answers[Rolled], say: Say) -> Steps[W]:
        return self.carry_out(world, answers, say)


class DrawCards(GameStep[W], Generic[W]):
    """One draw of cards or lots."""

    key: ClassVar[str] = "cards"

    def ask(self, world: W) -> Draw:
        raise NotImplementedError

    def carry_out(self, world: W, cards: list[str], say: Say) -> Steps[W]:
        raise NotImplementedError

    def asks(self, world: W) -> dict[str, Ask]:
        return {self.key: self.ask(world)}

    def resolve(self, world: W, answers: Answers[list[str]], say: Say) -> Steps[W]:
        return self.carry_out(world, answers[self.key], say)


class DrawEach(GameStep[W], Generic[W]):
    """Several draws from one deck, each under a key."""

    def ask(self, world: W) -> Mapping[str, Draw]:
        raise NotImplementedError

    def carry_out(self, world: W, drawn: Answers[list[str]], say: Say) -> Steps[W]:
        raise NotImplementedError

    def asks(self, world: W) -> dict[str, Ask]:
        return dict(self.ask(world))

    def resolve(self, world: W, answers: Answers[list[str]], say: Say) -> Steps[W]:
        return self.carry_out(world, answers, say)
