"""Every viewer's screen, searched for a swallowed exception, a dead end or a leak."""

from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import replace
from itertools import count
from random import Random

from referee.engine.asks import Decision
from referee.engine.blocks import Draft
from referee.engine.play import Question
from referee.engine.world import GM, World
from referee.kit.painting.step import Painting
from referee.kit.random_bot import tap_about
from referee.kit.testing.faults import DeadEnd, Leak, require_same
from referee.kit.testing.subject import Subject
from referee.phones.regions import regions
from referee.screens.building import build_screen
from referee.screens.prompts import asks_for, draft_for
from referee.screens.screen import Screen
from referee.sitting.position import Position
from referee.sitting.sitting import Sitting
from referee.table.table import Table

Screens = dict[str | None, Screen]

_MOST_TAPS = 300


def printed(screen: Screen) -> str:
    """All that a surface draws from."""
    return repr(replace(screen, board=None))


class Inspection:
    def __init__(self, subject: Subject, table: Table, game: str, rng: Random) -> None:
        self.subject, self.table, self.game, self.rng = subject, table, game, rng
        self._looks, self._answerable = count(), set[tuple[int, str]]()

    def look(self) -> Screens:
        """Each viewer's screen, if all is well. Seats take turns to have their secrets changed."""
        turn = next(self._looks)
        with self.table.sitting(self.game) as sitting:
            seats, screens = sitting.world.seats, self._screens(sitting)
            uncovered: Screens = {GM: self.table.screen(self.game, GM, uncovered=True)}
            onlooker = [None, *seats][turn % (len(seats) + 1)]
            regions(screens[onlooker], "/seat/key")
            self._check_ways_on(sitting, screens | uncovered)
            self._check_forms(sitting, screens)
            shown = {viewer: printed(screen) for viewer, screen in screens.items()}
            self._check_lines(sitting, shown)
            if sitting.world.winners is None:
                self._check_secrets(seats[turn % len(seats)], shown)
                if onlooker and self.subject.disturb_unseen:
                    self._check_unseen(onlooker, screens[onlooker], self.subject.disturb_unseen)
        return screens | uncovered

    def check_holdings(self, seat: str) -> bool:
        """Whether the seat held any secret that could be changed."""
        with self.table.sitting(self.game) as sitting:
            shown = {viewer: printed(screen) for viewer, screen in self._screens(sitting).items()}
            return self._check_secrets(seat, shown).world.model_dump() != sitting.world.model_dump()

    def _screens(self, sitting: Sitting) -> Screens:
        return {viewer: self.table.screen(self.game, viewer) for viewer in (None, GM, *sitting.world.seats)}

    def _check_ways_on(self, sitting: Sitting, screens: Screens) -> None:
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
            prompts = [
                p for p in asks_for(sitting, viewer) if p.question and p.question.agenda is question.agenda
            ]
            on_screen = [screen.in_hand and screen.in_hand.id, *(offer.id for offer in screen.offers)]
            if not screens[GM].stalled and not any(prompt.id in on_screen for prompt in prompts):
                raise DeadEnd(f"{viewer} is waited for ({question.ask.what}), and isn't offered the form")
            prompt = next((p for p in prompts if p.key == question.key), None)
            if prompt and isinstance(question.ask, Decision) and place not in self._answerable:
                self._find_answer(sitting.world, question, draft_for(sitting, viewer, prompt))
                self._answerable.add(place)

    def _find_answer(self, world: World, question: Question, draft: Draft) -> None:
        """Tap about from the draft as it stands, until a button gives an answer that the rules take."""
        step = question.step
        # No run of chance taps paints a whole legal position.
        if isinstance(step, Painting):
            return
        if not any(tap_about(world, step, question.key, draft, self.rng, _MOST_TAPS)):
            raise DeadEnd(f"No taps answer {question.ask.what} ({step.saved_as})")

    def _check_forms(self, sitting: Sitting, screens: Screens) -> None:
        for viewer, screen in screens.items():
            hand = screen.in_hand
            # Somebody who plays alone takes the GM's public steps.
            stands_in = viewer == GM or (hand and hand.seat == GM and viewer == sitting.solo)
            if hand and (viewer is None or (hand.private if stands_in else hand.seat != viewer)):
                raise Leak(f"{viewer} is shown {hand.seat}'s {hand.what} with no cover")
            if screen.undo and viewer != GM and screen.verdict and sitting.game.hidden_totals(sitting.world):
                raise Leak(f"{viewer} has read every secret, and can still undo")

    def _check_lines(self, sitting: Sitting, shown: Mapping[str | None, str]) -> None:
        lines = [line for one in sitting.recent for line in one.lines]
        over = sitting.world.winners is not None
        # Reminders are worked out from the public position.
        reminders = {line.text for line in lines if line.kind == "reminder"}
        for viewer, screen in shown.items():
            seat = None if viewer == GM else viewer
            private = {line.text for line in lines if not line.readable_by(seat, over=over)} - reminders
            for text in [text for text in private if repr(text)[1:-1] in screen]:
                told = (line for one in self.table.log(self.game, seat, 10_000) for line in one.lines)
                if not any(text in line.text and line.readable_by(seat, over=over) for line in told):
                    raise Leak(f"{viewer} can read “{text}”")

    def _twin(self, change: Callable[[Sitting], None]) -> Sitting:
        """The game read afresh from the store, and changed in memory."""
        twin = Sitting(self.table.journal, self.table.journal.game(self.game))
        change(twin)
        for agenda in twin.state.agendas:
            agenda.asks = None
        # A copy, since nothing that was worked out before the change may be used.
        twin.position = Position(twin.game, twin.board, replace(twin.state, world=copy(twin.world)))
        return twin

    def _check_secrets(self, seat: str, shown: Mapping[str | None, str]) -> Sitting:
        """Change all that is secret to one seat, and the other screens are the same."""

        def change(twin: Sitting) -> None:
            # Those whom it writes to know of its offers, and the console shows who must be handed their mail.
            mail = f"{seat}/mail", f"{seat}/proposal."
            secret = {key for key in twin.drafts if key.startswith(f"{seat}/") and not key.startswith(mail)}
            twin.drafts = {key: draft for key, draft in twin.drafts.items() if key not in secret}
            for question in twin.questions():
                if question.ask.seat == seat and question.ask.sealed and question.answered:
                    other = twin.game.bot_answer(twin.world, question.step, question.key, self.rng, "random")
                    question.agenda.answers[question.key] = other
            for holding in self.subject.holdings(twin.row.preset if self.subject.game.presets else None):
                holding.disturb(twin.world, seat, self.rng)
            if self.subject.disturb:
                self.subject.disturb(twin.world, seat, self.rng)

        twin = self._twin(change)
        for viewer, screen in shown.items():
            if viewer != seat:
                other = printed(build_screen(twin, viewer, (), False))
                require_same(screen, other, f"{viewer}'s screen changes with {seat}'s secrets", Leak)
        return twin

    def _check_unseen(self, seat: str, screen: Screen, disturb: Callable[[World, str, Random], None]) -> None:
        """Change all that one seat can't see, and its page is the same to the byte."""
        twin = self._twin(lambda twin: disturb(twin.world, seat, self.rng))
        other, room = (build_screen(twin, viewer, (), False) for viewer in (seat, None))
        fault = f"The room's screen changes with what {seat} can't see"
        require_same(printed(self.table.screen(self.game, None)), printed(room), fault, Leak)
        fault = f"What is sent to {seat} changes with what it can't see"
        require_same(printed(screen), printed(other), fault, Leak)
        require_same(regions(screen, "/seat/key"), regions(other, "/seat/key"), fault, Leak)
