"""One game's part of the gazette, worked out from its public lines and positions."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from referee.boards.model import Board
from referee.club.records import runs_of_play
from referee.engine.blocks import Picture, walk
from referee.engine.events import BattleEnded, Captured, Exchange, Paid, Promoted
from referee.engine.narration import Line
from referee.engine.scene import Scene
from referee.engine.words import listed
from referee.engine.world import World
from referee.history.campaigns import turn_word
from referee.history.chapters import Chapter, Narrator
from referee.history.chronicle import Passage, Search, passages
from referee.history.luck import luck_ledger
from referee.history.prose import Capture, Storyteller, field_name, is_skirmish
from referee.history.replay import Frame, Replay, kinds_in
from referee.sitting.log import is_over
from referee.store.tables import GameRow
from referee.table.edits import edits_of
from referee.table.keepers import Exhibit, keepers
from referee.table.notes import BY_HAND
from referee.table.table import Table

_TURNS_A_CHAPTER = 3
_MOST_SECRETS = 8
_MOST_NEWS = 12
_ON_THE_TABLE = 100
"""A battle with miniatures may have been the whole evening, so it counts as this many throws."""


@dataclass(frozen=True, slots=True)
class Battle:
    title: str
    place: str
    line: Line
    before: Scene | None
    """The board just before it was settled."""
    account: str
    key: str


@dataclass(frozen=True, slots=True)
class Purse:
    """What one player gave or paid in secret."""

    seat: str
    gold: int
    turns: list[int]


class Report:
    def __init__(
        self, table: Table, row: GameRow, entries: range, title: str, *, brief: bool = False
    ) -> None:
        self.title = title
        self._table = table
        self._brief = brief
        self.turn_word = turn_word(row)
        self.replay = Replay(table, row.id, entries)
        self.board, self.names = self.replay.board, self.replay.names
        self._style = self.replay.game.gazette
        self.payments = self._style.payments
        self._purposes = [payments.purpose for payments in self.payments]
        self._has_chapters = self.board is not None and self._style.chapters
        self.end = self.replay.frame(self.replay.entries[-1])
        self._world: World = self.replay.world(self.end.entry)
        self._story: list[Passage] = []
        self._captures: list[Capture] = []
        self._throws: dict[tuple[int, str], int | None] = {}
        """How long each battle was, by its entry and place. None if it was fought on the table."""
        self.edits = edits_of(table, row.id)
        began = [run.first for _, run in runs_of_play(table, row) if run.first in entries]
        self.key = f"lead {max(began, default=entries.start)}"
        """The whole campaign's edition leads with the headline of the game's last evening."""
        self.luck = luck_ledger(self._sorting(passages(table, row, entries, Search())))
        # Secrets are told once, and in full, in the edition in which the game ends.
        whole = passages(table, row, range(1, row.entries + 1), Search("battles")) if self.end.over else ()
        self._secrets = [p.line for p in whole if p.line.to is not None or _sort_of(p.line) in self._purposes]
        terms = self.turn_word, self.replay.game.capital_word, None if self.end.over else self.end.turn
        self._teller = Storyteller(self.board, self.names, self._captures, *terms) if self.board else None
        self.battles = self._great_battles(2 if brief or not self._has_chapters else 4)
        self._narrator = Narrator(
            self.board, self.names, [battle.line for battle in self.battles], self._captures, self._teller
        )

    def name(self, owner: str | None) -> str:
        return self._world.name(owner)

    def tagged(self, *kinds: str) -> list[Line]:
        """The story's lines whose events are of these kinds."""
        return [passage.line for passage in self._story if passage.line.kind in kinds]

    @property
    def headline(self) -> str:
        winners = self._world.winners
        if winners:
            return f"Victory for {listed(map(self.name, winners))}"
        if winners is not None:
            return "Honours even"
        return self._narrator.headline(self.opening, self.end, self.tagged("elimination", "betrayal"))

    def turns(self, first: int, last: int) -> str:
        if last > max(1, first):
            return f"{self.turn_word}s {first or 1} to {last}"
        return f"{self.turn_word} {max(first, last)}" if first or last else "Setting up"

    @cached_property
    def opening(self) -> Frame:
        """The first position after the set-up."""
        first, *later = self.replay.entries
        frame = self.replay.frame(first)
        return self.replay.frame(later[0]) if later and not frame.turn else frame

    @property
    def last_turn_fought(self) -> int:
        return max([self.end.turn - 1, *(line.turn for line in self.tagged("battle", "captured"))])

    @property
    def gist(self) -> str:
        """What changed, in a sentence or two."""
        moved = self._has_chapters and self.opening.entry != self.end.entry
        fortunes = list(self._narrator.fortunes(self.opening, self.end, True)) if moved else []
        ending = [line.text for line in self.tagged("victory")[-1:]]
        return " ".join([*ending, *fortunes]) if fortunes else self.standfirst

    @property
    def pictures(self) -> list[object]:
        """What a game without a map shows in its place."""
        return [block.subject for block in walk(self.end.view.stage) if isinstance(block, Picture)]

    @property
    def standfirst(self) -> str:
        battles = len(self.tagged("battle"))
        turn = f"{self.turn_word.lower()} {self.end.turn}"
        sentences = [line.text for line in self.tagged("victory")[-1:]]
        if not self.end.over:
            stands = f"Play stands at {turn}" if self.end.turn else "The game is being set up"
            sentences = [f"{stands}, between {listed(self.names.values())}."]
        elif self.board:
            sentences.append(f"The end came in {turn}.")
        if battles > 1:
            won = Counter(battle.winner for _, battle in self._fought() if battle.winner in self.names)
            first, *rest = won.most_common(2) or [("", 0)]
            clear = first[1] > (rest[0][1] if rest else 0)
            most = f", and {self.name(first[0])} won most, with {first[1]}" if clear else ""
            sentences.append(f"There were {battles} battles{most}.")
        return " ".join(sentences)

    @property
    def kinds(self) -> list[str]:
        return kinds_in(self.end.totals)

    @property
    def ranking(self) -> list[tuple[str, list[int | None]]]:
        """Each seat's totals, the winners first."""
        rows = [
            (seat, [figures.get(kind) for kind in self.kinds]) for seat, figures in self.end.totals.items()
        ]
        winners = self._world.winners or []
        return sorted(rows, key=lambda row: (row[0] not in winners, [-(figure or 0) for figure in row[1]]))

    @property
    def charts(self) -> list[str]:
        kinds = self.replay.series if len(self.replay.entries) > 2 else {}
        return sorted(kinds, key=lambda kind: kind not in self._style.charts)[
            : 2 if self._brief or len(kinds) < 4 else 4
        ]

    @property
    def news(self) -> list[Line]:
        """All that is told of a game too short for chapters."""
        lines = [passage.line for passage in self._story if passage.line.kind not in (*BY_HAND, "turn")]
        return [line for line in lines if line.depth == "headline" or not self.board][-_MOST_NEWS:]

    @cached_property
    def chapters(self) -> list[Chapter]:
        if not self._has_chapters:
            return []
        entries = self.replay.entries
        if len(entries) > 2 and self.replay.world(entries[0]).turn == 0:
            entries = entries[1:]
        spans = len(entries) - 1
        count = max(1, min(2 if self._brief else 5, round(spans / _TURNS_A_CHAPTER)))
        frames = [self.replay.frame(entries[round(n * spans / count)]) for n in range(count + 1)]
        parts: list[list[Line]] = [[] for _ in range(count)]
        starts = [frame.turn for frame in frames[1:-1]]
        # The computer may have played whole turns within the first entry.
        first_turn = min((p.line.turn for p in self._story if p.line.turn), default=frames[0].turn)
        frames[0] = replace(frames[0], turn=min(first_turn, frames[0].turn))
        for passage in self._story:
            if not passage.line.photo:
                parts[bisect_right(starts, passage.line.turn)].append(passage.line)
        told = (
            self._narrator.chapter(start, end, part, last=end is frames[-1])
            for (start, end), part in zip(pairwise(frames), parts, strict=True)
        )
        return [chapter for chapter in told if chapter.dispatches or chapter.summary]

    @cached_property
    def exhibits(self) -> dict[str, list[Exhibit]]:
        first = self.replay.world(self.replay.entries[0])
        found = dict[str, list[Exhibit]]()
        secret = self.replay.game.fog and not is_over(self.replay.row)
        for keeper in [] if secret else keepers():
            found |= keeper.exhibits(self._table.club, first, self._world)
        return found

    @property
    def notes(self) -> dict[str, Passage]:
        """What people wrote or signed, by the key under which the GM can leave it out."""
        told = (passage for passage in self._story if passage.line.kind in (*BY_HAND, "betrayal"))
        return {f"{passage.line.kind} {passage.entry} {passage.line.seats}": passage for passage in told}

    @property
    def promotions(self) -> dict[str, list[Line]]:
        risen: dict[str, list[Line]] = {seat: [] for seat in self.names}
        for passage in self._story:
            if isinstance(fact := passage.line.fact, Promoted) and fact.seat in risen:
                risen[fact.seat].append(passage.line)
        return {seat: lines for seat, lines in risen.items() if lines}

    def purses(self, purpose: str) -> list[Purse]:
        """Who paid how much for one secret purpose, the most first."""
        gold = Counter[str]()
        turns = defaultdict[str, list[int]](list)
        for line in self._secrets:
            fact = line.fact
            if isinstance(fact, Paid) and fact.purpose == purpose and fact.payer and fact.amount:
                gold[fact.payer] += fact.amount
                turns[fact.payer].append(line.turn)
        return [Purse(seat, paid, turns[seat]) for seat, paid in gold.most_common()]

    def misers(self, purpose: str) -> list[str]:
        """Those who never paid for it."""
        payers = {purse.seat for purse in self.purses(purpose)}
        return [name for seat, name in self.names.items() if seat not in payers]

    @property
    def secrets(self) -> list[Line]:
        """The largest of the other secrets. A kind that comes every turn, such as income, is no news."""
        often = Counter(map(_sort_of, self._secrets))
        rare = {sort for sort, count in often.items() if count <= len(self.names)}
        told = [
            x
            for x in self._secrets
            if _sort_of(x) not in self._purposes and (x.size or x.depth == "headline" or _sort_of(x) in rare)
        ]
        chosen = sorted(range(len(told)), key=lambda n: -told[n].size)[:_MOST_SECRETS]
        return [told[n] for n in sorted(chosen)]

    def _sorting(self, record: Iterable[Passage]) -> Iterator[Passage]:
        """Pass every line on, and keep the story, in which a battle's size becomes how great it was."""
        exchanges, on_table = 0, set[str]()
        for passage in record:
            line = passage.line
            if not passage.undone and line.to is None:
                exchanges += bool(line.luck)
                if isinstance(fact := line.fact, Captured) and line.turn:
                    self._captures.append(Capture(passage.entry, line.turn, fact))
                if line.kind == "parked":
                    on_table.update(line.places)
                elif isinstance(fact, Exchange):
                    on_table.discard(fact.place)
                if isinstance(fact, BattleEnded):
                    # A long fight is greater than a rout by a huge army.
                    length = _ON_THE_TABLE if fact.place in on_table else max(1, exchanges)
                    self._throws[passage.entry, fact.place] = None if fact.place in on_table else exchanges
                    on_table.discard(fact.place)
                    greatness = round(200 * length * max(1, fact.strength) ** 0.5)
                    self._story.append(replace(passage, line=line.model_copy(update={"size": greatness})))
                    exchanges = 0
                elif line.depth != "detail" and line.kind != "undo":
                    self._story.append(passage)
            yield passage

    def _fought(self) -> list[tuple[Passage, BattleEnded]]:
        return [(p, fact) for p in self._story if isinstance(fact := p.line.fact, BattleEnded)]

    def _great_battles(self, most: int) -> list[Battle]:
        by_field: dict[str, tuple[Passage, BattleEnded]] = {}
        for passage, battle in sorted(self._fought(), key=lambda pair: -pair[0].line.size):
            if battle.place and len(by_field) < most and not is_skirmish(passage.line, self.names):
                by_field.setdefault(battle.place, (passage, battle))
        if self.board is None or self._teller is None:
            return []
        return [
            Battle(
                _battle_of(self.board, battle.place),
                battle.place,
                passage.line,
                self._before(passage),
                self._teller.account(passage.line, battle, self._throws[passage.entry, battle.place]),
                f"battle {passage.entry} {battle.place}",
            )
            for passage, battle in sorted(by_field.values(), key=lambda pair: pair[0].entry)
        ]

    def _before(self, passage: Passage) -> Scene | None:
        return self.replay.frame(max(1, passage.entry - 1)).view.scene


def _sort_of(line: Line) -> str:
    """Payments differ by what they are for."""
    return fact.purpose if isinstance(fact := line.fact, Paid) else line.kind


def _battle_of(board: Board, field: str) -> str:
    return f"The battle {'on' if '|' in field else 'of'} {field_name(board, field)}"
