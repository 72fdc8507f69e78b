"""Deals and treaties between players (V99)."""

from referee.engine.narration import Say
from referee.games.risk.rules.aspects.cannon import Bombard
from referee.games.risk.rules.aspects.lanes import LaneAttack
from referee.games.risk.rules.aspects.raids import Raid
from referee.games.risk.rules.aspects.ships import Hunt
from referee.games.risk.rules.attacks import Attack
from referee.games.risk.rules.pieces import HALTED
from referee.games.risk.world import RiskWorld
from referee.kit.diplomacy import Diplomacy


class RiskDiplomacy(Diplomacy[RiskWorld]):
    rule = "V99"
    deals_switch = "deals"
    treaties = True
    with_a_place = "Its garrison and cities change sides."

    def attacked(self, world: RiskWorld, seat: str, answer: object) -> list[str]:
        if isinstance(answer, Hunt | LaneAttack):
            return [answer.enemy]
        # To drive raiders out of one's own land is no attack on anybody's.
        if isinstance(answer, Attack | Raid | Bombard) and answer.target in world.lands:
            return [world.lands[answer.target].owner]
        return []

    def places(self, world: RiskWorld, seat: str) -> list[str]:
        held = world.held_by(seat)
        # A conquest is followed up after its battle has gone, so none changes hands in the meantime.
        if len(held) < 2 or any(land.owner and not land.figures for land in world.lands.values()):
            return []
        busy = {post.place for battle in world.battles.values() for post in battle.posts}
        busy |= {gun.target for gun in world.guns}
        busy |= {navy.port for lane in world.navies.values() for navy in lane}
        lands = {place: world.lands[place] for place in held if place not in busy and not world.locked(place)}
        return [
            place
            for place, land in lands.items()
            if not (land.hq or land.raiders or land.reports or land.all_of("general"))
        ]

    def cede(self, world: RiskWorld, place: str, taker: str, say: Say) -> None:
        land = world.lands[place]
        land.owner, land.marched = taker, 0
        for piece in land.pieces:
            piece.spent = HALTED
