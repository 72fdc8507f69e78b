"""The club's own pages, with a phone and the console open together."""

import io
import json
import zipfile

import pytest

from referee.engine.world import GM
from referee.games.terrain.club.easel import Easel
from referee.games.terrain.club.pool import CardPool
from tests.support.positions import start
from tests.table.test_pool import answer, select


@pytest.mark.long
def test_g07_b06_c10_enter_names_a_field_a_phones_card_shows_at_once_and_everything_is_exported(
    host, phone, console
):
    with host.table() as table:
        start(table, "aggression", campaign="Tuesdays")
        game = select(table, start(table, "terrain", preset="standard"))
        with table.sitting(game) as sitting:
            role = next(role for role, team in sitting.world.teams.items() if team == ["red"])
        answer(table, game, GM, role)
        easel = Easel(table.club, "Anna")
        for tool, *points in [("road", (0.5, 0), (0.5, 1)), *(("hill", (x, 0.2)) for x in (0.1, 0.3, 0.8))]:
            easel.stroke(easel.revision, f"draw {tool}", points)
    host.start()
    anna, gm = phone().join("Anna"), console().open("/workshop/fields")
    anna.fill("Its name", "Crow Ridge")
    anna.page.keyboard.press("Enter")
    anna.sees("names the field “Crow Ridge”")
    gm.sees("Crow Ridge")

    gm.tap("Cards")
    anna.page.goto(f"{anna.page.url}/workshop")
    anna.page.get_by_role("button", name="Add to the pool").dblclick()
    gm.sees("Card 25")
    anna.page.wait_for_selector('body:not([data-busy="1"])')
    assert anna.page.inner_text("#toast") == "Card 25 is in the pool."

    gm.tap("Back")
    gm.sees("Terrain selection: Crow Ridge")
    gm.tap("Your data")
    for button, names in [("Export everything", 2), ("Export only Club nights", 1)]:
        archive = zipfile.ZipFile(io.BytesIO(gm.download(button).path().read_bytes()))
        assert len(json.loads(archive.read("manifest.json"))["campaigns"]) == names
    with host.table() as table:
        assert len(CardPool(table.club).drawn_by("Anna")) == 1
