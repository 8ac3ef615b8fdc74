"""What the AttributeFile says about fields and structures."""

from collections.abc import Iterable
from functools import cache
from typing import Any, TypeVar

from pimbridge.inriver.normalize import STRUCTURE
from pimbridge.inriver.values import text
from pimbridge.jsonb import Json
from pimbridge.model.findings import Finding
from pimbridge.model.values import (
    NO_TRANSLATIONS,
    UNDEFINED,
    Field,
    Value,
    Values,
    ValueType,
    localised,
)

T = TypeVar("T")

_TYPES: dict[str, ValueType] = {
    "integer": "integer",
    "double": "decimal",
    "boolean": "boolean",
    "datetime": "date",
}


class Definitions:
    def __init__(self, stored: Iterable[Json]) -> None:
        self.stored: dict[str, Json] = {}  # each field's definition, of any entity type
        self.structures: dict[str, Value] = {}  # each one's name
        for definition in stored:
            if definition["EntityTypeId"] == STRUCTURE:
                self.structures[definition["Id"]] = localised(definition["Name"])
            else:
                self.stored[definition["AttributeId"]] = definition
        self.fields = {name: _field(definition) for name, definition in self.stored.items()}

        types = {name: definition["EntityTypeId"] for name, definition in self.stored.items()}
        # Product<X> and Item<X> are published as one attribute, under the Item's id.
        self.pairs = {
            name: twin
            for name, kind in types.items()
            if kind == "Product" and name.startswith("Product") and name != "ProductId"
            if types.get(twin := "Item" + name.removeprefix("Product")) == "Item"
        }
        self.product_twins = {twin: name for name, twin in self.pairs.items()}
        of_items = {n: d for n, d in self.stored.items() if types[n] in ("Product", "Item")}
        self.attributes = {name: d for name, d in of_items.items() if name not in self.pairs}
        self.structure_members: dict[str, list[str]] = {}  # each one's attributes
        for name, definition in self.attributes.items():
            for fieldset in definition["AvailableFieldsets"]:
                self.structure_members.setdefault(fieldset["Id"], []).append(name)
        for definition in of_items.values():
            for fieldset in definition["AvailableFieldsets"]:
                if self.structures.get(fieldset["Id"]) in (None, Value("")):
                    self.structures[fieldset["Id"]] = localised(fieldset["Name"])

    def read(self, field: str, raw: Any) -> Values:
        return self.fields.get(field, UNDEFINED).read(raw)

    def values_of(self, entity: Json, label: str, findings: list[Finding]) -> dict[str, Values]:
        """The fields in which an entity has a value. `label` names the entity in findings."""
        values: dict[str, Values] = {}
        wrong_values: list[str] = []
        field_named = self.fields.get
        for name, raw in entity.get("Attributes", {}).items():
            field = field_named(name, UNDEFINED)
            if type(raw) is str and raw and field.is_plain_text:  # most values, so spared the call
                values[name] = (Value(raw, NO_TRANSLATIONS),)
            elif found := field.read(raw, wrong_values):
                values[name] = found
            if wrong_values:
                data_type = self.stored[name]["DataType"]
                detail = f"{name} is a {data_type}, but holds {wrong_values[0][:80]!r}"
                findings.append(Finding("wrong_type", label, detail))
                wrong_values.clear()
        return values

    def paired(self, by_field: dict[str, T]) -> dict[str, T]:
        """Move what is said of each Product<X> to Item<X>, unless that has its own."""
        if not (twins := self.pairs.keys() & by_field.keys()):
            return by_field
        moved = by_field.copy()
        for name in sorted(twins):
            moved.setdefault(self.pairs[name], moved.pop(name))
        return moved


def _field(definition: Json) -> Field:
    data_type = text(definition.get("DataType")).lower()
    value_type, is_cvl = _TYPES.get(data_type, "text"), data_type.startswith("cvl")
    is_multi = text(definition.get("IsMultiValue")).lower() == "true"
    if labels := definition["AllowedValues"]:
        return Field(value_type, is_cvl=is_cvl, is_multi=is_multi, labels=labels)
    return _shared_field(value_type, is_cvl=is_cvl, is_multi=is_multi)


# A run waits for memory more than it computes, so fields that are read alike share one object.
_shared_field = cache(Field)
