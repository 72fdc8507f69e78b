"""Where the host's processor time goes when a move is sent to 8 phones and the console.

python -m benchmarks.move_profile

It plays the moves of `benchmarks.load table`, with a timer round each part of the work. The baseline is the
host's whole processor time from one move to the next.
"""

import json
import threading
import time
from collections import Counter
from collections.abc import Callable
from pkgutil import resolve_name
from statistics import mean

from benchmarks.load import ACTIONS, TABLES, Group
from benchmarks.rig import a_host, yardstick
from tests.support.hosting import PATIENT

PLAYING, REST, WHOLE = "Playing the move and saving it", "HTTP, sockets and threads", "All (baseline)"
PARTS = {
    PLAYING: ["referee.table.table:Table.submit"],
    "Each viewer's screen": ["referee.table.table:Table.screen"],
    "The map": ["referee.screens.map_layers:_Layers.__init__", "referee.screens.map_layers:draw_marks"],
    "The phones' HTML": ["referee.phones.canvas:Canvas.draw", "referee.phones.stream:Stream._difference"],
    "Building the console's controls": [
        "referee.console.app:App._build",
        "referee.console.guard:Guard.painted",
    ],
    "Flet compares and packs them": ["flet:Page.update"],
}


def time_parts() -> None:
    """Runs in the host. As each move begins, it prints what the last one took."""
    spent, inner = Counter({WHOLE: -time.process_time()}), threading.local()

    def timed(part: str, work: Callable[..., object]) -> Callable[..., object]:
        def run(*arguments: object, **options: object) -> object:
            if part == PLAYING:
                spent[WHOLE] += time.process_time()
                print(f"move\t{json.dumps(spent)}", flush=True)
                spent.clear()
                spent[WHOLE] = -time.process_time()
            outer, inner.seconds, began = getattr(inner, "seconds", 0), 0, time.thread_time()
            try:
                return work(*arguments, **options)
            finally:
                took = time.thread_time() - began
                spent[part] += took - inner.seconds
                inner.seconds = outer + took

        return run

    for part, names in PARTS.items():
        for name in names:
            owner, _, attribute = name.replace(":", ".").rpartition(".")
            setattr(resolve_name(owner), attribute, timed(part, resolve_name(name)))


def main() -> None:
    moves = []
    with a_host() as host, host.table() as reader:
        host.prelude = f"{PATIENT}\nfrom benchmarks.move_profile import time_parts; time_parts()"
        host.start()
        for rules, players in TABLES.items():
            group = Group(host, reader, rules, players, 0, console=True)
            game = None
            for _ in range(ACTIONS):
                printed, timed = len(host.output), len(group.times)
                group.move()
                time.sleep(0.02)
                # What came before a game's first move was the opening of its pages.
                if game == group.game:
                    moves += [json.loads(line[5:]) for line in host.output[printed:] if line[:5] == "move\t"]
                game = group.game if len(group.times) > timed else None
            group.leave()
    for move in moves:
        move[REST] = 2 * move[WHOLE] - sum(move.values())
    moves.sort(key=lambda move: move[WHOLE])
    middle, slowest = moves[len(moves) // 4 : -len(moves) // 4], moves[-len(moves) // 10 :]
    print(f"Yardstick {yardstick():.0f} ms; {len(moves)} moves")
    print(f"{'Milliseconds':<34}{'The middle half':>16}{'The slowest tenth':>20}")
    for part in (*PARTS, REST, WHOLE):
        usual, slow = (1000 * mean(move.get(part, 0) for move in some) for some in (middle, slowest))
        print(f"{part:<34}{usual:>16.1f}{slow:>20.1f}")


if __name__ == "__main__":
    main()
