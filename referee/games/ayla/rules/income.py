"""Income, and the promotions that follow it."""

from bisect import bisect_left

from referee.engine.asks import Answers, Ask, Roll
from referee.engine.dice import D100, Outcomes, Pool, Rolled, Throw
from referee.engine.events import Paid, Promoted
from referee.engine.narration import Say
from referee.engine.step import Step
from referee.engine.words import counted, signed
from referee.games.ayla.rules.rolls import all_roll, outcomes_by, throws_by_owner
from referee.games.ayla.rules.standings import end_game, needs
from referee.games.ayla.settings import KING, AylaSettings
from referee.games.ayla.world import AylaWorld, capital


def modifier(settings: AylaSettings, provinces: int) -> int:
    return settings.income_modifiers[min(provinces, len(settings.income_modifiers)) - 1]


def home_gold(settings: AylaSettings, provinces: int, face: int) -> int:
    """
    >>> home_gold(AylaSettings(), 1, 50), home_gold(AylaSettings(), 4, 51)
    (50, 90)
    """
    return settings.income_gold[bisect_left(settings.income_bands, face + modifier(settings, provinces))]


def has_capital(world: AylaWorld, seat: str) -> bool:
    return world.provinces[capital(world.board, world.realms[seat].home)].owner == seat


def paying_roads(world: AylaWorld, seat: str) -> int:
    ours = sum(all(world.holder(end) == seat for end in road.split("|")) for road in world.roads)
    return min(ours, world.settings.most_tolls)


def other_income(world: AylaWorld, seat: str) -> dict[str, int]:
    """Everything but the gold from home, under its name."""
    settings, home, at = world.settings, world.realms[seat].home, world.board.at
    captured = sum(at[place].continent != home for place in world.held(seat))
    sources = {counted(captured, "captured province"): captured * settings.captured_income}
    if settings.road_tolls:
        sources["tolls"] = paying_roads(world, seat) * settings.toll
    if settings.guided_outlaws:
        lairs = sum(
            seat in province.sponsors and province.owner != seat and world.plays(province.owner)
            for province in world.provinces.values()
            if province.outlaws
        )
        sources["loot"] = lairs * settings.loot
    return sources


def home_size(world: AylaWorld, seat: str) -> int:
    """The provinces that count for the income roll: those that outlaws hold don't, but one always does."""
    home = world.board.members[world.realms[seat].home]
    return max(sum(not world.provinces[place].outlaws for place in home), 1)


class Income(Step[AylaWorld], saved_as="ayla.Income"):
    def asks(self, world: AylaWorld) -> dict[str, Ask]:
        pools = [
            Pool(seat, world.name(seat), D100, 1, f"income/{seat}")
            for seat in world.in_play()
            if has_capital(world, seat)
        ]
        return all_roll("income", pools, secret=world.settings.secrets and not world.settings.open_income)

    def outcomes(self, world: AylaWorld, key: str) -> list[Outcomes]:
        roll = self.asks(world)[key]
        assert isinstance(roll, Roll)
        return outcomes_by(
            roll.pools,
            lambda pool, face: f"{home_gold(world.settings, home_size(world, pool.owner), face)} gold",
        )

    def resolve(self, world: AylaWorld, answers: Answers, say: Say) -> list[Step[AylaWorld]]:
        settings = world.settings
        rolls: list[Rolled] = list(answers.values())
        throws = throws_by_owner(rolls)
        if settings.secrets and not settings.open_income:
            say("Everybody collects their income.", depth="detail", rule="29")
        for seat in world.in_play():
            throw, realm = throws.get(seat), world.realms[seat]
            home = (
                home_gold(settings, home_size(world, seat), throw.faces[0])
                if throw
                else settings.exile_income
            )
            others = other_income(world, seat)
            realm.income = home + sum(others.values())
            realm.gold += realm.income
            if say.listening:
                _tell(world, seat, throw, home, others, say)
        return []


def _tell(
    world: AylaWorld, seat: str, throw: Throw | None, home: int, others: dict[str, int], say: Say
) -> None:
    settings, realm, name, to = world.settings, world.realms[seat], world.name(seat), world.private(seat)
    if throw:
        size = home_size(world, seat)
        shift = f"{signed(modifier(settings, size))} for a home of {counted(size, 'province')}"
        if size < len(world.board.members[realm.home]):
            shift += ", not counting what outlaws hold"
        say(
            f"{name}'s home kingdom pays {home} gold.",
            depth="detail",
            to=None if settings.open_income else to,
            until_end=True,
            rule="29",
            why=f"The d100, {shift}."
            if throw.source == "result"
            else f"A roll of {throw.faces[0]}, {shift}.",
            seats=[seat],
            dice=[throw],
            chance=sum(home_gold(settings, size, face) == home for face in D100.faces) / 100,
        )
    parts = [f"{home} from home" if throw else f"{home} with the capital lost"]
    parts += [f"{gold} from {source}" for source, gold in others.items() if gold]
    say(
        f"{name} collects {realm.income} gold, and has {realm.gold}.",
        to=to,
        until_end=True,
        rule="29" if throw else "Y19",
        why=" + ".join(parts),
        event=Paid(payee=seat, amount=realm.income, purpose="income"),
        seats=[seat],
    )


class Promotion(Step[AylaWorld], saved_as="ayla.Promotion"):
    def resolve(self, world: AylaWorld, answers: Answers, say: Say) -> list[Step[AylaWorld]]:
        for seat in world.in_play():
            realm, goal = world.realms[seat], needs(world, seat)
            if not goal or realm.victories < goal.victories or realm.gold < goal.gold:
                continue
            if len(world.conquests(seat)) >= goal.kingdoms:
                realm.rank += 1
                won = counted(goal.victories, "victory", "victories")
                kingdoms = counted(goal.kingdoms, "kingdom")
                say(
                    f"{world.name(seat)} rises to {goal.rank}.",
                    depth="headline",
                    event=Promoted(seat=seat, rank=realm.rank),
                    rule="22",
                    why=f"That takes {won}, {goal.gold} gold in hand and {kingdoms}.",
                    seats=[seat],
                )
        if kings := [seat for seat in world.in_play() if world.realms[seat].rank == KING]:
            one = len(kings) == 1
            end_game(
                world, say, "There is a King." if one else "The crown is contested.", "20" if one else "Y25"
            )
        return []
