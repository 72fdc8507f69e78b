from random import Random

import pytest

from referee import kit

BOARD = kit.generate_board(6, Random(1))
A, B, C, *_ = BOARD.at


def value(chosen):
    return {"value": chosen}


def taps(buttons):
    """What each button that isn't dimmed would choose."""
    return {button.label: button.edit["value"] for button in buttons if not button.refusal}


def test_a_stepper_keeps_its_buttons_at_the_ends_of_its_range_and_says_why_they_are_dim():
    full = kit.RuleError("3", "No more fit.")
    buttons = kit.number("Gold", 5, value, least=2, most=5, by=(-5, -1, 1), too_many=full).buttons
    assert taps(buttons) == {"−5": 2, "−1": 4}
    assert buttons[-1].refusal == full and all(button.counts for button in buttons)


def test_picking_many_adds_to_the_end_and_takes_out():
    choices = kit.pick_many("Goods", {1: "Salt", 2: "Silk", 3: "Tea"}, [3, 1], value)
    assert taps(choices.buttons) == {"Salt": [3], "Silk": [3, 1, 2], "Tea": [1]}
    assert [button.selected for button in choices.buttons] == [True, False, True]


def test_picking_places_does_the_same_on_the_map():
    places = kit.pick_places(BOARD, [A, B], [B], value, {A: "red"})
    assert [(b.edit["value"], b.selected, b.owner) for b in places.values()] == [
        ([B, A], False, "red"),
        ([], True, ""),
    ]


def test_a_chosen_place_that_is_no_longer_on_offer_is_dropped():
    assert taps(kit.pick_places(BOARD, [A], [C], value).values()) == {BOARD.called(A): [A]}


@pytest.mark.parametrize("on", [False, True])
def test_a_toggle_shows_its_state_and_gives_the_other(on):
    button = kit.toggle("Ambush", on, value)
    assert (button.selected, button.edit) == (on, {"value": not on})


@pytest.mark.parametrize("most", [0, 1, 20, 21, 100])
def test_a_number_pad_reaches_every_number_within_two_taps(most):
    _, *ranges = kit.number_pad("Units", most, None, value, 0, value)
    pages = taps(ranges[0].buttons).values() if ranges else [0]
    pads = [kit.number_pad("Units", most, None, value, page, value)[0] for page in pages]
    assert [number for pad in pads for number in taps(pad.buttons).values()] == [*range(1, most + 1)]


def test_a_number_pad_whose_page_has_gone_opens_at_the_first():
    (pad,) = kit.number_pad("Units", 3, None, value, 4, value)
    assert list(taps(pad.buttons)) == ["1", "2", "3"]


def test_an_input_can_answer_and_leave_its_form_open():
    page = kit.Page("answer", kit.DraftModel(), {}, lambda answer: None)
    closing, staying = (kit.pick_one("", [2], None, page.sends(str, stay=stay)) for stay in (False, True))
    assert [(b.answer, b.edit) for b in closing.buttons + staying.buttons] == [("2", None), ("2", {})]
