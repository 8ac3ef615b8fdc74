"""The names behind the ids in a configuration row, and suggestions for its cells."""

import re
from collections.abc import Iterable
from functools import cached_property
from itertools import chain

from msgspec import Struct

from pimbridge.accumulator import items
from pimbridge.config import layout, settings, tables, transforms
from pimbridge.config.file_settings import FOR_ONE_FILE
from pimbridge.config.layout import LAYOUTS
from pimbridge.config.tables import TEMPLATE
from pimbridge.database import Database
from pimbridge.errors import ConfigError
from pimbridge.inriver.names import NODES
from pimbridge.model import ids
from pimbridge.model.values import localised
from pimbridge.operations import sample
from pimbridge.operations.context import Context
from pimbridge.operations.search import Finder, Match, describe
from pimbridge.queries import query
from pimbridge.runs.catalog import list_live, read_definitions

Cells = dict[str, str]  # a row as text, by column
Named = dict[str, str]  # names, by id

_SUGGESTED = 12
_ITEMS_MATCHED = 200
_NAME_HEADER = re.compile("description|name|title", re.IGNORECASE)
_NAME_LENGTH = 120
# The other files can also read a link's members, or a definition's.
_FILES_OF_DEFINED_FIELDS = (
    *(layout.ITEMS, layout.FLEX, layout.MEDIA, layout.CATEGORIES),
    *layout.VALUE_FILES,
)
_FIELD_SOURCES = ("inriver_field", "joined_fields")


class Suggestion(Struct):
    word: str  # an id, or a function
    name: str
    cell: str  # the whole cell, if this is chosen


@query
def list_decorator_types(db: Database) -> list[str]: ...


@query
def list_decorator_values(db: Database, decorator_type: str, text: str, most: int) -> list[str]: ...


class Names:
    def __init__(self, db: Database) -> None:
        self.db, self.definitions = db, read_definitions(db)

    def fields(self, entity_types: Iterable[str] | None = None) -> Named:
        return {
            field: localised(definition.get("Name"), field).text or field
            for field, definition in self.definitions.stored.items()
            if entity_types is None or definition["EntityTypeId"] in entity_types
        }

    @cached_property
    def _by_subject(self) -> dict[str, Named]:
        row = settings.stored(self.db).get("category_name_fields", {})
        fields = settings.split_names(row.get("value", ""))
        return {
            "attribute": self.fields(("Product", "Item")),
            "structure": {id_: n.text or id_ for id_, n in self.definitions.structures.items()},
            "category": {
                str(node["EntityId"]): ids.first_text(node, fields) or "(no name)"
                for node in list_live(self.db, NODES)
            },
        }

    def matching(self, subject: str, text: str, most: int) -> Named:
        if subject == "item":
            return _named_items(_items_matching(self.db, text, most))
        if subject == "item_number":
            return {m.item_number: item_name(m.cells) for m in _items_matching(self.db, text, most)}
        return _best(self._by_subject.get(subject, {}), text, most)

    def ids_matching(self, text: str) -> list[str]:
        """Such as "item 11", for each entity that a search for this text should find."""
        found = {s: _best(named, text, len(named)) for s, named in self._by_subject.items()}
        matches = _items_matching(self.db, text, _ITEMS_MATCHED)
        found["item"] = _named_items(matches)
        found["item_number"] = _unnamed(match.item_number for match in matches)
        return [f"{subject} {id_}" for subject, named in found.items() for id_ in named]

    def of_rows(self, rows: list[Cells]) -> list[Named]:
        """For each row, by column. What the catalog lacks has an empty name."""
        subjects = [row.get("entity_type", "").strip().lower() for row in rows]
        entities = [ids.trimmed(row.get("entity_id", "")) for row in rows]
        item_ids = [e for subject, e in zip(subjects, entities, strict=True) if subject == "item"]
        known = self._by_subject | {"item": _item_names(self.db, item_ids)} if any(subjects) else {}
        fields, found = self.fields(), []
        for row, subject, entity in zip(rows, subjects, entities, strict=True):
            named = {"entity_id": known[subject].get(entity, "")} if subject in known else {}
            if column := _field_column(row):
                given = settings.split_names(row[column].replace("<UNIT>", self.db.unit.upper()))
                if any(field in fields for field in given):
                    named[column] = ", ".join(fields.get(field, field) for field in given)
                elif (row.get("csv_name") or row.get("heiler_csv")) in _FILES_OF_DEFINED_FIELDS:
                    named[column] = ""
            found.append(named)
        return found


def suggest(context: Context, column: str, cells: Cells) -> list[Suggestion]:
    """What could stand in one cell of a row, given what it and the others hold so far."""
    db, text = context.db, cells.get(column, "")
    setting = cells.get("name", "") if column == "value" else ""
    separator = ", " if column in ("source_value", "inriver_field", "value") else ""
    if column.startswith("transformation") or "format_" in setting:
        separator = " | "
    earlier, _, word = text.rpartition(separator.strip()) if separator else ("", "", text)
    if separator == " | ":
        found = _unnamed(usage for usage, _ in transforms.FUNCTIONS.values())
    elif column == "entity_id":
        found = Names(db).matching(cells.get("entity_type", ""), word, _SUGGESTED)
    elif column == _field_column(cells):
        file = LAYOUTS.get(cells.get("csv_name") or cells.get("heiler_csv", ""))
        found = Names(db).fields(file.entities if file else None)
    elif setting.endswith(("_fields", "_attributes")):
        found = Names(db).fields()
    else:
        found = _unnamed(_words(db, column, cells))
    if column != "entity_id":
        found = _best(found, word, max(_SUGGESTED, len(transforms.FUNCTIONS)))
    start = earlier.strip() + separator if earlier.strip() else ""
    return [Suggestion(choice, name, start + choice) for choice, name in found.items()]


def _words(db: Database, column: str, cells: Cells) -> Iterable[str]:
    file = LAYOUTS.get(cells.get("csv_name") or cells.get("heiler_csv", ""))
    source_type = cells.get("source_type") if column == "source_value" else None
    if source_type == "computed" and file:
        return file.computed + layout.OF_ANY_ROW
    if source_type == "decorator" or column == "decorator_type":
        return ["purpose", "legacy_id", *list_decorator_types(db)]
    if column == "decorator_value" and (kind := cells.get("decorator_type", "")) != "legacy_id":
        return list_decorator_values(db, kind, cells.get(column, "").strip(), _SUGGESTED)
    if column == "inriver_entity" and file:
        return file.entities
    if column == "heiler_column":
        template = tables.list_config_rows(db, TEMPLATE)
        return [r["column_name"] or "" for r in template if r["csv_name"] == cells["heiler_csv"]]
    if column == "name":
        return [f"{name}:{setting}" for name in LAYOUTS for setting in FOR_ONE_FILE]
    return []


def item_name(cells: Cells) -> str:
    """What to call an item, given its row of items.csv. Each unit chooses its own headers."""
    described = (cell for header, cell in cells.items() if _NAME_HEADER.search(header))
    worded = (cell for cell in cells.values() if " " in cell)
    return next(filter(None, chain(described, worded)), "")[:_NAME_LENGTH]


def _named_items(matches: Iterable[Match]) -> Named:
    return {m.item_id: f"{m.item_number} {item_name(m.cells)}".strip() for m in matches}


def _items_matching(db: Database, text: str, most: int) -> list[Match]:
    try:
        return Finder(db).by_words(text.strip(), most)
    except ConfigError:  # the rows must still be found, so that the broken one can be fixed
        return []


def _item_names(db: Database, item_ids: list[str]) -> Named:
    if not item_ids:
        return {}
    products = [id_ for some in items.products_naming(db, item_ids).values() for id_ in some]
    try:
        catalog = sample.catalog(db, sample.configuration(db, item_ids), products)
    except ConfigError:
        return {item_id: f"Item {item_id}" for item_id in item_ids}
    return _named_items(describe(catalog, list(catalog.places)))


def _field_column(cells: Cells) -> str | None:
    """The column in which a row names inRiver fields."""
    if cells.get("source_type") in _FIELD_SOURCES:
        return "source_value"
    return "inriver_field" if "inriver_field" in cells else None


def _unnamed(words: Iterable[str]) -> Named:
    return dict.fromkeys(words, "")


def _best(named: Named, text: str, most: int) -> Named:
    """Those whose id or name holds every word. The shortest names fit best."""
    words = text.lower().split()
    found = [(i, n) for i, n in named.items() if all(w in f"{i} {n}".lower() for w in words)]
    if words:
        found.sort(key=lambda entry: (entry[0] != text.strip(), len(entry[1] or entry[0])))
    return dict(found[:most])
