"""The end of a battle: who goes where, who holds the field, and what that is worth."""

from referee.engine.events import Lost, Moved
from referee.engine.narration import Say
from referee.engine.scene import border_ends
from referee.engine.words import counted
from referee.games.ayla.rules import reports
from referee.games.ayla.rules.combat import Side
from referee.games.ayla.rules.standings import drop_if_landless
from referee.games.ayla.rules.stands import Kind, described, less
from referee.games.ayla.world import OUTLAWS, AylaWorld, Battle, Province


def way_back(world: AylaWorld, place: str) -> str | None:
    """Y11: the attackers retreat the way that they came, if that is still theirs."""
    battle = world.battles[place]
    return battle.origin if battle.origin and world.holder(battle.origin) == battle.attacker else None


def refuges(world: AylaWorld, place: str) -> list[str]:
    """Y11 and Y7: the defenders retreat to their own land with room, or a friendly end of their border."""
    defender = world.holder(place)
    if defender not in world.realms or not world.roster.mobile(world.stands_at(place)):
        return []
    if place in world.provinces:
        ends = [end for end in world.board.neighbours[place] if not world.barred(place, end, defender)]
    else:
        ends = list(border_ends(place))
    return [
        end for end in ends if world.holder(end) == defender and world.room(end) > 0 and world.is_free(end)
    ]


def escaping(world: AylaWorld, stands: list[Kind], refuge: str, kept: int = 0) -> list[Kind]:
    """Y11: pikes are lost, and so are the cheapest stands if they don't all fit."""
    return world.roster.best_of(world.roster.mobile(stands), world.room(refuge) + kept)


def occupy(world: AylaWorld, seat: str, place: str, say: Say) -> None:
    """Y16: a province changes hands."""
    loser = world.provinces[place].owner
    world.provinces[place] = Province(owner=seat, stands=[], sponsors=[])
    world.moved.pop(place, None)
    reports.tell_of_capture(world, seat, place, loser, say)
    if loser != seat:
        drop_if_landless(world, loser, say, by=seat)


def conclude(
    world: AylaWorld,
    place: str,
    say: Say,
    leaves: Side | None = None,
    refuge: str | None = None,
    *,
    drawn: bool = False,
) -> None:
    """End a battle. A side that `leaves` goes to `refuge`, or is lost if it has none."""
    defender, defenders = world.holder(place), world.stands_at(place)
    battle = world.battles.pop(place)
    attacker, attackers = battle.attacker, battle.stands
    if defender == attacker:
        say(f"The fight {world.at(place)} is called off.", places=[place])
        world.put(place if place in world.provinces else battle.origin, attackers, moved=True)
        world.replace(place, world.stands_at(place))
        return

    attacker_stays = attackers and leaves != "attacker"
    defender_stays = defenders and leaves != "defender"
    winner = None
    if not drawn and (attacker_stays or defender_stays):
        winner = attacker if attacker_stays else defender
    reports.tell_of_result(world, place, battle, winner, refuge, say)
    if not defender_stays:
        world.replace(place, [])
    if leaves == "attacker":
        _retreat(world, attacker, attackers, place, refuge, defender, say)
    elif leaves == "defender":
        _retreat(world, defender, defenders, place, refuge, attacker, say)

    # Y17: a victory is a field held after dice were rolled, against anybody but outlaws.
    if winner in world.realms and battle.rounds and OUTLAWS not in (attacker, defender):
        attackers_lost, defenders_lost = battle.losses(world.roster, defenders)
        _count_victory(world, winner, defenders_lost if attacker_stays else attackers_lost, say)
    if attacker_stays:
        _hold_the_field(world, place, battle, say)
    elif defender == OUTLAWS and not defender_stays:
        text = f"{world.called(place)} is rid of its outlaws."
        reports.tell_of_outlaws_gone(world, place, text, "Y12", say)


def _hold_the_field(world: AylaWorld, place: str, battle: Battle, say: Say) -> None:
    if battle.attacker == OUTLAWS:
        province = world.provinces[place]
        province.stands, province.outlaws = battle.stands, True
        province.sponsors = [battle.sponsor] if battle.sponsor else []
        reports.tell_of_outlaws_come(world, place, f" from {reports.side_name(world, province.owner)}", say)
    elif place in world.provinces:
        occupy(world, battle.attacker, place, say)
        world.put(place, battle.stands, moved=True)
    elif world.holder(battle.origin) == battle.attacker:
        # Y6: ambushers stay in their province.
        world.put(battle.origin, battle.stands, moved=True)
    else:
        _retreat(world, battle.attacker, battle.stands, battle.origin, None, None, say)


def _count_victory(world: AylaWorld, winner: str, hits_on_loser: int, say: Say) -> None:
    if world.settings.victory_needs_a_loss and not hits_on_loser:
        say("The loser left without taking a hit, so this is no victory.", depth="detail", rule="Y17")
        return
    realm = world.realms[winner]
    realm.victories += 1
    text = f"{world.name(winner)} now has {counted(realm.victories, 'victory', 'victories')}."
    say(text, depth="detail", seats=[winner], rule="Y17")


def _retreat(
    world: AylaWorld, owner: str, stands: list[Kind], place: str, to: str | None, enemy: str | None, say: Say
) -> None:
    name = world.name(owner)
    saved = escaping(world, stands, to) if to else []
    if to and saved:
        world.put(to, saved, moved=True)
        # Ambushers never left their province.
        if place in world.provinces or owner != world.mover:
            text = f"{name} falls back to {world.called(to)}, with {described(saved)}."
            moved = Moved(owner=owner, origin=place, target=to, count=len(saved))
            say(text, depth="detail", event=moved, seats=[owner], places=[to], rule="Y11")
    if lost := less(stands, saved):
        event = Lost(owner=owner, place=place, count=len(lost), to=enemy)
        text = f"{name}: {described(lost)} can't get away."
        say(text, event=event, seats=[owner], places=[place], rule="Y11")
