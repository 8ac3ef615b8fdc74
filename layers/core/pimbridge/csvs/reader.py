"""Read a CSV file that someone else wrote: its dialect, its header, and its rows in batches."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import IO, TYPE_CHECKING

from pimbridge import storage
from pimbridge.csvs.dialect import Dialect
from pimbridge.errors import FileError, UsageError

if TYPE_CHECKING:
    from _csv import Reader

Line = list[str]  # one row's cells

_BOM = "\ufeff"
_DELIMITERS = ",;\t|"
_SEP_LINE = re.compile(
    r'\ufeff?"?sep=([^\r\n])"?\1*(?:\r\n?|\n)', re.IGNORECASE
)  # a hint for Excel
_BATCH = 500  # few enough rows to stay in the processor's cache
_LONGEST = 1 << 24  # a cell; the csv module's own limit is below a long description


class WrongEncoding(FileError):
    def __init__(self, name: str, encoding: str) -> None:
        self.problem = f"{name} is not {encoding} text."  # for a command without that option
        super().__init__(
            f"{self.problem} Name its encoding with --encoding, such as cp1252 or utf-16-le."
        )


def check_encoding(encoding: str) -> str:
    try:
        is_plain = "".encode(encoding) == b""
    except (LookupError, ValueError):
        is_plain = False
    if not is_plain:
        raise UsageError(
            f"--encoding cannot be {encoding!r}. Use utf-8, cp1252, utf-16-le or such."
        )
    return encoding


class CsvReader:
    def __init__(
        self,
        folder: str,
        name: str,
        encoding: str,
        expected: Dialect | None = None,
        *,
        is_as_expected: bool = False,
    ) -> None:
        """`expected` offers its delimiter and quote character, which may be unusual ones.

        With `is_as_expected`, a manifest vouches for that dialect, and nothing is guessed.
        """
        csv.field_size_limit(_LONGEST)
        self.uri, self.name, self._encoding = f"{folder}/{name}", name, encoding
        with self._text() as text:
            start = text.read(1 << 16)
        if "\0" in start:
            raise WrongEncoding(name, encoding)
        self.has_sep_line = self.never_quotes = False
        if expected and is_as_expected:
            self.dialect, self._skipped = expected, int(expected.bom)
        else:
            sep_line = _SEP_LINE.match(start)
            self.has_sep_line = bool(sep_line)
            self._skipped = sep_line.end() if sep_line else int(start.startswith(_BOM))
            delimiters = (
                sep_line[1] if sep_line else (expected.separator if expected else "") + _DELIMITERS
            )
            quote = expected.quote_character if expected else '"'
            self.dialect = _dialect(start, self._skipped, encoding, delimiters, quote)
            with self._text() as text:
                text.read(self._skipped)
                self.never_quotes = _never_quotes(text, self.dialect)
        with self._reader() as reader:
            header = next(filter(_has_text, reader), None)
        if header is None:
            raise FileError(f"{name} is empty. Even a file without rows has its header.")
        last = max(at for at, cell in enumerate(header) if cell.strip())
        self.header, self.unnamed_columns = header[: last + 1], len(header) - last - 1
        for at, cell in enumerate(self.header, 1):
            if not cell.strip() or self.header.index(cell) != at - 1:
                raise FileError(
                    f"{name}: column {at} is headed {cell!r}. The first row must give each column "
                    "a header of its own."
                )

    def batches(self) -> Iterator[list[Line]]:
        """The rows that hold anything. A short one is refused: the file may have been cut off."""
        width = len(self.header)
        with self._reader() as reader:
            next(filter(_has_text, reader))
            count = 1
            while batch := list(islice(reader, _BATCH)):
                rows = batch
                if set(map(len, batch)) != {width} or not all(map(any, batch)):
                    numbered = enumerate(batch, count + 1)
                    rows = [self._fitted(row, at) for at, row in numbered if _has_text(row)]
                count += len(batch)
                yield rows

    def batches_in(self, chunks: Iterable[bytes]) -> Iterator[list[Line]]:
        """The rows in some of the bytes of a file that we wrote. Together they are whole rows."""
        reader = self._parse(_lines(codecs.iterdecode(chunks, self._encoding)))
        while batch := list(islice(reader, _BATCH)):
            yield batch

    def rows(self) -> list[Line]:
        return [row for batch in self.batches() for row in batch]

    def numbered_rows(self) -> list[tuple[int, Line]]:
        """For a file that people edit, whose rows may stop at their last value."""
        with self._reader() as reader:
            _, *found = ((at, row) for at, row in enumerate(reader, 1) if _has_text(row))
        padding = [""] * len(self.header)
        return [(at, self._fitted(row + padding[len(row) :], at)) for at, row in found]

    def _fitted(self, row: Line, number: int) -> Line:
        width = len(self.header)
        if len(row) < width or _has_text(row[width:]):
            raise FileError(
                f"{self.name} row {number} has {len(row)} cells, and the first row has {width}. "
                "The header must come first, a cell that holds the delimiter "
                f"({self.dialect.delimiter}) must be in quotes, and the file must be whole."
            )
        return row[:width]

    @contextmanager
    def _text(self) -> Iterator[IO[str]]:
        try:
            with io.TextIOWrapper(storage.reader(self.uri), self._encoding, newline="") as text:
                yield text
        except UnicodeError:
            raise WrongEncoding(self.name, self._encoding) from None

    @contextmanager
    def _reader(self) -> Iterator[Iterator[Line]]:
        with self._text() as text:
            text.read(self._skipped)
            reader = self._parse(text)
            try:
                yield reader
            except csv.Error as error:
                line = reader.line_num + self.has_sep_line
                raise FileError(
                    f"{self.name} line {line} is not CSV ({error}). Look for a stray "
                    "or missing quote there or above."
                ) from None

    def _parse(self, lines: Iterable[str]) -> "Reader":
        return csv.reader(
            lines,
            delimiter=self.dialect.separator,
            quotechar=self.dialect.quote_character,
            quoting=csv.QUOTE_NONE if self.never_quotes else csv.QUOTE_MINIMAL,
            strict=True,
        )


def _lines(chunks: Iterable[str]) -> Iterator[str]:
    rest = ""
    for chunk in chunks:
        whole, newline, rest = (rest + chunk).rpartition("\n")
        yield from io.StringIO(whole + newline, newline="")


def _never_quotes(lines: Iterable[str], dialect: Dialect) -> bool:
    """Whether quotes are only text, as in `"Turbo" capacitor`.

    They are if some line is not valid CSV, and yet every line has the header's number of
    delimiters. A quote left open in the last line proves nothing: the file may be cut off.
    """
    if dialect.quoting == "all":
        return False
    separator, quote = dialect.separator, dialect.quote_character
    opening, width, is_invalid, is_open = separator + quote, None, False, False
    for line in lines:
        if line.count(separator) != width:
            if line.isspace():
                continue
            if width is not None:
                return False
            width = line.count(separator)
        is_invalid = is_invalid or is_open
        if not is_invalid and (opening in line or line[0] == quote):
            try:
                next(csv.reader([line], delimiter=separator, quotechar=quote, strict=True))
            except csv.Error as error:
                is_open = "end of data" in str(error)
                is_invalid = not is_open
    return is_invalid and bool(width)


def _has_text(row: Line) -> bool:
    return bool("".join(row).strip())


def _dialect(start: str, skipped: int, encoding: str, delimiters: str, quote: str) -> Dialect:
    text = start[skipped:].lstrip("\r\n")
    header = re.split("[\r\n]", text, maxsplit=1)[0]
    if header[:1] in ('"', "'") and header.endswith(header[0]):
        quote = header[0]

    def fit(delimiter: str) -> tuple[bool, int, int]:
        """The right delimiter splits the header, and gives the rows below it as many cells."""
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, quotechar=quote)
        widths = [len(row) for row in islice(reader, 20)] or [0]
        if widths[0] < 2:  # a title, perhaps, which the rows' own delimiter will expose
            return False, widths[-1], 0
        return True, widths.count(widths[0]), widths[0]

    delimiter = max(delimiters, key=fit)
    cells = next(csv.reader([header], delimiter=delimiter, quotechar=quote), [])
    is_all_quoted = header.startswith(quote) and header.count(quote) >= 2 * len(cells)
    return Dialect(
        encoding=encoding,
        bom=start.startswith(_BOM),
        delimiter="tab" if delimiter == "\t" else delimiter,
        quote_character=quote,
        quoting="all" if is_all_quoted else "minimal",
        line_ending="lf" if text.startswith("\n", len(header)) else "crlf",
    )
