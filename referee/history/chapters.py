"""A run of turns told as a chapter: a title, a paragraph, and its weightiest lines."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from referee.boards.model import Board
from referee.engine.events import BattleEnded, Eliminated, Promoted
from referee.engine.narration import Line
from referee.engine.scene import Spot
from referee.engine.words import counted, listed
from referee.history.prose import Capture, Storyteller, field_name, is_skirmish
from referee.history.replay import Frame

_WEIGHTS = {
    "victory": 0,
    "betrayal": 1,
    "elimination": 1,
    "treaty": 1,
    "promotion": 2,
    "field": 3,
    "branch": 3,
    "rules": 1,
    "battle": 6,
}
_MOST_DISPATCHES = 7
_MOST_ALIKE = 3
_TURNS_OF_OUTRAGE = 3


@dataclass(frozen=True, slots=True)
class Chapter:
    title: str
    first_turn: int
    last_turn: int
    summary: str
    dispatches: list[Line]
    end: Frame
    story: list[str]
    """Its dispatches, told in paragraphs."""

    @property
    def key(self) -> str:
        return f"chapter {self.first_turn}"


class Narrator:
    """Tells one game's chapters in order, and remembers what it has said."""

    def __init__(
        self,
        board: Board | None,
        names: Mapping[str, str],
        told: Sequence[Line],
        captures: Sequence[Capture] = (),
        teller: Storyteller | None = None,
    ) -> None:
        self._board = board
        self._names = names
        self._captures = captures
        self._teller = teller
        self._said = {line.text for line in told}
        self._kingdoms = bool(board and any(territory.capital for territory in board.territories))

    def lands(self, count: int) -> str:
        return counted(count, "province") if self._kingdoms else counted(count, "territory", "territories")

    def holdings(self, frame: Frame) -> Counter[str]:
        owners = Counter(owner for owner in self._owners(frame).values() if owner in self._names)
        return Counter({seat: owners[seat] for seat in self._names})

    def leader(self, frame: Frame) -> str | None:
        """Whoever holds most, unless that is shared."""
        first, *rest = self.holdings(frame).most_common(2) or [("", 0)]
        return first[0] if first[1] and (not rest or first[1] > rest[0][1]) else None

    def chapter(self, start: Frame, end: Frame, lines: Sequence[Line], *, last: bool) -> Chapter:
        skirmishes = sum(is_skirmish(line, self._names) for line in lines)
        quiet = not any(line.kind == "battle" for line in lines)
        lines = [line for line in lines if not is_skirmish(line, self._names)]
        start = self._as_its_turn_began(start)
        stop = end if last else self._as_its_turn_began(end)
        title = next(
            (title for title in self._titles(start, stop, lines, quiet) if title not in self._said),
            "The war goes on",
        )
        self._said.add(title)
        last_turn = end.turn if last else end.turn - 1
        dealt, in_play = list[Line](), list[Line]()
        for line in lines:
            is_deal = line.kind == "deal" and line.depth == "headline" and end.turn
            (dealt if is_deal else in_play).append(line)
        summary = " ".join(
            [
                *(line.text for line in dealt),
                *self.fortunes(start, stop, last),
                *self._fighting(lines, title, skirmishes),
            ]
        )
        dispatches = self._dispatches(in_play)
        story = self._teller.paragraphs(dispatches) if self._teller else []
        return Chapter(title, start.turn, last_turn, summary, dispatches, end, story)

    def headline(self, start: Frame, end: Frame, lines: Sequence[Line]) -> str:
        """For a game that goes on: the news in how things now stand."""
        fallen = [
            f.seat for line in lines if isinstance(f := line.fact, Eliminated) and f.seat in self._names
        ]
        if fallen:
            return f"The fall of {listed(self._names[seat] for seat in fallen)}"
        for line in reversed(lines):
            # One that is several turns old is no longer how things stand.
            if line.kind == "betrayal" and line.turn >= end.turn - _TURNS_OF_OUTRAGE:
                traitor, *wronged = (self._names.get(seat, seat) for seat in line.seats)
                return f"{traitor} betrays {listed(wronged)}"
        if (leader := self.leader(end)) is None:
            return "All to play for"
        name, before, after = self._names[leader], self.holdings(start), self.holdings(end)
        if leader != self.leader(start):
            return f"{name} takes the lead"
        rivals = [seat for seat in self._names if seat != leader]
        if chaser := max(rivals, key=after.__getitem__, default=None):
            was, now = before[leader] - max(before[seat] for seat in rivals), after[leader] - after[chaser]
            if now > was:
                return f"{name} pulls further ahead"
            if now < was and after[chaser] > before[chaser]:
                return f"{self._names[chaser]} closes on {name}"
        return f"{name} holds the most ground"

    def _as_its_turn_began(self, frame: Frame) -> Frame:
        """The entry that begins a turn may go on to hold the computer's conquests in it."""
        early = [c.event for c in self._captures if c.entry <= frame.entry and c.turn >= frame.turn]
        if not early or frame.view.scene is None:
            return frame
        spots = frame.view.scene.spots | {event.place: Spot(event.loser) for event in reversed(early)}
        return replace(frame, view=replace(frame.view, scene=replace(frame.view.scene, spots=spots)))

    def _owners(self, frame: Frame) -> dict[str, str]:
        spots = frame.view.scene.spots if frame.view.scene else {}
        land = self._board.at if self._board else {}
        return {place: s.owner for place, s in spots.items() if s.owner and not s.struck and place in land}

    def _gains(self, start: Frame, end: Frame) -> list[tuple[str, int]]:
        before = self.holdings(start)
        after = self.holdings(end)
        return sorted(((seat, after[seat] - before[seat]) for seat in self._names), key=lambda gain: -gain[1])

    def _titles(self, start: Frame, end: Frame, lines: Sequence[Line], quiet: bool) -> Iterator[str]:
        def subjects(kind: type[Eliminated | Promoted]) -> list[str]:
            seats = (fact.seat for line in lines if isinstance(fact := line.fact, kind))
            return [self._names[seat] for seat, _ in Counter(seats).most_common() if seat in self._names]

        if end.over:
            yield "The reckoning"
        if fallen := subjects(Eliminated):
            yield f"The fall of {listed(fallen)}"
        for line in lines:
            if line.kind == "betrayal" and line.seats[:1] and line.seats[0] in self._names:
                yield f"The treachery of {self._names[line.seats[0]]}"
        if start.turn <= 1:
            yield "Opening moves"
        if (leader := self.leader(end)) and leader != self.leader(start):
            yield f"{self._names[leader]} takes the lead"
        if risen := subjects(Promoted):
            yield f"The rise of {risen[0]}"
        if hottest := self._hottest(lines):
            yield f"The struggle for {hottest}"
        for seat, gain in self._gains(start, end)[:1]:
            if gain > 1:
                yield f"{self._names[seat]} on the march"
        if quiet:
            yield "An uneasy quiet"

    def fortunes(self, start: Frame, end: Frame, last: bool) -> Iterator[str]:
        before = self.holdings(start)
        after = self.holdings(end)
        gains = self._gains(start, end)
        if not after.total():
            return
        (winner, gain), (loser, loss) = gains[0], gains[-1]
        was = self._owners(start)
        now = self._owners(end)
        if gain > 0:
            taken = Counter(was.get(place) for place in now if now[place] == winner != was.get(place))
            ((victim, count),) = taken.most_common(1)
            chiefly = victim in self._names and victim != loser and count > 1 and count * 2 > taken.total()
            expense = f", chiefly at {self._names[victim]}'s expense" if victim and chiefly else ""
            level = [self._names[seat] for seat, other in gains if other == gain]
            if len(level) > 1:
                yield f"{listed(level)} each gain {self.lands(gain)}."
            else:
                yield f"{level[0]} grows from {before[winner]} to {self.lands(after[winner])}{expense}."
        if loss < 0:
            fate = (
                f"is driven back from {before[loser]} to {after[loser]}"
                if after[loser]
                else "loses everything"
            )
            yield f"{self._names[loser]} {fate}."
        if gain == loss == 0:
            turns = range(start.turn, end.turn + last)
            passed = {c.event.place for c in self._captures if c.turn in turns}
            passed |= {place for place, _ in was.items() ^ now.items()}
            if not passed:
                yield "The borders stay where they were."
            else:
                change = "changes" if len(passed) == 1 else "change"
                yield f"{self.lands(len(passed))} {change} hands, and each side ends with as many as before."
        if (leader := self.leader(end)) and (leader != winner or gain <= 0) and not end.over:
            yield f"{self._names[leader]} holds most, with {after[leader]}."

    def _fighting(self, lines: Sequence[Line], title: str, skirmishes: int) -> Iterator[str]:
        battles = [fact for line in lines if isinstance(fact := line.fact, BattleEnded)]
        if len(battles) > 1:
            hottest = self._hottest(lines)
            where = f", most often over {hottest}" if hottest not in title else ""
            yield f"The rivals meet {'twice' if len(battles) == 2 else f'{len(battles)} times'}{where}."
            yield from self._teller.feud(battles) if self._teller else ()
        if skirmishes and not battles:
            yield "The players leave one another alone, and the only fighting is skirmishing."
        elif skirmishes > 1:
            yield f"Another {skirmishes} fights are mere skirmishes."

    def _hottest(self, lines: Sequence[Line]) -> str:
        fields = Counter(f.place for line in lines if isinstance(f := line.fact, BattleEnded) and f.place)
        for place, count in fields.most_common(1):
            if count > 1 and self._board:
                return field_name(self._board, place)
        return ""

    def _dispatches(self, lines: Sequence[Line]) -> list[Line]:
        fresh = {line.text: n for n, line in reversed(list(enumerate(lines))) if line.text not in self._said}
        order = sorted(fresh.values())
        battles = sorted((n for n in order if lines[n].kind == "battle"), key=lambda n: -lines[n].size)
        news = [
            n
            for n in order
            if lines[n].depth == "headline" and lines[n].kind not in ("battle", "turn", "note")
        ]
        # The weightiest are all told. The rest take turns by kind, the latest first, for variety's sake.
        weighty = [n for n in news if _WEIGHTS.get(lines[n].kind, 5) <= 1]
        seen = Counter[str]()
        places = {}
        for n in [*battles, *reversed(news)]:
            seen[lines[n].kind] += 1
            places[n] = seen[lines[n].kind], _WEIGHTS.get(lines[n].kind, 5)
        rest = sorted(
            (n for n in places if n not in weighty and places[n][0] <= _MOST_ALIKE), key=places.__getitem__
        )
        chosen = weighty + rest[: max(2, _MOST_DISPATCHES - len(weighty))]
        self._said.update(lines[n].text for n in chosen)
        return [lines[n] for n in sorted(chosen)]
