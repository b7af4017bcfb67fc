"""Dice that a seed fixes once and for all."""

from hashlib import shake_256
from typing import Annotated

from msgspec import Meta, Struct

from .errors import RulesError
from .units import MAX_FEET

MAX_DICE = MAX_FEET // 10


class Rolls(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Dice rolled by hand. They are used in order, and the seed supplies the rest."""

    d20: Annotated[int, Meta(ge=1, le=20)] | None = None
    dice: Annotated[list[Annotated[int, Meta(ge=1, le=6)]], Meta(max_length=MAX_DICE)] = []


class _Die:
    """Reads faces from SHAKE-256 of the die's name and the seed, one byte to a face."""

    def __init__(self, sides: int) -> None:
        self._name = b"hardfall d%d:" % sides
        self._faces = bytes(byte % sides + 1 for byte in range(256))
        # The bytes past the last full set of faces would favour the low ones.
        self._unfair = bytes(range(256 - 256 % sides, 256))

    def roll(self, seed: bytes, count: int) -> bytes:
        stream = shake_256(self._name + seed)
        length = count + count // 16 + 2
        while len(faces := stream.digest(length).translate(self._faces, self._unfair)) < count:
            length *= 2
        return faces[:count]


_D20 = _Die(20)
_D6 = _Die(6)
_NO_ROLLS = Rolls()


class Dice:
    """One report's dice. Asking again gives the same faces; asking for more keeps the first."""

    __slots__ = ("_rolls", "_seed")

    def __init__(self, seed: bytes, rolls: Rolls | None = None) -> None:
        if rolls is not None:
            _check_faces(rolls)
        self._seed = seed
        self._rolls = rolls or _NO_ROLLS

    def d20(self) -> int:
        """The check's die."""
        return self._rolls.d20 or _D20.roll(self._seed, 1)[0]

    def d6s(self, count: int) -> list[int]:
        """The first `count` damage dice."""
        by_hand = self._rolls.dice[:count]
        return [*by_hand, *_D6.roll(self._seed, count)[len(by_hand) :]]


def _check_faces(rolls: Rolls) -> None:
    # msgspec checks the bounds of what it decodes, but not of what Python code builds.
    if rolls.d20 is not None and not 1 <= rolls.d20 <= 20:
        raise RulesError(f"a d20 has no face {rolls.d20}")
    if strays := set(rolls.dice).difference(range(1, 7)):
        raise RulesError(f"a d6 has no face {min(strays)}")
