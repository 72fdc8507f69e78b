"""AYLA in a minute."""

from referee.engine.scene import Token
from referee.engine.words import counted, listed, sentence
from referee.games.ayla.rules.melee import Alarm, FightOn, Losses, StandFast
from referee.games.ayla.rules.movement import March
from referee.games.ayla.rules.outlaws import Guide
from referee.games.ayla.rules.rolls import up_to
from referee.games.ayla.rules.roster import Troop
from referee.games.ayla.rules.spending import Spend
from referee.games.ayla.rules.stands import AUTHORS_KINDS
from referee.games.ayla.settings import RANKS, AylaSettings
from referee.games.ayla.world import AylaWorld
from referee.games.miniatures.screens.advice import TABLE_BATTLE_ADVICE
from referee.kit.primer import MOST_WORDS, Point, Primer

_MOST_OWN = 2


def primer(world: AylaWorld) -> Primer:
    settings, troops = world.settings, world.settings.roster.troops
    first, second, hits = map(up_to, (settings.first_crossing, settings.second_crossing, settings.hits_on))
    low, high = min(settings.income_gold), max(settings.income_gold)
    key = [_counter(troops[kind]) for kind in AUTHORS_KINDS]
    key.append(Point(Token("", icon=troops[AUTHORS_KINDS[0]].icon, faint=True), "Moved, or planned"))
    event = "An event is rolled. " if settings.event_table else ""
    card = Primer(
        goal=f"Rise rank by rank to be the first King, which takes {_needs(settings, -1)}.",
        turn=[
            Point("gold", f"{event}Collect {low}–{high} gold, more for conquests. All spend at once."),
            Point("unrest", "Outlaws land, and unrest may bring desertion."),
            Point("move", f"Move in turn. A border takes {first} on a d10; a second, {second}."),
            Point("swords", f"Enter a defended province to fight. Each die hits on {hits}."),
        ],
        key=key,
        summary={
            "Ranks": "Have all three just after income, and you rise one rank. The gold isn't spent.\n"
            + "\n".join(f"{rank}: {_needs(settings, n)}." for n, rank in enumerate(RANKS[1:]))
            + f"\nAfter turn {settings.turn_limit}, the highest rank wins.",
            "Gold": f"Your home pays {low} to {high} a turn, and each captured province "
            f"{settings.captured_income}. Besides troops, gold buys a road ({settings.road_price}), outlaws "
            f"({settings.band_price}), who may land on anybody, or gifts that keep unrest down. Treasuries "
            f"are {'secret' if settings.secrets else 'open'}.",
            "Stands": f"A province holds {settings.stacking}.\n" + "\n".join(map(_stand, troops.values())),
            "Moving": f"A force crosses its first border on {first}, and may try a second on {second}. A "
            "road needs no roll. A force that fails hangs on the border, where it can be ambushed.",
            "Melee": f"Both sides roll d10s together, and each {hits} is a hit. After a round either may "
            "retreat. Holding the field against a player or neutrals is a victory. A kingdom is conquered "
            "while you hold all of it, but your home never counts.",
        },
        advice={
            **TABLE_BATTLE_ADVICE,
            Spend: f"Keep some gold: {RANKS[1]} takes {settings.rank_gold[0]} in hand. Pikes never move.",
            March: "Beating neutrals counts as a victory. A province that you leave empty stays yours.",
            FightOn: "A retreat saves your stands, but gives the defender the victory.",
            StandFast: "If you retreat you keep your stands, except pikes, and lose the province.",
            Losses: "A hit only weakens cavalry and heavy infantry. It destroys medium infantry and pikes.",
            Alarm: "Outlaws never retreat, and beating them is no victory.",
            Guide: "Everybody picks, so that nobody can tell who paid. Only a sponsor's pick counts.",
        },
    )
    # The club may have more kinds than a card can hold, so the rest are left to the summary.
    for own in [_counter(troop) for kind, troop in troops.items() if kind not in AUTHORS_KINDS][:_MOST_OWN]:
        if card.words + len(own.text.split()) <= MOST_WORDS:
            key.insert(-1, own)
    return card


def _counter(troop: Troop) -> Point:
    return Point(Token("", icon=troop.icon), f"{sentence(troop.name)}, {_dice(troop)}")


def _needs(settings: AylaSettings, rank: int) -> str:
    victories = counted(settings.rank_victories[rank], "victory", "victories")
    kingdoms = counted(settings.rank_kingdoms[rank], "conquered kingdom")
    return listed([victories, f"{settings.rank_gold[rank]} gold", kingdoms])


def _dice(troop: Troop) -> str:
    return counted(troop.dice, "die", "dice")


def _stand(troop: Troop) -> str:
    hit = f"a hit leaves {troop.becomes}" if troop.becomes else "a hit destroys it"
    fixed = "" if troop.moves else ", never moves"
    return f"{troop.name[0].upper()}{troop.name[1:]}: {troop.price} gold, {_dice(troop)}{fixed}; {hit}."
