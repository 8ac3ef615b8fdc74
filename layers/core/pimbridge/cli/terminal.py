"""Results go to stdout, and all else to stderr. Catalog text can never steer the terminal."""

import json
import re
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from pimbridge.batches import Progress, quietly

LONGEST = 48  # characters of a value in a table; --json gives it whole
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029]")


def _printable(text: str) -> str:
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def say(text: str = "") -> None:
    print(_printable(text))


def note(text: str) -> None:
    print(_printable(text), file=sys.stderr)


def as_json(result: object) -> None:
    print(json.dumps(result, indent=2))


def as_text(value: object) -> str:
    if value is None or type(value) is str:
        return value or ""
    return json.dumps(value, ensure_ascii=False)


def shortened(value: object) -> str:
    text = as_text(value)
    return text if len(text) <= LONGEST else f"{text[: LONGEST - 1]}…"


def when(moment: str | None) -> str:
    """A time from a result. They are all UTC."""
    return moment[:19].replace("T", " ") if moment else ""


def place(uri: str) -> str:
    return uri.removeprefix(f"{Path.cwd()}/")


def table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    def cell(value: object) -> Text:
        if type(value) is int:
            return Text(f"{value:,}", justify="right")
        return Text(_printable("" if value is None else str(value)).replace("\n", "\\n"))

    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for header in headers:
        grid.add_column(Text(_printable(header)), overflow="fold")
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
            task, description=_printable(text), completed=done, total=total, visible=True
        )


def confirmed(is_given: bool) -> bool:
    """Ask on a terminal. Elsewhere, only --yes says yes."""
    if is_given or (sys.stdin.isatty() and input("Do it? [y/N] ").strip().lower() in ("y", "yes")):
        return True
    note("Nothing was changed. Add --yes to do it.")
    return False
