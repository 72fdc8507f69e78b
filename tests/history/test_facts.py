"""History is told from events, truly, and whatever the lines' words or tags."""

import hashlib
import json
import re
from collections import Counter

import pytest

from referee.engine.events import Captured
from referee.engine.narration import Line, Say
from referee.engine.world import COLOURS
from referee.games.registry import GAMES
from referee.history.campaigns import find_campaign
from referee.history.chapters import Narrator
from referee.history.gazette import gazette
from referee.history.prose import Capture
from referee.history.recap import recap_of
from referee.history.replay import Replay
from referee.history.report import Report
from referee.store.compression import narration_json
from referee.table.opening import Entrant, new_game
from tests.history.helpers import NAMES, Page, latest, play, start, told
from tests.support.games import start_short
from tests.support.stories import story_of


def reworded(text):
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def rewrite(table, change):
    with table.database.transaction() as session:
        run = session.connection().exec_driver_sql
        for game, number, lines in list(run("SELECT game, number, lines FROM entry")):
            changed = json.dumps([change(line) for line in json.loads(narration_json(lines))])
            sql = "UPDATE entry SET lines = ?, label = 'x' WHERE game = ? AND number = ?"
            run(sql, (changed, game, number))
        run("UPDATE game SET summary = replace(summary, 'Round ', 'Bout ')")
    table.forget()


def whole(table, game):
    row = table.journal.game(game)
    return Report(table, row, range(1, row.entries + 1), row.title)


@pytest.mark.parametrize("rules", GAMES)
def test_rewording_every_line_and_tag_changes_no_fact_in_a_gazette_or_a_recap(empty, rules):
    game = play(empty, start_short(empty, rules))
    texts = {reworded(passage.line.text): passage.line.text for passage in told(empty)}

    def story():
        return f"{gazette(empty, find_campaign(empty))} {[x.text for x in recap_of(empty, game).story]}"

    def in_the_old_words(page):
        page = Page(page).text
        return " ".join(
            re.sub(r"\b[0-9a-f]{12}\b", lambda found: texts.get(found[0], found[0]), page).split()
        )

    before = in_the_old_words(story()).replace('"', "'")
    rewrite(empty, lambda line: line | {"text": reworded(line["text"]), "tag": "battle" * ("event" in line)})
    after = story()
    assert re.search(r"\b[0-9a-f]{12}\b", Page(after).text)
    assert in_the_old_words(after).replace('"', "'") == before


def test_a_journal_with_tags_alone_tells_the_same_story(finished):
    row = finished.journal.game(latest(finished))
    before = story_of(finished, row)
    rewrite(finished, lambda line: {key: value for key, value in line.items() if key != "event"})
    after = story_of(finished, row)
    assert before["battles"] and before["purses"] and before["promotions"]
    for fact in ("headline", "purses", "promotions", "secrets"):
        assert after[fact] == before[fact]


def test_a_game_that_passes_only_a_tag_gets_its_event_and_keeps_its_tag():
    say = Say()
    say("Taken.", tag="conquest", seats=["red", "blue"], places=["bay"])
    say("It rains.", tag="weather")
    assert say.lines[0].event == Captured(place="bay", winner="red", loser="blue")
    assert [(line.tag, line.kind) for line in say.lines] == [("conquest", "captured"), ("weather", "")]
    assert Line(text="Taken.", event=say.lines[0].event).tag == "conquest"


@pytest.mark.parametrize("answers", [0, 1])
def test_c17_a_chart_never_runs_past_the_round_in_which_play_stopped(empty, answers):
    game = play(empty, start(empty), lambda world: world.turn == 3)
    play(empty, game, most=answers)
    for series in Replay(empty, game).series.values():
        assert {tuple(x for x, _ in one.points) for one in series} == {(0, 1, 2, 3)[: 3 + answers]}


def test_c17_gains_that_cancel_are_told_as_changes_of_hands(empty):
    game = play(empty, start(empty), lambda world: world.turn == 1)
    replay = Replay(empty, game)
    frame = replay.frame(replay.entries[-1])
    place = next(place for place, spot in frame.view.scene.spots.items() if spot.owner == "red")
    there_and_back = [
        Capture(frame.entry + 1, 1, Captured(place=place, winner=winner, loser=loser))
        for winner, loser in (("blue", "red"), ("red", "blue"))
    ]
    quiet, fought = (
        Narrator(replay.board, replay.names, [], captures).chapter(frame, frame, [], last=True).summary
        for captures in ([], there_and_back)
    )
    assert "The borders stay" in quiet and "1 territory changes hands" in fought


def test_c17_the_computers_rounds_are_told_under_their_own_numbers_with_their_own_gains(empty):
    entrants = [Entrant(seat, name, "computer") for seat, name in zip(COLOURS, NAMES[:3], strict=False)]
    game = play(empty, new_game(empty, "risk", entrants, preset="classic"), lambda world: world.turn > 0)
    for _ in range(3):
        empty.carry_on(game)
    report = whole(empty, game)
    assert report.chapters[0].first_turn == 1
    for chapter in report.chapters:
        turns = range(chapter.first_turn, chapter.last_turn + 1)
        assert all(line.turn in turns for line in chapter.dispatches if line.turn)
        gains = Counter()
        for line in (p.line for p in told(empty) if p.line.kind == "captured" and p.line.turn in turns):
            gains.update({report.name(line.event.winner): 1, report.name(line.event.loser): -1})
        claims = re.findall(r"(\w+) (?:grows|is driven back) from (\d+) to (\d+)", chapter.summary)
        assert claims and all(int(now) - int(was) == gains[name] for name, was, now in claims)
