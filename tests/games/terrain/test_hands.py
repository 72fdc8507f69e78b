from itertools import permutations, product

import pytest

from referee.engine.errors import Refusal, RuleError
from referee.engine.forms import edited
from referee.games.terrain.rules.cards import Road
from tests.games.terrain.helpers import card, dealt, grid, hand, lay, pictures, step


def test_10_13_t1_t4_hands_and_deck_fill_the_fixed_grid():
    trial = dealt()
    trial.answer("blue", hand(3, 0, 2))
    trial.answer("red", hand(2, 1, 3))
    assert grid(trial) == {
        "AX": "c2",
        "BX": "c7",
        "CX": "c8",
        "AY": "c9",
        "BY": "c1",
        "CY": "c4",
        "AZ": "c6",
        "BZ": "c10",
        "CZ": "c3",
    }
    assert len(pictures(step(trial).shows(trial.world))[0].faces) == 9


def test_14_every_line_has_a_card_from_each_commander_and_the_deck():
    cells = grid(lay(dealt()))
    for line in "ABCXYZ":
        assert sorted(int(name[1:]) // 4 for cell, name in cells.items() if line in cell) == [0, 1, 2]


def test_11_the_defender_is_north_and_the_invader_south():
    trial = dealt()
    (shown,) = pictures(step(trial).shows(trial.world))
    assert (shown.north.name, shown.south.name) == ("Boris", "Anna")


def test_12_a_card_is_shown_the_way_up_that_its_commander_chose():
    trial = dealt()
    trial.answer("red", hand(0, 1, 2, turns=(180, 0, 0)))
    trial.answer("blue", hand(0, 1, 2))
    faces = pictures(step(trial).shows(trial.world))[0].faces
    assert (faces["AX"].pieces[0].centre, faces["BY"].pieces[0].centre) == ((86, 38), (10, 10))


def test_t5_quarter_turns_are_for_square_tables():
    with pytest.raises(RuleError, match="square"):
        dealt().answer("red", hand(0, 1, 2, turns=(90, 0, 0)))
    trial = dealt(width=48)
    trial.answer("red", hand(0, 1, 2, turns=(90, 0, 0)))
    trial.answer("blue", hand(0, 1, 2))
    assert step(trial).grid["AX"].face.pieces[1].centre == (18, 30)


@pytest.mark.parametrize("turn", [90, 180, 270])
def test_t5_a_turned_card_is_never_mirrored(turn):
    def handedness(layout):
        (ax, ay), (bx, by), (cx, cy) = layout.roads[0].points
        return (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)

    layout = card(width=48, roads=[Road(points=[(0, 5), (20, 9), (30, 48)])])
    assert handedness(layout.turned(turn)) == handedness(layout)
    assert layout.turned(turn).turned(360 - turn) == layout


def test_t6_hands_are_sealed_and_discards_are_never_shown():
    trial = dealt()
    assert all(q.ask.sealed and q.ask.secret for q in trial.waiting())
    assert pictures(step(trial).shows(trial.world))[0].faces == {}
    assert [button.picture.face.id for button in trial.form("blue").buttons()] == ["c4", "c5", "c6", "c7"]
    lay(trial)
    assert all(q.ask.sealed for q in trial.waiting())
    assert "'c3'" not in repr(trial.play.state.agendas) and "'c7'" not in repr(trial.play.state.agendas)


def test_t12_no_screen_carries_a_cards_author_or_leaning():
    trial, seen = dealt(), []
    trial.tap("red", "/Discard card 1")
    seen += [trial.form("red"), trial.form("blue")]
    lay(trial).tap("red", "/Column A")
    seen += [trial.form("red"), step(trial).shows(trial.world)]
    trial.tap("red", "Lock in")
    trial.answer("blue", "X")
    seen += [step(trial).shows(trial.world), trial.said()]
    assert "favours=None" in repr(seen)
    assert "Secret Author" not in repr(seen) and "favours='" not in repr(seen)


@pytest.mark.parametrize("cards", [(0, 0, 1), (0, 1, 4), (-1, 0, 1)])
def test_10_a_hand_is_three_different_cards_of_ones_own(cards):
    with pytest.raises(Refusal):
        dealt().answer("red", hand(*cards))


@pytest.mark.parametrize("width", [96, 48])
def test_any_hand_takes_at_most_eight_taps(width):
    trial = dealt(width=width)
    laying, turns = step(trial), card(width=width).turns
    drafts, seen, reached = [{}], set(), set()
    for _ in range(7):
        following = []
        for draft in drafts:
            for button in laying.form(trial.world, "invader", draft).buttons():
                if button.answer:
                    reached.add(tuple((placed.card, placed.turn) for placed in button.answer.placed))
                elif (new := edited(draft, button.edit)).get("kept") and 0 not in new["kept"]:
                    new = {name: value for name, value in new.items() if value}
                    if (mark := repr(sorted(new.items()))) not in seen:
                        seen.add(mark)
                        following.append(new)
        drafts = following
    orders, ways = permutations((1, 2, 3)), list(product(turns, repeat=3))
    assert reached == {tuple(zip(order, way, strict=True)) for order in orders for way in ways}
