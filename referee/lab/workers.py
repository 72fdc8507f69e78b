"""Numbered jobs spread over every core, at a priority that leaves a live game alone.

The standard pools don't fit: `ProcessPoolExecutor` can't stop a running job, `Pool` waits for ever if a
worker is killed, and the workers of both outlive a host that is killed. These end when their pipe closes.
"""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Generator
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

from referee.engine.errors import Refusal

if TYPE_CHECKING:
    from multiprocessing.process import BaseProcess

Shared = TypeVar("Shared")
Result = TypeVar("Result")

_LOOK_FOR_A_STOP = 0.1
_WINDOWS_IDLE_PRIORITY = 0x40


def all_cores() -> int:
    """How many workers this device can run: none on a phone or tablet, whose apps are one process."""
    if sys.platform in ("android", "ios") or hasattr(sys, "getandroidapilevel"):
        return 0
    affinity = getattr(os, "sched_getaffinity", None)
    # Windows can't wait on many more pipes than this.
    return min(60, len(affinity(0)) if affinity else os.cpu_count() or 1)


def spread(
    job: Callable[[Shared, int], Result],
    shared: Shared,
    count: int,
    cores: int | None,
    stopped: Callable[[], bool],
) -> Generator[Result, None, None]:
    """`job(shared, n)` for each n below `count`, in order. Without workers, it runs in this thread."""
    workers: dict[Any, BaseProcess] = {}
    try:
        with suppress(OSError, ImportError):
            for _ in range(min(count, all_cores(), count if cores is None else cores)):
                pipe, process = _start(job, shared)
                workers[pipe] = process
        if workers:
            yield from _gather(list(workers), count, stopped)
            return
        for number in range(count):
            if stopped():
                return
            yield job(shared, number)
    finally:
        for pipe, process in workers.items():
            process.terminate()
            process.join()
            pipe.close()


def _start(job: Callable[[Shared, int], Result], shared: Shared) -> tuple[Any, "BaseProcess"]:
    # Never fork: the host has threads, sockets and an open database.
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    with theirs:
        process = context.Process(target=_work, args=(theirs, job, shared), daemon=True)
        process.start()
    if sys.platform != "win32" and process.pid:
        # From here, so that the worker's imports are polite too.
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, process.pid, 10)
    return ours, process


def _gather(pipes: list[Any], count: int, stopped: Callable[[], bool]) -> Generator[Any, None, None]:
    # A device without processes may lack this module too.
    from multiprocessing.connection import wait

    numbers, early, due = iter(range(count)), dict[int, Any](), 0

    def hand_out(pipe: Any) -> None:
        if (number := next(numbers, None)) is not None:
            pipe.send(number)

    try:
        # Two each, so that a worker never waits for its next job.
        for pipe in pipes * 2:
            hand_out(pipe)
        while due < count and not stopped():
            if due in early:
                yield early.pop(due)
                due += 1
                continue
            ready: list[Any] = wait(pipes, _LOOK_FOR_A_STOP)
            for pipe in ready:
                number, early[number] = pipe.recv()
                hand_out(pipe)
    except (EOFError, ConnectionError):
        raise Refusal("A worker was stopped from outside, perhaps for lack of memory.") from None


def _work(pipe: Any, job: Callable[[Shared, int], Result], shared: Shared) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetPriorityClass(ctypes.c_void_p(-1), _WINDOWS_IDLE_PRIORITY)
    with suppress(EOFError, ConnectionError):
        while True:
            number = pipe.recv()
            pipe.send((number, job(shared, number)))
