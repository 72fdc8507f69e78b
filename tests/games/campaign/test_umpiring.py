"""Contacts, the end of a turn, letters, and what the umpire alone can do."""

import subprocess
import sys
from contextlib import closing

import pytest

from referee import kit
from referee.games.campaign.game import GAME
from referee.games.campaign.rules.contacts import Settle
from referee.games.campaign.rules.letters import WriteLetter, Written
from referee.games.campaign.rules.march import Go
from referee.games.campaign.rules.tables import Choice
from referee.games.campaign.rules.turns import Ending, cut_off
from referee.games.campaign.screens.maps import on_the_table
from referee.games.campaign.screens.view import as_text
from referee.games.campaign.umpire.editing import Correct
from referee.games.campaign.umpire.errands import End, Meddling, News, Post, Publish, Tale, Tell
from referee.history.game_sheets import game_sheets, secret_sheets
from referee.history.replay import Replay
from referee.table import seats, switches, taps, ticks
from referee.table.opening import Entrant, new_game
from tests.games.campaign.helpers import AtTable, Campaign, force
from tests.support import mail
from tests.support.wire import WireConsole

APART = {"Foot": force("red Ash"), "Host": force("blue Hay")}
TOGETHER = {"Foot": force("red Bay"), "Host": force("blue Bay", 20)}


def write(game, text="Meet me at Dun."):
    return game.do(WriteLetter(seat="red"), Written(to="blue", text=text))


def test_o05_o18_income_goes_into_the_first_counter_which_only_its_side_sees():
    game = Campaign(sites={"Ash": {"holder": "red", "income": 437}}, **APART).turn()
    assert [counter.amounts.get("red") for counter in game.world.counters] == [437, None]
    assert ["Gold 437" in game.shown(seat) for seat in ("red", "blue", None)] == [True, False, False]
    assert "Fame 0" in game.shown(None)


def test_o15_a_ruling_enters_losses_and_a_retreat():
    game = Campaign(**TOGETHER).march().answer(Settle(site="Bay", way="ruling"))
    game.answer(kit.BattleResult(winner=1, losses=[{"0": 4}, {"0": 1}], retreats={0: "Ash"})).answer("send")
    assert [(one.at, one.strength) for one in game.world.forces.values()] == [("Ash", 6), ("Bay", 19)]
    assert "Foot (Red) loses 4 and falls back to Ash." in game.report("blue")["Contacts"][-1]


@pytest.mark.parametrize(
    ("others", "routes", "sites", "retreat"),
    [
        ({"Host": force("blue Bay")}, {"Host": "Cot"}, {}, "Dun"),
        ({"Host": force("blue Dun")}, {"Host": "Cot"}, {}, "Bay"),
        ({"Host": force("blue Cot"), "Rear": force("blue Bay")}, {}, {}, "Dun"),
        ({"Host": force("blue Cot")}, {}, {"Dun": {"holder": "red"}}, "Dun"),
        ({"Host": force("blue Cot")}, {}, {"Bay": {"holder": "blue"}}, "Dun"),
        ({"Host": force("blue Bay"), "Rear": force("blue Dun")}, {"Host": "Cot"}, {}, "No retreat"),
    ],
)
def test_o15_the_usual_retreat_is_never_towards_an_enemy(others, routes, sites, retreat):
    game = Campaign(sites=sites, Foot=force("red Cot"), **others).march(**routes)
    asked = game.answer(Settle(site="Cot", way="ruling")).waiting()[0]
    form = asked.step.form(game.world, asked.key, {"winner": 1}).ready({})
    ways = {b.label: b.selected for b in form.buttons() if b.key.startswith("Foot (Red): retreat")}
    assert ways == {way: way == retreat for way in ("Bay", "Dun", "No retreat")}


def test_o15_a_force_that_is_destroyed_leaves_every_map_and_its_other_contact():
    game = Campaign(Foot=force("red Bay"), Host=force("blue Cot"), Raiders=force("blue Ash"))
    game.march(Foot="Cot", Host="Bay", Raiders="Bay").answer(Settle(site="Bay", way="ruling"))
    game.answer(kit.BattleResult(winner=1, losses=[{"0": 10}, {}]))
    assert game.asked == "Reports" and "Foot" not in game.at and game.seen("blue") == {}


def test_o15_a_contact_is_rolled_on_a_table_and_its_sides_read_the_result(table):
    game = AtTable(table, sides=3, **TOGETHER)
    game.lock()
    game.tap(kit.GM, "March", "/Roll on a table")
    table.submit(game.game, kit.GM, game.screen(kit.GM).in_hand.id, Choice(modifier=20))
    assert ["A rout" in repr(game.screen(viewer)) for viewer in ("red", "green", None)] == [
        True,
        False,
        False,
    ]
    game.tap(kit.GM, "Winner/A draw")
    assert "A rout" in repr(game.screen(kit.GM).in_hand.form)


def test_o15_a_game_that_uses_only_the_kit_can_read_a_saved_table_battle_in_a_new_process():
    program = "import referee.games.campaign.game, referee.engine.step as s; s.step_named('terrain.LayHands')"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


def test_o15_forces_left_facing_each_other_meet_again():
    game = Campaign(**TOGETHER).march().answer(Settle(site="Bay", way="leave")).answer("send")
    assert game.world.site("Bay").holder == "" and game.march().contacts == {"Bay": ["Foot", "Host"]}


def test_o16_a_place_is_taken_and_only_its_old_holder_and_onlookers_know():
    sites = {"Cot": {"holder": "blue"}, "Bay": {"holder": "blue"}}
    game = Campaign(sides=3, sites=sites, Watch=force("green Fen"), **APART).turn(Foot="Bay Cot")
    assert [game.world.site(place).holder for place in ("Bay", "Cot")] == ["blue", "red"]
    assert "Red takes Cot from Blue." in game.report("blue")["Holdings"]
    assert [beliefs.holders["Cot"] for beliefs in game.world.beliefs.values()] == ["red", "red", "blue"]
    assert game.turn(Watch="Elm Dun").world.beliefs["green"].holders["Cot"] == "red"


def test_o16_an_allys_place_is_not_taken():
    game = Campaign(allies=[["red", "blue"]], sites={"Ash": {"holder": "blue"}}, **APART).turn()
    assert game.world.site("Ash").holder == "blue"


@pytest.mark.parametrize(
    ("supply", "more", "lacking"),
    [
        (True, {}, []),
        (True, {"Raiders": force("neutral Bay")}, ["Foot"]),
        (True, {"Raiders": force("neutral Dun")}, []),
        (True, {"sites": {"Ash": {"base": True, "holder": "red"}, "Cot": {"holder": "blue"}}}, ["Foot"]),
        (True, {"sites": {"Hay": {"base": True, "holder": "blue"}}}, ["Foot"]),
        (True, {"sites": {"Hay": {"base": True, "holder": "blue"}}, "allies": [["red", "blue"]]}, []),
        (False, {"Raiders": force("neutral Bay")}, []),
    ],
)
def test_o17_supply_needs_a_clear_path_to_a_friendly_base(supply, more, lacking):
    opening = {"sites": {"Ash": {"base": True, "holder": "red"}}, "Foot": force("red Dun")} | more
    assert cut_off(Campaign({"supply": supply}, **opening).world) == lacking


def test_o18_a_false_report_reads_like_a_true_one():
    real = Campaign(Foot=force("red Ash"), Host=force("blue Bay", 30)).turn(Host="Cot Dun")
    false = Campaign(Foot=force("red Ash"), Host=force("blue Hay")).march()
    false.do(Tell(), Tale(seat="red", place="Bay", owner="blue", strength=30))
    assert false.answer("send").shown("red") == real.shown("red")
    false.do(Tell(), Tale(seat="red", heading="Contacts", text="Smoke to the east."))
    assert "Smoke" not in false.shown("red") and false.turn().report("red")["Contacts"] == [
        "Smoke to the east."
    ]


def test_o18_a_false_sighting_goes_when_the_force_that_it_passed_for_is_seen():
    game = Campaign(Foot=force("red Ash"), Guard=force("blue Hay", 5), Host=force("blue Dun", 30)).march()
    for place, strength in (("Fen", 30), ("Gap", 5), ("Hay", 60)):
        game.do(Tell(), Tale(seat="red", place=place, owner="blue", strength=strength))
    assert {at for at, _, _ in game.answer("send").seen("red").values()} == {"Fen", "Gap", "Hay"}
    assert {at for at, _, _ in game.turn(Host="Cot Bay").seen("red").values()} == {"Bay", "Gap", "Hay"}


def test_o18_a_false_sighting_takes_the_place_of_an_old_one_like_it_as_a_true_one_would():
    game = Campaign(Foot=force("red Ash"), Host=force("blue Bay", 30)).turn(Host="Cot Dun").march()
    game.do(Tell(), Tale(seat="red", place="Hay", owner="blue", strength=40))
    assert list(game.answer("send").seen("red").values()) == [("Hay", 2, "25+")]


def test_o07_an_amended_route_is_marked_and_can_be_put_back(table):
    game = AtTable(table, **APART)
    game.tap("red", "@Ash", "@Bay")
    game.lock()
    game.tap(kit.GM, "@Ash", "@Cot", "@Hay", "@Gap")
    assert "Cot this turn. Ordered: From Ash to Bay" in repr(game.screen(kit.GM).in_hand.form)
    game.tap(kit.GM, "@Ash", "/As ordered", "March")
    assert [one.at for one in game.world.forces.values()] == ["Bay", "Gap"]


def test_o20_the_umpire_moves_a_force_by_tapping_where_it_goes(table):
    game = AtTable(table, **APART)
    game.open(kit.GM, "Correct")
    game.tap(kit.GM, "@Hay", "Forces here/Host, in Hay", "@Dun")
    assert game.world.forces["Host"].at == "Dun"


def test_o19_the_umpire_sees_who_has_read_a_letter_and_what_an_undo_would_take_back(table):
    game = AtTable(table, sides=3, **APART)
    game.open(kit.GM, "Read the letters")
    game.tap(kit.GM, "New letters/Wait for me")
    assert game.screen(kit.GM).undo[1] == "New letters wait"
    game.open("red", "Write a letter")
    game.tap("red", "To/Ben", "Send", text="A truce?")
    game.tap(kit.GM, "1/Hand it to Cleo")
    assert "Held back · read by Cleo" in repr(game.screen(kit.GM).in_hand.form)


def test_o12_from_home_a_contact_is_news_to_its_sides_and_waits_with_no_deadline(table):
    game = AtTable(table, sides=3, **TOGETHER)
    switches.run_unattended(table, game.game, True)
    switches.set_timer(table, game.game, 86_400)
    assert game.screen("red").deadline
    for seat in ("green", "red", "blue"):
        game.tap(seat, "Lock orders")
    screens = [game.screen(seat) for seat in game.world.seats]
    assert ["Contact at Bay" in repr(screen.news) for screen in screens] == [True, True, False]
    assert not any(screen.deadline for screen in screens)


def test_o21_nothing_is_listed_for_a_real_board_until_the_umpire_has_one(table):
    game = new_game(table, "campaign", [Entrant("red", "Anna"), Entrant("blue", "Ben")])
    assert table.screen(game, kit.GM).todo is table.screen(game, "red").todo is None
    ticks.use_physical_board(table, game, True)
    assert table.screen(game, "red").todo.left


def test_o17_o18_the_umpire_reads_the_reports_and_the_supply_list_before_anything_changes(table):
    game = AtTable(table, {"supply": True}, **APART)
    game.lock()
    game.tap(kit.GM, "March")
    form = repr(game.screen(kit.GM).in_hand.form)
    assert "Anna takes Ash" in form and "Cut off from supply: Foot (Anna)" in form
    assert game.world.site("Ash").holder == ""


def test_o18_until_the_reports_a_side_in_no_contact_sees_nothing_of_the_march_or_of_an_edit():
    game = Campaign(Foot=force("red Ash"), Host=force("blue Fen", speed=3)).order(
        Foot="Bay", Host="Elm Dun Cot"
    )
    before = game.shown("red")
    assert game.answer(Go(one_impulse=True)).shown("red") == before
    assert game.answer(Go()).shown("red") == before and game.seen("red")["Host"][0] == "Cot"
    assert game.do(Correct(), kit.Change(at="force/Foot", fact="unit/0", value=3)).shown("red") == before
    assert "Blue, strength 10 or more (in sight)" in game.answer("send").shown("red")


def test_o18_a_report_says_which_of_the_forces_seen_have_left():
    game = Campaign(Foot=force("red Ash"), Host=force("blue Bay"), Rest=force("blue Bay", 30))
    assert game.turn(Host="Cot").report("red")["Sightings"] == [
        "Bay: Blue, strength 10 or more, since gone.",
        "Bay: Blue, strength 25 or more.",
    ]


def test_o18_letters_news_and_contacts_do_not_wait_for_the_reports():
    game = Campaign(sides=3, Watch=force("green Fen"), **TOGETHER).march(Watch="Gap")
    assert "Host: Foot 20" in game.shown("red") and "battles=['Bay']" in game.shown("red")
    game.do(Publish(), News(places=["Bay", "Gap"])).do(
        WriteLetter(seat="red"), Written(to="green", text="Help!")
    )
    view = GAME.view(game.world, "green", {})
    assert {place: len(spot.tokens) for place, spot in view.scene.spots.items() if spot.tokens} == {
        "Bay": 2,
        "Fen": 1,
    }
    assert "Help!" in repr(view)


def test_o20_the_text_for_a_player_with_no_phone_has_all_that_a_phone_would_show():
    text = as_text(write(Campaign(Foot=force("red Ash"), Host=force("blue Bay"))).world, "blue")
    assert all(
        part in text for part in ("Only for blue.", "Meet me at Dun.", "Ash: Red, strength 10 or more")
    )


def test_o19_a_letter_arrives_at_once_for_its_reader_alone():
    game = write(Campaign(sides=3, **APART))
    assert ["Meet me" in game.shown(seat) for seat in ("red", "blue", "green", None)] == [
        True,
        True,
        False,
        False,
    ]


def test_o19_a_courier_rides_between_the_first_forces():
    game = write(Campaign({"courier": 3}, **APART))
    assert ["Meet me" in game.turn().shown("blue") for _ in range(3)] == [False, False, True]


def test_o19_the_umpire_intercepts_a_letter_and_its_writer_cannot_tell():
    game = write(Campaign(sides=3, **APART).do(Post(), Meddling(do="hold all")))
    game.do(Post(), Meddling(do="hand over", letter=1, to="green")).turn()
    assert "Meet me" in game.shown("green") and "Meet me" not in game.shown("blue")
    assert game.shown("red") == write(Campaign(sides=3, **APART)).turn().shown("red")
    assert "Meet me" in game.do(Post(), Meddling(do="release", letter=1)).shown("blue")


def test_o19_a_writer_is_warned_and_a_refused_letter_is_kept(table):
    game = AtTable(table, **APART)
    game.open("red", "Write a letter")
    with pytest.raises(kit.Refusal, match="whom the letter is for"):
        game.tap("red", "Send", text="x" * 10_000)
    with pytest.raises(kit.Refusal, match="10,000 characters"):
        game.tap("red", "Send", text="y" * 10_001)
    form = repr(game.screen("red").in_hand.form)
    assert "x" * 10_000 in form and "The umpire can read any letter" in form


def test_o20_the_true_map_is_behind_a_cover_and_a_sides_map_is_a_tap_away(table):
    game = AtTable(table, **APART)

    def counters(screen):
        return [place for place, spot in screen.scene.spots.items() if spot.tokens]

    assert counters(table.screen(game.game, kit.GM)) == [] and counters(game.screen(kit.GM)) == ["Ash", "Hay"]
    taps.look_as(table, game.game, "blue")
    assert counters(game.screen(kit.GM)) == ["Hay"]


def test_o20_an_umpire_who_plays_reads_no_orders_and_is_announced(table):
    game = AtTable(table, {"umpire_plays": True}, **APART)
    game.tap("blue", "@Hay", "@Gap")
    game.lock()
    assert game.world.forces["Host"].at == "Gap" and "Host" not in repr(game.screen(kit.GM))
    seats.take_seat(table, game.game, kit.GM)
    assert table.log(game.game, None, 1)[0].lines[0].kind == "peek"


def test_o20_the_true_map_and_each_report_are_printed_and_copied_only_behind_the_cover(table):
    game = AtTable(table, Foot=force("red Ash"), **{"<b>Host": force("blue Hay")})
    game.lock()
    game.tap(kit.GM, "March", "Send the reports")
    sheets = {title: make() for title, make in secret_sheets(table, game.game, kit.GM).items()}
    assert [title for title in sheets if "&lt;b&gt;Host" in sheets[title]] == ["The true map", "Ben's report"]
    assert "Anna takes Ash" in sheets["Anna's report"]
    public = game_sheets(table, game.game)
    assert public.keys().isdisjoint(sheets) and not any("Host" in make() for make in public.values())
    taps.look_as(table, game.game, "red")
    (text,) = game.screen(kit.GM).stage[-1].blocks
    assert text.copyable and "Anna takes Ash" in text.text and "Foot, in Ash" in text.text


def test_o18_what_is_printed_or_copied_for_a_side_waits_for_the_reports(table):
    game = AtTable(table, Foot=force("red Ash"), Host=force("blue Hay"))

    def handed_out():
        sheets = [secret_sheets(table, game.game, viewer)["Anna's report"]() for viewer in (kit.GM, "red")]
        return [*sheets, as_text(game.world, "red")]

    game.tap("red", "@Ash", "@Cot")
    game.tap("blue", "@Hay", "@Dun")
    game.lock()
    before = handed_out()
    game.tap(kit.GM, "March")
    assert game.world.forces["Foot"].at == "Cot" and handed_out() == before
    taps.look_as(table, game.game, "red")
    assert "won't see this map" in game.screen(kit.GM).stage[0].text
    game.tap(kit.GM, "Send the reports")
    assert all("on turn 1" in sheet and "n Cot" in sheet for sheet in handed_out())
    assert "won't see this map" not in repr(game.screen(kit.GM))


def test_o21_the_room_and_the_real_board_show_only_what_is_published():
    game = Campaign(sites={"Ash": {"holder": "red"}}, **APART).turn(Foot="Bay")
    assert list(on_the_table(game.world)) == [kit.Piece("Ash", "red", "marker")]
    game.do(Publish(), News(text="Bay has fallen.", places=["Bay"]))
    assert {piece.place for piece in on_the_table(game.world)} == {"Ash", "Bay"}
    assert "Bay has fallen." in game.shown(None) and game.seen("blue") == {"Foot": ("Bay", 2, "10+")}


def test_o21_the_end_tells_everything_and_the_replay_has_each_sides_beliefs(table):
    game = AtTable(table, **APART)
    game.tap("blue", "@Hay", "@Fen")
    game.lock()
    game.tap(kit.GM, "March", "Send the reports")
    assert Replay(table, game.game).believers == [] and "marches" not in repr(table.log(game.game, None))
    game.open(kit.GM, "End the campaign")
    game.tap(kit.GM, "End the campaign")
    replay = Replay(table, game.game)
    last = replay.entries[-1]
    assert (
        replay.frame(last).view.scene.spots["Fen"].tokens
        and not replay.believed(last, "red").spots["Fen"].tokens
    )
    assert "Host (Ben) marches from Hay" in repr(table.log(game.game, None))


@pytest.mark.parametrize("winners", [[], ["red", "blue"]])
def test_o22_the_umpire_ends_the_campaign_and_names_any_winners(winners):
    game = Campaign(**APART)
    with pytest.raises(kit.RuleError, match="one of the sides"):
        game.do(End(), Ending(winners=["green"]))
    assert game.do(End(), Ending(winners=winners)).world.winners == winners


@pytest.mark.parametrize("allowed", [False, True])
def test_o23_notes_between_players_and_gifts_of_places_are_options(table, allowed):
    settings, sites = {"direct_notes": allowed, "deals": allowed}, {"Cot": {"holder": "red"}}
    game = AtTable(table, settings, sides=3, sites=sites, **APART)
    offered = mail.keys(table, game.game, "red")
    assert "send/gm" in offered and ("send/blue" in offered) == allowed
    if allowed:
        mail.offer(table, game.game, "red", "blue", place="Cot")
        mail.tap(table, game.game, "blue", "accept/1")
        assert [beliefs.holders["Cot"] for beliefs in game.world.beliefs.values()] == ["blue", "blue", "red"]
        assert "Cot" not in repr(table.log(game.game, "green"))


def test_the_umpires_edit_is_told_to_nobody():
    game = Campaign(**APART)
    before = game.shown("red"), game.shown(None)
    game.do(Correct(), kit.Change(at="force/Host", fact="unit/0", value=3))
    assert game.world.forces["Host"].strength == 3 and (game.shown("red"), game.shown(None)) == before


def test_o20_an_undo_is_told_only_to_those_who_knew_of_what_it_takes_back(table):
    game = AtTable(table, sides=3, **TOGETHER)

    def undo():
        before = {viewer: len(table.log(game.game, viewer)) for viewer in ("red", "green", None)}
        table.undo(game.game, kit.GM, game.screen(kit.GM).undo[0])
        return [viewer for viewer in before if len(table.log(game.game, viewer)) > before[viewer]]

    game.lock()
    game.tap(kit.GM, "March")
    assert undo() == ["red"]
    assert undo() == ["red", "green", None]


def test_o20_the_console_does_not_say_that_an_umpires_look_is_announced(shared_host, reader):
    with closing(WireConsole.at(shared_host, f"/game/{AtTable(reader, **APART).game}")) as gm:
        gm.tap("hand red")
        gm.sees("keep it from the other sides")


def test_from_home_turns_run_by_themselves_and_a_contact_waits_for_club_night(table):
    game = AtTable(table, **APART)
    switches.run_unattended(table, game.game, True)
    game.tap("red", "@Ash", "@Hay")
    for _ in range(4):
        game.lock()
    assert game.world.turn == 4 and game.screen(kit.GM).in_hand.form.prompt == "Contact at Hay."
