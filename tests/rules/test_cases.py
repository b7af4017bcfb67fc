import json
from pathlib import Path

import msgspec
import pytest

from hardfall_rules import Circumstances, Dice, Event, Options, Rolls, Sheet, resolve

LINES = (Path(__file__).parent / "cases" / "rulings.jsonl").read_text("utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]


def essentials(ruling):
    """A ruling in its wire shape, without what may differ: its steps and its changes' order."""
    full = {"check": None, "damage": None, "modifier": 0, "tags": [], "steps": None} | ruling
    changes = sorted(ruling["changes"], key=lambda change: change["field"])
    return json.dumps(full | {"changes": changes, "steps": None}, sort_keys=True, indent=1)


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_a_recorded_case_gets_its_ruling(case):
    ruling = resolve(
        msgspec.convert(case["sheet"], Sheet),
        msgspec.convert(case["event"], Event),
        msgspec.convert(case.get("circumstances", {}), Circumstances),
        msgspec.convert(case.get("options", {}), Options),
        Dice(b"", msgspec.convert(case.get("rolls", {}), Rolls)),
    )
    assert essentials(msgspec.to_builtins(ruling)) == essentials(case["ruling"])
