"""Chromium as a player's phone and as the GM's console. Both count their taps, and wait for each."""

import io
import json
import re
import time
from contextlib import contextmanager

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from referee.drawing.hit import centre
from tests.support.chrome import find_chrome
from tests.support.hosting import HOSTNAME, PATIENCE

PHONE, TABLET, SMALL = (390, 844), (1024, 768), (320, 568)

_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {HOSTNAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]

# The page's clock moves only when a finger comes down, by `window.gap`. So a test needn't wait out the pause
# that guards against a second tap, and one that taps twice has its gap however loaded the machine is.
_CLOCK = """{ let now = 0;
    window.gap = 1000;
    performance.now = () => now;
    Object.defineProperty(Event.prototype, "timeStamp", { get: () => now });
    addEventListener("pointerdown", () => (now += gap), true);
    addEventListener("click", (event) => event.detail || (now += gap), true); }"""

expect.set_options(timeout=PATIENCE * 1000)


def launch(playwright, webgl=False):
    """With no browser to be found, Playwright's own is used."""
    # With no GPU, Flutter paints faster by itself than through emulated WebGL.
    painting = [] if webgl else ["--disable-gpu", "--disable-3d-apis"]
    return playwright.chromium.launch(executable_path=find_chrome(), args=[*_FLAGS, *painting])


class Device:
    def __init__(self, browser, host, size, dark=False, **options):
        self.host, self.taps, self.errors = host, 0, []
        viewport = {"width": size[0], "height": size[1]}
        scheme = "dark" if dark else "light"
        self.context = browser.new_context(viewport=viewport, color_scheme=scheme, **options)
        self.context.set_default_timeout(PATIENCE * 1000)
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))

    @contextmanager
    def budget(self, taps):
        before = self.taps
        yield
        assert self.taps - before <= taps

    def shot(self, path, **options):
        self.page.wait_for_timeout(400)
        self.page.screenshot(path=path, **options)

    def until(self, done, what):
        deadline = time.monotonic() + PATIENCE
        while not (result := done()):
            assert time.monotonic() < deadline, f"Never saw {what}. On screen:\n{self.text()}"
            self.page.wait_for_timeout(40)
        return result

    def sees(self, words):
        """Wait for some words, or a compiled pattern, to show."""
        pattern = words if isinstance(words, re.Pattern) else re.compile(re.escape(words), re.IGNORECASE)
        return self.until(lambda: pattern.search(self.text()), repr(words))

    def text(self):
        raise NotImplementedError


class Phone(Device):
    def __init__(self, *arguments, real_clock=False, newcomer=False, **options):
        super().__init__(*arguments, **options)
        if not newcomer:
            self.context.add_init_script('try { localStorage.learnt = "off" } catch {}')
        if not real_clock:
            self.context.add_init_script(_CLOCK)

    def open(self, link):
        self.page.goto(link)
        if "/join/" not in self.page.url:
            self.settle()
        return self

    def join(self, name, link=None):
        self.open(link or self.host.links["Join"])
        self.page.get_by_role("button", name=name).click()
        self.taps += 1
        self.page.wait_for_url("**/seat/**")
        self.settle()
        return self

    def settle(self):
        self.page.wait_for_selector('body[data-live="1"]:not([data-busy="1"]):not(:has(#ground:empty))')

    def text(self):
        return self.page.locator("body").inner_text()

    def keys(self):
        return self.page.eval_on_selector_all("main [data-key]", "all => all.map(one => one.dataset.key)")

    def tap(self, *keys):
        """By a button's key, or else its name. "confirm" agrees to a question."""
        for key in keys:
            keyed = self.page.locator(f":is(main, #mail) [data-key={json.dumps(key, ensure_ascii=False)}]")
            named = self.page.get_by_role("button", name=key, exact=True)
            folded = self.page.locator("summary").get_by_text(key, exact=True)
            button = (
                self.page.locator("[data-confirmed]") if key == "confirm" else keyed.or_(named).or_(folded)
            )
            self.until(button.count, f"{key!r} among {self.keys()}")
            button.first.click()
            self.taps += 1
            self.settle()

    def tap_map(self, x, y):
        """In board units. A place that is out of view is brought back first, which isn't counted."""
        where = """([x, y]) => { const map = document.getElementById("map");
            map.scrollIntoView({block: "nearest"});
            const at = new DOMPoint(x, y).matrixTransform(map.getScreenCTM());
            return map.contains(document.elementFromPoint(at.x, at.y)) ? [at.x, at.y] : null }"""
        if not self.page.evaluate(where, [x, y]):
            self.page.locator("#zoom").click()
        self.page.mouse.click(*self.page.evaluate(where, [x, y]))
        self.taps += 1
        self.settle()

    def tap_place(self, board, *places):
        for place in places:
            self.tap_map(*centre(board, place))

    def fill(self, label, words):
        self.page.get_by_label(label).fill(words)


class Console(Device):
    def open(self, route=None, link=None):
        routed = route and f"{self.host.origin}/gm{route}?key={self.host.key}"
        self.page.goto(link or routed or self.host.links["Console"])
        self.page.locator("flt-semantics-placeholder").dispatch_event("click")
        self.until(lambda: self._count() is not None, "the console")
        self.page.locator("#splash").wait_for(state="detached")
        return self

    def _count(self):
        return self.page.evaluate(
            "name => document.querySelector(`[${name}^='taps ']`)?.getAttribute(name)",
            "flt-semantics-identifier",
        )

    def text(self):
        """All that a screen reader would be told. What is scrolled out of sight may be missing."""
        return self.page.evaluate(
            """() => [...document.querySelectorAll("flt-semantics-host *")].flatMap(node =>
                [node.ariaLabel, node.value, ...[...node.childNodes].map(child => child.nodeValue)]
            ).filter(Boolean).join("\\n")"""
        )

    def keys(self):
        ids = "all => all.map(one => one.getAttribute('flt-semantics-identifier'))"
        return self.page.eval_on_selector_all("[flt-semantics-identifier]", ids)

    def find(self, key):
        return self.page.locator(f"[flt-semantics-identifier={json.dumps(key, ensure_ascii=False)}]").last

    def reach(self, control, what):
        """Scroll, as a finger would, until a control can be tapped, and give its middle."""
        where = """one => { const box = one.getBoundingClientRect();
            const x = box.x + box.width / 2, y = box.y + box.height / 2;
            const top = document.elementFromPoint(x, y);
            return [x, y, box.height > 20 && (one.contains(top) || top === one.parentNode)] }"""
        size, tries = self.page.viewport_size, iter(range(10_000))

        def in_reach():
            turn = next(tries)
            for x, y, clear in [control.evaluate(where)] if control.count() else []:
                if clear:
                    self.page.wait_for_timeout(30 if turn else 0)
                    return (x, y) if turn == 0 or control.evaluate(where)[:2] == [x, y] else None
                self.page.mouse.move(x, size["height"] - 130)
                # When a pane changes height at the end of its scroll, Flutter reports its buttons where they
                # were until it scrolls again. So now and then this goes the other way.
                towards = 160 if y > size["height"] * 0.6 else -160
                self.page.mouse.wheel(0, -towards if turn % 16 == 15 else towards)
                self.page.wait_for_timeout(120)
                return None
            if turn > 12:
                self.page.mouse.move(size["width"] * (0.85, 0.3, 0.5)[turn // 32 % 3], size["height"] - 130)
                self.page.mouse.wheel(0, 250 if turn % 32 >= 12 else -450)
                self.page.wait_for_timeout(80)
            return None

        return self.until(in_reach, f"{what!r} within reach, among {self.keys()}")

    def click(self, x, y):
        before = self._count()
        self.page.mouse.click(x, y)
        self.taps += 1
        self.until(lambda: self._count() not in (before, None), "an answer to the tap")

    def tap(self, *keys):
        """By a game button's key, or the id of one of the console's own, which is usually its label."""
        for key in keys:
            self.click(*self.reach(self.find(key), key))

    def tap_map(self, board, x, y):
        self.until(self.find("map").count, "the map")
        box = self.find("map").bounding_box()
        self.click(box["x"] + x / board.width * box["width"], box["y"] + y / board.height * box["height"])

    def tap_place(self, board, *places):
        for place in places:
            self.tap_map(board, *centre(board, place))

    def fill(self, label, words):
        field = self.page.get_by_role("textbox", name=label).last
        self.page.mouse.click(*self.reach(field, label))
        self.page.wait_for_timeout(250)
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(words)
        self.page.wait_for_timeout(250)

    def upload(self, key, path):
        with self.page.expect_file_chooser() as chooser:
            self.tap(key)
        before = self._count()
        chooser.value.set_files(path)
        self.until(lambda: self._count() not in (before, None), "the file being taken")

    def download(self, key):
        with self.page.expect_download() as download:
            self.page.mouse.click(*self.reach(self.find(key), key))
        return download.value

    def follow(self, key):
        """Tap a link, and give the tab that it opens."""
        with self.context.expect_page() as opened:
            self.page.mouse.click(*self.reach(self.find(key), key))
        opened.value.wait_for_load_state()
        return opened.value

    def codes(self):
        """What the QR codes on the screen say, read from their pixels."""
        return [code.text for code in zxingcpp.read_barcodes(Image.open(io.BytesIO(self.page.screenshot())))]

    def scan(self):
        return self.until(self.codes, "a QR code")[0]
