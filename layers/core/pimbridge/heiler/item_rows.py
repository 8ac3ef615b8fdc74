"""A product's rows in the files that are about items."""

from collections.abc import Iterator

from pimbridge.config import layout
from pimbridge.heiler import ids
from pimbridge.heiler.categories import Categories
from pimbridge.heiler.cells import Row
from pimbridge.heiler.dictionary import Dictionary
from pimbridge.heiler.item_index import NEW_PREFIX, ItemIndex
from pimbridge.heiler.value_rows import ValueRows
from pimbridge.inriver.merge import items_of
from pimbridge.inriver.normalize import usable_id
from pimbridge.inriver.values import has_value, text
from pimbridge.jsonb import Json
from pimbridge.runs.published_items import PublishedItems


class ItemRows:
    def __init__(
        self, dictionary: Dictionary, values: ValueRows, index: ItemIndex, categories: Categories
    ) -> None:
        self.dictionary, self.values = dictionary, values
        self.index, self.categories = index, categories
        self.tables, self.findings = dictionary.tables, dictionary.findings
        self.settings = dictionary.config.rendering
        self._unit = categories.unit.upper()

    def items(self, product: Json) -> Iterator[tuple[Json, Row]]:
        """Each of the product's items that is published, with its row."""
        product_id, own_fields = str(product["EntityId"]), self.dictionary.definitions.own_fields
        items, owned = product.get("Items", ()), self.index.items[product_id]
        if len(owned) < len(items):
            items = list(map(items_of(product).get, owned))
        inherited = own_fields(product)
        category_ids = self.categories.of(product_id, product) if items else []
        for item_id, item in zip(owned, items, strict=True):
            if (number := self.index.numbers.get(item_id)) is None:
                continue
            own = own_fields(item)
            fields = inherited | own
            for name in inherited.keys() & own.keys():
                if not has_value(own[name]):
                    fields[name] = inherited[name]
            structure = text(item.get("FieldSetId")) or text(product.get("FieldSetId"))
            yield (
                item,
                {
                    "business_unit": self._unit,
                    "item_number": number,
                    "id_source": "new" if number == NEW_PREFIX + item_id else "migrated",
                    "item_entity_id": item_id,
                    "product_entity_id": product_id,
                    "category_ids": category_ids,
                    "fields": fields,
                    **self.dictionary.structure(structure),
                },
            )

    def leave_out_incomplete(self, product: Json) -> None:
        """An item that items.csv leaves out must be gone before any link can name it."""
        for _, row in self.items(product):
            if not self.tables[layout.ITEMS].accepts(row):
                del self.index.numbers[row["item_entity_id"]]

    def write(self, product: Json, roster: PublishedItems) -> None:
        if not product.get("Items"):
            self.findings.add(
                "product_without_items", f"product {product['EntityId']}", "it gives no rows"
            )
        tables = self.tables
        for item, row in self.items(product):
            for table in tables.values():
                table.checksum = 0
            tables[layout.ITEMS].add(row)
            self.values.write(row)
            self._media([*item.get("Resources", ()), *product.get("Resources", ())], row)
            if layout.FLEX in tables:
                tables[layout.FLEX].add(row)
                self._links(
                    [*item.get("OutboundLinks", ()), *product.get("OutboundLinks", ())], row
                )
            checksum = sum([table.checksum for table in tables.values()])
            number = tables[layout.ITEMS].id_of(row)
            roster.add(row["item_entity_id"], number, checksum, bool(row["category_ids"]))

    def _media(self, resources: list[Json], row: Row) -> None:
        table, entity = self.tables[layout.MEDIA], f"item {row['item_entity_id']}"
        written: set[str] = set()
        for resource in resources:
            own = resource.get("Attributes", {})
            name = ids.first_text(map(own.get, self.settings.media_file_fields))
            if not name:
                detail = f"resource {text(resource.get('EntityId'))} has no file name"
                self.findings.add("resource_without_file", entity, detail)
            elif name not in written:
                row.update(own=own, file_name=name, sequence=str(len(written) + 1))
                if table.add(row):
                    written.add(name)
                    table.note_field_locales(own, entity)

    def _links(self, links: list[Json], row: Row) -> None:
        seen = set()
        written = {layout.REFERENCES: 0, layout.BUNDLES: 0}
        for link in links:
            link_type = text(link.get("LinkTypeId"))
            if link_type in self.settings.ignored_link_types:
                continue
            is_bundle = link_type in self.settings.bundle_link_types
            name = layout.BUNDLES if is_bundle else layout.REFERENCES
            for target in self._targets(link, row):
                if target != row["item_number"] and (link_type, target) not in seen:
                    seen.add((link_type, target))
                    sequence = str(written[name] + 1)
                    row.update(
                        own=link, link_type=link_type, target_number=target, sequence=sequence
                    )
                    written[name] += self.tables[name].add(row)

    def _targets(self, link: Json, row: Row) -> list[str]:
        """The Item#s that a link stands for."""
        kind, target = link.get("TargetEntityTypeId"), usable_id(link.get("TargetEntityId")) or "?"
        numbers = self.index.numbers
        if kind in ("Item", None) and target in numbers:
            return [numbers[target]]
        if kind not in ("Item", "Product", None):
            return []
        items = self.index.items.get(target, ()) if kind != "Item" else ()
        if not (found := [numbers[item] for item in items if item in numbers]):
            detail = (
                f"{text(link.get('LinkTypeId'))} names {kind or 'entity'} {target}, which is not "
                "in the feed"
            )
            self.findings.add("link_target_not_live", f"item {row['item_entity_id']}", detail)
        return found
