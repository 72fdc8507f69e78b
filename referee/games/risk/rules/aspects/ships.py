"""Ships: loading, sailing, unloading, and what happens when two meet (86 to 99)."""

from typing import Literal

from referee.engine.asks import Decision
from referee.engine.errors import RuleError
from referee.engine.events import Moved
from referee.engine.narration import Say
from referee.engine.world import Units
from referee.games.risk.rules.actions import Action, Steps, own_land, room_for, switched_on, unlocked
from referee.games.risk.rules.armies import describe, tell
from referee.games.risk.rules.attacks import check_no_raid, check_not_sailed, warships_against
from referee.games.risk.rules.battle import open_battle
from referee.games.risk.rules.ending import leave_ship, put_ashore
from referee.games.risk.rules.fortification import check_fresh, check_holder
from referee.games.risk.rules.pieces import Party
from referee.games.risk.rules.routes import coasts_of, oceans_beside, oceans_of
from referee.games.risk.world import Battle, Pace, RiskWorld, Ship, post_of
from referee.kit.steps import Decide


def own_ship(world: RiskWorld) -> Ship:
    if (ship := world.ships.get(world.now.seat)) is None:
        raise RuleError("86", "Your ship is off the board until you load it.")
    unlocked(world, ship.ocean)
    return ship


def quarry_of(world: RiskWorld, ship: Ship | None) -> list[Ship]:
    """The ships that a warship can attack: any other in its ocean that hasn't just escaped (94, V83)."""
    if ship is None or not ship.armed or world.locked(ship.ocean):
        return []
    return [o for o in world.ships.values() if o is not ship and o.ocean == ship.ocean and not o.safe]


def sea_battle(warship: Ship, other: Ship) -> Battle:
    posts = [post_of(warship, warship.ocean), post_of(other, other.ocean)]
    return Battle(kind="gunnery" if other.armed else "chase", posts=posts)


class Hunt(Action):
    do: Literal["hunt"] = "hunt"
    enemy: str
    pace: Pace = "once"
    stop_at: Units = 0

    def battle(self, world: RiskWorld) -> Battle:
        battle = sea_battle(world.ships[world.now.seat], world.ships[self.enemy])
        if battle.kind == "gunnery":
            battle.pace, battle.stop_at = self.pace, self.stop_at
        return battle

    def check(self, world: RiskWorld) -> None:
        ship, enemy = own_ship(world), world.ships.get(self.enemy)
        if not ship.armed:
            raise RuleError("89", "A ship without cannon can't attack another.")
        if enemy is None or enemy is ship or enemy.ocean != ship.ocean:
            raise RuleError("94", "There is no such ship in your ocean.")
        if enemy.safe:
            raise RuleError("V83", "That ship has escaped, and is safe until its next turn is over.")
        check_not_sailed(world)
        check_no_raid(world, ship.ocean)

    def carry_out(self, world: RiskWorld, say: Say) -> Steps:
        seat, ocean = world.now.seat, world.ships[world.now.seat].ocean
        world.now.gave_battle = True
        world.now.attacked.append(ocean)
        hunter, enemy = world.name(seat), world.name(self.enemy)
        text = f"{hunter}'s warship attacks {enemy}'s ship in the {world.called(ocean)}."
        say(text, rule="94", seats=[seat, self.enemy], places=[ocean])
        return [*open_battle(world, self.battle(world)), Encounter(ocean=ocean, entering=False)]


def _check_in_port(world: RiskWorld) -> None:
    if world.now.sailing == "lost":
        raise RuleError("V78", "Your ship can be loaded again next turn.")
    if world.now.sailing == "sailed":
        raise RuleError("V80", "A ship sails or handles cargo in one turn, but not both.")


class Load(Action):
    """Launch the ship, or top it up from a coast of its ocean."""

    do: Literal["load"] = "load"
    origin: str
    ocean: str
    party: Party

    def check(self, world: RiskWorld) -> None:
        switched_on(world.settings.ships, "86", "ships")
        land, ship = own_land(world, self.origin, "86"), world.ships.get(world.now.seat)
        if self.ocean not in oceans_of(world, self.origin):
            raise RuleError("86", f"{world.called(self.origin)} has no coast on that ocean.")
        if ship and ship.ocean != self.ocean:
            raise RuleError("V78", f"Your one ship is in the {world.called(ship.ocean)}.")
        unlocked(world, self.ocean)
        _check_in_port(world)
        pieces = check_fresh(world, land, self.party)
        if any(piece.state == "down" for piece in pieces):
            raise RuleError("V80", "A cannon that has started a move can't be loaded.")
        check_holder(world, self.origin, self.party.infantry, pieces, "86")
        room_for(ship, land.part(self.party).worth)

    def carry_out(self, world: RiskWorld, say: Say) -> Steps:
        seat, going = world.now.seat, world.lands[self.origin].detach(self.party)
        launched = seat not in world.ships
        ship = world.ships.setdefault(seat, Ship(owner=seat, ocean=self.ocean, came_from=self.origin))
        going.marched = going.infantry
        for piece in going.pieces:
            piece.halt()
            # A gun that has fired a long shot still serves in a fight that the launch forces (V79).
            piece.fired = ""
        ship.join(going)
        if ship.armed:
            ship.safe = 0
        world.now.sailing = "sailed" if launched else "in port"
        port, ocean, who = world.called(self.origin), world.called(self.ocean), describe(going)
        deed = f"takes {who} aboard from {port}"
        if launched:
            deed = f"puts out from {port} into the {ocean} with {who}"
        moved = Moved(owner=seat, origin=self.origin, target=self.ocean, count=going.worth)
        tell(say, f"{world.name(seat)} {deed}.", "86", moved)
        return [Encounter(ocean=self.ocean)] if launched else []


class Unload(Action):
    do: Literal["unload"] = "unload"
    target: str
    party: Party

    def check(self, world: RiskWorld) -> None:
        ship, land = own_ship(world), world.land(self.target)
        unlocked(world, self.target)
        if self.target not in coasts_of(world, ship.ocean) or land.owner not in ("", ship.owner):
            raise RuleError("88", "A ship unloads on a friendly or empty coast of its ocean.")
        _check_in_port(world)
        pieces = check_fresh(world, ship, self.party)
        if not land.owner and not self.party.infantry and all(piece.kind == "cannon" for piece in pieces):
            raise RuleError("V89", "Cannon that have just landed can't hold empty land by themselves.")
        room_for(land, ship.part(self.party).worth)

    def carry_out(self, world: RiskWorld, say: Say) -> None:
        ship, seat = own_ship(world), world.now.seat
        going = ship.detach(self.party)
        world.now.sailing = "in port"
        moved = Moved(owner=seat, origin=ship.ocean, target=self.target, count=going.worth)
        tell(say, f"{world.name(seat)} lands {describe(going)} in {world.called(self.target)}.", "88", moved)
        put_ashore(world, self.target, going, say)
        leave_ship(world, ship)


class Sail(Action):
    do: Literal["sail"] = "sail"
    ocean: str

    def check(self, world: RiskWorld) -> None:
        if self.ocean not in oceans_beside(world, own_ship(world).ocean):
            raise RuleError("V79", "A ship sails to an ocean that touches its own.")
        unlocked(world, self.ocean)
        if world.now.sailing:
            raise RuleError("V79 V80", "Your ship has made its move for this turn.")

    def carry_out(self, world: RiskWorld, say: Say) -> Steps:
        ship, seat = own_ship(world), world.now.seat
        ship.came_from, ship.ocean = ship.ocean, self.ocean
        ship.safe = 0
        world.now.sailing = "sailed"
        moved = Moved(owner=seat, origin=ship.came_from, target=self.ocean, count=ship.worth)
        tell(say, f"{world.name(seat)}'s ship sails into the {world.called(self.ocean)}.", "V79", moved)
        return [Encounter(ocean=self.ocean)]


class Encounter(Decide[RiskWorld, str], saved_as="risk.Encounter"):
    """A ship that enters an ocean meets each warship there, one at a time (90, 95, V82, V86).

    One that has broken off into another ocean meets those there, and can't break off again (V87).
    """

    key = "enemy"
    ocean: str
    entering: bool = True
    met: list[str] = []
    fled: bool = False

    def enemies(self, world: RiskWorld) -> list[str]:
        ship = world.ships.get(world.now.seat)
        if ship is None or ship.ocean != self.ocean or not self.entering:
            return []
        return [other.owner for other in warships_against(world, ship) if other.owner not in self.met]

    def waits(self, world: RiskWorld) -> bool:
        """For a duel on the table, if another would follow its victory or its retreat."""
        ship = world.ships.get(world.now.seat)
        if ship is None or ship.ocean != self.ocean or not world.locked(self.ocean):
            return False
        behind = any(other.armed and other.ocean == ship.came_from for other in world.ships.values())
        return bool(self.enemies(world)) or (behind and not self.fled)

    def applies(self, world: RiskWorld) -> bool:
        return bool(self.enemies(world))

    def instead(self, world: RiskWorld, say: Say) -> Steps:
        ship = world.ships.get(world.now.seat)
        return [Encounter(ocean=ship.ocean, fled=True)] if ship and ship.ocean != self.ocean else []

    def ask(self, world: RiskWorld) -> Decision:
        return self.decision(world.now.seat, "choice of enemy")

    def standing_order(self, world: RiskWorld) -> str | None:
        """Only a warship chooses the order (V86)."""
        chooses = len(self.enemies(world)) > 1 and world.ships[world.now.seat].armed
        return None if chooses else self.if_absent(world)

    def if_absent(self, world: RiskWorld) -> str:
        return self.enemies(world)[0]

    def check_answer(self, world: RiskWorld, answer: str) -> None:
        if answer not in self.enemies(world):
            raise RuleError("V86", "Choose one of the warships in this ocean.")

    def carry_out(self, world: RiskWorld, answer: str, say: Say) -> Steps:
        ship, enemy = world.ships[world.now.seat], world.ships[answer]
        battle = sea_battle(ship, enemy) if ship.armed else sea_battle(enemy, ship)
        battle.may_break_off = not self.fled
        world.now.gave_battle = True
        text = f"{world.name(enemy.owner)}'s warship bars the way in the {world.called(self.ocean)}."
        say(text, rule="95" if ship.armed else "90", seats=[enemy.owner, ship.owner], places=[self.ocean])
        self.met.append(enemy.owner)
        return [*open_battle(world, battle, forced=True), self]


def must_give_battle(world: RiskWorld) -> list[Ship]:
    """A warship that has neither attacked nor left can't stay beside an enemy (94, V86)."""
    if world.now.gave_battle or world.now.sailing == "sailed":
        return []
    return quarry_of(world, world.ships.get(world.now.seat))


def give_battle(world: RiskWorld, say: Say) -> Steps:
    """Ending the turn there is choosing to fight (V94)."""
    if not (enemies := must_give_battle(world)):
        return []
    ship = world.ships[world.now.seat]
    world.now.gave_battle = True
    text = f"{world.name(ship.owner)}'s warship has stayed beside an enemy, so it must fight."
    say(text, rule="V86 V94", seats=[ship.owner, enemies[0].owner], places=[ship.ocean])
    battle = open_battle(world, sea_battle(ship, enemies[0]), forced=True)
    return [*battle, Encounter(ocean=ship.ocean, entering=False)]
