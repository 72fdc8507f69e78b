"""Devices that hold one link share a drawing, but never one that began before they asked."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from referee.phones import stream
from referee.phones.stream import Canvas, Drawn
from referee.phones.visitors import Visitor


class Counting(Canvas):
    def __init__(self):
        super().__init__(None, Visitor("game", None, "code"), None)
        self.count, self.begun, self.may_end = 0, threading.Event(), threading.Event()

    def draw(self):
        self.count += 1
        self.begun.set()
        self.may_end.wait()
        return Drawn({}, move=self.count)


@pytest.mark.parametrize("one_hangs_up", [False, True])
def test_those_who_ask_during_a_drawing_share_the_next(monkeypatch, one_hangs_up):
    async def moves_seen(canvas):
        first = asyncio.create_task(canvas.drawn())
        await asyncio.to_thread(canvas.begun.wait)
        later = [asyncio.create_task(canvas.drawn()) for _ in range(3)]
        await asyncio.sleep(0)
        if one_hangs_up:
            later.pop().cancel()
            await asyncio.sleep(0.01)
        canvas.may_end.set()
        return (await first).move, {drawn.move for drawn in await asyncio.gather(*later)}

    with ThreadPoolExecutor(1) as drawer:
        monkeypatch.setattr(stream, "_DRAWERS", drawer)
        assert asyncio.run(moves_seen(Counting())) == (1, {2})
