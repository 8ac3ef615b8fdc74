"""A run's findings: counted, grouped where they repeat, and listed in findings.csv."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from pimbridge.csvs import spreadsheet
from pimbridge.model.findings import Finding

LISTED_APART = 10  # more findings than this with one detail share a row
MOST_NAMED = 100  # of the entities in such a row
MOST_DETAILS = 10_000  # of one kind; the rest share a row
_EXAMPLES = 5
# These are about a name, so they count once however many items use it.
_ONCE = ("undefined_attribute", "undefined_structure", "unpublished_member")


@dataclass
class _Group:
    count: int = 0
    entities: list[str] = field(default_factory=list)


class Findings:
    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self.about_names: dict[Finding, None] = {}  # in the order of their first use
        self._groups: dict[str, dict[str, _Group]] = {}  # by kind, then by detail

    def add(self, findings: Iterable[Finding]) -> None:
        for finding in findings:
            kind, entity, detail = finding
            if kind in _ONCE:
                if finding in self.about_names:
                    continue
                self.about_names[finding] = None
            self.counts[kind] += 1
            groups = self._groups.setdefault(kind, {})
            if detail not in groups:
                detail = detail if len(groups) < MOST_DETAILS else "and more of this kind"
                groups.setdefault(detail, _Group())
            group = groups[detail]
            group.count += 1
            if group.count <= MOST_NAMED:
                group.entities.append(entity)

    def _rows(self, kind: str) -> Iterator[tuple[str, str, int]]:
        for detail, group in self._groups[kind].items():
            if group.count <= LISTED_APART:
                yield from ((entity, detail, 1) for entity in group.entities)
            else:
                more = group.count - len(group.entities)
                entities = [*group.entities, f"and {more:,} more"] if more else group.entities
                yield "; ".join(entities), detail, group.count

    @property
    def examples(self) -> list[tuple[str, str, str]]:
        """A few of each kind: the kind, the entity and the detail."""
        examples = []
        for kind, groups in self._groups.items():
            for detail, group in list(groups.items())[:_EXAMPLES]:
                others = f" and {group.count - 1:,} more" if group.count > 1 else ""
                examples.append((kind, group.entities[0][:300] + others, detail[:300]))
        return examples

    def as_csv(self) -> bytes:
        """The rarest kinds come first, so that the common ones cannot bury them."""
        writer = csv.writer(text := io.StringIO())
        writer.writerow(("Kind", "Entity", "Detail", "Count"))
        for kind in sorted(self.counts, key=lambda kind: (self.counts[kind], kind)):
            for entity, detail, count in self._rows(kind):
                writer.writerow((kind, spreadsheet.safe(entity), spreadsheet.safe(detail), count))
        return text.getvalue().encode("utf-8-sig")  # the mark is for Excel
