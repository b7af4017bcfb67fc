"""A whole ruling in the library, beside the `d20` package rolling the same dice and no more."""

import os
from collections.abc import Iterator
from functools import partial

import d20

import hardfall_rules as rules
from tests.benchmark.results import Row
from tests.benchmark.timing import alternate, calls_per_second

SHEET = rules.Sheet(stamina=18, wounds=23, max_wounds=23, acrobatics=8)


def measure(quick: bool) -> Iterator[Row]:
    for feet, times in [(40, 2), (600, 5)]:
        ours, theirs = _compare(feet, quick)
        name = f"Resolving a {feet} ft fall, steps included"
        against = (theirs, f"d20 rolling 1d20 and {feet // 10}d6")
        yield Row(name, ours, "/s", against, at_least=times)


def _compare(feet: int, quick: bool) -> list[float]:
    facts = (SHEET, rules.Fell(feet), rules.Circumstances(), rules.Options())
    check, damage = d20.parse("1d20"), d20.parse(f"{feet // 10}d6")  # Parsing is not counted.

    def resolve() -> rules.Ruling:
        return rules.resolve(*facts, rules.Dice(os.urandom(16)))

    def roll() -> tuple[int, int]:
        return d20.roll(check).total, d20.roll(damage).total

    ruling = resolve()
    assert len(ruling.damage.dice) == feet // 10
    assert ruling.steps
    return alternate(quick, *(partial(calls_per_second, work, quick) for work in (resolve, roll)))
