import re
from pathlib import Path

import pytest
from PIL import Image

from referee.history.campaigns import find_campaign
from referee.history.gazette import gazette
from referee.history.packing_sheet import packing_sheet
from referee.store.backups import list_backups
from tests.history.helpers import club, latest, move_back, play, text_of, world_of
from tests.support.devices import SMALL

SIDEWAYS = "document.documentElement.scrollWidth > innerWidth"


def test_a_player_reads_the_gazette_and_saves_one_that_stands_alone(host, phone, tmp_path):
    with club(host.folder, "finished") as table:
        world, code = world_of(table, latest(table)), table.journal.games()[0].join_code
    host.start()
    anna = phone(SMALL).join("Anna", f"{host.origin}/join/{code}")
    key = anna.page.url.rpartition("/")[2]
    anna.page.get_by_role("link", name="Read the gazette").click()
    anna.sees(f"Victory for {world.name(world.winners[0])}")
    anna.sees("never gave a coin")
    assert not anna.page.evaluate(SIDEWAYS)

    with anna.page.expect_download() as saved:
        anna.page.get_by_role("link", name="Save").click()
    assert saved.value.suggested_filename == "Thursdays-gazette-2.html"
    saved.value.save_as(file := tmp_path / "saved.html")
    assert key not in file.read_text("utf-8")
    anna.page.get_by_role("link", name="Evening 1").click()
    anna.sees("Play stands at turn 3")
    assert anna.page.goto(f"{host.origin}/seat/{key[:-1]}/gazette").status == 404

    host.kill()
    wanted = []
    anna.page.on("request", lambda request: wanted.append(request.url))
    anna.page.goto(file.as_uri())
    anna.sees("Great battles")
    assert wanted == [file.as_uri()]
    assert anna.page.evaluate("document.querySelector('.map use').getBBox().width") > 100
    assert 2 <= len(re.findall(rb"/Type\s*/Page\b", anna.page.pdf(format="A4"))) <= 7


def test_awkward_names_are_text_and_the_sheets_fit_a_small_phone(phone, tmp_path):
    reader = phone(SMALL)
    with club(tmp_path / "data", "mid-battle") as table:
        for html in (gazette(table, find_campaign(table)), packing_sheet(table, latest(table))):
            reader.page.set_content(html)
            assert all(name in reader.text() for name in ("<b>", "=1+1", "Zoë|*"))
            assert not reader.page.evaluate(SIDEWAYS)


@pytest.mark.long
def test_f08_an_evening_from_the_recap_to_a_restore_with_a_phone_attached(host, console, phone, tmp_path):
    """One test, since a console is slow to open."""
    with club(host.folder, "mid-battle") as table:
        game = play(table, latest(table), lambda world: world.turn == 3)
        move_back(table, 30 * 86_400)
    Image.new("RGB", (300, 200), "teal").save(photo := tmp_path / "table.png")
    host.start()
    gm = console().open(f"/history/{game}/resume")
    zoe = phone().join("Zoë|*", resume(host, gm, game))
    sign_a_treaty(gm, photo)
    zoe.sees("=1+1 and Zoë|* sign a treaty: peace in Ito")
    read_and_branch(host, gm)
    export_and_import(host, gm, photo, tmp_path / "club.referee")

    with host.table() as table:
        oldest = len(list_backups(host.folder))
        gm.tap(f"restore {oldest}", "confirm")
        gm.sees("What a restore replaced")
        zoe.sees("The GM restores the backup")
        assert [row.id for row in table.journal.games()] == [game] and "treaty" not in text_of(table)


def resume(host, gm, game):
    with host.table() as table:
        gm.sees(table.screen(game, None).waiting)
        gm.sees(f"<b>: Land {len(world_of(table, game).held('red'))}, Strength")
        old_code = table.journal.game(game).join_code
    gm.tap("Fresh QR code")
    link = gm.scan()
    assert old_code not in link
    return link


def sign_a_treaty(gm, photo):
    gm.tap("To the table", "More", "The story so far", "Add a note", "A treaty", "=1+1", "Zoë|*")
    gm.fill("The terms", "peace in Ito")
    gm.upload("Add a photo", photo)
    gm.tap("Add to the chronicle")


def read_and_branch(host, gm):
    gm.tap("More", "The story so far", "History", "Player", "=1+1")
    gm.fill("Search", "dealt")
    gm.sees("=1+1 is dealt")
    assert "<b> is dealt" not in gm.text()
    gm.tap("Dice")
    gm.sees(re.compile(r"Got \d+, due \d+\.\d"))
    gm.tap("Campaign")
    edition = gm.follow("Evening 2")
    assert "peace in Ito" in edition.inner_text("body")
    assert edition.evaluate("document.querySelector('img').naturalWidth") == 300
    edition.close()
    gm.tap("Replay")
    gm.sees("Turn 3 · ")
    track = gm.find("turns").bounding_box()
    gm.page.mouse.click(track["x"] + track["width"] / 3, track["y"] + track["height"] / 2)
    gm.sees("Turn 1 · ")
    gm.tap("The turn after", "Branch a what-if game from here")
    gm.sees("AYLA from turn 2")
    with host.table() as table:
        assert sorted(row.summary["turn"] for row in table.journal.games()) == [2, 3]


def export_and_import(host, gm, photo, archive):
    gm.tap("Back", "Back", "Your data", "Thursdays")
    gm.download("Export everything").save_as(archive)
    with host.table() as table:
        saved = Path(gm.download("Spreadsheet").path()).read_bytes().decode()
        assert saved == text_of(table, "csv", "Thursdays")
    gm.upload("Import a campaign", photo)
    gm.sees("not a Referee archive")
    gm.upload("Import a campaign", archive)
    gm.sees("Imported “Thursdays (imported)” (1 game)")
