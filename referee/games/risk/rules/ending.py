"""How a battle ends: a side destroyed, a retreat, or an attack called off. Then the victor advances."""

from referee.engine.asks import Decision
from referee.engine.errors import RuleError
from referee.engine.events import Lost, Moved
from referee.engine.narration import Say
from referee.engine.world import MOST_UNITS
from referee.games.risk.rules.actions import Steps
from referee.games.risk.rules.armies import describe, piece_name, tell
from referee.games.risk.rules.aspects.headquarters import earn_report
from referee.games.risk.rules.combat import Ranks
from referee.games.risk.rules.commentary import tell_result
from referee.games.risk.rules.pieces import HALTED, Force, Party, party_of, party_of_strength
from referee.games.risk.rules.routes import Routes, crossable, full_range, withdrawals
from referee.games.risk.rules.sides import fighting, ranks_of, who_stays
from referee.games.risk.rules.territory import arrive, deliver, take_over, tidy, tidy_lane
from referee.games.risk.world import ATTACKER, DEFENDER, Battle, Post, RiskWorld, Ship
from referee.kit.steps import Decide


def retreats(world: RiskWorld, battle: Battle, side: int) -> Routes:
    """Where a side may retreat to. Only raids (V23) and duels at sea (98) allow it."""
    post = battle.posts[side]
    owner, force = post.owner, world.at(post)
    if force is None:
        return {}
    routes: Routes = {}
    if isinstance(force, Ship):
        back = force.came_from
        if battle.kind != "gunnery" or side == DEFENDER or not battle.may_break_off or not back:
            return {}
        open_port = back not in world.lands or world.lands[back].owner == owner
        routes = {back: [back]} if open_port and not world.locked(back) else {}
    elif post.role == "raiders" and force.pieces:
        fastest = max(force.pieces, key=lambda piece: (piece.kind == "cavalry", full_range(world, piece)))
        routes = withdrawals(world, owner, fastest, post.place, full_range(world, fastest))
    elif battle.kind == "inside":
        routes = {
            near: [near]
            for near in world.board.neighbours[post.place]
            if world.lands[near].owner == owner and crossable(world, owner, post.place, near)
        }
    full = [p for p in routes if p in world.lands and world.lands[p].worth + force.worth > MOST_UNITS]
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
    tell(say, text, rule, Moved(owner=owner, origin=post.place, target=target, count=force.strength))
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
                text = f"{piece_name(piece)} gets only as far as {world.called(way[-1])}"
                say(f"{world.name(owner)}'s {text}.", rule="V24", seats=[owner], places=[way[-1]])
            for place in way:
                deliver(world, owner, place, [piece], say)
            arrive(world, way[-1], going, say)
    else:
        put_ashore(world, target, force.detach(party_of(force.infantry, force.ready)), say)
    return finish(world, number, say, beaten=side)


def put_ashore(world: RiskWorld, place: str, going: Force, say: Say) -> None:
    """Pieces arrive in one step and go no further. Their guns are out of action for a turn (V26, V80)."""
    going.marched = going.infantry
    for piece in going.pieces:
        piece.halt()
        if piece.kind == "cannon":
            piece.state = "limbered"
    arrive(world, place, going, say)


def _break_off(world: RiskWorld, ship: Ship, target: str, say: Say) -> None:
    if target in world.lands:
        put_ashore(world, target, ship.detach(ship.everybody), say)
        leave_ship(world, ship)
    else:
        ship.ocean, ship.came_from = target, ""
        if ship.owner == world.now.seat:
            world.now.sailing = "sailed"


def sink(world: RiskWorld, ship: Ship, enemy: str, rule: str, say: Say) -> None:
    owner, ocean = ship.owner, ship.ocean
    text = f"{world.name(owner)}'s ship goes down in the {world.called(ocean)} with {describe(ship)}."
    lost = Lost(owner=owner, place=ocean, count=ship.worth, to=enemy)
    say(text, depth="headline", rule=rule, event=lost, seats=[owner], places=[ocean], size=ship.worth)
    ship.infantry, ship.pieces = 0, []
    leave_ship(world, ship)


def leave_ship(world: RiskWorld, ship: Ship) -> None:
    """An empty ship is off the board until its owner's next turn (92, V78)."""
    if not ship.worth:
        world.ships.pop(ship.owner, None)
        if ship.owner == world.now.seat:
            world.now.sailing = "lost"


def finish(world: RiskWorld, number: int, say: Say, *, beaten: int | None = None) -> Steps:
    """Close a battle, whatever has become of it, and see to the ground that it was fought for."""
    battle = world.battles.pop(number)
    attack, defence = (ranks_of(world, battle, side) for side in (ATTACKER, DEFENDER))
    attacker_stands = fighting(battle, attack) > 0
    defender_stands = fighting(battle, defence) > 0
    if beaten is None and attack and defence and attacker_stands != defender_stands:
        beaten = DEFENDER if attacker_stands else ATTACKER
    drawn = beaten is None and not attacker_stands and not defender_stands
    tell_result(world, battle, beaten, say, drawn=drawn)
    if not world.on_a_map:
        return []
    steps: Steps = []
    posts = battle.posts
    if beaten == DEFENDER and battle.kind in ("land", "landing") and posts[DEFENDER].role == "garrison":
        # The conquered land is put in order by the advance, and keeps its old owner until then (V9).
        origin = posts[ATTACKER]
        posts = [origin]
        steps = [Advance(origin=origin, target=battle.place, stay=battle.stay, least=battle.base_dice)]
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


class Advance(Decide[RiskWorld, Party], saved_as="risk.Advance"):
    """Into conquered land, with at least the base dice last rolled (V9), or into empty land (V49)."""

    key = "party"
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
        able = Ranks(force, None if afloat else who_stays(force, self.stay), attacking=True).as_force()
        if afloat or not world.settings.cannon_advance:
            able.pieces = [piece for piece in able.pieces if piece.kind != "cannon"]
        return able

    def applies(self, world: RiskWorld) -> bool:
        return self.able(world).strength > 0

    def instead(self, world: RiskWorld, say: Say) -> Steps:
        tidy(world, self.target, say)
        return []

    def ask(self, world: RiskWorld) -> Decision:
        return self.decision(world.asked(self.origin.owner), "advance")

    def standing_order(self, world: RiskWorld) -> Party | None:
        """If leaving even the smallest piece behind would send too few, there is nothing to choose."""
        able = self.able(world)
        smallest = 1 if able.infantry else min(piece.strength for piece in able.pieces)
        return able.everybody if able.strength - smallest < self.least else None

    def if_absent(self, world: RiskWorld) -> Party:
        return party_of_strength(self.able(world), self.least)

    def check_answer(self, world: RiskWorld, answer: Party) -> None:
        able = self.able(world)
        if answer.infantry > able.infantry or any(not able.find(id) for id in answer.pieces):
            raise RuleError("V9 V42", "Only engaged pieces advance, and cannon stay where they are.")
        if answer:
            able.chosen(answer)
        if able.part(answer).strength < (least := min(self.least, able.strength)):
            raise RuleError("V9", f"At least {least} must advance.")

    def carry_out(self, world: RiskWorld, answer: Party, say: Say) -> Steps:
        owner, origin, target = self.origin.owner, self.origin.place, self.target
        force = world.at(self.origin)
        assert force
        going = force.detach(answer)
        if say.listening:
            source = "the ship" if isinstance(force, Ship) else world.called(origin)
            deed = f"advances {describe(going)} from {source} into {world.called(target)}"
            moved = Moved(owner=owner, origin=origin, target=target, count=going.worth)
            tell(say, f"{world.name(owner)} {deed}.", "V9", moved, "detail")
        arrive(world, target, going, say)
        if isinstance(force, Ship):
            leave_ship(world, force)
        else:
            tidy(world, origin, say)
        return earn_report(world, owner, target, say) if self.conquered else []
