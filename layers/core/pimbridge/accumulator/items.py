"""Items across products. Records are stored by product, but an item can move to another.

An item belongs to the product that last named it without Deleted, in export order. It is live
while that product is live and still holds it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from pimbridge import jsonb
from pimbridge.accumulator import timeline
from pimbridge.accumulator.timeline import Event, Place
from pimbridge.batches import batched
from pimbridge.database import Database
from pimbridge.inriver.merge import items_of, named_items
from pimbridge.inriver.names import PRODUCTS
from pimbridge.jsonb import Json
from pimbridge.queries import query

_BATCH_PRODUCTS = 200


class ItemState(NamedTuple):
    place: Place
    stamp: datetime
    file_id: int
    product_id: str
    data: Json | None  # None while the item is not live
    delivery: str  # sorts in export order, and is equal within a file or a snapshot


class _Sighting(NamedTuple):
    """What one event of one product says about one item."""

    state: ItemState
    is_named: bool


@query
def all_pairs(db: Database) -> list[tuple[str, str]]:
    """Each item with each product that has named it, even in a record that no longer counts."""


@query
def list_item_pairs(db: Database, item_ids: list[str]) -> list[tuple[str, str]]: ...


@query
def list_item_owners(db: Database) -> list[tuple[str, str]]: ...


def owners(db: Database) -> dict[str, str]:
    """The product of each item that several have named.

    An item that no live product holds is left out: it is not live, whichever owns it.
    """
    return dict(list_item_owners(db))


def products_naming(db: Database, item_ids: Iterable[str]) -> dict[str, list[str]]:
    """The products whose history may mention each item. Unknown items are left out."""
    found: dict[str, list[str]] = {}
    for item_id, product_id in list_item_pairs(db, list(item_ids)):
        found.setdefault(item_id, []).append(product_id)
    return found


def states(db: Database, item_ids: Iterable[str]) -> dict[str, list[ItemState]]:
    """Each item's states in export order, one for each change. Unknown items are left out."""
    return dict(_lives(db, item_ids))


def held_since(
    db: Database, item_ids: Iterable[str], number_of: Callable[[Json], str]
) -> dict[str, str]:
    """The delivery since which each live item has had its present number without a break."""
    since = {}
    for item_id, life in _lives(db, item_ids):
        number = None
        for state in life:
            now = None if state.data is None else number_of(state.data)
            if now != number:
                number, since[item_id] = now, state.delivery
        if number is None:
            since.pop(item_id, None)
    return since


def _lives(db: Database, item_ids: Iterable[str]) -> Iterator[tuple[str, list[ItemState]]]:
    products = products_naming(db, item_ids)
    # Siblings stay together, so that their product's history is read once.
    in_order = sorted(products, key=lambda item_id: (len(products[item_id]), products[item_id]))
    siblings = groupby(in_order, products.__getitem__)
    families = ((product_ids, list(items)) for product_ids, items in siblings)
    for batch in batched(families, _BATCH_PRODUCTS, lambda family: len(family[0])):
        wanted = {item_id for _, items in batch for item_id in items}
        product_ids = sorted({product_id for some, _ in batch for product_id in some})
        sightings = defaultdict(list)
        # A repeated record can take an item back from another product.
        none_moved = all(len(some) == 1 for some, _ in batch)
        lives = timeline.events(db, PRODUCTS, product_ids, skip_repeats=none_moved)
        for product_id, events in lives:
            for item_id, sighting in _sightings(product_id, events, wanted):
                sightings[item_id].append(sighting)
        for item_id, found in sightings.items():
            yield item_id, _life(sorted(found, key=lambda sighting: sighting.state.place))


def _sightings(
    product_id: str, events: list[Event], wanted: set[str]
) -> Iterator[tuple[str, _Sighting]]:
    """Each time that the product names a wanted item, or starts or stops holding one."""
    before: dict[str, Json] = {}
    for event in events:
        held = items_of(event.data or {})
        named = set(named_items(event.record))
        source = event.source
        for item_id in wanted & (named | (before.keys() ^ held.keys())):
            data = held.get(item_id)
            state = ItemState(
                event.place, source.stamp, source.id, product_id, data, source.delivery
            )
            yield item_id, _Sighting(state, item_id in named)
        before = held


def _life(sightings: list[_Sighting]) -> list[ItemState]:
    life: list[ItemState] = []
    for state, is_named in sightings:
        last = life[-1] if life else None
        if last and last.product_id == state.product_id:
            if jsonb.same(last.data, state.data):
                continue
        elif not is_named:
            continue
        elif last and last.data is None and last.delivery == state.delivery:
            life.pop()  # it left one product and joined another in one delivery, which is a move
        life.append(state)
    return life
