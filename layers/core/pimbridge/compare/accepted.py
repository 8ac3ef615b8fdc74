"""The differences that a person has accepted, from a CSV file that is kept in git."""

from pathlib import Path

from pimbridge.csvs import spreadsheet
from pimbridge.csvs.reader import CsvReader, WrongEncoding
from pimbridge.errors import FileError

SCOPE = ("File", "Item", "Column", "Attribute")
REASON = "Reason"

Scope = tuple[str, ...]  # a cell for each of SCOPE; an empty one stands for any


class Accepted:
    def __init__(self, path: Path | None = None) -> None:
        try:
            self._rows = _read(path) if path else {}
        except WrongEncoding as error:
            raise FileError(f"{error.problem} Save it as CSV UTF-8.") from None
        self._patterns = sorted({tuple(map(bool, scope)) for scope in self._rows}, reverse=True)
        self._used: set[Scope] = set()

    def reason(self, file: str, item: str, column: str, attribute: str) -> str:
        """Why this difference is accepted. Empty if it is not."""
        cells, reason = (file.lower(), item, column, attribute), ""
        for pattern in self._patterns:
            scope = tuple(
                cell if is_set else "" for cell, is_set in zip(cells, pattern, strict=True)
            )
            if tuple(map(bool, scope)) == pattern and scope in self._rows:
                self._used.add(scope)
                reason = reason or self._rows[scope][1]
        return reason

    def unused_rows(self) -> list[int]:
        return sorted(
            number for scope, (number, _) in self._rows.items() if scope not in self._used
        )


def _read(path: Path) -> dict[Scope, tuple[int, str]]:
    """Each scope's row number and reason. Other columns are ignored, so `--out`'s rows will do."""
    reader = CsvReader(str(path.parent), path.name, "utf-8")
    header = [name.strip().capitalize() for name in reader.header]
    if REASON not in header or not set(SCOPE) & set(header):
        raise FileError(f"{path} must start with the header {','.join(SCOPE)},{REASON}.")
    rows = {}
    for number, row in reader.numbered_rows():
        cells = {name: spreadsheet.original(c).strip() for name, c in zip(header, row, strict=True)}
        file, *others = (cells.get(name, "") for name in SCOPE)
        if not cells[REASON]:
            raise FileError(f"{path} row {number} has no Reason. Say why it is accepted.")
        if not file and not any(others):
            raise FileError(
                f"{path} row {number} would accept everything. Name a File, an Item, a Column or "
                "an Attribute."
            )
        rows[file.lower(), *others] = number, cells[REASON]
    return rows
