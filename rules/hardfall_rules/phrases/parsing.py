"""From a phrase to an event, or to a refusal that says why."""

import re
from typing import Any, NoReturn

import msgspec
from msgspec.structs import replace

from ..errors import RulesError
from ..freefall import Struck
from ..rulebook import Event
from ..sheet import Circumstances
from ..units import SPELLINGS
from .describing import describe_with
from .grammar import grammar
from .machine import END, Fact, advance, facts
from .mending import mend
from .words import Words, read_number

MAX_PHRASE_LENGTH = 500

_ORDINARY = Circumstances()
_CIRCUMSTANCES = frozenset(Circumstances.__struct_fields__)

_NEEDED = {
    "fell": "distance",
    "struck": "by",
    "attacked": "range",
    "stunt": "dc",
    "used_skill": "ability",
}
_QUESTIONS = {
    "kind": "say what happened",
    "distance": "say how far",
    "units": "say which unit: ft, m, yd or squares",
    "by": 'say by what: "a melee attack", "a ranged attack" or "a spell"',
    "range": "say whether the attack is melee or ranged",
    "dc": "give the DC",
    "ability": "say which ability the skill uses",
    "gravity": "give the gravity in g",
    "strength_mod": 'give the Strength modifier with its sign, as in "str +3"',
    "tumble": 'say "fell" or "maneuvered"',
    "floor": 'say "landed" or "collided"',
}
# Stand-ins for what is missing or wrong, so that a whole phrase can be offered.
_EXAMPLES = {
    "kind": "fell",
    "distance": 20,
    "units": "ft",
    "by": "ranged",
    "range": "melee",
    "dc": 15,
    "ability": "int",
    "gravity": 0.05,
    "gravity_modifier": -2,
    "strength_mod": 3,
}
_NUMBER_NAMES = {
    "distance": "a distance",
    "dc": "a DC",
    "gravity": "gravity",
    "gravity_modifier": "a gravity modifier",
    "strength_mod": "a Strength modifier",
}
_CONSTANTS = {"true": True, "false": False, "0": 0, "1": 1}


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
    readings = grammar().start
    for position, key in enumerate([*words.keys, END]):
        if not (readings := advance(readings, key, position)):
            _refuse(words)
    return _Meaning(words, facts(readings), []).phrase(circumstances)


def _refuse(words: Words) -> NoReturn:
    said, faults = mend(words)
    quoted = " or ".join(words.quote(start, stop) for start, stop in faults[:3])
    raise _Meaning(words, said, [f"cannot read {quoted}"]).error()


class _Meaning:
    """Gathers a phrase's facts into an event and circumstances, noting each problem on the way."""

    def __init__(self, words: Words, said: list[Fact], problems: list[str]) -> None:
        self.words = words
        self.problems = problems
        self.fields: dict[str, Any] = {}
        self.sources: dict[str, tuple[int, int]] = {}
        for fact in said:
            self.note(*fact)
        self.require("kind")
        if needed := _NEEDED.get(self.fields["kind"]):
            self.require(needed)
        if "distance" in self.sources:
            self.require("units")
        self.named = {name: self.fields.pop(name) for name in _CIRCUMSTANCES & self.fields.keys()}

    def note(self, name: str, text: str, start: int, stop: int) -> None:
        value = _CONSTANTS.get(text, text) if text else self.read(name, start)
        if name.endswith("?"):
            self.fields.setdefault(name[:-1], value)
        elif name == "doubt":
            self.ask(text)
        elif name not in self.sources:
            self.fields[name], self.sources[name] = value, (start, stop)
        elif value != self.fields[name] and not self.problems:
            first, second = self.words.quote(*self.sources[name]), self.words.quote(start, stop)
            self.problems.append(f"{second} contradicts {first}")

    def read(self, name: str, position: int) -> object:
        keys = self.words.keys
        if name == "units":
            return SPELLINGS[keys[position]]
        sign = ""
        if keys[position] in ("+", "-"):
            sign, position = keys[position], keys.index("NUMBER", position)
        number = read_number(sign + self.words.typed[position])
        if number is None:
            problem = "is ambiguous: write a number like 1200 or 1.2"
            return self.stand_in(name, (position, position + 1), problem)
        return number

    def require(self, name: str) -> None:
        if name not in self.fields:
            self.ask(name)

    def ask(self, name: str) -> None:
        self.problems.append(_QUESTIONS[name])
        if name in _EXAMPLES:
            self.fields.setdefault(name, _EXAMPLES[name])

    def stand_in(self, name: str, source: tuple[int, int], problem: str) -> object:
        self.problems.append(f"{self.words.quote(*source)} {problem}")
        return _EXAMPLES[name]

    def convert(self, fields: dict[str, Any], kind: Any) -> Any:
        try:
            return msgspec.convert(fields, kind)
        except msgspec.ValidationError as error:
            name = str(error).rpartition("$.")[2].rstrip("`")
            problem = f"is out of range: {_NUMBER_NAMES[name]} {_bound(str(error))}"
            fields[name] = self.stand_in(name, self.sources[name], problem)
            return self.convert(fields, kind)

    def phrase(self, circumstances: Circumstances) -> Phrase:
        event = self.convert(self.fields, Event)
        if self.named:
            checked = self.convert(self.named, Circumstances)
            circumstances = replace(circumstances, **{n: getattr(checked, n) for n in self.named})
        if self.problems:
            raise self.error()
        assumed = (
            isinstance(event, Struck) and event.by == "spell" and "has_mass" not in self.fields
        )
        return Phrase(event, circumstances, assumed)

    def error(self) -> PhraseError:
        self.convert(self.named, Circumstances)
        nearest = describe_with(self.convert(self.fields, Event), self.named)
        return PhraseError(f'{"; ".join(self.problems[:2])}. Try "{nearest}"')


def _bound(error: str) -> str:
    """msgspec's complaint about a number, in a GM's words."""
    match re.findall(r"([<>])= (-?\d+)", error):
        case [(">", "0")]:
            return "cannot be negative"
        case [(side, limit)]:
            return f"cannot be {'under' if side == '>' else 'over'} {int(limit):,}"
        case _:
            return "must be a whole number" if "`int`" in error else "cannot be that large"
