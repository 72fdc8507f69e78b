"""Notes and deals that bypass the couriers, if the club wants them (O23). Alliances are the umpire's."""

from referee import kit
from referee.games.campaign.rules.sight import learn_holder, look
from referee.games.campaign.world import CampaignWorld


class CampaignDiplomacy(kit.Diplomacy[CampaignWorld]):
    rule = "O23"
    deals_switch = "deals"
    with_a_place = "Any force there stays its owner's."

    def allows_notes(self, world: CampaignWorld) -> bool:
        return world.settings.direct_notes

    def places(self, world: CampaignWorld, seat: str) -> list[str]:
        """While orders are being written, a side knows just what it holds."""
        held = [place for place in world.board.at if world.site(place).holder == seat]
        return held if world.phase == "Orders" else []

    def cede(self, world: CampaignWorld, place: str, taker: str, say: kit.Say) -> None:
        site = world.sites[place]
        for seat in (site.holder, taker):
            learn_holder(world.beliefs[seat], place, taker)
        site.holder = taker
        look(world)
