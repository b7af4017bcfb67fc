"""Whole commands, beside Python starting and importing the command-line library alone."""

import sys
from collections.abc import Iterator
from functools import partial
from statistics import median

from tests.benchmark.processes import HARDFALL, run
from tests.benchmark.results import Row
from tests.benchmark.timing import alternate

#: Each with the most times the floor that it may take.
COMMANDS = {("resolve", "fell 40 ft"): 2, ("--help",): 2, ("odds", "fell 40 ft"): None}


def measure(quick: bool) -> Iterator[Row]:
    commands = [(sys.executable, "-c", "import cyclopts"), *((HARDFALL, *c) for c in COMMANDS)]
    floor, *times = alternate(quick, *(partial(_typical, command) for command in commands))
    for (command, at_most), seconds in zip(COMMANDS.items(), times, strict=True):
        name = f"`hardfall {command[0]}`, whole process"
        yield Row(name, seconds, "s", (floor, "`import cyclopts`"), at_most=at_most)


def _typical(command: tuple[str, ...]) -> float:
    return median(run(*command) for _ in range(3))
