"""Taps and scrolls for a whole four-player AYLA turn with real dice, against release 1.0.0.

python -m benchmarks.ayla_taps [phone|tablet|taps] [TURN ...]

The GM enters everything on the console, in Chromium. The moves are the bots', and both releases start from
the same stored game. Each is driven by its shortest way, and both must end in the position that the moves
lead to. Bringing a button into view is one scroll, however far it is. Moving about the map is not counted.
With `taps` there is no browser, so it is quick, and counts no scrolls.
"""

import json
import os
import shutil
import sys
from collections import Counter
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from benchmarks.release import ROOT, release_tree, run_in
from benchmarks.rig import a_host
from referee.boards.shipped import shipped_board
from referee.drawing.hit import centre
from referee.table.ticks import use_physical_board
from tests.support.devices import PHONE, TABLET, Console, launch
from tests.support.wire import WireConsole

TARGET = 0.25
BOARD = shipped_board("ayla")
NAMES = {"red": "Anna", "blue": "Ben", "green": "Cleo", "yellow": "Dev"}
PARTS = {
    "Income": "Income, unrest and desertion",
    "Unrest": "Income, unrest and desertion",
    "Desertion": "Income, unrest and desertion",
    "Desert": "Income, unrest and desertion",
    "Spend": "Spending",
    "March": "Moving",
    "Cross": "Moving",
}
# Painting the map takes most of the time. Left blank, it has the same size and takes the same taps.
_BLANK_MAP = """import referee.console.map_view as view
drawing = view.Drawing
view.Drawing = lambda width, height, body: drawing(width, height, "")"""
_CLEAR = """one => { const box = one.getBoundingClientRect();
    const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    return box.height > 20 && (one.contains(top) || top === one.parentNode) }"""


class InBrowser(Console):
    def rest(self):
        """Until the screen is still."""
        self.page.wait_for_timeout(250)

    def offers(self, key):
        return bool(self.find(key).count())

    def in_view(self, key):
        return self.offers(key) and self.find(key).evaluate(_CLEAR)

    def tap_province(self, place):
        self.tap("Show the whole map")
        self.rest()
        self.tap_place(BOARD, place)

    def close(self):
        self.context.close()


class Unpainted(WireConsole):
    def rest(self):
        pass

    def offers(self, key):
        return self.find(key) is not None

    def in_view(self, key):
        return True

    def tap_province(self, place):
        self.tap_map(BOARD, *centre(BOARD, place))


class Gm:
    """Enters moves in release 1.0.0, and counts the cost."""

    def __init__(self, console, moves):
        self.console, self.moves, self.part = console, list(moves), ""
        self.taps, self.scrolls = Counter(), Counter()

    def play(self):
        while self.moves:
            move = self.moves.pop(0)
            self.part = PARTS.get(move["step"], "Melee")
            self.take_seat(move["seat"] if move["covered"] else None)
            getattr(self, move["step"].lower(), self.results)(move)

    def tap(self, *keys):
        for key in keys:
            self.scrolls[self.part] += not self.console.in_view(key)
            self.console.tap(key)
            self.taps[self.part] += 1
            self.console.rest()

    def tap_place(self, place):
        self.console.tap_province(place)
        self.taps[self.part] += 1
        self.console.rest()

    def offers(self, key):
        return self.console.offers(key)

    def take_seat(self, seat):
        if seat and f"{NAMES[seat]}'s own screen" in self.console.text():
            return
        if self.offers("Hand back"):
            self.tap("Hand back")
        if seat:
            self.tap(f"hand {seat}", "uncover")

    def results(self, move):
        self.tap(*move["results"])

    def income(self, move):
        digits = f"{move['faces'][0][0] % 100:02}"
        self.tap(f"Tens/{digits[0]}0", f"Units/{digits}")

    def unrest(self, move):
        self.income(move)

    def desert(self, move):
        self.tap(*(f"card/{card}" for card in move["cards"]))

    def spend(self, move):
        for key in move["keys"]:
            if key.startswith("@"):
                self.tap_place(key[1:])
            else:
                self.tap(key)
        self.tap("Lock in")

    def march(self, move):
        order = move["answer"]
        if order["do"] == "end":
            return self.tap("End moves")
        if order["do"] != "go on":
            self.pick_force(order["origin"])
        if order["do"] == "ambush" or (order["do"] == "cross" and "|" not in order["origin"]):
            self.tap_place(order["target"])
        self.pick_stands(move)
        if order["do"] in ("ambush", "step back"):
            return self.tap(order["do"].capitalize())
        return self.cross(order, self.moves.pop(0))

    def pick_force(self, place):
        if self.offers("Halt here"):
            self.tap("Halt here")
        self.tap_place(place)

    def pick_stands(self, move):
        wanted = Counter(move["answer"]["stands"])
        going = len(move["ready"]) if move["answer"]["do"] == "go on" else move["room"]
        if move["answer"]["do"] == "go on" and wanted == Counter(move["ready"][: move["room"]]):
            return
        for index, kind in enumerate(move["ready"]):
            if (wanted[kind] > 0) != (index < going):
                self.tap(f"stand {index + 1}")
            wanted[kind] -= 1

    def cross(self, order, roll):
        if order["do"] == "go on":
            self.tap_place(order["target"])
        else:
            self.tap(next(key for key in ("Cross", "Attack", "Try again") if self.offers(key)))
        self.tap(f"Face/{roll['faces'][0][0] % 10}")

    def fighton(self, move):
        if move["answer"]["do"] == "retreat":
            return self.tap("Retreat" if self.offers("Retreat") else "Break off")
        if self.moves[0]["step"] != "StandFast":
            return self.fight_on(both=False)
        refuge = self.moves.pop(0)["answer"]["retreat_to"]
        if not refuge:
            return self.fight_on(both=True)
        self.tap("Fight on")
        return self.tap("Retreat") if self.offers("Retreat") else self.tap_place(refuge)

    def fight_on(self, both):
        """With hindsight: a fight that nobody is going to leave takes one tap for all of its rounds."""
        end = next(n for n, move in enumerate(self.moves) if move["step"] == "March")
        words = [move for move in self.moves[:end] if "answer" in move]
        if not words or any(
            m["answer"].get("do") == "retreat" or m["answer"].get("retreat_to") for m in words
        ):
            return self.tap("Both fight on" if both else "Fight on")
        self.moves[:end] = [move for move in self.moves[:end] if move not in words]
        return self.tap("Both fight on until this many attackers are left/None" if both else "To the end")


class GmToday(Gm):
    def take_seat(self, seat):
        """A cover may be up already. If it is somebody else's, putting it away costs a tap."""
        if self.offers("uncover"):
            if seat and f"{NAMES[seat]}'s paper slip" in self.console.text():
                return self.tap("uncover")
            self.tap("Not now")
        return super().take_seat(seat)

    def income(self, move):
        self.results(move)

    def desertion(self, move):
        others = [result for result in move["results"] if not result.endswith("/Nobody deserts")]
        if others == move["results"] or not self.offers("The rest"):
            return self.results(move)
        return self.tap(*others, "The rest")

    def cross(self, order, roll):
        result = roll["results"][0].rpartition("/")[2]
        self.tap(f"{result}/{order['target']}" if order["do"] == "go on" else result)

    def fight_on(self, both):
        """The next round's hits are on the form already."""


def count(open_console, kind, code, stored, turn):
    with a_host() as host:
        shutil.copytree(stored, host.folder, dirs_exist_ok=True)
        if code == ROOT:
            # Ticking the list is not counted in either release, and its button covers a corner of the map.
            with host.table() as table:
                use_physical_board(table, turn["game"], False)
        host.prelude = f"{_BLANK_MAP}\n{host.prelude if code == ROOT else ''}"
        host.start(cwd=code, env=os.environ | {"PYTHONPATH": str(code)})
        with closing(open_console(host, f"/game/{turn['game']}")) as console:
            gm = kind(console, turn["moves"])
            console.rest()
            gm.play()
        host.kill()
        with host.table() as table, table.sitting(turn["game"]) as sitting:
            reached = sitting.world.model_dump(mode="json")
    for fact in ("turn", "provinces", "hung", "realms", "unrest"):
        assert reached[fact] == turn["ends"][fact], f"The position differs in its {fact}"
    return gm


@contextmanager
def consoles(device):
    if device == "taps":
        yield partial(Unpainted.at, size=PHONE, keep_bytes=False)
        return
    size = {"phone": PHONE, "tablet": TABLET}[device]
    with sync_playwright() as playwright:
        browser = launch(playwright)
        yield lambda host, route: InBrowser(browser, host, size).open(route)


def main(device="phone", *turns):
    totals = {}
    with TemporaryDirectory() as folder, release_tree() as release, consoles(device) as open_console:
        for number in turns or ("2", "4", "6"):
            stored = Path(folder, number)
            turn = json.loads(run_in(release, ROOT / "benchmarks/ayla_turn.py", stored, number, number))
            for name, kind, code in (("1.0.0", Gm, release), ("Now", GmToday, ROOT)):
                gm = count(open_console, kind, code, stored, turn)
                print(
                    f"Turn {number}, {name}: {gm.taps.total()} taps, {gm.scrolls.total()} scrolls", flush=True
                )
                taps, scrolls = totals.setdefault(name, (Counter(), Counter()))
                taps.update(gm.taps)
                scrolls.update(gm.scrolls)
    for part in totals["Now"][0]:
        costs = (f"{name} {taps[part]} + {scrolls[part]}" for name, (taps, scrolls) in totals.items())
        print(f"{part}, taps + scrolls: {', '.join(costs)}")
    before, now = (taps.total() + scrolls.total() for taps, scrolls in totals.values())
    print(f"In all: {before} in 1.0.0, {now} now. {1 - now / before:.1%} fewer (target {TARGET:.0%}).")


if __name__ == "__main__":
    main(*sys.argv[1:])
