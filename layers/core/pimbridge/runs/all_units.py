"""The target `all`: the seven daily files, across units."""

from collections.abc import Iterator
from dataclasses import replace

import msgspec

from pimbridge import schema
from pimbridge.config import layout, settings, tables
from pimbridge.config.columns import Column
from pimbridge.config.settings import AllUnits, ByName
from pimbridge.config.tables import Config
from pimbridge.database import Database
from pimbridge.errors import ConfigError
from pimbridge.heiler.writer import Writer
from pimbridge.inriver.names import DEFINITIONS
from pimbridge.jsonb import Json
from pimbridge.model.definitions import Definitions
from pimbridge.model.dictionary import Dictionary
from pimbridge.queries import query
from pimbridge.runs.catalog import Catalog
from pimbridge.runs.index import Index
from pimbridge.units import ALL


@query
def list_live_by_id(db: Database, table: str) -> list[tuple[str, Json]]: ...


@query
def list_product_orders(db: Database) -> list[tuple[str, str]]: ...


def chosen_units(db: Database, rows: ByName) -> tuple[list[str], str]:
    """The units that `all` is built from, and the one whose configuration it uses."""
    chosen = settings.read(AllUnits, rows)
    listed = list(dict.fromkeys(unit.lower() for unit in chosen.all_units))
    known = [unit for unit in schema.existing_units(db) if unit != ALL]
    if not listed or not set(listed) <= set(known):
        fix = f"List the units to build from. Use some of: {', '.join(known)}."
        raise settings.refusal(rows["all_units"], fix)
    if (lead := chosen.all_configuration_unit.lower()) not in listed:
        fix = f"Use one of all_units: {', '.join(listed)}."
        raise settings.refusal(rows["all_configuration_unit"], fix)
    return listed, lead


def read(db: Database, earlier: Index | None) -> tuple[Writer, list[Catalog], list[str]]:
    """The writer, each unit's catalog less the items that another gives, and reasons to hold."""
    listed, lead = chosen_units(db, settings.stored(db))
    configs, stored = {}, dict[str, Json]()
    for unit in sorted(listed, key=lambda unit: unit == lead):  # the lead comes last, and wins
        with db.visiting(unit):
            try:
                configs[unit] = tables.read(db)
            except ConfigError as error:
                raise ConfigError(*(p._replace(unit=unit) for p in error.problems)) from None
            stored.update(list_live_by_id(db, DEFINITIONS))
    with db.visiting(lead):
        lead_rows = tables.stored_rows(db)
    definitions = Definitions(stored[name] for name in sorted(stored))

    catalogs, newest = {}, dict[str, tuple[str, str]]()
    for unit in listed:
        config = _for_items_of(configs[unit], tables.build(lead_rows, unit), definitions)
        writer = Writer(ALL, config, definitions)
        with db.visiting(unit):
            catalog = catalogs[unit] = Catalog(db, configs[unit], earlier, writer)
            for product, export_order in list_product_orders(db):
                for item in catalog.numbers.items_of[product]:
                    newest[item] = max(newest.get(item, ("", "")), (export_order, unit))
    holds = list(_disagreements(catalogs))
    for unit, catalog in catalogs.items():
        owned = catalog.numbers.items_of
        for product, items in owned.items():
            owned[product] = tuple(item for item in items if newest[item][1] == unit)
    return catalogs[lead].writer, list(catalogs.values()), holds


def _for_items_of(own: Config, lead: Config, definitions: Definitions) -> Config:
    """The lead's seven files, with a unit's Item#s, item decorators and withheld attributes."""
    usual, chain = lead.id_chain("item_number"), own.id_chain("item_number")

    def with_own_numbers(column: Column) -> Column:
        if column.sources[-1].is_computed("item_number") and str(column.chain) == str(usual):
            return replace(column, sources=[column.sources[-1]._replace(chain=chain)], chain=chain)
        return column

    files = {
        name: lead.files[name]._replace(
            columns=list(map(with_own_numbers, lead.files[name].columns))
        )
        for name in layout.DAILY
    }
    dictionary = Dictionary(definitions, own.rules, own.legacy_ids)
    withheld = (
        *own.rules.withheld_attributes,
        *filter(dictionary.is_withheld, definitions.attributes),
    )
    rules = msgspec.structs.replace(
        lead.rules,
        withheld_attributes=lead.rules.withheld_attributes + withheld,
        published_attributes=lead.rules.published_attributes or own.rules.published_attributes,
    )
    of_items = ("item", "item_number")
    decorators = {key: given for key, given in lead.decorators.items() if key[0] not in of_items}
    decorators |= {key: given for key, given in own.decorators.items() if key[0] in of_items}
    return lead._replace(files=files, rules=rules, decorators=decorators)


def _disagreements(catalogs: dict[str, Catalog]) -> Iterator[str]:
    numbers: dict[str, tuple[str, str]] = {}
    items: dict[str, tuple[str, str]] = {}
    found = []
    for unit, catalog in catalogs.items():
        own = catalog.numbers.numbers
        written = catalog.config.id_chain("item_number").each(list(own.values()))
        for item, number in zip(own, written, strict=True):
            if (other := numbers.setdefault(item, (number, unit)))[0] != number:
                found.append(f"item {item} is {other[0]} in {other[1]} and {number} in {unit}")
            if (other := items.setdefault(number, (item, unit)))[0] != item:
                found.append(f"{number} is item {other[0]} in {other[1]} and item {item} in {unit}")
    if found:
        yield f"The units disagree on Item#s {len(found):,} times. For example, {min(found)}."
