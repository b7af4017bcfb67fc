"""`hardfall key`."""

import sys
from typing import Annotated

import typer

from hardfall_server.cli.common import Data, PublicUrl
from hardfall_server.errors import HardfallError


def key(
    table: Annotated[
        str | None, typer.Argument(help="Without one, the server's key, which opens every table.")
    ] = None,
    revoke: Annotated[
        bool, typer.Option("--revoke", help="Revoke the key, and end its connections.")
    ] = False,
    demo: Annotated[bool, typer.Option("--demo", help="Print the demo's link instead.")] = False,
    data: Data = None,
    public_url: PublicUrl = "http://127.0.0.1:8765/",
) -> None:
    """Print a key that opens one table alone, making it if need be."""
    from hardfall_server import addresses
    from hardfall_server.folder import DataFolder
    from hardfall_server.keys import Keys, given_key

    url = addresses.check_public_url(public_url or "")
    keys = Keys(DataFolder(data), given_key())
    if table is not None:
        addresses.check_table_name(table)
    if demo:
        if table or revoke:
            raise HardfallError("--demo takes neither a table nor --revoke.")
        print(addresses.demo_link(url, keys.demo_key()))
    elif not revoke:
        secret = keys.table_key(table) if table else keys.server_key()
        print(secret)
        if sys.stderr.isatty():  # Beside the key, not with it, so that scripts get the key alone.
            print(
                f"Paste into Foundry: {addresses.connection_string(url, secret, table)}",
                file=sys.stderr,
            )
    elif table:
        if not keys.revoke(table):
            raise HardfallError(f"The table {table} has no key.")
        print(f"The key of {table} is revoked.")
    elif given_key():
        raise HardfallError("HARDFALL_KEY sets the server's key. Change that, and restart.")
    else:
        keys.replace_server_key()
        print("The server's key is revoked. `hardfall key` prints the new one.")
