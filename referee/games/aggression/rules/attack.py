"""Attacking (rules 7 to 11, G4 to G7)."""

from referee.engine.asks import Answers, Ask, Decision
from referee.engine.blocks import Block, Button, Choices, Draft, Text
from referee.engine.errors import RuleError
from referee.engine.events import BattleEnded, Captured
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.scene import Arrow
from referee.engine.step import Step
from referee.engine.words import listed
from referee.engine.world import Model
from referee.games.aggression.rules.combat import facing, strength, targets
from referee.games.aggression.rules.hints import outlook
from referee.games.aggression.rules.review import told_to
from referee.games.aggression.world import AggressionWorld, Blow


class Strike(Model):
    """Which region attacks makes no difference, since an attacker loses nothing."""

    target: str
    finish: bool = False
    """Go on to take every other target, which is allowed once the enemy has no attack."""


class Attack(Step[AggressionWorld], saved_as="aggression.Attack"):
    def asks(self, world: AggressionWorld) -> dict[str, Ask]:
        if world.phase != "attack" or not targets(world, world.mover):
            return {}
        return {world.mover: Decision(world.mover, "attack", Strike)}

    def routine(self, world: AggressionWorld, key: str) -> Strike | None:
        forced = world.settings.play_forced and len(targets(world, key)) == 1
        return self.stand_in(world, key) if forced else None

    def stand_in(self, world: AggressionWorld, key: str) -> Strike:
        return Strike(target=next(iter(targets(world, key))))

    def check(self, world: AggressionWorld, key: str, answer: Strike) -> None:
        if refusal := _refusal(world, key, answer.target):
            raise refusal
        if answer.finish and targets(world, world.other(key)):
            raise RuleError("7", f"{world.name(world.other(key))} can still attack, so take one at a time.")

    def resolve(self, world: AggressionWorld, answers: Answers, say: Say) -> list[Step[AggressionWorld]]:
        for seat, strike in answers.items():
            possible = targets(world, seat)
            rest = [target for target in possible if strike.finish and target != strike.target]
            for target in (strike.target, *rest):
                _cross_out(world, Blow(seat=seat, origins=possible[target], target=target), say)
            world.moved.append(seat)
            world.mover = world.other(seat)
        return []

    def form(self, world: AggressionWorld, key: str, draft: Draft) -> Form:
        called, enemy, possible = world.board.called, world.other(key), targets(world, key)
        hints = outlook(world, key) if world.hints == "on" else None
        form = Form("Tap a lit region to attack it.", rule="8 9 10 G5 G6")
        for target, origins in possible.items():
            detail = f"{strength(world.holdings, origins)} against {world.holdings[target].troops}"
            if hints and target in hints.prospects:
                detail += f": {told_to(key, hints.prospects[target])}"
            form.places[target] = Button(called(target), answer=Strike(target=target), detail=detail)
            best = hints is not None and target in hints.best
            form.arrows += [Arrow(origin, target, key, dashed=not best) for origin in origins]
        for target in world.regions(enemy):
            if target not in possible and facing(world.board, world.holdings, target):
                refusal = _refusal(world, key, target)
                form.places[target] = Button(called(target), answer=Strike(target=target), refusal=refusal)
        blocks: list[Block] = form.blocks
        if hints:
            blocks.append(Text(hints.text, "good", rule="G14"))
        if len(possible) > 1 and not targets(world, enemy):
            blocks.append(
                Text(f"{world.name(enemy)} has no attack left, so all of these will fall.", rule="11")
            )
            everything = Strike(target=next(iter(possible)), finish=True)
            label = f"Take all {len(possible)}"
            # Not at the foot, where “Ready for game 2” would take its place.
            blocks.append(
                Choices("", [Button(label, answer=everything, icon="swords", tone="primary", key=label)], 1)
            )
        return form


def _refusal(world: AggressionWorld, seat: str, target: str) -> RuleError | None:
    if target not in world.board.at:
        return RuleError("8", "That region is not on this map.")
    name, held = world.board.called(target), world.holdings.get(target)
    if held is None or held.struck:
        return RuleError("G7", f"There is nobody in {name} to attack, and troops never move.")
    if held.owner == seat:
        return RuleError("8", f"{name} is your own.")
    origins = facing(world.board, world.holdings, target)
    if not origins:
        return RuleError("8", f"None of your regions borders {name}.")
    together = strength(world.holdings, origins)
    force = together if world.settings.combined else strength(world.holdings, origins[:1])
    if force > held.troops:
        return None
    if together > held.troops:
        return RuleError(
            "G5", f"{name} holds {held.troops}. Regions don't add up, and your best has {force}."
        )
    if force == held.troops:
        return RuleError("G4", f"{name} holds {held.troops}, and so do you. It takes more to attack.")
    return RuleError("8", f"{name} holds {held.troops}, and you have only {force} against it.")


def _cross_out(world: AggressionWorld, blow: Blow, say: Say) -> None:
    held, called = world.holdings[blow.target], world.board.called
    held.struck = True
    world.blows.append(blow)
    force = " + ".join(str(world.holdings[origin].troops) for origin in blow.origins)
    engaged = strength(world.holdings, blow.origins) + held.troops
    say(
        f"{world.name(blow.seat)} attacks from {listed(map(called, blow.origins))} and wipes out "
        f"{world.name(held.owner)}'s {held.troops} in {called(blow.target)}.",
        rule="8 9 G5" if len(blow.origins) > 1 else "8 9",
        why=f"{force} is more than {held.troops}",
        event=BattleEnded(
            place=blow.target,
            winner=blow.seat,
            losers=[held.owner],
            losses={blow.seat: 0, held.owner: held.troops},
            strength=engaged,
        ),
        seats=[blow.seat, held.owner],
        places=[blow.target, *blow.origins],
        size=engaged,
    )
    say(
        f"{called(blow.target)} is crossed out, and scores for nobody.",
        depth="detail",
        rule="9 12",
        event=Captured(place=blow.target, loser=held.owner),
        seats=[held.owner],
        places=[blow.target],
    )
