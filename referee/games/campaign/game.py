"""The open campaign, as the registry knows it."""

from referee import kit
from referee.games.campaign import LISTING
from referee.games.campaign.bot.player import bot
from referee.games.campaign.rulebook import RULES
from referee.games.campaign.rules.turns import NewTurn
from referee.games.campaign.scenario import Scenario, Situation, improvised, shipped
from referee.games.campaign.screens.maps import PIECES, holders_of
from referee.games.campaign.screens.primer import primer
from referee.games.campaign.screens.view import hidden_totals, totals, umpires_view, view
from referee.games.campaign.settings import PRESETS
from referee.games.campaign.umpire.diplomacy import CampaignDiplomacy
from referee.games.campaign.umpire.editing import SCENARIOS
from referee.games.campaign.umpire.errands import errands
from referee.games.campaign.world import Beliefs, CampaignWorld, Steps


def start(setup: kit.Setup) -> tuple[CampaignWorld, Steps]:
    """Each player takes the side of their colour, or else a free one. The umpire has any that are left."""
    board, seats = setup.board or _usual().board, [player.seat for player in setup.players]
    scenario: Scenario | None = setup.scenario
    if scenario is None:
        suits = board == _usual().board and len(seats) <= len(_usual().sides)
        scenario = _usual() if suits else improvised(board, len(seats))
    if len(seats) > len(scenario.sides):
        raise kit.RuleError(
            "O1", f"{scenario.title} has {len(scenario.sides)} sides, so {len(seats)} can't play it."
        )
    opening = Situation(**scenario.model_dump(exclude={"board", "format"}), board=board)
    free = [side for side in scenario.sides if side not in seats]
    opening.hand_over({seat if seat in scenario.sides else free.pop(0): seat for seat in seats})
    world = CampaignWorld(players=setup.players, settings=setup.settings, **dict(opening))
    world.published = Beliefs(holders=holders_of(world))
    world.beliefs = {seat: Beliefs(holders=holders_of(world)) for seat in seats}
    return world, [NewTurn()]


def _usual() -> Scenario:
    return shipped()["six-crowns"]


def lacks(board: kit.Board, settings: object, players: int) -> list[kit.BoardNeed]:
    return [] if board.borders else [kit.BoardNeed("None of its places are linked, so nobody could march.")]


GAME = kit.Game[CampaignWorld](
    name="campaign",
    title=LISTING.title,
    blurb=LISTING.blurb,
    icon=LISTING.icon,
    world=CampaignWorld,
    start=start,
    view=view,
    fog=kit.Fog(umpires_view, umpire_plays=lambda world: world.settings.umpire_plays),
    scenarios=SCENARIOS,
    players=range(2, 9),
    usual_players=6,
    presets=PRESETS,
    rules=RULES,
    primer=primer,
    cases="referee.games.campaign.umpire.cases",
    bot=bot,
    contest=False,
    unattended=True,
    errands=errands,
    board=lambda settings, rng: _usual().board,
    lacks=lacks,
    secret_settings=("hidden", "umpire_plays"),
    pieces=PIECES,
    totals=totals,
    diplomacy=CampaignDiplomacy(),
    hidden_totals=hidden_totals,
)
