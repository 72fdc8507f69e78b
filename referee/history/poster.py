"""A picture of an evening or a round, with a few words to go with it. The phone turns it into a PNG."""

from bisect import bisect_right
from dataclasses import dataclass

from referee.club.records import turn_at, turn_starts
from referee.drawing.map import draw_map
from referee.drawing.pictures import picture, with_photos
from referee.drawing.poster import Poster, Rank, draw_poster
from referee.drawing.svg import Drawing
from referee.engine.errors import Refusal
from referee.history.atlas import Atlas
from referee.history.campaigns import Campaign, Evening, date_text, game_titles, turn_word
from referee.history.gazette import file_name
from referee.history.items import Item
from referee.history.report import Report
from referee.store.tables import GameRow
from referee.table.table import Table


@dataclass(frozen=True, slots=True)
class Post:
    svg: str
    headline: str
    text: str
    file: str


def post_of_evening(table: Table, campaign: Campaign, game: GameRow, evening: Evening) -> Post:
    report = Report(table, game, evening.entries[game.id], game_titles(campaign)[game.id], brief=True)
    headline = report.edits.headline(report.key, report.headline)
    return _post(table, campaign, report, headline, f"Evening {evening.number}", date_text(evening.began))


def post_of_turn(table: Table, campaign: Campaign, game: GameRow, turn: int) -> Post:
    report, item, under_way = _turn(table, campaign, game, turn)
    headline = report.edits.headline(item.key, item.headline)
    return _post(table, campaign, report, headline, item.what, "so far" if under_way else "")


def item_of_turn(table: Table, campaign: Campaign, game: GameRow, turn: int) -> Item:
    """Its picture's headline, for the GM to change."""
    return _turn(table, campaign, game, turn)[1]


def _turn(table: Table, campaign: Campaign, game: GameRow, turn: int) -> tuple[Report, Item, bool]:
    """The computer may play several turns in one entry, and those share a picture."""
    if not 1 <= turn <= game.summary["turn"]:
        word = turn_word(game).lower()
        raise Refusal(f"There is no {word} {turn}: this game has reached {word} {game.summary['turn']}.")
    starts = turn_starts(table, game.id)
    after = bisect_right(starts, turn, key=lambda entry: turn_at(table, game.id, entry))
    last = starts[after] if after < len(starts) else game.entries
    first = min(starts[after - 1] + 1, last) if after else 1
    report = Report(table, game, range(first, last + 1), game_titles(campaign)[game.id], brief=True)
    span = report.turns(min(turn, report.opening.turn), max(turn, report.last_turn_fought))
    began = turn_at(table, game.id, starts[after - 1]) if after else 0
    item = Item(f"picture {began}", span, report.headline, removable=False)
    return report, item, after == len(starts) and not report.end.over


def _post(table: Table, campaign: Campaign, report: Report, headline: str, *when: str) -> Post:
    measure = next(iter(report.kinds), "")
    before = {seat: figures.get(measure, 0) for seat, figures in report.opening.totals.items()}
    ranks = [
        Rank(seat, report.name(seat), now, now - before.get(seat, 0) if any(before.values()) else 0)
        for seat, now in ((seat, figures[0] or 0) for seat, figures in report.ranking if figures)
    ]
    subjects = [exhibit.subject for exhibits in report.exhibits.values() for exhibit in exhibits]
    shown: Drawing | None
    if report.board and report.end.view.scene:
        shown = draw_map(report.board, report.end.view.scene)
    else:
        shown = next(map(picture, [*subjects, *report.pictures]), None)
    dateline = " · ".join(filter(None, [report.title, *when]))
    poster = Poster(campaign.name, dateline, headline, report.gist, shown, measure, ranks)
    text = [f"{campaign.name}: {headline}", dateline, report.gist]
    if ranks:
        text.append(f"{measure}: {', '.join(f'{rank.name} {rank.figure}' for rank in ranks)}")
    svg = with_photos(draw_poster(poster).svg, Atlas(table.club).jpeg)
    return Post(svg, headline, "\n".join(text), file_name(campaign.name, when[0], suffix=".png"))
