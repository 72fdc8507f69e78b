"""Record docs/images/playback.webp, the README's animation, from the room's screen in Chromium.

Bots play, and the script turns the clock itself, so a slow machine makes the same film.
"""

import io
import sys
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from referee.engine.events import Captured
from referee.playback.reel import Shot
from referee.table.seats import claim
from referee.table.table import Table
from tests.support.devices import launch
from tests.support.positions import bot_move, start
from tests.support.television import Television, before_the_reveal, resolve_round, studio

FILM = ROOT / "docs" / "images" / "playback.webp"
FRAME = 1 / 10

Frames = list[tuple[Image.Image, float]]


def record(tv: Television, wanted: Callable[[Shot], bool]) -> Frames:
    """The shots now waiting that are wanted, each frame with its length."""
    frames: Frames = []
    for showing in tv.shots():
        if wanted(showing.shot):
            seconds = min(showing.seconds, 3.6)
            moving = min(seconds, tv.page.evaluate("cue.result") + 0.6)
            for number in range(round(moving / FRAME)):
                tv.seek(number * FRAME)
                frames.append((picture(tv), FRAME))
            tv.seek(showing.seconds)
            frames.append((picture(tv), max(FRAME, seconds - moving)))
        tv.seek(showing.seconds)
    return frames


def picture(tv: Television) -> Image.Image:
    shot = tv.page.screenshot(type="jpeg", quality=95, style="#controls,.flag{display:none}")
    return Image.open(io.BytesIO(shot))


def seated(tv: Television, table: Table, game: str) -> None:
    for seat in table.screen(game, None).seats:
        claim(table, game, seat.seat)
    tv.show(game)


def a_round(tv: Television, table: Table) -> Frames:
    game = before_the_reveal(table)
    seated(tv, table, game)
    bot_move(table, game, Random(1))
    frames = record(tv, lambda shot: len(shot.done) < 3)
    resolve_round(table, game)
    return frames + record(tv, lambda shot: shot.battle[0] in (13, 14) or bool(shot.tally))


def is_a_great_melee(shot: Shot) -> bool:
    hands = [len(throw.faces) for line in shot.beat.throws for throw in line.dice]
    return len(hands) == 2 and sum(hands) >= 15 and min(hands) >= 5 and bool(shot.beat.facts(Captured))


def a_melee(tv: Television, table: Table) -> Frames:
    game, rng = start(table, "ayla", 5), Random(1)
    playback = tv.host.televisions.playback(game)
    with playback.watched():
        while bot_move(table, game, rng):
            while (showing := playback.now()) and not is_a_great_melee(showing.shot):
                playback.skip()
            if showing:
                seated(tv, table, game)
                playback.replay()

                return record(tv, is_a_great_melee)
    raise SystemExit("The bots fought no great melee. Try another seed.")


def main() -> None:
    with (
        TemporaryDirectory() as folder,
        closing(Table(Path(folder), Random(3))) as table,
        studio(table) as host,
        sync_playwright() as playwright,
    ):
        tv = Television(launch(playwright), host, device_scale_factor=0.625)
        melee = a_melee(tv, table)
        # The first frame is all that shows where animations are off, so it is the melee's last.
        frames = [melee[-1], *a_round(tv, table), *melee[:-1]]
        tv.context.close()
    first, *rest = (frame for frame, _ in frames)
    lengths = [round(seconds * 1000) for _, seconds in frames]
    first.save(FILM, save_all=True, append_images=rest, duration=lengths, loop=0, quality=42, method=4)
    print(f"{len(frames)} frames, {sum(lengths) / 1000:.0f} s, {FILM.stat().st_size // 1024} KB")


if __name__ == "__main__":
    main()
