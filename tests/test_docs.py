import re
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_leads_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text("utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_every_button_that_the_manual_names_is_in_the_product():
    files = [*(ROOT / "referee").rglob("*.py"), *(ROOT / "assets/phones").rglob("*.html")]
    files += (ROOT / "referee/games").rglob("*.html")
    product = "".join(file.read_text("utf-8") for file in files)
    pages = ("guide", "boards", "dice", "history", "terrain", "odds", "data", "network", "laptop")
    for page in (*pages, "television", "campaign", "learning", "notes", "ayla-club"):
        text = (ROOT / f"docs/{page}.md").read_text("utf-8")
        # Bold words that open a numbered step are its heading.
        text = " ".join(re.sub(r"^\d\. \*\*.*?\*\*", "", text, flags=re.MULTILINE).split())
        assert [name for name in re.findall(r"\*+([^*]+)\*+", text) if name not in product] == [], page


def test_the_readme_leads_to_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in (ROOT / "docs").glob("*.md") if f"(docs/{page.name})" not in readme] == []


def test_the_table_of_layers_is_the_one_that_is_enforced():
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"][
        "contracts"
    ]
    table = (ROOT / "docs/architecture.md").read_text("utf-8").split("| Package | Job |")[1].split("\n\n")[0]
    layers = [" | ".join(re.findall(r"\w+", cell)) for cell in re.findall(r"^\| (`.*?) \|", table, re.M)]
    assert layers == contracts[0]["layers"]


def test_every_benchmark_is_reported():
    figures = "".join(page.read_text("utf-8") for page in PAGES)
    scripts = [
        path.stem
        for path in (ROOT / "benchmarks").glob("*.py")
        if path.stem not in ("echo", "release", "rig")
    ]
    assert [name for name in scripts if f"benchmarks.{name}" not in figures] == []


def test_every_block_of_code_in_the_tutorial_is_the_examples_own():
    example = "\n".join(file.read_text("utf-8") for file in (ROOT / "examples/smugglers").glob("*.*[yl]"))
    blocks = re.findall(r"```(?:python|toml)\n(.*?)```", (ROOT / "docs/tutorial.md").read_text("utf-8"), re.S)
    assert len(blocks) > 10
    assert [block for block in blocks if block not in example] == []


def test_every_edit_on_the_page_about_changing_a_rule_fits_its_file():
    page = (ROOT / "docs/changing-a-rule.md").read_text("utf-8")
    edits = re.findall(r"`(referee/\S+)`:\n\n```diff\n(.*?)```", page, re.S)
    assert len(edits) == 2
    for path, edit in edits:
        before = "".join(line[1:] for line in edit.splitlines(keepends=True) if line[0] != "+")
        assert before in (ROOT / path).read_text("utf-8")
