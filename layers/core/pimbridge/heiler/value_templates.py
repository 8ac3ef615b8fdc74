"""Lines of the value files from templates, since those files are nine tenths of a feed.

Table.add could write every row, and does when a configuration leaves no other way. A template
is made once for each attribute, with the cells that depend on the attribute filled in. The cells
that depend on the item are put in once for all of that item's lines.
"""

from collections.abc import Callable
from typing import Any

from pimbridge.config import layout
from pimbridge.config.columns import Column, Source
from pimbridge.heiler.cells import Row
from pimbridge.heiler.table import Table
from pimbridge.inriver.values import DEFAULT_LOCALE, KEY, Choices, values

_TEXT = "\0text\0"  # stored text never holds \0, so it cannot be taken for a mark


def _scopes(table: Table, source: Source) -> set[str]:
    """What a source depends on: the item, the attribute or the value."""
    if source.type == "decorator":
        subjects = table.compiler.subjects(source)
        return {"attribute" if subject == "attribute" else "item" for subject in subjects}
    if source.type == "static":
        return set()
    if source.type == "computed" and source.value in layout.OF_VALUE:
        return {"value"}
    if source.type == "computed" and source.value in layout.OF_ATTRIBUTE:
        return {"attribute"}
    return {"item"}


def _shows_plain_text(column: Column) -> bool:
    picks = (None, DEFAULT_LOCALE, KEY)
    return any(s[:2] == ("computed", "value") and s.chain.pick in picks for s in column.sources)


class ValueFile:
    def __init__(self, table: Table, use_templates: bool) -> None:
        self.table = table
        self.lines: list[str] = []  # the current item's, still without its cells
        self.locales = table.locales("value")
        scopes = [set().union(*(_scopes(table, s) for s in c.sources)) for c in table.file.columns]
        self.marks = {at: f"\0{at}\0" for at, scope in enumerate(scopes) if scope == {"item"}}
        self.of_value = [at for at, scope in enumerate(scopes) if "value" in scope]
        # The item's cells that start a line need no marks: joining is faster than replacing.
        self.lead = next((at for at in range(len(scopes)) if at not in self.marks), 0)
        is_separable = all(scope == {"item"} or "item" not in scope for scope in scopes)
        self.has_templates = use_templates and is_separable

    def line(self, cells: list[str]) -> str:
        return self.table.separator.join(cells[self.lead :]) + self.table.newline

    def flush(self, item: Row) -> None:
        table = self.table
        cells = [table.cells[at](item) for at in self.marks]
        if lacking := [
            at for at in table.required if at in self.marks and not table.cells[at](item)
        ]:
            table.note_missing(item, lacking[0])
        else:
            quoted = list(map(table.quote, cells))
            start = table.separator.join([*quoted[: self.lead], ""])
            lines = start + start.join(self.lines)
            for mark, cell in list(zip(self.marks.values(), quoted, strict=True))[self.lead :]:
                lines = lines.replace(mark, cell)
            table.write(lines, len(self.lines))
        self.lines.clear()


class Template:
    """How one attribute's values become lines of one file."""

    def __init__(self, file: ValueFile, attribute: Row, choices: Choices) -> None:
        self.file, self.choices, table = file, choices, file.table
        self.row = attribute | {"value": {}, "sequence": "1"}  # reused for each value
        self.ready: dict[tuple[str, int], str] = {}  # lines of allowed CVL keys, as they turn up
        self.cells: list[str] | None = None
        if file.has_templates:
            cells = [file.marks.get(at) or cell(self.row) for at, cell in enumerate(table.cells)]
            if all(cells[at] or at in file.of_value for at in table.required):
                self.cells = [file.marks.get(at) or table.quote(c) for at, c in enumerate(cells)]

    def around_text(self) -> tuple[str, str, Callable[[str], str]] | None:
        """For one plain value: the line before and after its cell, and what makes that cell."""
        table = self.file.table
        showing = [at for at in self.file.of_value if _shows_plain_text(table.file.columns[at])]
        if not self.cells or self.choices.is_cvl or len(showing) != 1:
            return None
        (at,), cells = showing, self.cells.copy()
        column, cell = table.file.columns[at], table.cells[at]
        is_as_given = len(column.sources) == 1 and not column.sources[0].chain.steps
        if set(table.required) & set(self.file.of_value) - ({at} if is_as_given else set()):
            return None
        cells[at] = _TEXT
        before, _, after = self.file.line(cells).partition(_TEXT)
        row = self.row.copy()

        def transformed(plain: str) -> str:
            row["value"] = {DEFAULT_LOCALE: plain}
            return table.quote(cell(row))

        return before, after, table.quote if is_as_given else transformed

    def add(self, raw: Any, item: Row) -> None:
        file, row = self.file, self.row
        if type(raw) is dict and type(key := raw.get("key")) is str and (key, 1) in self.ready:
            file.lines.append(self.ready[key, 1])
            return
        for sequence, value in enumerate(values(raw, self.choices), 1):
            key = value.get(KEY, "")
            if key and (line := self.ready.get((key, sequence))):
                file.lines.append(line)
                continue
            row["value"], row["sequence"] = value, str(sequence)
            if line := self._line():
                file.lines.append(line)
            else:
                file.table.add(item | row)
            if not file.locales.issuperset(value):
                entity = f"item {item['item_entity_id']}, attribute {row['inriver_attribute_id']}"
                file.table.note_locales(value, "value", entity)
            elif line and key in self.choices.labels:
                self.ready[key, sequence] = line

    def _line(self) -> str | None:
        if not self.cells:
            return None
        table = self.file.table
        for at in self.file.of_value:
            cell = table.cells[at](self.row)
            if not cell and at in table.required:
                return None
            self.cells[at] = table.quote(cell)
        return self.file.line(self.cells)
