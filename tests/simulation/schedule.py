"""One evening at a table, in which a seed decides what happens and in what order."""

from contextlib import ExitStack, closing
from datetime import timedelta
from itertools import accumulate
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from hardfall_protocol import Configure, Decide, Report, Token, Undo
from hardfall_rules import Circumstances, Fell, Rescued, RoundPassed, Sheet, Struck
from tests.simulation.applier import fingerprint
from tests.simulation.audit import audit
from tests.simulation.client import Client
from tests.simulation.journals import MemoryJournal, SqliteJournal
from tests.simulation.server import Server
from tests.simulation.world import Character, World

#: One schedule in so many runs on the real journal, which waits for the disk.
SQLITE_EVERY = 200
STEPS = 400
STEPS_TO_CALM_DOWN = 5_000

SHEETS = [
    Sheet(stamina=60, wounds=80, max_wounds=80, acrobatics=8),
    Sheet(temp=5, stamina=18, wounds=23, max_wounds=23, acrobatics=4),
]
FALLS = [Fell(distance) for distance in (5, 10, 20, 20, 30, 30, 40, 40, 60, 700)]
EVENTS = [*FALLS, RoundPassed(), Rescued(), Struck("ranged")]
WEIGHTLESS = Circumstances(gravity=0)
DECISIONS = [
    *[{"decision": "approve"}] * 5,
    {"decision": "reject"},
    {"decision": "reroll"},
    {"decision": "amend", "sheet": {"cat_fall_ft": 10}},
    {"decision": "amend", "event": {"kind": "fell", "distance": 30}},
]


def run(seed):
    """Plays a schedule and audits it. Returns a count of the things that came up."""
    try:
        with ExitStack() as stack:
            disk = MemoryJournal()
            if seed % SQLITE_EVERY == 0:
                disk = SqliteJournal(Path(stack.enter_context(TemporaryDirectory()), "journal"))
            schedule = Schedule(Random(seed), stack.enter_context(closing(disk)))
            schedule.play()
            return audit(schedule)
    except Exception as error:
        error.add_note(f"Repeat it with: python -m tests.simulation --seed {seed} --schedules 1")
        raise


class Schedule:
    def __init__(self, random, disk):
        self.random = random
        linked, other = (Character(random.choice(SHEETS)) for _ in range(2))
        # Few markers are enough only while no write comes late, so a schedule has one or the other.
        self.markers_kept = random.choice([20, 20, 1])
        tokens = {"a": linked, "a's twin": linked, "b": other}
        self.world = World(random, tokens, late_writes=self.markers_kept > 1)
        self.server = Server(self.world, disk)
        self.veto_rate = random.choice([0, 0, 0.2])
        browser = {}
        seats = [("tabletop", browser), ("tabletop", browser), ("tabletop", {}), ("console", {})]
        self.clients = [self._open(*seat) for seat in random.sample(seats, random.randint(2, 3))]
        self.links = []
        self.reports = []
        #: The client, if any, whose browser does nothing for now.
        self.frozen = None
        self.write_speed = random.choice([1, 0.3, 0.05])

    def play(self):
        random = self.random
        usual = {
            self.report: 10, self.report_again: 2, self.decide: 10, self.undo: 5,
            self.edit: 4, self.heal: 3, self.restrain: 1, self.delete_token: 0.3,
            self.configure: 1, self.wait: 2,
            self.cut: 4, self.reload: 3, self.freeze: 2, self.crash: 2, self.fail_commit: 2,
        }  # fmt: skip
        # Each schedule has its own mix, so that rare things get to happen together.
        mix = [weight * random.choice([0, 1, 1, 3]) for weight in usual.values()]
        actions, weights = list(usual), list(accumulate([10, *mix[1:]]))
        pace = random.choice([0.1, 0.2, 0.3])
        for _ in range(STEPS):
            if random.random() < pace or not self.advance():
                random.choices(actions, cum_weights=weights)[0]()

        self.frozen, self.write_speed = None, 1
        for seat in range(len(self.clients)):
            if self.clients[seat].storage:  # Another tab may have left it there.
                self.reload(seat)
        assert any(not self.advance() for _ in range(STEPS_TO_CALM_DOWN)), "it never calms down"

    def advance(self):
        """Takes one of the steps that come by themselves, if there is any."""
        steps = [(self._commit, None)] if self.server.held else []
        for link in self.links:
            if link.up:
                steps.append((self.server.receive, link))
            elif link.is_cut:
                steps.append((self._drop, link))
        for client in self.clients:
            link = client.link
            if client is not self.frozen and (not link or link.down or link.is_cut):
                steps.append((self._attend, client))
        if self.world.in_flight and self.random.random() < self.write_speed:
            steps += [(self.world.land, write) for write in self.world.in_flight]
        if not steps:
            return self._resume()
        step, subject = steps[int(self.random.random() * len(steps))]
        step(subject)
        self._resume()
        return True

    def report(self):
        token = self.random.choice([t for t in self.world.tokens if t != self.world.deleted])
        report = Report(
            id=f"r{len(self.reports)}",
            token=Token(token, token),
            sheet=self.world.tokens[token].sheet,
            event=self.random.choice(EVENTS),
            circumstances=WEIGHTLESS,
            inferred=self.random.random() < 0.1,
        )
        self.reports.append(report)
        self._notice(report)

    def report_again(self):
        if self.reports:
            self._notice(self.random.choice(self.reports))

    def decide(self):
        client = self.random.choice(self.clients)
        if client.prompts:
            prompt = self.random.choice(list(client.prompts.values()))
            client.send(Decide(prompt.id, prompt.revision, **self.random.choice(DECISIONS)))

    def undo(self):
        if self.reports:
            self.random.choice(self.clients).send(Undo(self.random.choice(self.reports).id))

    def configure(self):
        approval = self.random.choice(["never", "always", "serious"])
        self.random.choice(self.clients).send(Configure({"approval": approval}))

    def edit(self):
        pool = self.random.choice(["temp", "stamina", "wounds"])
        self.world.edit(self._character(), pool, self.random.randint(-6, 6))

    def heal(self):
        """Makes a sheet what it was at first, so that an old basis matches again."""
        character = self._character()
        self.world.settle(character)
        for pool in ("temp", "stamina", "wounds"):
            lost = getattr(character.start, pool) - getattr(character.sheet, pool)
            self.world.edit(character, pool, lost)
        character.sheet = character.start

    def restrain(self):
        character = self._character()
        self.world.settle(character)
        character.sheet = replace(character.sheet, restrained=not character.sheet.restrained)

    def delete_token(self):
        self.world.deleted = self.world.deleted or self.random.choice(list(self.world.tokens))

    def wait(self):
        self.world.now += timedelta(days=7)

    def cut(self):
        if self.links:
            self.random.choice(self.links).cut(self.random)

    def reload(self, seat=None):
        seat = self.random.randrange(len(self.clients)) if seat is None else seat
        client = self.clients[seat]
        if client.link:
            client.disconnect()
        self.clients[seat] = self._open(client.role, client.storage)

    def freeze(self):
        self.frozen = None if self.frozen else self.random.choice(self.clients)

    def crash(self):
        self.server.crash(after_commit=self.random.random() < 0.5)

    def fail_commit(self):
        if self.server.held:
            self.server.fail_commit()

    def _open(self, role, storage):
        habits = {"markers_kept": self.markers_kept, "veto_rate": self.veto_rate}
        return Client(self.world, role, storage, **habits)

    def _character(self):
        return self.random.choice(list(self.world.tokens.values()))

    def _notice(self, report):
        sheet = self.world.tokens[report.token.id].sheet
        report = replace(report, sheet=sheet, basis=fingerprint(sheet))
        self.random.choice(self.clients).report(report)

    def _commit(self, _):
        self.server.commit()

    def _drop(self, link):
        self.links.remove(link)
        if link.peer:
            self.server.leave(link)

    def _attend(self, client):
        if not client.link:
            self.links.append(client.connect())
        elif not client.link.down:
            client.disconnect()
        else:
            client.receive()
            # Frames that arrive together may all be handled before any promise settles.
            while client.link and client.link.down and self.random.random() < 0.7:
                client.receive()

    def _resume(self):
        """Runs what was waiting in the browsers, and says whether that left anything to do."""
        for client in self.clients:
            if client.applier.queues and client is not self.frozen:
                client.applier.resume()
        return any(link.up for link in self.links) or bool(self.world.in_flight)
