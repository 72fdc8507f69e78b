"""Blank order sheets for Concurrent, one a player. They hold only what the whole table can see."""

from pathlib import Path

from referee.games.concurrent.rules.cards import set_value
from referee.games.concurrent.rules.dice import die_of, sizes
from referee.games.concurrent.rules.income import bonus, income
from referee.games.concurrent.world import ConcurrentWorld
from referee.history.printing import printed

_TEMPLATES = Path(__file__).with_name("templates")

_MOST_LISTED = 60


def order_sheets(world: ConcurrentWorld) -> str:
    settings = world.settings
    armies, garrisons = sizes(settings), sizes(settings, garrison=True)
    players = [
        {
            "seat": seat,
            "name": world.name(seat),
            "income": income(world, seat),
            "held": [
                f"{world.called(p)} {world.units[p]}" for p in sorted(world.held(seat), key=world.called)
            ],
        }
        for seat in world.playing or world.seats
    ]
    dice = [
        {
            "die": die_of(rank, settings),
            "army": armies.get(rank, "never"),
            "garrison": garrisons.get(rank, "never"),
            "loss": settings.losses[rank - 1],
        }
        for rank in sorted(armies | garrisons)
    ]
    return printed(
        _TEMPLATES / "order_sheets.html",
        "Concurrent order sheets",
        players=players,
        dice=dice,
        continents=[f"{each.name} {bonus(world, each)}" for each in world.board.continents],
        settings=settings,
        round=world.turn,
        goal=world.goal,
        set_value=set_value(world),
        most_listed=_MOST_LISTED,
    )
