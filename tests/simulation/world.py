"""The tabletop's own database: characters that every browser reads at once and writes slowly.

A write is not conditional, so it undoes whatever reached that character after its author read it.
The promise stops there, and `World.settle` keeps such interleavings out. The one that it lets
through is that of a takeover, where two tabletops write the same update.
"""

from collections import Counter
from datetime import UTC, datetime
from typing import NamedTuple

from msgspec.structs import replace

from hardfall_protocol import Update


class Future:
    done = False
    value = None

    def resolve(self, value=None):
        self.done, self.value = True, value


class Marker(NamedTuple):
    id: str
    revision: int
    undo: bool
    conditions: dict | None = None


class Character:
    def __init__(self, sheet):
        self.start = self.sheet = sheet
        self.markers = []
        self.hand_edits = Counter()


class Write(NamedTuple):
    character: Character
    values: dict
    markers: list | None
    #: The update that it is a part of, and the link that last said that this was the writer's.
    update: Update | None
    link: object
    landed: Future


class World:
    def __init__(self, random, tokens, *, late_writes):
        self.random = random
        self.now = datetime(2030, 1, 1, tzinfo=UTC)
        self.tokens = tokens
        #: Whether a tabletop may still write after the server has replaced it.
        self.late_writes = late_writes
        #: The id of a token that is gone.
        self.deleted = None
        self.in_flight = []
        #: For the audit: the updates that changed a pool, and those that did so late.
        self.written = {}
        self.late = set()

    def find(self, token):
        return None if token.id == self.deleted else self.tokens[token.id]

    def write(self, character, values, markers, update, link):
        self.in_flight.append(Write(character, values, markers, update, link, landed := Future()))
        return landed

    def land(self, write):
        self.in_flight = [other for other in self.in_flight if other is not write]
        character, update = write.character, write.update
        character.sheet = replace(character.sheet, **write.values)
        if write.markers is not None:
            character.markers = write.markers
        if update and write.values and write.markers:
            self.written[update.id, update.undo] = update
            if write.link.peer is None:
                self.late.add((update.id, update.undo))
        write.landed.resolve()

    def settle(self, character, update=None):
        """Lands the writes to a character that is about to be read, but for those of `update`."""
        for write in self.in_flight:
            if write.character is character and not _are_one(write.update, update):
                self.land(write)

    def dismiss(self, link):
        """The server is about to give up on a link."""
        if not self.late_writes:
            link.down.clear()
            for write in self.in_flight:
                if write.link is link:
                    self.land(write)

    def edit(self, character, pool, amount):
        self.settle(character)
        before = getattr(character.sheet, pool)
        after = max(0, before + amount)
        character.sheet = replace(character.sheet, **{pool: after})
        character.hand_edits[pool] += after - before


def _are_one(first, second):
    return first and second and (first.id, first.revision) == (second.id, second.revision)
