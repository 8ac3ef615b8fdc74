"""Count a comparison's changes by field, in memory that does not grow with the feed."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from zlib import crc32

import msgspec

from pimbridge.compare.feeds import Entity
from pimbridge.compare.fields import Change, Field, Fields, Kind
from pimbridge.config import layout

ITEMS = Field(layout.ITEMS, "")  # what an added or a removed item is counted under
LISTED = 1000  # ids of each kind
SAMPLE = 60

_EXAMPLES = 3
_FIELDS_WITH_EXAMPLES = 100
_SHOWN = 200  # characters of a value


class Example(msgspec.Struct, frozen=True, order=True):
    id: str
    before: str
    after: str


class FieldCount(msgspec.Struct):
    """In how many items (or categories, attributes or structures) a field differs."""

    field: str
    lost: int
    changed: int
    filled: int
    examples: list[Example]


def shown(values: list[str]) -> str:
    text = " | ".join(values)
    return text if len(text) <= _SHOWN else f"{text[: _SHOWN - 1]}…"


class Tally:
    def __init__(self) -> None:
        self.fields = Fields()
        self.counts: Counter[tuple[Field, Kind]] = Counter()
        self.changed_items = 0  # in any way
        self.altered_items = 0  # with a changed or a lost field, so not only filled in
        self.emptied: Counter[Field] = Counter()  # the items that lost all of a field's values
        self.net: Counter[Field] = Counter()  # the change in the number of items that have it
        self.listed: dict[tuple[Field, Kind], list[str]] = defaultdict(list)  # the first ids
        self._examples: dict[tuple[Field, Kind], list[Example]] = defaultdict(list)
        self._samples: dict[tuple[Field, Kind], list[tuple[int, str]]] = defaultdict(list)

    def add(self, entity: Entity, changes: list[Change]) -> None:
        ranked = crc32(entity.id.encode()), entity.id
        for change in changes:
            key = change.field, change.kind
            self.counts[key] += 1
            examples, sample = self._examples[key], self._samples[key]
            if len(examples) < _EXAMPLES or entity.id < examples[-1].id:
                example = Example(entity.id, shown(change.before), shown(change.after))
                examples[:] = sorted([*examples, example])[:_EXAMPLES]
            sample.append(ranked)
            if len(sample) > 2 * SAMPLE:
                sample[:] = sorted(sample)[:SAMPLE]
            if entity.only_in:
                self._list(key, entity.id)
        if entity.is_relinked or (changes and changes[0].field.is_of_items):
            self._add_item(entity, changes)

    def _add_item(self, entity: Entity, changes: list[Change]) -> None:
        if entity.only_in:
            count = self.net.update if entity.only_in == "new" else self.net.subtract
            count(self.fields.filled_fields(entity))
            return
        self.changed_items += 1
        self._list((ITEMS, "changed"), entity.id)
        if any(change.kind != "filled" for change in changes):
            self.altered_items += 1
        for change in changes:
            if not change.after:
                self.emptied[change.field] += 1
                self.net[change.field] -= 1
            elif not change.before:
                self.net[change.field] += 1

    def _list(self, key: tuple[Field, Kind], entity_id: str) -> None:
        if len(self.listed[key]) < LISTED:
            self.listed[key].append(entity_id)

    def of_kind(self, *kinds: Kind) -> Counter[Field]:
        found: Counter[Field] = Counter()
        for (field, kind), count in self.counts.items():
            if kind in kinds:
                found[field] += count
        return found

    def examples(self, field: Field, *kinds: Kind) -> list[Example]:
        found = (example for kind in kinds for example in self._examples.get((field, kind), ()))
        return list(found)[:_EXAMPLES]

    def sample(self, fields: Iterable[Field], *kinds: Kind) -> list[tuple[str, Field]]:
        """Some of the ids concerned, chosen evenly, and always the same ones."""
        keys = ((field, kind) for field in fields for kind in kinds)
        found = ((ranked, key[0]) for key in keys for ranked in self._samples.get(key, ()))
        return [(ranked[1], field) for ranked, field in sorted(found)[:SAMPLE]]

    def item_counts(self) -> dict[str, int]:
        added, removed = self.counts[ITEMS, "added"], self.counts[ITEMS, "removed"]
        return {"added": added, "removed": removed, "changed": self.changed_items}

    def by_field(self) -> list[FieldCount]:
        """The fields that lost or changed the most come first."""
        totals, altered = self.of_kind("lost", "changed", "filled"), self.of_kind("lost", "changed")
        ordered = sorted(totals, key=lambda field: (-altered[field], -totals[field], field))
        kinds: tuple[Kind, ...] = ("lost", "changed", "filled")
        return [
            FieldCount(
                field.label,
                self.counts[field, "lost"],
                self.counts[field, "changed"],
                self.counts[field, "filled"],
                self.examples(field, *kinds) if place < _FIELDS_WITH_EXAMPLES else [],
            )
            for place, field in enumerate(ordered)
        ]
