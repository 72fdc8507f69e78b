"""The room's screen with time in the test's hands: the players' server on loopback, and a clock to turn."""

import json
from contextlib import closing, contextmanager

from referee.engine.world import GM
from referee.host.players_server import PlayersServer
from referee.phones.app import players_app
from referee.playback.televisions import Televisions
from tests.support.devices import Phone
from tests.support.hosting import HOSTNAME
from tests.support.positions import play_until, start

TV = (1280, 720)

# Each shot stops at its first frame, until `seek` moves it.
_STOPPED = """() => { const play = player.play;
    player.play = function (cue) { play.call(this, cue); window.cue = cue;
        window.moving = cue.serial === null ? [] : document.getAnimations();
        for (const one of moving) one.pause() } }"""
_CUT_OFF = """() => { const faults = [];
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
        const node = walker.currentNode, parent = node.parentElement, range = new Range();
        const seen = parent.checkVisibility({visibilityProperty: true, opacityProperty: true});
        if (!node.data.trim() || !seen || parent.closest("svg")) continue;
        range.selectNode(node);
        const words = range.getBoundingClientRect(), slack = words.height / range.getClientRects().length / 5;
        for (let one = parent; one; one = one.parentElement) {
            const style = getComputedStyle(one), box = one.getBoundingClientRect();
            if (style.textOverflow === "ellipsis") break;
            if (style.overflow !== "hidden" && !one.matches(".fit")) continue;
            const over = Math.max(box.left - words.left, words.right - box.right, box.top - words.top,
                words.bottom - box.bottom);
            if (over > slack) faults.push(`${node.data.trim()} in ${one.className || one.tagName}`);
        } }
    const page = document.documentElement;
    return page.scrollHeight > innerHeight || page.scrollWidth > innerWidth ? ["It scrolls"] : faults }"""


class Clock:
    def __init__(self):
        self.now = 1000.0

    def __call__(self):
        return self.now


def play_through(playback, clock):
    """Each shot in turn, as time passes."""
    while showing := playback.now():
        yield showing
        clock.now += showing.seconds - showing.elapsed + 1e-6


class Studio:
    """Stands in for a `Host`, so that a `Phone` or a `Link` can be pointed at it."""

    def __init__(self, table, server):
        self.table, self.clock, self.port = table, Clock(), server.port
        self.origin = f"http://{HOSTNAME}:{server.port}"
        self.televisions = Televisions(table, self.clock)
        server.serve(lambda: players_app(table, self.televisions, lambda: self.origin))


@contextmanager
def studio(table):
    with closing(PlayersServer("127.0.0.1", 0)) as server:
        yield Studio(table, server)


class Television(Phone):
    def __init__(self, browser, host, size=TV, **options):
        super().__init__(browser, host, size, real_clock=True, **options)

    def show(self, game, origin=""):
        self.game, self.playback = game, self.host.televisions.playback(game)
        self.open(f"{origin or self.host.origin}/screen/{self.host.table.row(game).screen_code}")
        self.page.evaluate(_STOPPED)
        return self

    def shots(self):
        """Wait for each shot to reach the page, and at last for the game as it stands."""
        for showing in play_through(self.playback, self.host.clock):
            self.reaches(showing.serial)
            yield showing
        self.reaches(None)
        self.page.evaluate("document.getAnimations().forEach(one => one.finish())")

    def reaches(self, serial):
        self.host.table.watchers.wake(self.game)
        self.until(lambda: self.page.evaluate(f"player.serial === {json.dumps(serial)}"), f"shot {serial}")

    def seek(self, seconds):
        self.page.evaluate(
            "at => (window.moving ?? []).forEach(one => (one.currentTime = at))", seconds * 1000
        )

    def cut_off(self):
        """Any words that don't fit their place."""
        return self.page.evaluate(_CUT_OFF)


def before_the_reveal(table, players=6):
    """A round of Concurrent in which everybody has locked."""
    game = start(table, "concurrent", players)
    play_until(table, game, lambda s: s.world.turn == 1 and table.screen(game, GM).in_hand)
    return game


def resolve_round(table, game):
    turn = table.row(game).summary["turn"]
    play_until(table, game, lambda sitting: sitting.world.turn > turn)
