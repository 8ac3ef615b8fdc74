"""Hand the AttributeFile to dbt, as the model reads it."""

from collections.abc import Iterator

from pimbridge import jsonb
from pimbridge.accumulator import timeline
from pimbridge.database import Database
from pimbridge.inriver.names import DEFINITIONS
from pimbridge.inriver.normalize import STRUCTURE
from pimbridge.inriver.values import text
from pimbridge.jsonb import Json
from pimbridge.model.definitions import Definitions
from pimbridge.model.values import localised
from pimbridge.queries import query
from pimbridge.warehouse.values import value_json


@query
def list_live_definition_ids(db: Database) -> list[str]: ...


@query
def replace_definitions(db: Database, rows: str) -> list[str]:
    """The attributes whose values now read differently."""


@query
def queue_users_of(db: Database, attribute_ids: list[str]) -> None: ...


def hand_over(db: Database) -> Definitions:
    """Also queue the products and items that have a value whose type or label has changed."""
    states = latest_states(db)
    definitions = Definitions(state.data for state in states.values() if state.data)
    rows = [*_attributes(definitions, states), *_field_sets(definitions, states)]
    if changed := replace_definitions(db, jsonb.dumps(rows)):
        queue_users_of(db, changed)
    return definitions


def latest_states(db: Database) -> dict[str, timeline.State]:
    """The last change of each live definition, in the order of their ids."""
    ids = list_live_definition_ids(db)
    lives = timeline.states(db, DEFINITIONS, ids)
    return {definition_id: lives[definition_id][-1] for definition_id in ids}


def field_set_files(states: dict[str, timeline.State]) -> dict[str, int]:
    """For each field set, the file that last changed it or one of its attributes."""
    files = {}
    for state in sorted(states.values(), key=lambda state: state.place):
        if state.data:
            is_own = state.data["EntityTypeId"] == STRUCTURE
            for field_set in [state.data] if is_own else state.data["AvailableFieldsets"]:
                files[field_set["Id"]] = state.file_id
    return files


def _attributes(definitions: Definitions, states: dict[str, timeline.State]) -> Iterator[Json]:
    for name, definition in definitions.stored.items():
        labels = definition["AllowedValues"]
        field_set_ids = {field_set["Id"] for field_set in definition["AvailableFieldsets"]}
        data = {
            "entity_type": definition["EntityTypeId"],
            "name": value_json(localised(definition.get("Name"))),
            "data_type": text(definition.get("DataType")) or None,
            "is_multi_value": definitions.fields[name].is_multi,
            "labels": {key: value_json(localised(label)) for key, label in labels.items()},
            "field_set_ids": sorted(field_set_ids),
            "definition": definition,
        }
        yield {"kind": "attribute", "id": name, "file_id": states[name].file_id, "data": data}


def _field_sets(definitions: Definitions, states: dict[str, timeline.State]) -> Iterator[Json]:
    # The model knows only the field sets of products and items.
    names = {
        field_set["Id"]: localised(field_set["Name"])
        for definition in definitions.stored.values()
        for field_set in definition["AvailableFieldsets"]
    } | definitions.structures
    for name, file_id in field_set_files(states).items():
        data = {"name": value_json(names[name])}
        yield {"kind": "field_set", "id": name, "file_id": file_id, "data": data}
