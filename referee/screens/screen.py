"""Everything that one device may be sent about a game, built by adding what its viewer may know."""

import logging
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from referee.boards.model import Board
from referee.engine.asks import Decision
from referee.engine.blocks import Block, Dice, Text, walk
from referee.engine.dice import Throw
from referee.engine.forms import Form, View
from referee.engine.narration import Line
from referee.engine.play import Question
from referee.engine.scene import Icon, Scene, border_id
from referee.engine.words import listed, sentence
from referee.engine.world import CLUB, GM
from referee.screens import fog
from referee.screens.board_check import CHECK, BoardCheck, board_check
from referee.screens.forecasts import with_odds
from referee.screens.latest import last_dice, last_lines, weightiest
from referee.screens.learning import Advice, advice_for
from referee.screens.mail import Unread, unread
from referee.screens.news import news_for
from referee.screens.prompts import Prompt, asks_for, draft_for, errands_for, form_for
from referee.screens.side_rolls import SIDE, side_prompts
from referee.screens.solo import Solo, solo_for
from referee.sitting.digests import News
from referee.sitting.sitting import Sitting
from referee.sitting.todo import ToDo
from referee.sitting.waiting import known_questions, knows_of, waiting_as_known, waiting_seats, waiting_text

VIEW = "view"
"""The form id of the buttons in a game's view."""

_log = logging.getLogger(__name__)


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
    entries: int = 0
    """How many the journal has."""
    begun: bool = True
    """Whether anything has been played yet."""
    held: str = ""
    """What the room is watching, while a result is held back from this phone."""
    fog: bool = False
    umpiring: bool = False
    """The GM's, in a game with hidden movement whose umpire may see everything once the cover is off."""
    side: str = ""
    """Whose map that umpire is looking at; empty for the true one."""

    @property
    def my_turn(self) -> bool:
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


def view_for(sitting: Sitting, viewer: str | None, *, uncovered: bool = False) -> View:
    if uncovered and viewer == GM and sitting.umpire_sees_all:
        return fog.umpires_view(sitting)
    seat = None if viewer == GM else viewer
    look = sitting.draft(viewer, VIEW) if viewer else {}
    try:
        return sitting.game.view(sitting.world, seat, look)
    except Exception:
        _log.exception("A view of %s failed", sitting.game.title)
        return sitting.game.view(sitting.world, seat, {})


def view_form(sitting: Sitting, viewer: str | None, view: View) -> Form:
    return Form("", [*view.stage, *view.panels]).ready(sitting.draft(viewer, VIEW) if viewer else {})


def _ready_view(sitting: Sitting, viewer: str | None) -> View:
    """Unless its viewer has tapped in it, it is worked out once. The console shares the onlookers'."""
    views = {} if viewer and sitting.draft(viewer, VIEW) else sitting.position.views
    if (seat := None if viewer == GM else viewer) not in views:
        view = view_for(sitting, viewer)
        view_form(sitting, viewer, view)
        views[seat] = view
    return views[seat]


def may_undo(sitting: Sitting, viewer: str) -> bool:
    """What a player has seen can't be unseen, so no undo of the GM's gives them back their own."""
    last = sitting.live
    own = last.actor == viewer and last.number > sitting.last_reveal and not sitting.game.fog
    return last.before > 0 and (viewer == GM or own)


def build_screen(sitting: Sitting, viewer: str | None, online: Collection[str], uncovered: bool) -> Screen:
    world = sitting.world
    row = sitting.row
    behind_cover = uncovered and viewer == GM
    umpiring = behind_cover and sitting.umpire_sees_all
    every = sitting.questions()
    questions = every if behind_cover else known_questions(world, every, viewer)
    view = fog.umpires_view(sitting) if umpiring else _ready_view(sitting, viewer)
    lately = last_lines(sitting.lately_read_by(viewer, umpiring=umpiring))
    latest = weightiest(lately, viewer)
    waiting = waiting_seats(every) if behind_cover else waiting_as_known(world, every, viewer)
    screen = Screen(
        game=row.id,
        rules=row.rules,
        title=row.title,
        viewer=viewer,
        headline=view.headline,
        seats=[
            SeatShown(
                player.seat,
                player.name,
                view.notes.get(player.seat, ""),
                _state(player.seat, questions),
                sitting.mode(player.seat),
                bool(sitting.seat(player.seat).key_hash),
                player.seat in online,
            )
            for player in world.players
        ],
        board=sitting.board,
        scene=view.scene,
        stage=with_odds(view.stage, row.odds),
        shows=[],
        panels=with_odds(view.panels, row.odds),
        latest=latest,
        unshown=len(lately) - len(latest),
        thrown=last_dice(lately),
        waiting=waiting_text(world, waiting),
        verdict=_verdict(sitting),
        solo=solo_for(sitting, viewer),
        has_primer=sitting.game.primer is not None,
        dice=sitting.game.dice,
        table_dice=row.table_dice,
        odds=row.odds,
        entries=row.entries,
        unread=unread(sitting, viewer),
        begun=sitting.live.before > 0,
        deadline=row.waiting_since + row.timer if row.timer and waiting else None,
    )
    if sitting.board and (difference := sitting.difference):
        screen.physical = difference.laid.physical
        screen.todo = difference.shown_to(viewer, sitting.moment)
        if viewer == GM and not uncovered and screen.todo and (checking := sitting.draft(GM, CHECK)):
            screen.check = board_check(difference, sitting.board, checking)
    agendas = [one for one in sitting.state.agendas if behind_cover or knows_of(world, one.title, viewer)]
    if viewer is not None:
        prompt = _add_prompts(screen, sitting, viewer, uncovered)
        if prompt and prompt.question:
            agendas = [] if screen.in_hand and screen.in_hand.form.whole else [prompt.question.agenda]
        screen.news = news_for(sitting, viewer, view.scene)
        if may_undo(sitting, viewer):
            screen.undo = sitting.live.number, sitting.live.label
    if viewer == GM:
        _add_awaited(screen, sitting, questions)
    for agenda in agendas:
        step = agenda.steps[0]
        confided = step.confides(world, viewer) if viewer and viewer != GM else []
        if (key := (agenda.number, row.odds)) not in sitting.position.shows:
            sitting.position.shows[key] = with_odds(step.shows(world), row.odds)
        shown = [*sitting.position.shows[key], *with_odds(confided, row.odds)]
        if shown and agenda.title and not (screen.in_hand and screen.in_hand.about):
            shown.insert(0, Text(agenda.title, "heading"))
        screen.shows += shown
    if sitting.game.fog:
        _under_fog(screen, sitting, waiting, behind_cover)
    return screen


def _under_fog(screen: Screen, sitting: Sitting, waiting: list[str], behind_cover: bool) -> None:
    """Take out whatever counts or names the entries, and add what the umpire's console needs."""
    world = sitting.world
    screen.fog, screen.umpiring = True, screen.viewer == GM and sitting.umpire_sees_all
    screen.undo = screen.undo and (screen.undo[0], fog.undo_label(sitting, uncovered=behind_cover))
    screen.awaited = [awaited for awaited in screen.awaited if awaited.seat != GM]
    if behind_cover:
        if screen.umpiring:
            screen.side, screen.todo, screen.news = fog.side_looked_at(sitting), None, None
        return
    screen.news = fog.uncounted(screen.news)
    screen.entries, screen.begun = world.turn, world.turn > 1 or waiting != world.seats
    if screen.viewer == GM and GM in waiting:
        screen.awaited.append(Awaited("0.0.0.gm", GM, "umpiring", True, False, False, False))


def prompt_in_hand(
    sitting: Sitting, viewer: str, prompts: Sequence[Prompt], uncovered: bool
) -> Prompt | None:
    chosen = sitting.draft(viewer, "look").get("prompt")
    shown = [p for p in prompts if viewer != GM or uncovered or not p.private]
    if uncovered and viewer == GM:
        shown.sort(key=lambda prompt: not prompt.private)
    usual = (p for p in shown if p.question or (p.side_form and p.ask.seat == viewer))
    return next((p for p in shown if p.name == chosen), None) or next(usual, None)


def _add_prompts(screen: Screen, sitting: Sitting, viewer: str, uncovered: bool) -> Prompt | None:
    asks = [*side_prompts(sitting, viewer), *asks_for(sitting, viewer)]
    errands = errands_for(sitting, viewer)
    prompt = prompt_in_hand(sitting, viewer, [*asks, *errands], uncovered)
    if prompt:
        form = form_for(sitting, prompt, draft_for(sitting, viewer, prompt))
        form = replace(form, blocks=with_odds(form.blocks, sitting.row.odds))
        what = prompt.errand.title if prompt.errand else prompt.ask.what
        keypad = not isinstance(prompt.ask, Decision)
        screen.in_hand = InHand(
            prompt.id, prompt.ask.seat, what, form, prompt.locked, bool(prompt.errand), prompt.private, keypad
        )
        screen.in_hand.about = prompt.question.agenda.title if prompt.question else ""
        if prompt.question and not prompt.locked and viewer != GM:
            screen.in_hand.advice = advice_for(sitting.position, prompt.question)
        screen.scene = form.scene or screen.scene

    def label(other: Prompt, text: str) -> str:
        mine = other.ask.seat in (viewer, GM)
        return sentence(text) if mine else f"{sitting.world.name(other.ask.seat)}: {text}"

    for other in asks:
        if other is not prompt and (viewer != GM or uncovered or not other.private):
            title = other.question.agenda.title if other.question else "asked by the GM"
            text = f"{other.ask.what} ({title})" if title else other.ask.what
            screen.offers.append(Offer(other.id, label(other, text), other.ask.seat))
    for other in errands:
        assert other.errand is not None
        announced = viewer == GM and other.private
        title, icon = label(other, other.errand.title), other.errand.icon
        upfront = other.errand.upfront and other.ask.seat == viewer and not (prompt and prompt.errand)
        screen.errands.append(Offer(other.id, title, other.ask.seat, icon, announced, upfront))
    screen.place = sitting.draft(viewer, "look").get("place", "")
    return prompt


def _add_awaited(screen: Screen, sitting: Sitting, questions: list[Question]) -> None:
    for question in questions:
        ask = question.ask
        mode = sitting.mode(question.ask.seat)
        if ask.seat == CLUB or mode in ("computer", "caretaker"):
            screen.stalled = screen.stalled or not question.answered
        elif ask.sealed or not question.answered:
            others_to_lock = any(
                other.agenda is question.agenda
                and other.ask.sealed
                and not other.answered
                and sitting.mode(other.ask.seat) != "paper"
                for other in questions
            )
            awaited = Awaited(
                sitting.ask_id(question),
                ask.seat,
                ask.what,
                covered=ask.secret or ask.sealed,
                locked=question.answered,
                skippable=ask.seat != GM and not question.answered,
                too_soon=ask.sealed and mode == "paper" and others_to_lock,
            )
            screen.awaited.append(awaited)


def _state(seat: str, questions: list[Question]) -> Literal["", "waiting", "locked", "absent"]:
    mine = [question for question in questions if question.ask.seat == seat]
    if any(not question.answered for question in mine):
        return "waiting"
    if any(question.key in question.agenda.absent for question in mine):
        return "absent"
    return "locked" if any(question.ask.sealed for question in mine) else ""


def _verdict(sitting: Sitting) -> str:
    winners = sitting.world.winners
    if not winners:
        return "" if winners is None else "The game is over, with no winner."
    return f"{listed(map(sitting.world.name, winners))} {'wins' if len(winners) == 1 else 'win'}."
