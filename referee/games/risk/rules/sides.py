"""The two sides of a battle as they stand now, and the terms on which they fight."""

from dataclasses import replace

from referee.engine.blocks import Block, Dice, Forecast, Row, Text
from referee.engine.dice import D6, Throw
from referee.engine.odds import Odds
from referee.engine.step import Step
from referee.engine.words import counted
from referee.games.risk.odds import Garrison, battle_odds, gunnery_odds
from referee.games.risk.rules.armies import describe
from referee.games.risk.rules.combat import CHASE, GUNNERY, First, Ranks, Terms, terms
from referee.games.risk.rules.pieces import INFANTRYMAN, Force
from referee.games.risk.world import ATTACKER, DEFENDER, Battle, RiskWorld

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


def can_stay(force: Force, stay: int | None) -> bool:
    if stay == INFANTRYMAN:
        return force.infantry > 0
    return any(piece.id == stay for piece in force.ready)


def ranks_of(world: RiskWorld, battle: Battle, side: int) -> Ranks | None:
    force = world.at(battle.posts[side])
    if force is None:
        return None
    if side == DEFENDER:
        return Ranks(force)
    if battle.kind != "land" or not world.campaign:
        return Ranks(force, attacking=True)
    return Ranks(force, battle.stay if can_stay(force, battle.stay) else usual_stay(force), attacking=True)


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


def title(world: RiskWorld, battle: Battle) -> str:
    where = world.called(battle.place)
    if not world.campaign:
        return "The battle"
    names = {"landing": "The landing in", "lane": "The fight for the lane", "inside": "The raid in"}
    at_sea = battle.kind in ("gunnery", "chase")
    return f"{'The action in the' if at_sea else names.get(battle.kind, 'The battle for')} {where}"


def army(battle: Battle, ranks: Ranks) -> str:
    return counted(ranks.infantry, "ship") if battle.kind == "lane" else describe(ranks.as_force())


def line_up(world: RiskWorld, battle: Battle, sides: Sides) -> list[Block]:
    """Who fights, and with what dice."""
    ground = terms_of(world, battle)
    blocks: list[Block] = []
    for side, (ranks, dice) in enumerate(zip(sides, dice_of(ground, sides), strict=False)):
        base = min(ground.base_dice[side], ranks.strength)
        parts = [f"{base} for its strength"] if base else []
        parts += [f"{dice - base} for its cannon"] if dice > base else []
        bonus = f" +{world.settings.general_bonus}" if ranks.led else ""
        blocks.append(
            Row(
                f"{world.name(ranks.force.owner)}: {fighting(battle, ranks)}",
                counted(dice, "die", "dice") + bonus,
                army(battle, ranks),
                icon="shield" if side else "swords",
                owner=ranks.force.owner,
                rule={"gunnery": "96", "chase": "90", "lane": "V75"}.get(battle.kind, "V37"),
                why=f"{counted(dice, 'die', 'dice')}: {' and '.join(parts)}."
                + (" The general adds to the best of them, or rerolls one." if ranks.led else ""),
            )
        )
    if in_the_cold(world, battle):
        most = counted(ground.base_dice[ATTACKER], "base die", "base dice")
        text = f"Arctic: {most} at most, and each lost pair costs the attacker {ground.attacker_loss}."
        blocks.append(Text(text, "warning", rule="49 50"))
    return blocks


def forecast(world: RiskWorld, battle: Battle, sides: Sides) -> Forecast:
    ground, bonus = terms_of(world, battle), world.settings.general_bonus
    attacker, defender = (post.owner for post in battle.posts)
    if battle.kind == "gunnery":
        return Forecast(attacker, defender, lambda: gunnery_odds(sides, bonus))
    garrison = garrison_of(world, battle)
    unaided = " Riders are not counted." if _horse_elsewhere(world, battle) else ""

    def work_out() -> Odds:
        odds = battle_odds(sides, ground, bonus, garrison)
        return replace(odds, policy=odds.policy + unaided)

    return Forecast(attacker, defender, work_out)


def _horse_elsewhere(world: RiskWorld, battle: Battle) -> bool:
    """Whether a side that riders can join has any who are not in the battle."""
    return any(
        piece.mounted
        for post in battle.posts
        if post.role in ("garrison", "raiders")
        for place, land in world.lands.items()
        if land.owner == post.owner and place != post.place and land.figures > 1
        for piece in land.pieces
    )


def throws(world: RiskWorld, battle: Battle) -> list[Throw]:
    """The last exchange's dice."""
    return [
        Throw(owner=post.owner, label=world.name(post.owner), die=D6, faces=sorted(faces, reverse=True))
        for post, faces in zip(battle.posts, battle.faces, strict=False)
    ]


class BattleStep(Step[RiskWorld]):
    """A step within a battle. A correction may end the battle under it, and it then does nothing."""

    battle: int

    def live(self, world: RiskWorld) -> tuple[Battle, Sides] | None:
        battle = world.battles.get(self.battle)
        sides = battle and sides_of(world, battle)
        return (battle, sides) if battle and sides else None

    def in_hand(self, world: RiskWorld) -> tuple[Battle, Sides]:
        """For use while the step has something to ask."""
        found = self.live(world)
        assert found
        return found

    def shows(self, world: RiskWorld) -> list[Block]:
        if not (found := self.live(world)):
            return []
        battle, sides = found
        blocks: list[Block] = [Text(title(world, battle), "heading"), *line_up(world, battle, sides)]
        return [*blocks, Dice(throws(world, battle))] if battle.faces else blocks
