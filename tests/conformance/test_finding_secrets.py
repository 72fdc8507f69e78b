"""The suite finds a game's secrets from its asks alone, and a leak of each kind when one is planted."""

from dataclasses import replace

import pytest
import smugglers

from referee import kit
from referee.engine.dice import D20
from referee.games.registry import game_named
from referee.kit.testing import conformance
from referee.kit.testing.faults import Leak
from referee.kit.testing.subject import Subject


@pytest.mark.parametrize(
    ("rules", "preset", "paths"),
    [
        ("ayla", None, {"realms.*.gold", "realms.*.income"}),
        ("concurrent", None, {"hands.*"}),
        ("risk", "classic", {"hands.*"}),
    ],
)
def test_it_finds_the_treasuries_and_hands(rules, preset, paths):
    assert {".".join(holding.path) for holding in Subject(game_named(rules)).holdings(preset)} >= paths


class Vault(kit.World):
    gold: dict[str, int] = {}


class Dig(kit.RollDice[Vault]):
    def ask(self, world):
        seat = world.seats[world.turn % 2]
        return kit.Roll(seat, "dig", [kit.Pool(seat, "Gold", D20, 1, "dig")], secret=True)

    def carry_out(self, world, rolled, say):
        world.gold[world.seats[world.turn % 2]] = rolled.face
        world.turn += 1
        world.winners = [] if world.turn > 8 else None
        return [Dig()]


def vault(shown):
    return kit.Game(
        name="vault",
        title="Vault",
        blurb="",
        icon="gold",
        world=Vault,
        start=lambda setup: (Vault(players=setup.players), [Dig()]),
        view=lambda world, seat, look: kit.View(shown(world, seat)),
        players=range(2, 3),
    )


def run(game, check, **options):
    case = conformance(game, **options)
    (name,) = [name for name in vars(case) if check in name]
    case(name).debug()


def test_a_secret_that_shows_only_turns_after_it_was_rolled_is_a_leak_unless_the_rules_mean_it():
    def the_idle_seats_gold(world, seat):
        return f"Gold: {world.gold.get(world.seats[world.turn % 2])}"

    run(vault(lambda world, seat: f"Gold: {world.gold.get(seat)}"), "no_secret_shows")
    with pytest.raises(Leak, match="screen changes with"):
        run(vault(the_idle_seats_gold), "no_secret_shows")
    run(vault(the_idle_seats_gold), "no_secret_shows", made_public=["gold"])


def test_a_roll_that_shows_at_once_is_a_leak():
    with pytest.raises(Leak, match="Others can see red's dig"):
        run(vault(lambda world, seat: f"Gold: {sum(world.gold.values())}"), "no_secret_shows")


def test_a_page_that_changes_with_what_its_seat_cannot_see_is_a_leak():
    def load_the_others(world, seat, rng):
        for other in set(world.gangs) - {seat}:
            world.gangs[other].carried += 1

    def foggy(world, seat, look):
        own = {owner: gang for owner, gang in world.gangs.items() if owner == seat}
        return smugglers.view(world.model_copy(update={"gangs": own}), seat, look)

    with pytest.raises(Leak, match=r"changes with what (it|red) can't see"):
        run(smugglers.GAME, "monkey", disturb_unseen=load_the_others)
    run(replace(smugglers.GAME, view=foggy), "monkey", disturb_unseen=load_the_others)
