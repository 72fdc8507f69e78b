"""The turn's event, and the table that it came from."""

from referee.engine.blocks import Block, Group, Row
from referee.engine.words import sentence
from referee.games.ayla.rules.event_table import effects_in_words
from referee.games.ayla.world import AylaWorld
from referee.kit.dice_tables import chance_text


def event_panels(world: AylaWorld) -> list[Block]:
    blocks: list[Block] = []
    if (event := world.event) and world.winners is None:
        effects = effects_in_words(event)
        detail = f"This turn: {effects}" if effects else "This turn's event"
        blocks.append(Row(sentence(event.results[0]), detail=detail, icon="scroll", rule="Y46"))
    if table := world.settings.event_table:
        rows: list[Block] = [
            Row(f"{row.span} · {row.results[0]}", chance_text(chance), effects_in_words(row))
            for row, chance in zip(table.rows, table.chances(), strict=True)
        ]
        blocks.append(Group(f"{table.name}, on {table.dice}", rows, folded=True))
    return blocks
