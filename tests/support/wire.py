"""The console without Flutter: a client that speaks Flet's own protocol and keeps every byte it is sent.

Painting is what makes the console slow in a test browser, so whatever needs no pixels uses this.
"""

import socket
import threading
import time

import httpx
import msgpack
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.hosting import PATIENCE

_REGISTER, _PATCH, _EVENT, _PROPERTIES, _CALL, _CRASH = range(1, 7)
_REPLACE, _ADD, _REMOVE, _MOVE = range(4)


class NativeSocket:
    """The framing of a packaged app, which talks to its Python over a local socket."""

    def __init__(self, port):
        self._socket = socket.create_connection(("127.0.0.1", port))
        self._file = self._socket.makefile("rb")

    def send(self, packet):
        self._socket.sendall(len(packet).to_bytes(4, "little") + packet)

    def __iter__(self):
        while header := self._file.read(4):
            yield self._file.read(int.from_bytes(header, "little"))

    def close(self):
        self._socket.shutdown(socket.SHUT_RDWR)
        self._socket.close()


def console_socket(host, **options):
    cookies = httpx.get(f"{host.local}/gm/?key={host.key}", trust_env=False).cookies
    headers = {"cookie": "; ".join(f"{name}={value}" for name, value in cookies.items())}
    options = {"additional_headers": headers, "origin": host.local} | options
    options |= {"max_size": None, "proxy": None, "compression": None}
    return connect(f"ws://127.0.0.1:{host.port}/gm/ws", **options).__enter__()


def controls_in(tree):
    if isinstance(tree, dict):
        if "_i" in tree:
            yield tree
        tree = list(tree.values())
    for part in tree if isinstance(tree, list) else ():
        yield from controls_in(part)


class WireConsole:
    def __init__(self, link, route="/", size=(1024, 768), *, keep_bytes=True):
        self._link, self._changed, self._keep_bytes = link, threading.Condition(), keep_bytes
        self.page, self.received, self.crashes, self.calls, self.patched_at = {}, [], [], [], 0.0
        self.taps, self.arguments = 0, {}
        page = {
            "route": route,
            "width": size[0],
            "height": size[1],
            "web": not isinstance(link, NativeSocket),
        }
        self._send(_REGISTER, {"session_id": "", "page_name": "gm", "page": page | {"platform": "linux"}})
        threading.Thread(target=self._listen, daemon=True).start()
        self.until(self._count, "the console")

    @classmethod
    def at(cls, host, route="/", **options):
        return cls(console_socket(host), route, **options)

    def close(self):
        self._link.close()

    def until(self, done, what):
        with self._changed:
            found = self._changed.wait_for(done, PATIENCE)
            assert found, f"Never saw {what}. Among {self.keys()}:\n{self.text()}"
            return found

    def text(self):
        with self._changed:
            fields = ("value", "label", "semantics_label")
            found = (control.get(name) for control in controls_in(self.page) for name in fields)
            return "\n".join(words for words in found if isinstance(words, str))

    def sees(self, words):
        self.until(lambda: words.casefold() in self.text().casefold(), repr(words))

    def keys(self):
        with self._changed:
            return [control["identifier"] for control in controls_in(self.page) if "identifier" in control]

    def find(self, key):
        return next((c for c in reversed([*controls_in(self.page)]) if c.get("identifier") == key), None)

    def tap(self, *keys):
        for key in keys:
            inside = controls_in(self.until(lambda key=key: self.find(key), repr(key)))
            control = next(
                control for control in inside if control.get("on_click") or control.get("on_change")
            )
            self.fire(control, "click" if control.get("on_click") else "change")

    def tap_map(self, board, x, y):
        area = self.until(lambda: self.find("map"), "the map")["content"]
        scale = next(control for control in controls_in(area) if "src" in control)["width"] / board.width
        at = {"x": x * scale, "y": y * scale}
        self.fire(area, "tap_up", {"k": "touch", "l": at, "g": at})

    def fill(self, label, words):
        def field():
            fields = [control for control in controls_in(self.page) if control["_c"] == "TextField"]
            return next((field for field in reversed(fields) if field.get("label") == label), None)

        found = self.until(field, repr(label))
        target, found["value"] = found["_i"], words
        self._send(_PROPERTIES, {"id": target, "props": {"value": words}})
        self._send(_EVENT, {"target": target, "name": "change", "data": words})

    def fire(self, control, name, data=None, wait=True):
        with self._changed:
            before = self._count()
        self.sent_at = time.perf_counter()
        self._send(_EVENT, {"target": control["_i"], "name": name, "data": data})
        self.taps += 1
        self.until(lambda: not wait or self._count() != before, "an answer to the tap")

    def set(self, control, **properties):
        self._send(_PROPERTIES, {"id": control["_i"], "props": properties})

    def reply(self, control, call):
        self._send(_CALL, {"control_id": control, "call_id": call, "result": None, "error": None})

    def _count(self):
        return next((key for key in reversed(self.keys()) if key.startswith("taps ")), None)

    def _send(self, action, body):
        self._link.send(b"\0" + msgpack.packb([action, body]))

    def _listen(self):
        try:
            for packet in self._link:
                arrived = time.perf_counter()
                action, body = msgpack.unpackb(packet[1:], strict_map_key=False)
                with self._changed:
                    self.received += [packet] if self._keep_bytes else []
                    self._take(action, body)
                    self.patched_at = arrived
                    self._changed.notify_all()
        except (ConnectionClosed, OSError):
            pass

    def _take(self, action, body):
        if action == _REGISTER:
            self.page = body["page_patch"]
        elif action == _CRASH:
            self.crashes.append(body["message"])
        elif action == _CALL:
            self.calls.append(body["name"])
            self.arguments[body["name"]] = body.get("args")
            self.reply(body["control_id"], body["call_id"])
        elif action == _PATCH:
            self._patch(next(c for c in controls_in(self.page) if c["_i"] == body["id"]), *body["patch"])

    @staticmethod
    def _patch(control, tree, *operations):
        paths = {}

        def index(node, path):
            paths[node[0]] = path
            for part, child in node[1].items() if len(node) > 1 else ():
                index(child, [*path, part])

        def holder(number):
            found = control
            for part in paths[number]:
                found = found.setdefault(part, []) if isinstance(found, dict) else found[part]
            return found

        index(tree, [])
        for kind, number, key, *rest in operations:
            within = holder(number)
            if kind in (_REMOVE, _MOVE):
                value = within.pop(key) if isinstance(within, list) else within.pop(key, None)
                if kind == _REMOVE:
                    continue
                within, key, rest = holder(rest[0]), rest[1], [value]
            if kind != _REPLACE and isinstance(within, list):
                within.insert(key, rest[0])
            else:
                within[key] = rest[0]
