"""Pieces, and the forces that they make up. Plain infantry are only counted; every other piece has an id."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from referee.engine.errors import Refusal
from referee.engine.world import MOST_UNITS, Model, Units

Kind = Literal["infantry", "cavalry", "cannon", "general"]
Readiness = Literal["ready", "down", "captured", "limbered", "unlimbering"]
"""A captured gun is ready as its owner's next turn starts, and a limbered one as that turn ends."""

PieceId = Annotated[int, Field(ge=0, le=1_000_000_000)]
INFANTRYMAN = 0
"""Stands for any one plain infantryman wherever a piece's id is asked for."""
HALTED = 99
"""The `spent` of a piece that may go no further this turn."""


class Piece(Model):
    """A cavalry detachment, a cannon, a general, or an infantryman who carries reports."""

    id: PieceId = 0
    kind: Kind
    strength: int = Field(default=1, ge=1, le=20)
    reports: Units = 0
    state: Readiness = "ready"

    # The rest lasts for one turn.
    spent: Units = 0
    rode: bool = False
    travelled: bool = False
    """Its reports have already moved in this fortification."""
    fired: Literal["", "in battle", "long"] = ""

    @property
    def mounted(self) -> bool:
        return self.kind == "cavalry" or self.kind == "general"

    def halt(self) -> None:
        """It has made its one step, and so have its reports (V64)."""
        self.spent, self.travelled = HALTED, bool(self.reports)

    def refresh(self) -> None:
        """It may move and ride again."""
        self.spent = 0
        self.rode = self.travelled = False

    def capture(self) -> None:
        """A gun changes hands, and any reports on it are lost (V45)."""
        self.state = "captured"
        self.reports = 0


ANY_INFANTRYMAN = Piece(id=INFANTRYMAN, kind="infantry")
"""Stands among pieces that are offered as a choice. It is never in a force."""


class Party(Model):
    """Some of a force: so many plain infantry, and other pieces by id."""

    infantry: Units = 0
    pieces: list[PieceId] = Field(default_factory=list, max_length=MOST_UNITS)

    def __bool__(self) -> bool:
        return bool(self.infantry or self.pieces)


class Force(Model):
    """One owner's pieces in one place."""

    owner: str = ""
    infantry: Units = 0
    pieces: list[Piece] = Field(default_factory=list)
    marched: Units = 0
    """How many of the plain infantry have already made their one step this turn."""

    @property
    def ready(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.state == "ready"]

    @property
    def strength(self) -> int:
        """What can fight: guns out of action don't count."""
        strength = self.infantry
        for piece in self.pieces:
            if piece.state == "ready":
                strength += piece.strength
        return strength

    @property
    def worth(self) -> int:
        return self.infantry + sum(piece.strength for piece in self.pieces)

    @property
    def figures(self) -> int:
        """How many pieces can hold ground, whatever their strength."""
        return self.infantry + len(self.ready) if self.pieces else self.infantry

    @property
    def reports(self) -> int:
        return sum(piece.reports for piece in self.pieces)

    @property
    def everybody(self) -> Party:
        return party_of(self.infantry, self.pieces)

    def has_ready(self, id: int | None) -> bool:
        return self.infantry > 0 if id == INFANTRYMAN else any(piece.id == id for piece in self.ready)

    def all_of(self, kind: Kind) -> list[Piece]:
        return [piece for piece in self.pieces if piece.kind == kind]

    def find(self, id: int) -> Piece | None:
        return next((piece for piece in self.pieces if piece.id == id), None)

    def piece(self, id: int) -> Piece:
        if (piece := self.find(id)) is None:
            raise Refusal("That piece is not there.")
        return piece

    def chosen(self, party: Party) -> list[Piece]:
        """The pieces of a party, which must all be here."""
        if not party:
            raise Refusal("Choose at least one piece.")
        if party.infantry > self.infantry:
            raise Refusal(f"There are only {self.infantry} infantry there.")
        if len(set(party.pieces)) < len(party.pieces):
            raise Refusal("One piece is named twice.")
        return [self.piece(id) for id in party.pieces]

    def part(self, party: Party) -> "Force":
        """A party as a force, to count or describe. It shares its pieces with this one."""
        pieces = [piece for piece in self.pieces if piece.id in party.pieces]
        return Force(owner=self.owner, infantry=party.infantry, pieces=pieces)

    def detach(self, party: Party) -> "Force":
        part = self.part(party)
        self.infantry -= party.infantry
        self.pieces = [piece for piece in self.pieces if piece.id not in party.pieces]
        return part

    def join(self, other: "Force") -> None:
        self.infantry += other.infantry
        self.marched += other.marched
        self.pieces += other.pieces

    def remove(self, piece: Piece) -> None:
        self.pieces = [other for other in self.pieces if other is not piece]

    def untag_idle_couriers(self) -> None:
        """An infantryman with no report is a plain one again."""
        for piece in self.all_of("infantry"):
            if not piece.reports:
                self.remove(piece)
                self.infantry += 1
                self.marched += bool(piece.spent)


def party_of(infantry: int, pieces: Iterable[Piece]) -> Party:
    return Party(infantry=infantry, pieces=[piece.id for piece in pieces])


def party_of_strength(able: Force, strength: int) -> Party:
    """The least whole pieces that make at least this strength: infantry first, and the general last."""
    pieces = sorted(able.pieces, key=lambda p: (p.kind == "general", p.reports, p.strength))
    # Bit n of totals[k] is set if the infantry and the first k pieces can make exactly n.
    totals = [(2 << able.infantry) - 1]
    for piece in pieces:
        totals.append(totals[-1] | totals[-1] << piece.strength)
    left = next((n for n in range(strength, able.strength) if totals[-1] >> n & 1), able.strength)
    going: list[Piece] = []
    for piece, without in reversed(list(zip(pieces, totals, strict=False))):
        # A piece goes only if those before it can't make up the rest.
        if not without >> left & 1:
            going.insert(0, piece)
            left -= piece.strength
    return party_of(left, going)
