"""Random histories of an export. Few ids and few days, so that files keep meeting."""

import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from tests.integration.model import NUMBER, File
from tests.support import deletion, item, link, node, product, resource, under

START = datetime(2026, 5, 1, tzinfo=UTC)
PRODUCTS, ITEMS, NODES = range(1, 7), range(11, 19), range(501, 506)
VALUES = [None, None, "", "a", "b,\n", 0, 1, True, {"en": "x"}, {"es": "y"}, {"key": "EA"}]
NUMBERS = [None, "", "A", "A", "A", " A", "B", "B", "C"]
BAD_LINES = [b'{"EntityId": 1, "Attri\n', b"[]\n", b'{"EntityId": 2, "Items": [{}]}\n']


def some(rng, members):
    return {name: value for name, value in members.items() if rng.random() < 0.55}


def attributes(rng, *names):
    return rng.choice([None, *[some(rng, {name: rng.choice(VALUES) for name in names})] * 5])


def item_values(rng):
    return some(rng, {NUMBER: rng.choice(NUMBERS), "ItemVoltage": str(rng.randrange(1000))})


def random_item(rng):
    item_id = rng.choice([int, int, str])(rng.choice(ITEMS))
    if rng.random() < 0.2:
        return deletion(item_id, "Item")
    members = {
        "FieldSetId": rng.choice([None, "ItemCapacitors", "Other"]),
        "Attributes": rng.choice([attributes(rng, "ItemMainSupplier"), item_values(rng)]),
        "Resources": rng.choice([None, [], [resource("a")], [resource("b")]]),
        "OutboundLinks": [link("ItemBundle", "Item", rng.choice(ITEMS))],
    }
    return {"EntityId": item_id} | some(rng, members)


def random_product(rng):
    product_id = rng.choice([int, int, str])(rng.choice(PRODUCTS))
    if rng.random() < 0.15:
        return deletion(product_id)
    members = {
        "Attributes": attributes(rng, "ProductId", "ProductMainSupplier"),
        "InboundLinks": rng.choice([None, [], under(rng.choice(NODES))]),
    }
    items = rng.choice([None, *[[random_item(rng) for _ in range(rng.randint(0, 3))]] * 4])
    return {"EntityId": product_id, "EntityTypeId": "Product", "Items": items} | some(rng, members)


def busy_product(rng):
    """A record about one of three products, which pass six items and three numbers around."""
    product_id = rng.choice(PRODUCTS[:3])
    if rng.random() < 0.06:
        return deletion(product_id)
    items = []
    for item_id in rng.sample(ITEMS[:6], rng.randint(1, 4)):
        usual = {NUMBER: "AB"[item_id % 2], "ItemVoltage": str(rng.randrange(1000))}
        values = rng.choice([usual, usual, usual, item_values(rng), item_values(rng), {}])
        is_deleted = rng.random() < 0.12
        items.append(deletion(item_id, "Item") if is_deleted else item(item_id, **values))
    return product(product_id, *items, Attributes=some(rng, {"ProductId": rng.choice(VALUES)}))


def random_node(rng):
    if rng.random() < 0.1:
        return deletion(rng.choice(NODES), "ChannelNode")
    parents = rng.sample(NODES, rng.randint(0, 1))
    return node(rng.choice(NODES), *parents, Attributes=attributes(rng, "ChannelNodeName", "X"))


def lines(rng, make):
    made = [make(rng) for _ in range(rng.randint(1, 4))]
    if rng.random() < 0.2:
        made.insert(rng.randint(0, len(made)), rng.choice(BAD_LINES))
    return made


def history(rng, *, stamped_only=False, products=random_product):
    """Files in export order, with each key's versions oldest first."""
    files = {}
    for number in range(14):
        time, part = START + timedelta(days=rng.randrange(7)), rng.choice([1, 1, 2])
        stamp, ending = f"{time:%Y%m%d%H%M%S}", rng.choice(["jsonl", "ndjson"])
        snapshot_stamp = stamp if time.day % 2 else stamp[:8]
        choices = [
            (f"PRODUCT/ecommerce_{stamp}_{part}.jsonl", "delta", products),
            (f"PRODUCT/ecommerce_{stamp}_{part}.jsonl", "delta", products),
            (f"PRODUCT/ecommerce_{stamp}_{part}.jsonl", "delta", products),
            (f"PRODUCT/ecommerce_full_{snapshot_stamp}_{part}.jsonl", "snapshot", products),
            (f"CHANNEL/ChannelStructure_{stamp}_{part}.{ending}", "listing", random_node),
            (f"CHANNEL/nodes_{stamp}_{part}.jsonl", "delta", random_node),
            (f"CHANNEL/ChannelStructure_{part}.{ending}", "listing", random_node),
            (f"PRODUCT/latest_{part}.jsonl", "delta", products),
        ]
        if products is not random_product:
            choices = [choice for choice in choices if choice[2] is products]
        name, kind, make = rng.choice(choices[:6] if stamped_only else choices)
        key, is_stamped = f"GEM/{name}", stamp[:8] in name
        if not is_stamped:
            time += timedelta(hours=number + 1)
        for _ in range(rng.choice([1, 1, 1, 2, 3]) if is_stamped else 1):
            file = File(key, time, kind, lines(rng, make), part, is_stamped=is_stamped)
            files.setdefault(key, []).append(file)
    ordered = []
    for versions in files.values():
        last = None
        for file in sorted(versions, key=lambda file: file.time):
            if last is None or content(file) != content(last):  # the same bytes are no new version
                file.version, last = last.version + 1 if last else 1, file
                ordered.append(file)
        if last.is_stamped and rng.random() < 0.25:  # a copy under another name of the unit
            copied = rng.choice(ordered[-last.version :])
            ordered.append(replace(copied, key=copied.key.replace("GEM", "GM"), version=1))
    decisions = {}
    for file in ordered:
        file.excluded = decisions.setdefault((file.name, content(file)), set())
    return sorted(ordered, key=lambda file: file.order)


def content(file):
    return b"".join(
        line if isinstance(line, bytes) else json.dumps(line).encode() + b"\n"
        for line in file.lines
    )
