"""The to-do list for the real table, on the console, a phone and the room's screen."""

from referee.boards.shipped import shipped_board
from referee.engine.narration import Say
from referee.engine.pieces import Piece
from referee.games.ayla.rules.movement import ToMove
from referee.games.ayla.rules.roster import AUTHORS
from referee.games.ayla.rules.turn import NewTurn, give_home
from tests.support.devices import PHONE
from tests.support.positions import arrange, start
from tests.support.wooden import WoodenBoard, lines, position

BOARD = shipped_board("ayla")


def in_step(host):
    """Anna is to move, beside Ben's capital, and the wooden board shows just that."""

    def change(world):
        give_home(world, "red", "Ayla", Say())
        give_home(world, "blue", "Ito", Say())
        world.provinces["Vorn"].owner = "blue"
        world.turn, world.roads = 1, ["Ashkar|Ito"]
        world.replace("Ashkar", AUTHORS.read("3 HC"))
        world.replace("Ayla", AUTHORS.read("2 HI"))
        world.replace("Ito", AUTHORS.read("2 MI"))
        return [ToMove(seat="red"), ToMove(seat="blue"), NewTurn()]

    with host.table() as table:
        game = start(table, "ayla", table_dice=True)
        arrange(table, game, change)
        wood = WoodenBoard(table, game)
        wood.catch_up()
    return game, wood


def listed(host, game, viewer):
    with host.table() as table:
        return lines(table, game, viewer)


def test_f25_a_whole_turn_goes_unticked_and_the_list_then_brings_the_board_level(host, console, phone):
    game, wood = in_step(host)
    host.start()
    gm, anna = console().open(f"/game/{game}"), phone().join("Anna")
    gm.sees("The table is in step")

    anna.tap_place(BOARD, "Ashkar", "Ito")
    anna.tap("Attack")
    gm.tap("Anna: hits/0", "Ben: hits/2")
    gm.tap("Undo")
    gm.tap("Anna: hits/2", "Ben: hits/1")
    gm.sees("Anna takes Ito")
    anna.tap_place(BOARD, "Ayla", "Ashkar")
    anna.tap("Across")
    gm.tap("Correct")
    gm.tap_place(BOARD, "Ashkar")
    gm.tap("Pikes/+", "Back to the game")
    anna.tap("End moves")
    # The pike was there all along, which is why the GM corrected the app.
    wood.pieces[Piece("Ashkar", "red", "pikes")] = 1
    host.restart()
    anna.settle()

    hers = listed(host, game, "red")
    assert [chore.place for chore in hers] == ["Ashkar", "Ito"]
    for chore in hers:
        anna.sees(f"{chore.name}: {chore.holding}\n{chore.way}")
    assert "Take off 2 medium infantry" not in anna.text()
    anna.sees("2 to do")
    assert anna.page.locator("#marks .pins").count() == 1
    wood.carry_out(hers)
    with anna.budget(1):
        anna.tap(hers[0].id)
    anna.tap("Take back: Ashkar")
    anna.sees("2 to do")
    with anna.budget(1):
        anna.tap("All done")
    anna.sees("Your pieces are in step")
    assert anna.page.locator("#marks .pins").count() == 0

    gm.open(f"/game/{game}")
    room = phone((1280, 720)).open(host.links["Screen"])
    (his,) = listed(host, game, "gm")
    gm.sees("1 to do")
    gm.sees(f"{his.name}: {his.holding}. {his.way}")
    room.sees(his.way)
    wood.carry_out([his])
    with gm.budget(1):
        gm.tap("All done: Ben")
    gm.sees("The table is in step")
    room.until(lambda: his.way not in room.text(), "the room's list go")
    with host.table() as table:
        assert wood.pieces == position(table, game)


def test_a_phone_sized_console_counts_ticks_checks_the_board_and_does_without_one(host, console):
    game, _ = in_step(host)
    with host.table() as table:
        arrange(table, game, lambda world: world.replace("Ayla", AUTHORS.read("2 HI, 1 P")))
    host.start()
    gm = console(PHONE).open(f"/game/{game}")
    gm.sees("1 to do")
    gm.tap("On the table", "tick Ayla: 2 heavy infantry, 1 pike and a marker")
    gm.sees("The table is in step")
    gm.tap("Take back the last tick", "Check the board")

    gm.sees("Check the board · 1 of")
    gm.tap("Correct the app: Ashkar", "Heavy cavalry/−", "Back to the check")
    gm.sees("Ashkar: 2 heavy cavalry and a marker")
    gm.tap("All match")
    gm.sees("Check the board · 2 of")
    gm.sees("In step")
    gm.tap("Stop checking")
    gm.sees("Tap a force")

    gm.tap("On the table", "We have no physical board", "Close")
    gm.until(lambda: not gm.find("On the table").count(), "the count go")
    gm.tap("More", "Settings", "We have no physical board", "Close")
    gm.sees("In step")
