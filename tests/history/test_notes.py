import pytest

from referee.engine.errors import Refusal
from referee.engine.world import GM
from referee.table.notes import add_note, withdraw_note
from tests.history.helpers import latest, snap, text_of, told, world_of


def test_notes_treaties_and_photos_are_headlines_and_change_no_position(mid_battle):
    game = latest(mid_battle)
    world, undoable = world_of(mid_battle, game), mid_battle.screen(game, GM).undo
    add_note(mid_battle, game, " Tea\x00break\r\nat nine ")
    add_note(mid_battle, game, "peace in Ito", treaty=True, seats=["green", "red"])
    add_note(mid_battle, game, "", photo=snap())
    note, treaty, photo = (p.line for p in told(mid_battle, reach="headlines")[-3:])
    assert note.text == "Tea break\nat nine"
    assert (treaty.text, treaty.seats) == ("<b> and Zoë|* sign a treaty: peace in Ito", ["red", "green"])
    assert mid_battle.club.photo(photo.photo).startswith(b"\xff\xd8")
    assert (world_of(mid_battle, game), mid_battle.screen(game, GM).undo) == (world, undoable)


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (" ", {}, "Write the note"),
        ("x" * 10_001, {}, "10,000"),
        ("terms", {"treaty": True, "seats": ["red"]}, "two or more"),
        ("hello", {"seats": ["pink"]}, "no such seat"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_note_is_refused_and_adds_nothing(mid_battle, text, options, cause):
    before = text_of(mid_battle)
    with pytest.raises(Refusal, match=cause):
        add_note(mid_battle, latest(mid_battle), text, **options)
    assert text_of(mid_battle) == before


def test_only_a_note_can_be_withdrawn(mid_battle):
    game = latest(mid_battle)
    add_note(mid_battle, game, "a slip of the pen")
    (note,) = told(mid_battle, words="slip")
    for _ in range(2):
        withdraw_note(mid_battle, game, note.entry)
    assert mid_battle.journal.game(game).entries == note.entry + 1
    assert told(mid_battle, reach="battles", words="slip") == []
    with pytest.raises(Refusal, match="Only a note"):
        withdraw_note(mid_battle, game, note.entry - 1)
