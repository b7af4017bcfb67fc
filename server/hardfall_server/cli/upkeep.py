"""`hardfall backup` and `hardfall delete`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from hardfall_server.cli.common import Data
from hardfall_server.errors import HardfallError


def backup(
    target: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    data: Data = None,
) -> None:
    """Copy the journal and the keys, also beside a running server.

    The copy is a data folder: to restore it, serve with --data DIR.
    """
    import shutil

    from hardfall_server.folder import DataFolder
    from hardfall_server.journal import Reader

    source, copy = DataFolder(data), DataFolder(target)
    with closing(Reader(source.journal)) as reader:
        copy.create()
        if any(copy.path.iterdir()):
            raise HardfallError(f"{copy.path} is not empty. Give a new folder.")
        reader.copy_to(copy.journal)
    if source.keys.exists():
        shutil.copy(source.keys, copy.keys)
    print(f"Copied the journal and the keys to {copy.path}")


def delete(
    table: Annotated[str, typer.Option(metavar="NAME", help="The table to delete.")],
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    data: Data = None,
) -> None:
    """Delete one table's entries and its key for good. The server must be stopped."""
    from hardfall_server.folder import DataFolder
    from hardfall_server.journal import Reader, Writer
    from hardfall_server.keys import Keys

    folder = DataFolder(data)
    with closing(Reader(folder.journal)) as reader:
        if table not in reader.tables():
            raise HardfallError(f"There is no table {table}. `hardfall tables` lists them.")
    with folder.claim(), closing(Writer(folder.journal)) as writer:
        if not yes:
            typer.confirm(f"Delete all of {table}'s data?", abort=True)
        count = writer.delete(table)
        Keys(folder).revoke(table)
    print(f"Deleted {table}: {count:,} entries.")
