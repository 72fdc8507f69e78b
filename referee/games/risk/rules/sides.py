"""The two sides of a battle as they stand now, and the terms on which they fight."""

from referee.games.risk.rules.combat import CHASE, GUNNERY, First, Ranks, Terms, terms
from referee.games.risk.rules.odds import Garrison
from referee.games.risk.rules.pieces import INFANTRYMAN, Force
from referee.games.risk.world import ATTACKER, DEFENDER, Battle, RiskWorld
from referee.kit.steps import GameStep

Sides = tuple[Ranks, Ranks]


def usual_stay(force: Force) -> int | None:
    """The piece least missed in an attack. A general on his own leaves nobody behind (60)."""
    ready = force.ready
    if spent := next((piece for piece in ready if piece.fired == "long"), None):
        return spent.id
    if force.infantry:
        return INFANTRYMAN
    if not ready or (len(ready) == 1 and ready[0].kind == "general"):
        return None
    return min(ready, key=lambda piece: (piece.strength, piece.kind == "general")).id


def who_stays(force: Force, named: int | None) -> int | None:
    """The piece that was named to stay behind (V9), for as long as it can."""
    return named if force.has_ready(named) else usual_stay(force)


def ranks_of(world: RiskWorld, battle: Battle, side: int) -> Ranks | None:
    force = world.at(battle.posts[side])
    if force is None:
        return None
    if side == DEFENDER:
        return Ranks(force)
    if battle.kind != "land" or not world.on_a_map:
        return Ranks(force, attacking=True)
    return Ranks(force, who_stays(force, battle.stay), attacking=True)


def fighting(battle: Battle, ranks: Ranks | None) -> int:
    """What a side has left to lose: guns in a duel at sea, and otherwise strength."""
    if ranks is None:
        return 0
    return ranks.guns if battle.kind == "gunnery" else ranks.strength


def fights_on(battle: Battle, attack: Ranks) -> bool:
    """Whether the attacker has said to go on, and is not yet down to its stop."""
    return battle.pace == "on" and fighting(battle, attack) > battle.stop_at


def sides_of(world: RiskWorld, battle: Battle) -> Sides | None:
    """None once either side has nothing to fight with."""
    attack, defence = ranks_of(world, battle, ATTACKER), ranks_of(world, battle, DEFENDER)
    if attack and defence and fighting(battle, attack) and fighting(battle, defence):
        return attack, defence
    return None


def in_the_cold(world: RiskWorld, battle: Battle) -> bool:
    if battle.kind not in ("land", "landing"):
        return False
    ruling = world.settings.arctic_battles
    into, out_of = world.cold(battle.place), world.cold(battle.posts[ATTACKER].place)
    return (into and ruling != "out of") or (out_of and ruling != "into")


def terms_of(world: RiskWorld, battle: Battle) -> Terms:
    if battle.kind in ("gunnery", "chase"):
        return GUNNERY if battle.kind == "gunnery" else CHASE
    at_home = battle.kind == "inside" and battle.posts[ATTACKER].role == "garrison"
    return terms(world.settings, arctic=in_the_cold(world, battle), guns_on_raiders=at_home)


def first_to_fall(world: RiskWorld, owner: str) -> First:
    horse_first = world.settings.owner_picks_losses and world.orders_of(owner).losses == "cavalry"
    return "cavalry" if horse_first else "infantry"


def garrison_of(world: RiskWorld, battle: Battle) -> Garrison | None:
    """The side that can be forced out, in a fight inside a raided territory."""
    if battle.kind != "inside":
        return None
    side = ATTACKER if battle.posts[ATTACKER].role == "garrison" else DEFENDER
    return Garrison(side, world.settings.retreat_needs_a_loss, first_to_fall(world, battle.posts[side].owner))


def dice_of(ground: Terms, sides: Sides) -> tuple[int, int, int]:
    """The attacker's dice, the defender's, and how many pairs are compared (V37, V85)."""
    attack, reach = ground.dice(ATTACKER, sides[ATTACKER].strength, sides[ATTACKER].guns)
    defence, their_reach = ground.dice(DEFENDER, sides[DEFENDER].strength, sides[DEFENDER].guns)
    return attack, defence, min(reach, their_reach)


def note_engagement(battle: Battle, ground: Terms, attack: Ranks) -> None:
    """For the advance: who has stayed behind, and the base dice last rolled (V9)."""
    battle.stay = attack.stay
    battle.base_dice = min(ground.base_dice[ATTACKER], attack.strength)


def bonuses_of(world: RiskWorld, sides: Sides) -> list[int]:
    """What each side's general adds to its best die (57)."""
    return [world.settings.general_bonus if ranks.led else 0 for ranks in sides]


class BattleStep(GameStep[RiskWorld]):
    """A step within a battle. It applies while both sides stand, which a correction may change."""

    battle: int

    def applies(self, world: RiskWorld) -> bool:
        battle = world.battles.get(self.battle)
        return battle is not None and sides_of(world, battle) is not None

    def threatens(self, world: RiskWorld, seat: str) -> str:
        if not BattleStep.applies(self, world) or seat != self.owner(world, DEFENDER):
            return ""
        attacker, place = world.name(self.owner(world, ATTACKER)), world.battles[self.battle].place
        return f"Under attack in {world.called(place)}, by {attacker}."

    def in_hand(self, world: RiskWorld) -> tuple[Battle, Sides]:
        battle = world.battles[self.battle]
        attack, defence = ranks_of(world, battle, ATTACKER), ranks_of(world, battle, DEFENDER)
        assert attack and defence
        return battle, (attack, defence)

    def owner(self, world: RiskWorld, side: int) -> str:
        return world.battles[self.battle].posts[side].owner
