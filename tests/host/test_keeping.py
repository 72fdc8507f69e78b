import pytest

from referee.engine.errors import Refusal
from referee.host.maintenance import open_table
from referee.store.backups import Backups
from referee.store.database import FILE_NAME
from referee.store.unused_photos import stored_photos
from tests.history.helpers import snap
from tests.support.positions import start


def opened(table):
    return open_table(table.database.folder, lambda question: False)


def test_an_unused_photo_outlasts_its_own_evening_and_goes_at_the_end_of_the_next(table):
    photo = snap()
    with opened(table) as tonight:
        tonight.club.keep_photo(photo.id, photo.jpeg)
    with opened(table) as next_month:
        assert next_month.club.photo(photo.id) == photo.jpeg
    assert stored_photos(table.database) == set()


def test_a_host_that_fails_sweeps_nothing(table):
    photo = snap()
    table.club.keep_photo(photo.id, photo.jpeg)
    with pytest.raises(RuntimeError), opened(table):
        raise RuntimeError
    assert stored_photos(table.database) == {photo.id}


@pytest.mark.parametrize("offset", [0, 4096 * 3])
def test_a_damaged_database_is_kept_and_its_backup_is_offered(table, offset):
    game, folder = start(table, "aggression"), table.database.folder
    Backups(table.database).take()
    table.close()
    with (folder / FILE_NAME).open("r+b") as file:
        file.seek(offset)
        file.write(b"\xff" * 40_000)
    damaged = (folder / FILE_NAME).read_bytes()
    with pytest.raises(Refusal, match=r"is damaged.*--recover"), open_table(folder, lambda question: False):
        pass
    assert (folder / FILE_NAME).read_bytes() == damaged
    with open_table(folder, lambda question: "latest sound backup" in question) as recovered:
        assert recovered.screen(game, "red").seats
    assert [path.read_bytes() for path in folder.glob(f"damaged-*/{FILE_NAME}")] == [damaged]
