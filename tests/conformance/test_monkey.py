"""The monkey finds each kind of fault when one is planted."""

import pytest

from referee.engine.blocks import Text
from referee.engine.forms import Form
from referee.games.concurrent.rules.orders import Orders
from referee.games.concurrent.screens import order_form, view
from referee.games.registry import game_named
from referee.kit.testing.faults import DeadEnd, Leak, Swallowed
from referee.kit.testing.monkey import Monkey
from referee.kit.testing.subject import Subject
from referee.screens import building
from referee.sitting.log import LogEntry
from referee.table import mail
from tests.support.positions import play_until


@pytest.fixture(scope="module")
def subject():
    """It is told nothing of where the game's secrets are."""
    subject = Subject(game_named("concurrent"))
    assert subject.holdings(None)
    return subject


def a_receipt_that_fails(monkeypatch):
    monkeypatch.setattr(Orders, "receipt", lambda *given: 1 / 0)


def a_form_with_no_way_out(monkeypatch):
    form = order_form._Pad.form
    monkeypatch.setattr(order_form._Pad, "form", lambda pad: Form("Your orders.", form(pad).blocks))


def a_step_that_waits_for_ever(monkeypatch):
    monkeypatch.setattr(Orders, "waits", lambda step, world: True)


def a_hand_in_the_standings(monkeypatch):
    monkeypatch.setattr(view, "_income", lambda world, seat: Text(", ".join(world.hand(seat))))


def a_locked_answer_on_show(monkeypatch):
    def state(seat, questions):
        return repr([question.given for question in questions if question.answered])

    monkeypatch.setattr(building, "_state", state)


def a_private_line_for_all(monkeypatch):
    monkeypatch.setattr(LogEntry, "as_read_by", lambda logged, seat, over: logged)


@pytest.mark.parametrize(
    ("plant", "fault"),
    [
        (a_receipt_that_fails, Swallowed),
        (a_form_with_no_way_out, DeadEnd),
        (a_step_that_waits_for_ever, DeadEnd),
        (a_hand_in_the_standings, Leak),
        (a_locked_answer_on_show, Leak),
        (a_private_line_for_all, Leak),
    ],
)
def test_the_monkey_finds_a_planted_fault(plant, fault, subject, table, monkeypatch):
    monkey = Monkey(subject, table, 0)
    play_until(table, monkey.game, lambda sitting: sitting.world.hands.get("red"))
    plant(monkeypatch)
    table.forget()
    with pytest.raises(fault):
        monkey.play(100, {"tap": 4, "skip": 1})


def test_the_monkey_makes_deals_and_treaties_and_finds_a_note_that_is_misdelivered(
    subject, table, monkeypatch
):
    monkey = Monkey(subject, table, 0)
    play_until(table, monkey.game, lambda sitting: sitting.world.turn)
    monkey.screens = monkey.inspection.look()
    for _ in range(40):
        monkey.mail()
    assert {"treaty", "captured"} <= {line.kind for one in table.log(monkey.game, None) for line in one.lines}
    send = mail._send

    def to_all(table, sitting, viewer, to, words, proposal):
        send(table, sitting, viewer, sitting.world.seats, words, proposal)

    monkeypatch.setattr(mail, "_send", to_all)
    with pytest.raises(Leak, match="can read a note"):
        monkey.play(40, {"mail": 1})
