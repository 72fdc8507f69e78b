"""A step: one piece of a game's procedure, which reads like the rule that it carries out."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, Generic, TypeVar

from pydantic import PlainSerializer, PlainValidator

from referee.engine.asks import Answers, Ask
from referee.engine.blocks import Block, Draft
from referee.engine.dice import Outcomes, RandomSource
from referee.engine.errors import Refusal
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.scene import Icon
from referee.engine.world import Model, World
from referee.old_names import renamed

W = TypeVar("W", bound=World)

_KINDS: dict[str, type["Step[Any]"]] = {}


def _saved_name(step: type, given: str) -> str:
    top, *below = step.__module__.split(".")
    if top != "referee":
        # No name of ours has a colon, and no two packages have one name.
        return f"{top}:{given or step.__name__}"
    return given or f"{below[1] if below[0] == 'games' else below[0]}.{step.__name__}"


class Step(Model, Generic[W]):
    """Its fields are saved with the game, under the name given as `saved_as`.

        class Melee(Step[Realm], saved_as="ayla.Melee", was=["ayla.Fight"]): ...

    `was` lists the names that older saves know it by. With no name given, a step is saved under its
    package's and class's, and so can't be renamed. Outside Referee, every name is put after its own
    package's, as in "smugglers:Orders", so that none can collide. Only `resolve` may change anything.
    """

    saved_as: ClassVar[str]
    corrects: ClassVar[bool] = False
    """It tells the app what stands on the real table, so its changes leave nothing to do there."""
    answers_stand: ClassVar[bool] = False
    """No correction hands an answer back, since others would notice. `resolve` makes the best of it."""

    def __init_subclass__(cls, saved_as: str = "", was: Sequence[str] = (), **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if "[" in cls.__name__:
            return
        cls.saved_as = _saved_name(cls, saved_as)
        for name in (cls.saved_as, *(_saved_name(cls, old) for old in was)):
            known = _KINDS.setdefault(name, cls)
            if (known.__module__, known.__name__) != (cls.__module__, cls.__name__):
                raise TypeError(f"Two steps would be saved as {name}")

    def waits(self, world: W) -> bool:
        """Whether a parked battle holds this step up."""
        return False

    def applies(self, world: W) -> bool:
        """Whether there is still a call for it: a correction may have ended its battle, say.

        If not, the engine asks nothing, and calls `instead` in place of `resolve`.
        """
        return True

    def instead(self, world: W, say: Say) -> list["Step[W]"]:
        return []

    def asks(self, world: W) -> dict[str, Ask]:
        """Who must supply what. With no asks the step runs by itself. Keep this cheap."""
        return {}

    def routine(self, world: W, key: str) -> Any:
        """A decision's answer when a standing order gives it or only one is possible; else None."""
        return None

    def stand_in(self, world: W, key: str) -> Any:
        """The harmless answer for a missing player, who only defends; None if there is none."""
        return None

    @renamed(whim="rng")
    def improvise(self, world: W, key: str, rng: RandomSource) -> Any:
        """A legal answer, from a step that runs inside several games and so belongs to no game's bot."""
        return None

    def check(self, world: W, key: str, answer: Any) -> None:
        """Raise `RuleError` if a decision is illegal."""

    def resolve(self, world: W, answers: Answers, say: Say) -> list["Step[W]"]:
        """Change the world, say what happened, and return the steps that take this one's place."""
        raise NotImplementedError

    def form(self, world: W, key: str, draft: Draft) -> Form:
        """The screen for a decision. Unless the ask is secret or sealed, it shows only public things.

        A paper slip's draft starts as {"paper": True}.
        """
        raise NotImplementedError

    def receipt(self, world: W, key: str, answer: Any) -> Form:
        """A sealed answer as its owner sees it while waiting for the rest."""
        return Form("Locked in.")

    def outcomes(self, world: W, key: str) -> list[Outcomes]:
        """The questions by which a roll can be entered as just its result."""
        return []

    def shows(self, world: W) -> list[Block]:
        """What everybody sees while this step waits, such as the two sides of a battle."""
        return []

    def confides(self, world: W, seat: str) -> list[Block]:
        """What one seat alone sees while this step waits, such as its commander's hand."""
        return []

    def threatens(self, world: W, seat: str) -> str:
        """One sentence that heads a seat's screen while it waits on others, if it is under attack."""
        return ""


class Errand(Step[W], Generic[W]):
    """A step that can be started at any time, with one decision: a correction, a standing order.

    It resolves as soon as it is answered. Its successors run beside the main agenda.
    """

    title: ClassVar[str]
    icon: ClassVar[Icon] = "scroll"
    upfront: ClassVar[bool] = False
    """It has a button under the form, besides its line in the menu."""

    def hindrance(self, world: W) -> Refusal | None:
        """Why it can't be done just now. It stays on offer, and says this in place of its form."""
        return None

    def reschedule(self, world: W, answer: Any, steps: list[Step[W]], say: Say) -> list[Step[W]]:
        """The main agenda's steps afterwards, for a correction that changes the course of play."""
        return steps


def dump_step(step: Step[Any]) -> dict[str, Any]:
    return {"step": step.saved_as, **step.model_dump(mode="json")}


def load_step(saved: Any) -> Step[Any]:
    if isinstance(saved, Step):
        return saved
    if not isinstance(saved, dict) or not isinstance(kind := saved.get("step"), str) or kind not in _KINDS:
        raise ValueError("not a step that this release knows")
    return _KINDS[kind].model_validate({key: value for key, value in saved.items() if key != "step"})


def step_named(name: str) -> type[Step[Any]]:
    """By its saved name, or by one that it used to have."""
    return _KINDS[name]


def all_steps() -> list[type[Step[Any]]]:
    return list(dict.fromkeys(_KINDS.values()))


def build_steps(package: str) -> None:
    """Finish those of a top-level package's steps that named a class before it was defined, or raise."""
    for step in all_steps():
        if step.__module__.partition(".")[0] == package:
            step.model_rebuild()


def steps_of(package: str) -> dict[str, type[Step[Any]]]:
    named = {step.saved_as: step for step in all_steps()}
    return {name: step for name, step in sorted(named.items()) if name.startswith(f"{package}.")}


AnyStep = Annotated[Any, PlainValidator(load_step), PlainSerializer(dump_step)]
"""The type for a field that holds another step."""


class Park(Step[W], Generic[W], saved_as="engine.Park"):
    """Takes a battle off the agenda. Its steps run beside the rest, and its places stay locked meanwhile."""

    title: str
    places: list[str]
    steps: list[AnyStep]
