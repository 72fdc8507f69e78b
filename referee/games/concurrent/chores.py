"""The tick-lists that bring the physical board up to date."""

from referee.engine.narration import Say
from referee.games.concurrent.world import ConcurrentWorld


def list_chores(world: ConcurrentWorld, say: Say) -> None:
    """One list for each owner, with just the difference: nobody moves pieces battle by battle."""
    if say.listening:
        before = world.on_the_table
        everyone = [*world.seats, *(owner for owner, _ in before.values()), *world.owner.values()]
        places = sorted({**before, **world.owner}, key=world.called)
        for owner in dict.fromkeys(everyone):
            for place in places:
                had = before[place][1] if place in before and before[place][0] == owner else 0
                has = world.units[place] if world.owner.get(place) == owner else 0
                if had != has:
                    say.chore(owner, f"{world.called(place)}: {_change(had, has)}", place)
    world.note_the_table()


def _change(had: int, has: int) -> str:
    if not has:
        return "take off your 1" if had == 1 else f"take off all {had}"
    if not had:
        return f"put on {has}"
    return f"add {has - had}, making {has}" if has > had else f"take off {had - has}, leaving {has}"
