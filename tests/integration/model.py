"""The catalog and the items that a set of files should give, worked out in memory.

This shares no code with the product. It goes once through the files, in export order.
"""

import json
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from itertools import groupby

TABLES = {"Product": "products", "ChannelNode": "channel_nodes"}
NULL_SAYS_NOTHING = ("Attributes", "Items", "Resources", "InboundLinks", "OutboundLinks")
NUMBER = "ItemLegacyPIMItemNo"


@dataclass(eq=False)
class File:
    key: str
    time: datetime  # the stamp in its name, else the object's own time
    kind: str  # snapshot, delta or listing
    lines: list  # a dict is a record, and bytes are a bad line
    part: int = 1
    version: int = 1
    is_stamped: bool = True
    # The operator's decisions. A file shares this with its copies: None stands for all entities.
    excluded: set = field(default_factory=set)

    @property
    def name(self):
        return self.key.rpartition("/")[2]

    @property
    def order(self):
        """Plain text order does for names whose numbers are all of one length."""
        return self.time, self.kind != "snapshot", self.name, self.key, self.version

    @property
    def delivery(self):
        """The parts of a snapshot are one delivery."""
        return self.order[:2] if self.kind == "snapshot" else self.order

    @property
    def records(self):
        return [line for line in self.lines if isinstance(line, dict)]

    @property
    def is_complete(self):
        return bool(self.lines) and self.lines == self.records and None not in self.excluded


@dataclass
class Entity:
    data: dict
    deleted: bool
    file: File
    is_pruned: bool = False

    @property
    def items(self):
        is_live = not self.deleted and not self.is_pruned
        return {str(item["EntityId"]): item for item in self.data.get("Items", []) if is_live}


def patch(stored, record):
    merged = dict(stored)
    for name, value in record.items():
        if name == "Deleted" or (value is None and name in NULL_SAYS_NOTHING):
            continue
        if name == "Attributes":
            value = stored.get(name, {}) | value
        elif name == "Items":
            items = {str(item["EntityId"]): item for item in stored.get(name, [])}
            for item in value:
                item_id = str(item["EntityId"])
                if item.get("Deleted"):
                    items.pop(item_id, None)
                else:
                    items[item_id] = patch(items.get(item_id, {}), item)
            value = list(items.values())
        merged[name] = value
    return merged


def is_corrected(file, files):
    def has_correction(this):
        return any(f.key == this.key and f.version > this.version and f.is_complete for f in files)

    copies = [f for f in files if f.excluded is file.excluded and f.key != file.key]
    is_copy_corrected = file.version == 1 and any(map(has_correction, copies))
    return file.is_stamped and (has_correction(file) or is_copy_corrected)


def number_of(item):
    return (item.get("Attributes", {}).get(NUMBER) or "").strip()


def has_values(entity):
    return any(value not in (None, "") for value in entity.get("Attributes", {}).values())


class State:
    """The state after these files."""

    def __init__(self, files, pruned_times=(), mode="patch"):
        self.mode, self.entities = mode, {}
        self.owners = {}  # item: the product that last named it
        self.held = {}  # live item: its number, and the delivery since which it has had that
        self.just_left = {}  # the same, with the product, for items that this delivery took away
        counting = [f for f in files if None not in f.excluded and not is_corrected(f, files)]
        steps = [(file.order, file.delivery, file) for file in counting]
        # A prune takes effect after the last part of its snapshot.
        steps += [((time, False, "~"), (time, False), None) for time in pruned_times]
        for delivery, together in groupby(sorted(steps, key=lambda s: s[0]), lambda s: s[1]):
            self.just_left = {}
            for _, _, file in together:
                self.load(file) if file else self.prune(delivery, counting)

    def load(self, file):
        for record in file.records:
            key = TABLES[record["EntityTypeId"]], str(record["EntityId"])
            if key[1] in file.excluded:
                continue
            old = self.entities.get(key)
            if record.get("Deleted"):
                self.entities[key] = Entity(old.data if old else record, True, file)
            elif old and not old.deleted and file.kind == "delta" and self.mode == "patch":
                self.entities[key] = Entity(patch(old.data, record), False, file)
            else:
                self.entities[key] = Entity(patch({}, record), False, file)
            for item in record.get("Items") or []:
                if not item.get("Deleted"):
                    self.owners[str(item["EntityId"])] = key[1]
            self.follow_items(file.delivery)
        if file.kind == "listing" and file.is_complete:
            for (_, entity_id), entity in self.entities.items():
                carrier = entity.file
                if carrier is not file and (carrier.kind, carrier.part) == ("listing", file.part):
                    entity.deleted |= entity_id not in file.excluded

    def prune(self, delivery, files):
        time = delivery[0]
        as_new = {
            str(record["EntityId"])
            for file in files
            for record in file.records
            if file.time == time and str(record["EntityId"]) not in file.excluded
        }
        for (table, entity_id), entity in self.entities.items():
            entity.is_pruned |= table == "products" and entity_id not in as_new
        self.follow_items(delivery)

    def follow_items(self, delivery):
        for item_id, owner in self.owners.items():
            item = self.entities["products", owner].items.get(item_id)
            if item is None:
                if item_id in self.held:
                    self.just_left[item_id] = owner, self.held.pop(item_id)
                continue
            # Leaving one product and joining another in one delivery is a move, and no break.
            left, held = self.just_left.pop(item_id, (owner, None))
            held = held if left != owner else self.held.get(item_id)
            if held is None or held[0] != number_of(item):
                held = number_of(item), delivery
            self.held[item_id] = held

    def catalog(self):
        """{(table, id): (data, deleted, source_file)}. Listings differ only by their part."""
        return {
            key: (entity.data, entity.deleted or entity.is_pruned, entity.file.key)
            for key, entity in self.entities.items()
        }

    def rivals(self):
        """The live items that have each legacy number, with the one that keeps it first."""
        rivals = defaultdict(list)
        for item_id in sorted(self.held, key=lambda id_: (self.held[id_][1], int(id_))):
            if number := self.held[item_id][0]:
                rivals[number].append(item_id)
        return rivals

    def published_items(self):
        """{item: (Item#, product, ItemVoltage)}, without the fragments."""
        rivals, published = self.rivals(), {}
        for item_id, (number, _) in self.held.items():
            product = self.entities["products", self.owners[item_id]]
            item = product.items[item_id]
            if number or (has_values(item) and has_values(product.data)):
                published[item_id] = (
                    number if number and rivals[number][0] == item_id else f"IR{item_id}",
                    self.owners[item_id],
                    item.get("Attributes", {}).get("ItemVoltage") or "",
                )
        return published


def as_text(catalog):
    return json.dumps(sorted(catalog.items()), sort_keys=True)
