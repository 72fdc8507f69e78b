from referee.engine.world import GM
from referee.kit.testing.inspection import printed
from tests.games.campaign.helpers import AtTable, force
from tests.support.mail import cede, keys, may_give, offer, tap, under_way, words


def test_o23_notes_go_only_to_the_umpire_unless_the_club_says_otherwise(table):
    game = under_way(table, "campaign", deals=False)
    tap(table, game, "red", "send/gm", text="Ho")
    assert keys(table, game, "red") == ["send/gm"] and "send/red" in keys(table, game, GM)
    assert "send/blue" in keys(table, under_way(table, "campaign", direct_notes=True), "red")


def test_o23_a_place_is_given_in_secret_and_its_offer_carries_no_words(table):
    game = under_way(table, "campaign")
    place = may_give(table, game, "red")[0]
    before = [printed(table.screen(game, viewer)) for viewer in (None, "green")]
    tap(table, game, "red", "", text="Past the couriers")
    offer(table, game, "red", "blue", place=place)
    tap(table, game, "blue", "accept/")
    world = table.position(game).world
    assert world.site(place).holder == world.beliefs["blue"].holders[place] == "blue"
    assert [printed(table.screen(game, viewer)) for viewer in (None, "green")] == before
    assert "couriers" not in words(table, game, "blue")


def test_o16_o23_a_side_that_can_see_the_place_sees_it_change_hands_at_once(table):
    sites = {"Cot": {"holder": "red"}}
    game = AtTable(table, {"deals": True}, sides=4, sites=sites, Watch=force("green Bay"))
    cede(table, game.game, "red", "blue", "Cot")
    assert [game.world.beliefs[seat].holders["Cot"] for seat in ("green", "yellow")] == ["blue", "red"]
