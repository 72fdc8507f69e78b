"""Who commands each side of a table battle, and which side invades (T7, T16)."""

from typing import Any

from referee.engine.asks import Answers, Decision, Draw
from referee.engine.battles import Briefing
from referee.engine.dice import RandomSource
from referee.engine.errors import RuleError
from referee.engine.narration import Say
from referee.engine.step import AnyStep
from referee.engine.world import GM, NEUTRAL, World
from referee.games.terrain.rulebook import cite
from referee.games.terrain.rules.deal import Borrow
from referee.games.terrain.rules.field import ROLES, Role
from referee.games.terrain.rules.selection import Selection, role_of
from referee.kit.steps import DecideEach, DrawCards, GameStep, Steps


def teams_of(briefing: Briefing, invader: str | None = None) -> dict[Role, list[str]]:
    """Each side's owners, the strongest first. `invader` is whoever won the toss, if there was one."""
    strengths: dict[Role, dict[str, int]] = {role: {} for role in ROLES}
    for army in briefing.armies:
        side = strengths[army.side or ("invader" if army.owner == invader else "defender")]
        side[army.owner] = side.get(army.owner, 0) + army.strength
    return {
        role: sorted(side, key=lambda owner: -side[owner]) or [NEUTRAL] for role, side in strengths.items()
    }


class Mustering(GameStep[Any]):
    fight: AnyStep
    place: str
    place_name: str


class TossForInvader(Mustering, DrawCards[Any], saved_as="miniatures.TossForInvader"):
    key = "toss"

    def _lots(self, world: World) -> dict[str, str]:
        """There are none where somebody crossed a border."""
        armies = self.fight.engagement.briefing(world).armies
        if any(army.side == "invader" for army in armies):
            return {}
        return {army.owner: world.name(army.owner) for army in armies if army.side is None}

    def applies(self, world: World) -> bool:
        return bool(self._lots(world))

    def instead(self, world: World, say: Say) -> Steps[Any]:
        return self._muster(world, None)

    def ask(self, world: World) -> Draw:
        return Draw(GM, "toss for who invades", self._lots(world), 1, f"terrain/toss/{self.place}")

    def carry_out(self, world: World, cards: list[str], say: Say) -> Steps[Any]:
        text = f"Nobody is invading, and the toss gives that part to {world.name(cards[0])}."
        say(text, rule=cite("T7 T16"), seats=cards, chance=1 / len(self._lots(world)))
        return self._muster(world, cards[0])

    def _muster(self, world: World, invader: str | None) -> Steps[Any]:
        teams = teams_of(self.fight.engagement.briefing(world), invader)
        return [NameCommanders(**dict(self), teams=teams)]


class NameCommanders(Mustering, DecideEach[Any, str], saved_as="miniatures.NameCommanders"):
    teams: dict[Role, list[str]]

    def players(self, world: World, role: Role) -> list[str]:
        return [owner for owner in self.teams[role] if owner in world.seats]

    def ask(self, world: World) -> dict[str, Decision]:
        sides = {role: self.players(world, role) for role in ROLES}
        return {
            role: self.decision(own[0], "choice of commander") for role, own in sides.items() if len(own) > 1
        }

    def if_absent(self, world: World, key: str) -> str:
        return self.players(world, role_of(key))[0]

    def improvise(self, world: World, key: str, rng: RandomSource) -> str:
        return rng.choice(self.players(world, role_of(key)))

    def check_answer(self, world: World, key: str, answer: str) -> None:
        if answer not in self.players(world, role_of(key)):
            raise RuleError(cite("T16"), "The commander must be a player with an army on that side.")

    def carry_out(self, world: World, answers: Answers[str], say: Say) -> Steps[Any]:
        teams = {}
        for role, team in self.teams.items():
            commander = answers.get(role) or (self.players(world, role) or team)[0]
            teams[role] = [commander, *(owner for owner in team if owner != commander)]
            if role in answers:
                say(f"{world.name(commander)} commands the {role}s.", rule=cite("T16"), seats=[commander])
            elif commander not in world.seats:
                say(f"The GM commands the {role}s ({world.name(commander)}).", rule=cite("T16"))
        selection = Selection(teams=teams, then=self.fight, place=self.place, place_name=self.place_name)
        return [Borrow(selection=selection)]
