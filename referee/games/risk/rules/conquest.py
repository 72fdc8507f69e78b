"""After a victory: who advances, and who carries the report."""

from referee.engine.asks import Answers, Ask, Decision
from referee.engine.blocks import Block, Button, Choices, Draft, Text
from referee.engine.errors import RuleError
from referee.engine.events import Moved
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.scene import Arrow
from referee.engine.step import Step
from referee.engine.words import sentence
from referee.engine.world import Model
from referee.games.risk.rules.actions import Steps
from referee.games.risk.rules.armies import alike, describe, piece_icon
from referee.games.risk.rules.combat import Ranks
from referee.games.risk.rules.pieces import HALTED, INFANTRYMAN, Force, Party, Piece, PieceId, party_of
from referee.games.risk.rules.sides import can_stay, usual_stay
from referee.games.risk.rules.territory import arrive, tidy
from referee.games.risk.screens.inputs import party_rows, picked_party
from referee.games.risk.screens.warnings import cold_warnings
from referee.games.risk.world import Post, RiskWorld, Ship


def leave_ship(world: RiskWorld, ship: Ship) -> None:
    """An empty ship is off the board until its owner's next turn (92, V78)."""
    if not ship.worth:
        world.ships.pop(ship.owner, None)
        if ship.owner == world.now.seat:
            world.now.sailing = "lost"


class Advance(Step[RiskWorld], saved_as="risk.Advance"):
    """Into conquered land, with at least the base dice last rolled (V9), or into empty land (V49)."""

    origin: Post
    target: str
    stay: int | None = None
    least: int = 1
    conquered: bool = True

    def able(self, world: RiskWorld) -> Force:
        """The engaged pieces that may advance: never cannon (V42, V81)."""
        force = world.at(self.origin)
        if force is None or world.lands[self.target].figures:
            return Force()
        afloat = isinstance(force, Ship)
        stay = None if afloat else self.stay if can_stay(force, self.stay) else usual_stay(force)
        able = Ranks(force, stay, attacking=True).as_force()
        if afloat or not world.settings.cannon_advance:
            able.pieces = [piece for piece in able.pieces if piece.kind != "cannon"]
        return able

    def sized(self, able: Force, strength: int) -> Party:
        """The least whole pieces that make at least this strength: infantry first, and the general last."""
        pieces = sorted(able.pieces, key=lambda p: (p.kind == "general", p.reports, p.strength))
        # Bit n of totals[k] is set if the infantry and the first k pieces can make exactly n.
        totals = [(2 << able.infantry) - 1]
        for piece in pieces:
            totals.append(totals[-1] | totals[-1] << piece.strength)
        left = next((n for n in range(strength, able.strength) if totals[-1] >> n & 1), able.strength)
        going: list[Piece] = []
        for piece, without in reversed(list(zip(pieces, totals, strict=False))):
            if not without >> left & 1:
                going.insert(0, piece)
                left -= piece.strength
        return party_of(left, going)

    def asks(self, world: RiskWorld) -> dict[str, Ask]:
        if not self.able(world).strength:
            return {}
        return {"party": Decision(world.asked(self.origin.owner), "advance", Party)}

    def routine(self, world: RiskWorld, key: str) -> Party | None:
        able = self.able(world)
        smallest = 1 if able.infantry else min(piece.strength for piece in able.pieces)
        return party_of(able.infantry, able.pieces) if able.strength - smallest < self.least else None

    def stand_in(self, world: RiskWorld, key: str) -> Party:
        return self.sized(self.able(world), self.least)

    def check(self, world: RiskWorld, key: str, answer: Party) -> None:
        able = self.able(world)
        if answer.infantry > able.infantry or any(not able.find(id) for id in answer.pieces):
            raise RuleError("V9 V42", "Only engaged pieces advance, and cannon stay where they are.")
        if answer:
            able.chosen(answer)
        if able.part(answer).strength < (least := min(self.least, able.strength)):
            raise RuleError("V9", f"At least {least} must advance.")

    def form(self, world: RiskWorld, key: str, draft: Draft) -> Form:
        able, origin = self.able(world), self.origin.place
        everyone = party_of(able.infantry, able.pieces)
        party = picked_party(able, draft, "advance", everyone)
        going, least = able.part(party), min(self.least, able.strength)
        short = RuleError("V9", f"At least {least} must advance.") if going.strength < least else None
        quick = {"Fewest": self.sized(able, least), "Half": self.sized(able, max(least, able.strength // 2))}
        if able.part(quick["Half"]).strength in (able.part(quick["Fewest"]).strength, able.strength):
            del quick["Half"]
        actions = [
            Button(name, answer=few, detail=str(able.part(few).strength)) for name, few in quick.items()
        ]
        label = "All" if going.strength == able.strength else "Advance"
        actions.append(Button(label, answer=party, detail=str(going.strength), tone="primary", refusal=short))
        force = world.at(self.origin)
        assert force
        blocks: list[Block] = party_rows(able, party, "advance", shares=False)
        if any(piece.kind == "cannon" and not able.find(piece.id) for piece in force.pieces):
            blocks.append(Text("Cannon stay where they are.", "muted", rule="V42"))
        blocks += cold_warnings(world, {self.target: going.strength, origin: force.strength - going.strength})
        return Form(
            f"Who advances into {world.called(self.target)}?",
            blocks,
            actions,
            rule="V9 V42",
            chosen=[origin, self.target],
            arrows=[Arrow(origin, self.target, self.origin.owner, str(going.strength))],
        )

    def resolve(self, world: RiskWorld, answers: Answers, say: Say) -> Steps:
        owner, origin, target = self.origin.owner, self.origin.place, self.target
        force = world.at(self.origin)
        if not answers or force is None:
            tidy(world, target, say)
            return []
        going = force.detach(answers["party"])
        if say.listening:
            source = "the ship" if isinstance(force, Ship) else world.called(origin)
            say(
                f"{world.name(owner)} advances {describe(going)} from {source} into {world.called(target)}.",
                depth="detail",
                rule="V9",
                event=Moved(owner=owner, origin=origin, target=target, count=going.worth),
                seats=[owner],
                places=[origin, target],
            )
        arrive(world, target, going, say)
        if isinstance(force, Ship):
            leave_ship(world, force)
        else:
            tidy(world, origin, say)
        return earn_report(world, owner, target, say) if self.conquered else []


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


def carriers(force: Force) -> dict[str, Piece | None]:
    """One of each kind of piece that could take a report, the fastest first. None is an infantryman."""
    groups = sorted(alike(force.ready).items(), key=lambda item: item[1][0].kind != "cavalry")
    found: dict[str, Piece | None] = {name: pieces[0] for name, pieces in groups}
    return found | ({"infantryman": None} if force.infantry else {})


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


class Report(Step[RiskWorld], saved_as="risk.Report"):
    """The conqueror chooses which piece carries the report (64)."""

    owner: str
    place: str

    def choices(self, world: RiskWorld) -> dict[str, Piece | None]:
        land = world.lands[self.place]
        return carriers(land) if land.owner == self.owner else {}

    def asks(self, world: RiskWorld) -> dict[str, Ask]:
        return {"carrier": Decision(self.owner, "courier", Carrier)} if self.choices(world) else {}

    def routine(self, world: RiskWorld, key: str) -> Carrier | None:
        settled = len(self.choices(world)) == 1 or world.orders_of(self.owner).carrier == "fastest"
        return self.stand_in(world, key) if settled else None

    def stand_in(self, world: RiskWorld, key: str) -> Carrier:
        fastest = next(iter(self.choices(world).values()))
        return Carrier(piece=fastest.id if fastest else INFANTRYMAN)

    def check(self, world: RiskWorld, key: str, answer: Carrier) -> None:
        if not can_stay(world.lands[self.place], answer.piece):
            raise RuleError("V61", "The report goes to a piece in the conquered territory.")

    def form(self, world: RiskWorld, key: str, draft: Draft) -> Form:
        buttons = [
            Button(
                sentence(name),
                answer=Carrier(piece=piece.id if piece else INFANTRYMAN),
                icon=piece_icon(piece) if piece else "infantry",
            )
            for name, piece in self.choices(world).items()
        ]
        hq = world.hq_of(self.owner)
        note = (
            [Text(f"It becomes a card when it reaches your HQ in {world.called(hq)}.", "muted")] if hq else []
        )
        prompt = f"Who carries the report from {world.called(self.place)}?"
        return Form(prompt, [Choices("Carrier", buttons, 2), *note], rule="64 66", chosen=[self.place])

    def resolve(self, world: RiskWorld, answers: Answers, say: Say) -> Steps:
        if answers:
            piece = hand_reports(world, world.lands[self.place], answers["carrier"].piece, 1)
            who = "an infantryman" if piece.kind == "infantry" else f"the {piece.kind}"
            called = world.called(self.place)
            text = f"{world.name(self.owner)} gives the report from {called} to {who}."
            say(text, depth="detail", rule="64 65", seats=[self.owner], places=[self.place])
            tidy(world, self.place, say)
        return []
