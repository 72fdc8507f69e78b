"""The to-do list for the real table, its ticks, and checking the board."""

import io
import re
from collections import Counter
from contextlib import closing
from random import Random

import pytest

from referee.club.branching import branch
from referee.club.restoring import restore
from referee.club.transfer import export_campaigns, import_archive
from referee.engine.errors import Refusal, StaleError
from referee.engine.narration import Say
from referee.engine.pieces import Piece, PieceSet
from referee.engine.world import GM
from referee.games.aggression.settings import AggressionSettings
from referee.games.aggression.world import Holding
from referee.games.ayla.rules.movement import March
from referee.games.ayla.rules.roster import AUTHORS
from referee.games.ayla.rules.turn import NewTurn, give_home
from referee.games.ayla.world import Hung
from referee.history.chronicle import Search, passages
from referee.screens.map_layers import marks_layer
from referee.store.backups import Backups
from referee.store.journal import ChangeSet
from referee.table import checking, taps, ticks
from referee.table.table import Table
from tests.games.risk.helpers import INDIAN, PACIFIC, navy, play
from tests.support.battles import Battle
from tests.support.positions import arrange, bot_move, play_until, start
from tests.support.wooden import WoodenBoard, lines, position, tick_all, told


def put(table, game, **places):
    """Each province is written as "red 2 HC, 1 MI"."""

    def change(world):
        for place, written in places.items():
            owner, _, stands = written.partition(" ")
            world.provinces[place].owner = owner
            world.replace(place, AUTHORS.read(stands))

    arrange(table, game, change)


def tap(table, game, *keys, viewer=GM):
    for key in keys:
        taps.tap(table, game, viewer, table.screen(game, viewer).in_hand.id, key)


def correct(table, game, *keys):
    taps.take_up(table, game, GM, table.screen(game, GM).errands[0].id)
    tap(table, game, *keys)
    taps.take_up(table, game, GM, "")


def undo(table, game):
    table.undo(game, GM, table.screen(game, GM).undo[0])


def ids(chores):
    return [chore.id for chore in chores]


@pytest.fixture
def ayla(table):
    """In step, with Anna's 2 heavy cavalry in Ayla about to move."""

    def change(world):
        give_home(world, "red", "Ayla", Say())
        give_home(world, "blue", "Ito", Say())
        world.turn = 1
        return [March(seat="red"), NewTurn()]

    game = start(table, "ayla", table_dice=True)
    arrange(table, game, change)
    put(table, game, Ayla="red 2 HC", Ito="blue 1 MI", Ashkar="red ")
    tick_all(table, game)
    return game


@pytest.mark.parametrize(
    ("places", "listed"),
    [
        ({"Ayla": "red 2 HC, 1 P"}, ["red: Ayla: 2 heavy cavalry, 1 pike and a marker. Put on 1 pike"]),
        ({"Ayla": "red "}, ["red: Ayla: a marker. Take off 2 heavy cavalry"]),
        (
            {"Ayla": "red 1 HC, 1 MC"},
            [
                "red: Ayla: 1 heavy cavalry, 1 medium cavalry and a marker. "
                "Swap 1 heavy cavalry for 1 medium cavalry"
            ],
        ),
        (
            {"Ayla": "red 1 HC", "Ashkar": "red 1 HC"},
            [
                "red: Ashkar: 1 heavy cavalry and a marker. "
                "Move 1 heavy cavalry from Ayla (which keeps 1 heavy cavalry)"
            ],
        ),
        (
            {"Ayla": "red 1 MI", "Ashkar": "red 2 HC"},
            [
                "red: Ashkar: 2 heavy cavalry and a marker. "
                "Move 2 heavy cavalry from Ayla (which keeps 1 medium infantry)",
                "red: Ayla: 1 medium infantry and a marker. "
                "Put on 1 medium infantry; "
                "Ashkar's line will fetch 2 heavy cavalry from here too",
            ],
        ),
        (
            {"Ito": "red 1 P"},
            [
                "red: Ito: 1 pike and a marker. Put on 1 pike and a marker",
                "blue: Ito: only Anna's 1 pike and marker. Take off 1 medium infantry and a marker",
            ],
        ),
    ],
)
def test_a_line_leads_with_the_holding_and_then_gives_the_shortest_way(table, ayla, places, listed):
    put(table, ayla, **places)
    assert told(table, ayla) == listed


def test_ayla_lists_hung_forces_roads_and_the_unrest_marker(table, ayla):
    def change(world):
        world.replace("Ayla", [])
        world.hung["Ashkar|Ayla"] = Hung(
            owner="red", origin="Ayla", target="Ashkar", stands=AUTHORS.read("2 HC")
        )
        world.roads, world.unrest = ["Ashkar|Ayla"], 3

    arrange(table, ayla, change)
    assert told(table, ayla) == [
        "red: Ashkar–Ayla: 2 heavy cavalry facing Ashkar and a road. "
        "Move 2 heavy cavalry from Ayla; lay a road",
        ": Unrest: the marker on 3. Move the marker to 3",
    ]


def test_risk_lists_chips_guns_buildings_and_ships(table):
    game = start(table, "risk")

    def lay_out(**case):
        def change(world):
            laid = play(**case).world
            for name in ("lands", "guns", "navies", "ships"):
                setattr(world, name, getattr(laid, name))

        arrange(table, game, change)

    lay_out(Ural="red 1 cavalry, 1 cannon, 1 general", ships={"red": (PACIFIC, "2")})
    tick_all(table, game)
    lay_out(
        Ural="red 1 cavalry of 3, 1 cannon",
        Peru="red 1 general",
        ships={"red": (INDIAN, "2")},
        navies=[navy("blue", "Brazil", "North Africa", 2)],
    )
    arrange(table, game, lambda world: setattr(world.lands["Ural"].all_of("cannon")[0], "state", "down"))
    assert told(table, game) == [
        "red: Indian Ocean: the ship and 2 infantry. Move the ship and 2 infantry from Pacific Ocean",
        "red: Peru: the general. Move the general from Ural "
        "(which keeps 1 cavalry on 2 chips and 1 cannon laid down)",
        "red: Ural: 1 cavalry on 2 chips and 1 cannon laid down. "
        "Lay 1 cannon down; restack 1 cavalry on 4 chips to 2 chips; "
        "Peru's line will fetch the general from here too",
        "blue: Brazil–North Africa: 2 ships at the Brazil end. Put on 2 ships at the Brazil end",
    ]


def test_aggression_lists_what_to_write_and_only_for_a_paper_map(table):
    game, on_screen = (
        start(table, "aggression", settings=AggressionSettings(paper=True)),
        start(table, "aggression"),
    )
    place = next(iter(table.screen(game, GM).board.at))
    name = table.screen(game, GM).board.called(place)
    for holding, listed in [
        (Holding(owner="red", troops=7), "7 troops. Write 7"),
        (Holding(owner="red", troops=5), "5 troops. Change the 7 to 5"),
        (Holding(owner="red", troops=5, struck=True), "5 troops and a cross. Cross it out"),
        (None, "nothing. Rub out the 5; rub out a cross"),
    ]:
        for either in (game, on_screen):
            arrange(
                table,
                either,
                lambda world, now=holding: setattr(world, "holdings", {place: now} if now else {}),
            )
        assert told(table, game) == [f"red: {name}: {listed}"]
        assert table.screen(on_screen, GM).todo is None
        tick_all(table, game)


def test_the_words_alone_lead_a_reader_to_the_position(table):
    """In Concurrent, whose lines are few enough in kind to be read by a pattern."""
    game, rng, units = start(table, "concurrent", 3), Random(1), Counter()
    called = table.screen(game, GM).board.called
    for _ in range(12):
        for _ in range(rng.randint(1, 4)):
            bot_move(table, game, rng)
        for chore in lines(table, game):
            for verb, count, origin in re.findall(
                r"(put on|take off|move|for|swap) (\d+) units?(?: from ([^(;]+))?", chore.way, re.I
            ):
                units[chore.owner, chore.name] += (
                    -int(count) if verb.lower() in ("take off", "swap") else int(count)
                )
                units[chore.owner, origin.strip()] -= int(count) * bool(origin)
        tick_all(table, game)
        expected = Counter()
        for piece, count in position(table, game).items():
            expected[piece.owner, called(piece.place)] += count
        assert units == expected


def test_a01_unticked_lines_stay_whoever_moves(table):
    game = start(table, "risk", 3)
    play_until(table, game, lambda sitting: sitting.world.turn == 2)
    assert {chore.place for chore in lines(table, game)} == {piece.place for piece in position(table, game)}


def test_a02_ticked_lines_stay_done_on_every_device_through_typed_dice_and_a_restart(table):
    battle = Battle(table, "melee")
    game = battle.game
    done = [chore for chore in lines(table, game, "blue") if chore.place != "Ashkar"]
    ticks.tick(table, game, "blue", ids(done))
    battle.exchanges()
    table.forget()
    assert done
    for viewer in (GM, "blue", None):
        assert not {chore.place for chore in done} & {
            c.place for c in lines(table, game, viewer) if c.owner == "blue"
        }


def test_a03_after_an_undo_the_list_says_what_to_put_back_and_keeps_the_rest(table, ayla):
    put(table, ayla, Ito="blue 2 MI")
    put(table, ayla, Ayla="red ", Ashkar="red 2 HC")
    ticks.tick(table, ayla, "red", ids(lines(table, ayla, "red")))
    undo(table, ayla)
    assert told(table, ayla) == [
        "red: Ayla: 2 heavy cavalry and a marker. Move 2 heavy cavalry from Ashkar",
        "blue: Ito: 2 medium infantry and a marker. Put on 1 medium infantry",
    ]


@pytest.mark.parametrize(
    ("key", "shown"),
    [
        ("Heavy cavalry/−", ("blue", "heavy cavalry")),
        ("Attacking pikes/+", ("red", "pikes")),
        # The wood is still behind with these, so it can't be showing the correction.
        ("Attacking medium infantry/−", None),
        ("Attacking medium infantry/+", None),
    ],
)
def test_a04_a_correction_in_mid_melee_still_leads_to_the_true_position(table, key, shown):
    battle = Battle(table, "melee")
    wood = WoodenBoard(table, battle.game)
    undo(table, battle.game)
    wood.catch_up()
    assert battle.exchange() and lines(table, battle.game)
    correct(table, battle.game, "@Ashkar", key)
    wood.show([Piece("Ashkar", *shown)] if shown else [])
    play_until(table, battle.game, lambda sitting: not sitting.world.battles)
    wood.catch_up()
    assert wood.pieces == position(table, battle.game)


def test_a05_a_run_of_corrections_to_one_place_is_one_entry_and_one_undo(table, ayla):
    before = position(table, ayla)
    correct(table, ayla, "@Ito", "Pikes/+", "@Ashkar", "Pikes/+", "Pikes/+", "Heavy cavalry/+")
    for fresh in (False, True):
        if fresh:
            table.forget()
        assert [len(one.lines) for one in table.log(ayla, GM)] == [1, 1]
        assert len(table.screen(ayla, GM).latest) == 1
    row = table.row(ayla)
    assert len(list(passages(table, row, range(1, row.entries + 1), Search("dice")))) == 2
    undo(table, ayla)
    assert {piece.place for piece in position(table, ayla) - before} == {"Ito"}


def test_a_correction_is_taken_as_shown_unless_the_gm_says_otherwise(table, ayla):
    correct(table, ayla, "@Ashkar", "Pikes/+")
    assert told(table, ayla) == []
    correct(table, ayla, "@Ito", "The real board/List it to do", "Pikes/+")
    assert told(table, ayla) == ["blue: Ito: 1 medium infantry, 1 pike and a marker. Put on 1 pike"]


def test_a_correction_never_takes_a_waiting_line_off_the_list(table, ayla):
    put(table, ayla, Ito="blue 3 MI")
    correct(table, ayla, "@Ito", "Medium infantry/−")
    assert told(table, ayla) == ["blue: Ito: 2 medium infantry and a marker. Put on 1 medium infantry"]


def test_a_correction_beside_a_waiting_move_adds_no_line(table, ayla):
    put(table, ayla, Ayla="red ", Ashkar="red 2 HC")
    correct(table, ayla, "@Ayla", "Pikes/+")
    assert [chore.place for chore in lines(table, ayla)] == ["Ashkar"]


def test_ticks_from_before_do_not_come_back_with_their_position(table, ayla):
    put(table, ayla, Ayla="red ", Ashkar="red 2 HC")
    tick_all(table, ayla)
    undo(table, ayla)
    todo = table.screen(ayla, GM).todo
    assert [(chore.place, done) for one in todo.lists for chore, done in one.lines] == [("Ayla", False)]
    assert "Ayla" not in [chore.place for chore in todo.earlier]


def test_the_second_game_of_a_match_begins_on_a_clean_sheet_however_far_behind_the_first_was(table):
    game = start(table, "aggression", settings=AggressionSettings(paper=True))
    play_until(table, game, lambda sitting: sitting.world.phase == "attack")
    tick_all(table, game)
    play_until(table, game, lambda sitting: sitting.world.game_number == 2)
    assert told(table, game) == []


def test_a_player_sees_and_ticks_only_their_own_lines(table, ayla):
    put(table, ayla, Ayla="red 3 HC", Ito="blue 2 MI")
    assert [chore.place for chore in lines(table, ayla, "red")] == ["Ayla"]
    assert table.screen(ayla, "red").todo.places == ["Ayla"]
    with pytest.raises(StaleError):
        ticks.tick(table, ayla, "red", ids(lines(table, ayla, "blue")))
    ticks.tick(table, ayla, "red", ids(lines(table, ayla)))
    assert [chore.place for chore in lines(table, ayla)] == ["Ito"]
    ticks.take_back(table, ayla, "blue", table.screen(ayla, GM).todo.last_tap)
    assert [chore.place for chore in lines(table, ayla)] == ["Ito"]


def test_a_tick_counts_once_and_never_for_a_line_that_has_changed(table, ayla):
    put(table, ayla, Ayla="red 3 HC")
    first = ids(lines(table, ayla))
    ticks.tick(table, ayla, GM, first)
    put(table, ayla, Ayla="red 4 HC")
    second, listed = ids(lines(table, ayla)), told(table, ayla)
    ticks.tick(table, ayla, GM, first)
    assert told(table, ayla) == listed == ["red: Ayla: 4 heavy cavalry and a marker. Put on 1 heavy cavalry"]
    put(table, ayla, Ayla="red 5 HC")
    for stale in (second, ["no such line"], []):
        with pytest.raises(StaleError, match="That line has changed"):
            ticks.tick(table, ayla, GM, stale)
    assert told(table, ayla) == ["red: Ayla: 5 heavy cavalry and a marker. Put on 2 heavy cavalry"]


def test_a_tick_can_be_taken_back_once_and_a_late_copy_of_it_changes_nothing(table, ayla):
    put(table, ayla, Ayla="red ", Ashkar="red 2 HC")
    listed, ticked = told(table, ayla), ids(lines(table, ayla))
    ticks.tick(table, ayla, GM, ticked)
    put(table, ayla, Ito="blue 1 MI")
    assert ids(table.screen(ayla, GM).todo.earlier)[:1] == ticked
    for _ in range(2):
        ticks.take_back(table, ayla, "red", ticked)
    with pytest.raises(StaleError):
        ticks.tick(table, ayla, GM, ticked)
    assert told(table, ayla) == listed


def test_with_no_physical_board_nothing_is_listed_and_nothing_is_forgotten(table, ayla):
    ticks.use_physical_board(table, ayla, False)
    put(table, ayla, Ayla="red 3 HC")
    table.forget()
    assert [table.screen(ayla, viewer).todo for viewer in (GM, "red", None)] == [None] * 3
    ticks.use_physical_board(table, ayla, True)
    assert [chore.place for chore in lines(table, ayla)] == ["Ayla"]


def test_a_game_with_no_board_refuses_a_tick(table):
    with pytest.raises(Refusal, match="has no board"):
        ticks.tick(table, start(table, "terrain"), GM, ["x"])


def test_a_restore_lists_what_to_put_back(table, ayla):
    backup = Backups(table.database).take()
    put(table, ayla, Ayla="red 3 HC")
    tick_all(table, ayla)
    restore(table, backup.name)
    assert told(table, ayla) == ["red: Ayla: 2 heavy cavalry and a marker. Take off 1 heavy cavalry"]


def test_the_laid_board_travels_in_an_archive_and_into_a_branch(table, ayla, tmp_path):
    put(table, ayla, Ayla="red 3 HC")
    listed, file = told(table, ayla), io.BytesIO()
    export_campaigns(table, [table.row(ayla).campaign], file)
    with closing(Table(tmp_path / "other")) as other:
        import_archive(other, file)
        assert told(other, other.journal.games()[0].id) == listed
    assert told(table, branch(table, ayla, table.row(ayla).entries)) == listed


def check_of(table, game):
    return table.screen(game, GM).check


def test_checking_the_board_walks_every_place_once_and_leaves_it_in_step(table, ayla):
    put(table, ayla, Ayla="red ", Ashkar="red 2 HC", Ito="blue 1 P")
    checking.turn_to(table, ayla, 0)
    walked = []
    for region in range(check_of(table, ayla).regions):
        checking.turn_to(table, ayla, region)
        places = check_of(table, ayla).places
        walked += [one.place for one in places]
        for _ in range(2):
            checking.confirm(table, ayla, ids(places))
        table.forget()
    check = check_of(table, ayla)
    assert sorted(walked) == sorted([*table.screen(ayla, GM).board.at, "unrest|"])
    assert check.seen == check.total == len(walked)
    assert told(table, ayla) == []
    assert table.screen(ayla, "red").check is None
    checking.finish(table, ayla)
    assert check_of(table, ayla) is None


def test_a_place_that_differs_is_corrected_on_the_spot_and_must_be_ticked_afresh(table, ayla):
    checking.turn_to(table, ayla, 0)
    first = check_of(table, ayla).places[0]
    checking.correct(table, ayla, first.place)
    assert table.screen(ayla, GM).checking is None
    tap(table, ayla, "Pikes/+")
    taps.take_up(table, ayla, GM, "")
    with pytest.raises(StaleError, match="That place has changed"):
        checking.confirm(table, ayla, [first.id])
    again = table.screen(ayla, GM).checking.places[0]
    assert "pike" in again.holding and not again.seen


def test_a_tick_in_a_check_can_be_taken_back(table, ayla):
    checking.turn_to(table, ayla, 0)
    place = check_of(table, ayla).places[0].place
    put(table, ayla, **{place: "red 4 P"})
    listed, id = told(table, ayla), check_of(table, ayla).places[0].id
    checking.confirm(table, ayla, [id])
    assert told(table, ayla) == []
    checking.take_back(table, ayla, id)
    assert told(table, ayla) == listed and check_of(table, ayla).seen == 0


@pytest.mark.parametrize("clubs_add_figures", [True, False])
def test_an_archive_whose_table_holds_a_strange_piece_is_refused(table, ayla, clubs_add_figures, monkeypatch):
    with table.sitting(ayla) as sitting:
        if not clubs_add_figures:
            monkeypatch.setattr(PieceSet, "knowing", lambda self, pieces: self)
        strange = Piece("Ayla", "red", "elephant", pose="upside down" if clubs_add_figures else "")
        laid = sitting.difference.laid.model_copy(deep=True)
        laid.ticked[0].chore.changes.append((strange, -1))
        sitting.write(ChangeSet(laid=laid))
    export_campaigns(table, [table.row(ayla).campaign], file := io.BytesIO())
    with pytest.raises(Refusal, match="a piece that AYLA doesn't have"):
        import_archive(table, file)


def test_no_list_is_shown_after_the_end_until_that_is_undone(table):
    game = start(table, "aggression", settings=AggressionSettings(paper=True))
    play_until(table, game, lambda sitting: sitting.world.winners is not None)
    for viewer in (GM, "red", None):
        screen = table.screen(game, viewer)
        assert screen.todo is None and not marks_layer(screen, screen.board, screen.scene)
    assert ticks.whole_list(table, game)[1] is None
    undo(table, game)
    assert all(table.screen(game, viewer).todo.left for viewer in (GM, "red", None))


def test_the_rooms_few_lines_are_shared_among_the_players(table):
    game = start(table, "concurrent", 3)
    play_until(table, game, lambda sitting: sitting.world.turn == 1)
    assert [c.owner for c in table.screen(game, None).todo.in_turns(4)] == ["red", "blue", "green", "red"]
