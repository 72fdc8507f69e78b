"""Killing the host at random moments while phones play, and checking what it kept."""

import sqlite3
import threading
import time
from contextlib import closing
from http.client import HTTPException
from random import Random

from referee.engine.world import GM
from referee.games.registry import GAMES, game_named
from referee.store.database import FILE_NAME
from referee.table import seats
from tests.support.clients import HttpPhone, next_answer
from tests.support.games import few
from tests.support.positions import bot_move, start


class Players:
    """The phones of one game. `acknowledged` holds each (game, ask) that the host said yes to."""

    def __init__(self, host, rules, seed):
        self.host, self.rules, self.rng, self.game = host, rules, Random(seed), None
        self.acknowledged, self.refusals = [], []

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
                refusal = self.phones[seat].send(do="answer", form=ask, answer=answer)
            except (OSError, HTTPException, ValueError):
                return
            if refusal:
                self.refusals.append(refusal)
                return
            self.acknowledged.append((self.game, ask))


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
    """Returns how many actions were acknowledged, and how many kills came while phones were still playing."""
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
    return sum(len(players.acknowledged) for players in tables), busy
