"""Phones without a browser: plain HTTP against the real server, keeping every byte that they are sent."""

import asyncio
import html
import json
import re
import socket
import threading
import time
from contextlib import suppress
from functools import partialmethod
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlsplit

import httpx
from pydantic_core import to_json

from referee.engine.asks import Decision
from referee.engine.world import GM
from tests.support.hosting import HOSTNAME, PATIENCE


def request(host, method, path, body=None, headers=None):
    """(status, headers, text) of one request."""
    connection = HTTPConnection("127.0.0.1", host.port, timeout=60)
    try:
        connection.request(method, path, body, headers or {})
        reply = connection.getresponse()
        return reply.status, reply.headers, reply.read().decode(errors="replace")
    finally:
        connection.close()


class InProcess:
    """Requests straight to an app, for a test that must reach into its table or its clock."""

    def __init__(self, app):
        self._link = httpx.ASGITransport(app)

    def request(self, method, path, **options):
        async def sent():
            async with httpx.AsyncClient(transport=self._link, base_url=f"http://{HOSTNAME}") as client:
                return await client.request(method, path, **options)

        return asyncio.run(sent())

    get, post = partialmethod(request, "GET"), partialmethod(request, "POST")


class HttpPhone:
    def __init__(self, host, base, *, keep_bytes=True):
        self.host, self.base, self.regions, self.received = host, base, {}, []
        self.dead, self.updates, self.updated_at = False, 0, 0.0
        self._changed, self._keep_bytes, self._socket = threading.Condition(), keep_bytes, None

    @classmethod
    def join(cls, host, row, seat, **options):
        status, headers, _ = request(host, "POST", f"/join/{row.join_code}/{seat}")
        assert status == 303
        return cls(host, urlsplit(headers["location"]).path, **options)

    def get(self, path=""):
        status, _, text = self._paced("GET", self.base + path)
        self.received.append(text)
        return status, text

    def send(self, **sent):
        """The error's text, or None if the host acknowledged it."""
        status, _, text = self._paced("POST", self.base, to_json(sent))
        self.received += [text] if self._keep_bytes else []
        return None if status == 200 else json.loads(text)["error"]

    def _paced(self, *arguments):
        while (reply := request(self.host, *arguments))[0] == 429:
            time.sleep(0.05)
        return reply

    def listen(self):
        before = self.updates
        while True:
            connection = HTTPConnection("127.0.0.1", self.host.port)
            connection.request("GET", f"{self.base}/events?edits=1")
            self._socket, reply = connection.sock, connection.getresponse()
            if reply.status != 429:
                break
            connection.close()
            time.sleep(0.05)
        assert reply.status == 200, reply.read()
        threading.Thread(target=self._read, args=(reply,), daemon=True).start()
        self.until(lambda: self.updates > before, "the first screen")
        return self

    def hang_up(self):
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        self._socket.close()

    def until(self, done, what):
        with self._changed:
            assert self._changed.wait_for(done, PATIENCE), f"Never saw {what}:\n{self.text()}"

    def sees(self, words):
        self.until(lambda: words in self.text(), repr(words))

    def text(self):
        return html.unescape(re.sub(r"<[^>]*>", " ", " ".join(self.regions.values())))

    def _take(self, event):
        for name, edit in event.get("edits", {}).items():
            old = self.regions[name].split("\n")
            self.regions[name] = "\n".join(old[line] if isinstance(line, int) else line for line in edit)
        self.regions |= event["regions"]

    def _read(self, reply):
        with reply, suppress(OSError, HTTPException, ValueError):
            for line in reply:
                arrived = time.perf_counter()
                with self._changed:
                    self.received += [line.decode()] if self._keep_bytes else []
                    self.dead = self.dead or line.startswith(b"event: dead")
                    if line.startswith(b"data: {"):
                        self._take(json.loads(line[6:]))
                        self.updates, self.updated_at = self.updates + 1, arrived
                    self._changed.notify_all()


def next_answer(reader, game, rng, habit=""):
    """(seat, ask id, a bot's answer), from a second table that only reads the host's database."""
    reader.forget(game)
    with reader.sitting(game) as sitting:
        question = next((q for q in sitting.questions() if not q.answered), None)
        if question is None:
            return None
        answer = {"by": "app"}
        if isinstance(question.ask, Decision):
            answer = sitting.game.bot_answer(sitting.world, question.step, question.key, rng, habit)
        return question.ask.seat, sitting.ask_id(question), answer


def answer_as_gm(reader, game, console):
    """Give the GM's pending answer, by the button that the form offers first."""
    covered = reader.screen(game, GM).umpiring
    form = reader.screen(game, GM, uncovered=covered).in_hand.form
    buttons = [b for b in form.buttons() if b.answer is not None and not b.refusal]
    button = next((button for button in buttons if button.tone == "primary"), buttons[0])
    keys = [button.key, *(["confirm"] if button.confirm else [])]
    console.tap(*(["The true map", *keys, "Cover"] if covered else keys))
