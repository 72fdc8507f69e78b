"""What the gazette makes of a journal, as plain data that can be frozen beside it."""

from referee.history.report import Report


def story_of(table, row):
    report = Report(table, row, range(1, row.entries + 1), row.title)
    return {
        "headline": report.headline,
        "battles": [[battle.title, battle.line.text] for battle in report.battles],
        "chapters": [[one.title, [line.text for line in one.dispatches]] for one in report.chapters],
        "promotions": {seat: [line.text for line in lines] for seat, lines in report.promotions.items()},
        "purses": [[purse.seat, purse.gold] for tag in ("gift", "sponsor") for purse in report.purses(tag)],
        "secrets": [line.text for line in report.secrets],
        "turn_word": report.turn_word,
    }
