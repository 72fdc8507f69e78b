"""The roll on the club's event table that opens a turn."""

from referee.engine.asks import Roll
from referee.engine.dice import Outcomes, Rolled
from referee.engine.events import Noted
from referee.engine.narration import Say
from referee.engine.words import sentence
from referee.engine.world import GM
from referee.games.ayla.rules.event_table import EFFECTS, effects_in_words
from referee.games.ayla.world import AylaWorld, Steps
from referee.kit.dice_tables import DiceTable, chance_text, range_text
from referee.kit.steps import RollDice


class RollEvent(RollDice[AylaWorld], saved_as="ayla.RollEvent"):
    """Y46: the result is kept for the turn, and each phase takes its own effect from it."""

    key = "event"

    def table(self, world: AylaWorld) -> DiceTable:
        assert world.settings.event_table is not None
        return world.settings.event_table

    def applies(self, world: AylaWorld) -> bool:
        return world.settings.event_table is not None

    def ask(self, world: AylaWorld) -> Roll:
        return Roll(GM, "the turn's event", self.table(world).expression.pools(GM, "event"))

    def results(self, world: AylaWorld) -> list[Outcomes]:
        return self.table(world).expression.results()

    def carry_out(self, world: AylaWorld, rolled: Rolled, say: Say) -> Steps:
        table = self.table(world)
        world.event = row = table.read(rolled)
        if not say.listening:
            return []
        total, effects = table.expression.total(rolled), effects_in_words(row)
        chance = table.chance_of(row.results[0])
        why = f"{table.name}: {range_text(total, total)} on {table.dice}, in the row for {row.span}."
        why += f" That result has a chance of {chance_text(chance)}."
        result = row.results[0] if row.results[0][-1] in ".!?…" else f"{row.results[0]}."
        told = f"{sentence(table.name)}: {sentence(result)}"
        say(
            f"{told} This turn: {effects}." if effects else told,
            depth="headline" if effects else "event",
            rule="Y46",
            why=" ".join([why, *(f"{sentence(name)}: {EFFECTS[name]}." for name in row.effects)]),
            event=Noted(kind="fortune"),
            dice=table.expression.shown(rolled),
            chance=float(chance),
        )
        return []
