"""Our default rulings where the author is silent, by section and number. No club has played them yet."""

RULINGS = {
    "Rulings: foundations": {
        1: "The base game is the 42-territory one. Two to six players start with 40, 35, 30, 25 or 20 "
        "troops. Income is a third of your territories, rounded down and at least 3, and the bonus of "
        "each whole continent. Up to three dice attack and two defend, and the defender wins ties.",
        2: "The last player with land wins. After the last round, if one is set, most territories wins and "
        "cities break a tie. Club night has 8 rounds; the other presets stop at 100, so that a game on "
        "any board ends.",
        3: "A turn runs: income; trades, a new general, an HQ, building and placing; attacks or raids; the "
        "cold; cannon arrive; fortification and sailing.",
        4: "Infantry cost 1, a full cavalry 5 and a cannon 10, in any uncontested territory of yours. "
        "Starting troops buy them too, once all the land is claimed.",
        5: "Infantry are never traded up for cavalry or cannon. Don't make change with those figures: use "
        "chips for big stacks.",
        6: "Points can't be saved, so a city's 15 must come in one turn.",
        7: "Dice, the HQ's 10 and the largest garrison go by strength. Leaving one behind and forced "
        "retreats go by pieces.",
        8: "An owner chooses who takes each hit. The usual order is infantry, cavalry, cannon, report "
        "carriers, and the general last, so a broken gun's crew take the hits that follow.",
        9: "An attacker names one piece to stay behind, and all the rest are engaged. After a conquest, "
        "whole pieces advance, at least as strong as the base dice last rolled, or else all that are "
        "left.",
        10: "A player with no territory is out, and everything of theirs is removed. Their hand goes to "
        "whoever took the last territory, or under the deck if nobody did.",
        11: "The six named territories are the Arctic, whatever lines a board prints. Riders wait for one "
        "whole exchange, however many dice that is.",
    },
    "Rulings: cavalry and raids": {
        12: "A detachment on its own can't attack. It defends with two dice while its strength is 2 or more.",
        13: "Regrouping makes no detachment stronger than 5 and no new figure, and not during a battle. "
        "Chips aren't sold singly. A detachment that gains chips has moved as far as they had.",
        14: "Cavalry ride by any unbroken way through their owner's uncontested land.",
        15: "Cavalry don't use up the ordinary move. Infantry and cannon share it, and a cannon's arrival "
        "from a border is free.",
        16: "A raid bars every attack that turn, long shots and sea fights included, and an attack bars "
        "raids. You may make several raids.",
        17: "Raiders leave one piece at home, unless the general goes.",
        18: "Raided land and its cities pay nobody. It is still its owner's for survival and victory, and "
        "the least income still applies.",
        19: "Nothing is placed or built in raided land, and nothing rides through it. Its owner may fortify "
        "into it, or out of it leaving one piece. Cavalry who come later don't drive the raiders out. "
        "A player whose land is all raided may place troops there.",
        20: "Any cavalry of the owner's, or their general, keeps a raid out.",
        21: "Between garrison and raiders, the player whose turn it is attacks, and nobody stays behind. "
        "The owner may also attack the raiders from next door.",
        22: "The whole garrison makes one choice between fighting the raiders and attacking outward.",
        23: "In a battle with raiders, either side in the raided land may retreat after any exchange, the "
        "defender first. No other defender ever retreats.",
        24: "Retreating raiders go by friendly land from the first step, at the range that their losses "
        "leave them. With no such step they can't retreat. They take one road, and slower detachments "
        "stop short on it.",
        25: "A garrison is forced out only after an exchange in which it lost something. A detachment is "
        "one piece, whatever its chips.",
        26: "A cannon may retreat. It arrives at once, and is out of action until its owner's next turn "
        "ends.",
        27: "When the garrison dies or retreats, the raiders conquer the territory with its cities and HQ, "
        "and earn a report even out of turn.",
        28: "Raiders who were attacked may stay, fight or withdraw in their next turn, but not go deeper.",
        29: "Going deeper is a new raid, with all a raid's limits, into any enemy's land. The territory "
        "left behind pays again.",
        30: "One player at a time may raid a territory. A third player can attack only its owner, once the "
        "owner has had a turn, and on conquering it is raided in turn.",
        31: "Raiders never attack outward. More cavalry join them by one step in the battle phase, which "
        "bars no attack once the owner has had a turn.",
        32: "Raiding an HQ seizes no cards. No report is delivered there, and a new general starts as if "
        "there were no HQ.",
        33: "A raid across a lane needs your navy on it, and none of the target's owner. No raid starts "
        "from a ship.",
        34: "A piece rides to one battle in each player's turn, and in its owner's turn it then can't "
        "fortify. Riders stop where they are when the battle ends.",
        35: "Riders go by uncontested friendly land, by their owner's choice of the shortest ways, and "
        "never empty a territory. The attacker calls first, after any exchange. Arrivals fight in the "
        "next one, and none can save a garrison that is already dead.",
        36: "A piece with no way to the battle can't be called. Riders enter raided land only when their "
        "side is fighting there.",
    },
    "Rulings: cannon": {
        37: "Base dice are one for each point of strength, up to three attacking and two defending, and "
        "cannon add to those. All are rolled, and the best are compared in as many pairs as the smaller "
        "number of base dice. So cannon win pairs more often, but add none.",
        38: "Cannon add their dice in defence too, without limit. A cannon on its own defends with three "
        "dice and can't attack.",
        39: "The two dice against raiders replace the usual one, and only for a gun that attacks from "
        "inside the raided territory.",
        40: "A long shot is one die against one, and a tie misses. The gun risks nothing, and the target's "
        "owner places the hit. It never takes the last point of strength. Generals, defending guns and "
        "riders play no part.",
        41: "A gun makes a long shot or joins an attack in one turn, and may fortify after either. A gun on "
        "its own may shoot. The land between must be yours and uncontested, no sea lane may be "
        "crossed, and raided land is no target.",
        42: "Cannon attack like any engaged piece but never advance, though the crews of broken ones do. If "
        "nothing can advance, the land is left empty and earns no report.",
        43: "A cannon on a border is in neither territory: it holds nothing, and suffers neither hits nor "
        "cold. It can't turn back. It defends from the moment that it arrives.",
        44: "What becomes of its origin doesn't matter. It arrives in raided land as usual, and takes "
        "possession of empty land.",
        45: "It is captured the moment that its destination is taken, and stands there whole, ready from "
        "its captor's next turn. Any reports on it are lost. The same holds in the Arctic.",
        46: "An owner may put two hits on one gun, which leaves 8 infantry. Dice are counted afresh for "
        "each exchange.",
    },
    "Rulings: the Arctic": {
        47: "The cold strikes once in each of your turns, between battle and fortification, whether or not "
        "you attacked. That includes the first turn, and land just taken.",
        48: "It takes one point of strength, as the owner chooses: a lone cannon breaks, and a lone general "
        "dies. Ships, navies and border guns are spared. A player is warned before leaving a garrison "
        "of 1.",
        49: "Empty land is nobody's and breaks a continent. It is entered in battle or in fortification, "
        "with no dice and no report. Its cities wait for the next holder, and an enemy who walks in "
        "captures its HQ.",
        50: "A battle is an Arctic one if its target is in the Arctic. Ten attackers then beat five only a "
        "third of the time, against 92% elsewhere, so the odds are shown first.",
        51: "Losses are doubled after the dice are compared, and fall only on engaged pieces. That holds "
        "for landings, but not for lane battles, long shots or the cold.",
        52: "Cavalry stop on entering the Arctic, and leave it one step at a time in the ordinary move. "
        "They neither raid into it, nor raid, regroup or ride to battle from it. Riders from outside "
        "may enter as their last step. They keep their chips.",
        53: "In the Arctic a general keeps his range and his bonus, and may ride to a battle, but can't "
        "raid.",
        54: "A laid-down cannon is given its destination when it goes to the border. It rolls no dice, "
        "takes no hits and can't hold land alone. Whoever takes the territory, or next enters it, "
        "captures it. Standing it up takes a fortification.",
    },
    "Rulings: cities, generals, HQ and cards": {
        55: "Each player may build 5 cities. Captured ones don't count, and lost ones can't be built again.",
        56: "A city pays from the next turn, into the common purse. It is never razed or moved, and doesn't "
        "help a defence.",
        57: "A general has a strength of 1 and takes the last hit, unless his owner chooses otherwise. He "
        "can hold land and carry reports. Each player has one.",
        58: "A general chooses once in an exchange, after both sides have rolled, the attacker's first. His "
        "bonus makes a 6 a 7. He rerolls only his own side's die, and the new face stands. The "
        "standing order is the bonus.",
        59: "A general leaves land empty only by advancing, raiding or dying in his attack, and never by "
        "fortifying.",
        60: "Replacing a general is optional. Points from a trade may pay for him, and he acts at once.",
        61: "A player earns one report in a turn, for the first conquest. It goes to a piece that advanced.",
        62: "Carriers and the size of hands are public. Intelligence cards have no faces that matter, so "
        "they are counted and never run out.",
        63: "A report is delivered as it enters its uncontested HQ, even in passing, and can be traded from "
        "the next reinforcement phase.",
        64: "In fortification a carrier may pass reports to any piece in the same place, but a report "
        "travels with only one carrier in a phase. When detachments merge, it goes to a figure that "
        "remains.",
        65: "An infantry carrier is one marked man, the last of the infantry to fall. He can't become a "
        "navy. A carrier who drowns or freezes is destroyed.",
        66: "Reports on their way outlast the HQ, but can't be delivered, and no more are earned. An HQ "
        "rebuilt where they are receives them. A seized hand needs no carrier, but a captor with no HQ "
        "discards it.",
        67: "Rebuilding is free. The general counts towards the 10, and so do troops just placed. A player "
        "has one HQ, which never moves and doesn't keep out the cold.",
        68: "A trade is any three reports. Nobody has to trade, hands have no limit, and rewards never "
        "grow. Several trades may be made in one reinforcement phase.",
        69: "Each trade gives one reward. The 5 points are the least of them, and are meant for reaching a "
        "price.",
        70: "In a coup the trader picks the territories and each victim picks the pieces. It removes "
        "strength, so it can break a gun. It spares generals, ships and navies, and leaves 1 of each "
        "side in a territory. What can't be removed is lost.",
        71: "The cannon needs an uncontested city, which may have been built in the same phase.",
    },
    "Rulings: the sea": {
        72: "The sea lanes are the links that the board marks as crossing water, and can be changed in the "
        "board editor. A continent's bonus needs no navy.",
        73: "A navy is made in reinforcement, of any number of infantry, one to a ship, bought or drawn "
        "from your end of the lane, where one piece must stay. It works at once, and is no part of a "
        "garrison.",
        74: "A navy is at the end from which it was launched. It carries troops both ways, but attacks "
        "cross only from its end. It outlasts the loss of that port, and may change ends in "
        "reinforcement if you hold the other.",
        75: "A lane battle has ordinary dice, one for each ship, with nobody left behind, and the attacker "
        "may stop. To attack across, sink all the target owner's ships and keep one. Other players' "
        "navies block nothing, and a peaceful crossing is never blocked. There is no general and no "
        "report.",
        76: "A lane is one step, and a cannon waits on it as on a border. If its navy is sunk, the cannon "
        "is lost too.",
        77: "The world has six oceans: Arctic, North Atlantic, South Atlantic, Mediterranean, Indian and "
        "Pacific. The board lists the coasts and neighbours of each. A club may play with sea lanes "
        "alone.",
        78: "Each player has one free ship of any capacity, off the board until it is loaded. Once sunk or "
        "emptied, it can be loaded again next turn. It has nothing to do with lanes.",
        79: "A ship moves one ocean in fortification, and launching is that move. It doesn't use the "
        "ordinary move. A fight forced by entering an ocean happens at once, whatever else bars "
        "attacks.",
        80: "Cannon load and unload in one step, unless they have started a move. Once landed they are out "
        "of action until their owner's next turn ends. A ship that loads more or unloads doesn't sail "
        "that turn.",
        81: "An assault from the sea is an ordinary attack, on one coast in a turn, and may be called off. "
        "Nobody need stay aboard. Cannon add their dice and stay aboard. An enemy warship in the ocean "
        "prevents it, unless the ship has just escaped.",
        82: "A tied escape is rolled again. A transport runs from each warship in turn order.",
        83: "A ship that escapes is safe until its next turn ends, and may land, assault or leave in it. If "
        "it stays, it can be hunted.",
        84: "A warship attacks a transport in its battle phase, by the escape roll. Transports ignore each "
        "other.",
        85: "Warships compare their best dice in as many pairs as the smaller battery has guns, and the "
        "ship that was there first wins ties. A ship that loses its last gun that way sinks.",
        86: "A warship that shares an ocean with an enemy who isn't safe must attack or leave. One that "
        "enters among several warships fights them one by one, in the order that it chooses.",
        87: "An attacker may break off after one exchange or more, to its port if it has been in no other "
        "ocean. A defender can't. An enemy warship where it falls back means a new fight, with no "
        "breaking off.",
        88: "A general's bonus counts in gunnery, escapes and landings. He is cargo but not armament, and "
        "goes down with the ship.",
    },
    "Rulings: switches and the table": {
        89: "A cannon that is out of action, having retreated, landed or been captured, is like a laid-down "
        "one: it rolls no dice, takes no hits of any kind and can't hold land alone. Nor can it be "
        "moved.",
        90: "Each aspect is a switch. Warships need cannon, and the cannon reward needs cities too. Without "
        "generals an HQ needs only the 10. Without HQs a report arrives at once. Without intelligence "
        "cards, reports are classic cards. Without cavalry and cannon, a general still rides and raids.",
        91: "A classic card is drawn as the turn ends. A set is three alike or one of each, and two cards "
        "are wild. Sets are worth 4, 6, 8, 10, 12 and 15, then 5 more each, with 2 infantry for one "
        "pictured territory of yours. With five cards you must trade, and at once if a conquest gives "
        "you six. The app deals its own deck, whose symbols may differ from yours. A real card that is "
        "typed in is taken on trust, since refusing it would give another hand away. If two of one card "
        "meet in a hand, they count as one.",
        92: "Raiders take a territory whose garrison is gone for any other reason than their own battle, "
        "with no report. An owner who beats raiders from next door doesn't advance.",
        93: "Standing orders answer for a player: who takes hits, the general's choice, when to pause an "
        "attack, whether to send riders or retreat in defence, and who carries a report. Everybody may "
        "see them.",
        94: "A warship that has neither attacked nor left when its turn ends fights then, even after a "
        "raid. Laying a cannon down or standing it up doesn't use the ordinary move. A ship that sails "
        "on is no longer safe. Breaking off is a ship's move for the turn, and ends its attacks.",
        95: "The first player is drawn by lot. Land is claimed in turn or dealt, and then each player in "
        "turn makes one placement of any size. A quick start spreads the troops and puts each general "
        "at HQ. A board of more than 42 territories has starting troops in proportion.",
        96: "Any battle but an escape may be fought with miniatures, or have its result typed in. Until "
        "then its places are frozen, even against the cold, and the round can't end. A beaten defender "
        "or warship that doesn't retreat loses everything. The winner must have something left, and "
        "a draw leaves both sides standing or neither. Only one side may retreat.",
        97: "A latecomer takes over the territories that the GM picks, with their strength as infantry, an "
        "HQ and a general. The garrisons of a player who leaves stay as neutrals, who only defend. "
        "Neutrals have no turn, so fighting in their raided land waits for the raider's next.",
        98: "The GM may hand play to any phase of any player with land, once a battle or losses in hand are "
        "settled. Another player starts a fresh turn, with income only if it begins at reinforcement. "
        "Within one turn, income, the cold and the arrival of cannon never come twice, and what is "
        "skipped doesn't happen. The round's number stays. During the set-up, this ends it.",
        99: "If the club allows deals, two players may exchange a territory each after the set-up, with its "
        "garrison and cities. It earns no card or report. Nobody gives away their last territory, or one "
        "with an HQ, a general, a report, raiders, a navy, a cannon on its way there or a battle. A treaty "
        "forbids nothing, and needs no house rule. It is broken, in public, by attacking, raiding or "
        "bombarding a partner's land, or by choosing to attack their navy or ship.",
    },
}
