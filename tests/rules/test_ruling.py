import msgspec

from hardfall_rules import Change, Fell, Rescued, apply
from tests.rules.helpers import MIRA, mira, rule


def test_a_ruling_has_its_wire_shape():
    ruling = rule(MIRA, Fell(40), d20=6, dice=[3, 4, 2, 5])
    assert msgspec.to_builtins(ruling) == {
        "outcome": "failure",
        "check": {"skill": "acrobatics", "dc": 18, "d20": 6, "bonus": 8, "total": 14},
        "damage": {"dice": [3, 4, 2, 5], "total": 14},
        "changes": [
            {"field": "stamina", "from": 18, "to": 4},
            {"field": "prone", "from": False, "to": True},
        ],
        "steps": ruling.steps,
    }


def test_an_empty_ruling_still_lists_its_changes_and_steps():
    assert list(msgspec.to_builtins(rule(MIRA, Rescued()))) == ["outcome", "changes", "steps"]


def test_apply_changes_the_fields_named_and_no_others():
    changes = [Change("stamina", 18, 4), Change("prone", False, True)]
    assert apply(MIRA, changes) == mira(stamina=4, prone=True)
