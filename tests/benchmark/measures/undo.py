"""Undo to update on a quiet table, for a ruling that has left the server's memory."""

import asyncio
import statistics
from collections.abc import Iterator
from typing import NamedTuple

from hardfall_rules.units import MAX_FEET
from tests.benchmark import processes, workload
from tests.benchmark.load import QUIET_SECONDS, drive, seated
from tests.benchmark.players import Tabletop, WrongAnswerError
from tests.benchmark.results import Row
from tests.benchmark.timing import alternate

UNDOS = 10


class Waits(NamedTuple):
    ruling: float
    undo: float


def measure(quick: bool) -> Iterator[Row]:
    heights = [40, MAX_FEET]
    with processes.scratch() as data, processes.hardfall(data) as server:
        waits = alternate(quick, *(lambda h=h: drive(_undo(server, h)) for h in heights))
    for feet, wait in zip(heights, waits, strict=True):
        yield Row(f"Undoing a {feet:,} ft fall", wait.undo, "s", (wait.ruling, "ruling on it"))


async def _undo(server: processes.Server, feet: int) -> Waits:
    sample = workload.landing(feet)
    rulings, undos = [], []
    async with seated(server, Tabletop, ["undo"]) as [player]:
        for _ in range(UNDOS):
            report_id = workload.new_id()
            await asyncio.sleep(QUIET_SECONDS)
            rulings.append(await player.report(report_id, sample))
            player.applied(report_id)
            await asyncio.sleep(QUIET_SECONDS)
            update, seconds = await player.ask("update", type="undo", id=report_id)
            if not (update.get("undo") and update["ruling"]["changes"]):
                raise WrongAnswerError(update)
            undos.append(seconds)
            player.applied(report_id, update["revision"])
    return Waits(statistics.median(rulings), statistics.median(undos))
