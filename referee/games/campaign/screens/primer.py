"""The open campaign in a minute."""

from referee import kit
from referee.games.campaign.rules.orders import Orders
from referee.games.campaign.rules.sight import size_of
from referee.games.campaign.world import CampaignWorld


def primer(world: CampaignWorld) -> kit.Primer:
    settings, rival = world.settings, kit.NEUTRAL
    post = f"by courier, {kit.counted(settings.courier, 'border')} a turn" if settings.courier else "at once"
    seen = "its strength" if settings.exact else "a rough size"
    sight = (
        f"You see only what your forces and your allies' can see. A sighting gives the owner and {seen}, and "
        "stays on your map, marked with its turn."
        if settings.hidden
        else "Every force is shown to everybody at the start of each turn."
    )
    summary = {
        "Marching": "A force has as many points a turn as its speed, and each place has a cost to enter. "
        "A long route carries on next turn. Forces in one place may split or merge.",
        "Contacts": "Enemies stop when they share a place, or meet on a border. The umpire has the contact "
        "fought with miniatures, rolls for it or rules on it.",
        "What you know": sight,
        "Holdings": "End a turn in a place with no enemy there, and it is yours, unless an ally holds it. "
        "Your places pay their income every turn.",
        "Letters": f"Write to any side from the menu. A letter goes {post}, and the umpire may read it.",
    }
    if settings.supply:
        summary["Supply"] = "A force needs a path to a friendly base, clear of enemy forces and holdings."
    return kit.Primer(
        goal="Do what your briefing asks. The umpire ends the campaign, and names the winners.",
        turn=[
            kit.Point("pencil", "Everybody at once, in secret: give each force a route."),
            kit.Point("move", "All march together. Enemies stop where they meet."),
            kit.Point("swords", "The umpire settles each contact."),
            kit.Point("scroll", "You take the places where you stand unopposed, and get a private report."),
        ],
        key=[
            kit.Point(kit.Token("", "20", "infantry"), "Your force, and its strength"),
            kit.Point(kit.Token("", "8", "cavalry"), "A fast force"),
            kit.Point(kit.Token(rival, size_of(world, 20), "flag"), f"In sight, with {seen}"),
            kit.Point(kit.Token(rival, "T2", faint=True), "Last seen in turn 2"),
        ],
        summary=summary,
        advice={
            **kit.TABLE_BATTLE_ADVICE,
            Orders: "Your briefing is below the form. Send a fast force ahead to find the enemy.",
        },
    )
