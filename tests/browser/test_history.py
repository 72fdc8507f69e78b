import re
from pathlib import Path

from PIL import Image

from referee.history.campaigns import find_campaign
from referee.history.gazette import gazette
from referee.history.sheets import packing_sheet
from tests.history.helpers import club, latest, move_back, text_of, world_of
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
    assert saved.value.suggested_filename == "Thursdays-gazette.html"
    saved.value.save_as(file := tmp_path / "saved.html")
    assert key not in file.read_text("utf-8")
    for evening in ("Evening 2", "Evening 1"):
        anna.page.get_by_role("link", name=evening).click()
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


def test_f08_resuming_noting_exporting_and_restoring_with_a_phone_attached(host, console, phone, tmp_path):
    with club(host.folder, "mid-battle") as table:
        move_back(table, 30 * 86_400)
        game, old_code = latest(table), table.journal.games()[0].join_code
        waiting = table.screen(game, None).waiting
    Image.new("RGB", (300, 200), "teal").save(photo := tmp_path / "table.png")
    host.start()
    gm = console().open(f"/history/{game}/resume")
    gm.sees("The story so far")
    gm.sees(waiting)
    gm.sees(re.compile(r"<b>: Land \d+, Strength \d+"))
    gm.tap("Fresh QR code")
    link = gm.scan()
    assert old_code not in link
    zoe = phone().join("Zoë|*", link)

    gm.open(f"/history/{game}/note")
    gm.tap("A treaty", "=1+1", "Add to the chronicle")
    gm.sees("Write the treaty's terms first.")
    gm.fill("The terms", "peace in Ito")
    gm.tap("Zoë|*")
    gm.upload("Add a photo", photo)
    gm.tap("Add to the chronicle")
    zoe.sees("=1+1 and Zoë|* sign a treaty: peace in Ito")

    gm.open("/data")
    archive = tmp_path / "club.referee"
    gm.download("Export everything").save_as(archive)
    with host.table() as table:
        assert Path(gm.download("Spreadsheet").path()).read_bytes().decode() == text_of(table, "csv")
    gm.upload("Import a campaign", photo)
    gm.sees("not a Referee archive")
    gm.upload("Import a campaign", archive)
    gm.sees("Imported “Thursdays (imported)” (1 game)")

    gm.tap("restore 1", "confirm")
    gm.sees("What a restore replaced")
    zoe.sees("The GM restores the backup")
    assert "treaty" not in zoe.text() and "/seat/" in zoe.page.url
    with host.table() as table:
        assert [row.id for row in table.journal.games()] == [game]


def test_the_chronicle_the_luck_ledger_and_a_branch_from_the_replay(host, console):
    with club(host.folder, "finished") as table:
        game = latest(table)
        turn = world_of(table, game).turn
    host.start()
    gm = console().open(f"/history/{game}")
    gm.tap("Headlines", "Player", "Chen")
    gm.fill("Search", "dealt")
    gm.sees("Chen is dealt")
    assert "Anna is dealt" not in gm.text()
    gm.tap("Dice")
    gm.sees(re.compile(r"Got \d+, due \d+\.\d"))
    gm.tap("Campaign")
    edition = gm.follow("Evening 1")
    assert "Play stands at turn 3" in edition.inner_text("body")
    edition.close()
    gm.tap("Replay", "The turn before", "The turn before")
    shown = int(gm.sees(re.compile(r"Turn (\d+) · "))[1])
    assert turn - 2 <= shown < turn
    gm.tap("Branch a what-if game from here")
    gm.sees(f"AYLA from turn {shown}")
    with host.table() as table:
        assert world_of(table, latest(table)).turn == shown and world_of(table, game).winners
