from typing import get_args

import pytest
from PIL import Image

from referee.drawing.icons import icon
from referee.engine.scene import Icon
from referee.resources import ASSETS
from tests.drawing.helpers import found


def test_every_icon_has_a_shape_of_its_own():
    names = [name for name in get_args(Icon) if name not in ("", "medium-cavalry")]
    shapes = {tuple(path.get("d") for path in found(icon(name, "#000000"), "path")) for name in names}
    assert len(shapes - {()}) == len(names)
    assert icon("medium-cavalry", "#000000") == icon("cavalry", "#000000")


@pytest.mark.parametrize(("name", "size"), [("icon.png", 1024), ("icon-192.png", 192)])
def test_the_products_icon_comes_in_its_sizes(name, size):
    with Image.open(ASSETS / name) as image:
        assert image.size == (size, size)
