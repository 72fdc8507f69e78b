"""The packing-up sheet and the house rules. Both hold only what the whole room may know."""

from dataclasses import dataclass, field

from referee.boards.model import Board
from referee.engine.rulebook import ORIGINS, Rule
from referee.engine.scene import Scene
from referee.games.registry import GAMES, game_named
from referee.history.atlas import Atlas
from referee.history.campaigns import Campaign, campaign_of, date_text, game_titles
from referee.history.printing import printed
from referee.history.recap import recap_of
from referee.table.explain import PRECEDENT, change_text, club_changes
from referee.table.table import Table


@dataclass(frozen=True, slots=True)
class Stand:
    """What to put in one place."""

    place: str
    region: str
    pieces: list[str]


@dataclass(slots=True)
class HouseRules:
    """One game's."""

    title: str
    settings: dict[str, list[str]] = field(default_factory=dict)
    """The changed settings, under the games that were played with them."""
    precedents: list[tuple[Rule, list[tuple[str, str]]]] = field(default_factory=list)
    """Each rule with its rulings and their dates."""


def packing_sheet(table: Table, game: str) -> str:
    """All that is needed to set the physical board up again."""
    with table.sitting(game):
        screen, recap = table.screen(game, None), recap_of(table, game)
    board, scene = screen.board, screen.scene
    return printed(
        "packing.html",
        f"{screen.title}: packing up",
        campaign=campaign_of(table, game),
        screen=screen,
        recap=recap,
        date=date_text(recap.last_played),
        stands=stands(board, scene, [seat.seat for seat in screen.seats]) if board and scene else {},
        atlas=Atlas(table.club),
        kind=lambda block: type(block).__name__,
    )


def stands(board: Board, scene: Scene, seats: list[str]) -> dict[str, list[Stand]]:
    """Every place with anything in it, by owner and then by continent. "" holds those that nobody owns."""
    regions = {place: c.name for c in board.continents for place in board.members[c.id]}
    found: dict[str, list[Stand]] = {seat: [] for seat in seats}
    for place, spot in scene.spots.items():
        pieces = spot.notes or [
            " ".join(filter(None, (t.text, t.icon.replace("-", " ")))) for t in spot.tokens
        ]
        if spot.owner or spot.tokens or spot.struck:
            stand = Stand(
                board.called(place),
                regions.get(place, ""),
                pieces or ["Out of the game" if spot.struck else "Empty"],
            )
            found.setdefault(spot.owner or "", []).append(stand)
    ordered = sorted(found.items(), key=lambda pair: not pair[0])
    return {owner: sorted(mine, key=lambda s: (s.region, s.place)) for owner, mine in ordered if mine}


def house_rules_of(table: Table, campaign: Campaign) -> list[HouseRules]:
    """A campaign's changed settings, and all of the club's precedents."""
    noted, titles, found = table.club.all(PRECEDENT), game_titles(campaign), []
    played = {row.rules for row in campaign.games} | {rule.partition(":")[0] for rule in noted}
    for game in (game_named(name) for name in GAMES if name in played):
        rules, alike = HouseRules(game.title), dict[tuple[str, ...], list[str]]()
        for row in campaign.games:
            if row.rules == game.name:
                with table.sitting(row.id) as sitting:
                    changes = club_changes(sitting)
                cited = (
                    change_text(c) + (f"; rule {', '.join(c.rules)}" if c.rules else "") for c in changes
                )
                alike.setdefault(tuple(cited), []).append(titles[row.id])
        rules.settings = {", ".join(games): list(changes) for changes, games in alike.items() if changes}
        for rule in game.rules:
            if notes := noted.get(f"{game.name}:{rule.number}", {}).get("notes"):
                rules.precedents.append((rule, [(note["text"], date_text(note["at"])) for note in notes]))
        if rules.settings or rules.precedents:
            found.append(rules)
    return found


def house_rules(table: Table, campaign: Campaign) -> str:
    games = house_rules_of(table, campaign)
    return printed("house_rules.html", f"{campaign.name}: house rules", games=games, origins=ORIGINS)
