"""The entry point. Exit 0: done. 1: a failed file, a held run or a difference. 2: a wrong call."""

import io
import logging
import re
import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module

from psycopg2 import InterfaceError
from typer import Typer
from typer.main import get_command

from pimbridge.cli import terminal
from pimbridge.errors import PimbridgeError, UsageError

# The modules of this package that define commands, in the order of --help.
_MODULES = (
    *("main_job", "runs", "questions", "items", "repairs", "cutover", "database"),
    *("configuration", "warehouse", "ui"),
)


@cache
def _program(modules: tuple[str, ...]) -> Callable[..., object]:
    app = Typer(
        help="inRiver deltas in, twelve Heiler CSVs out.",
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    for name in modules:
        app.add_typer(import_module(f"pimbridge.cli.{name}").app)
    return get_command(app)


class _Notes(logging.Handler):
    """Shows the package's log messages on stderr."""

    def emit(self, record: logging.LogRecord) -> None:
        terminal.note(record.getMessage())


def _is_about_the_environment(error: Exception) -> bool:
    """A full disk, a refused login or a missing credential is no bug, and needs no traceback."""
    packages = {kind.__module__.partition(".")[0] for kind in type(error).__mro__}
    return isinstance(error, OSError) or bool(packages & {"psycopg2", "botocore", "boto3"})


def _first_cause(error: BaseException) -> BaseException:
    """Once a connection is lost, cleaning up fails too, and says only that it is closed."""
    while isinstance(error, InterfaceError) and error.__context__:
        error = error.__context__
    return error


def main(arguments: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a terminal may lack a catalog's characters
        sys.stdout.reconfigure(errors="backslashreplace")
    arguments = sys.argv[1:] if arguments is None else arguments
    log = logging.getLogger("pimbridge")
    log.handlers, log.level = [_Notes()], logging.INFO
    try:
        if re.search(r"[\ud800-\udfff]", "".join(arguments)):
            raise UsageError("An argument is not valid text in this terminal's encoding.")
        # Importing the other commands would take longer than loading a small delta does.
        modules = ("main_job",) if arguments[:1] == ["load"] else _MODULES
        _program(modules)(arguments, prog_name="pimbridge")
    except Exception as error:
        if not isinstance(error, PimbridgeError) and not _is_about_the_environment(error):
            raise
        terminal.note(f"Error: {str(_first_cause(error)).strip()}")
        sys.exit(2 if isinstance(error, UsageError) else 1)
