"""What each rank takes, who is out, and who has won."""

from typing import NamedTuple

from referee.engine.events import Eliminated, Lost, Won
from referee.engine.narration import Say
from referee.engine.words import counted, listed
from referee.games.ayla.rules.stands import Kind, described
from referee.games.ayla.settings import KING, RANKS
from referee.games.ayla.world import AylaWorld


class Needs(NamedTuple):
    rank: str
    victories: int
    gold: int
    kingdoms: int

    @property
    def in_words(self) -> str:
        won = counted(self.victories, "victory", "victories")
        return f"{won}, {self.gold} gold in hand and {counted(self.kingdoms, 'kingdom')}"


def needs(world: AylaWorld, seat: str) -> Needs | None:
    """What a player's next rank takes."""
    settings, rank = world.settings, world.realms[seat].rank
    if rank == KING:
        return None
    return Needs(
        RANKS[rank + 1], settings.rank_victories[rank], settings.rank_gold[rank], settings.rank_kingdoms[rank]
    )


def standing(world: AylaWorld, seat: str) -> tuple[int, int, int, int]:
    realm = world.realms[seat]
    return realm.rank, len(world.conquests(seat)), realm.victories, realm.gold


def end_game(world: AylaWorld, say: Say, reason: str, rule: str) -> None:
    """The highest rank wins, then the most kingdoms, victories and gold."""
    standings = {seat: standing(world, seat) for seat in world.in_play()}
    best = max(standings.values(), default=None)
    world.winners = winners = [seat for seat in standings if standings[seat] == best]
    why = "; ".join(
        f"{world.name(seat)}: {RANKS[rank]}, {counted(kingdoms, 'kingdom')}, "
        f"{counted(victories, 'victory', 'victories')}, {gold} gold"
        for seat, (rank, kingdoms, victories, gold) in standings.items()
    )
    names = listed(map(world.name, winners)) if winners else "Nobody"
    text = f"{reason} {names} {'share the win' if len(winners) > 1 else 'wins'}."
    say(text, depth="headline", event=Won(winners=winners), seats=winners, rule=rule, why=why)


def retire(world: AylaWorld, seat: str, say: Say) -> None:
    """Take a player out, with whatever they have on borders or in an attack."""
    world.realms[seat].out = True
    for border, hung in list(world.hung.items()):
        if hung.owner == seat:
            _tell_of_disbanding(world, seat, border, hung.stands, say)
            world.replace(border, [])
    for place, battle in world.battles.items():
        if battle.attacker == seat and battle.stands:
            _tell_of_disbanding(world, seat, place, battle.stands, say)
            battle.set_attackers(world.roster, [])
    if len(world.in_play()) < 2 and world.all_dealt():
        end_game(world, say, "No rival is left.", "Y28")


def _tell_of_disbanding(world: AylaWorld, seat: str, place: str, stands: list[Kind], say: Say) -> None:
    text = f"{world.name(seat)}'s force {world.at(place)} disbands: {described(stands)}."
    lost = Lost(owner=seat, place=place, count=len(stands))
    say(text, depth="detail", event=lost, seats=[seat], places=[place])


def drop_if_landless(world: AylaWorld, seat: str, say: Say, by: str | None = None) -> None:
    if world.plays(seat) and not any(province.owner == seat for province in world.provinces.values()):
        text = f"{world.name(seat)} has no province left, and is out."
        say(text, depth="headline", event=Eliminated(seat=seat, by=by), seats=[seat], rule="Y19")
        retire(world, seat, say)
