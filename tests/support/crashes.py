"""Killing the host at random moments while phones play, and checking what it kept."""

import sqlite3
import threading
import time
from collections import Counter
from contextlib import closing
from http.client import HTTPException
from random import Random

from referee.engine.world import GM
from referee.games.registry import GAMES, game_named
from referee.screens.mail import MAIL, words_field
from referee.sitting.todo import stamp_key
from referee.store.database import FILE_NAME
from referee.table import seats
from tests.support.clients import HttpPhone, next_answer
from tests.support.games import few
from tests.support.positions import bot_move, start
from tests.support.wooden import lines


class Players:
    """The phones of one game. `acknowledged` holds each (game, ask) that the host said yes to."""

    def __init__(self, host, rules, seed):
        self.host, self.rules, self.rng, self.game = host, rules, Random(seed), None
        self.acknowledged, self.refusals, self.notes, self.ticks = [], [], [], Counter()

    def prepare(self, table):
        """While the host is down: give the GM's own answers, and start again when a game is over."""
        while self.game and (coming := next_answer(table, self.game, self.rng)) and coming[0] == GM:
            bot_move(table, self.game, self.rng)
        if not self.game or not coming:
            self.game = start(table, self.rules, few(game_named(self.rules)))
            seated = [seat.seat for seat in table.screen(self.game, None).seats]
            self.phones = {
                s: HttpPhone(self.host, f"/seat/{seats.claim(table, self.game, s)}") for s in seated
            }
            self.prepare(table)

    def play(self, reader):
        while (coming := next_answer(reader, self.game, self.rng)) and coming[0] != GM:
            seat, ask, answer = coming
            try:
                if len(self.acknowledged) % 3 == 1:
                    self.write_and_tick(reader, seat)
                refusal = self.phones[seat].send(do="answer", form=ask, answer=answer)
            except (OSError, HTTPException, ValueError):
                return
            if refusal:
                self.refusals.append(refusal)
                return
            self.acknowledged.append((self.game, ask))

    def write_and_tick(self, reader, seat):
        phone, words = self.phones[seat], f"Note {self.rng.getrandbits(64):x}"
        with reader.sitting(self.game) as sitting:
            field = words_field(sitting, seat)
        if phone.send(do="tap", form=MAIL, key="send/gm", fields={field: words}) is None:
            self.notes.append((self.game, words))
        for chore in lines(reader, self.game, seat)[:1]:
            if phone.send(do="tick", key=chore.id) is None:
                self.ticks[self.game, stamp_key(chore.place, chore.owner)] += 1

    def check_notes_and_ticks(self, table):
        kept = {game: table.journal.drafts(game) for game in dict(self.notes)}
        for game, words in self.notes:
            copies = [draft for draft in kept[game].values() if draft.get("text") == words]
            assert len(copies) == 2, "A note was lost, or reached only its writer or its reader"
        stamps = {game: table.journal.laid(game).stamps for game in dict(self.ticks.keys())}
        assert all(stamps[game].get(key, 0) >= n for (game, key), n in self.ticks.items()), "A tick was lost"


def check_database(folder, acknowledged):
    with closing(sqlite3.connect(folder / FILE_NAME)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert database.execute("PRAGMA foreign_key_check").fetchall() == []
        kept = database.execute("SELECT game, json_extract(input, '$.ask') FROM entry").fetchall()
        assert set(acknowledged) <= set(kept), "An acknowledged action was lost"
        halves = """SELECT id FROM game WHERE entries != (SELECT count(*) FROM entry WHERE game = id)
            OR json_extract(summary, '$.turn')
                != (SELECT turn FROM entry WHERE game = id AND number = entries)"""
        assert database.execute(halves).fetchall() == [], "An action was half applied"


def crash_repeatedly(host, kills, seed=1):
    """Counts the moves, notes and ticks acknowledged, and the kills that came in mid-play."""
    rng, tables, busy = Random(seed), [Players(host, rules, n) for n, rules in enumerate(GAMES)], 0
    for _ in range(kills):
        with host.table() as reader:
            for players in tables:
                players.prepare(reader)
            host.start()
            threads = [threading.Thread(target=players.play, args=(reader,)) for players in tables]
            before = sum(len(players.acknowledged) for players in tables)
            for thread in threads:
                thread.start()
            deadline = time.monotonic() + 60
            while sum(len(p.acknowledged) for p in tables) == before and time.monotonic() < deadline:
                time.sleep(0.005)
            time.sleep(rng.uniform(0, 0.4))
            busy += any(thread.is_alive() for thread in threads)
            host.kill()
            for thread in threads:
                thread.join()
        assert not [refusal for players in tables for refusal in players.refusals]
        check_database(host.folder, [action for players in tables for action in players.acknowledged])
        with host.table() as table:
            for players in tables:
                players.check_notes_and_ticks(table)
    return {
        "moves": sum(len(players.acknowledged) for players in tables),
        "notes": sum(len(players.notes) for players in tables),
        "ticks": sum(players.ticks.total() for players in tables),
        "kills in play": busy,
    }
