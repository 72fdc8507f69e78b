"""The workshop on a phone and on the console, and a campaign battle fought on the table."""

import re

from PIL import Image

from referee.boards.shipped import shipped_board
from referee.games.ayla.movement import March, ToMove
from referee.games.ayla.stands import read_stands
from referee.games.ayla.world import Province
from referee.table.pool import Pool
from tests.support.positions import arrange, play_to, start

ROAD = [(0.5, 0.06), (0.46, 0.4), (0.55, 0.7), (0.52, 0.94)]
RIVER = [(0.04, 0.6), (0.25, 0.75), (0.5, 0.62), (0.75, 0.8), (0.96, 0.7)]


class Finger:
    """Real touches on a phone's easel, in fractions of the card."""

    def __init__(self, phone):
        self.page, self.touch = phone.page, phone.context.new_cdp_session(phone.page)

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).tap()
        self.page.wait_for_selector('body:not([data-busy="1"])')

    def draw(self, tool, *points):
        self.press(tool)
        box = self.page.locator("#pad").bounding_box()
        for n, (x, y) in enumerate(points):
            at = {"x": box["x"] + x * box["width"], "y": box["y"] + y * box["height"]}
            self.touch.send(
                "Input.dispatchTouchEvent", {"type": "touchMove" if n else "touchStart", "touchPoints": [at]}
            )
        before = self.page.get_attribute("body", "data-revision")
        self.touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        self.page.wait_for_selector(f'body:not([data-revision="{before}"]):not([data-busy="1"])')


def drag(gm, tool, *points):
    gm.tap(tool)
    box, mouse, before = gm.find("card").bounding_box(), gm.page.mouse, gm._count()
    for n, (x, y) in enumerate(points):
        mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"], steps=3 if n else 1)
        if not n:
            mouse.down()
    mouse.up()
    gm.until(lambda: gm._count() not in (before, None), "the stroke being taken")


def photo_of_a_card(folder):
    Image.radial_gradient("L").resize((900, 600)).save(path := folder / "card.jpg")
    return path


def test_a_player_draws_and_photographs_cards_on_a_phone(host, phone, tmp_path):
    with host.table() as table:
        start(table, "terrain")
    host.start()
    anna = phone(has_touch=True).join("Anna")
    anna.tap("More")
    anna.page.get_by_role("link", name="Draw terrain cards").click()
    anna.sees("12 of 12 still to draw")
    finger = Finger(anna)
    finger.draw("Hill", (0.12, 0.2), (0.3, 0.3))
    finger.press("Add to the pool")
    anna.sees("This card has no road")
    finger.draw("Road", *ROAD)
    finger.press("Add to the pool")
    anna.sees("This card has 1 piece, and the club agreed on 3 to 8")
    finger.draw("River", *RIVER)
    finger.draw("Town", (0.47, 0.3))
    host.restart()
    anna.page.reload()
    finger.draw("Heavy wood", (0.8, 0.25))
    finger.press("Add to the pool")
    anna.sees("Card 25 is in the pool")
    anna.sees("11 of 12 still to draw")

    anna.page.locator("input[type=file]").set_input_files(photo_of_a_card(tmp_path))
    for name in ("It has a road", "Hill: one more", "Knoll: one more", "Town: one more", "Add to the pool"):
        finger.press(name)
    anna.sees("Card 26 is in the pool")
    host.kill()
    with host.table() as table:
        drawn, photographed = Pool(table.club).drawn_by("Anna")
    assert drawn.contents == "1 hill, 1 river, 1 town and 1 heavy wood" and drawn.favours == "north"
    assert len(drawn.bridges) == 1 and [
        y for _, y in drawn.roads[0].points[:: len(drawn.roads[0].points) - 1]
    ] == [0, 48]
    assert photographed.photo and photographed.contents == "1 hill, 1 knoll and 1 town"


def test_the_gm_stocks_the_cupboard_draws_generates_and_prints(host, console, tmp_path):
    host.start()
    gm = console().open("/workshop")
    gm.sees("24 cards ready to deal")
    gm.tap("Generate")
    gm.sees("36 cards ready to deal")
    gm.tap("Print")
    sheet = gm.follow("4 × 6 in cards")
    assert sheet.locator("figure").count() == 36
    sheet.close()

    gm.tap("Cupboard", "6 × 4 ft", "Add scenery", "Light wood")
    gm.fill("A name of your own", "Orchard")
    gm.fill("Length in in", "big")
    gm.tap("Keep it")
    gm.sees("Its length is a number from 0.5 to 360 in, not “big”")
    gm.fill("Length in in", "9")
    gm.tap("Keep it", "Draw")
    drag(gm, "Road", *ROAD)
    drag(gm, "Orchard", (0.2, 0.7))
    drag(gm, "Hill", (0.7, 0.2), (0.85, 0.35))
    drag(gm, "Knoll", (0.2, 0.2))
    drag(gm, "Move", (0.2, 0.2), (0.8, 0.8))
    gm.tap("Add to the pool")
    gm.sees("Card 37 is in the pool")
    gm.upload("Use a photo of an index card", photo_of_a_card(tmp_path))
    gm.sees("What does the photo show?")
    host.kill()
    with host.table() as table:
        card = Pool(table.club).cards()[-1]
    assert (card.width, card.contents) == (72, "1 Orchard, 1 hill and 1 knoll")
    assert card.pieces[2].x > 50 and len(card.roads[0].points) > 2


def test_an_ayla_melee_is_fought_on_the_table_and_comes_back_into_the_campaign(host, console, phone):
    def face_to_face(world):
        world.provinces["Anzu"] = Province(owner="red", stands=read_stands("2 HC, 1 HI"))
        world.provinces["Ashkar"] = Province(owner="blue", stands=read_stands("2 MI"))
        world.roads.append("Anzu|Ashkar")
        return [ToMove(seat="red"), ToMove(seat="blue")]

    with host.table() as table:
        game = start(table, "ayla")
        play_to(table, game, March)
        arrange(table, game, face_to_face)
    host.start()
    anna, ben = phone().join("Anna"), phone().join("Ben")
    board = shipped_board("ayla")
    anna.tap_place(board, "Anzu", "Ashkar")
    anna.tap("Without the dice", "/Fight it on the table", "Attack")

    anna.sees("you have the south edge")
    ben.sees("1,000 points")
    for commander in (anna, ben):
        commander.tap("/Discard card 1", "Lock in")
    anna.tap("/Column B", "Lock in")
    ben.tap("/Row X", "Lock in")
    anna.tap("End moves")
    host.restart()

    gm = console().open("/workshop/fields")
    sheet = gm.follow("Set-up sheet")
    assert "from the north" in sheet.inner_text("body") and "1,000 points" in sheet.inner_text("body")
    sheet.close()
    gm.tap("Go to the game")
    gm.tap(gm.sees(re.compile(r"Result \(.*\)"))[0])
    gm.tap("Winner/Anna", "0/25%", "1/All", "Preview")
    gm.sees("Nothing has changed yet")
    gm.tap("Apply")
    anna.fill("Its name", "Anna's Ford")
    anna.tap("Name the field")
    ben.sees("Anna names the field in Ashkar “Anna's Ford”")
    gm.tap("Back", "Terrain workshop", "Fields")
    gm.sees("Anna against Ben: won by Anna")
    host.kill()
    with host.table() as table, table.sitting(game) as sitting:
        assert sitting.world.holder("Ashkar") == "red" and not sitting.world.parked
        assert [(entry.name, entry.place_name) for entry in Pool(table.club).gazetteer()] == [
            ("Anna's Ford", "Ashkar")
        ]
