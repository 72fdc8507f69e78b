"""Concurrent in a minute."""

from referee.engine.scene import Token
from referee.engine.words import counted, listed
from referee.games.concurrent.rules.battle import Battle
from referee.games.concurrent.rules.deal import Deal, Muster
from referee.games.concurrent.rules.dice import DIE_COLOURS, sizes
from referee.games.concurrent.rules.income import bonus
from referee.games.concurrent.rules.movement import Movement
from referee.games.concurrent.rules.orders import Orders
from referee.games.concurrent.settings import ConcurrentSettings
from referee.games.concurrent.world import ConcurrentWorld
from referee.games.miniatures.screens.advice import TABLE_BATTLE_ADVICE
from referee.kit.primer import Point, Primer

_MOST_LISTED = 8


def primer(world: ConcurrentWorld) -> Primer:
    settings = world.settings
    ties = "Invaders" if settings.attacker_wins_ties else "Garrisons"
    limit = f" After round {settings.round_limit}, most countries wins." if settings.round_limit else ""
    turn = [
        Point("pencil", "Everybody at once, in secret: place new units, order attacks, and add one surge."),
        Point("swords", f"All orders are shown and fought. Bigger armies roll better dice. {ties} win ties."),
        Point("flag", "If its first attack won, your surge goes on to a second country."),
    ]
    if settings.move:
        turn.append(Point("move", "Make one secret move between your countries."))
    return Primer(
        goal=f"End a round holding {world.goal} countries ({settings.share}% of the map).{limit}",
        turn=turn,
        key=[
            Point(Token("", "7"), "Units in a country"),
            Point(Token("", "+3", faint=True), "New, and still secret"),
            Point("move", "An attack; dashed, a surge"),
        ],
        summary={
            "New units": _income(world),
            "Cards": "Take any country in a round to draw a card. Three alike, or one of each, make a set. "
            f"Sets are worth {listed(map(str, settings.set_values[:_MOST_LISTED]))}, then more. You must "
            f"trade when you hold {settings.must_trade_at}.",
            "Orders": "Attack a neighbour with an exact number, leaving at least 1 at home. All columns "
            "leave at once, so units that attack don't defend. A column never retreats.",
            "Battles": "Border clashes come first, where two countries attack each other. "
            f"The winner {'marches on' if settings.march_on else 'goes home'}. Then come mass invasions, "
            "invasions, fights between invaders for the spoils, and surges. Each is fought to the end.",
            "The dice": _dice(settings),
        },
        advice={
            **TABLE_BATTLE_ADVICE,
            Deal: "Let Referee deal, unless you have dealt real cards already.",
            Muster: "A few big armies do better than many small ones, because they roll better dice.",
            Orders: "Units that attack don't defend their home, and your neighbours are writing orders too.",
            Battle: "“Resolve all” fights the whole round at a tap. The log keeps every roll.",
            Movement: "Bring units that have no enemy beside them up to the front.",
        },
    )


def _income(world: ConcurrentWorld) -> str:
    settings, continents = world.settings, world.board.continents
    counts = (
        "your countries, plus your largest connected empire," if settings.empire_counts else "your countries"
    )
    text = f"Divide {counts} by {settings.income_divisor}. You get at least {settings.least_income}."
    if len(continents) > _MOST_LISTED:
        return f"{text} Each whole continent adds its bonus."
    bonuses = listed(f"{continent.name} {bonus(world, continent)}" for continent in continents)
    return f"{text} Whole continents add more: {bonuses}." if continents else text


def _dice(settings: ConcurrentSettings) -> str:
    def by_size(garrison: bool) -> str:
        return listed(f"{DIE_COLOURS[r - 1]} for {n}" for r, n in sizes(settings, garrison=garrison).items())

    garrisons = f" A garrison rolls {by_size(True)}." if settings.garrison_dice else ""
    least, most = counted(settings.losses[0], "unit"), settings.losses[-1]
    return (
        f"Each army rolls one die, by its size: {by_size(False)}.{garrisons} The lower roll loses units, by "
        f"the weakest die in the battle: from {least} for white to {most} for black."
    )
