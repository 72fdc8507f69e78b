"""The map and the standings. Only a classic hand is secret, and only its owner is shown it."""

from referee.engine.blocks import Block, Draft, Group, Row, Text
from referee.engine.forms import View
from referee.engine.scene import Arrow, OnBorder, Scene, Spot, Token
from referee.engine.settled import shared
from referee.engine.words import counted, sentence
from referee.engine.world import NEUTRAL
from referee.games.risk.armies import alike, describe, items, piece_icon, piece_name
from referee.games.risk.cards import hand_rows, set_value
from referee.games.risk.income import income_of
from referee.games.risk.pieces import Force
from referee.games.risk.reminders import reminders
from referee.games.risk.world import Land, RiskWorld, Ship

_LIMIT_IN_SIGHT = 20


def _short(count: int) -> str:
    return str(count) if count < 1_000 else f"{count // 1_000}k"


def _tokens(force: Force) -> list[Token]:
    owner = force.owner or NEUTRAL
    tokens = [Token(owner, _short(force.infantry))] if force.infantry else []
    # A carrier stands with its like, and the reports get a counter of their own.
    plain = [p.model_copy(update={"reports": 0}) for p in force.pieces if p.kind != "infantry"]
    for group in alike(plain).values():
        piece, many = group[0], _short(len(group)) if len(group) > 1 else ""
        chips = piece.strength - 1 if piece.kind == "cavalry" else 0
        tokens.append(Token(owner, many, piece_icon(piece), chips, faint=piece.state != "ready"))
    if couriers := len(force.all_of("infantry")):
        tokens[: bool(force.infantry)] = [Token(owner, _short(force.infantry + couriers))]
    if force.reports:
        tokens.append(Token(owner, _short(force.reports) if force.reports > 1 else "", "courier"))
    return tokens


def land_notes(world: RiskWorld, land: Land) -> list[str]:
    notes = [sentence(item) for item in items(land)]
    if not land.owner:
        notes.insert(0, "Empty")
    if land.hq:
        notes.append(f"{world.name(land.hq)}'s HQ")
    if land.cities:
        notes.append(counted(land.cities, "city", "cities"))
    if land.raiders:
        notes.append(f"Raided by {world.name(land.raiders.owner)}: {describe(land.raiders)}")
    return notes


def ship_note(world: RiskWorld, ship: Ship) -> str:
    safe = " (has escaped)" if ship.safe else ""
    return f"{world.name(ship.owner)}'s {'warship' if ship.armed else 'transport'}{safe}: {describe(ship)}"


def _spot(world: RiskWorld, land: Land) -> Spot:
    # Without a counter, empty land in its continent's tint could pass for somebody's.
    bare = not land.owner and world.now.phase != "set-up"
    tokens = [*([Token(NEUTRAL, "0", faint=True)] if bare else []), *_tokens(land)]
    if land.hq:
        tokens.append(Token(land.hq, icon="hq", faint=not land.owner))
    if land.cities:
        many = _short(land.cities) if land.cities > 1 else ""
        tokens.append(Token(land.owner or NEUTRAL, many, "city", faint=not land.owner or bool(land.raiders)))
    return Spot(
        land.owner or None, tokens + (_tokens(land.raiders) if land.raiders else []), land_notes(world, land)
    )


def on_borders(world: RiskWorld) -> list[OnBorder]:
    found = []
    for lane, navies in world.navies.items():
        for navy in navies:
            far = next(end for end in lane.split("|") if end != navy.port)
            note = (
                f"{world.name(navy.owner)}'s {counted(navy.infantry, 'ship')}, by {world.called(navy.port)}"
            )
            token = Token(navy.owner, _short(navy.infantry), "navy")
            found.append(OnBorder(navy.port, far, [token], note, pointing=False))
    for gun in world.guns:
        note = f"{world.name(gun.owner)}'s {piece_name(gun.piece)}, aimed at {world.called(gun.target)}"
        tokens = _tokens(Force(owner=gun.owner, pieces=[gun.piece]))
        found.append(OnBorder(gun.origin, gun.target, tokens, note))
    return found


def scene_of(world: RiskWorld) -> Scene:
    spots = {place: _spot(world, land) for place, land in world.lands.items()}
    for ship in world.ships.values():
        spot = spots.setdefault(ship.ocean, Spot())
        spot.tokens += [Token(ship.owner, icon="warship" if ship.armed else "transport"), *_tokens(ship)]
        spot.notes.append(ship_note(world, ship))
    battles = list(world.battles.values())
    marches = [battle.posts for battle in battles if battle.kind in ("land", "landing")]
    return Scene(
        spots,
        on_borders(world),
        arrows=[Arrow(attack.place, defence.place, attack.owner) for attack, defence in marches],
        battles=[battle.place for battle in battles],
        oceans=world.settings.ships,
        arctic=world.settings.arctic,
    )


def cards_held(world: RiskWorld, seat: str) -> int:
    return len(world.hands.get(seat, ())) + world.confirmed.get(seat, 0)


def _standing(world: RiskWorld, seat: str) -> Row:
    held = world.held_by(seat)
    facts = [counted(len(held), "territory", "territories"), f"strength {world.strength_of(seat)}"]
    if world.now.phase == "set-up":
        left = world.reserves.get(seat)
        return Row(world.name(seat), f"{left} to place" if left else "", ", ".join(facts), owner=seat)
    if not held:
        return Row(world.name(seat), "Out", owner=seat, rule="V10")
    if cities := sum(world.lands[place].cities for place in held):
        facts.append(counted(cities, "city", "cities"))
    facts.append(counted(cards_held(world, seat), "report" if world.settings.intelligence else "card"))
    income = income_of(world, seat)
    why = f"Next income: {income.why}"
    return Row(world.name(seat), f"+{income.points}", ", ".join(facts), owner=seat, rule="V1", why=why)


def _continents(world: RiskWorld) -> Group:
    rows: list[Block] = []
    for continent in world.board.continents:
        owners = [world.lands[place].owner for place in world.board.members[continent.id]]
        leader = max(world.seats, key=owners.count)
        share = (
            f"{world.name(leader)} holds {owners.count(leader)} of {len(owners)}" if leader in owners else ""
        )
        rows.append(
            Row(continent.name, f"{continent.bonus:+}", share, owner=leader if share else "", rule="V1")
        )
    return Group("Continents", rows, folded=True)


def _headline(world: RiskWorld) -> str:
    if world.now.phase == "set-up":
        return "Set-up"
    limit = world.settings.round_limit
    round_ = f"Round {world.turn}" + (f" of {limit}" if 0 < limit <= world.turn + _LIMIT_IN_SIGHT else "")
    if world.winners is not None:
        return f"{round_} · Game over"
    return f"{round_} · {world.name(world.now.seat)} · {world.now.phase.capitalize()}"


def view(world: RiskWorld, seat: str | None, look: Draft) -> View:
    panels: list[Block] = []
    whose = seat if seat in world.seats else world.now.seat
    if whose and world.now.phase != "set-up" and world.winners is None and world.alive(whose):
        notes: list[Block] = list(reminders(world, whose))
        if notes:
            panels.append(Group("Remember" if whose == seat else f"Reminders for {world.name(whose)}", notes))
    if seat and world.hands.get(seat):
        panels.append(Group("Your cards", hand_rows(world, seat)))
    rows = [shared(_standing, world, each) for each in world.order]
    standings: list[Block] = [*sorted(rows, key=lambda row: row.value == "Out")]
    if not world.settings.intelligence:
        standings.append(Text(f"The next set of cards is worth {set_value(world)}.", "muted", rule="V91"))
    panels.append(Group("Standings", standings))
    if world.board.continents:
        panels.append(shared(_continents, world))
    land = {each: len(world.held_by(each)) for each in world.seats}
    out = "Out" if world.now.phase != "set-up" else ""
    seats = {each: f"{n} held" if n else out for each, n in land.items()}
    return View(_headline(world), shared(scene_of, world), panels=panels, notes=seats)


def totals(world: RiskWorld) -> dict[str, dict[str, int]]:
    held = {seat: world.held_by(seat) for seat in world.seats}
    return {
        seat: {
            "Land": len(places),
            "Strength": world.strength_of(seat),
            "Income": income_of(world, seat).points if places else 0,
        }
        for seat, places in held.items()
    }
