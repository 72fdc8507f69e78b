"""What follows when land changes hands or empties: captures, deliveries, elimination and victory."""

from referee.engine.narration import Say
from referee.engine.words import counted, listed
from referee.engine.world import NEUTRAL
from referee.games.card_sets import merged
from referee.games.risk.pieces import HALTED, Force, Piece
from referee.games.risk.world import RiskWorld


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
        say.chore(owner, f"{world.called(place)}: hand in {counted(count, 'report chip')}.", place)


def arrive(world: RiskWorld, place: str, force: Force, say: Say) -> None:
    """Pieces enter land that is their own, empty, or just cleared of its defenders."""
    land = world.lands[place]
    if land.owner != force.owner:
        _take_over(world, place, force.owner, say)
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
            say(text, rule="V92", tag="conquest", seats=[raiders.owner], places=[place])
            arrive(world, place, raiders, say)
        elif loser := land.owner:
            land.owner, land.marched = "", 0
            say(f"{world.called(place)} is left empty.", rule="V49", seats=[loser], places=[place])
            check_survival(world, loser, "", say)
    elif land.pieces:
        deliver(world, land.owner, place, land.pieces, say)
        land.untag_idle_couriers()


def _take_over(world: RiskWorld, place: str, victor: str, say: Say) -> None:
    land, called = world.lands[place], world.called(place)
    loser, land.owner, land.marched = land.owner, victor, 0
    caught = [gun for gun in world.guns if gun.target == place and gun.owner != victor]
    world.guns = [gun for gun in world.guns if gun not in caught]
    land.pieces += [gun.piece for gun in caught]
    for piece in land.pieces:
        piece.state, piece.reports, piece.spent = "captured", 0, HALTED
    if guns := len(land.pieces):
        text = f"{world.name(victor)} captures {guns} cannon in {called}."
        say(text, rule="39 48 V45", seats=[victor], places=[place])
        say.chore(victor, f"{called}: swap {guns} enemy cannon for your own, standing in it.", place)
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
        say.chore(robbed, f"{called}: take off your HQ.", place)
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
    if owner == NEUTRAL or not world.campaign or world.now.phase == "set-up" or world.alive(owner):
        return
    by = f", knocked out by {world.name(victor)}" if victor else ""
    seats = [owner, victor] if victor else [owner]
    say(f"{world.name(owner)} is out{by}.", depth="headline", rule="V10", tag="elimination", seats=seats)
    say.chore(owner, "Take all of your pieces off the board.")
    _seize_hand(world, owner, victor, say)
    clear_away(world, owner, say)
    if len(living := world.living) <= 1:
        declare(world, living, "as the last player standing", say)


def clear_away(world: RiskWorld, owner: str, say: Say) -> None:
    """Remove all that an owner has outside their garrisons."""
    world.ships.pop(owner, None)
    world.guns = [gun for gun in world.guns if gun.owner != owner]
    for lane, navies in list(world.navies.items()):
        navies[:] = [navy for navy in navies if navy.owner != owner]
        if not navies:
            del world.navies[lane]
    for place, land in world.lands.items():
        if land.hq == owner:
            land.hq = ""
        if land.raiders and land.raiders.owner == owner:
            land.raiders = None
            deliver(world, land.owner, place, land.pieces, say)
            land.untag_idle_couriers()


def tidy_lane(world: RiskWorld, lane: str, say: Say) -> None:
    """A gun waiting on a lane goes down with its navy (V76)."""
    afloat = [navy for navy in world.navies.pop(lane, []) if navy.infantry]
    if afloat:
        world.navies[lane] = afloat
    owners = [navy.owner for navy in afloat]
    for gun in [gun for gun in world.guns if gun.border == lane and gun.owner not in owners]:
        world.guns.remove(gun)
        text = f"{world.name(gun.owner)}'s cannon on the lane {world.called(lane)} goes down with its navy."
        say(text, rule="V76", seats=[gun.owner], places=[lane])
        say.chore(gun.owner, f"{world.called(lane)}: take off the cannon.", lane)


def leaders(world: RiskWorld) -> list[str]:
    """Most territories, and then most cities (V2)."""
    scores = {}
    for seat in world.seats:
        held = world.held_by(seat)
        scores[seat] = len(held), sum(world.lands[place].cities for place in held)
    return [seat for seat, score in scores.items() if score == max(scores.values()) and score[0]]


def declare(world: RiskWorld, winners: list[str], how: str, say: Say) -> None:
    world.winners = winners
    world.battles.clear()
    names = listed(world.name(seat) for seat in winners)
    text = f"{names} {'wins' if len(winners) == 1 else 'share the win'} {how}."
    say(
        text if winners else "Nobody is left standing.",
        depth="headline",
        rule="V2",
        tag="victory",
        seats=winners,
    )
