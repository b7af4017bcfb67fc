"""What the rules are told: the creature, its surroundings and the table's options."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from .units import Distance, plain

MAX_POOL = 1_000_000

Pool = Annotated[int, Meta(ge=-MAX_POOL, le=MAX_POOL)]
Maximum = Annotated[int, Meta(ge=0, le=MAX_POOL)]
Modifier = Annotated[int, Meta(ge=-1000, le=1000)]
Ranks = Annotated[float, Meta(ge=0, le=1000)]
Level = Annotated[int, Meta(ge=0, le=1000)]
DC = Annotated[int, Meta(ge=0, le=1000)]
# Wide enough for any DC once a Modifier and bracing are added to it.
SpinDC = Annotated[int, Meta(ge=-2000, le=2000)]
FallCheck = Literal["roll", "decline", "unable"]

POOLS = ("temp", "stamina", "wounds")
CONDITIONS = ("prone", "unconscious", "dead", "wounded", "dying", "spin_dc")
FALL_FIELDS = ("fall_ft", "fall_rounds", "fall_check")
CHANGEABLE = frozenset(POOLS + CONDITIONS + FALL_FIELDS)


class Sheet(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A creature as the tabletop has it now, with any spin or fall in progress."""

    temp: Pool = 0
    stamina: Pool = 0
    max_stamina: Maximum | None = None
    wounds: Pool | None = None
    max_wounds: Maximum | None = None
    toughness: Modifier | None = None

    acrobatics: Modifier = 0
    cat_fall_ft: Distance = 0
    slow_fall: bool = False

    freefall_ranks: Ranks = 0
    climb_ranks: Ranks = 0
    tumble_ranks: Ranks = 0
    dex_mod: Modifier = 0
    freefall_bonus: Modifier = 0
    concentration: Modifier = 0
    armor_check_penalty: Modifier = 0

    prone: bool = False
    unconscious: bool = False
    restrained: bool = False
    dead: bool = False
    stunned: Level = 0
    slowed: Level = 0
    wounded: Level = 0
    dying: Level = 0

    spin_dc: SpinDC | None = None
    fall_ft: Distance | None = None
    fall_rounds: Level = 0
    fall_check: FallCheck = "roll"

    def __post_init__(self) -> None:
        if self.cat_fall_ft:
            force_setattr(self, "cat_fall_ft", plain(self.cat_fall_ft))
        if self.fall_ft is not None:
            force_setattr(self, "fall_ft", plain(self.fall_ft))


class Circumstances(
    Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True
):
    """Where the creature is and how it moves. Only Freefall reads these."""

    gravity: Annotated[float, Meta(ge=0, le=1000)] = 1
    gravity_modifier: Modifier = 0
    braced: bool = False
    handhold: bool = False
    propulsion: bool = False
    climbing: bool = False
    acrobatic: bool = False

    def __post_init__(self) -> None:
        force_setattr(self, "gravity", plain(self.gravity))  # msgspec takes 1.0 for no default.


class Options(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A table's choices where the rules can be read more than one way."""

    natural_shifts: bool = True
    cat_fall_lowers_dc: bool = False
    cap_at_terminal_velocity: bool = False
    below_one_wound: Literal["wounded", "zero", "negative"] = "wounded"
    reflex_save_dc: DC = 15
