"""Games from outside: found by every command, skipped when broken, and kept when they have gone."""

import json
import subprocess
import sys
from contextlib import closing
from random import Random

import pytest

from referee.cli.main import run
from referee.club.restoring import restore
from referee.drawing.icons import icon
from referee.drawing.map import draw_map
from referee.drawing.palette import livery
from referee.engine.errors import Refusal
from referee.engine.world import GM
from referee.games.outside import NotInstalled
from referee.games.registry import GAMES, broken_games, game_named, game_names
from referee.history.campaigns import all_campaigns
from referee.history.house_rules import house_rules
from referee.store.backups import Backups
from referee.table.demo import start_demo
from referee.table.table import Table
from tests.support.outside import on_the_path, put_example, put_package
from tests.support.positions import bot_move, play_until, start


@pytest.fixture
def packages(tmp_path):
    return put_example(tmp_path / "packages")


def test_an_installed_game_is_known_by_name_and_only_while_it_is_installed(packages, table, capsys):
    with on_the_path(packages):
        assert game_names() == [*GAMES, "smugglers"]
        assert table.screen(start_demo(table, "Smugglers"), "red").in_hand.form.places
        assert run(["history", "--data", str(table.database.folder)]) == 0
        assert "kegs land at" in capsys.readouterr().out
        with pytest.raises(Refusal, match=r"Choose from: .*smugglers"):
            game_named("smuggler")
    assert game_names() == list(GAMES)


def test_its_icons_and_owners_are_drawn(packages, table):
    with on_the_path(packages):
        game, screen = game_named("smugglers"), table.screen(start(table, "smugglers"), None)
        art = game.icons["smugglers.keg"]
        assert art in icon(game.icon, "#000000").svg
        assert f'<g id="icon-smugglers.keg">{art}</g>' in draw_map(screen.board, screen.scene).svg
        assert livery("smugglers.revenue").colour == game.world.other_owners["smugglers.revenue"].colour


def test_with_no_bot_the_computer_plays_legally_and_in_many_ways(packages, table):
    with on_the_path(packages):
        game = start(table, "smugglers", 3, ["computer"] * 2)
        with table.sitting(game) as sitting:
            (asked,) = [question for question in sitting.questions() if not question.answered]
            bot, world = sitting.game.bot_answer, sitting.world
            orders = [bot(world, asked.step, asked.key, Random(seed)) for seed in range(60)]
        assert {order.to for order in orders} == set(world.reach(asked.key))
        assert len({order.tip for order in orders}) > 5
        play_until(table, game, lambda sitting: sitting.world.winners)


BROKEN = {
    "import no_such_thing": "No module named 'no_such_thing'",
    "raise SystemExit('Goodbye\\nall')": "SystemExit: Goodbye all",
    "def (": "SyntaxError",
    "GAME = 7": "must name a Game",
    "GAME = replace(GOOD, name='risk')": "already called “risk”",
    "GAME = replace(GOOD, name='smugglers')": "already called “smugglers”",
    "GAME = replace(GOOD, name='Two/Words')": "one word",
    "GAME = replace(GOOD, name='thief')": "like “thief.thing”, unlike “smugglers.keg”",
    "GAME = replace(GOOD, name='crowd', players=range(2, 20))": "within 1 to 8",
    "from referee import kit\nclass Odd(kit.Step):\n    what: 'Nothing'\n"
    "GAME = replace(GOOD, name='odd', icons={}, world=kit.World)": "'Nothing' is not defined",
}


def test_each_broken_game_is_named_once_and_the_rest_still_load(packages, caplog):
    for n, source in enumerate(BROKEN):
        head = "from dataclasses import replace\nfrom smugglers import GAME as GOOD\n"
        (packages / f"unsound{n}.py").write_text(head + source)
        put_package(packages, f"unsound-{n}", {f"unsound{n}": f"unsound{n}:GAME"})
    with on_the_path(packages):
        assert game_names() == game_names() == [*GAMES, "smugglers"]
        assert caplog.messages == broken_games()
    for n, (cause, message) in enumerate(zip(BROKEN.values(), caplog.messages, strict=True)):
        assert f"package unsound-{n}," in message and cause in message


def command(packages, *arguments):
    script = f"import sys; sys.path.append({str(packages)!r}); from referee.cli.main import main; main()"
    return subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, encoding="utf-8")


def test_the_benchs_workers_play_it_and_only_a_command_that_needs_to_looks_for_games(packages):
    put_package(packages, "unsound", {"unsound": "no_such_thing:GAME"})
    benched = command(packages, "simulate", "smugglers", "--games", "2", "--json")
    assert json.loads(benched.stdout)["games"] == 2
    assert benched.stderr.count("unsound") == 2 and len(benched.stderr.splitlines()) == 1
    assert command(packages, "odds", "concurrent", "--attack", "3", "--defend", "2").stderr == ""


@pytest.fixture
def orphan(packages, table):
    """A game whose package has gone, in a campaign with one of ours."""
    start(table, "aggression")
    with on_the_path(packages):
        game = start(table, "smugglers", 3)
        play_until(table, game, lambda sitting: sitting.world.turn == 3)
    table.forget()
    return game


def test_a_save_whose_game_has_gone_says_what_to_install_and_plays_on_once_it_is(orphan, packages, table):
    with pytest.raises(NotInstalled, match="install the Python package “referee-smugglers”"):
        table.screen(orphan, GM)
    restore(table, Backups(table.database).take().name)
    with on_the_path(packages):
        assert bot_move(table, orphan, Random(1))


@pytest.mark.parametrize("form", ["md", "html", "csv", "jsonl"])
def test_its_history_still_reads(form, orphan, table, capsys):
    assert run(["history", "--format", form, "--data", str(table.database.folder)]) == 0
    assert "Night 2: kegs land at" in capsys.readouterr().out
    assert "house rules" in house_rules(table, all_campaigns(table)[0])


def test_it_travels_through_a_host_that_lacks_it(orphan, packages, table, tmp_path):
    folders = [str(table.database.folder), str(tmp_path / "second"), str(tmp_path / "third")]
    for source, target in ((0, 1), (1, 2)):
        file = str(tmp_path / f"{source}.referee")
        assert run(["export", file, "--data", folders[source]]) == 0
        assert run(["import", file, "--data", folders[target]]) == 0
    with closing(Table(tmp_path / "third")) as third:
        row = third.journal.find(rules="smugglers")
        assert [player["name"] for player in row.summary["players"]] == ["Anna", "Ben", "Cleo"]
        with pytest.raises(NotInstalled, match="referee-smugglers"):
            third.screen(row.id, GM)
        with on_the_path(packages):
            assert third.screen(row.id, GM).headline == "Night 3 of 7"


def test_a_package_name_from_a_save_is_repeated_only_if_it_is_one():
    assert "rm" not in str(NotInstalled("toy", "toy; rm -r")).split()
