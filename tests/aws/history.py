"""Small seeded exports in which the order of the files matters."""

import gzip
from functools import cache
from random import Random
from typing import NamedTuple

from tests.aws.cloud import lines, sample
from tests.support import delta, item, product, snapshot, whole

ODD_NAMES = ("a b", "a+b", "100%", "%20", "café", "é + %2B")
CHANNEL = "GEM/CHANNEL/ChannelStructure_001.jsonl"


class File(NamedTuple):
    key: str
    content: bytes
    records: int | None  # None where they are not one to a line


@cache
def history(seed):
    """In export order. Two keys are written twice: a listing, and a delta that is corrected."""
    random = Random(seed)

    def record(number):
        if random.random() < 0.15 and number > 1:
            return {"EntityId": number, "EntityTypeId": "Product", "Deleted": True}
        fields = random.sample(["ItemVoltage", "ItemCapacitance", "ItemManufacturer"], 2)
        values = {field: random.choice([None, *range(9)]) for field in fields}
        return whole(product(number, item(number * 10 + random.randint(1, 2), **values)))

    def file(key, numbers):
        content = lines(*map(record, numbers))
        packed = gzip.compress(content, mtime=0) if key.endswith(".gz") else content
        return File(key, packed, len(numbers))

    def patch(key):
        return file(key, random.sample(range(1, 5), 3))

    nodes = sample()[CHANNEL].splitlines(keepends=True)
    odd = delta(3).replace("ecommerce", f"ecommerce {random.choice(ODD_NAMES)}")
    return [
        *(File(key, content, None) for key, content in sample("SHARED").items()),
        File(CHANNEL, b"".join(nodes), len(nodes)),
        file(snapshot(1, 1), [1, 2]),
        file(snapshot(1, 2), [3, 4]),
        patch(delta(2)),
        patch(odd),
        patch(delta(2)),
        File(CHANNEL, b"".join(nodes[:-1]), len(nodes) - 1),
        patch(f"{delta(4)}.gz"),
    ]
