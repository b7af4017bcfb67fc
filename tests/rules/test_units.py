import math

import pytest

from hardfall_rules import RulesError, to_feet


@pytest.mark.parametrize(
    ("spellings", "feet"),
    [
        (["ft", "ft.", " Feet ", "FOOT", "'", "\u2019", "pieds", "Fuß", "фт."], 3),
        (["m", "M.", "meters", "Metres", "mètres", "Metros"], 10),
        (["yd", "yds.", "Yards"], 9),
        (["sq", "sq.", "square", "Squares"], 15),
        (["km", "kilometres"], 10_000),
        (["mi", "miles"], 15_840),
    ],
)
def test_three_of_a_unit_in_any_usual_spelling(spellings, feet):
    assert {to_feet(3, units) for units in spellings} == {feet}


@pytest.mark.parametrize(
    ("distance", "units", "written"),
    [(40.0, "ft", "40"), (4.5, "m", "15"), (1, "m", "3.33"), (9.996, "ft", "10"), (0, "m", "0")],
)
def test_feet_are_rounded_to_a_hundredth_and_whole_ones_have_no_point(distance, units, written):
    assert str(to_feet(distance, units)) == written


@pytest.mark.parametrize("units", ["cubits", "", "sq ft", "ft\nm"])
def test_an_unknown_unit_is_named_on_one_line(units):
    with pytest.raises(RulesError, match="unknown unit") as caught:
        to_feet(1, units)
    assert repr(units) in str(caught.value)


def test_the_limit_applies_after_conversion():
    assert to_feet(30, "km") == 100_000
    with pytest.raises(RulesError, match=r"100,000 ft, not 30\.01 km"):
        to_feet(30.01, "km")


@pytest.mark.parametrize("distance", [-0.5, 100_000.01, math.nan, math.inf])
def test_what_is_no_distance_is_refused(distance):
    with pytest.raises(RulesError, match="a distance must be"):
        to_feet(distance, "ft")
