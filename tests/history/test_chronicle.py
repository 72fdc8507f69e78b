from itertools import islice, pairwise

import pytest

from referee.engine.errors import Refusal
from referee.engine.narration import Line
from referee.engine.world import GM
from referee.history.campaigns import GAP, evenings_of, find_campaign, find_evening, game_titles, standings
from referee.history.chronicle import Sieve, chronicle, last_changes
from referee.history.recap import needs_recap, recap_of
from referee.store.journal import Writing
from referee.table.log import read_log
from referee.table.notes import add_note, withdraw_note
from tests.history.helpers import latest, move_back, play, snap, start, text_of, undo, world_of


def read(table, evening=None, **sieve):
    return list(chronicle(table, find_campaign(table), Sieve(**sieve), evening))


def test_the_deepest_chronicle_is_the_rooms_log_in_either_direction(finished):
    log = read_log(finished.journal, finished.journal.game(latest(finished)), None)
    forwards = read(finished)
    assert [p.line for p in forwards] == [line for happening in log for line in happening.lines]
    assert list(chronicle(finished, find_campaign(finished), Sieve(), newest_first=True)) == forwards[::-1]


def test_each_depth_adds_to_the_one_before(finished):
    depths = [
        {p.line.depth for p in read(finished, reach=reach)} for reach in ("headlines", "battles", "dice")
    ]
    assert depths == [{"headline"}, {"headline", "event"}, {"headline", "event", "detail"}]


def test_it_is_sifted_by_player_and_by_place(finished):
    everything = [p.line for p in read(finished)]
    mine = [p.line for p in read(finished, player="BORIS")]
    assert mine == [x for x in everything if "blue" in [*x.seats, *(throw.owner for throw in x.dice)]]
    assert 0 < len(mine) < len(everything)
    assert read(finished, player="Nobody") == []
    border = next(place for line in everything for place in line.places if "|" in place)
    there = [p.line for p in read(finished, place=border.split("|")[0])]
    assert any(border in line.places for line in there)
    assert all(border.split("|")[0] in "|".join(line.places) for line in there)


def test_search_wants_every_word_in_any_case_and_without_accents(mid_battle):
    add_note(mid_battle, latest(mid_battle), "Éowyn brought 100% of the biscuits")
    assert [p.line.tag for p in read(mid_battle, words="BISCUITS eowyn")] == ["note"]
    assert read(mid_battle, words="biscuits tea") == []
    assert read(mid_battle, words="zoe") == read(mid_battle, words="Zoë|*") != []


def test_a_secret_is_not_found_by_searching_until_the_game_is_over(mid_battle):
    game = latest(mid_battle)
    mid_battle.announce(game, Line(text="zebra one", to=["red"], until_end=True, places=["Ito"]))
    mid_battle.announce(game, Line(text="zebra two", to=["red"], places=["Ito"]))
    assert read(mid_battle, words="zebra") == []
    assert "zebra" not in str(last_changes(mid_battle, game, "Ito")) + str(recap_of(mid_battle, game))
    summary = mid_battle.journal.game(game).summary | {"winners": ["red"]}
    mid_battle.journal.write(game, Writing(game={"summary": summary}))
    assert [p.line.text for p in read(mid_battle, words="zebra")] == ["zebra one"]


def test_what_was_undone_shows_only_among_the_dice_and_is_marked(empty):
    game = play(empty, start(empty, "aggression", ["Anna", "Boris"]), most=6)
    place = next(p for happening in empty.log(game, None, 1) for line in happening.lines for p in line.places)
    entry, changes = empty.screen(game, GM).undo[0], last_changes(empty, game, place)
    undo(empty, game)
    assert {p.entry for p in read(empty) if p.undone} == {entry}
    assert max(p.entry for p in read(empty, reach="battles")) < entry
    assert changes and changes[0] not in last_changes(empty, game, place)


def test_a_territorys_last_changes_come_newest_first(finished):
    conquest = [p.line for p in read(finished) if p.line.tag == "conquest"][-1]
    changes = last_changes(finished, latest(finished), conquest.places[0], most=40)
    assert conquest in changes
    assert [line.turn for line in changes] == sorted((line.turn for line in changes), reverse=True)


@pytest.mark.parametrize("pauses", [(), (GAP + 60,), (GAP - 60, GAP - 60), (GAP + 60, 60, 40 * GAP, GAP + 1)])
def test_a_long_pause_and_nothing_else_ends_an_evening(empty, pauses):
    game = play(empty, start(empty, "aggression", ["Anna", "Boris"]), most=2)
    for pause in pauses:
        move_back(empty, pause)
        play(empty, game, most=3)
    spans = [evening.entries[game] for evening in evenings_of(empty, find_campaign(empty))]
    assert len(spans) == 1 + sum(pause > GAP for pause in pauses)
    assert [n for span in spans for n in span] == list(range(1, empty.journal.game(game).entries + 1))
    for before, after in pairwise(spans):
        assert empty.journal.entry(game, after[0]).at - empty.journal.entry(game, before[-1]).at > GAP


def test_an_evening_holds_every_game_played_on_it(finished):
    first = latest(finished)
    second = start(finished, "ayla", campaign="thursdays")
    campaign = find_campaign(finished)
    assert [list(evening.entries) for evening in evenings_of(finished, campaign)] == [
        [first],
        [first, second],
    ]
    assert len(set(game_titles(campaign).values())) == 2
    parts = [read(finished, find_evening(finished, campaign, n)) for n in (1, 2)]
    assert parts[0] + parts[1] == read(finished)
    with pytest.raises(Refusal, match="no evening 3"):
        find_evening(finished, campaign, 3)


def test_standings_follow_a_name_from_colour_to_colour_and_count_only_finished_games(empty):
    for names, winners in [("AB", ["red"]), ("Ba", ["blue"]), ("AB", []), ("AB", None)]:
        game = start(empty, "aggression", names)
        empty.journal.write(
            game, Writing(game={"summary": empty.journal.game(game).summary | {"winners": winners}})
        )
    found = [(s.name, s.played, s.won, s.drawn) for s in standings(find_campaign(empty))]
    assert found == [("A", 3, 2, 1), ("B", 3, 0, 1)]


def test_notes_treaties_and_photos_are_headlines_and_change_no_position(mid_battle):
    game = latest(mid_battle)
    world, undoable = world_of(mid_battle, game), mid_battle.screen(game, GM).undo
    add_note(mid_battle, game, " Tea\x00break\r\nat nine ")
    add_note(mid_battle, game, "peace in Ito", treaty=True, seats=["green", "red"])
    add_note(mid_battle, game, "", photo=snap())
    note, treaty, photo = (p.line for p in read(mid_battle, reach="headlines")[-3:])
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
    (note,) = read(mid_battle, words="slip")
    for _ in range(2):
        withdraw_note(mid_battle, game, note.entry)
    assert mid_battle.journal.game(game).entries == note.entry + 1
    assert read(mid_battle, reach="battles", words="slip") == []
    with pytest.raises(Refusal, match="Only a note"):
        withdraw_note(mid_battle, game, note.entry - 1)


def test_resuming_tells_what_happened_who_is_to_play_and_what_to_count(mid_battle):
    game = latest(mid_battle)
    assert not needs_recap(mid_battle.journal.game(game))
    move_back(mid_battle, 30 * 86_400)
    assert needs_recap(mid_battle.journal.game(game))
    recap, world = recap_of(mid_battle, game), world_of(mid_battle, game)
    assert recap.waiting == mid_battle.screen(game, None).waiting != ""
    assert recap.when.startswith("on ")
    assert {seat: totals["Land"] for seat, totals in recap.totals.items()} == {
        seat: len(world.held(seat)) for seat in world.seats
    }
    assert "Gold" not in recap.kinds
    story = [p.line for p in read(mid_battle, reach="battles")]
    assert len(recap.story) == 6 and all(line in story for line in recap.story)


def test_the_latest_page_reads_no_more_of_the_journal_than_it_shows(finished, monkeypatch):
    monkeypatch.setattr("referee.store.queries._PAGE", 10)
    campaign, reads, transaction = find_campaign(finished), [], finished.database.transaction
    monkeypatch.setattr(finished.database, "transaction", lambda: reads.append(1) or transaction())
    assert len(list(islice(chronicle(finished, campaign, Sieve(), newest_first=True), 5))) == 5
    assert len(reads) == 1
