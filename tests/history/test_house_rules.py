from referee.club.precedents import note_precedent
from referee.games.registry import game_named
from referee.history.campaigns import find_campaign
from referee.history.house_rules import house_rules
from tests.history.helpers import (
    Page,
)


def test_house_rules_print_changed_settings_and_precedents_with_their_rules(finished):
    note_precedent(finished.club, "ayla", "17", "A hung stand counts for neither province.")
    text = Page(house_rules(finished, find_campaign(finished))).text
    rule = next(rule for rule in game_named("ayla").rules if rule.number == "17")
    assert "Turn limit: 6 (usually" in text and rule.text in text and "counts for neither province" in text
