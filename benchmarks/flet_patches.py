"""What each short cut through Flet saves: the processor time of one console's `page.update()` for a move.

python -m benchmarks.flet_patches

Several consoles watch one game, so Flet makes the same patch several times over. The host makes it once with
every short cut, once with none, which is the baseline, and once without each in turn.
"""

import time
from collections import defaultdict
from itertools import cycle
from random import Random
from statistics import mean

import flet as ft

from benchmarks.rig import a_host, yardstick
from referee.console.flet_compat.quick_patches import SHORT_CUTS
from referee.engine.world import GM
from referee.table.seats import claim
from tests.support.clients import HttpPhone, answer_as_gm, next_answer
from tests.support.hosting import PATIENT
from tests.support.positions import start
from tests.support.wire import WireConsole

MOVES = 40
LEFT_OUT = {
    "Every short cut": [],
    **{f"Without: {name}": [name] for name in SHORT_CUTS},
    "None (baseline)": list(SHORT_CUTS),
}


def time_updates() -> None:
    """Runs in the host, before it takes any short cut."""
    originals = {name: getattr(owner, attribute) for name, (owner, attribute, _) in SHORT_CUTS.items()}
    update = ft.Page.update
    trials = cycle(LEFT_OUT)

    def timed(page: ft.Page, *controls: ft.Control) -> None:
        trial = next(trials)
        for name, (owner, attribute, short_cut) in SHORT_CUTS.items():
            setattr(owner, attribute, originals[name] if name in LEFT_OUT[trial] else short_cut)
        began = time.thread_time()
        update(page, *controls)
        print(f"update\t{trial}\t{1000 * (time.thread_time() - began)}", flush=True)

    ft.Page.update = timed


def main() -> None:
    times = defaultdict(list)
    with a_host() as host, host.table() as reader:
        host.prelude = f"{PATIENT}\nfrom benchmarks.flet_patches import time_updates; time_updates()"
        host.start()
        for rules in ("ayla", "concurrent", "risk"):
            game, rng = start(reader, rules, 4), Random(0)
            seats = [seat.seat for seat in reader.screen(game, None).seats]
            phones = {seat: HttpPhone(host, f"/seat/{claim(reader, game, seat)}") for seat in seats}
            consoles = [WireConsole.at(host, f"/game/{game}", keep_bytes=False) for _ in LEFT_OUT]
            for move in range(MOVES):
                if move % 3 == 0:
                    # One more update passes each trial to the next console, so none always goes first.
                    consoles[0].fire(consoles[0].page, "resize", {"width": 1024, "height": 768}, wait=False)
                    time.sleep(0.2)
                if (coming := next_answer(reader, game, rng)) is None:
                    break
                seat, ask, answer = coming
                began, printed = time.perf_counter(), len(host.output)
                if seat == GM:
                    answer_as_gm(reader, game, consoles[0])
                else:
                    phones[seat].send(do="answer", form=ask, answer=answer)
                for console in consoles:
                    console.until(lambda console=console, began=began: console.patched_at > began, "the move")
                time.sleep(0.02)
                lines = [line.split("\t") for line in host.output[printed:] if line.startswith("update\t")]
                # Only a move that was timed once in each way is a fair comparison.
                if sorted(trial for _, trial, _ in lines) == sorted(LEFT_OUT):
                    for _, trial, took in lines:
                        times[trial].append(float(took))
            for console in consoles:
                console.close()
    best = mean(times["Every short cut"])
    print(f"Yardstick {yardstick():.0f} ms; {len(times['Every short cut'])} moves")
    for trial in LEFT_OUT:
        print(f"{trial:<40}{mean(times[trial]):>7.2f} ms{mean(times[trial]) / best - 1:>+8.0%}")


if __name__ == "__main__":
    main()
