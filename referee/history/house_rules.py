"""The house rules on paper: a campaign's changed settings, and the club's precedents."""

from dataclasses import dataclass, field

from referee.club.precedents import PRECEDENT, cited_change, club_changes
from referee.engine.rulebook import ORIGINS, Rule
from referee.games.registry import game_named, game_names
from referee.history.campaigns import Campaign, date_text, game_titles
from referee.history.printing import printed
from referee.table.table import Table


@dataclass(slots=True)
class HouseRules:
    """One game's."""

    title: str
    settings: dict[str, list[str]] = field(default_factory=dict)
    """The changed settings, under the games that were played with them."""
    precedents: list[tuple[Rule, list[tuple[str, str]]]] = field(default_factory=list)
    """Each rule with its rulings and their dates."""


def _by_game(table: Table, campaign: Campaign) -> list[HouseRules]:
    noted = table.club.all(PRECEDENT)
    titles = game_titles(campaign)
    found = []
    played = {row.rules for row in campaign.games} | {rule.partition(":")[0] for rule in noted}
    for game in (game_named(name) for name in game_names() if name in played):
        rules = HouseRules(game.title)
        alike = dict[tuple[str, ...], list[str]]()
        for row in campaign.games:
            if row.rules == game.name:
                world = table.position(row.id).world
                cited = tuple(map(cited_change, club_changes(row, world)))
                named = f" (“{world.house_rules}”)" if world.house_rules else ""
                alike.setdefault(cited, []).append(titles[row.id] + named)
        rules.settings = {", ".join(games): list(changes) for changes, games in alike.items() if changes}
        for rule in game.rules:
            if notes := noted.get(f"{game.name}:{rule.number}", {}).get("notes"):
                rules.precedents.append((rule, [(note["text"], date_text(note["at"])) for note in notes]))
        if rules.settings or rules.precedents:
            found.append(rules)
    return found


def house_rules(table: Table, campaign: Campaign) -> str:
    games = _by_game(table, campaign)
    return printed("house_rules.html", f"{campaign.name}: house rules", games=games, origins=ORIGINS)
