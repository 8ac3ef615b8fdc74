"""A comparison field by field: what each item, category or attribute has lost, gained or changed.

A field is a column or, in the value files, one attribute in one locale. An item's media, its
references and its bundle are fields too. Cells that only follow from others are in no field.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

from pimbridge.compare.feeds import ITEM, Entity
from pimbridge.compare.files import FilePair
from pimbridge.compare.folders import Column
from pimbridge.compare.keys import LANGUAGE
from pimbridge.compare.row_diff import CELL_BREAK, Rows
from pimbridge.config import layout
from pimbridge.csvs.reader import Line

_PLACE_IN_TREE = {"path", "id_path", "level"}
_ALWAYS_DERIVED = {*_PLACE_IN_TREE, "changed_at", "main_image", "id_source", "sequence", LANGUAGE}
_DERIVED_FOR_ITEM = {*layout.OF_ATTRIBUTE, "structure_name"}
_DERIVED_FOR_PART_OF_ITEM = {*layout.OF_ITEM, *layout.OF_ANY_ROW}

Kind = Literal["lost", "changed", "filled", "added", "removed"]


class Field(NamedTuple):
    csv_name: str  # empty for an attribute, which can be in either value file
    name: str  # a header or an attribute's id; empty for the file's rows themselves
    locale: str = ""

    @property
    def label(self) -> str:
        name = f"{self.name} ({self.locale})" if self.locale else self.name
        if not self.csv_name:
            return name
        return f"{name} in {self.csv_name}" if name else self.csv_name

    @property
    def is_of_items(self) -> bool:
        return not self.csv_name or self.csv_name in layout.ITEM_FILES

    def is_called(self, text: str) -> bool:
        """By its label, by its name in any locale and file, or by its file."""
        names = (self.label, self.name, self.csv_name, self.csv_name.removesuffix(".csv"))
        return text.casefold() in (name.casefold() for name in names if name)


class Change(NamedTuple):
    """`added` and `removed` are said of a whole item or id, and the other kinds of one field."""

    id: str
    field: Field
    kind: Kind
    before: list[str]
    after: list[str]


Values = dict[Field, list[str]]


class FileFields:
    """Turns one file's rows into fields."""

    def __init__(self, pair: FilePair) -> None:
        self.pair = pair
        at = {role: place for place, role in enumerate(pair.roles) if place}
        self._language = at.pop(LANGUAGE, None)
        at.pop("sequence", None)
        self._attribute = at.pop("attribute_id", None)
        self._members = list(
            at.values()
        )  # what tells the rows of a list apart, as a file name does
        self._has_parts = bool(self._members or self._attribute)
        computed = [column.computed for column in pair.columns]
        self._sequence = computed.index("sequence") if "sequence" in computed else None
        self._values: dict[int, str] = {}  # the locale of each column that holds a value
        self._columns: dict[int, Column] = {}
        self._derived: list[int] = []
        for place, column in list(enumerate(pair.columns))[len(pair.keys) :]:
            if self._attribute and column.computed == "value":
                is_taken = column.locale in self._values.values()
                self._values[place] = column.name if is_taken else column.locale
            elif column.name in pair.dropped or not self._is_derived(column):
                self._columns[place] = column
            else:
                self._derived.append(place)

    def retransformed(self) -> Iterator[str]:
        """The columns in no field whose transformation has changed, which no count would show."""
        for place, column in enumerate(self.pair.columns):
            if place in (*self._derived, self._sequence) and self.pair.old.is_intact:
                before = self.pair.old.column(column.name) or column
                if before.transformation not in (None, column.transformation):
                    yield column.name

    def _is_derived(self, column: Column) -> bool:
        derived = _ALWAYS_DERIVED
        if self.pair.subject == ITEM:
            derived = derived | _DERIVED_FOR_ITEM
            if self._has_parts:
                derived = derived | _DERIVED_FOR_PART_OF_ITEM
        before = self.pair.old.column(column.name) or column
        return column.computed in derived and before.computed in derived

    def filled_fields(self, rows: Rows) -> Iterator[tuple[str, Field]]:
        """Each id and field in which these rows hold a value."""
        for cells in map(self.pair.cells, rows):
            if self._members:
                yield cells[0], Field(self.pair.csv_name, "")
            for place in self._values:
                if cells[place].strip():
                    yield cells[0], self._attribute_field(cells, place)
            for place in self._columns:
                if cells[place].strip():
                    yield cells[0], self._column_field(cells, place)

    def holders(self, wanted: Collection[Field]) -> Iterator[list[tuple[str, Field]]]:
        """The same for some fields in the whole old file, in batches. `wanted` may shrink."""
        for rows in self.pair.batches(0):
            if (at := self._attribute) and not any(field.csv_name for field in wanted):
                names = {field.name for field in wanted}
                rows = [row for row in rows if row.split(CELL_BREAK, at + 1)[at] in names]
            yield [found for found in self.filled_fields(rows) if found[1] in wanted]

    def collect(self, old: Rows, new: Rows, before: Values, after: Values) -> None:
        """Add one entity's values in the fields that may differ."""
        sides = [list(map(self.pair.cells, rows)) for rows in (old, new)]
        if (at := self._attribute) and len(set(old)) == len(old) and len(set(new)) == len(new):
            touched = {self.pair.cells(row)[at] for row in set(old).symmetric_difference(new)}
            sides = [[cells for cells in side if cells[at] in touched] for side in sides]
        for side, values in zip(sides, (before, after), strict=True):
            side.sort(key=self._order)
            self._add_values(side, values)
        if self._derived or (self._has_parts and self._columns):
            self._add_details(sides[0], sides[1], before, after)

    def _order(self, cells: Line) -> tuple[str, Line]:
        return "" if self._sequence is None else cells[self._sequence].zfill(9), cells

    def _add_values(self, rows: list[Line], values: Values) -> None:
        if self._attribute:
            for cells in rows:
                for place in self._values:
                    if cells[place].strip():
                        values[self._attribute_field(cells, place)].append(cells[place])
        elif self._members:
            members = (" ".join(cells[place] for place in self._members) for cells in rows)
            values[Field(self.pair.csv_name, "")] += dict.fromkeys(members)
        else:
            for place, column in self._columns.items():
                # A category has a row under each parent, and its name in both is one value.
                for field, cell in {(self._column_field(c, place), c[place]): 0 for c in rows}:
                    values[field] += filter(str.strip, cell.split(column.joiner))

    def _add_details(self, old: list[Line], new: list[Line], before: Values, after: Values) -> None:
        """Columns such as a picture's title, in the rows that both sides have.

        A cell that follows from others counts only when it becomes empty, or stops being so.
        """
        size = len(self.pair.keys)
        by_key = {tuple(cells[:size]): cells for cells in new}
        edits = defaultdict(list)
        for was in old:
            now = by_key.get(tuple(was[:size]), was)
            places = [p for p in self._derived if bool(was[p]) != bool(now[p])]
            for place in (*places, *self._columns) if self._has_parts else places:
                if was[place] != now[place]:
                    edits[self._column_field(was, place)].append((was[place], now[place]))
        for field, cells in edits.items():
            cells = [edit for edit in cells if edit[0].strip()] or cells  # filling changes nothing
            before[field] += (was for was, _ in cells if was.strip())
            after[field] += (now for _, now in cells if now.strip())

    def _attribute_field(self, cells: Line, place: int) -> Field:
        locale = self._values[place]
        if self._language:
            locale = f"{cells[self._language]} {locale}".strip()
        return Field("", cells[self._attribute or 0], locale)

    def _column_field(self, cells: Line, place: int) -> Field:
        language = cells[self._language] if self._language else ""
        return Field(self.pair.csv_name, self.pair.columns[place].name, language)


class Fields(dict[FilePair, FileFields]):
    """The fields of each file of a comparison."""

    def __missing__(self, pair: FilePair) -> FileFields:
        return self.setdefault(pair, FileFields(pair))

    def changes(self, entity: Entity) -> list[Change]:
        if entity.only_in:
            home = next(pair for pair, _, _ in entity.files if pair.defines_ids)
            kind: Kind = "removed" if entity.only_in == "old" else "added"
            return [Change(entity.id, Field(home.csv_name, ""), kind, [], [])]
        before: Values = defaultdict(list)
        after: Values = defaultdict(list)
        for pair, old, new in entity.files:
            self[pair].collect(old, new, before, after)
        return [
            Change(
                entity.id, field, _kind(before[field], after[field]), before[field], after[field]
            )
            for field in sorted(before.keys() | after.keys())
            if before[field] != after[field]
        ]

    def filled_fields(self, entity: Entity) -> set[Field]:
        """The fields of an entity that only one side has."""
        return {
            field
            for pair, old, new in entity.files
            for _, field in self[pair].filled_fields(old or new)
        }


def _kind(before: list[str], after: list[str]) -> Kind:
    return "lost" if len(after) < len(before) else "changed" if before else "filled"
