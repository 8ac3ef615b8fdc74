"""The generator's own rows for a sample of the catalog, which bounds adopt's time and memory."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from pimbridge.batches import Progress
from pimbridge.config.tables import Config
from pimbridge.database import Database
from pimbridge.heiler.cells import Row
from pimbridge.heiler.feed import Feed, discard, read_definitions
from pimbridge.heiler.item_index import ItemIndex
from pimbridge.heiler.item_rows import ItemRows
from pimbridge.heiler.table import Table
from pimbridge.heiler.value_rows import ValueRows
from pimbridge.inriver.values import has_value
from pimbridge.jsonb import Json

_SPREAD = 500  # items taken evenly from the whole catalog
_MOST_VALUES = 200_000  # after which no item is added for a rare trait
# Further items are taken until each trait has this many, so that a rare one is matched too.
# Heiler may well lack the new items, so those are counted apart, and few are taken.
_KINDS = {"field": 12, "resource field": 12, "link": 30, "structure": 5, "category": 3}
_WANTED = {"migrated": _KINDS, "new": dict.fromkeys(_KINDS, 2)}


class _Recorder(Table):
    @cached_property
    def recorded(self) -> list[Row]:
        return []

    def accepts(self, row: Row) -> bool:
        return True

    def add(self, row: Row) -> bool:
        self.recorded.append(row.copy())
        return True


class _ChosenRows(ItemRows):
    def items(self, product: Json) -> Iterator[tuple[Json, Row]]:
        return ((item, row) for item, row in super().items(product) if "is_left_out" not in item)


class Sample:
    def __init__(self, db: Database, config: Config, progress: Progress) -> None:
        self.db, self.definitions, self._progress = db, read_definitions(db), progress
        feed = Feed(db.unit, config, self.definitions, discard)
        self.index = ItemIndex(db, config, feed.findings)
        self._item_rows = feed.item_rows(db, self.index)
        self._products: list[Json] = []
        self._seen = self._values = 0
        self._stride = max(1, len(self.index.numbers) // _SPREAD) | 1  # odd, as ids have patterns
        self._counts: dict[str, Counter[tuple[str, str]]] = {s: Counter() for s in _WANTED}
        self._common: dict[str, set[str]] = {s: set() for s in _WANTED}  # fields that have enough
        db.stream("list_live_products", self._consider)

    def rows(self, config: Config) -> dict[str, list[Row]]:
        """Each file's rows, with the ids that this configuration gives."""
        feed = Feed(self.db.unit, config, self.definitions, discard, table_class=_Recorder)
        values = ValueRows(feed.dictionary, use_templates=False)
        categories = feed.item_rows(self.db, self.index).categories
        chosen = _ChosenRows(feed.dictionary, values, self.index, categories)
        for product in self._products:
            chosen.write(product, feed.roster)
        return {name: t.recorded for name, t in feed.tables.items() if isinstance(t, _Recorder)}

    def _consider(self, product: Json) -> None:
        chosen = set()
        for item, row in self._item_rows.items(product):
            if not self._seen % 1000:
                self._progress("Reading the catalog", self._seen, len(self.index.numbers))
            self._seen += 1
            counts, wanted = self._counts[row["id_source"]], _WANTED[row["id_source"]]
            traits = self._traits(product, item, row)
            is_rare = any(counts[trait] < wanted[trait[0]] for trait in traits)
            if not self._seen % self._stride or (is_rare and self._values < _MOST_VALUES):
                chosen.add(item["EntityId"])
                self._values += len(row["fields"])
                counts.update(traits)
                self._common[row["id_source"]].update(
                    name for name in row["fields"] if counts["field", name] >= wanted["field"]
                )
        if chosen:
            product["Items"] = [
                item if (id_ := item["EntityId"]) in chosen else {"EntityId": id_, "is_left_out": 1}
                for item in product["Items"]
            ]
            self._products.append(product)

    def _traits(self, product: Json, item: Json, row: Row) -> set[tuple[str, str]]:
        fields = row["fields"]
        rare = fields.keys() - self._common[row["id_source"]]
        traits = {("field", name) for name in rare if has_value(fields[name])}
        traits.add(("structure", row["inriver_structure_id"]))
        if len(row["category_ids"]) == 1:  # only then is it plain which id Heiler has for it
            traits.add(("category", row["category_ids"][0]))
        for owner in (item, product):
            for link in owner.get("OutboundLinks", ()):
                traits.add(("link", str(link.get("LinkTypeId"))))
            for resource in owner.get("Resources", ()):
                given = resource.get("Attributes", {}).items()
                traits.update([("resource field", name) for name, raw in given if raw is not None])
        return traits
