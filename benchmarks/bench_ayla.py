"""How long 1,000 four-player AYLA campaigns take on two cores, and the memory of each process.

python -m benchmarks.bench_ayla [GAMES]

The baseline plays a tenth as many in this process, with no workers.
"""

import multiprocessing
import sys
import time

import psutil

from referee.games.registry import game_named
from referee.lab.bench import Experiment, run_bench
from referee.lab.findings import Outcome

TARGET_SECONDS, TARGET_MB = 60, 300


def main() -> None:
    games = int(sys.argv[1]) if sys.argv[1:] else 1000
    habits = tuple(habit.name for habit in game_named("ayla").habits)
    memory: dict[int, int] = {}
    worked: dict[int, float] = {}

    def watch(outcomes: list[Outcome]) -> None:
        if len(outcomes) % 10 == 0 or len(outcomes) == games:
            for pid in (None, *(child.pid for child in multiprocessing.active_children())):
                process = psutil.Process(pid)
                memory[process.pid] = max(memory.get(process.pid, 0), process.memory_info().rss)
                worked[process.pid] = sum(process.cpu_times()[:2])

    start = time.perf_counter()
    findings = run_bench(Experiment("ayla", games, 4, habits=habits), cores=2, progress=watch)
    took = time.perf_counter() - start
    print(f"{findings.finished:,} of {games:,} finished, in a median of {findings.median_turns:g} turns")
    print(f"Two workers: {took:.1f} s (target {TARGET_SECONDS} s for 1,000)")
    print(f"Processor time, all processes: {sum(worked.values()):.1f} s")
    print(f"Largest process: {max(memory.values()) / 1e6:.0f} MB (target {TARGET_MB} MB)")

    few = max(1, games // 10)
    start = time.perf_counter()
    run_bench(Experiment("ayla", few, 4, habits=habits), cores=0)
    print(f"Baseline, no workers: {(time.perf_counter() - start) * games / few:.1f} s, scaled up from {few}")


if __name__ == "__main__":
    main()
