"""The commands that mend a catalog, or decide what Blower gets."""

from typing import Annotated, Any

from typer import Argument, Exit, Option, Typer

from pimbridge.cli import terminal
from pimbridge.cli.options import Bu, Dsn, Stack, Undo, Yes, target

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
        result = place.call("replay", place.unit(bu), from_event=from_event)
    for error in result["errors"]:
        terminal.note(error)
    terminal.say(f"Files read: {result['loaded']}. Left for the sweep: {result['remaining']}.")
    raise Exit(bool(result["errors"]))


@app.command()
def exclude(
    file: Annotated[str, Argument(help="The file's name or key.")],
    version: Annotated[str | None, Option(help="Which version, if it has several.")] = None,
    entity: Annotated[list[str] | None, Option(help="Only this EntityId. Can be repeated.")] = None,
    undo: Undo = False,
    yes: Yes = False,
    bu: Bu = None,
    dsn: Dsn = None,
    stack: Stack = None,
) -> None:
    """Withdraw a file, or entities in it, as if they had never come."""
    _mend(
        "exclude", yes, bu, dsn, stack, file=file, version=version, entities=entity or [], undo=undo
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
    _mend("prune", yes, bu, dsn, stack, snapshot=snapshot, undo=undo)


def _mend(
    command: str, yes: bool, bu: str | None, dsn: str | None, stack: str | None, **arguments: Any
) -> None:
    with target(dsn, stack) as place:
        unit = place.unit(bu)
        effect = place.call(command, unit, apply=yes, **arguments)
        counts = ", ".join(f"{count:,} {name}" for name, count in sorted(effect["counts"].items()))
        title = f"Undo {command}" if arguments["undo"] else command.capitalize()
        terminal.say(f"{title} {effect['subject']}: {counts or 'no entity changes'}.")
        if effect["examples"]:
            rows = (
                (e["table"], e["id"], e["effect"], ", ".join(e["fields"]))
                for e in effect["examples"]
            )
            terminal.table(("Table", "Id", "Effect", "Fields"), rows)
        if terminal.confirmed(yes):
            if not yes:
                place.call(command, unit, apply=True, **arguments)
            terminal.say("Done. The shops see it after the next run.")


@app.command()
def redrive(stack: Annotated[str, Option(help="The deployment's name.")], bu: Bu = None) -> None:
    """Send the files in the dead-letter queues back to be loaded."""
    from pimbridge import storage, units
    from pimbridge.aws import queues

    with target(None, stack) as place:
        chosen = [unit for unit in ([place.unit(bu)] if bu else place.units()) if unit != units.ALL]
    terminal.table(
        ("Unit", "Redriven"),
        [(unit, queues.redrive(storage.client("sqs"), stack, unit)) for unit in chosen],
    )


@app.command()
def sql(statement: str, bu: Bu = None, dsn: Dsn = None) -> None:
    """Run SQL in a unit's schema, and print any rows."""
    from pimbridge import schema
    from pimbridge.targets.target import local

    with local(dsn) as place:
        cursor = schema.migrate(place.db, place.unit(bu)).script(statement)
        if cursor.description:
            terminal.table([column.name for column in cursor.description], cursor.fetchall())
        else:
            terminal.say(cursor.statusmessage or "")
