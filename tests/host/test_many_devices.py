"""Every game against the real server, with phones, the room's screen and the console attached."""

import json
import re
import threading
from contextlib import suppress
from random import Random
from types import SimpleNamespace

import pytest

from referee.drawing.pictures import picture
from referee.engine.blocks import Picture, walk
from referee.engine.narration import Line
from referee.engine.world import GM
from referee.games.registry import GAMES
from referee.phones.regions import regions
from referee.store.journal import ChangeSet
from referee.table.seats import claim
from tests.support.clients import HttpPhone, answer_as_gm, next_answer
from tests.support.games import start_short
from tests.support.mail import under_way
from tests.support.positions import arrange, play_until
from tests.support.wire import WireConsole


@pytest.fixture
def attach(shared_host, reader):
    attached = []

    def everybody(game):
        seats = [seat.seat for seat in reader.screen(game, None).seats]
        phones = {seat: HttpPhone(shared_host, f"/seat/{claim(reader, game, seat)}") for seat in seats}
        room = HttpPhone(shared_host, f"/screen/{reader.journal.game(game).screen_code}")
        watching = [*phones.items(), (None, room)]
        watching.append(("red", HttpPhone(shared_host, phones["red"].base)))
        console = WireConsole.at(shared_host, f"/game/{game}")
        attached.extend([console.close, *(phone.listen().hang_up for _, phone in watching)])
        return SimpleNamespace(phones=phones, room=room, console=console, watching=watching)

    yield everybody
    for close in attached:
        close()


def all_agree(reader, game, devices):
    reader.forget(game)
    for seat, phone in devices.watching:
        wanted = regions(reader.screen(game, seat), phone.base)
        with suppress(AssertionError):
            phone.until(lambda phone=phone, wanted=wanted: phone.regions == wanted, "its own screen")
        assert phone.regions == wanted
    if undo := reader.screen(game, GM).undo:
        devices.console.until(
            lambda: (devices.console.find("Undo") or {}).get("key") == f"undo {undo[0]}", "the undo button"
        )
    devices.console.sees(reader.screen(game, GM).headline)


def play_one(reader, game, devices, rng):
    seat, ask, answer = next_answer(reader, game, rng)
    if seat == GM:
        answer_as_gm(reader, game, devices.console)
    else:
        assert devices.phones[seat].send(do="answer", form=ask, answer=answer) is None


def past_the_set_up(reader, rules):
    game = start_short(reader, rules)
    play_until(reader, game, lambda sitting: sitting.world.turn >= 1 or rules in ("terrain", "aggression"))
    return game


@pytest.mark.parametrize("rules", GAMES)
def test_f05_every_device_agrees_after_every_undo_and_the_game_reopens(reader, attach, rules):
    game, rng = past_the_set_up(reader, rules), Random(1)
    devices = attach(game)
    for _ in range(4 if rules == "terrain" else 9):
        reader.forget(game)
        with reader.sitting(game) as sitting:
            before = sitting.world
        play_one(reader, game, devices, rng)
        all_agree(reader, game, devices)
        devices.console.tap("Undo")
        all_agree(reader, game, devices)
        with reader.sitting(game) as reopened:
            assert reopened.world == before
        play_one(reader, game, devices, rng)
        all_agree(reader, game, devices)


def at_a_sealed_step(reader, rules):
    game = past_the_set_up(reader, rules)
    play_until(
        reader, game, lambda sitting: sum(q.ask.sealed and not q.answered for q in sitting.questions()) > 1
    )
    with reader.sitting(game) as sitting:
        sealed = [question for question in sitting.questions() if question.ask.sealed]
        return game, [
            (q.ask.seat, sitting.ask_id(q), sitting.game.bot_answer(sitting.world, q.step, q.key, Random(1)))
            for q in sealed
        ]


@pytest.mark.parametrize("rules", ["ayla", "concurrent", "terrain"])
def test_f04_answers_sent_at_once_are_all_kept_and_an_old_one_is_refused(reader, attach, rules):
    game, answers = at_a_sealed_step(reader, rules)
    devices, refusals, ready = attach(game), [], threading.Barrier(len(answers))

    def send(seat, ask, answer):
        ready.wait()
        refusals.append(devices.phones[seat].send(do="answer", form=ask, answer=answer))

    threads = [threading.Thread(target=send, args=one) for one in answers]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert refusals == [None] * len(answers)
    while next_answer(reader, game, Random(1))[0] == GM:
        answer_as_gm(reader, game, devices.console)
    seat, ask, answer = answers[0]
    entries = reader.journal.game(game).entries
    assert "moved on" in devices.phones[seat].send(do="answer", form=ask, answer=answer)
    assert reader.journal.game(game).entries == entries


def everything_sent(devices, seat):
    """Every byte that has reached a device other than this seat's: streams, pages, logs, errors, exports."""
    sent = [packet.decode(errors="replace") for packet in devices.console.received]
    for viewer, phone in devices.watching:
        if viewer != seat:
            for path in ("", "/log?most=1000", "/places", "/rules", "/gazette"):
                phone.get(path)
            if viewer:
                phone.send(do="undo", entry=1)
                phone.send(do="answer", form="errand.x", answer={})
            sent += phone.received
    return "".join(sent)


def test_f10_a_marked_treasury_and_gift_reach_no_other_device(reader, attach):
    game, answers = at_a_sealed_step(reader, "ayla")
    arrange(reader, game, lambda world: setattr(world.realms["red"], "gold", 9137))
    devices = attach(game)
    seat, ask, answer = answers[0]
    assert (
        devices.phones[seat].send(do="answer", form=ask, answer=answer.model_copy(update={"gift": 8641}))
        is None
    )
    devices.console.tap(
        "The log", "Close", "More", "Act for a player", "Close", "Correct", "Back to the game"
    )
    all_agree(reader, game, devices)
    marked = re.compile(r"(?<![\w.-])(9,?137|8,?641)(?![\w.])")
    assert marked.search("".join(devices.phones["red"].received))
    assert not marked.search(everything_sent(devices, "red"))


def test_f10_a_marked_note_and_a_marked_loan_reach_no_third_device(reader, attach):
    game = under_way(reader, "ayla")
    arrange(reader, game, lambda world: setattr(world.realms["red"], "gold", 9137))
    with reader.sitting(game) as sitting:
        sitting.write(ChangeSet(drafts={"red/writing": {"kind": "deal", "to": ["blue"], "gives_gold": 8641}}))
    devices = attach(game)
    red, blue = devices.phones["red"], devices.phones["blue"]
    assert red.send(do="tap", form="mail", key="send", fields={"words0": "MARKED-TERMS"}) is None
    assert blue.send(do="tap", form="mail", key="accept/1") is None
    assert blue.send(do="tap", form="mail", key="send/red", fields={"words0": "MARKED-NOTE"}) is None
    assert devices.phones["green"].send(do="tap", form="mail", key="accept/1")
    devices.console.tap("The log", "Close", "Notes", "Close", "More", "The story so far", "History")
    marked = re.compile(r"MARKED-\w+|(?<![\w.-])8,?641(?![\w.])")
    assert set(marked.findall(red.get("/mail")[1])) == {"MARKED-TERMS", "MARKED-NOTE", "8641"}
    devices.watching[:] = [(viewer, phone) for viewer, phone in devices.watching if viewer != "blue"]
    for _, phone in devices.watching:
        phone.get("/mail")
    assert not marked.search(everything_sent(devices, "red"))


@pytest.mark.parametrize("rules", ["ayla", "concurrent", "terrain"])
def test_f10_what_a_seat_alone_is_told_or_shown_reaches_no_other_device(reader, attach, rules):
    game, answers = at_a_sealed_step(reader, rules)
    seat, ask, answer = answers[0]
    reader.announce(game, Line(text="MARKED-SECRET", to=[seat]))
    devices = attach(game)
    assert devices.phones[seat].send(do="answer", form=ask, answer=answer) is None
    devices.console.tap("The log", "Close", "More", "The story so far", "History")
    devices.phones[seat].sees("Unlock and change")
    own = "".join(devices.phones[seat].received)
    assert "MARKED-SECRET" in own
    pictures = [
        picture(b.subject).body
        for b in walk(reader_form(reader, game, seat).blocks)
        if isinstance(b, Picture)
    ]
    others = everything_sent(devices, seat)
    for marker in ["MARKED-SECRET", *pictures, *(json.dumps(body)[1:-1] for body in pictures)]:
        assert marker not in others


def reader_form(reader, game, seat):
    reader.forget(game)
    return reader.screen(game, seat).in_hand.form
