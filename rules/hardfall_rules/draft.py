"""What every rule is written with: the base of its events, and a ruling in the making."""

from msgspec import Struct

from .dice import Dice
from .ruling import Change, Check, Damage, Outcome, Ruling, Skill, Tag, Value, outcome_name
from .sheet import Circumstances, Options, Sheet


class Draft(Struct):
    """The facts of one event, and what has been ruled so far. `sheet` stays as it came."""

    sheet: Sheet
    circumstances: Circumstances
    options: Options
    dice: Dice

    check: Check | None = None
    damage: Damage | None = None
    changes: list[Change] = []
    modifier: int = 0
    tags: list[Tag] = []
    steps: list[str] = []

    def explain(self, step: str) -> None:
        """Add a step. One that gives away a pool's value must begin with that pool's name."""
        self.steps.append(step)

    def set(self, field: str, value: Value) -> None:
        """Give a field of the sheet its new value; at most once for each field."""
        before = getattr(self.sheet, field)
        if value != before:
            self.changes.append(Change(field, before, value))

    def roll(self, skill: Skill, bonus: int, dc: int) -> Check:
        """Roll the ruling's d20."""
        d20 = self.dice.d20()
        self.check = Check(skill, dc, d20, bonus, d20 + bonus)
        return self.check

    def explain_check(self, check: Check, outcome: Outcome) -> None:
        """Add the step that shows a check's arithmetic."""
        sign = "-" if check.bonus < 0 else "+"
        self.steps.append(
            f"{check.skill.title()} {check.d20} {sign} {abs(check.bonus)} = {check.total} "
            f"against DC {check.dc}: {outcome_name(outcome)}"
        )

    def no_check(self, why: str) -> Outcome:
        """End with nothing to roll."""
        self.explain(why)
        return "no_check"

    def refuse(self, why: str) -> Outcome:
        """End with the action forbidden."""
        self.explain(why)
        return "refused"

    def ruling(self, outcome: Outcome) -> Ruling:
        """The finished ruling."""
        return Ruling(
            outcome=outcome,
            check=self.check,
            damage=self.damage,
            changes=self.changes,
            modifier=self.modifier,
            tags=self.tags,
            steps=self.steps,
        )


class BaseEvent(Struct, frozen=True, tag_field="kind", forbid_unknown_fields=True):
    """Something that happened to a creature. Each kind of event carries its own rule."""

    def rule(self, draft: Draft) -> Outcome:
        """Write this event's consequences into `draft`."""
        raise NotImplementedError
