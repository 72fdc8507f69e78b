"""Names that run right to left, a host that is away, and what phones' browsers do differently."""

import re
from contextlib import closing

import pytest

from referee.drawing.direction import MARK
from referee.table.opening import Entrant, new_game
from referee.table.seats import claim
from tests.support.devices import TABLET, Phone
from tests.support.link import Link
from tests.support.positions import play_until, start
from tests.support.wire import WireConsole

NAMES = ("אנה", "عمر", "דוד")

# For each name, whether the next figure or name on its line is painted to its right.
IN_ORDER = """names => {
    const found = [], walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const boxOf = (node, at) => { const range = new Range();
        range.setStart(node, at);
        range.setEnd(node, at + 1);
        return range.getBoundingClientRect() };
    const pairs = new RegExp(`(${names.join("|")})[^\\\\p{L}\\\\d]*(?=\\\\d|${names.join("|")})`, "gu");
    for (let node; (node = walker.nextNode()); )
        for (const match of node.data.matchAll(pairs)) {
            const name = boxOf(node, match.index), next = boxOf(node, match.index + match[0].length);
            if (name.width && Math.abs(name.y - next.y) < 8) found.push([node.data, next.x > name.x]);
        }
    return found }"""


def test_g01_f26_figures_stay_beside_names_that_run_right_to_left(shared_host, reader, browser):
    entrants = [Entrant(seat, name) for seat, name in zip(("red", "blue", "green"), NAMES, strict=True)]
    game = new_game(reader, "concurrent", entrants)
    play_until(reader, game, lambda sitting: sitting.world.turn == 3)
    seat, room = f"/seat/{claim(reader, game, 'red')}", f"/screen/{reader.row(game).screen_code}"
    device = Phone(browser, shared_host, TABLET)
    with closing(device.context):
        for path in (room, f"{seat}/log", f"{seat}/gazette"):
            device.page.goto(shared_host.origin + path)
            pairs = device.page.evaluate(IN_ORDER, NAMES)
            while path.endswith("/log") and (more := device.page.locator("[data-open^='log?']")).count():
                device.page.goto(f"{shared_host.origin}{seat}/{more.get_attribute('data-open')}")
                pairs += device.page.evaluate(IN_ORDER, NAMES)
            assert pairs and not [words for words, in_order in pairs if not in_order], path
    with closing(WireConsole.at(shared_host, f"/game/{game}")) as gm:
        gm.sees(f"Waiting for {NAMES[0]}{MARK}, {NAMES[1]}{MARK}")


@pytest.mark.long
def test_g02_the_console_says_that_the_host_is_away_and_comes_back_by_itself(host, console):
    with closing(Link(host)) as link:
        host.start()
        gm = console().open(link=f"{link.origin}/gm/?key={host.key}")
        notice = gm.page.get_by_text("Waiting for the host")
        tries = []
        gm.page.on("websocket", lambda socket: tries.append(socket))
        link.cut()
        notice.wait_for()
        # Each further try would double Flet's wait.
        for _ in range(3):
            gm.page.wait_for_event("requestfailed")
        assert len(tries) == 1
        link.mend()
        notice.wait_for(state="hidden")
        gm.until(lambda: gm.find("Dice tray").count() and "Working" not in gm.text(), "the first page")
        gm.tap("Dice tray")

        link.go_silent()
        gm.page.mouse.click(*gm.reach(gm.find("Back"), "Back"))
        notice.wait_for()


def test_p17_a_browser_that_is_too_old_is_told_so(host, phone):
    with host.table() as table:
        link = f"{host.origin}/seat/{claim(table, start(table, 'aggression'), 'red')}"
    host.start()
    new = phone().open(link)
    assert "too old" not in new.text()
    new.context.add_init_script("delete window.HTMLDialogElement")
    new.open(link).sees("It needs Safari 15.4")


def test_p18_p19_a_field_keeps_its_focus_through_a_redraw_and_the_room_plays_a_film(host, phone):
    with host.table() as table:
        game = start(table, "ayla", table_dice=True)
        play_until(table, game, lambda sitting: sitting.questions()[0].step.saved_as == "ayla.Exchange")
        with table.sitting(game) as sitting:
            seat, code = sitting.questions()[0].ask.seat, sitting.row.screen_code
        link = f"{host.origin}/seat/{claim(table, game, seat)}"
    host.start()
    anna = phone().open(link)
    anna.tap("Each die")
    field = anna.page.get_by_label(re.compile("type them"))
    field.evaluate("one => { one.focus(); one.onblur = () => (window.dropped = true) }")
    anna.page.evaluate("document.querySelector('.prompt').id = 'old'")
    anna.page.keyboard.type("7")
    anna.page.locator("#old").wait_for(state="detached")
    anna.page.keyboard.type("8")
    assert (field.input_value(), anna.page.evaluate("window.dropped")) == ("78", None)

    anna.open(f"{host.origin}/screen/{code}")
    anna.until(lambda: anna.page.locator("video").evaluate("one => !one.paused"), "the film playing")
