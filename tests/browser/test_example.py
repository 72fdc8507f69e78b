"""The example game from outside, on the console and two phones, and what is left when it is uninstalled."""

from tests.support.outside import on_the_path, put_example
from tests.support.positions import start
from tests.support.wire import WireConsole


def test_a_game_from_outside_is_played_to_its_end_and_kept_when_its_package_goes(
    host, phone, console, tmp_path
):
    packages, usual = put_example(tmp_path / "packages"), host.prelude
    with on_the_path(packages), host.table() as table:
        from smugglers import Settings

        game = start(table, "smugglers", 3, ["phone", "phone", "computer"], settings=Settings(nights=2))
        board = table.screen(game, None).board
    host.prelude += f"\nimport sys; sys.path.append({str(packages)!r})"
    # A forked host has looked for games already.
    forked, host.forked = host.forked, False
    host.start()
    anna, ben = (phone().join(name) for name in ("Anna", "Ben"))
    gm = console().open("/")
    gm.tap("Smugglers")
    gm.sees("Nights")
    gm.tap("Back", "Resume")

    for night in (1, 2):
        for player in (anna, ben):
            player.sees(f"Night {night} of 2")
            keys = player.keys()
            near = next(key[1:] for key in keys if key.startswith("@"))
            player.tap_place(board, near)
            player.tap_place(board, board.territories[night - 1].id)
            player.sees("Your tip")
            player.tap("Lock in")
        gm.sees("Every sheet is in")
        gm.tap("Reveal", "confirm")
    anna.sees("Most kegs")
    assert anna.page.locator("use[href='#icon-smugglers.keg']").first.bounding_box()["width"] > 0

    host.prelude, host.forked = usual, forked
    host.restart()
    WireConsole.at(host, "/").sees("Its game isn't installed")
    WireConsole.at(host, f"/game/{game}").sees("install the Python package “referee-smugglers”")
    WireConsole.at(host, f"/history/{game}").sees("Most kegs")
