"""The commands for Silver and Gold."""

from pathlib import Path
from typing import Annotated

from typer import Exit, Option, Typer

from pimbridge.cli import terminal
from pimbridge.cli.options import AsJson, Bu, Dsn, Stack, target
from pimbridge.errors import UsageError
from pimbridge.operations import warehouse
from pimbridge.units import ALL

app = Typer(name="warehouse", help="Build and document Silver and Gold.", no_args_is_help=True)


@app.command()
def build(
    full_refresh: Annotated[
        bool, Option("--full-refresh", help="Build afresh, run every test, and report differences.")
    ] = False,
    bu: Bu = None,
    dsn: Dsn = None,
    stack: Stack = None,
    as_json: AsJson = False,
) -> None:
    """Bring Silver and Gold up to date, for one unit or for each."""
    results = []
    with target(dsn, stack) as place:
        units = [place.unit(bu)] if bu else [unit for unit in place.units() if unit != ALL]
        if not units:
            raise UsageError("Nothing is loaded yet. Run pimbridge load first.")
        for unit in units:
            results.append(place.run(warehouse.build, unit, full_refresh))
            if not as_json:
                _print(results[-1])
    if as_json:
        terminal.as_json(results)
    raise Exit(any(built.differences for built in results))


@app.command()
def docs(
    out: Annotated[Path, Option(help="The file to write.")] = Path("warehouse.html"),
    bu: Bu = None,
    dsn: Dsn = None,
    stack: Stack = None,
) -> None:
    """Write dbt's documentation site as one file."""
    with target(dsn, stack) as place:
        out.write_text(place.run(warehouse.docs, place.unit(bu)).html, "utf-8")
    terminal.say(f"Wrote {out}. Open it in a browser.")


def _print(built: warehouse.Built) -> None:
    unit = built.business_unit
    merged = ", ".join(f"{count:,} {table}" for table, count in built.merged.items())
    terminal.say(f"silver_{unit} is up to date. Merged again: {merged}.")
    held = f"holds run {built.gold_run_id}" if built.gold_run_id else "is empty"
    waits = " It waits for the next run." if built.is_waiting_for_a_run else ""
    terminal.say(f"gold_{unit} {held}.{waits}")
    for warning in built.warnings:
        terminal.say(f"Warning: {warning}")
    for found in built.differences:
        terminal.say(
            f"{found.relation} differed from a fresh build, and has been put right. "
            f"Entities: {found.count:,}, such as {', '.join(found.examples)}."
        )
    if built.tests_passed:
        same = "" if built.differences else " No row differed from a fresh build."
        terminal.say(f"{built.tests_passed} tests passed.{same}")
