"""Pair a Heiler file's rows with the generator's, before anyone knows what its columns are.

Rows are grouped by Item#. A clue is a source that tells a group's rows apart, such as an
attribute's name. Its anchor is the Heiler column that holds the most of the same texts.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from math import sqrt
from typing import NamedTuple

from pimbridge.adopt.legacy_sample import LegacySample
from pimbridge.adopt.likeness import name_likeness, sole_best
from pimbridge.adopt.sources import Sources
from pimbridge.config import layout
from pimbridge.csvs.reader import Line
from pimbridge.heiler.cells import Cell, Row

Pair = tuple[Line, Row]

ONE_ROW_AN_ITEM = (layout.ITEMS, layout.FLEX)
_NAMING = (
    *("attribute_id", "attribute_name", "structure_id", "structure_name", "category_id"),
    *("value", "file_name", "target_number"),
)
_SUPPORTING = ("sequence", "link_type", "parent_id")  # these decide between rows, but pair none
_LEAST_OVERLAP = 0.1
_LEAST_AGREEMENT = 0.4


class Clue(NamedTuple):
    name: str
    cell: Cell
    is_naming: bool


class Anchor(NamedTuple):
    clue: Clue
    column: int
    overlap: float


class Ours:
    """The generator's side of a join."""

    def __init__(self, sources: Sources, rows: list[Row], clues: list[Clue] | None = None) -> None:
        self.sources, self.rows, self.csv_name = sources, rows, sources.csv_name
        self.is_of_items = "item_number" in layout.LAYOUTS[self.csv_name].needs
        self.clues = list(self._clues()) if clues is None else clues
        number = sources.id("item_number").cell if self.is_of_items else lambda row: ""
        self.groups: dict[str, list[Row]] = defaultdict(list)
        for row in rows:
            self.groups[number(row)].append(row)

    def _clues(self) -> Iterator[Clue]:
        sources = self.sources
        if (
            self.csv_name in ONE_ROW_AN_ITEM
        ):  # nothing to tell apart, but they tell which file it is
            usual = (c for c in sources.usual if not c.is_computed(["item_number"]))
            yield from (Clue(c.value, c.cell, True) for c in usual)
            return
        of_item = layout.OF_ITEM * self.is_of_items
        for name in layout.LAYOUTS[self.csv_name].computed:
            if name in _NAMING + _SUPPORTING and name not in of_item:
                is_id = name in layout.IDS
                found = [sources.id(name)] if is_id else sources.computed(name, self.rows)
                yield from (Clue(name, c.cell, name in _NAMING) for c in found)
        if self.csv_name == layout.CATEGORIES:  # whatever a node's name is called in this catalog
            fields = {c.label: c for row in self.rows for c in sources.fields(row)}
            for candidate in fields.values():
                texts = list(filter(None, map(candidate.cell, self.rows)))
                if candidate.value.endswith("Name") or len(set(texts)) > max(2, len(texts) / 2):
                    yield Clue(candidate.value, candidate.cell, True)

    @cached_property
    def texts(self) -> list[set[int]]:
        """For each clue, each text that it gives, with the item."""
        return [
            {hash((key, t)) for key, rows in self.groups.items() for r in rows if (t := c.cell(r))}
            for c in self.clues
        ]


class Join:
    def __init__(self, theirs: LegacySample, ours: Ours, item_column: int | None = None) -> None:
        self.theirs, self.ours, self.item_column = theirs, ours, item_column
        self.groups = theirs.groups(item_column)
        self.anchors: list[Anchor] = []
        for anchor in sorted(self._overlaps(), key=lambda anchor: -anchor.overlap):
            if all(anchor.clue is not a.clue and anchor.column != a.column for a in self.anchors):
                self.anchors.append(anchor)

    @property
    def score(self) -> float:
        return sum(anchor.overlap for anchor in self.anchors)

    def _overlaps(self) -> Iterator[Anchor]:
        for column, cells in enumerate(self.theirs.texts(self.item_column)):
            for clue, texts in zip(self.ours.clues, self.ours.texts, strict=True):
                if column != self.item_column and (common := len(cells & texts)):
                    overlap = common / sqrt(len(cells) * len(texts))
                    if overlap >= _LEAST_OVERLAP:
                        yield Anchor(clue, column, overlap)

    @cached_property
    def pairs(self) -> list[Pair]:
        """Rows that agree more with each other than with any other row."""
        pairs: list[Pair] = []
        for key, lines in self.groups.items():
            rows = self.ours.groups.get(key, [])
            if self.ours.csv_name in ONE_ROW_AN_ITEM:
                pairs += zip(lines, rows, strict=False)
                continue
            for at, claims in self._claims(lines, rows).items():
                if self.ours.csv_name == layout.PURPOSES:  # an attribute can have several
                    pairs += [(lines[claimant], rows[at]) for claimant in claims]
                elif (claimant := sole_best(claims)) is not None:
                    pairs.append((lines[claimant], rows[at]))
        return pairs

    def _claims(self, lines: list[Line], rows: list[Row]) -> dict[int, dict[int, float]]:
        """For each of our rows, the lines that agree best with it, and how well."""
        claims: dict[int, dict[int, float]] = defaultdict(dict)
        texts = [[anchor.clue.cell(row) for anchor in self.anchors] for row in rows]
        holders = defaultdict(list)
        for at, given in enumerate(texts):
            for anchor, text in zip(self.anchors, given, strict=True):
                if text and anchor.clue.is_naming:
                    holders[anchor.column, text].append(at)
        for claimant, line in enumerate(lines):
            cells = [(n, c, a.overlap) for n, a in enumerate(self.anchors) if (c := line[a.column])]
            named = {at for a in self.anchors for at in holders.get((a.column, line[a.column]), ())}
            scores = {at: sum([w for n, cell, w in cells if texts[at][n] == cell]) for at in named}
            best = sole_best(scores)
            if best is not None and scores[best] >= _LEAST_AGREEMENT * sum(w for *_, w in cells):
                claims[best][claimant] = scores[best]
        return claims


def best_join(theirs: LegacySample, ours: Ours) -> Join:
    """On the column of Item#s with which the rest of the file agrees best."""
    if not ours.is_of_items:
        return Join(theirs, ours)
    names = ours.sources.id("item_number").names
    return max(
        (Join(theirs, ours, column) for column in theirs.item_columns or [0]),
        key=lambda join: (
            round(join.score, 1),
            len(join.groups),
            name_likeness(theirs.header[join.item_column or 0], names),
        ),
    )
