from random import Random

import pytest

from referee.engine.errors import Refusal
from referee.engine.world import GM
from referee.games.terrain.club.fields import waiting_fields
from referee.games.terrain.club.pool import CardPool
from referee.games.terrain.rules.claims import Claims, Fought
from referee.games.terrain.rules.cupboard import Shelf
from referee.games.terrain.rules.layout import tolerance
from referee.table.opening import Entrant, delete_game, new_game
from referee.table.table import Table
from tests.games.terrain.helpers import hand


@pytest.fixture
def table(tmp_path):
    table = Table(tmp_path, Random(1))
    CardPool(table.club, Random(1)).cards()
    yield table
    table.close()


def start(table):
    return new_game(table, "terrain", [Entrant("red", "Anna"), Entrant("blue", "Boris")])


def answer(table, game, seat, reply):
    table.submit(game, seat, table.screen(game, seat).in_hand.id, reply)


def select(table, game):
    for seat in ("red", "blue"):
        answer(table, game, seat, hand(0, 1, 2))
    for seat in ("red", "blue"):
        answer(table, game, seat, "A" if table.screen(game, seat).in_hand.what == "column" else "X")
    return game


def dealt(table, game):
    return table.club.claims()[game]["terrain"]["held"]["1"]


def test_the_pool_starts_with_24_cards_whose_numbers_give_nothing_away(table):
    cards = CardPool(table.club).cards()
    assert [card.number for card in cards] == list(range(1, 25))
    assert 0 < sum(card.favours is None for card in cards[::2]) < 12


def test_two_games_never_hold_the_same_card_and_a_third_finds_too_few(table):
    first, second, third = start(table), start(table), start(table)
    assert len({*dealt(table, first), *dealt(table, second)}) == 22
    assert any("down to 13" in line.text for line in table.screen(second, None).latest)
    assert table.screen(third, GM).in_hand.form.prompt == "The pool has 2 cards free."
    answer(table, third, GM, "generate")
    assert len(dealt(table, third)) == 11 and CardPool(table.club).census().free == 3
    delete_game(table, first)
    assert CardPool(table.club).census().free == 14


def test_a_named_field_lasts_between_evenings_and_an_undo_brings_its_card_back(table, tmp_path):
    game = select(table, start(table))
    (waiting,) = waiting_fields(table)
    answer(table, game, GM, "draw")
    answer(table, game, GM, "Weary Moor")
    table.close()
    table = Table(tmp_path)
    pool = CardPool(table.club)
    (entry,) = pool.gazetteer()
    assert (entry.name, entry.laid) == ("Weary Moor", waiting.field.laid)
    assert entry.laid.card.id not in [card.id for card in pool.cards()] and pool.census().free == 23
    assert not waiting_fields(table)
    for _ in range(2):
        table.undo(game, GM, table.screen(game, GM).undo[0])
    assert not pool.gazetteer() and (len(pool.cards()), pool.census().held) == (24, 1)
    table.close()


def test_cards_that_need_what_nobody_brought_are_not_dealt(table):
    pool = CardPool(table.club, Random(2))
    pool.generate(2)
    shelves = [shelf.model_copy(update={"brought": shelf.look != "river"}) for shelf in pool.cupboard.shelves]
    pool.change_cupboard(shelves=shelves)
    wet = [card.id for card in pool.cards() if card.rivers]
    assert len(wet) == pool.census().left_out > 0
    assert not set(wet) & {*dealt(table, start(table)), *dealt(table, start(table))}


def test_the_workshop_cannot_tell_which_cards_are_in_hands(table):
    pool = CardPool(table.club)
    before, game = pool.cards(), start(table)
    assert pool.census().cards == before
    for card in dealt(table, game):
        pool.tear_up(card)
    answer(table, select(table, game), GM, "draw")
    assert len(pool.gazetteer()) == 1


def test_a_branch_does_not_repeat_a_battle_in_the_gazetteer_but_a_rematch_counts(table):
    pool = CardPool(table.club)
    fought = Fought(
        card=pool.cards()[0].id, turn=0, name="Crow Ridge", north="Anna", south="Boris", place="w/ural"
    )
    claims = [Claims(fought=[fought]), Claims(fought=[fought, fought])]
    assert [len(entry.battles) for entry in pool.gazetteer(claims, "w/ural")] == [2]
    assert pool.gazetteer(claims, "w/china") == []


def test_a_shelf_is_added_changed_and_taken_out(table):
    pool = CardPool(table.club)
    before = pool.cupboard.shelves
    with pytest.raises(Refusal, match="“hill” is already drawn as hill"):
        pool.put_shelf(None, kind="Hill", look="pond", length=4, breadth=6, count=1)
    pool.put_shelf(None, kind="HILL", look="hill", length=4, breadth=6, count=1)
    added = pool.cupboard.shelves[-1]
    assert (added.kind, added.length, added.breadth) == ("hill", 6, 4)
    pool.put_shelf(added, count=2)
    with pytest.raises(Refusal, match="had changed"):
        pool.put_shelf(added)
    pool.put_shelf(pool.cupboard.shelves[-1])
    assert pool.cupboard.shelves == before


def test_a_new_table_reshapes_the_cards(table):
    pool = CardPool(table.club)
    pool.change_cupboard(width=72, depth=72)
    assert {(card.width, card.depth) for card in pool.cards()} == {(72, 72)}
    select(table, start(table))
    assert waiting_fields(table)[-1].field.laid.card.turns == [0, 90, 180, 270]


@pytest.mark.parametrize("change", [{"least": 9}, {"most": 21}, {"width": 0}, {"depth": float("nan")}])
def test_an_impossible_cupboard_is_refused_and_the_old_one_kept(table, change):
    pool = CardPool(table.club)
    before = pool.cupboard
    with pytest.raises(Refusal):
        pool.change_cupboard(**change)
    assert pool.cupboard == before


@pytest.mark.parametrize("size", [(72, 48), (48, 48), (36, 24)])
def test_c09_a_smaller_table_leaves_every_card_dealable(table, size):
    pool = CardPool(table.club)
    pool.change_cupboard(width=size[0], depth=size[1])
    assert (pool.census().free, pool.census().left_out) == (24, 0)
    select(table, start(table))
    (waiting,) = waiting_fields(table)
    assert "drawn for a larger table" in tolerance(waiting.field)


def test_e06_like_scenery_joins_its_line_and_two_old_lines_are_told_apart(table):
    pool, pond = CardPool(table.club), Shelf(kind="pond", look="pond", length=6, breadth=4, count=1)
    line = len(pool.cupboard.shelves)
    assert [pool.add_scenery(pond).count for _ in range(2)] == [1, 2]
    pool.put_shelf(None, **dict(pond) | {"count": 2})
    second = pool.cupboard.shelves[line + 1]
    pool.put_shelf(second, line + 1, brought=False)
    for _ in range(2):
        pool.count_shelf(second, line + 1, 1)
    assert [(shelf.count, shelf.brought) for shelf in pool.cupboard.shelves[line:]] == [(2, True), (4, False)]
