"""The pool is shared by every game, so ending, undoing and renaming must all leave it true."""

import pytest

from referee.club.branching import branch
from referee.engine.errors import Refusal
from referee.engine.world import CLUB, GM
from referee.games.terrain.club.easel import Easel
from referee.games.terrain.club.pool import CardPool
from referee.history.campaigns import find_campaign, game_titles, standings
from referee.table import seats, taps
from tests.table.test_pool import answer, dealt, select, start


def call_off(table, game):
    (errand,) = [offer for offer in table.screen(game, GM).errands if offer.label == "Call it off"]
    table.submit(game, GM, errand.id, True)
    return game


def undo(table, game):
    table.undo(game, GM, table.screen(game, GM).undo[0])


def leave_only(table, count):
    """So that the next deal can't miss the cards of the last."""
    pool = CardPool(table.club, table.random)
    for card in pool.cards()[count:]:
        pool.tear_up(card.id)


def won(table, game):
    answer(table, game, GM, "invader")
    return game


@pytest.mark.parametrize("reach", [lambda table, game: game, select, lambda *at: won(at[0], select(*at))])
def test_c08_calling_it_off_at_any_stage_returns_every_card_and_records_nothing(table, reach):
    call_off(table, reach(table, start(table)))
    pool = CardPool(table.club)
    assert (pool.census().free, pool.census().retired, pool.gazetteer()) == (24, 0, [])
    assert standings(find_campaign(table)) == []


def test_c08_a_battle_that_was_not_fought_is_no_draw_in_the_standings(table):
    answer(table, select(table, start(table)), GM, "unplayed")
    drawn = select(table, start(table))
    answer(table, drawn, GM, "draw")
    answer(table, drawn, GM, "Weary Moor")
    assert [(each.played, each.drawn) for each in standings(find_campaign(table))] == [(1, 1)] * 2


def not_fought(table, game):
    answer(table, select(table, game), GM, "unplayed")


@pytest.mark.parametrize(
    "release",
    [call_off, select, not_fought, lambda *at: call_off(at[0], won(at[0], select(*at)))],
    ids=["called off", "ten go back at the pick", "not fought", "called off after the result"],
)
def test_d08_an_undo_never_takes_up_cards_that_another_game_has_been_dealt(table, release):
    leave_only(table, 11)
    first = start(table)
    release(table, first)
    second, entries = start(table), table.row(first).entries
    with pytest.raises(Refusal, match="have since gone to “Terrain selection: "):
        undo(table, first)
    assert table.row(first).entries == entries
    call_off(table, second)
    undo(table, first)
    assert table.row(first).entries == entries + 1


def test_d08_an_undo_goes_through_where_no_card_is_shared(table):
    first, second = start(table), start(table)
    hand = dealt(table, first)
    undo(table, call_off(table, first))
    assert dealt(table, first) == hand and not set(hand) & set(dealt(table, second))


def test_d08_a_what_if_game_does_not_stand_in_its_originals_way(table):
    game = start(table)
    copy = branch(table, game, table.row(game).entries)
    undo(table, select(table, game))
    assert dealt(table, game) == dealt(table, copy)


def test_g07_past_selections_go_by_their_commanders_and_then_by_their_fields(table):
    named, unnamed = won(table, select(table, start(table))), start(table)
    namer = table.row(named).summary["waiting"][0]
    form = table.screen(named, namer).in_hand
    (field,) = [block for block in form.form.blocks if getattr(block, "name", "") == "name"]
    taps.tap(table, named, namer, form.id, field.enter, {"name": "Crow Ridge"})
    titles = game_titles(find_campaign(table))
    assert titles[named] == "Terrain selection: Crow Ridge"
    assert titles[unnamed] in (
        "Terrain selection: Anna against Boris",
        "Terrain selection: Boris against Anna",
    )


def test_g07_whoever_watches_the_club_hears_of_new_cards_and_of_claims(table):
    game, pool, heard = start(table), CardPool(table.club), []
    table.watchers.add(CLUB, GM, lambda: heard.append(True))
    for change in (pool.generate, lambda: call_off(table, game), lambda: undo(table, game)):
        heard.clear()
        change()
        assert heard


def draw(table, author):
    """One card for the pool, and a road on the next."""
    pool, easel = CardPool(table.club, table.random), Easel(table.club, author)
    (card,) = pool.add([pool.cards()[0].model_copy(update={"author": author})])
    easel.stroke(easel.revision, "draw road", [(0, 0.5), (1, 0.5)])
    return card.id


def work_of(table, author):
    easel = Easel(table.club, author)
    return {card.id for card in easel.cards()}, len(easel.look().sketch.card.roads)


@pytest.mark.parametrize("name", ["Annabel", "ANNA"])
def test_d09_cards_and_the_sketch_follow_a_renamed_seat_and_its_undo(table, name):
    card, game = draw(table, "Anna"), start(table)
    seats.rename(table, game, "red", name)
    assert work_of(table, name) == ({card}, 1) and CardPool(table.club).authors() == [name]
    undo(table, game)
    assert work_of(table, "Anna") == ({card}, 1) and CardPool(table.club).authors() == ["Anna"]


def test_d09_whoever_had_the_new_name_loses_nothing_and_a_deputy_may_take_no_cards(table):
    hers, his, game = draw(table, "Anna"), draw(table, "Dev"), start(table)
    seats.rename(table, game, "red", "Dev")
    assert work_of(table, "Dev") == ({hers, his}, 1)
    undo(table, game)
    assert (work_of(table, "Anna"), work_of(table, "Dev")) == (({hers}, 1), ({his}, 1))
    seats.rename(table, game, "red", "Eli", with_cards=False)
    assert (work_of(table, "Anna"), work_of(table, "Eli")) == (({hers}, 1), (set(), 0))
