"""The rules of Concurrent: the author's by number, and a ruling for each gap that they leave."""

from dataclasses import replace

from referee.engine.rulebook import section

_FROM_RISK_2 = ("C4", "C1", "C10", "C18")

_RULES = [
    *section(
        "Setting up",
        (
            "1",
            "You need a world map whose countries join by land and by sea, a card for each country, and "
            "figures.",
        ),
        ("2", "Deal out the whole deck. Your cards are your starting countries."),
        (
            "3",
            "Each player has a starting army to share among those countries. Its size depends on how many "
            "are playing.",
        ),
        (
            "C3",
            "The army is 40, 35, 30, 25, 20, 18 or 16 for two to eight players, scaled by a board's "
            "countries ÷ 42 and rounded to the nearest unit. One unit goes on each of your countries and "
            "you place the rest in secret. If somebody was dealt more countries than you, you get 1 more "
            "unit.",
        ),
    ),
    *section(
        "Writing orders",
        (
            "4",
            "Every round, all players write their sheets at once: where new units go, their attacks, and a "
            "surge.",
        ),
        (
            "5",
            "Four things bring new units: your countries, your largest connected empire, whole continents, "
            "and a set of cards.",
        ),
        (
            "C4",
            "Add your countries to the size of your largest empire, divide by 3 and round down. The rest "
            "is a default ruling: you get at least 3; continents and cards come on top; sea lanes and "
            "one-way links both connect an empire; a player with no country gets nothing. With the empire "
            "switched off, only countries count.",
        ),
        (
            "C5",
            "After the deal the cards are shuffled again. Each shows infantry, cavalry or cannon, in "
            "rotation, and none is wild. Take any country in a round and you draw one card, if the deck "
            "has one. A set is three alike or one of each. Sets are worth 4, 6, 8, 10, 12 and 15, and then "
            "5 more each time. Everybody who trades in one round gets the same, and the value then moves "
            "up once. You must trade if you hold five. Traded cards go back into the deck. A real card that "
            "is typed in is taken on trust, since refusing it would give another hand away. If two of one "
            "card meet in a hand, they count as one.",
        ),
        (
            "C24",
            "You may trade several sets in a round, each at that round's value, and must go on until you "
            "hold fewer than five cards. All your new units must be placed.",
        ),
        (
            "6",
            "An attack goes from one of your countries into somebody else's next to it. At least 1 unit "
            "stays at home.",
        ),
        (
            "C6",
            "Write an exact number for each attack. New units can attack, and one country can attack "
            "several, but only one column takes each route. A column never retreats and can't be called "
            "back.",
        ),
        (
            "7",
            "You may write one surge. If the attack that it follows succeeds, it makes one more attack "
            "when all the others are over.",
        ),
        (
            "C14",
            "A surge names a country that you are attacking and any neighbour of that country. All the "
            "winners but 1 go on, or fewer if you wrote a number.",
        ),
        (
            "C22",
            "You can change your sheet until the reveal. No promise made at the table is binding.",
        ),
        (
            "C19",
            "A phone refuses an illegal order. On a paper slip an impossible line is struck out, and too "
            "many units are trimmed from the last line upwards. New units that nobody placed are spread "
            "over the frontier, weakest country first. A missing player makes no attack.",
        ),
        (
            "8",
            "When everybody is ready the sheets are revealed, the new units go on, and every attack is "
            "announced.",
        ),
        (
            "C7",
            "All columns leave at the same moment, so a unit that is out attacking doesn't defend its home.",
        ),
    ),
    *section(
        "The dice",
        (
            "10",
            "The dice have twelve sides, marked from 1 to 6. A bigger army rolls a die with more high "
            "numbers.",
        ),
        (
            "C1",
            "White (1–3 units) is 1 1 1 1 2 2 2 3 3 4 5 6. Yellow (4–7) is 1 1 2 2 2 2 3 3 4 4 5 6. Orange "
            "(8–12) is 1 2 2 3 3 3 4 4 4 5 5 6. Red (13–18) is 1 2 3 3 4 4 5 5 5 5 6 6. Black (19 or more) "
            "is 1 2 3 4 4 5 5 5 6 6 6 6. They rank 1 to 5, and a lost roll costs the lowest rank in the "
            "battle. With an ordinary d12, count that far along the row. In the Risk II preset a garrison "
            "wins ties but rolls white up to 6 units, yellow to 12, orange to 20 and red beyond, and the "
            "world's continents are worth 4 (Australia, South America), 5 (Africa), 6 (Europe, North "
            "America) and 8 (Asia).",
        ),
        (
            "11",
            "Each side rolls, and the lower roll loses units. The bigger the smallest army in the battle, "
            "the more it loses.",
        ),
        (
            "C2",
            "An army rolls one die at a time. Its die, and the size of a loss, are worked out afresh for "
            "every roll.",
        ),
    ),
    *section(
        "Battles",
        ("9", "Border clashes are fought first. A clash is two countries attacking each other."),
        (
            "12",
            "In a clash a tie is rolled again, and the fight lasts until one of the two columns is gone.",
        ),
        (
            "C8",
            "The winner of a clash marches on against whatever stayed behind in its target, alone or in a "
            "mass invasion. Battles are sorted into kinds only after the clashes. With marching on "
            "switched off, the winner goes home in time to defend.",
        ),
        (
            "13",
            "Mass invasions are fought second. A mass invasion is several countries attacking one, whether "
            "they are one player's or not.",
        ),
        (
            "14",
            "A mass invasion is rolled like a clash, except that attackers win ties. It is over when an "
            "army is wiped out.",
        ),
        (
            "C10",
            "Every column rolls its own die, and the garrison's one roll is compared with each of them. "
            "The loser of each comparison loses the lowest rank of any army still in the battle. All the "
            "losses of a roll are taken together.",
        ),
        ("C11", "A mass invasion goes on until the garrison is gone, or every column is."),
        ("15", "Invasions by a single country are fought third, in the same way."),
        ("C9", "A column fights on even if the country that it left has fallen."),
        (
            "16",
            "Spoils of war are fought fourth, when more than one player's attackers are left in a country. "
            "Ties are rolled again.",
        ),
        (
            "C12",
            "For the spoils, each player's columns merge into one army. All roll, and the lowest loses the "
            "lowest rank of any army still there. If several tie for lowest, only they roll again. The "
            "last army takes the country.",
        ),
        (
            "C13",
            "Every surviving invader moves in. An army can't lose more than it has, and a winning die "
            "costs its army nothing, which is why no country is ever left empty.",
        ),
        (
            "C26",
            "The GM may have any battle fought with miniatures, or type in its result. The losing side is "
            "wiped out and the winner keeps at least 1 unit; columns that invade together are one side. "
            "After a draw the survivors fight on. While a battle waits for the table, those that don't "
            "depend on it go ahead, and the surges wait.",
        ),
    ),
    *section(
        "Surges",
        (
            "17",
            "Surges are fought last, as invasions. Several into one country make a mass invasion, with "
            "spoils afterwards.",
        ),
        (
            "C15",
            "A surge lapses unless you hold its starting country after the spoils, with more than 1 unit. "
            "It doesn't matter what became of the country that the first attack came from.",
        ),
        ("C16", "A surge attacks whoever holds its target by then, and lapses if that is you."),
        (
            "C17",
            "First see which surges lapse. The rest leave together, so only units that stay behind defend, "
            "and two surges at each other clash first. A surge never leads to another.",
        ),
        (
            "C18",
            "Units can't move between friendly countries, unless the club switches on this option: after "
            "the surges, each player makes one sealed move from one country into any of its friendly "
            "neighbours, leaving at least 1.",
        ),
    ),
    *section(
        "Ending a round, and the game",
        (
            "C20",
            "A player with no country after the surges is eliminated. The rival who conquered the largest "
            "number of their countries that round inherits their cards, with a tie settled by lot.",
        ),
        (
            "C25",
            "Only a player who is still in the game inherits cards or draws one. With no such heir, the "
            "cards go back into the deck.",
        ),
        (
            "18",
            "You win by ending a round with the share of the countries that the players agreed beforehand, "
            "such as 60% or 80%.",
        ),
        (
            "C21",
            "The share is rounded up: 26 of 42 countries for 60%, and 34 for 80%. It counts only at the "
            "end of a round, and must be over half, so that two players can't both reach it.",
        ),
        (
            "C23",
            "The last player left wins, whatever their share. After round 100, or when the GM calls time, "
            "the player with most countries wins, and then the one with most units; players who are level "
            "on both draw.",
        ),
        (
            "C27",
            "Players may come and go at any time but during a round's battles. After the deal, a latecomer "
            "takes over countries that the GM chooses, with the units in them; once all eight colours have "
            "been used, they take that of a player who is out. If a player leaves for good, their countries "
            "turn neutral and only defend, and their cards go back into the deck.",
        ),
        (
            "C28",
            "If the club allows deals, two players may exchange a country each, with its units, while orders "
            "are being written. It earns no card, and both get their sheets back. Nobody gives away their "
            "last country. A treaty forbids nothing, and needs no house rule. It is broken by ordering an "
            "attack or a surge on a partner's country, and all are told when the orders are revealed.",
        ),
    ),
]

RULES = tuple(
    replace(rule, origin="Risk II" if rule.number in _FROM_RISK_2 else rule.origin, kit=rule.number == "1")
    for rule in _RULES
)
