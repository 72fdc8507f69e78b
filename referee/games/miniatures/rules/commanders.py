"""Who commands each side of a table battle, and which side invades (T7, T16)."""

from typing import Any

from referee.engine.asks import Answers, Ask, Decision, Draw
from referee.engine.battles import Briefing
from referee.engine.blocks import Block, Button, Choices, Draft
from referee.engine.dice import RandomSource
from referee.engine.errors import RuleError
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.step import AnyStep, Step
from referee.engine.world import GM, NEUTRAL, World
from referee.games.terrain.rulebook import cite
from referee.games.terrain.rules.deal import Borrow
from referee.games.terrain.rules.field import ROLES, Role
from referee.games.terrain.rules.selection import Selection, role_of


def teams_of(briefing: Briefing, invader: str | None = None) -> dict[Role, list[str]]:
    """Each side's owners, the strongest first. `invader` is whoever won the toss, if there was one."""
    strengths: dict[Role, dict[str, int]] = {role: {} for role in ROLES}
    for army in briefing.armies:
        side = strengths[army.side or ("invader" if army.owner == invader else "defender")]
        side[army.owner] = side.get(army.owner, 0) + army.strength
    return {
        role: sorted(side, key=lambda owner: -side[owner]) or [NEUTRAL] for role, side in strengths.items()
    }


class _Mustering(Step[Any]):
    fight: AnyStep
    place: str
    place_name: str

    def shows(self, world: World) -> list[Block]:
        blocks: list[Block] = self.fight.background(world)
        return blocks


class TossForInvader(_Mustering, saved_as="miniatures.TossForInvader"):
    """Asks nothing where somebody crossed a border."""

    def _lots(self, world: World) -> dict[str, str]:
        armies = self.fight.engagement.briefing(world).armies
        if any(army.side == "invader" for army in armies):
            return {}
        return {army.owner: world.name(army.owner) for army in armies if army.side is None}

    def asks(self, world: World) -> dict[str, Ask]:
        lots = self._lots(world)
        return (
            {"toss": Draw(GM, "toss for who invades", lots, 1, f"terrain/toss/{self.place}")} if lots else {}
        )

    def resolve(self, world: World, answers: Answers, say: Say) -> list[Step[Any]]:
        invader = answers["toss"][0] if answers else None
        if invader:
            text = f"Nobody is invading, and the toss gives that part to {world.name(invader)}."
            say(text, rule=cite("T7 T16"), seats=[invader], chance=1 / len(self._lots(world)))
        teams = teams_of(self.fight.engagement.briefing(world), invader)
        return [NameCommanders(**dict(self), teams=teams)]


class NameCommanders(_Mustering, saved_as="miniatures.NameCommanders"):
    teams: dict[Role, list[str]]

    def _players(self, world: World, role: Role) -> list[str]:
        return [owner for owner in self.teams[role] if owner in world.seats]

    def asks(self, world: World) -> dict[str, Ask]:
        sides = {role: self._players(world, role) for role in ROLES}
        return {
            role: Decision(own[0], "choice of commander", str) for role, own in sides.items() if len(own) > 1
        }

    def stand_in(self, world: World, key: str) -> str:
        return self._players(world, role_of(key))[0]

    def improvise(self, world: World, key: str, rng: RandomSource) -> str:
        return rng.choice(self._players(world, role_of(key)))

    def check(self, world: World, key: str, answer: str) -> None:
        if answer not in self._players(world, role_of(key)):
            raise RuleError(cite("T16"), "The commander must be a player with an army on that side.")

    def form(self, world: World, key: str, draft: Draft) -> Form:
        buttons = [
            Button(world.name(seat), answer=seat, owner=seat) for seat in self._players(world, role_of(key))
        ]
        return Form(f"Who commands the {key}s?", [Choices("Commander", buttons)], rule=cite("T8 T16"))

    def resolve(self, world: World, answers: Answers, say: Say) -> list[Step[Any]]:
        teams = {}
        for role, team in self.teams.items():
            commander = answers.get(role) or (self._players(world, role) or team)[0]
            teams[role] = [commander, *(owner for owner in team if owner != commander)]
            if role in answers:
                say(f"{world.name(commander)} commands the {role}s.", rule=cite("T16"), seats=[commander])
            elif commander not in world.seats:
                say(f"The GM commands the {role}s ({world.name(commander)}).", rule=cite("T16"))
        selection = Selection(teams=teams, then=self.fight, place=self.place, place_name=self.place_name)
        return [Borrow(selection=selection)]
