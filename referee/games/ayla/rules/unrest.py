"""World unrest, and the desertion that comes of it."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from referee.engine.asks import Answers, Draw, Roll
from referee.engine.dice import D10, D100, Outcomes, Pool, Rolled, Throw, span
from referee.engine.events import Lost, Noted
from referee.engine.narration import Say
from referee.engine.words import signed
from referee.engine.world import GM, NEUTRAL
from referee.games.ayla.rules.reports import side_name
from referee.games.ayla.rules.rolls import all_roll, outcomes_by, up_to
from referee.games.ayla.rules.stands import Kind
from referee.games.ayla.settings import WORST_UNREST, AylaSettings
from referee.games.ayla.world import AylaWorld, Steps, kingdoms
from referee.kit.steps import Automatic, DrawCards, RollDice, RollEach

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
        parts.append(f"one deserts on {span(two + 1, one)}")
    return f"At level {level}, {' and '.join(parts)} of a d10."


def unrest_pool() -> Pool:
    return Pool(GM, "Unrest", D100, 1, "unrest")


def level_change(was: int, now: int) -> str:
    if now == was:
        return f"stays at {now}"
    return f"rises to {now}" if now > was else f"falls to {now}"


def unrest_outcomes(settings: AylaSettings, level: int, gifts: int) -> list[Outcomes]:
    return outcomes_by(
        [unrest_pool()],
        lambda pool, face: level_change(level, next_level(settings, level, gifts, face)).capitalize(),
    )


def desertion_outcomes(
    settings: AylaSettings, pools: list[Pool], level: Callable[[str], int]
) -> list[Outcomes]:
    """`level` gives an owner's own level."""
    return outcomes_by(
        pools, lambda pool, face: DESERTERS[deserters(settings, level(pool.owner), face)], usual=DESERTERS[0]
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
    given = f"Gifts come to {gifts} gold. " if gifts else ""
    say(
        f"{given}Unrest {level_change(level, now)}.",
        depth="headline" if now == WORST_UNREST else "event",
        rule="Y32",
        why=why,
        event=Noted(kind="unrest"),
        dice=rolled or (),
        chance=chance,
    )
    return now


class Gifts(Automatic[AylaWorld], saved_as="ayla.Gifts"):
    """27: the gifts are added up, and only their total is told."""

    def run(self, world: AylaWorld, say: Say) -> Steps:
        world.phase = "Unrest"
        return [Unrest(gifts=sum(realm.gift for realm in world.realms.values()))]


class Unrest(RollDice[AylaWorld], saved_as="ayla.Unrest"):
    """25 and Y32: a d100, less the gifts. From the worst level it drops with no roll."""

    key = "unrest"

    gifts: int = 0

    def applies(self, world: AylaWorld) -> bool:
        return world.unrest < WORST_UNREST

    def instead(self, world: AylaWorld, say: Say) -> Steps:
        return self.carry_out(world, None, say)

    def ask(self, world: AylaWorld) -> Roll:
        return Roll(GM, "unrest", [unrest_pool()])

    def results(self, world: AylaWorld) -> list[Outcomes]:
        return unrest_outcomes(world.settings, world.unrest, self.gifts)

    def carry_out(self, world: AylaWorld, rolled: Rolled | None, say: Say) -> Steps:
        world.unrest = stir(world.settings, world.unrest, self.gifts, rolled, say)
        # Y46: before the roll, a push to the worst level would only bring on the drop from it.
        if shift := world.effect("unrest"):
            was, world.unrest = world.unrest, min(max(world.unrest + shift, 1), WORST_UNREST)
            say(
                f"With the turn's event, unrest {level_change(was, world.unrest)}.",
                depth="headline" if world.unrest == WORST_UNREST else "event",
                rule="Y46",
                why=f"Level {was}, {signed(shift)} for the event. It stays between 1 and {WORST_UNREST}.",
                event=Noted(kind="unrest"),
            )
        return []


def own_level(world: AylaWorld, owner: str) -> int:
    """The level at which an owner's troops desert. By Y37, a gift may lower it in secret."""
    settings, realm = world.settings, world.realms.get(owner)
    if settings.gifts_calm_troops and realm and realm.gift >= settings.calming_gift:
        return max(world.unrest - settings.calming, 1)
    return world.unrest


def _neutral_kingdoms(world: AylaWorld) -> dict[str, str]:
    if not world.settings.neutrals_desert:
        return {}
    garrisoned = {world.board.at[place].continent for place in world.forces(NEUTRAL)}
    return {kingdom: name for kingdom, name in kingdoms(world.board).items() if kingdom in garrisoned}


class Desertion(RollEach[AylaWorld], saved_as="ayla.Desertion"):
    """26 and Y33: each player rolls a d10."""

    def _is_secret(self, world: AylaWorld) -> bool:
        return world.settings.secrets and world.settings.gifts_calm_troops

    def applies(self, world: AylaWorld) -> bool:
        return is_troubled(world.settings, world.unrest)

    def ask(self, world: AylaWorld) -> dict[str, Roll]:
        pools = [Pool(seat, world.name(seat), D10, 1, f"desertion/{seat}") for seat in world.in_play()]
        for kingdom, name in _neutral_kingdoms(world).items():
            pools.append(Pool(NEUTRAL, f"Neutral {name}", D10, 1, f"desertion/neutral/{kingdom}"))
        return all_roll("desertion", pools, secret=self._is_secret(world))

    def results(self, world: AylaWorld, key: str) -> list[Outcomes]:
        return desertion_outcomes(world.settings, self.ask(world)[key].pools, partial(own_level, world))

    def carry_out(self, world: AylaWorld, rolls: Answers[Rolled], say: Say) -> Steps:
        steps: Steps = []
        neutrals = iter(_neutral_kingdoms(world))
        for throw in [throw for rolled in rolls.values() for throw in rolled.throws]:
            count = deserters(world.settings, own_level(world, throw.owner), throw.faces[0])
            self._tell(world, throw, count, say)
            kingdom = next(neutrals) if throw.owner == NEUTRAL else ""
            steps += [Desert(owner=throw.owner, kingdom=kingdom) for _ in range(count)]
        return steps

    def _tell(self, world: AylaWorld, throw: Throw, count: int, say: Say) -> None:
        if not say.listening:
            return
        level, seats = own_level(world, throw.owner), world.players_among(throw.owner)
        say(
            f"{throw.label}: {DESERTERS[count].lower()}.",
            depth="detail",
            to=seats if seats and self._is_secret(world) else None,
            until_end=True,
            rule="Y33",
            why=desertion_table(world.settings, level),
            seats=seats,
            dice=[throw],
            chance=sum(deserters(world.settings, level, face) == count for face in D10.faces) / 10,
        )


class Desert(DrawCards[AylaWorld], saved_as="ayla.Desert"):
    """Y33: an owner loses their costliest stand, unless it is their only one. A lot settles a tie."""

    key = "lot"

    owner: str
    kingdom: str = ""
    """Which neutral kingdom's garrisons are meant."""

    def _dearest(self, world: AylaWorld) -> list[tuple[str, Kind]]:
        price, forces = world.roster.price, world.forces(self.owner)
        places = [place for place in forces if not self.kingdom or place in world.board.members[self.kingdom]]
        stands = [(place, kind) for place in places for kind in forces[place]]
        free = [stand for stand in stands if not world.locked(stand[0])] if world.parked else stands
        if len(stands) < 2 or not free:
            return []
        top = max(price[kind] for _, kind in free)
        return [stand for stand in free if price[stand[1]] == top]

    def applies(self, world: AylaWorld) -> bool:
        return len(set(self._dearest(world))) > 1

    def instead(self, world: AylaWorld, say: Say) -> Steps:
        if dearest := self._dearest(world):
            self._desert(world, *dearest[0], "The dearest stand goes.", say)
        else:
            text = f"{world.name(self.owner)}: no stand can be spared, so none deserts."
            say(text, depth="detail", rule="Y33")
        return []

    def ask(self, world: AylaWorld) -> Draw:
        lots = {}
        for (place, kind), alike in Counter(self._dearest(world)).items():
            for number in range(1, alike + 1):
                nth = f" ({number})" if alike > 1 else ""
                lots[f"{place}/{kind}/{number}"] = f"{world.board.called(place)}: {kind}{nth}"
        return Draw(
            world.commander(self.owner), "deserter", lots, 1, f"deserter/{self.kingdom or self.owner}"
        )

    def carry_out(self, world: AylaWorld, cards: list[str], say: Say) -> Steps:
        dearest = self._dearest(world)
        place, kind = next(stand for stand in dearest if "/".join(stand) == cards[0].rpartition("/")[0])
        self._desert(world, place, kind, f"The dearest stand goes, by lot among {len(dearest)}.", say)
        return []

    def _desert(self, world: AylaWorld, place: str, kind: Kind, why: str, say: Say) -> None:
        world.take(place, [kind])
        text = f"A stand of {kind} deserts {side_name(world, self.owner)} {world.at(place)}."
        lost, seats = Lost(owner=self.owner, place=place, count=1), world.players_among(self.owner)
        say(text, rule="26", why=why, event=lost, tag="desertion", seats=seats, places=[place])
