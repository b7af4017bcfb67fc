"""`js-client/lib/applier.js`, step by step. Each `await` there is a `yield` here."""

from collections import deque

from hardfall_protocol import Applied, Error, Failed, Stale, Update, encode
from hardfall_rules.sheet import POOLS
from tests.simulation.world import Future, Marker

MAX_RERULINGS = 25
GONE = "The token no longer exists."


class CannotApplyError(Exception):
    pass


def fingerprint(sheet):
    return encode(sheet).decode()


class Applier:
    def __init__(self, world, client, markers_kept):
        self.world = world
        self.client = client
        self.markers_kept = markers_kept
        self.waiting = {}
        self.queues = {}
        #: What the first run of each character's queue waits for.
        self.awaited = {}

    def receive(self, update):
        if (old := self.waiting.get(update.id)) and old.revision == update.revision:
            return
        self.waiting[update.id] = update
        if character := self.world.find(update.token):
            self.queues.setdefault(character, deque()).append(self._run(update))
        else:
            self._fail(update, GONE)

    def resume(self):
        """Lets every run go on until it has to wait."""
        for character, queue in self.queues.items():
            while queue and (awaited := self.awaited.get(character, _READY)).done:
                try:
                    self.awaited[character] = queue[0].send(awaited.value)
                except StopIteration:
                    queue.popleft()
                    self.awaited[character] = _READY

    def is_ours(self, update):
        return self.waiting.get(update.id) is update

    def confirm(self, update):
        return self.is_ours(update) and (yield self.client.ping()) and self.is_ours(update)

    def find_marker(self, character, update):
        return next((m for m in character.markers if (m.id, m.undo) == _key(update)), None)

    def has_moved_on(self, sheet, update):
        return update.basis != fingerprint(sheet) or any(
            getattr(sheet, change.field) != change.before for change in update.ruling.changes
        )

    def keep(self, markers):
        oldest = len(markers) - self.markers_kept
        return [m for index, m in enumerate(markers) if index > oldest or m.id in self.waiting]

    def _run(self, update):
        try:
            for _ in range(MAX_RERULINGS):
                stale = yield from self._apply(update)
                if not stale or not self.is_ours(update):
                    break
                answer = yield from self.client.rerule(stale)
                if isinstance(answer, Error):
                    raise CannotApplyError(answer.message)
                if not isinstance(answer, Update) or not self.is_ours(update):
                    break
                self.waiting[update.id] = update = answer
            else:
                raise CannotApplyError("The sheet kept changing.")
        except CannotApplyError as error:
            if self.is_ours(update):
                self._fail(update, str(error))
        if self.is_ours(update):
            del self.waiting[update.id]

    def _apply(self, update):
        if not (yield from self.confirm(update)):
            return None
        character, link = self.world.find(update.token), self.client.link
        if not character:
            raise CannotApplyError(GONE)
        self.world.settle(character, update)
        if any(marker.conditions for marker in character.markers):
            yield from self._finish(character, None, link)
            if not (yield from self.confirm(update)):
                return None
            self.world.settle(character, update)
        marker = self.find_marker(character, update)
        if not marker:
            sheet = character.sheet
            if self.has_moved_on(sheet, update):
                return Stale(update.id, update.revision, sheet, fingerprint(sheet))
            if self.client.vetoes():
                raise CannotApplyError("Vetoed.")
            values = {change.field: change.after for change in update.ruling.changes}
            pools = {pool: values.pop(pool) for pool in POOLS if pool in values}
            marker = Marker(update.id, update.revision, update.undo, values or None)
            markers = [*self.keep(character.markers), marker]
            yield self.world.write(character, pools, markers, update, link)
            if marker.conditions:
                yield from self._finish(character, update, link)
        self.client.acknowledge(Applied(update.id, marker.revision, marked=True))
        return None

    def _finish(self, character, update, link):
        self.world.settle(character, update)
        owed = {k: v for marker in character.markers for k, v in (marker.conditions or {}).items()}
        yield self.world.write(character, owed, None, update, link)
        self.world.settle(character, update)
        markers = [marker._replace(conditions=None) for marker in character.markers]
        yield self.world.write(character, {}, markers, update, link)

    def _fail(self, update, reason):
        del self.waiting[update.id]
        self.client.send(Failed(update.id, update.revision, reason))


def _key(update):
    return update.id, update.undo


_READY = Future()
_READY.resolve()
