"""Runs schedules of the fault simulation: `python -m tests.simulation --schedules 100000`."""

import argparse
import secrets
from collections import Counter

from tests.simulation.schedule import run


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.simulation")
    parser.add_argument("--schedules", type=int, default=10_000, help="how many to run")
    parser.add_argument("--seed", type=int, help="that of the first; the rest count up from it")
    arguments = parser.parse_args()
    first = secrets.randbelow(10**9) if arguments.seed is None else arguments.seed

    seen = Counter()
    for seed in range(first, first + arguments.schedules):
        seen.update(run(seed))
    print(f"The promise held in {arguments.schedules:,} schedules, from seed {first}.")
    for name, count in sorted(seen.items()):
        print(f"{count:>12,} {name}")


if __name__ == "__main__":
    main()
