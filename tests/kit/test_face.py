"""`from referee import kit` gives what the manual lists, cheaply, and with types that mypy holds to."""

import ast
import re
import subprocess
import sys
from pathlib import Path

from referee import kit
from tests.support.kit_listing import INTERNAL, listing, promised
from tests.support.outside import EXAMPLE

ROOT = Path(__file__).parents[2]


def test_the_manual_lists_every_name_and_each_is_there():
    section = (ROOT / "docs/commands.md").read_text("utf-8").split("\n## The kit\n")[1].split("\n## ")[0]
    rows = [line.split("|")[2] for line in section.splitlines() if line.startswith("|")]
    assert sorted(re.findall(r"`(\w+)`", "".join(rows))) == sorted(kit.__all__)
    assert all(getattr(kit, name) is not None for name in kit.__all__)


def test_every_field_method_and_argument_is_as_promised():
    """A released function may gain optional arguments, and a class new members. Nothing may go."""
    assert listing().splitlines() == (ROOT / "docs/kit.txt").read_text("utf-8").splitlines()


def test_what_is_kept_out_of_the_promise_exists():
    names = promised()
    for name, members in INTERNAL.items():
        cls = names[name][0]
        known = {*dir(cls), *getattr(cls, "model_fields", ()), *getattr(cls, "__dataclass_fields__", ())}
        assert set(members.split()) <= known


def test_every_name_has_a_docstring_in_words():
    assert [name for name, (_, _, words) in promised().items() if not words or words.startswith(">>>")] == []


def test_every_name_in_the_manuals_code_is_promised():
    manual = "".join(page.read_text("utf-8") for page in (ROOT / "docs").glob("*.md"))
    used = set(re.findall(r"(?<![.\w])kit\.((?:art\.|facts\.|painting\.|testing\.)?\w+)", manual))
    assert used - {*promised(), *kit.__all__, "txt"} == set()


def test_every_name_is_one_that_a_game_needs():
    files = [*(ROOT / "referee/games").rglob("*.py"), *EXAMPLE.glob("*.py")]
    used = set()
    for node in (node for file in files for node in ast.walk(ast.parse(file.read_text("utf-8")))):
        if isinstance(node, ast.ImportFrom):
            used |= {alias.name for alias in node.names} | {node.module.removeprefix("referee.kit.")}
        elif isinstance(node, ast.Attribute) and ast.unparse(node.value) == "kit":
            used.add(node.attr)
    assert set(kit.__all__) - used == set()


def test_importing_it_imports_nothing_else():
    script = (
        "import sys; from referee import kit; print([m for m in sys.modules if m.startswith('referee.')])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "['referee.kit']"


def test_mypy_refuses_an_ask_form_check_or_outcome_of_the_wrong_type():
    sample = Path(__file__).with_name("mismatched.py")
    marked = {n for n, line in enumerate(sample.read_text("utf-8").splitlines(), 1) if "# refused" in line}
    report = subprocess.run([sys.executable, "-m", "mypy", sample], cwd=ROOT, capture_output=True, text=True)
    assert {int(n) for n in re.findall(r"mismatched\.py:(\d+): error", report.stdout)} == marked, (
        report.stdout
    )


def test_the_example_uses_only_the_kit_and_is_short():
    tree = ast.parse((EXAMPLE / "smugglers.py").read_text("utf-8"))
    imports = [ast.unparse(node) for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]
    assert imports == ["from referee import kit"]
    assert sum(len(file.read_text("utf-8").splitlines()) for file in EXAMPLE.glob("*.py")) <= 200
