"""How much a ruling matters: whether a GM would want to see it before it is applied."""

from .break_fall import RESCUE_ABOVE_FEET, Fell
from .rulebook import Event
from .ruling import Outcome, Ruling, apply
from .sheet import Sheet
from .units import to_feet

# Any check is worse than none: even a critical success deals damage.
_SEVERITY: dict[Outcome, int] = {
    "no_check": 0,
    "refused": 0,
    "airborne": 1,
    "critical_success": 2,
    "success": 3,
    "failure": 4,
    "critical_failure": 5,
}


def reasons_to_ask(sheet: Sheet, event: Event, ruling: Ruling) -> list[str]:
    """Why `ruling` is serious: any of `kills`, `dying`, `no_wounds` and `long_fall`."""
    if not ruling.changes:
        return []
    after = apply(sheet, ruling.changes)
    reasons = []
    if after.dead:
        reasons.append("kills")
    if after.dying > sheet.dying:
        reasons.append("dying")
    if ruling.damage is not None and after.wounds is not None and after.wounds <= 0:
        reasons.append("no_wounds")
    if (
        isinstance(event, Fell)
        and not event.delayed
        and to_feet(event.distance, event.units) > RESCUE_ABOVE_FEET
    ):
        reasons.append("long_fall")
    return reasons


def is_worse(new: Ruling, old: Ruling) -> bool:
    """Whether `new` has a worse outcome for the creature than `old`."""
    return _SEVERITY[new.outcome] > _SEVERITY[old.outcome]
