"""A traced board of 255 territories, beside the same board as centre points.

python -m benchmarks.traced_board

It times taps on two consoles in turn, weighs the seat's page, and times a game's taps during a tracing.
"""

import re
import time
from random import Random
from statistics import median
from urllib.parse import urljoin

import httpx

from benchmarks.rig import a_host, percentile
from referee.boards import edits
from referee.boards.model import Board
from referee.boards.suggest import shared_borders
from referee.boards.tracing.trace import trace
from referee.club import boards
from referee.drawing.hit import centre
from referee.store.photos import photo_of
from referee.table.seats import claim
from tests.support.boards import big_board
from tests.support.drawn_maps import crazy_paving
from tests.support.hosting import Host
from tests.support.positions import play_until, start
from tests.support.wire import WireConsole

TAPS = 30


def timed(console: WireConsole, board: Board, place: str) -> float:
    console.tap_map(board, *centre(board, place))
    return 1000 * (console.patched_at - console.sent_at)


def weigh(link: str) -> tuple[float, float]:
    """KB of the page, its map, and its scripts and styles: as sent, and unpacked."""
    with httpx.Client(trust_env=False, follow_redirects=True) as client:
        page = client.get(link)
        assets = set(re.findall(r'(?:src|href)="([^"]+\.(?:js|css)[^"]*)"', page.text))
        links = [f"{link}/map", *(urljoin(link, asset) for asset in assets)]
        replies = [page, *(client.get(each).raise_for_status() for each in links)]
    return sum(r.num_bytes_downloaded for r in replies) / 1000, sum(len(r.content) for r in replies) / 1000


def main() -> None:
    picture = crazy_paving(big_board())
    photo = photo_of(picture)
    traced = trace(edits.link(big_board(), big_board().borders, "none").changed(picture=photo.id), picture)
    traced = edits.link(traced, shared_borders(traced), "border")
    both = {"centre points": edits.drop_outlines(traced), "traced": traced}
    with a_host() as host, host.table() as reader:
        reader.club.keep_photo(photo.id, photo.jpeg)
        key, games = boards.save_board(reader.club, both["centre points"]), {}
        for name, board in both.items():
            games[name] = start(reader, "concurrent", 4, ["tablet"] * 3 + ["phone"], board=board)
            play_until(reader, games[name], lambda sitting: sitting.world.turn == 1)
        seats = {name: claim(reader, game, "yellow") for name, game in games.items()}
        host.start()
        consoles = {
            name: WireConsole.at(host, f"/game/{game}", keep_bytes=False) for name, game in games.items()
        }
        rng, times = Random(1), {}
        for doing in ("look", "order"):
            for _ in range(TAPS):
                for name, board in both.items():
                    places = list(board.at)
                    if doing == "order":
                        reader.forget(games[name])
                        form = reader.screen(games[name], "red").in_hand.form
                        places = [
                            place for place, button in form.places.items() if not button.refusal
                        ] or places
                    times.setdefault((name, doing), []).append(
                        timed(consoles[name], board, rng.choice(places))
                    )
            for console in consoles.values() if doing == "look" else ():
                console.tap("hand red", "uncover")
        print(f"{'':<16}{'look, ms':>10}{'order, ms':>11}{'page, KB':>10}{'unpacked':>10}")
        for name in both:
            look, order = (median(times[name, doing]) for doing in ("look", "order"))
            sent, unpacked = weigh(f"{host.local}/seat/{seats[name]}")
            print(f"{name:<16}{look:>10.0f}{order:>11.0f}{sent:>10.0f}{unpacked:>10.0f}")
        print("target: traced within a fifth of centre points, and a page of 200 KB")
        during_a_tracing(host, key, f"{host.local}/seat/{seats['traced']}/changes")


def during_a_tracing(host: Host, key: str, link: str) -> None:
    editor = WireConsole.at(host, f"/boards/{key}", keep_bytes=False)
    with httpx.Client(trust_env=False) as client:

        def answer() -> float:
            # Any quicker, and the host would refuse it.
            time.sleep(0.05)
            return 1000 * client.get(link).raise_for_status().elapsed.total_seconds()

        idle, busy = [answer() for _ in range(30)], []
        editor.tap("Trace the borders")
        while not editor.find("Trace again"):
            busy.append(answer())
    for name, times in (("idle", idle), ("during a tracing", busy)):
        print(
            f"a phone's request, {name}: median {median(times):.0f} ms, 95th {percentile(times, 0.95):.0f} ms"
        )


if __name__ == "__main__":
    main()
