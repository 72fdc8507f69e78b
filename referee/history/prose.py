"""Sentences for the gazette, written from events. They are in the present tense, as the games' own are."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle, groupby
from textwrap import shorten
from typing import NamedTuple

from referee.boards.model import Board
from referee.engine.events import BattleEnded, Captured
from referee.engine.narration import Line
from referee.engine.words import counted, listed, sentence

_LONGEST_LINE = 300
_MOST_NAMED = 3
_PHRASES = {
    "gain": (
        "{turn} belongs to {who}, who takes {places}.",
        "In {turn} {who} is on the march, into {places}.",
        "{who} has the best of {turn}, winning {places}.",
    ),
    "loss": ("{turn} goes badly for {who}, who loses {places}.", "In {turn} {who} has to give up {places}."),
    "level": ("{turn} leaves the balance much as it was.", "Nobody gains much ground in {turn}."),
    "taken": (
        "{winner} storms {place} and throws {loser} out.",
        "{place} falls to {winner}, though {loser} fights for it.",
        "{winner} wrests {place} from {loser}.",
    ),
    "retaken": ("{winner} wins {place} back from {loser}.", "{winner} returns to {place} and beats {loser}."),
    "prize": ("{winner} beats {loser} to the prize of {place}.",),
    "won": ("{winner} gets the better of {loser} {at}.", "{at}, {winner} proves too strong for {loser}."),
    "shared": ("{winner} together defeat {loser} {at}.",),
    "aside": ("Meanwhile ", "Elsewhere "),
    "feud": (
        "The bitterest quarrel is between {who}, and {score}.",
        "{who} can't leave each other alone, and {score}.",
    ),
    "long": ("It takes {throws} throws of the dice to settle.", "The dice are thrown {throws} times."),
    "cost": (
        "{who} loses {count}, and {others}.",
        "When the fallen are counted, {who} has lost {count} and {others}.",
    ),
    "sequel": (
        "That is not the end of it: {who} takes the place in {turn}.",
        "In {turn} it passes to {who}.",
        "The matter rests there only until {turn}, when {who} moves in.",
    ),
    "drawn": ("The fighting {at} settles nothing for {loser}.",),
}


class Capture(NamedTuple):
    entry: int
    turn: int
    event: Captured


def field_name(board: Board, place: str) -> str:
    if "|" not in place:
        return board.called(place)
    return f"the {board.called(place)} {'sea lane' if board.is_lane(*place.split('|', 1)) else 'border'}"


def players_in(battle: BattleEnded, names: Mapping[str, str]) -> list[str]:
    return [seat for seat in names if seat in (battle.winner, *battle.allies, *battle.losers)]


def is_skirmish(line: Line, names: Mapping[str, str]) -> bool:
    """Whether it tells of a battle in which no player stood against another."""
    if not isinstance(battle := line.fact, BattleEnded):
        return False
    return len(players_in(battle, names)) < 2 or names.keys().isdisjoint(battle.losers)


class Storyteller:
    """It takes each kind of phrase in turn, so that one game always reads the same and seldom repeats."""

    def __init__(
        self,
        board: Board,
        names: Mapping[str, str],
        captures: Sequence[Capture],
        turn_word: str,
        capital_word: str = "capital",
        unfinished: int | None = None,
    ) -> None:
        """`unfinished` is the turn in which play stands, if the game isn't over."""
        self._capital_word, self._unfinished = capital_word, unfinished
        self._board, self._names, self._captures = board, names, captures
        self._turn_word = turn_word.lower()
        self._phrases = {kind: cycle(phrases) for kind, phrases in _PHRASES.items()}

    def paragraphs(self, dispatches: Sequence[Line]) -> list[str]:
        """One for each turn: how it went, and then what stood out."""
        return [
            " ".join(self._turn(turn, list(lines))) for turn, lines in groupby(dispatches, lambda x: x.turn)
        ]

    def feud(self, battles: Sequence[BattleEnded]) -> Iterator[str]:
        """The two who fought each other most, if any stand out."""
        sides = [tuple(players_in(battle, self._names)) for battle in battles]
        (pair, count), *rest = Counter(sides).most_common(2)
        if len(pair) == 2 and count > 2 and rest and count > rest[0][1]:
            won = Counter(battle.winner for battle, side in zip(battles, sides, strict=True) if side == pair)
            better, worse = sorted(pair, key=lambda seat: -won[seat])
            share = f"all {count} of their" if won[better] == count else f"{won[better]} of their {count}"
            score = f"{self._names[better]} wins {share} battles"
            score = "neither has the better of it" if won[better] == won[worse] else score
            yield self._say("feud", who=self._listed(pair), score=score)

    def account(self, line: Line, battle: BattleEnded, throws: int | None) -> str:
        """A great battle: who won it, at what cost, and what came of it. On the table it has no `throws`."""
        told = [self._battle(line.turn, battle)]
        if throws is None:
            told.append("It is fought out with miniatures.")
        elif throws > 2:
            told.append(self._say("long", throws=str(throws)))
        costs = [(self._names[s], n) for s, n in Counter(battle.losses).most_common() if s in self._names]
        if len(costs) > 1 and costs[0][1]:
            (name, count), *rest = costs
            others = listed(f"{other} {fewer or 'none'}" for other, fewer in rest)
            told.append(self._say("cost", who=name, count=str(count), others=others))
        here = [c for c in self._captures if c.event.place == battle.place and c.turn >= line.turn]
        own = next(
            (n for n, c in enumerate(here) if c.turn == line.turn and c.event.winner == battle.winner), None
        )
        since = [c for c in here if c.turn > line.turn] if own is None else here[own + 1 :]
        if later := next((c for c in since if c.event.winner in self._names), None):
            name, when = self._names[later.event.winner or ""], f"{self._turn_word} {later.turn}"
            if later.turn == line.turn:
                told.append(f"Before the {self._turn_word} is out, it passes to {name}.")
            else:
                told.append(self._say("sequel", who=name, turn=when))
        elif len(here) == 1 and here[0].event.winner == battle.winner:
            told.append("It does not change hands again.")
        return " ".join(told)

    def _say(self, kind: str, lead: str = "", **words: str) -> str:
        phrase = lead + next(self._phrases[kind])
        told = phrase.format(**words)
        # A player's name keeps its own first letter.
        return told if phrase.startswith(("{who}", "{winner}")) else sentence(told)

    def _turn(self, turn: int, lines: list[Line]) -> Iterator[str]:
        told = {fact.place for line in lines if isinstance(fact := line.fact, Captured)}
        opening, hero = self._opening(turn) if turn else ("", "")
        if opening:
            yield opening
        for line in lines:
            fact, lead = line.fact, ""
            if isinstance(fact, BattleEnded) and fact.place in told:
                continue
            # Said once, where the story turns from the player with whom it opened.
            if hero and hero not in line.seats and self._is_a_deed(line):
                hero, lead = "", next(self._phrases["aside"])
            if isinstance(fact, BattleEnded) and fact.place:
                yield self._battle(turn, fact, lead)
            else:
                yield lead + shorten(line.text, _LONGEST_LINE, placeholder="…")

    def _is_a_deed(self, line: Line) -> bool:
        """Whether a player is the subject of its sentence."""
        if isinstance(fact := line.fact, BattleEnded | Captured):
            return fact.winner in self._names
        return line.kind in ("promotion", "kingdom", "continent")

    def _opening(self, turn: int) -> tuple[str, str]:
        """How a turn went, and the player whose turn of fortune that is."""
        was: dict[str, str | None] = {}
        now: dict[str, str | None] = {}
        turns_own = [capture for capture in self._captures if capture.turn == turn]
        for capture in turns_own:
            was.setdefault(capture.event.place, capture.event.loser)
            now[capture.event.place] = capture.event.winner
        won = {seat: [p for p in now if now[p] == seat != was[p]] for seat in self._names}
        lost = {seat: [p for p in now if was[p] == seat != now[p]] for seat in self._names}
        net = {seat: len(won[seat]) - len(lost[seat]) for seat in self._names}
        best, worst = max(net.values()), min(net.values())
        ahead, behind = ([seat for seat in net if net[seat] == end] for end in (best, worst))
        when = f"{self._turn_word} {turn}"
        if best > 1 and len(ahead) == 1:
            kind, hero, places = "gain", ahead[0], won[ahead[0]]
        elif worst < -1:
            kind, hero, places = "loss", behind[0], lost[behind[0]]
        elif best > 1:
            return f"In {when} {self._listed(ahead)} gain ground at the same pace.", ""
        elif capital := next(filter(None, map(self._capital_moved, turns_own)), ""):
            return f"In {when} {capital}.", ""
        elif turn == self._unfinished:
            return f"{sentence(when)} is under way.", ""
        else:
            return self._say("level", turn=when), ""
        return self._say(kind, turn=when, who=self._names[hero], places=self._some(places)), hero

    def _capital_moved(self, capture: Capture) -> str:
        """A clause, if a player lost their capital by it or won it back."""
        event = capture.event
        if event.capital and event.loser and event.loser in self._names:
            return f"{self._names[event.loser]}'s {self._capital_word} falls"
        earlier = (c.event for c in self._captures[: self._captures.index(capture)])
        lost = any(e.capital and (e.place, e.loser) == (event.place, event.winner) for e in earlier)
        if lost and event.winner and event.winner in self._names:
            return f"{self._names[event.winner]}'s lost {self._capital_word} is won back"
        return ""

    def _battle(self, turn: int, battle: BattleEnded, lead: str = "") -> str:
        here = [c for c in self._captures if c.event.place == battle.place]
        taken = [c.event for c in here if c.turn == turn and c.event.winner == battle.winner]
        winners = [seat for seat in self._names if seat in (battle.winner, *battle.allies)]
        if not winners:
            kind = "drawn"
        elif len(winners) > 1:
            kind = "shared"
        elif not taken:
            kind = "won"
        elif [taken[0].loser] != battle.losers:
            kind = "prize"
        else:
            kind = (
                "retaken" if any(c.turn < turn and c.event.loser == battle.winner for c in here) else "taken"
            )
        place = field_name(self._board, battle.place)
        at = f"{'on' if '|' in battle.place else 'at'} {place}"
        return self._say(
            kind, lead, winner=self._listed(winners), loser=self._listed(battle.losers), place=place, at=at
        )

    def _listed(self, seats: Sequence[str]) -> str:
        return listed(self._names[seat] for seat in dict.fromkeys(seats) if seat in self._names)

    def _some(self, places: list[str]) -> str:
        names = [self._board.called(place) for place in places]
        if len(names) > _MOST_NAMED:
            names[_MOST_NAMED - 1 :] = [counted(len(names) - _MOST_NAMED + 1, "other place")]
        return listed(names)
