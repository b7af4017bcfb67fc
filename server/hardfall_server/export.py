"""The export format: JSON Lines of a heading, a table's entries, and a line that ends it."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from hardfall_protocol import FORMAT, Entry, encode
from hardfall_server import __version__


class Heading(Struct, tag="export"):
    format: int
    version: str
    table: str


class End(Struct, tag="end"):
    """Shows that the file was not cut between two lines."""


def lines(
    table: str, entries: Iterable[Entry], *, first: bool = True, last: bool = True
) -> Iterator[bytes]:
    """An export, or the piece of one that has these entries."""
    if first:
        yield encode(Heading(FORMAT, __version__, table)) + b"\n"
    for entry in entries:
        yield encode(entry) + b"\n"
    if last:
        yield encode(End()) + b"\n"
