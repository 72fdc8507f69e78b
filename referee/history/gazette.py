"""The gazette: an evening or a whole campaign as one page to read, print or send."""

import re
from collections.abc import Iterable, Mapping
from itertools import groupby

from markupsafe import Markup

from referee.drawing import palette
from referee.games.registry import find_game
from referee.history.atlas import Atlas
from referee.history.campaigns import (
    Campaign,
    Evening,
    date_text,
    evenings_of,
    game_titles,
    played_in,
    standings,
    turn_text,
)
from referee.history.chronicle import Passage, dice_text
from referee.history.luck import HANDS, one_in
from referee.history.printing import printed
from referee.history.report import Report
from referee.table.table import Table

_TOLD_IN_FULL = 3


def gazette(
    table: Table,
    campaign: Campaign,
    evening: Evening | None = None,
    *,
    appendix: Iterable[Passage] = (),
    evenings: list[Evening] | None = None,
    linked_photos: bool = False,
) -> str:
    """The latest game leads. `appendix` is printed line by line at the end.

    `evenings` are the campaign's, if they are at hand. With `linked_photos`, a phone fetches each photo once.
    """
    titles = game_titles(campaign)
    evenings = evenings or evenings_of(table, campaign)
    played = sorted(played_in(campaign, evening), key=lambda pair: -pair[0].updated)
    reports = [
        Report(table, game, entries, titles[game.id], brief=n >= _TOLD_IN_FULL)
        for n, (game, entries) in enumerate(played)
        if find_game(game.rules)
    ]
    days = dict.fromkeys(
        date_text(one.began) for one in ([evening] if evening else [evenings[0], evenings[-1]])
    )
    later = {game for one in evenings[evening.number :] for game in one.entries} if evening else set()
    so_far = [game for game in campaign.games if game.id not in later]
    record = [
        (titles[game], [(turn, list(run)) for turn, run in groupby(told, lambda passage: passage.line.turn)])
        for game, told in groupby(appendix, lambda passage: passage.game.id)
    ]
    return printed(
        "gazette.html",
        f"{campaign.name}: the gazette",
        campaign=campaign,
        edition=f"Evening {evening.number}" if evening else "The whole campaign",
        evenings=0 if evening else len(evenings),
        dates=" to ".join(days),
        reports=reports,
        untold=[titles[game.id] for game, _ in played if not find_game(game.rules)],
        standings=standings(Campaign(campaign.id, campaign.name, so_far)) if len(campaign.games) > 1 else [],
        record=record,
        atlas=Atlas(table.club, linked_photos=linked_photos),
        linked_photos=linked_photos,
        theme=palette.LIGHT,
        hands=HANDS,
        one_in=one_in,
        dice_text=dice_text,
        turn_text=turn_text,
    )


def with_links(page: str, links: Mapping[str, str], editions: Mapping[str, str]) -> str:
    """A gazette for a screen, with buttons on top and a strip of its other editions."""

    def row(name: str, kind: str, some: Mapping[str, str]) -> str:
        buttons = Markup().join(Markup('<a href="{}">{}</a>').format(to, label) for label, to in some.items())
        return f'<nav class="on-screen {kind}" aria-label="{name}">{buttons}</nav>' if some else ""

    rows = row("This edition", "doings", links) + row("Other editions", "editions", editions)
    return page.replace("<main>", f"<main>{rows}", 1)


def file_name(name: str, *parts: object, suffix: str = ".html") -> str:
    """A name that is safe on any disk and in any header.

    >>> file_name("../Zoë's <club>", "gazette", 2)
    'Zoë-s-club-gazette-2.html'
    """
    return "-".join(re.findall(r"[^\W_]+", " ".join(map(str, (name, *parts))))) + suffix
