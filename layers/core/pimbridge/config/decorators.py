"""Decorators: facts about attributes, structures, items and categories that inRiver lacks."""

from pimbridge.config.layout import SUBJECTS
from pimbridge.config.problems import Problems, broken
from pimbridge.errors import ConfigError, suggest
from pimbridge.jsonb import Json
from pimbridge.model.ids import trimmed

DECORATORS = "decorator_data"
# A decorator names its entity by inRiver's id or, with one of these types, by the published id.
PUBLISHED_IDS = {
    "attribute": "attribute_id",
    "structure": "structure_id",
    "item": "item_number",
    "category": "category_id",
}
ENTITY_TYPES = (*SUBJECTS, *PUBLISHED_IDS.values())
_COLUMNS = ("entity_type", "entity_id", "decorator_type", "decorator_value")

Decorators = dict[tuple[str, str], dict[str, list[str]]]  # by entity type and type, then by entity


def read(rows: list[Json], problems: Problems) -> Decorators:
    decorators: Decorators = {}
    holders: dict[tuple[str, str], str] = {}  # of each legacy id
    for row in rows:
        try:
            _add(row, decorators, holders)
        except ConfigError as error:
            problems.add(error)
    return decorators


def _add(row: Json, decorators: Decorators, holders: dict[tuple[str, str], str]) -> None:
    texts = [trimmed(row[column] or "") for column in _COLUMNS]
    if not all(texts):
        column = _COLUMNS[texts.index("")]
        raise broken(DECORATORS, row, column, f"{column} is empty. Fill it in, or delete the row.")
    subject, entity_id, kind = texts[0].lower(), texts[1], texts[2].lower()
    if subject not in ENTITY_TYPES:
        message = f"entity_type {subject!r} is unknown. {suggest(subject, ENTITY_TYPES)}"
        raise broken(DECORATORS, row, "entity_type", message)
    value = texts[3] if kind == "legacy_id" else row["decorator_value"]
    values = decorators.setdefault((subject, kind), {}).setdefault(entity_id, [])
    if kind == "legacy_id":
        if subject not in SUBJECTS:
            message = (
                "a legacy_id sets the published id, so it must name its entity by inRiver's id. "
                f"Use one of: {', '.join(SUBJECTS)}."
            )
            raise broken(DECORATORS, row, "entity_type", message)
        if values not in ([], [value]):
            message = (
                f"{subject} {entity_id} already has the legacy id {values[0]}. Delete one row."
            )
            raise broken(DECORATORS, row, "entity_id", message)
        if (holder := holders.setdefault((subject, value), entity_id)) != entity_id:
            message = f"{subject} {holder} already has the legacy id {value}. Change one row."
            raise broken(DECORATORS, row, "decorator_value", message)
    if value not in values:
        values.append(value)
