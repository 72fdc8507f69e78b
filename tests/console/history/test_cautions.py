"""Nothing goes without a word, over Flet's protocol against the real server."""

from referee.club import boards
from referee.club.branching import branch
from referee.club.dice import FAVOURITES, TABLES
from referee.club.losses import lost_by_restoring, lost_with
from referee.club.precedents import note_precedent
from referee.engine.world import GM
from referee.games.ayla.rules.event_table import OMENS
from referee.games.terrain.club.pool import CardPool
from referee.kit.handful import Favourite
from referee.store.backups import Backups
from referee.table import seats
from tests.boards.helpers import isles
from tests.history.helpers import move_back
from tests.support.positions import bot_move, start
from tests.table.test_pool import answer, select


def named_field(table, name, **options):
    game = select(table, start(table, "terrain", **options))
    answer(table, game, GM, "draw")
    answer(table, game, GM, name)
    return game


def holds(reader, game):
    return [seat.seat for seat in reader.journal.seats(game) if seat.key_hash]


def test_e07_a_fresh_code_names_the_phones_that_go_and_the_recap_can_be_opened_again(at, reader):
    game = start(reader, "aggression")
    seats.claim(reader, game, "blue")
    move_back(reader, 30 * 86_400)
    gm = at(f"/game/{game}")
    gm.tap("recap", "Fresh QR code")
    gm.sees("Ben will be put out of the game")
    assert holds(reader, game) == ["blue"]
    gm.tap("confirm")
    gm.sees("Scan to join")
    assert holds(reader, game) == []
    gm.tap("To the table", "recap", "To the table", "More", "The story so far", "The recap")
    gm.sees("The story so far")


def test_e07_reissuing_a_seat_says_what_becomes_of_its_phone(at, reader):
    game = start(reader, "aggression")
    seats.claim(reader, game, "red")
    gm = at(f"/lobby/{game}")
    gm.sees("Reissue puts a seat's phone out of the game")
    gm.tap("Reissue Anna's seat")
    gm.sees("Anna's old phone is out of the game")
    assert holds(reader, game) == []


def test_e07_deleting_a_game_names_its_fields_its_result_and_its_campaign(at, reader):
    named_field(reader, "Weary Moor", campaign="One night")
    gm = at("/")
    gm.tap("Delete Terrain selection: Weary Moor")
    gm.sees("The gazetteer loses the field “Weary Moor”, and the pool gets its card back.")
    gm.sees("Its result leaves the campaign's standings.")
    gm.sees("It is the only game in “One night”, so that campaign ends.")
    gm.tap("confirm")
    assert CardPool(reader.club).gazetteer() == []


def test_e07_nothing_is_said_to_go_that_stays(table):
    game = select(table, start(table, "terrain"))
    answer(table, game, GM, "draw")
    branch(table, game, table.row(game).entries)
    start(table, "aggression")
    assert lost_with(table, game) == []
    assert lost_by_restoring(table, Backups(table.database).take()) == []


def test_e07_a_restore_lists_all_that_it_would_take(table):
    game, kept = start(table, "aggression", title="Old"), boards.save_board(table.club, isles())
    pool = CardPool(table.club, table.random)
    pool.cards()
    backup = Backups(table.database).take()
    bot_move(table, game, table.random)
    named_field(table, "Crow Ridge", title="New")
    boards.save_board(table.club, isles())
    boards.edit_board(table.club, kept, lambda editor: editor.change_board("Wrap", credit="Ours"))
    pool.generate()
    pool.change_cupboard(most=9)
    note_precedent(table.club, "ayla", "17", "Five.")
    assert lost_by_restoring(table, backup) == [
        "You lose the game “New”, begun since.",
        "You lose what has happened since in “Old”.",
        "You lose the board “Isles 2”, made since.",
        "You lose the changes to the board “Isles”.",
        "You lose the named field “Crow Ridge”.",
        "You lose 12 terrain cards, added since.",
        "You lose the changes to the cupboard.",
        "You lose the changes to the club's precedents.",
    ]


def test_e07_b07_the_console_backs_up_once_and_names_the_board_that_a_restore_would_take(at, reader):
    start(reader, "aggression")
    gm = at("/data")
    gm.tap("Back up now")
    before = Backups(reader.database).all()
    gm.tap("Back up now")
    gm.sees("Nothing has changed since.")
    assert Backups(reader.database).all() == before
    boards.save_board(reader.club, isles())
    gm.tap("restore 1")
    gm.sees("You lose the board “Isles”, made since.")


def test_a_restore_names_the_favourites_and_tables_that_it_would_take(table):
    start(table, "aggression")
    backup = Backups(table.database).take()
    FAVOURITES.keep(table.club, Favourite(name="Morale", dice="2d6"))
    TABLES.keep(table.club, OMENS)
    assert lost_by_restoring(table, backup) == [
        "You lose the favourite “Morale”, as made or changed since.",
        f"You lose the table “{OMENS.name}”, as made or changed since.",
    ]
