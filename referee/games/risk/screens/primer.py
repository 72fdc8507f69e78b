"""Risk in a minute. Only the aspects that are switched on are mentioned."""

from typing import Any

from referee.engine.scene import Token
from referee.engine.step import Step
from referee.engine.words import counted, listed
from referee.games.miniatures.screens.advice import TABLE_BATTLE_ADVICE
from referee.games.risk.rules.aspects.cavalry import CallRiders
from referee.games.risk.rules.aspects.generals import GeneralsChoice, PostGenerals
from referee.games.risk.rules.aspects.headquarters import Report
from referee.games.risk.rules.aspects.intelligence import Coup
from referee.games.risk.rules.aspects.raids import Retreat
from referee.games.risk.rules.aspects.ships import Encounter
from referee.games.risk.rules.battle import PressOn
from referee.games.risk.rules.cards import TradeSets
from referee.games.risk.rules.casualties import Casualties
from referee.games.risk.rules.ending import Advance
from referee.games.risk.rules.setup import ChooseStart, Claim, Deploy
from referee.games.risk.rules.turn import Battles, Fortify, Reinforce
from referee.games.risk.settings import RiskSettings
from referee.games.risk.world import RiskWorld
from referee.kit.primer import Point, Primer


def primer(world: RiskWorld) -> Primer:
    s = world.settings
    limit = f" After round {s.round_limit}, most territories wins." if s.round_limit else ""
    income = f"1 point for every {s.land_per_point} territories (at least {s.least_income})"
    dice = f"up to {counted(s.attack_dice, 'die', 'dice')} against {s.defence_dice}"
    return Primer(
        goal=f"Be the last player with any land.{limit}",
        turn=[
            Point("gold", f"Reinforce: spend {income}, plus bonuses."),
            Point("swords", f"Attack neighbours as often as you like, {dice}. Defenders win ties."),
            Point("move", f"Fortify: make one move next door{'. Riders go further' if s.mounted else ''}."),
        ],
        key=_key(s),
        summary={
            "Income": f"You get {income}, and a bonus for each whole continent. Points can't be saved.",
            "Battle": f"Leave one piece behind, and roll {dice}. Pair the highest dice: the lower of each "
            "pair loses 1, and the attacker loses ties. Stop when you like, or win and advance.",
            **_aspects(s),
        },
        advice=TABLE_BATTLE_ADVICE | _advice(s),
    )


def _key(s: RiskSettings) -> list[Point]:
    counters = [
        (True, Token("", "4"), "Infantry"),
        (s.forces, Token("", icon="cavalry", pips=s.cavalry_strength - 1), f"Cavalry, {s.cavalry_strength}"),
        (s.forces, Token("", icon="cannon"), f"Cannon, {s.cannon_strength}"),
        (s.generals, Token("", icon="general"), f"General, +{s.general_bonus}"),
        (s.headquarters, Token("", icon="hq"), "Your HQ"),
        (s.headquarters, Token("", icon="courier"), "Report for HQ"),
        (s.cities, Token("", icon="city"), f"City, pays {s.city_income}"),
        (s.sea, Token("", icon="navy"), "Navy, opens a lane"),
        (s.ships, Token("", icon="transport"), "Ship"),
    ]
    key = [Point(token, text) for in_play, token, text in counters if in_play]
    return [*key, Point("snow", f"Arctic, loses {s.attrition}")] if s.arctic else key


def _aspects(s: RiskSettings) -> dict[str, str]:
    home = ", once a piece has carried its report to your HQ" if s.headquarters else ""
    trade = (
        f"Any {s.reports_per_trade} buy one reward, such as {s.trade_points} more points or a coup."
        if s.intelligence
        else f"Three alike, or one of each, pay {listed(map(str, s.set_values[:8]))} in turn, then more."
    )
    paragraphs = [
        (
            s.forces,
            "Cavalry",
            f"They cost {s.cavalry_strength}, and ride as many steps as their strength. They can ride to a "
            "battle, or raid a neighbour so that it pays nothing.",
        ),
        (
            s.forces,
            "Cannon",
            f"One costs {s.cannon_strength}, and adds {counted(s.cannon_dice, 'die', 'dice')} in battle. It "
            "takes two turns to move, and a hit breaks it into infantry.",
        ),
        (
            s.arctic,
            "The Arctic",
            f"The cold takes {s.attrition} a turn from each snowy territory. In battles there the attacker "
            f"has {counted(s.arctic_dice, 'die', 'dice')}, and each loss costs {s.arctic_losses}.",
        ),
        (s.cities, "Cities", f"One costs {s.city_price}, and pays whoever holds it {s.city_income} a turn."),
        (
            s.generals,
            "Generals",
            f"Yours adds {s.general_bonus} to your best die, or rerolls one. He rides {s.general_range} "
            f"steps, and a new one costs {s.general_price}.",
        ),
        (True, "Cards", f"A turn with a conquest earns a card{home}. {trade}"),
        (s.headquarters, "Headquarters", "Whoever takes your HQ takes your cards too."),
        (
            s.sea,
            "The sea",
            "To use a sea lane, put a troop on it as a navy."
            + (" Your ship carries troops over the oceans, and lands them a turn later." if s.ships else ""),
        ),
    ]
    return {heading: text for in_play, heading, text in paragraphs if in_play}


def _advice(s: RiskSettings) -> dict[type[Step[Any]], str]:
    return {
        ChooseStart: "A quick start deals the land and spreads the troops, so play begins at once.",
        Claim: "Claim land that joins up. A whole continent pays a bonus every turn.",
        Deploy: "Put your strength where your land meets a rival's.",
        PostGenerals: "He helps only the territory that he is in, so put him with your main army.",
        TradeSets: "Each set is worth more than the last, whoever traded that one.",
        Reinforce: "Points can't be saved, so spend them all, where you mean to attack.",
        Battles: "Attack where you are much the stronger. One conquest in a turn is enough to earn a card.",
        PressOn: "You can stop after any roll. What is left must hold your own territory too.",
        CallRiders: "Riders leave their own territory weaker, and far ones take several rolls to arrive.",
        Retreat: "A retreat saves the pieces, and gives up the ground.",
        GeneralsChoice: f"Add {s.general_bonus} if that wins the pair. If not, reroll a die that is losing.",
        Casualties: "Lose infantry first. Standing orders, in the menu, can choose for you.",
        Advance: "Those who advance hold the new land, and those who stay hold the old.",
        Report: "You get the card only when this piece reaches your HQ, so choose a quick one.",
        Coup: "Weaken a territory that you are about to attack.",
        Encounter: "A warship that loses its last cannon sinks with everybody aboard.",
        Fortify: "Move troops that have no enemy beside them towards the front.",
    }
