"""World unrest, and the desertion that comes of it."""

from referee.engine.asks import Answers, Ask, Draw, Roll
from referee.engine.blocks import Block, Row
from referee.engine.dice import D10, D100, Outcomes, Pool, Rolled, Throw
from referee.engine.events import Lost, Noted
from referee.engine.narration import Say
from referee.engine.step import Step
from referee.engine.world import GM, NEUTRAL
from referee.games.ayla.rules.rolls import all_roll, outcomes_by
from referee.games.ayla.rules.stands import Kind
from referee.games.ayla.screens.panels import up_to
from referee.games.ayla.settings import WORST_UNREST, AylaSettings
from referee.games.ayla.world import AylaWorld, kingdoms

DESERTERS = ("Nobody deserts", "One deserts", "Two desert")


def next_level(settings: AylaSettings, level: int, gifts: int, face: int) -> int:
    """
    >>> [next_level(AylaSettings(), 2, 20, face) for face in (30, 31, 70, 71)]
    [1, 2, 2, 3]
    """
    if level == WORST_UNREST:
        return settings.unrest_after_worst
    if face - gifts >= settings.unrest_rises:
        return level + 1
    return max(level - 1, 1) if face - gifts <= settings.unrest_falls else level


def rise_chance(settings: AylaSettings, gifts: int) -> float:
    return max(101 - settings.unrest_rises - gifts, 0) / 100


def deserters(settings: AylaSettings, level: int, face: int) -> int:
    return 2 if face <= settings.two_desert[level - 1] else int(face <= settings.one_deserts[level - 1])


def is_troubled(settings: AylaSettings, level: int) -> bool:
    return deserters(settings, level, 1) > 0


def desertion_table(settings: AylaSettings, level: int) -> str:
    if not is_troubled(settings, level):
        return f"At level {level} nobody deserts."
    two, one = settings.two_desert[level - 1], settings.one_deserts[level - 1]
    parts = [f"two desert on {up_to(two)}"] if two else []
    if one > two:
        parts.append(f"one deserts on {two + 1}{f'–{one}' * (one > two + 1)}")
    return f"At level {level}, {' and '.join(parts)} of a d10."


def unrest_pool() -> Pool:
    return Pool(GM, "Unrest", D100, 1, "unrest")


def level_change(was: int, now: int) -> str:
    return f"{'rises to' if now > was else 'falls to' if now < was else 'stays at'} {now}"


def unrest_outcomes(settings: AylaSettings, level: int, gifts: int) -> list[Outcomes]:
    return outcomes_by(
        [unrest_pool()],
        lambda pool, face: level_change(level, next_level(settings, level, gifts, face)).capitalize(),
    )


def stir(settings: AylaSettings, level: int, gifts: int, rolled: Rolled | None, say: Say) -> int:
    """The new level of unrest, announced."""
    now = next_level(settings, level, gifts, rolled.face if rolled else 0)
    if not say.listening:
        return now
    why, chance = f"After a turn at {WORST_UNREST} it drops, with no roll.", None
    if rolled:
        why = f"It rises from {settings.unrest_rises}, and falls on {settings.unrest_falls} or less."
        if rolled.source != "result":
            why = f"{rolled.face} − {gifts} in gifts = {rolled.face - gifts}. {why}"
        chance = sum(next_level(settings, level, gifts, face) == now for face in D100.faces) / 100
    say(
        f"{f'Gifts come to {gifts} gold. ' * bool(gifts)}Unrest {level_change(level, now)}.",
        depth="headline" if now == WORST_UNREST else "event",
        rule="Y32",
        why=why,
        event=Noted(kind="unrest"),
        dice=rolled or (),
        chance=chance,
    )
    return now


def tell_of_desertion(
    settings: AylaSettings, level: int, throw: Throw, say: Say, to: str | None = None
) -> None:
    count = deserters(settings, level, throw.faces[0])
    say(
        f"{throw.label}: {DESERTERS[count].lower()}.",
        depth="detail",
        to=to,
        until_end=True,
        rule="Y33",
        why=desertion_table(settings, level),
        seats=[throw.owner] * (throw.owner != NEUTRAL),
        dice=[throw],
        chance=sum(deserters(settings, level, face) == count for face in D10.faces) / 10,
    )


class Unrest(Step[AylaWorld], saved_as="ayla.Unrest"):
    gifts: int = 0

    def asks(self, world: AylaWorld) -> dict[str, Ask]:
        return {} if world.unrest == WORST_UNREST else {"unrest": Roll(GM, "unrest", [unrest_pool()])}

    def outcomes(self, world: AylaWorld, key: str) -> list[Outcomes]:
        return unrest_outcomes(world.settings, world.unrest, self.gifts)

    def shows(self, world: AylaWorld) -> list[Block]:
        return [Row("Gifts for peace", f"{self.gifts} gold", "taken off the roll", "peace", rule="27")]

    def resolve(self, world: AylaWorld, answers: Answers, say: Say) -> list[Step[AylaWorld]]:
        world.unrest = stir(world.settings, world.unrest, self.gifts, answers.get("unrest"), say)
        return []


class Gifts(Step[AylaWorld], saved_as="ayla.Gifts"):
    """The gifts are added up, and only their total is told."""

    def resolve(self, world: AylaWorld, answers: Answers, say: Say) -> list[Step[AylaWorld]]:
        world.phase = "Unrest"
        return [Unrest(gifts=sum(realm.gift for realm in world.realms.values()))]


def own_level(world: AylaWorld, owner: str) -> int:
    """The level at which an owner's troops desert. A gift may make it a secret."""
    settings = world.settings
    if (
        settings.gifts_calm_troops
        and owner in world.realms
        and world.realms[owner].gift >= settings.calming_gift
    ):
        return max(world.unrest - settings.calming, 1)
    return world.unrest


def _neutral_kingdoms(world: AylaWorld) -> dict[str, str]:
    if not world.settings.neutrals_desert:
        return {}
    garrisoned = {world.board.at[place].continent for place in world.forces(NEUTRAL)}
    return {kingdom: name for kingdom, name in kingdoms(world.board).items() if kingdom in garrisoned}


class Desertion(Step[AylaWorld], saved_as="ayla.Desertion"):
    def _is_secret(self, world: AylaWorld) -> bool:
        return world.settings.secrets and world.settings.gifts_calm_troops

    def asks(self, world: AylaWorld) -> dict[str, Ask]:
        if not is_troubled(world.settings, world.unrest):
            return {}
        pools = [Pool(seat, world.name(seat), D10, 1, f"desertion/{seat}") for seat in world.in_play()]
        for kingdom, name in _neutral_kingdoms(world).items():
            pools.append(Pool(NEUTRAL, f"Neutral {name}", D10, 1, f"desertion/neutral/{kingdom}"))
        return all_roll("desertion", pools, secret=self._is_secret(world))

    def outcomes(self, world: AylaWorld, key: str) -> list[Outcomes]:
        roll = self.asks(world)[key]
        assert isinstance(roll, Roll)
        return outcomes_by(
            roll.pools,
            lambda pool, face: DESERTERS[deserters(world.settings, own_level(world, pool.owner), face)],
            usual=DESERTERS[0],
        )

    def resolve(self, world: AylaWorld, answers: Answers, say: Say) -> list[Step[AylaWorld]]:
        steps: list[Step[AylaWorld]] = []
        neutrals = iter(_neutral_kingdoms(world))
        for throw in [throw for rolled in answers.values() for throw in rolled.throws]:
            owner, level = throw.owner, own_level(world, throw.owner)
            if say.listening:
                to = owner if owner != NEUTRAL and self._is_secret(world) else None
                tell_of_desertion(world.settings, level, throw, say, to)
            kingdom = next(neutrals) if owner == NEUTRAL else ""
            steps += [
                Desert(owner=owner, kingdom=kingdom)
                for _ in range(deserters(world.settings, level, throw.faces[0]))
            ]
        return steps


class Desert(Step[AylaWorld], saved_as="ayla.Desert"):
    """An owner loses their costliest stand, unless it is their only one. A lot settles a tie."""

    owner: str
    kingdom: str = ""
    """Which neutral kingdom's garrisons are meant."""

    def _dearest(self, world: AylaWorld) -> list[tuple[str, Kind]]:
        prices = world.settings.prices
        stands = [
            (place, kind)
            for place, force in world.forces(self.owner).items()
            if not self.kingdom
            or (place in world.provinces and world.board.at[place].continent == self.kingdom)
            for kind in force
        ]
        free = [stand for stand in stands if not world.locked(stand[0])] if world.parked else stands
        if len(stands) < 2 or not free:
            return []
        top = max(prices[kind] for _, kind in free)
        return [stand for stand in free if prices[stand[1]] == top]

    def _lots(self, dearest: list[tuple[str, Kind]]) -> dict[str, tuple[str, Kind]]:
        return {
            f"{place}/{kind}/{dearest[:i].count((place, kind)) + 1}": (place, kind)
            for i, (place, kind) in enumerate(dearest)
        }

    def asks(self, world: AylaWorld) -> dict[str, Ask]:
        dearest = self._dearest(world)
        if len(set(dearest)) < 2:
            return {}
        lots = {}
        for lot, (place, kind) in self._lots(dearest).items():
            nth = f" ({lot.rpartition('/')[2]})" if dearest.count((place, kind)) > 1 else ""
            lots[lot] = f"{world.board.called(place)}: {kind}{nth}"
        return {
            "lot": Draw(
                world.commander(self.owner), "deserter", lots, 1, f"deserter/{self.kingdom or self.owner}"
            )
        }

    def resolve(self, world: AylaWorld, answers: Answers, say: Say) -> list[Step[AylaWorld]]:
        dearest = self._dearest(world)
        if not dearest:
            say(
                f"{world.name(self.owner)}: no stand can be spared, so none deserts.",
                depth="detail",
                rule="Y33",
            )
            return []
        place, kind = self._lots(dearest)[answers["lot"][0]] if answers else dearest[0]
        world.take(place, [kind])
        if say.listening:
            say(
                f"A stand of {kind} deserts {world.side(self.owner)} {world.at(place)}.",
                rule="26",
                why="The dearest stand goes" + (f", by lot among {len(dearest)}." if answers else "."),
                event=Lost(owner=self.owner, place=place, count=1),
                tag="desertion",
                seats=[self.owner] if self.owner in world.realms else [],
                places=[place],
            )
        return []
