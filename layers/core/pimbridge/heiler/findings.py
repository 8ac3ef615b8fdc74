"""Problems in the data that a run works around. Nothing is left out without one."""

import codecs
import csv
from collections import Counter
from typing import IO

from pimbridge.csvs import spreadsheet

_EXAMPLES = 5


class Findings:
    def __init__(self, file: IO[bytes]) -> None:
        self.counts: Counter[str] = Counter()
        self.examples: list[tuple[str, str, str]] = []
        self._csv = csv.writer(codecs.getwriter("utf-8-sig")(file))  # the mark is for Excel
        self._csv.writerow(("Kind", "Entity", "Detail"))

    def add(self, kind: str, entity: str, detail: str) -> None:
        self.counts[kind] += 1
        if self.counts[kind] <= _EXAMPLES:
            self.examples.append((kind, entity[:300], detail[:300]))
        self._csv.writerow(map(spreadsheet.safe, (kind, entity, detail)))
