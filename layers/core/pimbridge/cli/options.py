"""The options that many commands share, and the way from them to a target."""

from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Annotated

from typer import Option

if TYPE_CHECKING:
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
Undo = Annotated[bool, Option("--undo", help="Take an earlier one back.")]
Yes = Annotated[bool, Option("--yes", help="Do it, without asking.")]


def target(
    dsn: str | None, stack: str | None, out: str | None = None
) -> AbstractContextManager["Target"]:
    from pimbridge.targets.target import select  # --help needs none of what this imports

    return select(dsn, stack, out)
