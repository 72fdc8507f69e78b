"""The card, the advice and the summary, in every game and under house rules."""

import html
import re
from dataclasses import replace
from random import Random

import pytest

from referee.engine.asks import Decision
from referee.engine.scene import Token
from referee.games.registry import GAMES, game_named
from referee.history.game_sheets import game_sheets
from referee.kit.match import usual_setup
from referee.kit.primer import MOST_WORDS
from referee.phones.app import players_app
from referee.screens.learning import primer_of
from referee.table import seats
from tests.support.clients import InProcess
from tests.support.positions import start

CARD = re.compile(r'<section id="primer".*?</section>', re.S)
HOUSE_RULES = {
    "ayla": ({"rank_gold": [1, 2, 3, 777], "first_crossing": 9, "hits_on": 6}, ["777 gold", "1–9", "1–6"]),
    "concurrent": ({"share": 80, "attacker_wins_ties": False}, ["34 countries", "Garrisons win ties"]),
    "risk": (
        {"round_limit": 77, "cannon_strength": 13, "city_income": 11},
        ["round 77", "Cannon, 13", "pays 11"],
    ),
    "aggression": ({"troops": 777, "combined": True}, ["777 troops", "add up"]),
    "terrain": ({"hand": 6}, ["6 cards"]),
    "campaign": ({"exact": True}, ["with its strength"]),
}


def words(markup):
    return html.unescape(" ".join(re.sub(r"<svg.*?</svg>|<[^>]*>", " ", markup, flags=re.S).split()))


def seated(table, rules, **settings):
    game = start(table, rules, settings=game_named(rules).preset().settings.model_copy(update=settings))
    client, base = InProcess(players_app(table)), f"/seat/{seats.claim(table, game, 'red')}"
    return game, lambda path="": client.get(base + path)


@pytest.mark.parametrize("rules", GAMES)
def test_the_card_has_this_games_own_numbers_wherever_it_is_found(table, rules):
    settings, wanted = HOUSE_RULES[rules]
    game, get = seated(table, rules, **settings)
    card = CARD.search(get().text)[0]
    assert len(words(card).split()) <= 120
    printed = game_sheets(table, game)["A play sheet"]()
    for page in (card, get("/how-to-play").text, get("/rules").text, get("/play-sheet").text, printed):
        assert [one for one in wanted if one not in words(page)] == []
    primer = primer_of(table.position(game))
    assert words(get("/rules").text).startswith(primer.goal)
    assert all(
        words(text) in words(get("/rules").text) and words(text) in words(printed)
        for text in primer.summary.values()
    )
    assert primer.goal not in words(get("/rules?numbers=1").text)
    usual = CARD.search(seated(table, rules)[1]().text)[0]
    assert len({re.search('data-lesson="(.*?)"', one)[1] for one in (card, usual)}) == 2


@pytest.mark.parametrize("rules", GAMES)
def test_no_switch_makes_the_card_too_long_or_the_advice_more_than_a_line(rules):
    game, rng = game_named(rules), Random(1)
    world = game.begin(usual_setup(game, rng, game.usual_players, game.preset().settings)).world
    switches = [name for name, value in world.settings if isinstance(value, bool)]
    trials = [
        dict.fromkeys(switches, True),
        *({name: rng.random() < 0.7 for name in switches} for _ in range(60)),
    ]
    for trial in trials:
        primer = game.primer(world.model_copy(update={"settings": world.settings.model_copy(update=trial)}))
        assert primer.words <= MOST_WORDS, trial
        assert max(map(len, primer.advice.values())) <= 100


def test_risk_teaches_only_the_aspects_in_play(table):
    primer = primer_of(table.position(start(table, "risk", preset="classic")))
    assert [point.picture for point in primer.key] == [Token("", "4")]
    assert list(primer.summary) == ["Income", "Battle", "Cards"]


def test_a_game_with_no_primer_offers_none(table):
    game, get = seated(table, "aggression")
    with table.sitting(game) as sitting:
        sitting.game = sitting.position.game = replace(sitting.game, primer=None)
        asked = sitting.questions()[0].ask
    assert isinstance(asked, Decision) and table.screen(game, asked.seat).in_hand.advice is None
    assert "How to play" not in get().text and "Rule 1" in get("/rules").text
    assert "no guide" in get("/play-sheet").json()["error"]
    assert "A play sheet" not in game_sheets(table, game)
