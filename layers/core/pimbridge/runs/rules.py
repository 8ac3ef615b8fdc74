"""The limits on how much a run may differ from its baseline. docs/holds.md lists them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from datetime import datetime
from itertools import chain, zip_longest
from typing import NamedTuple

from msgspec import Struct

from pimbridge.compare.feeds import ITEM, Comparison
from pimbridge.compare.fields import Field, Kind
from pimbridge.compare.keys import KEYS
from pimbridge.compare.tally import ITEMS, Example, Tally
from pimbridge.config import layout
from pimbridge.config.limits import Limits
from pimbridge.database import Database
from pimbridge.queries import query
from pimbridge.runs.records import Hold, Renumbering

DAYS_OF_BEST = 14
FORM = "form"  # the rule of holds that only the configuration can cause
_NAMED = 5  # fields for each rule
_DEFINED = {
    layout.CATEGORIES: "category",
    layout.ATTRIBUTES: "attribute",
    layout.STRUCTURES: "structure",
}

_ROWS = {
    layout.MEDIA: "images or documents",
    layout.REFERENCES: "references",
    layout.BUNDLES: "components",
}
_VITAL_TO_READ = ("encoding", "bom", "delimiter", "quote_character")

Sample = list[tuple[str, Field]]  # some of the ids that a hold is about, each with its field


class Breach(NamedTuple):
    hold: Hold
    sample: Sample


class Publication(Struct):
    id: str
    published_at: datetime
    compared_with: str | None
    items: int
    net_change: dict[str, int]
    starts_afresh: bool


@query
def list_recent_publications(db: Database, blower_folder: str, days: int) -> list[Publication]: ...


def publications_up_to(db: Database, blower_folder: str, run_id: str | None) -> list[Publication]:
    """Newest first, for as long as each followed from the one before and nobody chose it."""
    found = []
    for publication in list_recent_publications(db, blower_folder, DAYS_OF_BEST):
        if publication.id != run_id:
            break
        found.append(publication)
        run_id = None if publication.starts_afresh else publication.compared_with
    return found


def over_limit(limits: Limits, rule: str, count: int, total: int, what: str) -> Iterator[Hold]:
    """`rule` is the setting that gives the share of `total` that `count` may reach."""
    if limits.is_over(count, total, percent := getattr(limits, rule)):
        yield Hold(
            rule, f"{count:,} of {total:,} {what}, over the limit of {percent:g}%.", count=count
        )


class Rules:
    def __init__(self, limits: Limits, comparison: Comparison, tally: Tally, items: int) -> None:
        """`items` is their number in the new feed."""
        self.limits, self.comparison, self.tally, self.items = limits, comparison, tally, items
        self.total = items - tally.counts[ITEMS, "added"] + tally.counts[ITEMS, "removed"]

    def check(
        self, renumbered: list[Renumbering], recent: list[Publication], is_in_use: bool
    ) -> list[Breach]:
        found = [
            *self._form(),
            *self._items(is_in_use),
            *self._item_numbers(renumbered),
            *self._definitions(),
            *self._fields(),
            *self._rows(),
        ]
        named = {breach.hold.field for breach in found}
        return found + [b for b in self._below_best(recent) if b.hold.field not in named]

    def _over(
        self, rule: str, count: int, total: int, what: str, fields: list[Field], *kinds: Kind
    ) -> Iterator[Breach]:
        for hold in over_limit(self.limits, rule, count, total, what):
            yield self._breach(hold, fields, *kinds)

    def _breach(self, hold: Hold, fields: list[Field], *kinds: Kind) -> Breach:
        if len(fields) == 1:
            hold.field, hold.examples = fields[0].label, self.tally.examples(fields[0], *kinds)
        return Breach(hold, self.tally.sample(fields, *kinds))

    def _form(self) -> Iterator[Breach]:
        """What would make Blower misread a file whose fields are all there."""
        changed: dict[str, list[str]] = defaultdict(list)
        for pair in self.comparison.pairs.values():
            old, new = pair.old.reader.dialect, pair.new.reader.dialect
            for name in _VITAL_TO_READ:
                if (was := getattr(old, name)) != (now := getattr(new, name)):
                    changed[f"The {name} changes from {was!r} to {now!r}"].append(pair.name)
            for header in self.tally.fields[pair].retransformed():
                changed[f"The transformation of {header} changes"].append(pair.name)
        for what, names in changed.items() if self.total > self.limits.hold_above_rows else ():
            yield Breach(Hold(FORM, f"{what} in {', '.join(names)}."), [])

    def _items(self, is_in_use: bool) -> Iterator[Breach]:
        gone, total = self.tally.counts[ITEMS, "removed"], self.total
        yield from self._over(
            "hold_items_gone_percent", gone, total, "Item#s are gone", [ITEMS], "removed"
        )
        growth, percent = self.items - total, self.limits.hold_items_grown_percent
        if is_in_use and self.limits.is_over(growth, total, percent):
            message = (
                f"The items grow from {total:,} to {self.items:,}, over the limit of {percent:g}%."
            )
            yield self._breach(
                Hold("hold_items_grown_percent", message, count=growth), [ITEMS], "added"
            )

    def _item_numbers(self, renumbered: list[Renumbering]) -> Iterator[Breach]:
        numbers = list(dict.fromkeys(change.item_number for change in renumbered))
        limit = max(self.limits.hold_item_numbers_changed, self.limits.hold_above_rows)
        if len(numbers) > limit:
            message = (
                f"{len(numbers):,} Item#s changed or passed to another item, "
                f"over the limit of {limit:,}."
            )
            examples = [
                Example(f"item {c.item_entity_id}", c.item_number, c.problem)
                for c in renumbered[:3]
            ]
            hold = Hold("hold_item_numbers_changed", message, None, len(numbers), examples)
            yield Breach(hold, [(number, ITEMS) for number in numbers[:: len(numbers) // 50 + 1]])

    def _definitions(self) -> Iterator[Breach]:
        altered, rule = self.tally.of_kind("lost", "changed"), "hold_definitions_changed_percent"
        for pair in self.comparison.pairs.values():
            if not (noun := _DEFINED.get(pair.csv_name)):
                continue
            ids, total = Field(pair.csv_name, ""), len(pair.ids[0])
            gone = self.tally.counts[ids, "removed"]
            gone_rule = "hold_categories_gone_percent" if noun == "category" else rule
            yield from self._over(gone_rule, gone, total, f"{noun} ids are gone", [ids], "removed")
            for field, count in _largest(altered):
                if field.csv_name == pair.csv_name:
                    what = f"{noun} ids lost or changed {field.label}"
                    yield from self._over(rule, count, total, what, [field], "lost", "changed")

    def _fields(self) -> Iterator[Breach]:
        tally, total = self.tally, self.total
        lost, changed = _of_items(tally.of_kind("lost")), _of_items(tally.of_kind("changed"))
        yield from _first_few(self._common_fields("hold_field_lost_percent", lost, "lost"))
        for field, count in tally.emptied.items():
            if self._computed(field) == "category_ids":
                rule, what = "hold_items_uncategorised_percent", "items lost all their categories"
                yield from self._over(rule, count, total, what, [field], "lost")
        yield from _first_few(list(self._rare_fields(lost)))
        yield from _first_few(self._common_fields("hold_field_changed_percent", changed, "changed"))
        rule, what = "hold_items_changed_percent", "items have a changed or lost field"
        fields = list(lost + changed)
        yield from self._over(rule, tally.altered_items, total, what, fields, "lost", "changed")

    def _common_fields(self, rule: str, counts: Counter[Field], kind: Kind) -> list[Breach]:
        """The fields that too large a share of all items lost, or changed."""
        found: list[Breach] = []
        for field, count in _largest(counts):
            name = _ROWS.get(field.label, field.label) if kind == "lost" else field.label
            found += self._over(rule, count, self.total, f"items {kind} {name}", [field], kind)
        return found

    def _computed(self, field: Field) -> str | None:
        pairs = (pair for pair in self.comparison.pairs.values() if pair.csv_name == field.csv_name)
        return next((c.computed for p in pairs for c in p.columns if c.name == field.name), None)

    def _rare_fields(self, lost: Counter[Field]) -> Iterator[Breach]:
        percent = self.limits.hold_rare_field_lost_percent
        fewest = self.limits.hold_rare_field_from_percent * self.total / 100

        def is_over(field: Field, had: float) -> bool:
            return self.limits.is_over(lost[field], had, percent)

        common = self.limits.hold_field_lost_percent  # fields over that are named already
        suspects = [
            field
            for field, count in _largest(lost)
            if is_over(field, fewest) and not self.limits.is_over(count, self.total, common)
        ]
        for field, had in self._count_holders(suspects, is_over).items():
            if had >= fewest:
                rule, what = "hold_rare_field_lost_percent", f"items that had {field.label} lost it"
                yield from self._over(rule, lost[field], had, what, [field], "lost")

    def _count_holders(
        self, fields: list[Field], is_over: Callable[[Field, int], bool]
    ) -> dict[Field, int]:
        """How many items had each field. It is dropped once so many did that its loss is small."""
        holders: dict[Field, set[str]] = {field: set() for field in fields}
        homes = {field.csv_name for field in fields}
        if "" in homes:
            homes |= set(layout.VALUE_FILES)
        names = [n for n in self.comparison.names if n.old and n.new and n.csv_name in homes]
        pairs = [pair for pair in map(self.comparison.pair, names) if pair.subject == ITEM]
        readers = [self.tally.fields[pair].holders(holders) for pair in pairs]
        for found in zip_longest(*readers, fillvalue=[]):
            for item, field in chain.from_iterable(found):
                holders[field].add(item)
            for field in [field for field in holders if not is_over(field, len(holders[field]))]:
                del holders[field]
            if not holders:
                break
        return {field: len(items) for field, items in holders.items()}

    def _rows(self) -> Iterator[Breach]:
        """The two value files count as one, since a value may move between them."""
        counts: dict[str, list[tuple[str, int, int]]] = defaultdict(list)
        old_rows = self.comparison.old_row_counts()
        for name, entry in self.comparison.new.entries.items():
            home = "" if entry.csv_name in layout.VALUE_FILES else entry.csv_name
            counts[home].append((name, old_rows.get(entry.csv_name, 0), entry.rows))
        for home, files in counts.items():
            names, before, after = zip(*files, strict=True)
            homes = {home, layout.IDS[KEYS[home or layout.ITEMS][0]]}
            fields = [f for f in self.tally.of_kind("lost", "removed") if f.csv_name in homes]
            lost, what = sum(before) - sum(after), f"rows of {' and '.join(names)} are gone"
            for hold in over_limit(self.limits, "hold_rows_lost_percent", lost, sum(before), what):
                yield Breach(hold, self.tally.sample(fields, "lost", "removed"))

    def _below_best(self, recent: list[Publication]) -> list[Breach]:
        """Small losses that add up. Each publication's net change leads back to the one before."""
        rule, percent = "hold_below_best_percent", self.limits.hold_below_best_percent
        fields = {field.label: field for field in self.tally.net} | {ITEMS.label: ITEMS}
        since = Counter({field.label: count for field, count in self.tally.net.items()})
        worst: dict[str, tuple[int, Publication]] = {}
        for publication in recent:
            since[ITEMS.label] = self.items - publication.items
            for label, change in since.items():
                is_over = self.limits.is_over(-change, publication.items, percent)
                if is_over and (label not in worst or -change > worst[label][0]):
                    worst[label] = -change, publication
            since.update(publication.net_change)
        if ITEMS.label in worst:  # every common field falls with them
            worst = {ITEMS.label: worst[ITEMS.label]}
        found = []
        for label, (fewer, best) in sorted(worst.items(), key=lambda w: (-w[1][0], w[0])):
            what = "items" if label == ITEMS.label else f"items with {label}"
            message = (
                f"There are {fewer:,} fewer {what} than on {best.published_at:%F}, when "
                f"{best.items:,} items were published, over the limit of {percent:g}%."
            )
            field = fields.get(label, ITEMS)
            found.append(self._breach(Hold(rule, message, count=fewer), [field], "lost", "removed"))
            found[-1].hold.field = label
        return _first_few(found)


def _of_items(counts: Counter[Field]) -> Counter[Field]:
    return Counter({field: count for field, count in counts.items() if field.is_of_items})


def _largest(counts: Counter[Field]) -> list[tuple[Field, int]]:
    return sorted(counts.items(), key=lambda entry: (-entry[1], entry[0]))


def _first_few(breaches: list[Breach]) -> list[Breach]:
    if len(breaches) <= _NAMED + 1:
        return breaches
    rule, more = breaches[0].hold.rule, len(breaches) - _NAMED
    return [
        *breaches[:_NAMED],
        Breach(Hold(rule, f"{more:,} more fields are over that limit."), []),
    ]
