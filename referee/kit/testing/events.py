"""A game's events tell what became of its position, so that history and news can do without words."""

from collections import Counter, defaultdict

from referee.engine.events import BattleEnded, Captured, Exchange, Placed, Won
from referee.engine.narration import Line
from referee.engine.world import NEUTRAL
from referee.kit.testing.faults import Fault, require, require_same
from referee.kit.testing.subject import Check, Subject


def checks(subject: Subject) -> list[Check]:
    return [
        every_change_of_hands_is_a_public_event_and_no_other_is,
        a_battles_losses_are_those_of_its_exchanges_and_fall_on_its_own_sides,
        a_game_ends_with_one_event_that_names_its_winners,
    ]


def _waits_for_the_end(subject: Subject, line: Line) -> bool:
    return subject.game.fog is not None and line.to is not None and line.until_end


def every_change_of_hands_is_a_public_event_and_no_other_is(subject: Subject) -> None:
    for before, lines, after in (answer for one in subject.surveys.values() for answer in one.answers):
        # Under fog the public map is what has been published, until the end shows the true one.
        if subject.game.fog and any(isinstance(line.event, Won) for line in lines):
            continue
        held = dict(before)
        for line in (line for line in lines if not _waits_for_the_end(subject, line)):
            if isinstance(event := line.event, Captured):
                require(line.to is None, f"A capture is told in private: {line.text}")
                require(event.winner != event.loser, f"The winner is also the loser: {line.text}")
                require(held.get(event.place) == event.loser, f"The loser didn't hold it: {line.text}")
                held[event.place] = event.winner
            elif isinstance(event, Placed) and line.to is None and held.get(event.place, "") is None:
                held[event.place] = event.owner
            elif line.kind == "cleared":
                held = dict.fromkeys(held)
        if differ := [place for place in held | after if held.get(place) != after.get(place)]:
            raise Fault(f"No `Captured` accounts for {differ} in {[line.text for line in lines]}")


def a_battles_losses_are_those_of_its_exchanges_and_fall_on_its_own_sides(subject: Subject) -> None:
    for match in (one.match for one in subject.surveys.values()):
        thrown: dict[str, list[dict[str, int]]] = defaultdict(list)
        parties = {*match.world.seats, NEUTRAL, *match.world.other_owners}
        for line in match.play.say.lines:
            if isinstance(event := line.event, Exchange):
                thrown[event.place].append(event.losses)
            elif isinstance(event, BattleEnded):
                sides = {event.winner, *event.allies, *event.losers} - {None}
                told = line.to is None or _waits_for_the_end(subject, line)
                require(told, f"A battle's end is told in private: {line.text}")
                require(event.winner not in event.losers and sides <= parties, f"Odd sides: {line.text}")
                sound = set(event.losses) <= sides and min(event.losses.values(), default=0) >= 0
                require(sound, f"Odd losses: {line.text}")
                if exchanges := thrown.pop(event.place, []):
                    total = sum(map(Counter[str], exchanges), Counter[str]())
                    require_same(total, +Counter(event.losses), f"The losses of “{line.text}” don't add up")
        require(not thrown, f"No `BattleEnded` follows the exchanges in {[*thrown]}")


def a_game_ends_with_one_event_that_names_its_winners(subject: Subject) -> None:
    for match in (one.match for one in subject.surveys.values()):
        ends = [
            line.event for line in match.play.say.lines if isinstance(line.event, Won) and line.to is None
        ]
        require_same(ends, [Won(winners=match.world.winners)], "One public `Won` must name the winners")
