"""An experiment running in the background, for a screen to look in on."""

import logging
import time
from threading import Event, Thread

from referee.engine.errors import Refusal
from referee.lab.bench import Experiment, check_experiment, findings_of, run_bench
from referee.lab.findings import Findings, Outcome

_log = logging.getLogger(__name__)


class Run:
    """Starts at once, unless the experiment is refused. Any thread may read it or stop it."""

    def __init__(self, experiment: Experiment) -> None:
        check_experiment(experiment)
        self.experiment = experiment
        self.trouble = ""
        """Why it ended early, if nobody stopped it."""
        self._outcomes: list[Outcome] = []
        self._stop = Event()
        self._started = time.monotonic()
        self._thread = Thread(target=self._work, name="bench", daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    @property
    def played(self) -> int:
        return len(self._outcomes)

    @property
    def seconds_left(self) -> float | None:
        """None until there is enough to go on."""
        if (played := self.played) < 10:
            return None
        return (time.monotonic() - self._started) * (self.experiment.games - played) / played

    def findings(self) -> Findings:
        """Of the games played so far."""
        return findings_of(self.experiment, list(self._outcomes))

    def stop(self) -> None:
        self._stop.set()

    def wait(self, seconds: float | None = None) -> None:
        self._thread.join(seconds)

    def _work(self) -> None:
        try:
            run_bench(
                self.experiment,
                progress=lambda outcomes: self._outcomes.append(outcomes[-1]),
                stopped=self._stop.is_set,
            )
        except Refusal as refusal:
            self.trouble = str(refusal)
        except Exception:
            _log.exception("The bench broke")
            self.trouble = "The bench broke down. The host's log says why."
