"""A campaign: its games, its evenings, and who has won."""

import time
from collections import Counter
from dataclasses import dataclass, field

from referee.club.records import runs_of_play, stored_row
from referee.engine.errors import Refusal
from referee.engine.words import listed
from referee.games.registry import find_game
from referee.screens.titles import title_of
from referee.sitting.clock import GAP
from referee.sitting.log import is_over
from referee.store.tables import GameRow
from referee.table.table import Table


@dataclass(frozen=True, slots=True)
class Campaign:
    id: str
    name: str
    games: list[GameRow]
    """In the order in which they began."""

    @property
    def players(self) -> list[str]:
        names = (name for game in self.games for name in names_in(game).values())
        return list({name.casefold(): name for name in names}.values())


@dataclass(slots=True)
class Evening:
    number: int
    began: float
    ended: float
    entries: dict[str, range] = field(default_factory=dict)
    """The entries made that evening, by game."""

    @property
    def title(self) -> str:
        return f"Evening {self.number}, {date_text(self.began)}"


@dataclass(slots=True)
class Standing:
    name: str
    seat: str
    """Their latest colour."""
    played: int = 0
    drawn: int = 0
    wins: Counter[str] = field(default_factory=Counter)
    """By the game's title."""

    @property
    def won(self) -> int:
        return self.wins.total()


def all_campaigns(table: Table) -> list[Campaign]:
    """The one most lately played comes first."""
    games = sorted(table.games(), key=lambda game: game.created)
    found = (Campaign(c.id, c.name, [g for g in games if g.campaign == c.id]) for c in table.campaigns())
    return [campaign for campaign in found if campaign.games]


def find_campaign(table: Table, wanted: str | None = None) -> Campaign:
    """By its name or its id; the latest if none is named."""
    campaigns = all_campaigns(table)
    if not campaigns:
        raise Refusal("No game has been played here yet.")
    if wanted is None:
        return campaigns[0]
    for campaign in campaigns:
        if wanted == campaign.id or " ".join(wanted.split()).casefold() == campaign.name.casefold():
            return campaign
    known = listed(f"“{campaign.name}”" for campaign in campaigns[:10])
    raise Refusal(f"There is no campaign called “{wanted[:60]}”. Here: {known}.")


def campaign_of(table: Table, game: str) -> Campaign:
    """A tool of the dice tray is a campaign by itself."""
    row = stored_row(table, game)
    return find_campaign(table, row.campaign) if row.campaign else Campaign("", row.title, [row])


def evenings_of(table: Table, campaign: Campaign) -> list[Evening]:
    """In the order played, whatever the clock said."""
    played = [(moment, run, row.id) for row in campaign.games for moment, run in runs_of_play(table, row)]
    evenings: list[Evening] = []
    clock = 0.0
    for _, run, game in sorted(played, key=lambda one: one[0]):
        if not evenings or run.began - evenings[-1].ended >= GAP or clock - run.began >= GAP:
            evenings.append(Evening(len(evenings) + 1, run.began, run.ended))
        evening = evenings[-1]
        earlier = evening.entries.get(game, range(run.first, run.last + 1))
        evening.entries[game] = range(min(earlier.start, run.first), max(earlier.stop, run.last + 1))
        evening.ended = max(evening.ended, run.ended)
        clock = run.began
    return evenings


def find_evening(table: Table, campaign: Campaign, number: int) -> Evening:
    return numbered(evenings_of(table, campaign), number)


def numbered(evenings: list[Evening], number: int) -> Evening:
    if not 1 <= number <= len(evenings):
        raise Refusal(f"There is no evening {number}: this campaign's last is evening {len(evenings)}.")
    return evenings[number - 1]


def played_in(campaign: Campaign, evening: Evening | None) -> list[tuple[GameRow, range]]:
    """Each game with its entries: all of them, or one evening's."""
    if evening is None:
        return [(game, range(1, game.entries + 1)) for game in campaign.games]
    return [(game, evening.entries[game.id]) for game in campaign.games if game.id in evening.entries]


def standings(campaign: Campaign) -> list[Standing]:
    """Finished games only, the most wins first. A player is known from game to game by name."""
    table: dict[str, Standing] = {}
    for game in filter(is_over, campaign.games):
        if game.summary.get("void"):
            continue
        winners = game.summary["winners"]
        for seat, name in names_in(game).items():
            standing = table.setdefault(name.casefold(), Standing(name, seat))
            standing.seat = seat
            standing.played += 1
            standing.drawn += not winners
            if seat in winners:
                standing.wins[game.title] += 1
    return sorted(table.values(), key=lambda s: (-s.won, -s.drawn, s.played, s.name.casefold()))


def names_in(game: GameRow) -> dict[str, str]:
    return {player["seat"]: player["name"] for player in game.summary["players"]}


def game_titles(campaign: Campaign) -> dict[str, str]:
    """Each game's title by its id, numbered where two share one."""
    all_of = Counter(map(title_of, campaign.games))
    so_far = Counter[str]()
    titles = {}
    for game in campaign.games:
        title = title_of(game)
        so_far[title] += 1
        titles[game.id] = f"{title} ({so_far[title]})" if all_of[title] > 1 else title
    return titles


def date_text(moment: float) -> str:
    return time.strftime("%d %B %Y", time.localtime(moment)).lstrip("0")


def clock_text(moment: float) -> str:
    return time.strftime("%H:%M", time.localtime(moment))


def turn_word(game: GameRow) -> str:
    """What this game calls a turn."""
    rules = find_game(game.rules)
    return rules.turn_word if rules else "Turn"


def turn_text(game: GameRow, turn: int) -> str:
    return f"{turn_word(game)} {turn}" if turn else "Setting up"
