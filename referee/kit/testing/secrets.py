"""Change one seat's secret, and every other screen stays identical until the rules make it public."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from referee.engine.asks import Decision, Draw, Roll
from referee.engine.blocks import Field, walk
from referee.engine.play import Question
from referee.engine.world import GM
from referee.kit.testing.faults import Leak, require, require_same
from referee.kit.testing.holdings import Holding
from referee.kit.testing.inspection import Inspection, printed
from referee.kit.testing.stored_games import arrange, bot_move, next_question, open_buttons, play_until
from referee.kit.testing.subject import Check, Subject, refused
from referee.kit.testing.survey import secrecy
from referee.sitting.sitting import Sitting
from referee.table import taps
from referee.table.mail import mail, tap_mail
from referee.table.table import Table

_MOST_OF_A_KIND = 4


def checks(subject: Subject) -> list[Check]:
    return [f11_no_secret_shows_on_another_screen, f10_a_note_or_an_offer_shows_only_to_those_it_is_for]


def f10_a_note_or_an_offer_shows_only_to_those_it_is_for(subject: Subject) -> None:
    """A player writes to each reader in turn, and proposes whatever the game allows."""
    table = subject.table()
    game = subject.start(table)
    play_until(table, game, lambda sitting: sitting.world.turn or sitting.world.winners is not None)
    writer, *others = table.position(game).world.seats

    def seen_by_all_but(reader: str) -> dict[str | None, object]:
        return {
            viewer: (
                printed(table.screen(game, viewer)),
                repr(table.log(game, viewer, 5)),
                viewer and repr(mail(table, game, viewer)),
            )
            for viewer in (None, GM, *others)
            if viewer != reader
        }

    ways = [(reader, [f"send/{reader}"]) for reader in (GM, *others[:1])]
    for reader in others[:1]:
        ways.append((reader, ["Or/Propose a treaty", f"to/{reader}", "send"]))
        ways.append(
            (reader, ["Or/Offer a deal", f"to/{reader}", "gives/+1", "gives/place", "place/", "send"])
        )
    for reader, taps_in_turn in ways:
        before = seen_by_all_but(reader)
        for wanted in taps_in_turn:
            form = mail(table, game, writer)
            typed = {block.name: "A secret" for block in walk(form.blocks) if isinstance(block, Field)}
            found = [b for b in form.buttons() if b.key.startswith(wanted) and not b.refusal]
            if not found and wanted == taps_in_turn[0]:
                break
            for button in found[:1]:
                tap_mail(table, game, writer, button.key, typed)
        require_same(seen_by_all_but(reader), before, f"Others can see {writer}'s mail to {reader}", Leak)
    require("A secret" in repr(mail(table, game, GM)), "A note doesn't reach the GM")


def f11_no_secret_shows_on_another_screen(subject: Subject) -> None:
    """It plays the first preset, and any other that asks for a further kind of secret."""
    table, covered = subject.table(), set[tuple[str, str]]()
    for preset, found in subject.surveys.items():
        if preset == subject.presets[0] or not found.secrets <= covered:
            tried = _Search(subject, table, preset).play(covered)
            for kind in {kind for kind, _ in found.secrets - covered}:
                subject.met(tried[kind] >= (2 if kind == "sealed answer" else 1), f"a {kind} to compare")
            subject.met(tried["holding"] or not subject.holdings(preset), "a secret holding to change")
            covered |= found.secrets


class _Search:
    """One game, which pauses at the first few questions of each kind of step."""

    def __init__(self, subject: Subject, table: Table, preset: str | None) -> None:
        self.subject, self.table, self.preset, self.rng = subject, table, preset, Random(1)
        self.game = subject.start(table, preset, table_dice=True)
        self.inspection = Inspection(subject, table, self.game, self.rng)
        self.tried, self._met = Counter[str](), Counter[tuple[str, str]]()

    def play(self, covered: set[tuple[str, str]]) -> Counter[str]:
        """`covered` has the kinds of secret, with their steps, that another preset has shown to be safe."""
        holds = self.subject.holdings(self.preset) or self.subject.disturb
        with self.table.sitting(self.game) as sitting:
            while question := next_question(sitting):
                ask, kind = question.ask, secrecy(question.ask)
                settled = holds and sitting.world.turn > 1 and not question.agenda.answers
                if settled and self._is_due("holding", question):
                    seat = ask.seat if ask.seat in sitting.world.seats else sitting.world.seats[0]
                    self.tried["holding"] += self.inspection.check_holdings(seat)
                if kind and (kind, question.step.saved_as) not in covered and self._is_due(kind, question):
                    self.tried[kind] += self._compare(sitting, question)
                bot_move(self.table, self.game, self.rng, "random" if ask.sealed else "")
        return self.tried

    def _is_due(self, kind: str, question: Question) -> bool:
        self._met[kind, question.step.saved_as] += 1
        return self._met[kind, question.step.saved_as] <= _MOST_OF_A_KIND

    def _compare(self, sitting: Sitting, question: Question) -> bool:
        ask = question.ask
        if not isinstance(ask, Decision):
            if isinstance(ask, Draw) and not self.tried["secret draw"]:
                self._check_other_hands(sitting, question, ask)
            return self._check_chance(sitting, question, ask)
        self._check_draft(question)
        if not ask.sealed:
            return True
        self._check_console(sitting, question)
        return self._check_sealed(sitting, question)

    def _seen_by_others(self, table: Table, seat: str) -> dict[str | None, object]:
        """All that is sent to the console, the room and each other seat. Every surface draws only these."""
        with table.sitting(self.game) as sitting:
            world = sitting.world
        # What the umpire rolls for a secret battle is for the sides in it.
        told = [one for title in world.parked for one in world.audience(title) or ()] if seat == GM else []
        viewers = [viewer for viewer in (None, GM, *world.seats) if viewer not in (seat, *told)]
        return {
            viewer: (
                printed(table.screen(self.game, viewer)),
                [logged.lines for logged in table.log(self.game, viewer, 5)],
            )
            for viewer in viewers
        }

    def _check_ways(self, seat: str, what: str, *ways: Callable[[Table], object]) -> bool:
        """Do each on a twin of the table. If they return the same, the others must see the same."""
        seen, public = [], []
        for way in ways:
            twin = self.subject.twin(self.table)
            public.append(way(twin))
            seen.append(self._seen_by_others(twin, seat))
        if public[0] == public[1]:
            require_same(seen[0], seen[1], f"Others can see {seat}'s {what}", Leak)
        return public[0] == public[1]

    def _check_draft(self, question: Question) -> None:
        seat = question.ask.seat
        before = self._seen_by_others(self.table, seat)
        for _ in range(3):
            hand = self.table.screen(self.game, seat, uncovered=True).in_hand
            if hand and (edits := [button for button in open_buttons(hand) if button.answer is None]):
                taps.tap(self.table, self.game, seat, hand.id, self.rng.choice(edits).key)
        require_same(self._seen_by_others(self.table, seat), before, f"Others can see {seat}'s draft", Leak)

    def _check_console(self, sitting: Sitting, question: Question) -> None:
        if question.ask.seat != GM:
            ask, screen = sitting.ask_id(question), self.table.screen(self.game, GM, uncovered=True)
            if ask in [screen.in_hand and screen.in_hand.id, *(offer.id for offer in screen.offers)]:
                raise Leak("The console is offered a player's sealed form")
            with refused("Opening a player's sealed form on the console"):
                taps.take_up(self.table, self.game, GM, ask)

    def _check_sealed(self, sitting: Sitting, question: Question) -> bool:
        if len(question.agenda.asks or ()) - len(question.agenda.answers) < 2:
            # The last answer reveals them all.
            return False
        bot = partial(sitting.game.bot_answer, sitting.world, question.step, question.key)
        answers = (bot(Random(n), "random") for n in range(40))
        first = next(answers)
        if (other := next((answer for answer in answers if answer != first), None)) is None:
            return False
        seat, ask = question.ask.seat, sitting.ask_id(question)
        ways = (partial(Table.submit, game=self.game, actor=seat, ask=ask, answer=a) for a in (first, other))
        return self._check_ways(seat, question.ask.what, *ways)

    def _check_chance(self, sitting: Sitting, question: Question, ask: Roll | Draw) -> bool:
        def enter(end: int, twin: Table) -> object:
            twin.submit(self.game, ask.seat, sitting.ask_id(question), _extreme(ask, end))
            if isinstance(ask, Draw):
                return None
            # A roll may bring a promotion or a desertion, which the rules make public.
            with twin.sitting(self.game) as after:
                asked = [(type(q.step), q.key) for q in after.questions()]
                return after.game.view(after.world, None, {}).notes, asked, after.game.totals(after.world)

        return self._check_ways(ask.seat, ask.what, partial(enter, 0), partial(enter, -1))

    def _check_other_hands(self, sitting: Sitting, question: Question, draw: Draw) -> None:
        """A card is taken on trust even if a rival holds it, since to refuse it would give them away."""
        seat, ask, deck = draw.seat, sitting.ask_id(question), list(draw.deck)
        found = self.subject.surveys[self.preset].holdings
        hands = [one for one in found if one.deck and found[one] == question.step.saved_as]
        rivals = [other for other in sitting.world.seats if other != seat]
        if (
            not hands
            or not rivals
            or len(deck) <= draw.count
            or isinstance(hands[0].get(sitting.world, seat), str)
        ):
            return

        def draw_while_the_rival_holds(hand: Holding, held: list[str], entered: object, twin: Table) -> None:
            arrange(twin, self.game, lambda world: hand.set(world, rivals[0], held))
            twin.submit(self.game, seat, ask, entered)
            with twin.sitting(self.game) as after:
                for other in after.questions():
                    if other.step == question.step and other.ask.seat != seat and isinstance(other.ask, Draw):
                        twin.submit(self.game, other.ask.seat, after.ask_id(other), _extreme(other.ask, -1))
                cards = len(hand.get(after.world, seat) or ()) - len(hand.get(sitting.world, seat) or ())
                require(cards == draw.count, "Whoever drew a card that a rival holds was asked again")

        way = partial(draw_while_the_rival_holds, hands[0])
        typed = (partial(way, [card], _extreme(draw, 0)) for card in (deck[0], deck[draw.count]))
        self._check_ways(rivals[0], "hand", *typed)
        way(deck[8 * draw.count :], {"by": "app"}, self.subject.twin(self.table))


def _extreme(ask: Roll | Draw, end: int) -> dict[str, Any]:
    """The lowest faces or the first cards for 0, and the highest or the last for -1."""
    if isinstance(ask, Draw):
        return {"by": "table", "picks": list(ask.deck)[:: end or 1][: ask.count]}
    return {"by": "table", "faces": [pool.die.faces[end] for pool in ask.pools for _ in range(pool.count)]}
