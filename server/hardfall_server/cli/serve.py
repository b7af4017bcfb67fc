"""`hardfall serve`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from hardfall_server.cli.common import Data, PublicUrl


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")] = 8765,
    data: Data = None,
    max_rate: Annotated[
        int, typer.Option(min=0, help="Reports a second for each table; 0 lifts the limit.")
    ] = 1000,
    public_url: PublicUrl = None,
    tls_cert: Annotated[
        Path | None, typer.Option(help="A PEM certificate chain, for wss://.")
    ] = None,
    tls_key: Annotated[Path | None, typer.Option(help="That certificate's private key.")] = None,
    allow_plaintext: Annotated[
        bool,
        typer.Option(
            "--allow-plaintext",
            help="Listen beyond loopback without TLS, sending keys in the clear.",
        ),
    ] = False,
    log_json: Annotated[bool, typer.Option("--log-json", help="Log JSON lines.")] = False,
    log_level: Annotated[
        Literal["debug", "info", "warning", "error"], typer.Option(help="debug logs each ruling.")
    ] = "info",
) -> None:
    """Serve the tables, the console and the Foundry module."""
    import os

    from hardfall_server import addresses, launch, logs
    from hardfall_server.folder import DataFolder
    from hardfall_server.keys import given_key
    from hardfall_server.limits import Limits
    from hardfall_server.server import Settings

    logs.configure(log_level, as_json=log_json)
    tls = launch.tls_context(tls_cert, tls_key)
    if not tls and not allow_plaintext:
        launch.check_loopback(host)
    settings = Settings(
        folder=DataFolder(data),
        host=host,
        port=port,
        key=given_key(),
        tls=tls,
        public_url=public_url and addresses.check_public_url(public_url),
        limits=Limits(reports_per_second=max_rate, connections=launch.room_for_connections()),
    )
    # A service's output ends up in its logs, which must not hold the key.
    launch.run(settings, show_key=os.isatty(1) or not (log_json or settings.key))
