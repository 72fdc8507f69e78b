"""From a player's comment, by way of the GM's pencil, to a PNG on the phone."""

import pytest
from PIL import Image, ImageColor

from referee.drawing.palette import SEA, livery
from tests.browser.test_history import SIDEWAYS
from tests.browser.test_seat_pages import serious
from tests.history.helpers import club, latest, snap
from tests.support.devices import PHONE


def follow(device, *links):
    for link in links:
        device.page.get_by_role("link", name=link).first.click()
        device.page.wait_for_load_state()


@pytest.mark.long
def test_a_player_comments_the_gm_edits_and_the_phone_saves_the_picture(host, console, phone, tmp_path):
    with club(host.folder, "finished") as table:
        row = table.row(latest(table))
        winner = next(one["name"] for one in row.summary["players"] if one["seat"] in row.summary["winners"])
    host.start()
    anna = phone(PHONE).join("Anna", f"{host.origin}/join/{row.join_code}")
    follow(anna, "Read the gazette", "Add a comment")
    anna.fill("Anna writes", "I was <b>robbed</b>")
    for name, content in (("bad.jpg", b"not a picture"), ("good.jpg", snap().jpeg)):
        (tmp_path / name).write_bytes(content)
        anna.page.locator("#file").set_input_files(tmp_path / name)
        anna.page.get_by_role("button", name="Add to the gazette").click()
        anna.sees("isn't a picture" if name == "bad.jpg" else "Take it back")
    assert anna.page.get_by_label("Anna writes").input_value() == ""
    assert not serious(anna.page)
    follow(anna, "Read the gazette")
    anna.sees("Anna writes: I was <b>robbed</b>")
    anna.page.locator(".note img").scroll_into_view_if_needed()
    anna.until(lambda: anna.page.evaluate("document.querySelector('.note img').naturalWidth"), "the photo")
    assert not serious(anna.page)

    gm = console().open(f"/history/{row.id}/campaign")
    gm.tap("Edit the gazette", f"Change: Victory for {winner}")
    gm.fill("The headline", "Scandal at the club")
    gm.tap("Print it", "Leave out: The dice")
    gm.tap("Withdraw: Anna writes: I was <b>robbed</b>", "confirm")
    gm.until(lambda: "robbed" not in gm.text(), "the comment go")
    anna.page.reload()
    anna.sees("Scandal at the club")
    assert "robbed" not in anna.text() and "The dice\n" not in anna.text()

    follow(anna, "A picture to post")
    assert anna.page.get_by_label("Words to go with it").input_value().startswith("Thursdays: Scandal at")
    anna.page.get_by_label("Which picture").select_option(label="Turn 4")
    anna.page.wait_for_url("**turn=4")
    with anna.page.expect_download() as saved:
        anna.page.get_by_role("link", name="Save the picture").click()
    assert saved.value.suggested_filename == "Thursdays-Turn-4.png"
    with Image.open(saved.value.path()) as png:
        assert (png.format, png.width) == ("PNG", 1620)
        colours = {colour for count, colour in png.convert("RGB").getcolors(2**24) if count > 3_000}
    assert {ImageColor.getrgb(one) for one in (SEA, livery("red").colour, livery("blue").colour)} <= colours
    anna.page.get_by_role("button", name="Copy the words").click()
    anna.sees("Copied")
    assert not serious(anna.page) and not anna.page.evaluate(SIDEWAYS) and not anna.errors
