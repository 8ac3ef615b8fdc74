"""Get each product's rows: from the earlier run if they cannot have changed, or else anew."""

import random
from collections.abc import MutableSequence
from contextlib import ExitStack
from copy import copy
from dataclasses import dataclass
from itertools import compress

from pimbridge.batches import Progress, quietly
from pimbridge.database import Database
from pimbridge.queries import query
from pimbridge.runs.catalog import NOWHERE, Catalog
from pimbridge.runs.index import Part, decode_entry, decode_entry_start
from pimbridge.runs.rendering import Rendered, render

SAMPLE = 200  # items whose reused rows each run renders again, as a check


class ReuseMismatch(Exception):
    """Rows that were about to be reused are not what rendering gives. That is a bug."""


@dataclass
class ProductRange:
    """Products that follow one another both in a Part and in the new files."""

    source: Rendered
    start: int
    end: int


@query
def list_products_with_new_history(db: Database, after_event: int) -> list[str]: ...


def ranges(catalog: Catalog, stack: ExitStack, progress: Progress) -> list[ProductRange]:
    """Where the rows of all the catalog's products are, in order."""
    # For each product: the Part that has its rows, and its place there.
    earlier = Rendered(catalog.earlier, None)
    sources, places = [earlier] * len(catalog.places), copy(catalog.earlier_places)
    if earlier.part.ids and catalog.writer.config.uses("changed_at"):
        for product_id in list_products_with_new_history(catalog.db, catalog.earlier_event):
            if product_id in catalog.places:
                places[catalog.places[product_id]] = NOWHERE
    _render_stale(catalog, sources, places, stack, progress)
    _check_a_sample(catalog, list(compress(catalog.places, (s is earlier for s in sources))))

    found: list[ProductRange] = []
    for source, at in zip(sources, places, strict=True):
        if found and found[-1].source is source and found[-1].end == at:
            found[-1].end += 1
        else:
            found.append(ProductRange(source, at, at + 1))
    return found


def _render_stale(
    catalog: Catalog,
    sources: list[Rendered],
    places: MutableSequence[int],
    stack: ExitStack,
    progress: Progress,
) -> None:
    """Render the products whose fingerprint has changed, and update their source and place."""
    incomplete = catalog.numbers.incomplete

    def is_stale(product_id: str, source: Rendered, at: int) -> bool:
        if at == NOWHERE:
            return True
        entry = decode_entry(source.part.entries[at])
        return entry.fingerprint != catalog.fingerprint(product_id, entry.looked_up)

    # Only rendering shows that an item lacks a required value, and no link may name such an item.
    # So start from the earlier run's list, and go round again for the links if that was wrong.
    while stale := list(compress(catalog.places, map(is_stale, catalog.places, sources, places))):
        guessed = incomplete.copy()
        for source in render(catalog, stale, stack, progress):
            for at, product_id in enumerate(source.part.product_ids()):
                place = catalog.places[product_id]
                sources[place], places[place] = source, at
                incomplete.difference_update(catalog.numbers.items_of[product_id])
                incomplete.update(decode_entry_start(source.part.entries[at]).incomplete)
        if incomplete == guessed:
            break


def _check_a_sample(catalog: Catalog, reused: list[str]) -> None:
    if not reused:
        return
    items_a_product = len(catalog.numbers.numbers) // len(catalog.places) or 1
    sample = sorted(random.sample(reused, min(len(reused), SAMPLE // items_a_product or 1)))
    with ExitStack() as stack:
        for part, _ in render(catalog, sample, stack, quietly):
            for at, product_id in enumerate(part.product_ids()):
                earlier_at = catalog.earlier_places[catalog.places[product_id]]
                if _comparable(part, at) != _comparable(catalog.earlier, earlier_at):
                    raise ReuseMismatch(
                        f"The rows of product {product_id} were taken to be unchanged, but are not."
                    )


def _comparable(part: Part, at: int) -> object:
    return part.checksums[at], part.entries[at], part.findings[at]
