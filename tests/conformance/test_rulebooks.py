import re
from pathlib import Path

TESTS = Path(__file__).parents[1]


def test_every_rule_and_ruling_has_a_test_under_its_number(game):
    numbered = set()
    for file in (TESTS / "games" / game.name).rglob("*"):
        names = re.findall(r"def test_(\w+)", file.read_text("utf-8")) if file.suffix == ".py" else []
        for name in [*names, *([file.stem.replace("-", "_")] if file.suffix == ".json" else [])]:
            numbers = re.match(r"([a-z]?\d+_)*", f"{name}_")[0]
            numbered |= {re.sub(r"^r?([a-z]?)0*", r"\1", number) for number in numbers.split("_")}
    assert [rule.number for rule in game.rules if not rule.kit and rule.number.lower() not in numbered] == []
