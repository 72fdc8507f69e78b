import pytest

from referee.engine.errors import Refusal
from referee.games.ayla.game import GAME
from referee.games.ayla.rules.movement import ToMove
from referee.games.ayla.rules.orders import Order
from referee.games.ayla.rules.turn import NewTurn
from referee.games.ayla.settings import AylaSettings
from referee.table import taps
from tests.games.ayla.helpers import BOARD, attacking, hang, position
from tests.support.mail import answer, cede, keys, lines, offer, sign, tap
from tests.support.positions import arrange, start


def red_to_move(table, **settings):
    game = start(table, "ayla", board=BOARD, settings=AylaSettings(**settings))

    def lay(world):
        laid = position(Ash="red 2 HC", Alder="red 1 MI", Bay="blue 1 MI", Bor="blue 1 MI", Ito="blue 1 HI")
        world.provinces, world.realms, world.turn = laid.provinces, laid.realms, 1
        return [ToMove(seat="red"), ToMove(seat="blue"), NewTurn()]

    arrange(table, game, lay)
    return game


def test_y47_deals_are_off_unless_the_club_allows_them(table):
    assert "Or/Offer a deal" not in keys(table, red_to_move(table), "red")


def test_y47_a_province_goes_with_its_stands_in_public_and_gold_in_secret(table):
    game = red_to_move(table, deals=True)
    offer(table, game, "red", "blue", gold=10, asks=["asks/place", "place/Ito"])
    tap(table, game, "blue", "accept/")
    world = table.position(game).world
    assert world.holder("Ito") == "red" and world.stands_at("Ito") and not world.ready("Ito")
    assert lines(table, game, None, "captured") and lines(table, game, None, "kingdom")
    assert not lines(table, game, None, "paid") and lines(table, game, "blue", "paid")
    assert any(chore.places == ["Ito"] for chore in table.screen(game, "red").chores)
    with pytest.raises(Refusal):
        cede(table, game, "red", "blue", "Ayla")


def test_y47_no_capital_last_province_or_battlefield_is_given_away():
    places = GAME.diplomacy.places
    assert places(position(Alder="outlaws 1 MI"), "red") == ["Ash"]
    assert places(position(Bor="red 1 MI"), "blue") == []
    fighting = attacking(position(Ash="red 2 HC", Bay="blue 1 MI")).world
    assert (places(fighting, "red"), places(fighting, "blue")) == (["Alder"], [])


def test_y47_a_crossing_or_an_ambush_warns_and_then_breaks_a_treaty(table):
    game = red_to_move(table)
    sign(table, game, "red", "blue", terms="Friends")
    for key in ("@Ash", "@Bay"):
        taps.tap(table, game, "red", table.screen(game, "red").in_hand.id, key)
    form = table.screen(game, "red").in_hand.form
    asking = {button.answer.target for button in form.buttons() if button.confirm and button.answer.target}
    assert asking == {"Bay"} and "breaks your treaty" in form.blocks[0].text
    answer(table, game, "red", Order(do="cross", origin="Alder", target="Ayla", stands=["medium infantry"]))
    assert not lines(table, game, None, "betrayal")
    answer(table, game, "red", Order(do="cross", origin="Ash", target="Bay", stands=["heavy cavalry"]))
    (line,) = lines(table, game, None, "betrayal")
    assert line.seats == ["red", "blue"] and not table.position(game).world.treaties
    assert line.text in [item.text for item in table.screen(game, "blue").news.items]
    table.undo(game, "gm", table.screen(game, "gm").undo[0])
    assert table.position(game).world.treaties
    world = hang(position(), "blue", "Bay", "Ash", "1 MI")
    assert GAME.diplomacy.attacked(world, "red", Order(do="ambush", origin="Ash", target="Ash|Bay")) == [
        "blue"
    ]
