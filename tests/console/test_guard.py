"""Which of the console's taps count. The browser's suite taps the real pages."""

from types import SimpleNamespace

import flet as ft
import pytest

from referee.console import guard as guarding
from referee.console.guard import Guard, Target
from tests.support.hosting import Host
from tests.support.wire import WireConsole


class Screen:
    """A row of buttons by their keys. One that ends in + is a counter."""

    def __init__(self):
        self.guard, self.now = Guard(), 0.0

    def paint(self, *keys, covered=False, received=True):
        self.targets = {key: Target(print, key if key.endswith("+") else "") for key in keys}
        buttons = [ft.Button("", key=k, on_click=SimpleNamespace(target=t)) for k, t in self.targets.items()]
        row = [ft.Row(buttons)]
        if self.guard.painted(*(([], row) if covered else (row, []))) and received:
            self.guard.received(self.guard.paints)

    def tap(self, key, after=0.0):
        self.now += after
        return self.guard.judge(self.targets[key])


@pytest.fixture
def screen(monkeypatch):
    screen = Screen()
    monkeypatch.setattr(guarding, "clock", lambda: screen.now)
    screen.paint("stays", "old", "+")
    return screen


def test_f21_only_a_button_that_is_new_or_has_moved_waits(screen):
    screen.paint("stays", "new", "old", "+")
    assert [screen.tap(key) for key in screen.targets] == ["counts", "unseen", "unseen", "counts"]
    assert [screen.tap("new", 0.59), screen.tap("new", 0.02)] == ["unseen", "counts"]


def test_f21_the_wait_starts_when_the_client_has_the_paint(screen):
    screen.paint("new", received=False)
    assert screen.tap("new", 5) == "unseen"
    screen.guard.received(screen.guard.paints)
    assert [screen.tap("new", 0.5), screen.tap("new", 0.2)] == ["unseen", "counts"]


def test_f21_a_tap_is_a_repeat_until_the_result_of_the_last_has_been_seen(screen):
    screen.guard.began(screen.targets["old"])
    assert [screen.tap("old", 5), screen.tap("stays")] == ["again", "counts"]
    screen.guard.ended(screen.targets["old"])
    screen.paint("stays", "old", "+")
    assert [screen.tap("old", 0.5), screen.tap("old", 0.2)] == ["again", "counts"]


def test_b05_a_button_under_a_sheet_takes_no_tap(screen):
    screen.paint("stays", covered=True)
    assert screen.tap("stays", 5) == "unseen"


def test_f21_a_stepper_counts_taps_that_outrun_its_redrawing(tmp_path):
    host = Host(tmp_path, prelude="").start()
    try:
        gm = WireConsole.at(host, "/bench")
        seed = lambda: int(gm.text().partition("Seed\n")[2].split("Seed: −\n")[1].split()[0])  # noqa: E731
        before, plus = seed(), gm.find("Seed: +")["content"]
        for _ in range(5):
            gm.fire(plus, "click", wait=False)
        gm.until(lambda: gm._count() == "taps 5, ignored 0", "five taps")
        assert seed() == before + 5
        gm.close()
    finally:
        host.kill()
    host.check_for_faults()
