"""Playing from home, through nginx with https and a path, configured as the manual says."""

import re

import pytest

from referee.table.notes import add_note
from tests.browser.test_concurrent import dealt, deploy, lock
from tests.history.helpers import snap
from tests.support.hosting import HOSTNAME, free_port
from tests.support.nginx import documented_site, find_nginx, nginx
from tests.support.positions import arrange, start

pytestmark = pytest.mark.skipif(not find_nginx(), reason="nginx is not installed")


def behind(host, site, tmp_path):
    port = free_port()
    host.origin = f"https://{HOSTNAME}:{port}/referee"
    return nginx(site, tmp_path / "nginx", port, host.port)


def test_f28_a_round_is_played_from_home_behind_a_proxy_under_a_path(host, console, phone, tmp_path):
    with host.table() as table:
        game = start(table, "concurrent", 3, ["phone", "phone", "computer"])
        arrange(table, game, dealt)
        add_note(table, game, "The front", photo=snap())
    with behind(host, documented_site(), tmp_path):
        host.start("--proxy", "127.0.0.1")
        gm = console(ignore_https_errors=True, permissions=["clipboard-read", "clipboard-write"])
        anna, ben = phone(ignore_https_errors=True), phone(ignore_https_errors=True)
        failed = []
        for device in (gm, anna, ben):
            device.page.on("response", lambda r: r.status == 404 and failed.append(r.url))
        link = gm.open(f"/lobby/{game}").scan()
        assert link.startswith(f"{host.origin}/join/")
        anna.join("Anna", link)
        assert gm.follow("screen").url.startswith(f"{host.origin}/screen/")
        ben.page.goto(f"{host.origin}/tv")
        gm.fill("Its four letters", ben.page.locator("#code").text_content())
        gm.tap("Show it")
        ben.page.wait_for_url(f"{host.origin}/screen/*")

        gm.tap("Playing from home", "Close joining", "3 days", "Reveal and resolve by itself")
        anna.sees(re.compile(r"(2 d 23|3 d 0) h"))
        ben.open(link).sees("Joining is closed")
        assert "/seat/" in anna.open(link).page.url
        gm.tap("Link: Ben", "Copy the link")
        ben.open(gm.until(lambda: gm.page.evaluate("navigator.clipboard.readText()"), "the copied link"))
        assert {(c["secure"], c["path"]) for d in (gm, anna, ben) for c in d.context.cookies()} == {
            (True, "/referee"),  # The television's ticket.
            (True, "/referee/gm"),
            (True, "/referee/join"),
        }

        anna.tap("The log")
        anna.sees("The GM makes a link to Ben's seat")
        anna.page.locator("#sheet img").scroll_into_view_if_needed()
        anna.until(lambda: anna.page.locator("#sheet img").evaluate("one => one.naturalWidth"), "the photo")
        anna.tap("Close")
        gm.context.close()
        for player, home in ((anna, "China"), (ben, "Ukraine")):
            deploy(player, home)
        lock(anna)
        ben.tap("Lock")
        anna.sees("Round 2")

        for page, shows in (("gazette", "Back to the game"), ("workshop", "Anna")):
            anna.page.goto(f"{anna.open(link).page.url}/{page}")
            anna.sees(shows)
            hrefs = anna.page.eval_on_selector_all("a[href]", "all => all.map(one => one.href)")
            assert hrefs and all(href.startswith(host.origin) for href in hrefs)
        assert not failed


@pytest.mark.long
def test_f28_a_proxy_that_forwards_no_name_or_address_still_seats_a_player(host, console, phone, tmp_path):
    site = re.sub(r".*proxy_set_header (Host|X-Forwarded).*\n", "", documented_site())
    with host.table() as table:
        game = start(table, "concurrent", 3)
    with behind(host, site, tmp_path):
        host.start()
        anna = phone(ignore_https_errors=True).join("Anna")
        console(ignore_https_errors=True).open(f"/game/{game}").tap("Deal")
        anna.sees("Starting armies")
