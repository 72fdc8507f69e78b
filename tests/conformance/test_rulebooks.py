import re
from pathlib import Path

from referee.engine.rulebook import rules_of
from referee.engine.world import Settings

TESTS = Path(__file__).parents[1]


def test_every_rule_and_ruling_has_a_test_under_its_number(game):
    numbered = set()
    for file in (TESTS / "games" / game.name).rglob("*"):
        names = re.findall(r"def test_(\w+)", file.read_text("utf-8")) if file.suffix == ".py" else []
        for name in [*names, *([file.stem.replace("-", "_")] if file.suffix == ".json" else [])]:
            numbers = re.match(r"([a-z]?\d+_)*", f"{name}_")[0]
            numbered |= {re.sub(r"^r?([a-z]?)0*", r"\1", number) for number in numbers.split("_")}
    assert [rule.number for rule in game.rules if not rule.kit and rule.number.lower() not in numbered] == []


def test_no_rule_number_is_missing_or_used_twice(game):
    series = {}
    for rule in game.rules:
        letter, number = re.fullmatch(r"([A-Z]?)(\d+)", rule.number).groups()
        series.setdefault(letter, []).append(int(number))
    assert all(sorted(numbers) == list(range(1, len(numbers) + 1)) for numbers in series.values())


def cited_by(settings):
    for name in type(settings).model_fields:
        yield from rules_of(type(settings), name)
        if isinstance(inner := getattr(settings, name), Settings):
            yield from cited_by(inner)


def test_every_setting_names_rules_that_exist(game):
    cited = set(cited_by(game.preset().settings))
    assert cited
    assert cited <= {rule.number for rule in game.rules}


def test_g06_no_preset_repeats_its_games_name_beside_it(game):
    assert game.title not in [preset.title for preset in game.presets.values()]
