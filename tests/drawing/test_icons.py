import pytest
from PIL import Image

from referee.drawing.icons import ART, icon
from referee.games.registry import all_games
from referee.resources import ASSETS
from tests.drawing.helpers import found


def test_every_icon_has_a_shape_of_its_own():
    every = [*ART, *(name for game in all_games() for name in game.icons)]
    names = [name for name in every if name not in ("", "medium-cavalry")]
    shapes = {tuple(path.get("d") for path in found(icon(name, "#000000"), "path")) for name in names}
    assert len(shapes - {()}) == len(names)
    assert icon("medium-cavalry", "#000000") == icon("cavalry", "#000000")


@pytest.mark.parametrize(("name", "size"), [("icon.png", 1024), ("icon-192.png", 192)])
def test_the_products_icon_comes_in_its_sizes(name, size):
    with Image.open(ASSETS / name) as image:
        assert image.size == (size, size)
