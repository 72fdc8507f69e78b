"""First loads in Chromium at 390×844, 20 Mbit/s, 20 ms of latency and a quarter of the CPU, with cold caches.

python -m benchmarks.first_load [phones|console]

The baselines are a minimal HTML page with the same one tap, and an empty Flet page served in the same way.
"""

import sys
import time
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from benchmarks.rig import a_host, baselines
from referee.games.registry import GAMES
from tests.support.devices import PHONE, Console, Device, Phone, launch
from tests.support.games import start_short
from tests.support.hosting import Host
from tests.support.positions import play_until

RUNS, CONSOLE_RUNS = 5, 3
_NETWORK = {"offline": False, "latency": 20, "downloadThroughput": 2_500_000, "uploadThroughput": 2_500_000}


def throttled(device: Device) -> list[int]:
    """Slow a device down, and give the list that will hold the bytes of each response."""
    sizes: list[int] = []
    session = device.context.new_cdp_session(device.page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", _NETWORK)
    session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    session.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    return sizes


def scan_to_seated(browser: Browser, host: Host, link: str) -> tuple[float, int]:
    """Until the seat's page is live and can be tapped. The bytes include the map, which follows."""
    phone = Phone(browser, host, PHONE)
    sizes, began = throttled(phone), time.perf_counter()
    phone.page.goto(link)
    phone.page.get_by_role("button", name="Anna").click()
    phone.page.wait_for_selector('body[data-live="1"]')
    took = time.perf_counter() - began
    phone.page.wait_for_function("() => document.getElementById('ground')?.hasChildNodes() ?? true")
    phone.page.wait_for_timeout(200)
    phone.context.close()
    return took, sum(sizes)


def console_load(browser: Browser, host: Host, link: str) -> tuple[float, int]:
    console = Console(browser, host, PHONE)
    sizes, began = throttled(console), time.perf_counter()
    console.open(link=link)
    took = time.perf_counter() - began
    console.context.close()
    return took, sum(sizes)


def medians(runs: list[tuple[float, int]]) -> tuple[float, float]:
    return median(took for took, _ in runs), median(size for _, size in runs) / 1000


def report_phones(browser: Browser, host: Host, echo: Host, links: dict[str, list[str]]) -> None:
    minimal, _ = medians([scan_to_seated(browser, echo, f"{echo.origin}/minimal") for _ in range(RUNS)])
    print("Targets: a ratio of 2, and 60 KB, or 120 with a map")
    print(f"{'Scan to seated':<22}{'seconds':>8}{'ratio':>7}{'KB':>8}")
    print(f"{'A minimal HTML page':<22}{minimal:>8.2f}")
    for rules, mine in links.items():
        took, size = medians([scan_to_seated(browser, host, link) for link in mine])
        print(f"{rules:<22}{took:>8.2f}{took / minimal:>7.2f}{size:>8.1f}", flush=True)


def report_console(browser: Browser, host: Host, echo: Host) -> None:
    pages = {"An empty Flet page": f"{echo.origin}/flet/", "The console": host.links["Console"]}
    runs = [[console_load(browser, host, link) for link in pages.values()] for _ in range(CONSOLE_RUNS + 1)]
    # The first run, in which each server compresses its files, is left out.
    loads = [medians(list(column)) for column in zip(*runs[1:], strict=True)]
    print(f"\n{'First load':<22}{'seconds':>8}{'ratio':>7}{'KB':>8}   target: ratio 1.1")
    for name, (took, size) in zip(pages, loads, strict=True):
        print(f"{name:<22}{took:>8.2f}{took / loads[0][0]:>7.2f}{size:>8.0f}")


def main(parts: list[str]) -> None:
    with a_host() as host, baselines() as echo, sync_playwright() as playwright:
        links: dict[str, list[str]] = {rules: [] for rules in GAMES}
        with host.table() as table:
            for rules in [*GAMES] * RUNS:
                game = start_short(table, rules)
                play_until(table, game, lambda s: s.world.turn >= 1 and s.questions()[0].ask.seat != "gm")
                links[rules].append(f"{host.origin}/join/{table.journal.game(game).join_code}")
        host.start()
        browser = launch(playwright, webgl=True)
        if "phones" in parts:
            report_phones(browser, host, echo, links)
        if "console" in parts:
            report_console(browser, host, echo)


if __name__ == "__main__":
    main(sys.argv[1:] or ["phones", "console"])
