"""All that the GM can correct: the turn and the cards, each territory, and each ocean."""

from collections.abc import Callable
from functools import partial
from typing import Literal, get_args

from referee.engine.blocks import Text
from referee.engine.errors import Refusal
from referee.engine.scene import border_id
from referee.engine.words import sentence
from referee.engine.world import MOST_UNITS, NEUTRAL
from referee.games.risk.rules.armies import piece_name
from referee.games.risk.rules.pieces import Force, Kind, Piece, Readiness
from referee.games.risk.rules.routes import oceans_beside
from referee.games.risk.umpire.owners import give, warnings_of
from referee.games.risk.world import BorderGun, Land, Navy, Raiders, RiskWorld, Ship, TurnPhase
from referee.kit.facts import (
    Choice,
    Count,
    Editable,
    Links,
    Part,
    Section,
    Value,
    action,
    attribute,
    entry,
    owner_choice,
    switch,
)
from referee.kit.page import Looks

TURN, FORGET = "turn", "forget"
"""The facts that change the course of play, and nothing on the board."""
_BY_FIVES = (-1, 1, 5)
_STATES: dict[Readiness, str] = {"ready": "Ready", "down": "Down", "limbered": "Out"}


def game_facts(world: RiskWorld) -> list[Part]:
    now, settings = world.now, world.settings

    def set_purse(purse: int) -> None:
        now.levy = min(now.levy, purse)
        now.points = purse - now.levy

    def by_seat(name: str, counts: dict[str, int]) -> list[Part]:
        return [Count(world.name(seat), entry(name, counts, seat), owner=seat) for seat in world.seats]

    parts: list[Part] = []
    if now.phase == "reinforcement":
        purse = Editable("purse", now.purse, set_purse)
        parts.append(Count("Points to spend", purse, by=_BY_FIVES, icon="gold"))
    # Only the cards that have no face yet: a classic hand is secret.
    cards = by_seat("cards", world.confirmed)
    if settings.intelligence:
        parts.append(Section("Reports in hand", cards, folded=True))
    else:
        note = Text("To take a card away or give one now, use “Correct a hand of cards”.", "muted")
        parts.append(Section("Cards to draw as the turn ends", [*cards, note], folded=True))
    if settings.cities:
        parts.append(Section("Cities built", by_seat("built", world.built), folded=True))
    if now.phase == "set-up":
        parts.append(Section("Troops to place", by_seat("reserves", world.reserves), folded=True))
    if not settings.intelligence:
        parts.append(Count("Sets traded", attribute(world, "sets_traded"), icon="card"))
    if now.seat:
        forget = {FORGET: "Forget its moves, raids and attacks"}
        parts.append(action("This turn", FORGET, lambda _: _forget_turn(world), forget))
    if world.living:
        parts.append(Section("Whose turn, and which phase", turn_facts(world, ""), folded=True))
    return parts


def _forget_turn(world: RiskWorld) -> None:
    now = world.now
    now.attacked, now.raided, now.stance, now.march, now.quiet = [], [], {}, [], []
    now.assaulted, now.sailing, now.gave_battle = "", "", False
    for force in world.forces_of(now.seat).values():
        force.marched = 0
        for piece in force.pieces:
            piece.refresh()
            piece.fired = ""


def turn_pages(world: RiskWorld) -> dict[str, str]:
    """The seat to which each page hands the turn. Only a player with land has one (V98)."""
    return {f"{TURN}/{seat}": seat for seat in world.living}


def next_to_play(world: RiskWorld, at: str) -> str:
    usual = world.now.seat if world.now.seat in world.living else world.living[0]
    return turn_pages(world).get(at, usual)


def turn_facts(world: RiskWorld, at: str) -> list[Part]:
    now, seat, pages = world.now, next_to_play(world, at), turn_pages(world)
    # It sets nothing: the correction's `reschedule` hands the turn over.
    phase = Editable(TURN, now.phase if seat == now.seat else None, lambda _: None)
    note = "This ends the set-up." if now.phase == "set-up" else "A battle in hand is settled first."
    return [
        Links("Player", {page: world.name(each) for page, each in pages.items()}, pages),
        Choice("Go to", phase, {each: each.title() for each in get_args(TurnPhase)}),
        Text(f"Tap a phase to go on from there with {world.name(seat)}. {note}", "muted", "V98"),
    ]


def territory_facts(world: RiskWorld, place: str) -> list[Part]:
    land, settings = world.lands[place], world.settings

    def set_hq(owner: str) -> None:
        if old := owner and world.hq_of(owner):
            world.lands[old].hq = ""
        land.hq = owner

    owner = Editable("owner", land.owner, partial(give, world, place))
    parts: list[Part] = [owner_choice("Owner", owner, world, [*world.seats, NEUTRAL], nobody="Empty")]
    parts += warnings_of(world, place)
    if land.owner:
        parts = [_infantry(land), *parts, *_pieces(world, land)]
    if settings.cities:
        parts.append(Count("Cities", attribute(land, "cities"), icon="city"))
    if settings.headquarters and (land.hq or land.owner in world.seats):
        ways = {land.hq or land.owner: "Here", "": "Not here"}
        parts.append(Choice("HQ", Editable("hq", land.hq, set_hq), ways, 2))
    if land.owner and settings.mounted:
        parts.append(Section("Raiders", _raiders(world, land), folded=not land.raiders))
    if borders := [part for near in world.board.touching[place] for part in _border(world, place, near)]:
        parts.append(Section("Borders and lanes", borders, folded=True))
    return parts


def _infantry(force: Force) -> Count:
    return Count("Infantry", attribute(force, "infantry", force.owner), by=_BY_FIVES, icon="infantry")


def _pieces(world: RiskWorld, force: Force) -> list[Part]:
    """Adding a piece to a force, and changing one of each kind that it has."""
    settings, raiding = world.settings, isinstance(force, Raiders)

    def add(kind: Kind | Literal["courier"]) -> None:
        if kind == "courier":
            force.pieces.append(Piece(id=world.new_id(), kind="infantry", reports=1))
        else:
            force.pieces.append(world.new_piece(kind, settings.strength_of(kind)))

    usable = {
        "cavalry": settings.forces,
        "cannon": settings.forces and not raiding,
        "general": settings.generals and not force.all_of("general") and force.owner != NEUTRAL,
        "courier": settings.headquarters and not raiding,
    }
    kinds = {kind: kind.title() for kind in usable if usable[kind]}
    adding = Choice("Add raiders" if raiding else "Add", Editable(f"add/{force.owner}", None, add), kinds, 2)
    adding.looks = {kind: Looks(icon=kind) for kind in kinds}
    changing = [_piece(world, force, piece) for piece in {piece_name(p): p for p in force.pieces}.values()]
    return [adding, *changing] if kinds else [*changing]


def _piece(world: RiskWorld, force: Force, piece: Piece) -> Choice:
    edits: dict[str, Callable[[], object]] = {"Remove": partial(force.remove, piece)}
    looks: dict[str, Looks] = {}

    def step(label: str, field: str, to: int, least: int, most: int) -> None:
        edits[label] = partial(setattr, piece, field, to)
        limit = Refusal(f"It goes no {'lower' if to < least else 'higher'}.")
        looks[label] = Looks(counts=True, refusal=None if least <= to <= most else limit)

    if piece.kind == "cavalry":
        step("− chip", "strength", piece.strength - 1, 1, world.settings.cavalry_strength)
        step("+ chip", "strength", piece.strength + 1, 1, world.settings.cavalry_strength)
    if piece.kind == "cannon" and isinstance(force, Land):
        edits |= {label: partial(setattr, piece, "state", state) for state, label in _STATES.items()}
    if world.settings.headquarters:
        step("− report", "reports", piece.reports - 1, 0, MOST_UNITS)
        step("+ report", "reports", piece.reports + 1, 0, MOST_UNITS)
    name = f"raiding {piece_name(piece)}" if isinstance(force, Raiders) else piece_name(piece)
    edit = Editable(f"piece/{piece.id}", _STATES.get(piece.state), lambda label: edits[label]())
    return Choice(sentence(name), edit, {label: label for label in edits}, looks=looks)


def _raiders(world: RiskWorld, land: Land) -> list[Part]:
    def raid(seat: str) -> None:
        kind: Kind = "cavalry" if world.settings.forces else "general"
        land.raiders = Raiders(owner=seat, pieces=[world.new_piece(kind, world.settings.strength_of(kind))])

    if not land.raiders:
        enemies = [seat for seat in world.seats if seat != land.owner]
        return [owner_choice("Raided by", Editable("raid", None, raid), world, enemies)]
    return [
        *_pieces(world, land.raiders),
        switch("Owner has had a turn", attribute(land.raiders, "established")),
        switch("Were attacked", attribute(land.raiders, "attacked")),
    ]


def _border(world: RiskWorld, place: str, near: str) -> list[Part]:
    owner = world.lands[place].owner

    def add_gun(_: str) -> None:
        piece = world.new_piece("cannon", world.settings.cannon_strength)
        world.guns.append(BorderGun(owner=owner, origin=place, target=near, piece=piece))

    parts: list[Part] = []
    if world.settings.forces and owner in world.seats:
        label = f"Cannon towards {world.called(near)}"
        parts.append(action(label, f"guns/{near}", add_gun, {"add": "Add one"}))
    parts += [_border_gun(world, gun) for gun in world.guns if gun.border == border_id(place, near)]
    if world.is_lane(place, near):
        parts += [_navy(world, place, near, seat) for seat in world.seats]
    return parts


def _border_gun(world: RiskWorld, gun: BorderGun) -> Choice:
    def change(how: str) -> None:
        if how == "remove":
            world.guns.remove(gun)
        else:
            gun.origin, gun.target = gun.target, gun.origin

    label = f"{world.name(gun.owner)}'s cannon aimed at {world.called(gun.target)}"
    return action(label, f"piece/{gun.piece.id}", change, {"remove": "Remove", "turn": "Turn round"})


def _navy(world: RiskWorld, port: str, far: str, seat: str) -> Count:
    lane = border_id(port, far)
    navy = world.navy(seat, lane) or Navy(owner=seat, port=port)

    def change(value: int | str) -> None:
        setattr(world.launched(seat, port, lane), "port" if value == port else "infantry", value)

    ships = Editable(f"navy/{far}/{seat}", navy.infantry, change)
    ends: dict[Value, str] = {} if navy.port == port else {port: "This end"}
    return Count(f"Ships to {world.called(far)}", ships, detail=world.name(seat), owner=seat, also=ends)


def ocean_facts(world: RiskWorld, ocean: str) -> list[Part]:
    def bring(seat: str) -> None:
        ship = world.ships.setdefault(seat, Ship(owner=seat, ocean=ocean, infantry=1))
        ship.ocean, ship.came_from = ocean, ""

    here = {seat: ship for seat, ship in world.ships.items() if ship.ocean == ocean}
    parts: list[Part] = [Section(f"{world.name(seat)}'s ship", _ship(world, here[seat])) for seat in here]
    if others := [seat for seat in world.seats if seat not in here]:
        parts.append(owner_choice("Put a ship here", Editable("ship", None, bring), world, others))
    return parts


def _ship(world: RiskWorld, ship: Ship) -> list[Part]:
    seat = ship.owner
    parts: list[Part] = [
        _infantry(ship),
        *_pieces(world, ship),
        Choice("Has escaped", attribute(ship, "safe", seat), {ship.safe or 1: "Yes", 0: "No"}, 2),
        action("The ship", f"off/{seat}", world.ships.pop, {seat: "Take it off"}),
    ]
    if origins := {ocean: world.called(ocean) for ocean in oceans_beside(world, ship.ocean)}:
        parts.append(Choice("Came from", attribute(ship, "came_from", seat), origins))
    return parts
