"""A club's own board, from a photo or a file to a game on it."""

import io
import math
import re
from functools import partial

import pytest
from PIL import Image, ImageDraw

from referee.boards.edits import blank_board
from referee.boards.geometry import between
from referee.boards.read import read_board
from referee.club import boards
from tests.boards.helpers import CONQUEST, picture
from tests.support import devices
from tests.support import drawn_maps as maps
from tests.support.positions import start

SHIRES = {
    "Mercia": (200, 200),
    "Anglia": (550, 160),
    "Kent <b>": (900, 220),
    "Wessex": (250, 560),
    "Sussex": (600, 600),
}
BAIZE = (0, 140, 0)
PHOTO_WIDTH = """async shown => { const photo = new Image(); photo.src = shown.href.baseVal;
    await photo.decode(); return photo.naturalWidth }"""


def photograph(path):
    """As a phone stores it: on its side, with a note of the way up. The baize is at the bottom right."""
    photo = Image.new("RGB", (1100, 760), "wheat")
    ImageDraw.Draw(photo).rectangle((760, 400, 1100, 760), BAIZE)
    exif = Image.Exif()
    exif[0x0112] = 6
    photo.rotate(90, expand=True).save(path, exif=exif)
    return path


def shows_baize(device):
    box = device.find("map").bounding_box()
    screen = Image.open(io.BytesIO(device.page.screenshot())).convert("RGB")
    red, green, blue = screen.getpixel((box["x"] + box["width"] * 0.75, box["y"] + box["height"] * 0.62))
    return green > max(red, blue) + 60


def own_board(host):
    with host.table() as table:
        (board,) = boards.own_boards(table.club).values()
    return board


@pytest.mark.long
def test_a_small_board_is_built_over_a_photo_and_played_on(host, console, phone, tmp_path):
    with host.table() as table:
        start(table, "aggression")  # The next game is offered the same two players.
    host.start()
    gm = console(devices.PHONE).open("/boards")
    gm.upload("From a photo", photograph(tmp_path / "board.jpg"))
    gm.sees("Tap the middle of each territory")
    gm.until(lambda: shows_baize(gm), "the photo, the right way up")

    gm.tap("Name from a list")
    gm.fill("Names", ", ".join(SHIRES))
    gm.tap("Use these names")
    paper = own_board(host)
    for point in SHIRES.values():
        gm.tap_map(paper, *point)
    gm.tap("Link", "Accept", "Group")
    gm.tap_map(paper, *SHIRES["Mercia"])
    gm.tap("Check", "Play concurrent", "Start the game", "To the table", "Deal")

    board = own_board(host)
    assert [land.name for land in board.territories] == list(SHIRES)
    assert all(abs(land.x - SHIRES[land.name][0]) < 6 for land in board.territories)
    assert (len(board.borders), board.members) == (6, {"g1": ["t1"]})
    with host.table() as table:
        row = table.journal.games()[0]
        with table.sitting(row.id) as sitting:
            owner = sitting.world.owner
    home, target = next(
        (a, b) for a in board.at for b in board.neighbours[a] if (owner[a], owner[b]) == ("red", "blue")
    )
    anna, ben = (phone().join(name, f"{host.origin}/join/{row.join_code}") for name in ("Anna", "Ben"))
    assert anna.page.locator("#map image").evaluate(PHOTO_WIDTH) == 1100
    for player in (anna, ben):
        player.tap("Spread", "Lock")
    anna.tap("Each tap places/All")
    anna.tap_place(board, home, home, target)
    anna.sees(f"{board.called(home)} to {board.called(target)}")
    anna.tap("Lock")
    ben.tap("Spread", "Lock")
    gm.tap("Reveal", "confirm", "Fight it out")
    ben.sees(re.compile("Round 2|wins"))


@pytest.mark.long
def test_an_imported_map_is_mended_and_exported(host, console, tmp_path):
    host.start()
    (tmp_path / "cut.map").write_text(CONQUEST[:-90], "utf-16")
    (tmp_path / "Isles.map").write_text(CONQUEST, "utf-16")
    (tmp_path / "Isles.bmp").write_bytes(picture(form="BMP"))
    gm = console(devices.PHONE).open("/boards")
    gm.upload("Import a map", tmp_path / "cut.map")
    gm.sees("cut.map can't be read. Line 13")
    gm.upload("Import a map", tmp_path / "Isles.map")
    gm.sees("One-way link from Far Ness")
    gm.upload("Add its picture", tmp_path / "Isles.bmp")
    gm.tap("Make every link two-way", "Place", "Find a place")
    gm.fill("Name or group", "brul")
    gm.until(lambda: not gm.find("Show Holm").count(), "the list narrowing")
    gm.tap("Show Pointe Brûlée", "Delete it")
    gm.sees("4 territories")
    gm.sees("Undo: Delete Pointe Brûlée")
    gm.tap("Undo", "Board")
    download = gm.download("Export")
    reading = read_board(download.path().read_bytes(), download.suggested_filename)
    assert (len(reading.board.territories), reading.board.one_way) == (5, [])
    assert Image.open(io.BytesIO(reading.picture)).size == (420, 300)


def test_a_photo_of_a_hand_drawn_map_becomes_a_game_of_aggression_in_45_taps(host, console, tmp_path):
    with host.table() as table:
        start(table, "aggression", modes=["tablet", "tablet"])
    host.start()
    page = maps.drawn(maps.island(20, 5, 1000))
    taken = maps.photographed(page)
    (tmp_path / "map.jpg").write_bytes(taken.file())
    gm = console().open("/boards")
    with gm.budget(45 - 1):  # One more chooses the photo.
        gm.upload("From a photo", tmp_path / "map.jpg")
        gm.tap("Straighten the photo", "Square up")
        for corner in taken.corners:
            gm.tap_map(taken.truth, *corner)
        gm.tap("Place the territories")
        for land in page.truth.territories:
            gm.tap_map(page.truth, land.x, land.y)
        gm.tap("Trace the borders", "Accept", "Check it and play", "Play aggression")
        gm.tap("Start the game", "To the table")
    print(f"{gm.taps + 1} taps")

    board = own_board(host)
    stretch = page.truth.width / board.width, page.truth.height / board.height
    as_drawn = maps.moved(board, lambda p: (p[0] * stretch[0], p[1] * stretch[1]), *page.picture.size)
    assert min(maps.accuracy(as_drawn, maps.labels(page.truth))) >= 0.95
    called = dict(zip(board.at, page.truth.at, strict=True))
    assert {frozenset(map(called.get, pair)) for pair in board.borders} == set(
        map(frozenset, page.truth.borders)
    )

    # A tap far from a region's middle still chooses it.
    land = board.territories[7]
    x, y = between((land.x, land.y), min(land.outline[0], key=partial(math.dist, (land.x, land.y))), 0.85)
    gm.tap("Go second")
    gm.tap_map(board, x, y)
    gm.tap("Troops/7")
    with host.table() as table, table.sitting(table.journal.games()[0].id) as sitting:
        assert {place: held.troops for place, held in sitting.world.holdings.items()} == {land.id: 7}


@pytest.mark.long
def test_a_stroke_on_the_map_paints_cells_out(host, console):
    with host.table() as table:
        key = boards.save_board(table.club, blank_board("Hexland"))
    host.start()
    gm = console().open(f"/boards/{key}")
    gm.tap("Shape", "squares", "Rub out")
    gm.sees("Draw over cells to take them out")
    box = gm.find("map").bounding_box()
    gm.page.mouse.move(box["x"] + box["width"] * 0.05, box["y"] + box["height"] * 0.45)
    gm.page.mouse.down()
    gm.page.mouse.move(box["x"] + box["width"] * 0.47, box["y"] + box["height"] * 0.45, steps=12)
    gm.page.wait_for_timeout(100)
    gm.page.mouse.move(box["x"] + box["width"] * 0.48, box["y"] + box["height"] * 0.45)
    gm.page.mouse.up()
    gm.sees("Undo: Paint 6 cells out")
