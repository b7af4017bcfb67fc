"""Group commit: nothing is said before it is on disk, and all tables share each sync."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Generic, TypeVar

from hardfall_server.errors import JournalError
from hardfall_server.journal import MAX_ROWS, Row, Writer

T = TypeVar("T")

#: How long a row that nobody waits for may wait for company.
LINGER_SECONDS = 0.01
#: So few rows are written sooner than a thread wakes, and nothing else is waiting for the loop.
INLINE_ROWS = 4


class Committer(Generic[T]):
    """Holds items back, in order, until their rows and all earlier ones are on disk."""

    def __init__(
        self,
        writer: Writer,
        on_written: Callable[[list[T]], None],
        on_lost: Callable[[list[T], JournalError], None],
    ) -> None:
        self._writer = writer
        self._on_written = on_written
        self._on_lost = on_lost
        self._thread = ThreadPoolExecutor(1, "journal")
        self._queue: list[tuple[Row | None, T]] = []
        self._task: asyncio.Task[None] | None = None
        self._linger: asyncio.TimerHandle | None = None
        self._disk = asyncio.Lock()

    def add(self, row: Row | None, item: T, *, urgent: bool) -> None:
        self._queue.append((row, item))
        if urgent:
            self.start()
        elif self._linger is None:
            self._linger = asyncio.get_running_loop().call_later(LINGER_SECONDS, self._lingered)

    def start(self) -> None:
        """Commits what is queued, along with all else that arrives in this turn of the loop."""
        if self._task is None:
            self._task = asyncio.create_task(self._drain())

    async def probe(self) -> None:
        """Raises `JournalError` unless the journal can be written now."""
        async with self._disk:
            await asyncio.get_running_loop().run_in_executor(self._thread, self._writer.probe)

    async def close(self) -> None:
        if self._linger:
            self._linger.cancel()
        self.start()
        assert self._task
        await self._task
        self._thread.shutdown()

    def _lingered(self) -> None:
        self._linger = None
        self.start()

    async def _drain(self) -> None:
        try:
            while self._queue:
                group, self._queue = self._queue[:MAX_ROWS], self._queue[MAX_ROWS:]
                try:
                    await self._write([row for row, _ in group if row])
                except JournalError as error:
                    # What was queued meanwhile builds on what was lost.
                    lost, self._queue = group + self._queue, []
                    self._on_lost([item for _, item in lost], error)
                else:
                    self._on_written([item for _, item in group])
        finally:
            self._task = None

    async def _write(self, rows: list[Row]) -> None:
        async with self._disk:
            if len(rows) > INLINE_ROWS:
                loop = asyncio.get_running_loop()
                await loop.run_in_executor(self._thread, self._writer.append, rows)
            elif rows:
                self._writer.append(rows)
