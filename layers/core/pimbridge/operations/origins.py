"""Where each cell of an item's rows comes from. The model knows; this puts it into words."""

from typing import Literal

import msgspec

from pimbridge.accumulator import timeline
from pimbridge.config import layout
from pimbridge.config.columns import Source
from pimbridge.heiler.cells import ColumnCells
from pimbridge.heiler.rows import Row
from pimbridge.heiler.table import Table
from pimbridge.inriver.merge import items_of
from pimbridge.inriver.names import NODES, PRODUCTS
from pimbridge.jsonb import Json
from pimbridge.model import ids
from pimbridge.model.items import Item, Origin
from pimbridge.runs.catalog import Catalog


class Cell(msgspec.Struct):
    column: str
    value: str
    source: str
    configuration: str  # the table and id of the row that asked for it
    field: str | None = None
    taken_from: Literal["item", "product", "category"] | None = None
    source_file: str | None = None  # the file that last changed the field


class Origins:
    def __init__(self, catalog: Catalog, product: Json, item: Item) -> None:
        self._catalog, self._product, self._item = catalog, product, item
        self._files = {
            (change.item_id, change.field): moment.file
            for moment in timeline.moments(catalog.db, PRODUCTS, item.product_id)
            for change in moment.changes
        }

    def cell(self, table: Table, cells: ColumnCells, row: Row) -> Cell:
        (value,), column = cells([row]), cells.column
        source = next((one.source for one in cells.sources if one([row]) != [""]), None)
        asked_by = source or column.sources[-1]
        cell = Cell(column.name, value, "", f"{asked_by.table} {asked_by.row_id}")
        if source is None:
            tried = " or ".join(source.value for source in column.sources)
            cell.source = (
                f"the default, with no value in {tried}" if value else f"no value in {tried}"
            )
            fields = [field for source in column.sources for field in source.fields]
            names = [*fields, *map(table.sources.attribute_of, fields)]
            cleared = (
                self._files.get((owner, n)) for n in names for owner in (self._item.id, None)
            )
            cell.source_file = next(filter(None, cleared), None)
            return cell
        cell.source = f"{source.type} {source.value}"
        if source.is_computed("item_number") and self._has_legacy_id():
            cell.source += " (a legacy_id decorator)"
        elif source.is_computed("category_ids") and (file := self._file_of_naming_node()):
            cell.field, cell.taken_from, cell.source_file = "OutboundLinks", "category", file
        elif found := self._origin(table, source, row):
            cell.field, (member, is_inherited) = found
            cell.taken_from = "product" if is_inherited else "item"
            cell.source_file = self._files.get((None if is_inherited else self._item.id, member))
        return cell

    def _has_legacy_id(self) -> bool:
        return self._item.id in self._catalog.config.legacy_ids["item"]

    def _file_of_naming_node(self) -> str | None:
        """If the nodes' links decide the categories, the file that last changed those."""
        naming = self._catalog.categories.nodes_linking_to["Product"].get(self._item.product_id)
        if not naming or "InboundLinks" in self._product:
            return None
        moments = timeline.moments(self._catalog.db, NODES, naming[0])
        return [m.file for m in moments for c in m.changes if c.field == "OutboundLinks"][-1]

    def _origin(self, table: Table, source: Source, row: Row) -> tuple[str, Origin] | None:
        """The field to name, and the part of the item's or product's record that holds it."""
        item, own = self._item, items_of(self._product)[self._item.id]
        of_media = Origin("Resources", row.media.is_inherited)
        of_link = Origin("OutboundLinks", row.link.is_inherited)
        for field in source.fields:
            if field in row.media.values:
                return field, of_media
            if (
                table.file.csv_name in (layout.REFERENCES, layout.BUNDLES)
                and field in row.link.members
            ):
                return field, of_link
            if (name := table.sources.attribute_of(field)) in item.values:
                return item.fields.origin(name).field, item.fields.origin(name)
        number_fields = self._catalog.config.rules.item_number_fields
        claimed = (Origin(f, False) for f in number_fields if ids.first_text(own, (f,)))
        origin = {
            "value": item.fields.origin(row.attribute.id),
            "item_number": None if item.is_new else next(claimed, None),
            "structure_id": item.structure_origin,
            "structure_name": item.structure_origin,
            "category_ids": Origin("InboundLinks", bool(self._product.get("InboundLinks"))),
            "file_name": of_media,
            "link_type": of_link,
            "target_number": of_link,
        }.get(source.value)
        return (origin.field, origin) if origin and source.type == "computed" else None
