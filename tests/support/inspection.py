"""Every viewer's screen, searched for a swallowed exception, a dead end or a leak."""

import logging
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from importlib import import_module
from importlib.util import find_spec
from itertools import count

from referee.engine.asks import Decision
from referee.engine.blocks import Field, walk
from referee.engine.errors import refusal_of
from referee.engine.forms import edited
from referee.engine.play import parse
from referee.engine.results import WithResult
from referee.engine.world import GM
from referee.kit.painting.step import Painting
from referee.phones.regions import regions
from referee.screens.prompts import asks_for, draft_for
from referee.screens.screen import build_screen
from referee.sitting.position import Position
from referee.sitting.sitting import Sitting

_MOST_TAPS = 300


class Fault(AssertionError):
    pass


class Swallowed(Fault):
    """A screen was drawn in spite of an exception."""


class DeadEnd(Fault):
    """Somebody is waited for, and has no way to answer."""


class Leak(Fault):
    """A screen depends on another's secret."""


class _Raising(logging.Handler):
    def emit(self, record):
        raise Swallowed(record.getMessage()) from record.exc_info[1] if record.exc_info else None


@contextmanager
def logged_faults():
    handler, log = _Raising(logging.ERROR), logging.getLogger("referee")
    log.addHandler(handler)
    try:
        yield
    finally:
        log.removeHandler(handler)


def _printed(screen):
    return repr(replace(screen, board=None))


def _difference(one, other):
    at = next((n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), 0)
    return f"…{one[max(0, at - 120) : at + 80]}… against …{other[max(0, at - 120) : at + 80]}…"


class Inspection:
    def __init__(self, table, game, rng):
        self.table, self.game, self.rng = table, game, rng
        self._looks, self._answerable = count(), set()

    def look(self):
        """Each viewer's screen, if all is well. Seats take turns to have their secrets changed."""
        turn = next(self._looks)
        with self.table.sitting(self.game) as sitting:
            seats = sitting.world.seats
            screens = {viewer: self.table.screen(self.game, viewer) for viewer in (None, GM, *seats)}
            uncovered = self.table.screen(self.game, GM, uncovered=True)
            regions(screens[[None, *seats][turn % (len(seats) + 1)]], "/seat/key")
            self._check_ways_on(sitting, screens | {GM: uncovered})
            printed = {viewer: _printed(screen) for viewer, screen in screens.items()}
            self._check_forms(sitting, screens)
            self._check_lines(sitting, printed)
            if sitting.world.winners is None:
                self._check_secrets(sitting, seats[turn % len(seats)], printed)
        return screens | {GM: uncovered}

    def _check_ways_on(self, sitting, screens):
        waiting = [question for question in sitting.questions() if not question.answered]
        if not waiting and sitting.world.winners is None:
            raise DeadEnd("Nobody is asked anything, and the game isn't over")
        for question in waiting:
            viewer, place = question.ask.seat, (sitting.live.number, question.name)
            if viewer not in screens or sitting.mode(viewer) in ("computer", "caretaker"):
                if not screens[GM].stalled and question.ask.seat in screens:
                    raise DeadEnd(f"The computer owes {question.ask.what}, and can't be told to go on")
                viewer = GM
            screen = screens[viewer]
            prompts = [p for p in asks_for(sitting, viewer) if p.question.agenda is question.agenda]
            on_screen = [offer.id for offer in [*screen.offers, *filter(None, [screen.in_hand])]]
            if not screens[GM].stalled and not any(prompt.id in on_screen for prompt in prompts):
                raise DeadEnd(f"{viewer} is waited for ({question.ask.what}), and isn't offered the form")
            prompt = next((p for p in prompts if p.key == question.key), None)
            if prompt and isinstance(question.ask, Decision) and place not in self._answerable:
                self._find_answer(sitting.world, question, draft_for(sitting, viewer, prompt))
                self._answerable.add(place)

    def _find_answer(self, world, question, draft):
        """Tap about from the draft as it stands, until a button gives an answer that the rules take."""
        step, key = question.step, question.key
        if isinstance(step, Painting):
            # No run of chance taps paints a whole legal position.
            return
        for _ in range(_MOST_TAPS):
            form = step.form(world, key, draft).ready(draft)
            buttons = [button for button in form.buttons() if not button.refusal]
            for button in buttons:
                answer = button.answer.answer if isinstance(button.answer, WithResult) else button.answer
                if answer is not None and not refusal_of(
                    step.check, world, key, parse(question.ask.answer, answer)
                ):
                    return
            edits = [button.edit for button in buttons if button.answer is None and button.edit]
            edits += [
                {b.name: text} for b in walk(form.blocks) if isinstance(b, Field) for text in ("", "Zoë")
            ]
            if not edits:
                break
            main = [button.edit for button in form.actions if button.edit in edits]
            draft = edited(draft, self.rng.choice(main if main and self.rng.random() < 0.3 else edits))
        raise DeadEnd(f"No taps answer “{form.prompt}” ({step.saved_as})")

    def _check_forms(self, sitting, screens):
        for viewer, screen in screens.items():
            hand = screen.in_hand
            if hand and (viewer is None or (hand.private if viewer == GM else hand.seat != viewer)):
                raise Leak(f"{viewer} is shown {hand.seat}'s {hand.what} with no cover")
            if screen.undo and viewer != GM and screen.verdict and sitting.game.hidden_totals(sitting.world):
                raise Leak(f"{viewer} has read every secret, and can still undo")

    def _check_lines(self, sitting, printed):
        lines, over = (
            [line for one in sitting.recent for line in one.lines],
            sitting.world.winners is not None,
        )
        for viewer, screen in printed.items():
            seat = None if viewer == GM else viewer
            private = {line.text for line in lines if not line.readable_by(seat, over=over)}
            # Reminders are worked out from the public position.
            private -= {line.text for line in lines if line.kind == "reminder"}
            shown = [text for text in private if repr(text)[1:-1] in screen]
            for text in shown:
                told = (line for one in self.table.log(self.game, seat, 10_000) for line in one.lines)
                if not any(text in line.text and line.readable_by(seat, over=over) for line in told):
                    raise Leak(f"{viewer} can read “{text}”")

    def _check_secrets(self, sitting, seat, printed):
        """Read the game afresh, change all that is secret to one seat, and the other screens are the same."""
        twin = Sitting(self.table.journal, self.table.journal.game(self.game))
        twin.drafts = {key: draft for key, draft in twin.drafts.items() if not key.startswith(f"{seat}/")}
        for question in twin.questions():
            if question.ask.seat == seat and question.ask.sealed and question.answered:
                other = twin.game.bot_answer(twin.world, question.step, question.key, self.rng, "random")
                question.agenda.answers[question.key] = other
        if find_spec(secrets := f"tests.games.{twin.game.name}.secrets"):
            import_module(secrets).disturb(twin.world, seat, self.rng)
        for agenda in twin.state.agendas:
            agenda.asks = None
        # A copy, since nothing that was worked out before the change may be used.
        state = copy(twin.state)
        state.world = copy(twin.world)
        twin.position = Position(twin.game, twin.board, state)
        for viewer, screen in printed.items():
            if viewer != seat and (other := _printed(build_screen(twin, viewer, (), False))) != screen:
                raise Leak(f"{viewer}'s screen changes with {seat}'s secrets: {_difference(screen, other)}")
