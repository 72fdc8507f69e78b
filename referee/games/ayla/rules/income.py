"""Income, and the promotions that follow it."""

from bisect import bisect_left

from referee.engine.asks import Answers, Roll
from referee.engine.dice import D100, Outcomes, Pool, Rolled, Throw
from referee.engine.events import Paid, Promoted
from referee.engine.narration import Say
from referee.engine.words import counted, signed
from referee.games.ayla.rules.rolls import all_roll, outcomes_by
from referee.games.ayla.rules.standings import end_game, needs
from referee.games.ayla.settings import KING, AylaSettings
from referee.games.ayla.world import AylaWorld, Steps, capital
from referee.kit.steps import Automatic, RollEach

USUAL_SIZE, GOLD_A_PROVINCE = 3, 7
"""Y45: what each province of a home adds to its mean income, by Y2."""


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


def other_income(world: AylaWorld, seat: str) -> dict[str, int]:
    """Everything but the gold from home, under its name."""
    settings, at = world.settings, world.board.at
    home = world.realms[seat].home
    captured = sum(at[place].continent != home for place in world.held(seat))
    sources = {counted(captured, "captured province"): captured * settings.captured_income}
    if settings.road_tolls:
        sources["tolls"] = min(len(world.roads_of(seat)), settings.most_tolls) * settings.toll
    if settings.guided_outlaws:
        lairs = sum(
            seat in province.sponsors and province.owner != seat and world.plays(province.owner)
            for province in world.provinces.values()
            if province.outlaws
        )
        sources["loot"] = lairs * settings.loot
    sources["the kingdom's bonus"] = world.bonus(seat).income
    sources["the fair deal"] = fair_gold(world, seat)
    return sources


def fair_gold(world: AylaWorld, seat: str) -> int:
    """Y45: by the table or, for a kingdom that it doesn't list, by size."""
    if not world.settings.fair_deal:
        return 0
    home = world.realms[seat].home
    by_size = GOLD_A_PROVINCE * (USUAL_SIZE - min(len(world.board.members[home]), 4))
    return world.settings.fair_gold.get(world.kingdom_name(home), by_size)


def home_terms(world: AylaWorld, seat: str) -> list[tuple[str, str, str]]:
    """What the club's rules give a seat for its home: each one's title, its amount in words, and its rule."""
    bonus, fair = world.bonus(seat), fair_gold(world, seat)
    terms = [("Kingdom's bonus", bonus.in_words(), "Y44")] if bonus.is_any else []
    return [*terms, ("Fair deal", f"{signed(fair)} gold a turn", "Y45")] if fair else terms


def home_size(world: AylaWorld, seat: str) -> int:
    """The provinces that count for the income roll: those that outlaws hold don't, but one always does."""
    home = world.board.members[world.realms[seat].home]
    return max(sum(not world.provinces[place].outlaws for place in home), 1)


class Income(RollEach[AylaWorld], saved_as="ayla.Income"):
    """29 and Y2: a d100 for each home. By Y19, a lost capital pays a flat sum."""

    def ask(self, world: AylaWorld) -> dict[str, Roll]:
        rollers = [seat for seat in world.in_play() if has_capital(world, seat)]
        pools = [Pool(seat, world.name(seat), D100, 1, f"income/{seat}") for seat in rollers]
        return all_roll("income", pools, secret=world.settings.secrets and not world.settings.open_income)

    def results(self, world: AylaWorld, key: str) -> list[Outcomes]:
        return outcomes_by(
            self.ask(world)[key].pools,
            lambda pool, face: f"{home_gold(world.settings, home_size(world, pool.owner), face)} gold",
        )

    def carry_out(self, world: AylaWorld, rolls: Answers[Rolled], say: Say) -> Steps:
        settings = world.settings
        throws = {throw.owner: throw for rolled in rolls.values() for throw in rolled.throws}
        if settings.secrets and not settings.open_income:
            say("Everybody collects their income.", depth="detail", rule="29")
        for seat in world.in_play():
            realm, home = world.realms[seat], settings.exile_income
            if throw := throws.get(seat):
                home = home_gold(settings, home_size(world, seat), throw.faces[0])
                _tell_of_roll(world, seat, throw, home, say)
            realm.income = max(home + sum(other_income(world, seat).values()) + world.effect("gold"), 0)
            realm.gold += realm.income
            _tell_of_income(world, seat, home, bool(throw), say)
        return []


def _tell_of_roll(world: AylaWorld, seat: str, throw: Throw, gold: int, say: Say) -> None:
    if not say.listening:
        return
    settings, size = world.settings, home_size(world, seat)
    roll = "The d100" if throw.source == "result" else f"A roll of {throw.faces[0]}"
    shift = f"{signed(modifier(settings, size))} for a home of {counted(size, 'province')}"
    if size < len(world.board.members[world.realms[seat].home]):
        shift += ", not counting what outlaws hold"
    say(
        f"{world.name(seat)}'s home kingdom pays {gold} gold.",
        depth="detail",
        to=None if settings.open_income else world.private(seat),
        until_end=True,
        rule="29",
        why=f"{roll}, {shift}.",
        seats=[seat],
        dice=[throw],
        chance=sum(home_gold(settings, size, face) == gold for face in D100.faces) / 100,
    )


def _tell_of_income(world: AylaWorld, seat: str, home: int, rolled: bool, say: Say) -> None:
    if not say.listening:
        return
    realm = world.realms[seat]
    parts = [f"{home} from home" if rolled else f"{home} with the capital lost"]
    for source, gold in (other_income(world, seat) | {"the event": world.effect("gold")}).items():
        if gold:
            parts.append(f"+ {gold} from {source}" if gold > 0 else f"− {-gold} for {source}")
    say(
        f"{world.name(seat)} collects {realm.income} gold, and has {realm.gold}.",
        to=world.private(seat),
        until_end=True,
        rule="29" if rolled else "Y19",
        why=" ".join(parts),
        event=Paid(payee=seat, amount=realm.income, purpose="income"),
        seats=[seat],
    )


class Promotion(Automatic[AylaWorld], saved_as="ayla.Promotion"):
    """22 and Y18: one rank a turn, for victories, gold and kingdoms together."""

    def run(self, world: AylaWorld, say: Say) -> Steps:
        for seat in world.in_play():
            realm, goal = world.realms[seat], needs(world, seat)
            if not goal or realm.victories < goal.victories or realm.gold < goal.gold:
                continue
            if len(world.conquests(seat)) >= goal.kingdoms:
                realm.rank += 1
                text, why = f"{world.name(seat)} rises to {goal.rank}.", f"That takes {goal.in_words}."
                promoted = Promoted(seat=seat, rank=realm.rank)
                say(text, depth="headline", event=promoted, rule="22", why=why, seats=[seat])
        kings = [seat for seat in world.in_play() if world.realms[seat].rank == KING]
        if len(kings) == 1:
            end_game(world, say, "There is a King.", "20")
        elif kings:
            end_game(world, say, "The crown is contested.", "Y25")
        return []
