"""Moving chips between detachments, at any time in their owner's turn (8)."""

from typing import Literal

from referee.engine.errors import RuleError
from referee.engine.narration import Say
from referee.engine.words import listed
from referee.engine.world import Units
from referee.games.risk.rules.actions import Action, Steps, own_force
from referee.games.risk.rules.pieces import HALTED, Piece
from referee.games.risk.world import RiskWorld


def detachments(pieces: list[Piece]) -> list[Piece]:
    """Strongest first, which is the order in which a regrouping names them."""
    return sorted((piece for piece in pieces if piece.kind == "cavalry"), key=lambda piece: -piece.strength)


class Regroup(Action):
    do: Literal["regroup"] = "regroup"
    place: str
    strengths: list[Units]
    """Each detachment's new strength. Those left off the end, or given 0, merge into the others."""

    def check(self, world: RiskWorld) -> None:
        cavalry = detachments(own_force(world, self.place).pieces)
        if world.cold(self.place):
            raise RuleError("V52", "Cavalry can't regroup in the Arctic.")
        if len(cavalry) < 2:
            raise RuleError("8", "Regrouping takes two detachments in one place.")
        if len(self.strengths) > len(cavalry) or sum(self.strengths) != sum(p.strength for p in cavalry):
            raise RuleError("V13", "Regrouping makes no new figures, and no horseman is gained or lost.")
        if max(self.strengths) > world.settings.cavalry_strength:
            raise RuleError("V13", f"A detachment is {world.settings.cavalry_strength} strong at most.")

    def carry_out(self, world: RiskWorld, say: Say) -> Steps:
        force, seat = own_force(world, self.place), world.now.seat
        cavalry = detachments(force.pieces)
        changes = list(zip(cavalry, self.strengths + [0] * len(cavalry), strict=False))
        givers = [piece for piece, strength in changes if strength < piece.strength]
        takers = [piece for piece, strength in changes if strength > piece.strength]
        for taker in takers:
            taker.spent = max(piece.spent for piece in (taker, *givers))
            taker.rode = any(piece.rode for piece in (taker, *givers))
        for piece, strength in changes:
            if strength:
                piece.strength = strength
                continue
            force.remove(piece)
            takers[0].reports += piece.reports
            if piece.reports and piece.travelled:
                takers[0].spent, takers[0].travelled = HALTED, True
        now = listed(str(piece.strength) for piece in detachments(force.pieces))
        called = world.called(self.place)
        say(
            f"{world.name(seat)} regroups the cavalry in {called}, to be {now} strong.",
            rule="8",
            seats=[seat],
            places=[self.place],
        )
        return []


def regroupings(world: RiskWorld, place: str) -> list[Regroup]:
    """The useful ways to restack: as few detachments as can be, as even as can be, or one chip at a time."""
    force, most = world.force_in(world.now.seat, place), world.settings.cavalry_strength
    now = [piece.strength for piece in detachments(force.pieces)] if force else []
    if len(now) < 2 or now[-1] >= most or world.cold(place):
        return []
    full, rest = divmod(sum(now), most)
    each, over = divmod(sum(now), len(now))
    ways = [[most] * full + [rest], [each + (n < over) for n in range(len(now))]]
    for giver, taker in ((-1, next(n for n, s in enumerate(now) if s < most)), (0, -1)):
        moved = list(now)
        moved[giver] -= 1
        moved[taker] += 1
        ways.append(moved)
    distinct = dict.fromkeys(tuple(sorted(filter(None, way), reverse=True)) for way in ways)
    return [Regroup(place=place, strengths=list(way)) for way in distinct if list(way) != now]
