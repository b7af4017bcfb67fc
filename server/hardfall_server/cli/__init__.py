"""The `hardfall` command. Each subcommand imports what it needs when it runs, to start quickly."""

import io
import sys
from collections.abc import Callable
from typing import Annotated, NoReturn

import typer

from hardfall_server import __version__
from hardfall_server.cli.common import printable
from hardfall_server.cli.export import export, tables
from hardfall_server.cli.key import key
from hardfall_server.cli.odds import odds
from hardfall_server.cli.replay import replay
from hardfall_server.cli.resolve import resolve
from hardfall_server.cli.serve import serve
from hardfall_server.cli.upkeep import backup, delete
from hardfall_server.errors import HardfallError

COMMANDS: list[Callable[..., None]] = [
    serve,
    resolve,
    odds,
    key,
    tables,
    export,
    replay,
    backup,
    delete,
]

app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
for command in COMMANDS:
    app.command()(command)


@app.callback(invoke_without_command=True)
def hardfall(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Rules on falls and zero-gravity mishaps for Foundry VTT. Begin with `hardfall serve`."""
    if version or not context.invoked_subcommand:
        print(f"hardfall {__version__}" if version else context.get_help())
        raise typer.Exit


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A pipe on Windows is not UTF-8.
    group = typer.main.get_group(app)
    for subcommand in group.commands.values():
        for option in subcommand.params:
            if isinstance(option, typer.core.TyperOption):
                option.envvar = f"HARDFALL_{option.opts[0][2:].upper().replace('-', '_')}"
                option.show_envvar = True
    try:
        sys.exit(group.main(prog_name="hardfall", standalone_mode=False))
    except typer.Abort:
        _fail("Nothing was changed.")
    except typer.TyperException as error:
        _fail(error.format_message())
    except HardfallError as error:
        _fail(str(error))
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except ValueError as error:
        from hardfall_rules import RulesError

        if not isinstance(error, RulesError):
            raise
        _fail(str(error))


def _fail(message: str) -> NoReturn:
    print(f"hardfall: {printable(message)}", file=sys.stderr)
    sys.exit(2)
