"""The fortification screen: tap a place, perhaps one of its pieces, and then where to go."""

from collections.abc import Callable
from dataclasses import replace

from referee.engine.blocks import Block, Button, Choices, Text
from referee.engine.errors import Refusal
from referee.engine.forms import Form
from referee.engine.scene import Arrow
from referee.engine.words import counted, sentence
from referee.games.risk.rules.actions import Done
from referee.games.risk.rules.armies import alike, one_of_each, piece_icon, piece_name
from referee.games.risk.rules.aspects.arctic import TipGun
from referee.games.risk.rules.aspects.headquarters import HandOn, carriers
from referee.games.risk.rules.aspects.ships import Load, Sail, Unload, must_give_battle
from referee.games.risk.rules.fortification import LandMove, less_a_holder, marches, reach
from referee.games.risk.rules.pieces import ANY_INFANTRYMAN, Force, Party, Piece, party_of
from referee.games.risk.rules.routes import coasts_of, oceans_beside, oceans_of, range_left
from referee.games.risk.rules.turn import Fortify, FortifyingAction
from referee.games.risk.screens.inputs import Tallies, afresh, force_row, pick_party, regroup_choices
from referee.games.risk.screens.warnings import cold_warnings
from referee.games.risk.world import Land, RiskWorld, Ship
from referee.kit.inputs import pick_place
from referee.kit.page import Looks, Page, button


class RouteDraft(Tallies):
    origin: str | None = None
    """None until a place is tapped, and the form then opens where the last action was."""
    target: str = ""
    piece: str = ""
    """The one kind of piece whose moves are shown."""


FortifyingPage = Page[FortifyingAction, RouteDraft]


def shift(world: RiskWorld, origin: str, target: str, party: Party) -> LandMove | Load | Unload | Sail:
    """The action that takes a party from one place to another, by land or by sea."""
    if origin not in world.lands:
        return Unload(target=target, party=party) if target in world.lands else Sail(ocean=target)
    if target in world.lands:
        return LandMove(origin=origin, target=target, party=party)
    return Load(origin=origin, ocean=target, party=party)


def _refusal(world: RiskWorld, origin: str, target: str, piece: Piece) -> Refusal | None:
    alone = Party(infantry=1) if piece is ANY_INFANTRYMAN else Party(pieces=[piece.id])
    return shift(world, origin, target, alone).refusal(world)


def _nearby(world: RiskWorld, origin: str) -> list[str]:
    seat = world.now.seat
    near = world.board.neighbours[origin] if origin in world.lands else coasts_of(world, origin)
    seas = oceans_of(world, origin) if origin in world.lands else oceans_beside(world, origin)
    return [place for place in near if world.lands[place].owner in ("", seat)] + seas


def destinations(world: RiskWorld, origin: str, force: Force, piece: Piece) -> list[str]:
    """Where one piece may go now."""
    if origin not in world.lands or marches(world, piece, origin):
        return [place for place in _nearby(world, origin) if not _refusal(world, origin, place, piece)]
    if world.locked(origin) or (isinstance(force, Land) and force.figures < 2):
        return []
    seas = [ocean for ocean in oceans_of(world, origin) if not _refusal(world, origin, ocean, piece)]
    return [*reach(world, force, piece, origin), *seas]


def _kinds(force: Force) -> dict[str, Piece]:
    """The piece of each kind that has moved least."""
    return one_of_each(Force(infantry=force.infantry, pieces=sorted(force.pieces, key=lambda p: p.spent)))


def reachable(world: RiskWorld, origin: str, force: Force, only: str = "") -> list[str]:
    """Where any of a force, or one kind of its pieces, may go now."""
    pieces = [piece for name, piece in _kinds(force).items() if only in ("", name)]
    return list(dict.fromkeys(p for piece in pieces for p in destinations(world, origin, force, piece)))


@Fortify.add_form
def fortification_form(step: Fortify, world: RiskWorld, page: FortifyingPage) -> Form:
    draft, seat = page.draft, world.now.seat
    forces = {p: f for p, f in world.forces_of(seat).items() if f.worth > 1 or not isinstance(f, Land)}
    warning: list[Block] = []
    if must_give_battle(world):
        warning.append(Text("Sail away, or your warship must fight as the turn ends.", "warning", rule="V86"))
    origin = step.at if draft.origin is None else draft.origin
    if origin not in forces:
        live = [place for place, force in forces.items() if force.pieces or reachable(world, place, force)]
        places = pick_place(world.board, live, lambda place: afresh(page, origin=place))
        prompt = "Tap where to move from, or end your turn." if live else "Nothing more can move."
        return Form(prompt, warning, [page.submit("End turn", Done(), tone="primary")], "9 10 37", places)

    force, back = forces[origin], button("Back", afresh(page, origin=""))
    kinds = _kinds(force)
    only = draft.piece if draft.piece in kinds else ""
    within_reach = reachable(world, origin, force, only)
    shown = [*within_reach, *_nearby(world, origin)]
    targets = pick_place(world.board, shown, lambda to: afresh(page, origin=origin, target=to, piece=only))
    for place in targets.keys() - within_reach:
        targets[place].refusal = _refusal(world, origin, place, kinds[only or next(iter(kinds))])
    if draft.target in within_reach:

        def go(label: str, party: Party) -> Button:
            return page.submit_if_legal(label, shift(world, origin, draft.target, party))

        form = moving_form(world, draft, force, origin, go, only)
        form.actions.insert(0, back)
        form.places, form.chosen = targets, [origin, draft.target]
        form.arrows = [Arrow(origin, draft.target, seat)]
        return form
    blocks: list[Block] = [force_row(world, origin, force)]
    if len(kinds) > 1:
        choices = Choices("Show moves for", [])
        for name, piece in kinds.items():
            looks = Looks(
                detail=_how_far(world, origin, piece), icon=piece_icon(piece), selected=name == only
            )
            choices.buttons.append(
                button(sentence(name), page.edit(piece="" if name == only else name), **looks)
            )
        blocks.append(choices)
    blocks += [*_jobs_in_place(world, origin, force, page), *regroup_choices(world, origin, page), *warning]
    stuck = f"The {only} can't move now." if only else "Nothing here can move."
    prompt = "Tap where to go." if within_reach else stuck
    return Form(prompt, blocks, [back, page.submit("End turn", Done())], "9 11 37 86", targets, [origin])


def _how_far(world: RiskWorld, origin: str, piece: Piece) -> str:
    if not (steps := range_left(world, piece)):
        return "Has moved"
    if not marches(world, piece, origin):
        return f"Up to {counted(steps, 'territory', 'territories')}"
    return "To a border" if piece.kind == "cannon" else "To a neighbour"


def _jobs_in_place(world: RiskWorld, place: str, force: Force, page: FortifyingPage) -> list[Block]:
    """Tipping guns and handing on reports."""
    tips = {}
    for gun in sorted(force.all_of("cannon"), key=lambda gun: -gun.spent) if isinstance(force, Land) else ():
        if gun.state == "down" or (gun.state == "ready" and world.cold(place)):
            label = "Stand a cannon up" if gun.state == "down" else "Lay a cannon down"
            tips[label] = page.submit_if_legal(label, TipGun(place=place, piece=gun.id), icon="cannon-down")
    jobs = [Choices("Arctic cannon", list(tips.values()), 1)]
    for name, (giver, *_) in alike([piece for piece in force.pieces if piece.reports]).items():
        others = Force(infantry=force.infantry, pieces=[p for p in force.pieces if p is not giver])
        jobs.append(Choices(f"Hand a report from the {name} to", []))
        for kind, taker in carriers(others).items():
            hand_on = HandOn(place=place, giver=giver.id, taker=taker.id)
            jobs[-1].buttons.append(page.submit_if_legal(sentence(kind), hand_on, icon=piece_icon(taker)))
    return [job for job in jobs if job.buttons]


def moving_form(
    world: RiskWorld,
    draft: RouteDraft,
    force: Force,
    origin: str,
    offer: Callable[[str, Party], Button],
    only: str = "",
) -> Form:
    """Who goes to the draft's target. `offer` makes the button, with this label, that sends them."""
    target, called, afloat = draft.target, world.called(draft.target), isinstance(force, Ship)
    if afloat and target not in world.lands:
        sail = replace(offer("Sail", Party()), icon="transport", tone="primary")
        return Form(
            f"Sail to the {called}?",
            [force_row(world, origin, force), *_perils(world, target)],
            [sail],
            "V79",
        )
    able = Force(pieces=[p for p in force.pieces if target in destinations(world, origin, force, p)])
    if force.infantry and target in destinations(world, origin, force, ANY_INFANTRYMAN):
        able.infantry = max(0, force.infantry - force.marched)
    # At first it is the kind of piece that was tapped, or else everybody, less one to hold the ground.
    pieces = [piece for piece in able.pieces if only in ("", piece_name(piece))]
    infantry = able.infantry if only in ("", "infantry") else 0
    usual = less_a_holder(force, infantry, pieces) if isinstance(force, Land) else party_of(infantry, pieces)
    party, blocks = pick_party(able, draft, "move", usual)
    going = force.part(party)
    guns = sum(piece.strength for piece in going.all_of("cannon"))
    if guns and afloat:
        blocks.append(Text("Landed cannon are out of action through your next turn.", "muted", rule="V80"))
    elif guns and target in world.lands:
        blocks.append(Text("Cannon wait on the border, and arrive next turn.", "muted", rule="37 38"))
    there = world.lands[target].strength + going.strength - guns if target in world.lands else 0
    blocks += cold_warnings(world, {origin: force.strength - going.strength, target: there})
    verb = "Move" if target in world.lands else "Load"
    if afloat:
        verb = "Unload"
    if verb == "Load" and force.owner not in world.ships:
        blocks += _perils(world, target)
    go = replace(offer(verb, party), detail=str(going.worth), icon="move", tone="primary")
    prompt = f"Who boards your ship in the {called}?" if verb == "Load" else f"Who goes to {called}?"
    return Form(prompt, blocks, [go], "9 10 37" if verb == "Move" else "86 V80")


def _perils(world: RiskWorld, ocean: str) -> list[Block]:
    return [
        Text(f"{world.name(seat)}'s warship is there: you must fight it, or run.", "warning", rule="90 95")
        for seat, ship in world.ships.items()
        if ship.ocean == ocean and ship.armed and seat != world.now.seat
    ]
