"""Terrain selection's rules in our own words."""

from referee.engine.rulebook import section

CREDIT = "From a terrain selection idea that Jeff posted on his blog in November 2006."


def cite(numbers: str) -> str:
    """Rule numbers that keep their meaning inside any game.

    >>> cite("9 T4")
    'terrain:9 terrain:T4'
    """
    return " ".join(f"terrain:{number}" for number in numbers.split())


RULES = [
    *section(
        "The cards",
        ("1", "Start by listing all the scenery that the players own between them."),
        ("2", "Settle the fewest and the most pieces on a table. The author uses 3 to 8, on 8 × 4 feet."),
        ("3", "A card is a large index card, trimmed to the same shape as the table."),
        ("4", "Every player makes two cards for each number of pieces, which comes to twelve for 3 to 8."),
        ("5", "A card must show a road. Neither roads nor open ground add to its number of pieces."),
        (
            "6",
            "In each pair, one card gives both sides an even chance without mirroring them, and the other "
            "plainly helps one side. Whoever made it may end up with the worse side.",
        ),
        (
            "7",
            "Two hills, a knoll, two light woods and a town make a card of six. Tell kinds of wood apart "
            "only if your battle rules do.",
        ),
        ("8", "All the cards make one shuffled pool, some upside down: 24 from two players, 48 from four."),
        ("18", "Top the pool up with new cards whenever it gets thin."),
        ("T9", "A river, a town and a fenced field are one piece each. A bridge is part of its road."),
        ("T10", "With any other range of pieces, each player still makes two cards for each number."),
        (
            "T11",
            "A card is left out of the deal if it needs scenery that nobody brought. A piece up to half as "
            "long again as the one drawn, or that much shorter, will do in its place. On a table "
            "smaller than the card's own, so will any size between that and the shrunken piece's.",
        ),
        (
            "T15",
            "For generated cards, hills, towns and rivers are worth 3, knolls 2, light woods and fields 1.5, "
            "and the rest 1. A piece is wholly a side's in the quarter of the table nearest to it, and "
            "nobody's on the centre line. On a fair card neither side leads by more than 12% of the whole "
            "worth. On a lopsided one, a side leads by at least 40%.",
        ),
    ),
    *section(
        "The deal",
        ("9", "The two commanders are dealt four cards. Each returns one to the bottom of the deck."),
        ("10", "Each puts the three that are left, no matter who made them, face down in a grid of nine."),
        ("11", "The defender has the north edge and the invader the south. Either may attack in the battle."),
        ("12", "A commander decides which way up his cards lie, and they stay that way when shown."),
        ("13", "The last three places are filled from the deck, and the nine cards are turned face up."),
        ("14", "Every row and every column has a card of the invader's, the defender's and the deck's."),
        (
            "T1",
            "The invader's places are AX, BY and CZ, the defender's BX, CY and AZ, and the deck's the rest.",
        ),
        ("T2", "Four cards go to each commander, so a selection uses eight, and three more from the deck."),
        (
            "T3",
            "A deal takes 11 cards, not counting those left out or held for other battles, and there is a "
            "warning at 14. With 9 or 10, discards come back as deck cards. With fewer, make more first.",
        ),
        ("T4", "Each commander shares his three cards among his own places, unseen and at the same time."),
        (
            "T5",
            "A card lies as drawn or turned right round, never mirrored; on a square table it may also take "
            "a quarter turn. Dice turn the deck's cards. North, and who sits there, is always marked.",
        ),
        ("T6", "There are two secret steps: the hand, and then the pick. Nobody sees another's discard."),
        ("T7", "Whoever crossed a border in the campaign is the invader. Failing that, toss for it."),
        ("T8", "A team has one commander, who locks in for it. The others may look at his hand."),
        ("T12", "Who made a card, and whom it is meant to favour, is not shown during a selection."),
    ),
    *section(
        "The field",
        ("15", "In secret, the invader chooses column A, B or C, and the defender row X, Y or Z."),
        ("16", "The battle is fought on the card where that column and that row meet."),
        ("17", "Afterwards the winner gives the field a name, and its card is taken out of the pool."),
        (
            "T13",
            "The other cards go back at once. The chosen one retires when the result is in: after a draw the "
            "umpire names it, and if the battle is never fought it goes back too.",
        ),
        (
            "T14",
            "A pick can be changed until both are locked, and there are no fresh deals. The umpire sets the "
            "table from the card, to within about 3 inches.",
        ),
    ),
    *section(
        "Campaign battles on the table",
        (
            "T16",
            "A side with several players names one as its commander. The umpire commands neutrals and "
            "outlaws. Where nobody invades, lots pick one army as the invader, and the rest defend.",
        ),
        (
            "T17",
            "The stronger side gets the agreed points, and each army points to match its strength.",
        ),
        (
            "T18",
            "Losses given as a percentage are rounded to the nearest whole, halves up, and shared among an "
            "army's troops in proportion to their numbers.",
        ),
        (
            "T19",
            "A named field is remembered under its place. A later battle there may use it again, the same "
            "way up and under the same name, instead of making a new selection.",
        ),
    ),
]
