"""The commands that answer an operator's questions. None of them writes to the database."""

from typing import Annotated

from typer import Argument, Option, Typer

from pimbridge.cli import answers, terminal
from pimbridge.cli.options import AsJson, Bu, Dsn, Stack, target
from pimbridge.operations import files, history, status

app = Typer()
File = Annotated[str | None, Argument(help="A file's name or key.")]
Limit = Annotated[int, Option(min=1, max=1000, help="Show the latest this many.")]


@app.command("status")
def show_status(
    bu: Bu = None, as_json: AsJson = False, dsn: Dsn = None, stack: Stack = None
) -> None:
    """Is every unit up to date, and what needs me?"""
    with target(dsn, stack) as place:
        chosen = [place.unit(bu)] if bu else place.units()
        answer = [place.run(status.status, unit) for unit in chosen]
    terminal.show(answer, answers.status, as_json)


@app.command("runs")
def show_runs(bu: Bu = None, as_json: AsJson = False, dsn: Dsn = None, stack: Stack = None) -> None:
    """Which runs were there, and how did they end?"""
    with target(dsn, stack) as place:
        answer = place.run(status.runs, place.unit(bu))
    terminal.show(answer, answers.runs, as_json)


@app.command("events")
def show_events(
    file: File = None,
    limit: Limit = 20,
    bu: Bu = None,
    as_json: AsJson = False,
    dsn: Dsn = None,
    stack: Stack = None,
) -> None:
    """What happened to this file or, without one, lately?"""
    with target(dsn, stack) as place:
        answer = place.run(files.events, place.unit(bu), file, limit)
    terminal.show(answer, answers.events, as_json)


@app.command("quarantine")
def show_quarantine(
    file: File = None,
    resolved_too: Annotated[bool, Option("--all", help="Also show the resolved lines.")] = False,
    limit: Limit = 50,
    bu: Bu = None,
    as_json: AsJson = False,
    dsn: Dsn = None,
    stack: Stack = None,
) -> None:
    """Which lines were rejected, and why?"""
    with target(dsn, stack) as place:
        answer = place.run(files.quarantine, place.unit(bu), file, resolved_too, limit)
    terminal.show(answer, answers.quarantine, as_json)


@app.command("history")
def show_history(
    entity_id: Annotated[str, Argument(metavar="ID", help="An EntityId, AttributeId or Item#.")],
    limit: Limit = 50,
    bu: Bu = None,
    as_json: AsJson = False,
    dsn: Dsn = None,
    stack: Stack = None,
) -> None:
    """When did this product change, field by field?"""
    with target(dsn, stack) as place:
        answer = place.run(history.history, place.unit(bu), entity_id.strip(), limit)
    terminal.show(answer, answers.history, as_json)
