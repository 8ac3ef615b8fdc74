"""Where each cell of an item's rows comes from, by running the generator on that one item."""

from typing import Any

from pimbridge.accumulator import timeline
from pimbridge.config import layout, tables
from pimbridge.config.columns import Column, Source
from pimbridge.database import Database
from pimbridge.heiler.cells import Row
from pimbridge.heiler.feed import Feed, discard, read_definitions
from pimbridge.heiler.findings import Findings
from pimbridge.heiler.item_index import ItemIndex
from pimbridge.heiler.table import Table
from pimbridge.heiler.value_rows import ValueRows
from pimbridge.inriver.merge import items_of
from pimbridge.inriver.names import NODES, PRODUCTS
from pimbridge.inriver.values import has_value
from pimbridge.jsonb import Json

# The member of an item or product behind each computed source that has one.
_MEMBERS = {
    "structure_id": "FieldSetId",
    "structure_name": "FieldSetId",
    "category_ids": "InboundLinks",
    "file_name": "Resources",
    "link_type": "OutboundLinks",
    "target_number": "OutboundLinks",
}


class _KeptRows(Table):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.kept: list[Row] = []

    def add(self, row: Row) -> bool:
        if is_added := super().add(row):
            self.kept.append(row.copy())
        return is_added


class _KeptFindings(Findings):
    def __init__(self) -> None:
        super().__init__(discard(""))
        self.kept: list[tuple[str, str, str]] = []

    def add(self, kind: str, entity: str, detail: str) -> None:
        self.kept.append((kind, entity, detail))


def explain(db: Database, name: str) -> Json | None:
    """None unless `name` is the Item# or EntityId of an item of a live product."""
    findings = _KeptFindings()
    feed = Feed(
        db.unit,
        tables.read(db),
        read_definitions(db),
        discard,
        table_class=_KeptRows,
        findings=findings,
    )
    feed.values = ValueRows(feed.dictionary, use_templates=False)
    index = ItemIndex(db, feed.config, findings)
    if not (found := index.find(name)):
        return None
    product_id, item_id = found
    number = feed.tables[layout.ITEMS].id_of({"item_number": index.numbers[item_id]})
    product = db.dicts("get_entity", table=PRODUCTS, id=product_id)[0]["data"]

    rows = feed.item_rows(db, index)
    feed.leave_out_incomplete(db, rows)
    rows.write(product, feed.roster)
    origins = _Origins(db, feed, product, item_id, rows.categories.nodes_naming.get(product_id, []))
    written = [
        {
            "csv": table.file.file_name,
            "cells": [origins.cell(table, c, row) for c in table.file.columns],
        }
        for table in feed.tables.values()
        if isinstance(table, _KeptRows)
        for row in table.kept
        if row.get("item_entity_id") == item_id
    ]
    about = {f"item {item_id}", f"product {product_id}"}
    return {
        "item_number": number,
        "item_id": item_id,
        "product_id": product_id,
        "is_in_feed": bool(written),
        "reasons": [
            f"{kind}: {detail}"
            for kind, entity, detail in findings.kept
            if about & set(entity.split(", "))
        ],
        "rows": written,
    }


class _Origins:
    def __init__(
        self, db: Database, feed: Feed, product: Json, item_id: str, nodes: list[str]
    ) -> None:
        """`nodes` are those whose OutboundLinks name the product."""
        self.node_file = (
            nodes and db.dicts("get_entity", table=NODES, id=nodes[0])[0]["source_file"]
        )
        self.feed, self.product, self.item_id = feed, product, item_id
        self.item = items_of(product)[item_id]
        self.twins = {twin: name for name, twin in feed.definitions.pairs.items()}
        self.files = {
            (change.item_id, change.field): moment.file
            for moment in timeline.moments(db, PRODUCTS, str(product["EntityId"]))
            for change in moment.changes
        }

    def cell(self, table: Table, column: Column, row: Row) -> Json:
        value = table.compiler.of_column(column)(row)
        cell: Json = {
            "column": column.name,
            "value": value,
            "field": None,
            "taken_from": None,
            "source_file": None,
        }
        source = next((s for s in column.sources if table.compiler.of_source(s)(row)), None)
        if source is None:
            tried = " or ".join(f"{s.value}" for s in column.sources)
            source = column.sources[-1]
            names = [
                name for s in column.sources for name in (s.value, table.compiler.field_name(s))
            ]
            cleared = (self.files.get((owner, n)) for n in names for owner in (self.item_id, None))
            cell["source_file"] = next(filter(None, cleared), None)
            cell["source"] = f"{'the default, with ' if value else ''}no value in {tried}"
        else:
            cell["source"] = f"{source.type} {source.value}"
            if source[:2] == ("computed", "category_ids") and "InboundLinks" not in self.product:
                cell |= {
                    "field": "OutboundLinks",
                    "taken_from": "category",
                    "source_file": self.node_file,
                }
            elif found := self._field(table, source, row):
                field, member, is_own = found
                cell["field"], cell["taken_from"] = field, "item" if is_own else "product"
                cell["source_file"] = self.files.get((self.item_id if is_own else None, member))
            elif source.value == "item_number":
                cell["source"] += " (a legacy_id decorator)" * self._has_legacy_id()
        return cell | {"configuration": f"{source.table} {source.row_id}"}

    def _has_legacy_id(self) -> bool:
        return self.item_id in self.feed.config.legacy_ids("item")

    def _field(self, table: Table, source: Source, row: Row) -> tuple[str, str, bool] | None:
        """The field, the attribute or member that holds it, and whether that is the item's own."""
        if source.type == "inriver_field":
            name = table.compiler.field_name(source)
            if table.file.csv_name == layout.MEDIA and name in row["own"]:
                return name, "Resources", self._owns("Resources", row)
            if table.file.csv_name in (layout.REFERENCES, layout.BUNDLES) and name in row["own"]:
                return name, "OutboundLinks", self._owns("OutboundLinks", row)
            return self._attribute(name)
        if source.type != "computed":
            return None
        if source.value == "value":
            return self._attribute(row["inriver_attribute_id"])
        if (
            source.value == "item_number"
            and row["id_source"] == "migrated"
            and not self._has_legacy_id()
        ):
            own = self.item["Attributes"]
            name = next(
                f for f in self.feed.config.rendering.item_number_fields if has_value(own.get(f))
            )
            return name, name, True
        member = _MEMBERS.get(source.value)
        return (member, member, self._owns(member, row)) if member else None

    def _owns(self, member: str, row: Row) -> bool:
        if member == "Resources":
            return any(r.get("Attributes") is row["own"] for r in self.item.get(member, ()))
        if member == "OutboundLinks":
            return any(link is row["own"] for link in self.item.get(member, ()))
        return member == "FieldSetId" and has_value(self.item.get(member))

    def _attribute(self, name: str) -> tuple[str, str, bool]:
        is_own = has_value(self.feed.definitions.own_fields(self.item).get(name))
        given = (self.item if is_own else self.product)["Attributes"]
        name = name if has_value(given.get(name)) else self.twins[name]
        return name, name, is_own
