"""Write a snapshot's products into the catalog while the rest of the file is still being read.

Most of a snapshot needs no merging: the product is new or unchanged, and its record is the whole
of it. PostgreSQL does those alone. Every other product is left to catalog.rebuild.
"""

from collections.abc import Iterator

from pimbridge.accumulator import catalog
from pimbridge.accumulator.catalog import Change
from pimbridge.accumulator.history import Entities
from pimbridge.accumulator.ledger import File
from pimbridge.database import Database
from pimbridge.inriver.names import PRODUCTS
from pimbridge.queries import query


@query
def apply_snapshot_records(db: Database, ids: list[str], file_id: int) -> list[tuple[str, bool]]:
    """Each product that needed no merging, and whether it is new."""


class SnapshotWriter:
    def __init__(self, db: Database, file: File) -> None:
        self.db, self.file = db, file
        self.written: dict[str, bool] = {}  # whether each product is new

    def write(self, product_ids: list[str]) -> None:
        """Call this once these products' records are stored."""
        if self.file.kind == "snapshot":
            self.take_back([product for product in product_ids if product in self.written])
            self.written.update(apply_snapshot_records(self.db, product_ids, self.file.id))

    def take_back(self, product_ids: list[str]) -> None:
        """Leave these to the merge after all. It then finds each one's data as it was."""
        if new := [product for product in product_ids if self.written.pop(product, False)]:
            catalog.remove_entities(self.db, PRODUCTS, new)

    def not_written(self, entities: Entities) -> Entities:
        left = (product for product in entities[PRODUCTS] if product not in self.written)
        return entities | {PRODUCTS: dict.fromkeys(left)}

    def changes(self) -> Iterator[Change]:
        return (Change(PRODUCTS, id_, "inserted") for id_, is_new in self.written.items() if is_new)
