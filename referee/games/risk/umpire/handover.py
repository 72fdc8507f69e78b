"""The GM hands play to another player or phase (V98)."""

from itertools import takewhile

from referee.engine.asks import Answers
from referee.engine.events import Corrected, TurnBegan
from referee.engine.narration import Say
from referee.engine.step import Step
from referee.engine.words import counted
from referee.games.risk.rules.actions import Phase, Steps
from referee.games.risk.rules.cards import TradeSets
from referee.games.risk.rules.turn import (
    Attrition,
    Collect,
    Haul,
    NewRound,
    NextPlayer,
    StartTurn,
    begin_turn,
    rest_of_turn,
)
from referee.games.risk.world import RiskWorld, TurnPhase


class Handover(Step[RiskWorld], saved_as="risk.Handover"):
    seat: str
    phase: TurnPhase

    def resolve(self, world: RiskWorld, answers: Answers, say: Say) -> Steps:
        if world.now.phase == "set-up":
            for seat, left in world.reserves.items():
                if left:
                    text = f"{world.name(seat)} gives up {counted(left, 'troop')} still to be placed."
                    say(text, rule="V98", seats=[seat])
            world.turn, world.reserves = 1, dict.fromkeys(world.reserves, 0)
            say("Round 1.", event=TurnBegan(), depth="detail")
        now = world.now
        if (purse := now.points + now.levy) and (self.seat, self.phase) != (now.seat, "reinforcement"):
            text = f"{world.name(now.seat)} gives up {counted(purse, 'unspent point')}."
            say(text, rule="V6", seats=[now.seat])
        if self.seat != world.now.seat:
            if self.phase == "reinforcement":
                return [StartTurn(seat=self.seat)]
            begin_turn(world, self.seat)
        world.now.phase = self.phase
        if self.phase != "reinforcement":
            world.now.points = world.now.levy = 0
        return rest_of_turn(world.settings, self.phase)


_COURSE_OF_PLAY = Handover | Collect | TradeSets | Phase | Attrition | Haul | NextPlayer | NewRound


def hand_over(world: RiskWorld, seat: str, phase: TurnPhase, steps: Steps, say: Say) -> Steps:
    """What is in hand stays, since dropping it could leave hits untaken or conquered land unentered."""
    now = world.now
    if now.phase == "set-up":
        was, in_hand = "set-up", []
    else:
        was = f"{world.name(now.seat)}'s {now.phase} phase"
        in_hand = list(takewhile(lambda step: not isinstance(step, _COURSE_OF_PLAY), steps))
    text = f"The GM corrects the turn. Was {was}. Now {world.name(seat)}'s {phase} phase"
    say(f"{text}{', once what is in hand is settled' if in_hand else ''}.", rule="V98", event=Corrected())
    return [*in_hand, Handover(seat=seat, phase=phase)]
