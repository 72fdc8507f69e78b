"""Attacking (rules 7 to 11, G4 to G7)."""

from referee.engine.asks import Decision
from referee.engine.errors import RuleError
from referee.engine.events import BattleEnded, Captured
from referee.engine.narration import Say
from referee.engine.words import listed
from referee.engine.world import Model
from referee.games.aggression.rules.combat import attackers, facing, strength, targets
from referee.games.aggression.world import AggressionWorld, Blow, Steps
from referee.kit.steps import Decide


class Strike(Model):
    """Which region attacks makes no difference, since an attacker loses nothing."""

    target: str
    finish: bool = False
    """Go on to take every other target, which is allowed once the enemy has no attack."""


class Attack(Decide[AggressionWorld, Strike], saved_as="aggression.Attack"):
    key = ""

    def applies(self, world: AggressionWorld) -> bool:
        return world.phase == "attack" and bool(targets(world, world.mover))

    def ask(self, world: AggressionWorld) -> Decision:
        return self.decision(world.mover, "attack")

    def standing_order(self, world: AggressionWorld) -> Strike | None:
        forced = world.settings.play_forced and len(targets(world, world.mover)) == 1
        return self.if_absent(world) if forced else None

    def if_absent(self, world: AggressionWorld) -> Strike:
        return Strike(target=next(iter(targets(world, world.mover))))

    def check_answer(self, world: AggressionWorld, answer: Strike) -> None:
        _check_target(world, answer.target)
        enemy = world.other(world.mover)
        if answer.finish and targets(world, enemy):
            raise RuleError("7", f"{world.name(enemy)} can still attack, so take one at a time.")

    def carry_out(self, world: AggressionWorld, answer: Strike, say: Say) -> Steps:
        possible = targets(world, world.mover)
        rest = [target for target in possible if target != answer.target] if answer.finish else []
        for target in (answer.target, *rest):
            # Rules 9 and 10: it always wins, and costs nothing.
            world.holdings[target].struck = True
            world.blows.append(Blow(seat=world.mover, origins=possible[target], target=target))
            _tell_of_blow(world, world.blows[-1], say)
        world.pass_the_move()
        return []


def _check_target(world: AggressionWorld, target: str) -> None:
    if target not in world.board.at:
        raise RuleError("8", "That region is not on this map.")
    name, held = world.board.called(target), world.holdings.get(target)
    if held is None or held.struck:
        raise RuleError("G7", f"There is nobody in {name} to attack, and troops never move.")
    if held.owner == world.mover:
        raise RuleError("8", f"{name} is your own.")
    if attackers(world.board, world.holdings, target, combined=world.settings.combined):
        return
    origins = facing(world.board, world.holdings, target)
    if not origins:
        raise RuleError("8", f"None of your regions borders {name}.")
    force = strength(world.holdings, origins if world.settings.combined else origins[:1])
    if strength(world.holdings, origins) > held.troops:
        raise RuleError("G5", f"{name} holds {held.troops}. Regions don't add up, and your best has {force}.")
    if force == held.troops:
        raise RuleError("G4", f"{name} holds {held.troops}, and so do you. It takes more to attack.")
    raise RuleError("8", f"{name} holds {held.troops}, and you have only {force} against it.")


def _tell_of_blow(world: AggressionWorld, blow: Blow, say: Say) -> None:
    held, called = world.holdings[blow.target], world.board.called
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
