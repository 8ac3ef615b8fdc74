"""Hand every version of each queued entity to dbt. The accumulator's merge makes them."""

import hashlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pimbridge import jsonb
from pimbridge.accumulator import items, timeline
from pimbridge.accumulator.items import ItemState
from pimbridge.accumulator.timeline import State
from pimbridge.batches import Progress, ahead, batched
from pimbridge.database import Database
from pimbridge.inriver.names import NODES, PRODUCTS
from pimbridge.inriver.normalize import usable_id
from pimbridge.inriver.values import text
from pimbridge.jsonb import Json
from pimbridge.model.definitions import Definitions
from pimbridge.model.links import active_links
from pimbridge.queries import query
from pimbridge.warehouse.values import values_json

ITEMS = "items"
_BATCH = 500
_LAST_LINE = 2**31 - 1  # a prune comes after every line of its snapshot


class _Batch(NamedTuple):
    ids: list[str]
    versions: str
    resource_changes: str


@query
def queue_items_of_queued_products(db: Database) -> None: ...


@query
def list_queued(db: Database, kind: str) -> list[str]: ...


@query
def replace_versions(
    db: Database, kind: str, ids: list[str], versions: str, resource_changes: str
) -> None:
    """Also queue each resource that these entities have had."""


def hand_over(db: Database, definitions: Definitions, progress: Progress) -> dict[str, int]:
    """How many of each kind of entity were queued."""
    queue_items_of_queued_products(db)
    counts = {}
    for kind in (NODES, PRODUCTS, ITEMS):
        ids = list_queued(db, kind)
        batches = (_batch(db, kind, some, definitions) for some in batched(ids, _BATCH))
        for number, batch in enumerate(ahead(batches)):
            progress(f"Merging the history of {kind}", number * _BATCH, len(ids))
            replace_versions(db, kind, *batch)
        counts[kind] = len(ids)
    return counts


def _batch(db: Database, kind: str, ids: list[str], definitions: Definitions) -> _Batch:
    lives = items.states(db, ids) if kind == ITEMS else timeline.states(db, kind, ids)
    versions, resource_changes = list[Json](), list[Json]()
    for entity_id, life in lives.items():
        own = list(_versions(entity_id, life))
        if own and kind != NODES and not own[-1]["is_deleted"]:
            own[-1]["attribute_values"] = {
                name: values_json(definitions.read(name, raw))
                for name, raw in own[-1]["attributes"].items()
            }
        versions += own
        resource_changes += _resource_changes(entity_id, life)
    return _Batch(ids, jsonb.dumps(versions), jsonb.dumps(resource_changes))


def _versions(entity_id: str, life: Sequence[State | ItemState]) -> Iterator[Json]:
    """One for each change to the entity itself. A deleted one keeps what it last had."""
    last, number = None, 0
    for state in life:
        if state.data is not None:
            content = {
                "is_deleted": False,
                "product_id": state.product_id if isinstance(state, ItemState) else None,
                "field_set_id": text(state.data.get("FieldSetId")) or None,
                "attributes": _attributes(state.data),
                "resource_ids": list(map(_resource_id, state.data.get("Resources", ()))),
                "links": list(_links(state.data)),
            }
        elif last:
            content = last | {"is_deleted": True}
        else:
            continue
        if not jsonb.same(last, content):
            last, number = content, number + 1
            yield content | {"id": entity_id, "version": number, "file_id": state.file_id}


def _attributes(entity: Json) -> Json:
    """A null says that there is no value, just as leaving the attribute out does."""
    return {name: raw for name, raw in entity.get("Attributes", {}).items() if raw is not None}


def _links(entity: Json) -> Iterator[Json]:
    for direction, end in (("Inbound", "Source"), ("Outbound", "Target")):
        active = active_links(entity, "Inbound" if direction == "Inbound" else "Outbound")
        active_ids = set(map(id, active))
        inactive = [one for one in entity.get(f"{direction}Links", ()) if id(one) not in active_ids]
        for sequence, link in enumerate(active + inactive, 1):
            yield {
                "direction": direction.lower(),
                "sequence": sequence,
                "link_type_id": text(link.get("LinkTypeId")) or None,
                "linked_entity_type": text(link.get(f"{end}EntityTypeId")) or None,
                "linked_entity_id": usable_id(link.get(f"{end}EntityId")),
                "is_active": sequence <= len(active),
            }


def _resource_id(resource: Json) -> str:
    """One without an EntityId goes by a hash of its attributes."""
    if found := usable_id(resource.get("EntityId")):
        return found
    return hashlib.sha256(jsonb.encode(sorted(_attributes(resource).items()))).hexdigest()[:32]


def _resource_changes(entity_id: str, life: Sequence[State | ItemState]) -> Iterator[Json]:
    before: dict[str, Json] = {}
    for state in life:
        listed = (state.data or {}).get("Resources", ())
        after = {_resource_id(resource): _attributes(resource) for resource in reversed(listed)}
        for resource_id in before.keys() | after.keys():
            if not jsonb.same(before.get(resource_id), after.get(resource_id)):
                yield {
                    "id": entity_id,
                    "resource_id": resource_id,
                    "file_id": state.file_id,
                    "line": min(state.place[1], _LAST_LINE),
                    "users_added": (resource_id in after) - (resource_id in before),
                    "attributes": after.get(resource_id),
                }
        before = after
