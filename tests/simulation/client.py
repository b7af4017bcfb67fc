"""`js-client/lib/client.js`, as far as delivery goes: one load of one page."""

from hardfall_protocol import Closed, Error, Hello, Ping, Pong, Prompt, Ruled, Update, Welcome
from tests.simulation.applier import Applier
from tests.simulation.network import Link
from tests.simulation.world import Future


class Client:
    def __init__(self, world, role, storage, *, markers_kept, veto_rate):
        self.world = world
        self.role = role
        #: Unanswered reports. It outlives a reload, and the tabs of one browser share it.
        self.storage = storage
        self.veto_rate = veto_rate
        self.applier = Applier(world, self, markers_kept)
        self.link = None
        self.online = False
        self.unanswered = dict(storage)
        self.prompts = {}
        self.owed = []
        self.pings = []
        self.replies = {}
        self.reruling = set()

    def connect(self):
        self.link = Link(Hello(1, role=self.role), instance=self)
        return self.link

    def disconnect(self):
        self.link.cut(self.world.random)
        self.link, self.online = None, False
        self.applier.waiting.clear()
        self.prompts.clear()
        for future in (*self.pings, *self.replies.values()):
            future.resolve()
        self.pings, self.replies = [], {}

    def report(self, report):
        if report.id not in self.unanswered:
            self.unanswered[report.id] = self.storage[report.id] = report
            self.send(report)

    def send(self, message):
        if self.online:
            self.link.to_server(message)
        return self.online

    def ping(self):
        self.pings.append(pong := Future())
        self.send(Ping("ping"))
        return pong

    def rerule(self, stale):
        self.reruling.add(stale.id)
        self.replies[stale.id] = reply = Future()
        self.send(stale)
        answer = yield reply
        self.reruling.discard(stale.id)
        return answer

    def acknowledge(self, applied):
        if not self.send(applied):
            self.owed.append(applied)

    def vetoes(self):
        return self.world.random.random() < self.veto_rate

    def receive(self):
        match message := self.link.down.popleft():
            case Pong():
                self.pings.pop(0).resolve(True)
            case Update() | Ruled() | Closed() | Prompt():
                self._track(message)
            case Welcome():
                self._welcomed()
            case Error(code="unavailable"):
                self.disconnect()
            case Error() if answer := self.replies.pop(message.id, None):
                answer.resolve(message)

    def _welcomed(self):
        self.online = True
        self.unanswered |= self.storage
        for message in (*self.owed, *self.unanswered.values()):
            self.send(message)
        self.owed = []

    def _track(self, message):
        if self.unanswered.pop(message.id, None):
            self.storage.pop(message.id, None)
        if answer := self.replies.pop(message.id, None):
            answer.resolve(message)
        is_awaited = message.id in self.reruling
        self.reruling.discard(message.id)
        if not isinstance(message, Update):
            self.applier.waiting.pop(message.id, None)
        elif not is_awaited:
            self.applier.receive(message)
        if isinstance(message, Prompt):
            self.prompts[message.id] = message
        else:
            self.prompts.pop(message.id, None)
