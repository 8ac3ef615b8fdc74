"""Check a configuration: for rows that would stop a run, and for names that the catalog lacks."""

from collections.abc import Iterator
from difflib import get_close_matches
from functools import cached_property
from itertools import chain, islice

import msgspec

from pimbridge.config import layout, settings, store, tables
from pimbridge.config.columns import Source
from pimbridge.config.decorators import PUBLISHED_IDS
from pimbridge.config.tables import DECORATORS, SETTINGS, TEMPLATE, Config, Rows
from pimbridge.database import Database
from pimbridge.errors import BrokenRow, ConfigError, suggest
from pimbridge.heiler.writer import Writer
from pimbridge.model.ids import trimmed
from pimbridge.queries import query
from pimbridge.runs import all_units
from pimbridge.runs.catalog import Catalog, read_definitions
from pimbridge.units import ALL

_LISTED = 200
_ITEM = ("Product", "Item")
# The settings that name fields, with the entities that those are read from.
_FIELD_SETTINGS = {
    "item_number_fields": ("Item",),
    "structure_fields": _ITEM,
    "category_id_fields": ("ChannelNode",),
    "category_name_fields": ("ChannelNode",),
    "media_file_fields": ("Resource",),
    "withheld_attributes": _ITEM,
    "published_attributes": _ITEM,
}


class Checked(msgspec.Struct):
    errors: list[str]  # these would stop a run
    warnings: list[str]  # these would not: a misspelt field just gives an empty column


@query
def list_used_fields(db: Database) -> list[tuple[str, str]]:
    """Each entity type and field that a record has. This reads every product."""


@query
def list_used_structure_ids(db: Database) -> list[str]: ...


def check(db: Database, rows: Rows) -> Checked:
    try:
        config = workable(db, rows)
    except ConfigError as error:
        return Checked(str(error).splitlines(), [])
    if db.unit == ALL:
        try:
            all_units.chosen_units(db, settings.by_name(rows[SETTINGS]))
        except ConfigError as error:  # only a warning, or its two rows could not be set in turn
            return Checked([], [str(error)])
        return Checked([], [])
    checker = _Checker(db, rows, config)
    found = chain(checker.undecided(), checker.fields(), checker.decorators())
    return Checked([], list(dict.fromkeys(map(str, islice(found, _LISTED)))))


def workable(db: Database, rows: Rows) -> Config:
    """Raises ConfigError for what would stop a run."""
    config = tables.build(rows, db.unit)
    writer = Writer(db.unit, config, read_definitions(db))
    writer.other_rows(None, [])  # this finds ids that would clash
    return config


def _closest(word: str, choices: set[str]) -> str:
    """Unlike `suggest`, this never lists the choices, which can be thousands."""
    is_close = get_close_matches(word.lower(), map(str.lower, choices), n=1, cutoff=0.75)
    return f" {suggest(word, sorted(choices))}" if is_close else ""


def _sources(config: Config) -> list[tuple[str, Source]]:
    return [
        (name, s) for name, file in config.files.items() for c in file.columns for s in c.sources
    ]


class _Checker:
    def __init__(self, db: Database, rows: Rows, config: Config) -> None:
        self.db, self.rows, self.config = db, rows, config
        self.definitions = read_definitions(db)
        self.defined = {(d["EntityTypeId"], name) for name, d in self.definitions.stored.items()}
        self.defined |= {("AttributeFile", k) for d in self.definitions.stored.values() for k in d}

    @cached_property
    def known(self) -> set[tuple[str, str]]:
        """Records can have fields that the AttributeFile lacks."""
        return self.defined | set(list_used_fields(self.db))

    @cached_property
    def catalog(self) -> Catalog:
        return Catalog(self.db, self.config)

    def undecided(self) -> Iterator[BrokenRow]:
        for name, file in self.config.files.items():
            for column in (column for column in file.columns if column.is_undecided):
                message = (
                    f"{column.name} of {name} is undecided, so runs are held. Give it a source."
                )
                yield BrokenRow(TEMPLATE, column.sources[0].row_id, "source_type", message)

    def fields(self) -> Iterator[BrokenRow]:
        """The defaults name fields that a catalog may well lack, so those pass."""
        if not self.definitions.stored:
            return  # before the first load, every name is unknown
        defaults = tables.build(store.default_rows(self.db), self.db.unit)
        usual = {(name, field) for name, source in _sources(defaults) for field in source.fields}
        for csv_name, source in _sources(self.config):
            entities = layout.LAYOUTS[csv_name].entities
            entities += ("Link",) if csv_name in (layout.REFERENCES, layout.BUNDLES) else ()
            for field in source.fields:
                if (csv_name, field) not in usual and (problem := self._unknown(field, entities)):
                    yield BrokenRow(source.table, source.row_id, "", problem)
        legacy_ids = set(self.config.legacy_ids["attribute"].values())
        for name, row in settings.by_name(self.rows[SETTINGS]).items():
            for field in getattr(self.config.rules, name) if name in _FIELD_SETTINGS else ():
                is_fine = field in getattr(defaults.rules, name) or field in legacy_ids
                if not is_fine and (problem := self._unknown(field, _FIELD_SETTINGS[name])):
                    yield BrokenRow(SETTINGS, row["id"], "value", problem)

    def _unknown(self, name: str, entities: tuple[str, ...]) -> str | None:
        """What is wrong with a field's name, if anything."""
        if any((entity, name) in self.defined for entity in entities):
            return None
        if name in (in_reach := {field for entity, field in self.known if entity in entities}):
            return None
        if owners := sorted(entity for entity, field in self.known if field == name):
            return f"{name} is a field of {owners[0]}, not of {' or '.join(entities)}."
        return f"the catalog has no field {name}.{_closest(name, in_reach)}"

    def decorators(self) -> Iterator[BrokenRow]:
        given = {kind for _, kind in self.config.decorators}
        sources = [source for _, source in _sources(self.config) if source.type == "decorator"]
        for source in sources:
            if source.value.lower() not in given:
                problem = f"no decorator is of type {source.value}.{_closest(source.value, given)}"
                yield BrokenRow(source.table, source.row_id, "source_value", problem)
        shown = {source.value.lower() for source in sources} | {"legacy_id", "purpose"}
        unshown, ids = given - shown, dict[str, set[str]]()
        for row in self.rows[DECORATORS]:
            subject, kind = (trimmed(row[n]).lower() for n in ("entity_type", "decorator_type"))
            if kind in unshown:
                unshown.remove(kind)  # once is enough
                problem = f"no column shows decorators of type {kind}.{_closest(kind, shown)}"
                yield BrokenRow(DECORATORS, row["id"], "decorator_type", problem)
            if subject not in ids:
                ids[subject] = self._ids(subject)
            if ids[subject] and (name := trimmed(row["entity_id"])) not in ids[subject]:
                is_undefined = (
                    subject.startswith("attribute") and name not in self.definitions.stored
                )
                if is_undefined and not self._unknown(name, _ITEM):
                    continue  # only records have it
                hint = _closest(name, ids[subject]) if subject in ("attribute", "structure") else ""
                if subject in ("item", "category"):
                    hint = f" Give its EntityId, or use the entity_type {PUBLISHED_IDS[subject]}."
                problem = f"the catalog has no {subject} {name}.{hint}"
                yield BrokenRow(DECORATORS, row["id"], "entity_id", problem)

    def _ids(self, entity_type: str) -> set[str]:
        """The ids by which a decorator of this entity_type can name something."""
        subject = entity_type.partition("_")[0]
        if subject == "item":
            published = self.catalog.numbers.numbers
        elif subject == "category":
            published = {c.node_id: c.id for c in self.catalog.categories.in_order}
        else:
            names = [*self.definitions.stored]
            if subject == "structure":
                names = [*self.definitions.structures, *list_used_structure_ids(self.db)]
            published = {name: self.config.legacy_ids[subject].get(name, name) for name in names}
        if entity_type == subject:
            return set(published)
        return set(self.config.id_chain(entity_type).each(list(published.values())))
