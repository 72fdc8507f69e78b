"""A terrain selection as a case: the order of the deck, both hands and both picks."""

from typing import Annotated, Any, Literal

from pydantic import Field

from referee.engine.errors import Refusal, RuleError
from referee.engine.state import Agenda, State
from referee.engine.world import Model, Name, Player
from referee.games.terrain.game import GAME
from referee.games.terrain.rulebook import cite
from referee.games.terrain.rules.battle import Battle
from referee.games.terrain.rules.cards import Card, Turn
from referee.games.terrain.rules.deal import Deal, Loan
from referee.games.terrain.rules.field import ROLES, Laid, Role
from referee.games.terrain.rules.hands import Hand, Placed
from referee.games.terrain.rules.picks import PickLines
from referee.games.terrain.rules.selection import Selection
from referee.games.terrain.settings import TerrainSettings
from referee.games.terrain.world import TerrainWorld
from referee.kit.cases import (
    Written,
    read_case,
)
from referee.kit.match import Match


class Commander(Written):
    lays: list[Name] = Field(min_length=3, max_length=3)
    turns: dict[str, Turn] = {}
    picks: Annotated[str, Field(max_length=10)]


class Case(Model):
    game: Literal["terrain"]
    pool: list[Name] = Field(max_length=600)
    square: bool = False
    deck_turns: list[Turn] = Field(default=[0, 0, 0], min_length=3, max_length=3)
    invader: Commander
    defender: Commander


def adjudicate(case: dict[str, Any]) -> dict[str, Any]:
    given, settings = read_case(Case, case), TerrainSettings()
    if len(set(given.pool)) < len(given.pool):
        raise Refusal("Every card in the pool needs a name of its own.")
    if len(given.pool) < settings.least_deal:
        raise RuleError(
            cite("T3"), f"A deal takes at least {settings.least_deal} cards, not {len(given.pool)}."
        )
    dealt = [
        Card(id=name, width=48 if given.square else 96, depth=48) for name in given.pool[: settings.full_deal]
    ]
    if any(turn not in dealt[0].turns for turn in given.deck_turns):
        raise RuleError(cite("T5"), "A card takes a quarter turn only on a square table.")
    teams: dict[Role, list[str]] = {"invader": ["red"], "defender": ["blue"]}
    world = TerrainWorld(
        players=[Player(seat=teams[role][0], name=role.title()) for role in ROLES], teams=teams
    )
    selection = Selection(teams=teams, then=Battle(), hold="1")
    deal = Deal(
        selection=selection, drawn=[card.id for card in dealt], turns=given.deck_turns, pool=len(given.pool)
    )
    match = Match(GAME, State(world, [Agenda([deal])]))
    commanders = given.invader, given.defender

    def answer(reply: object) -> None:
        match.play.decide(match.waiting()[0], reply)

    answer(Loan(cards=dealt))
    for n, (role, commander) in enumerate(zip(ROLES, commanders, strict=True)):
        hand = given.pool[n * settings.hand : (n + 1) * settings.hand]
        if strays := [name for name in (*commander.lays, *commander.turns) if name not in hand]:
            raise RuleError(cite("10"), f"“{strays[0][:60]}” is not in the {role}'s hand.")
        answer(
            Hand(placed=[Placed(card=hand.index(c), turn=commander.turns.get(c, 0)) for c in commander.lays])
        )
    picking = match.waiting()[0].step
    assert isinstance(picking, PickLines)
    for commander in commanders:
        answer(commander.picks.strip().upper())
    battle = match.waiting()[0].step
    assert isinstance(battle, Battle) and battle.field
    return {
        "grid": {cell: _named(laid) for cell, laid in sorted(picking.grid.items())},
        "cell": battle.field.cell,
        "field": _named(battle.field.laid),
        "pool": [name for name in given.pool if name != battle.field.laid.card.id],
    }


def _named(laid: Laid) -> list[str | int]:
    return [laid.card.id, laid.turn]
