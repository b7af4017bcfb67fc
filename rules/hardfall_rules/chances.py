"""Exact odds, found by putting loaded dice through the rules themselves.

Trying every sum of 10,000d6 against every face of the d20 would take minutes. Three things
that hold for every rule, and that the tests check by brute force, cut it to a few dozen rulings:

- the d20 matters only through the outcome, so one face stands for all that share its outcome;
- more damage never undoes a consequence, so bisection finds the sums where they set in;
- the damage dealt is the dice's sum, or that divided and rounded.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import isqrt
from typing import NamedTuple

from msgspec import Struct

from .break_fall import Landed
from .dice import Dice
from .distribution import ways_at_most
from .rulebook import Event, resolve
from .ruling import Outcome, Ruling, apply
from .sheet import Circumstances, Options, Sheet


class Odds(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Probabilities, from 0 to 1, of each outcome and of how the creature ends up."""

    outcomes: dict[Outcome, float]
    prone: float
    dead: float
    spinning: float
    mean_damage: float
    wounds_damage: float
    landing: bool


class DamageBand(NamedTuple):
    """The chance that the damage dealt is from `low` to `high`, both included."""

    low: int
    high: int
    chance: float


def odds(sheet: Sheet, event: Event, circumstances: Circumstances, options: Options) -> Odds:
    """The odds of `event`, or of the landing if it leaves the creature in the air."""
    trials = _Trials(sheet, event, circumstances, options)
    runs = [(len(faces), run) for faces in trials.faces.values() for run in trials.runs(faces[0])]
    at_most = ways_at_most(trials.dice, {end for _, run in runs for end in (run.above, run.high)})

    def chance(consequence: str) -> float:
        ways = sum(
            faces * (at_most[run.high] - at_most[run.above])
            for faces, run in runs
            if getattr(run.fate, consequence)
        )
        return ways / trials.all_ways

    return Odds(
        outcomes={outcome: len(faces) / 20 for outcome, faces in trials.faces.items()},
        prone=chance("prone"),
        dead=chance("dead"),
        spinning=chance("spinning"),
        mean_damage=sum(len(f) * trials.mean_damage(f[0]) for f in trials.faces.values()) / 20,
        wounds_damage=chance("wounds_damage"),
        landing=trials.landing,
    )


def damage_bands(
    sheet: Sheet, event: Event, circumstances: Circumstances, options: Options, bands: int = 20
) -> list[DamageBand]:
    """The distribution of the damage dealt, in at most `bands` ranges; empty if none is dealt.

    The ranges are equally wide, but the first and last also take in the unlikely extremes.
    """
    trials = _Trials(sheet, event, circumstances, options)
    if not trials.dice:
        return []
    groups = trials.faces.values()

    def span(sums: Sequence[int]) -> tuple[int, int]:
        dealt = [trials.damage(f[0], total) for f in groups for total in (sums[0], sums[-1])]
        return min(dealt), max(dealt)

    # 5 x sqrt(dice) is about three standard deviations of their sum.
    tail = max(0, len(trials.sums) // 2 - 5 * (isqrt(trials.dice) + 1))
    low, high = span(trials.sums[tail : len(trials.sums) - tail])
    least, most = span(trials.sums)
    width = (high - low) // bands + 1
    edges = [least - 1, *range(low + width - 1, high, width), most]

    sums = {(f[0], edge): trials.highest_sum(f[0], edge) for f in groups for edge in edges}
    at_most = ways_at_most(trials.dice, sums.values())
    ways = {edge: sum(len(f) * at_most[sums[f[0], edge]] for f in groups) for edge in edges}
    return [
        DamageBand(above + 1, edge, (ways[edge] - ways[above]) / trials.all_ways)
        for above, edge in pairwise(edges)
    ]


class _Fate(NamedTuple):
    prone: bool
    dead: bool
    spinning: bool
    wounds_damage: bool


class _Run(NamedTuple):
    """The sums of the dice over `above` and up to `high`, which all end in `fate`."""

    above: int
    high: int
    fate: _Fate


class _LoadedDice(Dice):
    """Dice that come up as they are told: the rules ask no more of the d6s than their sum."""

    def __init__(self, face: int, total: int) -> None:
        self.face = face
        self.total = total
        self.asked_for = 0

    def d20(self) -> int:
        return self.face

    def d6s(self, count: int) -> list[int]:
        self.asked_for = count
        return [self.total]


class _Trials:
    """One event, ruled on again and again with different dice."""

    def __init__(
        self, sheet: Sheet, event: Event, circumstances: Circumstances, options: Options
    ) -> None:
        first = resolve(sheet, event, circumstances, options, _LoadedDice(1, 0))
        self.landing = first.outcome == "airborne"
        if self.landing:
            sheet, event = apply(sheet, first.changes), Landed()
        self._sheet = sheet
        self._facts = (sheet, event, circumstances, options)

        self.faces: dict[Outcome, list[int]] = {}
        for face in range(20, 0, -1):
            loaded = _LoadedDice(face, 0)
            self.faces.setdefault(resolve(*self._facts, loaded).outcome, []).append(face)
        self.dice = loaded.asked_for
        self.sums: Sequence[int] = range(self.dice, 6 * self.dice + 1)
        self.all_ways: int = 20 * 6**self.dice

    def ruling(self, face: int, total: int) -> Ruling:
        return resolve(*self._facts, _LoadedDice(face, total))

    def damage(self, face: int, total: int) -> int:
        damage = self.ruling(face, total).damage
        return damage.total if damage else 0

    def mean_damage(self, face: int) -> float:
        # Sums are symmetric about their mean and as often odd as even, so the two at each end
        # have the mean of them all, before halving and after.
        ends = [*self.sums[:2], *self.sums[-2:]]
        return sum(self.damage(face, total) for total in ends) / len(ends)

    def highest_sum(self, face: int, damage: int) -> int:
        """The highest sum of the dice that deals no more than `damage`."""
        within = bisect_right(self.sums, damage, key=lambda total: self.damage(face, total))
        return self.dice + within - 1

    def fate(self, face: int, total: int) -> _Fate:
        ruling = self.ruling(face, total)
        before, after = self._sheet, apply(self._sheet, ruling.changes)
        absorbed = before.temp - after.temp + before.stamina - after.stamina
        return _Fate(
            prone=after.prone,
            dead=after.dead,
            spinning=after.spin_dc is not None,
            wounds_damage=ruling.damage is not None and ruling.damage.total > absorbed,
        )

    def runs(self, face: int) -> Iterator[_Run]:
        """Every sum of the dice, in runs that end the same way."""
        sums, worst = self.sums, self.fate(face, self.sums[-1])
        while (fate := self.fate(face, sums[0])) != worst:
            length = bisect_right(sums, fate, key=lambda total: self.fate(face, total))
            yield _Run(sums[0] - 1, sums[length - 1], fate)
            sums = sums[length:]
        yield _Run(sums[0] - 1, sums[-1], worst)
