"""The entry point. Each command's module is imported only when that command is run."""

import gc
import io
import sys
from pkgutil import resolve_name
from typing import Any

import typer
from typer.core import TyperGroup

from referee import __version__
from referee.engine.errors import Refusal, RuleError
from referee.games import extras

COMMANDS = {
    "serve": "referee.cli.serve:serve",
    "roll": "referee.cli.roll:roll",
    "odds": "referee.cli.odds:odds",
    "adjudicate": "referee.cli.adjudicate:adjudicate",
    "map": "referee.cli.maps:maps",
    "rules": "referee.cli.rules:rules",
    "simulate": "referee.cli.simulate:simulate",
    **extras.COMMANDS,
    "position": "referee.cli.position:position",
    "history": "referee.cli.history:history",
    "export": "referee.cli.history:export",
    "import": "referee.cli.history:import_",
}
"""Each command's module, and its function or `Typer` there."""


class _Commands(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            return None
        found = resolve_name(COMMANDS[cmd_name])
        holder = typer.Typer(add_completion=False)
        if isinstance(found, typer.Typer):
            holder.add_typer(found, name=cmd_name)
        else:
            holder.command(cmd_name)(found)
        return typer.main.get_group(holder).commands[cmd_name]


app = typer.Typer(cls=_Commands, add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def _referee() -> None:
    """An assistant for whoever umpires a tabletop war game. With no command, it serves.

    --version names the release.
    """


def run(arguments: list[str]) -> int:
    """Run a command line and return its exit status."""
    if arguments == ["--version"]:
        print(f"referee {__version__}")
        return 0
    if not arguments or (arguments[0].startswith("-") and arguments[0] != "--help"):
        arguments = ["serve", *arguments]
    # On Windows a pipe's code page lacks most letters. `serve` would rather omit its QR code than spoil it.
    if arguments[0] != "serve" and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        status = app(arguments, prog_name="referee", standalone_mode=False)
    except RuleError as error:
        return _fail(f"{error} (rule {error.rule})", 1)
    except Refusal as refusal:
        return _fail(str(refusal), 1)
    except BrokenPipeError:
        return 1
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error), 1)
    except typer.Abort:
        return 130
    except Exception as error:
        # Typer keeps its usage errors' base class private, so they are known by this method.
        if not hasattr(error, "format_message"):
            raise
        return _fail(error.format_message(), 2)
    return status if isinstance(status, int) else 0


def _fail(message: str, status: int) -> int:
    print("referee:", " ".join(message.split()), file=sys.stderr)
    return status


def main() -> None:
    # At the usual threshold, collecting garbage takes a good part of the time spent on imports.
    gc.set_threshold(100_000, 20, 20)
    status = run(sys.argv[1:])
    # Or Python would search every module for garbage on its way out, which takes a fifth of a short command.
    gc.freeze()
    sys.exit(status)
