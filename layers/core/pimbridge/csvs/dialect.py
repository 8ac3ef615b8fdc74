"""How a file's cells become bytes."""

from typing import Literal

import msgspec


class Dialect(msgspec.Struct, frozen=True):
    encoding: str
    bom: bool
    delimiter: str
    quote_character: str
    quoting: Literal["minimal", "all"]
    line_ending: Literal["crlf", "lf"]

    @property
    def separator(self) -> str:
        return "\t" if self.delimiter == "tab" else self.delimiter

    @property
    def newline(self) -> str:
        return "\r\n" if self.line_ending == "crlf" else "\n"

    def lines(self, columns: list[list[str]]) -> list[str]:
        """The lines that csv.writer would give for these columns, many times as fast."""
        mark, rows = self.quote_character, zip(*map(self._escaped, columns), strict=True)
        if self.quoting == "all":
            between = mark + self.separator + mark
            return [f"{mark}{between.join(cells)}{mark}" for cells in rows]
        lines = list(map(self.separator.join, rows))
        # A blank line would be no row at all.
        return [line or mark * 2 for line in lines] if len(columns) == 1 else lines

    def _escaped(self, cells: list[str]) -> list[str]:
        """A column's cells, in quotes where needed. If all get quotes, `lines` adds those."""
        mark, separator, whole = self.quote_character, self.separator, "".join(cells)
        twice, has_breaks = mark + mark, "\n" in whole or "\r" in whole
        if self.quoting == "all":
            return [cell.replace(mark, twice) for cell in cells] if mark in whole else cells
        if not (has_breaks or mark in whole or separator in whole):
            return cells
        return [
            f"{mark}{cell.replace(mark, twice)}{mark}"
            if mark in cell or separator in cell or (has_breaks and ("\n" in cell or "\r" in cell))
            else cell
            for cell in cells
        ]
