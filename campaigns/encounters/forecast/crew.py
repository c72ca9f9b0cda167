"""A server process's few low-priority workers, started on demand and stopped when idle."""

import atexit
import json
import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from queue import Queue

from django.conf import settings

from campaigns.encounters.forecast.worker import countdown
from rules.forecast import Setup, Simulator, Tally
from rules.registry import system

WORKERS = min(2, os.cpu_count() or 1)
FIRST_SLICE = 0.08
SLICE = 0.6
# A fight cannot be cut short, so a larger one could keep a server's thread for seconds.
MOST_IN_THE_SERVER = 20
MOST_DEALT = 2000
LONGEST_SILENCE = 30
IDLE_SECONDS = 600
_SETTINGS = {"PYTHONUTF8": "1", "PYDANTIC_DISABLE_PLUGINS": "__all__"}


class WorkerError(Exception):
    """A worker ended or hung. Its traceback, if any, is on the server's standard error."""


class _Worker:
    def __init__(self, game: str) -> None:
        root = str(Path(__file__).parents[3])
        paths = [root, *filter(None, [os.environ.get("PYTHONPATH")])]
        module = f"{__package__}.worker"
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", module, game, *map(str, settings.LOCALE_PATHS)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | _SETTINGS | {"PYTHONPATH": os.pathsep.join(paths)},
            encoding="utf-8",
        )

    def send(self, order: dict[str, object]) -> None:
        assert self.process.stdin
        with suppress(OSError):  # a worker that has ended is found out by `receive`
            print(json.dumps(order), file=self.process.stdin, flush=True)

    def receive(self) -> Tally:
        assert self.process.stdout
        line = self.process.stdout.readline()
        if not line.endswith("\n"):
            raise WorkerError
        return Tally.model_validate_json(line)

    def stop(self) -> None:
        with suppress(OSError), self.process:
            self.process.kill()


class Crew:
    def __init__(self) -> None:
        self._workers: list[_Worker] = []
        self._timer: threading.Timer | None = None
        # A queue wakes its waiters in turn; with a lock, one forecast could starve the others.
        self._baton: Queue[None] = Queue()
        self._baton.put(None)

    def warm_up(self, game: str) -> None:
        """Start the workers ahead of need, unless they are at work."""
        if not self._baton.empty():
            self._play(game, [])

    def play(self, setup: Setup, seed: int, fights: int) -> Iterator[Tally]:
        """Yield the running tally after each slice. Forecasts take turns between slices.

        The first slice is played here, so that the first estimate waits for no worker to start.
        """
        self.warm_up(setup.system)
        tally, left = Tally(), range(fights)
        if len(setup.combatants) <= MOST_IN_THE_SERVER:
            simulator = Simulator(system(setup.system), setup, seed)
            tally = simulator.play_while(countdown(FIRST_SLICE), left)
            yield tally
        yield from self._share_out(setup, seed, left[tally.played :], tally)

    def _share_out(self, setup: Setup, seed: int, fights: range, tally: Tally) -> Iterator[Tally]:
        """What is left is dealt again for each slice, so that the workers finish together."""
        order = {"setup": setup.model_dump_json(), "seed": seed}
        undealt, left = iter(fights), list[int]()
        while left := [*left, *islice(undealt, MOST_DEALT - len(left))]:
            shares = [left[first::WORKERS] for first in range(min(WORKERS, len(left)))]
            timed = order | {"seconds": SLICE if tally.played else FIRST_SLICE}
            parts = self._play(setup.system, [timed | {"fights": share} for share in shares])
            left = []
            for share, part in zip(shares, parts, strict=True):
                left += share[part.played :]
                tally.add(part)
            yield tally

    def _play(self, game: str, orders: list[dict[str, object]]) -> list[Tally]:
        self._baton.get()
        try:
            self._stop_in(LONGEST_SILENCE)
            if not self._workers or any(one.process.poll() is not None for one in self._workers):
                self.stop()
                self._workers = [_Worker(game) for _ in range(WORKERS)]
            busy = self._workers[: len(orders)]
            for worker, order in zip(busy, orders, strict=True):
                worker.send(order)
            return [worker.receive() for worker in busy]
        except BaseException:
            self.stop()  # an unread reply would be taken for that of the next order
            raise
        finally:
            self._stop_in(IDLE_SECONDS)
            self._baton.put(None)

    def _stop_in(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = threading.Timer(seconds, self._kill)
        self._timer.daemon = True
        self._timer.start()

    def _kill(self) -> None:
        for worker in self._workers:
            worker.process.kill()
            worker.process.wait()

    def stop(self) -> None:
        workers, self._workers = self._workers, []
        for worker in workers:
            worker.stop()


crew = Crew()
atexit.register(crew.stop)
