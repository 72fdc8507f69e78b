"""How a battle ends: a side destroyed, a retreat, or an attack called off."""

from referee.engine.events import BattleEnded, Lost, Moved
from referee.engine.narration import Say
from referee.engine.words import counted
from referee.engine.world import MOST_UNITS
from referee.games.risk.rules.actions import Steps
from referee.games.risk.rules.armies import describe, piece_name
from referee.games.risk.rules.casualties import report_losses
from referee.games.risk.rules.conquest import Advance, earn_report, leave_ship
from referee.games.risk.rules.pieces import HALTED, Force, Party
from referee.games.risk.rules.routes import Routes, crossable, full_range, withdrawals
from referee.games.risk.rules.sides import fighting, ranks_of, title
from referee.games.risk.rules.territory import arrive, deliver, take_over, tidy, tidy_lane
from referee.games.risk.world import ATTACKER, DEFENDER, Battle, RiskWorld, Ship


def retreats(world: RiskWorld, battle: Battle, side: int) -> Routes:
    """Where a side may retreat to. Only raids (V23) and duels at sea (98) allow it."""
    post, force = battle.posts[side], world.at(battle.posts[side])
    owner, routes = post.owner, {}
    if isinstance(force, Ship):
        back = force.came_from
        if battle.kind != "gunnery" or side == DEFENDER or not battle.may_break_off or not back:
            return {}
        open_port = back not in world.lands or world.lands[back].owner == owner
        routes = {back: [back]} if open_port and not world.locked(back) else {}
    elif force and post.role == "raiders" and force.pieces:
        fastest = max(force.pieces, key=lambda piece: (piece.kind == "cavalry", full_range(world, piece)))
        routes = withdrawals(world, owner, fastest, post.place, full_range(world, fastest))
    elif force and battle.kind == "inside":
        routes = {
            near: [near]
            for near in world.board.neighbours[post.place]
            if world.lands[near].owner == owner and crossable(world, owner, post.place, near)
        }
    full = [
        p for p in routes if force and p in world.lands and world.lands[p].worth + force.worth > MOST_UNITS
    ]
    return {place: route for place, route in routes.items() if place not in full}


def retreat(world: RiskWorld, number: int, side: int, target: str, say: Say) -> Steps:
    battle = world.battles[number]
    post, route = battle.posts[side], retreats(world, battle, side)[target]
    force = world.at(post)
    assert force
    owner, origin = post.owner, world.called(post.place)
    if isinstance(force, Ship):
        rule, text = "98", f"{world.name(owner)}'s warship breaks off to {world.called(target)}."
    else:
        rule = "20" if post.role == "raiders" else "21"
        text = f"{world.name(owner)} retreats from {origin} to {world.called(target)}."
    moved = Moved(owner=owner, origin=post.place, target=target, count=force.strength)
    say(text, rule=rule, event=moved, seats=[owner], places=[post.place, target])
    tell_result(world, battle, side, say)
    if isinstance(force, Ship):
        _break_off(world, force, target, say)
    elif post.role == "raiders":
        # Each detachment goes as far along the way as its own chips carry it.
        for piece in list(force.pieces):
            way = route[: full_range(world, piece)]
            going = force.detach(Party(pieces=[piece.id]))
            piece.spent = HALTED
            if way[-1] != target:
                text = (
                    f"{world.name(owner)}'s {piece_name(piece)} gets only as far as {world.called(way[-1])}."
                )
                say(text, rule="V24", seats=[owner], places=[way[-1]])
            for place in way:
                deliver(world, owner, place, [piece], say)
            arrive(world, way[-1], going, say)
    else:
        going = force.detach(Party(infantry=force.infantry, pieces=[piece.id for piece in force.ready]))
        put_ashore(world, target, going, say)
    return finish(world, number, say, beaten=side)


def put_ashore(world: RiskWorld, place: str, going: Force, say: Say) -> None:
    """Pieces arrive in one step and go no further. Their guns are out of action for a turn (V26, V80)."""
    going.marched = going.infantry
    for piece in going.pieces:
        piece.spent, piece.travelled = HALTED, bool(piece.reports)
        if piece.kind == "cannon":
            piece.state = "limbered"
    arrive(world, place, going, say)


def _break_off(world: RiskWorld, ship: Ship, target: str, say: Say) -> None:
    if target in world.lands:
        going = ship.detach(Party(infantry=ship.infantry, pieces=[piece.id for piece in ship.pieces]))
        put_ashore(world, target, going, say)
        leave_ship(world, ship)
    else:
        ship.ocean, ship.came_from = target, ""
        if ship.owner == world.now.seat:
            world.now.sailing = "sailed"


def sink(world: RiskWorld, ship: Ship, enemy: str, rule: str, say: Say) -> None:
    text = (
        f"{world.name(ship.owner)}'s ship goes down in the {world.called(ship.ocean)} with {describe(ship)}."
    )
    lost = Lost(owner=ship.owner, place=ship.ocean, count=ship.worth, to=enemy)
    say(
        text,
        depth="headline",
        rule=rule,
        event=lost,
        seats=[ship.owner],
        places=[ship.ocean],
        size=ship.worth,
    )
    ship.infantry, ship.pieces = 0, []
    leave_ship(world, ship)


def tell_result(
    world: RiskWorld, battle: Battle, beaten: int | None, say: Say, *, drawn: bool = False
) -> None:
    """Once for each battle. With nobody beaten, the defender has held, unless it is drawn."""
    if battle.kind == "chase" or not battle.fallen:
        return
    if say.listening and battle.exchanges:
        lost = [sum(n for what, n in fallen.items() if what != "report") for fallen in battle.fallen]
        unit = " cannon" if battle.kind == "gunnery" else ""
        winner = ATTACKER if beaten == DEFENDER else DEFENDER
        seats = [battle.posts[winner].owner, battle.posts[1 - winner].owner]
        first, second, name = world.name(seats[0]), world.name(seats[1]), title(world, battle)
        verb = "draws with" if drawn else "holds off" if beaten is None else "beats"
        say(
            f"{first} {verb} {second} in t{name[1:]}, "
            f"losing {lost[winner]}{unit} to their {lost[1 - winner]}.",
            why=f"{counted(battle.exchanges, 'exchange')} of dice." if battle.pace in ("once", "on") else "",
            event=BattleEnded(
                place=battle.place,
                winner=None if drawn else seats[0],
                losers=seats if drawn else seats[1:],
                losses={post.owner: count for post, count in zip(battle.posts, lost, strict=True)},
                strength=battle.size,
            ),
            seats=seats,
            places=[battle.place],
            size=battle.size,
        )
    for post, fallen in zip(battle.posts, battle.fallen, strict=True):
        force = world.at(post)
        if not (battle.kind == "gunnery" and isinstance(force, Ship) and not force.armed):
            report_losses(world, post, force, fallen, say)
    battle.fallen = []


def finish(world: RiskWorld, number: int, say: Say, *, beaten: int | None = None) -> Steps:
    """Close a battle, whatever has become of it, and see to the ground that it was fought for."""
    battle = world.battles.pop(number)
    attack, defence = (ranks_of(world, battle, side) for side in (ATTACKER, DEFENDER))
    left = [fighting(battle, attack), fighting(battle, defence)]
    if beaten is None and defence and attack and bool(left[ATTACKER]) != bool(left[DEFENDER]):
        beaten = DEFENDER if left[ATTACKER] else ATTACKER
    tell_result(world, battle, beaten, say, drawn=beaten is None and not any(left))
    if not world.campaign:
        return []
    steps: Steps = []
    posts = list(battle.posts)
    if beaten == DEFENDER and battle.kind in ("land", "landing") and posts[DEFENDER].role == "garrison":
        steps = [Advance(origin=posts[0], target=posts.pop().place, stay=battle.stay, least=battle.base_dice)]
    elif battle.kind == "inside":
        steps = _raiders_conquer(world, battle, say)
    for post in posts:
        if post.role == "navy":
            tidy_lane(world, post.place, say)
        elif post.role != "ship":
            tidy(world, post.place, say)
        elif isinstance(ship := world.at(post), Ship):
            if battle.kind == "gunnery" and not ship.armed and battle.exchanges:
                enemy = next(other.owner for other in battle.posts if other is not post)
                sink(world, ship, enemy, "97", say)
            leave_ship(world, ship)
    return steps


def _raiders_conquer(world: RiskWorld, battle: Battle, say: Say) -> Steps:
    """With the garrison dead or gone, the raiders take everything, and a report in any turn (V27)."""
    place, land = battle.place, world.lands[battle.place]
    if land.figures or not (raiders := land.raiders) or not raiders.figures:
        return []
    text = f"{world.name(raiders.owner)}'s raiders take {world.called(place)} from {world.name(land.owner)}."
    land.raiders = None
    take_over(world, place, raiders.owner, text, "V27", say)
    arrive(world, place, raiders, say)
    return earn_report(world, raiders.owner, place, say, attacking=battle.posts[ATTACKER].role == "raiders")
