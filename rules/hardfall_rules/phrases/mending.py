"""Finds the words at fault in a refused phrase, and the nearest phrase without them."""

from .grammar import grammar, respellings
from .machine import END, Readings, advance
from .words import Words

_MAX_FAULTS = 8  # Past this many, the rest is given up as a whole.
_MAX_STRAYS = 3  # In a row, in the middle of a clause.


def mend(words: Words) -> tuple[Readings, list[tuple[int, int]]]:
    """The reading of the mended phrase, and where each run of faulty words starts and stops.

    A word that does not fit is respelled in `words`, or else stepped over if its clause then
    goes on, or else dropped together with the clause that it breaks off.
    """
    keys, faults = words.keys, set[int]()
    readings = whole = grammar().start
    position = whole_at = 0
    while position < len(keys) and len(faults) < _MAX_FAULTS:
        if onward := advance(readings, keys[position], position):
            readings, position = onward, position + 1
        elif respelled := _respell(readings, words.typed[position]):
            faults.add(position)
            keys[position] = respelled
        elif position == whole_at:
            faults.add(position)
            position += 1
        elif strays := _strays(readings, whole, keys[position + 1 :]):
            faults.update(range(position, position + strays))
            position += strays
        else:
            faults.update(range(whole_at, position))
            readings = whole
        if any(END in state.moves for state in readings):
            whole, whole_at = readings, position
    faults.update(range(whole_at, len(keys)))
    starts = sorted(fault for fault in faults if fault - 1 not in faults)
    stops = sorted(fault + 1 for fault in faults if fault + 1 not in faults)
    return advance(whole, END, whole_at), list(zip(starts, stops, strict=True))


def _respell(readings: Readings, word: str) -> str | None:
    if not 3 <= len(word) <= 20 or not word.isalpha():
        return None
    fitting = [known for known in respellings(word) if advance(readings, known, 0)]
    return min(fitting, key=lambda known: (known[0] != word[0], -len(known), known), default=None)


def _strays(readings: Readings, whole: Readings, following: list[str]) -> int:
    """How many words to step over for the clause to go on; 0 if another clause starts first."""
    for count, key in enumerate(following[:_MAX_STRAYS], 1):
        if advance(readings, key, 0):
            return count
        if advance(whole, key, 0):
            break
    return 0
