"""What `lint-imports` can't see: circles between modules, and reaching past `Table`."""

import ast
import re
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import grimp
import pytest

import referee
from referee.games.registry import GAMES

ROOT = Path(referee.__file__).parent
INSIDE = {"club", "table", "screens", "sitting", "store", "testing"}
"""The folders that may use the journal, the database and a sitting. A game's own `club/` is one of them."""
ATTRIBUTES = {"journal", "database", "sitting", "_sittings"}
CLASSES = {"Journal", "Database", "Sitting"}


def reaches_past_the_table(source):
    """The numbers of the lines that do."""
    found = set()
    for node in ast.walk(ast.parse(source)):
        uses_one = isinstance(node, ast.Attribute) and node.attr in ATTRIBUTES
        imports_one = isinstance(node, ast.ImportFrom) and CLASSES & {alias.name for alias in node.names}
        if uses_one or imports_one:
            found.add(node.lineno)
    return sorted(found)


def circle_in(package):
    """Imports inside functions and under `TYPE_CHECKING` count too."""
    graph = grimp.build_graph(package, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        return error.args[1]
    return []


def test_nothing_reaches_past_the_table():
    outside = [path for path in ROOT.rglob("*.py") if INSIDE.isdisjoint(path.relative_to(ROOT).parts)]
    assert ROOT / "console" / "home.py" in outside
    faults = [
        f"{path.relative_to(ROOT)}:{line}"
        for path in outside
        for line in reaches_past_the_table(path.read_text("utf-8"))
    ]
    assert not faults, "Use a method of Table, or a function of referee.club"


@pytest.mark.parametrize(
    "source",
    [
        "self.table.journal.games()",
        "Backups(console.venue.table.database)",
        "with table.sitting(game): pass",
        "from referee.store.journal import Journal",
    ],
)
def test_the_check_sees_each_way_past_the_table(source):
    assert reaches_past_the_table(source) == [1]


def test_only_the_games_name_a_games_modules():
    """`lint-imports` can't see a module that is named in a string."""
    named = re.compile(rf"[\"']referee\.games\.({'|'.join(GAMES)})\b")
    naming = {
        path.relative_to(ROOT).parts[0]
        for path in ROOT.rglob("*.py")
        if named.search(path.read_text("utf-8"))
    }
    assert naming == {"games", "old_names.py"}


def test_no_module_imports_itself_by_way_of_others():
    assert circle_in("referee") == []


@pytest.mark.parametrize("hidden_by", ["if TYPE_CHECKING:", "def later():"])
def test_the_check_sees_a_hidden_circle(tmp_path, monkeypatch, hidden_by):
    package = tmp_path / "circular"
    package.mkdir()
    (package / "__init__.py").touch()
    (package / "one.py").write_text("import circular.other")
    (package / "other.py").write_text(f"{hidden_by}\n    import circular.one")
    monkeypatch.syspath_prepend(tmp_path)
    assert set(circle_in("circular")) == {"circular.one", "circular.other"}
