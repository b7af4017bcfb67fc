from math import comb

import icepool
import pytest

from hardfall_rules.distribution import ways_at_most


@pytest.mark.parametrize("dice", [1, 2, 3, 7, 20, 61])
def test_every_count_agrees_with_icepool(dice):
    die = dice @ icepool.d6
    totals = range(dice - 2, 6 * dice + 3)
    assert ways_at_most(dice, totals) == {total: die.quantity("<=", total) for total in totals}


def test_no_dice_sum_to_nothing_in_one_way():
    assert ways_at_most(0, [-1, 0]) == {-1: 0, 0: 1}


def test_a_thousand_dice_agree_with_inclusion_and_exclusion():
    terms = ((-1) ** k * comb(1000, k) * comb(3456 - 6 * k, 1000) for k in range(410))
    assert ways_at_most(1000, [3456]) == {3456: sum(terms)}


def test_exactly_half_the_rolls_of_the_most_dice_are_below_the_mean():
    assert 2 * ways_at_most(9999, [34_996])[34_996] == 6**9999
