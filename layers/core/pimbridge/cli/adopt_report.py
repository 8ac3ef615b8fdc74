"""Show what config adopt found."""

from collections import Counter

from pimbridge.adopt.report import ColumnReport, FileReport, Report
from pimbridge.cli import terminal

_LISTED = 10  # attributes
_TO_DO = {
    "undecided": "Undecided, and holding every run",
    "near": "Near, so to be corrected",
    "tie": "A guess between equals, so to be confirmed",
    "kept": "Kept as configured, though the values do not confirm it",
    "empty": "Without values in Heiler's file",
    "placed": "Placed, but with values that differ, so to be looked at in compare",
}


def show(report: Report, is_withholding: bool) -> None:
    terminal.say("Matched on {sampled:,} of {in_catalog:,} items.\n".format_map(report.items))
    for file in report.files:
        _show_file(file)
        terminal.say()
    for name in report.other_files:
        terminal.say(f"{name} is none of the twelve, as far as its name and rows show.")
        for file in [file for file in report.files if not file.file_name]:
            setting = f"{file.csv_name}:file_name"
            terminal.say(f"  If it is {file.csv_name}, set {setting} to {name}, and adopt again.")
    for subject, ids in report.ids.items():
        terminal.say(
            f"{subject.capitalize()} ids: {ids.matched:,} match, {ids.recovered:,} of them by a "
            "new legacy_id."
        )
        if ids.unmatched:
            terminal.say(
                f"  The catalog lacks {ids.unmatched:,}, such as {', '.join(ids.examples)}."
            )
    terminal.say(f"Purposes: {report.purposes:,}.")
    if unknown := report.unknown_to_heiler:
        examples = ", ".join(unknown[:_LISTED])
        terminal.say(f"Attributes that Heiler lacks: {len(unknown):,}, such as {examples}.")
        terminal.say(
            "  The setting withheld_attributes keeps them out of the feed."
            if is_withholding
            else "  They will be published. To keep them out of the feed, add --withhold."
        )
    verdicts = Counter(column.verdict for file in report.files for column in file.columns)
    terminal.say(f"Columns: {', '.join(f'{n} {name}' for name, n in verdicts.most_common())}.")
    for verdict, meaning in _TO_DO.items():
        for file in report.files:
            columns = [c for c in file.columns if c.verdict != "placed" or c.matching < c.rows]
            if headers := [column.header for column in columns if column.verdict == verdict]:
                terminal.say(f"  {meaning}: {', '.join(headers)} in {file.file_name}")
    terminal.say()


def _show_file(file: FileReport) -> None:
    if not file.file_name:
        terminal.say(f"{file.csv_name} was not found, so it stays as configured.")
        return
    role = "" if file.file_name == file.csv_name else f" is {file.csv_name}, and"
    terminal.say(
        f"{file.file_name}{role} has {file.rows:,} rows. Of {file.rows_looked_at:,} sampled, "
        f"{file.rows_paired:,} match a row of ours."
    )
    for name, value in file.settings.items():
        terminal.say(f"{name}: {value}")
    terminal.table(
        ("Column", "Verdict", "Source", "Match", "Note"),
        (
            (c.header, c.verdict, c.source.removeprefix("undecided"), _share(c), c.note)
            for c in file.columns
        ),
    )


def _share(column: ColumnReport) -> str:
    return f"{100 * column.matching // column.rows}% of {column.rows:,}" if column.rows else ""
