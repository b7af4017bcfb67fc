"""Break Fall, from Veilguard: how long a fall takes, and what the landing does.

"Ours" marks a reading where the rulebook is silent; docs/rules.md gives the reasons.
"""

from math import ceil

from msgspec.structs import force_setattr

from .draft import BaseEvent, Draft
from .ruling import Damage, Outcome, outcome_name
from .sheet import FallCheck, Sheet
from .units import Distance, Units, plain, rounded, to_feet
from .wounds import lose_wounds, require_wounds

FEET_PER_DIE = 10
FEET_PER_ROUND = 600
RESCUE_ABOVE_FEET = 50
CRITICAL_MARGIN = 10
WORST_TO_BEST: tuple[Outcome, ...] = ("critical_failure", "failure", "success", "critical_success")


class Fell(BaseEvent, frozen=True, tag="fell"):
    """A fall begins. With `delayed`, the GM grants a round for a rescue."""

    distance: Distance
    units: Units = "ft"
    check: FallCheck = "roll"
    delayed: bool = False

    def __post_init__(self) -> None:
        force_setattr(self, "distance", plain(self.distance))

    def rule(self, draft: Draft) -> Outcome:
        feet = in_feet(draft, self.distance, self.units)
        if draft.sheet.fall_ft is not None:
            return draft.refuse("Already in the air: that fall must end before another begins")
        if self.delayed and feet <= RESCUE_ABOVE_FEET:
            return draft.refuse(f"Only a fall of over {RESCUE_ABOVE_FEET} ft allows a rescue round")

        # The fall's first round passes at once, unless the GM grants it.
        rounds = ceil(feet / FEET_PER_ROUND) - (0 if self.delayed else 1)
        if rounds <= 0:
            return land(draft, feet, self.check)
        draft.explain(f"Falling {feet} ft, at up to {FEET_PER_ROUND} ft a round")
        if self.delayed:
            draft.explain("The GM grants a round for a rescue")
        draft.set("fall_ft", feet)
        draft.set("fall_check", self.check)
        return stay_airborne(draft, rounds)


class RoundPassed(BaseEvent, frozen=True, tag="round_passed"):
    """A round of the fall goes by."""

    def rule(self, draft: Draft) -> Outcome:
        if draft.sheet.fall_ft is not None and draft.sheet.fall_rounds > 1:
            return stay_airborne(draft, draft.sheet.fall_rounds - 1)
        return Landed().rule(draft)


class Landed(BaseEvent, frozen=True, tag="landed"):
    """The fall ends now. A distance or a check given here replaces the fall's own."""

    distance: Distance | None = None
    units: Units = "ft"
    check: FallCheck | None = None

    def __post_init__(self) -> None:
        if self.distance is not None:
            force_setattr(self, "distance", plain(self.distance))

    def rule(self, draft: Draft) -> Outcome:
        sheet = draft.sheet
        feet = None if self.distance is None else in_feet(draft, self.distance, self.units)
        if sheet.fall_ft is None:
            return draft.no_check("Not in the air: there is no fall to end")
        end_fall(draft)
        if feet is None:
            feet = rounded(sheet.fall_ft)
        return land(draft, feet, self.check or sheet.fall_check)


class Rescued(BaseEvent, frozen=True, tag="rescued"):
    """The creature is caught before it lands."""

    def rule(self, draft: Draft) -> Outcome:
        if draft.sheet.fall_ft is None:
            return draft.no_check("Not in the air: no rescue is needed")
        end_fall(draft)
        return draft.no_check("Rescued in mid-air: the fall ends with no harm done")


Event = Fell | RoundPassed | Landed | Rescued


def land(draft: Draft, feet: float, check: FallCheck) -> Outcome:
    """Hit the ground after `feet`."""
    sheet, options = draft.sheet, draft.options
    if sheet.slow_fall:
        return draft.no_check(f"Slow Fall: a fall of {feet} ft does no harm")
    if options.cap_at_terminal_velocity and feet > FEET_PER_ROUND:
        draft.explain(f"Terminal velocity: {feet} ft counts as {FEET_PER_ROUND} ft")
        feet = FEET_PER_ROUND

    # 1d6 for each full 10 ft, after Cat Fall.
    effective = feet
    if sheet.cat_fall_ft:
        effective = max(0, rounded(feet - sheet.cat_fall_ft))
        draft.explain(f"Cat Fall: {feet} ft less {sheet.cat_fall_ft} counts as {effective} ft")
    dice = int(effective // FEET_PER_DIE)
    if dice == 0:
        return draft.no_check(f"A fall of {effective} ft does no harm: it is under 10 ft")
    require_wounds(sheet)

    # The DC is 10, and 1 more for each full 5 ft.
    dc_feet = effective if options.cat_fall_lowers_dc else feet
    dc = 10 + int(dc_feet // 5)
    draft.explain(f"Break Fall: {dice}d6 for {effective} ft; DC 10 + {dc_feet}/5 = {dc}")

    if reason := why_no_check(sheet, check):
        draft.explain(f"{reason}: no Acrobatics check, which counts as a critical failure")
        outcome: Outcome = "critical_failure"
    else:
        outcome = roll_acrobatics(draft, dc)

    damage = roll_damage(draft, dice, halved=outcome == "critical_success")
    take_damage(draft, damage, outcome)
    return outcome


def why_no_check(sheet: Sheet, check: FallCheck) -> str | None:
    """What keeps the creature from trying to break its fall, if anything."""
    if sheet.unconscious:
        return "Unconscious"
    if sheet.dying:
        return "Dying"
    if sheet.stunned >= 4:
        return f"Stunned {sheet.stunned}"
    if sheet.slowed >= 4:
        return f"Slowed {sheet.slowed}"
    if sheet.restrained:
        return "Restrained"
    if check == "unable":
        return "Unable to try"
    if check == "decline":
        return "Chose not to try"
    return None


def roll_acrobatics(draft: Draft, dc: int) -> Outcome:
    """The check. Ours, from Pathfinder 2e: the critical margins and the natural 20 and 1."""
    check = draft.roll("acrobatics", draft.sheet.acrobatics, dc)
    outcome: Outcome
    if check.total >= dc + CRITICAL_MARGIN:
        outcome = "critical_success"
    elif check.total >= dc:
        outcome = "success"
    elif check.total > dc - CRITICAL_MARGIN:
        outcome = "failure"
    else:
        outcome = "critical_failure"
    draft.explain_check(check, outcome)

    if draft.options.natural_shifts:
        if check.d20 == 20 and outcome != "critical_success":
            outcome = WORST_TO_BEST[WORST_TO_BEST.index(outcome) + 1]
            draft.explain(f"A natural 20 is one step better: {outcome_name(outcome)}")
        elif check.d20 == 1 and outcome != "critical_failure":
            outcome = WORST_TO_BEST[WORST_TO_BEST.index(outcome) - 1]
            draft.explain(f"A natural 1 is one step worse: {outcome_name(outcome)}")
    return outcome


def roll_damage(draft: Draft, count: int, *, halved: bool) -> int:
    """Full damage, or half on a critical success (ours: rounded down)."""
    dice = draft.dice.d6s(count)
    total = sum(dice)
    step = f"Damage {count}d6 {dice} = {total}" if count <= 20 else f"Damage {count}d6 = {total}"
    if halved:
        total //= 2
        step += f", halved by the critical success to {total}"
    draft.explain(step)
    draft.damage = Damage(dice, total)
    return total


def take_damage(draft: Draft, damage: int, outcome: Outcome) -> None:
    """Stamina first, unless the check failed critically, then Wounds; and who ends up Prone."""
    # Ours: temporary hit points go before everything else.
    left = absorb(draft, "temp", draft.sheet.temp, damage)
    if outcome == "critical_failure":
        draft.explain("A critical failure bypasses Stamina")
    else:
        left = absorb(draft, "stamina", draft.sheet.stamina, left)
    if left:
        lose_wounds(draft, left, of_total=damage)

    if outcome in ("failure", "critical_failure"):
        draft.set("prone", True)
        draft.explain("Prone: the fall was not broken")
    elif left:
        draft.set("prone", True)
        draft.explain("Prone: the damage reached Wounds")
    else:
        draft.explain("Not knocked Prone: no damage reached Wounds")


def absorb(draft: Draft, pool: str, points: int, damage: int) -> int:
    """Spend a pool's `points` on `damage`, and return the damage that is left."""
    if points <= 0 or damage == 0:
        return damage
    taken = min(points, damage)
    draft.set(pool, points - taken)
    draft.explain(f"{pool.title()} {points} - {taken} = {points - taken}")
    return damage - taken


def in_feet(draft: Draft, distance: float, units: str) -> float:
    """The distance in feet, with a step if it had to be converted."""
    feet = to_feet(distance, units)
    if feet != distance:
        draft.explain(f"{distance} {units.strip()} counts as {feet} ft")
    return feet


def stay_airborne(draft: Draft, rounds: int) -> Outcome:
    """Keep falling for `rounds` more."""
    draft.set("fall_rounds", rounds)
    draft.explain(f"Still in the air: lands in {rounds} round{'s' if rounds > 1 else ''}")
    return "airborne"


def end_fall(draft: Draft) -> None:
    """Take the fall in progress off the sheet."""
    draft.set("fall_ft", None)
    draft.set("fall_rounds", 0)
    draft.set("fall_check", "roll")
