"""The end of a battle: who goes where, who holds the field, and what that is worth."""

from typing import Literal

from referee.engine.events import BattleEnded, Captured, Lost, Moved, Noted
from referee.engine.narration import Say
from referee.engine.words import counted
from referee.engine.world import OUTLAWS
from referee.games.ayla.rules.standings import drop_if_landless
from referee.games.ayla.rules.stands import PIKES, Kind, described, less
from referee.games.ayla.world import AylaWorld, Battle, Province

Side = Literal["attacker", "defender"]


def is_decided(world: AylaWorld, place: str) -> bool:
    """Whether a side is gone, or a correction has left nobody to fight."""
    battle = world.battles[place]
    return not battle.stands or not world.stands_at(place) or world.holder(place) == battle.attacker


def way_back(world: AylaWorld, place: str) -> str | None:
    """Where the attackers can retreat to."""
    battle = world.battles[place]
    return battle.origin if battle.origin and world.holder(battle.origin) == battle.attacker else None


def refuges(world: AylaWorld, place: str) -> list[str]:
    """Where the defenders can retreat to: their own land with room, or a friendly end of their border."""
    defender = world.holder(place)
    if defender not in world.realms or all(kind == PIKES for kind in world.stands_at(place)):
        return []
    ends = world.board.neighbours[place] if place in world.provinces else place.split("|")
    return [
        end
        for end in ends
        if world.holder(end) == defender
        and world.room(end) > 0
        and end not in world.battles
        and not world.locked(end)
        and not (place in world.provinces and world.barred(place, end, defender))
    ]


def escaping(world: AylaWorld, stands: list[Kind], refuge: str, kept: int = 0) -> list[Kind]:
    return world.settings.best_of([kind for kind in stands if kind != PIKES], world.room(refuge) + kept)


def occupy(world: AylaWorld, seat: str, place: str, say: Say) -> None:
    """A province changes hands."""
    was = world.provinces[place]
    world.provinces[place] = Province(owner=seat, stands=[], sponsors=[])
    world.moved.pop(place, None)
    if say.listening:
        _tell_of_capture(world, seat, place, was.owner, say)
    if was.owner != seat:
        drop_if_landless(world, was.owner, say, by=seat)


def _tell_of_capture(world: AylaWorld, seat: str, place: str, loser: str, say: Say) -> None:
    name, territory = world.name(seat), world.board.at[place]
    seats = [owner for owner in dict.fromkeys((seat, loser)) if owner in world.realms]
    if loser == seat:
        text = f"{name} clears {world.called(place)} of outlaws."
        cleared = Captured(place=place, winner=seat, loser=OUTLAWS)
        say(text, event=cleared, seats=seats, places=[place], rule="Y22")
    else:
        home = world.is_capital_of(loser, place)
        whose = f" from {world.name(loser)}" if loser in world.realms else ""
        if home:
            whose = f", {world.name(loser)}'s own capital"
        say(
            f"{name} takes {world.called(place)}{whose}.",
            depth="headline" if home else "event",
            event=Captured(place=place, winner=seat, loser=loser, capital=home),
            seats=seats,
            places=[place],
            rule="Y16",
        )
    if territory.continent in world.conquests(seat):
        text = f"{name} now holds the whole kingdom of {world.kingdom_name(territory.continent)}."
        places = world.board.members[territory.continent]
        say(text, depth="headline", event=Noted(kind="kingdom"), seats=[seat], places=places, rule="Y16")


def fall_to_outlaws(world: AylaWorld, place: str, how: str, say: Say) -> None:
    province = world.provinces[place]
    province.outlaws, owner = True, province.owner
    say(
        f"The outlaws seize {world.called(place)}{how}.",
        rule="Y22",
        event=Captured(place=place, winner=OUTLAWS, loser=owner, capital=world.is_capital_of(owner, place)),
        tag="outlaws",
        seats=[owner] if owner in world.realms else [],
        places=[place],
    )


def tell_of_outlaws_gone(world: AylaWorld, place: str, text: str, rule: str, say: Say) -> None:
    owner = world.provinces[place].owner
    seats = [owner] if owner in world.realms else []
    freed = Captured(place=place, winner=owner, loser=OUTLAWS)
    say(text, rule=rule, event=freed, tag="outlaws", seats=seats, places=[place])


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

    attacker_stays, defender_stays = attackers and leaves != "attacker", defenders and leaves != "defender"
    winner = attacker if attacker_stays else defender if defender_stays else None
    if say.listening:
        _tell_of_result(world, place, battle, None if drawn else winner, refuge, say)
    if not defender_stays:
        world.replace(place, [])
    if not world.campaign:
        return

    if leaves == "attacker":
        _retreat(world, attacker, attackers, place, refuge, defender, say)
    elif leaves == "defender":
        _retreat(world, defender, defenders, place, refuge, attacker, say)

    if winner in world.realms and battle.rounds and not drawn and OUTLAWS not in (attacker, defender):
        _count_victory(world, winner, battle.losses(defenders)[1 if attacker_stays else 0] > 0, say)
    if attacker_stays:
        _hold_the_field(world, place, battle, say)
    elif defender == OUTLAWS and not defender_stays:
        tell_of_outlaws_gone(world, place, f"{world.called(place)} is rid of its outlaws.", "Y12", say)


def _hold_the_field(world: AylaWorld, place: str, battle: Battle, say: Say) -> None:
    if battle.attacker == OUTLAWS:
        province = world.provinces[place]
        province.stands, province.sponsors = battle.stands, [battle.sponsor]
        fall_to_outlaws(world, place, f" from {world.side(province.owner)}", say)
    elif place in world.provinces:
        occupy(world, battle.attacker, place, say)
        world.put(place, battle.stands, moved=True)
    elif world.holder(battle.origin) == battle.attacker:
        world.put(battle.origin, battle.stands, moved=True)
    else:
        _retreat(world, battle.attacker, battle.stands, battle.origin, None, None, say)


def _count_victory(world: AylaWorld, winner: str, loser_was_hit: bool, say: Say) -> None:
    if world.settings.victory_needs_a_loss and not loser_was_hit:
        say("The loser left without taking a hit, so this is no victory.", depth="detail", rule="Y17")
        return
    realm = world.realms[winner]
    realm.victories += 1
    text = f"{world.name(winner)} now has {counted(realm.victories, 'victory', 'victories')}."
    say(text, depth="detail", seats=[winner], rule="Y17")


def _retreat(
    world: AylaWorld, owner: str, stands: list[Kind], place: str, to: str | None, enemy: str | None, say: Say
) -> None:
    saved = escaping(world, stands, to) if to else []
    if to and saved:
        world.put(to, saved, moved=True)
        # Ambushers never left their province.
        if to not in place.split("|") or owner != world.mover:
            say(
                f"{world.name(owner)} falls back to {world.called(to)}, with {described(saved)}.",
                depth="detail",
                event=Moved(owner=owner, origin=place, target=to, count=len(saved)),
                seats=[owner],
                places=[to],
                rule="Y11",
            )
    if lost := less(stands, saved):
        say(
            f"{world.name(owner)}: {described(lost)} can't get away.",
            event=Lost(owner=owner, place=place, count=len(lost), to=enemy),
            seats=[owner],
            places=[place],
            rule="Y11",
        )


def _tell_of_result(
    world: AylaWorld,
    place: str,
    battle: Battle,
    winner: str | None,
    refuge: str | None,
    say: Say,
) -> None:
    attacker, defender, defenders = battle.attacker, world.holder(place), world.stands_at(place)
    where = f" {world.at(place)}" if world.campaign else ""
    rounds = f" after {counted(battle.rounds, 'round')}" if battle.rounds > 1 else ""
    if winner is None:
        end = "is drawn" if battle.stands or defenders else "destroys both sides"
        text = f"The fight between {world.side(attacker)} and {world.side(defender)}{where} {end}."
        if refuge:
            text += f" {world.name(attacker)} goes back to {world.called(refuge)}."
    else:
        loser, left = (defender, battle.stands) if winner == attacker else (attacker, defenders)
        verb = "beat" if winner not in world.realms else "beats"
        text = f"{world.side(winner, opening=True)} {verb} {world.side(loser)}{where}{rounds}"
        text += f", with {described(left)} left."
        if refuge:
            text += f" {world.name(loser)} retreats{f' to {world.called(refuge)}' * world.campaign}."
    sides = [attacker, defender] if winner != defender else [defender, attacker]
    engaged = len(battle.attackers_were) + len(battle.defenders_were)
    say(
        text,
        depth="headline" if attacker in world.realms and defender in world.realms else "event",
        event=BattleEnded(
            place=place,
            winner=winner,
            losers=[side for side in sides if side != winner],
            losses=dict(zip((attacker, defender), battle.losses(defenders), strict=True)),
            strength=engaged,
        ),
        seats=[side for side in sides if side in world.realms],
        places=[place] if world.campaign else [],
        rule="Y11" if refuge else "Y12" if winner is None else "18",
        size=engaged,
    )
