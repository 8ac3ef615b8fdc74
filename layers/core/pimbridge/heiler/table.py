"""One CSV file as it is written."""

import hashlib
import zlib
from typing import IO

from pimbridge.config.tables import CsvFile
from pimbridge.heiler.cells import SUBJECT_IDS, Cells, Row
from pimbridge.heiler.findings import Findings
from pimbridge.inriver.values import DEFAULT_LOCALE, KEY, Value, values
from pimbridge.jsonb import Json

_BUFFER = 256 << 10


class Table:
    def __init__(self, file: CsvFile, cells: Cells, sink: IO[bytes], findings: Findings) -> None:
        self.file, self.compiler, self.findings = file, cells, findings
        self.cells = [cells.of_column(column) for column in file.columns]
        self.required = [at for at, column in enumerate(file.columns) if column.required]
        self._ids = [self.cells[at] for at, column in enumerate(file.columns) if column.defines_id]
        self._locales: dict[str, set[str]] = {}
        for source in (source for column in file.columns for source in column.sources):
            pick = DEFAULT_LOCALE if source.chain.pick in (None, KEY) else source.chain.pick
            self._locales.setdefault(source.value, {KEY}).add(str(pick))
        self.quote = file.dialect.quoter()
        self.separator, self.newline = file.dialect.separator, file.dialect.newline
        self.rows = 0
        self.checksum = 0  # of what was written since it was last cleared
        self._sink, self._hash, self._size, self._buffer = sink, hashlib.sha256(), 0, bytearray()
        self._encoding = file.dialect.encoding
        self.write("\ufeff" * file.dialect.bom + self.line([c.name for c in file.columns]), 0)

    def line(self, cells: list[str]) -> str:
        whole = "".join(cells)
        if self.quote(whole) is not whole:  # most rows need no quotes, and one look shows it
            return self.separator.join(map(self.quote, cells)) + self.newline
        # A blank line would be no row at all.
        return (self.separator.join(cells) or self.file.dialect.quote_character * 2) + self.newline

    def id_of(self, row: Row) -> str:
        """The row's id as Blower will see it, in a file that defines ids."""
        return self._ids[0](row)

    def accepts(self, row: Row) -> bool:
        """Whether the row has every required value. If not, that is a finding."""
        for at in self.required:
            if not self.cells[at](row):
                self.note_missing(row, at)
                return False
        return True

    def note_missing(self, row: Row, at: int) -> None:
        subjects = (f"{name} {row[key]}" for name, key in SUBJECT_IDS.items() if row.get(key))
        detail = f"left out of {self.file.csv_name} for want of {self.file.columns[at].name}"
        self.findings.add("required_value_missing", ", ".join(subjects), detail)

    def add(self, row: Row) -> bool:
        if self.required and not self.accepts(row):
            return False
        self.write(self.line([cell(row) for cell in self.cells]), 1)
        return True

    def write(self, lines: str, count: int) -> None:
        try:
            data = lines.encode(self._encoding)
        except UnicodeEncodeError as error:
            row = lines[lines.rfind(self.newline, 0, error.start) + 1 :].strip()[:60]
            detail = f"{self._encoding} has no {lines[error.start]!r}, so ? stands for it"
            self.findings.add("character_replaced", f"{self.file.csv_name} row {row}", detail)
            data = lines.encode(self._encoding, "replace")
        self.rows += count
        self.checksum = zlib.crc32(data, self.checksum)
        self._buffer += data
        if len(self._buffer) > _BUFFER:
            self._flush()

    def _flush(self) -> None:
        self._hash.update(self._buffer)
        self._sink.write(self._buffer)
        self._size += len(self._buffer)
        self._buffer = bytearray()

    def finish(self) -> Json:
        """The file's entry in the manifest."""
        self._flush()
        return {
            "csv_name": self.file.csv_name,
            "rows": self.rows,
            "bytes": self._size,
            "sha256": self._hash.hexdigest(),
        }

    def locales(self, source_value: str) -> set[str]:
        """The locales in which this file has a column for a field or a computed value."""
        return self._locales.get(source_value, {KEY})

    def note_field_locales(self, fields: Json, entity: str) -> None:
        """For a node's or resource's fields, which no value file holds."""
        for name, raw in fields.items():
            if type(raw) in (dict, list) and name in self._locales:
                for value in values(raw):
                    self.note_locales(value, name, entity)

    def note_locales(self, value: Value, source_value: str, entity: str) -> None:
        if lacking := ", ".join(sorted(value.keys() - self.locales(source_value))):
            detail = f"{self.file.csv_name} has no column for {source_value} in {lacking}"
            self.findings.add("locale_without_column", entity, detail)
