"""A player who taps again and again on one spot, before the answer comes and after it has.

The clocks that time the gaps are the test's own, so a loaded machine changes nothing.
"""

import os
import re
from contextlib import contextmanager

from tests.support.devices import TABLET, Console
from tests.support.frozen import thaw
from tests.support.hosting import Host

GAPS = (0.05, 0.25, 0.299)
"""So the taps come 0.05, 0.3 and 0.6 seconds after the first."""
IMPATIENCE = 3
"""Seconds after which a player who has seen nothing happen taps once more."""

_NOWHERE = "/nowhere"
_EVENT = b"\x00\x92\x03"
_PRELUDE = """
import os, referee.console.guard as guard
from flet.messaging.session import Session
guard.clock = lambda: os.stat({!r}).st_mtime
tally = open({!r}, "ab", 0)
dispatch, painted, received = Session.dispatch_event, guard.Guard.painted, guard.Guard.received
async def dispatching(*event):
    tally.write(b".")
    await dispatch(*event)
Session.dispatch_event = dispatching
guard.Guard.painted = lambda *paint: painted(*paint) and tally.write(b"?")
guard.Guard.received = lambda *paint: (received(*paint), tally.write(b"!"))
"""
"""The host tallies what it hears, so that the test moves the clock on only when nothing is on its way."""


class HurriedHost(Host):
    """A host with a game at every kind of step, whose console guards its taps by the test's clock."""

    def __init__(self, folder):
        self._clock, self._tally, self._now = folder / "clock", folder / "tally", 1000
        super().__init__(folder / "data", prelude=_PRELUDE.format(str(self._clock), str(self._tally)))
        thaw(self.folder)
        self._clock.touch()
        self.wait(0)

    def has_heard(self, events):
        return self._tally.read_bytes().count(b".") >= events

    def has_every_receipt(self):
        tally = self._tally.read_bytes()
        return tally.count(b"?") == tally.count(b"!")

    def wait(self, seconds):
        self._now += seconds
        os.utime(self._clock, (self._now, self._now))


@contextmanager
def running(host):
    try:
        yield host.start()
    finally:
        host.kill()
    host.check_for_faults()


def main_button(form):
    """The likeliest to be tapped: the button that stands out, or the last at the foot, or an answer."""
    usable = [button for button in form.buttons() if not button.refusal and not button.counter]
    listed = [button for button in usable if not button.key.startswith("@")]
    foot = [button for button in reversed(form.actions) if button in usable]
    answers = [button for button in listed if button.answer is not None]
    return next(iter([button for button in foot if button.tone == "primary"] + foot + answers + listed), None)


def tap_phone(phone, spot, *gaps):
    for gap in gaps:
        phone.page.evaluate("gap => { window.gap = gap }", gap * 1000)
        phone.page.mouse.click(*spot)
    phone.page.evaluate("window.gap = 1000")


def spot_of(locator):
    locator.evaluate("one => one.scrollIntoView({block: 'center'})")
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def hammer_phone(phone, link, spot):
    """First as on a slow link, where no answer has come, and then as on a quick one, where it has."""
    with link.slow():
        tap_phone(phone, spot, 1, *GAPS, IMPATIENCE)
    phone.settle()
    tap_phone(phone, spot, *GAPS)
    phone.settle()


class HurriedConsole(Console):
    """The only console of a `HurriedHost`, on a link of its own."""

    def __init__(self, browser, host, link):
        super().__init__(browser, host, TABLET)
        self.link, self._events = link, 0
        self.page.on("websocket", lambda socket: socket.on("framesent", self._note))
        self.open(link=f"{link.origin}/gm{_NOWHERE}?key={host.key}")

    def hammer(self, route, *keys):
        """Each button is tapped eight times, and must act once."""
        self._visit(route)
        before = self._counts()[0]
        for key in keys:
            self._hammer(key)
        self._visit(_NOWHERE)
        assert self._counts()[0] == before + len(keys), (route, keys)

    def _hammer(self, key):
        before, spot = self._counts()[0], self.reach(self.find(key), key)
        self.until(self.host.has_every_receipt, "the page's receipt")
        with self.link.slow():
            self._tap(spot, 1, *GAPS, IMPATIENCE)
        self.until(lambda: self._counts()[0] > before, f"an answer to {key!r}")
        self._tap(spot, *GAPS)

    def _tap(self, spot, *gaps):
        for gap in gaps:
            self.host.wait(gap)
            self.page.mouse.click(*spot)
        self.page.evaluate("new Promise(requestAnimationFrame)")
        self.until(lambda: self.host.has_heard(self._events), "the taps arriving")

    def _visit(self, route):
        """As by the browser's own history, which spares loading the console again."""
        self.page.evaluate(
            """route => { history.pushState({serialCount: 0, state: null}, "", route);
                dispatchEvent(new PopStateEvent("popstate", {state: history.state})) }""",
            f"/gm{route}",
        )
        self.until(lambda: self.find("Back to the start").count() == (route == _NOWHERE), route)

    def _counts(self):
        """How many taps the console has acted on, and how many it has ignored."""
        return [int(number) for number in re.findall(r"\d+", self.until(self._count, "the count"))]

    def _note(self, frame):
        self._events += frame.startswith(_EVENT)
