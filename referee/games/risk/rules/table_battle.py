"""A battle settled with miniatures, or by typing in how it ended."""

from referee.engine.battles import Army, BattleResult, Briefing, Engagement, Troops
from referee.engine.errors import RuleError
from referee.engine.narration import Say
from referee.engine.scene import border_id
from referee.engine.step import AnyStep
from referee.games.miniatures.steps import fight_on_table, type_result
from referee.games.risk.rules.actions import Steps
from referee.games.risk.rules.combat import Fallen, Ranks, next_victim, strike
from referee.games.risk.rules.commentary import army, tell_result, title
from referee.games.risk.rules.ending import finish, retreat, retreats
from referee.games.risk.rules.pieces import Force, Kind
from referee.games.risk.rules.routes import Routes
from referee.games.risk.rules.sides import (
    BattleStep,
    in_the_cold,
    note_engagement,
    ranks_of,
    sides_of,
    terms_of,
)
from referee.games.risk.world import ATTACKER, DEFENDER, Battle, RiskWorld
from referee.kit.game import trial_copy
from referee.kit.steps import GameStep

_LABELS: dict[Kind, str] = {
    "infantry": "Infantry",
    "cavalry": "Cavalry strength",
    "cannon": "Cannon strength",
    "general": "General",
}


def settle_elsewhere(world: RiskWorld, by_dice: BattleStep) -> Steps:
    """The steps that take a battle away from the dice, if its attacker has chosen that."""
    pace = world.battles[by_dice.battle].pace
    if pace not in ("table", "typed"):
        return []
    engagement = TableBattle(battle=by_dice.battle, otherwise=by_dice)
    return [fight_on_table(engagement, world) if pace == "table" else type_result(engagement)]


def _troops(battle: Battle, ranks: Ranks | None) -> list[Troops]:
    if ranks is None:
        return []
    if battle.kind == "gunnery":
        return [Troops(id="cannon", label="Cannon", count=ranks.guns, icon="cannon")]
    if battle.kind == "lane":
        return [Troops(id="infantry", label="Ships", count=ranks.infantry, icon="navy")]
    counts = {kind: sum(p.strength for p in ranks.pieces if p.kind == kind) for kind in _LABELS}
    counts["infantry"] += ranks.infantry
    return [Troops(id=kind, label=_LABELS[kind], count=n, icon=kind) for kind, n in counts.items() if n]


def _left(army: Army, losses: dict[str, int]) -> int:
    return army.strength - sum(losses.values())


def _lose(battle: Battle, ranks: Ranks, losses: dict[str, int], fallen: Fallen) -> None:
    force = ranks.force
    for kind in _LABELS:
        crew = 0
        for _ in range(losses.get(kind, 0)):
            if crew or (kind == "infantry" and ranks.infantry):
                piece, crew = None, max(0, crew - 1)
            else:
                piece = next_victim(Ranks(Force(pieces=ranks.as_force().all_of(kind))))
                if piece is None:
                    # Only the courier from a broken gun is left of it.
                    piece = next_victim(Ranks(Force(pieces=ranks.as_force().all_of("infantry"))))
                elif kind == "cannon" and battle.kind != "gunnery":
                    crew = piece.strength - 1 - bool(piece.reports)
            strike(force, piece, fallen)


class TableBattle(GameStep[RiskWorld], Engagement[RiskWorld], saved_as="risk.TableBattle"):
    battle: int
    otherwise: AnyStep

    def by_dice(self, world: RiskWorld) -> Steps:
        return [self.otherwise]

    def briefing(self, world: RiskWorld) -> Briefing:
        battle = world.battles[self.battle]
        armies, notes = [], []
        for side, post in enumerate(battle.posts):
            ranks = ranks_of(world, battle, side)
            troops = _troops(battle, ranks)
            crossed = post.role == "raiders" if battle.kind == "inside" else side == ATTACKER
            armies.append(
                Army(
                    owner=post.owner,
                    label=world.name(post.owner),
                    side="invader" if crossed else "defender",
                    troops=troops,
                    strength=sum(each.count for each in troops),
                    forces=army(battle, ranks) if ranks else "",
                    retreats={place: world.called(place) for place in retreats(world, battle, side)},
                )
            )
            if ranks and ranks.led:
                notes.append(f"{world.name(post.owner)}'s general is present.")
        if in_the_cold(world, battle):
            notes.append("An Arctic battle: the cold is against the attacker.")
        if battle.kind == "gunnery":
            notes.append("A beaten warship that doesn't break off sinks.")
        else:
            unless = " who doesn't retreat" if armies[DEFENDER].retreats else ""
            notes.append(f"A beaten defender{unless} loses everything.")
        locks = list(dict.fromkeys(post.place for post in battle.posts))
        if battle.kind == "land" and world.is_lane(*locks):
            locks.append(border_id(*locks))
        return Briefing(
            title=title(world, battle),
            place=battle.place,
            place_name=world.called(battle.place),
            locks=locks,
            armies=armies,
            notes=notes,
        )

    def as_it_ends(self, world: RiskWorld, result: BattleResult) -> BattleResult:
        battle, armies = world.battles[self.battle], self.briefing(world).armies
        if not sides_of(world, battle):
            # A correction has taken one side away, so nothing was fought.
            standing = next((side for side, army in enumerate(armies) if army.strength), None)
            return BattleResult(winner=standing, losses=[dict.fromkeys(lost, 0) for lost in result.losses])
        losses = list(result.losses)
        if result.winner is not None:
            beaten = 1 - result.winner
            if beaten not in result.retreats and (beaten == DEFENDER or battle.kind == "gunnery"):
                losses[beaten] = {troops.id: troops.count for troops in armies[beaten].troops}
        leaving = {side: way for side, way in result.retreats.items() if _left(armies[side], losses[side])}
        return BattleResult(winner=result.winner, losses=losses, retreats=leaving)

    def check_result(self, world: RiskWorld, result: BattleResult) -> None:
        if not sides_of(world, world.battles[self.battle]):
            return
        armies = self.briefing(world).armies
        left = [_left(army, lost) for army, lost in zip(armies, result.losses, strict=True)]
        if result.winner is not None and not left[result.winner]:
            raise RuleError("V96", "The winner must have something left.")
        if result.winner is None and left.count(0) == 1:
            raise RuleError("V96", f"{armies[left.index(0)].label} has nothing left, so that is no draw.")
        if result.winner in result.retreats or len(result.retreats) > 1:
            raise RuleError("V23", "Only one side retreats, and never the winner.")
        for side, way in result.retreats.items():
            if left[side] and way not in self._ways_after(world, side, result.losses[side]):
                raise RuleError("V24", f"After those losses, {world.called(way)} is out of range.")

    def _ways_after(self, world: RiskWorld, side: int, losses: dict[str, int]) -> Routes:
        """Lost chips shorten the raiders' range."""
        trial = trial_copy(world)
        battle = trial.battles[self.battle]
        ranks = ranks_of(trial, battle, side)
        assert ranks
        _lose(battle, ranks, losses, {})
        return retreats(trial, battle, side)

    def apply_result(self, world: RiskWorld, result: BattleResult, say: Say) -> Steps:
        battle = world.battles[self.battle]
        if not (sides := sides_of(world, battle)):
            return finish(world, self.battle, say)
        battle.exchanges += 1
        note_engagement(battle, terms_of(world, battle), sides[ATTACKER])
        for ranks, losses, fallen in zip(sides, result.losses, battle.fallen, strict=True):
            _lose(battle, ranks, losses, fallen)
        beaten = None if result.winner is None else 1 - result.winner
        tell_result(world, battle, beaten, say, drawn=beaten is None)
        if result.retreats:
            side = min(result.retreats)
            return retreat(world, self.battle, side, result.retreats[side], say)
        return finish(world, self.battle, say, beaten=beaten)
