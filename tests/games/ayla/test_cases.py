import json
import re
from pathlib import Path

import pytest

from referee.engine.errors import Refusal
from referee.lab.cases import adjudicate

PAGE = (Path(__file__).parents[3] / "docs" / "cases" / "ayla.md").read_text(encoding="utf-8")
EXAMPLE = json.loads(re.search(r"```json\n(.*?)```", PAGE, re.DOTALL)[1])
PLAYERS = {"red": {"home": "Ayla", "gold": 20}, "blue": {"home": "Ito", "victories": 2}}


def test_the_documented_example_has_its_documented_answer():
    found = adjudicate(EXAMPLE)
    assert {key: found[key] for key in EXAMPLE["expect"]} == EXAMPLE["expect"]
    assert found["players"]["blue"]["victories"] == 1


def test_with_an_order_of_play_the_order_of_keys_makes_no_difference():
    case = json.loads(json.dumps(EXAMPLE | {"order": ["red", "Blue"]}, sort_keys=True))
    assert adjudicate(case) == adjudicate(EXAMPLE)


def test_a_whole_turn():
    found = adjudicate(
        {
            "game": "ayla",
            "players": PLAYERS,
            "position": {"Ito": ["blue", "1 HC"], "Fyle": ["blue", "1 HC"], " fenmar": ["Blue", ""]},
            "unrest": 2,
            "phases": ["income", "promotion", "spending", "outlaws", "unrest", "desertion", "movement"],
            "spending": {
                "red": {"recruits": {"Ayla": "1 HC"}, "roads": [["Ayla", "Ashkar"]], "bands": 1, "gift": 5}
            },
            "moves": {
                "red": [{"from": "Ayla", "to": "Ashkar"}, {"do": "go on", "from": "Ashkar", "to": "Ito"}]
            },
            "dice": {
                "income/red": [50],
                "income/blue": [0],
                "outlaws/Fenmar": [11],
                "unrest": [56],
                "desertion/red": [4],
                "desertion/blue": [3],
                "crossing/Ashkar>Ito": [5],
            },
            "cards": ["Fenmar", "Ito"],
        }
    )
    assert found["position"] == {
        "Fenmar": ["outlaws", "1 MC, 2 MI"],
        "Fyle": ["blue", "1 HC"],
        "Ito": ["red", "1 HC"],
    }
    assert (found["unrest"], found["roads"], found["players"]["red"]["gold"]) == (3, [["Ashkar", "Ayla"]], 5)
    assert found["players"]["blue"] == {"gold": 90, "victories": 2, "rank": "Commander", "out": False}


@pytest.mark.parametrize(("do", "end"), [("try again", "Anzu"), ("step back", "Ayla")])
def test_a_hung_force_tries_again_or_steps_back(do, end):
    route = {"from": "Ayla", "to": "Anzu"}
    case = {"hung": [route | {"owner": "red", "stands": "1 MI"}], "moves": {"red": [route | {"do": do}]}}
    found = adjudicate({"game": "ayla", "players": PLAYERS, "dice": {"crossing/Ayla>Anzu": [7]}, **case})
    assert (found["position"], found["hung"]) == ({end: ["red", "1 MI"]}, [])


def test_with_no_dice_the_app_rolls():
    found = adjudicate({"game": "ayla", "players": PLAYERS, "phases": ["income"], "log": True})
    assert 70 <= found["players"]["red"]["gold"] <= 110 and any(
        "red collects" in line for line in found["log"]
    )


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"dice": {}}, "Too few dice for “crossing/Ashkar>Ito”"),
        ({"dice": {"crossing/Ashkar>Ito": [11]}}, "1 to 10"),
        ({"position": {"Atlantis": ["red", "1 HC"]}}, "Atlantis"),
        ({"position": {"Ito": ["green", "1 HC"]}}, "green"),
        ({"position": {"Ito": ["blue", "6 HC"]}}, "at most 5"),
        ({"position": {}}, "nothing that can move"),
        ({"moves": {"red": [{"from": "Ashkar", "to": "Ito", "stands": "2 HC"}]}}, "red's orders"),
        ({"moves": {"red": [{"from": "Ayla", "to": "Ito"}]}}, "share no border"),
        ({"moves": {"green": []}}, "not one of the players"),
        ({"phases": ["income"]}, "not among"),
        ({"players": {"red": {"home": "Ito"}, "blue": {"home": "ito"}}}, "two players"),
        ({"retreats": {"Ito|Ashkar": {"side": "defender"}}}, "where it goes"),
        ({"settings": {"stacking": 0}}, "stacking"),
        ({"unrest": 7}, "unrest"),
        ({"order": ["red", "red"]}, "each of the players once"),
        ({"spending": {"red": {"bands": 100}}}, "bands"),
    ],
)
def test_a_bad_case_is_refused_with_the_cause(change, cause):
    with pytest.raises(Refusal, match=cause):
        adjudicate(EXAMPLE | change)
