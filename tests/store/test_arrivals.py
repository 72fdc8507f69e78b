"""What an archive brings is never dropped in silence, and whatever exports can be imported."""

import io
from contextlib import closing
from random import Random

import pytest

from referee.club import boards
from referee.club.transfer import export_campaigns, import_archive
from referee.engine.errors import Refusal
from referee.engine.narration import Line
from referee.engine.world import GM
from referee.games.terrain.club.pool import CardPool
from referee.table.table import Table
from tests.boards.helpers import isles
from tests.support.positions import start


@pytest.fixture
def away(tmp_path):
    with closing(Table(tmp_path / "away", Random(2))) as opened:
        yield opened


def send(source, target):
    if not source.journal.games():
        start(source, "aggression")
    file = io.BytesIO()
    export_campaigns(source, [campaign.id for campaign in source.journal.campaigns()], file)
    return import_archive(target, file)[-1].news


def credits_in(table):
    return {board.name: board.credit for board in boards.own_boards(table.club).values()}


def credit(table, key, words):
    boards.edit_board(table.club, key, lambda editor: editor.change_board("Credit", credit=words))


def test_c11_a_board_that_differs_from_ours_arrives_beside_it_once(table, away):
    key = boards.save_board(table.club, isles().changed(credit="First"))
    assert "board" not in send(table, away) + send(table, away)
    credit(table, key, "Theirs")
    credit(away, key, "Ours")
    assert "“Isles” differs from yours, and is in the library as “Isles (imported)”" in send(table, away)
    assert "board" not in send(table, away)
    assert credits_in(away) == {"Isles": "Ours", "Isles (imported)": "Theirs"}
    assert boards.find_board(away.club, key).credit == "Ours"
    credit(table, key, "Theirs again")
    send(table, away)
    assert credits_in(away)["Isles (imported 2)"] == "Theirs again"


def test_c11_another_board_of_the_same_name_is_told_apart(table, away):
    boards.save_board(table.club, isles().changed(credit="Theirs"))
    boards.save_board(away.club, isles().changed(credit="Ours"))
    send(table, away)
    assert credits_in(away) == {"Isles": "Ours", "Isles (imported)": "Theirs"}


def test_c11_cards_get_numbers_of_their_own_and_a_cupboard_that_stays_behind_is_mentioned(table, away):
    theirs, ours = CardPool(table.club, table.random), CardPool(away.club, away.random)
    theirs.change_cupboard(most=9)
    ours.change_cupboard(most=7)
    before, news = ours.cards(), send(table, away)
    assert "24 terrain cards numbered as yours are. The new numbering is 25 to 48." in news
    assert "cupboard of scenery differs" in news and ours.cupboard.most == 7
    theirs.tear_up(theirs.cards()[0].id)
    assert "1 terrain card of yours, torn up or signed differently" in send(table, away)
    ours.generate()
    assert ours.cards()[:24] == before and [card.number for card in ours.cards()] == list(range(1, 59))


def tell_at_length(table, game, lines, text="Ural: Ben loses 1."):
    """One entry as long as a huge battle's, without the seconds that fighting it takes."""
    throw = {"owner": "red", "label": "Attack", "die": {"sides": 6}, "faces": [6, 5, 4]}
    line = {"text": text, "depth": "detail", "seats": ["red", "blue"], "dice": [throw, throw]}
    with table.sitting(game) as sitting:
        change_set = table.note_entry(sitting, GM, Line(text=""))
    change_set.entry.lines = [line] * lines
    table.journal.write(game, change_set)
    return change_set.entry


@pytest.mark.parametrize(
    ("lines", "text"), [(22_000, "Ben loses 1."), (2_000, "Long. " * 750)], ids=["many", "long"]
)
def test_c19_an_entry_as_long_as_a_battle_of_9999_a_side_is_imported_whole(table, away, lines, text):
    told = tell_at_length(table, start(table, "aggression"), lines, text)
    send(table, away)
    assert away.journal.entry(away.journal.games()[0].id, told.number).lines == told.lines


def test_c19_what_no_import_would_take_is_refused_by_the_export_with_its_game(table, away):
    tell_at_length(table, start(table, "aggression", title="Endless"), 9, "x" * 1_000_000)
    with pytest.raises(Refusal, match="Nothing was exported: part of the game “Endless” is larger than 8 MB"):
        send(table, away)


def test_c19_a_board_with_a_vast_undo_history_travels_without_it(table, away):
    key = boards.save_board(table.club, isles())
    credit(table, key, "Theirs")
    document = table.club.get(boards.KIND, key)
    table.club.put(boards.KIND, {key: document | {"undos": document["undos"] * 150_000}})
    send(table, away)
    arrived = boards.open_editor(away.club, key)
    assert (arrived.board.credit, arrived.undos) == ("Theirs", [])
