"""The true map and each side's report, for paper."""

from functools import partial
from pathlib import Path

from referee import kit
from referee.drawing.map import draw_map
from referee.games.campaign.screens.maps import route_in_words, side_map, true_map
from referee.games.campaign.world import CampaignWorld
from referee.history.printing import Photos, inline_with_photos, printed
from referee.table.keepers import Sheets

_TEMPLATE = Path(__file__).with_name("templates") / "report.html"


def sheets(world: CampaignWorld, viewer: str, photos: Photos) -> Sheets:
    seats = {"The true map": ""} if viewer == kit.GM else {}
    seats |= {f"{world.name(seat)}'s report": seat for seat in world.seats if viewer in (kit.GM, seat)}
    return {title: partial(_sheet, world, seat, title, photos) for title, seat in seats.items()}


def _sheet(world: CampaignWorld, seat: str, title: str, photos: Photos) -> str:
    forces = world.forces_of(seat) if seat else world.forces_of(*world.owners)
    report = world.beliefs[seat].report if seat else None
    return printed(
        _TEMPLATE,
        title,
        subtitle=f"{world.title} · turn {world.turn}",
        seat=seat,
        map=inline_with_photos(
            draw_map(world.board, side_map(world, seat) if seat else true_map(world)), photos
        ),
        forces=[(force, world.name(force.owner), route_in_words(world, force)) for force in forces.values()],
        report=report,
        briefings=[world.sides[seat].briefing, world.briefing] if seat and not report else [],
    )
