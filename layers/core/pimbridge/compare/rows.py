"""A comparison row by row: what differs in each file, and the cut-over's acceptance criteria."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

import msgspec

from pimbridge.compare.accepted import REASON, SCOPE, Accepted
from pimbridge.compare.feeds import Comparison, Entity, Names
from pimbridge.compare.files import FilePair
from pimbridge.compare.row_diff import Rows
from pimbridge.config import layout
from pimbridge.csvs.reader import Line

# The files that must have the same rows, and a computed value that must be the same in each row.
CRITERIA = {
    "Item count": ((layout.ITEMS,), "item_number"),
    "Attribute values": ((layout.FREE_VALUES, layout.STRUCTURE_VALUES), "value"),
    "Category hierarchy": ((layout.CATEGORIES,), "parent_id"),
    "Media links": ((layout.MEDIA,), "file_name"),
}
HEADER = (*SCOPE, REASON, "Difference", "Key", "Old", "New")  # of the file that --out writes
ONLY_OLD, ONLY_NEW, CHANGED = "only in the old", "only in the new", "changed"

_EXAMPLES = 3
_SHOWN = 200  # characters of a cell


class Difference(NamedTuple):
    """A cell that differs, or a row that only one side has."""

    item: str  # or the id of a category or a structure
    column: str
    attribute: str
    kind: str
    key: str
    old: str
    new: str


class Count(msgspec.Struct):
    count: int = 0
    examples: list[tuple[str, ...]] = []  # a row's key; for a cell, then its old and new text

    def add(self, *example: str) -> None:
        """The first in sorted order are kept, so the order of the rows makes no difference."""
        self.count += 1
        if len(self.examples) < _EXAMPLES or example < self.examples[-1]:
            shown = tuple(text[:_SHOWN] for text in example)
            self.examples = sorted([*self.examples, shown])[:_EXAMPLES]


class FileDifference(msgspec.Struct):
    """Accepted differences are counted only in `accepted`."""

    name: str
    csv_name: str
    keys: list[str] = []
    shared_columns: list[str] = []
    old_rows: int = 0
    new_rows: int = 0
    form: list[str] = []  # how the name, the header or the dialect differs
    notes: list[str] = []  # what is worth knowing, but is no difference
    only_old: Count = msgspec.field(default_factory=Count)
    only_new: Count = msgspec.field(default_factory=Count)
    changed_rows: int = 0
    columns: dict[str, Count] = {}
    accepted: int = 0
    is_same: bool = True


class Verdict(msgspec.Struct):
    is_same: bool
    criteria: dict[str, bool | None]  # None if neither feed has the files that it is about
    files: list[FileDifference]
    accepted: int
    unused_accepted_rows: list[int]


class RowCounter:
    """Counts the differences of each entity that it is given, and hands every one to `write`."""

    def __init__(
        self,
        comparison: Comparison,
        accepted: Accepted | None = None,
        write: Callable[[tuple[str, ...]], object] | None = None,
    ) -> None:
        self._comparison, self._accepted, self._write = comparison, accepted or Accepted(), write
        self._files = {names: self._start(names) for names in comparison.names}
        self._of_pair = {pair: self._files[names] for names, pair in comparison.pairs.items()}

    def _start(self, names: Names) -> FileDifference:
        file = FileDifference(names.new or names.old or "", names.csv_name)
        form = []
        if pair := self._comparison.pairs.get(names):
            file.keys, file.shared_columns, form = pair.keys, pair.shared, list(pair.form())
            if pair.old.reader.has_sep_line:
                file.notes.append("the old file starts with a sep= line, which no run writes")
            if pair.old.reader.never_quotes:
                file.notes.append("the old file never quotes a cell, and a run does where needed")
        elif names.old and names.new:
            file.old_rows = file.new_rows = self._comparison.new.entries[names.new].rows
        else:
            reader = self._comparison.version(names, 1 if names.new else 0).reader
            rows = sum(map(len, reader.batches()))
            file.old_rows, file.new_rows = (0, rows) if names.new else (rows, 0)
            form = [("", f"only the {'new' if names.new else 'old'} has it")]
        for column, text in form:
            if self._counts(file, Difference("", column, "", text, "", "", "")):
                file.form.append(text)
        return file

    def _counts(self, file: FileDifference, found: Difference) -> bool:
        """Record a difference, and say whether it counts: an accepted one does not."""
        reason = self._accepted.reason(file.name, found.item, found.column, found.attribute)
        if self._write:
            self._write((file.name, *found[:3], reason, *found[3:]))
        if reason:
            file.accepted += 1
        else:
            file.is_same = False
        return not reason

    def add(self, entity: Entity) -> None:
        for pair, old, new in entity.files:
            if entity.only_in and not pair.defines_ids:
                continue  # it is counted once, in the file that defines it
            if entity.only_in:
                old, new = sorted(old)[:1], sorted(new)[:1]
            file = self._of_pair[pair]
            for differences in _rows(pair, old, new):
                counted = [found for found in differences if self._counts(file, found)]
                for found in counted:
                    if found.kind == CHANGED:
                        tally = file.columns.get(found.column) or Count()
                        tally.add(found.key, found.old, found.new)
                        file.columns[found.column] = tally
                    else:
                        (file.only_old if found.kind == ONLY_OLD else file.only_new).add(found.key)
                if counted and counted[0].kind == CHANGED:
                    file.changed_rows += 1

    def verdict(self) -> Verdict:
        for pair, file in self._of_pair.items():
            file.old_rows, file.new_rows = pair.row_counts
            names = (column.name for column in pair.columns)
            file.columns = {name: file.columns[name] for name in names if name in file.columns}
        files = list(self._files.values())
        return Verdict(
            is_same=all(file.is_same for file in files),
            criteria={name: self._is_met(*criterion) for name, criterion in CRITERIA.items()},
            files=files,
            accepted=sum(file.accepted for file in files),
            unused_accepted_rows=self._accepted.unused_rows(),
        )

    def _is_met(self, csv_names: tuple[str, ...], computed: str) -> bool | None:
        def agrees(file: FileDifference, pair: FilePair | None) -> bool:
            entry = pair and (pair.new.entry or pair.old.entry)
            if file.is_same or not entry or file.only_old.count or file.only_new.count:
                return file.is_same
            vital = {column.name for column in entry.columns if column.computed == computed}
            equal = set(file.shared_columns) - file.columns.keys()
            return bool(vital) and vital.union(entry.key_headers()) <= equal

        pairs = self._comparison.pairs
        found = [agrees(f, pairs.get(n)) for n, f in self._files.items() if n.csv_name in csv_names]
        return all(found) if found else None


def compare(
    comparison: Comparison,
    accepted: Accepted | None = None,
    write: Callable[[tuple[str, ...]], object] | None = None,
) -> Verdict:
    counter = RowCounter(comparison, accepted, write)
    for entity in comparison.entities():
        counter.add(entity)
    return counter.verdict()


def _rows(pair: FilePair, old: Rows, new: Rows) -> Iterator[list[Difference]]:
    """The differences in each row of one entity. Rows are matched by their key."""
    size = len(pair.keys)
    by_key: dict[tuple[str, ...], tuple[list[Line], list[Line]]] = defaultdict(lambda: ([], []))
    balance = Counter(old)
    balance.subtract(Counter(new))
    for row, count in sorted(entry for entry in balance.items() if entry[1]):
        cells = pair.cells(row)
        by_key[tuple(cells[:size])][count < 0].extend([cells[size:]] * abs(count))
    for key, (before, after) in by_key.items():
        roles, shown = dict(zip(pair.roles, key, strict=True)), " / ".join(key)
        attribute = roles.get("attribute_id", "")
        item = "" if pair.subject == "attribute_id" else key[0]
        for was, now in zip(before, after, strict=False):
            yield [
                Difference(item, column.name, attribute, CHANGED, shown, left, right)
                for column, left, right in zip(pair.columns[size:], was, now, strict=True)
                if left != right
            ]
        for cells in before[len(after) :]:
            yield [Difference(item, "", attribute, ONLY_OLD, shown, " | ".join(cells), "")]
        for cells in after[len(before) :]:
            yield [Difference(item, "", attribute, ONLY_NEW, shown, "", " | ".join(cells))]
