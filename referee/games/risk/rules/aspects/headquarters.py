"""Earning reports, carrying them, and rebuilding an HQ (64 to 73). `territory` has delivery and capture."""

from typing import Literal

from referee.engine.asks import Decision
from referee.engine.errors import RuleError
from referee.engine.narration import Say
from referee.engine.words import counted
from referee.engine.world import Model
from referee.games.risk.rules.actions import LocalAction, Some, Steps, own_force, switched_on
from referee.games.risk.rules.armies import alike, piece_name
from referee.games.risk.rules.pieces import ANY_INFANTRYMAN, HALTED, INFANTRYMAN, Force, Piece, PieceId
from referee.games.risk.rules.reinforcement import uncontested_land
from referee.games.risk.rules.territory import tidy
from referee.games.risk.world import RiskWorld
from referee.kit.steps import Decide


def earn_report(world: RiskWorld, owner: str, place: str, say: Say, *, attacking: bool = True) -> Steps:
    """One report a turn (V61), and none without an HQ (72). Without couriers it arrives at once."""
    had_one = world.rewarded.get(owner) == world.turn if attacking else owner in world.now.reported
    if owner not in world.seats or (had_one and not world.settings.report_every_conquest):
        return []
    if world.settings.headquarters and not world.hq_of(owner):
        return []
    if attacking:
        world.rewarded[owner] = world.turn
    else:
        world.now.reported.append(owner)
    if world.settings.headquarters:
        return [Report(owner=owner, place=place)]
    world.confirmed[owner] = world.confirmed.get(owner, 0) + 1
    if world.settings.intelligence:
        say(f"{world.name(owner)} gains a report.", rule="V90", seats=[owner], places=[place])
    return []


def carriers(force: Force) -> dict[str, Piece]:
    """One of each kind of piece that could take a report, the fastest first."""
    groups = sorted(alike(force.ready).items(), key=lambda item: item[1][0].kind != "cavalry")
    plain = {"infantryman": ANY_INFANTRYMAN} if force.infantry else {}
    return {name: pieces[0] for name, pieces in groups} | plain


def hand_reports(world: RiskWorld, force: Force, taker: int, count: int) -> Piece:
    """Give reports to a piece, or tag an infantryman to carry them (V65)."""
    if taker != INFANTRYMAN:
        piece = force.piece(taker)
    else:
        piece = world.new_piece("infantry")
        if force.marched >= force.infantry:
            force.marched -= 1
            piece.spent = HALTED
        force.infantry -= 1
        force.pieces.append(piece)
    piece.reports += count
    return piece


class Carrier(Model):
    piece: PieceId


class Report(Decide[RiskWorld, Carrier], saved_as="risk.Report"):
    """The conqueror chooses which piece carries the report (64)."""

    key = "carrier"
    owner: str
    place: str

    def choices(self, world: RiskWorld) -> dict[str, Piece]:
        return carriers(world.lands[self.place])

    def applies(self, world: RiskWorld) -> bool:
        return world.lands[self.place].owner == self.owner and world.lands[self.place].figures > 0

    def ask(self, world: RiskWorld) -> Decision:
        return self.decision(self.owner, "courier")

    def standing_order(self, world: RiskWorld) -> Carrier | None:
        settled = len(self.choices(world)) == 1 or world.orders_of(self.owner).carrier == "fastest"
        return self.if_absent(world) if settled else None

    def if_absent(self, world: RiskWorld) -> Carrier:
        return Carrier(piece=next(iter(self.choices(world).values())).id)

    def check_answer(self, world: RiskWorld, answer: Carrier) -> None:
        if not world.lands[self.place].has_ready(answer.piece):
            raise RuleError("V61", "The report goes to a piece in the conquered territory.")

    def carry_out(self, world: RiskWorld, answer: Carrier, say: Say) -> Steps:
        piece = hand_reports(world, world.lands[self.place], answer.piece, 1)
        who = "an infantryman" if piece.kind == "infantry" else f"the {piece.kind}"
        text = f"{world.name(self.owner)} gives the report from {world.called(self.place)} to {who}."
        say(text, depth="detail", rule="64 65", seats=[self.owner], places=[self.place])
        tidy(world, self.place, say)
        return []


class HandOn(LocalAction):
    do: Literal["hand on"] = "hand on"
    giver: PieceId
    taker: PieceId
    count: Some = 1

    def check(self, world: RiskWorld) -> None:
        force = own_force(world, self.place)
        if force.piece(self.giver).reports < self.count:
            raise RuleError("70", "That piece doesn't carry so many reports.")
        there = force.infantry if self.taker == INFANTRYMAN else force.find(self.taker)
        if not there or self.taker == self.giver:
            raise RuleError("V64", "Reports pass to another piece in the same place.")

    def carry_out(self, world: RiskWorld, say: Say) -> None:
        force = own_force(world, self.place)
        whom = "an infantryman" if self.taker == INFANTRYMAN else f"the {piece_name(force.piece(self.taker))}"
        self.announce(world, f"hands {counted(self.count, 'report')} to {whom}", "70", say)
        giver = force.piece(self.giver)
        giver.reports -= self.count
        taker = hand_reports(world, force, self.taker, self.count)
        if giver.travelled:
            taker.spent, taker.travelled = HALTED, True
        giver.travelled = giver.travelled and bool(giver.reports)
        force.untag_idle_couriers()


class RebuildHQ(LocalAction):
    do: Literal["rebuild"] = "rebuild"

    def check(self, world: RiskWorld) -> None:
        settings = world.settings
        switched_on(settings.headquarters, "63", "headquarters")
        if world.hq_of(world.now.seat):
            raise RuleError("V67", "You have an HQ, and it can't be moved.")
        land = uncontested_land(world, self.place)
        if land.strength < settings.hq_garrison or (settings.generals and not land.all_of("general")):
            general = "your general and " if settings.generals else ""
            raise RuleError("73", f"A new HQ needs {general}a strength of {settings.hq_garrison}.")

    def carry_out(self, world: RiskWorld, say: Say) -> None:
        world.lands[self.place].hq = world.now.seat
        world.now.just_confirmed = world.lands[self.place].reports
        self.announce(world, "rebuilds an HQ", "73", say)
        tidy(world, self.place, say)
