"""What adopt found."""

import msgspec


class ColumnReport(msgspec.Struct):
    header: str
    verdict: str
    source: str
    rows: int  # in which either side has a value
    matching: int
    note: str


class FileReport(msgspec.Struct):
    csv_name: str
    file_name: str | None = None  # None if it was not found
    rows: int = 0
    rows_looked_at: int = 0
    rows_paired: int = 0
    settings: dict[str, str] = {}  # its languages and formats
    columns: list[ColumnReport] = []


class IdReport(msgspec.Struct):
    recovered: int
    matched: int
    unmatched: int
    examples: list[str]  # of the unmatched


class Report(msgspec.Struct):
    items: dict[str, int]  # sampled, and in_catalog
    files: list[FileReport]
    other_files: list[str]
    ids: dict[str, IdReport]
    purposes: int
    unknown_to_heiler: list[str]  # attributes
