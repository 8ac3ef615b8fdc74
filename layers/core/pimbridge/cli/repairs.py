"""The commands that repair a catalog: replay, exclude, prune and redrive."""

from collections.abc import Callable
from typing import Annotated

from typer import Argument, Exit, Option, Typer

from pimbridge import storage, units
from pimbridge.aws import queues
from pimbridge.cli import terminal
from pimbridge.cli.options import Bu, Dsn, Stack, Undo, Yes, target
from pimbridge.operations import repairs

app = Typer()


@app.command()
def replay(
    from_event: Annotated[
        int | None, Option(help="First mark this event, and all after it.")
    ] = None,
    bu: Bu = None,
    dsn: Dsn = None,
    stack: Stack = None,
) -> None:
    """Read again the files whose events are marked for replay."""
    with target(dsn, stack) as place:
        result = place.run(repairs.replay, place.unit(bu), from_event)
    for error in result.errors:
        terminal.note(error)
    terminal.say(f"Files read: {result.loaded}. Left for the sweep: {result.remaining}.")
    raise Exit(bool(result.errors))


@app.command()
def exclude(
    file: Annotated[str, Argument(help="The file's name or key.")],
    version: Annotated[str | None, Option(help="Which of its versions, or all.")] = None,
    entity: Annotated[list[str] | None, Option(help="Only this EntityId. Can be repeated.")] = None,
    undo: Undo = False,
    yes: Yes = False,
    bu: Bu = None,
    dsn: Dsn = None,
    stack: Stack = None,
) -> None:
    """Withdraw a file, or entities in it, as if they had never come."""
    with target(dsn, stack) as place:
        unit, entities = place.unit(bu), entity or []
        _preview_then_apply(
            "Undo exclude" if undo else "Exclude",
            lambda apply: place.run(repairs.exclude, unit, file, version, entities, undo, apply),
            yes,
        )


@app.command()
def prune(
    snapshot: Annotated[
        str | None, Argument(help="Its stamp or a part's name. By default, the newest.")
    ] = None,
    undo: Undo = False,
    yes: Yes = False,
    bu: Bu = None,
    dsn: Dsn = None,
    stack: Stack = None,
) -> None:
    """Declare a snapshot complete, so that the products it lacks are deleted."""
    with target(dsn, stack) as place:
        unit = place.unit(bu)
        _preview_then_apply(
            "Undo prune" if undo else "Prune",
            lambda apply: place.run(repairs.prune, unit, snapshot, undo, apply),
            yes,
        )


def _preview_then_apply(title: str, run: Callable[[bool], repairs.Effect], yes: bool) -> None:
    """`run` is told whether to keep its change. With --yes, the first call already does."""
    effect = run(yes)
    counts = ", ".join(f"{count:,} {name}" for name, count in sorted(effect.counts.items()))
    terminal.say(f"{title} {effect.subject}: {counts or 'no entity changes'}.")
    if effect.examples:
        rows = ((e.table, e.id, e.effect, ", ".join(e.fields)) for e in effect.examples)
        terminal.table(("Table", "Id", "Effect", "Fields"), rows)
    if terminal.confirmed(yes):
        if not effect.is_applied:
            run(True)
        terminal.say("Done. The shops see it after the next run.")


@app.command()
def redrive(stack: Annotated[str, Option(help="The deployment's name.")], bu: Bu = None) -> None:
    """Send the files in the dead-letter queues back to be loaded."""
    with target(None, stack) as place:
        chosen = [unit for unit in ([place.unit(bu)] if bu else place.units()) if unit != units.ALL]
    terminal.table(
        ("Unit", "Redriven"),
        [(unit, queues.redrive(storage.client("sqs"), stack, unit)) for unit in chosen],
    )
