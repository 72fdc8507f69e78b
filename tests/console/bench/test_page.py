"""The bench's page, over Flet's protocol against the real server."""

from contextlib import closing

from tests.support.wire import WireConsole, controls_in


def type_troops(gm, words):
    (field,) = [control for control in controls_in(gm.page) if control["_c"] == "TextField"]
    gm.fill(field.get("label"), words)


def test_a_bad_setting_is_refused_and_a_run_outlives_its_session(shared_host):
    with closing(WireConsole.at(shared_host, "/bench")) as gm:
        gm.tap("Aggression", "Quick", "All settings", "5,000")
        type_troops(gm, "lots")
        gm.tap("Run")
        gm.sees("Troops a side takes a whole number")
        assert not gm.find("Stop")
        type_troops(gm, "30")
        gm.tap("Run")
        gm.sees("of 5,000 games")

    with closing(WireConsole.at(shared_host, "/bench", size=(390, 844))) as woken:
        woken.sees("Troops a side: 30 (usually 100)")
        woken.tap("Stop")
        woken.sees("Stopped early")
        woken.sees("All settings (1 changed)")
        woken.sees("Run 5,000 games")


def test_a_run_is_made_on_the_board_that_was_chosen(shared_host):
    with closing(WireConsole.at(shared_host, "/bench")) as gm:
        gm.tap("Aggression", "Board", "The world", "5,000", "Run")
        gm.sees("2 players · The world")
        gm.tap("Stop")


def run_a_few(gm):
    gm.tap("Run")
    gm.sees("Wins by seat")
    gm.tap("Stop")


def test_c18_unlike_runs_are_not_compared_and_like_ones_say_whether_it_is_luck(shared_host):
    with closing(WireConsole.at(shared_host, "/bench")) as gm:
        gm.tap("Concurrent", "5,000")
        run_a_few(gm)
        gm.tap("Players: −")
        run_a_few(gm)
        gm.sees("The run before had another number of players, so the two aren't compared.")
        assert "was " not in gm.text()
        run_a_few(gm)
        gm.sees("Compared with the run before, which had the same rules.")
        gm.sees("than luck would explain")
