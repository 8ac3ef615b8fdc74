"""Read a unit's catalog from the database as the model."""

import hashlib
import sys
from array import array
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, partial
from itertools import chain
from pathlib import Path

import msgspec

import pimbridge
from pimbridge import jsonb
from pimbridge.accumulator import items, timeline
from pimbridge.batches import batched, map_ahead
from pimbridge.config.layout import ITEMS
from pimbridge.config.tables import Config
from pimbridge.database import Database
from pimbridge.heiler.writer import Writer
from pimbridge.inriver.merge import items_of
from pimbridge.inriver.names import DEFINITIONS, NODES, PRODUCTS
from pimbridge.jsonb import Json
from pimbridge.model import ids, numbers
from pimbridge.model.categories import Categories, claim_of
from pimbridge.model.definitions import Definitions
from pimbridge.model.items import Context, Product, items_of_product
from pimbridge.model.numbers import Outline
from pimbridge.queries import query
from pimbridge.runs.index import Index, Part, decode_entry_start

NOWHERE = -1  # the place of a product that the earlier run lacks

_OUTLINES_PER_QUERY = 500  # items without a number come with all their attributes
_ITEMS_PER_QUERY = 400
_RENDERING_CODE = (
    "inriver",
    "model",
    "config",
    "csvs",
    "accumulator",
    "heiler",
    "runs",
    "sql/queries",
)


@query
def list_live(db: Database, table: str) -> list[Json]: ...


@query
def list_product_versions(db: Database, only: list[str] | None = None) -> list[tuple[str, int]]: ...


@query
def read_products(db: Database, ids: list[str]) -> Iterator[Json]:
    """In the order of the ids."""


@query
def read_products_to_outline(db: Database, ids: list[str], field: str | None) -> Iterator[Json]:
    """In the order of the ids. `field` is the first of the item_number_fields."""


def read_definitions(db: Database) -> Definitions:
    return Definitions(list_live(db, DEFINITIONS))


@cache
def code_fingerprint() -> str:
    """Changes with any code that could change a row, Python's own included."""
    root, digest = Path(pimbridge.__file__).parent, hashlib.sha256(sys.version.encode())
    for path in sorted(path for name in _RENDERING_CODE for path in (root / name).glob("*.*")):
        digest.update(path.read_bytes())
    return digest.hexdigest()


class Catalog:
    """Use it within one db.snapshot(), so that the products match their context."""

    def __init__(
        self,
        db: Database,
        config: Config,
        earlier: Index | None = None,
        writer: Writer | None = None,
        only: list[str] | None = None,
    ) -> None:
        """An `earlier` run's index saves reading each product's outline again.

        With `only`, the catalog is a sample: it acts as if no other product were there.
        """
        self.db, self.unit, self.config = db, db.unit, config
        self.writer = writer or Writer(db.unit, config, read_definitions(db))
        self.places: dict[str, int] = {}  # of each live product, in id order
        self._versions = array("q")  # of their stored records, by place
        for product_id, version in list_product_versions(db, only):
            self.places[product_id] = len(self._versions)
            self._versions.append(version)
        self.earlier = self._reusable_part(earlier)
        self.earlier_places = array("i", [NOWHERE]) * len(self.places)  # in `earlier`, by place
        for at, place in enumerate(map(self.places.get, self.earlier.product_ids())):
            if place is not None:
                self.earlier_places[place] = at
        self.earlier_event = earlier.last_events.get(db.unit, 0) if earlier else 0
        self.changed: list[str] = []  # the products that are new or changed since the earlier run
        self.categories = Categories(
            list_live(db, NODES),
            self.writer.definitions,
            config.rules,
            self._contest("category", "category_id", self._category_ids_held_since),
            self.writer.is_complete,
        )
        incomplete: set[str] = set()
        contest = self._contest("item", "item_number", self._item_numbers_held_since)
        self.numbers, self.item_findings = numbers.settle(
            self._outlines(incomplete), items.owners(db), contest
        )
        self.numbers.incomplete = incomplete  # the earlier run's, which is a good first guess
        self.context = Context(config.rules, self.writer.dictionary, self.categories, self.numbers)

    def products(self, product_ids: Iterable[str] | None = None) -> Iterator[Product]:
        """The model of these live products, or of all."""
        wanted = self.places if product_ids is None else product_ids
        return (product for _, product in self.records(wanted))

    def records(
        self, product_ids: Iterable[str], db: Database | None = None
    ) -> Iterator[tuple[Json, Product]]:
        """Each product's stored record and its model. Another process gives its own `db`."""
        db, needs_times = db or self.db, self.writer.config.uses("changed_at")
        for some in batched(product_ids, _ITEMS_PER_QUERY, self.weight):
            changes = last_changes(db, some) if needs_times else {}
            for product_id, data in zip(some, read_products(db, some), strict=True):
                times = {i: state.stamp for i, state in changes.get(product_id, {}).items()}
                yield data, items_of_product(data, self.context, times)

    def version(self, product_id: str) -> int:
        return self._versions[self.places[product_id]]

    def weight(self, product_id: str) -> int:
        """How much work a product is: the number of its items, and at least 1."""
        return len(self.numbers.items_of[product_id]) or 1

    def check_link_targets(self, product_ids: list[str]) -> None:
        """Find out which of the items that these products link to lack a required value."""
        if not any(column.required for column in self.writer.tables[ITEMS].file.columns):
            return
        linked = set().union(*(product.looked_up for product in self.products(product_ids)))
        owned = self.numbers.items_of
        targets = self.products(id_ for id_ in owned if not linked.isdisjoint(owned[id_]))
        found = [item for product in targets for item in self.writer.rows_of(product).incomplete]
        self.numbers.incomplete = self.numbers.incomplete.difference(linked).union(found)

    def fingerprint(self, product_id: str, looked_up: list[str]) -> bytes:
        """Changes whenever anything that a product's rows depend on does."""
        facts = (
            self.version(product_id),
            *map(self.numbers.numbers.get, looked_up),
            *map(self.numbers.items_of.get, looked_up),
            *map(self._category_facts.get, looked_up),
            *filter(self.numbers.incomplete.__contains__, looked_up),
        )
        return hashlib.md5(self._shared_facts + _encode(facts), usedforsecurity=False).digest()

    @cached_property
    def _shared_facts(self) -> bytes:
        """The fingerprint of what every product depends on."""
        definitions = self.writer.definitions
        configs = (self.config.fingerprint, self.writer.config.fingerprint)
        facts = (code_fingerprint(), configs, definitions.stored, definitions.structures)
        return hashlib.sha256(jsonb.encode(facts)).digest()[:16]

    @cached_property
    def _category_facts(self) -> dict[str, list[object]]:
        """What the tree tells a product about each node, product and item."""
        facts: dict[str, list[object]] = {n: [c.id] for n, c in self.categories.by_node.items()}
        for kind, naming in self.categories.nodes_linking_to.items():
            for node_id in self.categories.nodes_with_links[kind]:
                facts[node_id].append(kind)
            for entity_id, node_ids in naming.items():
                facts.setdefault(entity_id, []).append((kind, node_ids))
        return facts

    def _reusable_part(self, earlier: Index | None) -> Part:
        fields = self.config.rules.item_number_fields
        if not earlier or earlier.code != code_fingerprint():
            return Part()
        has_same_outlines = earlier.item_number_fields.get(self.unit) == fields
        return earlier.parts[self.unit] if has_same_outlines else Part()

    def _outlines(self, incomplete: set[str]) -> Iterator[tuple[str, Outline]]:
        """Each product's outline: the earlier run's if the product is unchanged, or else read."""
        rules, entries = self.config.rules, self.earlier.entries

        def look_up(some: list[tuple[str, int, int]]) -> tuple[list[Outline | None], list[str]]:
            known: list[Outline | None] = []
            changed = []
            for product_id, version, at in some:
                entry = None if at == NOWHERE else decode_entry_start(entries[at])
                if entry and entry.version == version:
                    known.append(entry.outline)
                    incomplete.update(entry.incomplete)
                else:
                    known.append(None)
                    changed.append(product_id)
            self.changed += changed
            return known, changed

        def fetch(found: tuple[list[Outline | None], list[str]]) -> Iterator[Outline]:
            (known, changed), field = found, next(iter(rules.item_number_fields), None)
            read = read_products_to_outline(self.db, changed, field) if changed else iter(())
            return (numbers.outline(next(read), rules) if one is None else one for one in known)

        products = zip(self.places, self._versions, self.earlier_places, strict=True)
        batches = map(look_up, batched(products, _OUTLINES_PER_QUERY))
        outlines = chain.from_iterable(map_ahead(fetch, batches))
        return zip(self.places, outlines, strict=True)

    def _contest(self, subject: str, computed: str, held_since: ids.HeldSince) -> ids.Contest:
        as_written = partial(self.config.ids_as_written, computed)
        return ids.Contest(self.config.legacy_ids[subject], held_since, as_written)

    def _item_numbers_held_since(self, item_ids: list[str]) -> dict[str, str]:
        return items.held_since(
            self.db, item_ids, partial(numbers.claim_of, rules=self.config.rules)
        )

    def _category_ids_held_since(self, node_ids: list[str]) -> dict[str, str]:
        since = {}
        for node_id, events in timeline.events(self.db, NODES, node_ids):
            claim = ""
            for event in events:
                before, claim = claim, claim_of(event.data, self.config.rules) if event.data else ""
                if claim != before:
                    since[node_id] = event.source.delivery
        return since


_encode = msgspec.msgpack.Encoder().encode


def last_changes(db: Database, product_ids: list[str]) -> dict[str, dict[str, timeline.State]]:
    """For each product's items, the state that last changed them. Their siblings do not count."""
    changes: dict[str, dict[str, timeline.State]] = {}
    for product_id, states in timeline.states(db, PRODUCTS, product_ids).items():
        changes[product_id], shared, own = {}, dict[str, object](), dict[str, Json]()
        for state in states:
            shared_before, own_before, data = shared, own, state.data or {}
            shared, own = data | {"Items": None}, items_of(data)
            affects_all = not jsonb.same(shared_before, shared)
            for item_id, item in own.items():
                if affects_all or not jsonb.same(own_before.get(item_id), item):
                    changes[product_id][item_id] = state
    return changes
