"""The GM changes a game's rules, as one entry that can be undone."""

from referee.engine.errors import refusal_of
from referee.engine.world import GM, Settings, World
from referee.kit.rule_changes import ChangeRules, NewRules, rules_in_force
from referee.table.table import Table


def may_change_rules(table: Table, game: str) -> bool:
    with table.sitting(game) as sitting:
        return refusal_of(rules_in_force, sitting.game, sitting.world) is None


def change_rules(table: Table, game: str, settings: Settings, name: str = "") -> None:
    """`name` is what the club calls them."""
    answer = NewRules(name=name, settings=settings.model_dump(mode="json"))
    with table.sitting(game) as sitting:
        pending = table.begin(sitting)
        errand = ChangeRules[World](game=sitting.game)
        pending.play.revealed = errand.plan(pending.world, answer).reveals
        pending.play.run_errand(errand, answer)
        table.commit(sitting, pending, GM, "errand", "The change of rules", {"rules": answer})
