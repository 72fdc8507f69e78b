import pytest
from pydantic import ValidationError

from referee.boards.shipped import shipped_board
from referee.engine.asks import Roll
from referee.engine.blocks import Row, walk
from referee.games.ayla.game import GAME
from referee.games.ayla.settings import PRESETS, AylaSettings
from referee.games.ayla.world import kingdoms
from tests.games.ayla.helpers import BOARD, at, attacking, campaign, income, moving, order, position, score


def bonus(kingdom="Ayla", **amounts):
    return {"kingdom_bonuses": [{"kingdom": kingdom, **amounts}]}


@pytest.mark.parametrize(
    ("home", "hits", "number"), [("Ayla", 2, 5), ("Ito", 1, 5), ("Ayla", -9, 1), ("Ito", 9, 10)]
)
def test_y44_a_bonus_to_hit_goes_everywhere_with_its_player_and_adds_to_itos(home, hits, number):
    world = position(
        homes=(home, "Bor"), settings=bonus(home.upper(), hits=hits), Ash="red 1 HC", Bay="blue 1 HI"
    )
    game = attacking(world)
    assert [pool.scores for pool in game.question(Roll).ask.pools] == [number, 3]
    score(game, 0, 0)
    assert any("for its kingdom" in line.why for line in game.play.say.lines)


def test_y44_neither_a_conqueror_nor_neutrals_get_it():
    game = attacking(position(settings=bonus("Cor", hits=3), Cray="red 1 HC"), "Cray", "Cor")
    assert [pool.scores for pool in game.question(Roll).ask.pools] == [3, 3]


def test_y44_a_bonus_to_income_is_paid_each_turn_and_never_makes_a_debt():
    usual = income(position())
    assert income(position(settings=bonus(income=15))) == usual + 15
    assert income(position(settings=bonus("Bor", income=15))) == usual
    assert income(position(settings=bonus(income=-500))) == 0


def test_y44_a_bonus_to_cross_helps_both_crossings_and_at_ten_takes_no_roll():
    game = moving(position(settings=bonus(crossings=3), Ayla="red 1 HC"))
    order(game, "Ayla", "Ash")
    assert at(game, "Ash") == "red 1 HC" and "crosses into Ash" in game.said()
    order(game, "Ash", "Alder", "1 HC", do="go on")
    assert game.question(Roll).ask.pools[0].scores == 8


def test_y44_a_player_sees_their_bonus_and_a_board_without_the_kingdom_says_so():
    world = position(settings=bonus(hits=1, income=-5))
    rows = [block for block in walk(GAME.view(world, "red", {}).panels) if isinstance(block, Row)]
    assert [row.detail for row in rows if row.rule == "Y44"] == ["+1 to hit and −5 gold a turn"]
    (need,) = GAME.lacks(BOARD, AylaSettings(**bonus("Atlantis", hits=1)), 2)
    assert "Atlantis" in need.text and need.switch_off == {"kingdom_bonuses": []}
    with pytest.raises(ValidationError, match="listed twice"):
        AylaSettings(kingdom_bonuses=[{"kingdom": "Ito"}, {"kingdom": "ito"}])


def test_y45_the_fair_deal_is_off_in_every_preset_and_lists_every_shipped_kingdom():
    assert not any(preset.settings.fair_deal for preset in PRESETS.values())
    assert set(AylaSettings().fair_gold) == set(kingdoms(shipped_board("ayla")).values())


@pytest.mark.parametrize(("home", "more"), [("Ayla", -12), ("Dun", 14), ("Ito", 14), ("Cor", -7)])
def test_y45_the_fair_deal_pays_by_its_table_or_else_by_size(home, more):
    fair = {"fair_deal": True, "fair_gold": {"Ayla": -12}}
    assert (
        income(position(homes=(home, "Bor"), settings=fair)) == income(position(homes=(home, "Bor"))) + more
    )


def test_y45_the_deal_says_what_each_home_gets():
    match = campaign(0, listening=True, fair_deal=True)
    match.step_bots({})
    homes = [
        realm.home for realm in match.world.realms.values() if match.world.settings.fair_gold[realm.home]
    ]
    told = [line.text.partition(":")[0] for line in match.play.say.lines if line.rule == "Y45"]
    assert homes and told == [f"Fair deal for {home}" for home in homes]
