"""A tap on a phone counts once, for the screen that the finger saw."""

import json
from contextlib import closing

import pytest

from referee.engine.world import GM
from referee.games.registry import GAMES
from referee.table.seats import claim
from tests.support.clients import HttpPhone
from tests.support.devices import PHONE, Phone
from tests.support.hurry import GAPS, HurriedHost, hammer_phone, main_button, running, spot_of, tap_phone
from tests.support.link import Link
from tests.support.positions import play_until, start


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with running(HurriedHost(tmp_path_factory.mktemp("hurried"))) as host:
        yield host


@pytest.fixture
def reader(host):
    with host.table() as table:
        yield table


@pytest.fixture
def link(host):
    with closing(Link(host)) as link:
        yield link


@pytest.fixture
def anna(browser, host):
    """A phone that notes what it sends."""
    phone = Phone(browser, host, PHONE)
    phone.sent = {}

    def note(request):
        if request.method == "POST" and "/seat/" in request.url:
            phone.sent[request.post_data_json.get("nonce", len(phone.sent))] = request.post_data_json

    phone.page.on("request", note)
    yield phone
    phone.context.close()
    assert not phone.errors


def keyed(phone, key):
    return phone.page.locator(f"main [data-key={json.dumps(key, ensure_ascii=False)}]").first


def sit(phone, link, reader, game, seat="red"):
    phone.sent.clear()
    return phone.open(f"{link.origin}/seat/{claim(reader, game, seat)}")


def now(reader, game, seat="red"):
    reader.forget(game)
    return reader.screen(game, seat)


def asked_of_players(reader, rules):
    """Each of a game's frozen positions, with a player whom it asks."""
    for row in reader.journal.games():
        # Other tests start games here too. Only the frozen ones are named after a step.
        if row.rules == rules and "." in row.title:
            with reader.sitting(row.id) as sitting:
                seats = [q.ask.seat for q in sitting.questions() if not q.answered and q.ask.seat != GM]
            yield from ((row, seat) for seat in seats[:1])


@pytest.mark.parametrize("rules", GAMES)
def test_f21_b01_b02_b03_the_main_button_of_every_step_acts_once(anna, link, reader, rules):
    tried = 0
    for row, seat in asked_of_players(reader, rules):
        button = main_button(reader.screen(row.id, seat).in_hand.form)
        if button is None:
            continue
        sit(anna, link, reader, row.id, seat)
        if button.confirm:
            anna.tap(button.key)
        target = anna.page.locator("[data-confirmed]") if button.confirm else keyed(anna, button.key)
        hammer_phone(anna, link, spot_of(target))
        assert [sent["key"] for sent in anna.sent.values()] == [button.key], row.title
        assert anna.page.locator("dialog[open]").count() == 0, row.title
        assert reader.journal.game(row.id).entries <= row.entries + 1, row.title
        tried += 1
    # The open campaign asks its players only for their orders.
    assert tried >= (1 if rules == "campaign" else 2)


def at_the_orders(reader, players=2):
    game = start(reader, "concurrent", players)
    play_until(reader, game, lambda sitting: sitting.world.turn == 1)
    return game


def test_b01_unlock_never_stands_where_lock_stood(anna, link, reader):
    game = at_the_orders(reader)
    sit(anna, link, reader, game).tap("Spread")
    lock = keyed(anna, "Lock").bounding_box()
    anna.tap("Lock")
    unlock = anna.page.get_by_role("button", name="Unlock and change").bounding_box()
    assert unlock["y"] + unlock["height"] <= lock["y"]
    anna.tap("Unlock and change")
    assert not now(reader, game).in_hand.locked


def test_f21_a_button_that_somebody_else_brings_under_the_finger_waits_a_moment(anna, host, link, reader):
    game = start(reader, "risk", 2)
    play_until(reader, game, lambda s: s.questions()[0].step.saved_as == "risk.Deploy")
    with reader.sitting(game) as sitting:
        seat = sitting.questions()[0].ask.seat
    sit(anna, link, reader, game, seat)
    spot, form = spot_of(keyed(anna, "Spread the rest")), now(reader, game, seat).in_hand
    same_seat = HttpPhone(host, anna.page.url.removeprefix(link.origin))
    assert same_seat.send(do="take", form=now(reader, game, seat).errands[0].id) is None
    anna.sees("Back to the game")
    tap_phone(anna, spot, *GAPS)
    assert not anna.sent
    tap_phone(anna, spot, 0.1)
    anna.settle()
    assert now(reader, game, seat).in_hand.id == form.id


def test_f21_a_stepper_and_a_keypad_count_every_tap(anna, link, reader):
    def thrice(spot):
        anna.sent.clear()
        with link.slow():
            tap_phone(anna, spot, 1, 0.05)
        anna.settle()
        tap_phone(anna, spot, 0.05)
        anna.settle()
        assert len(anna.sent) == 3 and anna.page.locator("#toast").is_hidden()

    game = start(reader, "risk", 2)
    play_until(reader, game, lambda s: s.questions()[0].step.saved_as == "risk.Reinforce")
    with reader.sitting(game) as sitting:
        seat, entries = sitting.questions()[0].ask.seat, sitting.row.entries
    button = next(iter(reader.screen(game, seat).in_hand.form.places.values()))
    sit(anna, link, reader, game, seat).tap("Choose from a list", button.key)
    thrice(spot_of(keyed(anna, "Infantry/+1")))
    assert reader.journal.game(game).entries == entries + 3

    game = start(reader, "ayla", 2, table_dice=True)
    play_until(reader, game, lambda s: s.questions()[0].step.saved_as == "ayla.Exchange")
    with reader.sitting(game) as sitting:
        seat = sitting.questions()[0].ask.seat
    sit(anna, link, reader, game, seat).tap("Each die")
    thrice(spot_of(keyed(anna, "Face/7")))
    assert "7, 7, 7" in ", ".join(
        anna.page.eval_on_selector_all("[data-in-hand] .dice", "all => all.map(one => one.ariaLabel)")
    )


@pytest.mark.parametrize("trouble", ["late", "lost"])
def test_b04_f22_a_name_tapped_again_gets_its_seat(anna, link, reader, trouble):
    row = reader.row(start(reader, "aggression"))
    code = f"{link.origin}/join/{row.join_code}"
    anna.open(code)
    taken = lambda: now(reader, row.id).seats[0].claimed  # noqa: E731
    if trouble == "late":
        with link.slow():
            # From inside the page, since a test's own clicks wait for the reply.
            anna.page.evaluate("for (const at of [50, 450]) setTimeout(() => document.forms[0].submit(), at)")
            anna.page.wait_for_timeout(900)
        anna.page.wait_for_url("**/seat/**")
    else:
        link.lose_replies()
        anna.page.get_by_role("button", name="Anna").click()
        anna.until(taken, "the seat being taken")
        link.mend()
        anna.page = anna.context.new_page()
        anna.open(code)
    anna.settle()
    assert "Anna" in anna.page.locator("h1").inner_text()
    assert [seat.claimed for seat in now(reader, row.id).seats] == [True, False]


def test_b08_f23_after_ten_scans_the_newest_tab_works_and_an_old_one_does_at_a_touch(anna, host, reader):
    game = start(reader, "aggression")
    code = f"{host.origin}/join/{reader.row(game).join_code}"
    first = anna.join("Anna", code).page
    for _ in range(9):
        anna.page = anna.context.new_page()
        anna.open(code)
    for page in (anna.page, first):
        anna.page = page
        anna.tap("The log")
        anna.sees("Nothing has happened yet")
        assert page.locator("#resting").is_hidden()
    assert anna.context.pages[1].locator("#resting").is_visible()


def test_d05_f24_a_link_carried_to_another_browser_is_found_again_by_the_code(anna, phone, host, reader):
    code = f"{host.origin}/join/{reader.row(start(reader, 'aggression')).join_code}"
    seat = anna.join("Anna", code).page.url
    assert phone().open(seat).open(code).page.url == seat


def test_f21_by_a_real_clock_a_double_tap_opens_the_menu_and_leaves_it_open(phone, link, reader):
    anna = phone(real_clock=True, has_touch=True)
    anna.open(f"{link.origin}/seat/{claim(reader, start(reader, 'aggression'), 'red')}")
    x, y = spot_of(anna.page.get_by_role("button", name="More"))
    finger = anna.context.new_cdp_session(anna.page)
    # Stamped as a touch screen stamps them, so that they are 0.3 s apart whenever they are handled.
    later = anna.page.evaluate("Date.now() / 1000") + 5
    for at, is_open in ((later, True), (later + 0.3, True), (later + 1, False)):
        for kind in ("mousePressed", "mouseReleased"):
            press = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1, "timestamp": at}
            finger.send("Input.dispatchMouseEvent", press)
        assert anna.page.locator("dialog[open]").count() == is_open
