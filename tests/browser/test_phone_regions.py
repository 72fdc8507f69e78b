"""What a phone's page does with the changes that it is sent."""

from contextlib import closing
from random import Random

from referee.games.ayla.rules.movement import March
from referee.games.ayla.rules.spending import Spend
from referee.games.concurrent.rules.orders import Orders
from referee.table.seats import claim
from tests.support.clients import HttpPhone, next_answer
from tests.support.devices import SMALL, Phone
from tests.support.link import Link
from tests.support.positions import bot_move, play_to, play_until, start
from tests.support.television import studio
from tests.support.wire import WireConsole

REGIONS = """() => sound.show() ?? Object.fromEntries(
    ["bar", "news", "seats", "position", "marks", "count", "form", "stage", "after", "actions", "menu"]
        .map(name => [name, document.getElementById(name).innerHTML.trim()]))"""
COUNTING_EDITS = """{ window.edits = 0;
    window.EventSource = class extends EventSource { constructor(url) { super(url);
        this.addEventListener("message", ({ data }) => (edits += "edits" in JSON.parse(data))) } } }"""


def test_edited_regions_equal_a_fresh_page_through_an_undo_a_dropped_link_and_a_restart(host, phone):
    with host.table() as reader, closing(Link(host)) as link:
        risk, ayla = start(reader, "risk", preset="classic"), start(reader, "ayla")
        play_until(reader, risk, lambda sitting: sitting.world.turn == 1)
        play_to(reader, ayla, March)
        seats = {
            game: {seat: f"/seat/{claim(reader, game, seat)}" for seat in ("red", "blue")}
            for game in (risk, ayla)
        }
        host.start()
        rng, fresh, phones = Random(1), phone(), {game: phone() for game in seats}
        for game, anna in phones.items():
            anna.context.add_init_script(COUNTING_EDITS)
            anna.open(link.origin + seats[game]["red"])

        def play(moves):
            for game in [*seats] * moves:
                seat, ask, answer = next_answer(reader, game, rng)
                assert HttpPhone(host, seats[game][seat]).send(do="answer", form=ask, answer=answer) is None

        def compare():
            for game, anna in phones.items():
                wanted = fresh.open(host.origin + seats[game]["red"]).page.evaluate(REGIONS)
                assert wanted["position"]
                anna.until(lambda a=anna, w=wanted: a.page.evaluate(REGIONS) == w, "what a fresh page has")

        def play_on():
            for anna in phones.values():
                anna.page.evaluate("dispatchEvent(new Event('online'))")
                anna.settle()
            play(3)
            compare()

        play(4)
        for game in seats:
            with closing(WireConsole.at(host, f"/game/{game}")) as gm:
                gm.tap("Undo")
        compare()
        link.cut()
        play(2)
        link.mend()
        play_on()
        host.restart()
        play_on()
        assert all(anna.page.evaluate("edits") > 3 for anna in phones.values())


def test_a_small_phone_has_its_first_choice_in_view_and_comes_back_to_it_from_a_list(table, browser):
    concurrent, ayla = start(table, "concurrent", 6), start(table, "ayla", 4)
    terrain = start(table, "terrain", preset="campaign")
    play_to(table, concurrent, Orders)
    play_until(table, ayla, lambda s: s.world.turn and isinstance(s.questions()[0].step, Spend))
    bot_move(table, terrain, Random(1))
    with studio(table) as host, closing((anna := Phone(browser, host, SMALL)).context):

        def in_view(key):
            box = anna.page.locator(f'main [data-key="{key}"]').bounding_box()
            return box["y"] >= 0 and box["y"] + box["height"] <= SMALL[1] - 56

        for game, key in [
            (terrain, "/Discard card 4"),
            (concurrent, "Each tap places/All"),
            (ayla, "Heavy infantry/+"),
        ]:
            anna.open(f"{host.origin}/seat/{claim(table, game, 'red')}")
            assert in_view(key), key
        # The province that is chosen already, so that the form doesn't turn a page.
        (chosen,) = table.screen(ayla, "red").in_hand.form.chosen
        anna.tap("Choose from a list", f"@{chosen}")
        assert in_view(key) and not anna.errors
