"""Rulings and odds as lines of text. They are ASCII, so that any pipe can carry them."""

from collections.abc import Sequence

import msgspec

from hardfall_rules import Change, DamageBand, Odds, Ruling
from hardfall_rules.ruling import outcome_name
from hardfall_server.cli.common import printable

BAR_WIDTH = 40
RISKS = ("Prone", "Wounds damage", "Dead", "Mean damage")

_encode = msgspec.json.Encoder().encode


def json_text(value: object) -> str:
    """`value` in its wire shape, on one line."""
    return _encode(value).decode()


def changes_text(changes: Sequence[Change]) -> str:
    """The changes on one line: `stamina 18 -> 4, prone false -> true`."""
    listed = [f"{c.field} {json_text(c.before)} -> {json_text(c.after)}" for c in changes]
    return printable(", ".join(listed)) or "none"


def ruling_lines(ruling: Ruling) -> list[str]:
    """A ruling's steps and changes, indented to stand under a heading."""
    steps = [f"  {printable(step)}" for step in ruling.steps]
    return [*steps, f"  Changes: {changes_text(ruling.changes)}"]


def percent(chance: float) -> str:
    """A chance that is never rounded to a certainty."""
    if 0 < chance < 0.001:
        return "<0.1%"
    if 0.999 < chance < 1:
        return ">99.9%"
    return f"{100 * chance:.1f}%"


def risks(odds: Odds) -> tuple[str, ...]:
    """The figures that `RISKS` names."""
    chances = (odds.prone, odds.wounds_damage, odds.dead)
    return (*map(percent, chances), f"{odds.mean_damage:.1f}")


def odds_lines(odds: Odds) -> list[str]:
    """The chance of each outcome, then of each harm that may come of it."""
    rows = [(outcome_name(name).capitalize(), percent(p)) for name, p in odds.outcomes.items()]
    if odds.mean_damage:
        rows += [("", ""), *zip(RISKS, risks(odds), strict=True)]
    if odds.spinning:
        rows += [("", ""), ("Spinning", percent(odds.spinning))]
    return [f"  {name:<17}{value:>8}".rstrip() for name, value in rows]


def chart_lines(bands: Sequence[DamageBand], bar: str) -> list[str]:
    """A bar of the character `bar` for each range of damage."""
    tallest = max(band.chance for band in bands)
    lines = []
    for low, high, chance in bands:
        damage = str(low) if low == high else f"{low}-{high}"
        length = round(BAR_WIDTH * chance / tallest)
        lines.append(f"  {damage:<17}{percent(chance):>8} {bar * length}".rstrip())
    return lines


def heights_lines(rows: Sequence[tuple[str, Odds]]) -> list[str]:
    """A table of the risks of falling from each height."""
    table = [("Height", RISKS), *((height, risks(odds)) for height, odds in rows)]
    return [f"{name:>12}" + "".join(f"{cell:>15}" for cell in cells) for name, cells in table]
