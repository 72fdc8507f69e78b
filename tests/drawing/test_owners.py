from referee.drawing.owners import badge
from referee.drawing.palette import LIVERIES
from tests.drawing.helpers import found


def test_f18_every_side_has_a_symbol_of_its_own():
    sides = [owner for owner in LIVERIES if owner != "gm"] + ["outlaws"]
    assert len({found(badge(owner), "path")[0].get("d") for owner in sides}) == len(sides)
