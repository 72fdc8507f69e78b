"""A battle, exchange by exchange: the dice, the losses, and whether it goes on."""

from typing import Literal

from pydantic import Field

from referee.engine import events
from referee.engine.asks import Answers, Ask, Decision, Roll
from referee.engine.blocks import Block, Button, Draft, Group
from referee.engine.dice import D6, Outcomes, Pool, Rolled
from referee.engine.errors import RuleError, refusal_of
from referee.engine.forms import Form
from referee.engine.narration import Luck, Say
from referee.engine.world import MOST_UNITS, Model, Units
from referee.games.risk.odds import MOST_EXACT_PAIRS, catch_chance, exchange_chances
from referee.games.risk.rules.actions import Steps
from referee.games.risk.rules.aspects.generals import GeneralsChoice
from referee.games.risk.rules.aspects.riders import (
    CallRiders,
    Rider,
    check_riders,
    on_call,
    picked,
    ride,
    rider_choices,
)
from referee.games.risk.rules.casualties import Casualties, asks_owner, take_hits
from referee.games.risk.rules.combat import best_first, pairs_won, strike
from referee.games.risk.rules.ending import finish, retreat, retreats, sink
from referee.games.risk.rules.retreat import Retreat, forced_side
from referee.games.risk.rules.sides import (
    BattleStep,
    Sides,
    dice_of,
    fighting,
    fights_on,
    forecast,
    sides_of,
    terms_of,
)
from referee.games.risk.rules.table_battle import settle_elsewhere
from referee.games.risk.screens.paces import pace_actions, pace_options, stop_point
from referee.games.risk.world import ATTACKER, DEFENDER, Battle, Pace, RiskWorld, Ship


def open_battle(world: RiskWorld, battle: Battle, *, forced: bool = False) -> Steps:
    """A forced duel at sea was not declared, so its attacker has yet to choose a pace."""
    sides = sides_of(world, battle)
    assert sides
    number = world.new_id()
    world.battles[number] = battle
    battle.size, battle.fallen = sum(ranks.strength for ranks in sides), [{}, {}]
    battle.stay = sides[ATTACKER].stay
    if battle.kind == "gunnery" and forced:
        return [PressOn(battle=number)]
    return settle_elsewhere(world, PressOn(battle=number)) or [Exchange(battle=number)]


class Exchange(BattleStep, saved_as="risk.Exchange"):
    """Both sides roll."""

    def asks(self, world: RiskWorld) -> dict[str, Ask]:
        if not (found := self.live(world)):
            return {}
        battle, sides = found
        attack, defence = battle.posts
        dice, meaning = (
            dice_of(terms_of(world, battle), sides),
            f"{battle.kind}/{attack.place}/{defence.place}",
        )
        pools = [
            Pool(attack.owner, world.name(attack.owner), D6, dice[ATTACKER], f"{meaning}/attacker"),
            Pool(defence.owner, world.name(defence.owner), D6, dice[DEFENDER], f"{meaning}/defender"),
        ]
        what = "the escape" if battle.kind == "chase" else "the attack"
        return {"dice": Roll(world.asked(attack.owner), what, pools)}

    def outcomes(self, world: RiskWorld, key: str) -> list[Outcomes]:
        battle, sides = self.in_hand(world)
        ground = terms_of(world, battle)
        attack, defence, pairs = dice_of(ground, sides)
        names = [world.name(post.owner) for post in battle.posts]
        choices = {}
        for won in range(pairs, -1, -1):
            toll = min((pairs - won) * ground.attacker_loss, sides[ATTACKER].strength)
            losses = zip(names, (toll, won), strict=True)
            label = ", ".join(f"{name} loses {lost}" for name, lost in losses if lost)
            if battle.kind == "chase":
                label = "The transport is sunk" if won else "The transport escapes"
            choices[label] = {0: [6] * won + [1] * (attack - won), 1: [1 if won else 6] * defence}
        return [Outcomes("What happened?", choices)]

    def resolve(self, world: RiskWorld, answers: Answers, say: Say) -> Steps:
        if not answers:
            return [Lull(battle=self.battle)]
        rolled: Rolled = answers["dice"]
        battle, sides = self.in_hand(world)
        ground = terms_of(world, battle)
        battle.stay = sides[ATTACKER].stay
        battle.pairs = dice_of(ground, sides)[2]
        battle.base_dice = min(ground.base_dice[ATTACKER], sides[ATTACKER].strength)
        battle.faces = [list(throw.faces) for throw in rolled.throws]
        battle.bonuses = [world.settings.general_bonus * ranks.led for ranks in sides]
        choosing: Steps = [
            GeneralsChoice(battle=self.battle, side=side)
            for side in (ATTACKER, DEFENDER)
            if sides[side].led and world.orders_of(battle.posts[side].owner).general == "ask"
        ]
        if not choosing or rolled.source == "result":
            return compare(world, self.battle, sides, rolled, say)
        say(
            "The dice fall, and the generals look at them.",
            depth="detail",
            dice=rolled,
            places=[battle.place],
        )
        return [*choosing, Compare(battle=self.battle)]


class Compare(BattleStep, saved_as="risk.Compare"):
    """The dice are compared once the generals have chosen."""

    def resolve(self, world: RiskWorld, answers: Answers, say: Say) -> Steps:
        found = self.live(world)
        return compare(world, self.battle, found[1], None, say) if found else [Lull(battle=self.battle)]


def compare(world: RiskWorld, number: int, sides: Sides, rolled: Rolled | None, say: Say) -> Steps:
    battle = world.battles[number]
    attack, defence = map(best_first, battle.faces, battle.bonuses)
    won = pairs_won(attack, defence, battle.pairs)
    battle.exchanges += 1
    if battle.kind == "chase":
        return _run_for_it(world, number, attack[0] - defence[0], rolled, say)
    hits = [(battle.pairs - won) * terms_of(world, battle).attacker_loss, won]
    battle.hits = [min(count, fighting(battle, ranks)) for count, ranks in zip(hits, sides, strict=True)]
    if say.listening:
        _tell(world, battle, won, rolled, say)
    if rolled and rolled.source == "result":
        battle.faces = []
    steps: Steps = []
    for post, ranks, count, fallen in zip(battle.posts, sides, battle.hits, battle.fallen, strict=True):
        if battle.kind == "gunnery":
            for gun in sorted(ranks.force.all_of("cannon"), key=lambda gun: gun.reports)[:count]:
                strike(ranks.force, gun, fallen)
        elif count and asks_owner(world, post.owner):
            steps.append(Casualties(post=post, count=count, battle=number))
        elif count:
            take_hits(world, ranks, count, fallen)
    return [*steps, Lull(battle=number)] if steps else lull(world, number, say)


def _losses(world: RiskWorld, battle: Battle) -> str:
    unit = " cannon" if battle.kind == "gunnery" else ""
    hits = zip(battle.posts, battle.hits, strict=True)
    return ", ".join(f"{world.name(post.owner)} loses {count}{unit}" for post, count in hits if count)


def _tell(world: RiskWorld, battle: Battle, won: int, rolled: Rolled | None, say: Say) -> None:
    owners, pairs = [post.owner for post in battle.posts], battle.pairs
    attack, defence = map(best_first, battle.faces, battle.bonuses)
    why = ", ".join(f"{attack[n]} v {defence[n]}" for n in range(pairs)) + "; ties go to the defender."
    if any(battle.bonuses):
        why += f" A general has added {max(battle.bonuses)} to his best die."
    chance, luck = None, []
    if rolled and pairs <= MOST_EXACT_PAIRS:
        chances = exchange_chances(len(attack), len(defence), pairs, (battle.bonuses[0], battle.bonuses[1]))
        chance, mean = chances[won], sum(n * each for n, each in enumerate(chances))
        luck = [
            Luck(owner=owners[ATTACKER], expected=mean, actual=won),
            Luck(owner=owners[DEFENDER], expected=pairs - mean, actual=pairs - won),
        ]
    say(
        f"{world.called(battle.place)}: {_losses(world, battle)}.",
        depth="detail",
        rule="V85" if battle.kind == "gunnery" else "V37",
        why="" if rolled and rolled.source == "result" else why,
        event=events.Exchange(place=battle.place, losses=dict(zip(owners, battle.hits, strict=True))),
        seats=owners,
        places=[battle.place],
        dice=rolled or (),
        chance=chance,
        luck=luck,
    )


def _run_for_it(world: RiskWorld, number: int, margin: int, rolled: Rolled | None, say: Say) -> Steps:
    """The higher die decides (90, 91), and a tie is rolled again (V82)."""
    battle = world.battles[number]
    hunter, quarry = (post.owner for post in battle.posts)
    ship = world.at(battle.posts[DEFENDER])
    assert isinstance(ship, Ship)
    if not margin:
        text = "The ships are neck and neck: roll again."
        say(text, depth="detail", rule="V82", event=events.Exchange(place=battle.place), dice=rolled or ())
        return [Exchange(battle=number)]
    sunk, caught = catch_chance((battle.bonuses[0], battle.bonuses[1])), margin > 0
    winner, loser = (hunter, quarry) if caught else (quarry, hunter)
    say(
        f"{world.name(quarry)}'s transport {'is caught by' if caught else 'outruns'} "
        f"{world.name(hunter)}'s warship in the {world.called(battle.place)}.",
        rule="90" if caught else "91",
        event=events.BattleEnded(place=battle.place, winner=winner, losers=[loser], strength=battle.size),
        seats=[winner, loser],
        places=[battle.place],
        dice=rolled or (),
        chance=sunk if caught else 1 - sunk,
        luck=[
            Luck(owner=hunter, expected=sunk, actual=caught),
            Luck(owner=quarry, expected=1 - sunk, actual=not caught),
        ],
        size=battle.size,
    )
    if caught:
        sink(world, ship, hunter, "90", say)
    else:
        ship.safe = 2 if quarry == world.now.seat else 1
    del world.battles[number]
    return []


class Lull(BattleStep, saved_as="risk.Lull"):
    def resolve(self, world: RiskWorld, answers: Answers, say: Say) -> Steps:
        return lull(world, self.battle, say) if self.battle in world.battles else []


def lull(world: RiskWorld, number: int, say: Say) -> Steps:
    """Between exchanges. The side being attacked has the first chance to retreat (V23)."""
    battle = world.battles[number]
    if not (sides := sides_of(world, battle)):
        return finish(world, number, say)
    if (forced := forced_side(world, battle, sides)) is not None:
        return [Retreat(battle=number, side=forced, forced=True), PressOn(battle=number)]
    defence = battle.posts[DEFENDER]
    in_a_raid = battle.kind == "inside" or defence.role == "raiders"
    if in_a_raid and not battle.stands_firm and world.orders_of(defence.owner).retreat == "ask":
        return [Retreat(battle=number), PressOn(battle=number)]
    if fights_on(battle, sides[ATTACKER]):
        return _next_exchange(world, number, say)
    return [PressOn(battle=number)]


def _next_exchange(world: RiskWorld, number: int, say: Say) -> Steps:
    battle = world.battles[number]
    defender, mounted = battle.posts[DEFENDER].owner, world.settings.forces or world.settings.generals
    listening = world.orders_of(defender).riders != "never" and defender not in world.now.quiet
    if mounted and listening and battle.exchanges and not battle.riders_settled:
        return [CallRiders(battle=number), Exchange(battle=number)]
    if battle.riders:
        ride(world, battle, say)
    return [Exchange(battle=number)]


class Press(Model):
    pace: Pace | Literal["stop"] = "stop"
    stop_at: Units = 0
    retreat: str = ""
    riders: list[Rider] = Field(default_factory=list, max_length=MOST_UNITS)


class PressOn(BattleStep, saved_as="risk.PressOn"):
    """The attacker rolls again, fights on, stops or retreats, and names any riders first (V35)."""

    def asks(self, world: RiskWorld) -> dict[str, Ask]:
        if not (found := self.live(world)):
            return {}
        return {"press": Decision(world.asked(found[0].posts[ATTACKER].owner), "attack", Press)}

    def routine(self, world: RiskWorld, key: str) -> Press | None:
        battle, sides = self.in_hand(world)
        if fights_on(battle, sides[ATTACKER]):
            return Press(pace="on", stop_at=battle.stop_at)
        return Press(pace="once") if battle.presses_on else None

    def stand_in(self, world: RiskWorld, key: str) -> Press:
        return Press(pace="on" if world.battles[self.battle].kind == "gunnery" else "stop")

    def check(self, world: RiskWorld, key: str, answer: Press) -> None:
        battle = world.battles[self.battle]
        if answer.retreat:
            if not battle.exchanges or answer.retreat not in retreats(world, battle, ATTACKER):
                raise RuleError("V87" if battle.kind == "gunnery" else "V23", "You can't retreat there now.")
        elif answer.pace == "stop" and battle.kind == "gunnery":
            raise RuleError("95", "Warships fight on until one sinks or the attacker breaks off.")
        check_riders(world, battle, ATTACKER, answer.riders)

    def form(self, world: RiskWorld, key: str, draft: Draft) -> Form:
        battle, sides = self.in_hand(world)
        owner, strength = battle.posts[ATTACKER].owner, fighting(battle, sides[ATTACKER])
        callable_ = on_call(world, battle, ATTACKER) if battle.exchanges else []
        riders, stop_at = picked(callable_, draft), stop_point(world, owner, strength, draft)

        def press(pace: Pace, label: str) -> Button:
            refusal = refusal_of(check_riders, world, battle, ATTACKER, riders)
            return Button(label, answer=Press(pace=pace, stop_at=stop_at, riders=riders), refusal=refusal)

        blocks: list[Block] = [forecast(world, battle, sides)]
        if callable_:
            choices = rider_choices(world, owner, callable_, draft)
            blocks.append(Group(f"Call riders ({len(callable_)} could come)", [choices], folded=not riders))
        blocks.append(Group("More ways to fight", pace_options(world, press, strength, stop_at), not stop_at))
        actions = pace_actions(press, stop_at, "Roll again" if battle.exchanges else "Roll")
        ways = retreats(world, battle, ATTACKER) if battle.exchanges else {}
        places = {
            place: Button(f"Retreat to {world.called(place)}", answer=Press(retreat=place), icon="retreat")
            for place in ways
        }
        left = f"{strength} against {fighting(battle, sides[DEFENDER])}"
        prompt = f"{_losses(world, battle)}. Press on?" if any(battle.hits) else f"{left}. Press on?"
        if battle.kind != "gunnery":
            actions.insert(0, Button("Stop", answer=Press()))
        elif not battle.exchanges:
            prompt = f"Your warship must fight: {left} in guns."
        return Form(prompt, blocks, actions, "V37 V23", places, [post.place for post in battle.posts])

    def resolve(self, world: RiskWorld, answers: Answers, say: Say) -> Steps:
        if self.battle not in world.battles:
            return []
        press: Press = answers.get("press", Press())
        if press.retreat:
            return retreat(world, self.battle, ATTACKER, press.retreat, say)
        if press.pace == "stop":
            return finish(world, self.battle, say)
        battle = world.battles[self.battle]
        battle.pace, battle.stop_at, battle.presses_on = press.pace, press.stop_at, False
        battle.riders |= {rider.piece: rider.halt for rider in press.riders}
        return settle_elsewhere(world, self) or _next_exchange(world, self.battle, say)
