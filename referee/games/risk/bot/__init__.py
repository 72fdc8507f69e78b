"""The computer player. It reads only the public position and its own hand."""

from collections.abc import Callable, Iterator
from typing import Any

from referee.engine.dice import RandomSource
from referee.engine.step import Step
from referee.games.risk.bot import at_random as bot_random
from referee.games.risk.bot import strategy as bot_strategy
from referee.games.risk.rules.actions import Action, Done
from referee.games.risk.rules.aspects.generals import Command, GeneralsChoice
from referee.games.risk.rules.aspects.intelligence import Coup, Removal, removable
from referee.games.risk.rules.aspects.riders import CallRiders, Summons, all_who_can, on_call
from referee.games.risk.rules.aspects.ships import Sail
from referee.games.risk.rules.battle import Press, PressOn
from referee.games.risk.rules.cards import CardSet, TradeSets, sets_in
from referee.games.risk.rules.casualties import Casualties, Hit
from referee.games.risk.rules.conquest import Advance, Carrier, Report
from referee.games.risk.rules.ending import retreats
from referee.games.risk.rules.pieces import INFANTRYMAN
from referee.games.risk.rules.reinforcement import Troop
from referee.games.risk.rules.retreat import Fallback, Retreat
from referee.games.risk.rules.setup import ChooseStart, Claim, Deploy, Placement
from referee.games.risk.rules.sides import fighting
from referee.games.risk.rules.turn import Battles, Fortify, Reinforce
from referee.games.risk.world import ATTACKER, DEFENDER, RiskWorld

_WHIMSY = 0.75
"""How often the "random" habit tries something by chance, before falling back on good play."""


def bot(world: RiskWorld, step: Step[RiskWorld], key: str, rng: RandomSource, habit: str) -> Any:
    wild = habit == "random"
    match step:
        case Battles():
            return _act(world, rng, wild, bot_random.any_attack, bot_strategy.attacks(world))
        case Reinforce():
            action = _act(
                world, rng, wild, bot_random.any_reinforcement, bot_strategy.reinforcements(world, rng)
            )
            return step.stand_in(world, key) if isinstance(action, Done) else action
        case Fortify():
            # Good play sails every turn, so no ship would ever lie still to be hunted.
            plans = (move for move in bot_strategy.moves(world, rng) if not (wild and isinstance(move, Sail)))
            return _act(world, rng, wild, bot_random.any_move, plans)
        case Advance():
            return (
                step.sized(step.able(world), step.least + rng.randint(0, 9))
                if wild
                else bot_strategy.advance(world, step)
            )
        case PressOn():
            return _press(world, step, rng, wild)
        case CallRiders():
            battle, sides = step.in_hand(world)
            riders = all_who_can(world, on_call(world, battle, DEFENDER))
            outnumbered = (
                sides[DEFENDER].strength
                < sides[ATTACKER].strength
                < sides[DEFENDER].strength + 6 * len(riders)
            )
            return Summons(riders=riders if (rng.random() < 0.5 if wild else outnumbered) else [])
        case Retreat():
            battle, sides = step.in_hand(world)
            beaten = (
                rng.random() < 0.3 if wild else sides[step.side].strength * 2 < sides[1 - step.side].strength
            )
            return Fallback(
                to=rng.choice(list(retreats(world, battle, step.side))) if step.forced or beaten else ""
            )
        case Coup():
            return _coup(world, step, rng, wild)
        case TradeSets():
            return CardSet(cards=next(iter(sets_in(world, world.now.seat)), []))
        case ChooseStart():
            return rng.choice(["quick", "deal", "claim"]) if wild else "deal"
        case Claim():
            return _claim(world, step.seat, rng, wild)
        case Deploy():
            return _deploy(world, step.seat, rng, wild)
        case Casualties() if wild:
            piece = rng.choice(list(step.choices(world).values()))
            return Hit(piece=piece.id if piece else INFANTRYMAN)
        case Report() if wild:
            piece = rng.choice(list(step.choices(world).values()))
            return Carrier(piece=piece.id if piece else INFANTRYMAN)
        case GeneralsChoice() if wild:
            return Command(reroll=rng.choice([None, *world.battles[step.battle].faces[step.side]]))
    return step.stand_in(world, key)


def _act(
    world: RiskWorld,
    rng: RandomSource,
    wild: bool,
    any_action: Callable[[RiskWorld, RandomSource], Iterator[Action]],
    plans: Iterator[Action],
) -> Action:
    if wild and rng.random() < _WHIMSY:
        actions = list(any_action(world, rng))
        rng.shuffle(actions)
        if not isinstance(action := bot_strategy.first_legal(world, actions), Done):
            return action
    return bot_strategy.first_legal(world, plans)


def _press(world: RiskWorld, step: PressOn, rng: RandomSource, wild: bool) -> Press:
    battle, sides = step.in_hand(world)
    ours, theirs = (fighting(battle, ranks) for ranks in sides)
    giving_up = bool(battle.exchanges) and (rng.random() < 0.2 if wild else ours <= theirs)
    if giving_up and (ways := list(retreats(world, battle, ATTACKER))) and (wild or battle.kind == "gunnery"):
        return Press(retreat=rng.choice(ways))
    if giving_up and battle.kind != "gunnery":
        return Press()
    riders = all_who_can(world, on_call(world, battle, ATTACKER))[:2] if wild and battle.exchanges else []
    return Press(pace=bot_random.any_pace(rng) if wild else "on", riders=riders)


def _coup(world: RiskWorld, step: Coup, rng: RandomSource, wild: bool) -> Removal:
    """Soften the strongest neighbours."""
    targets, seat = step.targets(world), world.now.seat
    if wild:
        rng.shuffle(targets)
    else:
        near = {p for place in world.held_by(seat) for p in (place, *world.board.neighbours[place])}
        targets.sort(
            key=lambda target: (target[1] not in near, not target[2].all_of("cannon"), -target[2].strength)
        )
    plan: dict[str, dict[str, int]] = {"garrisons": {}, "raiders": {}}
    left = world.settings.trade_removes
    for role, place, force in targets:
        if count := min(left, removable(world, force, place)):
            plan[role][place], left = count, left - count
    return Removal(**plan)


def _claim(world: RiskWorld, seat: str, rng: RandomSource, wild: bool) -> str:
    free, worth = world.held_by(""), bot_strategy.appeal(world, seat)
    if wild:
        return rng.choice(free)
    return max(free, key=lambda p: worth[world.board.at[p].continent] - 9 * world.cold(p) + rng.random())


def _deploy(world: RiskWorld, seat: str, rng: RandomSource, wild: bool) -> Placement:
    held, left, settings = world.held_by(seat), world.reserves[seat], world.settings
    if wild:
        prices: dict[Troop, int] = {"cavalry": settings.cavalry_strength, "cannon": settings.cannon_strength}
        kinds = [kind for kind, price in prices.items() if settings.forces and price <= left]
        if kinds and rng.random() < 0.8:
            return Placement(place=rng.choice(held), kind=rng.choice(kinds))
        return (
            Placement(place=rng.choice(held), count=rng.randint(1, left))
            if rng.random() < 0.7
            else Placement()
        )
    worth = bot_strategy.appeal(world, seat)

    def need(place: str) -> float:
        land = world.lands[place]
        exposed = any(world.lands[near].owner != seat for near in world.board.neighbours[place])
        return (
            worth[world.board.at[place].continent]
            + bool(land.hq)
            + 3 * exposed
            - 5 * world.cold(place)
            - land.strength / 6
        )

    return Placement(place=max(held, key=need), count=min(left, max(5, left // 4)))
