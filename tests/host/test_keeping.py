import pytest

from referee.host.keeping import open_table
from referee.store.sweeping import stored_photos
from tests.history.helpers import snap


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
