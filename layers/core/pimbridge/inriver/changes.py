"""What differs between two states of an entity, field by field."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from pimbridge.inriver.merge import items_of
from pimbridge.inriver.values import has_value
from pimbridge.jsonb import Json, same

ITEM = "(item)"  # the field that says whether a product has an item at all


class FieldChange(NamedTuple):
    item_id: str | None
    field: str
    before: Any
    after: Any


def differences(old: Json, new: Json, item_id: str | None = None) -> Iterator[FieldChange]:
    before, after = _fields(old), _fields(new)
    for name in sorted(before.keys() | after.keys()):
        if not same(before.get(name), after.get(name)):
            yield FieldChange(item_id, name, before.get(name), after.get(name))
    old_items, new_items = items_of(old), items_of(new)
    for item in old_items | new_items:
        if item not in new_items:
            yield FieldChange(item, ITEM, "present", None)
            continue
        if item not in old_items:
            yield FieldChange(item, ITEM, None, "present")
        if old_items.get(item) is not new_items[item]:  # the merge shares what it leaves alone
            yield from differences(old_items.get(item, {}), new_items[item], item)


def dropped(old: Json, new: Json) -> tuple[int, int]:
    """How many attribute values, and how many items, the new state no longer mentions."""
    kept = new.get("Attributes", {})
    values = sum(n not in kept and has_value(v) for n, v in old.get("Attributes", {}).items())
    old_items, new_items = items_of(old), items_of(new)
    for item in old_items.keys() & new_items.keys():
        values += dropped(old_items[item], new_items[item])[0]
    return values, len(old_items.keys() - new_items.keys())


def _fields(data: Json) -> Json:
    skipped = ("Attributes", "Items", "EntityId", "EntityTypeId", "Deleted")
    members = {name: value for name, value in data.items() if name not in skipped and value != []}
    return members | dict(data.get("Attributes", {}))
