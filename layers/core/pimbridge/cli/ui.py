"""The command that serves the web page."""

import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from typing import Annotated

from typer import Option, Typer

from pimbridge import database
from pimbridge.batches import Progress, quietly
from pimbridge.cli import terminal
from pimbridge.cli.options import Dsn, Out, Stack, target
from pimbridge.errors import UsageError
from pimbridge.targets.local import Local, find_database
from pimbridge.targets.target import Target

app = Typer()


@app.command()
def ui(
    port: Annotated[int, Option(min=0, max=65535, help="By default, any free one.")] = 0,
    browser: Annotated[bool, Option(help="Open the page, or only print its link.")] = True,
    out: Out = None,
    dsn: Dsn = None,
    stack: Stack = None,
) -> None:
    """Review runs, find items and edit the configuration in your browser."""
    with serving(dsn, stack, out, port) as link, ExitStack() as cleanup:
        from pimbridge.ui.server import opened

        terminal.note("This link lets in whoever has it. Press Ctrl+C to stop.")
        print(link, flush=True)
        if browser:
            cleanup.enter_context(opened(link))
        for stop in (signal.SIGTERM, signal.SIGHUP):  # so that a private database stops too
            signal.signal(stop, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            threading.Event().wait()


@contextmanager
def serving(dsn: str | None, stack: str | None, out: str | None, port: int = 0) -> Iterator[str]:
    """Serve the page for the target that the options name, and give its link."""
    try:
        from pimbridge.ui import server
    except ModuleNotFoundError as error:
        raise UsageError(
            f"The page needs {error.name}. Install the extra: pip install '.[ui]'"
        ) from None
    names: list[str] = []

    def note(name: str) -> None:
        names.append(name)
        terminal.note(name)

    @contextmanager
    def connect(progress: Progress) -> Iterator[Target]:
        if stack:
            yield deployed
        else:
            with database.connect(found) as db:
                yield Local(db, out, lambda: nullcontext(progress))

    with ExitStack() as held:
        if stack:
            deployed = held.enter_context(target(None, stack, out))
            names.append(f"Deployment: {stack}")
        else:
            found = held.enter_context(find_database(dsn, note))
            with connect(quietly) as place:
                place.units()  # a wrong DSN is an error here, not on each page
        yield held.enter_context(
            server.serving(connect, names[0], port, can_run=bool(stack or out))
        )
