"""The public surface that docs/commands.md lists is the one that the code has.

Nothing that has been released may leave data/public-commands.txt or data/public-names.json.
"""

import json
import re
import shlex
from pathlib import Path
from typing import get_args

import pytest
import typer

from referee.cli.main import app, run
from referee.drawing.icons import ART
from referee.games.registry import GAMES, game_named
from referee.host.settings import HostSettings
from referee.phones.app import players_app
from referee.phones.playing import Sent
from referee.table.notes import add_note
from tests.history.helpers import start, text_of
from tests.support.clients import request

DOCS = Path(__file__).parents[1] / "docs"
DATA = Path(__file__).with_name("data")
NAMES = json.loads(Path(__file__).with_name("data").joinpath("public-names.json").read_text("utf-8"))
ARGUMENTS = {
    "roll dice": "3d6",
    "roll table": f"{Path(__file__).parent.as_posix()}/data/tables/combat.csv",
    "roll concurrent": "9",
    "roll hits": "3",
    "roll crossing": "",
    "roll unrest": "--level 3",
    "roll outlaws": "--provinces 4",
    "roll melee": "--attack 2HC --defend 1P",
    "odds concurrent": "--attack 3 --defend 2",
    "odds ayla": "--attack 2HC --defend 1P",
    "odds risk": "--attack 3 --defend 2",
    "map check": "world",
    "map convert": "world {folder}/world.json",
    "rules check": "{data}/elephants.json",
    "position": "--data {folder}",
    "simulate": "aggression --games 1 --preset quick",
    "terrain deck": "--players 1 --min 1 --max 1",
}


def section(heading, page="commands.md"):
    return re.split(r"\n#+ ", (DOCS / page).read_text("utf-8").split(f"# {heading}\n")[1])[0]


def table_under(heading):
    """Each row as its cells, and each cell as the code spans in it."""
    rows = [line.split("|")[1:-1] for line in section(heading).splitlines() if line.startswith("|")]
    return [[re.findall("`(.+?)`", cell) or cell.strip() for cell in row] for row in rows[2:]]


def documented():
    """Each command's count of arguments, its options and its JSON keys."""
    found, above = {}, None
    for (usage,), options, keys in table_under("Commands"):
        words = usage.split()
        name = [word for word in words if word.islower()]
        above = above if keys == "The same" else keys
        found[" ".join(name)] = len(words) - len(name), {option.split()[0] for option in options}, above
    return found


def commands(group=None, path=()):
    group = group or typer.main.get_command(app)
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        if hasattr(command, "list_commands"):
            yield from commands(command, (*path, name))
        else:
            yield " ".join((*path, name)), command


def test_every_command_argument_and_option_is_listed():
    found = {}
    for name, command in commands():
        options = [one for one in command.params if one.param_type_name == "option"]
        found[name] = len(command.params) - len(options), {flag for one in options for flag in one.opts}
    assert {name: row[:2] for name, row in documented().items()} == found


@pytest.mark.parametrize("name", [name for name, row in documented().items() if isinstance(row[2], list)])
def test_every_json_key_is_listed(name, capsys, table):
    start(table)
    arguments = [word.format(folder=table.database.folder, data=DATA) for word in ARGUMENTS[name].split()]
    assert run([*name.split(), *arguments, "--json"]) == 0
    assert set(json.loads(capsys.readouterr().out)) == set(documented()[name][2])


def test_every_example_in_the_manual_is_a_command_line_that_parses():
    known, text = dict(commands()), "".join(page.read_text("utf-8") for page in DOCS.rglob("*.md"))
    examples = re.findall(r"^(?:\$ )?referee (.+?)(?:  .*)?$", text, re.MULTILINE)
    assert len(examples) > 15
    for example in examples:
        name = next(name for name in known if example.startswith(name))
        first_choice = re.sub(r"\|\S+", "", example.removeprefix(name))
        known[name].make_context(name, shlex.split(first_choice))


def test_every_setting_of_the_host_is_listed():
    assert [name for (name,), *_ in table_under("Settings")] == list(HostSettings.model_fields)


def test_every_column_of_the_public_record_is_listed(table):
    add_note(table, start(table), "Tea")
    listed = re.findall("`(.+?)`", section("The public record", "data.md").split("The CSV's columns")[1])
    assert list(json.loads(text_of(table, "jsonl").splitlines()[0])) == listed
    assert text_of(table, "csv").splitlines()[0] == "\ufeff" + ",".join(listed)


def test_every_listed_link_is_printed_and_opens(host):
    with host.table() as table:
        start(table)
    host.start()
    paths = {f"{line}:": link.removeprefix(host.origin) for line, link in host.links.items()}
    paths[""] = request(host, "POST", f"{paths['Join:']}/red")[1]["location"]
    routes = {"".join(line): route for line, (route,), _ in table_under("Links")}
    assert routes.keys() == paths.keys()
    for line, route in routes.items():
        assert re.fullmatch(re.sub("KEY|CODE", r"[\\w-]+", re.escape(route)), paths[line])
        assert request(host, "GET", paths[line])[0] == (303 if line == "Console:" else 200)


def test_every_route_is_listed(table):
    served = {
        (method.upper(), re.sub(r"{\w+}", "*", path))
        for path, methods in players_app(table).openapi()["paths"].items()
        for method in methods
    }
    listed = {
        (method, re.sub("KEY|CODE|SEAT|TICKET|ENTRY|ID", "*", route.replace("LINK", "/*/*")))
        for methods, routes, _ in table_under("Routes")
        for method in methods.split(", ")
        for route in routes
    }
    assert listed == served


def test_every_message_that_a_seat_may_post_is_listed():
    rows = [row for row in table_under("Messages") if isinstance(row[0], list)]
    assert {kind for kinds, *_ in rows for kind in kinds} == set(get_args(Sent.model_fields["do"].annotation))
    assert {key for _, keys, _ in rows for key in keys} == set(Sent.model_fields) - {"do", "nonce", "stream"}


def listed_surface():
    """A line for each thing that the page promises."""
    for name, (arguments, options, keys) in documented().items():
        yield f"{name}: takes {arguments} by place"
        yield from (
            f"{name}: {word}" for word in (*sorted(options), *(keys if isinstance(keys, list) else ()))
        )
    yield from (f"setting: {name}" for (name,), *_ in table_under("Settings"))
    for methods, routes, _ in table_under("Routes"):
        yield from (f"{method} {route}" for method in methods.split(", ") for route in routes)
    for kinds, keys, _ in (row for row in table_under("Messages") if isinstance(row[0], list)):
        yield from (f"message: {kind} {key}".strip() for kind in kinds for key in ("", *keys))
    yield from (f"icon: {name}" for name in stock_icons())


def stock_icons():
    return re.findall(r"`(\w+)`", section("The kit").split("stock icons:")[1])


def test_nothing_released_has_left_the_page_and_all_on_it_is_pinned():
    assert sorted(listed_surface()) == (DATA / "public-commands.txt").read_text("utf-8").splitlines()


def test_every_stock_icon_is_listed():
    assert ["", *stock_icons()] == list(ART)


def test_every_schema_is_listed():
    listed = re.findall(r"`(\S+\.schema\.json)`", section("File formats"))
    assert sorted(listed) == sorted(path.name for path in DOCS.with_name("schemas").glob("*.json"))


def dotted(settings, within=""):
    for name, value in settings.items():
        yield from dotted(value, f"{within}{name}.") if value and isinstance(value, dict) else [within + name]


def names_of(game):
    return {
        "presets": list(game.presets),
        "habits": [habit.name for habit in game.habits],
        "settings": list(dotted(game.preset().settings.model_dump(mode="json"))),
    }


@pytest.mark.parametrize("game", {**NAMES, **dict.fromkeys(GAMES)})
def test_no_released_name_of_a_game_preset_habit_or_setting_is_lost(game):
    for kind, names in names_of(game_named(game)).items():
        assert set(NAMES[game][kind]) <= set(names)
