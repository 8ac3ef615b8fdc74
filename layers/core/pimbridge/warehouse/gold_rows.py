"""A run's items, categories, attributes and structures, in the shape that Gold is made from."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

import msgspec

from pimbridge.config import layout
from pimbridge.config.columns import Column, Source
from pimbridge.heiler.cells import ColumnCells
from pimbridge.heiler.rows import Row, item_row, rows_of_items
from pimbridge.heiler.sources import Rows
from pimbridge.heiler.writer import Writer
from pimbridge.jsonb import Json
from pimbridge.model.items import Item
from pimbridge.warehouse.values import ValueJson, value_json, values_json

# Gold's column for each cell, with the cell's default header and sources. Where a file no
# longer has the header, Gold reads those sources.
CELLS: dict[str, dict[str, tuple[str, ...]]] = {
    layout.ITEMS: {
        "product_number": ("ProductId", "ProductId"),
        "short_description": (
            "Short_Description",
            "ItemSupplierShortDescriptionEN",
            "ProductShortDescription",
        ),
        "long_description": ("Long_Description", "ItemSupplierLongDescriptionEN"),
        "manufacturer": ("Manufacturer", "ItemManufacturer"),
        "manufacturer_item_number": ("Manufacturer_Item#", "ItemManufacturerItemNo"),
        "main_supplier": ("Main_Supplier", "ItemMainSupplier", "ProductMainSupplier"),
        "upc": ("UPC", "ItemUPCCode"),
        "ean": ("EAN", "ItemEANCode"),
        "gtin": ("GTIN", "ItemGTINCode"),
    },
    layout.FLEX: {
        "business_unit": ("Business_Unit", "business_unit"),
        "company_item_number": ("Company_Item#", "ItemWatscoItemNo"),
        "quantity": ("Quantity", "ItemItemQuantity"),
        "unit": ("Unit", "ItemItemQuantityType"),
    },
    layout.MEDIA: {
        "image_type": ("Image_Type", "ResourceResourceType"),
        "title": ("Title", "ResourceTitle"),
        "mime_type": ("MIME_Type", "ResourceMIMEType"),
    },
    layout.CATEGORIES: {"active": ("Active", "ChannelNodeActiveInEcommerce")},
}
_HAVE_GOLD_COLUMNS = ("item_number", "structure_id", "id_source", "category_ids")
_ITEM_FILES = (layout.ITEMS, layout.FLEX)


class GoldRow(msgspec.Struct):
    kind: str
    key: str  # its published id
    entity_id: str  # inRiver's
    data: Json
    attribute_values: dict[str, list[ValueJson]] = {}
    product_id: str | None = None
    digest: str = ""
    file_id: int | None = None


class GoldRows:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._cells = {name: dict(self._fixed_cells(name)) for name in CELLS}
        self._other_cells = {name: dict(self._added_cells(name)) for name in _ITEM_FILES}
        self._number = writer.config.id_chain("item_number").each
        self._id = cache(lambda name, id_: writer.config.id_chain(name).each([id_])[0])

    def items(self, items: list[Item]) -> list[GoldRow]:
        tables = self._writer.tables
        rows = tables[layout.ITEMS].complete(list(map(item_row, items)))
        given = rows_of_items((row.item for row in rows), self._writer.dictionary)
        published = {name: tables[name].complete(found) for name, found in given.items()}
        gold = {row.item.id: self._item(row.item) for row in rows}
        for name in _ITEM_FILES:
            for row, cells in _cells_of(published[name], self._cells[name]):
                gold[row.item.id].data["cells"] |= cells
            for row, cells in _cells_of(published[name], self._other_cells[name]):
                gold[row.item.id].data["other_cells"] |= {name: cells} if cells else {}
        for name in layout.VALUE_FILES:
            for row in published[name]:
                values = gold[row.item.id].attribute_values
                origin = row.item.fields.origin(row.attribute.id)
                values.setdefault(self._id("attribute_id", row.attribute.published_id), []).append(
                    value_json(row.value, origin.is_inherited)
                )
        for row, cells in _cells_of(published[layout.MEDIA], self._cells[layout.MEDIA]):
            media = gold[row.item.id].data["media"]
            media.append(cells | _media(row) | {"sequence": len(media) + 1})
        for row in published[layout.REFERENCES] + published[layout.BUNDLES]:
            gold[row.item.id].data["links"].append(self._link(row))
        return list(gold.values())

    def _item(self, item: Item) -> GoldRow:
        data: Json = {
            "item_id": item.id,
            "structure_id": self._id("structure_id", item.structure.published_id) or None,
            "id_source": "new" if item.is_new else "migrated",
            "cells": {},
            "other_cells": {},
            "media": [],
            "links": [],
            "category_ids": [self._id("category_id", category.id) for category in item.categories],
        }
        return GoldRow("item", self._number([item.number])[0], item.id, data, {}, item.product_id)

    def _link(self, row: Row) -> Json:
        return {
            "sequence": row.sequence,
            "link_type": row.link.type,
            "target_item_number": self._number([row.link.target_number])[0],
            "is_bundle": row.link.is_bundle,
            "is_inherited": row.link.is_inherited,
        }

    def others(self, rows: dict[str, Rows]) -> list[GoldRow]:
        """`rows` has those of the files that are not about items, which may repeat an entity."""
        found = [
            *self._attributes(rows),
            *(self._structure(row) for row in rows[layout.STRUCTURES]),
            *(
                self._category(row, cells)
                for row, cells in _cells_of(rows[layout.CATEGORIES], self._cells[layout.CATEGORIES])
            ),
        ]
        return list({(row.kind, row.key): row for row in reversed(found)}.values())

    def _attributes(self, rows: dict[str, Rows]) -> Iterator[GoldRow]:
        structures, purposes = defaultdict(set), defaultdict(set)
        for row in rows[layout.ATTRIBUTE_MAP]:
            structures[row.attribute.id].add(self._id("structure_id", row.structure.published_id))
        for row in rows[layout.PURPOSES]:
            purposes[row.attribute.id].add(row.purpose)
        for attribute in (row.attribute for row in rows[layout.ATTRIBUTES]):
            data = {
                "inriver_id": attribute.id,
                "name": value_json(attribute.name),
                "data_type": attribute.data_type,
                "is_multi_value": attribute.is_multi,
                "sort_order": attribute.sort_order,
                "structure_ids": sorted(structures[attribute.id]),
                "purposes": sorted(purposes[attribute.id]),
            }
            key = self._id("attribute_id", attribute.published_id)
            yield GoldRow("attribute", key, attribute.id, data)

    def _structure(self, row: Row) -> GoldRow:
        structure = row.structure
        data = {"inriver_id": structure.id, "name": value_json(structure.name)}
        key = self._id("structure_id", structure.published_id)
        return GoldRow("structure", key, structure.id, data)

    def _category(self, row: Row, cells: dict[str, str]) -> GoldRow:
        category, path = row.category, row.category.path()
        data = {
            "node_id": category.node_id,
            "name": value_json(category.name),
            "parent_ids": [self._id("category_id", parent.id) for parent in category.parents],
            "level": category.level,
            "path": [step.name.text for step in path],
            "path_ids": [self._id("category_id", step.id) for step in path],
            "cells": cells,
        }
        values = {name: values_json(found) for name, found in category.values.items()}
        key = self._id("category_id", category.id)
        return GoldRow("category", key, category.node_id, data, values)

    def _fixed_cells(self, csv_name: str) -> Iterator[tuple[str, ColumnCells]]:
        table = self._writer.tables[csv_name]
        by_header = {cells.column.name.casefold(): cells for cells in table.columns}
        for name, (header, *defaults) in CELLS[csv_name].items():
            if header.casefold() in by_header:
                yield name, by_header[header.casefold()]
            elif sources := list(self._default_sources(csv_name, defaults)):
                yield name, table.cells_of(Column(header, sources))

    def _default_sources(self, csv_name: str, names: list[str]) -> Iterator[Source]:
        dictionary, pairs = self._writer.dictionary, self._writer.definitions.pairs
        for name in names:
            if name == "business_unit":
                yield Source("computed", name)
            elif csv_name not in _ITEM_FILES or not dictionary.is_withheld(pairs.get(name, name)):
                yield Source("inriver_field", name)

    def _added_cells(self, csv_name: str) -> Iterator[tuple[str, ColumnCells]]:
        for cells in self._writer.tables[csv_name].columns:
            is_fixed = cells in self._cells[csv_name].values()
            if not is_fixed and not cells.column.sources[0].is_computed(*_HAVE_GOLD_COLUMNS):
                yield cells.column.name, cells


def _cells_of(rows: Rows, columns: dict[str, ColumnCells]) -> Iterator[tuple[Row, dict[str, str]]]:
    """Each row with those of its cells that are not empty."""
    for row, *cells in zip(rows, *(column(rows) for column in columns.values()), strict=True):
        yield row, {name: cell for name, cell in zip(columns, cells, strict=True) if cell}


def _media(row: Row) -> Json:
    return {
        "file_name": row.media.file_name,
        "resource_id": row.media.resource_id or None,
        "is_image": row.media.is_image,
        "is_inherited": row.media.is_inherited,
    }
