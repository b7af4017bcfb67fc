"""Exporting a table, by the command and through the socket as the console does."""

import time
from collections.abc import Iterator
from pathlib import Path

from tests.benchmark import journals, processes
from tests.benchmark.load import drive, seated, table_names
from tests.benchmark.players import Tabletop, WrongAnswerError
from tests.benchmark.results import Row
from tests.benchmark.timing import alternate


def measure(quick: bool) -> Iterator[Row]:
    for rulings in (100, 2_000 if quick else 20_000):
        yield from _compare(rulings, quick)


def export(data: Path) -> processes.Cost:
    """Writes the first table's entries to `export.jsonl` in its data folder."""
    command = [processes.HARDFALL, "export", "--table", *table_names(1), "--data", data]
    return processes.cost(*command, output=data / "export.jsonl")


def _compare(rulings: int, quick: bool) -> Iterator[Row]:
    with processes.scratch() as data, processes.hardfall(journals.build(data, rulings)) as server:
        command, socket = alternate(
            quick, lambda: export(data), lambda: drive(_download(server, data / "export.jsonl"))
        )
    yield Row(f"`hardfall export` of {rulings:,} rulings", command.seconds, "s")
    yield Row("The same: most memory", command.megabytes, "MB")
    yield Row("The same through the socket", socket, "s")


async def _download(server: processes.Server, expected: Path) -> float:
    async with seated(server, Tabletop, table_names(1)) as [player]:
        texts, after, began = [], 0, time.perf_counter()
        while after is not None:
            piece, _ = await player.ask("exported", type="export", id="export", after=after)
            texts.append(piece["text"])
            after = piece["after"]
        seconds = time.perf_counter() - began
    _check_same("".join(texts), expected)
    return seconds


def _check_same(text: str, expected: Path) -> None:
    if text != expected.read_text(encoding="utf-8"):
        raise WrongAnswerError("The socket's export is not the command's.")
