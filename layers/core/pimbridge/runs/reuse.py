"""Get each product's rows: from the earlier run if they cannot have changed, or else anew."""

import random
from contextlib import ExitStack
from dataclasses import dataclass
from typing import IO

from pimbridge.batches import Progress, quietly
from pimbridge.database import Database
from pimbridge.queries import query
from pimbridge.runs.catalog import Catalog
from pimbridge.runs.index import Part, decode_entry, decode_entry_start
from pimbridge.runs.rendering import Rendered, render

SAMPLE = 200  # items whose reused rows each run renders again, as a check


class ReuseMismatch(Exception):
    """Rows that were about to be reused are not what rendering gives. That is a bug."""


@dataclass
class ProductRange:
    """Products that follow one another both in a Part and in the new files."""

    part: Part
    files: dict[str, IO[bytes]] | None  # the temporary ones, or None for the earlier run's
    start: int
    end: int


@query
def list_products_with_new_history(db: Database, after_event: int) -> list[str]: ...


def ranges(catalog: Catalog, stack: ExitStack, progress: Progress) -> list[ProductRange]:
    """Where the rows of all the catalog's products are, in order."""
    earlier = catalog.earlier
    reusable = earlier.places()
    if reusable and catalog.writer.config.uses("changed_at"):
        for product_id in list_products_with_new_history(catalog.db, catalog.earlier_event):
            reusable.pop(product_id, None)
    rendered = _render_stale(catalog, reusable, stack, progress)
    _check_a_sample(catalog, [id_ for id_ in catalog.versions if id_ not in rendered], reusable)

    found: list[ProductRange] = []
    for product_id in catalog.versions:
        files: dict[str, IO[bytes]] | None
        if product_id in rendered:
            (part, files), at = rendered[product_id]
        else:
            part, files, at = earlier, None, reusable[product_id]
        if found and found[-1].part is part and found[-1].end == at:
            found[-1].end += 1
        else:
            found.append(ProductRange(part, files, at, at + 1))
    return found


def _render_stale(
    catalog: Catalog, reusable: dict[str, int], stack: ExitStack, progress: Progress
) -> dict[str, tuple[Rendered, int]]:
    """Render the products whose fingerprint has changed, and say where each one's rows are."""
    rendered: dict[str, tuple[Rendered, int]] = {}
    incomplete = catalog.numbers.incomplete

    def is_stale(product_id: str) -> bool:
        if product_id in rendered:
            source, at = rendered[product_id]
            entry = decode_entry(source.part.entries[at])
        elif product_id in reusable:
            entry = decode_entry(catalog.earlier.entries[reusable[product_id]])
        else:
            return True
        return entry.fingerprint != catalog.fingerprint(product_id, entry.looked_up)

    # Only rendering shows that an item lacks a required value, and no link may name such an item.
    # So start from the earlier run's list, and go round again for the links if that was wrong.
    while stale := list(filter(is_stale, catalog.versions)):
        guessed = incomplete.copy()
        for source in render(catalog, stale, stack, progress):
            for at, product_id in enumerate(source.part.product_ids):
                rendered[product_id] = source, at
                incomplete.difference_update(catalog.numbers.items_of[product_id])
                incomplete.update(decode_entry_start(source.part.entries[at]).incomplete)
        if incomplete == guessed:
            break
    return rendered


def _check_a_sample(catalog: Catalog, reused: list[str], places: dict[str, int]) -> None:
    if not reused:
        return
    items_a_product = len(catalog.numbers.numbers) // len(catalog.versions) or 1
    sample = sorted(random.sample(reused, min(len(reused), SAMPLE // items_a_product or 1)))
    earlier = catalog.earlier
    with ExitStack() as stack:
        for part, _ in render(catalog, sample, stack, quietly):
            for at, product_id in enumerate(part.product_ids):
                if _comparable(part, at) != _comparable(earlier, places[product_id]):
                    raise ReuseMismatch(
                        f"The rows of product {product_id} were taken to be unchanged, but are not."
                    )


def _comparable(part: Part, at: int) -> object:
    return part.checksums[at], bytes(part.entries[at]), bytes(part.findings[at])
