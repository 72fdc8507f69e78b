"""Terrain selection in a minute."""

from typing import Any

from referee.engine.step import Step
from referee.games.terrain.rules.battle import Battle
from referee.games.terrain.rules.deal import Restock, Revisit
from referee.games.terrain.rules.hands import LayHands
from referee.games.terrain.rules.naming import NameField
from referee.games.terrain.rules.picks import PickLines
from referee.games.terrain.rules.sides import ChooseSides
from referee.games.terrain.world import TerrainWorld
from referee.kit.primer import Point, Primer

SELECTION_ADVICE: dict[type[Step[Any]], str] = {
    LayHands: "Any card that you keep may be the battlefield, so turn its best ground towards your own edge.",
    PickLines: "Your opponent chooses among the three cards in your line, so look at the worst of them.",
    NameField: "The name goes into the club's history, and the card leaves the pool.",
    Restock: "Generated cards are as good to play on as drawn ones, and take a moment.",
    Revisit: "A known field is used just as it was, with no new selection.",
}


def primer(world: TerrainWorld) -> Primer:
    settings = world.settings
    discard = f"Keep three of your {settings.hand} cards" if settings.hand > 3 else "Take your three cards"
    invader = "A toss says who invades" if settings.invader == "toss" else "The GM says who invades"
    return Primer(
        goal="Get a battlefield that suits your army better than your opponent's. Then fight on it.",
        turn=[
            Point("card", f"{discard}, and lay them in secret, either way up."),
            Point("eye", "The deck adds three, and all nine are shown in a grid."),
            Point("lock", "In secret, the invader picks a column and the defender a row."),
            Point("swords", "Fight where they cross. The winner names the field."),
        ],
        key=[
            Point("hill", "Card: the table, from above"),
            Point("shield", "North edge: the defender's"),
            Point("move", "South edge: the invader's"),
        ],
        summary={
            "Sides": f"{invader}. A team has one commander, who locks in for it. Either side may attack in "
            "the battle itself.",
            "The cards": "Each card is a plan of the whole table. Some are fair, and some plainly favour one "
            "edge. Nobody is told who drew a card, or whom it was meant to help.",
            "The grid": "Columns are A, B and C, and rows X, Y and Z. Every row and every column holds one "
            "card of the invader's, one of the defender's and one from the deck.",
            "The battle": f"Set the table from the chosen card, to within {settings.leeway} inches, and "
            "fight with any rules that you like. Once it has a name, that card leaves the pool.",
        },
        advice={
            **SELECTION_ADVICE,
            ChooseSides: "The first player of each team commands it.",
            Battle: "Fight it on the real table, with your own rules. Referee only needs to know who won.",
        },
    )
