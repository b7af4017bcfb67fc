import pytest

from hardfall_rules import Change, DamageBand, Ruling
from hardfall_server.cli.render import chart_lines, percent, ruling_lines


@pytest.mark.parametrize(
    ("chance", "text"),
    [(0, "0.0%"), (1e-9, "<0.1%"), (0.4986, "49.9%"), (1 - 1e-9, ">99.9%"), (1, "100.0%")],
)
def test_only_a_certainty_is_shown_as_one(chance, text):
    assert percent(chance) == text


def test_a_ruling_read_from_a_file_cannot_drive_the_terminal():
    ruling = Ruling(outcome="no_check", changes=[Change("\x1b[2J", None, 1)], steps=["a\rb"])
    assert ruling_lines(ruling) == [r"  a\rb", r"  Changes: \x1b[2J null -> 1"]


def test_bars_are_in_proportion_to_their_chances():
    lines = chart_lines([DamageBand(1, 1, 0.2), DamageBand(2, 3, 0.8)], "#")
    assert [line.split() for line in lines] == [
        ["1", "20.0%", "#" * 10],
        ["2-3", "80.0%", "#" * 40],
    ]
