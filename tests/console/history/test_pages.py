"""The history pages, over Flet's protocol against the real server."""

import pytest

from referee.engine.narration import Line
from referee.engine.world import GM
from referee.games.registry import GAMES, game_named
from referee.history.campaigns import campaign_of
from referee.history.poster import post_of_turn
from referee.phones.regions import regions
from referee.store.backups import list_backups
from referee.table import switches, ticks
from referee.table.notes import add_note
from referee.table.opening import open_tool
from tests.history.helpers import NAMES, move_back, play, start
from tests.support.positions import play_until


def test_resuming_takes_one_tap_and_leads_on_to_the_recap_and_the_correction(at, reader):
    game = play(reader, start(reader, "ayla"), most=12)
    move_back(reader, 30 * 86_400)
    gm = at("/")
    gm.tap("Resume")
    gm.sees("Last played on")
    gm.sees(reader.screen(game, GM).in_hand.form.prompt)
    gm.tap("recap", "Set the position")
    reader.forget()
    assert reader.screen(game, GM).in_hand.what == "Correct"


@pytest.mark.parametrize("rules", [*GAMES, "tray/dice"])
def test_f10_every_tab_draws_for_every_game_and_sends_no_secret(at, reader, rules):
    if rules in GAMES:
        game = play(
            reader, start(reader, rules, NAMES[: game_named(rules).usual_players], campaign=rules), most=4
        )
    else:
        game = open_tool(reader, rules)
    reader.announce(game, Line(text="zebra", to=["red"], until_end=True, depth="headline", chance=0.001))
    gm = at(f"/history/{game}", size=(390, 844) if len(rules) % 2 else (1024, 768))
    gm.tap("Every die", "Place", "Close", "Replay", "The turn before", "The turn before", "Dice", "Campaign")
    gm.sees("House rules")


def test_the_chronicle_is_paged_sifted_by_evening_and_a_note_withdrawn(at, reader):
    game = start(reader, "aggression", NAMES[:2], campaign="Pages")
    add_note(reader, game, "Last month")
    move_back(reader, 30 * 86_400)
    for number in range(35):
        add_note(reader, game, f"Note {number}.")
    gm = at(f"/history/{game}")
    gm.sees("Note 34.")
    assert "Note 4." not in gm.text()
    gm.tap("Earlier")
    gm.sees("Note 4.")
    assert "Note 5." not in gm.text()
    gm.tap("When")
    gm.tap(next(key for key in gm.keys() if key.startswith("Evening 1")))  # noqa: SIM118
    assert "Last month" in gm.text() and "Note " not in gm.text()
    gm.tap("Withdraw this note", "confirm")
    assert "Last month" not in gm.text()


def test_an_empty_note_is_refused_and_a_campaign_keeps_a_name_of_its_own(at, reader):
    game = start(reader, campaign="Mondays")
    start(reader, campaign="Tuesdays")
    gm = at(f"/history/{game}/note")
    gm.tap("Add to the chronicle")
    gm.sees("Write the note first")
    gm = at(f"/history/{game}/campaign")
    gm.tap("Rename the campaign")
    for name, outcome in [("tuesdays", "Another campaign is already called"), ("Fridays", "Fridays")]:
        gm.fill("Name", name)
        gm.tap("Rename")
        gm.sees(outcome)
    assert campaign_of(reader, game).name == "Fridays"


def test_packing_up_ends_with_a_backup(at, reader, shared_host):
    game = play(reader, start(reader, title="To be packed"), most=2)
    gm = at(f"/history/{game}/pack")
    gm.sees("Check the board")
    gm.tap("Done for tonight")
    assert list_backups(shared_host.folder)[0].games()[0][0] == "To be packed"


def test_once_the_gm_has_packed_up_no_phone_is_hurried_until_the_game_is_opened_again(at, reader):
    game = start(reader, "concurrent")
    play_until(reader, game, lambda sitting: sitting.world.turn)
    switches.set_timer(reader, game, 60)

    def phone():
        reader.forget()
        return "".join(regions(reader.screen(game, "red"), "/key").values())

    at(f"/history/{game}/pack").tap("Done for tonight")
    assert "Packed up for tonight" in phone()
    assert "Your turn" not in phone() and "data-deadline" not in phone()
    at(f"/game/{game}")
    assert "Your turn" in phone() and "Packed up" not in phone()

    # Play may go on from home.
    switches.pack_up(reader, game)
    play_until(reader, game, lambda sitting: sitting.world.turn == 2)
    assert "Your turn" in phone()
    switches.set_timer(reader, game, 24 * 3600)
    switches.pack_up(reader, game)
    assert "Your turn" in phone()


def test_a_rounds_picture_takes_the_gms_headline_and_the_next_keeps_its_own(at, reader):
    game = start(reader, "concurrent")
    play_until(reader, game, lambda sitting: sitting.world.turn == 3)
    gm = at(f"/history/{game}/edit")
    gm.tap("Other pictures to post", "Round 2")
    gm.fill("The headline", "<Red> dawn")
    gm.tap("Print it")
    posts = [post_of_turn(reader, campaign_of(reader, game), reader.row(game), turn) for turn in (1, 2, 3)]
    assert [post.headline == "<Red> dawn" for post in posts] == [False, True, False]


def test_a_board_that_has_been_in_its_box_is_set_out_from_bare(at, reader):
    game = play(reader, start(reader, "ayla"), lambda world: world.turn == 1)
    ticks.tick(reader, game, GM, reader.screen(game, GM).todo.left)
    play(reader, game, lambda world: world.turn == 2)
    at(f"/history/{game}/pack").sees("The to-do list still has")
    resuming = at(f"/history/{game}/resume")
    resuming.tap("Set out the board")
    resuming.sees("All done")
    reader.forget()
    now, todo = ticks.whole_list(reader, game)
    assert now.changes == now.position and not todo.earlier


def test_the_gazette_is_a_tap_from_the_winners_name(at, reader):
    game = start(reader, "risk")
    play_until(reader, game, lambda sitting: sitting.world.turn)
    end = next(errand for errand in reader.screen(game, GM).errands if errand.label == "End the game now")
    reader.submit(game, GM, end.id, "end")
    gm = at(f"/game/{game}")
    gm.tap("The gazette")
    gm.sees("Tonight's gazette")
    assert "Count the board" not in gm.text()
