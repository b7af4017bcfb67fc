"""From a phrase to an event, or to a refusal that says why."""

import re
from typing import Any, get_args

import msgspec
from msgspec.structs import replace

from ..errors import RulesError
from ..rulebook import Event
from ..sheet import Circumstances
from ..units import SPELLINGS
from .describing import describe_with
from .grammar import grammar
from .machine import END, Fact, advance, facts
from .mending import mend
from .numbers import read_number, read_spelled
from .words import Words

MAX_PHRASE_LENGTH = 500

_ORDINARY = Circumstances()
_CIRCUMSTANCES = frozenset(Circumstances.__struct_fields__)
# msgspec keeps its plan for converting to a class, but makes a union's afresh each time.
_EVENTS = {event.__struct_config__.tag: event for event in get_args(Event)}
_CONSTANTS = {"true": True, "false": False, "0": 0, "1": 1}

_NEEDED = {
    "fell": "distance",
    "struck": "by",
    "attacked": "range",
    "stunt": "dc",
    "used_skill": "ability",
}
# For each missing field and each `doubt`: what to ask for, and stand-ins for the offered phrase.
QUESTIONS: dict[str, tuple[str, dict[str, object]]] = {
    "kind": ("say what happened", {"kind": "fell", "distance": 40}),
    "event": ("say what happened", {}),
    "distance": ("say how far", {"distance": 40}),
    "height": ("say how far the creature fell", {}),
    "failed": ('leave out how the check went, or say "without a check"', {}),
    "units": ("say which unit: ft, m, yd or squares", {}),
    "by": ('say by what: "a melee attack", "a ranged attack" or "a spell"', {"by": "ranged"}),
    "range": ("say whether the attack is melee or ranged", {"range": "melee"}),
    "aim": ("say whether the spell's attack is melee or ranged", {"attack": "ranged"}),
    "dc": ("give the DC", {"dc": 15}),
    "ability": ("say which ability the skill uses", {"ability": "int"}),
    "gravity": ("give the gravity in g", {"gravity": 0.05}),
    "score": ("give the Strength modifier, with its sign", {"strength_mod": 3}),
    "voice": ('say who was hit: "was hit by" or "attacked with"', {}),
    "tumble": ('say "fell" or "maneuvered"', {}),
    "floor": ('say "landed" or "collided"', {}),
    "sheet": ("leave out spins, conditions and feats: they are read from the sheet", {}),
}
_NUMBER_NAMES = {
    "distance": "a distance",
    "dc": "a DC",
    "gravity": "gravity",
    "gravity_modifier": "a gravity modifier",
    "strength_mod": "a Strength modifier",
}


class Phrase(msgspec.Struct, frozen=True):
    """What a phrase says. It is `inferred` if it has a spell whose mass had to be assumed."""

    event: Event
    circumstances: Circumstances
    inferred: bool = False


class PhraseError(RulesError):
    """A phrase that is not wholly understood: the words at fault, and the nearest phrase."""


def parse(text: str, circumstances: Circumstances = _ORDINARY) -> Phrase:
    """Read `text` in full, or raise `PhraseError`. Circumstances in it override those given."""
    if len(text) > MAX_PHRASE_LENGTH:
        raise PhraseError(f"a phrase has at most {MAX_PHRASE_LENGTH} characters, not {len(text):,}")
    words = Words(text)
    meaning = _Meaning(words)
    readings = grammar().start
    for position, key in enumerate([*words.keys, END]):
        if not (readings := advance(readings, key, position)):
            readings, faults = mend(words)
            quoted = " or ".join(words.quote(start, stop) for start, stop in faults[:3])
            meaning.problems.append(f"cannot read {quoted}")
            break
    return meaning.phrase(facts(readings), circumstances)


class _Meaning:
    """Turns facts into a `Phrase`. It carries on past a problem, to have a phrase to offer."""

    __slots__ = ("fields", "problems", "sources", "words")

    def __init__(self, words: Words) -> None:
        self.words = words
        self.problems: list[str] = []
        self.fields: dict[str, Any] = {}
        self.sources: dict[str, tuple[int, int]] = {}

    def phrase(self, said: list[Fact], circumstances: Circumstances) -> Phrase:
        fields = self.fields
        for name, text, start, stop in said:
            self.note(name, text, start, stop)
        if "kind" not in fields:
            self.ask("kind")
        if (needed := _NEEDED.get(fields["kind"])) and needed not in fields:
            self.ask(needed)
        if "distance" in self.sources and "units" not in fields:
            self.ask("units")

        named = {}
        if not _CIRCUMSTANCES.isdisjoint(fields):
            named = {name: fields.pop(name) for name in list(fields) if name in _CIRCUMSTANCES}
            self.convert(named, Circumstances)
            circumstances = replace(circumstances, **named)
        event = self.convert(fields, _EVENTS[fields["kind"]])
        if self.problems:
            raise PhraseError(
                f'{"; ".join(self.problems[:2])}. Try "{describe_with(event, named)}"'
            )
        return Phrase(
            event, circumstances, fields.get("by") == "spell" and "has_mass" not in fields
        )

    def note(self, name: str, text: str, start: int, stop: int) -> None:
        value = _CONSTANTS.get(text, text) if text else self.read(name, start, stop)
        if name[-1] == "?":
            self.fields.setdefault(name[:-1], value)
        elif name == "doubt":
            self.ask(text)
        elif name not in self.sources:
            self.fields[name], self.sources[name] = value, (start, stop)
        elif value != self.fields[name] and not self.problems:
            first, second = self.words.quote(*self.sources[name]), self.words.quote(start, stop)
            self.problems.append(f"{second} contradicts {first}")

    def read(self, name: str, start: int, stop: int) -> object:
        keys, key = self.words.keys, self.words.keys[start]
        if name == "units":
            return SPELLINGS[key]
        if key.islower():
            return read_spelled(keys[start:stop])
        position = keys.index("NUMBER", start) if key in ("+", "-") else start
        try:
            number = read_number(self.words.typed[position])
        except ValueError as error:
            self.problems.append(f"{self.words.quote(position, position + 1)} {error}")
            # Only a stand-in for the offered phrase.
            number = int(re.sub(r"\D", "", self.words.typed[position]))
        return -number if key == "-" else number

    def ask(self, topic: str) -> None:
        question, stand_ins = QUESTIONS[topic]
        self.problems.append(question)
        self.fields.update(stand_ins | self.fields)

    def convert(self, fields: dict[str, Any], kind: Any) -> Any:
        """`fields` as a struct, with each number that is out of its bounds moved within them."""
        while True:
            try:
                return msgspec.convert(fields, kind)
            except msgspec.ValidationError as error:
                name = str(error).rpartition("$.")[2].rstrip("`")
                rule, fields[name] = _bound(str(error), fields[name])
                words = self.words.quote(*self.sources[name])
                self.problems.append(f"{words} is out of range: {_NUMBER_NAMES[name]} {rule}")


def _bound(error: str, number: float) -> tuple[str, float]:
    """msgspec's complaint about `number` in a GM's words, and a number that would answer it."""
    match re.findall(r"([<>])= (-?\d+)", error):
        case [(">", "0")]:
            return "cannot be negative", -number
        case [(side, limit)]:
            return f"cannot be {'under' if side == '>' else 'over'} {int(limit):,}", int(limit)
    if abs(number) < 1e15:
        return "must be a whole number", round(number)
    return "cannot have so many digits", 1
