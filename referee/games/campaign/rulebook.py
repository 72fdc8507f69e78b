"""The rulings of the open campaign. None is an author's: the club brings its own rules."""

from referee import kit

RULES = [
    *kit.section(
        "The scenario",
        (
            "O1",
            "A scenario is a board, two to eight sides, their forces and holdings, a public briefing and a "
            "private one for each side. It is kept in the club's library, and travels as one file.",
        ),
        (
            "O2",
            "A force has a name, an owner, a place, a speed, a sight, and a list of units, each with a name"
            " and a strength.",
        ),
        ("O3", "A place has a cost to enter (1), an income (0) and perhaps a holder, and may be a base."),
        (
            "O4",
            "Sides are enemies unless the umpire allies them. Allies pass through one another. The umpire "
            "may own forces too.",
        ),
        (
            "O5",
            "Each side has counters that the scenario names (gold, prestige), each public or private. "
            "Income is paid into the first.",
        ),
    ),
    *kit.section(
        "A turn",
        (
            "O6",
            "Every side writes sealed orders: for each force a route, and any words for the umpire. Forces "
            "in one place may be split or merged. A route that isn't finished is offered again next turn.",
        ),
        ("O7", "The umpire reads the orders, may amend any, and starts the march."),
        (
            "O8",
            "The march has as many impulses as the greatest speed. A force takes part in the first of them,"
            " as many as its own speed.",
        ),
        (
            "O9",
            "In each, it puts one point towards the next place on its route, and enters once it has that "
            "place's cost. All enter together. Points put towards a place are kept into the next turn, "
            "unless the next place changes or the force is in a contact.",
        ),
        (
            "O10",
            "Enemies that would cross one border in opposite directions in one impulse meet on it. Neither "
            "enters, and both stop.",
        ),
        (
            "O11",
            "After each impulse, every force that shares a place with an enemy stops. So enemies that begin"
            " together may part in the first impulse.",
        ),
        (
            "O12",
            "Each such border, and each place where enemies end together, is a contact. A force can be in "
            "two. The umpire takes them in any order.",
        ),
        (
            "O13",
            "Before the first impulse and after each, a force sees every force within as many borders as "
            "its sight. Option: no hidden movement.",
        ),
        (
            "O14",
            "Allies share what they see. A sighting gives the owner, the place and a size band, and a "
            "contact gives the units. The last sighting stays on that side's map, marked with its turn. "
            "Option: exact strengths.",
        ),
        (
            "O15",
            "A contact is fought with miniatures (with terrain selection), rolled on one of the club's "
            "tables, or ruled on. The umpire enters losses and retreats, or leaves the forces facing each "
            "other.",
        ),
        (
            "O16",
            "After the contacts, a side takes each place where it has a force and no enemy does, unless an "
            "ally holds it. Its old holder is told. Others know a place's holder as they last saw it.",
        ),
        (
            "O17",
            "Supply is off by default. With it on, a force needs a path to one of its own or an ally's "
            "bases through places with no enemy force or holder. Referee lists those cut off, and the "
            "umpire applies the club's penalty.",
        ),
        (
            "O18",
            "Income is paid, and each side gets a private report: its marches, sightings, contacts, letters"
            " and accounts. The umpire can add to any report first, true or not. Until it is sent, a side "
            "that is in no contact sees nothing of the march.",
        ),
    ),
    *kit.section(
        "Letters, and the umpire",
        (
            "O19",
            "A letter arrives at once. Option: it goes by courier, so many borders a turn, between the two "
            "sides' first forces. The umpire can read, hold back or hand over any letter, and players are "
            "told that this is so.",
        ),
        (
            "O20",
            "The umpire doesn't play, so the console shows the true map behind a cover, and any side's map "
            "at a tap. Option: the umpire plays; then the console is public, O7 is skipped, and a peek is "
            "announced.",
        ),
        (
            "O21",
            "The room's screen, the public record and the physical board show only the starting holdings "
            "and what the umpire publishes. When the campaign ends, everything is told, and the replay "
            "shows the true map beside what each side believed.",
        ),
        ("O22", "The umpire ends the campaign and names any winners."),
        (
            "O23",
            "A player can always pass a secret note to the umpire, but reaches other players only by letter. "
            "Option: they may pass notes to one another too. Option: while orders are being written, a side "
            "may give a place that it holds to another that accepts it. Only those two are told.",
        ),
    ),
]
