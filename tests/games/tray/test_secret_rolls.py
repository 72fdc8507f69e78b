"""A roll for the GM alone changes nothing that anybody else can fetch, to the byte."""

import re
from random import Random
from typing import get_args

import pytest

from referee.engine.world import GM
from referee.games.registry import GAMES
from referee.history.campaigns import campaign_of
from referee.history.chronicle import Search
from referee.history.records import Format, record
from referee.kit.handful import Handful
from referee.phones.app import players_app
from referee.playback.reel import reel_of
from referee.table import side_rolls
from referee.table.public import public_entries
from tests.support.clients import InProcess
from tests.support.positions import bot_move, start

SECRET = Handful(dice="2d6", name="zebra")


def all_that_others_can_read(table, game, web, links):
    pages = [web.get(link + part) for link in links for part in ("", "/log", "/news", "/gazette")]
    assert {page.status_code for page in pages} == {200}
    campaign = campaign_of(table, game)
    entries = list(public_entries(table, game, table.row(game).entries))
    told = [page.text for page in pages]
    told += ["".join(record(table, campaign, form, Search())) for form in get_args(Format)]
    told += [
        line.text for entry in entries for shot in reel_of(table, game, [entry]) for line in shot.beat.lines
    ]
    # The clock may tick meanwhile.
    return [re.sub(r'data-now="\d+"|\b\d\d:\d\d\b', "", text) for text in told]


@pytest.mark.parametrize(("dice", "shots"), [("2d6", 1), ("1000d6", 0)])
def test_the_room_watches_an_open_roll_that_fits_its_screen(table, dice, shots):
    game = start(table, "ayla")
    side_rolls.order_roll(table, game, Handful(dice=dice))
    assert len(reel_of(table, game, [next(public_entries(table, game, table.row(game).entries))])) == shots


@pytest.mark.parametrize("rules", GAMES)
def test_f10_a_roll_for_the_gm_alone_reaches_no_phone_nor_the_room_nor_the_record(table, rules):
    game, web = start(table, rules), InProcess(players_app(table))
    row = table.row(game)
    links = [web.post(f"/join/{row.join_code}/red").headers["location"], f"/screen/{row.screen_code}"]
    bot_move(table, game, Random(1))
    side_rolls.order_roll(table, game, Handful(dice="d{0,0,-1}+d66", name="okapi"))
    before = all_that_others_can_read(table, game, web, links)
    assert "okapi" in before[0]

    for _ in range(30):
        side_rolls.order_roll(table, game, SECRET, secret=True)
    side_rolls.strike_roll(table, game, table.row(game).entries)
    side_rolls.order_roll(table, game, SECRET, ["blue"], secret=True)
    side_rolls.order_roll(table, game, SECRET, secret=True, real_dice=True)

    assert all_that_others_can_read(table, game, web, links) == before
    assert "zebra" in repr(table.log(game, GM))
    # Players handle the console too, whose page for the game therefore shows none of it.
    assert "zebra" not in repr(table.screen(game, GM))
