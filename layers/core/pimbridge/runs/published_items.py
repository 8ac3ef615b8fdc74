"""The ids in a run, kept so that the next run can be checked against it."""

import zlib
from typing import NamedTuple

import msgspec


class Renumbering(NamedTuple):
    item_number: str
    item_entity_id: str
    problem: str


class PublishedItems(msgspec.Struct):
    # One entry for each item, in step. Lists take far less memory than an object for each.
    ids: list[str] = []
    numbers: list[str] = []
    checksums: list[int] = []  # of the item's rows
    has_category: list[bool] = []
    categories: list[str] = []
    retired: dict[str, str] = {}  # the Item#s of items that were published, and have gone since

    def add(self, item_id: str, number: str, checksum: int, has_category: bool) -> None:
        self.ids.append(item_id)
        self.numbers.append(number)
        self.checksums.append(checksum)
        self.has_category.append(has_category)

    def pack(self) -> bytes:
        return zlib.compress(msgspec.msgpack.encode(self), 1)

    def follow(self, earlier: "PublishedItems") -> list[Renumbering]:
        """Take over the earlier run's memory of Item#s, and list the permalinks that break."""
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

    def changes_since(self, earlier: "PublishedItems") -> dict[str, list[str]]:
        """The Item#s that are added, removed and changed."""
        before = dict(zip(earlier.numbers, earlier.checksums, strict=True))
        added, changed = [], []
        for number, checksum in zip(self.numbers, self.checksums, strict=True):
            if (old := before.pop(number, None)) is None:
                added.append(number)
            elif old != checksum:
                changed.append(number)
        return {"added": added, "removed": list(before), "changed": changed}

    def lost_categories_since(self, earlier: "PublishedItems") -> int:
        bare = {id_ for id_, has in zip(self.ids, self.has_category, strict=True) if not has}
        return sum(
            has and id_ in bare for id_, has in zip(earlier.ids, earlier.has_category, strict=True)
        )


def unpack(packed: bytes) -> PublishedItems:
    return msgspec.msgpack.decode(zlib.decompress(packed), type=PublishedItems)
