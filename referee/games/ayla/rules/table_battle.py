"""A battle settled away from the dice: fought with miniatures, or typed in."""

from typing import Literal

from referee.engine.battles import Army, BattleResult, Briefing, Engagement, Troops
from referee.engine.errors import RuleError
from referee.engine.narration import Say
from referee.engine.scene import Scene, border_id
from referee.engine.step import AnyStep, Step
from referee.engine.world import OUTLAWS
from referee.games.ayla.rules.aftermath import conclude, escaping, refuges, way_back
from referee.games.ayla.rules.stands import ICONS, PIKES, REDUCED, STEPS, Kind, described
from referee.games.ayla.screens.panels import battle_title
from referee.games.ayla.screens.view import scene_of
from referee.games.ayla.world import AylaWorld
from referee.games.miniatures.steps import fight_on_table, type_result

Settled = Literal["dice", "table", "typed"]


def away_from_the_dice(
    world: AylaWorld, place: str, how: Settled, by_dice: Step[AylaWorld]
) -> Step[AylaWorld]:
    battle = TableBattle(place=place, rolled=by_dice)
    return fight_on_table(battle, world) if how == "table" else type_result(battle)


def _troops(stands: list[Kind]) -> list[Troops]:
    """Each stand takes its own hits, so that any result can be entered exactly."""
    troops = []
    for index, kind in enumerate(stands):
        nth = f" {stands[: index + 1].count(kind)}" if stands.count(kind) > 1 else ""
        label = f"{kind.capitalize()}{nth}: hits taken"
        troops.append(Troops(id=str(index), label=label, count=STEPS[kind], icon=ICONS[kind]))
    return troops


def _reduced(stands: list[Kind], losses: dict[str, int]) -> dict[str, Kind]:
    """What each stand that is left has become, by its id."""
    left: dict[str, Kind] = {}
    for index, kind in enumerate(stands):
        if (lost := losses.get(str(index), 0)) < STEPS[kind]:
            for _ in range(lost):
                kind = REDUCED[kind]
            left[str(index)] = kind
    return left


def _left(stands: list[Kind], losses: dict[str, int]) -> list[Kind]:
    return sorted(_reduced(stands, losses).values())


def _leaver(result: BattleResult) -> int:
    """The beaten side or, in a draw, the attacker."""
    return 1 if result.winner == 0 else 0


class TableBattle(Engagement[AylaWorld], saved_as="ayla.TableBattle"):
    place: str
    rolled: AnyStep
    """The step that takes over if the table game is called off."""

    def scene(self, world: AylaWorld) -> Scene:
        return scene_of(world)

    def by_dice(self, world: AylaWorld) -> list[Step[AylaWorld]]:
        return [self.rolled]

    def _forces(self, world: AylaWorld) -> tuple[list[Kind], list[Kind]]:
        return world.battles[self.place].stands, world.stands_at(self.place)

    def _ways_out(self, world: AylaWorld) -> tuple[list[str], list[str]]:
        back = way_back(world, self.place)
        # The roomiest first, since that is the one that the form starts with.
        return [back] if back else [], sorted(refuges(world, self.place), key=world.room, reverse=True)

    def briefing(self, world: AylaWorld) -> Briefing:
        place, battle = self.place, world.battles[self.place]
        owners, forces = (battle.attacker, world.holder(place)), self._forces(world)
        ambush = place not in world.provinces
        armies = [
            Army(
                owner=owner,
                label=world.name(owner),
                # In an ambush it is the hung force that was crossing the border.
                side="invader" if (index == 0) != ambush else "defender",
                troops=_troops(forces[index]),
                forces=described(forces[index]),
                strength=world.settings.worth(forces[index]),
                retreats={way: world.called(way) for way in self._ways_out(world)[index]},
                chooses_in_a_draw=False,
            )
            for index, owner in enumerate(owners)
        ]
        notes = []
        if ambush and not battle.rounds:
            notes.append(f"Ambush: {world.side(owners[0])} catches {world.side(owners[1])} on the march.")
        notes += [
            f"{world.name(owner)} leads the warriors of Ito, who fight better than others."
            for owner in owners
            if owner in world.realms and world.realms[owner].ito
        ]
        if PIKES in forces[1]:
            notes.append("Pikes can't retreat: they are lost with the field.")
        if any(owner not in world.realms for owner in owners):
            notes.append(
                f"{'Outlaws' if OUTLAWS in owners else 'Neutrals'} never retreat: beaten, all are lost."
            )
        locks = [place, battle.origin] if battle.origin else [place]
        if battle.origin and not ambush:
            locks.append(border_id(battle.origin, place))
        return Briefing(
            title=battle_title(world, place),
            place=place,
            place_name=world.board.called(place),
            locks=locks,
            armies=armies,
            notes=notes,
        )

    def check_result(self, world: AylaWorld, result: BattleResult) -> None:
        winner = result.winner
        if winner is not None and not _left(self._forces(world)[winner], result.losses[winner]):
            raise RuleError("Y12", "A side with no stands left can't hold the field. Call it a draw.")
        for index, way in result.retreats.items():
            if index != _leaver(result):
                raise RuleError("Y38", "Only the beaten side retreats or, in a draw, the attacker.")
            if way not in self._ways_out(world)[index]:
                raise RuleError("Y11", "That retreat is not open.")

    def as_it_ends(self, world: AylaWorld, result: BattleResult) -> BattleResult:
        leaver, losses = _leaver(result), [dict(lost) for lost in result.losses]
        way = way_back(world, self.place) if result.winner is None else result.retreats.get(leaver)
        stands = self._forces(world)[leaver]
        left = _reduced(stands, losses[leaver])
        # The attackers' own places are kept for them, and are theirs to take again.
        kept = len(stands) if leaver == 0 else 0
        getting_away = escaping(world, list(left.values()), way, kept) if way else []
        retreats = {leaver: way} if way and getting_away else {}
        for stand, kind in left.items():
            if kind in getting_away:
                getting_away.remove(kind)
            else:
                losses[leaver][stand] = STEPS[stands[int(stand)]]
        return BattleResult(winner=result.winner, losses=losses, retreats=retreats)

    def apply_result(self, world: AylaWorld, result: BattleResult, say: Say) -> list[Step[AylaWorld]]:
        battle, leaver = world.battles[self.place], _leaver(result)
        attackers, defenders = map(_left, self._forces(world), result.losses)
        battle.stands, battle.rounds = attackers, battle.rounds + 1
        world.replace(self.place, defenders)
        refuge, drawn = result.retreats.get(leaver), result.winner is None
        conclude(world, self.place, say, "defender" if leaver else "attacker", refuge, drawn=drawn)
        return []
