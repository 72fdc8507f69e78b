"""Which changes of rules a game in progress can't bear."""

from referee.engine.errors import RuleError
from referee.games.risk.rules.pieces import Piece
from referee.games.risk.settings import RiskSettings
from referee.games.risk.world import RiskWorld
from referee.kit.rule_changes import must_stay

SPENT = ("starting_troops",)

# No battle reads these, so they may change while one is being fought.
_CIVIL = {
    *("round_limit", "land_per_point", "least_income", "trading_up", "attrition", "cold_strikes"),
    *("city_price", "city_income", "most_cities", "city_limit_for", "general_price", "hq_garrison"),
    *("reports_per_trade", "trade_points", "set_values", "set_increase", "pictured_bonus"),
}


def check_settings(world: RiskWorld, settings: RiskSettings) -> None:
    now = world.settings
    if settings.round_limit != now.round_limit and 0 < settings.round_limit < world.turn:
        raise RuleError(
            "V2", f"This is round {world.turn}, so the last can't be round {settings.round_limit}."
        )
    for battle in world.battles.values():
        martial = [name for name in RiskSettings.model_fields if name not in _CIVIL]
        must_stay(now, settings, martial, f"until the battle for {world.called(battle.place)} is over")
    _check_pieces(world, settings)
    _check_land(world, settings)
    _check_cards(world, settings)


def _pieces(world: RiskWorld) -> list[tuple[str, Piece]]:
    standing = [(place, piece) for place, force in world.forces() for piece in force.pieces]
    return standing + [(gun.origin, gun.piece) for gun in world.guns]


def _check_pieces(world: RiskWorld, settings: RiskSettings) -> None:
    now = world.settings
    for place, piece in _pieces(world):
        where = world.called(place)
        if piece.kind in ("cavalry", "cannon") and now.forces:
            must_stay(now, settings, ["forces"], f"while any are on the board, as in {where}")
        if piece.kind == "general" and now.generals:
            must_stay(now, settings, ["generals"], f"while any are on the board, as in {where}")
        if piece.kind == "cannon":
            must_stay(now, settings, ["cannon_strength"], f"while any are on the board, as in {where}")
        if piece.kind == "cavalry" and now.cavalry_strength >= piece.strength > settings.cavalry_strength:
            text = f"Cavalry in {where} is {piece.strength} strong, which those rules don't allow."
            raise RuleError("2", text)
        if piece.state == "down" and now.arctic:
            must_stay(now, settings, ["arctic"], f"while a cannon is laid down in {where}")
        if piece.reports and now.headquarters:
            must_stay(now, settings, ["headquarters"], f"while a courier in {where} has a report")
    if now.sea and any(world.navies.values()):
        must_stay(now, settings, ["sea"], "while a navy is afloat")
    if now.ships and world.ships:
        must_stay(now, settings, ["sea", "oceans"], "while a ship is at sea")
    for gun in world.guns if not now.sea else ():
        if world.board.is_lane(gun.origin, gun.target):
            must_stay(now, settings, ["sea"], f"while a cannon is crossing to {world.called(gun.target)}")


def _check_land(world: RiskWorld, settings: RiskSettings) -> None:
    now = world.settings
    for place, land in world.lands.items():
        if land.cities and now.cities:
            must_stay(now, settings, ["cities"], f"while any are on the board, as in {world.called(place)}")
        if land.hq and now.headquarters:
            must_stay(now, settings, ["headquarters"], f"while there is an HQ in {world.called(place)}")
        if land.raiders and now.mounted and not settings.mounted:
            must_stay(
                now, settings, ["forces", "generals"], f"while there are raiders in {world.called(place)}"
            )
    if world.homes and not now.headquarters:
        must_stay(now, settings, ["headquarters"], "now, since each HQ is placed with a player's first land")


def _check_cards(world: RiskWorld, settings: RiskSettings) -> None:
    for seat in world.seats:
        if world.cards_held(seat):
            must_stay(world.settings, settings, ["intelligence"], f"while {world.name(seat)} holds cards")
    if world.now.levy:
        names = ["intelligence", "trade_removes"]
        must_stay(world.settings, settings, names, "until the troops of a coup have been placed")
