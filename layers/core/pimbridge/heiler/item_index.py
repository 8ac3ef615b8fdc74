"""Every live item's product and Item#. Rows refer to other items, so this is read first."""

from itertools import chain
from typing import Any

from pimbridge.accumulator import history
from pimbridge.config.layout import ITEMS
from pimbridge.config.tables import Config
from pimbridge.database import Database
from pimbridge.heiler import ids
from pimbridge.heiler.cells import finish
from pimbridge.heiler.findings import Findings
from pimbridge.inriver.values import values

NEW_PREFIX = "IR"


class ItemIndex:
    def __init__(self, db: Database, config: Config, findings: Findings) -> None:
        self.config = config
        self.numbers: dict[str, str] = {}  # Item# by EntityId
        self.items: dict[str, tuple[str, ...]] = {}  # by product
        claims: dict[str, dict[str, str]] = {}  # of items under several products, by product
        first_product: dict[str, str] = {}

        def add(row: list[Any]) -> None:
            product, items = row
            self.items[product] = found = tuple([str(item[0]) for item in items])
            for item_id, (_, candidates) in zip(found, items, strict=True):
                claim = ids.first_text(candidates)
                if (first := first_product.setdefault(item_id, product)) != product:
                    claims.setdefault(item_id, {first: self.numbers[item_id]})[product] = claim
                self.numbers[item_id] = claim

        db.stream("list_item_claims", add, fields=list(config.rendering.item_number_fields))
        first_product.clear()
        rivals = {item: sorted(claims[item]) for item in sorted(claims)}
        lost: dict[str, set[str]] = {}
        for item, owner in history.last_to_name(db, rivals).items():
            self.numbers[item] = claims[item][owner]
            detail = f"it is under products {', '.join(rivals[item])}; {owner} named it last"
            findings.add("item_under_two_products", f"item {item}", detail)
            for product in claims[item].keys() - {owner}:
                lost.setdefault(product, set()).add(item)
        for product, items in lost.items():
            self.items[product] = tuple(item for item in self.items[product] if item not in items)
        ids.settle(self.numbers, config.legacy_ids("item"), NEW_PREFIX, "item", findings)

    def find(self, name: str) -> tuple[str, str] | None:
        """The product and item that an Item#, or else an EntityId, stands for."""
        column = next(c for c in self.config.files[ITEMS].columns if c.defines_id)
        numbers = self.numbers.values()
        written = (
            (finish(values(n), column.chain) for n in numbers) if column.chain.written else numbers
        )
        numbered = (
            item for item, number in zip(self.numbers, written, strict=True) if number == name
        )
        for item in chain(numbered, (name, name.removeprefix(NEW_PREFIX))):
            if item in self.numbers:
                return next(p for p, items in self.items.items() if item in items), item
        return None
