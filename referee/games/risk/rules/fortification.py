"""Moves by land: the one ordinary move, cavalry's own, slow cannon, and handing on reports."""

from typing import Literal

from referee.engine.errors import RuleError
from referee.engine.events import Lost, Moved
from referee.engine.narration import Say
from referee.engine.scene import border_id
from referee.engine.words import counted
from referee.games.risk.rules.actions import Action, Steps, own_force, own_land, room_for, unlocked
from referee.games.risk.rules.armies import describe, piece_name
from referee.games.risk.rules.conquest import hand_reports
from referee.games.risk.rules.pieces import HALTED, INFANTRYMAN, Force, Party, Piece, PieceId, party_of
from referee.games.risk.rules.reinforcement import Count
from referee.games.risk.rules.routes import (
    Routes,
    check_step,
    hampered,
    range_left,
    rides,
    spend,
    withdrawals,
)
from referee.games.risk.rules.territory import arrive, deliver, lose_reports, tidy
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
            rule = "V34" if piece.rode else "V64" if piece.travelled else "11" if piece.mounted else "12"
            raise RuleError(rule, f"The {piece_name(piece)} can go no further this turn.")
    return pieces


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


class Move(Action):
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
            if not marches(world, piece, self.origin) and self.target not in reach(
                world, force, piece, self.origin
            ):
                rule = "V24" if isinstance(force, Raiders) else "11 V14"
                raise RuleError(rule, f"The {piece_name(piece)} can't reach {world.called(self.target)}.")
        room_for(land, force.part(self.party).worth)

    def carry_out(self, world: RiskWorld, say: Say) -> Steps:
        force, seat = own_force(world, self.origin), world.now.seat
        origin, target = world.called(self.origin), world.called(self.target)
        going = force.detach(self.party)
        going.marched = going.infantry
        if going.infantry or any(marches(world, piece, self.origin) for piece in going.pieces):
            world.now.march = [self.origin, self.target]
        guns = going.detach(Party(pieces=[piece.id for piece in going.all_of("cannon")])).pieces
        if going.figures:
            verb = "withdraws" if isinstance(force, Raiders) else "moves"
            text = f"{world.name(seat)} {verb} {describe(going)} from {origin} to {target}."
            rule = "24" if isinstance(force, Raiders) else "9" if going.infantry else "10"
            moved = Moved(owner=seat, origin=self.origin, target=self.target, count=going.worth)
            say(text, rule=rule, event=moved, seats=[seat], places=[self.origin, self.target])
            for piece in going.pieces:
                slow = marches(world, piece, self.origin)
                route = [self.target] if slow else reach(world, force, piece, self.origin)[self.target]
                spend(world, piece, route)
                if slow:
                    piece.spent = HALTED
                for place in route[:-1]:
                    deliver(world, seat, place, [piece], say)
            arrive(world, self.target, going, say)
        if guns:
            border = border_id(self.origin, self.target)
            for gun in guns:
                gun.state, gun.spent = "ready", HALTED
                world.guns.append(BorderGun(owner=seat, origin=self.origin, target=self.target, piece=gun))
            text = f"{world.name(seat)} hauls {len(guns)} cannon from {origin} to the border of {target}."
            hauled = Moved(
                owner=seat, origin=self.origin, target=border, count=sum(gun.strength for gun in guns)
            )
            say(text, rule="37", event=hauled, seats=[seat], places=[self.origin, border])
        tidy(world, self.origin, say)
        return []


class TipGun(Action):
    """Lay an Arctic cannon down to move it (46), or stand it up again (V54)."""

    do: Literal["tip"] = "tip"
    place: str
    piece: PieceId

    def check(self, world: RiskWorld) -> None:
        land = own_land(world, self.place, "46")
        (gun,) = check_fresh(world, land, Party(pieces=[self.piece]))
        if gun.kind != "cannon" or (gun.state == "ready" and not world.cold(self.place)):
            raise RuleError("46", "Only a cannon in the Arctic is laid down.")
        check_holder(world, self.place, 0, [gun], "V54")

    def carry_out(self, world: RiskWorld, say: Say) -> Steps:
        seat, called, gun = (
            world.now.seat,
            world.called(self.place),
            world.lands[self.place].piece(self.piece),
        )
        down = gun.state == "ready"
        gun.state, gun.spent = "down" if down else "ready", HALTED
        text = f"{world.name(seat)} {'lays down' if down else 'stands up'} a cannon in {called}."
        say(text, rule="46" if down else "V54", seats=[seat], places=[self.place])
        return []


class HandOn(Action):
    do: Literal["hand on"] = "hand on"
    place: str
    giver: PieceId
    taker: PieceId
    count: Count = 1

    def check(self, world: RiskWorld) -> None:
        force = own_force(world, self.place)
        if force.piece(self.giver).reports < self.count:
            raise RuleError("70", "That piece doesn't carry so many reports.")
        there = force.infantry if self.taker == INFANTRYMAN else force.find(self.taker)
        if not there or self.taker == self.giver:
            raise RuleError("V64", "Reports pass to another piece in the same place.")

    def carry_out(self, world: RiskWorld, say: Say) -> Steps:
        force, seat, called = own_force(world, self.place), world.now.seat, world.called(self.place)
        giver = force.piece(self.giver)
        whose = (
            "an infantryman" if self.taker == INFANTRYMAN else f"the {piece_name(force.piece(self.taker))}"
        )
        giver.reports -= self.count
        taker = hand_reports(world, force, self.taker, self.count)
        if giver.travelled:
            taker.spent, taker.travelled = HALTED, True
        giver.travelled = giver.travelled and bool(giver.reports)
        force.untag_idle_couriers()
        what = counted(self.count, "report")
        text = f"{world.name(seat)} hands {what} to {whose} in {called}."
        say(text, rule="70", seats=[seat], places=[self.place])
        return []


def guns_arrive(world: RiskWorld, say: Say) -> None:
    """Cannon that spent the turn on a border finish their move, for free (38, V15, V44)."""
    seat = world.now.seat
    for gun in [gun for gun in world.guns if gun.owner == seat]:
        held_up = world.locked(gun.target) or world.locked(gun.border)
        if held_up or gun not in world.guns:
            continue
        world.guns.remove(gun)
        land, called = world.lands[gun.target], world.called(gun.target)
        gun.piece.spent, gun.piece.travelled = HALTED, bool(gun.piece.reports)
        if land.owner in ("", seat):
            text = f"{world.name(seat)}'s cannon reaches {called}."
            hauled = Moved(owner=seat, origin=gun.border, target=gun.target, count=gun.piece.strength)
            say(text, rule="38", event=hauled, seats=[seat], places=[gun.target])
            arrive(world, gun.target, Force(owner=seat, pieces=[gun.piece]), say)
        else:
            land.pieces.append(gun.piece)
            text = f"{world.name(land.owner)} captures {world.name(seat)}'s cannon in {called}."
            lost = Lost(owner=seat, place=gun.target, count=gun.piece.strength, to=land.owner)
            say(text, rule="48", event=lost, seats=[land.owner, seat], places=[gun.target])
            lose_reports(world, seat, gun.target, gun.piece.reports, "V45", say)
            gun.piece.state, gun.piece.reports = "captured", 0
