"""What the rules answer."""

from collections.abc import Iterable
from typing import Literal

import msgspec
from msgspec import Struct

from .sheet import Sheet

Outcome = Literal[
    "critical_success", "success", "failure", "critical_failure", "no_check", "airborne", "refused"
]
Skill = Literal["acrobatics", "freefall", "concentration"]
Tag = Literal["provokes", "spell_lost"]
Value = bool | int | float | str | None


class Check(Struct, frozen=True, forbid_unknown_fields=True):
    """A d20 rolled against a DC."""

    skill: Skill
    dc: int
    d20: int
    bonus: int
    total: int


class Damage(Struct, frozen=True, forbid_unknown_fields=True):
    """The d6s rolled, and the damage dealt after any halving."""

    dice: list[int]
    total: int


class Change(Struct, frozen=True, forbid_unknown_fields=True):
    """One field of the sheet, before and after the ruling."""

    field: str
    before: Value = msgspec.field(name="from")
    after: Value = msgspec.field(name="to")


class Ruling(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """What happens, what it changes on the sheet, and the steps that show why."""

    outcome: Outcome
    check: Check | None = None
    damage: Damage | None = None
    changes: list[Change]
    modifier: int = 0
    tags: list[Tag] = []
    steps: list[str]


def outcome_name(outcome: Outcome) -> str:
    """`critical_failure` as people write it."""
    return outcome.replace("_", " ")


def apply(sheet: Sheet, changes: Iterable[Change]) -> Sheet:
    """The sheet with a ruling's changes laid on it."""
    return msgspec.structs.replace(sheet, **{change.field: change.after for change in changes})
