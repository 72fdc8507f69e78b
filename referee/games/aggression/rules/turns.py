"""Whose move it is, and when a phase ends (rules 5, 7 and 11, G1, G6, G11).

Every other step asks nothing once it no longer applies, and comes back here. So a correction may change
the phase, the mover or the map at any time.
"""

from referee.engine.events import Lost, TurnBegan
from referee.engine.narration import Say
from referee.engine.words import counted
from referee.games.aggression.rules.attack import Attack
from referee.games.aggression.rules.combat import targets
from referee.games.aggression.rules.deployment import Place
from referee.games.aggression.rules.opening import ChooseOrder
from referee.games.aggression.rules.scoring import ReturnGame, score_game
from referee.games.aggression.world import AggressionWorld, Steps
from referee.kit.steps import Automatic


class NextMove(Automatic[AggressionWorld], saved_as="aggression.NextMove"):
    def run(self, world: AggressionWorld, say: Say) -> Steps:
        if world.phase == "opening":
            return [ChooseOrder(), self]
        if world.phase == "deployment":
            if able := [seat for seat in world.seats if world.can_place(seat)]:
                _give_move(world, able, say, "has no troops left", "5")
                return [Place(), self]
            _end_deployment(world, say)
        if world.phase == "attack":
            if able := [seat for seat in world.seats if targets(world, seat)]:
                _give_move(world, able, say, "has no attack", "11 G6")
                return [Attack(), self]
            score_game(world, say)
        return [ReturnGame(), self]


def _give_move(world: AggressionWorld, able: list[str], say: Say, stuck: str, rule: str) -> None:
    skipped = None if world.mover in able else world.mover
    if skipped:
        world.mover = world.other(skipped)
    # Moves made alone are all one turn, since they answer nothing.
    if len(set(world.moved)) != 1:
        world.turn += 1
        world.moved = []
        say(f"Turn {world.turn}: {world.phase}.", depth="detail", event=TurnBegan())
    if skipped and skipped != world.skipped:
        world.skipped = skipped
        say(f"{world.name(skipped)} {stuck}, and is skipped.", rule=rule, seats=[skipped])


def _end_deployment(world: AggressionWorld, say: Say) -> None:
    for seat, left in world.reserves.items():
        if left:
            text = f"The map is full, so {world.name(seat)} loses {counted(left, 'unplaced troop')}."
            say(text, rule="G1", event=Lost(owner=seat, count=left), seats=[seat])
    early = world.settings.first_attack == "first to finish" and world.spent
    world.phase = "attack"
    world.mover = world.first_attacker
    world.skipped = None
    say(
        f"Deployment is over, and {world.name(world.mover)} attacks first.",
        rule="G11" if early else "7",
        seats=[world.mover],
    )
