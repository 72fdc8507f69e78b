"""A side marches on what it believes to be worth taking. An umpire rules at random, and soon calls time."""

from referee import kit
from referee.boards.paths import cheapest_ways
from referee.games.campaign.rules.contacts import Contacts, Settle, unsettled
from referee.games.campaign.rules.march import Go, March
from referee.games.campaign.rules.orders import Orders, Sheet
from referee.games.campaign.rules.tables import Choice, ChooseTable
from referee.games.campaign.rules.turns import Ending, Reports, income
from referee.games.campaign.world import CampaignWorld

_LAST_TURN = 6


def bot(
    world: CampaignWorld, step: kit.Step[CampaignWorld], key: str, rng: kit.RandomSource, habit: str
) -> object:
    match step:
        case Orders():
            return _orders(world, key, rng, wander=habit == "random")
        case March():
            return Go(one_impulse=habit == "random")
        case Contacts() if habit == "umpire":
            # A table's result is in words, which only a person could carry out.
            return Settle(site=unsettled(world)[0].site, way="ruling")
        case Contacts():
            site = rng.choice(unsettled(world)).site
            ways = [Settle(site=site, way=way) for way in ("roll", "ruling", "table", "leave")]
            return rng.choice(ways if habit == "random" else ways[:2])
        case ChooseTable():
            return Choice()
        case Reports() if world.turn >= _LAST_TURN:
            return Ending(winners=[max(world.seats, key=lambda seat: income(world, seat))])
        case Reports():
            return "send"
    return None


def _orders(world: CampaignWorld, seat: str, rng: kit.RandomSource, *, wander: bool) -> Sheet:
    holders, friends, sheet = world.beliefs[seat].holders, world.friends(seat), Sheet()
    taken: set[str] = set()
    for key, force in world.forces_of(seat).items():
        ways = cheapest_ways(force.at, world.board.neighbours, lambda place: world.site(place).cost)
        foreign = [place for place in ways if holders.get(place) not in friends]
        prizes = [place for place in foreign if world.site(place).income and place not in taken]
        goal = rng.choice(list(ways) if wander or not prizes else prizes[:2])
        taken.add(goal)
        sheet.routes[key] = ways[goal][1]
    return sheet
