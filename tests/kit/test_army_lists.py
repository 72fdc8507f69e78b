"""AYLA and Risk read an army in the same ways."""

import pytest

from referee.engine.errors import Refusal
from referee.games.ayla.rules.roster import AUTHORS
from referee.games.risk.rules.armies import describe, read_army
from referee.games.risk.settings import RiskSettings


@pytest.fixture(params=["ayla", "risk"])
def read(request):
    if request.param == "ayla":
        return lambda text: AUTHORS.read(text.format(a="heavy cavalry", b="MI"))
    return lambda text: describe(read_army(text.format(a="cavalry", b="cannon"), RiskSettings()))


@pytest.mark.parametrize(
    "text",
    [
        "2{a} 1{b}",
        "2x {a}, 1 × {b}",
        "2 * {a} & {b}",
        "2 {a} / 1 {b}.",
        "2 {a}\r\n{b}\r\n",
        "{a} 2, {b} 1",
        "{a}\t2\n{b}\t1",
        "{a} x2, {b} x 1",
        "{a}: 2; {b} (1)",
        "\uff12\xa0{a}\uff0c\uff11 {b}",
    ],
)
def test_counts_come_before_or_after_and_any_usual_mark_parts_them(read, text):
    assert read(text) == read("2 {a}, 1 {b}")


@pytest.mark.parametrize(
    "text",
    ["1 2 {a}", "2 {a} 3", "{a} 2 {b} 1", "2 {a} {b}", "{a} -2", "{a} 2.5", "{a} of", "{b} of 2", "{a} of 0"],
)
def test_what_could_mean_several_things_is_refused(read, text):
    with pytest.raises(Refusal, match="is not a number of"):
        read(text)
