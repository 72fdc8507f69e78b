"""Dice into losses, and losses into fallen pieces. Play and the odds both use this."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from referee.games.risk.rules.pieces import INFANTRYMAN, Force, Piece
from referee.games.risk.settings import RiskSettings

Fallen = dict[str, int]
"""How many of each went: infantry, chip, cavalry, cannon (broken), general, report."""
First = Literal["infantry", "cavalry"]


@dataclass(slots=True)
class Ranks:
    """The part of a force that is in a fight."""

    force: Force
    stay: int | None = None
    """The piece that stays out of it."""
    attacking: bool = False

    @property
    def infantry(self) -> int:
        return self.force.infantry - (self.stay == INFANTRYMAN)

    @property
    def pieces(self) -> list[Piece]:
        return [
            piece
            for piece in self.force.pieces
            if piece.state == "ready"
            and piece.id != self.stay
            and not (self.attacking and piece.fired == "long")
        ]

    @property
    def strength(self) -> int:
        if not self.force.pieces:
            return self.infantry
        return self.infantry + sum([piece.strength for piece in self.pieces])

    @property
    def guns(self) -> int:
        return len([piece for piece in self.pieces if piece.kind == "cannon"]) if self.force.pieces else 0

    @property
    def led(self) -> bool:
        """A general lends his bonus to his whole territory, even as the piece that stays behind."""
        return bool(self.force.pieces) and bool(self.force.all_of("general"))

    def as_force(self) -> Force:
        return Force(owner=self.force.owner, infantry=self.infantry, pieces=self.pieces)


@dataclass(frozen=True, slots=True)
class Terms:
    """What the ground does to a fight. Each pair is the attacker's figure, then the defender's."""

    base_dice: tuple[int, int]
    gun_dice: tuple[int, int]
    attacker_loss: int = 1
    extra_dice_kill: bool = False

    def dice(self, side: int, strength: int, guns: int) -> tuple[int, int]:
        """How many dice a side rolls, and how many pairs it can be compared in."""
        base = min(self.base_dice[side], strength)
        rolled = base + guns * self.gun_dice[side]
        return rolled, min(rolled, strength) if self.extra_dice_kill else base


GUNNERY = Terms(base_dice=(0, 0), gun_dice=(1, 1), extra_dice_kill=True)
CHASE = Terms(base_dice=(1, 1), gun_dice=(0, 0))


def terms(settings: RiskSettings, *, arctic: bool = False, guns_on_raiders: bool = False) -> Terms:
    attack = min(settings.attack_dice, settings.arctic_dice) if arctic else settings.attack_dice
    gun = settings.cannon_dice_on_raiders if guns_on_raiders else settings.cannon_dice
    return Terms(
        base_dice=(attack, settings.defence_dice),
        gun_dice=(gun, settings.cannon_dice),
        attacker_loss=settings.arctic_losses if arctic else 1,
        extra_dice_kill=settings.extra_dice_kill,
    )


def best_first(faces: Sequence[int], bonus: int = 0) -> list[int]:
    """
    >>> best_first([2, 6, 4], bonus=1)
    [7, 4, 2]
    """
    ranked = sorted(faces, reverse=True)
    ranked[0] += bonus
    return ranked


def pairs_won(attack: Sequence[int], defence: Sequence[int], pairs: int) -> int:
    """How many of the best pairs the attacker wins. Ties go to the defender.

    >>> pairs_won([6, 3, 1], [5, 3], pairs=2)
    1
    """
    return sum([attack[n] > defence[n] for n in range(pairs)])


# The order in which pieces take hits (V8). A report is lost only with its carrier's last point of strength.
_CAVALRY, _CARRIERS_CHIP, _CANNON, _CANNON_WITH_REPORT, _CARRIER, _GENERAL = range(6)


def _turn_to_fall(piece: Piece) -> tuple[int, int, int]:
    if piece.kind == "general":
        rank = _GENERAL
    elif piece.kind == "cannon":
        rank = _CANNON_WITH_REPORT if piece.reports else _CANNON
    elif not piece.reports:
        rank = _CAVALRY
    else:
        rank = _CARRIERS_CHIP if piece.strength > 1 else _CARRIER
    return rank, piece.reports, piece.strength


def next_victim(ranks: Ranks, first: First = "infantry") -> Piece | None:
    """Who takes the next hit under the standing order (V8). None is a plain infantryman."""
    infantry = ranks.infantry > 0
    if infantry and first == "infantry":
        return None
    piece = min(ranks.pieces, key=_turn_to_fall, default=None)
    if infantry and piece and _turn_to_fall(piece)[0] >= _CANNON:
        # With cavalry first, the infantry still fall before guns, carriers and the general.
        return None
    return piece


def strike(force: Force, piece: Piece | None, fallen: Fallen) -> None:
    """One hit, which always costs exactly one point of strength."""
    if piece is None:
        force.infantry -= 1
        what = "infantry"
    elif piece.kind == "cannon":
        what = "cannon"
        crew = piece.strength - 1
        if piece.reports:
            # One of the crew stays a piece of his own, to carry the reports.
            force.infantry += crew - 1
            piece.kind, piece.strength = "infantry", 1
            piece.fired = ""
        else:
            force.infantry += crew
            force.remove(piece)
    elif piece.strength > 1:
        piece.strength -= 1
        what = "chip"
    else:
        force.remove(piece)
        what = piece.kind
        if piece.reports:
            fallen["report"] = fallen.get("report", 0) + piece.reports
    fallen[what] = fallen.get(what, 0) + 1
