"""The computer player's answer to each step. It reads only the public position and its own hand."""

from collections.abc import Callable, Iterator
from typing import Any

from referee.engine.dice import RandomSource
from referee.engine.step import Step
from referee.games.risk.bot.at_random import any_attack, any_move, any_pace, any_reinforcement
from referee.games.risk.bot.strategy import advance, appeal, attacks, first_legal, moves, reinforcements
from referee.games.risk.rules.actions import Action, Done
from referee.games.risk.rules.aspects.cavalry import CallRiders, Summons, all_who_can, on_call
from referee.games.risk.rules.aspects.generals import Command, GeneralsChoice
from referee.games.risk.rules.aspects.headquarters import Carrier, Report
from referee.games.risk.rules.aspects.intelligence import Coup, Removal, removal_of
from referee.games.risk.rules.aspects.raids import Fallback, Retreat
from referee.games.risk.rules.aspects.ships import Sail
from referee.games.risk.rules.battle import Press, PressOn
from referee.games.risk.rules.cards import CardSet, TradeSets, sets_in
from referee.games.risk.rules.casualties import Casualties, Hit
from referee.games.risk.rules.ending import Advance, retreats
from referee.games.risk.rules.pieces import party_of_strength
from referee.games.risk.rules.reinforcement import prices
from referee.games.risk.rules.setup import ChooseStart, Claim, Deploy, Placement
from referee.games.risk.rules.sides import fighting
from referee.games.risk.rules.turn import Battles, Fortify, Reinforce
from referee.games.risk.world import ATTACKER, RiskWorld

_BY_CHANCE = 0.75
"""How often the "random" habit tries something by chance, before falling back on good play."""


def bot(world: RiskWorld, step: Step[RiskWorld], key: str, rng: RandomSource, habit: str) -> Any:
    at_random = habit == "random"
    match step:
        case Battles():
            return _act(world, rng, at_random, any_attack, attacks(world))
        case Reinforce():
            action = _act(world, rng, at_random, any_reinforcement, reinforcements(world, rng))
            return step.if_absent(world) if isinstance(action, Done) else action
        case Fortify():
            # Good play sails every turn, so no ship would ever lie still to be hunted.
            plans = (move for move in moves(world, rng) if not (at_random and isinstance(move, Sail)))
            return _act(world, rng, at_random, any_move, plans)
        case Advance() if at_random:
            return party_of_strength(step.able(world), step.least + rng.randint(0, 9))
        case Advance():
            return advance(world, step)
        case PressOn():
            return _press(world, step, rng, at_random)
        case CallRiders():
            attack, defence = (ranks.strength for ranks in step.in_hand(world)[1])
            riders = all_who_can(world, step.on_call(world))
            wanted = rng.random() < 0.5 if at_random else defence < attack < defence + 6 * len(riders)
            return Summons(riders=riders if wanted else [])
        case Retreat():
            strengths = [ranks.strength for ranks in step.in_hand(world)[1]]
            beaten = rng.random() < 0.3 if at_random else strengths[step.side] * 2 < strengths[1 - step.side]
            return Fallback(to=rng.choice(step.ways(world)) if step.forced or beaten else "")
        case Coup():
            return _coup(world, step, rng, at_random)
        case TradeSets():
            return CardSet(cards=next(iter(sets_in(world, world.now.seat)), []))
        case ChooseStart():
            return rng.choice(["quick", "deal", "claim"]) if at_random else "deal"
        case Claim():
            return rng.choice(world.held_by("")) if at_random else _claim(world, step.seat, rng)
        case Deploy():
            return _deploy_anyhow(world, step.seat, rng) if at_random else _deploy(world, step.seat)
        case Casualties() if at_random:
            return Hit(piece=rng.choice(list(step.choices(world).values())).id)
        case Report() if at_random:
            return Carrier(piece=rng.choice(list(step.choices(world).values())).id)
        case GeneralsChoice() if at_random:
            return Command(reroll=rng.choice([None, *world.battles[step.battle].faces[step.side]]))
    return step.stand_in(world, key)


def _act(
    world: RiskWorld,
    rng: RandomSource,
    at_random: bool,
    any_action: Callable[[RiskWorld, RandomSource], Iterator[Action]],
    plans: Iterator[Action],
) -> Action:
    if at_random and rng.random() < _BY_CHANCE:
        actions = list(any_action(world, rng))
        rng.shuffle(actions)
        if not isinstance(action := first_legal(world, actions), Done):
            return action
    return first_legal(world, plans)


def _press(world: RiskWorld, step: PressOn, rng: RandomSource, at_random: bool) -> Press:
    battle, sides = step.in_hand(world)
    ours, theirs = (fighting(battle, ranks) for ranks in sides)
    giving_up = bool(battle.exchanges) and (rng.random() < 0.2 if at_random else ours <= theirs)
    if (
        giving_up
        and (ways := list(retreats(world, battle, ATTACKER)))
        and (at_random or battle.kind == "gunnery")
    ):
        return Press(retreat=rng.choice(ways))
    if giving_up and battle.kind != "gunnery":
        return Press()
    able = on_call(world, battle, ATTACKER) if at_random and battle.exchanges else []
    return Press(pace=any_pace(rng) if at_random else "on", riders=all_who_can(world, able)[:2])


def _coup(world: RiskWorld, step: Coup, rng: RandomSource, at_random: bool) -> Removal:
    """Soften the strongest neighbours."""
    targets = step.targets(world)
    if at_random:
        rng.shuffle(targets)
    else:
        near = {p for place in world.held_by(world.now.seat) for p in (place, *world.board.neighbours[place])}
        targets.sort(key=lambda each: (each[0] not in near, not each[1].all_of("cannon"), -each[1].strength))
    return removal_of(world, [(place, force, force.strength) for place, force in targets])


def _claim(world: RiskWorld, seat: str, rng: RandomSource) -> str:
    free, worth = world.held_by(""), appeal(world, seat)
    return max(free, key=lambda p: worth[world.board.at[p].continent] - 9 * world.cold(p) + rng.random())


def _deploy_anyhow(world: RiskWorld, seat: str, rng: RandomSource) -> Placement:
    held, left = world.held_by(seat), world.reserves[seat]
    kinds = [kind for kind, price in prices(world).items() if price <= left]
    if kinds and rng.random() < 0.8:
        return Placement(place=rng.choice(held), kind=rng.choice(kinds))
    spread = rng.random() >= 0.7
    return Placement() if spread else Placement(place=rng.choice(held), count=rng.randint(1, left))


def _deploy(world: RiskWorld, seat: str) -> Placement:
    left, worth = world.reserves[seat], appeal(world, seat)

    def need(place: str) -> float:
        land = world.lands[place]
        exposed = any(world.lands[near].owner != seat for near in world.board.neighbours[place])
        value = worth[world.board.at[place].continent] + bool(land.hq) + 3 * exposed
        return value - 5 * world.cold(place) - land.strength / 6

    return Placement(place=max(world.held_by(seat), key=need), count=min(left, max(5, left // 4)))
