"""A hurried table, made of seeded chance. It taps whatever the screens offer, and looks after every tap."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from random import Random
from typing import Any

from referee.engine.blocks import Button
from referee.engine.errors import Refusal
from referee.engine.forms import Form
from referee.engine.world import GM
from referee.history.campaigns import campaign_of
from referee.history.gazette import gazette
from referee.kit.testing.faults import DeadEnd, Fault, Leak, logged_faults
from referee.kit.testing.inspection import Inspection, Screens
from referee.kit.testing.letters import Letters
from referee.kit.testing.stored_games import TO_THE_TABLE, bot_move, fields_of, finish, open_buttons
from referee.kit.testing.subject import Check, Subject
from referee.screens.screen import VIEW, InHand, Offer, Screen
from referee.sitting.sitting import MODES
from referee.table import checking, seats, seen, switches, taps, ticks
from referee.table.table import Table

_TYPED = ("3", "12", "Zoë", "Ida <b>", "", "-1", "ural 2")


def checks(subject: Subject) -> list[Check]:
    return [the_monkey_meets_no_swallowed_exception_dead_end_or_leak]


def the_monkey_meets_no_swallowed_exception_dead_end_or_leak(subject: Subject) -> None:
    monkey = Monkey(subject, subject.table(), 0).play(60)
    subject.met(len(monkey.done) >= 6 and monkey.tapped.total() >= 20, "enough to tap")


class Monkey:
    """Each act returns False if the screens offer nothing of its kind."""

    ACTS = {
        "tap": 40,
        "bots": 10,
        "park": 3,
        "errand": 7,
        "correct": 5,
        "undo": 5,
        "skip": 3,
        "unlock": 2,
        "other_form": 3,
        "mail": 6,
        "look": 2,
        "seat_mode": 3,
        "claim": 2,
        "rename": 1,
        "dice_mode": 3,
        "carry_on": 3,
        "tick": 2,
        "check_board": 1,
        "dismiss_news": 1,
        "restart": 1,
    }

    def __init__(self, subject: Subject, table: Table, seed: int) -> None:
        self.subject, self.table, self.seed = subject, table, seed
        self.rng = Random(f"{subject.game.name} {seed}")
        self.trail: list[str] = []
        self.done, self.refused, self.tapped = Counter[str](), Counter[str](), Counter[tuple[str, str]]()
        self.screens: Screens = {}
        self.parked = 0
        self.new_game()

    def new_game(self) -> bool:
        rules, presets = self.subject.game, self.subject.presets
        preset, deals = presets[self.seed % len(presets)], rules.diplomacy.deals_switch
        self.game = self.subject.start(
            self.table,
            preset,
            settings=self.subject.settings(preset).model_copy(update={deals: True} if deals else {}),
            players=self.rng.choice(rules.players[:3]),
            from_position=bool(rules.from_position) and self.seed % 5 == 4,
        )
        self.inspection = Inspection(self.subject, self.table, self.game, self.rng)
        self.letters = Letters(self.table, self.game, self.rng, self._choose, self.trail)
        self.keys: dict[str, str] = {}
        self.void: set[str] = set()
        self.trail.append("a new game")
        return True

    @property
    def people(self) -> dict[str, Screen]:
        """Every screen but the room's."""
        return {viewer: screen for viewer, screen in self.screens.items() if viewer}

    def play(self, steps: int, acts: Mapping[str, int] = ACTS) -> "Monkey":
        """Then bots finish the game, which shows that it can still be finished."""
        try:
            with logged_faults():
                self.screens = self.inspection.look()
                while self.done.total() < steps:
                    (act,) = self.rng.choices(list(acts), list(acts.values()))
                    if self.screens[None].verdict:
                        self._finish()
                        act = self.rng.choice(["undo", "new_game"])
                    if getattr(self, act)():
                        self.done[act] += 1
                        self.screens = self.inspection.look()
                        self._check_keys()
                        with self.table.sitting(self.game) as sitting:
                            self.parked += bool(sitting.world.parked)
                self._finish()
        except Exception as error:
            error.add_note("After:\n" + "\n".join(self.trail[-12:]))
            raise
        return self

    def _finish(self) -> None:
        self.trail.append("bots finish the game")
        finish(self.table, self.game, self.rng)
        self.inspection.look()
        gazette(self.table, campaign_of(self.table, self.game))

    # Playing.

    def tap(self) -> bool:
        holding = [v for v, screen in self.people.items() if screen.in_hand and not screen.in_hand.locked]
        return bool(holding) and self._tap_run(self.rng.choice(holding))

    def _tap_run(self, viewer: str) -> bool:
        """A few taps on one form, as far as an answer."""
        for _ in range(self.rng.randint(1, 5)):
            hand = self._screen(viewer).in_hand
            if hand is None or not (buttons := open_buttons(hand)):
                break
            if (button := self._choose(hand.what, buttons)).answer is not None:
                self._press(viewer, hand, button)
                break
            self._press(viewer, hand, button)
        return True

    def _choose(self, what: str, buttons: list[Button]) -> Button:
        """What has seldom been tapped comes first, and what asks "Are you sure?" last."""

        def kind(button: Button) -> tuple[str, str]:
            return what, "@" if button.key[0] == "@" else re.sub(r".*/|\d+", "", button.key)

        alike = Counter(map(kind, buttons))
        weights = [
            (0.2 if b.tone == "danger" else 3 if b.tone == "primary" else 1)
            / alike[kind(b)]
            / (1 + self.tapped[kind(b)]) ** 0.5
            for b in buttons
        ]
        (button,) = self.rng.choices(buttons, weights)
        self.tapped[kind(button)] += 1
        return button

    def _press(self, viewer: str, hand: InHand, button: Button) -> None:
        fields = fields_of(hand)
        typed = {name: self.rng.choice(_TYPED) for name in fields if self.rng.random() < 0.6}
        self.trail.append(f"{viewer} taps {button.key!r} on {hand.what!r} {typed or ''}")
        try:
            taps.tap(self.table, self.game, viewer, hand.id, button.key, typed)
        except Refusal as refusal:
            if not fields:
                self.refused[f"{hand.what}: {button.key}: {refusal}"] += 1
        if self.rng.random() < 0.1:
            self.trail.append("and again")
            with suppress(Refusal):
                taps.tap(self.table, self.game, viewer, hand.id, button.key, typed)

    def bots(self) -> bool:
        """Hurry on to somewhere new."""
        self.trail.append("bots play")
        habit = self.rng.choice(["", "random"])
        return sum(self._bot_move(habit) for _ in range(self.rng.choice([1, 3, 10]))) > 0

    def _bot_move(self, habit: str) -> bool:
        try:
            return bot_move(self.table, self.game, self.rng, habit)
        except Refusal as refusal:
            raise DeadEnd(f"Even the bot's answer is refused: {refusal}") from refusal

    def park(self) -> bool:
        """Let bots play until a battle can be sent to the table, and send it."""
        self.trail.append("bots look for a battle")
        for _ in range(25 if self.screens[GM].board and self.screens[GM].dice else 0):
            hand = self._screen(GM).in_hand
            if hand and (ways := [b for b in open_buttons(hand) if b.label == TO_THE_TABLE]):
                self._press(GM, hand, ways[0])
                break
            self._bot_move("random")
        return bool(self.screens[GM].board)

    def errand(self) -> bool:
        offers = [(viewer, offer) for viewer, screen in self.people.items() for offer in screen.errands]
        return bool(offers) and self._run(*self.rng.choice(offers))

    def correct(self) -> bool:
        return any(self._run(GM, offer) for offer in self.screens[GM].errands[:1])

    def _run(self, viewer: str, offer: Offer) -> bool:
        self._offered(
            f"{viewer} opens {offer.label!r}", taps.take_up, self.table, self.game, viewer, offer.id
        )
        for _ in range(self.rng.randint(1, 3)):
            if (hand := self._screen(viewer).in_hand) and hand.errand:
                self._tap_run(viewer)
                self.screens = self.inspection.look()
        # Now and then it is left open while the game goes on.
        if self.rng.random() < 0.85:
            taps.take_up(self.table, self.game, viewer, "")
        return True

    def other_form(self) -> bool:
        offers = [(viewer, offer.id) for viewer, screen in self.people.items() for offer in screen.offers]
        offers += [(viewer, "") for viewer, s in self.people.items() if s.in_hand and s.in_hand.errand]
        if offers:
            viewer, form = self.rng.choice(offers)
            self._offered(f"{viewer} takes up {form!r}", taps.take_up, self.table, self.game, viewer, form)
        return bool(offers)

    def look(self) -> bool:
        viewer = self.rng.choice(list(self.people))
        screen = self.screens[viewer]
        if buttons := [b for b in Form("", [*screen.stage, *screen.panels]).buttons() if not b.refusal]:
            key = self.rng.choice(buttons).key
            self._offered(
                f"{viewer} taps {key!r} in the view", taps.tap, self.table, self.game, viewer, VIEW, key
            )
        elif screen.board:
            x, y = self.rng.uniform(0, screen.board.width), self.rng.uniform(0, screen.board.height)
            self.trail.append(f"{viewer} taps the map at {x:.0f}, {y:.0f}")
            with suppress(Refusal):
                taps.tap_map(self.table, self.game, viewer, screen.in_hand.id if screen.in_hand else "", x, y)
        return bool(buttons or screen.board)

    def mail(self) -> bool:
        self.letters.open(self.rng.choice(list(self.people)))
        self.letters.check({viewer: self.table.screen(self.game, viewer) for viewer in self.screens})
        return True

    # Changing one's mind.

    def undo(self) -> bool:
        able = [(viewer, screen.undo) for viewer, screen in self.people.items() if screen.undo]
        if able:
            viewer, (entry, label) = self.rng.choice(able)
            self._offered(f"{viewer} undoes {label!r}", self.table.undo, self.game, viewer, entry)
        return bool(able)

    def unlock(self) -> bool:
        locked = [
            (viewer, s.in_hand.id) for viewer, s in self.people.items() if s.in_hand and s.in_hand.locked
        ]
        if locked:
            viewer, ask = self.rng.choice(locked)
            self._offered(f"{viewer} unlocks", self.table.unlock, self.game, viewer, ask)
        return bool(locked)

    def skip(self) -> bool:
        if missing := [one for one in self.screens[GM].awaited if one.skippable]:
            one = self.rng.choice(missing)
            self._offered(f"the GM skips {one.seat}'s {one.what}", self.table.skip, self.game, one.id)
        return bool(missing)

    # The running of the table.

    def seat_mode(self) -> bool:
        """The computer would finish the game by itself, so one seat at most is left to it."""
        seated = self.screens[GM].seats
        seat = self.rng.choice(seated).seat
        automatic = any(other.mode in ("computer", "caretaker") for other in seated)
        mode = self.rng.choice(MODES[:3] if automatic else MODES)
        return self._offered(f"{seat} is played by {mode}", seats.set_mode, self.table, self.game, seat, mode)

    def claim(self) -> bool:
        if free := [one.seat for one in self.screens[GM].seats if one.mode == "phone" and not one.claimed]:
            self.trail.append(f"a phone takes {free[-1]}")
            self.keys[seats.claim(self.table, self.game, free[-1])] = free[-1]
        return bool(free)

    def _check_keys(self) -> None:
        """A phone whose player has been undone must not open the seat of the next to take that colour."""
        with self.table.sitting(self.game) as sitting:
            if sitting.head.undoes:
                self.void |= {key for key, seat in self.keys.items() if seat not in sitting.world.seats}
        for key in self.void:
            with suppress(seats.DeadLink):
                raise Leak(f"An undone player's phone opens {seats.seat_by_key(self.table, key)[1]}'s seat")

    def rename(self) -> bool:
        seat, name = self.rng.choice(self.screens[GM].seats).seat, f"Deputy {len(self.trail)}"
        return self._offered(f"{seat} is renamed", seats.rename, self.table, self.game, seat, name)

    def dice_mode(self) -> bool:
        screen = self.screens[GM]
        if self.rng.random() < 0.2:
            return self._offered(
                "odds are switched", switches.show_odds, self.table, self.game, not screen.odds
            )
        wanted = not screen.table_dice
        return self._offered(f"table dice: {wanted}", switches.use_table_dice, self.table, self.game, wanted)

    def carry_on(self) -> bool:
        return self.screens[GM].stalled and self._offered(
            "the computer plays on", self.table.carry_on, self.game
        )

    def tick(self) -> bool:
        lists = [(viewer, s.todo) for viewer, s in self.people.items() if s.todo and s.todo.left]
        if lists:
            viewer, todo = self.rng.choice(lists)
            lines = self.rng.sample(todo.left, self.rng.randint(1, len(todo.left)))
            self._offered(f"{viewer} ticks lines", ticks.tick, self.table, self.game, viewer, lines)
            if self.rng.random() < 0.3:
                self._offered("and takes one back", ticks.take_back, self.table, self.game, viewer, lines[:1])
        return bool(lists)

    def check_board(self) -> bool:
        if not self.screens[GM].todo:
            return False
        self._offered("the board is checked", checking.turn_to, self.table, self.game, self.rng.randint(0, 3))
        if (check := self.table.screen(self.game, GM).check) is None:
            raise Fault("The check of the board doesn't open")
        for place in check.places[:1]:
            self._offered(f"{place.name} matches", checking.confirm, self.table, self.game, [place.id])
            if self.subject.corrects_a_board:
                self._offered("and is corrected", checking.correct, self.table, self.game, place.place)
                self._tap_run(GM)
        self.inspection.look()
        taps.take_up(self.table, self.game, GM, "")
        return self._offered("the check ends", checking.finish, self.table, self.game)

    def dismiss_news(self) -> bool:
        if told := [(viewer, screen.news.entry) for viewer, screen in self.people.items() if screen.news]:
            self._offered("news is dismissed", seen.dismiss, self.table, self.game, *self.rng.choice(told))
        return bool(told)

    def restart(self) -> bool:
        return self._offered("the host restarts", self.table.forget)

    def _screen(self, viewer: str) -> Screen:
        return self.table.screen(self.game, viewer, uncovered=True)

    def _offered(self, words: str, act: Callable[..., object], *arguments: Any) -> bool:
        """Whatever a screen offers outright must be honoured."""
        self.trail.append(words)
        try:
            act(*arguments)
        except Refusal as refusal:
            raise Fault(f"It was on offer, and was refused: {refusal}") from refusal
        return True
