"""The room's screen: playback in a real browser, and putting a game on it from the console."""

import io
from contextlib import closing
from random import Random

import pytest
import zxingcpp
from PIL import Image

from referee.engine.narration import Line
from referee.engine.world import GM
from referee.screens.map_layers import position_layer
from referee.table.notes import add_comment
from referee.table.seats import claim, rename
from tests.browser.test_aggression import BOARD, HUB
from tests.browser.test_seat_pages import serious
from tests.support.devices import PHONE, Phone
from tests.support.link import Link
from tests.support.mail import sign, under_way
from tests.support.positions import bot_move, start
from tests.support.television import TV, Television, before_the_reveal, resolve_round, studio

LISTENING = """{ window.received = ""; window.voices = 0;
    const Source = EventSource, start = AudioScheduledSourceNode.prototype.start;
    window.EventSource = class extends Source { constructor(url) { super(url);
        this.addEventListener("message", ({ data }) => (received += data)) } };
    AudioScheduledSourceNode.prototype.start = function (at) { voices++; start.call(this, at) } }"""
SHOWS_MAP = """svg => { const layers = document.querySelectorAll("#layers > svg");
    const wanted = layers[0].cloneNode();
    wanted.innerHTML = '<use href="#ground"/>' + svg;
    return layers.length === 1 && layers[0].innerHTML === wanted.innerHTML }"""


def shows_the_true_position(tv):
    screen = tv.host.table.screen(tv.game, None)
    drawn = tv.page.evaluate(SHOWS_MAP, position_layer(screen.board, screen.scene))
    return drawn and screen.headline in tv.text() and not tv.page.locator("#act > *").count()


def test_a_round_plays_back_truly_through_an_undo_and_a_dropped_link(table, browser):
    game = before_the_reveal(table, 3)
    rename(table, game, "blue", "<img src=x> Wilhelmina Featherstonehaugh-Cholmondeley III")
    with studio(table) as host, closing(Link(host)) as link:
        tv, anna = Television(browser, host, device_scale_factor=0.5), Phone(browser, host, PHONE)
        with closing(tv.context), closing(anna.context):
            for device in (tv, anna):
                device.context.add_init_script(LISTENING)
            tv.show(game, link.origin)
            anna.open(f"{host.origin}/seat/{claim(table, game, 'red')}").tap(
                "More", "Chime when it is my turn"
            )
            anna.until(lambda: anna.page.evaluate("voices") == 2, "the chime")
            anna.tap("Close")
            table.announce(game, Line(text="MARKED-SECRET", depth="headline", to=["red"], until_end=True))
            annas_log = "fetch(`${document.body.dataset.base}/log`).then(answer => answer.text())"
            assert "MARKED-SECRET" in anna.page.evaluate(annas_log)
            bot_move(table, game, Random(1))
            for showing in tv.shots():
                tv.seek(showing.seconds)
                assert not tv.cut_off()
            assert shows_the_true_position(tv)
            assert tv.page.evaluate("voices") == 0

            resolve_round(table, game)
            tv.reaches(tv.playback.now().serial)
            tv.seek(0.4)
            tv.sees("Battle 1 of")
            assert not tv.page.locator(".stamp").is_visible()
            table.undo(game, GM, table.screen(game, GM).undo[0])
            assert not list(tv.shots())
            assert shows_the_true_position(tv)

            tv.tap("Sound")
            tv.playback.hold_back(True)
            chimes = anna.page.evaluate("voices")
            resolve_round(table, game)
            anna.sees("Watch the big screen")
            assert anna.page.evaluate("voices") == chimes
            thrown = []
            for showing in tv.shots():
                tv.seek(showing.seconds)
                assert not tv.cut_off()
                thrown += tv.page.eval_on_selector_all(".handful", "all => all.map(one => one.ariaLabel)")
                if showing.shot.battle[0] == 2 or showing.shot.tally:
                    assert not serious(tv.page)
                if showing.shot.battle[0] == 3:
                    link.cut()
                    tv.sees("Reconnecting")
                    link.mend()
            journal = [throw for line in table.log(game, None, 1)[0].lines for throw in line.dice]
            assert thrown == [f"{one.die.name}: {', '.join(map(str, one.faces))}" for one in journal]
            assert shows_the_true_position(tv)
            assert tv.page.evaluate("voices") > 20
            assert "Battle 1 of" in tv.page.evaluate("received")
            assert "MARKED-SECRET" not in tv.page.evaluate("received") + tv.page.content()
            anna.sees("Your turn")
            assert anna.page.evaluate("voices") == chimes + 2

            add_comment(table, game, "red", "I was robbed. " * 700, None, "")
            tv.sees("Anna writes")
            tv.until(lambda: not tv.cut_off(), "the longest comment fit")
            tv.page.set_viewport_size({"width": 1920, "height": 1080})
            tv.until(lambda: not tv.cut_off(), "everything fit")
            tv.sees("On the table")
            whole_map = tv.page.locator("#camera").bounding_box()
            tv.page.emulate_media(reduced_motion="reduce")
            tv.playback.replay()
            tv.reaches(tv.playback.now().serial)
            assert tv.page.locator(".stamp").is_visible()
            assert tv.page.locator("#camera").bounding_box()["width"] < whole_map["width"] * 1.2
            assert not tv.errors + anna.errors


def test_a_treaty_wears_its_parties_badges_and_the_standings_stay_on_one_page(table, browser):
    game = under_way(table, "concurrent", 3)
    for seat in ("red", "blue", "green"):
        claim(table, game, seat)
    with studio(table) as host:
        tv = Television(browser, host, device_scale_factor=0.5)
        with closing(tv.context):
            tv.show(game)
            for others, badges in ((["blue", "green"], 0), (["blue"], 2)):
                sign(table, game, "red", *others)
                assert [tv.page.locator(".herald .badge").count() for _ in tv.shots()] == [badges]
            pages = tv.page.evaluate(
                "document.querySelector('.pages').pages.map(page => page.map(one => one.textContent).join())"
            )
            assert any("Treaties in force" in page for page in pages)
            assert [page.count(" / 26") for page in pages if "First to" in page] == [3]


@pytest.mark.long
def test_the_gm_puts_a_game_on_a_television_and_runs_its_playback(host, console, phone):
    with host.table() as table:
        game = start(table, "aggression", board=BOARD, modes=["phone", "computer"])
        join = table.row(game).join_code
    host.start()
    tv, gm = phone(TV), console().open(f"/game/{game}")
    tv.page.goto(host.origin)
    assert not serious(tv.page)
    code = tv.page.locator("#code").text_content()
    gm.tap("More", "The television")
    gm.fill("Its four letters", "aaaa")
    gm.tap("Show it")
    gm.sees("No television is showing AAAA")
    gm.fill("Its four letters", code.lower())
    gm.tap("Show it")
    tv.page.wait_for_url("**/screen/**")
    tv.settle()
    (scanned,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(tv.page.screenshot())))
    assert scanned.text == f"{host.origin}/join/{join}"
    anna = phone().join("Anna", scanned.text)
    tv.until(lambda: "Scan to join" not in tv.text(), "the code go")

    gm.tap("Slow", "Hold results back")
    anna.tap_place(BOARD, HUB)
    anna.tap("Troops/5")
    tv.sees("Anna places")

    def paused():
        """On a busy machine, the replay may be over before the second tap."""
        gm.tap("Replay the last move", "Pause")
        tv.page.wait_for_timeout(500)
        return "paused" in tv.text().lower()

    tv.until(paused, "it pause")
    gm.tap("Skip all")
    tv.sees("Waiting for Anna")


def test_the_television_shows_two_pages_of_a_long_to_do_list_and_counts_the_rest(table, browser):
    game = before_the_reveal(table, 3)
    with studio(table) as host, closing((tv := Television(browser, host)).context):
        tv.show(game)
        pages = tv.page.evaluate("document.querySelector('#chores .pages').pages.map(p => p.length)")
        assert len(pages) == 2 and not tv.cut_off()
        tv.sees("42 to do")
        tv.sees(f"{42 - sum(pages)} more")
