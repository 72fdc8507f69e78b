"""A form that fails is a fault. It is logged and said, and its viewer can get out of it."""

from dataclasses import replace

from referee.engine.world import GM
from referee.screens.screen import VIEW
from referee.store.journal import ChangeSet
from referee.table import taps
from tests.support.games import start_short


def with_a_failing_form(table, monkeypatch, fails):
    game = start_short(table, "aggression")
    with table.sitting(game) as sitting:
        question = sitting.questions()[0]
        seat, sound = question.ask.seat, type(question.step).form
        sitting.write(ChangeSet(drafts={f"{seat}/{question.name}": {"spoilt": 1}}))

    def form(step, world, key, draft):
        if fails(draft):
            raise KeyError("spoilt")
        return sound(step, world, key, draft)

    monkeypatch.setattr(type(question.step), "form", form)
    table.forget(game)
    return game, seat


def test_a_form_that_its_draft_breaks_offers_one_button_which_clears_the_draft(table, monkeypatch, caplog):
    game, seat = with_a_failing_form(table, monkeypatch, lambda draft: "spoilt" in draft)
    hand = table.screen(game, seat).in_hand
    assert hand.form.prompt == "This step can't be shown."
    assert "A form of Aggression failed" in caplog.text
    (clear,) = hand.form.buttons()
    taps.tap(table, game, seat, hand.id, clear.key)
    table.forget(game)
    assert table.screen(game, seat).in_hand.form.prompt == "Ben, first or second?"


def test_a_form_that_fails_with_no_draft_leaves_the_gm_a_way_out(table, monkeypatch):
    game, _ = with_a_failing_form(table, monkeypatch, lambda draft: True)
    screen = table.screen(game, GM)
    assert screen.in_hand.form.prompt == "This step can't be shown."
    assert not screen.in_hand.form.buttons()
    assert screen.errands


def test_a_view_that_its_look_breaks_keeps_its_map_and_offers_to_clear_the_look(table, caplog):
    game = start_short(table, "aggression")
    with table.sitting(game) as sitting:
        sound = sitting.game.view

        def view(world, seat, look):
            return sound(world, seat, look) if "spoilt" not in look else {}["spoilt"]

        sitting.game = replace(sitting.game, view=view)
        sitting.write(ChangeSet(drafts={f"red/{VIEW}": {"spoilt": 1}}))
    screen = table.screen(game, "red")
    warning, choices = screen.stage
    assert screen.scene
    assert warning.text == "What you were looking at can't be shown."
    assert "A view of Aggression failed" in caplog.text
    taps.tap(table, game, "red", VIEW, choices.buttons[0].key)
    assert table.screen(game, "red").stage == []
