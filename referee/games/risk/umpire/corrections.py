"""The GM's corrections: checked for structure, never for legality, and logged with their difference."""

from typing import ClassVar

from referee.engine.asks import Answers, Ask, Decision
from referee.engine.blocks import Draft
from referee.engine.errors import Refusal
from referee.engine.events import Corrected
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.scene import Icon, border_id
from referee.engine.step import Errand
from referee.engine.world import GM, MOST_UNITS, NEUTRAL
from referee.games.risk.rules.actions import Steps
from referee.games.risk.rules.armies import full_strength
from referee.games.risk.rules.pieces import Force, Piece
from referee.games.risk.rules.territory import check_survival, tidy
from referee.games.risk.screens.scene import land_notes, on_borders, ship_note
from referee.games.risk.screens.view import cards_held
from referee.games.risk.umpire.facts import Fix, correction_form
from referee.games.risk.umpire.handover import hand_over
from referee.games.risk.world import Land, RiskWorld


def _need(holds: object, fault: str) -> None:
    if not holds:
        raise Refusal(fault)


def _check_pieces(world: RiskWorld, pieces: list[Piece]) -> None:
    for piece in pieces:
        full = full_strength(piece.kind, world.settings)
        whole = piece.strength == full or (piece.kind == "cavalry" and piece.strength < full)
        _need(whole, f"No {piece.kind} has a strength of {piece.strength}.")
        _need(piece.kind == "cannon" or piece.state == "ready", "Only a cannon can be out of action.")


def _check_force(world: RiskWorld, force: Force, owners: list[str]) -> None:
    _need(force.owner in owners, "Those pieces need an owner who is in this game.")
    _need(force.worth <= MOST_UNITS, f"One place holds {MOST_UNITS:,} at most.")
    _need(len(force.all_of("general")) < 2, "A player has one general at most.")
    _check_pieces(world, force.pieces)


def _check_land(world: RiskWorld, land: Land) -> None:
    _check_force(world, land, [*world.seats, NEUTRAL] + [""] * (not land.figures))
    _need(land.hq in ("", *world.seats), "An HQ belongs to a player.")
    _need(land.hq in ("", land.owner) or not land.owner, "An HQ can't stand in an enemy's territory.")
    if raiders := land.raiders:
        _check_force(world, raiders, world.seats)
        _need(land.owner not in ("", raiders.owner), "Raiders stand in somebody else's territory.")
        _need(not raiders.infantry and all(p.mounted for p in raiders.pieces), "Raiders are all mounted.")


def _facts(world: RiskWorld) -> dict[tuple[str, str], str]:
    """The public position in words, under each subject's place (if it has one) and name."""
    facts: dict[tuple[str, str], str] = {}
    for place, land in world.lands.items():
        owner = f"{world.name(land.owner)}'s: " if land.owner else ""
        raid = "" if not land.raiders else " (established)" if land.raiders.established else " (fresh)"
        raid += ", attacked" if land.raiders and land.raiders.attacked else ""
        facts[place, world.called(place)] = owner + ", ".join(land_notes(world, land)) + raid
    for ship in world.ships.values():
        facts["", f"{world.name(ship.owner)}'s ship"] = (
            f"in the {world.called(ship.ocean)}, {ship_note(world, ship)}"
        )
    for pieces in on_borders(world):
        border = border_id(pieces.origin, pieces.target)
        subject = border, world.called(border)
        facts[subject] = f"{facts[subject]}; {pieces.note}" if subject in facts else pieces.note
    for seat in world.seats:
        name = world.name(seat)
        facts["", f"{name}'s cards"] = str(cards_held(world, seat))
        facts["", f"Cities built by {name}"] = str(world.built.get(seat, 0))
        facts["", f"{name}'s troops to place"] = str(world.reserves.get(seat, 0))
    facts["", "Sets traded"] = str(world.sets_traded)
    facts["", "Points to spend"] = str(world.now.points + world.now.levy)
    return facts


def _one_of_a_kind(world: RiskWorld) -> list[tuple[str, str]]:
    """Who has an HQ, and who a general."""
    hqs = [(seat, "HQ") for seat in world.seats if world.hq_of(seat)]
    return hqs + [(seat, "general") for seat in world.seats if world.has_general(seat)]


def _forget_turn(world: RiskWorld) -> None:
    now = world.now
    now.attacked, now.raided, now.stance, now.march, now.quiet = [], [], {}, [], []
    now.assaulted, now.sailing, now.gave_battle = "", "", False
    for _, force in world.forces():
        if force.owner == now.seat:
            force.marched = 0
            for piece in force.pieces:
                piece.spent, piece.rode, piece.fired, piece.travelled = 0, False, "", False


def _renumber(world: RiskWorld) -> None:
    seen = {0}
    for piece in [*(p for _, force in world.forces() for p in force.pieces), *(g.piece for g in world.guns)]:
        if piece.id in seen or piece.id > world.last_id:
            piece.id = world.new_id()
        seen.add(piece.id)


def _one_general_each(world: RiskWorld, changed: list[Force]) -> list[str]:
    """A general who is put somewhere leaves wherever he was. Returns the places that he left."""
    left = []
    for home in changed:
        for place, force in world.forces() if home.all_of("general") else ():
            if force is not home and force.owner == home.owner and (generals := force.all_of("general")):
                force.remove(generals[0])
                left.append(place)
    return left


class Correct(Errand[RiskWorld], saved_as="risk.Correct"):
    title: ClassVar[str] = "Correct"
    icon: ClassVar[Icon] = "pencil"
    corrects: ClassVar[bool] = True

    def asks(self, world: RiskWorld) -> dict[str, Ask]:
        return {"fix": Decision(GM, "correction", Fix)}

    def form(self, world: RiskWorld, key: str, draft: Draft) -> Form:
        return correction_form(world, draft)

    def check(self, world: RiskWorld, key: str, answer: Fix) -> None:
        board, oceans = world.board, [ocean.id for ocean in world.board.oceans]
        for place, land in answer.lands.items():
            world.land(place)
            _check_land(world, land)
        for seat, ship in answer.ships.items():
            if ship:
                _check_force(world, ship, [seat] if seat in world.seats else [])
                _need(ship.ocean in oceans, "A ship must be in one of the board's oceans.")
                _need(ship.came_from in ("", *oceans, *world.lands), "A ship can't come from there.")
                _need(all(p.state == "ready" for p in ship.pieces), "Cannon aboard are always ready.")
        for lane, navies in answer.navies.items():
            _need(lane in [border_id(a, b) for a, b in board.sea_lanes], "A navy must be on a sea lane.")
            _need(len({navy.owner for navy in navies}) == len(navies), "A player has one navy on a lane.")
            for navy in navies:
                _check_force(world, navy, world.seats)
                _need(
                    navy.port in lane.split("|") and not navy.pieces,
                    "A navy is ships, at one end of its lane.",
                )
        for gun in answer.guns or ():
            _check_force(world, Force(owner=gun.owner, pieces=[gun.piece]), world.seats)
            on_border = gun.target in board.touching.get(gun.origin, ())
            _need(
                on_border and gun.piece.kind == "cannon" and gun.piece.state == "ready",
                "That is no border gun.",
            )
        _need(
            {*answer.cards, *answer.built, *answer.reserves} <= set(world.seats), "There is no such player."
        )
        for seat, count in answer.cards.items():
            _need(
                count >= len(world.hands.get(seat, ())),
                "Choose which card goes, in “Correct a hand of cards”.",
            )
        if turn := answer.turn:
            _need(turn.seat in world.living, "Only a player with land has a turn.")

    def resolve(self, world: RiskWorld, answers: Answers, say: Say) -> Steps:
        fix: Fix = answers["fix"].model_copy(deep=True)
        before, living = _facts(world), world.living
        irreplaceable = _one_of_a_kind(world)
        touched = self._apply(world, fix)
        sequel = Say()
        sequel.turn = say.turn
        kept = _one_of_a_kind(world)
        for seat, piece in (each for each in irreplaceable if each not in kept):
            sequel(f"{world.name(seat)} is left with no {piece}.", event=Corrected(), seats=[seat])
        for seat in living:
            check_survival(world, seat, "", sequel)
        for place in touched:
            tidy(world, place, sequel)
        after = _facts(world)
        changes = [subject for subject in before | after if before.get(subject) != after.get(subject)]
        # A run of corrections keeps only its last line, which must then be all that there is to tell.
        alone = len(changes) == 1 and not sequel.lines
        for place, name in changes:
            was, now = (facts.get((place, name), "nothing") for facts in (before, after))
            say(
                f"The GM corrects {name}.{'' if alone else f' Was {was}.'} Now {now}.",
                why=f"Before the last change: {was}." if alone else "",
                event=Corrected(subject=(place or name) if alone else ""),
                places=[place] if place else [],
            )
        if fix.forget_turn:
            _forget_turn(world)
            text = f"The GM lets {world.name(world.now.seat)} move and attack afresh this turn."
            say(text, event=Corrected())
        elif not changes and not fix.turn:
            say("The GM's correction changes nothing.", event=Corrected())
        say.lines += sequel.lines if say.listening else []
        return []

    def reschedule(self, world: RiskWorld, answer: Fix, steps: Steps, say: Say) -> Steps:
        return hand_over(world, answer.turn.seat, answer.turn.phase, steps, say) if answer.turn else steps

    def _apply(self, world: RiskWorld, fix: Fix) -> list[str]:
        for place, land in fix.lands.items():
            was = world.lands[place].model_copy(deep=True)
            if was.owner not in ("", land.owner):
                world.set_aside.setdefault(place, {})[was.owner] = was
            elif not was.owner and was.hq not in ("", land.hq):
                world.set_aside.setdefault(place, {}).setdefault(was.hq, was)
            if land.hq and (old := world.hq_of(land.hq)):
                world.lands[old].hq = ""
            world.lands[place] = land
        for lane, navies in fix.navies.items():
            world.navies[lane] = [navy for navy in navies if navy.infantry]
        world.navies = {lane: navies for lane, navies in world.navies.items() if navies}
        world.ships |= {seat: ship for seat, ship in fix.ships.items() if ship}
        world.guns = world.guns if fix.guns is None else fix.guns
        forces = [*fix.lands.values(), *(land.raiders for land in fix.lands.values()), *fix.ships.values()]
        left = _one_general_each(world, [force for force in forces if force])
        world.ships = {s: ship for s, ship in world.ships.items() if ship.worth and fix.ships.get(s, ship)}
        _renumber(world)
        for _, force in world.forces():
            force.marched = min(force.marched, force.infantry)
            force.untag_idle_couriers()
        for seat, count in fix.cards.items():
            world.confirmed[seat] = count - len(world.hands.get(seat, ()))
        world.built |= fix.built
        world.reserves |= fix.reserves
        world.sets_traded = world.sets_traded if fix.sets_traded is None else fix.sets_traded
        if fix.points is not None:
            world.now.levy = min(world.now.levy, fix.points)
            world.now.points = fix.points - world.now.levy
        return [place for place in dict.fromkeys([*fix.lands, *left]) if place in world.lands]
