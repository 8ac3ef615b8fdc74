"""Check a configuration: for rows that would stop a run, and for names that the catalog lacks."""

from collections.abc import Iterator
from difflib import get_close_matches
from functools import cached_property

import msgspec

from pimbridge.config import layout, settings, store, tables
from pimbridge.config.columns import Source
from pimbridge.config.tables import DECORATORS, SETTINGS, Config, Rows
from pimbridge.database import Database
from pimbridge.errors import BrokenRow, ConfigError, suggest
from pimbridge.heiler.writer import Writer
from pimbridge.runs import all_units
from pimbridge.runs.catalog import read_definitions
from pimbridge.units import ALL

_LISTED = 200
_FIELD_SETTINGS = {
    "item_number_fields": "Item",
    "category_id_fields": "ChannelNode",
    "media_file_fields": "Resource",
}


class Checked(msgspec.Struct):
    errors: list[str]  # these would stop a run
    warnings: list[str]  # these would not: a misspelt field just gives an empty column


def check(db: Database, rows: Rows) -> Checked:
    try:
        built = workable(db, rows)
    except ConfigError as error:
        return Checked(str(error).splitlines(), [])
    return Checked([], _warnings(db, rows, built))


def workable(db: Database, rows: Rows) -> Config:
    """Raises ConfigError for what would stop a run."""
    built = tables.build(rows, db.unit)
    Writer(db.unit, built, read_definitions(db)).other_rows(
        None, []
    )  # this finds ids that would clash
    return built


def _warnings(db: Database, rows: Rows, built: Config) -> list[str]:
    if db.unit == ALL:
        try:
            all_units.chosen_units(db, {row["name"]: row for row in rows[SETTINGS]})
        except ConfigError as error:  # only a warning, or the two rows could not be set in turn
            return [str(error)]
        return []
    checker = _Checker(db, rows, built)
    return list(dict.fromkeys([*checker.fields(), *checker.decorators()]))[:_LISTED]


def _at(table: str, row_id: int, problem: str) -> str:
    return str(BrokenRow(table, row_id, "", problem))


def _closest(word: str, choices: set[str]) -> str:
    """Unlike `suggest`, this never lists the choices, which can be thousands."""
    is_close = get_close_matches(word.lower(), map(str.lower, choices), n=1, cutoff=0.75)
    return f" {suggest(word, sorted(choices))}" if is_close else ""


def _sources(built: Config, kind: str) -> Iterator[tuple[str, Source]]:
    for csv_name, file in built.files.items():
        yield from ((csv_name, s) for c in file.columns for s in c.sources if s.type == kind)


class _Checker:
    def __init__(self, db: Database, rows: Rows, built: Config) -> None:
        self.db, self.rows, self.built = db, rows, built
        self.definitions = read_definitions(db)
        self.defined = [(d["EntityTypeId"], name) for name, d in self.definitions.stored.items()]
        self.defined += {("AttributeFile", k) for d in self.definitions.stored.values() for k in d}

    @cached_property
    def used(self) -> list[tuple[str, str]]:
        """Records can have fields that the AttributeFile lacks. This reads every product."""
        return self.db.rows("list_used_fields")

    def _unknown(self, name: str, entities: tuple[str, ...]) -> str | None:
        if any((entity, name) in self.defined for entity in entities):
            return None
        known = self.defined + self.used
        if name in (in_reach := {field for entity, field in known if entity in entities}):
            return None
        if owners := sorted({entity for entity, field in known if field == name}):
            return f"{name} is a field of {owners[0]}, not of {' or '.join(entities)}."
        return f"the catalog has no field {name}.{_closest(name, in_reach)}"

    def fields(self) -> Iterator[str]:
        """The defaults name fields that a catalog may well lack, so those pass."""
        if not self.definitions.stored:
            return  # before the first load, every name is unknown
        defaults = tables.build(store.default_rows(self.db), self.db.unit)
        usual = {(name, source.value) for name, source in _sources(defaults, "inriver_field")}
        for csv_name, source in _sources(self.built, "inriver_field"):
            is_link = csv_name in (layout.REFERENCES, layout.BUNDLES)
            entities = layout.LAYOUTS[csv_name].entities + ("Link",) * is_link
            if (csv_name, source.value) not in usual and (
                problem := self._unknown(source.value, entities)
            ):
                yield _at(source.table, source.row_id, problem)
        for row in self.rows[SETTINGS]:
            if entity := _FIELD_SETTINGS.get(row["name"]):
                for name in settings.split_names(row["value"]):
                    if name not in getattr(defaults.rules, row["name"]) and (
                        problem := self._unknown(name, (entity,))
                    ):
                        yield _at(SETTINGS, row["id"], problem)

    def decorators(self) -> Iterator[str]:
        given = {kind for _, kind in self.built.decorators}
        shown = {source.value.lower() for _, source in _sources(self.built, "decorator")}
        for _, source in _sources(self.built, "decorator"):
            if source.value.lower() not in given:
                problem = f"no decorator is of type {source.value}.{_closest(source.value, given)}"
                yield _at(source.table, source.row_id, problem)
        read, reported = shown | {"legacy_id", "purpose"}, set()
        known: dict[str, set[str]] = {}
        for row in self.rows[DECORATORS]:
            subject, kind = (row[n].strip().lower() for n in ("entity_type", "decorator_type"))
            if kind not in read and kind not in reported:
                reported.add(kind)
                problem = f"no column shows decorators of type {kind}.{_closest(kind, read)}"
                yield _at(DECORATORS, row["id"], problem)
            if subject not in layout.SUBJECTS:
                continue  # it names a published id
            if subject not in known:
                known[subject] = self._ids(subject)
            name = row["entity_id"].strip()
            if known[subject] and name not in known[subject] and len(reported) < _LISTED:
                if subject == "attribute" and not self._unknown(name, ("Product", "Item")):
                    continue
                reported.add(f"{subject} {name}")
                is_named = subject in ("attribute", "structure")
                hint = _closest(name, known[subject]) if is_named else " Give its EntityId."
                yield _at(DECORATORS, row["id"], f"the catalog has no {subject} {name}.{hint}")

    def _ids(self, subject: str) -> set[str]:
        if subject == "attribute":
            return set(self.definitions.stored)
        found = set(self.db.column(f"list_known_{subject}_ids"))
        return found | set(self.definitions.structures) if subject == "structure" else found
