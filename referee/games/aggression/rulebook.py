"""Aggression's rules, in our own words."""

from referee.engine.rulebook import section

RULES = [
    *section(
        "Setting up",
        ("1", "The game is for two, each with a colour. On paper it needs only a pen each."),
        (
            "2",
            "Any map will do. Twenty regions or so make a good game, best if some have many neighbours and "
            "others few.",
        ),
        ("3", "You start with 100 troops in reserve, and count them down as you place them."),
        (
            "G3",
            "Regions are neighbours when they share a length of border; meeting at a point isn't enough. "
            "Settle any doubt before the first troops go down.",
        ),
        (
            "G9",
            "Whoever didn't supply the map picks first or second; here, the player named second. "
            "A match is two games on the map, with each player going first once.",
        ),
        ("G10", "Both reserves are open to view."),
        ("G13", "On a board with one-way links, an attack can only follow a link's direction."),
    ),
    *section(
        "Deployment",
        (
            "4",
            "The first player begins, and turns alternate. On your turn, pick a region that nobody holds and "
            "put as many of your reserve in it as you like.",
        ),
        (
            "5",
            "Deployment lasts until both reserves are used up. If yours goes first, your opponent carries on "
            "alone.",
        ),
        ("6", "The map need not be filled."),
        ("G1", "If no region is left empty, deployment stops there, and troops still in reserve are lost."),
        ("G2", "A placement is a whole number, at least 1. You can't add to a region later, and can't pass."),
    ),
    *section(
        "Attack",
        ("7", "The player who placed first also attacks first, and turns alternate again."),
        ("8", "To attack, you need a region that borders an enemy's and has more troops in it."),
        ("9", "An attack can't fail. The target is crossed out, and takes no further part."),
        ("10", "Attacking costs no troops, and a region can do it any number of times."),
        (
            "11",
            "If you have no attack, your opponent carries on alone. The game is over when neither of you has "
            "one.",
        ),
        ("G4", "Neighbours with the same number can't attack each other."),
        (
            "G5",
            "Each region attacks by itself. With combined attacks, all your regions that border the target "
            "count together, and their total must be more than the target's.",
        ),
        (
            "G6",
            "You must attack if you can. Referee skips a player who can't, and can be set to make an attack "
            "that is the only one.",
        ),
        ("G7", "Troops never move, and no attack passes over an empty or crossed-out region."),
        (
            "G11",
            "As an option, the first attack goes to whoever used up their reserve first. If the map filled "
            "before either did, it stays with the first player.",
        ),
        ("G14", "Referee gives hints only while both players agree to them, and then gives them to both."),
    ),
    *section(
        "Winning",
        ("12", "Count your regions that aren't crossed out. The higher count wins."),
        ("G8", "Equal counts are a draw. As an option, they go to whoever has more troops standing."),
        (
            "G12",
            "A match goes to whoever won more games, and then to whoever kept more regions over both. Where "
            "troops break a tie, they come next.",
        ),
        ("G15", "If the GM stops play early, only finished games count. With none, it is a draw."),
        (
            "G16",
            "If the club allows deals, the players may exchange a region each, with its troops. The "
            "post-mortem then starts from there.",
        ),
    ),
]
