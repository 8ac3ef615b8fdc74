"""How two versions of one file differ."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from operator import itemgetter

import msgspec

from pimbridge.compare.row_diff import CELL_BREAK, leftovers
from pimbridge.csvs.reader import CsvReader, Line
from pimbridge.jsonb import Json

_EXAMPLES = 3
_SHOWN = 200  # characters of a cell


class Tally(msgspec.Struct):
    count: int = 0
    examples: list[tuple[str, ...]] = []  # a row's key; for a cell, then its old and new text

    def add(self, *example: str) -> None:
        """The first in sorted order are kept, so the order of the rows makes no difference."""
        self.count += 1
        if len(self.examples) < _EXAMPLES or example < self.examples[-1]:
            shown = tuple(text[:_SHOWN] for text in example)
            self.examples = sorted([*self.examples, shown])[:_EXAMPLES]


class FileDifference(msgspec.Struct):
    name: str
    csv_name: str | None
    keys: list[str] = []
    shared_columns: list[str] = []
    old_rows: int = 0
    new_rows: int = 0
    form: list[str] = []  # how the name, the header or the dialect differs
    only_old: Tally = msgspec.field(default_factory=Tally)
    only_new: Tally = msgspec.field(default_factory=Tally)
    changed_rows: int = 0
    columns: dict[str, Tally] = {}

    @property
    def is_same(self) -> bool:
        return not (self.form or self.only_old.count or self.only_new.count or self.changed_rows)


def compare_file(
    old: CsvReader, new: CsvReader, csv_name: str | None, keys: list[str]
) -> FileDifference:
    """Columns are matched by header. Without keys, rows are matched by the first column."""
    shared = [name for name in new.header if name in old.header]
    keys = [name for name in keys if name in shared] or shared[:1]
    result = FileDifference(new.name, csv_name, keys, shared, form=list(_form(old, new)))
    if not shared:
        result.old_rows, result.new_rows = count_rows(old), count_rows(new)
        return result
    others = [name for name in shared if name not in keys]
    counts: Counter[CsvReader] = Counter()

    def read(sheet: CsvReader) -> Iterator[list[str]]:
        cells = itemgetter(*map(sheet.header.index, keys + others))
        for batch in sheet.batches():
            counts[sheet] += len(batch)
            picked = map(cells, batch)
            yield list(map(CELL_BREAK.join, picked) if len(shared) > 1 else picked)

    for part in leftovers(read(old), read(new)):
        by_key: dict[tuple[str, ...], tuple[list[Line], list[Line]]] = defaultdict(lambda: ([], []))
        for side, rows in enumerate(part):
            for row in sorted(rows):
                cells = row.split(CELL_BREAK, len(shared) - 1)
                by_key[tuple(cells[: len(keys)])][side].append(cells[len(keys) :])
        for key, (before, after) in by_key.items():
            _record(result, " / ".join(key), others, before, after)
    result.old_rows, result.new_rows = counts[old], counts[new]
    result.columns = {name: result.columns[name] for name in others if name in result.columns}
    return result


def count_rows(sheet: CsvReader) -> int:
    return sum(map(len, sheet.batches()))


def _record(
    result: FileDifference, key: str, names: list[str], before: list[Line], after: list[Line]
) -> None:
    for old, new in zip(before, after, strict=False):
        result.changed_rows += 1
        for name, was, now in zip(names, old, new, strict=True):
            if was != now:
                result.columns.setdefault(name, Tally()).add(key, was, now)
    for _ in before[len(after) :]:
        result.only_old.add(key)
    for _ in after[len(before) :]:
        result.only_new.add(key)


def _form(old: CsvReader, new: CsvReader) -> Iterator[str]:
    """Blower may depend on any of these."""
    if old.name != new.name:
        yield f"the old file is named {old.name}"
    for side, own, other in (("old", old, new), ("new", new, old)):
        if extra := [name for name in own.header if name not in other.header]:
            yield f"only the {side} file has the columns {', '.join(map(repr, extra))}"
        if own.unnamed_columns > other.unnamed_columns:
            yield f"the {side} file ends in columns without a header"
    if [n for n in old.header if n in new.header] != [n for n in new.header if n in old.header]:
        yield "the columns are in another order"
    before: Json = msgspec.to_builtins(old.dialect)
    for name, now in msgspec.to_builtins(new.dialect).items():
        if before[name] != now:
            yield f"{name} is {before[name]!r} in the old file, and {now!r} in the new"
