"""How soon a submission reaches every device, on loopback, and what the host's memory does.

python -m benchmarks.load [table [RUNS] | noisy | hall | soak [ACTIONS]]

table   60 actions of each game in turn, with 8 phones and the console. Phones without a seat look on.
        Release 1.0.0 and this tree take turns at it, three times or RUNS.
noisy   60 actions of AYLA, and the same again while one more phone asks for its page as fast as it can.
hall    20 games of AYLA, each with 6 players' phones and 2 onlookers', and a move every 2 seconds or so.
soak    The same hall, played flat out for 10,000 actions or ACTIONS, with a phone reconnecting every tenth.

The baseline is a bare event-stream echo with as many listeners. The clients share the machine with the host.
"""

import json
import sys
import threading
import time
from collections import defaultdict
from multiprocessing import get_context
from random import Random
from statistics import mean, median
from types import SimpleNamespace

import psutil

from benchmarks.rig import a_host, baselines, percentile, yardstick
from referee.engine.world import GM
from referee.table.seats import claim
from referee.table.table import Table
from tests.support.clients import HttpPhone, answer_as_gm, next_answer, request
from tests.support.hosting import Host
from tests.support.positions import start
from tests.support.wire import WireConsole

GAMES, PHONES, PAUSE, SECONDS, ACTIONS = 20, 8, 2.0, 30, 60
TABLES = {"ayla": 6, "concurrent": 8, "risk": 6, "aggression": 2, "terrain": 2}
RUNS, EVERY_GAME = 3, "8 phones and the console"


class Group:
    """The devices around one table."""

    def __init__(
        self, host: Host, reader: Table, rules: str, players: int, seed: int, console: bool = False
    ) -> None:
        self.host, self.reader, self.rng, self.console = host, reader, Random(seed), None
        self.rules, self.players, self.phones, self.times = rules, players, [], []
        self.with_console, self.sizes = console, []
        self.start()

    def leave(self) -> None:
        for phone in self.phones:
            phone.hang_up()
        if self.console:
            self.console.close()

    def start(self) -> None:
        self.leave()
        game = self.game = start(self.reader, self.rules, self.players)
        seats = [seat.seat for seat in self.reader.screen(game, None).seats]
        bases = [f"/seat/{claim(self.reader, game, seat)}" for seat in seats]
        bases += [f"/screen/{self.reader.journal.game(game).screen_code}"] * (PHONES - len(seats))
        self.phones = [HttpPhone(self.host, base, keep_bytes=self.with_console).listen() for base in bases]
        self.by_seat = dict(zip(seats, self.phones, strict=False))
        if self.with_console:
            self.console = WireConsole.at(self.host, f"/game/{game}")

    def move(self) -> None:
        if (coming := next_answer(self.reader, self.game, self.rng)) is None:
            self.start()
            return
        seat, ask, answer = coming
        self.take_bytes()
        if seat == GM:
            answer_as_gm(self.reader, self.game, self.console)
            began = self.console.sent_at
        else:
            began = time.perf_counter()
            assert self.by_seat[seat].send(do="answer", form=ask, answer=answer) is None
        self.time_since(began)
        self.sizes += [self.take_bytes()] if self.console else []

    def take_bytes(self) -> list[float]:
        """The kilobytes that the phones and the console have been sent since this was last asked."""
        sizes = []
        for devices in (self.phones, [self.console]) if self.console else ():
            sizes.append(sum(len(part) for device in devices for part in device.received) / 1000)
            for device in devices:
                device.received.clear()
        return sizes

    def time_since(self, began: float) -> None:
        for phone in self.phones:
            phone.until(lambda phone=phone: phone.updated_at > began, "the update")
        arrivals = [phone.updated_at for phone in self.phones]
        if console := self.console:
            console.until(lambda: console.patched_at > began, "the update")
            arrivals.append(console.patched_at)
        self.times.append(1000 * (max(arrivals) - began))


class Echo(Group):
    def __init__(self, host: Host, room: int, listeners: int) -> None:
        self.rng, self.console, self.times = Random(room), None, []
        self.phones = [HttpPhone(host, f"/echo/{room}", keep_bytes=False).listen() for _ in range(listeners)]

    def move(self) -> None:
        began = time.perf_counter()
        self.phones[0].send(said=began)
        self.time_since(began)


def at_a_clubs_pace(groups: list[Group], pause: float) -> list[float]:
    def play(group: Group) -> None:
        while time.monotonic() < end:
            time.sleep(group.rng.uniform(0.25, 1.75) * pause)
            group.move()

    end = time.monotonic() + SECONDS / (3 if isinstance(groups[0], Echo) else 1)
    threads = [threading.Thread(target=play, args=(group,)) for group in groups]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    return [took for group in groups for took in group.times]


def report(name: str, times: list[float], note: str = "") -> None:
    print(
        f"{name:<34}{len(times):>8}{median(times):>8.1f}{percentile(times, 0.95):>8.1f}   {note}", flush=True
    )


def megabytes(host: Host) -> float:
    return psutil.Process(host.process.pid).memory_info().rss / 1e6


def one_of_each() -> dict[str, tuple[list[float], list[list[float]]]]:
    """Run in either version's tree."""
    times = {}
    with a_host() as host, host.table() as reader:
        host.start()
        for rules, players in TABLES.items():
            group = Group(host, reader, rules, players, 0, console=True)
            for _ in range(ACTIONS):
                group.move()
                time.sleep(0.02)
            group.leave()
            times[rules] = group.times, group.sizes
    return times


def table() -> None:
    # Not at the top, since the release runs this file too.
    from benchmarks.release import ROOT, release_tree, run_in

    with baselines() as echo:
        report("Echo, 9 listeners", at_a_clubs_pace([Echo(echo, 0, PHONES + 1)], 0.25))
    then, now, sizes = defaultdict(list), defaultdict(list), defaultdict(list)
    with release_tree() as release:
        for _ in range(int(sys.argv[-1]) if "table" in sys.argv and sys.argv[-1].isdigit() else RUNS):
            for tree, times in ((release, then), (ROOT, now)):
                for rules, (taken, sent) in json.loads(run_in(tree, "-P", __file__, "one-of-each")).items():
                    sizes["Now" if tree == ROOT else "1.0.0"] += sent
                    times[f"  {rules}"] += taken
                    times[EVERY_GAME] += taken
    for name in sorted(now):
        was = median(then[name]), percentile(then[name], 0.95)
        ratios = median(now[name]) / was[0], percentile(now[name], 0.95) / was[1]
        note = "1.0.0: {:.1f} and {:.1f}, so {:.2f} and {:.2f} times".format(*was, *ratios)
        report(name, now[name], f"{note}; target: 0.5" if name == EVERY_GAME else note)
    for version, sent in sizes.items():
        phones, console = map(mean, zip(*sent, strict=True))
        print(f"{version}: a move sends {phones:.0f} KB to the 8 phones, and {console:.0f} to the console.")


def pester(port: int, path: str) -> None:
    while True:
        request(SimpleNamespace(port=port), "GET", path)


def noisy(host: Host, reader: Table) -> None:
    for name, pestering in (("8 quiet phones", False), ("8 phones and a noisy one", True)):
        group = Group(host, reader, "ayla", 6, 0)
        noise = get_context("spawn").Process(target=pester, args=(host.port, group.phones[-1].base))
        if pestering:
            noise.start()
            time.sleep(5)
        for _ in range(ACTIONS):
            group.move()
            time.sleep(0.02)
        if pestering:
            noise.kill()
        group.leave()
        report(name, group.times)


def hall(host: Host, reader: Table) -> None:
    with baselines() as echo:
        report("Echo, 160 listeners", at_a_clubs_pace([Echo(echo, n, PHONES) for n in range(GAMES)], PAUSE))
    times = at_a_clubs_pace([Group(host, reader, "ayla", 6, n) for n in range(GAMES)], PAUSE)
    report("20 games and 160 phones", times, f"target: 250; {megabytes(host):.0f} MB, target 300")


def soak(host: Host, reader: Table) -> None:
    groups, memory = [Group(host, reader, "ayla", 6, n) for n in range(GAMES)], []
    actions = int(sys.argv[-1]) if sys.argv[-1].isdigit() else 10_000
    for action in range(1, actions + 1):
        group = groups[action % GAMES]
        group.move()
        if action % 10 == 0:
            phone = group.rng.choice(group.rng.choice(groups).phones)
            phone.hang_up()
            phone.listen()
        if action % 1_000 == 0:
            memory.append(f"{megabytes(host):.0f}")
    times = [took for group in groups for took in group.times]
    report(
        f"Flat out, {actions // 10:,} reconnections",
        times,
        f"MB after each 1,000 actions: {' '.join(memory)}",
    )


def main() -> None:
    print(f"Summing 300,000 squares takes this Python {yardstick():.0f} ms just now.")
    print(f"{'Milliseconds to the last device':<34}{'actions':>8}{'median':>8}{'95th':>8}")
    asked = sys.argv[1:] or ["table", "noisy", "hall", "soak"]
    if "table" in asked:
        table()
    for part in (noisy, hall, soak):
        if part.__name__ in asked:
            with a_host() as made, made.table() as shared:
                part(made.start(), shared)


if __name__ == "__main__":
    if sys.argv[1:] == ["one-of-each"]:
        print(json.dumps(one_of_each()))
    else:
        main()
