"""Secret notes, and the offers that some carry.

They are no moves, so they are stored beside the drafts, where an undo leaves them alone. Each reader has
their own copy under their own number: nothing that one holds can tell of another's mail.
"""

from typing import Literal, TypeVar

from pydantic import Field, ValidationError

from referee.engine.blocks import Draft
from referee.engine.world import Model, Units, World
from referee.sitting.sitting import Sitting

M = TypeVar("M", bound=Model)
Standing = Literal["open", "agreed", "declined", "withdrawn", "lapsed"]


class Goods(Model):
    gold: Units = 0
    place: str = ""

    def __bool__(self) -> bool:
        return bool(self.gold or self.place)


class Proposal(Model):
    """A deal or a treaty. It is kept once, by its sender, and the world notes it once it is agreed."""

    id: str = Field(default="", max_length=40)
    kind: Literal["deal", "treaty"]
    gives: Goods = Goods()
    asks: Goods = Goods()
    turns: Units = 0
    """How many a treaty lasts after the one in which it is signed; 0 for the whole game."""
    accepted: list[str] = []
    """Never the last to accept, so an undo puts the question to them again."""
    closed: Literal["", "declined", "withdrawn"] = ""


class Note(Model):
    sender: str
    to: list[str]
    text: str
    turn: int
    proposal: str = ""
    published: bool = False


class Box(Model):
    count: int = Field(default=0, ge=0, le=100_000)
    sent: int = 0
    unread: list[int] = Field(default_factory=list)
    fresh: list[int] = Field(default_factory=list)
    """What was unread when its owner last opened it."""
    proposals: list[int] = Field(default_factory=list)
    """The notes that carry one."""
    changes: int = 0
    """Rises whenever somebody else changes what it shows."""


def _read(model: type[M], stored: Draft) -> M | None:
    try:
        return model.model_validate(stored)
    except ValidationError:
        # An archive may hold anything.
        return None


def box_of(sitting: Sitting, viewer: str) -> Box:
    return _read(Box, sitting.draft(viewer, "mail")) or Box()


def note_of(sitting: Sitting, viewer: str, number: int) -> Note | None:
    return _read(Note, sitting.draft(viewer, f"mail.{number}"))


def proposal_in(sitting: Sitting, note: Note) -> Proposal | None:
    return _read(Proposal, sitting.draft(note.sender, f"proposal.{note.proposal}")) if note.proposal else None


def as_drafts(viewer: str, thing: Box | Note | Proposal, number: int = 0) -> dict[str, Draft]:
    name = "mail" if isinstance(thing, Box) else f"mail.{number}"
    if isinstance(thing, Proposal):
        name = f"proposal.{thing.id}"
    return {f"{viewer}/{name}": thing.model_dump(mode="json")}


def standing(world: World, note: Note, proposal: Proposal) -> Standing:
    if proposal.id in world.agreed:
        return "agreed"
    if proposal.closed:
        return proposal.closed
    gone = any(seat not in world.seats or world.is_out(seat) for seat in (note.sender, *note.to))
    return "lapsed" if gone or world.turn > note.turn + 1 or world.winners is not None else "open"


def to_answer(sitting: Sitting, viewer: str, box: Box) -> list[int]:
    """The notes whose proposals wait on this viewer."""
    found = []
    for number in reversed(box.proposals):
        note = note_of(sitting, viewer, number)
        proposal = proposal_in(sitting, note) if note and viewer in note.to else None
        waits = note and proposal and viewer not in proposal.accepted
        if waits and note and proposal and standing(sitting.world, note, proposal) == "open":
            found.append(number)
    return found
