"""The GM changes a game's rules, as one entry that can be undone."""

from textwrap import shorten

from referee.engine.errors import refusal_of
from referee.engine.world import GM, Settings, World
from referee.kit.rule_changes import ChangeRules, NewRules, rules_in_force
from referee.kit.setting_words import change_text
from referee.table.table import Table

_LONGEST_LABEL = 120


def may_change_rules(table: Table, game: str) -> bool:
    with table.sitting(game) as sitting:
        return refusal_of(rules_in_force, sitting.game, sitting.world) is None


def change_rules(table: Table, game: str, settings: Settings, name: str = "") -> None:
    """`name` is what the club calls them."""
    answer = NewRules(name=name, settings=settings.model_dump(mode="json"))
    with table.sitting(game) as sitting:
        pending = table.begin(sitting)
        errand = ChangeRules[World](game=sitting.game)
        plan = errand.plan(pending.world, answer)
        pending.play.revealed = plan.reveals
        pending.play.run_errand(errand, answer)
        # An undo quotes the label, and the table must know which change is taken back.
        first, *rest = plan.changes
        what = f"{first.title}, and {len(rest)} more" if rest else change_text(first, "was")
        label = shorten(f"New rule: {what}", _LONGEST_LABEL, placeholder="…")
        table.commit(sitting, pending, GM, "errand", label, {"rules": answer})
