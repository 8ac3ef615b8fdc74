"""Write a feed's files from the catalog."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack
from types import SimpleNamespace
from typing import IO, cast

import msgspec

from pimbridge import storage
from pimbridge.batches import Progress
from pimbridge.config import layout
from pimbridge.config.tables import FINDINGS, Config, CsvFile
from pimbridge.database import Database
from pimbridge.heiler.categories import Categories
from pimbridge.heiler.cells import Cells
from pimbridge.heiler.definitions import Definitions
from pimbridge.heiler.dictionary import Dictionary
from pimbridge.heiler.findings import Findings
from pimbridge.heiler.item_index import ItemIndex
from pimbridge.heiler.item_rows import ItemRows
from pimbridge.heiler.table import Table
from pimbridge.heiler.value_rows import ValueRows
from pimbridge.inriver.names import DEFINITIONS, NODES
from pimbridge.jsonb import Json
from pimbridge.runs.published_items import PublishedItems

Opener = Callable[[str], IO[bytes]]  # gives the place to write a named file


def opener(folder: str, stack: ExitStack) -> Opener:
    return lambda name: stack.enter_context(storage.writer(f"{folder}/{name}"))


def discard(name: str) -> IO[bytes]:
    """The Opener for work that only looks."""
    return cast(IO[bytes], SimpleNamespace(write=len))


def read_definitions(db: Database) -> Definitions:
    return Definitions(db.column("list_live", table=DEFINITIONS))


class Feed:
    def __init__(
        self,
        unit: str,
        config: Config,
        definitions: Definitions,
        open_file: Opener,
        names: Iterable[str] = layout.LAYOUTS,
        table_class: type[Table] = Table,
        findings: Findings | None = None,
    ) -> None:
        self.config, self.definitions, self.roster = config, definitions, PublishedItems()
        self.findings = findings or Findings(open_file(FINDINGS))
        self.tables = {
            name: table_class(
                file, Cells(name, config, definitions), open_file(file.file_name), self.findings
            )
            for name in names
            for file in [config.files[name]]
        }
        self.dictionary = Dictionary(unit, config, definitions, self.tables, self.findings)
        self.values = ValueRows(self.dictionary)

    def item_rows(self, db: Database, index: ItemIndex) -> ItemRows:
        """Write the categories of the unit that `db` uses, and get ready for its products."""
        nodes, table = db.column("list_live", table=NODES), self.tables.get(layout.CATEGORIES)
        categories = Categories(db.unit, nodes, self.config, table, self.findings)
        self.roster.categories = list(categories.ids.values()) if table else []
        return ItemRows(self.dictionary, self.values, index, categories)

    def leave_out_incomplete(self, db: Database, rows: ItemRows) -> None:
        """A further pass over the products, made only if items.csv can refuse an item."""
        columns = self.config.files[layout.ITEMS].columns
        if any(c.required and c.sources[-1][:2] != ("computed", "item_number") for c in columns):
            db.stream("list_live_products", rows.leave_out_incomplete)

    def write_items(self, db: Database, index: ItemIndex, progress: Progress) -> None:
        rows = self.item_rows(db, index)
        self.leave_out_incomplete(db, rows)
        done = 0

        def write(product: Json) -> None:
            nonlocal done
            if not done % 1000:
                progress(f"Writing {db.unit}", done, len(index.items))
            rows.write(product, self.roster)
            done += 1

        db.stream("list_live_products", write)

    def finish(self) -> dict[str, Json]:
        """Each file's entry in the manifest."""
        if layout.PURPOSES in self.tables:
            self.dictionary.write_purposes()
        return {t.file.file_name: t.finish() | _shape(t.file) for t in self.tables.values()}


def _shape(file: CsvFile) -> Json:
    """What compare needs to read a file, whatever its headers and dialect."""
    last_sources = ((column.name, column.sources[-1]) for column in file.columns)
    return {
        "dialect": msgspec.to_builtins(file.dialect),
        "columns": [
            {"name": name, "computed": source.value if source.type == "computed" else None}
            for name, source in last_sources
        ],
    }
