"""AYLA's rules in our own words. Plain numbers are Wally Simon's; those with a Y fill his gaps."""

from referee.engine.rulebook import Rule

_SECTIONS: dict[str, dict[str, str]] = {
    "The map and the deal": {
        "1": "The map has 18 kingdoms. Each is made of one to four provinces, one of them its capital.",
        "2": "Borders are drawn as bands some two inches across, so that a force can stand on one.",
        "7": "There is a card for each kingdom. Every player is dealt one, and that kingdom is their home.",
        "9": "Ito is a kingdom of a single province. In return, its troops fight better than anybody else's.",
        "10": "Just one province lies between the capital of Ito and the capital of Ayla.",
        "21": "Each player begins with a little gold, and picks any 80 points of troops. Heavy cavalry cost "
        "30.",
        "Y1": "Two to six can play. The board that comes with Referee is our own, with 48 provinces.",
        "Y15": "A kingdom that nobody was dealt is neutral. Its capital has a pike and a medium infantry, "
        "and each other province a medium infantry. Neutrals never move, retreat or recover. They don't "
        "desert either, unless the club has each neutral kingdom roll as a player does.",
        "Y20": "A point is worth one gold, and starting points that aren't spent go into the treasury. "
        "Stands cost nothing to keep, and can't be healed or improved.",
        "Y29": "Heavy infantry cost 25, medium cavalry 20, pikes 20 and medium infantry 10. The starting "
        "treasury is 20 gold.",
    },
    "The turn": {
        "Y40": "A turn runs: income, promotion, spending, outlaws, unrest, desertion, and then each "
        "player's moves. Everybody spends at the same time. The first seat moves first in turn 1, and the "
        "lead then passes round the table.",
        "Y23": "Treasuries, gifts and the sponsors of outlaws are secret until the game ends. Everybody "
        "sees what is bought, the total of the gifts, who is promoted and who loses deserters, and may work "
        "out what they can from that. The club may play with everything open.",
    },
    "Income and spending": {
        "8": "A home kingdom with more provinces pays more.",
        "29": "Each turn a d100 brings 50 to 90 gold from the home kingdom. Captured provinces add to it.",
        "Y2": "Add −30, −10, +10 or +30 to the income roll for a home of one, two, three or four provinces. "
        "Up to 20 pays 50 gold, up to 40 pays 60, up to 60 pays 70, up to 80 pays 80, and more pays 90. "
        "Each captured province pays 5.",
        "Y27": "While treasuries are secret, so are the income rolls, unless the club rolls them in the "
        "open.",
        "Y19": "A player whose home capital is in a rival's hands gets 30 gold in place of the roll, and "
        "still collects from captured provinces. A player with no province is out.",
        "30": "Gold raises new troops.",
        "17": "A province holds no more than five stands of one side.",
        "Y13": "Pikes count towards the five, and no force passes through a province that lacks room for "
        "it. Recruits appear in home provinces that you hold, or in the capitals of kingdoms that you hold "
        "in full, and may move that turn. If you have neither, recruit in any one province of yours. While "
        "spending you may disband stands, for no refund.",
    },
    "Movement": {
        "3": "A force gets across its first border of the turn seven times in ten: 1–7 on a d10.",
        "4": "A force that fails is hung on the border, and may try again next turn.",
        "6": "A force that gets across may try one more border, at even chances: 1–5. It can go no further.",
        "Y3": "Stands that are ordered across together share one roll. The club may have each stand roll.",
        "Y4": "Trying again counts as a first crossing, so a second may follow. Instead, a hung force may "
        "step back without a roll to the province that it left, if that is still its own and has room. That "
        "is its whole move.",
        "Y5": "The second crossing is a choice, made before its roll. A force that fails it hangs on the "
        "second border.",
        "Y7": "A hung force neither holds nor defends the provinces beside it. Five stands fit on a border. "
        "An enemy can't use that border until an ambush has cleared it. A hung force retreats to either end "
        "that is its own.",
        "Y39": "A border without a road carries traffic one way at a time: you can't cross against your own "
        "hung force.",
        "28": "For 30 gold a road joins two neighbouring provinces. Crossing by road takes no roll.",
        "Y8": "You must hold both ends to build a road. It lasts all game, anybody may use it, and it works "
        "at once, even for a force that is hung there. Two provinces is still the limit, and a second "
        "border without a road still needs 1–5.",
        "Y14": "Players move one after another, and a force fights as soon as it enters a defended "
        "province, so there are never three sides. A fight ends that force's move.",
        "Y16": "A province stays with whoever occupied it last, even when it is left empty. A kingdom "
        "counts as conquered while you hold all of it. Your home never counts.",
    },
    "Melee": {
        "11": "Stands fight with d10s. Each 1, 2 or 3 is a hit.",
        "Y10": "The 0 on a d10 is ten, and misses. 00 on a d100 is a hundred.",
        "12": "Heavy cavalry roll three dice a stand. A hit turns one into medium cavalry.",
        "13": "Medium cavalry roll two dice. A hit turns one into medium infantry.",
        "14": "Heavy infantry roll three dice. A hit turns one into medium infantry.",
        "15": "Medium infantry roll one die. A hit destroys one.",
        "16": "Pikes roll four dice, and a hit destroys one. They are garrison troops, and never move.",
        "18": "The two sides roll at the same moment, and only then take their losses.",
        "Y9": "The owner places hits one at a time, and may hit the same stand again. Spare hits are "
        "wasted. The usual standing order gives each hit to the first of these that is present: heavy "
        "cavalry, medium cavalry, medium infantry, heavy infantry, pikes. The club may let the enemy place "
        "hits (the standing order then runs backwards), or allow only one hit on a stand in a round.",
        "19": "Either side can end a melee by retreating into a province next door.",
        "Y11": "Nobody retreats before one round has been fought. The attacker declares first, and goes "
        "back the way it came. The defender goes to a province of its own that has room, by a border that "
        "no enemy stands on. There is no roll. Pikes are lost, and so are the cheapest stands if they don't "
        "all fit. With nowhere to go, a side fights on.",
        "Y12": "If both sides are destroyed, the province keeps its owner and nobody has a victory.",
        "5": "A force that is attacked while hung on a border is at a disadvantage.",
        "Y6": "Stands in the province at either end may ambush a hung force. It takes their move but no "
        "crossing roll, and they stay where they are. Pikes can't join in.",
        "Y30": "Ito hits on 1–4. An ambusher's hit number is 2 higher for the first round.",
        "Y24": "Ito's bonus belongs to the player who was dealt Ito, wherever their troops are. It never "
        "passes to a conqueror.",
        "Y38": "A battle that goes to the miniatures table freezes its province or border, and the province "
        "that the attack came from. Nothing enters, leaves or deserts there, and the next turn waits. Each "
        "stand's losses are entered as hits. A beaten side with no retreat is lost; in a draw the attacker "
        "goes back, and nobody has a victory.",
    },
    "Outlaws": {
        "23": "While spending, a player may pay 20 gold to raise a band of outlaws.",
        "24": "A kingdom card and a d20 say where the band appears. That may be in its sponsor's own land, "
        "and whoever it lands on has to fight it.",
        "Y34": "A band is one medium cavalry and two medium infantry, and each player may raise one a turn. "
        "The d20 is shared evenly among the kingdom's provinces, with the capital last: 1–10 and 11–20 for "
        "two; 1–7, 8–14 and 15–20 for three; fives for four.",
        "Y21": "The card is drawn from the whole deck, shuffled afresh for each band.",
        "Y22": "Outlaws attack a player's garrison at once, and take an empty province without a fight. "
        "They never move or retreat. While they sit in a province it earns no gold and its kingdom is not "
        "whole, though for Y19 it keeps its owner. A home counts as one province smaller in Y2 for each that "
        "they hold, down to one. A band that lands on neutrals, or on another band, swells that force "
        "up to five stands, and its dearest stands get the places.",
        "Y42": "A player who starts a turn with no stands, and with outlaws in every province, would have "
        "nowhere to recruit. So the outlaws leave one of those provinces: the home capital, if it is one.",
    },
    "Unrest": {
        "25": "Unrest is rolled once a turn for the whole map. It has six levels, begins at 1, and brings "
        "trouble from 3.",
        "26": "The higher it stands, the likelier each player is to lose one or two stands to desertion.",
        "27": "Players may give gold to keep the peace. All the gifts together weigh on the unrest roll.",
        "Y32": "Roll a d100 and take off the gifts, which are spent. On 51 or more unrest rises a level, "
        "and on 10 or less it falls one. After a turn at 6 it drops to 4, with no roll.",
        "Y33": "Each player rolls a d10. At level 3 one stand deserts on 1–3. At 4, two desert on 1 and one "
        "on 2–5. At 5, two on 1–2 and one on 3–7. At 6, two on 1–3 and one on 4–9. Each deserter is the "
        "player's costliest stand, drawn by lot if several cost the same. A lone stand stays loyal.",
    },
    "Winning": {
        "20": "Players climb five ranks, from chieftain through commander and warlord to King. The first "
        "King wins.",
        "22": "Each promotion takes victories, gold in the treasury and conquered kingdoms, all at once.",
        "Y31": "The fourth rank is called Prince. Commander takes 2 victories, 30 gold and 1 kingdom; "
        "Warlord 5, 60 and 2; Prince 8, 90 and 3; King 12, 120 and 4. The Short preset asks for 1, 20 and "
        "0; 3, 40 and 1; 5, 60 and 2; and 8, 80 and 3.",
        "Y17": "A victory is holding the field after at least one round, in attack or defence, against a "
        "player or neutrals. Walking into an empty province is none, and nor is beating outlaws. The club "
        "may also require the loser to have taken a hit.",
        "Y18": "The gold for a promotion is shown, not spent. A player rises one rank a turn at most, and "
        "never falls.",
        "Y25": "If several become King together, the most kingdoms wins, then the most victories, then the "
        "most gold.",
        "Y28": "The game also ends when only one player is left, or after turn 40. The highest rank then "
        "wins, with ties settled as in Y25.",
    },
    "Coming and going": {
        "Y26": "A latecomer is dealt a neutral kingdom that is still untouched, in place of its garrisons. "
        "They get 80 points and 40 more for each turn missed, the present one included, up to 240 in all, "
        "and the lowest rank that any player holds.",
        "Y41": "When a player leaves, their provinces turn neutral with the stands that are in them.",
    },
    "House rules of the Tuned preset": {
        "Y35": "Each road with both ends in your hands pays you 15 gold a turn, up to three roads.",
        "Y36": "When outlaws are raised, three kingdom cards are turned up, and each sponsor picks one of "
        "them for their band. Everybody makes a pick, so that the sponsors stay hidden. A sponsor gets 20 "
        "gold a turn for each rival's province that their outlaws hold.",
        "Y37": "Whoever gives at least 10 gold rolls for desertion as if unrest were 2 lower that turn. "
        "Desertion dice are then rolled in secret.",
    },
    "The club's own troops, kingdoms and events": {
        "Y43": "The club may add kinds of stand. Each has a price and hit dice, and a hit either turns it "
        "into another kind or destroys it. Hits must destroy it in the end. One that doesn't move is treated "
        "as pikes are, and so is a stand that a hit has turned into one. The usual standing order gives each "
        "hit to the club's kinds first, in the order listed, and then follows Y9.",
        "Y44": "The club may give a kingdom a bonus, or a penalty, to its hit number, its gold a turn or its "
        "crossing numbers. As in Y24, it belongs to the player whose home that is, and never to a conqueror "
        "or to neutrals. It adds to Ito's. A number stays between 1 and 10, a crossing at 10 takes no roll, "
        "and income never falls below nothing.",
        "Y45": "Under the fair deal, which is off unless the club chooses it, a poorly placed home gets more "
        "gold each turn and a well placed one less, by a table among the settings. A kingdom that the table "
        "doesn't list gets 14, 7, 0 or −7 for one, two, three or more provinces.",
        "Y46": "The club may roll on an event table at the start of each turn, before income. The result "
        "holds for everybody. That turn, its gold is added to each income, which never falls "
        "below nothing, and its crossings to both crossing numbers, as in Y44. Its unrest moves the level "
        "after the unrest roll and before desertion, between 1 and 6. Its outlaws set out before any that "
        "were paid for, by card and d20, and have no sponsor. A minus sends that many bands home instead, "
        "the cheapest first, and by the board's order of provinces in a tie.",
    },
    "Deals and treaties": {
        "Y47": "If the club allows deals, two players may exchange gold, and a province each, at any time "
        "after the set-up. A province goes with its stands, which don't move again for a player who is "
        "moving. Nobody gives away their capital, their last province, or one that has outlaws or is in a "
        "battle. A payment is as secret as a treasury. A treaty forbids nothing, and needs no house rule. "
        "It is broken, in public, by ordering a crossing into a partner's province or ambushing their force.",
    },
}

RULES = [
    Rule(number, text, "default" if number.startswith("Y") else "author", section, kit=number == "2")
    for section, rules in _SECTIONS.items()
    for number, text in rules.items()
]
