"""The target `all`: the seven daily files, across units."""

from collections.abc import Iterator

from pimbridge import schema
from pimbridge.batches import Progress
from pimbridge.config import layout, settings, tables
from pimbridge.config.tables import SETTINGS, Config
from pimbridge.database import Database
from pimbridge.errors import ConfigError
from pimbridge.heiler.definitions import Definitions
from pimbridge.heiler.feed import Feed, Opener, discard
from pimbridge.heiler.findings import Findings
from pimbridge.heiler.item_index import ItemIndex
from pimbridge.inriver.names import DEFINITIONS
from pimbridge.jsonb import Json
from pimbridge.runs import checks, publish, published_items
from pimbridge.runs.publish import Destination
from pimbridge.units import ALL


def chosen_units(db: Database, rows: dict[str, Json]) -> tuple[list[str], str]:
    """The units that `all` is built from, and the one whose configuration it uses."""
    chosen = settings.read(settings.Rendering, rows)
    listed = list(dict.fromkeys(unit.lower() for unit in chosen.all_units))
    known = [unit for unit in schema.existing_units(db) if unit != ALL]
    if not listed or not set(listed) <= set(known):
        mend = f"all_units must list the units to build from. Use some of: {', '.join(known)}."
        raise settings.broken(SETTINGS, rows["all_units"], mend)
    if (lead := chosen.all_configuration_unit.lower()) not in listed:
        mend = f"all_configuration_unit must be one of all_units: {', '.join(listed)}."
        raise settings.broken(SETTINGS, rows["all_configuration_unit"], mend)
    return listed, lead


def write(
    db: Database, destination: Destination, open_file: Opener, progress: Progress
) -> tuple[Feed, list[str]]:
    """The feed, and the reasons to hold it."""
    listed, lead = chosen_units(db, settings.stored(db))
    configs, stored, holds = {}, dict[str, Json](), list[str]()
    for unit in sorted(listed, key=lambda unit: unit == lead):  # its definitions come last, and win
        with db.visiting(unit):
            try:
                configs[unit] = tables.read(db)
            except ConfigError as error:
                raise ConfigError(f"In unit {unit}, {error}") from None
            stored.update(db.rows("list_live_by_id", table=DEFINITIONS))
            holds += (f"{unit}: {reason}" for reason in _troubles(db, destination))
    definitions = Definitions(stored[name] for name in sorted(stored))
    feed = Feed(ALL, configs[lead], definitions, open_file, layout.DAILY)

    indexes, newest = {}, dict[str, tuple[str, str]]()
    for unit in listed:
        with db.visiting(unit):
            # Each unit's own Item#s, as its five files have them. Its own run has the findings.
            index = indexes[unit] = ItemIndex(db, configs[unit], Findings(discard("")))
            holds += (f"{unit}: {loss}" for loss in _losses(db, configs[unit], index))
            for product, export_order in db.run("list_product_orders"):
                for item in index.items[product]:
                    newest[item] = max(newest.get(item, ("", "")), (export_order, unit))
    holds += _disagreements(indexes)
    for unit, index in indexes.items():
        index.numbers = {item: n for item, n in index.numbers.items() if newest[item][1] == unit}
        with db.visiting(unit):
            feed.write_items(db, index, progress)
    return feed, holds


def _troubles(db: Database, destination: Destination) -> list[str]:
    troubles = list(checks.unfinished_loading(db))
    if not publish.is_live(db, destination):
        troubles.append("it is in shadow")
    if db.value("is_held"):
        troubles.append("its last run is held")
    return troubles


def _losses(db: Database, own: Config, index: ItemIndex) -> Iterator[str]:
    """Among all the units' items, a small unit's loss could pass for nothing."""
    for last in db.dicts("get_last_published_run"):
        before = published_items.unpack(last["roster"]).ids
        lost = sum(item not in index.numbers for item in before)
        yield from checks.loss(
            own.limits, lost, len(before), own.limits.hold_items_gone_percent, "items are gone"
        )


def _disagreements(indexes: dict[str, ItemIndex]) -> list[str]:
    numbers: dict[str, tuple[str, str]] = {}
    items: dict[str, tuple[str, str]] = {}
    found = []
    for unit, index in indexes.items():
        for item, number in index.numbers.items():
            if (other := numbers.setdefault(item, (number, unit)))[0] != number:
                found.append(f"item {item} is {other[0]} in {other[1]} and {number} in {unit}")
            if (other := items.setdefault(number, (item, unit)))[0] != item:
                found.append(f"{number} is item {other[0]} in {other[1]} and item {item} in {unit}")
    return [f"the units disagree on Item#s {len(found):,} times: {min(found)}"] if found else []
