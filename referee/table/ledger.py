"""The dice ledger, which never rewinds: a roll with the same meaning shows the same faces."""

from random import Random

from referee.engine.asks import Draw, Roll
from referee.engine.dice import Pool, Source
from referee.engine.state import State
from referee.engine.world import World
from referee.store.journal import Journal, LedgerRoll
from referee.store.tables import GameRow


class Ledger:
    """The app's dice for one input. Its new rows are stored in that input's transaction."""

    def __init__(self, journal: Journal, game: GameRow, random: Random, fresh_dice: int) -> None:
        self._journal = journal
        self._game = game.id
        self._random = random
        self._fresh_dice = fresh_dice
        # Nothing can have been rolled before unless the game has been rewound.
        self._rewound = game.rewinds > 0
        self.written: dict[str, LedgerRoll] = {}

    def roll(self, key: str, pool: Pool) -> list[int]:
        key = f"{key}/d{pool.die.sides}"
        row = self._row(key)
        if row and row.source == "result" and len(row.values) != pool.count:
            row = None
        positions = list(row.values) if row else []
        if len(positions) < pool.count:
            positions += [self._random.randint(1, pool.die.sides) for _ in range(pool.count - len(positions))]
            self._write(key, "app", positions)
        return [pool.die.face(position) for position in positions[: pool.count]]

    def draw(self, key: str, deck: list[str], count: int) -> list[str]:
        row = self._row(key)
        earlier = list(row.values) if row else []
        cards = [card for card in earlier if card in deck][:count]
        if more := self._random.sample([card for card in deck if card not in cards], count - len(cards)):
            self._write(key, "app", earlier + more)
        return cards + more

    def source(self, state: State[World], ask: Roll | Draw) -> Source:
        """Whose dice the app is about to repeat; its own unless real ones were typed before a rewind."""
        if isinstance(ask, Draw) or not self._rewound:
            return "app"
        for pool in ask.pools:
            row = self._row(f"{state.roll_key(pool.meaning)}/d{pool.die.sides}")
            if row and row.source != "app" and len(row.values) == pool.count:
                return "result" if row.source == "result" else "table"
        return "app"

    def enter_faces(self, key: str, pool: Pool, faces: list[int], source: Source) -> bool:
        """Record real dice. True if they overrule what this roll showed before a rewind."""
        key = f"{key}/d{pool.die.sides}"
        row = self._row(key)
        earlier = [pool.die.face(position) for position in row.values[: pool.count]] if row else []
        if sorted(earlier) == sorted(faces):
            return False
        self._write(key, source, [pool.die.faces.index(face) + 1 for face in faces])
        return any(earlier.count(face) > faces.count(face) for face in earlier)

    def enter_cards(self, key: str, deck: list[str], cards: list[str]) -> bool:
        row = self._row(key)
        earlier = [card for card in row.values if card in deck][: len(cards)] if row else []
        self._write(key, "table", list(cards))
        return earlier != cards[: len(earlier)]

    def _row(self, key: str) -> LedgerRoll | None:
        key = f"{self._fresh_dice}/{key}"
        if key in self.written or not self._rewound:
            return self.written.get(key)
        return self._journal.roll(self._game, key)

    def _write(self, key: str, source: Source, values: list[int] | list[str]) -> None:
        key = f"{self._fresh_dice}/{key}"
        self.written[key] = LedgerRoll(source, values)
