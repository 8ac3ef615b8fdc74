"""The one merge. Loads, late files, corrections, replays, exclusions and history all use it."""

from typing import NamedTuple

from pimbridge.jsonb import Json


class Entity(NamedTuple):
    data: Json
    deleted: bool


def is_deletion(record: Json) -> bool:
    return record.get("Deleted") is True


def merge(stored: Entity | None, record: Json, *, replaces: bool = False) -> Entity:
    """The entity after one more record, in export order. Neither argument is changed."""
    if is_deletion(record):
        return Entity(stored.data if stored else record, deleted=True)
    if stored is None or stored.deleted or replaces:
        return Entity(_patch({}, record), deleted=False)
    return Entity(_patch(stored.data, record), deleted=False)


def _patch(old: Json, record: Json) -> Json:
    new = old | record
    if "Attributes" in record and "Attributes" in old:
        new["Attributes"] = old["Attributes"] | record["Attributes"]  # a null stays, as no value
    if "Items" in record:
        items = items_of(old)
        for item in record["Items"]:
            item_id = str(item["EntityId"])
            if is_deletion(item):
                items.pop(item_id, None)
            else:
                items[item_id] = _patch(items.get(item_id, {}), item)
        new["Items"] = list(items.values())
    return new


def items_of(product: Json) -> dict[str, Json]:
    return {str(item["EntityId"]): item for item in product.get("Items", ())}


def named_items(record: Json) -> list[str]:
    """The items that a record names without deleting them."""
    return [str(item["EntityId"]) for item in record.get("Items", ()) if not is_deletion(item)]
