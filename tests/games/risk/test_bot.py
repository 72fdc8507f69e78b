"""Whole games by bots, audited after every answer."""

import re
from collections import Counter
from random import Random

import pytest

from referee.engine.asks import Decision
from referee.engine.errors import Refusal
from referee.engine.forms import edited
from referee.engine.play import Play, parse
from referee.engine.world import GM
from referee.games.risk.game import GAME
from referee.games.risk.rules import reinforcement, turn
from referee.games.risk.rules.actions import Phase
from referee.games.risk.rules.aspects import cities, generals, lanes
from referee.games.risk.rules.aspects.intelligence import Trade
from referee.games.risk.settings import ASPECTS, PRESETS, RiskSettings
from referee.games.risk.world import Orders
from referee.kit.match import Match, usual_setup

ASK = Orders(losses="ask", general="ask")
WHOLESALE = re.compile("is out|goes down|is cut off|on the table|typed in")
"""Losses that no roll numbers: an elimination, a sinking, a piece cut off, a result from the table."""


def begin(seed, players, settings, listening=True):
    match = Match(
        GAME, GAME.begin(usual_setup(GAME, Random(seed), players, settings)), seed=seed, listening=listening
    )
    match.world.orders = dict.fromkeys(match.world.seats[:2], ASK)
    return match


def on_board(world):
    afloat = sum(navy.infantry for navies in world.navies.values() for navy in navies)
    return (
        sum(force.worth for _, force in world.forces()) + afloat + sum(g.piece.strength for g in world.guns)
    )


def bought(world, answer):
    """The strength that an answer puts on the board, and the points that it costs."""
    settings = world.settings
    match answer:
        case reinforcement.Recruit(kind=kind, count=count):
            return [count * {"infantry": 1, "cavalry": 5, "cannon": 10}[kind]] * 2
        case lanes.LaunchNavy(drawn=False, count=count):
            return count, count
        case generals.Promote():
            return 1, settings.general_price
        case cities.BuildCity():
            return 0, settings.city_price
        case Trade(reward=reward):
            return (10, 0) if reward == "cannon" else (0, -5)
    return 0, 0


def told(line):
    """The strength that a line says was gained, or lost if it is negative."""
    if line.rule in ("V37", "V85"):
        return -sum(map(int, re.findall(r"loses (\d+)", line.text)))
    if found := re.search(r"The cold takes (\d+)|is pictured, and gains (\d+)", line.text):
        return -int(found[1] or 0) + int(found[2] or 0)
    if "coup removes" in line.text:
        return -sum(map(int, re.findall(r"(\d+) of ", line.text)))
    return -line.text.endswith("and hits.")


def check_structure(world):
    pieces = [piece for _, force in world.forces() for piece in force.pieces] + [
        gun.piece for gun in world.guns
    ]
    assert len({piece.id for piece in pieces}) == len(pieces)
    generals = [force.owner for _, force in world.forces() for _ in force.all_of("general")]
    assert len(set(generals)) == len(generals)
    for land in world.lands.values():
        assert bool(land.owner) == bool(land.figures) and land.infantry >= 0
        assert land.hq in ("", land.owner) or not land.owner
        if land.raiders:
            assert (
                land.owner not in ("", land.raiders.owner)
                and land.raiders.pieces
                and not land.raiders.infantry
            )
    assert all(ship.worth for ship in world.ships.values())
    cards = [card for hand in world.hands.values() for card in hand] + world.discards
    assert len(set(cards)) == len(cards)


def audited(match, habit, seen):
    """Play to the end. Whenever a phase asks, the strength on the board is what the rules have said."""
    world, lines, expected, exact = match.world, match.play.say.lines, None, False
    while waiting := match.waiting():
        question = waiting[0]
        if isinstance(question.step, Phase) and not world.battles:
            check_structure(world)
            assert expected is None or (on_board(world) == expected if exact else on_board(world) <= expected)
            expected, exact = on_board(world), True
        gain, price, purse = 0, 0, world.now.points + world.now.levy
        if isinstance(question.ask, Decision):
            answer = GAME.bot_answer(world, question.step, question.key, match.rng, habit)
            gain, price = bought(world, answer)
            seen[getattr(answer, "do", type(question.step).__name__)] += 1
            seen[getattr(answer, "kind", "") or getattr(answer, "reward", "")] += 1
            match.play.decide(question, answer)
        else:
            match.play.roll(question, match.chance)
        if price and isinstance(match.waiting()[0].step, turn.Reinforce):
            assert world.now.points + world.now.levy == purse - price
        if expected is not None:
            expected += gain + sum(map(told, lines))
        exact = exact and not any(WHOLESALE.search(line.text) for line in lines)
        seen.update(f"rule {rule}" for line in lines for rule in line.rule.split())
        seen.update(f"{battle.kind} battle" for battle in world.battles.values())
        lines.clear()
    assert world.winners is not None


def test_bots_use_every_piece_and_action_and_make_or_lose_no_strength_except_by_a_rule():
    phases = (turn.ReinforcingAction, turn.BattleAction, turn.FortifyingAction)
    verbs = {action.model_fields["do"].default for phase in phases for action in phase.__origin__.__args__}
    choices = [
        "Advance",
        "Report",
        "PressOn",
        "CallRiders",
        "Retreat",
        "Casualties",
        "GeneralsChoice",
        "Coup",
        "TakeResult",
    ]
    battles = [f"{kind} battle" for kind in ("land", "inside", "landing", "lane", "gunnery", "chase")]
    events = [
        f"rule {rule}" for rule in (20, 21, 24, 29, 32, 38, 39, 42, 43, 55, 66, 67, 71, 90, 91, 97, "V27")
    ]
    wanted = [*verbs, *choices, *battles, *events, "infantry", "cavalry", "cannon", "coup", "points"]
    assert len(verbs) == 21
    seen = Counter()
    for seed in range(30):
        settings = RiskSettings(round_limit=9, least_income=15, trading_up=seed == 0, reports_per_trade=1)
        audited(begin(seed, 6 - seed % 3, settings), "random", seen)
        if all(seen[what] for what in wanted):
            break
    assert [what for what in wanted if not seen[what]] == []


@pytest.mark.parametrize("seed", range(12))
def test_bots_finish_with_any_mix_of_switches_and_rulings(seed):
    rng = Random(seed)
    switches = [name for name, field in RiskSettings.model_fields.items() if field.annotation is bool]
    mix = {name: rng.random() < 0.6 and (seed > 0 or name not in ASPECTS) for name in switches}
    settings = RiskSettings(**mix, round_limit=8, cold_strikes=rng.choice(["after battle", "before income"]))
    seen = Counter()
    audited(begin(seed, 2 + seed % 5, settings), "random", seen)
    uses = {"sea": ["navy", "load"], "cities": ["city"], "generals": ["promote"], "intelligence": ["trade"]}
    uses |= {"forces": ["cavalry", "bombard"], "arctic": ["rule 42"], "headquarters": ["rule 64", "rebuild"]}
    assert [use for aspect in ASPECTS if not mix[aspect] for use in uses[aspect] if seen[use]] == []


@pytest.mark.parametrize("preset", ["wargame", "classic"])
def test_the_best_play_conquers_the_world_well_within_the_round_limit(preset):
    match = begin(2, 4, PRESETS[preset].settings)
    audited(match, "", Counter())
    assert match.world.turn < 60 and sum(map(match.world.alive, match.world.seats)) == 1


def test_the_best_play_beats_play_by_chance():
    matches = [begin(seed, 2, RiskSettings(round_limit=12), listening=False) for seed in range(8)]
    for seed, match in enumerate(matches):
        match.play_out(["", "random"] if seed % 2 else ["random", ""])
    assert sum(match.world.winners == [("blue", "red")[seed % 2]] for seed, match in enumerate(matches)) >= 6


def tap_through(match, step, key, draft, submit):
    """Tap at random. Every button that isn't dimmed must be an answer that the rules take."""
    for _ in range(5):
        form = step.form(match.world, key, draft).ready(draft)
        live = [button for button in form.buttons() if not button.refusal]
        assert live, form.prompt
        button = match.rng.choice(live)
        if button.answer is not None:
            submit(button.answer)
            return edited(draft, button.edit or {}), True
        draft = edited(draft, button.edit)
    return draft, False


@pytest.mark.parametrize("seed", [0, 1])
def test_every_form_survives_stale_drafts_corrections_and_reloading(seed):
    match, draft = begin(seed, 4, RiskSettings(round_limit=5, least_income=12)), {}
    habits = dict.fromkeys([*match.world.seats, GM], "random")
    while waiting := match.waiting():
        question, chance, answered = waiting[0], match.rng.random(), False
        if chance < 0.06:
            errands = GAME.errands(match.world, GM)
            errand = errands[0] if chance > 0.001 else match.rng.choice(errands[1:-1])
            fought = [post.place for battle in match.world.battles.values() for post in battle.posts]

            def correct(answer, errand=errand):
                match.play.run_errand(errand, parse(type(answer), answer))

            _, answered = tap_through(match, errand, "fix", {"at": match.rng.choice([*fought, ""])}, correct)
            match.play = Play(GAME.load(match.play.state.dump(), match.world.board), match.play.say)
            GAME.view(match.world, "red", {})
        elif (
            chance < 0.4 and isinstance(question.ask, Decision) and question.step.saved_as.startswith("risk.")
        ):

            def decide(answer, question=question):
                try:
                    match.play.decide(question, parse(question.ask.answer, answer))
                except Refusal as refusal:
                    raise AssertionError(f"{question.step!r} offered {answer!r}") from refusal

            question.step.shows(match.world)
            draft, answered = tap_through(match, question.step, question.key, draft, decide)
        if not answered:
            match.step_bots(habits)
    assert match.world.winners is not None
