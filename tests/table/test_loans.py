from referee.engine.world import CLUB, GM
from referee.games.terrain.club.pool import CardPool
from referee.table.keepers import lend
from tests.games.miniatures.helpers import battle, enter_a_win, front
from tests.games.terrain.helpers import lay, pick


def borrow(trial, table):
    while True:
        trial.let_the_app_roll()
        if not (asked := [q for q in trial.waiting() if q.ask.seat == CLUB]):
            return trial
        trial.answer(CLUB, lend(table.club, "new", trial.world, asked[0].step, table.random))


def test_a_later_battle_in_the_same_place_is_offered_the_named_field_as_it_lay(table):
    first = pick(lay(borrow(battle(), table)))
    laid = front(first).field.laid
    enter_a_win(first).answer("red", "Crow Ridge")

    again, afresh, elsewhere = battle(), battle(), battle()
    for trial in (again, afresh, elsewhere):
        trial.world.claims = dict(first.world.claims)
    front(elsewhere).selection.place = "/china"
    borrow(again, table).tap(GM, "Fight again on/Crow Ridge")
    assert front(again).field.laid == laid
    assert front(borrow(elsewhere, table)).pool == 23
    borrow(afresh, table).tap(GM, "Select a new field")
    assert front(borrow(afresh, table)).pool == 23


def test_a_cupboard_too_bare_to_generate_from_is_explained(table):
    CardPool(table.club, table.random).change_cupboard(shelves=[])
    trial = borrow(battle(), table)
    trial.tap(GM, "Generate cards")
    assert "the cupboard has only 0 to hand" in borrow(trial, table).form(GM).blocks[0].text
