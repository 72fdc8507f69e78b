"""An AYLA position: provinces, forces on borders, battles in hand, and each player's realm."""

from collections.abc import Iterator
from typing import Literal, Self

from pydantic import Field, model_validator

from referee.boards.model import Board
from referee.engine.scene import border_ends, border_id
from referee.engine.step import Step
from referee.engine.words import folded
from referee.engine.world import GM, NEUTRAL, Model, Owner
from referee.games.ayla.rules.kingdom_bonuses import NO_BONUS, KingdomBonus
from referee.games.ayla.rules.roster import Roster
from referee.games.ayla.rules.stands import MOST_STANDS, USUAL_ORDER, Kind, Stands, less
from referee.games.ayla.settings import KING, RANKS, WORST_UNREST, AylaSettings
from referee.kit.dice_tables import TableRow
from referee.kit.game import BoardWorld

OUTLAWS = "outlaws"
MOST_PLAYERS = 6
Phase = Literal["Muster", "Income", "Spending", "Outlaws", "Unrest", "Movement"]


class Province(Model):
    owner: str = NEUTRAL
    stands: Stands = []
    outlaws: bool = False
    """The stands here are outlaws. The province is still its owner's in name."""
    sponsors: list[str] = []
    """Who paid for those outlaws. Secret."""

    @property
    def holder(self) -> str:
        return OUTLAWS if self.outlaws else self.owner


class Hung(Model):
    """A force that failed to cross, and stands on the border."""

    owner: str
    origin: str
    target: str
    stands: Stands


class Battle(Model):
    """The attackers are kept here until it is over. The defenders stay in their place."""

    attacker: str
    origin: str
    """Where the attackers go back to. Outlaws have nowhere."""
    stands: Stands
    attackers_were: Stands
    defenders_were: Stands
    sponsor: str = ""
    rounds: int = 0
    last_hits: tuple[int, int] = (0, 0)
    """Scored by the attacker and by the defender."""
    left_the_dice: bool = False
    """It has been sent to the miniatures table, or to have its result typed in."""
    fights_down_to: int | None = None
    """The attacker fights on unasked while more stands than this are left."""
    both_fight_on: bool = False
    """The GM has said that the defender does too."""
    stands_fast: bool = False
    lost_earlier: tuple[int, int] = (0, 0)
    """The steps that each side had lost when a correction last changed what it was."""

    def losses(self, roster: Roster, defenders: list[Kind]) -> tuple[int, int]:
        """The steps that the attackers have lost so far, and that the defenders have."""
        steps = roster.steps_in
        return (
            self.lost_earlier[0] + max(steps(self.attackers_were) - steps(self.stands), 0),
            self.lost_earlier[1] + max(steps(self.defenders_were) - steps(defenders), 0),
        )

    def set_attackers(self, roster: Roster, stands: list[Kind]) -> None:
        """Change the attackers by other means than fighting, so that it counts as no loss."""
        self.lost_earlier = self.losses(roster, [])[0], self.lost_earlier[1]
        self.stands = self.attackers_were = sorted(stands)

    def set_defenders(self, roster: Roster, were: list[Kind], now: list[Kind]) -> None:
        """The same for the defenders, who are kept in their place."""
        self.lost_earlier = self.lost_earlier[0], self.losses(roster, were)[1]
        self.defenders_were = now


class StandingOrders(Model):
    hit_order: list[Kind] = list(USUAL_ORDER)
    places_hits: bool = False
    """Ask about each hit, instead of following `hit_order`."""
    stands_fast: bool = False
    """Never ask whether to retreat in defence."""


class Realm(Model):
    home: str = ""
    """Empty until a kingdom is dealt."""
    ito: bool = False
    rank: int = Field(default=0, ge=0, le=KING)
    victories: int = Field(default=0, ge=0)
    out: bool = False
    orders: StandingOrders = StandingOrders()

    gold: int = Field(default=0, ge=0)
    income: int = 0
    gift: int = 0
    bands: int = 0
    """These four are secret. The last three are this turn's."""


class AylaWorld(BoardWorld):
    other_owners = {OUTLAWS: Owner("Outlaws", "#2b2724", "outlaw")}

    settings: AylaSettings
    provinces: dict[str, Province]
    realms: dict[str, Realm]
    hung: dict[str, Hung] = {}
    """By border id."""
    roads: list[str] = []
    battles: dict[str, Battle] = {}
    """By the province or border that is attacked."""
    unrest: int = Field(default=1, ge=1, le=WORST_UNREST)
    phase: Phase = "Muster"
    first: str = ""
    """Who moves first this turn."""
    mover: str = ""
    moved: dict[str, list[Kind]] = {}
    """The mover's stands that have had their move, by place."""
    event: TableRow | None = None
    """What the event table gave for this turn."""

    @property
    def roster(self) -> Roster:
        return self.settings.roster

    @model_validator(mode="after")
    def _knows_its_stands(self) -> Self:
        # Not by `all_stands`, since this runs at every load and that takes three times as long.
        forces = [force.stands for force in self.provinces.values()]
        forces += [force.stands for force in self.hung.values()]
        forces += [b.stands + b.attackers_were + b.defenders_were for b in self.battles.values()]
        if unknown := set[Kind]().union(*forces).difference(self.roster.troops):
            raise ValueError(f"its rules have no {min(unknown)}")
        return self

    def all_stands(self) -> Iterator[tuple[str, list[Kind]]]:
        """Every force with its place, and each side of a battle as it was when that began."""
        for place in (*self.provinces, *self.hung):
            yield place, self.stands_at(place)
        for place, battle in self.battles.items():
            yield place, battle.stands + battle.attackers_were + battle.defenders_were

    def bonus(self, owner: str) -> KingdomBonus:
        """Y44: what the club has given to an owner's home."""
        if not self.settings.kingdom_bonuses or owner not in self.realms:
            return NO_BONUS
        home = folded(self.kingdom_name(self.realms[owner].home))
        return next((b for b in self.settings.kingdom_bonuses if folded(b.kingdom) == home), NO_BONUS)

    def effect(self, on: Literal["gold", "unrest", "crossings", "outlaws"]) -> int:
        """Y46: what this turn's event adds."""
        return self.event.effects.get(on, 0) if self.event else 0

    def players_among(self, *owners: str | None) -> list[str]:
        return [owner for owner in dict.fromkeys(owners) if owner in self.realms]

    def commander(self, owner: str) -> str:
        """Who answers for a side."""
        return owner if owner in self.realms else GM

    def plays(self, seat: str) -> bool:
        realm = self.realms.get(seat)
        return realm is not None and bool(realm.home) and not realm.out

    def is_out(self, seat: str) -> bool:
        return seat in self.realms and self.realms[seat].out

    def in_play(self) -> list[str]:
        return [seat for seat, realm in self.realms.items() if realm.home and not realm.out]

    def all_dealt(self) -> bool:
        return all(realm.home or realm.out for realm in self.realms.values())

    def force_at(self, place: str) -> Province | Hung | None:
        return self.provinces.get(place) or self.hung.get(place)

    def stands_at(self, place: str) -> list[Kind]:
        force = self.provinces.get(place) or self.hung.get(place)
        return force.stands if force else []

    def holder(self, place: str) -> str:
        if province := self.provinces.get(place):
            return OUTLAWS if province.outlaws else province.owner
        return self.hung[place].owner if place in self.hung else NEUTRAL

    def held(self, seat: str) -> list[str]:
        """A seat's provinces, less those that outlaws hold."""
        return [place for place, p in self.provinces.items() if p.owner == seat and not p.outlaws]

    def forces(self, seat: str) -> dict[str, list[Kind]]:
        """A seat's stands by place, on borders too. Those that are attacking are left out."""
        found = {
            place: p.stands
            for place, p in self.provinces.items()
            if p.owner == seat and p.stands and not p.outlaws
        }
        for border, hung in self.hung.items():
            if hung.owner == seat:
                found[border] = hung.stands
        return found

    def conquests(self, seat: str) -> list[str]:
        """The kingdoms that a seat holds in full, apart from its home."""
        at, members = self.board.at, self.board.members
        counts: dict[str, int] = {}
        for place in self.held(seat):
            counts[at[place].continent] = counts.get(at[place].continent, 0) + 1
        home = self.realms[seat].home
        return [kingdom for kingdom, n in counts.items() if n == len(members[kingdom]) and kingdom != home]

    def is_capital_of(self, owner: str, place: str) -> bool:
        territory, realm = self.board.at[place], self.realms.get(owner)
        return realm is not None and territory.capital and territory.continent == realm.home

    def room(self, place: str) -> int:
        """How many more stands fit. Room is kept for the holder's own, away attacking."""
        room = self.settings.stacking - len(self.stands_at(place))
        for battle in self.battles.values():
            if battle.origin == place and battle.attacker == self.holder(place):
                room -= len(battle.stands)
        return room

    def ready(self, place: str) -> list[Kind]:
        """The stands here that can still move."""
        stands = self.settings.roster.mobile(self.stands_at(place))
        return less(stands, self.moved[place]) if place in self.moved else stands

    def ready_forces(self, seat: str) -> dict[str, list[Kind]]:
        return {place: ready for place in self.forces(seat) if (ready := self.ready(place))}

    def is_defended(self, place: str, against: str) -> bool:
        return self.holder(place) != against and bool(self.stands_at(place))

    def is_free(self, place: str) -> bool:
        """Whether no battle is going on there, with dice or on the miniatures table."""
        return place not in self.battles and not (self.parked and self.locked(place))

    def roads_of(self, seat: str) -> list[str]:
        """Those with both ends in a seat's hands."""
        return [road for road in self.roads if all(self.holder(end) == seat for end in border_ends(road))]

    def barred(self, a: str, b: str, seat: str) -> bool:
        """Whether an enemy stands on the border between two provinces."""
        hung = self.hung.get(border_id(a, b)) if self.hung else None
        return hung is not None and hung.owner != seat

    def take(self, place: str, stands: list[Kind]) -> None:
        if force := self.force_at(place):
            self.replace(place, less(force.stands, stands))

    def put(self, place: str, stands: list[Kind], *, moved: bool = False) -> None:
        self.replace(place, (self.stands_at(place) + stands)[:MOST_STANDS])
        if moved and self.holder(place) == self.mover:
            self.moved[place] = self.moved.get(place, []) + stands

    def replace(self, place: str, stands: list[Kind]) -> None:
        force = self.force_at(place)
        if force is None:
            return
        force.stands = sorted(stands)
        if stands:
            return
        self.moved.pop(place, None)
        if place in self.battles:
            # The end of the battle needs to know whose they were.
            return
        if isinstance(force, Hung):
            del self.hung[place]
        elif force.outlaws:
            force.outlaws, force.sponsors = False, []

    def kingdom_name(self, kingdom: str) -> str:
        return next((c.name for c in self.board.continents if c.id == kingdom), "no kingdom")

    def title(self, seat: str) -> str:
        """ "Warlord of Ito"."""
        realm = self.realms[seat]
        return f"{RANKS[realm.rank]} of {self.kingdom_name(realm.home)}"

    def called(self, place: str) -> str:
        """A place in a sentence: "Ito", or "the Ito–Ayla border"."""
        return (
            self.board.called(place) if place in self.provinces else f"the {self.board.called(place)} border"
        )

    def at(self, place: str) -> str:
        return f"{'in' if place in self.provinces else 'on'} {self.called(place)}"

    def private(self, seat: str) -> str | None:
        """The audience for news of a seat's treasury."""
        return seat if self.settings.secrets else None


Steps = list[Step[AylaWorld]]


def kingdoms(board: Board) -> dict[str, str]:
    """The deck of kingdom cards: each one's id and name."""
    return {kingdom.id: kingdom.name for kingdom in board.continents if board.members[kingdom.id]}


def capital(board: Board, kingdom: str) -> str:
    return next(place for place in board.members[kingdom] if board.at[place].capital)
