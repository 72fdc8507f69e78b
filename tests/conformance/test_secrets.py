"""Change one seat's secret, and every other screen stays identical until the rules make it public."""

from dataclasses import replace
from importlib import import_module
from importlib.util import find_spec
from random import Random

import pytest

from referee.engine.asks import Decision, Draw
from referee.engine.errors import Refusal
from referee.engine.world import GM
from referee.games.registry import game_named
from referee.table import taps
from tests.support.games import start_short, twin
from tests.support.positions import arrange, bot_move

_MOST_OF_A_KIND = 4


def seen_by_others(table, game, seat):
    """All that is sent to the console, the room and each other seat. Every surface draws only these."""
    with table.sitting(game) as sitting:
        viewers = [viewer for viewer in (None, GM, *sitting.world.seats) if viewer != seat]
    return {
        viewer: (
            repr(replace(table.screen(game, viewer), board=None)),
            [logged.lines for logged in table.log(game, viewer, 5)],
        )
        for viewer in viewers
    }


def both_ways(table, game, seat, one_way, other_way):
    """What the others see after each of two things is done, on twins of the table."""
    seen = []
    for way in (one_way, other_way):
        with twin(table) as copy:
            way(copy)
            seen.append(seen_by_others(copy, game, seat))
    return seen


def moments(table, game, wanted, habit="random"):
    """Play a game, pausing at the first few questions of each kind of step that are wanted."""
    rng, met = Random(1), []
    while True:
        with table.sitting(game) as sitting:
            questions = [question for question in sitting.questions() if not question.answered]
            if not questions:
                return
            question, kind = questions[0], type(questions[0].step)
            if met.count(kind) < _MOST_OF_A_KIND and wanted(question, sitting):
                met.append(kind)
                yield question, sitting
            if not isinstance(question.ask, Decision):
                table.submit(game, question.ask.seat, sitting.ask_id(question), {"by": "app"})
                continue
        bot_move(table, game, rng, habit)


@pytest.mark.parametrize("rules", ["ayla", "concurrent", "terrain"])
def test_f11_a_sealed_answer_shows_only_as_locked(rules, table):
    game, played, compared = game_named(rules), start_short(table, rules), 0

    def sealed_and_not_the_last(question, sitting):
        return question.ask.sealed and len(question.agenda.asks) - len(question.agenda.answers) > 1

    for question, sitting in moments(table, played, sealed_and_not_the_last):
        seat, ask = question.ask.seat, sitting.ask_id(question)
        answers = [
            game.bot_answer(sitting.world, question.step, question.key, Random(n), "random")
            for n in range(40)
        ]
        if other := next((answer for answer in answers if answer != answers[0]), None):
            ways = [
                lambda t, a=a, seat=seat, ask=ask: t.submit(played, seat, ask, a) for a in (answers[0], other)
            ]
            one, another = both_ways(table, played, seat, *ways)
            assert one == another
            compared += 1
    assert compared >= 2


@pytest.mark.parametrize("rules", ["ayla", "concurrent", "terrain"])
def test_a_draft_shows_nowhere_else(rules, table):
    played, rng, tapped = start_short(table, rules), Random(2), 0
    for question, _ in moments(table, played, lambda question, sitting: question.ask.sealed):
        seat = question.ask.seat
        before = seen_by_others(table, played, seat)
        for _ in range(3):
            hand = table.screen(played, seat, uncovered=True).in_hand
            if edits := [b for b in hand.form.buttons() if b.answer is None and not b.refusal]:
                taps.tap(table, played, seat, hand.id, rng.choice(edits).key)
                tapped += 1
        assert seen_by_others(table, played, seat) == before
    assert tapped


@pytest.mark.parametrize("rules", ["ayla", "concurrent", "risk"])
def test_private_holdings_show_nowhere_else(rules, table):
    assert find_spec(f"tests.games.{rules}.secrets")
    disturb = import_module(f"tests.games.{rules}.secrets").disturb
    played, changed = start_short(table, rules, **({"preset": "classic"} if rules == "risk" else {})), 0
    for question, sitting in moments(
        table, played, lambda q, s: s.world.turn > 1 and not q.agenda.answers, ""
    ):
        seat = question.ask.seat if question.ask.seat != GM else "red"
        world = sitting.load(sitting.head.snapshot).world
        disturb(world, seat, Random(1))
        changed += world.model_dump() != sitting.world.model_dump()
        ways = (lambda world: None), (lambda world, seat=seat: disturb(world, seat, Random(1)))
        one, another = both_ways(table, played, seat, *(lambda t, w=w: arrange(t, played, w) for w in ways))
        assert one == another
    assert changed


@pytest.mark.parametrize("rules", ["ayla", "concurrent", "terrain"])
def test_a_secret_roll_or_draw_shows_nowhere_else(rules, table):
    played, compared = start_short(table, rules, table_dice=True), 0

    def secret_chance(question, sitting):
        return question.ask.secret and not isinstance(question.ask, Decision)

    for question, sitting in moments(table, played, secret_chance, ""):
        ask, seat, seen, public = question.ask, question.ask.seat, [], []
        for end in (0, -1):
            if isinstance(ask, Draw):
                entered = {"picks": list(ask.deck)[:: end or 1][: ask.count]}
            else:
                entered = {"faces": [pool.die.faces[end] for pool in ask.pools for _ in range(pool.count)]}
            with twin(table) as copy:
                copy.submit(played, seat, sitting.ask_id(question), {"by": "table", **entered})
                seen.append(seen_by_others(copy, played, seat))
                with copy.sitting(played) as after:
                    # A roll may bring a promotion or a desertion, which the rules make public.
                    notes = after.game.view(after.world, None, {}).notes
                    public.append(
                        (
                            notes,
                            [(type(q.step), q.key) for q in after.questions()],
                            after.game.totals(after.world),
                        )
                    )
        if isinstance(ask, Draw) or public[0] == public[1]:
            assert seen[0] == seen[1]
            compared += 1
    assert compared


@pytest.mark.parametrize("rules", ["concurrent", "risk"])
def test_drawing_a_card_tells_nothing_of_another_hand(rules, table):
    options = {"preset": "classic"} if rules == "risk" else {}
    played = start_short(table, rules, table_dice=True, **options)
    question, sitting = next(
        moments(table, played, lambda q, s: isinstance(q.ask, Draw) and q.ask.secret, "")
    )
    seat, ask, (card, other, *_) = question.ask.seat, sitting.ask_id(question), question.ask.deck
    rival = next(each for each in sitting.world.seats if each != seat)

    def draw_while_the_rival_holds(held, entered):
        def way(copy):
            arrange(copy, played, lambda world: world.hands.update({rival: list(held)}))
            copy.submit(played, seat, ask, entered)
            with copy.sitting(played) as after:
                for draw in [q for q in after.questions() if q.step == question.step and q.ask.seat != seat]:
                    last = {"by": "table", "picks": [list(draw.ask.deck)[-1]]}
                    copy.submit(played, draw.ask.seat, after.ask_id(draw), last)
                assert len(after.world.hands[seat]) == 1, "They were asked again"

        return way

    typed = {"by": "table", "picks": [card]}
    one, another = both_ways(
        table, played, rival, *(draw_while_the_rival_holds([held], typed) for held in (card, other))
    )
    assert one == another
    draw_while_the_rival_holds(list(question.ask.deck)[8:], {"by": "app"})(table)


@pytest.mark.parametrize("rules", ["ayla", "concurrent", "terrain"])
def test_the_console_can_neither_show_nor_answer_a_sealed_ask(rules, table):
    played = start_short(table, rules)
    question, sitting = next(moments(table, played, lambda q, s: q.ask.sealed and q.ask.seat != GM))
    ask, screen = sitting.ask_id(question), table.screen(played, GM, uncovered=True)
    assert ask not in [offer.id for offer in [*screen.offers, *filter(None, [screen.in_hand])]]
    with pytest.raises(Refusal):
        taps.take_up(table, played, GM, ask)
