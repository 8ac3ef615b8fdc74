"""generate, approve, republish, live and shadow."""

from typing import Annotated

from typer import Argument, Exit, Option, Typer

from pimbridge.cli import terminal
from pimbridge.cli.options import AsJson, Bu, Dsn, Force, Out, Stack, target
from pimbridge.operations import runs
from pimbridge.runs import report
from pimbridge.runs.run import Summary

app = Typer()


@app.command()
def generate(
    bu: Bu = None,
    out: Out = None,
    force: Force = False,
    dry_run: Annotated[
        bool, Option("--dry-run", help="Write and check, but do not publish.")
    ] = False,
    rebuild: Annotated[
        bool, Option("--rebuild", help="Render every product, and copy nothing from the last run.")
    ] = False,
    as_json: AsJson = False,
    dsn: Dsn = None,
    stack: Stack = None,
) -> None:
    """Write a unit's twelve CSVs, check them and publish them."""
    with target(dsn, stack, out) as place:
        summary = place.run(runs.generate, place.unit(bu), force, dry_run, rebuild)
    terminal.show(summary, lambda summary: show_runs([summary]), as_json)
    raise Exit(summary.status == "held")


@app.command()
def approve(
    run_id: Annotated[str, Argument(metavar="RUN", help="A held run; pimbridge runs lists them.")],
    reason: Annotated[str, Option(help="Why it is right. This is logged with your name.")],
    bu: Bu = None,
    out: Out = None,
    as_json: AsJson = False,
    dsn: Dsn = None,
    stack: Stack = None,
) -> None:
    """Publish a run exactly as you reviewed it. In shadow, only accept it as the baseline."""
    with target(dsn, stack, out) as place:
        summary = place.run(runs.approve, place.unit(bu), run_id, reason)
    if summary.is_shadow:
        terminal.note(f"{summary.business_unit} is in shadow, so the run is only its baseline now.")
    terminal.show(summary, lambda summary: _show_table([summary]), as_json)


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
        _show_table([place.run(runs.republish, unit := place.unit(bu), run_id)])
    terminal.note(f"{unit} is now in shadow. To publish again: pimbridge live --bu {unit}")


@app.command()
def live(bu: Bu = None, out: Out = None, dsn: Dsn = None, stack: Stack = None) -> None:
    """Let a unit's runs reach Blower, and show what would hold the first."""
    with target(dsn, stack, out) as place:
        mode = place.run(runs.set_live, unit := place.unit(bu), is_live=True)
    if mode.preview and mode.preview.holds:
        terminal.say(f"{unit} is live, but as things stand its next run is held.")
        _show_holds(mode.preview)
    elif mode.preview_error:
        terminal.say(f"{unit} is live, but its next run will fail: {mode.preview_error}")
    else:
        terminal.say(f"{unit} is live: its next run is published.")


@app.command()
def shadow(bu: Bu = None, dsn: Dsn = None, stack: Stack = None) -> None:
    """Pause a unit: it goes on loading, and its runs are dry runs."""
    with target(dsn, stack) as place:
        place.run(runs.set_live, unit := place.unit(bu), is_live=False)
    terminal.say(f"{unit} is in shadow: its runs are not published.")


def show_runs(summaries: list[Summary]) -> bool:
    """Whether none was held."""
    for summary in summaries:
        unit = summary.business_unit
        _show_holds(summary)
        if summary.status == "dry_run" and summary.is_shadow:
            terminal.note(
                f"{unit} is in shadow, so nothing was published. See: pimbridge live --bu {unit}"
            )
        if count := summary.item_numbers_changed:
            terminal.note(
                f"{unit}: published Item#s that change: {count:,}. The run's report lists them."
            )
        if count := summary.files_not_loaded:
            terminal.note(f"{unit}: files that are not loaded, and so not included: {count:,}")
    _show_table(summaries)
    return all(summary.status != "held" for summary in summaries)


def _show_holds(summary: Summary) -> None:
    verdict = "held" if summary.status == "held" else "forced, though"
    for hold in summary.hold_details:
        terminal.note(f"{summary.business_unit}: {verdict}: {hold.message}")
        for line in report.details(hold):
            terminal.note(f"    {line}")
    for line in report.cause_lines(summary.hold_details):
        terminal.note(line)
    if summary.approve_command:
        terminal.note(f"Report: {terminal.place(summary.report)}")
        terminal.note(f"If the run is right: {summary.approve_command}")


def _show_table(summaries: list[Summary]) -> None:
    terminal.table(
        ("Unit", "Run", "Items", "Rows", "Findings", "CSVs in"),
        (
            (
                summary.business_unit,
                summary.status.replace("_", " "),
                summary.items["total"],
                sum(summary.rows.values()),
                sum(summary.findings.values()),
                terminal.place(summary.published_to or summary.run_folder),
            )
            for summary in summaries
        ),
    )
