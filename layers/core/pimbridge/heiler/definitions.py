"""What the AttributeFile says about attributes and structures."""

from collections.abc import Iterable
from typing import TypeVar

from pimbridge.inriver import values
from pimbridge.inriver.normalize import STRUCTURE
from pimbridge.inriver.values import Choices, Value
from pimbridge.jsonb import Json

T = TypeVar("T")

_DATA_TYPES = {
    "Integer": "INTEGER",
    "Double": "DECIMAL",
    "Boolean": "BOOLEAN",
    "CVL": "CVL",
    "CVLString": "CVL",
}


def data_type(definition: Json) -> str:
    return _DATA_TYPES.get(values.text(definition.get("DataType")), "CHARACTER_STRING")


def is_multi(definition: Json) -> bool:
    return values.text(definition.get("IsMultiValue")).lower() == "true"


class Definitions:
    def __init__(self, stored: Iterable[Json]) -> None:
        self.fields: dict[str, Json] = {}  # every attribute, of any entity type
        self.structures: dict[str, Value] = {}  # each one's name
        for definition in stored:
            if definition["EntityTypeId"] == STRUCTURE:
                self.structures[definition["Id"]] = values.localised(definition["Name"])
            else:
                self.fields[definition["AttributeId"]] = definition

        types = {name: d["EntityTypeId"] for name, d in self.fields.items()}
        # Product<X> and Item<X> are one attribute, under the Item's id.
        self.pairs = {
            name: twin
            for name, kind in types.items()
            if kind == "Product" and name.startswith("Product") and name != "ProductId"
            if types.get(twin := "Item" + name.removeprefix("Product")) == "Item"
        }
        self.attributes: dict[str, Json] = {}  # those that are published
        for name, definition in self.fields.items():
            if types[name] in ("Product", "Item"):
                for fieldset in definition["AvailableFieldsets"]:
                    if not self.structures.get(fieldset["Id"]):
                        self.structures[fieldset["Id"]] = values.localised(fieldset["Name"])
                if name not in self.pairs:
                    self.attributes[name] = definition
        self.choices = {name: _choices(definition) for name, definition in self.fields.items()}

    def structures_of(self, attribute: str) -> list[str]:
        fieldsets = self.attributes.get(attribute, {}).get("AvailableFieldsets", ())
        return sorted({fieldset["Id"] for fieldset in fieldsets})

    def paired(self, by_attribute: dict[str, T]) -> dict[str, T]:
        """What is said of Product<X> holds for Item<X>, unless that has its own."""
        return {self.pairs.get(name, name): said for name, said in by_attribute.items()} | {
            name: said for name, said in by_attribute.items() if name not in self.pairs
        }

    def own_fields(self, entity: Json) -> Json:
        """A product's or item's attributes, each under its published name."""
        fields: Json = entity.get("Attributes", {})
        if paired := self.pairs.keys() & fields.keys():
            fields = fields.copy()
            for name in sorted(paired):
                value = fields.pop(name)
                if not values.has_value(fields.get(self.pairs[name])):
                    fields[self.pairs[name]] = value
        return fields


def _choices(definition: Json) -> Choices:
    labels = {
        key: values.choice(key, label)
        for key, given in definition["AllowedValues"].items()
        if key and (label := values.localised(given))
    }
    return Choices(labels, data_type(definition) == "CVL", is_multi(definition))
