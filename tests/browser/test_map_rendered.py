"""The map as a browser really draws it."""

from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageChops

from referee.boards.shipped import shipped_board
from referee.drawing.arrangement import Arrangement
from referee.drawing.map import draw_map
from referee.engine.scene import Scene, Spot, Token
from referee.engine.world import COLOURS
from tests.drawing.scenes import crowded_risk, dotted

WORLD = shipped_board("world")


@pytest.fixture
def show(browser):
    page = browser.new_page()

    def shown(drawing, width):
        page.set_viewport_size({"width": width, "height": round(width * drawing.height / drawing.width)})
        page.set_content(f'<body style="margin:0">{drawing.svg}')
        return page

    yield shown
    page.close()


def grey(page):
    return Image.open(BytesIO(page.screenshot())).convert("L")


def marks_in(image):
    """Which pixels stand out from the rest, whether they are the lighter or the darker."""
    low, high = image.getextrema()
    assert high - low >= 8
    lighter = image.point(lambda value: 255 * (value > (low + high) / 2))
    return ImageChops.invert(lighter) if share(lighter) > 0.5 else lighter


def share(image):
    return image.histogram()[255] / (image.width * image.height)


def test_f18_owners_land_and_tokens_differ_in_shape_when_seen_in_greyscale(show):
    lands, symbols = {}, {}
    for owner in COLOURS:
        scene = Scene({"North Africa": Spot(owner, [Token(owner, "3")])})
        laid = Arrangement(WORLD, scene)
        pieces, unit = laid.camps["North Africa"].pieces, laid.layout.unit
        image = grey(show(draw_map(WORLD, scene), 1400))
        x, y = (pieces.left + 14.4) * unit, pieces.centre[1] * unit
        lands[owner] = marks_in(image.crop((560, 462, 630, 502)))
        symbols[owner] = marks_in(image.crop((x - 8, y - 8, x + 8, y + 8)))
    for a, b in combinations(COLOURS, 2):
        assert share(ImageChops.difference(lands[a], lands[b])) > 0.12, (a, b)
        assert share(ImageChops.difference(symbols[a], symbols[b])) > 0.06, (a, b)


def test_lighting_every_place_hides_no_token(show):
    scene = crowded_risk(WORLD)
    plain = grey(show(draw_map(WORLD, scene), 1400))
    change = ImageChops.difference(plain, grey(show(draw_map(WORLD, scene, lit=list(WORLD.at)), 1400)))
    assert change.getextrema()[1] > 100
    laid = Arrangement(WORLD, scene)
    for piece in [*laid.camps.values(), *laid.posts]:
        core = [side * laid.layout.unit for side in piece.pieces.grown(-2, -2)]
        assert change.crop(core).getextrema()[1] < 40


@pytest.mark.parametrize("board", [WORLD, shipped_board("ayla"), dotted(255)], ids=["world", "ayla", "dots"])
def test_names_as_the_browser_sets_them_do_not_run_into_each_other(show, board):
    # Only the middle of each line's box has ink in it.
    boxes = show(draw_map(board, Scene()), 1400).evaluate(
        """[...document.querySelectorAll('svg > g[text-anchor] > text:not([stroke])')].map(name => {
            const box = name.getBoundingClientRect(), lead = box.height * 0.2;
            return [name.textContent, box.left, box.top + lead, box.right, box.bottom - lead];
        })"""
    )
    assert len(boxes) >= len(board.territories)
    for a, b in combinations(boxes, 2):
        assert min(a[3], b[3]) - max(a[1], b[1]) < 1 or min(a[4], b[4]) - max(a[2], b[2]) < 1, (a[0], b[0])
