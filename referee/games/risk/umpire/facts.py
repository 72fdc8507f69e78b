"""The correction screen: tap the place, then tap the change. Each button holds the whole corrected part."""

from collections.abc import Callable
from typing import Any, TypeVar, get_args

from referee.engine.blocks import Block, Button, Choices, Draft, Group, Row, Text
from referee.engine.errors import Refusal
from referee.engine.forms import Form
from referee.engine.scene import Icon, border_id
from referee.engine.words import sentence
from referee.engine.world import MOST_UNITS, NEUTRAL, Model, Units
from referee.games.risk.rules.armies import full_strength, piece_icon, piece_name
from referee.games.risk.rules.pieces import Force, Kind, Piece, Readiness
from referee.games.risk.rules.routes import oceans_beside
from referee.games.risk.screens.places import chosen_place, pick_places
from referee.games.risk.umpire.owners import given_to, warnings_of
from referee.games.risk.world import BorderGun, Land, Navy, Raiders, RiskWorld, Ship, TurnPhase

M = TypeVar("M", bound=Model)
F = TypeVar("F", bound=Force)
_STATES: dict[Readiness, str] = {"ready": "Ready", "down": "Down", "limbered": "Out"}


class Whose(Model):
    seat: str
    phase: TurnPhase


class Fix(Model):
    """Whichever parts of the position are to be replaced."""

    lands: dict[str, Land] = {}
    ships: dict[str, Ship | None] = {}
    navies: dict[str, list[Navy]] = {}
    guns: list[BorderGun] | None = None
    cards: dict[str, Units] = {}
    built: dict[str, Units] = {}
    reserves: dict[str, Units] = {}
    sets_traded: Units | None = None
    points: Units | None = None
    forget_turn: bool = False
    turn: Whose | None = None


def _but(model: M, **changes: Any) -> M:
    return model.model_copy(update=changes)


def _button(label: str, fix: Fix, **looks: Any) -> Button:
    return Button(label, {}, fix, **looks)


def _step(label: str, to: int, fix: Callable[[int], Fix], least: int = 0, most: int = MOST_UNITS) -> Button:
    """At the end of its range it is dimmed, so that its opposite never slides under the finger."""
    if least <= to <= most:
        return _button(label, fix(to), counts=True)
    return Button(label, {}, refusal=Refusal(f"It goes no {'lower' if to < least else 'higher'}."))


def _counter(
    label: str,
    count: int,
    fix: Callable[[int], Fix],
    icon: Icon = "",
    owner: str = "",
    *,
    fives: bool = False,
) -> Row:
    steps = {"−": -1, "+": 1} | ({"+5": 5} if fives else {})
    buttons = [_step(name, count + n, fix) for name, n in steps.items()]
    return Row(label, str(count), icon=icon, owner=owner, buttons=buttons)


def correction_form(world: RiskWorld, draft: Draft) -> Form:
    oceans = [ocean.id for ocean in world.board.oceans] if world.settings.ships else []
    places = pick_places(world, [*world.lands, *oceans], "at")
    if not (place := chosen_place(draft, "at", places)):
        return Form("Tap the place to correct.", [*_figures(world), *_turn(world, draft)], places=places)
    blocks = _territory(world, place) if place in world.lands else _ocean(world, place)
    back = Button("Cards and points", {"at": None})
    return Form(f"Correct {world.called(place)}.", blocks, [back], places=places, chosen=[place])


def _figures(world: RiskWorld) -> list[Block]:
    now, blocks = world.now, list[Block]()
    if now.phase == "reinforcement":
        points = now.points + now.levy
        blocks.append(_counter("Points to spend", points, lambda n: Fix(points=n), "gold", fives=True))
    cards: list[Block] = [_cards(world, seat) for seat in world.seats]
    if world.settings.intelligence:
        blocks.append(Group("Reports in hand", cards, folded=True))
    else:
        note = Text("To take a card away or give one now, use “Correct a hand of cards”.", "muted")
        blocks.append(Group("Cards to draw as the turn ends", [*cards, note], folded=True))
    tables = {}
    if world.settings.cities:
        tables["built"] = "Cities built", world.built
    if now.phase == "set-up":
        tables["reserves"] = "Troops to place", world.reserves
    for field, (title, counts) in tables.items():
        rows: list[Block] = [_figure(world, field, seat, counts.get(seat, 0)) for seat in world.seats]
        blocks.append(Group(title, rows, folded=True))
    if not world.settings.intelligence:
        blocks.append(_counter("Sets traded", world.sets_traded, lambda n: Fix(sets_traded=n), "card"))
    if now.seat:
        afresh = _button("Forget its moves, raids and attacks", Fix(forget_turn=True), icon="turn")
        blocks.append(Choices("This turn", [afresh], 1))
    return blocks


def _turn(world: RiskWorld, draft: Draft) -> list[Block]:
    now, living = world.now, world.living
    if not living:
        return []
    seat = next(each for each in (draft.get("turn of"), now.seat, living[0]) if each in living)
    seats = [Button(world.name(s), {"turn of": s}, owner=s, selected=s == seat) for s in living]
    phases = [
        _button(
            phase.title(),
            Fix(turn=Whose(seat=seat, phase=phase)),
            selected=(seat, phase) == (now.seat, now.phase),
        )
        for phase in get_args(TurnPhase)
    ]
    note = "This ends the set-up." if now.phase == "set-up" else "A battle in hand is settled first."
    blocks: list[Block] = [Choices("Player", seats), Choices("Go to", phases), Text(note, "muted", "V98")]
    return [Group("Whose turn, and which phase", blocks, folded="turn of" not in draft)]


def _cards(world: RiskWorld, seat: str) -> Row:
    """Only those that have no face yet: a classic hand is secret."""
    hand = len(world.hands.get(seat, ()))
    return _counter(
        world.name(seat), world.confirmed.get(seat, 0), lambda n: Fix(cards={seat: hand + n}), owner=seat
    )


def _figure(world: RiskWorld, field: str, seat: str, count: int) -> Row:
    return _counter(world.name(seat), count, lambda n: Fix.model_validate({field: {seat: n}}), owner=seat)


def _pieces(world: RiskWorld, force: F, fix: Callable[[F], Fix], title: str) -> list[Block]:
    """Adding a piece to a force, and changing each one that it has."""
    settings = world.settings
    usable: dict[Kind, bool] = {
        "cavalry": settings.forces,
        "cannon": settings.forces and not isinstance(force, Raiders),
        "general": settings.generals and not force.all_of("general") and force.owner != NEUTRAL,
        "infantry": settings.headquarters and not isinstance(force, Raiders),
    }
    adds = []
    for kind in (kind for kind, able in usable.items() if able and force.worth + 20 <= MOST_UNITS):
        new = Piece(kind=kind, strength=full_strength(kind, settings), reports=kind == "infantry")
        label = "Courier" if kind == "infantry" else kind.title()
        adds.append(_button(label, fix(_but(force, pieces=[*force.pieces, new])), icon=piece_icon(new)))
    blocks: list[Block] = [Choices(title, adds, 2)] if adds else []
    for piece in {piece_name(piece): piece for piece in force.pieces}.values():
        blocks += _piece(world, force, piece, fix)
    return blocks


def _piece(world: RiskWorld, force: F, piece: Piece, fix: Callable[[F], Fix]) -> list[Block]:
    def changed(**changes: Any) -> Fix:
        return fix(_but(force, pieces=[_but(p, **changes) if p is piece else p for p in force.pieces]))

    buttons = [_button("Remove", fix(_but(force, pieces=[p for p in force.pieces if p is not piece])))]
    if piece.kind == "cavalry":
        chips = {"− chip": piece.strength - 1, "+ chip": piece.strength + 1}
        full = world.settings.cavalry_strength
        buttons += [_step(label, n, lambda to: changed(strength=to), 1, full) for label, n in chips.items()]
    if piece.kind == "cannon" and isinstance(force, Land):
        buttons += [
            _button(label, changed(state=s), selected=s == piece.state) for s, label in _STATES.items()
        ]
    if world.settings.headquarters:
        reports = {"− report": piece.reports - 1, "+ report": piece.reports + 1}
        buttons += [_step(label, n, lambda to: changed(reports=to)) for label, n in reports.items()]
    raider = "Raiding " if isinstance(force, Raiders) else ""
    return [Choices(sentence(raider + piece_name(piece)), buttons)]


def _territory(world: RiskWorld, place: str) -> list[Block]:
    land, settings = world.lands[place], world.settings

    def fix(new: Land) -> Fix:
        return Fix(lands={place: new})

    owners = [
        _button(
            world.name(owner) if owner else "Empty",
            fix(given_to(world, place, owner)),
            owner=owner,
            selected=owner == land.owner,
        )
        for owner in (*world.seats, NEUTRAL, "")
    ]
    blocks: list[Block] = []
    if land.owner:
        infantry = _counter(
            "Infantry", land.infantry, lambda n: fix(_but(land, infantry=n)), "infantry", fives=True
        )
        blocks.append(infantry)
    blocks += [Choices("Owner", owners), *warnings_of(world, place)]
    blocks += _pieces(world, land, fix, "Add") if land.owner else []
    if settings.cities:
        blocks.append(_counter("Cities", land.cities, lambda n: fix(_but(land, cities=n)), "city"))
    if settings.headquarters and (land.hq or land.owner in world.seats):
        ways = {"Here": land.hq or land.owner, "Not here": ""}
        hq = [
            _button(label, fix(_but(land, hq=whose)), selected=whose == land.hq)
            for label, whose in ways.items()
        ]
        blocks.append(Row("HQ", icon="hq", buttons=hq))
    if land.owner and (settings.forces or settings.generals):
        blocks.append(Group("Raiders", _raiders(world, land, fix), folded=not land.raiders))
    if edges := [block for near in world.board.touching[place] for block in _border(world, place, near)]:
        blocks.append(Group("Borders and lanes", edges, folded=True))
    return blocks


def _raiders(world: RiskWorld, land: Land, fix: Callable[[Land], Fix]) -> list[Block]:
    def with_(raiders: Raiders) -> Fix:
        return fix(_but(land, raiders=raiders))

    if not (raiders := land.raiders):
        kind: Kind = "cavalry" if world.settings.forces else "general"
        first = Piece(kind=kind, strength=full_strength(kind, world.settings))
        enemies = [seat for seat in world.seats if seat != land.owner]
        starts = [_button(world.name(s), with_(Raiders(owner=s, pieces=[first])), owner=s) for s in enemies]
        return [Choices("Raided by", starts)]
    flags = {"Owner has had a turn": "established", "Were attacked": "attacked"}
    switches = [
        _button(
            label, with_(_but(raiders, **{flag: not getattr(raiders, flag)})), selected=getattr(raiders, flag)
        )
        for label, flag in flags.items()
    ]
    return [*_pieces(world, raiders, with_, "Add raiders"), Choices("The raid", switches)]


def _border(world: RiskWorld, place: str, near: str) -> list[Block]:
    border, called, blocks = border_id(place, near), world.called(near), list[Block]()
    owner, buttons = world.lands[place].owner, []
    if world.settings.forces and owner in world.seats:
        gun = Piece(kind="cannon", strength=world.settings.cannon_strength)
        new = BorderGun(owner=owner, origin=place, target=near, piece=gun)
        buttons.append(_button("Add one", Fix(guns=[*world.guns, new]), icon="cannon"))
    for each in (each for each in world.guns if each.border == border):
        rest = [other for other in world.guns if other is not each]
        buttons.append(_button("Remove", Fix(guns=rest), owner=each.owner))
        turned = _but(each, origin=each.target, target=each.origin)
        buttons.append(_button("Turn round", Fix(guns=[*rest, turned]), owner=each.owner))
    if buttons:
        blocks.append(Choices(f"Cannon towards {called}", buttons))
    if world.is_lane(place, near):
        blocks += [_navy(world, place, near, seat) for seat in world.seats]
    return blocks


def _navy(world: RiskWorld, port: str, far: str, seat: str) -> Row:
    lane = border_id(port, far)
    navy = world.navy(seat, lane) or Navy(owner=seat, port=port)
    others = [each for each in world.navies.get(lane, []) if each is not navy]

    def fix(**changes: Any) -> Fix:
        return Fix(navies={lane: [*others, _but(navy, **changes)]})

    row = _counter(f"Ships to {world.called(far)}", navy.infantry, lambda n: fix(infantry=n), owner=seat)
    row.detail = world.name(seat)
    if navy.port != port:
        row.buttons.append(_button("This end", fix(port=port)))
    return row


def _ocean(world: RiskWorld, ocean: str) -> list[Block]:
    blocks: list[Block] = []
    brought = []
    for seat in world.seats:
        ship = world.ships.get(seat)
        if ship and ship.ocean == ocean:
            blocks.append(Group(f"{world.name(seat)}'s ship", _ship(world, ship)))
        else:
            here = (
                _but(ship, ocean=ocean, came_from="") if ship else Ship(owner=seat, ocean=ocean, infantry=1)
            )
            brought.append(_button(world.name(seat), Fix(ships={seat: here}), owner=seat))
    return [*blocks, Choices("Put a ship here", brought)] if brought else blocks


def _ship(world: RiskWorld, ship: Ship) -> list[Block]:
    def fix(new: Ship) -> Fix:
        return Fix(ships={ship.owner: new})

    switches = [
        _button("Has escaped", fix(_but(ship, safe=int(not ship.safe))), selected=bool(ship.safe)),
        _button("Take it off", Fix(ships={ship.owner: None}), tone="danger"),
    ]
    origins = [
        _button(world.called(ocean), fix(_but(ship, came_from=ocean)), selected=ocean == ship.came_from)
        for ocean in oceans_beside(world, ship.ocean)
    ]
    return [
        _counter("Infantry", ship.infantry, lambda n: fix(_but(ship, infantry=n)), "infantry", fives=True),
        *_pieces(world, ship, fix, "Add"),
        Choices("The ship", switches),
        *([Choices("Came from", origins)] if origins else []),
    ]
