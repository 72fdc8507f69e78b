"""Chad McCoy's rules and our default rulings, in our own words. Figures are those of the usual settings."""

from referee.engine.rulebook import Rule
from referee.games.risk.rules.rulings import RULINGS

_AUTHORS = {
    "Kit": {
        1: "To a Risk set add coloured and grey chips, 30 cities, and a ship, an HQ and a general "
        "for each player.",
    },
    "Cavalry": {
        2: "A full cavalry detachment has a strength of 5: its figure stands on four chips.",
        3: "A hit takes one chip. With no chip left, a hit takes the figure.",
        4: "Cavalry never turn into infantry.",
        5: "A detachment can't be split to attack, so it attacks only if another piece can stay behind.",
        6: "A detachment can't ride off and leave its territory empty.",
        7: "Cavalry roll the same dice as infantry of their strength.",
        8: "Detachments in one place may swap chips or merge at any time in their owner's turn.",
        9: "You have one ordinary move in a turn, from one territory to one of its neighbours.",
        10: "Cavalry move besides that: as many detachments as you like, each to its own friendly "
        "destination.",
        11: "A detachment's range equals its strength: one step, and one for each chip.",
        12: "Infantry never move more than one step. In all else they are those of ordinary Risk.",
    },
    "Raids": {
        13: "Cavalry alone may ride into a neighbouring enemy territory, one step, and stay. That is a raid.",
        14: "Raided land counts towards neither its owner's income nor a continent.",
        15: "Raids are made in the battle phase, and not in fortification.",
        16: "A raid may be of any size, but whoever raids makes no attack that turn.",
        17: "A territory that holds its owner's cavalry can't be raided.",
        18: "There is no fighting in raided land until its owner's turn, when the owner may attack as usual.",
        19: "In one turn a raided garrison either fights the raiders or attacks its neighbours.",
        20: "Raiders may quit a battle for neighbouring friendly land, and ride on as far as their range.",
        21: "The garrison may quit that battle for a neighbouring territory of its owner's.",
        22: "A garrison that is down to a single piece has to retreat.",
        23: "If it has no friendly neighbour, that piece is destroyed.",
        24: "Raiders who were left alone may raid one step further, or ride home at full range by "
        "friendly land.",
        25: "The owner needn't fight the raiders, but goes without the income while they stay.",
        26: "The raiders may attack from their owner's next turn.",
        27: "From then on either side may attack there. The raider can bring in nothing but cavalry.",
    },
    "Riding to a battle": {
        28: "Cavalry elsewhere may be called to the battle in hand.",
        29: "They ride at full speed, by a shortest way, to their side's territory in that battle.",
        30: "None sets out until one exchange has been rolled and its losses taken.",
        31: "Attacker and defender may both call riders.",
        32: "Riders who can't get there at once go as far as they can, and ride on after each exchange.",
    },
    "Cannon": {
        33: "A cannon has a strength of 10: a gun and a crew of 9.",
        34: "Every cannon in a battle rolls one more die.",
        35: "It rolls two more when it attacks raiders in its own territory.",
        36: "Once a turn, instead, each cannon may fire one die over a friendly neighbour at the "
        "land beyond.",
        37: "A cannon fortifies only as far as the border, where it stands aimed at its destination.",
        38: "On the border it neither attacks nor defends. It arrives in its owner's next fortification.",
        39: "Whoever conquers its destination meanwhile captures it.",
        40: "A hit breaks a cannon into 9 infantry, and two hits into 8.",
    },
    "The Arctic": {
        41: "The Arctic is Alaska, Northwest Territory, Greenland, Siberia, Yakutsk and Kamchatka.",
        42: "As your battle phase ends, the cold takes 1 from each Arctic territory of yours.",
        43: "The cold may leave a territory empty, and anybody may then march in.",
        44: "Cavalry in the Arctic keep their strength, but can do no more than infantry.",
        45: "A cannon enters the Arctic by the border, in the usual two turns.",
        46: "From an Arctic territory it takes three: it is laid down, then goes to the border, "
        "then arrives.",
        47: "A cannon that is laid down takes no part in battles.",
        48: "If its destination is no longer friendly, the new holder captures it.",
        49: "In an Arctic battle the attacker loses double.",
        50: "In an Arctic battle the attacker has two dice at most, besides those of cannon.",
    },
    "Cities": {
        51: "The board starts without cities. Building one costs 15.",
        52: "No more than 5 may be built.",
        53: "A city may go in any territory of yours, however many are there.",
        54: "Each city adds 5 to its holder's income.",
        55: "A conquered city pays its conqueror.",
    },
    "Generals": {
        56: "Once all troops are placed, and before play, each player puts a general in their own land.",
        57: "In attack or defence, a general's territory adds 1 to its best die or rolls one die again.",
        58: "A general can do whatever cavalry can.",
        59: "His range is always 5, even in the Arctic.",
        60: "He may attack on his own, even if that leaves his territory empty.",
        61: "A fallen general may be replaced as your turn starts, for 5, if you have that much.",
        62: "The new one starts at your HQ or, if you have none, in a largest garrison of your choice.",
    },
    "Headquarters and reports": {
        63: "The first territory that you claim gets your HQ, with one troop.",
        64: "A conquest earns a report: a chip, carried by a piece of your choice in the conquering army.",
        65: "The card that it stands for is set aside, unseen.",
        66: "You get the card when the report reaches your HQ.",
        67: "If its carrier is destroyed, the card is lost.",
        68: "When a cannon that carries a report breaks, one of its crew takes it.",
        69: "He can't pass it on in battle. If he lives he may move in fortification, and pass it on then.",
        70: "Reports may be passed from piece to piece in fortification, and one piece may carry many.",
        71: "Whoever conquers your HQ destroys it, and takes every card in your hand.",
        72: "Without an HQ you get no cards.",
        73: "In reinforcement you may rebuild it, where you have your general and a strength of 10.",
    },
    "Intelligence cards": {
        74: "Cards needn't match. Any three reports that have come home trade for one of three rewards.",
        75: "A coup: place 5 infantry or a cavalry, and remove 5 enemy strength, shared out as you please.",
        76: "A coup never removes the last point in a territory.",
        77: "Or a cannon, in a territory where you have a city.",
        78: "Or 5 more points of income, to spend on troops or towards a city.",
    },
    "Sea lanes": {
        79: "Nobody uses a sea lane without a navy. A troop that is put on the lane becomes one.",
        80: "A navy stays on its lane for good.",
        81: "Your troops may cross a lane on which you have a navy.",
        82: "To attack across, your navy must be at your end.",
        83: "Rival navies may share a lane without fighting.",
        84: "Before you attack a player across a lane, you must beat their navy on it.",
        85: "A single ship may attack, with one die.",
    },
    "Transports": {
        86: "In fortification, load your ship from a coast, leaving one piece, and put out into its ocean.",
        87: "A ship makes no attack in the turn in which it is launched or changes ocean.",
        88: "In a later turn it may assault a coast of its ocean, unload on a friendly one, or wait.",
        89: "With no cannon aboard, a ship is an unarmed transport.",
        90: "A transport that enters a warship's ocean runs: one die each. If the warship's is "
        "higher, it sinks.",
        91: "If the transport's is higher it is safe, and next turn may put into port or sail on.",
        92: "An empty ship can't be attacked.",
    },
    "Warships": {
        93: "With a cannon aboard, a ship is a warship.",
        94: "A warship may attack a ship in its ocean, sail to the next ocean or, if it is alone, stay.",
        95: "A warship that enters another's ocean has to fight it.",
        96: "Each rolls a die for each cannon. Every hit falls on a cannon, and breaks it into 9 infantry.",
        97: "A warship that loses its last cannon sinks with everybody aboard.",
        98: "The attacker may break off, to the ocean from which it came.",
        99: "A general aboard gives his bonus or his reroll.",
    },
}

RULES = [
    *(
        Rule(str(number), text, "author", section, kit=number == 1)
        for section, rules in _AUTHORS.items()
        for number, text in rules.items()
    ),
    *(
        Rule(f"V{number}", text, "default", section)
        for section, rules in RULINGS.items()
        for number, text in rules.items()
    ),
]
