"""Charts are to scale, and stay in their frames whatever they are given."""

from dataclasses import fields
from xml.etree import ElementTree

import pytest

from referee.drawing.charts import Bar, Series, bar_chart, histogram, line_chart, odds_chart
from referee.drawing.palette import DARK, LIGHT, Theme
from referee.engine.odds import Odds
from referee.engine.world import COLOURS


def sizes(chart, side):
    return [float(bar.get(side)) for bar in ElementTree.fromstring(chart.svg).iterfind(".//{*}rect")]


def words(chart):
    return [element.text for element in ElementTree.fromstring(chart.svg).iterfind(".//{*}text")]


def test_odds_run_from_the_attackers_best_result_to_the_defenders():
    chart = odds_chart(Odds(0.5, 0.4, 0.1, {0: 0.5, 1: 0.3, 2: 0.2}, {0: 0.6, 1: 0.4}), "red", "blue", LIGHT)
    assert words(chart) == ["2", "20%", "1", "30%", "0", "10%", "1", "40%"]
    assert sizes(chart, "height") == [20, 30, 10, 40]


def test_a_side_with_next_to_no_chance_has_no_columns():
    chart = odds_chart(Odds(0.002, 0.998, 0, {1: 0.001, 2: 0.001}, {3: 0.998}), "red", "blue", LIGHT)
    assert words(chart) == ["3", "100%"]


def test_a_great_battle_is_gathered_into_a_few_columns():
    left = dict.fromkeys(range(1, 901), 1 / 1800)
    chart = odds_chart(Odds(0.5, 0.5, 0, left, left), "red", "blue", DARK)
    assert len(sizes(chart, "height")) == 18
    assert "801–900" in words(chart)


def test_bars_are_to_scale_and_say_their_values():
    bars = [Bar("<Anne>", 0.4, "red", (0.3, 0.5)), Bar("Bob", 0.1)]
    chart = bar_chart(bars, LIGHT, reference=0.25, reference_label="Fair share", form=".0%")
    long, short = sizes(chart, "width")
    assert long == pytest.approx(4 * short, rel=0.01)
    assert words(chart) == ["<Anne>", "40%", "Bob", "10%", "Fair share 25%"]


@pytest.mark.parametrize("owner", ["red", "neutral", "outlaws", "gm", ""])
def test_a_themes_colours_may_be_a_pages_variables(owner):
    theme = Theme(*(f"var(--{field.name})" for field in fields(Theme)))
    charts = [
        odds_chart(Odds(0.5, 0.4, 0.1, {1: 0.5}, {1: 0.4}), owner, owner, theme),
        line_chart([Series(owner, "Anne", [(1, 1), (2, 2)])], theme),
        bar_chart([Bar("Anne", 1, owner, (0, 2))], theme, reference=1),
        histogram({1: 1}, theme, owner=owner, expected=1),
    ]
    assert all("var(--line)" in chart.body for chart in charts)


def test_a_histogram_keeps_its_gaps():
    one, none, three = sizes(histogram({1: 2, 3: 6}, LIGHT), "height")
    assert (none, three) == (0, pytest.approx(3 * one, rel=0.01))


def test_a_line_chart_names_each_owner_and_spans_its_values():
    chart = line_chart([Series("red", "Anne", [(1, 3), (2, 47)]), Series("blue", "Bob", [(1, -4)])], LIGHT)
    assert {"Anne", "Bob", "-20", "60", "Turn"} <= set(words(chart))


@pytest.mark.parametrize(
    "chart",
    [
        odds_chart(Odds(1, 0), "red", "neutral", LIGHT),
        odds_chart(Odds(0, 0), "red", "neutral", LIGHT),
        line_chart([], DARK),
        line_chart([Series("red", "Anne", [])], DARK),
        line_chart([Series(c, "W" * 60, [(t, t * 9_999) for t in range(400)]) for c in COLOURS], DARK),
        line_chart([Series("red", "Anne", [(1, 0.01), (2, -0.03)])], DARK),
        bar_chart([], LIGHT),
        bar_chart([Bar("W" * 60, 0), Bar("Loss", -3, interval=(-5, 1))], LIGHT, reference=0),
        histogram({}, LIGHT),
        histogram(dict.fromkeys(range(1, 101), 3), LIGHT, expected=3, across="Face"),
    ],
)
def test_empty_and_extreme_charts_stay_in_their_frames(chart):
    root = ElementTree.fromstring(chart.svg)
    assert len(root)
    for element in root.iterfind(".//*[@x]"):
        assert 0 <= float(element.get("x")) <= chart.width - float(element.get("width", 0))
        assert 0 <= float(element.get("y")) <= chart.height - float(element.get("height", 0)) + 0.1
