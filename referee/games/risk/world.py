"""The whole position: land, border guns, navies, ships, cards, and how far the turn has come."""

from collections.abc import Iterator
from typing import ClassVar, Final, Literal

from pydantic import Field

from referee.engine.errors import Refusal
from referee.engine.scene import border_ends, border_id
from referee.engine.world import NEUTRAL, Model, Units
from referee.games.risk.rules.combat import Fallen, First
from referee.games.risk.rules.pieces import Force, Kind, Piece
from referee.games.risk.settings import RiskSettings
from referee.kit.game import BoardWorld

MOST_PLAYERS = 6
ATTACKER: Final = 0
DEFENDER: Final = 1
Pace = Literal["once", "on", "table", "typed"]
"""One exchange, on to a stop, with miniatures, or by typing in the result."""
TurnPhase = Literal["reinforcement", "battle", "fortification"]


class Raiders(Force):
    established: bool = False
    """The territory's owner has had a turn since they came."""
    attacked: bool = False


class Land(Force):
    """A territory and its garrison. Empty land has no owner, though abandoned guns may lie in it."""

    cities: Units = 0
    hq: str = ""
    raiders: Raiders | None = None

    def enemy_of(self, attacker: str) -> Force:
        """Whom an attack on this territory meets: its owner fights the raiders, and others the garrison."""
        return self.raiders if self.raiders and self.owner == attacker else self


class BorderGun(Model):
    owner: str
    origin: str
    target: str
    piece: Piece

    @property
    def border(self) -> str:
        return border_id(self.origin, self.target)


class Navy(Force):
    """Its ships are counted as `infantry`, since they fight just as infantry do."""

    port: str

    def far_end(self, lane: str) -> str:
        return next(end for end in border_ends(lane) if end != self.port)


class Ship(Force):
    ocean: str
    came_from: str = ""
    """The ocean, or the launching port, to which it can break off."""
    safe: int = Field(default=0, ge=0, le=2)
    """How many ends of its owner's turn an escape still covers."""

    @property
    def armed(self) -> bool:
        return bool(self.all_of("cannon"))

    @property
    def kind(self) -> Literal["warship", "transport"]:
        return "warship" if self.armed else "transport"


class Post(Model):
    """Where to find a force: by its territory, ocean or lane."""

    role: Literal["garrison", "raiders", "ship", "navy"]
    place: str
    owner: str


class Battle(Model):
    kind: Literal["land", "inside", "landing", "lane", "gunnery", "chase"]
    """An "inside" battle is between a garrison and its raiders."""
    posts: list[Post]
    """The attacker's, then the defender's. In a chase the warship is the attacker."""
    pace: Pace = "once"
    stop_at: Units = 0
    stay: int | None = None
    may_break_off: bool = True
    exchanges: int = 0
    size: int = 0
    faces: list[list[int]] = Field(default_factory=list)
    bonuses: list[int] = Field(default_factory=list)
    pairs: int = 0
    base_dice: int = 1
    """The attacker's base dice in the last exchange."""
    hits: list[int] = Field(default_factory=lambda: [0, 0])
    """What each side lost in the last exchange."""
    fallen: list[Fallen] = Field(default_factory=list)
    riders: dict[int, str] = Field(default_factory=dict)
    """Each piece named to ride here, and where it would like to halt first."""
    riders_settled: bool = False
    """The defender doesn't want to be asked again."""
    stands_firm: bool = False
    presses_on: bool = False
    """The GM has answered for the attacker too, for one exchange."""

    @property
    def place(self) -> str:
        return self.posts[DEFENDER].place


class Orders(Model):
    """One player's standing orders."""

    losses: First | Literal["ask"] = "infantry"
    general: Literal["bonus", "ask"] = "bonus"
    stop_at: Units = 0
    """Fighting on pauses once no more than this strength is engaged."""
    riders: Literal["ask", "always", "never"] = "ask"
    retreat: Literal["ask", "never"] = "ask"
    carrier: Literal["ask", "fastest"] = "ask"


_USUAL = Orders()
_PASSIVE = Orders(riders="never", retreat="never", carrier="fastest")


class Turn(Model):
    """What the player whose turn it is has done so far."""

    seat: str = ""
    phase: Literal["set-up", TurnPhase] = "set-up"
    points: Units = 0
    levy: Units = 0
    """Points from a trade that buy only infantry and cavalry."""
    just_confirmed: Units = 0
    """Reports that a rebuilt HQ has received, which can't be traded until next turn."""
    attacked: list[str] = []
    raided: list[str] = []
    stance: dict[str, Literal["in", "out"]] = {}
    """Whether each raided garrison has fought its raiders or attacked outward."""
    reported: list[str] = []
    """Whose raiders have earned a report by beating off this player (V27)."""
    march: list[str] = []
    """The origin and target of the one ordinary move."""
    assaulted: str = ""
    gave_battle: bool = False
    sailing: Literal["", "sailed", "in port", "lost"] = ""
    quiet: list[str] = []
    """Who doesn't want to be asked about riders again this turn."""
    frozen: bool = False
    hauled: bool = False
    """The cold strikes, and border guns arrive, only once, even if the GM sets the phase back."""

    @property
    def purse(self) -> int:
        return self.points + self.levy


class RiskWorld(BoardWorld):
    settings: RiskSettings
    lands: dict[str, Land]
    guns: list[BorderGun] = []
    navies: dict[str, list[Navy]] = {}
    ships: dict[str, Ship] = {}
    battles: dict[int, Battle] = {}

    order: list[str] = []
    now: Turn = Field(default_factory=Turn)
    orders: dict[str, Orders] = {}
    reserves: dict[str, int] = {}
    """Troops still to place at set-up."""
    homes: dict[str, str] = {}
    built: dict[str, int] = {}
    confirmed: dict[str, int] = {}
    """Reports that have come home. Under classic cards each becomes a card as the turn ends."""
    rewarded: dict[str, int] = {}
    """The last round in which each player's attacks earned a report. A table battle can outlast its turn."""
    hands: dict[str, list[str]] = {}
    discards: list[str] = []
    sets_traded: int = 0
    last_id: int = 0
    set_aside: dict[str, dict[str, Land]] = {}
    """By place and owner, each territory as it was when a correction took it from them in this turn."""

    on_a_map: ClassVar[bool] = True
    """False in the dice tray, where nobody stays behind and a battle conquers nothing."""

    def asked(self, owner: str) -> str:
        """Who answers for an owner."""
        return owner

    def plays(self, owner: str) -> bool:
        """Whether anybody makes an owner's choices: those of a player who has left make themselves."""
        return owner != NEUTRAL

    def called(self, place: str) -> str:
        return self.board.called(place)

    def land(self, place: str) -> Land:
        if place not in self.lands:
            raise Refusal("There is no such territory on this board.")
        return self.lands[place]

    def held_by(self, owner: str) -> list[str]:
        return [place for place, land in self.lands.items() if land.owner == owner]

    def alive(self, owner: str) -> bool:
        for land in self.lands.values():  # noqa: SIM110 - asked before every decision
            if land.owner == owner:
                return True
        return False

    def is_out(self, seat: str) -> bool:
        return not self.alive(seat) and not (self.now.phase == "set-up" and seat in self.reserves)

    @property
    def living(self) -> list[str]:
        return [seat for seat in self.seats if self.alive(seat)]

    def friendly(self, owner: str, place: str) -> bool:
        """Owned and uncontested."""
        land = self.lands[place]
        return land.owner == owner and land.raiders is None

    def cold(self, place: str) -> bool:
        return self.settings.arctic and place in self.lands and self.board.at[place].arctic

    def is_lane(self, a: str, b: str) -> bool:
        """Whether crossing takes a navy."""
        return self.settings.sea and self.board.is_lane(a, b)

    def lanes_from(self, port: str) -> list[str]:
        """The far end of each."""
        return [far for far in self.board.touching.get(port, ()) if self.is_lane(port, far)]

    def navy(self, owner: str, lane: str) -> Navy | None:
        return next((navy for navy in self.navies.get(lane, ()) if navy.owner == owner), None)

    def launched(self, owner: str, port: str, lane: str) -> Navy:
        """An owner's navy on a lane. If they have none, one with no ships yet is put at `port`."""
        if (navy := self.navy(owner, lane)) is None:
            navy = Navy(owner=owner, port=port)
            self.navies.setdefault(lane, []).append(navy)
        return navy

    def hq_of(self, owner: str) -> str | None:
        return next((place for place, land in self.lands.items() if land.hq == owner), None)

    def cities_of(self, owner: str) -> int:
        return sum(land.cities for land in self.lands.values() if land.owner == owner)

    def cards_held(self, seat: str) -> int:
        return len(self.hands.get(seat, ())) + self.confirmed.get(seat, 0)

    def orders_of(self, owner: str) -> Orders:
        return _PASSIVE if owner == NEUTRAL else self.orders.get(owner, _USUAL)

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def new_piece(self, kind: Kind, strength: int = 1) -> Piece:
        return Piece(id=self.new_id(), kind=kind, strength=strength)

    def forces(self) -> Iterator[tuple[str, Force]]:
        """Every garrison, raiding party and ship, with its place."""
        for place, land in self.lands.items():
            yield place, land
            if land.raiders:
                yield place, land.raiders
        for ship in self.ships.values():
            yield ship.ocean, ship

    def has_general(self, owner: str) -> bool:
        return any(f.owner == owner and f.pieces and f.all_of("general") for _, f in self.forces())

    def forces_of(self, owner: str) -> dict[str, Force]:
        return {place: force for place, force in self.forces() if force.owner == owner}

    def force_in(self, owner: str, place: str) -> Force | None:
        """An owner's garrison, raiders or ship in a territory or ocean."""
        if land := self.lands.get(place):
            if land.owner == owner:
                return land
            return land.raiders if land.raiders and land.raiders.owner == owner else None
        ship = self.ships.get(owner)
        return ship if ship and ship.ocean == place else None

    def at(self, post: Post) -> Force | None:
        if post.role == "navy":
            return self.navy(post.owner, post.place)
        force = self.force_in(post.owner, post.place)
        return force if isinstance(force, Raiders) == (post.role == "raiders") else None

    def strength_of(self, owner: str) -> int:
        """Everything that an owner has, on land, on borders and afloat."""
        afloat = sum(navy.infantry for lane in self.navies.values() for navy in lane if navy.owner == owner)
        moving = sum(gun.piece.strength for gun in self.guns if gun.owner == owner)
        return afloat + moving + sum(force.worth for force in self.forces_of(owner).values())


def post_of(force: Force, place: str) -> Post:
    if isinstance(force, Raiders):
        return Post(role="raiders", place=place, owner=force.owner)
    if isinstance(force, Ship):
        return Post(role="ship", place=place, owner=force.owner)
    return Post(role="navy" if isinstance(force, Navy) else "garrison", place=place, owner=force.owner)


def starting_with(seats: list[str], first: str) -> list[str]:
    cut = seats.index(first)
    return seats[cut:] + seats[:cut]
