"""How the bot spends: enough kept back for the next rank, its habit, and the rest on troops."""

from referee.engine.scene import border_ends
from referee.games.ayla.rules.budget import Budget, recruiting_grounds, road_sites
from referee.games.ayla.rules.combat import Fighter, fighters
from referee.games.ayla.rules.income import has_capital, home_gold, other_income
from referee.games.ayla.rules.odds import win_chance
from referee.games.ayla.rules.roster import Roster
from referee.games.ayla.rules.stands import HC, HI, MC, MI, Kind
from referee.games.ayla.settings import KING, WORST_UNREST, AylaSettings
from referee.games.ayla.world import OUTLAWS, AylaWorld
from referee.kit.game import Habit


def club_habits(settings: AylaSettings) -> list[Habit]:
    """Whether a kind is worth its price shows in how a bot fares that always buys it, or never does."""
    return [
        Habit(f"{when} {kind}", f"{when.title()} buys {kind}")
        for kind in settings.roster.mobile(settings.roster.own)
        for when in ("always", "never")
    ]


def budget(world: AylaWorld, seat: str, points: int | None, habit: str) -> Budget:
    plan, settings = Budget(), world.settings
    funds = world.realms[seat].gold - _reserve(world, seat) if points is None else points
    if points is None:
        _indulge(world, seat, habit, funds, plan)
        funds -= plan.cost(settings)
    for place in _depots(world, seat):
        if stands := _recruits(world, funds, world.room(place), habit):
            plan.recruits[place] = stands
            funds -= world.roster.worth(stands)
    return plan


def _reserve(world: AylaWorld, seat: str) -> int:
    """What to keep so that even a poor income pays for a promotion that is within reach."""
    settings, realm = world.settings, world.realms[seat]
    if realm.rank == KING or realm.victories + 2 < settings.rank_victories[realm.rank]:
        return 0
    if len(world.conquests(seat)) + 1 < settings.rank_kingdoms[realm.rank]:
        return 0
    size = len(world.board.members[realm.home])
    home = home_gold(settings, size, 20) if has_capital(world, seat) else settings.exile_income
    return max(settings.rank_gold[realm.rank] - home - sum(other_income(world, seat).values()), 0)


def _indulge(world: AylaWorld, seat: str, habit: str, funds: int, plan: Budget) -> None:
    settings = world.settings
    if habit == "roads" and funds >= settings.road_price:
        if len(world.roads_of(seat)) < 3 and (sites := road_sites(world, seat)):
            plan.roads = [max(sites, key=lambda road: _road_worth(world, seat, road))]
    elif habit == "outlaws" and funds >= settings.band_price and world.turn > 1:
        plan.bands = min(settings.most_bands, 1)
    elif habit == "peacekeeping" and funds >= settings.calming_gift and 2 <= world.unrest <= WORST_UNREST:
        plan.gift = settings.calming_gift


def _road_worth(world: AylaWorld, seat: str, road: str) -> int:
    """Out of a depot and towards the front, where recruits will use it."""
    grounds = recruiting_grounds(world, seat)
    return sum(3 * (end in grounds) + _frontage(world, seat, end) for end in border_ends(road))


def _frontage(world: AylaWorld, seat: str, place: str) -> int:
    return sum(world.holder(there) != seat for there in world.board.neighbours[place])


def _depots(world: AylaWorld, seat: str) -> list[str]:
    """Where to recruit, nearest the front first."""
    neighbours = world.board.neighbours

    def nearness(place: str) -> tuple[bool, int, int]:
        behind = sum(_frontage(world, seat, there) for there in neighbours[place])
        return _frontage(world, seat, place) > 0, min(world.room(place), 3), behind

    grounds = recruiting_grounds(world, seat)
    ranked = sorted(grounds or world.held(seat), key=nearness, reverse=True)
    return ranked if grounds else ranked[:1]


def _recruits(world: AylaWorld, funds: int, room: int, habit: str) -> list[Kind]:
    """The usual heavy stands, unless some of the club's own kinds would make a stronger force."""
    roster, forces = world.roster, [_heavy_stands(world, funds, room)]
    for kind in roster.mobile(roster.own):
        most = 0 if habit == f"never {kind}" else min(room, funds // roster.price[kind])
        for count in range(1, most + 1):
            forces.append(
                [kind] * count + _heavy_stands(world, funds - count * roster.price[kind], room - count)
            )
        if most > 0 and habit == f"always {kind}":
            return forces[-1]
    return max(forces, key=lambda force: _strength(roster, force)) if roster.own else forces[0]


def _strength(roster: Roster, force: list[Kind]) -> int:
    """The dice that it would roll in all if it took a hit a round, which rewards dice and staying power."""
    side, total = Fighter(tuple(force), roster, roster.hit_order(), repeats=True), 0
    while side.stands:
        total += side.dice
        side = side._replace(stands=tuple(side.after(side.by_standing_order(1))))
    return total


def _heavy_stands(world: AylaWorld, funds: int, room: int) -> list[Kind]:
    """Mixed so as to leave the least gold idle, and then whatever the change buys."""
    prices = world.roster.price
    best: list[Kind] = []
    for cavalry in range(min(room, funds // prices[HC]), -1, -1):
        infantry = min(room - cavalry, (funds - cavalry * prices[HC]) // prices[HI])
        if cavalry + infantry > len(best):
            best = [HC] * cavalry + [HI] * infantry
    for kind in (MC, MI):
        if best and len(best) < room and world.roster.worth(best) + prices[kind] <= funds:
            best.append(kind)
    return best


def lair_worth(world: AylaWorld, seat: str, kingdom: str) -> float:
    """What a band sent to this kingdom is likely to do for its sponsor."""
    band, places, worth = world.settings.force(world.settings.band), world.board.members[kingdom], 0.0
    for place in places:
        province = world.provinces[place]
        if province.owner in world.realms:
            undefended = province.outlaws or not province.stands
            chance = 1.0 if undefended else win_chance(*fighters(world, OUTLAWS, band, place))
            worth += (0.3 + chance) * (
                -1 if province.owner == seat else 1 + world.realms[province.owner].rank / 2
            )
    return worth / len(places)
