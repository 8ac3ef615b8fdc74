"""Check each record's shape, and rewrite inRiver's other forms of it to the one that we store."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from pimbridge.inriver.parse import BadRecord
from pimbridge.jsonb import Json

MAX_ID = 200
STRUCTURE = "Structure"  # the type that we give to an AttributeFile's StructureEntities

_LISTS = ("Items", "Resources", "InboundLinks", "OutboundLinks")
_USUAL = {"EntityId", "EntityTypeId", "FieldSetId", "Attributes", "Deleted", *_LISTS}
_TYPES = ("Product", "Item", "ChannelNode", "Resource")


def usable_id(value: object) -> str | None:
    """An id as text, or None if the value cannot be one. 12, 12.0 and "12" are the same id."""
    if type(value) is int or (type(value) is Decimal and value == int(value)):
        value = str(int(value))
    if type(value) is str and 0 < len(text := value.strip()) <= MAX_ID:
        return text
    return None


def _first_given(record: Json, *names: str) -> Any:
    return next((record[name] for name in names if record.get(name) is not None), None)


def _require_id(value: object, what: str) -> str:
    if (found := usable_id(value)) is None:
        raise BadRecord(
            f"{what} is missing or unusable; it must be a whole number, or text of up to "
            f"{MAX_ID} characters"
        )
    return found


def _objects(value: object, what: str) -> list[Json]:
    if type(value) is not list or not {dict}.issuperset(map(type, value)):
        raise BadRecord(f"{what} must be a list of objects")
    return value


def entity(given: Json, kind: str) -> Json:
    """A Product, Item, ChannelNode or Resource. Null lists and Attributes are left out.

    If a release changes what this gives for a product, its migration must empty known_lines.
    """
    record = given.copy() if given.keys() <= _USUAL else _in_usual_form(given, kind)
    if kind != "Resource":
        if (
            type(entity_id := record.get("EntityId")) is not int
            or entity_id > 1 << 63
            or entity_id < 0
        ):
            record["EntityId"] = _require_id(entity_id, f"the EntityId of the {kind}")
        if (deleted := record.get("Deleted")) is True:
            return {"EntityId": record["EntityId"], "EntityTypeId": kind, "Deleted": True}
        if deleted is not None and deleted is not False:
            raise BadRecord("Deleted must be true or false, without quotes")
    if (structure := record.get("FieldSetId")) is not None and type(structure) not in (str, int):
        raise BadRecord("FieldSetId must be text or null")
    if record.get("Attributes") is None:
        record.pop("Attributes", None)
    elif type(record["Attributes"]) is not dict:
        record["Attributes"] = _attributes(record["Attributes"], "Attributes")
    for name in _LISTS:
        if (members := record.get(name)) is None:
            record.pop(name, None)
        elif _objects(members, name) and name in ("Items", "Resources"):
            record[name] = [entity(member, name[:-1]) for member in members]
    return record


def _in_usual_form(given: Json, kind: str) -> Json:
    """Turn Id into EntityId, and FieldValues and members such as ProductId into Attributes."""
    record = given.copy()
    if record.get("EntityId") is None and "Id" in record:
        record["EntityId"] = record.pop("Id")
    if record.get("Deleted") is True:
        return record
    named = [n for n in given if n.startswith(kind) and n[len(kind) :][:1].isupper()]
    fields = {name: record.pop(name) for name in named}
    for name in ("FieldValues", "Attributes"):
        if (values := record.pop(name, None)) is not None:
            fields |= _attributes(values, name)
    return record | {"Attributes": fields} if fields else record


def _attributes(values: object, what: str) -> Json:
    if type(values) is dict:
        return values
    if type(values) is list and all(
        type(field) is dict and type(field.get("FieldTypeId")) is str and "Value" in field
        for field in values
    ):
        return {field["FieldTypeId"]: field["Value"] for field in values}
    raise BadRecord(f"{what} must be an object, or a list of FieldTypeId and Value")


def definitions(group: Json) -> Iterator[tuple[Any, object]]:
    """The attributes and structures in one object of an AttributeFile, each with its type."""
    lists = [
        n for n in ("Attributes", "FieldTypes", "StructureEntities") if group.get(n) is not None
    ]
    if not lists and _first_given(group, "AttributeId", "FieldTypeId", "DataType") is not None:
        yield group, None
    elif not lists or any(type(group[name]) is not list for name in lists):
        raise BadRecord("it must have a list of Attributes, FieldTypes or StructureEntities")
    for name in lists:
        kind = STRUCTURE if name == "StructureEntities" else group.get("EntityTypeId")
        yield from ((member, kind) for member in group[name])


def definition(given: object, kind: object) -> tuple[str, Json]:
    """One attribute or structure, with its id in attribute_file."""
    if type(given) is not dict:
        raise BadRecord("an attribute or structure must be an object")
    if kind == STRUCTURE:
        structure = _structure(given)
        return f"{STRUCTURE}:{structure['Id']}", structure | {"EntityTypeId": STRUCTURE}
    name = _require_id(
        _first_given(given, "AttributeId", "FieldTypeId", "Id", "EntityId"), "AttributeId"
    )
    kind = given.get("EntityTypeId") or kind
    if kind in (None, "AttributeFile"):
        kind = next((known for known in _TYPES if name.startswith(known)), "Item")
    if type(kind) is not str or kind == STRUCTURE:
        raise BadRecord(f"the EntityTypeId of {name} must name an entity type")
    fieldsets = _objects(given.get("AvailableFieldsets") or [], f"AvailableFieldsets of {name}")
    return name, {k: v for k, v in given.items() if k not in ("Attributes", "Items")} | {
        "AttributeId": name,
        "EntityTypeId": next((known for known in _TYPES if known.lower() == kind.lower()), kind),
        "AvailableFieldsets": [_structure(fieldset) for fieldset in fieldsets],
        "AllowedValues": _allowed(given.get("AllowedValues") or {}, name),
    }


def _structure(given: Json) -> Json:
    found = _first_given(given, "Id", "StructureID", "StructureId", "EntityId")
    name = _first_given(given, "Name", "StructureName")
    return {"Id": _require_id(found, "the Id of a structure"), "Name": name}


def _allowed(values: object, name: str) -> Json:
    if type(values) is dict:
        return values
    choices = _objects(values, f"AllowedValues of {name}, if it is not an object,")
    what = f"the key of an allowed value of {name}"
    return {
        _require_id(_first_given(c, "key", "Key"), what): _first_given(c, "value", "Value")
        for c in choices
    }
