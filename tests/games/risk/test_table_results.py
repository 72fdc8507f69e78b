"""The result form, tapped at random: preview, log and position agree, and every choice counts."""

import re
from random import Random

import pytest

from referee.engine.blocks import Choices, Group, Row, Text, walk
from referee.engine.events import BattleEnded, Moved
from referee.engine.forms import edited
from referee.engine.narration import Say
from referee.engine.play import Play
from referee.engine.world import GM
from referee.games.risk.screens.scene import scene_of
from tests.games.risk.helpers import INDIAN, PACIFIC, navy, play, refused

ARMY, HORSE = "3, 1 cavalry of 3, 1 cannon, 1 general", "1 cavalry of 3, 1 cavalry of 2"
ROAD = {"India": "red 1", "Middle_East": "red 1", "Egypt": "red 1", "Mongolia": "blue 1", "Irkutsk": "blue 1"}


def land():
    carriers = {"Ural": "1, 1 cannon", "China": "1 cavalry of 3"}
    return play(Ural=f"red {ARMY}", China=f"blue {ARMY}", carriers=carriers).attack(
        "Ural", "China", pace="typed"
    )


def landing():
    return play(India="blue 3", ships={"red": (INDIAN, ARMY)}).attack(INDIAN, "India", pace="typed")


def on_raiders():
    table = play(China=f"red {ARMY}", raiders={"China": f"blue {HORSE}"}, **ROAD)
    return table.attack("China", "China", pace="typed")


def on_raiders_from_next_door():
    table = play(China="red 1", Ural="red 5", raiders={"China": f"blue {HORSE}"}, **ROAD)
    return table.attack("Ural", "China", pace="typed")


def by_raiders():
    table = play(China="blue 2, 1 cannon", raiders={"China": f"red {HORSE}"}, **ROAD)
    return table.attack("China", "China", pace="typed")


def lane():
    table = play(navies=[navy(owner, "Brazil", "North Africa", 3) for owner in ("red", "blue")])
    return table.do("lane", port="Brazil", far="North Africa", enemy="blue", pace="typed")


def warships():
    table = play("fortification", ships={"red": (PACIFIC, "2, 3 cannon"), "blue": (INDIAN, "2 cannon")})
    return table.do("sail", ocean=INDIAN).say(press="typed")


BATTLES = [land, landing, on_raiders, on_raiders_from_next_door, by_raiders, lane, warships]


class Bench:
    """One battle awaiting its result, which can be applied again and again."""

    def __init__(self, table):
        self.table, self.saved = table, table.play.state.dump()
        self.before = {seat: table.world.strength_of(seat) for seat in ("red", "blue")}

    def form(self, draft):
        self.table.play = Play(self.table.game.load(self.saved, self.table.world.board), Say())
        self.table.drafts[GM] = draft
        return self.table.form(GM)

    def applied(self, draft):
        """The preview of a draft, which is then applied; None if the form refuses it."""
        preview = self.form(draft | {"preview": True})
        if "Apply" not in [button.key for button in preview.actions]:
            assert any(isinstance(block, Text) and block.tone == "warning" for block in preview.blocks)
            return None
        self.table.tap(GM, "Apply")
        return preview

    def outcome(self, draft):
        if self.applied(draft) is None:
            return None
        return self.table.world.model_dump(), self.table.events(BattleEnded)[0].winner


def drafts(bench, count, seed):
    rng = Random(seed)
    for _ in range(count):
        draft = edited({}, rng.choice(bench.form({}).blocks[0].buttons).edit)
        for _ in range(rng.randint(0, 6)):
            form = bench.form(draft)
            draft = edited(draft, rng.choice([b for b in form.buttons() if b not in form.actions]).edit)
        yield draft


@pytest.mark.parametrize("battle", BATTLES)
def test_the_preview_the_log_and_the_new_position_agree(battle):
    bench, applied = Bench(battle()), 0
    for draft in drafts(bench, 40, seed=1):
        if (preview := bench.applied(draft)) is None:
            continue
        applied += 1
        table, world = bench.table, bench.table.world
        groups = {block.title: block.blocks for block in preview.blocks if isinstance(block, Group)}
        rows = {block.owner: block for block in preview.blocks if isinstance(block, Row)}
        lost = {seat: [int(n) for n in re.findall(r"\d+", row.value)] for seat, row in rows.items()}
        (end,), told = table.events(BattleEnded), table.said().split("\n")

        verdict = f"Victory for {end.winner.title()}" if end.winner else "A draw"
        assert preview.blocks[0].text == verdict and verdict in told[0]
        assert f"Losses: Red {lost['red'][0]}, Blue {lost['blue'][0]}." in told[0]
        foretold = [block.text for block in groups["What will happen"]]
        assert told[1 : len(foretold) + 1] == foretold
        for seat, (count, engaged) in lost.items():
            sunk = battle is warships and count == engaged
            assert end.losses[seat] == count and (rows[seat].detail == "Wiped out") == (count == engaged)
            left = bench.before[seat] - count if not sunk else 1
            assert world.strength_of(seat) == left
            if going := rows[seat].detail.partition("Retreat: ")[2]:
                assert table.events(Moved)[0].target == going and world.force_in(seat, going).worth > 1
        if len(told) == len(foretold) + 1:
            spots = scene_of(world).spots
            for row in groups.get("On the board afterwards", ()):
                assert row.label not in spots or row.detail == (
                    " · ".join(spots[row.label].notes) or "Nothing"
                )
    assert applied > 25


@pytest.mark.parametrize("battle", BATTLES)
def test_each_choice_on_offer_makes_a_difference(battle):
    bench, compared = Bench(battle()), 0
    for draft in drafts(bench, 6, seed=2):
        for block in walk(bench.form(draft).blocks):
            if isinstance(block, Choices) and block.label:
                choices = [button.edit for button in block.buttons]
            elif isinstance(block, Row) and block.buttons and block.label != "Share":
                choices = [button.edit for button in block.buttons[:2]]
            else:
                continue
            ends = [end for edit in choices if (end := bench.outcome(edited(draft, edit)))]
            assert all(ends.count(end) == 1 for end in ends), (draft, block.label)
            compared += len(ends)
    assert compared > 15


def answer(table, winner, attacker=(), defender=(), **retreats):
    table.answer(GM, {"winner": winner, "losses": [dict(attacker), dict(defender)], **retreats})
    return table


def test_c03_a_beaten_defender_with_no_way_out_is_said_to_lose_everything():
    table = answer(landing(), 0)
    assert "Losses: Red 0, Blue 3." in table.said()


def test_c02_a_retreat_after_a_draw_is_honoured():
    table = answer(on_raiders(), None, retreats={1: "Mongolia"})
    assert table.raiders("China") is None and table.world.lands["Mongolia"].strength == 6


def test_c01_nobody_retreats_to_a_place_that_was_not_chosen():
    with refused("V24"):
        answer(by_raiders(), 1, {"cavalry": 4}, retreats={0: "Egypt"})
    with refused("V23"):
        answer(by_raiders(), None, retreats={0: "India", 1: "Mongolia"})
    with refused("V96"):
        answer(landing(), None, defender={"infantry": 3})
