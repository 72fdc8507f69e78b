"""One campaign goes two ways out of Red's sight, on two real servers. Red and the room can't tell which."""

import re
import shutil
from contextlib import ExitStack, closing
from random import Random

from referee import kit
from referee.history.recap import recap_of
from referee.kit.testing.faults import require_same
from referee.phones.regions import regions
from referee.playback.reel import reel_of
from referee.table import switches
from referee.table.public import public_entries
from referee.table.seats import claim
from tests.games.campaign.helpers import AtTable, force
from tests.history.helpers import text_of
from tests.support.clients import HttpPhone, next_answer
from tests.support.hosting import Host
from tests.support.wire import WireConsole

PAGES = ("", "/log?most=1000", "/news", "/places", "/changes?place=Fen", "/rules", "/gazette")
CLOCK = re.compile(
    r'data-now="\d+"|(\d{4}-\d\d-\d\dT)?\d\d:\d\d(:\d\d)?|\d+ \w+ \d{4}|event: ping\s+|data: ping\s+'
)


class Evening:
    def __init__(self, host, reader, game, keys):
        self.host, self.reader, self.game, self.sent = host, reader, game, []
        self.phones = {seat: HttpPhone(host, f"/seat/{key}") for seat, key in keys.items()}
        self.watching = {
            "red": self.phones["red"],
            None: HttpPhone(host, f"/screen/{reader.row(game).screen_code}"),
        }
        self.gm = WireConsole.at(host, f"/game/{game}")
        for phone in self.watching.values():
            phone.listen()

    def close(self):
        self.gm.close()
        for phone in self.watching.values():
            phone.hang_up()

    def screen(self, viewer):
        self.reader.forget(self.game)
        return self.reader.screen(self.game, viewer)

    def settle(self):
        for viewer, phone in self.watching.items():
            wanted = regions(self.screen(viewer), phone.base)
            phone.until(lambda phone=phone, wanted=wanted: phone.regions == wanted, "its own screen")

    def tap(self, seat, *keys):
        for key in keys:
            assert self.phones[seat].send(do="tap", form=self.screen(seat).in_hand.id, key=key) is None
            self.settle()

    def umpire(self, *keys):
        for key in keys:
            self.gm.tap(key)
            self.settle()

    def pry(self):
        """Every page, and whatever a refusal may let slip."""
        red = self.phones["red"]
        for phone in self.watching.values():
            for path in PAGES:
                phone.get(path)
        red.get("/workshop")
        red.send(do="undo", entry=3)
        red.send(do="answer", form="0.0.0.gm", answer="send")
        red.send(do="tap", form="0.turn1.0.blue", key="@Gap")
        self.sent += [text_of(self.reader), repr(recap_of(self.reader, self.game).waiting)]

    def fight(self):
        """Blue and Green pick a field on their phones, and the umpire says who won."""
        self.umpire("/Fight it on the table")
        while (asked := next_answer(self.reader, self.game, Random(1)))[0] != kit.GM:
            assert self.phones[asked[0]].send(do="answer", form=asked[1], answer=asked[2]) is None

    def play(self, eventful):
        self.umpire("The true map")
        self.tap("red", "@Ash", "@Bay", "Lock orders")
        self.tap("blue", *(["@Hay", "@Fen"] if eventful else []), "Lock orders")
        if eventful:
            letter = {"to": "green", "text": "Stand aside."}
            assert (
                self.phones["blue"].send(do="answer", form=self.screen("blue").errands[0].id, answer=letter)
                is None
            )
        self.pry()
        self.tap("green", "Lock orders")
        self.umpire("One impulse", *(["One impulse"] if eventful else []))
        if eventful:
            self.fight()
        self.pry()
        if eventful:
            self.umpire(
                "Winner/A draw",
                "0/50%",
                "Preview",
                "Apply",
            )
            offered = self.gm.keys()
            self.umpire(next(key for key in offered if key.startswith("Or call it/")))
        self.umpire("Correct", "Sides/Blue", "Gold/+10" if eventful else "Gold/+1", "Undo")
        self.umpire("Back to the game", "Send the reports")
        self.tap("red", "@Bay", "@Hay", "Lock orders")
        self.pry()

    def everything(self):
        entries = list(public_entries(self.reader, self.game, self.reader.row(self.game).entries))[::-1]
        shots = [
            (s.beat.lines, s.before, s.after, s.seconds) for s in reel_of(self.reader, self.game, entries)
        ]
        sent = [*self.sent, repr(shots)]
        for phone in self.watching.values():
            # Its stream and its replies are two connections, either of which may be the quicker.
            streamed = [part for part in phone.received if part.startswith("data: ")]
            sent += [*streamed, *(part for part in phone.received if not part.startswith("data: "))]
        return [part for part in (CLOCK.sub("", part) for part in sent) if part.strip()]


def test_o21_every_byte_is_the_same_whatever_happens_out_of_sight(tmp_path):
    hosts = [Host(tmp_path / name, forked=True) for name in ("quiet", "eventful")]
    with hosts[0].table() as table:
        forces = {"Foot": force("red Ash"), "Host": force("blue Hay", speed=3), "Watch": force("green Fen")}
        game = AtTable(table, sides=3, **forces).game
        keys = {seat: claim(table, game, seat) for seat in ("red", "blue", "green")}
        switches.set_playback(table, game, pace="off")
    shutil.copytree(hosts[0].folder, hosts[1].folder)
    sent, entries = [], []
    for eventful, host in enumerate(hosts):
        with ExitStack() as stack:
            stack.callback(host.kill)
            reader = stack.enter_context(host.start().table())
            evening = stack.enter_context(closing(Evening(host, reader, game, keys)))
            evening.play(eventful)
            sent.append(evening.everything())
            entries.append(reader.row(game).entries)
        host.check_for_faults()
    assert entries[1] > entries[0] + 6
    for quiet, eventful in zip(*sent, strict=True):
        require_same(quiet, eventful, "Red or the room can tell")
