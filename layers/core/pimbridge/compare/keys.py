"""The computed sources that tell one row of a file from another."""

from pimbridge.config import layout

_VALUE = ("item_number", "attribute_id", "sequence")

KEYS = {
    layout.ATTRIBUTES: ("attribute_id",),
    layout.ATTRIBUTE_MAP: ("attribute_id", "structure_id"),
    layout.STRUCTURES: ("structure_id",),
    layout.ITEMS: ("item_number",),
    layout.FREE_VALUES: _VALUE,
    layout.STRUCTURE_VALUES: _VALUE,
    layout.MEDIA: ("item_number", "file_name"),
    layout.FLEX: ("item_number",),
    layout.CATEGORIES: ("category_id",),  # so a move shows as a changed parent
    layout.PURPOSES: ("attribute_id", "purpose"),
    layout.REFERENCES: ("item_number", "link_type", "target_number"),
    layout.BUNDLES: ("item_number", "target_number"),
}
LANGUAGE = "language"  # also part of the key, in any file that has a row for each language
# What identifies a row in a file that has no column for the id.
STAND_INS = {"attribute_id": "attribute_name", "structure_id": "structure_name"}
