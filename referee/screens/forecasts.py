"""A battle's odds are worked out only when a screen shows them."""

from dataclasses import replace

from referee.engine.blocks import Block, Forecast, Group


def with_odds(blocks: list[Block], wanted: bool) -> list[Block]:
    """Work each forecast out, or leave it out when the GM has switched odds off."""
    kept: list[Block] = []
    for block in blocks:
        if isinstance(block, Group):
            if inner := with_odds(block.blocks, wanted):
                kept.append(block if inner == block.blocks else replace(block, blocks=inner))
        elif not isinstance(block, Forecast):
            kept.append(block)
        elif wanted:
            kept.append(replace(block, odds=block.work_out()))
    return kept
