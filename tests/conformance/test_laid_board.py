"""A wooden board that does only what the list says, however late, ends up equal to the position."""

from collections import Counter
from contextlib import closing, suppress
from random import Random

import pytest

from referee.club.restoring import restore
from referee.engine.asks import Roll
from referee.engine.errors import Refusal, StaleError
from referee.engine.scene import border_id
from referee.engine.world import GM
from referee.games.registry import all_games, game_named
from referee.screens.real_board import STILL_TO_DO
from referee.store.backups import Backups
from referee.table import taps, ticks
from referee.table.table import Table
from tests.support.games import few, short_settings
from tests.support.positions import bot_move, start
from tests.support.waiting import tap_something
from tests.support.wooden import WoodenBoard, lines, position

WITH_A_BOARD = [game.name for game in all_games() if game.board]


def test_every_game_with_a_board_says_what_stands_on_it():
    assert [game.name for game in all_games() if game.pieces] == WITH_A_BOARD


def differing(one, other):
    return {piece.place for piece in (one - other) + (other - one)}


class Evening:
    """One game, with everything that can happen between the app and its table."""

    def __init__(self, folder, rules, seed):
        self.folder, self.rng, self.seen = folder, Random(seed), Counter()
        self.table, game = Table(folder, Random(seed)), game_named(rules)
        settings = short_settings(game)
        if "paper" in type(settings).model_fields:
            settings = settings.model_copy(update={"paper": True})
        self.game = start(self.table, rules, few(game), settings=settings, table_dice=True)
        self.wood, self.backup, self.old_lines = WoodenBoard(self.table, self.game), None, []

    def close(self):
        self.table.close()

    def play(self):
        with self.table.sitting(self.game) as sitting:
            self.seen["parked"] += bool(sitting.world.parked)
            question = next((q for q in sitting.questions() if not q.answered), None)
            if question is None:
                return self.undo()
            if isinstance(question.ask, Roll):
                pools = question.ask.pools
                faces = [self.rng.choice(pool.die.faces) for pool in pools for _ in range(pool.count)]
                self.seen["typed dice"] += 1
                typist = question.ask.seat if question.ask.secret else GM
                answer = {"by": "table", "faces": faces}
                return self.table.submit(self.game, typist, sitting.ask_id(question), answer)
            step, before = question.step, position(self.table, self.game)
        hand = self.table.screen(self.game, GM).in_hand
        parking = hand and [
            b for b in hand.form.buttons() if b.label == "Fight it on the table" and not b.refusal
        ]
        if parking and (not self.seen["parked"] or self.rng.random() < 0.25):
            return taps.tap(self.table, self.game, GM, hand.id, parking[0].key)
        bot_move(self.table, self.game, self.rng, self.rng.choice(["", "random"]))
        if step.corrects:
            self._shown_already(before)
        return None

    def lag(self):
        viewer = self.rng.choice([GM, "red", "blue"])
        listed = lines(self.table, self.game, viewer)
        self.old_lines = self.rng.sample(listed, self.rng.randint(0, len(listed)))
        self.wood.do(self.old_lines, viewer)

    def tick_again(self):
        with suppress(StaleError):
            ticks.tick(self.table, self.game, GM, [chore.id for chore in self.old_lines])

    def take_back(self):
        todo = self.table.screen(self.game, GM).todo
        if done := todo and [chore for one in todo.lists for chore, done in one.lines if done] + todo.earlier:
            chore = self.rng.choice(done)
            with suppress(StaleError):
                ticks.take_back(self.table, self.game, GM, [chore.id])
                self.wood.carry_out([chore], -1)
                self.seen["taken back"] += 1

    def undo(self):
        if undo := self.table.screen(self.game, GM).undo:
            self.table.undo(self.game, GM, undo[0])
            self.seen["undo"] += 1

    def correct(self):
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
            if not to_do:
                self._shown_already(before)
        taps.take_up(self.table, self.game, GM, "")

    def _shown_already(self, before):
        """The wood showed it all along, unless it was behind with those pieces or later play changed them."""
        wood, after = self.wood.pieces, position(self.table, self.game)
        listed = {piece for chore in lines(self.table, self.game) for piece, _ in chore.changes}
        behind, present = differing(before, wood), {piece[:2] for piece in wood}
        shown = [p for p in {*before, *after} - listed if wood[p] == before[p] != after[p]]
        shown = [piece for piece in shown if piece.place not in behind or piece[:2] in present]
        self.wood.show(shown if after else list(wood))
        self.seen["shown already"] += bool(shown)

    def restart(self):
        self.table.close()
        self.table = self.wood.table = Table(self.folder, self.rng)

    def back_up_or_restore(self):
        if self.backup:
            restore(self.table, self.backup.name)
            self.backup = None
            self.seen["restore"] += 1
        else:
            self.backup = Backups(self.table.database).take()

    def pass_time(self, steps):
        acts = {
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


@pytest.mark.parametrize("rules", WITH_A_BOARD)
def test_a_wooden_board_that_follows_the_list_ends_equal_to_the_position(rules, tmp_path):
    seen = Counter()
    for seed in (1, 4):
        with closing(Evening(tmp_path / str(seed), rules, seed)) as evening:
            for _ in range(5):
                evening.pass_time(50)
                evening.wood.catch_up()
                assert evening.wood.pieces == position(evening.table, evening.game)
                assert lines(evening.table, evening.game) == []
            seen += evening.seen
    wanted = {"undo", "correction", "shown already", "taken back", "restore"}
    assert set(seen) >= wanted | (set() if rules == "aggression" else {"typed dice", "parked"})


@pytest.mark.parametrize("rules", WITH_A_BOARD)
def test_the_pieces_cover_all_that_the_map_shows(rules, tmp_path):
    with closing(Evening(tmp_path, rules, 3)) as evening:
        for _ in range(150):
            evening.play()
            scene = evening.table.screen(evening.game, None).scene
            pieces = position(evening.table, evening.game)
            drawn = {(place, token) for place, spot in scene.spots.items() for token in owners(spot.tokens)}
            drawn |= {
                (border_id(on.origin, on.target), t) for on in scene.on_borders for t in owners(on.tokens)
            }
            drawn |= {(border_id(*road), "") for road in scene.roads}
            assert not pieces or drawn <= {(piece.place, piece.owner) for piece in pieces}
        assert pieces


def owners(tokens):
    """A city is nobody's, and the 0 on empty land is no piece."""
    return ["" if token.icon == "city" else token.owner for token in tokens if token.text != "0"]
