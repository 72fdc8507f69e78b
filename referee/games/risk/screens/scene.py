"""The map, as everybody sees it."""

from referee.engine.scene import Arrow, OnBorder, Scene, Spot, Token
from referee.engine.words import counted, sentence
from referee.engine.world import NEUTRAL
from referee.games.risk.rules.armies import alike, describe, items, piece_icon, piece_name
from referee.games.risk.rules.pieces import Force
from referee.games.risk.world import Land, RiskWorld, Ship


def _short(count: int) -> str:
    return str(count) if count < 1_000 else f"{count // 1_000}k"


def _tokens(force: Force) -> list[Token]:
    owner = force.owner or NEUTRAL
    foot = force.infantry + len(force.all_of("infantry"))
    tokens = [Token(owner, _short(foot))] if foot else []
    # A carrier stands with its like, and the reports get a counter of their own.
    plain = [p.model_copy(update={"reports": 0}) for p in force.pieces if p.kind != "infantry"]
    for group in alike(plain).values():
        piece, many = group[0], _short(len(group)) if len(group) > 1 else ""
        chips = piece.strength - 1 if piece.kind == "cavalry" else 0
        tokens.append(Token(owner, many, piece_icon(piece), chips, faint=piece.state != "ready"))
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
    return f"{world.name(ship.owner)}'s {ship.kind}{safe}: {describe(ship)}"


def _spot(world: RiskWorld, land: Land) -> Spot:
    # Without a counter, empty land in its continent's tint could pass for somebody's.
    bare = not land.owner and world.now.phase != "set-up"
    tokens = [*([Token(NEUTRAL, "0", faint=True)] if bare else []), *_tokens(land)]
    if land.hq:
        tokens.append(Token(land.hq, icon="hq", faint=not land.owner))
    if land.cities:
        many = _short(land.cities) if land.cities > 1 else ""
        tokens.append(Token(land.owner or NEUTRAL, many, "city", faint=not land.owner or bool(land.raiders)))
    if land.raiders:
        tokens += _tokens(land.raiders)
    return Spot(land.owner or None, tokens, land_notes(world, land))


def on_borders(world: RiskWorld) -> list[OnBorder]:
    found = []
    for lane, navies in world.navies.items():
        for navy in navies:
            ships = counted(navy.infantry, "ship")
            note = f"{world.name(navy.owner)}'s {ships}, by {world.called(navy.port)}"
            token = Token(navy.owner, _short(navy.infantry), "navy")
            found.append(OnBorder(navy.port, navy.far_end(lane), [token], note, pointing=False))
    for gun in world.guns:
        note = f"{world.name(gun.owner)}'s {piece_name(gun.piece)}, aimed at {world.called(gun.target)}"
        tokens = _tokens(Force(owner=gun.owner, pieces=[gun.piece]))
        found.append(OnBorder(gun.origin, gun.target, tokens, note))
    return found


def scene_of(world: RiskWorld) -> Scene:
    spots = {place: _spot(world, land) for place, land in world.lands.items()}
    for ship in world.ships.values():
        spot = spots.setdefault(ship.ocean, Spot())
        spot.tokens += [Token(ship.owner, icon=ship.kind), *_tokens(ship)]
        spot.notes.append(ship_note(world, ship))
    battles = list(world.battles.values())
    marches = [battle.posts for battle in battles if battle.kind in ("land", "landing")]
    return Scene(
        spots,
        on_borders(world),
        arrows=[Arrow(attack.place, defence.place, attack.owner) for attack, defence in marches],
        battles=[battle.place for battle in battles],
        oceans=world.settings.ships,
        snow=world.settings.arctic,
    )
