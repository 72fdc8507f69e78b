"""The workshop on a phone and on the console, and a campaign battle fought on the table."""

import re
from random import Random

import pytest
from PIL import Image

from referee.boards.shipped import shipped_board
from referee.games.ayla.rules.movement import March, ToMove
from referee.games.ayla.rules.roster import AUTHORS
from referee.games.ayla.world import Province
from referee.games.terrain.club.pool import CardPool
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
        drawn, photographed = CardPool(table.club).drawn_by("Anna")
    assert drawn.contents == "1 hill, 1 river, 1 town and 1 heavy wood" and drawn.favours == "north"
    assert len(drawn.bridges) == 1 and [
        y for _, y in drawn.roads[0].points[:: len(drawn.roads[0].points) - 1]
    ] == [0, 48]
    assert photographed.photo and photographed.contents == "1 hill, 1 knoll and 1 town"


@pytest.mark.long
def test_an_ayla_melee_is_fought_on_the_table_and_comes_back_into_the_campaign(host, console, phone):
    def face_to_face(world):
        world.provinces["Anzu"] = Province(owner="red", stands=AUTHORS.read("2 HC, 1 HI"))
        world.provinces["Ashkar"] = Province(owner="blue", stands=AUTHORS.read("2 MI"))
        world.roads.append("Anzu|Ashkar")
        return [ToMove(seat="red"), ToMove(seat="blue")]

    with host.table() as table:
        table.random = Random(1)
        game = start(table, "ayla")
        play_to(table, game, March)
        arrange(table, game, face_to_face)
    host.start()
    anna, ben = phone().join("Anna"), phone().join("Ben")
    board = shipped_board("ayla")
    anna.tap_place(board, "Anzu", "Ashkar")
    anna.tap("With miniatures, or without the dice", "/Fight it on the table", "Attack")

    for commander in (anna, ben):
        commander.sees("Tap the card to discard")
        commander.sees("1,000 points")
        commander.tap("/Discard card 1", "Lock in")
    for commander, line in ((anna, "Column B"), (ben, "Row X")):
        commander.sees("where they meet")
        commander.tap(f"/{line}", "Lock in")
    anna.tap("End moves")
    ben.sees("End moves")
    host.restart()

    gm = console().open("/workshop/fields")
    sheet = gm.follow("Set-up sheet")
    assert "from the north" in sheet.inner_text("body") and "1,000 points" in sheet.inner_text("body")
    sheet.close()
    gm.tap("Go to the game")
    gm.tap(gm.sees(re.compile(r"Battlefield and result \(.*\)"))[0])
    gm.tap("Winner/Anna", "0/25%", "Preview")
    gm.sees("Nothing has changed yet")
    gm.tap("Apply")
    anna.sees("Name the field")
    anna.fill("Its name", "Anna's Ford")
    anna.tap("Name the field")
    ben.sees("Anna names the field in Ashkar “Anna's Ford”")
    gm.tap("Back", "Terrain workshop", "Fields")
    gm.sees("Anna against Ben: won by Anna")

    # A card to take the retired one's place, drawn on the console while it is open.
    gm.tap("Draw")
    drag(gm, "Road", *ROAD)
    drag(gm, "Hill", (0.7, 0.2), (0.85, 0.35))
    drag(gm, "Knoll", (0.2, 0.7))
    drag(gm, "Town", (0.47, 0.3))
    gm.tap("Add to the pool")
    gm.sees("Card 25 is in the pool")
    host.kill()
    with host.table() as table, table.sitting(game) as sitting:
        (drawn,) = CardPool(table.club).drawn_by("The GM")
        assert len(drawn.roads[0].points) > 2 and drawn.pieces[0].x > 70 > 25 > drawn.pieces[1].x
        assert sitting.world.holder("Ashkar") == "red" and not sitting.world.parked
        assert [(entry.name, entry.place_name) for entry in CardPool(table.club).gazetteer()] == [
            ("Anna's Ford", "Ashkar")
        ]
