"""The library of house rules, its file, and its place in archives."""

import json
import re
from contextlib import closing
from io import BytesIO
from pathlib import Path

import pytest

from referee.club import house_rules
from referee.club.house_rules_file import MOST_BYTES, read_house_rules, write_house_rules
from referee.club.merging import take_house_rules
from referee.club.transfer import export_campaigns, import_archive
from referee.engine.errors import Refusal
from referee.games.registry import GAMES, game_named
from referee.kit.house_rules import house_rules_of, with_changes
from referee.kit.testing.rule_changes import other_values
from referee.table.table import Table
from tests.support.positions import start

AYLA = game_named("ayla")
FILE = (Path(__file__).parents[1] / "data" / "elephants.json").read_bytes()
ELEPHANTS = read_house_rules(FILE)


def file_with(**keys):
    return json.dumps(json.loads(FILE) | keys).encode()


def troop(name, becomes):
    return {"name": name, "price": 10, "dice": 1, "becomes": becomes}


def names(table):
    return [rules.name for rules in house_rules.library(table.club).values()]


@pytest.mark.parametrize("game", [game_named(name) for name in GAMES], ids=GAMES)
def test_every_setting_of_every_preset_survives_the_file(game):
    for name, preset in game.presets.items():
        wanted = [other.settings for other in game.presets.values()]
        for change in other_values(preset.settings):
            try:
                wanted.append(with_changes(game, preset.settings, change))
            except Refusal:
                continue
        for settings in wanted:
            _, data = write_house_rules(house_rules_of(game, "Ours", name, settings))
            assert read_house_rules(data).in_full(game) == settings


def test_the_file_holds_only_what_differs_and_is_safely_named():
    rules = read_house_rules(file_with(name="../Zoë's", settings={"toll": 15, "prices": {"Pikes": 25}}))
    name, data = write_house_rules(rules)
    assert name == "ayla-zoë-s.json"
    assert json.loads(data)["settings"] == {"prices": {"pikes": 25}}


@pytest.mark.parametrize(
    "data",
    [
        FILE.decode().encode("utf-16"),
        b"\xef\xbb\xbf" + FILE.replace(b"\n", b"\r\n"),
        FILE.replace(b"road_price", b"Road price").replace(b'"ayla"', b'"AYLA"').replace(b"plain", b"Plain"),
        FILE.replace(b"20,", b'"20", // cheaper'),
        file_with(comment="For Tuesdays", preset=None),
    ],
)
def test_a_file_is_read_however_it_was_typed_or_saved(data):
    assert read_house_rules(data) == ELEPHANTS


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (file_with(settings={"road_prize": 1}), "no setting “road_prize”. Did you mean “road_price”"),
        (file_with(settings={"prices": {"pike": 1}}), "no setting “prices.pike”. Did you mean “pikes”"),
        (file_with(settings={"road_price": 0}), "A road costs (road_price): it must be 1 or more"),
        (file_with(settings={"road_price": True}), "takes a whole number"),
        (file_with(settings={"road_price": float("nan")}), "A road costs (road_price): it must be"),
        (file_with(settings={"toll": 1, "Toll": 2}), "given twice"),
        (file_with(settings={"own_troops": [troop("ab", "cd"), troop("cd", "ab")]}), "never ends"),
        (file_with(settings=[1]), "each setting by name"),
        (file_with(game="risk", preset=None), "is for Risk as a wargame, not AYLA"),
        (file_with(game="chess"), "chess"),
        (file_with(game=None), "which game"),
        (file_with(preset="long"), "no preset “long”"),
        (file_with(name="x" * 61), "60 characters"),
        (file_with(toll=3), "goes inside “settings”"),
        (b'{"name": "A board", "territories": []}', "isn't a file of house rules"),
        (b" " * (MOST_BYTES + 1), "256 KB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_the_cause(data, cause):
    with pytest.raises(Refusal, match=re.escape(cause)):
        read_house_rules(data, wanted=AYLA)


def test_a_games_first_house_rules_are_its_default_until_they_are_deleted(table):
    key = house_rules.keep(table.club, AYLA, ELEPHANTS)
    take_house_rules(table.club, read_house_rules(file_with(name="Tolls", settings={"toll": 9})))
    assert (house_rules.usual(table.club, "ayla"), house_rules.usual(table.club, "risk")) == (key, "")
    house_rules.delete(table.club, key)
    assert (house_rules.usual(table.club, "ayla"), names(table)) == ("", ["Tolls"])


@pytest.mark.parametrize("name", ["ELEPHANTS", "plain"])
def test_a_name_is_not_given_twice(table, name):
    house_rules.keep(table.club, AYLA, ELEPHANTS)
    with pytest.raises(Refusal, match="Choose another"):
        house_rules.keep(table.club, AYLA, ELEPHANTS.model_copy(update={"name": name}))


def test_a_file_opened_twice_is_kept_once_and_never_replaces_ours(table):
    for data in 2 * [FILE, file_with(settings={"toll": 9})]:
        take_house_rules(table.club, read_house_rules(data))
    assert names(table) == ["Elephants", "Elephants (imported)"]


def test_an_archive_brings_the_library_and_each_games_own_copy(table, tmp_path):
    house_rules.keep(table.club, AYLA, ELEPHANTS)
    game = start(table, "ayla", settings=ELEPHANTS.in_full(AYLA), house_rules="Elephants")
    export_campaigns(table, [table.row(game).campaign], archive := BytesIO())
    with closing(Table(tmp_path / "other")) as other:
        ours = house_rules.keep(other.club, AYLA, read_house_rules(file_with(settings={"toll": 9})))
        first, _ = (import_archive(other, BytesIO(archive.getvalue())) for _ in range(2))
        assert "are in the library as “Elephants (imported)”" in first[0].news
        assert [rules.settings for rules in house_rules.library(other.club).values()] == [
            {"toll": 9},
            ELEPHANTS.settings,
        ]
        assert house_rules.usual(other.club, "ayla") == ours
        world = other.position(other.games()[0].id).world
        assert (world.house_rules, world.settings) == ("Elephants", ELEPHANTS.in_full(AYLA))
