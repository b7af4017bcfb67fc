"""Where a replay keeps the reports that it may need again, so that memory does not grow."""

import sqlite3

import msgspec

from hardfall_protocol import Case, encode
from hardfall_server.errors import HardfallError

_decode = msgspec.json.Decoder(Case).decode


class Shelf:
    """A table's `Archive`, in a private file that SQLite makes if need be and removes."""

    def __init__(self) -> None:
        self._database = sqlite3.connect("")
        self._database.executescript(
            "PRAGMA journal_mode = OFF;"
            "CREATE TABLE cases (id TEXT, offered INTEGER, body BLOB);"
            "CREATE INDEX cases_by_id ON cases (id);"
        )

    def close(self) -> None:
        self._database.close()

    def put(self, case: Case) -> None:
        offered = case.revision if case.status == "update" else None
        # As text, because a revision that was edited by hand may not fit SQLite's integers.
        self._run("INSERT INTO cases VALUES (?, ?, ?)", case.id, str(offered), encode(case))

    def forget(self, report_id: str) -> None:
        self._run("DELETE FROM cases WHERE id = ?", report_id)

    def recall(self, report_id: str) -> Case | None:
        return self._latest("id = ?", report_id)

    def offered(self, report_id: str, revision: int) -> Case | None:
        return self._latest("id = ? AND offered = ?", report_id, revision)

    def _latest(self, where: str, *values: object) -> Case | None:
        rows = self._run(
            f"SELECT body FROM cases WHERE {where} ORDER BY rowid DESC LIMIT 1", *values
        )
        return _decode(rows[0][0]) if rows else None

    def _run(self, statement: str, *values: object) -> list[tuple[bytes]]:
        try:
            return self._database.execute(statement, values).fetchall()
        except sqlite3.OperationalError as error:
            raise HardfallError(f"a temporary file cannot be written: {error}") from error
