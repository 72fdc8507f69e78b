"""Devices that hold one link share a drawing, but never one that began before they asked."""

import asyncio
import json
import threading
from types import SimpleNamespace

import pytest

from referee.engine.errors import Refusal
from referee.phones.canvas import Canvas, Drawer, Drawn
from referee.phones.stream import Stream
from referee.phones.visitors import Visitor
from referee.table.watching import Watchers

LONG = "\n".join(f"<p>Line {n}</p>" for n in range(200))


class Counting(Canvas):
    """Each drawing waits for leave to end."""

    def __init__(self, table=None, game="game"):
        super().__init__(table or SimpleNamespace(watchers=Watchers()), Visitor(game, None, "code"), None)
        self.count, self.begun, self.may_end = 0, threading.Semaphore(0), threading.Semaphore(0)
        self.fault = None

    def draw(self):
        self.count += 1
        self.begun.release()
        assert self.may_end.acquire(timeout=20)
        if self.fault:
            raise self.fault
        return Drawn({"count": str(self.count), "long": f"{LONG}\n{self.count}"})

    async def drawing(self):
        assert await asyncio.to_thread(self.begun.acquire, timeout=20)


async def event(events):
    return json.loads((await asyncio.wait_for(anext(events), 20)).removeprefix(b"data: "))


def test_those_who_ask_during_a_drawing_share_the_next():
    async def counts_seen(canvas):
        drawer, seen = Drawer(), asyncio.Queue()
        drawer.ask(canvas, seen.put_nowait)
        await canvas.drawing()
        for _ in range(3):
            drawer.ask(canvas, seen.put_nowait)
        canvas.may_end.release(9)
        return [(await seen.get()).regions["count"] for _ in range(4)]

    assert asyncio.run(counts_seen(Counting())) == ["1", "2", "2", "2"]


@pytest.mark.parametrize("fault", [Refusal("Reissued"), ValueError("A bug")])
def test_one_links_trouble_leaves_the_others_drawn(fault):
    async def results(broken, sound):
        drawer, seen = Drawer(), asyncio.Queue()
        for canvas in (broken, sound):
            canvas.may_end.release()
            drawer.ask(canvas, seen.put_nowait)
        return await seen.get(), await seen.get()

    broken = Counting()
    broken.fault = fault
    first, second = asyncio.run(results(broken, Counting()))
    assert first is fault
    assert second.regions["count"] == "1"


def test_a_slow_game_holds_up_no_other():
    async def drawn_meanwhile(slow, quick):
        seen = asyncio.Queue()
        Drawer().ask(slow, print)
        await slow.drawing()
        quick.may_end.release()
        Drawer().ask(quick, seen.put_nowait)
        drawn = await asyncio.wait_for(seen.get(), 10)
        slow.may_end.release()
        return drawn

    assert asyncio.run(drawn_meanwhile(Counting(), Counting(game="other"))).regions["count"] == "1"


def test_a_tap_is_acknowledged_only_with_a_drawing_that_began_after_it():
    async def told(canvas):
        stream = Stream(canvas, Drawer())
        events = stream.events("")
        first = asyncio.create_task(event(events))
        await canvas.drawing()
        canvas.table.watchers.wake("game")
        stream.acknowledge("tap")
        canvas.may_end.release()
        before = await first
        canvas.may_end.release()
        after = await event(events)
        await events.aclose()
        return [(one["regions"]["count"], one["done"]) for one in (before, after)]

    assert asyncio.run(told(Counting())) == [("1", ""), ("2", "tap")]


@pytest.mark.parametrize("edits", [False, True])
def test_only_a_page_that_asks_for_edits_is_sent_them(edits):
    async def second_event(canvas):
        events = Stream(canvas, Drawer(), edits=edits).events("")
        canvas.may_end.release(2)
        assert (await event(events))["regions"]["long"] == f"{LONG}\n1"
        canvas.table.watchers.wake("game")
        second = await event(events)
        await events.aclose()
        return second

    whole = {"regions": {"count": "2", "long": f"{LONG}\n2"}, "done": ""}
    edited = {"regions": {"count": "2"}, "edits": {"long": [*range(200), "2"]}, "done": ""}
    assert asyncio.run(second_event(Counting())) == (edited if edits else whole)
