"""The GM's correction. A game declares its facts; the form, the checks and the log entry come from here."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic

from referee.engine.asks import Decision
from referee.engine.errors import Refusal
from referee.engine.events import Corrected
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.play import keep_to
from referee.engine.scene import Icon, Scene
from referee.engine.step import W
from referee.engine.world import GM
from referee.kit.facts import Fact, Part, facts_in
from referee.kit.facts_form import Change, FactsDraft, fact_blocks
from referee.kit.game import BoardWorld, trial_copy
from referee.kit.inputs import pick_place
from referee.kit.page import Page, button
from referee.kit.steps import DecideErrand, Steps


@dataclass(frozen=True, slots=True)
class Statement:
    """One thing about the public position, in words. The log tells which of them a correction changed."""

    subject: str
    """An id, such as a place's. A run of corrections to one subject becomes one entry."""
    name: str
    text: str
    places: Sequence[str] = ()
    seats: Sequence[str] = ()
    note: str = ""
    """A sentence that is told with a change to it, and is no change by itself."""
    incidental: bool = False
    """A change to it is told only when nothing else has changed, as when a `note` covers it."""


class Correction(DecideErrand[W, Change], Generic[W]):
    """It is checked for structure, never for legality. Subclass it with `facts` and `describe`."""

    title = "Correct"
    icon: ClassVar[Icon] = "pencil"
    what = "correction"
    corrects = True
    place_word: ClassVar[str] = "place"
    secret: ClassVar[bool] = False
    """It shows the true position, and nobody else is told of it until the game is over."""

    def ask(self, world: W) -> Decision:
        return self.decision(GM, self.what, secret=self.secret)

    def scene(self, world: W) -> Scene | None:
        """The map to correct on, if it isn't the public one."""
        return None

    def places(self, world: W) -> Mapping[str, str]:
        """The places that open a page when they are tapped on the map, each with its owner."""
        return {}

    def other_pages(self, world: W) -> Mapping[str, str]:
        """The name of each page that only `Links` lead to, by its id."""
        return {}

    def moved_by(self, at: str) -> str:
        """For the page of a thing that stands on the map: the fact that a tap on a place sets."""
        return ""

    def facts(self, world: W, at: str) -> Sequence[Part]:
        """What can be changed on one page. The first page is `at` the empty string."""
        raise NotImplementedError

    def describe(self, world: W) -> Iterable[Statement]:
        raise NotImplementedError

    def faults(self, world: W) -> Iterable[str]:
        """What the rules could not run with. A change that brings a new one is refused."""
        return ()

    def follow_up(self, world: W, before: W, change: Change, say: Say) -> None:
        """Whatever the rules make of a change, such as a player left with no land."""

    def _pages(self, world: W) -> dict[str, str]:
        on_map = self.places(world)
        names = (
            {place: world.board.called(place) for place in on_map} if isinstance(world, BoardWorld) else {}
        )
        return {"": "", **names, **self.other_pages(world)}

    def _fact(self, world: W, change: Change) -> Fact:
        for fact in facts_in(self.facts(world, change.at) if change.at in self._pages(world) else ()):
            if fact.of.name == change.fact and fact.allows(change.value):
                return fact
        raise Refusal("That correction names something that isn't in this game, or a value out of range.")

    def check_answer(self, world: W, answer: Change) -> None:
        trial, known = trial_copy(world), set(self.faults(world))
        self._fact(trial, answer).of.set(answer.value)
        for fault in self.faults(trial):
            if fault not in known:
                raise Refusal(fault)

    def carry_out(self, world: W, answer: Change, say: Say) -> Steps[W]:
        before, sequel, said = trial_copy(world), Say(), len(say.lines)
        sequel.turn = say.turn
        self._fact(world, answer).of.set(answer.value)
        self.follow_up(world, before, answer, sequel)
        changed = _difference(self.describe(before), self.describe(world))
        for was, now in changed:
            _tell(was, now, say, alone=len(changed) == 1 and not sequel.lines)
        if not changed and not sequel.lines:
            say("The GM's correction changes nothing.", event=Corrected())
        if say.listening:
            say.lines += sequel.lines
        keep_to([] if self.secret else None, say.lines[said:])
        return []

    def show(self, world: W, page: Page[Change, FactsDraft]) -> Form:
        pages, on_map = self._pages(world), self.places(world)
        at = page.draft.at if page.draft.at in pages else ""
        form = Form("Choose what to correct.", fact_blocks(self.facts(world, at), at, page), page=at)
        if isinstance(world, BoardWorld) and on_map:
            form.prompt = f"Tap the {self.place_word} to correct."
            form.places = pick_place(world.board, on_map, lambda place: page.start_over(at=place), on_map)
        form.scene = self.scene(world)
        if at:
            form.prompt = f"Correct {pages[at]}."
            form.actions = [button("Correct something else", page.start_over())]
            form.chosen = [at] if at in on_map else []
        if isinstance(world, BoardWorld) and (fact := self.moved_by(at)):
            move = page.sends(lambda place: Change(at=at, fact=fact, value=str(place)), stay=True)
            form.prompt += " To move it, tap a place."
            form.places, form.lit = pick_place(world.board, on_map, move, on_map), []
        return form


def _difference(before: Iterable[Statement], after: Iterable[Statement]) -> list[tuple[Statement, Statement]]:
    old, new = ({statement.subject: statement for statement in each} for each in (before, after))
    pairs = []
    for subject, either in (old | new).items():
        absent = Statement(subject, either.name, "nothing", either.places)
        pairs.append((old.get(subject, absent), new.get(subject, absent)))
    changed = [(was, now) for was, now in pairs if was.text != now.text]
    return [(was, now) for was, now in changed if not now.incidental] or changed


def _tell(was: Statement, now: Statement, say: Say, *, alone: bool) -> None:
    """A run of corrections keeps only its last line, so a line that stands alone doesn't say what was."""
    history = "" if alone else f" Was {was.text}."
    say(
        f"The GM corrects {now.name}.{history} Now {now.text}. {now.note}".rstrip(),
        why=f"Before the last change: {was.text}." if alone else "",
        event=Corrected(subject=now.subject if alone else ""),
        seats=list(dict.fromkeys([*now.seats, *was.seats])),
        places=now.places,
    )
