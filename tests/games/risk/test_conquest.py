from itertools import combinations
from random import Random

import pytest

from referee.engine.errors import Refusal
from referee.games.risk.game import GAME
from referee.games.risk.rules.pieces import Force, Piece, party_of_strength
from tests.games.risk.helpers import INDIAN, LOSE, WIN, play, refused

HQ = {"hqs": {"red": "Ukraine"}, "Ukraine": "red 1"}


def test_64_65_v61_v62_the_first_conquest_gives_a_public_report_to_a_piece_that_advanced():
    table = play(Ural="red 9, 1 cavalry, 1 general", China="blue 1", Siam="blue 1", **HQ)
    table.attack("Ural", "China").throw(WIN).say(advance="5, 1 cavalry")
    with refused("V61"):
        table.answer("red", {"piece": table.world.lands["Ural"].pieces[0].id})
    table.tap("red", "Carrier/Cavalry (5 strong)")
    assert "1 cavalry (5 strong, 1 report)" in GAME.view(table.world, "blue", {}).scene.spots["China"].notes
    assert not table.world.confirmed and not table.world.hands
    assert not table.conquer("China", "Siam", "3").world.lands["Siam"].reports


def test_v61_a_club_may_give_a_report_for_every_conquest():
    table = play(Ural="red 9", China="blue 1", Siam="blue 1", settings={"report_every_conquest": True}, **HQ)
    table.conquer("Ural", "China", "8").conquer("China", "Siam", "3")
    assert (table.world.lands["China"].reports, table.world.lands["Siam"].reports) == (1, 1)


def test_66_v63_a_report_is_delivered_on_entering_hq_even_in_passing():
    more = {"Ural": "red 1, 1 cavalry", "Afghanistan": "red 1", "Middle_East": "red 1"}
    table = play("fortification", carriers={"Ural": "1 cavalry"}, reports={"red": 2}, **more, **HQ)
    table.move("Ural", "Middle East", "1 cavalry")
    assert table.world.confirmed["red"] == 3 and not table.world.lands["Middle East"].reports
    with pytest.raises(Refusal):
        table.do("trade", reward="points")
    assert table.skip_to("red", "reinforcement").do("trade", reward="points").world.now.points == 8


def test_67_v65_a_report_is_lost_with_a_carrier_who_is_killed_frozen_or_sunk():
    killed = (
        play(Ural="red 1", China="blue 4", carriers={"Ural": "1"}, **HQ)
        .skip_to("blue")
        .conquer("China", "Ural")
    )
    frozen = play(Siberia="red 1", carriers={"Siberia": "1"}, **HQ).do("done")
    sunk = play(
        "fortification", India="red 2", carriers={"India": "1"}, ships={"blue": (INDIAN, "1 cannon")}, **HQ
    )
    sunk.do("load", origin="India", ocean=INDIAN, party="courier").throw(WIN)
    for table in (killed, frozen, sunk):
        assert not any(force.reports for _, force in table.world.forces()) and not table.world.confirmed.get(
            "red"
        )


def test_68_69_a_broken_guns_report_goes_to_one_of_its_crew_who_passes_it_on_only_in_fortification():
    table = play(
        Ural="red 1, 1 cannon", China="blue 1", Afghanistan="red 1 cavalry", carriers={"Ural": "1 cannon"}
    )
    table.attack("Ural", "China").throw(LOSE)
    assert table["Ural"] == "red 10 infantry" and table.world.lands["Ural"].all_of("infantry")[0].reports == 1
    with pytest.raises(Refusal):
        table.say(press="stop").do("hand on", place="Ural", giver="courier", taker="1")
    table.do("done").move("Ural", "Afghanistan", "courier")
    table.tap("red", "@Afghanistan", "Hand a report from the courier (1 report) to/Cavalry (5 strong)")
    assert [(piece.kind, piece.reports) for piece in table.world.lands["Afghanistan"].pieces] == [
        ("cavalry", 1)
    ]


def test_70_v64_one_piece_carries_many_but_a_report_travels_with_only_one_carrier_in_a_phase():
    more = {"China": "red 3, 1 cavalry", "Ural": "red 1, 1 cavalry of 2"}
    table = play("fortification", carriers={"China": "2"}, **more, **HQ)
    for _ in range(2):
        table.do("hand on", place="China", giver="courier", taker="1 cavalry")
    table.move("China", "Ural", "1 cavalry").do(
        "hand on", place="Ural", giver="1 cavalry", taker="1 cavalry of 2", count=2
    )
    with refused("V64"):
        table.move("Ural", "Ukraine", "1 cavalry of 2")
    assert (
        table.skip_to("red", "fortification").move("Ural", "Ukraine", "1 cavalry of 2").world.confirmed["red"]
        == 2
    )


def test_71_72_v66_an_hq_falls_with_its_hand_and_its_owner_earns_nothing_until_it_is_rebuilt():
    table = play(
        Ural="red 4", China="blue 1", Peru="blue 14, 1 general", Brazil="red 1",
        carriers={"Peru": "1 general"}, hqs={"red": "Ural", "blue": "China"}, reports={"blue": 2},
    ).conquer("Ural", "China")  # fmt: skip
    assert table.world.confirmed == {"red": 2} and table.world.hq_of("blue") is None
    assert not table.skip_to("blue").conquer("Peru", "Brazil", "3").world.lands["Brazil"].reports
    assert table.skip_to("blue", "reinforcement").do("rebuild", place="Peru").world.confirmed["blue"] == 1


def test_v66_a_captor_without_an_hq_discards_the_hand():
    table = play(Ural="red 4", China="blue 1", hqs={"blue": "China"}, reports={"blue": 2}).conquer(
        "Ural", "China"
    )
    assert not any(table.world.confirmed.values())


def test_v67_an_hq_does_not_keep_out_the_cold():
    assert play(Siberia="red 2", hqs={"red": "Siberia"}).do("done")["Siberia"] == "red 1 infantry"


def test_v63_reports_that_a_rebuilt_hq_receives_are_traded_next_turn():
    table = play("reinforcement", Ural="red 9, 1 general", carriers={"Ural": "3"}).do("rebuild", place="Ural")
    with refused("V63"):
        table.do("trade", reward="points")
    assert table.skip_to("red", "reinforcement").do("trade", reward="points").world.now.points == 8


def test_c12_the_fewest_that_advance_are_the_fewest_that_can():
    table = play(Ural="red 3, 1 general, 1 cavalry", China="blue 1").attack("Ural", "China").throw(WIN)
    assert table.form("red").press("Fewest").detail == "3"
    rng = Random(0)
    for _ in range(200):
        pieces = [
            Piece(id=n + 1, kind="cavalry", strength=rng.randint(1, 5)) for n in range(rng.randint(1, 4))
        ]
        able = Force(infantry=rng.randint(0, 3), pieces=[*pieces, Piece(id=9, kind="general")])
        least = rng.randint(1, able.strength)
        sizes = [1] * able.infantry + [piece.strength for piece in able.pieces]
        totals = {sum(some) for count in range(len(sizes) + 1) for some in combinations(sizes, count)}
        party = party_of_strength(able, least)
        assert able.part(party).strength == min(total for total in totals if total >= least)


def test_the_general_stays_when_others_can_make_up_the_fewest():
    table = play(Ural="red 2, 1 general, 1 cavalry of 2", China="blue 1").attack("Ural", "China").throw(WIN)
    table.tap("red", "Fewest")
    assert table["Ural"] == "red 1 infantry, 1 general"
