"""The part of a Heiler file that adopt looks at: its first lines, and those of sampled items."""

from collections import defaultdict
from functools import cached_property
from operator import itemgetter
from os.path import commonprefix

from pimbridge.adopt.likeness import folded
from pimbridge.csvs.reader import CsvReader, Line
from pimbridge.model.ids import trimmed

FEW = 20  # different texts, as in a column of codes
_FIRST_LINES = 5000
_MOST_LINES = 400_000

View = tuple[int, int]  # a column, and how much of the start of each cell to ignore


class HeilerFile:
    def __init__(self, reader: CsvReader, numbers: set[str]) -> None:
        self.reader, self.name = reader, reader.name
        self.header = list(map(trimmed, reader.header))  # as configuration has its names
        self.lines: list[Line] = []
        self.row_count = 0
        self._numbers = numbers
        self._texts: dict[int | None, dict[View, set[str]]] = {}
        # The columns that have few different texts in the whole file, with those texts.
        self.codes: dict[int, set[str]] = {at: set() for at in range(len(self.header))}
        for batch in reader.batches():
            if self.row_count < _FIRST_LINES:
                self.lines += batch
            elif len(self.lines) < _MOST_LINES:
                self.lines += [line for line in batch if not numbers.isdisjoint(line)]
            self.row_count += len(batch)
            for at, seen in self.codes.items():
                seen.update(map(itemgetter(at), batch))
            self.codes = {at: seen for at, seen in self.codes.items() if len(seen) <= FEW}

    def read_whole(self) -> None:
        """For a file that is not about items, and so is small."""
        if len(self.lines) < self.row_count <= _MOST_LINES:
            self.lines, self._texts = self.reader.rows(), {}

    @cached_property
    def item_columns(self) -> list[int]:
        """Those that hold Item#s. A file of links has two."""
        columns = zip(*self.lines, strict=True)
        hits = [sum(map(self._numbers.__contains__, cells)) for cells in columns]
        return [at for at, count in enumerate(hits) if count > max(hits) // 5]

    def groups(self, item_column: int | None) -> dict[str, list[Line]]:
        """The lines of each sampled item or, without an item column, all lines as one group."""
        if item_column is None:
            return {"": self.lines}
        groups = defaultdict(list)
        for line in self.lines:
            if line[item_column] in self._numbers:
                groups[line[item_column]].append(line)
        return groups

    def texts(self, item_column: int | None) -> dict[View, set[str]]:
        """Each other column's texts after their Item#s, also without a prefix such as images/."""
        if item_column not in self._texts:
            groups, views = self.groups(item_column).items(), {}
            for at in set(range(len(self.header))) - {item_column}:
                cells = {(key, line[at]) for key, lines in groups for line in lines if line[at]}
                start = commonprefix([cell for _, cell in cells])  # noqa: RUF071
                cuts = [cut for cut, mark in enumerate(start, 1) if not mark.isalnum()]
                for cut in (0, *cuts[-3:]):
                    views[at, cut] = {f"{key} {folded(cell[cut:])}" for key, cell in cells}
            self._texts[item_column] = views
        return self._texts[item_column]
