"""A finding is a flaw in the data that a run works around. Nothing is left out without one."""

from typing import Literal, NamedTuple

from pimbridge.inriver.values import has_value
from pimbridge.jsonb import Json

Kind = Literal[
    "product_without_items",
    "fragment",
    "item_under_two_products",
    "shared_id",
    "similar_ids",
    "item_without_structure",
    "undefined_attribute",
    "undefined_structure",
    "wrong_type",
    "unpublished_member",
    "locale_without_column",
    "separator_in_value",
    "resource_without_file",
    "repeated_file",
    "missing_category",
    "category_cycle",
    "category_contradiction",
    "link_target_not_live",
    "too_many_links",
    "required_value_missing",
    "purpose_without_attribute",
    "character_replaced",
]


# The members that any kind of record may have, and that the model reads.
MEMBERS = frozenset(
    (
        "EntityId",
        "EntityTypeId",
        "FieldSetId",
        "Attributes",
        "InboundLinks",
        "OutboundLinks",
        "Deleted",
    )
)


class Finding(NamedTuple):
    kind: Kind
    entity: str  # such as "item 11"
    detail: str


def unpublished_members(entity: Json, published: frozenset[str] = MEMBERS) -> list[Finding]:
    """A finding for each member of a record that has a value, and that no file can show."""
    if published.issuperset(entity):
        return []
    return [
        Finding("unpublished_member", f"member {name}", "it is stored, but no file shows it")
        for name, raw in entity.items()
        if name not in published and has_value(raw)
    ]
