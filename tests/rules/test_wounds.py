import pytest

from hardfall_rules import Fell
from tests.rules.helpers import changed, mira, rule, summing_to


def hurt(damage, *, below_one_wound="wounded", **fields):
    """What changes, Prone aside, when `damage` goes straight to Wounds."""
    count = -(-damage // 6)
    fall = Fell(10 * count, check="unable")
    sheet = mira(prone=True, **fields)
    return changed(
        rule(sheet, fall, dice=summing_to(damage, count), below_one_wound=below_one_wound)
    )


def test_being_left_one_wound_brings_no_condition():
    assert hurt(22) == {"wounds": 1}


@pytest.mark.parametrize(
    ("damage", "toughness", "wounded"),
    [(19, 4, 1), (20, 4, 2), (39, 4, 2), (40, 4, 3), (40, None, 1), (10, 0, 3)],
)
def test_the_last_wound_is_kept_at_the_price_of_wounded(damage, toughness, wounded):
    changes = hurt(damage, wounds=10, max_wounds=50, toughness=toughness)
    assert changes == {"wounds": 1, "wounded": wounded}


def test_toughness_is_measured_against_the_whole_blow():
    assert hurt(20, temp=15, wounds=5)["wounded"] == 2


@pytest.mark.parametrize("wounded", [2, 3])
def test_wounded_stops_at_4_which_is_dying(wounded):
    changes = hurt(23, wounded=wounded)
    assert changes == {"wounds": 0, "wounded": 4, "unconscious": True, "dying": 1}


def test_the_dying_get_worse_and_die_at_6():
    assert hurt(3, wounds=0, dying=4) == {"dying": 5}
    assert hurt(3, wounds=0, dying=5) == {"dying": 6, "dead": True}


def test_the_dying_do_not_keep_a_last_wound():
    assert hurt(6, wounds=4, dying=1) == {"wounds": 0, "dying": 2}


def test_the_dying_get_no_worse_while_they_have_wounds_to_lose():
    assert hurt(3, wounds=4, dying=1) == {"wounds": 1}


def test_a_level_set_past_its_limit_is_not_lowered():
    assert hurt(3, wounds=0, dying=9) == {"dead": True}
    assert hurt(3, wounds=0, wounded=7) == {"unconscious": True, "dying": 1}


@pytest.mark.parametrize(("damage", "dead"), [(32, False), (33, True), (34, True)])
def test_remaining_plus_maximum_wounds_kills_whatever_the_stamina(damage, dead):
    assert hurt(damage, stamina=500, wounds=10).get("dead", False) is dead


def test_only_what_reaches_wounds_counts_toward_massive_damage():
    assert "dead" not in hurt(46, temp=1)


@pytest.mark.parametrize(
    ("option", "damage", "changes"),
    [
        ("wounded", 46, {"wounds": 0, "dead": True}),
        ("zero", 30, {"wounds": 0}),
        ("zero", 46, {"wounds": 0, "dead": True}),
        ("negative", 30, {"wounds": -7}),
        ("negative", 46, {"wounds": -23, "dead": True}),
    ],
)
def test_other_game_systems_keep_their_own_dying_rules(option, damage, changes):
    assert hurt(damage, below_one_wound=option) == changes


@pytest.mark.parametrize("option", ["wounded", "zero"])
@pytest.mark.parametrize("damage", [2, 40])
@pytest.mark.parametrize("wounds", [0, -4])
def test_wounds_already_below_the_floor_do_not_rise(option, damage, wounds):
    assert "wounds" not in hurt(damage, wounds=wounds, below_one_wound=option)


def test_negative_wounds_stay_within_the_sheet_s_bounds():
    assert hurt(6, wounds=-999_999, below_one_wound="negative")["wounds"] == -1_000_000
