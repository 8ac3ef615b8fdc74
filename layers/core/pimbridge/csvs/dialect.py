"""How a file's cells become bytes."""

from collections.abc import Callable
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

    def quoter(self) -> Callable[[str], str]:
        """What csv.writer does to a cell. Most of a row is made once, so we join rows here."""
        mark, separator, always = self.quote_character, self.separator, self.quoting == "all"

        def quote(cell: str) -> str:
            if mark in cell:
                return f"{mark}{cell.replace(mark, mark + mark)}{mark}"
            if always or separator in cell or "\n" in cell or "\r" in cell:
                return f"{mark}{cell}{mark}"
            return cell

        return quote
