"""Moves by land: the one ordinary move, cavalry's own, and slow cannon (9 to 12, 37)."""

from typing import Literal

from referee.engine.errors import RuleError
from referee.engine.events import Moved
from referee.engine.narration import Say
from referee.engine.scene import border_id
from referee.games.risk.rules.actions import Action, own_force, room_for, unlocked
from referee.games.risk.rules.armies import describe, piece_name, tell
from referee.games.risk.rules.pieces import HALTED, Force, Party, Piece, party_of
from referee.games.risk.rules.routes import (
    Routes,
    check_step,
    hampered,
    range_left,
    rides,
    spend,
    withdrawals,
)
from referee.games.risk.rules.territory import arrive, deliver, tidy
from referee.games.risk.world import BorderGun, Raiders, RiskWorld, Ship


def marches(world: RiskWorld, piece: Piece, place: str) -> bool:
    """Whether a piece needs the one ordinary move (V15, V52)."""
    return not piece.mounted or hampered(world, piece, place)


def reach(world: RiskWorld, force: Force, piece: Piece, place: str) -> Routes:
    """Where a detachment or a general can still ride this turn."""
    search = withdrawals if isinstance(force, Raiders) else rides
    return search(world, force.owner, piece, place, range_left(world, piece))


def check_fresh(world: RiskWorld, force: Force, party: Party) -> list[Piece]:
    """A party's pieces, which must all have a step left in them."""
    pieces = force.chosen(party)
    if party.infantry > max(0, force.infantry - force.marched):
        raise RuleError("12", "Infantry go one step in a turn, and some of these have made theirs.")
    for piece in pieces:
        if piece.state not in ("ready", "down"):
            raise RuleError("V89", "A cannon that is out of action can't be moved.")
        if not range_left(world, piece):
            raise RuleError(_halted_by(piece), f"The {piece_name(piece)} can go no further this turn.")
    return pieces


def _halted_by(piece: Piece) -> str:
    """The rule under which a piece has no step left."""
    if piece.rode:
        return "V34"
    if piece.travelled:
        return "V64"
    return "11" if piece.mounted else "12"


def check_holder(world: RiskWorld, place: str, leaving: int, pieces: list[Piece], rule: str) -> None:
    if leaving + sum(piece.state == "ready" for piece in pieces) >= world.lands[place].figures:
        raise RuleError(rule, f"One piece that can fight must stay in {world.called(place)}.")


def less_a_holder(land: Force, infantry: int, pieces: list[Piece]) -> Party:
    """These troops as a party, less the one least missed if they would otherwise leave nobody behind."""
    ready = [piece for piece in pieces if piece.state == "ready"]
    if infantry + len(ready) < land.figures:
        return party_of(infantry, pieces)
    if infantry:
        return party_of(infantry - 1, pieces)
    holder = min(ready, key=lambda piece: (piece.kind == "general", piece.strength), default=None)
    return party_of(0, [piece for piece in pieces if piece is not holder])


class LandMove(Action):
    """To friendly or empty land. Raiders withdraw by this too, in either phase."""

    do: Literal["move"] = "move"
    origin: str
    target: str
    party: Party

    def check(self, world: RiskWorld) -> None:
        force, land = own_force(world, self.origin), world.land(self.target)
        unlocked(world, self.target)
        if isinstance(force, Ship):
            raise RuleError("88", "Troops leave a ship by unloading or by assault.")
        if world.now.phase != "fortification" and not isinstance(force, Raiders):
            raise RuleError("V3", "Moves come after the battles.")
        if land.owner not in ("", force.owner):
            raise RuleError("15", "Nothing enters enemy land in fortification.")
        pieces = check_fresh(world, force, self.party)
        if not isinstance(force, Raiders):
            check_holder(world, self.origin, self.party.infantry, pieces, "6")
        if self.party.infantry or any(marches(world, piece, self.origin) for piece in pieces):
            check_step(world, self.origin, self.target, "12")
            if world.now.march not in ([], [self.origin, self.target]):
                raise RuleError("9", "You have made your one ordinary move. Only cavalry can still ride.")
        for piece in pieces:
            if piece.kind == "cannon" and piece.state == "ready" and world.cold(self.origin):
                raise RuleError("46", "In the Arctic a cannon must first be laid down for a turn.")
            riding = not marches(world, piece, self.origin)
            if riding and self.target not in reach(world, force, piece, self.origin):
                rule = "V24" if isinstance(force, Raiders) else "11 V14"
                raise RuleError(rule, f"The {piece_name(piece)} can't reach {world.called(self.target)}.")
        room_for(land, force.part(self.party).worth)

    def carry_out(self, world: RiskWorld, say: Say) -> None:
        force, seat = own_force(world, self.origin), world.now.seat
        name = world.name(seat)
        origin, target = world.called(self.origin), world.called(self.target)
        going = force.detach(self.party)
        going.marched = going.infantry
        if going.infantry or any(marches(world, piece, self.origin) for piece in going.pieces):
            world.now.march = [self.origin, self.target]
        guns = going.detach(party_of(0, going.all_of("cannon")))
        if going.figures:
            if isinstance(force, Raiders):
                verb, rule = "withdraws", "24"
            else:
                verb, rule = "moves", "9" if going.infantry else "10"
            moved = Moved(owner=seat, origin=self.origin, target=self.target, count=going.worth)
            tell(say, f"{name} {verb} {describe(going)} from {origin} to {target}.", rule, moved)
            for piece in going.pieces:
                slow = marches(world, piece, self.origin)
                route = [self.target] if slow else reach(world, force, piece, self.origin)[self.target]
                spend(world, piece, route)
                if slow:
                    piece.spent = HALTED
                for place in route[:-1]:
                    deliver(world, seat, place, [piece], say)
            arrive(world, self.target, going, say)
        if guns.pieces:
            for gun in guns.pieces:
                gun.state, gun.spent = "ready", HALTED
                world.guns.append(BorderGun(owner=seat, origin=self.origin, target=self.target, piece=gun))
            text = f"{name} hauls {len(guns.pieces)} cannon from {origin} to the border of {target}."
            border = border_id(self.origin, self.target)
            tell(say, text, "37", Moved(owner=seat, origin=self.origin, target=border, count=guns.worth))
        tidy(world, self.origin, say)
