"""The twelve files: what one row of each is, and so what its columns can draw on."""

from typing import NamedTuple

ATTRIBUTES = "attributes.csv"
ATTRIBUTE_MAP = "attributemap.csv"
STRUCTURES = "structures.csv"
ITEMS = "items.csv"
FREE_VALUES = "Item_free_attributes.csv"
STRUCTURE_VALUES = "item_structure_features.csv"
MEDIA = "media.csv"
FLEX = "itemdataflex.csv"
CATEGORIES = "category.csv"
PURPOSES = "purpose.csv"
REFERENCES = "references.csv"
BUNDLES = "bundles.csv"

MANIFEST, FINDINGS, REPORT = "manifest.json", "findings.csv", "report.html"  # beside the twelve

VALUE_FILES = (FREE_VALUES, STRUCTURE_VALUES)
ITEM_FILES = (ITEMS, *VALUE_FILES, MEDIA, FLEX, REFERENCES, BUNDLES)  # each row is about an item
DAILY = (ATTRIBUTES, ATTRIBUTE_MAP, STRUCTURES, ITEMS, FREE_VALUES, STRUCTURE_VALUES, MEDIA)

# The sources of type `computed`, by what they describe.
OF_STRUCTURE = ("structure_id", "structure_name")
OF_ITEM = (
    "item_number",
    "id_source",
    "item_entity_id",
    "product_entity_id",
    "category_ids",
    "main_image",
    "changed_at",
    *OF_STRUCTURE,
)
OF_ATTRIBUTE = (
    "attribute_id",
    "attribute_name",
    "data_type",
    "multi_value",
    "sort_order",
    "inriver_attribute_id",
)
OF_VALUE = ("value", "sequence")
OF_LINK = ("link_type", "target_number", "sequence")
OF_CATEGORY = ("category_id", "parent_id", "node_entity_id", "level", "path", "id_path")
OF_ANY_ROW = ("business_unit", "language")

# The computed sources that hold a published id, by the file that defines it.
IDS = {
    "item_number": ITEMS,
    "target_number": ITEMS,
    "attribute_id": ATTRIBUTES,
    "structure_id": STRUCTURES,
    "category_id": CATEGORIES,
    "parent_id": CATEGORIES,
    "category_ids": CATEGORIES,
    "id_path": CATEGORIES,
}

SUBJECTS = ("attribute", "structure", "item", "category")  # what a decorator can be about


class Layout(NamedTuple):
    computed: tuple[str, ...]
    subjects: tuple[str, ...]  # whose decorators apply, in the order that they are tried
    entities: tuple[str, ...]  # whose inRiver fields are in reach
    needs: tuple[str, ...]  # ids without which a row means nothing


_ITEM = ("Product", "Item")
_DEFINITION = ("AttributeFile",)
_ITEM_ROW = Layout(OF_ITEM, ("item", "structure"), _ITEM, ("item_number",))
_VALUE_ROW = Layout(
    OF_ITEM + OF_ATTRIBUTE + OF_VALUE, ("attribute", "item", "structure"), _ITEM, ("item_number",)
)
_LINK_ROW = Layout(OF_ITEM + OF_LINK, _ITEM_ROW.subjects, _ITEM, ("item_number", "target_number"))

LAYOUTS = {
    ATTRIBUTES: Layout(OF_ATTRIBUTE, ("attribute",), _DEFINITION, ("attribute_id",)),
    ATTRIBUTE_MAP: Layout(OF_ATTRIBUTE + OF_STRUCTURE, ("attribute", "structure"), _DEFINITION, ()),
    STRUCTURES: Layout(OF_STRUCTURE, ("structure",), _DEFINITION, ("structure_id",)),
    ITEMS: _ITEM_ROW,
    FREE_VALUES: _VALUE_ROW,
    STRUCTURE_VALUES: _VALUE_ROW,
    MEDIA: Layout(
        (*OF_ITEM, "file_name", "sequence"),
        _ITEM_ROW.subjects,
        ("Resource", *_ITEM),
        ("item_number",),
    ),
    FLEX: _ITEM_ROW,
    CATEGORIES: Layout(OF_CATEGORY, ("category",), ("ChannelNode",), ("category_id",)),
    PURPOSES: Layout((*OF_ATTRIBUTE, "purpose"), ("attribute",), _DEFINITION, ()),
    REFERENCES: _LINK_ROW,
    BUNDLES: _LINK_ROW,
}
