"""The commands that answer an operator's questions."""

from collections.abc import Callable
from typing import Annotated, Any

from typer import Argument, Option, Typer

from pimbridge.cli import answers, terminal
from pimbridge.cli.options import AsJson, Bu, Dsn, Stack, target

app = Typer()
File = Annotated[str | None, Argument(help="A file's name or key.")]
Limit = Annotated[int, Option(min=1, max=1000, help="Show the latest this many.")]


@app.command()
def status(bu: Bu = None, as_json: AsJson = False, dsn: Dsn = None, stack: Stack = None) -> None:
    """Is every unit up to date, and what needs me?"""
    with target(dsn, stack) as place:
        units = [place.call("status", unit) for unit in ([place.unit(bu)] if bu else place.units())]
    (terminal.as_json if as_json else answers.status)(units)


@app.command()
def runs(bu: Bu = None, as_json: AsJson = False, dsn: Dsn = None, stack: Stack = None) -> None:
    """Which runs were there, and how did they end?"""
    _ask("runs", answers.runs, bu, as_json, dsn, stack)


@app.command()
def events(
    file: File = None,
    limit: Limit = 20,
    bu: Bu = None,
    as_json: AsJson = False,
    dsn: Dsn = None,
    stack: Stack = None,
) -> None:
    """What happened to this file or, without one, lately?"""
    _ask("events", answers.events, bu, as_json, dsn, stack, file=file, limit=limit)


@app.command()
def quarantine(
    file: File = None,
    moot_too: Annotated[bool, Option("--all", help="Also those that no longer matter.")] = False,
    limit: Limit = 50,
    bu: Bu = None,
    as_json: AsJson = False,
    dsn: Dsn = None,
    stack: Stack = None,
) -> None:
    """Which lines were refused, and why?"""
    _ask(
        "quarantine",
        answers.quarantine,
        bu,
        as_json,
        dsn,
        stack,
        file=file,
        moot_too=moot_too,
        limit=limit,
    )


@app.command()
def history(
    entity_id: Annotated[str, Argument(metavar="ID", help="An EntityId, AttributeId or Item#.")],
    limit: Limit = 50,
    bu: Bu = None,
    as_json: AsJson = False,
    dsn: Dsn = None,
    stack: Stack = None,
) -> None:
    """When did this product change, field by field?"""
    _ask(
        "history",
        answers.history,
        bu,
        as_json,
        dsn,
        stack,
        entity_id=entity_id.strip(),
        limit=limit,
    )


def _ask(
    command: str,
    show: Callable[[Any], None],
    bu: str | None,
    as_json: bool,
    dsn: str | None,
    stack: str | None,
    **arguments: object,
) -> None:
    with target(dsn, stack) as place:
        answer = place.call(command, place.unit(bu), **arguments)
    (terminal.as_json if as_json else show)(answer)
