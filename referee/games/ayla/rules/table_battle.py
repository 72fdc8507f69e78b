"""A battle settled away from the dice: fought with miniatures, or typed in."""

from typing import Literal

from referee.engine.battles import Army, BattleResult, Briefing, Engagement, Troops
from referee.engine.errors import RuleError
from referee.engine.narration import Say
from referee.engine.scene import border_id
from referee.engine.step import AnyStep
from referee.engine.words import sentence, signed
from referee.games.ayla.rules.aftermath import conclude, escaping, refuges, way_back
from referee.games.ayla.rules.roster import Roster
from referee.games.ayla.rules.stands import Kind, described
from referee.games.ayla.world import AylaWorld, Steps
from referee.kit.steps import GameStep

Settled = Literal["dice", "table", "typed"]


def battle_title(world: AylaWorld, place: str) -> str:
    return f"{'Battle' if place in world.provinces else 'Ambush'} {world.at(place)}"


def _troops(roster: Roster, stands: list[Kind]) -> list[Troops]:
    """Each stand takes its own hits, so that any result can be entered exactly."""
    troops = []
    for index, kind in enumerate(stands):
        nth = f" {stands[: index + 1].count(kind)}" if stands.count(kind) > 1 else ""
        label = f"{sentence(kind)}{nth}: hits taken"
        troops.append(Troops(id=str(index), label=label, count=roster.steps[kind], icon=roster.icon[kind]))
    return troops


def _reduced(roster: Roster, stands: list[Kind], losses: dict[str, int]) -> dict[str, Kind]:
    """What each stand that is left has become, by its id."""
    return {
        str(index): roster.decline(kind)[hits]
        for index, kind in enumerate(stands)
        if (hits := losses.get(str(index), 0)) < roster.steps[kind]
    }


def _leaver(result: BattleResult) -> int:
    """The beaten side or, in a draw, the attacker."""
    return 1 if result.winner == 0 else 0


class TableBattle(GameStep[AylaWorld], Engagement[AylaWorld], saved_as="ayla.TableBattle"):
    place: str
    rolled: AnyStep
    """The step that takes over if the table game is called off."""

    def by_dice(self, world: AylaWorld) -> Steps:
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
                troops=_troops(world.roster, forces[index]),
                forces=described(forces[index]),
                strength=world.roster.worth(forces[index]),
                retreats={way: world.called(way) for way in self._ways_out(world)[index]},
                chooses_in_a_draw=False,
            )
            for index, owner in enumerate(owners)
        ]
        notes = []
        if ambush and not battle.rounds:
            notes.append(f"Ambush: {world.name(owners[0])} catches {world.name(owners[1])} on the march.")
        notes += [
            f"{world.name(owner)} leads the warriors of Ito, who fight better than others."
            for owner in owners
            if owner in world.realms and world.realms[owner].ito
        ]
        for owner in owners:
            if hits := world.bonus(owner).hits:
                notes.append(f"{world.name(owner)}'s kingdom has {signed(hits)} to hit, on a d10.")
        for kind in sorted(world.roster.fixed.intersection(forces[1])):
            notes.append(f"{sentence(kind)} can't retreat: they are lost with the field.")
        for owner in owners:
            if owner not in world.realms:
                notes.append(f"{world.name(owner)} never retreat: beaten, all are lost.")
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
        if winner is not None and not _reduced(
            world.roster, self._forces(world)[winner], result.losses[winner]
        ):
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
        left = _reduced(world.roster, stands, losses[leaver])
        # The attackers' own places are kept for them, and are theirs to take again.
        kept = len(stands) if leaver == 0 else 0
        getting_away = escaping(world, list(left.values()), way, kept) if way else []
        retreats = {leaver: way} if way and getting_away else {}
        for stand, kind in left.items():
            if kind in getting_away:
                getting_away.remove(kind)
            else:
                losses[leaver][stand] = world.roster.steps[stands[int(stand)]]
        return BattleResult(winner=result.winner, losses=losses, retreats=retreats)

    def apply_result(self, world: AylaWorld, result: BattleResult, say: Say) -> Steps:
        battle, leaver = world.battles[self.place], _leaver(result)
        attackers, defenders = (
            sorted(_reduced(world.roster, stands, lost).values())
            for stands, lost in zip(self._forces(world), result.losses, strict=True)
        )
        battle.stands = attackers
        battle.rounds += 1
        world.replace(self.place, defenders)
        refuge, drawn = result.retreats.get(leaver), result.winner is None
        conclude(world, self.place, say, "defender" if leaver else "attacker", refuge, drawn=drawn)
        return []
