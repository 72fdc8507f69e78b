"""What a phone must fetch to take its seat."""

from contextlib import closing

from referee.games.registry import GAMES
from tests.support.devices import PHONE, Phone
from tests.support.games import start_short
from tests.support.television import studio


def test_a_seats_first_load_is_within_60_kb_or_120_with_a_map(table, browser):
    too_heavy = {}
    with studio(table) as host:
        for rules in GAMES:
            game, phone, sizes = start_short(table, rules), Phone(browser, host, PHONE), []
            with closing(phone.context):
                network = phone.context.new_cdp_session(phone.page)
                network.send("Network.enable")
                network.on("Network.loadingFinished", lambda e, to=sizes: to.append(e["encodedDataLength"]))
                phone.join("Anna", f"{host.origin}/join/{table.row(game).join_code}")
                mapped = table.screen(game, None).board is not None
                phone.until(lambda sizes=sizes, mapped=mapped: len(sizes) >= 2 + mapped, "every response")
            if sum(sizes) > (120_000 if mapped else 60_000):
                too_heavy[rules] = sizes
    assert not too_heavy
