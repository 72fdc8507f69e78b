"""Every game's events tell what became of its position, so that history and news can do without words."""

import ast
from collections import Counter, defaultdict
from pathlib import Path
from random import Random

import pytest

import referee
from referee.engine.events import BattleEnded, Captured, Exchange, Placed, Won
from referee.engine.world import NEUTRAL, OUTLAWS
from referee.games.registry import all_games
from referee.kit.match import Match, usual_setup
from tests.support.games import few, short_settings

PRESETS = [(game, preset) for game in all_games() for preset in game.presets]


def owners(match, before):
    """A place that is still being fought over stays its last owner's."""
    scene = match.game.view(match.world, None, {}).scene
    if scene is None:
        return {}
    contested = {*scene.battles, *(arrow.target for arrow in scene.arrows)}
    return {
        place: None if spot.struck else spot.owner or (before.get(place) if place in contested else None)
        for place, spot in scene.spots.items()
        if place in match.world.board.at
    }


@pytest.fixture(scope="module", params=PRESETS, ids=lambda pair: f"{pair[0].name}-{pair[1]}")
def played(request):
    """A short game, as (who held what before, the lines said, who held what after) for each answer."""
    game, preset = request.param
    setup = usual_setup(game, Random(3), few(game), short_settings(game, preset))
    match = Match(game, game.begin(setup), seed=3, listening=True)
    lines, answers, held = match.play.say.lines, [], owners(match, {})
    habits = {match.world.seats[0]: "random"}
    while True:
        said, begun = len(lines), match.world.turn > 0
        if not match.step_bots(habits):
            return match, answers
        before, held = held, owners(match, held)
        if begun:
            answers.append((before, lines[said:], held))


def test_every_change_of_hands_is_a_public_event_and_no_other_is(played):
    _, answers = played
    for before, lines, after in answers:
        held = dict(before)
        for line in lines:
            if isinstance(event := line.event, Captured):
                assert line.to is None and event.winner != event.loser, line.text
                assert held.get(event.place) == event.loser, line.text
                held[event.place] = event.winner
            elif isinstance(event, Placed) and line.to is None and held.get(event.place, "") is None:
                held[event.place] = event.owner
            elif line.kind == "cleared":
                held = dict.fromkeys(held)
        differ = {place for place in held | after if held.get(place) != after.get(place)}
        assert not differ, [line.text for line in lines]


def test_a_battles_losses_are_those_of_its_exchanges_and_fall_on_its_own_sides(played):
    match, _ = played
    thrown, parties = defaultdict(list), {*match.world.seats, NEUTRAL, OUTLAWS}
    for line in match.play.say.lines:
        if isinstance(event := line.event, Exchange):
            thrown[event.place].append(event.losses)
        elif isinstance(event, BattleEnded):
            sides = {event.winner, *event.allies, *event.losers} - {None}
            assert line.to is None and event.winner not in event.losers and sides <= parties, line.text
            assert set(event.losses) <= sides and min(event.losses.values(), default=0) >= 0, line.text
            if exchanges := thrown.pop(event.place, []):
                assert sum(map(Counter, exchanges), Counter()) == +Counter(event.losses), line.text
    assert not thrown


def test_a_game_ends_with_one_event_that_names_its_winners(played):
    match, _ = played
    ends = [line.event for line in match.play.say.lines if isinstance(line.event, Won) and line.to is None]
    assert ends == [Won(winners=match.world.winners)]


def test_no_shipped_line_is_given_a_tag_in_place_of_an_event():
    package = Path(referee.__file__).parent
    tagging = [
        f"{path.relative_to(package).as_posix()}:{node.lineno}"
        for path in package.rglob("*.py")
        if "tag=" in (source := path.read_text("utf-8")) and path.name != "narration.py"
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call) and {word.arg for word in node.keywords} & {"tag", "event"} == {"tag"}
    ]
    assert not tagging
