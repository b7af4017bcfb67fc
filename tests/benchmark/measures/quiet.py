"""One table alone: report to update, beside the least that the disk and the socket allow."""

import os
import statistics
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from tests.benchmark import processes
from tests.benchmark.load import QUIET_SECONDS, one_table, quiet_count
from tests.benchmark.players import Player
from tests.benchmark.results import Row, shown
from tests.benchmark.timing import alternate

PAGE_BYTES = 4096


def measure(quick: bool) -> Iterator[Row]:
    with (
        processes.scratch() as data,
        processes.hardfall(data) as hardfall,
        processes.echo() as echo,
    ):
        for pause, name in [(QUIET_SECONDS, "One quiet table"), (0, "One table with no pauses")]:
            ours, trip, sync = alternate(
                quick,
                lambda pause=pause: one_table(hardfall, quick, pause=pause),
                lambda pause=pause: one_table(echo, quick, Player, pause),
                lambda pause=pause: disk_sync(data, quick, pause),
            )
            budget = f"a sync ({shown(sync, 's')}) + 3 echoes ({shown(trip, 's')})"
            yield Row(
                f"{name}, report to update, median",
                ours,
                "s",
                (sync + 3 * trip, budget),
                at_most=1 if pause else None,
            )


def disk_sync(folder: Path, quick: bool, pause: float) -> float:
    """The median time to put one page on disk, over an old one, as SQLite reuses its log."""
    waits = []
    with (folder / "sync").open("wb", buffering=0) as file:
        file.write(bytes(PAGE_BYTES * quiet_count(quick)))
        _sync(file.fileno())
        file.seek(0)
        for _ in range(quiet_count(quick)):
            page = os.urandom(PAGE_BYTES)
            time.sleep(pause)
            began = time.perf_counter()
            file.write(page)
            _sync(file.fileno())
            waits.append(time.perf_counter() - began)
    return statistics.median(waits)


def _sync(descriptor: int) -> None:
    """The call that the journal's settings come to on each system."""
    if sys.platform == "darwin":
        import fcntl

        fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    elif sys.platform == "linux":
        os.fdatasync(descriptor)
    else:
        os.fsync(descriptor)
