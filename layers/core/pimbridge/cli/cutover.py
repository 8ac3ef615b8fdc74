"""compare and diff."""

from typing import Annotated, Any

from typer import Argument, Exit, Option, Typer

from pimbridge.cli import terminal
from pimbridge.cli.options import AsJson, Bu, Dsn, Stack, target
from pimbridge.errors import UsageError

app = Typer()
_LISTED = 20  # changed Item#s


@app.command()
def compare(
    old: Annotated[str, Argument(metavar="OLD_DIR", help="Heiler's files: a folder or s3://.")],
    new: Annotated[str, Argument(metavar="NEW_DIR", help="A run's folder, or OUT/<unit>.")],
    encoding: Annotated[
        str | None, Option(help="Of files without a manifest. By default, that of the other side.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Does the new feed equal the old? Exits 1 if not."""
    from pimbridge.compare.feeds import compare
    from pimbridge.csvs.reader import check_encoding

    terminal.note(f"Old: {old}\nNew: {new}")
    with terminal.progress() as progress:
        result = compare(
            old.rstrip("/"), new.rstrip("/"), encoding and check_encoding(encoding), progress
        )
    if as_json:
        terminal.as_json(result)
    else:
        verdicts = {True: "met", False: "NOT MET", None: "no such file"}
        criteria = result["criteria"].items()
        terminal.table(("Criterion", "Result"), ((name, verdicts[met]) for name, met in criteria))
        terminal.say()
        _show_files(result)
    raise Exit(not result["is_same"])


@app.command()
def diff(
    old_run: Annotated[str | None, Argument(help="By default, the last published run.")] = None,
    new_run: Annotated[str | None, Argument(help="By default, the newest run.")] = None,
    bu: Bu = None,
    as_json: AsJson = False,
    dsn: Dsn = None,
    stack: Stack = None,
) -> None:
    """What will change in the shops tonight? Or between two runs?"""
    if old_run and not new_run:
        raise UsageError("Name two runs, or none. See: pimbridge runs")
    with target(dsn, stack) as place:
        result = place.call("diff", place.unit(bu), old_run=old_run, new_run=new_run)
    if as_json:
        return terminal.as_json(result)
    for side in ("old", "new"):
        run = result[f"{side}_run"]
        terminal.say(f"{side.capitalize()}: {run['run_id']} ({run['status'].replace('_', ' ')})")
    items = ", ".join(f"{count:,} {kind}" for kind, count in result["items"].items())
    terminal.say(f"Items: {items}.\n")
    if count := result["item_numbers_changed"]:
        terminal.say(f"Item#s that change, each breaking a permalink: {count:,}")
        for change in result["item_number_changes"][:_LISTED]:
            terminal.say("  {item_number}, of item {item_entity_id}, {problem}".format_map(change))
        terminal.say()
    return _show_files(result)


def _show_files(result: Any) -> None:
    terminal.table(
        ("File", "Old rows", "New rows", "Only old", "Only new", "Changed", "Result"),
        (
            (
                *(f["name"], f["old_rows"], f["new_rows"]),
                *(f["only_old"]["count"], f["only_new"]["count"], f["changed_rows"]),
                "same" if f["is_same"] else "DIFFERS",
            )
            for f in result["files"]
        ),
    )
    for file in [file for file in result["files"] if not file["is_same"]]:
        keys = " / ".join(file["keys"])
        terminal.say(f"\n{file['name']}" + f", rows matched by {keys}" * bool(keys))
        for difference in file["form"]:
            terminal.say(f"  {difference}")
        for side in ("old", "new"):
            if count := file[f"only_{side}"]["count"]:
                examples = "; ".join(repr(key) for (key,) in file[f"only_{side}"]["examples"])
                terminal.say(f"  only in the {side}: {count:,}, such as {examples}")
        for name, tally in file["columns"].items():
            terminal.say(f"  {name}: {tally['count']:,} changed")
            for key, was, now in tally["examples"]:
                terminal.say(f"    {key}: {was!r} is now {now!r}")
    if result["is_same"]:
        terminal.say("\nNo differences.")
