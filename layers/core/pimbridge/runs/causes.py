"""Trace a hold to the input files, or the other changes, that caused it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import datetime

from msgspec import Struct

from pimbridge.accumulator import items, timeline
from pimbridge.command_lines import exclude_command
from pimbridge.compare.fields import Field
from pimbridge.compare.folders import FileEntry
from pimbridge.compare.tally import ITEMS
from pimbridge.config import layout, log
from pimbridge.config.tables import Config
from pimbridge.database import Database
from pimbridge.inriver.changes import ITEM, FieldChange, differences
from pimbridge.inriver.names import DEFINITIONS, NODES, PRODUCTS
from pimbridge.queries import query
from pimbridge.runs.records import Cause

_NAMED = 5  # files, or rows of the configuration
_CONFIG_ROWS_SEARCHED = 1000
# The members of a record that are behind a computed column, or a whole file.
_MEMBERS = {
    "category_ids": "InboundLinks",
    "structure_id": "FieldSetId",
    layout.MEDIA: "Resources",
    layout.REFERENCES: "OutboundLinks",
    layout.BUNDLES: "OutboundLinks",
}
_NOUNS = {NODES: "categories", DEFINITIONS: "attributes"}
_REPAIRS = {
    "exclude": "A file was excluded",
    "exclude_undone": "An exclusion was undone",
    "prune": "A snapshot was pruned",
    "prune_undone": "A prune was undone",
}


class Arrival(Struct):
    id: int
    key: str
    version: str
    entity_type: str | None
    records: int
    changed: int  # entities
    is_correction: bool
    earlier_records: int  # for a snapshot's part that was sent again


@query
def list_arrivals(db: Database, since: datetime | None, until: datetime) -> list[Arrival]: ...


@query
def list_exclusion_events(
    db: Database, since: datetime
) -> list[tuple[str, datetime, str | None]]: ...


def file_cause(db: Database, key: str, version: str, text: str) -> Cause:
    return Cause("file", f"{key} {text}", exclude_command(db, key, version), key, version)


class Tracer:
    """Looks at what has happened since the baseline was written."""

    def __init__(
        self,
        db: Database,
        since: datetime,
        arrivals: list[Arrival],
        config: Config,
        files: Iterable[FileEntry],
    ) -> None:
        self.db, self.since, self.config = db, since, config
        self.arrivals = {arrival.id: arrival for arrival in arrivals}
        self._columns = {(file.csv_name, c.name): c for file in files for c in file.columns}
        self._changes: dict[str, list[tuple[int, FieldChange]]] = {}  # by product, with the file

    def causes(self, fields: set[Field], sample: list[tuple[str, Field]]) -> list[Cause]:
        """`sample` has EntityIds of items. Their own records are asked first."""
        blamed = self._blame(sample, is_any_field=False)
        found = self._product_files(blamed)
        if blamed and 2 * sum(map(bool, blamed)) >= len(blamed):
            return found
        found += [*self.configuration(fields), *self._other_files(fields), *self._repairs()]
        return found or self._product_files(self._blame(sample, is_any_field=True))

    def _blame(self, sample: list[tuple[str, Field]], *, is_any_field: bool) -> list[set[int]]:
        """For each item of the sample, the new files that changed what its field is made from."""
        products = items.products_naming(self.db, {item for item, _ in sample})
        self._read({product for some in products.values() for product in some})
        return [
            {
                file_id
                for product in products.get(item, ())
                for file_id, change in self._changes[product]
                if change.item_id in (item, None)
                and (is_any_field or self._is_made_from(field, change.field))
            }
            for item, field in sample
        ]

    def _read(self, products: set[str]) -> None:
        unread = sorted(products - self._changes.keys())
        self._changes.update((product, []) for product in unread)
        for product, events in timeline.events(self.db, PRODUCTS, unread):
            for before, event in zip([None, *events], events, strict=False):
                if event.step and event.source.id in self.arrivals:
                    found = differences((before and before.data) or {}, event.data or {})
                    self._changes[product] += ((event.source.id, change) for change in found)

    def _is_made_from(self, field: Field, member: str) -> bool:
        if field == ITEMS:
            return member in (ITEM, *self.config.rules.item_number_fields)
        if not field.csv_name:
            return field.name in self._published_ids(member)
        column = self._columns.get((field.csv_name, field.name))
        if column and not _with_item_twin(member).isdisjoint(column.fields):
            return True
        return member == _MEMBERS.get((column and column.computed) or field.csv_name)

    def _published_ids(self, attribute: str) -> list[str]:
        legacy_ids = self.config.legacy_ids["attribute"]
        ids = [legacy_ids.get(name, name) for name in _with_item_twin(attribute)]
        return self.config.id_chain("attribute_id").each(ids)

    def _product_files(self, blamed: list[set[int]]) -> list[Cause]:
        counts = Counter(file_id for files in blamed for file_id in files)
        return self._main_files(
            counts, f"changed {{:,}} of the {len(blamed)} items that were traced"
        )

    def _other_files(self, fields: set[Field]) -> list[Cause]:
        """The tree and the AttributeFile reach many items. A correction acts by what it lacks."""
        kinds = {self._listing_behind(field) for field in fields}
        counts = Counter(
            {
                file.id: file.changed
                for file in self.arrivals.values()
                if file.changed
                and (
                    file.entity_type in kinds
                    or (file.is_correction and file.entity_type == PRODUCTS)
                )
            }
        )
        return self._main_files(counts, "is new since the baseline, and changed {:,} {}")

    def _listing_behind(self, field: Field) -> str:
        column = self._columns.get((field.csv_name, field.name))
        is_category = column and column.computed == "category_ids"
        if is_category or field.csv_name == layout.CATEGORIES:
            return NODES
        return "" if field == ITEMS or field.csv_name in _MEMBERS else DEFINITIONS

    def _main_files(self, counts: Counter[int], template: str) -> list[Cause]:
        """Leaves out the ordinary files, which explain far less than the worst one does."""
        ranked = sorted(counts.items(), key=lambda entry: (-entry[1], entry[0]))
        main = [(self.arrivals[id_], count) for id_, count in ranked if 4 * count > ranked[0][1]]
        found = [
            file_cause(
                self.db,
                f.key,
                f.version,
                template.format(n, _NOUNS.get(f.entity_type or "", "products")),
            )
            for f, n in main[:_NAMED]
        ]
        if len(main) > _NAMED:
            found.append(Cause("other", f"{len(main) - _NAMED:,} more files did about as much"))
        return found

    def configuration(self, fields: set[Field]) -> Iterator[Cause]:
        changes = log.changes_since(self.db, self.since, _CONFIG_ROWS_SEARCHED)
        lines = [
            str(change)
            for change in changes
            if not str((change.new_row or change.old_row or {}).get("name")).startswith("hold_")
        ]
        likely = [line for line in lines if any(f.name and f.name in line for f in fields)] or lines
        for line in likely[:_NAMED]:
            yield Cause("configuration", f"The configuration changed: {line}")
        if len(likely) > _NAMED:
            total = sum(log.counts_since(self.db, self.since).values())
            yield Cause(
                "configuration",
                f"{total:,} configuration rows changed. pimbridge config log has all",
            )

    def _repairs(self) -> Iterator[Cause]:
        for kind, time, key in list_exclusion_events(self.db, self.since)[:_NAMED]:
            text = f"{_REPAIRS[kind]} at {time:%F %T} UTC"
            yield Cause("other", f"{text}: {key}" if key else text)


def _with_item_twin(attribute: str) -> set[str]:
    """ProductColor can be published as ItemColor."""
    return {attribute, f"Item{attribute.removeprefix('Product')}"}
