"""generate, republish, live and shadow."""

from typing import Annotated, Any

from typer import Argument, Exit, Option, Typer

from pimbridge.cli import terminal
from pimbridge.cli.options import AsJson, Bu, Dsn, Force, Out, Stack, target

app = Typer()


@app.command()
def generate(
    bu: Bu = None,
    out: Out = None,
    force: Force = False,
    dry_run: Annotated[
        bool, Option("--dry-run", help="Write and check, but do not publish.")
    ] = False,
    as_json: AsJson = False,
    dsn: Dsn = None,
    stack: Stack = None,
) -> None:
    """Write a unit's twelve CSVs, check them and publish them."""
    with target(dsn, stack, out) as place:
        summary = place.call("generate", place.unit(bu), force=force, dry_run=dry_run)
    terminal.as_json(summary) if as_json else show_runs([summary])
    raise Exit(summary["status"] == "held")


@app.command()
def republish(
    run_id: Annotated[str, Argument(help="A published run; pimbridge runs lists them.")],
    bu: Bu = None,
    out: Out = None,
    dsn: Dsn = None,
    stack: Stack = None,
) -> None:
    """Put an earlier run back, and return the unit to shadow."""
    with target(dsn, stack, out) as place:
        unit = place.unit(bu)
        show_runs([place.call("republish", unit, run_id=run_id) | {"holds": []}])
    terminal.note(f"{unit} is now in shadow. To publish again: pimbridge live --bu {unit}")


@app.command()
def live(bu: Bu = None, dsn: Dsn = None, stack: Stack = None) -> None:
    """Let a unit's runs reach Blower."""
    with target(dsn, stack) as place:
        place.call("set_live", unit := place.unit(bu), is_live=True)
    terminal.say(f"{unit} is live: its next run is published.")


@app.command()
def shadow(bu: Bu = None, dsn: Dsn = None, stack: Stack = None) -> None:
    """Pause a unit: it goes on loading, and its runs are dry runs."""
    with target(dsn, stack) as place:
        place.call("set_live", unit := place.unit(bu), is_live=False)
    terminal.say(f"{unit} is in shadow: its runs are not published.")


def show_runs(summaries: list[Any]) -> bool:
    """Whether none was held."""
    for summary in summaries:
        unit = summary["business_unit"]
        for hold in summary["holds"]:
            terminal.note(
                f"{unit}: {'held' if summary['status'] == 'held' else 'forced, though'}: {hold}"
            )
        if summary["status"] == "dry_run" and summary["is_shadow"]:
            terminal.note(
                f"{unit} is in shadow, so nothing was published. See: pimbridge live --bu {unit}"
            )
        if count := summary["item_numbers_changed"]:
            terminal.note(
                f"{unit}: published Item#s that change: {count:,}. The run's report lists them."
            )
        if count := summary["files_not_loaded"]:
            terminal.note(f"{unit}: files that are not loaded, and so not included: {count:,}")
    terminal.table(
        ("Unit", "Run", "Items", "Rows", "Findings", "CSVs in"),
        (
            (
                *(s["business_unit"], s["status"].replace("_", " "), s["items"]["total"]),
                *(sum(s["rows"].values()), sum(s["findings"].values())),
                terminal.place(s["published_to"] or s["run_folder"]),
            )
            for s in summaries
        ),
    )
    return all(summary["status"] != "held" for summary in summaries)
