"""Aggression in a minute."""

from referee.engine.scene import Token
from referee.engine.words import counted
from referee.games.aggression.rules.attack import Attack
from referee.games.aggression.rules.deployment import Place
from referee.games.aggression.rules.hints import AgreeToHints
from referee.games.aggression.rules.opening import ChooseOrder
from referee.games.aggression.rules.scoring import ReturnGame
from referee.games.aggression.world import AggressionWorld
from referee.kit.primer import Point, Primer


def primer(world: AggressionWorld) -> Primer:
    settings = world.settings
    troops, regions = counted(settings.troops, "troop"), len(world.board.territories)
    attackers = (
        "your regions beside it add up to more" if settings.combined else "a neighbour of yours has more"
    )
    opener = "placed first" if settings.first_attack == "first player" else "ran out of troops first"
    level = "is a draw" if settings.tie == "draw" else "goes to whoever has more troops standing"
    match = " A match is two games on one map, and each of you goes first once." if settings.match else ""
    return Primer(
        goal="End with more regions standing than your opponent. There are no dice.",
        turn=[
            Point("pencil", f"Take turns to put some of your {troops} in an empty region."),
            Point("swords", f"Then take turns to cross out an enemy region, if {attackers} troops."),
            Point("crown", "When nobody can attack, count the regions that are left."),
        ],
        key=[Point(Token("", "12"), "Troops in a region"), Point(Token("", "5", faint=True), "Crossed out")],
        summary={
            "Placing": f"You have {troops} for a map of {regions} regions. Each placement is at least 1, in "
            "a region that nobody holds. You can't pass, add to a region or move troops. Placing ends when "
            "both reserves are spent or the map is full.",
            "Attacking": f"Whoever {opener} attacks first. An enemy region falls if {attackers} troops; "
            "equal is not enough. Attacks never fail and cost nothing, so a region can attack again. You "
            "must attack if you can. A region that is crossed out takes no further part.",
            "Winning": f"Each region that is still standing counts 1. A level score {level}.{match}",
        },
        advice={
            ChooseOrder: "Whoever goes second sees each placement before answering it.",
            Place: "Every region counts the same at the end, and 1 troop holds one if nobody is beside it.",
            Attack: "First cross out a region that could take one of yours. The harmless ones can wait.",
            ReturnGame: "The post-mortem shows where the game turned. Take as long as you like over it.",
            AgreeToHints: "Hints go to both players, and either can stop them.",
        },
    )
