"""Results go to stdout, and all else to stderr. Catalog text can never steer the terminal."""

import json
import re
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import TypeVar

import msgspec

from pimbridge import jsonb
from pimbridge.batches import Progress, quietly
from pimbridge.text import printable

LONGEST = 48  # characters of a value in a table; --json gives it whole
_NOT_ASCII = re.compile(r"[^\x00-\x7e]")
T = TypeVar("T")


def say(text: str = "") -> None:
    print(printable(text))


def note(text: str) -> None:
    print(printable(text), file=sys.stderr)


def as_json(result: object) -> None:
    """Numbers keep their digits. The output is ASCII, which suits any terminal's encoding."""
    text = msgspec.json.format(jsonb.dumps(result), indent=2)
    print(_NOT_ASCII.sub(lambda found: json.dumps(found[0]).strip('"'), text))


def show(result: T, for_a_person: Callable[[T], object], is_json: bool) -> None:
    (as_json if is_json else for_a_person)(result)


def as_text(value: object) -> str:
    """Text as it is, nothing for null, and any other value as JSON."""
    if value is None:
        return ""
    return value if isinstance(value, str) else jsonb.dumps(value)


def shortened(value: object) -> str:
    text = as_text(value)
    return text if len(text) <= LONGEST else f"{text[: LONGEST - 1]}…"


def when(moment: datetime | None) -> str:
    """The times in a result are all UTC."""
    return f"{moment:%F %T}" if moment else ""


def place(uri: str) -> str:
    """A path below the current folder is shown relative to it."""
    return uri.removeprefix(f"{Path.cwd()}/")


def table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    def cell(value: object) -> Text:
        if type(value) is int:
            return Text(f"{value:,}", justify="right")
        return Text(printable("" if value is None else str(value)).replace("\n", "\\n"))

    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for header in headers:
        grid.add_column(Text(printable(header)), overflow="fold")
    for row in rows:
        grid.add_row(*map(cell, row))
    console = Console(width=shutil.get_terminal_size().columns if sys.stdout.isatty() else 10_000)
    with console.capture() as captured:
        console.print(grid)
    print("\n".join(line.rstrip() for line in captured.get().splitlines()))


@contextmanager
def progress() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield quietly
        return
    from rich import progress as bars
    from rich.console import Console

    columns = (
        bars.BarColumn(20),
        bars.TaskProgressColumn(),
        bars.TextColumn("{task.description}", markup=False),
    )
    with bars.Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task("", visible=False)
        yield lambda text, done, total: bar.update(
            task, description=printable(text), completed=done, total=total, visible=True
        )


def confirmed(is_given: bool) -> bool:
    """Ask on a terminal. Elsewhere, only --yes says yes."""
    if is_given or (sys.stdin.isatty() and input("Do it? [y/N] ").strip().lower() in ("y", "yes")):
        return True
    note("Nothing was changed. Add --yes to do it.")
    return False
