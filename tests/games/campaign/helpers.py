"""A campaign along one road, played in memory or at a real table."""

from referee import kit
from referee.games.campaign.game import GAME
from referee.games.campaign.rules.march import Go
from referee.games.campaign.rules.orders import Sheet
from referee.games.campaign.scenario import Counter, Force, Scenario, Side, Site, Unit
from referee.games.campaign.settings import CampaignSettings
from referee.table import taps
from tests.support.positions import start

ROAD = ["Ash", "Bay", "Cot", "Dun", "Elm", "Fen", "Gap", "Hay"]
BOARD = kit.Board(
    name="The road",
    width=900,
    height=200,
    territories=[
        kit.Territory(
            id=name,
            name=name,
            x=100 * n + 100,
            y=100,
            neighbours=ROAD[max(0, n - 1) : n] + ROAD[n + 1 : n + 2],
        )
        for n, name in enumerate(ROAD)
    ],
)


def force(where, strength=10, **more):
    owner, at = where.split()
    return {"owner": owner, "at": at, "units": [Unit(name="Foot", strength=strength)], **more}


def scenario(sides=2, sites=None, allies=(), **forces):
    """Each force is under its own name."""
    return Scenario(
        title="The road",
        briefing="For all to read.",
        board=BOARD,
        sides={seat: Side(name=seat.title(), briefing=f"Only for {seat}.") for seat in kit.COLOURS[:sides]},
        counters=[Counter(name="Gold"), Counter(name="Fame", public=True)],
        sites={place: Site(**site) for place, site in (sites or {}).items()},
        allies=list(allies),
        forces={name: Force(name=name, **fields) for name, fields in forces.items()},
    )


class Campaign(kit.Match):
    def __init__(self, settings=None, **opening):
        chosen = scenario(**opening)
        players = [kit.Player(seat=seat, name=seat.title()) for seat in chosen.sides]
        setup = kit.Setup(players, CampaignSettings(**settings or {}), BOARD, scenario=chosen)
        super().__init__(GAME, GAME.begin(setup), listening=True)

    @property
    def asked(self):
        return self.waiting()[0].step.saved_as.partition(".")[2]

    @property
    def at(self):
        return {key: one.at for key, one in self.world.forces.items()}

    @property
    def contacts(self):
        return {contact.site: sorted(contact.forces) for contact in self.world.contacts}

    def answer(self, answer):
        self.play.decide(self.waiting()[0], answer)
        return self

    def order(self, **routes):
        """Each route is its places, with spaces between."""
        for seat in self.world.seats:
            own = {key: way.split() for key, way in routes.items() if self.world.forces[key].owner == seat}
            self.answer(Sheet(routes=own))
        return self

    def march(self, **routes):
        return self.order(**routes).answer(Go())

    def turn(self, **routes):
        return self.march(**routes).answer("send")

    def do(self, errand, answer):
        self.play.run_errand(errand, answer)
        return self

    def report(self, seat):
        return self.world.beliefs[seat].report.sections

    def seen(self, seat):
        return {key: (one.at, one.turn, one.size) for key, one in self.world.beliefs[seat].sightings.items()}

    def shown(self, seat):
        """All that a seat, or the room, can read."""
        over = self.world.winners is not None
        lines = [line.text for line in self.play.say.lines if line.readable_by(seat, over=over)]
        return repr([GAME.view(self.world, seat, {}), lines])


class AtTable:
    def __init__(self, table, settings=None, **opening):
        chosen, self.table = scenario(**opening), table
        options = {"board": BOARD, "scenario": chosen, "settings": CampaignSettings(**settings or {})}
        self.game = start(table, "campaign", len(chosen.sides), **options)

    @property
    def world(self):
        return self.table.position(self.game).world

    def screen(self, viewer):
        return self.table.screen(self.game, viewer, uncovered=True)

    def tap(self, viewer, *keys, **typed):
        for key in keys:
            taps.tap(self.table, self.game, viewer, self.screen(viewer).in_hand.id, key, typed)

    def open(self, viewer, title):
        (errand,) = [errand for errand in self.screen(viewer).errands if errand.label == title]
        taps.take_up(self.table, self.game, viewer, errand.id)

    def lock(self):
        for seat in self.world.seats:
            self.tap(seat, "Lock orders")
