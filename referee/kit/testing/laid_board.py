"""A wooden board that does only what the list says, however late, ends up equal to the position."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from random import Random

from referee.club.restoring import restore
from referee.engine.asks import Roll
from referee.engine.battles import Engagement
from referee.engine.errors import Refusal, StaleError
from referee.engine.pieces import Pieces
from referee.engine.scene import Scene, border_id
from referee.engine.world import GM
from referee.kit.testing.faults import require, require_same
from referee.kit.testing.stored_games import (
    TO_THE_TABLE,
    bot_move,
    next_question,
    open_buttons,
    tap_something,
)
from referee.kit.testing.subject import Check, Subject
from referee.kit.testing.wooden import WoodenBoard, lines, position
from referee.screens.real_board import STILL_TO_DO
from referee.store.backups import Backups
from referee.store.laid import Chore
from referee.table import taps, ticks


def checks(subject: Subject) -> list[Check]:
    return [a_wooden_board_that_follows_the_list_ends_equal_to_the_position] if subject.game.pieces else []


def a_wooden_board_that_follows_the_list_ends_equal_to_the_position(subject: Subject) -> None:
    seen = Counter[str]()
    for seed in (1, 4):
        evening = _Evening(subject, seed)
        for hour in range(5):
            if seed == 1 and hour in (2, 3):
                evening.back_up_or_restore()
            evening.pass_time(50)
            evening.wood.catch_up()
            pieces = position(evening.table, evening.game)
            require_same(sorted(evening.wood.pieces.items()), sorted((+pieces).items()), "The boards differ")
            require(not lines(evening.table, evening.game), "A line is left on the list")
        seen += evening.seen
    wanted = {
        "pieces": True,
        "undo": True,
        "taken back": True,
        "restore": True,
        "correction": subject.corrects_a_board,
        "shown already": subject.corrects_a_board,
        "typed dice": subject.surveys[subject.presets[0]].rolls,
        "parked": subject.steps_of_kind(Engagement),
    }
    for what in filter(wanted.get, wanted):
        subject.met(seen[what], f"“{what}”")


def _check_cover(scene: Scene, pieces: Pieces) -> None:
    """The pieces cover all that the map shows."""
    held = {(piece.place, piece.owner) for piece in pieces}
    nobodys = {(piece.place, piece.figure) for piece in pieces if not piece.owner}
    tokens = [(place, token) for place, spot in scene.spots.items() for token in spot.tokens]
    tokens += [(border_id(on.origin, on.target), token) for on in scene.on_borders for token in on.tokens]
    for place, token in tokens:
        # The 0 on empty land is no piece, and what is nobody's may be drawn in its holder's colour.
        if token.text != "0" and (place, token.owner) not in held:
            require((place, token.icon) in nobodys, f"No piece stands for {token} in {place}")
    for road in scene.roads:
        require((border_id(*road), "") in held, f"No piece stands for the road {road}")


class _Evening:
    """One game, with everything that can happen between the app and its table."""

    def __init__(self, subject: Subject, seed: int) -> None:
        self.subject, self.rng, self.seen = subject, Random(seed), Counter[str]()
        self.table = subject.table(seed)
        settings = subject.settings().model_copy(update=subject.board_settings)
        self.game = subject.start(self.table, settings=settings, table_dice=True)
        self.wood, self.backup, self.old_lines = WoodenBoard(self.table, self.game), "", list[Chore]()

    def pass_time(self, steps: int) -> None:
        acts: dict[Callable[[], None], int] = {
            self.play: 60,
            self.lag: 14,
            self.tick_again: 3,
            self.take_back: 3,
            self.undo: 5,
            self.correct: 4,
            self.restart: 1,
            self.back_up_or_restore: 1,
        }
        for act in self.rng.choices(list(acts), list(acts.values()), k=steps):
            act()

    def play(self) -> None:
        with self.table.sitting(self.game) as sitting:
            self.seen["parked"] += bool(sitting.world.parked)
            if before := position(self.table, self.game):
                self.seen["pieces"] += 1
            # Under fog the end shows the true map, which nobody need lay out.
            if before and not (sitting.game.fog and sitting.world.winners is not None):
                _check_cover(sitting.game.view(sitting.world, None, {}).scene or Scene(), before)
            if (question := next_question(sitting)) is None:
                return self.undo()
            if isinstance(ask := question.ask, Roll):
                faces = [self.rng.choice(pool.die.faces) for pool in ask.pools for _ in range(pool.count)]
                self.seen["typed dice"] += 1
                typist, answer = ask.seat if ask.secret else GM, {"by": "table", "faces": faces}
                return self.table.submit(self.game, typist, sitting.ask_id(question), answer)
        hand = self.table.screen(self.game, GM).in_hand
        parking = [button for button in open_buttons(hand) if button.label == TO_THE_TABLE]
        if hand and parking and (not self.seen["parked"] or self.rng.random() < 0.25):
            taps.tap(self.table, self.game, GM, hand.id, parking[0].key)
            return None
        bot_move(self.table, self.game, self.rng, self.rng.choice(["", "random"]))
        return self._shown_already(before) if question.step.corrects else None

    def lag(self) -> None:
        viewer = self.rng.choice([GM, *["red", "blue"][: self.subject.players]])
        listed = lines(self.table, self.game, viewer)
        self.old_lines = self.rng.sample(listed, self.rng.randint(0, len(listed)))
        self.wood.do(self.old_lines, viewer)

    def tick_again(self) -> None:
        with suppress(StaleError):
            ticks.tick(self.table, self.game, GM, [chore.id for chore in self.old_lines])

    def take_back(self) -> None:
        todo = self.table.screen(self.game, GM).todo
        if done := todo and [chore for one in todo.lists for chore, done in one.lines if done] + todo.earlier:
            chore = self.rng.choice(done)
            with suppress(StaleError):
                ticks.take_back(self.table, self.game, GM, [chore.id])
                self.wood.carry_out([chore], -1)
                self.seen["taken back"] += 1

    def undo(self) -> None:
        if undo := self.table.screen(self.game, GM).undo:
            self.table.undo(self.game, GM, undo[0])
            self.seen["undo"] += 1

    def correct(self) -> None:
        if not (errands := self.table.screen(self.game, GM).errands):
            return
        taps.take_up(self.table, self.game, GM, errands[0].id)
        for _ in range(5):
            before = position(self.table, self.game)
            with self.table.sitting(self.game) as sitting:
                to_do = sitting.draft(GM, errands[0].id).get(STILL_TO_DO)
            if not (hand := self.table.screen(self.game, GM).in_hand) or not hand.errand:
                break
            if hand.form.places and not hand.form.chosen:
                with suppress(Refusal):
                    taps.tap(self.table, self.game, GM, hand.id, f"@{self.rng.choice([*hand.form.places])}")
            else:
                tap_something(self.table, self.game, GM, self.rng)
            self.seen["correction"] += position(self.table, self.game) != before
            if not to_do and self.subject.corrects_a_board:
                self._shown_already(before)
        taps.take_up(self.table, self.game, GM, "")

    def _shown_already(self, before: Pieces) -> None:
        """The wood showed it all along, unless it was behind with those pieces or later play changed them."""
        wood, after = self.wood.pieces, position(self.table, self.game)
        listed = {piece for chore in lines(self.table, self.game) for piece, _ in chore.changes}
        behind = {piece.place for piece in (before - wood) + (wood - before)}
        present = {piece[:2] for piece in wood}
        shown = [p for p in {*before, *after} - listed if wood[p] == before[p] != after[p]]
        shown = [piece for piece in shown if piece.place not in behind or piece[:2] in present]
        self.wood.show(shown if after else list(wood))
        self.seen["shown already"] += bool(shown)

    def restart(self) -> None:
        self.table.close()
        self.table = self.wood.table = self.subject.table(folder=self.table.database.folder)
        self.table.random = self.rng

    def back_up_or_restore(self) -> None:
        if self.backup:
            restore(self.table, self.backup)
            self.backup = ""
            self.seen["restore"] += 1
        else:
            self.backup = Backups(self.table.database).take().name
