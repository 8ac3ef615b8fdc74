"""Links between entities, and the references and bundles that they give an item."""

from decimal import Decimal
from typing import Literal

import msgspec

from pimbridge.inriver.merge import is_deletion, items_of
from pimbridge.inriver.normalize import usable_id
from pimbridge.inriver.values import text
from pimbridge.jsonb import Json
from pimbridge.model.findings import Finding
from pimbridge.model.numbers import ItemNumbers
from pimbridge.model.rules import Rules
from pimbridge.model.values import NUMBER

MAX_LINK_ROWS = 100_000  # for all the items of one product


class Link(msgspec.Struct, frozen=True, gc=False):
    type: str
    target_id: str  # an item's EntityId
    target_number: str
    is_bundle: bool
    is_inherited: bool
    members: Json  # as inRiver sent them


NO_LINK = Link("", "", "", False, False, {})


def active_links(entity: Json, direction: Literal["Inbound", "Outbound"]) -> list[Json]:
    """An entity's links in the order of their Index, without those that are inactive or deleted."""
    links, has_index = [], False
    for link in entity.get(f"{direction}Links", ()):
        is_inactive = "IsActive" in link and text(link["IsActive"]).lower() in ("false", "0")
        if not is_inactive and not is_deletion(link):
            links.append(link)
            has_index |= "Index" in link
    return sorted(links, key=_index) if has_index else links


def _index(link: Json) -> Decimal:
    index = text(link.get("Index"))
    return Decimal(index if NUMBER.fullmatch(index) else "Infinity")


def linked_ids(entity: Json, direction: Literal["Inbound", "Outbound"], kind: str) -> list[str]:
    """The entities of one type at the other end of an entity's links, each once."""
    if not entity.get(f"{direction}Links"):
        return []
    end = "Source" if direction == "Inbound" else "Target"
    found = (
        usable_id(link.get(f"{end}EntityId")) or "?"
        for link in active_links(entity, direction)
        if link.get(f"{end}EntityTypeId") in (kind, None)
    )
    return list(dict.fromkeys(found))


class LinkReader:
    """Turns the links of one product, and of its items, into links to items."""

    def __init__(self, numbers: ItemNumbers, rules: Rules, looked_up: set[str]) -> None:
        """Each entity that is looked up in `numbers` is added to `looked_up`."""
        self._numbers, self._rules, self._looked_up = numbers, rules, looked_up
        self._rows_left = MAX_LINK_ROWS

    def of_item(self, item: Json, label: str, findings: list[Finding]) -> list[Link]:
        return [
            link
            for given in active_links(item, "Outbound")
            for link in self._read(given, label, findings, copies=1, is_inherited=False)
        ]

    def of_product(
        self, product: Json, item_count: int, label: str, findings: list[Finding]
    ) -> list[Link]:
        """The links that its items inherit. One to itself or to its own item is no reference."""
        if not product.get("OutboundLinks"):
            return []
        own = {(kind, item) for item in items_of(product) for kind in ("Item", None)}
        own |= {(kind, str(product["EntityId"])) for kind in ("Product", None)}
        return [
            link
            for given in active_links(product, "Outbound")
            if _target(given) not in own
            for link in self._read(given, label, findings, copies=item_count, is_inherited=True)
        ]

    def _read(
        self, given: Json, label: str, findings: list[Finding], copies: int, is_inherited: bool
    ) -> list[Link]:
        link_type, (kind, target) = text(given.get("LinkTypeId")), _target(given)
        if link_type in self._rules.ignored_link_types or kind not in ("Item", "Product", None):
            return []
        self._looked_up.add(target)
        is_item = kind == "Item" or (kind is None and target in self._numbers.numbers)
        items = (target,) if is_item else self._numbers.items_of.get(target, ())
        if len(items) * copies > self._rows_left:
            detail = (
                f"{link_type} to {kind or 'entity'} {target} would take its product past "
                f"{MAX_LINK_ROWS:,} link rows"
            )
            findings.append(Finding("too_many_links", label, detail))
            return []
        self._rows_left -= len(items) * copies
        self._looked_up.update(items)
        is_bundle = link_type in self._rules.bundle_link_types
        links = [
            Link(link_type, item, number, is_bundle, is_inherited, given)
            for item in items
            if (number := self._numbers.published(item))
        ]
        if not links:
            detail = f"{link_type} names {kind or 'entity'} {target}, which is not in the feed"
            findings.append(Finding("link_target_not_live", label, detail))
        return links


def _target(link: Json) -> tuple[str | None, str]:
    """The type and id of the entity that a link leads to."""
    return text(link.get("TargetEntityTypeId")) or None, usable_id(
        link.get("TargetEntityId")
    ) or "?"
