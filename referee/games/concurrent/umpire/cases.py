"""A Concurrent case: one round's battles, from the position after deployment."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from pydantic import Field

from referee.boards.shipped import shipped_board
from referee.engine.dice import Pool
from referee.engine.errors import Refusal
from referee.engine.state import Agenda, State
from referee.engine.words import counted, listed
from referee.engine.world import COLOURS, Model, Name, Player
from referee.games.concurrent.game import GAME
from referee.games.concurrent.rules.income import income
from referee.games.concurrent.rules.orders import March
from referee.games.concurrent.rules.rounds import battles
from referee.games.concurrent.rules.sheet import Attack, Sheet, check_attacks
from referee.games.concurrent.settings import ConcurrentSettings
from referee.games.concurrent.world import ConcurrentWorld, Surge
from referee.kit.cases import (
    Route,
    Some,
    Written,
    one_of,
    read_case,
    read_settings,
    squeezed,
    within,
)
from referee.kit.match import Match


class WrittenAttack(Route):
    units: Some


class WrittenSurge(Route):
    units: Some | None = None


class WrittenOrders(Written):
    attacks: list[WrittenAttack] = []
    surge: WrittenSurge | None = None


class Case(Model):
    game: str
    board: str = "world"
    preset: str = "concurrent"
    settings: dict[str, Any] = {}
    position: dict[str, tuple[Name, Some]] = Field(min_length=1)
    orders: dict[Name, WrittenOrders] = {}
    dice: dict[str, list[Some]] | None = None


class _WrittenDice:
    """Each army's faces, in the order in which it rolls them."""

    def __init__(self, dice: Mapping[str, list[int]]) -> None:
        self._dice = {squeezed(army): faces for army, faces in dice.items()}
        self._used = Counter[str]()
        if len(self._dice) < len(dice):
            raise Refusal("One army's dice are given twice.")

    def roll(self, key: str, pool: Pool) -> list[int]:
        army = pool.meaning.removeprefix("battle/")
        faces, used = self._dice.get(squeezed(army), []), self._used[army]
        if used == len(faces):
            raise Refusal(f"Too few dice for “{army}”: it has {counted(used, 'face')} and must roll again.")
        if faces[used] not in pool.die.faces:
            raise Refusal(f"The dice for “{army}” include {faces[used]}, which is not on a {pool.die.name}.")
        self._used[army] += 1
        return [faces[used]]

    def draw(self, key: str, deck: list[str], count: int) -> list[str]:
        raise Refusal("A Concurrent case has no cards.")


def adjudicate(case: dict[str, Any]) -> dict[str, Any]:
    read = read_case(Case, case)
    world = _world(read)
    sheets = {owner: _sheet(world, owner, orders) for owner, orders in read.orders.items()}
    world.all_at_once = True
    match = Match(GAME, State(world, [Agenda([March(sheets=sheets), *battles()])]))
    if read.dice is None:
        match.rng.seed()
    else:
        match.chance = _WrittenDice(read.dice)
    while match.step_bots({}):
        pass
    return {
        "position": {place: [owner, world.units[place]] for place, owner in sorted(world.owner.items())},
        "income": {seat: income(world, seat).total for seat in world.seats},
    }


def _world(case: Case) -> ConcurrentWorld:
    board = shipped_board(case.board.strip().lower())
    settings = read_settings(ConcurrentSettings, GAME, case.preset, case.settings)
    owners = sorted({owner for owner, _ in case.position.values()})
    if len(set(map(squeezed, owners))) < len(owners):
        raise Refusal(f"Two owners differ only in letter case or spacing: {listed(owners)}.")
    if len(owners) > len(COLOURS):
        raise Refusal(f"A game has {len(COLOURS)} players at most, and this position has {len(owners)}.")
    players = [Player(seat=owner, name=owner) for owner in owners]
    world = ConcurrentWorld(players=players, settings=settings, board=board, turn=1)
    for written, (owner, units) in case.position.items():
        if (place := one_of(board.at, written, "country")) in world.owner:
            raise Refusal(f"{place} is in the position twice.")
        world.put(place, owner, units)
    return world


def _sheet(world: ConcurrentWorld, owner: str, orders: WrittenOrders) -> Sheet:
    def on_board(order: WrittenAttack | WrittenSurge) -> dict[str, Any]:
        origin, target = (one_of(world.board.at, end, "country") for end in (order.origin, order.target))
        return {"origin": origin, "target": target, "units": order.units}

    if owner not in world.seats and (orders.attacks or orders.surge):
        raise Refusal(f"“{owner}” has orders, but no country in the position.")
    surge = Surge(**on_board(orders.surge)) if orders.surge else None
    sheet = Sheet(attacks=[Attack(**on_board(attack)) for attack in orders.attacks], surge=surge)
    with within(f"{owner}'s orders"):
        check_attacks(world, owner, sheet)
    return sheet
