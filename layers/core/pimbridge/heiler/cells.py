"""A column's cells: each source's values as text, transformed and joined."""

from collections.abc import Callable

from pimbridge.config.columns import Column, Source
from pimbridge.config.tables import CsvFile
from pimbridge.heiler.rows import Row
from pimbridge.heiler.sources import OneValue, Rows, Sources, Texts
from pimbridge.model.findings import Kind
from pimbridge.model.values import DEFAULT_LOCALE, NO_VALUE, Value, Values

Note = Callable[[Row, Kind, str], None]  # is told of a finding: its row, its kind and its detail


def ignore(row: Row, kind: Kind, detail: str) -> None:
    """The Note for a caller that wants no findings."""


class SourceCells:
    """The cells that one source gives."""

    def __init__(self, source: Source, header: str, file: CsvFile, sources: Sources) -> None:
        self.source, self.reader, self._chain = source, sources.reader(source), source.chain
        self._place = f"{header} of {file.csv_name}"
        self._formats = {t: c for t, c in file.formats.items() if not source.chain.formats(t)}
        self.follows_language = bool(file.languages) and not (
            source.chain.locale or source.chain.is_key
        )

    def __call__(self, rows: Rows, note: Note = ignore) -> list[str]:
        reader, chain = self.reader, self._chain
        if isinstance(reader, Texts):
            is_default_locale = chain.locale in (None, DEFAULT_LOCALE)
            return chain.each(reader.read(rows)) if is_default_locale else [""] * len(rows)
        if isinstance(reader, OneValue):
            return chain.each(self._texts(reader.read(rows), rows))
        found = reader.read(rows)
        cells = chain.each(
            self._texts([values[0] if values else NO_VALUE for values in found], rows)
        )
        fewest_to_join = 1 if reader.is_list else 2
        for at in [at for at, values in enumerate(found) if len(values) >= fewest_to_join]:
            cells[at] = self._joined(found[at], rows[at], note)
        return cells

    def _texts(self, values: list[Value], rows: Rows) -> list[str]:
        """Each value in the column's locale, and in the format of its type."""
        locale = self._chain.locale
        if self._chain.is_key:
            texts = [value.key or value.text for value in values]
        elif self.follows_language:
            pairs = zip(values, rows, strict=True)
            texts = [value.translations.get(row.language, value.text) for value, row in pairs]
        elif locale is None or locale == DEFAULT_LOCALE:
            texts = [value.text for value in values]
        else:
            texts = [v.translations.get(locale, "") if v.translations else "" for v in values]
        for value_type, chain in self._formats.items():
            places = [at for at, value in enumerate(values) if value.type == value_type]
            for at, text in zip(places, chain.each([texts[at] for at in places]), strict=True):
                texts[at] = text
        return texts

    def _joined(self, values: Values, row: Row, note: Note) -> str:
        parts = self._chain.parts(self._texts(list(values), [row] * len(values)))
        separator = self._chain.separator
        # Fields that are joined with a space are a sentence, which nobody will split again.
        if separator and self.source.type != "joined_fields":
            for part in parts:
                if separator in part:
                    detail = f"{part[:80]!r} holds the {separator!r} that joins {self._place}"
                    note(row, "separator_in_value", detail)
        return self._chain.joined(parts)


class ColumnCells:
    """A column's cell in each row comes from the first source with a value, or is the default."""

    def __init__(self, column: Column, file: CsvFile, sources: Sources) -> None:
        self.column = column
        self.sources = [
            SourceCells(source, column.name, file, sources) for source in column.sources
        ]

    def __call__(self, rows: Rows, note: Note = ignore) -> list[str]:
        first, *others = self.sources
        cells = first(rows, note)
        for source in others:
            empty = [at for at, cell in enumerate(cells) if not cell]
            for at, cell in zip(empty, source([rows[at] for at in empty], note), strict=True):
                cells[at] = cell
        default = self.column.default
        return [cell or default for cell in cells] if default else cells
