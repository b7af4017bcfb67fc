"""The list of rules, and the one way into them."""

from . import break_fall, freefall
from .dice import Dice
from .draft import Draft
from .ruling import Ruling
from .sheet import Circumstances, Options, Sheet

# To add a rule, list its events here.
Event = break_fall.Event | freefall.Event


def resolve(
    sheet: Sheet, event: Event, circumstances: Circumstances, options: Options, dice: Dice
) -> Ruling:
    """Rule on one event. The same arguments always give the same ruling."""
    draft = Draft(sheet, circumstances, options, dice)
    if sheet.dead:
        return draft.ruling(draft.no_check("Already dead: nothing changes"))
    return draft.ruling(event.rule(draft))
