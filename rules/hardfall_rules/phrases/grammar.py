"""Puts the grammar together from its sentences, nouns and units, when it is first needed."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from ..units import SPELLINGS
from .machine import Grammar, words_in
from .nouns import NOUNS
from .numbers import NUMBER_WORDS
from .sentences import SENTENCES

_IRREGULAR_PAST = {
    "cast": "cast/casted", "choose": "chose/chosen", "come": "came", "cut": "cut",
    "do": "did/done", "fall": "fell/fallen", "forgo": "forwent", "go": "went/gone",
    "have": "has/had", "hit": "hit", "keep": "kept", "leap": "leapt/leaped", "make": "made",
    "rise": "rose/risen", "shoot": "shot", "spin": "spun", "strike": "struck", "swing": "swung",
    "take": "took/taken", "throw": "threw/thrown",
}  # fmt: skip

# A spell's name may not hold a hedge, nor a slip for one of the words that change the ruling.
_TELLING_WORDS = words_in("""massless physical touch melee ranged braced anchored climbing acrobatic
    handhold propulsion thrusters gravity microgravity weightless inflict""")
_HEDGES = words_in("""again almost barely before blocked countered deflected dodged except fake
    harmless if illusory immaterial incorporeal insubstantial intangible maybe mental nearly
    neither never none resisted then thrice times twice unless""")


@cache
def grammar() -> Grammar:
    return Grammar(_rules())


def may_name_a_spell(word: str) -> bool:
    """Whether `word` is new to the grammar, and no hedge or slip that would change the event."""
    return (
        word.replace("'", "").isalpha()
        and not word.isupper()  # A class of word, such as NUMBER.
        and word not in _vocabulary()
        and word not in _HEDGES
        and not word.endswith("n't")
        and respellings(word).isdisjoint(_TELLING_WORDS)
    )


def respellings(word: str) -> set[str]:
    """The grammar's words that are one slip of the finger away."""
    index = _spelling_index()
    return {known for variant in _with_a_letter_gone(word) for known in index.get(variant, ())}


@cache
def _rules() -> str:
    sentences = re.sub(r"\b([a-z]+)\*", lambda verb: _active_tenses(verb[1]), SENTENCES)
    lists: dict[str, Iterable[str]] = {
        **NUMBER_WORDS,
        "Unit": SPELLINGS,
        # Words that say nothing about the event by themselves can be part of a spell's name.
        "Noun": sorted(words_in(NOUNS) - words_in(sentences)),
    }
    listed = "".join(f"{name} = {' | '.join(words)}\n" for name, words in lists.items())
    return sentences + NOUNS + listed


def _active_tenses(verb: str) -> str:
    stem = verb.removesuffix("e")
    if re.fullmatch("[^aeiou]*[aeiou][^aeiouwy]", verb):
        stem += verb[-1]  # drop, dropped
    if verb.endswith("y"):
        present, past = f"{verb[:-1]}ies", f"{verb[:-1]}ied"
    else:
        present, past = verb + ("es" if verb.endswith(("o", "ss", "h")) else "s"), f"{stem}ed"
    # Only -ing may follow "was": "was attacked" does not mean "attacked".
    return f"({verb} | {present} | {_IRREGULAR_PAST.get(verb, past)} | [Be] {stem}ing)"


@cache
def _vocabulary() -> set[str]:
    return words_in(_rules())


@cache
def _spelling_index() -> dict[str, list[str]]:
    index = defaultdict(list)
    for word in _vocabulary():
        for variant in _with_a_letter_gone(word):
            index[variant].append(word)
    return index


def _with_a_letter_gone(word: str) -> set[str]:
    return {word[:gap] + word[gap + 1 :] for gap in range(len(word) + 1)}
