"""Safari's engine, as WebKitGTK on a virtual screen. Standard library only, since scripts/test.py uses it."""

import base64
import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path

PACKAGES = ["webkit2gtk-driver", "xvfb", "xauth"]


def find_webkit():
    browsers = sorted(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"))
    return str(browsers[0]) if browsers and all(map(shutil.which, ["WebKitWebDriver", "xvfb-run"])) else None


class WebKit:
    """One window, driven over WebDriver."""

    def __init__(self, port, patience):
        self._port, self._patience, self._session = port, patience, ""
        options = {"binary": find_webkit(), "args": ["--automation"]}
        asked = {"capabilities": {"alwaysMatch": {"webkitgtk:browserOptions": options}}}
        self._session = "/" + self.call("POST", "", asked)["sessionId"]

    def call(self, method, path, body=None):
        connection = HTTPConnection("127.0.0.1", self._port, timeout=2 * self._patience)
        try:
            connection.request(method, f"/session{self._session}{path}", body and json.dumps(body))
            reply = connection.getresponse()
            value = json.load(reply)["value"]
        finally:
            connection.close()
        assert reply.status == 200, value
        return value

    def open(self, link, size):
        self.call("POST", "/window/rect", {"width": size[0], "height": size[1]})
        self.call("POST", "/url", {"url": link})

    def run(self, script, *arguments):
        return self.call("POST", "/execute/sync", {"script": script, "args": arguments})

    def until(self, script, *arguments):
        deadline = time.monotonic() + self._patience
        while not (result := self.run(script, *arguments)):
            assert time.monotonic() < deadline, (
                script,
                arguments,
                self.run("return document.body.innerText"),
            )
            time.sleep(0.1)
        return result

    def sees(self, words):
        self.until("return document.body.innerText.includes(arguments[0])", words)

    def tap(self, selector, on_map=None):
        """With the real pointer, after the pause in which a tap would be taken for a bounce."""
        self.until("return !!document.querySelector(arguments[0])", selector)
        self.run("document.querySelector(arguments[0]).scrollIntoView({block: 'center'})", selector)
        time.sleep(0.8)
        middle = """const box = document.querySelector(arguments[0]).getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 2]"""
        point = """const matrix = document.querySelector(arguments[0]).getScreenCTM();
            const at = new DOMPoint(...arguments[1]).matrixTransform(matrix);
            return [at.x, at.y]"""
        x, y = map(round, self.run(point if on_map else middle, selector, on_map))
        moves = [{"type": "pointerMove", "x": x, "y": y}]
        moves += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.call("POST", "/actions", {"actions": [{"type": "pointer", "id": "finger", "actions": moves}]})

    def screenshot(self):
        return base64.b64decode(self.call("GET", "/screenshot"))


@contextmanager
def webkit(home, port, patience):
    # Under LANG=C.UTF-8 the browser names no real language, and Flutter never starts.
    variables = {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "en_GB.UTF-8"}
    variables |= {"DBUS_SESSION_BUS_ADDRESS": "disabled:", "NO_AT_BRIDGE": "1", "TMPDIR": str(home)}
    screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x1024x24"]
    driver = subprocess.Popen(
        [*screen, "WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"],
        env=variables,
        start_new_session=True,
    )
    try:
        deadline = time.monotonic() + patience
        while not _answers(port):
            assert driver.poll() is None and time.monotonic() < deadline, "WebKit's driver never started."
            time.sleep(0.1)
        yield WebKit(port, patience)
    finally:
        os.killpg(driver.pid, signal.SIGTERM)
        driver.wait()


def _answers(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
