"""The data dictionary: the attributes and structures that a feed publishes."""

from collections.abc import Callable
from functools import cache

import msgspec

from pimbridge.inriver.values import text
from pimbridge.jsonb import Json
from pimbridge.model.definitions import Definitions
from pimbridge.model.rules import Rules
from pimbridge.model.values import NO_VALUE, UNDEFINED, Value, localised

_HEILER_TYPES = {"integer": "INTEGER", "decimal": "DECIMAL", "boolean": "BOOLEAN"}


class Attribute(msgspec.Struct, frozen=True):
    id: str  # inRiver's
    published_id: str
    name: Value
    data_type: str  # in Heiler's words
    is_multi: bool
    sort_order: str
    structure_ids: frozenset[str]  # inRiver's
    definition: Json  # empty if the AttributeFile lacks it


class Structure(msgspec.Struct, frozen=True):
    id: str  # inRiver's
    published_id: str
    name: Value
    attribute_ids: frozenset[str]  # inRiver's


NO_ATTRIBUTE = Attribute("", "", NO_VALUE, "", False, "", frozenset(), {})
NO_STRUCTURE = Structure("", "", NO_VALUE, frozenset())


class Dictionary:
    """Items may use an attribute or structure that is not defined, so any id can be looked up."""

    def __init__(
        self,
        definitions: Definitions,
        rules: Rules,
        legacy_ids: dict[str, dict[str, str]],
        is_complete: Callable[[Attribute | Structure], bool] = lambda _: True,
    ) -> None:
        """`legacy_ids` is by subject. `is_complete` says whether one has each required value."""
        self.definitions, self._is_complete = definitions, is_complete
        self._attribute_ids = definitions.paired(legacy_ids.get("attribute", {}))
        self._structure_ids = legacy_ids.get("structure", {})
        self._withheld = definitions.paired(dict.fromkeys(rules.withheld_attributes))
        self._listed = definitions.paired(dict.fromkeys(rules.published_attributes))
        self.attribute = cache(self._attribute)
        self.structure = cache(self._structure)

    def describe_attribute(self, name: str) -> Attribute:
        """The attribute, whether or not it is published."""
        definition = self.definitions.attributes.get(name, {})
        field = self.definitions.fields[name] if definition else UNDEFINED
        return Attribute(
            id=name,
            published_id=self._attribute_ids.get(name, name),
            name=localised(definition.get("Name"), name),
            data_type="CVL"
            if field.is_cvl
            else _HEILER_TYPES.get(field.type or "", "CHARACTER_STRING"),
            is_multi=field.is_multi,
            sort_order=text(definition.get("SortOrder")),
            structure_ids=frozenset(f["Id"] for f in definition.get("AvailableFieldsets", ())),
            definition=definition,
        )

    def describe_structure(self, name: str) -> Structure:
        """The structure, whether or not it is published."""
        given = self.definitions.structures.get(name, NO_VALUE)
        label = Value(given.text or name, given.translations)
        members = frozenset(self.definitions.structure_members.get(name, ()))
        return Structure(name, self._structure_ids.get(name, name), label, members)

    def is_withheld(self, name: str) -> bool:
        names = (name, self._attribute_ids.get(name, name))
        is_listed = not self._listed or any(one in self._listed for one in names)
        return not is_listed or any(one in self._withheld for one in names)

    def _attribute(self, name: str) -> Attribute | None:
        """None if it stays out of the feed."""
        attribute = self.describe_attribute(name)
        is_wanted = name != "" and not self.is_withheld(name)
        return attribute if is_wanted and self._is_complete(attribute) else None

    def _structure(self, name: str) -> Structure:
        """NO_STRUCTURE if it stays out of the feed."""
        structure = self.describe_structure(name)
        return structure if name and self._is_complete(structure) else NO_STRUCTURE
