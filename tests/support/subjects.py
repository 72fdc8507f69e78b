"""Our own games as the conformance suite takes them."""

from importlib import import_module
from importlib.util import find_spec

from referee.games.registry import game_named
from referee.kit.testing.subject import Subject


def options_for(game):
    """A game's tests may have a `secrets.py`, which changes more than the suite finds by itself."""
    name = f"tests.games.{game.name}.secrets"
    secrets = vars(import_module(name)) if find_spec(name) else {}
    return {
        "disturb": secrets.get("disturb"),
        "disturb_unseen": secrets.get("disturb_unseen"),
        "board_settings": {"paper": True} if hasattr(game.preset().settings, "paper") else {},
        "thorough": True,
    }


def subject_named(rules):
    return Subject(game_named(rules), **options_for(game_named(rules)))
