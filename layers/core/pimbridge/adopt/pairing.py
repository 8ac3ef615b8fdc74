"""Pair a Heiler file's lines with our rows, before anyone knows what its columns are.

Both are grouped by Item#. A row key is something that tells a group's rows apart, such as an
attribute's name. A Heiler column that holds many of a row key's texts is a key column.
"""

from collections.abc import Iterator
from functools import cached_property
from math import sqrt
from typing import NamedTuple

from pimbridge.adopt.candidates import Candidates, own_fields
from pimbridge.adopt.heiler_file import HeilerFile
from pimbridge.adopt.likeness import folded, name_likeness, one_to_one, sole_best, some_of
from pimbridge.config import layout
from pimbridge.csvs.reader import Line
from pimbridge.heiler.rows import Row
from pimbridge.model.values import DEFAULT_LOCALE

Pair = tuple[Line, Row]
RowKeys = dict[
    str, list[list[str]]
]  # each row key's texts in each row: the default one, then others

ONE_ROW_AN_ITEM = (layout.ITEMS, layout.FLEX)
SUPPORTING = ("sequence", "link_type", "parent_id", "parent")  # these decide, but pair no rows
_NAMING = (
    *("attribute_id", "attribute_name", "structure_id", "structure_name", "category_id"),
    *("value", "file_name", "target_number"),
)
_LEAST_OVERLAP = 0.1
_LEAST_AGREEMENT = 0.4


class KeyColumn(NamedTuple):
    overlap: float
    row_key: str
    column: int
    cut: int  # the length of the column's constant prefix


class CatalogRows:
    """Our side of one file."""

    def __init__(
        self, candidates: Candidates, rows: list[Row], row_keys: RowKeys | None = None
    ) -> None:
        self.candidates, self.rows, self.csv_name = candidates, rows, candidates.csv_name
        self.is_of_items = self.csv_name in layout.ITEM_FILES
        self.keys = candidates.ids("item_number", rows) if self.is_of_items else [""] * len(rows)
        self.row_keys = row_keys or {
            name: [list(map(folded, filter(None, texts))) for texts in found]
            for name, found in self._row_keys()
        }

    def _row_keys(self) -> Iterator[tuple[str, list[list[str]]]]:
        candidates, rows = self.candidates, self.rows
        if self.csv_name in ONE_ROW_AN_ITEM:  # no rows to tell apart, but they tell the files apart
            for one in candidates.usual:
                if not one.is_computed("item_number"):
                    yield one.label, [[cell] for cell in candidates.cells(one, rows)]
        else:
            for name in layout.LAYOUTS[self.csv_name].computed:
                if name in _NAMING + SUPPORTING and not (
                    self.is_of_items and name in layout.OF_ITEM
                ):
                    yield name, candidates.all_texts(name, rows)
        if self.csv_name in (*ONE_ROW_AN_ITEM, layout.CATEGORIES, layout.MEDIA):
            yield "any field", [self._field_texts(row) for row in rows]

    def _field_texts(self, row: Row) -> list[str]:
        values = (value for found in own_fields(self.csv_name, row).values() for value in found)
        named = (
            value for value in values if value.type == "text" and value.text != row.category.id
        )
        return [text for value in named for text in (value.text, *value.translations.values())]

    @cached_property
    def places(self) -> dict[str, dict[str, list[int]]]:
        """For each row key, the rows that have each text, which follows its Item#."""
        found: dict[str, dict[str, list[int]]] = {name: {} for name in self.row_keys}
        for name, places in found.items():
            for at, (key, texts) in enumerate(zip(self.keys, self.row_keys[name], strict=True)):
                for text in texts:
                    places.setdefault(f"{key} {text}", []).append(at)
        return found

    @cached_property
    def sizes(self) -> dict[str, int]:
        """For each row key, how many of those texts one column would hold."""
        return {
            name: len(
                {(key, texts[0]) for key, texts in zip(self.keys, row_key, strict=True) if texts}
            )
            for name, row_key in self.row_keys.items()
        }


class Pairing:
    def __init__(
        self, theirs: HeilerFile, ours: CatalogRows, item_column: int | None = None
    ) -> None:
        self.theirs, self.ours, self.item_column = theirs, ours, item_column
        overlaps = sorted(
            KeyColumn(min(common, size) / sqrt(len(cells) * size), row_key, *view)
            for view, cells in theirs.texts(item_column).items()
            for row_key, size in ours.sizes.items()
            if (common := len(ours.places[row_key].keys() & cells))
        )
        best = {
            key_column.column: key_column
            for key_column in overlaps
            if key_column.overlap >= _LEAST_OVERLAP
        }
        self.key_columns = sorted(best.values())
        self.score = sum(
            {key_column.row_key: key_column.overlap for key_column in self.key_columns}.values()
        )

    @cached_property
    def groups(self) -> dict[str, list[Line]]:
        return self.theirs.groups(self.item_column)

    @cached_property
    def pairs(self) -> list[Pair]:
        """Each line with the row that it agrees with best. Several lines can have one row."""
        ours, lines = self.ours, [(key, n) for key, group in self.groups.items() for n in group]
        if ours.csv_name in ONE_ROW_AN_ITEM:
            rows = dict(zip(ours.keys, ours.rows, strict=True))
            return [(line, rows[key]) for key, line in lines]
        pairs = []
        for key, line in lines:
            cells = [
                (a, folded(line[a.column][a.cut :])) for a in self.key_columns if line[a.column]
            ]
            scores = {
                at: sum([a.overlap for a, text in cells if text in ours.row_keys[a.row_key][at]])
                for key_column, cell in cells
                if key_column.row_key not in SUPPORTING
                for at in ours.places[key_column.row_key].get(f"{key} {cell}", ())
            }
            best = sole_best(scores)
            if best is not None and scores[best] >= _LEAST_AGREEMENT * sum(a[0] for a, _ in cells):
                pairs.append((line, ours.rows[best]))
        return pairs

    def languages(self) -> tuple[int, dict[str, str]] | None:
        """In a file with a row for each language: the column of labels, and each label's locale.

        That is the column which tells what language another column's text is in.
        """
        evidence = []
        for line, row in some_of(self.pairs, 5000):
            values = (
                [row.value] if row.value.translations or row.value.text else [row.attribute.name]
            )
            values += [v for found in own_fields(self.ours.csv_name, row).values() for v in found]
            values += [] if self.ours.is_of_items else [row.structure.name]
            locales = {
                folded(text): locale
                for value in values
                if value.translations
                for locale, text in (*value.translations.items(), (DEFAULT_LOCALE, value.text))
            }
            if locales:
                evidence.append(
                    (line, [locales.get(folded(cell)) if cell else None for cell in line])
                )
        for column in self.theirs.codes:
            for at in range(len(self.theirs.header)):
                votes = [
                    (line[column], locale) for line, found in evidence if (locale := found[at])
                ]
                fitting = one_to_one(votes) if at != column else {}
                others = len(votes) - sum(fitting.values())
                if len(fitting) > 1 and others < min(len(votes) / 10, sorted(fitting.values())[-2]):
                    return column, dict(fitting.keys())
        return None


def best_pairing(theirs: HeilerFile, ours: CatalogRows) -> Pairing:
    """By the column of Item#s with which the rest of the file agrees best."""
    if not ours.is_of_items:
        return Pairing(theirs, ours)
    names = ours.candidates.names(ours.candidates.id("item_number"))
    return max(
        (Pairing(theirs, ours, column) for column in theirs.item_columns or [0]),
        key=lambda one: (
            round(one.score, 1),
            len(one.groups),
            name_likeness(theirs.header[one.item_column or 0], names),
        ),
    )
