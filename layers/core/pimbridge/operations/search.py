"""Find live items by their ids, or by what items.csv says about them."""

import csv
import io
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import chain

import msgspec

from pimbridge import storage
from pimbridge.batches import batched
from pimbridge.config.layout import ITEMS
from pimbridge.csvs.dialect import Dialect
from pimbridge.database import Database
from pimbridge.heiler.rows import item_row
from pimbridge.model.ids import NEW_PREFIX
from pimbridge.operations import recent
from pimbridge.runs.catalog import Catalog

_PRODUCTS_PER_READ = 250
_ITEMS_PER_BATCH = 40

Test = Callable[[list[str]], bool]  # says whether a row of items.csv is wanted


class Match(msgspec.Struct):
    item_number: str
    item_id: str
    product_id: str
    cells: dict[str, str]  # its row of items.csv, by header


class Finder:
    """It looks in the last run's items.csv, and at the products that have changed since."""

    def __init__(self, db: Database) -> None:
        self.catalog, self._index = recent.catalog(db)

    def by_id(self, name: str) -> tuple[str, str] | None:
        """The product and item that an Item# as written, or else an EntityId, stands for."""
        numbers = self.catalog.numbers.numbers
        written = self.catalog.config.id_chain("item_number").each(list(numbers.values()))
        numbered = [list(numbers)[written.index(name)]] if name in written else []
        for item_id in (*numbered, name, name.removeprefix(NEW_PREFIX)):
            if item_id in numbers:
                owned = self.catalog.numbers.items_of.items()
                return next(product for product, items in owned if item_id in items), item_id
        return None

    def by_cell(self, text: str, limit: int) -> list[Match]:
        """The items with a cell that is this text."""
        return self._matches(text, lambda cells: text in cells, limit)

    def by_words(self, text: str, limit: int) -> list[Match]:
        """The item that has this id, then those whose cells hold each word, in any case."""
        words = text.casefold().split()

        def has_words(cells: list[str]) -> bool:
            row = "\n".join(cells).casefold()
            return all(word in row for word in words)

        named = self.by_id(text)
        first = (
            [m for m in describe(self.catalog, [named[0]]) if m.item_id == named[1]]
            if named
            else []
        )
        others = [match for match in self._matches(text, has_words, limit) if match not in first]
        return (first + sorted(others, key=lambda match: text not in match.cells.values()))[:limit]

    def _matches(self, text: str, test: Test, limit: int) -> list[Match]:
        found: dict[str, Match] = {}
        candidates = chain(self._in_last_run(text, test), self.catalog.changed)
        for some in batched(filter(self.catalog.places.__contains__, candidates), 100):
            found |= {
                m.item_id: m for m in describe(self.catalog, some) if test(list(m.cells.values()))
            }
            if len(found) >= limit:
                break
        return list(found.values())[:limit]

    def _in_last_run(self, text: str, test: Test) -> Iterator[str]:
        """The products that had such a row, or all of them if the file cannot tell."""
        part = self.catalog.earlier
        if not self._index or not part.ids:
            return
        offsets, (name, _, _, dialect, sources) = (
            part.files[ITEMS].offsets(),
            self._index.files[ITEMS],
        )
        if sources != self.catalog.config.files[ITEMS].sources():
            yield from part.product_ids()
            return
        # Plain letters and digits are the same in any case and quoting, so bytes can find them.
        needle = max(re.findall("[a-z0-9]+", text.lower()), key=len, default="").encode(
            dialect.encoding
        )
        try:
            file = storage.reader(f"{self._index.folder}/{name}")
        except OSError:
            yield from part.product_ids()
            return
        with file:
            start = len(file.read(offsets[0]))
            for first in range(0, len(part.ids), _PRODUCTS_PER_READ):
                end = offsets[min(first + _PRODUCTS_PER_READ, len(part.ids))]
                content = file.read(end - start)
                lowered, at = content.lower(), 0
                while at < len(content) and (at := lowered.find(needle, at)) >= 0:
                    place = bisect_right(offsets, start + at) - 1
                    at = offsets[place + 1] - start
                    lines = content[offsets[place] - start : at].decode(dialect.encoding, "replace")
                    if any(map(test, _cells(lines, dialect))):
                        yield part.ids[place].decode()
                start = end


def describe(catalog: Catalog, product_ids: list[str]) -> Iterator[Match]:
    """The items of some live products, as they are now."""
    table = catalog.writer.tables[ITEMS]
    headers = [column.name for column in table.file.columns]
    items = (item for product in catalog.products(product_ids) for item in product.items)
    for rows in batched(map(item_row, items), _ITEMS_PER_BATCH):
        numbers = table.sources.written_ids("item_number")(rows)
        for row, number, *cells in zip(rows, numbers, *table.cells(rows), strict=True):
            by_header = dict(zip(headers, cells, strict=True))
            yield Match(number, row.item.id, row.item.product_id, by_header)


def _cells(lines: str, dialect: Dialect) -> Iterator[list[str]]:
    csv.field_size_limit(max(len(lines), csv.field_size_limit()))
    text = io.StringIO(lines, newline="")
    return csv.reader(text, delimiter=dialect.separator, quotechar=dialect.quote_character)
