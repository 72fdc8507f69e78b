"""The fortification screen: tap a place, perhaps one of its pieces, and then where to go."""

from referee.engine.blocks import Block, Button, Choices, Draft, Text
from referee.engine.forms import Form
from referee.engine.scene import Arrow
from referee.engine.words import counted, sentence
from referee.games.risk.rules.actions import Action, Done
from referee.games.risk.rules.armies import alike, piece_icon, piece_name
from referee.games.risk.rules.aspects.ships import Load, Sail, Unload, must_give_battle
from referee.games.risk.rules.conquest import carriers
from referee.games.risk.rules.fortification import HandOn, Move, TipGun, less_a_holder, marches, reach
from referee.games.risk.rules.pieces import INFANTRYMAN, Force, Party, Piece, party_of
from referee.games.risk.rules.routes import coasts_of, oceans_beside, oceans_of, range_left
from referee.games.risk.screens.inputs import party_rows, picked_party
from referee.games.risk.screens.places import chosen_place, force_row, fresh, regroup_choices
from referee.games.risk.screens.warnings import cold_warnings
from referee.games.risk.world import Land, RiskWorld, Ship


def shift(world: RiskWorld, origin: str, target: str, party: Party) -> Action:
    """The action that takes a party from one place to another, by land or by sea."""
    if origin in world.lands:
        if target in world.lands:
            return Move(origin=origin, target=target, party=party)
        return Load(origin=origin, ocean=target, party=party)
    return Unload(target=target, party=party) if target in world.lands else Sail(ocean=target)


def _nearby(world: RiskWorld, origin: str) -> list[str]:
    seat = world.now.seat
    near = world.board.neighbours[origin] if origin in world.lands else coasts_of(world, origin)
    seas = oceans_of(world, origin) if origin in world.lands else oceans_beside(world, origin)
    return [place for place in near if world.lands[place].owner in ("", seat)] + seas


def destinations(world: RiskWorld, origin: str, force: Force, piece: Piece | None) -> list[str]:
    """Where one piece, or one plain infantryman, may go now."""
    party = Party(pieces=[piece.id]) if piece else Party(infantry=1)
    near = _nearby(world, origin)
    if piece and origin in world.lands and not marches(world, piece, origin):
        if isinstance(force, Land) and force.figures < 2:
            return []
        seas = [p for p in near if p not in world.lands and not shift(world, origin, p, party).refusal(world)]
        return [] if world.locked(origin) else [*reach(world, force, piece, origin), *seas]
    return [place for place in near if not shift(world, origin, place, party).refusal(world)]


def _kinds(force: Force) -> dict[str, list[Piece | None]]:
    plain: dict[str, list[Piece | None]] = {"infantry": [None]} if force.infantry else {}
    return plain | {name: list(group) for name, group in alike(force.pieces).items()}


def _freshest(group: list[Piece | None]) -> Piece | None:
    return min(group, key=lambda piece: piece.spent if piece else 0)


def reachable(world: RiskWorld, origin: str, force: Force, only: str = "") -> list[str]:
    """Where any of a force, or one kind of its pieces, may go now."""
    kinds = [_freshest(group) for name, group in _kinds(force).items() if only in ("", name)]
    return list(
        dict.fromkeys(place for piece in kinds for place in destinations(world, origin, force, piece))
    )


def fortification_form(world: RiskWorld, draft: Draft) -> Form:
    seat = world.now.seat
    forces = {
        place: force
        for place, force in world.forces()
        if force.owner == seat and (force.worth > 1 or not isinstance(force, Land))
    }
    warning: list[Block] = []
    if must_give_battle(world):
        warning.append(Text("Sail away, or your warship must fight as the turn ends.", "warning", rule="V86"))
    done, back = Button("End turn", answer=Done(), tone="primary"), Button("Back", fresh(draft, origin=""))
    if not (origin := chosen_place(draft, "origin", forces)):
        live = [p for p, force in forces.items() if force.pieces or reachable(world, p, force)]
        places = {place: Button(world.called(place), fresh(draft, origin=place)) for place in live}
        prompt = "Tap where to move from, or end your turn." if live else "Nothing more can move."
        return Form(prompt, warning, [done], "9 10 37", places)

    force = forces[origin]
    kinds = _kinds(force)
    only = chosen_place(draft, "piece", kinds)
    open_ = reachable(world, origin, force, only)
    targets = {}
    for place in dict.fromkeys([*open_, *_nearby(world, origin)]):
        sample = _freshest(kinds[only] if only else next(iter(kinds.values())))
        trial = shift(world, origin, place, Party(pieces=[sample.id]) if sample else Party(infantry=1))
        edit = fresh(draft, origin=origin, target=place) | {"piece": only or None}
        targets[place] = Button(
            world.called(place), edit, refusal=None if place in open_ else trial.refusal(world)
        )
    if target := chosen_place(draft, "target", open_):
        form = moving_form(world, draft, origin, target, only)
        form.actions.insert(0, back)
        form.places, form.chosen, form.arrows = targets, [origin, target], [Arrow(origin, target, seat)]
        return form
    blocks: list[Block] = [force_row(world, origin, force)]
    if len(kinds) > 1:
        blocks.append(
            Choices("Show moves for", [_kind_button(world, origin, *kind, only) for kind in kinds.items()])
        )
    blocks += [*_jobs_in_place(world, origin, force), *regroup_choices(world, origin), *warning]
    done.tone = "plain"
    prompt = (
        "Tap where to go." if open_ else f"The {only} can't move now." if only else "Nothing here can move."
    )
    return Form(prompt, blocks, [back, done], "9 11 37 86", targets, [origin])


def _kind_button(world: RiskWorld, origin: str, name: str, group: list[Piece | None], only: str) -> Button:
    piece, steps = _freshest(group), "To a neighbour"
    if piece and piece.kind == "cannon":
        steps = "To a border"
    elif piece and not marches(world, piece, origin):
        steps = f"Up to {counted(range_left(world, piece), 'territory', 'territories')}"
    return Button(
        sentence(name),
        {"piece": None if name == only else name},
        detail="Has moved" if piece and not range_left(world, piece) else steps,
        icon=piece_icon(piece) if piece else "infantry",
        selected=name == only,
    )


def _jobs_in_place(world: RiskWorld, place: str, force: Force) -> list[Block]:
    """Tipping guns and handing on reports."""
    blocks: list[Block] = []
    tips = {}
    for gun in sorted(force.all_of("cannon"), key=lambda gun: -gun.spent) if isinstance(force, Land) else ():
        if gun.state == "down" or (gun.state == "ready" and world.cold(place)):
            label = "Stand a cannon up" if gun.state == "down" else "Lay a cannon down"
            tips[label] = TipGun(place=place, piece=gun.id).button(world, label, icon="cannon-down")
    if tips:
        blocks.append(Choices("Arctic cannon", list(tips.values()), 1))
    for group in alike([piece for piece in force.pieces if piece.reports]).values():
        giver = group[0]
        others = Force(
            infantry=force.infantry, pieces=[piece for piece in force.pieces if piece is not giver]
        )
        buttons = [
            HandOn(place=place, giver=giver.id, taker=taker.id if taker else INFANTRYMAN).button(
                world, sentence(name), icon=piece_icon(taker) if taker else "infantry"
            )
            for name, taker in carriers(others).items()
        ]
        if buttons:
            blocks.append(Choices(f"Hand a report from the {piece_name(giver)} to", buttons))
    return blocks


def moving_form(world: RiskWorld, draft: Draft, origin: str, target: str, only: str = "") -> Form:
    force = world.force_in(world.now.seat, origin)
    assert force
    called = world.called(target)
    if origin not in world.lands and target not in world.lands:
        sail = Sail(ocean=target).button(world, "Sail", icon="transport", tone="primary")
        blocks = [force_row(world, origin, force), *_perils(world, target)]
        return Form(f"Sail to the {called}?", blocks, [sail], "V79")
    able = Force(
        pieces=[piece for piece in force.pieces if target in destinations(world, origin, force, piece)]
    )
    if force.infantry and target in destinations(world, origin, force, None):
        able.infantry = max(0, force.infantry - force.marched)
    party = picked_party(able, draft, "move", _usual_party(force, able, only))
    going = force.part(party)
    blocks = party_rows(able, party, "move")
    guns = sum(piece.strength for piece in going.all_of("cannon"))
    if guns and target in world.lands:
        slow = "Landed cannon are out of action through your next turn."
        slow = slow if isinstance(force, Ship) else "Cannon wait on the border, and arrive next turn."
        blocks.append(Text(slow, "muted", rule="V80" if isinstance(force, Ship) else "37 38"))
    there = world.lands[target].strength + going.strength - guns if target in world.lands else 0
    blocks += cold_warnings(world, {origin: force.strength - going.strength, target: there})
    verb = "Unload" if isinstance(force, Ship) else "Move" if target in world.lands else "Load"
    if verb == "Load" and force.owner not in world.ships:
        blocks += _perils(world, target)
    go = shift(world, origin, target, party).button(
        world, verb, detail=str(going.worth), icon="move", tone="primary"
    )
    prompt = f"Who boards your ship in the {called}?" if verb == "Load" else f"Who goes to {called}?"
    return Form(prompt, blocks, [go], "86 V80" if verb != "Move" else "9 10 37")


def _usual_party(force: Force, able: Force, only: str) -> Party:
    """The kind of piece that was tapped, or else everybody, less one to hold the ground."""
    pieces = [piece for piece in able.pieces if only in ("", piece_name(piece))]
    infantry = able.infantry if only in ("", "infantry") else 0
    return less_a_holder(force, infantry, pieces) if isinstance(force, Land) else party_of(infantry, pieces)


def _perils(world: RiskWorld, ocean: str) -> list[Block]:
    return [
        Text(
            f"{world.name(ship.owner)}'s warship is there: you must fight it, or run.",
            "warning",
            rule="90 95",
        )
        for ship in world.ships.values()
        if ship.ocean == ocean and ship.armed and ship.owner != world.now.seat
    ]
