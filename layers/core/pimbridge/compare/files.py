"""The old and the new version of one file, lined up column by column."""

from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

import msgspec

from pimbridge.compare import row_diff
from pimbridge.compare.folders import Column, FileEntry
from pimbridge.compare.keys import KEYS, LANGUAGE, STAND_INS
from pimbridge.compare.row_diff import CELL_BREAK, Rows, Sides
from pimbridge.config import layout
from pimbridge.csvs.reader import CsvReader, Line
from pimbridge.excerpts import Excerpt
from pimbridge.storage import Range, read_ranges

Ranges = tuple[Sequence[Range], Sequence[Range]]  # where the old and the new file can differ


class Version(NamedTuple):
    reader: CsvReader
    entry: FileEntry | None
    is_intact: bool  # we wrote it, so each item's rows are together
    excerpt: Excerpt | None = None

    def batches(self, ranges: Sequence[Range] | None) -> Iterator[list[Line]]:
        if ranges is None:
            return self.reader.batches()
        kept = self.excerpt.read(ranges) if self.excerpt else None
        return self.reader.batches_in(
            read_ranges(self.reader.uri, ranges) if kept is None else kept
        )

    def column(self, header: str) -> Column | None:
        return (
            next((c for c in self.entry.columns if c.name == header), None) if self.entry else None
        )


class FilePair:
    """Gives both versions' rows with the same cells: the key's first, and then the others.

    Columns that only the new version has are left out. So are those that only the old one has,
    unless `with_dropped` asks for them, as empty in the new.
    """

    def __init__(self, csv_name: str, old: Version, new: Version, *, with_dropped: bool) -> None:
        self.csv_name, self.name, self.old, self.new = csv_name, new.reader.name, old, new
        before, after = old.reader.header, new.reader.header
        self.shared = [name for name in after if name in before]
        self.dropped = [name for name in before if name not in after] if with_dropped else []
        keys = self._keys()
        self.roles = list(keys)  # what each cell of the key means
        self.keys = [headers[1] for headers in keys.values()]
        others = [name for name in self.shared if name not in self.keys] + self.dropped
        self.columns = [
            new.column(name) or old.column(name) or Column(name, None)
            for name in self.keys + others
        ]
        self._headers = [[both[side] for both in keys.values()] + others for side in (0, 1)]
        self.row_counts = [v.entry.rows if v.entry and v.is_intact else 0 for v in (old, new)]
        # In a file that defines ids, such as items.csv, those that have been read on each side.
        self.ids: tuple[set[str], set[str]] = (set(), set())

    @property
    def subject(self) -> str:
        """What the first cell is: item_number, category_id and so on. Empty if it is not known."""
        return self.roles[0] if self.roles else ""

    @property
    def defines_ids(self) -> bool:
        return layout.IDS.get(self.subject) == self.csv_name

    def _keys(self) -> dict[str, tuple[str, str]]:
        """The old and the new header of each part of the key."""
        roles = KEYS.get(self.csv_name, ("",))
        found = {
            role: headers
            for role in (*roles, LANGUAGE)
            if (headers := self._headers_of(role) or self._headers_of(STAND_INS.get(role, role)))
        }
        if roles[0] in found or not self.shared:
            return found
        is_described = self.old.entry or self.new.entry
        return {"" if is_described else roles[0]: (self.shared[0], self.shared[0])}

    def _headers_of(self, computed: str) -> tuple[str, str] | None:
        old, new = (v.entry.header_of(computed) if v.entry else None for v in (self.old, self.new))
        old, new = old or new, new or old
        if old and new and old in self.old.reader.header and new in self.new.reader.header:
            return old, new
        return None

    def cells(self, row: str) -> Line:
        return row.split(CELL_BREAK, len(self.columns) - 1)

    def read(self, ranges: Ranges | None) -> Iterator[Sides]:
        old, new = (self.batches(side, ranges[side] if ranges else None) for side in (0, 1))
        if self.subject == "item_number" and self.old.is_intact and self.new.is_intact:
            return row_diff.without_equal_ids(old, new)
        return row_diff.side_by_side(old, new)

    def batches(self, side: int, ranges: Sequence[Range] | None = None) -> Iterator[Rows]:
        version, headers = (self.old, self.new)[side], self._headers[side]
        reader = version.reader
        places = [reader.header.index(name) for name in headers if name in reader.header]
        blanks = CELL_BREAK * (len(headers) - len(places))
        is_in_order = places == list(range(len(reader.header)))
        count = 0
        for batch in version.batches(ranges):
            count += len(batch)
            if not places:
                continue
            if self.defines_ids:
                self.ids[side].update(map(itemgetter(places[0]), batch))
            if len(places) == 1:
                rows = [cells[places[0]] for cells in batch]
            else:
                picked = batch if is_in_order else map(itemgetter(*places), batch)
                rows = list(map(CELL_BREAK.join, picked))
            yield [row + blanks for row in rows] if blanks else rows
        if ranges is None:
            self.row_counts[side] = count

    def form(self) -> Iterator[tuple[str, str]]:
        """How the name, header or dialect differs, each with the column concerned, if any."""
        old, new = self.old.reader, self.new.reader
        if old.name != new.name:
            yield "", f"the old file is named {old.name}"
        for side, own, other in (("old", old, new), ("new", new, old)):
            for name in own.header:
                if name not in other.header:
                    yield name, f"only the {side} file has the column {name!r}"
            if own.unnamed_columns > other.unnamed_columns:
                yield "", f"the {side} file ends in columns without a header"
        if [name for name in old.header if name in new.header] != self.shared:
            yield "", "the columns are in another order"
        before = msgspec.structs.asdict(old.dialect)
        for name, now in msgspec.structs.asdict(new.dialect).items():
            if before[name] != now:
                yield "", f"{name} is {before[name]!r} in the old file, and {now!r} in the new"
