"""The one comparison of two feeds: which items, categories and so on have different rows.

rows.py reads its result row by row, for `compare`. fields.py reads it field by field, for the
holds, the report and `diff`.
"""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Literal, NamedTuple

from pimbridge.batches import Progress, quietly
from pimbridge.compare import row_diff
from pimbridge.compare.files import FilePair, Ranges, Version
from pimbridge.compare.folders import Folder
from pimbridge.compare.row_diff import Rows, Sides
from pimbridge.config import layout
from pimbridge.csvs.reader import CsvReader
from pimbridge.excerpts import Excerpt

ITEM = "item_number"


class Names(NamedTuple):
    """A file's default name, and its name in each folder that has it."""

    csv_name: str
    old: str | None
    new: str | None


class Entity(NamedTuple):
    """An item, or another thing with an id, and all its rows in the files where they differ."""

    id: str
    only_in: Literal["old", "new"] | None  # by the file that defines it, such as items.csv
    files: list[tuple[FilePair, Rows, Rows]]
    is_relinked: bool = False  # it links to an item that only one side has; `files` omits that row


class Comparison:
    def __init__(
        self,
        old: Folder,
        new: Folder,
        *,
        encoding: str | None = None,
        ranges: Mapping[str, Ranges] | None = None,
        excerpts: Mapping[str, Excerpt] | None = None,
        with_dropped_columns: bool = False,
        progress: Progress = quietly,
    ) -> None:
        """`encoding` is for files without a manifest; by default it is the other folder's.

        `ranges` says, by default name, which parts of the item files can differ.
        `excerpts` may hold those parts, by the SHA-256 of their file.
        """
        self.old, self.new, self.names = old, new, _names(old, new)
        self._encoding, self._ranges, self._progress = encoding, ranges or {}, progress
        self._with_dropped, self._excerpts = with_dropped_columns, excerpts or {}
        # The files that both have, except those that the manifests show to be the same.
        self.pairs = {n: self.pair(n) for n in self.names if n.old and n.new and not self._same(n)}
        self.items = next((p for p in self.pairs.values() if p.csv_name == layout.ITEMS), None)

    def _same(self, names: Names) -> bool:
        name = names.new or ""
        if names.old != name or name not in self.old.intact & self.new.intact:
            return False
        return self.old.entries[name].sha256 == self.new.entries[name].sha256

    def pair(self, names: Names) -> FilePair:
        old, new = self.version(names, 0), self.version(names, 1)
        return FilePair(names.csv_name, old, new, with_dropped=self._with_dropped)

    def version(self, names: Names, side: int) -> Version:
        sides = [(self.old, names.old or ""), (self.new, names.new or "")]
        (folder, name), (other, other_name) = sides[side], sides[1 - side]
        entry = folder.entries.get(name)
        if entry and name in folder.intact:
            dialect = entry.dialect
            reader = CsvReader(folder.uri, name, dialect.encoding, dialect, is_as_expected=True)
            return Version(reader, entry, True, self._excerpts.get(entry.sha256))
        like = entry or other.entries.get(other_name)
        expected = like.dialect if like else None
        encoding = self._encoding or (expected.encoding if expected else "utf-8")
        return Version(CsvReader(folder.uri, name, encoding, expected), entry, False)

    def old_row_counts(self) -> dict[str, int]:
        """By default name, once the entities have been read."""
        listed = {entry.csv_name: entry.rows for entry in self.old.entries.values()}
        return listed | {pair.csv_name: pair.row_counts[0] for pair in self.pairs.values()}

    def entities(self) -> Iterator[Entity]:
        """An item's rows in all files come together, since a value can move between two files."""
        of_items = [pair for pair in self.pairs.values() if pair.subject == ITEM]
        for key, files in self._differing(of_items):
            if only_in := _only_in(self.items, key):
                yield Entity(key, only_in, files)
            else:
                kept = [(p, self._linked(p, old), self._linked(p, new)) for p, old, new in files]
                yield Entity(key, None, kept, is_relinked=kept != files)
        for pair in self.pairs.values():
            if pair.subject != ITEM:
                for key, files in self._differing([pair]):
                    yield Entity(key, _only_in(pair, key), files)

    def _differing(
        self, pairs: list[FilePair]
    ) -> Iterator[tuple[str, list[tuple[FilePair, Rows, Rows]]]]:
        for key, found in row_diff.differing_ids([self._read(pair) for pair in pairs]):
            yield key, [(pairs[number], *sides) for number, sides in found.items()]

    def _read(self, pair: FilePair) -> Iterator[Sides]:
        done = list(self.pairs.values()).index(pair)
        self._progress(f"Comparing {pair.name}", done, len(self.pairs))
        yield from pair.read(self._ranges.get(pair.csv_name) if pair.subject == ITEM else None)

    @cached_property
    def _unshared_items(self) -> set[str]:
        return self.items.ids[0] ^ self.items.ids[1] if self.items else set()

    def _linked(self, pair: FilePair, rows: Rows) -> Rows:
        """Without links to an item that only one side has, which is counted as that item."""
        if "target_number" not in pair.roles:
            return rows
        at = pair.roles.index("target_number")
        return [row for row in rows if pair.cells(row)[at] not in self._unshared_items]


def _only_in(home: FilePair | None, key: str) -> Literal["old", "new"] | None:
    if home is None or (key in home.ids[0]) == (key in home.ids[1]):
        return None
    return "old" if key in home.ids[0] else "new"


def _names(old: Folder, new: Folder) -> list[Names]:
    """Two manifests know a file through a change of name. Otherwise names match in any case."""
    defaults = {name.lower(): name for name in layout.LAYOUTS}

    def csv_name(before: str | None, after: str | None) -> str:
        entry = new.entries.get(after or "") or old.entries.get(before or "")
        name = after or before or ""
        return entry.csv_name if entry else defaults.get(name.lower(), name)

    def is_same_file(before: str, after: str) -> bool:
        if before in old.entries and after in new.entries:
            return old.entries[before].csv_name == new.entries[after].csv_name
        return before.lower() == after.lower()

    unpaired, found = list(old.names), []
    for after in new.names:
        if before := next((name for name in unpaired if is_same_file(name, after)), None):
            unpaired.remove(before)
        found.append(Names(csv_name(before, after), before, after))
    return found + [Names(csv_name(name, None), name, None) for name in unpaired]
