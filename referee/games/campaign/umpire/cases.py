"""A campaign case: one turn's marches."""

from typing import Annotated, Any

from pydantic import Field

from referee import kit
from referee.boards.model import MOST_TERRITORIES
from referee.games.campaign import scenario as limits
from referee.games.campaign.rules.march import impulse, make_contacts, marchers
from referee.games.campaign.rules.sight import look
from referee.games.campaign.scenario import Force, Side, Site
from referee.games.campaign.settings import CampaignSettings
from referee.games.campaign.world import Beliefs, CampaignWorld
from referee.kit import cases

Place = Annotated[kit.Name, Field(pattern=r"^[^|]+$")]


class WrittenForce(cases.Written):
    owner: kit.Name
    at: str
    route: limits.Route = []
    speed: Annotated[cases.Count, Field(le=limits.MOST_SPEED)] = 1
    sight: Annotated[cases.Count, Field(le=limits.MOST_SIGHT)] = 1
    spent: cases.Count = 0


class Case(kit.Model):
    game: str
    borders: list[tuple[Place, Place]] = Field(min_length=1)
    cost: dict[str, Annotated[cases.Some, Field(le=limits.MOST_COST)]] = {}
    allies: list[list[kit.Name]] = []
    forces: dict[kit.Name, WrittenForce] = Field(max_length=limits.MOST_FORCES)


def adjudicate(case: dict[str, Any]) -> dict[str, Any]:
    world = _world(cases.read_case(Case, case))
    while marchers(world):
        impulse(world)
    seen = {
        seat: {key: one.at for key, one in beliefs.sightings.items() if one.owner not in world.friends(seat)}
        for seat, beliefs in world.beliefs.items()
    }
    make_contacts(world)
    return {
        "at": {key: force.at for key, force in world.forces.items()},
        "contacts": {contact.site: sorted(contact.forces) for contact in world.contacts},
        "seen": seen,
    }


def _world(case: Case) -> CampaignWorld:
    board = _board(case.borders)
    allied = [seat for group in case.allies for seat in group]
    seats = _spellings([*(force.owner for force in case.forces.values()), *allied])
    if len(seats) > len(kit.COLOURS):
        raise kit.Refusal(f"A campaign has {len(kit.COLOURS)} sides at most, and this has {len(seats)}.")
    world = CampaignWorld(
        title="A case",
        board=board,
        settings=CampaignSettings(),
        players=[kit.Player(seat=seat, name=seat) for seat in sorted(seats)],
        sides={seat: Side(name=seat) for seat in seats},
        allies=[[cases.one_of(seats, seat, "side") for seat in group] for group in case.allies],
        sites={cases.one_of(board.at, place, "place"): Site(cost=cost) for place, cost in case.cost.items()},
        beliefs={seat: Beliefs() for seat in sorted(seats)},
    )
    for name, written in case.forces.items():
        with cases.within(name):
            at, *route = (
                p if p in board.at else cases.one_of(board.at, p, "place")
                for p in (written.at, *written.route)
            )
        known = {"name": name, "owner": cases.one_of(seats, written.owner, "side"), "at": at, "route": route}
        world.forces[name] = Force.model_validate(dict(written) | known)
        world.check_route(world.forces[name], route)
    look(world)
    return world


def _spellings(names: list[str]) -> list[str]:
    """Each name once, as it is first written."""
    return list({cases.squeezed(name): name for name in reversed(names)}.values())


def _board(borders: list[tuple[str, str]]) -> kit.Board:
    names = {cases.squeezed(name): name for name in _spellings([end for border in borders for end in border])}
    if len(names) > MOST_TERRITORIES:
        raise kit.Refusal(f"A board has {MOST_TERRITORIES:,} places at most.")
    links: dict[str, dict[str, None]] = {name: {} for name in names.values()}
    for border in borders:
        one, other = (names[cases.squeezed(end)] for end in border)
        if one == other:
            raise kit.Refusal(f"{one} can't border on itself.")
        links[one][other] = links[other][one] = None
    places = [kit.Territory(id=p, name=p, x=0, y=0, neighbours=list(near)) for p, near in links.items()]
    return kit.Board(name="A case", width=1, height=1, territories=places)
