"""The options that many commands share, and the way from them to a target."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from typer import Option

from pimbridge import database
from pimbridge.cli import terminal
from pimbridge.errors import UsageError
from pimbridge.targets.local import Local, find_database
from pimbridge.targets.target import Target

Dsn = Annotated[
    str | None,
    Option(
        envvar="PIMBRIDGE_DSN", help="The database. Without one, a private one in ./.pimbridge."
    ),
]
Stack = Annotated[str | None, Option(help="Work on the deployment of this name instead.")]
Bu = Annotated[str | None, Option(help="The business unit, such as gm.")]
Out = Annotated[str | None, Option(help="Publish to OUT/<unit>. Not with --stack.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON, for a program.")]
Force = Annotated[bool, Option("--force", help="Publish a run that would be held.")]
Undo = Annotated[bool, Option("--undo", help="Undo an earlier use of this command.")]
Yes = Annotated[bool, Option("--yes", help="Do it, without asking.")]


@contextmanager
def target(dsn: str | None, stack: str | None, out: str | None = None) -> Iterator[Target]:
    if not stack:
        with local(dsn, out) as place:
            yield place
    elif out:
        raise UsageError("A deployment publishes to its own folders. Leave out --out or --stack.")
    else:
        from pimbridge.targets.deployed import Deployed  # boto3 is slow to import

        yield Deployed(stack, terminal.note)


@contextmanager
def local(dsn: str | None, out: str | None = None, *, create: bool = False) -> Iterator[Local]:
    with find_database(dsn, terminal.note, create=create) as found, database.connect(found) as db:
        yield Local(db, out, terminal.progress)
