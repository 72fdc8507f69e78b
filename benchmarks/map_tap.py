"""A tap on the console's map, from tap sent to patch received, on 42 and on 255 territories.

python -m benchmarks.map_tap

The baseline is a tap on the same console that changes nothing: opening and closing its menu.
"""

from random import Random
from statistics import median

from benchmarks.rig import a_host, percentile
from referee.boards.shipped import shipped_board
from referee.drawing.hit import centre
from tests.support.boards import big_board
from tests.support.positions import play_until, start
from tests.support.wire import WireConsole

TAPS, TARGET_MS = 60, 100


def main() -> None:
    print(f"{'Milliseconds':<34}{'median':>8}{'95th':>8}   target: {TARGET_MS}")
    for board in (shipped_board("world"), big_board()):
        with a_host() as host, host.table() as reader:
            game, rng = start(reader, "concurrent", 4, ["tablet"] * 4, board=board), Random(1)
            play_until(reader, game, lambda sitting: sitting.world.turn == 1)
            host.start()
            console, timed = WireConsole.at(host, f"/game/{game}", keep_bytes=False), {}

            def note(name: str, console: WireConsole = console, timed: dict = timed) -> None:
                timed.setdefault(name, []).append(1000 * (console.patched_at - console.sent_at))

            for _ in range(TAPS // 4):
                console.tap("More", "Close")
                note("the menu (baseline)")
            for _ in range(TAPS):
                console.tap_map(board, *centre(board, rng.choice(list(board.at))))
                note("look at a place")
            console.tap("hand red", "uncover")
            for _ in range(TAPS):
                reader.forget(game)
                places = [
                    p for p, b in reader.screen(game, "red").in_hand.form.places.items() if not b.refusal
                ]
                console.tap_map(board, *centre(board, rng.choice(places or list(board.at))))
                note("write orders")
            for name, times in timed.items():
                print(
                    f"{f'{len(board.at)}: {name}':<34}{median(times):>8.0f}{percentile(times, 0.95):>8.0f}",
                    flush=True,
                )


if __name__ == "__main__":
    main()
