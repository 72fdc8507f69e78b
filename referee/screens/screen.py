"""Everything that one device may be sent about a game. `building` fills it in."""

from dataclasses import dataclass, field
from typing import Literal

from referee.boards.model import Board
from referee.engine.blocks import Block, Button, Dice, walk
from referee.engine.dice import Throw
from referee.engine.forms import Form
from referee.engine.narration import Line
from referee.engine.scene import Icon, Scene, border_id
from referee.engine.world import GM
from referee.screens.board_check import BoardCheck
from referee.screens.learning import Advice
from referee.screens.mail import Unread
from referee.screens.side_rolls import SIDE
from referee.screens.solo import Solo
from referee.sitting.digests import News
from referee.sitting.todo import ToDo

VIEW = "view"
"""The form id of the buttons in a game's view."""


@dataclass(slots=True)
class SeatShown:
    seat: str
    name: str
    note: str
    state: Literal["", "waiting", "locked", "absent"]
    mode: str
    claimed: bool
    online: bool


@dataclass(slots=True)
class InHand:
    """The form on the screen."""

    id: str
    seat: str
    what: str
    form: Form
    locked: bool = False
    errand: bool = False
    private: bool = False
    keypad: bool = False
    """It takes real dice, and so goes above whatever the step shows."""
    about: str = ""
    """The parked battle that it belongs to. A player may have several waiting, whose forms look alike."""
    advice: Advice | None = None
    veiled: bool = False
    """It stands in for a form that is showing a secret. See `Form.hide`."""

    @property
    def page(self) -> str:
        """It changes when the form asks something new, and a device then scrolls back to its top."""
        form = self.form
        # A correction's places, like a brush's, are tapped one after another, between uses of the same keys.
        chosen = [] if form.still or self.errand else form.chosen
        return " ".join([self.what, form.page, *chosen])

    @property
    def listed(self) -> list[tuple[str, Button]]:
        """The places that can be tapped, by name, each with its heading. Most lists have none.

        From a chosen place, the others' places come first, apart from the player's own.
        """
        places = sorted((b for b in self.form.places.values() if not b.refusal), key=lambda b: b.label)
        own = [("Your own", place) for place in places if place.owner == self.seat]
        if not (self.form.chosen and 0 < len(own) < len(places)):
            return [("", place) for place in places]
        return [*(("", place) for place in places if place.owner != self.seat), *own]


@dataclass(slots=True)
class Offer:
    """Another form that a tap would put in hand."""

    id: str
    label: str
    seat: str
    icon: Icon = ""
    announced: bool = False
    upfront: bool = False


@dataclass(slots=True)
class Awaited:
    """For the GM: an ask whose form is kept off the console, or that can be skipped."""

    id: str
    seat: str
    what: str
    covered: bool
    locked: bool
    skippable: bool
    too_soon: bool
    """A paper slip, while others have yet to lock."""


@dataclass(slots=True)
class Screen:
    game: str
    rules: str
    title: str
    viewer: str | None
    headline: str
    seats: list[SeatShown]
    board: Board | None
    scene: Scene | None
    stage: list[Block]
    shows: list[Block]
    panels: list[Block]
    latest: list[Line]
    """The weightiest lines of the last act, in order."""
    unshown: int
    """How many more it has, in the log."""
    waiting: str
    verdict: str
    """Who won; empty until the game is over."""
    dice: bool
    table_dice: bool
    odds: bool
    deadline: float | None
    in_hand: InHand | None = None
    offers: list[Offer] = field(default_factory=list)
    errands: list[Offer] = field(default_factory=list)
    awaited: list[Awaited] = field(default_factory=list)
    stalled: bool = False
    """The computer has more to play, and waits to be told to go on."""
    solo: Solo | None = None
    """For somebody who plays alone against the computer."""
    has_primer: bool = False
    place: str = ""
    undo: tuple[int, str] | None = None
    """The entry that this viewer may take back, and its label."""
    news: News | None = None
    unread: Unread = field(default_factory=Unread)
    physical: bool | None = None
    """Whether the club has a real board to keep in step; None in a game with no pieces."""
    todo: ToDo | None = None
    check: BoardCheck | None = None
    thrown: list[Throw] = field(default_factory=list)
    """The last act's last dice, unless their battle has ended."""
    outcome: Line | None = None
    """What came of a player's own roll, until they begin on their next step."""
    entries: int = 0
    """How many the journal has."""
    begun: bool = True
    """Whether anything has been played yet."""
    threat: str = ""
    """The attack that a player is under, while others are awaited."""
    packed_up: bool = False
    """The GM is done for tonight, so nobody is hurried. A player may still answer."""
    held: str = ""
    """What the room is watching, while a result is held back from this phone."""
    fog: bool = False
    umpiring: bool = False
    """The GM's, in a game with hidden movement whose umpire may see everything once the cover is off."""
    side: str = ""
    """Whose map that umpire is looking at; empty for the true one."""

    @property
    def my_turn(self) -> bool:
        if self.packed_up:
            return False
        if self.in_hand and self.in_hand.id.startswith(SIDE):
            return True
        if self.solo and (self.solo.could_umpire or (self.in_hand and self.in_hand.seat == GM)):
            return True
        return any(seat.seat == self.viewer and seat.state == "waiting" for seat in self.seats)

    @property
    def last_exchange(self) -> list[Throw]:
        """The dice just thrown in a battle that goes on, which are shown above all else."""
        if not (self.board and self.shows) or any(isinstance(block, Dice) for block in walk(self.shows)):
            return []
        if self.in_hand and (self.in_hand.keypad or self.in_hand.errand or self.in_hand.about):
            return []
        return self.thrown

    @property
    def places(self) -> list[tuple[str, str, str | None]]:
        """Each place on the map, with its name and owner, by name."""
        board = self.board
        spots = self.scene.spots if self.scene else {}
        if board is None:
            return []
        owners = dict.fromkeys(board.at) | {place: spot.owner for place, spot in spots.items()}
        return sorted(
            ((p, board.called(p), owner) for p, owner in owners.items()), key=lambda named: named[1]
        )

    @property
    def checking(self) -> BoardCheck | None:
        """A check of the board takes the place of the game's own form, but gives way to a correction."""
        return None if self.in_hand and self.in_hand.errand else self.check

    @property
    def chores(self) -> list[Line]:
        """What is left on the to-do list, as sentences."""
        left = (c for one in self.todo.lists for c, done in one.lines if not done) if self.todo else ()
        return [
            Line(text=f"{c.name}: {c.holding}. {c.way}.", seats=[c.owner], places=[c.place]) for c in left
        ]

    def name(self, owner: str) -> str:
        return next(
            (seat.name for seat in self.seats if seat.seat == owner), "GM" if owner == GM else owner.title()
        )

    def notes_on(self, place: str) -> list[str]:
        scene = self.scene or Scene()
        notes = list(scene.spots[place].notes) if place in scene.spots else []
        on_borders = scene.on_borders
        return notes + [
            on.note for on in on_borders if place in (on.origin, on.target, border_id(on.origin, on.target))
        ]
