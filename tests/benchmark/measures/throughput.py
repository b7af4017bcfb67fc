"""Rulings a second from one process, beside boardgame.io and a bare echo."""

from collections.abc import Iterator

from tests.benchmark import processes, workload
from tests.benchmark.load import TABLES, flat_out
from tests.benchmark.players import Mover, Player, Tabletop
from tests.benchmark.results import Row
from tests.benchmark.timing import alternate

#: Operations before any count. Node's compiler takes some thousands to reach its full speed.
WARM_UP = 15_000


def measure(quick: bool) -> Iterator[Row]:
    mixed, falls = workload.mixed(), workload.falls()
    with (
        processes.scratch() as data,
        processes.hardfall(data) as hardfall,
        processes.boardgame() as boardgame,
        processes.forgetful() as forgetful,
        processes.echo() as echo,
    ):
        contenders = [
            lambda: flat_out(hardfall, Tabletop, mixed, quick),
            lambda: flat_out(hardfall, Tabletop, falls, quick),
            lambda: flat_out(boardgame, Mover, falls, quick),
            lambda: flat_out(forgetful, Tabletop, mixed, quick),
            lambda: flat_out(echo, Player, mixed, quick),
        ]
        for contender in contenders:
            done = 0
            while done < WARM_UP:
                done += contender().done
        ours, alike, theirs, bound, ceiling = alternate(quick, *contenders)
    peer, others = (theirs.per_second, "boardgame.io"), [(bound, "no journal"), (ceiling, "echo")]
    yield Row(f"Rulings a second, {TABLES} tables", ours.per_second, "/s", peer, at_least=2)
    for other, name in others:
        yield Row("The same", ours.per_second, "/s", (other.per_second, name))
    yield Row("The same with falls alone, as the peer has", alike.per_second, "/s", peer)
    for other, name in [(theirs, "boardgame.io"), *others]:
        yield Row("The server's CPU time for each", ours.server_cpu, "s", (other.server_cpu, name))
    yield Row("The load's CPU time for each", ours.load_cpu, "s", (theirs.load_cpu, "boardgame.io"))
