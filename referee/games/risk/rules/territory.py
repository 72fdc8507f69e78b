"""What follows when land changes hands or empties: captures, deliveries, elimination and victory."""

from collections import Counter
from collections.abc import Callable

from referee.engine.events import Captured, Eliminated, Lost, Won
from referee.engine.narration import Say
from referee.engine.words import counted, listed
from referee.engine.world import NEUTRAL
from referee.games.risk.rules.armies import tell
from referee.games.risk.rules.pieces import HALTED, Force, Piece
from referee.games.risk.world import Navy, RiskWorld
from referee.kit.card_sets import merged


def deliver(world: RiskWorld, owner: str, place: str, pieces: list[Piece], say: Say) -> None:
    """Reports that enter their owner's uncontested HQ are confirmed at once (66, V63)."""
    land = world.lands[place]
    if land.hq != owner or not world.friendly(owner, place):
        return
    if count := sum(piece.reports for piece in pieces):
        for piece in pieces:
            piece.reports, piece.travelled = 0, False
        world.confirmed[owner] = world.confirmed.get(owner, 0) + count
        what = counted(count, "report")
        say(f"{world.name(owner)} brings {what} home to HQ.", rule="66", seats=[owner], places=[place])


def lose_reports(world: RiskWorld, owner: str, place: str, count: int, rule: str, say: Say) -> None:
    """Tell of reports whose carriers are gone."""
    if count and owner:
        carriers = "its carrier" if count == 1 else "their carriers"
        text = f"{world.name(owner)} loses {counted(count, 'report')} with {carriers}."
        say(text, rule=rule, seats=[owner], places=[place])


def arrive(world: RiskWorld, place: str, force: Force, say: Say) -> None:
    """Pieces enter land that is their own, empty, or just cleared of its defenders."""
    land = world.lands[place]
    if land.owner != force.owner:
        called, loser = world.called(place), world.name(land.owner)
        deed = f"takes {called} from {loser}" if land.owner else f"marches into empty {called}"
        text = f"{world.name(force.owner)} {deed}."
        take_over(world, place, force.owner, text, "V9" if land.owner else "43", say)
    land.join(force)
    tidy(world, place, say)


def tidy(world: RiskWorld, place: str, say: Say) -> None:
    """Put a territory in order after pieces have come or gone."""
    land = world.lands[place]
    if land.raiders and not land.raiders.figures:
        land.raiders = None
    if not land.figures:
        if raiders := land.raiders:
            land.raiders = None
            text = f"{world.name(raiders.owner)}'s raiders are left holding {world.called(place)}."
            take_over(world, place, raiders.owner, text, "V92", say)
            arrive(world, place, raiders, say)
        elif loser := land.owner:
            emptied, text = change_of_hands(world, place, ""), f"{world.called(place)} is left empty."
            say(text, rule="V49", event=emptied, seats=[loser], places=[place])
            land.owner, land.marched = "", 0
            check_survival(world, loser, "", say)
    elif land.pieces:
        deliver(world, land.owner, place, land.pieces, say)
        land.untag_idle_couriers()


def change_of_hands(world: RiskWorld, place: str, victor: str) -> Captured:
    """The event for a territory that is about to pass to a victor, or to nobody."""
    land = world.lands[place]
    capital = bool(land.owner) and land.hq == land.owner
    return Captured(place=place, winner=victor or None, loser=land.owner or None, capital=capital)


def take_over(world: RiskWorld, place: str, victor: str, text: str, rule: str, say: Say) -> None:
    """A territory changes hands, as `text` tells, with the guns, cities and HQ that are in it."""
    land, called = world.lands[place], world.called(place)
    loser = land.owner
    seats = [victor, loser] if loser else [victor]
    say(text, rule=rule, event=change_of_hands(world, place, victor), seats=seats, places=[place])
    land.owner, land.marched = victor, 0
    caught = [gun for gun in world.guns if gun.target == place and gun.owner != victor]
    world.guns = [gun for gun in world.guns if gun not in caught]
    losers = [loser] * len(land.pieces) + [gun.owner for gun in caught]
    land.pieces += [gun.piece for gun in caught]
    reports: Counter[str] = Counter()
    for owner, piece in zip(losers, land.pieces, strict=True):
        reports[owner] += piece.reports
        piece.capture()
        piece.spent = HALTED
    for owner, guns in Counter(losers).items():
        lost = Lost(owner=owner, place=place, count=guns * world.settings.cannon_strength, to=victor)
        whose = f"{world.name(owner)}'s" if owner else "the abandoned"
        text = f"{world.name(victor)} captures {guns} of {whose} cannon in {called}."
        seats = [victor, owner] if owner else [victor]
        say(text, rule="39 48 V45", event=lost if owner else None, seats=seats, places=[place])
        lose_reports(world, owner, place, reports[owner], "V45", say)
    if land.raiders and land.raiders.owner == victor:
        land.join(land.raiders)
        land.raiders = None
    if land.cities and loser != victor:
        text = f"{world.name(victor)} gains {counted(land.cities, 'city', 'cities')} in {called}."
        say(text, rule="55", seats=[victor], places=[place])
    if land.hq and land.hq != victor:
        robbed, land.hq = land.hq, ""
        text = f"{world.name(victor)} destroys {world.name(robbed)}'s HQ in {called}."
        say(text, depth="headline", rule="71", seats=[victor, robbed], places=[place])
        _seize_hand(world, robbed, victor, say)
    if loser:
        check_survival(world, loser, victor, say)


def _seize_hand(world: RiskWorld, loser: str, victor: str, say: Say) -> None:
    """A victor who has no HQ discards what they seize (V66), as the cold does (V10)."""
    cards, reports = world.hands.pop(loser, []), world.confirmed.pop(loser, 0)
    if not (count := len(cards) + reports):
        return
    hand = f"{world.name(loser)}'s {counted(count, 'card')}"
    if victor in world.seats and (not world.settings.headquarters or world.hq_of(victor)):
        world.hands[victor] = merged(world.hands.get(victor, ()), cards)
        world.confirmed[victor] = world.confirmed.get(victor, 0) + reports
        say(f"{world.name(victor)} takes {hand}.", rule="71 V10", seats=[victor, loser])
    else:
        world.discards += cards
        say(f"Under the deck: {hand}.", rule="V10 V66", seats=[loser])


def check_survival(world: RiskWorld, owner: str, victor: str, say: Say) -> None:
    """A player with no territory is out, with everything that they had afloat or raiding (V10)."""
    if owner == NEUTRAL or world.now.phase == "set-up" or world.alive(owner):
        return
    by = f", knocked out by {world.name(victor)}" if victor else ""
    seats = [owner, victor] if victor else [owner]
    out = Eliminated(seat=owner, by=victor or None)
    say(f"{world.name(owner)} is out{by}.", depth="headline", rule="V10", event=out, seats=seats)
    _seize_hand(world, owner, victor, say)
    clear_away(world, owner, say)
    if len(living := world.living) <= 1:
        declare(world, living, "as the last player standing", say)


def clear_away(world: RiskWorld, owner: str, say: Say) -> None:
    """Remove all that an owner has outside their garrisons."""
    world.ships.pop(owner, None)
    world.guns = [gun for gun in world.guns if gun.owner != owner]
    keep_navies(world, lambda navy: navy.owner != owner)
    for place, land in world.lands.items():
        if land.hq == owner:
            land.hq = ""
        if land.raiders and land.raiders.owner == owner:
            land.raiders = None
            deliver(world, land.owner, place, land.pieces, say)
            land.untag_idle_couriers()


def keep_navies(world: RiskWorld, wanted: Callable[[Navy], bool]) -> None:
    kept = {lane: list(filter(wanted, navies)) for lane, navies in world.navies.items()}
    world.navies = {lane: navies for lane, navies in kept.items() if navies}


def tidy_lane(world: RiskWorld, lane: str, say: Say) -> None:
    """A gun waiting on a lane goes down with its navy (V76)."""
    afloat = [navy for navy in world.navies.pop(lane, []) if navy.infantry]
    if afloat:
        world.navies[lane] = afloat
    owners = [navy.owner for navy in afloat]
    for gun in [gun for gun in world.guns if gun.border == lane and gun.owner not in owners]:
        world.guns.remove(gun)
        text = f"{world.name(gun.owner)}'s cannon on the lane {world.called(lane)} goes down with its navy."
        tell(say, text, "V76", Lost(owner=gun.owner, place=lane, count=gun.piece.strength))
        lose_reports(world, gun.owner, lane, gun.piece.reports, "V65", say)


def leaders(world: RiskWorld) -> list[str]:
    """Most territories, and then most cities (V2)."""
    scores = {seat: (len(world.held_by(seat)), world.cities_of(seat)) for seat in world.living}
    return [seat for seat, score in scores.items() if score == max(scores.values())]


def declare(world: RiskWorld, winners: list[str], how: str, say: Say) -> None:
    world.winners = winners
    world.battles.clear()
    names = listed(world.name(seat) for seat in winners)
    text = f"{names} {'wins' if len(winners) == 1 else 'share the win'} {how}."
    text = text if winners else "Nobody is left standing."
    say(text, depth="headline", rule="V2", event=Won(winners=winners), seats=winners)
