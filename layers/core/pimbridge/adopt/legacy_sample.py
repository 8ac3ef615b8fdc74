"""The part of a Heiler file that adopt looks at: its first rows, and those of sampled items."""

from collections import defaultdict
from functools import cached_property
from operator import itemgetter

from pimbridge.csvs.reader import CsvReader, Line

_FIRST = 5000
_MOST = 400_000


class LegacySample:
    def __init__(self, sheet: CsvReader, numbers: set[str]) -> None:
        self.sheet, self.name, self.header = sheet, sheet.name, sheet.header
        self.lines: list[Line] = []
        self.row_count = 0
        self._numbers = numbers
        self._groups: dict[int | None, dict[str, list[Line]]] = {}
        self._texts: dict[int | None, list[set[int]]] = {}
        texts: dict[int, set[str]] = {at: set() for at in range(len(self.header))}
        for batch in sheet.batches():
            if self.row_count < _FIRST:
                self.lines += batch
            elif len(self.lines) < _MOST:
                self.lines += [line for line in batch if not numbers.isdisjoint(line)]
            self.row_count += len(batch)
            for at, seen in texts.items():
                if len(seen) < 2:
                    seen.update(map(itemgetter(at), batch))
        # The columns that hold one text throughout the file, not just in the excerpt.
        self.constants = {at: min(seen, default="") for at, seen in texts.items() if len(seen) < 2}

    def read_whole(self) -> None:
        """For a file that is not about items, and so is small."""
        if len(self.lines) < self.row_count <= _MOST:
            self.lines, self._texts = self.sheet.rows(), {}

    @cached_property
    def item_columns(self) -> list[int]:
        """Those that hold Item#s. A file of links has two."""
        hits = [
            sum(line[at] in self._numbers for line in self.lines) for at in range(len(self.header))
        ]
        return [at for at, count in enumerate(hits) if count > max(hits) // 5]

    def groups(self, item_column: int | None) -> dict[str, list[Line]]:
        """The rows of each sampled item or, without an item column, all rows as one group."""
        if item_column is None:
            return {"": self.lines}
        if item_column not in self._groups:
            groups = self._groups[item_column] = defaultdict(list)
            for line in self.lines:
                if line[item_column] in self._numbers:
                    groups[line[item_column]].append(line)
        return self._groups[item_column]

    def texts(self, item_column: int | None) -> list[set[int]]:
        """For each column, each text that it holds, with the item."""
        if item_column not in self._texts:
            groups = self.groups(item_column).items()
            self._texts[item_column] = [
                {hash((key, line[at])) for key, lines in groups for line in lines if line[at]}
                for at in range(len(self.header))
            ]
        return self._texts[item_column]
