"""A game's rulebook, settings and icons hold together."""

import re
from collections.abc import Iterator
from xml.etree import ElementTree

from referee.drawing.icons import ART, icon
from referee.engine.rulebook import rules_of
from referee.engine.world import Settings
from referee.kit.testing.faults import Fault, require
from referee.kit.testing.subject import Check, Subject


def checks(subject: Subject) -> list[Check]:
    return [
        no_rule_number_is_missing_or_used_twice,
        every_setting_names_rules_that_exist,
        g06_no_preset_repeats_its_games_name_beside_it,
        its_icons_can_be_drawn,
    ]


def no_rule_number_is_missing_or_used_twice(subject: Subject) -> None:
    series: dict[str, list[int]] = {}
    for rule in subject.game.rules:
        if not (parts := re.fullmatch(r"([A-Z]?)(\d+)", rule.number)):
            raise Fault(f"A rule is numbered like 7 or Y7, not “{rule.number}”")
        series.setdefault(parts[1], []).append(int(parts[2]))
    for letter, numbers in series.items():
        require(sorted(numbers) == [*range(1, len(numbers) + 1)], f"The rules run {letter}{sorted(numbers)}")


def _cited_by(settings: Settings) -> Iterator[str]:
    for name in type(settings).model_fields:
        yield from rules_of(type(settings), name)
        if isinstance(inner := getattr(settings, name), Settings):
            yield from _cited_by(inner)


def every_setting_names_rules_that_exist(subject: Subject) -> None:
    cited = set(_cited_by(subject.game.preset().settings))
    unknown = cited - {rule.number for rule in subject.game.rules}
    require(not unknown, f"Settings name rules that don't exist: {sorted(unknown)}")
    subject.met(cited or not subject.game.preset().settings.model_dump(), "a setting that names a rule")


def g06_no_preset_repeats_its_games_name_beside_it(subject: Subject) -> None:
    titles = [preset.title for preset in subject.game.presets.values()]
    require(subject.game.title not in titles, "A preset has the game's own title")


def its_icons_can_be_drawn(subject: Subject) -> None:
    game = subject.game
    require(not game.icons.keys() & ART.keys(), "One of its icons has the name of a stock icon")
    used = [one.icon for one in (game, *game.tools, *game.world.other_owners.values())]
    for name in (*game.icons, *used):
        ElementTree.fromstring(icon(name, "#000000").svg)
