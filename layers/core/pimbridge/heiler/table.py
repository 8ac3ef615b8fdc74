"""One of the twelve files: which rows it keeps, and their bytes."""

from collections.abc import Iterable
from itertools import accumulate, chain, compress, groupby, pairwise

from msgspec.structs import replace

from pimbridge.config import layout
from pimbridge.config.columns import Column, Source
from pimbridge.config.tables import CsvFile
from pimbridge.heiler.cells import ColumnCells, Note, ignore
from pimbridge.heiler.rows import Row
from pimbridge.heiler.sources import OneValue, Reader, Rows, Sources, Texts, values_in
from pimbridge.model.values import DEFAULT_LOCALE, Value

# The texts that a file is there to publish. Any other column only repeats one of these.
_OWN_TEXTS = {
    layout.ATTRIBUTES: "attribute_name",
    layout.STRUCTURES: "structure_name",
    **dict.fromkeys(layout.VALUE_FILES, "value"),
}
_NUMBERED_BY_ITEM = (layout.MEDIA, layout.REFERENCES, layout.BUNDLES)


class Table:
    def __init__(self, file: CsvFile, sources: Sources) -> None:
        self.file, self.sources = file, sources
        self.columns = [self.cells_of(column) for column in file.columns]
        self._required = [cells for cells in self.columns if cells.column.required]
        self._own_texts = self._texts_to_publish()

    def cells_of(self, column: Column) -> ColumnCells:
        """Gives the cells of any column, whether or not this file is configured to have it."""
        return ColumnCells(column, self.file, self.sources)

    def complete(self, rows: Rows, note: Note = ignore) -> Rows:
        """The rows that have every required value. Each other one is a finding."""
        for required in self._required:
            if not all(cells := required(rows)):
                detail = f"left out of {self.file.csv_name} because {required.column.name} is empty"
                for row in compress(rows, [not cell for cell in cells]):
                    note(row, "required_value_missing", detail)
                rows = list(compress(rows, cells))
        return rows

    def published(self, rows: Rows, note: Note = ignore) -> Rows:
        """The rows as the file has them: the complete ones, in each of the file's languages."""
        if not self._required and not self.file.languages:
            return rows
        kept = self.complete(rows, note)
        if len(kept) < len(rows) and self.file.csv_name in _NUMBERED_BY_ITEM:
            by_item = (group for _, group in groupby(kept, lambda row: row.item.id))
            kept = [replace(row, sequence=n) for rows in by_item for n, row in enumerate(rows, 1)]
        if not self.file.languages:
            return kept
        self._note_lost_locales(kept, note)
        return self._in_each_language(kept)

    def cells(self, rows: Rows, note: Note = ignore) -> list[list[str]]:
        """The cells of rows that are published, column by column."""
        if not self.file.languages:  # with languages, `published` has reported these
            self._note_lost_locales(rows, note)
        return [column(rows, note) for column in self.columns]

    def header(self) -> bytes:
        dialect = self.file.dialect
        (line,) = dialect.lines([[column.name] for column in self.file.columns])
        text = f"\ufeff{line}" if dialect.bom else line
        return (text + dialect.newline).encode(dialect.encoding, "replace")

    def write(self, groups: list[Rows], note: Note) -> list[bytes]:
        """The bytes of each group of published rows."""
        rows, dialect = list(chain.from_iterable(groups)), self.file.dialect
        lines, newline = dialect.lines(self.cells(rows, note)), dialect.newline
        pieces = []
        for start, end in pairwise(accumulate(map(len, groups), initial=0)):
            text = newline.join([*lines[start:end], ""])
            try:
                pieces.append(text.encode(dialect.encoding))
            except UnicodeEncodeError:
                self._note_lost_characters(rows[start:end], lines[start:end], note)
                pieces.append(text.encode(dialect.encoding, "replace"))
        return pieces

    def _texts_to_publish(self) -> dict[str, tuple[Reader, set[str]]]:
        """The sources that no other file shows, each with the locales that this one shows."""
        csv_name, own = self.file.csv_name, _OWN_TEXTS.get(self.file.csv_name)
        texts = {own: (self.sources.reader(Source("computed", own)), set[str]())} if own else {}
        has_own_fields = csv_name in (layout.MEDIA, layout.CATEGORIES)
        for cells in chain.from_iterable(column.sources for column in self.columns):
            source = cells.source
            if source.is_computed(own or "") or (has_own_fields and source.fields):
                _, locales = texts.setdefault(source.value, (cells.reader, set()))
                shown = source.chain.locale or DEFAULT_LOCALE
                locales.update(self.file.languages if cells.follows_language else [shown])
        return texts

    def _note_lost_locales(self, rows: Rows, note: Note) -> None:
        for name, (reader, shown) in self._own_texts.items():
            if isinstance(reader, OneValue):
                pairs: Iterable[tuple[Row, Value]] = zip(rows, reader.read(rows), strict=True)
            else:
                found = zip(rows, values_in(reader, rows), strict=True)
                pairs = ((row, value) for row, values in found for value in values)
            if DEFAULT_LOCALE in shown:  # then nearly every value is plainly shown whole
                pairs = [
                    (row, value)
                    for row, value in pairs
                    if value.translations and not shown.issuperset(value.translations)
                ]
            for row, value in pairs:
                if lost := ", ".join(sorted(value.locales() - shown)):
                    detail = f"{self.file.csv_name} has no column for {name} in {lost}"
                    note(row, "locale_without_column", detail)

    def _in_each_language(self, rows: Rows) -> Rows:
        """A value has a row in each language that it has. Any other row is always in the first."""
        if self.file.repeats_untranslated:
            locales = [set(self.file.languages)] * len(rows)
        elif self.file.csv_name in layout.VALUE_FILES:
            locales = [row.value.locales() for row in rows]
        else:
            locales = [{self.file.languages[0]} for _ in rows]
            for cells in chain.from_iterable(column.sources for column in self.columns):
                if cells.follows_language and not isinstance(cells.reader, Texts):
                    for found, values in zip(locales, values_in(cells.reader, rows), strict=True):
                        found.update(*(value.locales() for value in values))
        return [
            replace(row, language=language)
            for row, found in zip(rows, locales, strict=True)
            for language in self.file.languages
            if language in found
        ]

    def _note_lost_characters(self, rows: Rows, lines: list[str], note: Note) -> None:
        encoding = self.file.dialect.encoding
        for row, line in zip(rows, lines, strict=True):
            try:
                line.encode(encoding)
            except UnicodeEncodeError as error:
                character = line[error.start]
                detail = f"{encoding} has no {character!r}, so {self.file.csv_name} has ? for it"
                note(row, "character_replaced", detail)
