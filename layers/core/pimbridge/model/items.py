"""A product's items, as the shops are to see them."""

from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

import msgspec

from pimbridge.inriver.merge import items_of
from pimbridge.inriver.values import text
from pimbridge.jsonb import Json
from pimbridge.model import ids
from pimbridge.model.categories import Categories, Category
from pimbridge.model.dictionary import NO_STRUCTURE, Dictionary, Structure
from pimbridge.model.findings import MEMBERS, Finding, unpublished_members
from pimbridge.model.ids import NEW_PREFIX
from pimbridge.model.links import Link, LinkReader
from pimbridge.model.media import Media, each_file_once, media_of
from pimbridge.model.numbers import ItemNumbers
from pimbridge.model.rules import Rules
from pimbridge.model.values import Values

_ITEM_MEMBERS = MEMBERS | {"Resources"}
_PRODUCT_MEMBERS = _ITEM_MEMBERS | {"Items"}


class Origin(NamedTuple):
    field: str  # the inRiver field, or the member of the record, that holds something
    is_inherited: bool  # from the product


class Fields(msgspec.Struct, frozen=True, gc=False):
    """The fields that give an item its values."""

    own: dict[str, Values]
    of_product: dict[str, Values]
    product_twins: dict[str, str]  # Product<X> by Item<X>, where they are published as one

    def origin(self, attribute: str) -> Origin:
        names = (attribute, self.product_twins.get(attribute, attribute))
        for is_inherited, given in ((False, self.own), (True, self.of_product)):
            for name in names:
                if name in given:
                    return Origin(name, is_inherited)
        return Origin(attribute, False)


class Item(msgspec.Struct, frozen=True):
    id: str  # its EntityId
    product_id: str
    number: str
    structure: Structure
    structure_origin: Origin
    values: dict[str, Values]  # by attribute, with those that the feed withholds
    fields: Fields
    media: list[Media]
    links: list[Link]
    categories: list[Category]
    changed_at: datetime | None  # in export time; only known if the caller gave it
    findings: list[Finding]

    @property
    def is_new(self) -> bool:
        """Whether it goes by its EntityId, because it has no legacy number."""
        return self.number == NEW_PREFIX + self.id


_OWN_FIELD_SET, _PRODUCT_FIELD_SET = Origin("FieldSetId", False), Origin("FieldSetId", True)
NO_ITEM = Item(
    "", "", "", NO_STRUCTURE, _OWN_FIELD_SET, {}, Fields({}, {}, {}), [], [], [], None, []
)


class Product(msgspec.Struct, frozen=True):
    id: str
    items: list[Item]
    findings: list[Finding]  # about the product itself
    looked_up: set[str]  # the entities that were looked up in the context


class Context(NamedTuple):
    """Everything but its own record that a product's items depend on."""

    rules: Rules
    dictionary: Dictionary
    categories: Categories
    numbers: ItemNumbers


def items_of_product(
    data: Json, context: Context, changed_at: Mapping[str, datetime] | None = None
) -> Product:
    """The one way from a stored product to its items. `changed_at` is by item."""
    product_id = str(data["EntityId"])
    owned = context.numbers.items_of.get(product_id, ())
    product = Product(product_id, [], [], {product_id, *owned})
    label, given = f"product {product_id}", items_of(data)
    if not given:
        product.findings.append(Finding("product_without_items", label, "it gives no rows"))
    if not owned:
        return product

    findings, looked_up, rules = product.findings, product.looked_up, context.rules
    definitions, links = (
        context.dictionary.definitions,
        LinkReader(context.numbers, rules, looked_up),
    )
    findings += unpublished_members(data, _PRODUCT_MEMBERS)
    product_values = definitions.values_of(data, label, findings)
    inherited = definitions.paired(product_values)
    product_media = media_of(data, label, definitions, rules, findings, is_inherited=True)
    product_links = links.of_product(data, len(owned), label, findings)
    product_categories = context.categories.of(data, "Product", findings, looked_up)

    for item_id in owned:
        item, label = given[item_id], f"item {item_id}"
        findings = unpublished_members(item, _ITEM_MEMBERS)
        item_values = definitions.values_of(item, label, findings)
        fields = Fields(item_values, product_values, definitions.product_twins)
        values = inherited | definitions.paired(item_values)
        findings += _undefined_attributes(values, context.dictionary)
        structure_id, structure_origin = _structure_id(item, data, values, fields, rules)
        findings += _structure_findings(structure_id, label, context.dictionary)
        media = media_of(item, label, definitions, rules, findings, is_inherited=False)
        categories = context.categories.of(item, "Item", findings, looked_up)
        product.items.append(
            Item(
                id=item_id,
                product_id=product_id,
                number=context.numbers.numbers[item_id],
                structure=context.dictionary.structure(structure_id),
                structure_origin=structure_origin,
                values=values,
                fields=fields,
                media=each_file_once(media + product_media, label, findings),
                links=_each_link_once(
                    links.of_item(item, label, findings) + product_links, item_id
                ),
                categories=_each_category_once(categories, product_categories),
                changed_at=changed_at.get(item_id) if changed_at else None,
                findings=findings,
            )
        )
    return product


def _undefined_attributes(values: dict[str, Values], dictionary: Dictionary) -> list[Finding]:
    defined = dictionary.definitions.attributes
    if values.keys() <= defined.keys():
        return []
    return [
        Finding("undefined_attribute", f"attribute {name}", "the AttributeFile lacks it")
        for name in values
        if name not in defined and not dictionary.is_withheld(name)
    ]


def _structure_id(
    item: Json, product: Json, values: dict[str, Values], fields: Fields, rules: Rules
) -> tuple[str, Origin]:
    """The item's field set, else its product's, else the first of the structure_fields."""
    for entity in (item, product):
        if name := ids.trimmed(text(entity.get("FieldSetId"))):
            return name, _PRODUCT_FIELD_SET if entity is product else _OWN_FIELD_SET
    for field in rules.structure_fields:
        for value in values.get(field, ()):
            if name := ids.trimmed(value.key or value.text):
                return name, fields.origin(field)
    return "", _OWN_FIELD_SET


def _structure_findings(structure_id: str, label: str, dictionary: Dictionary) -> list[Finding]:
    if not structure_id:
        detail = "it has no FieldSetId, so its values are all free ones; see structure_fields"
        return [Finding("item_without_structure", label, detail)]
    if structure_id not in dictionary.definitions.structures:
        entity = f"structure {structure_id}"
        return [Finding("undefined_structure", entity, "the AttributeFile lacks it")]
    return []


def _each_link_once(links: list[Link], item_id: str) -> list[Link]:
    """Without repeats, and without links from the item to itself."""
    first: dict[tuple[str, str], Link] = {}
    for link in links:
        if link.target_id != item_id:
            first.setdefault((link.type, link.target_id), link)
    return list(first.values())


def _each_category_once(own: list[Category], inherited: list[Category]) -> list[Category]:
    return sorted({*own, *inherited}, key=lambda category: category.id) if own else inherited
