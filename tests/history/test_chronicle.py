from itertools import islice

from referee.engine.narration import Line
from referee.engine.world import GM
from referee.history.campaigns import find_campaign
from referee.history.chronicle import Search, chronicle, last_changes
from referee.history.recap import recap_of
from referee.sitting.log import read_log
from referee.store.journal import ChangeSet
from referee.table.notes import add_note
from tests.history.helpers import latest, play, start, told, undo


def test_the_deepest_chronicle_is_the_rooms_log_in_either_direction(finished):
    log = read_log(finished.journal, finished.journal.game(latest(finished)), None)
    forwards = told(finished)
    assert [p.line for p in forwards] == [line for logged in reversed([*log]) for line in logged.lines]
    assert list(chronicle(finished, find_campaign(finished), Search(), newest_first=True)) == forwards[::-1]


def test_each_depth_adds_to_the_one_before(finished):
    depths = [
        {p.line.depth for p in told(finished, reach=reach)} for reach in ("headlines", "battles", "dice")
    ]
    assert depths == [{"headline"}, {"headline", "event"}, {"headline", "event", "detail"}]


def test_it_is_narrowed_by_player_and_by_place(finished):
    everything = [p.line for p in told(finished)]
    mine = [p.line for p in told(finished, player="BORIS")]
    assert mine == [x for x in everything if "blue" in [*x.seats, *(throw.owner for throw in x.dice)]]
    assert 0 < len(mine) < len(everything)
    assert told(finished, player="Nobody") == []
    border = next(place for line in everything for place in line.places if "|" in place)
    there = [p.line for p in told(finished, place=border.split("|")[0])]
    assert any(border in line.places for line in there)
    assert all(border.split("|")[0] in "|".join(line.places) for line in there)


def test_search_wants_every_word_in_any_case_and_without_accents(mid_battle):
    add_note(mid_battle, latest(mid_battle), "Éowyn brought 100% of the biscuits")
    assert [p.line.tag for p in told(mid_battle, words="BISCUITS eowyn")] == ["note"]
    assert told(mid_battle, words="biscuits tea") == []
    assert told(mid_battle, words="zoe") == told(mid_battle, words="Zoë|*") != []


def test_a_secret_is_not_found_by_searching_until_the_game_is_over(mid_battle):
    game = latest(mid_battle)
    mid_battle.announce(game, Line(text="zebra one", to=["red"], until_end=True, places=["Ito"]))
    mid_battle.announce(game, Line(text="zebra two", to=["red"], places=["Ito"]))
    assert told(mid_battle, words="zebra") == []
    assert "zebra" not in str(last_changes(mid_battle, game, "Ito")) + str(recap_of(mid_battle, game))
    summary = mid_battle.journal.game(game).summary | {"winners": ["red"]}
    mid_battle.journal.write(game, ChangeSet(game={"summary": summary}))
    assert [p.line.text for p in told(mid_battle, words="zebra")] == ["zebra one"]


def test_what_was_undone_shows_only_among_the_dice_and_is_marked(empty):
    game = play(empty, start(empty, "aggression", ["Anna", "Boris"]), most=6)
    place = next(p for logged in empty.log(game, None, 1) for line in logged.lines for p in line.places)
    entry, changes = empty.screen(game, GM).undo[0], last_changes(empty, game, place)
    undo(empty, game)
    assert {p.entry for p in told(empty) if p.undone} == {entry}
    assert max(p.entry for p in told(empty, reach="battles")) < entry
    assert changes and changes[0] not in last_changes(empty, game, place)


def test_a_territorys_last_changes_come_newest_first(finished):
    conquest = [p.line for p in told(finished) if p.line.tag == "conquest"][-1]
    changes = last_changes(finished, latest(finished), conquest.places[0], most=40)
    assert conquest in changes
    assert [line.turn for line in changes] == sorted((line.turn for line in changes), reverse=True)


def test_the_latest_page_reads_no_more_of_the_journal_than_it_shows(finished, monkeypatch):
    monkeypatch.setattr("referee.store.queries._PAGE", 10)
    campaign, reads, transaction = find_campaign(finished), [], finished.database.transaction
    monkeypatch.setattr(finished.database, "transaction", lambda: reads.append(1) or transaction())
    assert len(list(islice(chronicle(finished, campaign, Search(), newest_first=True), 5))) == 5
    assert len(reads) == 1
