"""What changes between two of a unit's runs."""

from contextlib import ExitStack
from datetime import UTC, datetime
from difflib import get_close_matches

from msgspec import Struct, structs

from pimbridge.batches import Progress
from pimbridge.compare import folders
from pimbridge.compare.feeds import Comparison
from pimbridge.compare.rows import RowCounter, Verdict
from pimbridge.compare.tally import FieldCount, Tally
from pimbridge.config import tables
from pimbridge.csvs import spreadsheet
from pimbridge.database import Database
from pimbridge.errors import UsageError
from pimbridge.queries import query
from pimbridge.runs import index, published_items, records
from pimbridge.runs.records import Renumbering

_LISTED = 1000  # changed Item#s
_HEADER = ("Id", "Field", "Change", "Before", "After")


class KeptRun(Struct):
    id: str
    status: str
    started_at: datetime
    published_at: datetime | None


class Side(Struct):
    run_id: str
    status: str


class Diff(Verdict):
    """With a choice of fields, `files` counts the rows of the items that differ in those."""

    business_unit: str
    old_run: Side
    new_run: Side
    items: dict[str, int]
    fields: list[FieldCount]
    item_numbers_changed: int
    item_number_changes: list[Renumbering]


@query
def list_kept_runs(db: Database) -> list[KeptRun]: ...


def diff(
    db: Database,
    old_id: str,
    new_id: str,
    *,
    items: list[str],
    fields: list[str],
    out: str | None,
    progress: Progress,
) -> Diff:
    """Only these Item#s and fields, if any are given. `out` is a CSV for every difference."""
    old, new = records.kept(db, old_id), records.kept(db, new_id)
    first, second = index.read(old.folder), index.read(new.folder)
    ranges = index.differing_ranges(first, second) if first and second else None
    comparison = Comparison(
        *(folders.of_run(run.folder, run.id, run.manifest.files) for run in (old, new)),
        ranges=ranges,
        with_dropped_columns=True,
        progress=progress,
    )
    fields = [name for given in fields for name in _field_names(db, comparison, given)]
    before_items, after_items = (published_items.of_run(db, run.id) for run in (old, new))
    if items and (unknown := set(items).difference(before_items.numbers, after_items.numbers)):
        raise UsageError(f"Neither run has the Item# {min(unknown)}. See: pimbridge explain")
    rows, tally = RowCounter(comparison), Tally()
    with ExitStack() as stack:
        write = stack.enter_context(spreadsheet.writer(out, _HEADER)) if out else None
        for entity in comparison.entities():
            if items and entity.id not in items:
                continue
            changes = tally.fields.changes(entity)
            if fields:
                changes = [change for change in changes if any(map(change.field.is_called, fields))]
                if not changes:
                    continue
            rows.add(entity)
            tally.add(entity, changes)
            if write:
                for key, field, kind, before, after in changes:
                    write((key, field.label, kind, " | ".join(before), " | ".join(after)))
    renumbered = after_items.follow(before_items)
    renumbered = [c for c in renumbered if not fields and (not items or c.item_number in items)]
    return Diff(
        business_unit=db.unit,
        old_run=Side(old.id, old.status),
        new_run=Side(new.id, new.status),
        items=tally.item_counts(),
        fields=tally.by_field(),
        item_numbers_changed=len(renumbered),
        item_number_changes=renumbered[:_LISTED],
        **structs.asdict(rows.verdict()),
    )


def _field_names(db: Database, comparison: Comparison, given: str) -> list[str]:
    """What the feed calls a field. An attribute is also known by its name, and by inRiver's id."""
    config, wanted = tables.read(db), given.casefold()
    own_id = config.id_chain("attribute_id").each(
        [config.legacy_ids["attribute"].get(given, given)]
    )
    found, known = [], []
    for folder in (comparison.old, comparison.new):
        for key, name in folders.attribute_names(folder).items():
            known.append(key)
            if key in own_id or wanted in (key.casefold(), name.casefold()):
                found.append(key)
        for entry in folder.entries.values():
            known += (entry.csv_name, entry.csv_name.removesuffix(".csv"))
            known += (column.name for column in entry.columns)
    # A field's whole label goes on with a locale or a file.
    starts = (f"{name.casefold()}{rest}" for name in known for rest in (" (", " in "))
    if wanted in map(str.casefold, known) or wanted.startswith(tuple(starts)):
        found.append(given)
    if not found:
        close = "".join(f" Did you mean {name}?" for name in get_close_matches(given, known, 1))
        raise UsageError(f"Neither run has a column or an attribute called {given}.{close}")
    return found


def default_runs(db: Database, since: datetime | None) -> tuple[str, str]:
    """What the shops show, or showed at a time, and the newest run.

    If that is the same run, the two newest. Before any publication, the newest run of that time
    stands for what the shops showed.
    """
    kept = list_kept_runs(db)
    if len(kept) < 2:
        raise UsageError(
            "There are not two runs to compare yet. Make one with: pimbridge generate --dry-run"
        )
    published = sorted((run.published_at, run.id) for run in kept if run.published_at)
    if since is None:
        shown = published[-1][1] if published else kept[0].id
        return kept[1].id if shown == kept[0].id else shown, kept[0].id
    since = since if since.tzinfo else since.replace(tzinfo=UTC)
    started = sorted((run.started_at, run.id) for run in kept)
    for runs in (published, started):
        if earlier := [run_id for time, run_id in runs if time <= since]:
            return earlier[-1], kept[0].id
    raise UsageError(
        f"No run from before {since:%F %T} UTC is kept. The oldest is from {started[0][0]:%F %T}."
    )
