"""A battle, exchange by exchange: the dice, the losses, and whether it goes on."""

from typing import Literal

from pydantic import Field

from referee.engine.asks import Decision, Roll
from referee.engine.dice import D6, Outcomes, Pool, Rolled
from referee.engine.errors import RuleError
from referee.engine.narration import Say
from referee.engine.world import MOST_UNITS, Model, Units
from referee.games.risk.rules.actions import Steps
from referee.games.risk.rules.aspects.cavalry import CallRiders, Rider, check_riders, on_call, ride
from referee.games.risk.rules.aspects.generals import GeneralsChoice
from referee.games.risk.rules.aspects.raids import Retreat, forced_side
from referee.games.risk.rules.casualties import Casualties, asks_owner, take_hits
from referee.games.risk.rules.combat import best_first, pairs_won, strike
from referee.games.risk.rules.commentary import losses_in_words, tell_chase, tell_exchange
from referee.games.risk.rules.ending import finish, retreat, retreats, sink
from referee.games.risk.rules.sides import (
    BattleStep,
    Sides,
    bonuses_of,
    dice_of,
    fighting,
    fights_on,
    note_engagement,
    sides_of,
    terms_of,
)
from referee.games.risk.rules.table_battle import settle_elsewhere
from referee.games.risk.world import ATTACKER, DEFENDER, Battle, Pace, RiskWorld
from referee.kit.steps import Automatic, Decide, RollDice


def open_battle(world: RiskWorld, battle: Battle, *, forced: bool = False) -> Steps:
    """A forced duel at sea was not declared, so its attacker has yet to choose a pace."""
    sides = sides_of(world, battle)
    assert sides
    number = world.new_id()
    world.battles[number] = battle
    battle.size = sum(ranks.strength for ranks in sides)
    battle.fallen = [{}, {}]
    battle.stay = sides[ATTACKER].stay
    if battle.kind == "gunnery" and forced:
        return [PressOn(battle=number)]
    return settle_elsewhere(world, PressOn(battle=number)) or [Exchange(battle=number)]


class Exchange(BattleStep, RollDice[RiskWorld], saved_as="risk.Exchange"):
    """Both sides roll (V37), and any general who wants to looks at the dice (V58)."""

    def instead(self, world: RiskWorld, say: Say) -> Steps:
        return [Lull(battle=self.battle)]

    def ask(self, world: RiskWorld) -> Roll:
        battle, sides = self.in_hand(world)
        attack, defence = battle.posts
        dice = dice_of(terms_of(world, battle), sides)
        meaning = f"{battle.kind}/{attack.place}/{defence.place}"
        pools = [
            Pool(attack.owner, world.name(attack.owner), D6, dice[ATTACKER], f"{meaning}/attacker"),
            Pool(defence.owner, world.name(defence.owner), D6, dice[DEFENDER], f"{meaning}/defender"),
        ]
        what = "the escape" if battle.kind == "chase" else "the attack"
        return Roll(world.asked(attack.owner), what, pools)

    def results(self, world: RiskWorld) -> list[Outcomes]:
        """For each number of pairs that the attacker could win, faces that would win so many."""
        battle, sides = self.in_hand(world)
        ground = terms_of(world, battle)
        attack, defence, pairs = dice_of(ground, sides)
        choices: dict[str, dict[int, list[int]]] = {}
        for won in range(pairs, -1, -1):
            attacker_loses = min((pairs - won) * ground.attacker_loss, sides[ATTACKER].strength)
            label = losses_in_words(world, battle, [attacker_loses, won])
            if battle.kind == "chase":
                label = "The transport is sunk" if won else "The transport escapes"
            # Against a defender's 1s, each 6 wins its pair, and each 1 ties and so loses it.
            attacker_faces = [6] * won + [1] * (attack - won)
            defender_faces = [1 if won else 6] * defence
            choices[label] = {ATTACKER: attacker_faces, DEFENDER: defender_faces}
        return [Outcomes("What happened?", choices)]

    def carry_out(self, world: RiskWorld, rolled: Rolled, say: Say) -> Steps:
        battle, sides = self.in_hand(world)
        ground = terms_of(world, battle)
        note_engagement(battle, ground, sides[ATTACKER])
        _, _, battle.pairs = dice_of(ground, sides)
        battle.faces = [list(throw.faces) for throw in rolled.throws]
        battle.bonuses = bonuses_of(world, sides)
        choosing: Steps = [
            GeneralsChoice(battle=self.battle, side=side)
            for side in (ATTACKER, DEFENDER)
            if sides[side].led and world.orders_of(battle.posts[side].owner).general == "ask"
        ]
        if not choosing or rolled.source == "result":
            return compare(world, self.battle, sides, rolled, say)
        text = "The dice fall, and the generals look at them."
        say(text, depth="detail", dice=rolled, places=[battle.place])
        return [*choosing, Compare(battle=self.battle)]


class Compare(BattleStep, Automatic[RiskWorld], saved_as="risk.Compare"):
    """The dice are compared once the generals have chosen."""

    def instead(self, world: RiskWorld, say: Say) -> Steps:
        return [Lull(battle=self.battle)]

    def run(self, world: RiskWorld, say: Say) -> Steps:
        return compare(world, self.battle, self.in_hand(world)[1], None, say)


def compare(world: RiskWorld, number: int, sides: Sides, rolled: Rolled | None, say: Say) -> Steps:
    """The best dice are paired off, and each pair is a hit on its loser (V37), doubled by the Arctic (49)."""
    battle = world.battles[number]
    attack = best_first(battle.faces[ATTACKER], battle.bonuses[ATTACKER])
    defence = best_first(battle.faces[DEFENDER], battle.bonuses[DEFENDER])
    won = pairs_won(attack, defence, battle.pairs)
    battle.exchanges += 1
    if battle.kind == "chase":
        return _run_for_it(world, number, attack[0] - defence[0], rolled, say)
    lost = battle.pairs - won
    on_attacker = min(lost * terms_of(world, battle).attacker_loss, fighting(battle, sides[ATTACKER]))
    on_defender = min(won, fighting(battle, sides[DEFENDER]))
    battle.hits = [on_attacker, on_defender]
    tell_exchange(world, battle, won, rolled, say)
    if rolled and rolled.source == "result":
        # Only the result was entered, so these faces were made up, and are never shown.
        battle.faces = []
    choices = _take_losses(world, number, sides)
    return [*choices, Lull(battle=number)] if choices else lull(world, number, say)


def _take_losses(world: RiskWorld, number: int, sides: Sides) -> Steps:
    """Cannon take every hit at sea (96). Elsewhere the owner chooses, or their standing order does (V8)."""
    battle = world.battles[number]
    choices: Steps = []
    for post, ranks, count, fallen in zip(battle.posts, sides, battle.hits, battle.fallen, strict=True):
        if battle.kind == "gunnery":
            for gun in sorted(ranks.force.all_of("cannon"), key=lambda gun: gun.reports)[:count]:
                strike(ranks.force, gun, fallen)
        elif count and asks_owner(world, post.owner):
            choices.append(Casualties(post=post, count=count, battle=number))
        elif count:
            take_hits(world, ranks, count, fallen)
    return choices


def _run_for_it(world: RiskWorld, number: int, margin: int, rolled: Rolled | None, say: Say) -> Steps:
    """The higher die decides (90, 91), and a tie is rolled again (V82)."""
    battle = world.battles[number]
    tell_chase(world, battle, margin, rolled, say)
    if margin == 0:
        return [Exchange(battle=number)]
    transport = world.ships[battle.posts[DEFENDER].owner]
    if margin > 0:
        sink(world, transport, battle.posts[ATTACKER].owner, "90", say)
    else:
        # It is safe until the end of its next turn (V83).
        transport.safe = 2 if transport.owner == world.now.seat else 1
    del world.battles[number]
    return []


class Lull(Automatic[RiskWorld], saved_as="risk.Lull"):
    battle: int

    def run(self, world: RiskWorld, say: Say) -> Steps:
        return lull(world, self.battle, say) if self.battle in world.battles else []


def lull(world: RiskWorld, number: int, say: Say) -> Steps:
    """Between exchanges. The side being attacked has the first chance to retreat (V23)."""
    battle = world.battles[number]
    sides = sides_of(world, battle)
    if sides is None:
        return finish(world, number, say)
    forced = forced_side(world, battle, sides)
    if forced is not None:
        return [Retreat(battle=number, side=forced, forced=True), PressOn(battle=number)]
    defence = battle.posts[DEFENDER]
    in_a_raid = battle.kind == "inside" or defence.role == "raiders"
    if in_a_raid and not battle.stands_firm and world.orders_of(defence.owner).retreat == "ask":
        return [Retreat(battle=number), PressOn(battle=number)]
    if fights_on(battle, sides[ATTACKER]):
        return _next_exchange(world, number, say)
    return [PressOn(battle=number)]


def _defender_may_call(world: RiskWorld, battle: Battle) -> bool:
    """After the first exchange, riders may come (30, V35)."""
    defender = battle.posts[DEFENDER].owner
    willing = world.orders_of(defender).riders != "never" and defender not in world.now.quiet
    return world.settings.mounted and willing and battle.exchanges > 0 and not battle.riders_settled


def _next_exchange(world: RiskWorld, number: int, say: Say) -> Steps:
    battle = world.battles[number]
    if _defender_may_call(world, battle):
        return [CallRiders(battle=number), Exchange(battle=number)]
    if battle.riders:
        ride(world, battle, say)
    return [Exchange(battle=number)]


class Press(Model):
    pace: Pace | Literal["stop"] = "stop"
    stop_at: Units = 0
    retreat: str = ""
    riders: list[Rider] = Field(default_factory=list, max_length=MOST_UNITS)


class PressOn(BattleStep, Decide[RiskWorld, Press], saved_as="risk.PressOn"):
    """The attacker rolls again, fights on, stops or retreats, and names any riders first (V35)."""

    key = "press"

    def instead(self, world: RiskWorld, say: Say) -> Steps:
        return finish(world, self.battle, say) if self.battle in world.battles else []

    def ask(self, world: RiskWorld) -> Decision:
        return self.decision(world.asked(self.owner(world, ATTACKER)), "attack", takes_result=True)

    def next_results(self, world: RiskWorld) -> list[Outcomes]:
        """Those of the next exchange, unless riders could change its dice first."""
        battle = world.battles[self.battle]
        if battle.riders or (_defender_may_call(world, battle) and on_call(world, battle, DEFENDER)):
            return []
        return Exchange(battle=self.battle).results(world)

    def standing_order(self, world: RiskWorld) -> Press | None:
        battle, sides = self.in_hand(world)
        if fights_on(battle, sides[ATTACKER]):
            return Press(pace="on", stop_at=battle.stop_at)
        return Press(pace="once") if battle.presses_on else None

    def if_absent(self, world: RiskWorld) -> Press:
        return Press(pace="on" if world.battles[self.battle].kind == "gunnery" else "stop")

    def check_answer(self, world: RiskWorld, answer: Press) -> None:
        battle = world.battles[self.battle]
        if answer.retreat:
            if not battle.exchanges or answer.retreat not in retreats(world, battle, ATTACKER):
                raise RuleError("V87" if battle.kind == "gunnery" else "V23", "You can't retreat there now.")
        elif answer.pace == "stop" and battle.kind == "gunnery":
            raise RuleError("95", "Warships fight on until one sinks or the attacker breaks off.")
        check_riders(world, battle, ATTACKER, answer.riders)

    def carry_out(self, world: RiskWorld, answer: Press, say: Say) -> Steps:
        if answer.retreat:
            return retreat(world, self.battle, ATTACKER, answer.retreat, say)
        if answer.pace == "stop":
            return finish(world, self.battle, say)
        battle = world.battles[self.battle]
        battle.pace, battle.stop_at = answer.pace, answer.stop_at
        battle.presses_on = False
        battle.riders |= {rider.piece: rider.halt for rider in answer.riders}
        return settle_elsewhere(world, self) or _next_exchange(world, self.battle, say)
