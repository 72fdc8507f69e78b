"""Positions in a few words, and moves as a case file writes them."""

from contextlib import contextmanager

import pytest

from referee.boards.model import Board, Territory
from referee.engine.asks import Decision, Roll
from referee.engine.errors import RuleError
from referee.engine.forms import edited
from referee.engine.play import parse
from referee.games.risk.game import GAME
from referee.games.risk.rules.actions import Phase
from referee.games.risk.umpire.cases import Case, answer_for, lay_out, written
from referee.games.risk.umpire.corrections import Correct
from referee.games.risk.world import Orders
from tests.support.trial import Trial

BASES = {"Madagascar": "red 1", "Eastern Australia": "blue 1"}
"""Out of the way, so that losing a territory doesn't end the game."""
INDIAN, PACIFIC, ATLANTIC = "Indian Ocean", "Pacific Ocean", "South Atlantic Ocean"
WIN, LOSE = (6, 1), (1, 6)


def _owned(position):
    return {place.replace("_", " "): tuple(text.split(" ", 1)) for place, text in position.items()}


def navy(owner, port, far, ships=1):
    return {"owner": owner, "port": port, "far": far, "ships": ships}


def play(phase="battle", *, bases=True, raiders=(), **more):
    """Red's turn. Territories are keywords, as in Ural="red 5, 1 cavalry"; the rest are a case's keys."""
    position = {place: more.pop(place) for place in list(more) if place[0].isupper()}
    position = (_owned(BASES) if bases else {}) | _owned(position)
    case = Case(
        position=position, raiders=_owned(dict(raiders)), players=["red", "blue"], phase=phase, **more
    )
    world, steps = lay_out(case)
    return Table(GAME, world, *steps)


def correct(table, *keys):
    draft = {}
    for key in keys:
        button = Correct().form(table.world, "fix", draft).ready(draft).press(key)
        draft = edited(draft, button.edit)
        if button.answer is not None:
            table.errand(Correct(), button.answer)
    return table


@contextmanager
def refused(rule):
    with pytest.raises(RuleError) as caught:
        yield
    assert rule in caught.value.rule.split(), f"{caught.value.rule}: {caught.value}"


class Table(Trial):
    def __getitem__(self, place):
        land = self.world.lands[place]
        return f"{land.owner} {written(land)}".strip()

    def raiders(self, place):
        raiders = self.world.lands[place].raiders
        return raiders and f"{raiders.owner} {written(raiders)}"

    def ship(self, seat):
        ship = self.world.ships.get(seat)
        return ship and (ship.ocean, written(ship))

    def ships_on(self, a, b):
        return {navy.owner: navy.infantry for navy in self.world.navies.get("|".join(sorted([a, b])), [])}

    @property
    def asking(self):
        """Who is asked, and by which step."""
        question = self.waiting()[0]
        return question.ask.seat, type(question.step).__name__

    @property
    def dice(self):
        return tuple(pool.count for pool in self.question(Roll).ask.pools)

    def say(self, **move):
        question = self.question(Decision)
        self.play.decide(question, parse(question.ask.answer, answer_for(self.world, question, move)))
        return self

    def do(self, verb, **move):
        return self.say(do=verb, **move)

    def attack(self, origin, target, **more):
        return self.do("attack", origin=origin, target=target, **more)

    def raid(self, origin, target, party="1 cavalry"):
        return self.do("raid", origin=origin, target=target, party=party)

    def move(self, origin, target, party):
        return self.do("move", origin=origin, target=target, party=party)

    def throw(self, faces):
        """Every die of the attacker's shows one face, and every die of the defender's another."""
        self.roll(*([face] * count for face, count in zip(faces, self.dice, strict=True)))
        return self

    def conquer(self, origin, target, advance=None, **more):
        self.attack(origin, target, pace="on", **more)
        while isinstance(self.waiting() and self.waiting()[0].ask, Roll):
            self.throw(WIN)
        if advance:
            self.say(advance=advance)
        return self.settle()

    def settle(self):
        """Give the harmless answer to whatever is asked, until a phase is."""
        while self.waiting() and not isinstance(self.waiting()[0].step, Phase):
            if isinstance(self.waiting()[0].ask, Decision):
                self.play.stand_in(self.waiting()[0])
            else:
                self.let_the_app_roll()
        return self

    def skip_to(self, seat, phase="battle"):
        """Pass, phase by phase, with all points forgone, until this one comes round."""
        while True:
            self.world.now.points = self.world.now.levy = 0
            self.do("done").settle()
            if (self.world.now.seat, self.world.now.phase) == (seat, phase):
                return self

    def order(self, seat, **orders):
        self.world.orders[seat] = Orders(**orders)
        return self

    def errand(self, errand, answer):
        (ask,) = errand.asks(self.world).values()
        self.play.run_errand(errand, parse(ask.answer, answer))
        return self

    def events(self, kind):
        return [line.event for line in self.play.say.lines if isinstance(line.event, kind)]


def grid(columns, rows, *, one_way=False):
    """A board of bare points whose ids aren't names, with no Arctic, lanes or oceans."""

    def links(x, y):
        near = [(x + 1, y), (x, y + 1), (x, y - 1), *([] if one_way and y else [(x - 1, y)])]
        return [f"t{a}.{b}" for a, b in near if 0 <= a < columns and 0 <= b < rows]

    territories = [
        Territory(id=f"t{x}.{y}", name=f"Land {x} {y}", x=x * 10, y=y * 10, neighbours=links(x, y))
        for x in range(columns)
        for y in range(rows)
    ]
    return Board(name="Grid", width=columns * 10, height=rows * 10, territories=territories)
