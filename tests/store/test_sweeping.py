from contextlib import closing
from io import BytesIO

import pytest
from PIL import Image
from pydantic_core import to_json

from referee.boards.editor import Editor
from referee.boards.shipped import shipped_board
from referee.club import boards
from referee.club.restoring import restore
from referee.club.transfer import export_campaigns, import_archive
from referee.games.terrain.club.easel import Easel
from referee.games.terrain.club.pool import CardPool
from referee.store import unused_photos as sweeping
from referee.store.backups import Backups
from referee.store.journal import ChangeSet
from referee.store.unused_photos import stored_photos, sweep_photos
from referee.table.notes import add_note, withdraw_note
from referee.table.opening import delete_game
from referee.table.table import Table
from tests.boards.helpers import picture
from tests.history.helpers import snap, start


def swept(table):
    """The photos that are left."""
    sweep_photos(table.database, stored_photos(table.database))
    return stored_photos(table.database)


def photographed(table):
    key = boards.save_board(table.club, shipped_board("world"))
    boards.add_picture(table.club, key, "ours.png", picture())
    return key, boards.find_board(table.club, key)


def test_a_photo_goes_with_the_last_board_that_has_it(table):
    key, board = photographed(table)
    copy = boards.save_board(table.club, board)
    boards.delete_board(table.club, key)
    assert swept(table) == {board.picture}
    boards.delete_board(table.club, copy)
    assert swept(table) == set()


def test_a_game_keeps_the_photo_of_a_deleted_board_until_it_is_deleted_too(table):
    key, board = photographed(table)
    game = start(table, board=board)
    boards.delete_board(table.club, key)
    assert swept(table) == {board.picture}
    delete_game(table, game)
    assert swept(table) == set()


def test_a_photo_stays_while_an_undo_or_a_redo_could_bring_it_back(table):
    key, first = photographed(table)
    boards.add_picture(table.club, key, "better.png", picture(500, 300))
    both = {first.picture, boards.find_board(table.club, key).picture}
    assert len(both) == 2 and swept(table) == both
    boards.edit_board(table.club, key, Editor.undo)
    assert swept(table) == both
    boards.edit_board(table.club, key, lambda editor: editor.remove("Ural"))
    assert swept(table) == {first.picture}


def test_a_note_keeps_its_photo_even_when_withdrawn(table):
    game = start(table)
    add_note(table, game, "", photo=snap())
    withdraw_note(table, game, table.journal.game(game).entries)
    assert swept(table) == {snap().id}


def test_a_card_keeps_its_photo_on_the_easel_in_the_pool_and_torn_up(table):
    easel = Easel(table.club, "Anna")
    photo = BytesIO()
    Image.radial_gradient("L").save(photo, "PNG")
    easel.photograph(photo.getvalue())
    framings = set(easel.look().sketch.photos)
    easel.start_again(easel.revision)
    assert len(framings) == 2 and swept(table) == framings
    easel.undo(easel.revision)
    easel.tick_road(easel.revision)
    for _ in range(3):
        easel.count(easel.revision, "draw hill", more=True)
    card = easel.finish(easel.revision)
    assert swept(table) == {card.photo}
    CardPool(table.club).tear_up(card.id)
    assert swept(table) == {card.photo}


@pytest.mark.parametrize("place", ["an earlier position", "a draft", "an answer", "a bare column"])
def test_a_photo_stays_wherever_in_a_game_it_is_mentioned(table, place):
    game, photo = start(table), snap()
    table.club.keep_photo(photo.id, photo.jpeg)
    mention = {"card": {"photo": photo.id}}
    entry = table.journal.entry(game, 1).model_copy(update={"number": 2})
    if place == "a draft":
        table.journal.write(game, ChangeSet(drafts={"red": mention}))
    elif place == "a bare column":
        table.journal.write(game, ChangeSet(game={"title": photo.id}))
    else:
        changes = {"input": mention} if place == "an answer" else {"snapshot": to_json(mention)}
        table.journal.write(game, ChangeSet(entry.model_copy(update=changes)))
    assert swept(table) == {photo.id}


def test_a_backup_or_an_archive_brings_a_removed_photo_back(table):
    key, board = photographed(table)
    game, archive = start(table), BytesIO()
    export_campaigns(table, [table.journal.game(game).campaign], archive)
    backup = Backups(table.database).take()
    for bring_back in (lambda: restore(table, backup.name), lambda: import_archive(table, archive)):
        boards.delete_board(table.club, key)
        assert swept(table) == set()
        bring_back()
        assert swept(table) == {board.picture}


def test_every_photo_stays_if_a_position_cannot_be_read(table, caplog):
    key, board = photographed(table)
    boards.delete_board(table.club, key)
    game = start(table)
    table.journal.write(game, ChangeSet(table.journal.entry(game, 1).model_copy(update={"number": 2})))
    with table.database.transaction() as session:
        session.connection().exec_driver_sql("UPDATE entry SET snapshot = ? WHERE number = 2", (b"damaged",))
    assert swept(table) == {board.picture}
    assert "No photo was removed" in caplog.text


def test_a_photo_stays_if_another_program_takes_it_up_during_the_sweep(table, monkeypatch):
    key, board = photographed(table)
    boards.delete_board(table.club, key)
    everything = sweeping._everything

    def interrupted(bound):
        yield from everything(bound)
        with closing(Table(table.database.folder)) as other:
            boards.save_board(other.club, board)

    monkeypatch.setattr(sweeping, "_everything", interrupted)
    assert swept(table) == {board.picture}
