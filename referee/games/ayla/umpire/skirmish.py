"""One melee with no campaign round it, for the dice tray and the command line."""

from functools import cache
from typing import ClassVar

from pydantic import Field

from referee.boards.model import Board, Territory
from referee.engine.world import GM
from referee.games.ayla.rules.aftermath import Side
from referee.games.ayla.rules.melee import Exchange, join_battle
from referee.games.ayla.rules.stands import Kind
from referee.games.ayla.settings import AylaSettings
from referee.games.ayla.world import AylaWorld, Hung, Province, Realm

ATTACKER, DEFENDER = "red", "blue"
_CAMP, _FIELD, _REAR, _PASS = "camp", "field", "rear", "camp|field"


@cache
def _ground() -> Board:
    links = {_CAMP: [_FIELD], _FIELD: [_CAMP, _REAR], _REAR: [_FIELD]}
    strip = [
        Territory(id=place, name=place, x=x, y=0, neighbours=links[place]) for x, place in enumerate(links)
    ]
    return Board(name="Dice tray", width=3, height=1, territories=strip)


class Skirmish(AylaWorld):
    """A strip of three provinces, so that the campaign's own steps can fight on it."""

    board: Board = Field(default_factory=_ground, exclude=True, repr=False)
    campaign: ClassVar[bool] = False

    def name(self, owner: str | None) -> str:
        return {ATTACKER: "Attacker", DEFENDER: "Defender"}.get(owner or "") or super().name(owner)

    def side(self, owner: str, *, opening: bool = False) -> str:
        return f"{'The' if opening else 'the'} {self.name(owner).lower()}"

    def commander(self, owner: str) -> str:
        return GM

    def draw_up(
        self, attackers: list[Kind], defenders: list[Kind], *, ambush: bool, ito: Side | None
    ) -> Exchange:
        """Set the two sides out, and return the first round."""
        self.realms = {ATTACKER: Realm(ito=ito == "attacker"), DEFENDER: Realm(ito=ito == "defender")}
        self.provinces = {
            _CAMP: Province(owner=ATTACKER),
            _FIELD: Province(owner=DEFENDER, stands=[] if ambush else sorted(defenders)),
            _REAR: Province(owner=DEFENDER),
        }
        self.hung = (
            {_PASS: Hung(owner=DEFENDER, origin=_FIELD, target=_CAMP, stands=sorted(defenders))}
            if ambush
            else {}
        )
        place = _PASS if ambush else _FIELD
        join_battle(self, ATTACKER, _CAMP, place, attackers)
        return Exchange(place=place)


def empty_skirmish(settings: AylaSettings | None = None) -> Skirmish:
    return Skirmish(players=[], settings=settings or AylaSettings(), provinces={}, realms={})
