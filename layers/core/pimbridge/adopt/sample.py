"""Our own rows for a sample of the catalog, which bounds adopt's time and memory."""

from collections import Counter

from pimbridge.batches import Progress, batched
from pimbridge.config import layout
from pimbridge.heiler.rows import Row, rows_of_items
from pimbridge.inriver.merge import items_of
from pimbridge.inriver.values import has_value
from pimbridge.jsonb import Json
from pimbridge.model.ids import NEW_PREFIX
from pimbridge.model.items import items_of_product
from pimbridge.runs.catalog import Catalog, last_changes, read_products

_SPREAD = 500  # items taken evenly from the whole catalog
_MOST_ITEMS = 3000  # after which none is added for a rare trait
# Further items are taken until each trait has this many, so that a rare one is matched too.
_WANTED = {"field": 12, "link": 30, "structure": 5, "category": 3}


class Sample:
    def __init__(self, catalog: Catalog, progress: Progress) -> None:
        self._products: list[Json] = []
        self._item_ids: set[str] = set()
        numbers, owned = catalog.numbers.numbers, catalog.numbers.items_of
        stride, seen = max(1, len(numbers) // _SPREAD) | 1, 0  # odd, since ids have patterns
        counts: Counter[tuple[str, str]] = Counter()
        common: set[str] = set()  # the fields that have enough items
        for some in batched(owned, 200):
            progress("Reading the catalog", seen, len(numbers))
            for product in read_products(catalog.db, some):
                items, before = items_of(product), len(self._item_ids)
                for item_id in owned[str(product["EntityId"])]:
                    seen += 1
                    is_old = numbers[item_id] != NEW_PREFIX + item_id  # Heiler lacks the new ones
                    traits = _traits([product, items[item_id]], common) if is_old else set()
                    is_rare = any(counts[trait] < _WANTED[trait[0]] for trait in traits)
                    if not seen % stride or (is_rare and len(self._item_ids) < _MOST_ITEMS):
                        self._item_ids.add(item_id)
                        counts.update(traits)
                        common.update(
                            n for _, n in traits if counts["field", n] >= _WANTED["field"]
                        )
                if len(self._item_ids) > before:
                    self._products.append(product)
        changes = last_changes(catalog.db, [str(p["EntityId"]) for p in self._products]).values()
        self._times = {item: state.stamp for items in changes for item, state in items.items()}

    def rows(self, catalog: Catalog) -> dict[str, list[Row]]:
        """Each file's rows in the default language, with the ids that this catalog gives."""
        items = [
            item
            for data in self._products
            for item in items_of_product(data, catalog.context, self._times).items
            if item.id in self._item_ids
        ]
        rows = catalog.writer.other_rows(
            catalog.categories, [], [f for i in items for f in i.findings]
        )
        rows[layout.PURPOSES] = rows[layout.ATTRIBUTES]  # any attribute may turn out to have one
        return rows | rows_of_items(items, catalog.writer.dictionary)


def _traits(entities: list[Json], common: set[str]) -> set[tuple[str, str]]:
    traits = set()
    for entity in entities:
        for holder in (entity, *entity.get("Resources", ())):
            given = holder.get("Attributes", {})
            traits |= {("field", name) for name in given.keys() - common if has_value(given[name])}
        traits.add(("structure", str(entity.get("FieldSetId"))))
        traits |= {
            ("link", str(link.get("LinkTypeId"))) for link in entity.get("OutboundLinks", ())
        }
        if len(links := entity.get("InboundLinks", ())) == 1:  # then Heiler's id for it is plain
            traits.add(("category", str(links[0].get("SourceEntityId"))))
    return traits
