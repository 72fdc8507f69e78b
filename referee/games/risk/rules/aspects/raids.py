"""Raids: cavalry ride into enemy land and stay there (13 to 27)."""

from typing import Literal

from referee.engine.errors import RuleError
from referee.engine.events import Noted
from referee.engine.narration import Say
from referee.engine.scene import border_id
from referee.games.risk.rules.actions import Action, Steps, own_force, room_for, unlocked
from referee.games.risk.rules.armies import describe
from referee.games.risk.rules.pieces import HALTED, Force, Party, Piece
from referee.games.risk.rules.routes import check_step, range_left
from referee.games.risk.rules.territory import tidy
from referee.games.risk.world import Land, Raiders, RiskWorld, Ship


def able_to_raid(world: RiskWorld, force: Force) -> list[Piece]:
    return [piece for piece in force.pieces if piece.mounted and range_left(world, piece)]


def check_open_to_raiders(world: RiskWorld, seat: str, origin: str, target: str) -> None:
    """Whatever the turn, and whoever goes."""
    land = world.lands[target]
    if world.cold(origin) or world.cold(target):
        raise RuleError("V52", "There are no raids into or out of the Arctic.")
    if land.owner in ("", seat):
        raise RuleError("13", "A raid goes into enemy land.")
    if any(piece.mounted for piece in land.pieces):
        raise RuleError("17", f"Cavalry or a general in {world.called(target)} keep raiders out.")
    if land.raiders and land.raiders.owner != seat:
        raise RuleError("V30", "Somebody else is raiding there already.")
    if world.is_lane(origin, target) and world.navy(land.owner, border_id(origin, target)):
        raise RuleError("V33", f"{world.name(land.owner)}'s navy guards that lane.")


class Raid(Action):
    """From your own land, or one step deeper from a raid (24, V29)."""

    do: Literal["raid"] = "raid"
    origin: str
    target: str
    party: Party

    def check(self, world: RiskWorld) -> None:
        force, land = own_force(world, self.origin), world.land(self.target)
        unlocked(world, self.target)
        if isinstance(force, Ship):
            raise RuleError("V33", "Raiders never come from a ship.")
        pieces = force.chosen(self.party)
        if self.party.infantry or not all(piece.mounted for piece in pieces):
            raise RuleError("13", "Only cavalry and generals can raid.")
        if not all(range_left(world, piece) for piece in pieces):
            raise RuleError("13", "Raiders go one step in a turn, and not after riding to a battle.")
        check_open_to_raiders(world, force.owner, self.origin, self.target)
        check_step(world, self.origin, self.target, "13")
        self._check_no_attack(world, land)
        if isinstance(force, Raiders):
            if force.attacked:
                raise RuleError(
                    "V28", "Raiders who were attacked may stay, fight or withdraw, but not go deeper."
                )
        elif len(pieces) >= force.figures and not any(piece.kind == "general" for piece in pieces):
            raise RuleError("V17", f"One piece must stay in {world.called(self.origin)}.")
        room_for(land.raiders, sum(piece.strength for piece in pieces))

    def _check_no_attack(self, world: RiskWorld, land: Land) -> None:
        attacked = world.now.attacked
        fresh = not (land.raiders and land.raiders.established)
        if fresh and attacked and (world.settings.raid_bars_all_attacks or self.target in attacked):
            raise RuleError("V16", "You have attacked this turn, so you can't raid.")

    def carry_out(self, world: RiskWorld, say: Say) -> Steps:
        seat, land = world.now.seat, world.lands[self.target]
        going = own_force(world, self.origin).detach(self.party)
        for piece in going.pieces:
            piece.spent = HALTED
        land.raiders = land.raiders or Raiders(owner=seat)
        land.raiders.join(going)
        if not land.raiders.established and self.target not in world.now.raided:
            world.now.raided.append(self.target)
        origin, target, who = world.called(self.origin), world.called(self.target), describe(going)
        say(
            f"{world.name(seat)} raids {world.name(land.owner)}'s {target} from {origin}, with {who}.",
            rule="13 14",
            event=Noted(kind="raid"),
            seats=[seat, land.owner],
            places=[self.target, self.origin],
        )
        tidy(world, self.origin, say)
        return []
