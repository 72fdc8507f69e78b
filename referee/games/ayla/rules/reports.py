"""What is told of a melee and of the land that changes hands. Nothing here changes the position."""

from collections.abc import Sequence
from math import prod

from referee.engine.dice import Rolled
from referee.engine.events import BattleEnded, Captured, Exchange, Noted
from referee.engine.narration import Luck, Say
from referee.engine.words import counted, sentence
from referee.engine.world import NEUTRAL, World
from referee.games.ayla.rules.combat import Fighter, hit_chance
from referee.games.ayla.rules.stands import Kind, described, so_many, tally
from referee.games.ayla.settings import AylaSettings
from referee.games.ayla.world import OUTLAWS, AylaWorld, Battle


def side_name(world: World, owner: str) -> str:
    """A side in a sentence: a player's name, "the neutrals" or "the outlaws"."""
    return world.name(owner) if owner in world.seats else f"the {world.name(owner).lower()}"


def why_hits(settings: AylaSettings, side: Fighter) -> str:
    stands = [f"{so_many(count, kind)} × {side.roster.dice[kind]}" for kind, count in tally(side.stands)]
    ito = min(settings.ito_bonus, 10 - settings.hits_on) if side.ito else 0
    bonuses = {
        "Ito": ito,
        "its kingdom": side.hits_on - settings.hits_on - ito,
        "the ambush": side.hits_now_on - side.hits_on,
    }
    more = "".join(f" {'+' if n > 0 else '−'} {abs(n)} for {cause}" for cause, n in bonuses.items() if n)
    dice = counted(side.dice, "die", "dice")
    return f"{' + '.join(stands) or 'No stands'} = {dice}, hitting up to {settings.hits_on}{more}."


def tell_of_round(
    world: World,
    settings: AylaSettings,
    title: str,
    place: str,
    sides: Sequence[Fighter],
    rolled: Rolled,
    say: Say,
) -> None:
    throws = list(zip(sides, rolled.throws, strict=True))
    scores = [f"{counted(throw.hits, 'hit')} for {side_name(world, throw.owner)}" for _, throw in throws]
    whys = [f"{throw.label}: {why_hits(settings, side)}" for side, throw in throws]
    chance = prod(hit_chance(side.dice, side.hits_now_on, throw.hits) for side, throw in throws)
    luck = [
        Luck(owner=throw.owner, expected=side.dice * side.hits_now_on / 10, actual=throw.hits)
        for side, throw in throws
    ]
    attack, defence = rolled.throws
    taken = {attack.owner: sides[0].hits_taken(defence.hits), defence.owner: sides[1].hits_taken(attack.hits)}
    say(
        f"{title}: {', '.join(scores)}.",
        depth="detail",
        rule="11",
        why=" ".join(whys),
        event=Exchange(place=place, losses=taken),
        seats=[owner for owner in taken if owner in world.seats],
        places=[place] if place else [],
        dice=rolled,
        chance=chance,
        luck=luck,
    )


def tell_of_hits(name: str, change: str, struck: list[Kind], say: Say) -> None:
    say(f"{name}: {change}.", depth="detail", rule="Y9", why=f"Hits on {', then '.join(struck)}.")


def result_text(
    world: World, left: dict[str, list[Kind]], winner: str | None, rounds: int, where: str = ""
) -> str:
    """`left` has what remains of the attacker, and then of the defender."""
    attacker, defender = (side_name(world, owner) for owner in left)
    if winner is None:
        end = "is drawn" if any(left.values()) else "destroys both sides"
        return f"The fight between {attacker} and {defender}{where} {end}."
    victor, loser = (attacker, defender) if winner == next(iter(left)) else (defender, attacker)
    victor = victor if winner in world.seats else sentence(victor)
    beats = "beat" if winner in (NEUTRAL, OUTLAWS) else "beats"
    after = f" after {counted(rounds, 'round')}" if rounds > 1 else ""
    return f"{victor} {beats} {loser}{where}{after}, with {described(left[winner])} left."


def tell_of_result(
    world: AylaWorld, place: str, battle: Battle, winner: str | None, refuge: str | None, say: Say
) -> None:
    if not say.listening:
        return
    left = {battle.attacker: battle.stands, world.holder(place): world.stands_at(place)}
    losers = [side for side in left if side != winner]
    text = result_text(world, left, winner, battle.rounds, f" {world.at(place)}")
    rule = "18" if winner else "Y12"
    if refuge:
        rule = "Y11"
        text += f" {world.name(losers[0])} {'retreats' if winner else 'goes back'} to {world.called(refuge)}."
    engaged = len(battle.attackers_were) + len(battle.defenders_were)
    losses = dict(zip(left, battle.losses(world.roster, world.stands_at(place)), strict=True))
    seats = world.players_among(winner, *losers)
    say(
        text,
        depth="headline" if len(seats) == 2 else "event",
        event=BattleEnded(place=place, winner=winner, losers=losers, losses=losses, strength=engaged),
        seats=seats,
        places=[place],
        rule=rule,
        size=engaged,
    )


def tell_of_capture(world: AylaWorld, seat: str, place: str, loser: str, say: Say) -> None:
    if not say.listening:
        return
    name = world.name(seat)
    if loser == seat:
        cleared = Captured(place=place, winner=seat, loser=OUTLAWS)
        text = f"{name} clears {world.called(place)} of outlaws."
        say(text, event=cleared, seats=[seat], places=[place], rule="Y22")
    else:
        whose = f" from {world.name(loser)}" if loser in world.realms else ""
        if home := world.is_capital_of(loser, place):
            whose = f", {world.name(loser)}'s own capital"
        regained = world.is_capital_of(seat, place)
        say(
            f"{name} {'retakes' if regained else 'takes'} {world.called(place)}{whose}.",
            depth="headline" if home or regained else "event",
            event=Captured(place=place, winner=seat, loser=loser, capital=home),
            seats=world.players_among(seat, loser),
            places=[place],
            rule="Y16",
        )
    tell_if_kingdom_is_whole(world, seat, place, say)


def tell_if_kingdom_is_whole(world: AylaWorld, seat: str, place: str, say: Say) -> None:
    if (kingdom := world.board.at[place].continent) in world.conquests(seat):
        text = f"{world.name(seat)} now holds the whole kingdom of {world.kingdom_name(kingdom)}."
        places = world.board.members[kingdom]
        say(text, depth="headline", event=Noted(kind="kingdom"), seats=[seat], places=places, rule="Y16")


def tell_of_outlaws_come(world: AylaWorld, place: str, how: str, say: Say) -> None:
    owner = world.provinces[place].owner
    text = f"The outlaws seize {world.called(place)}{how}."
    seized = Captured(place=place, winner=OUTLAWS, loser=owner, capital=world.is_capital_of(owner, place))
    say(text, rule="Y22", event=seized, tag="outlaws", seats=world.players_among(owner), places=[place])


def tell_of_outlaws_gone(world: AylaWorld, place: str, text: str, rule: str, say: Say) -> None:
    owner = world.provinces[place].owner
    freed = Captured(place=place, winner=owner, loser=OUTLAWS)
    say(text, rule=rule, event=freed, tag="outlaws", seats=world.players_among(owner), places=[place])
