"""Each item's Item# in a run, kept so that the next run can tell which permalinks it breaks."""

import zlib

import msgspec

from pimbridge.database import Database
from pimbridge.queries import query
from pimbridge.runs.records import Renumbering


class PublishedItems(msgspec.Struct):
    # One entry for each item, in step. Lists take far less memory than an object for each.
    ids: list[str] = []
    numbers: list[str] = []
    retired: dict[str, str] = {}  # the Item#s of items that were published, and have gone since

    def pack(self) -> bytes:
        return zlib.compress(msgspec.msgpack.encode(self), 1)

    def follow(self, earlier: "PublishedItems") -> list[Renumbering]:
        """Take over the earlier run's memory of Item#s, and list the permalinks that break."""
        is_first = not earlier.ids and not earlier.retired
        if is_first or (self.ids == earlier.ids and self.numbers == earlier.numbers):
            self.retired = earlier.retired
            return []
        known = earlier.retired.copy()
        known.update(zip(earlier.ids, earlier.numbers, strict=True))
        moved = []
        for item_id, number in zip(self.ids, self.numbers, strict=True):
            if (before := known.pop(item_id, None)) != number:
                moved.append((item_id, number, before))
        holders = {number: item_id for item_id, number in known.items()}
        holders.update((before, item_id) for item_id, _, before in moved if before)
        broken = []
        for item_id, number, before in moved:
            if before:
                broken.append(Renumbering(before, item_id, f"became {number}"))
            if holder := holders.get(number):
                broken.append(Renumbering(number, holder, f"passed to item {item_id}"))
                known.pop(holder, None)
        self.retired = known
        return broken

    def ids_of(self, numbers: set[str]) -> dict[str, str]:
        return {n: item for item, n in zip(self.ids, self.numbers, strict=True) if n in numbers}


@query
def get_packed_items(db: Database, id: str) -> memoryview | None: ...


def of_run(db: Database, run_id: str) -> PublishedItems:
    """None are known of a run that has expired."""
    if not (packed := get_packed_items(db, run_id)):
        return PublishedItems()
    return msgspec.msgpack.decode(zlib.decompress(packed), type=PublishedItems)
