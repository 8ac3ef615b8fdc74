"""The Configuration screen's sections: the rows that each lists, and the fields of its form."""

from typing import NamedTuple

from pimbridge.config.columns import MAPPING, SOURCE_TYPES, TEMPLATE
from pimbridge.config.decorators import ENTITY_TYPES
from pimbridge.config.layout import FLEX, ITEMS, LAYOUTS
from pimbridge.config.tables import DECORATORS, SETTINGS


class Field(NamedTuple):
    column: str
    label: str
    help: str = ""
    choices: tuple[str, ...] = ()
    has_suggestions: bool = True
    is_listed: bool = True  # in the section's table
    is_short: bool = False  # it shares a line of the form


class Section(NamedTuple):
    noun: str
    about: str
    table: str
    fields: tuple[Field, ...]  # the first that is listed links to the row
    new_row: dict[str, str]
    only: tuple[str, ...] = ()  # it lists the rows that match `new_row` in these columns

    @property
    def filter(self) -> Field | None:
        """The field by which the list can be narrowed."""
        return next((field for field in self.fields if field.choices), None)


_FILES = tuple(LAYOUTS)
_NOTES = Field("notes", "Notes", has_suggestions=False, is_listed=False)
_DEFAULT = Field(
    "default_value", "Default", "For an empty cell.", has_suggestions=False, is_short=True
)
_POSITION = Field(
    "position", "Position", "Without one, it comes last.", has_suggestions=False, is_short=True
)
_CHAIN = "Such as trim | truncate(40)."

SECTIONS = {
    "columns": Section(
        "column",
        "Each file's headers, and where its cells come from.",
        TEMPLATE,
        (
            Field("csv_name", "File", choices=_FILES, is_listed=False, is_short=True),
            Field("column_name", "Header", has_suggestions=False, is_short=True),
            Field("source_type", "Kind of source", choices=SOURCE_TYPES),
            Field("source_value", "Source", "Of several, the first with a value is used."),
            Field("transformation", "Transformation", _CHAIN),
            _DEFAULT,
            _POSITION,
            Field("required", "Required", "A row is left out if this cell is empty."),
            _NOTES,
        ),
        {"csv_name": ITEMS, "source_type": "inriver_field"},
    ),
    "mappings": Section(
        "mapping",
        "Further inRiver fields for a column. They are tried before the column's own source.",
        MAPPING,
        (
            Field("inriver_field", "inRiver field", "Type its name or its id."),
            Field("heiler_csv", "File", choices=_FILES),
            Field("heiler_column", "Column", "A new header adds a column."),
            Field("transformation_rule", "Transformation", _CHAIN),
            Field("inriver_entity", "Entity type", "Optional.", is_listed=False),
            Field("active", "Active"),
            _NOTES,
        ),
        {"heiler_csv": FLEX, "active": "true"},
    ),
    "purposes": Section(
        "purpose",
        "What the shops use each attribute for. An attribute can have several.",
        DECORATORS,
        (
            Field("entity_id", "Attribute", "Type its name or its id."),
            Field("decorator_value", "Purpose"),
            _NOTES._replace(is_listed=True),
        ),
        {"entity_type": "attribute", "decorator_type": "purpose"},
        only=("entity_type", "decorator_type"),
    ),
    "decorators": Section(
        "decorator",
        "Facts that inRiver does not have, such as Heiler's ids.",
        DECORATORS,
        (
            Field(
                "entity_type",
                "Kind",
                "item_number and the kinds with _id go by the published id.",
                choices=ENTITY_TYPES,
                is_listed=False,
            ),
            Field("entity_id", "About", "Type its name or its id."),
            Field("decorator_type", "Type", "legacy_id replaces the published id in every file."),
            Field("decorator_value", "Value"),
            Field("source", "Source", "Where the fact is from.", has_suggestions=False),
            _NOTES,
        ),
        {"entity_type": "attribute"},
    ),
    "settings": Section(
        "setting",
        "Ids, formats, and the limits that hold a run.",
        SETTINGS,
        (
            Field("name", "Name", "For one file, a name such as items.csv:delimiter."),
            Field("value", "Value"),
            _NOTES._replace(is_listed=True),
        ),
        {},
    ),
}
