"""Published ids of items and categories: unique, and the same after any rebuild."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from pimbridge.heiler.findings import Findings
from pimbridge.inriver.normalize import usable_id
from pimbridge.inriver.values import DEFAULT_LOCALE, SEPARATOR, values
from pimbridge.jsonb import Json


def lowest_first(entity_id: str) -> tuple[bool, int, str]:
    is_number = entity_id.isdigit()
    return not is_number, len(entity_id) * is_number, entity_id


def first_text(candidates: Iterable[Any]) -> str:
    """The first of some attribute values that holds more than white space, trimmed."""
    for raw in candidates:
        if type(raw) is not str:
            raw = SEPARATOR.join(value.get(DEFAULT_LOCALE, "") for value in values(raw))
        if text := str(raw.strip()):
            return text
    return ""


def linked(entity: Json, direction: str, kind: str) -> list[str]:
    """The ids of one type of entity that `Inbound` or `Outbound` links name, each once."""
    end = "Source" if direction == "Inbound" else "Target"
    found = (
        usable_id(link.get(f"{end}EntityId")) or "?"
        for link in entity.get(f"{direction}Links", ())
        if link.get(f"{end}EntityTypeId") in (kind, None)
    )
    return list(dict.fromkeys(found))


def settle(
    ids: dict[str, str], legacy: dict[str, str], prefix: str, subject: str, findings: Findings
) -> None:
    """Make `ids`, each entity's own claim or "", into the published ids.

    A legacy_id decorator comes first. An entity without a claim gets `prefix` and its EntityId.
    """
    for entity_id, claim in ids.items():
        ids[entity_id] = legacy.get(entity_id) or claim or prefix + entity_id
    while len(set(ids.values())) < len(ids):
        shared = {claim for claim, count in Counter(ids.values()).items() if count > 1}
        rivals = [entity_id for entity_id, claim in ids.items() if claim in shared]
        # An entity that has only its EntityId to go by cannot give way.
        rivals.sort(
            key=lambda id_: (ids[id_] != prefix + id_, id_ not in legacy, lowest_first(id_))
        )
        holders: dict[str, str] = {}
        for entity_id in rivals:
            claim = ids[entity_id]
            if (holder := holders.setdefault(claim, entity_id)) != entity_id:
                ids[entity_id] = prefix + entity_id
                detail = f"{subject} {holder} keeps {claim}, so this one is {ids[entity_id]}"
                findings.add("shared_id", f"{subject} {entity_id}", detail)
