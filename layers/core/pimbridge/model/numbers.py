"""Which items are published, under which product and with which Item#.

One item's number can depend on another's, and links name other products' items. So this is
settled for the whole catalog first, from a small outline of each product.
"""

from collections import defaultdict
from collections.abc import Iterable

import msgspec

from pimbridge.inriver.values import has_value
from pimbridge.jsonb import Json
from pimbridge.model import ids
from pimbridge.model.findings import Finding
from pimbridge.model.rules import Rules


class ItemOutline(msgspec.Struct, frozen=True, array_like=True, gc=False):
    id: str
    claim: str  # its legacy number, or ""
    has_values: bool = True
    product_has_values: bool = True


Outline = list[ItemOutline]  # of one product


class ItemNumbers(msgspec.Struct):
    numbers: dict[str, str]  # by item
    items_of: dict[str, tuple[str, ...]]  # by product
    incomplete: set[str] = set()  # items that lack a required value, and so stay out of the feed

    def published(self, item_id: str) -> str | None:
        return None if item_id in self.incomplete else self.numbers.get(item_id)


def has_values(entity: Json) -> bool:
    return any(map(has_value, entity.get("Attributes", {}).values()))


def claim_of(item: Json, rules: Rules) -> str:
    return ids.first_text(item, rules.item_number_fields)


def outline(product: Json, rules: Rules) -> Outline:
    return [
        ItemOutline(item_id, claim)
        if (claim := claim_of(item, rules))
        else ItemOutline(item_id, "", has_values(item), has_values(product))
        for item in product.get("Items", ())
        for item_id in [str(item["EntityId"])]
    ]


def is_fragment(item: ItemOutline, has_legacy_id: bool = False) -> bool:
    """Whether this is only what a patch leaves when the rest of its product has not come."""
    return not item.has_values or not (item.product_has_values or has_legacy_id)


def settle(
    outlines: Iterable[tuple[str, Outline]], owners: dict[str, str], contest: ids.Contest
) -> tuple[ItemNumbers, list[Finding]]:
    """Each outline comes with its product's id.

    `owners` has the product that last named each item which several have named.
    """
    claims, items_of, findings = {}, {}, []
    holders = defaultdict(list)
    for product_id, items in outlines:
        owned = []
        for item in items:
            if item.id in owners:
                holders[item.id].append(product_id)
                if owners[item.id] != product_id:
                    continue
            if not item.claim and is_fragment(item, item.id in contest.legacy_ids):
                detail = f"it is only a fragment; have inRiver send product {product_id} whole"
                findings.append(Finding("fragment", f"item {item.id}", detail))
            else:
                claims[item.id] = item.claim
                owned.append(item.id)
        items_of[product_id] = tuple(owned)
    for item_id, products in holders.items():
        if others := [product for product in products if product != owners[item_id]]:
            fate = "" if len(others) < len(products) else ", and no longer has it"
            detail = (
                f"it is still under product {', '.join(others)}, but product {owners[item_id]} "
                f"named it last{fate}"
            )
            findings.append(Finding("item_under_two_products", f"item {item_id}", detail))
    numbers, clashes = ids.settle(claims, lambda item: ids.NEW_PREFIX + item, contest, "item")
    return ItemNumbers(numbers, items_of), findings + clashes
