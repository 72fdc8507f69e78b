"""Forms, corrections and the map, tapped as a person would and then at random."""

from collections import Counter
from functools import partial
from random import Random

import pytest

from referee.engine.asks import Decision, Roll
from referee.engine.blocks import Forecast, Meter, Row, walk
from referee.engine.forms import edited
from referee.engine.play import parse
from referee.engine.world import GM
from referee.games.ayla.corrections import Correct
from referee.games.ayla.game import GAME
from referee.games.ayla.spending import Spend
from referee.games.game import Setup
from referee.games.registry import game_named
from referee.lab.match import Match, usual_setup
from tests.games.ayla.helpers import (
    BOARD,
    at,
    attacking,
    hang,
    is_moving,
    moving,
    order,
    position,
    score,
    trial,
)
from tests.support.trial import Trial


def correct(game, *keys):
    draft = {}
    for key in keys:
        button = Correct().form(game.world, "change", draft).ready(draft).press(key)
        if button.answer is not None:
            game.play.run_errand(Correct(), parse(Correct().asks(game.world)["change"].answer, button.answer))
        draft = edited(draft, button.edit)


def test_the_map_shows_stands_roads_hung_forces_outlaws_and_the_battle():
    world = hang(position(Ash="red 2 HC", Bay="blue 1 P", Bor="outlaws 1 MC"), "red", "Ayla", "Alder", "1 MI")
    world.roads = ["Ash|Ayla"]
    scene = GAME.view(attacking(world).world, None, {}).scene
    assert [(token.owner, token.icon) for token in scene.spots["Bay"].tokens] == [
        ("blue", "pikes"),
        ("red", "heavy-cavalry"),
    ]
    assert (scene.spots["Bor"].owner, scene.roads, scene.battles) == ("outlaws", [("Ash", "Ayla")], ["Bay"])
    assert [(force.origin, force.target) for force in scene.on_borders] == [("Ayla", "Alder")]
    assert "Capital of Bor" in scene.spots["Bor"].notes


def test_a_phone_shows_its_own_treasury_and_progress_and_nobody_elses():
    world = position(Ito="red")
    world.realms["red"].gold, world.realms["red"].victories = 777, 1
    meters = [
        (m.label, m.value, m.goal) for m in walk(GAME.view(world, "red", {}).panels) if isinstance(m, Meter)
    ]
    assert meters == [("Victories", 1, 2), ("Gold", 777, 30), ("Kingdoms", 1, 1)]
    assert not any("777" in repr(GAME.view(world, seat, {})) for seat in ("blue", None))


def test_whoever_types_in_a_paper_slip_learns_nothing_of_the_treasury():
    def form(gold):
        world = position()
        world.realms["red"].gold = gold
        return Spend(seats=["red"]).form(world, "red", {"paper": True})

    assert repr(form(15)) == repr(form(777))


def test_an_attack_shows_its_odds_before_the_roll():
    game = moving(position(Ash="red 5 HC", Bay="blue 5 HI"))
    game.tap("red", "@Ash", "@Bay")
    (forecast,) = [block for block in walk(game.form("red").blocks) if isinstance(block, Forecast)]
    assert forecast.work_out().attacker == pytest.approx(0.870692967)


def test_a_correction_is_two_taps_after_correct_and_is_logged_with_its_difference():
    game = moving(position(Ayla="red 5 MI"))
    correct(game, "@Ayla", "Pikes/+")
    assert (
        "Ayla was Red with 5 medium infantry, and is now Red with 5 medium infantry and 1 pike" in game.said()
    )


def test_every_public_part_of_the_position_can_be_corrected():
    game = moving(position(Ayla="red 1 MI"))
    world, blue = game.world, game.world.realms["blue"]
    correct(
        game,
        "@Ito",
        "Held by/Blue",
        "Home of/Blue",
        "@Bay",
        "Held by/Outlaws",
        "@Ayla",
        "This turn/Has moved",
    )
    correct(
        game,
        "@Ash",
        "Roads and hung forces, on the border with/Ito",
        "/Road",
        "Hung here/Blue",
        "Bound for/Ash",
        "Heavy cavalry/+",
    )
    correct(
        game,
        "Unrest/5",
        "Gold, victories and rank/Blue",
        "Victories/+",
        "Rank/Prince",
        "Gold, unseen/+10",
        "Ito's bonus/Yes",
    )
    assert [at(game, place) for place in ("Ito", "Bay", "Ash|Ito")] == [
        "blue 1 MI, 1 P",
        "outlaws 1 MC, 2 MI",
        "blue 1 HC",
    ]
    assert (world.roads, world.unrest, world.ready("Ayla"), world.hung["Ash|Ito"].target) == (
        ["Ash|Ito"],
        5,
        [],
        "Ash",
    )
    assert (blue.home, blue.victories, blue.rank, blue.gold, blue.ito) == ("Ito", 1, 3, 30, True)
    assert "30" not in game.said()


def test_a_correction_in_mid_battle_changes_the_dice_or_ends_the_fight():
    game = attacking(position(Ash="red 1 HC", Bay="blue 1 MI"))
    correct(game, "@Bay", "Pikes/+", "Attacking heavy cavalry/+")
    assert [pool.count for pool in game.question(Roll).ask.pools] == [6, 5]
    score(game, 0, 0)
    correct(game, "@Bay", "Held by/Red")
    assert at(game, "Bay") == "red 2 HC, 1 MI, 1 P" and is_moving(game)


def test_a_crossing_is_called_off_if_its_stands_are_corrected_away():
    game = moving(position(Ayla="red 1 HC"))
    order(game, "Ayla", "Ash")
    correct(game, "@Ayla", "Heavy cavalry/−")
    assert is_moving(game) and "called off" in game.said()


def test_a_correction_hands_back_sealed_spending_that_no_longer_fits():
    game = trial(position(Ayla="red 4 MI"), Spend(seats=["red", "blue"]))
    game.tap("red", "Medium infantry/+", "Lock in")
    correct(game, "@Ayla", "Pikes/+")
    assert [question.ask.seat for question in game.waiting()] == ["red", "blue"]
    assert "Ayla holds at most 5" in game.said("red") and "at most" not in game.said("blue")


def tap_at_random(match, step, key, draft, whim, submit):
    """Tap until something is submitted. A lit button must never be refused."""
    for _ in range(400):
        form = step.form(match.world, key, draft).ready(draft)
        lit = [button for button in form.buttons() if not button.refusal]
        if not lit:
            return
        button = whim.choice(
            [b for b in form.actions if not b.refusal] or lit if whim.random() < 0.25 else lit
        )
        if button.edit is not None:
            draft.update(changed := edited(draft, button.edit))
            for name in set(draft) - set(changed):
                del draft[name]
        if button.answer is not None:
            submit(parse(step.asks(match.world)[key].answer, button.answer))
            return
    raise AssertionError(f"No way out of {step}")


@pytest.mark.parametrize("seed", range(6))
def test_random_taps_with_corrections_and_stale_drafts_never_break_a_game(seed):
    changes = [
        {},
        {"crossing_rolls": "each stand", "repeat_hits": False},
        {"hits_placed_by": "enemy", "neutrals_desert": True},
    ]
    settings = GAME.preset("tuned" if seed % 2 else "plain").settings.model_copy(update=changes[seed % 3])
    whim = Random(seed)
    match = Match(GAME, GAME.begin(usual_setup(GAME, whim, 3, settings, BOARD)), seed=seed, listening=True)
    drafts, answers = {}, 0
    while match.world.winners is None and answers < 350:
        answers += 1
        question = whim.choice(match.waiting())
        question.step.shows(match.world)
        if whim.random() < 0.15:
            errands = GAME.errands(match.world, whim.choice([GM, GM, GM, *match.world.seats]))
            if errands:
                errand = errands[0]
                (key,) = errand.asks(match.world)
                draft = drafts.setdefault(errand.title, {})
                tap_at_random(match, errand, key, draft, whim, partial(match.play.run_errand, errand))
        elif not isinstance(question.ask, Decision):
            for outcomes in question.step.outcomes(match.world, question.key):
                assert outcomes.choices
            match.play.roll(question, match.chance)
        elif question.step.saved_as.startswith("ayla.") and whim.random() < 0.6:
            draft = drafts.setdefault(question.step.saved_as, {})
            tap_at_random(
                match, question.step, question.key, draft, whim, partial(match.play.decide, question)
            )
        else:
            match.play.decide(
                question, GAME.bot_answer(match.world, question.step, question.key, whim, "random")
            )
        GAME.view(match.world, whim.choice(match.world.seats), {})
        saved = match.play.state.dump()
        assert GAME.load(saved, BOARD).dump() == saved
    assert match.world.turn > 1


def tool(name):
    game = game_named(f"ayla/{name}")
    world, steps = game.start(Setup([], game.preset().settings))
    return Trial(game, world, *steps)


def test_the_tray_counts_hits():
    tray = tool("hits")
    tray.tap(GM, "Dice/4", "Hits on/1–4", "Roll 4d10")
    tray.roll([4, 5, 10, 1])
    assert "2 hits from 4 dice" in tray.said()


@pytest.mark.parametrize("ambush", [False, True])
def test_the_tray_fights_a_whole_melee_with_odds_and_retreats(ambush):
    tray = tool("melee")
    tray.tap(
        GM,
        "attackers/heavy cavalry",
        "defenders/heavy infantry",
        "Bonuses/Ito attacks",
        *["Bonuses/Ambush"] * ambush,
    )
    assert any(isinstance(block, Forecast) for block in tray.form(GM).blocks)
    tray.tap(GM, "Roll")
    assert tray.question(Roll, GM).ask.pools[0].scores == (6 if ambush else 4)
    score(tray, 1, 1)
    saved = tray.play.state.dump()
    assert tray.game.load(saved, None).dump() == saved
    rows = [block for block in walk(tray.question(Decision).step.shows(tray.world)) if isinstance(block, Row)]
    assert [row.detail for row in rows] == ["1 MC · hits on 1–4", "1 MI · hits on 1–3"]
    tray.tap(GM, "Fight on", "Retreat")
    assert "The attacker beats the defender, with 1 medium cavalry left. Defender retreats." in tray.said()
    assert not any(word in tray.said() for word in ("camp", "field", "rear", "red"))
    tray.tap(GM, "Roll")
    assert Counter(pool.count for pool in tray.question(Roll).ask.pools) == {3: 2}


def test_the_tray_rolls_crossings_unrest_and_outlaws():
    tray = tool("crossing")
    tray.tap(GM, "Second crossing")
    tray.roll(6)
    assert "hung on the border" in tray.said()

    tray = tool("unrest")
    tray.tap(GM, "Level now/3", "Gifts/+10", "Players who roll for desertion/2", "Roll")
    tray.roll(61)
    tray.roll(6, 1)
    assert "Unrest rises to 4" in tray.said() and "Desertion: player 2 loses 2 stands" in tray.said()

    tray = tool("outlaws")
    tray.tap(GM, "/3 provinces")
    tray.roll(15)
    assert "appear in the capital" in tray.said()
