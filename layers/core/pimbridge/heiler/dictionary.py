"""The files that define attributes and structures, and the ids that other files use for them."""

from pimbridge.config import layout
from pimbridge.config.tables import DECORATORS, Config
from pimbridge.errors import ConfigError
from pimbridge.heiler.cells import Row
from pimbridge.heiler.definitions import Definitions, data_type, is_multi
from pimbridge.heiler.findings import Findings
from pimbridge.heiler.table import Table
from pimbridge.inriver.values import DEFAULT_LOCALE, localised, text

NO_STRUCTURE: Row = {"structure_id": "", "structure_name": {}, "inriver_structure_id": ""}


class Dictionary:
    """Asking for an attribute or structure writes its row the first time, so no id can dangle."""

    def __init__(
        self,
        unit: str,
        config: Config,
        definitions: Definitions,
        tables: dict[str, Table],
        findings: Findings,
    ) -> None:
        self.config, self.definitions, self.tables, self.findings = (
            config,
            definitions,
            tables,
            findings,
        )
        self._base: Row = {"business_unit": unit.upper(), "fields": {}}
        self._legacy = {
            "attribute": definitions.paired(config.legacy_ids("attribute")),
            "structure": config.legacy_ids("structure"),
        }
        self._holders: dict[tuple[str, str], str] = {}
        self._attributes: dict[str, Row | None] = {}
        self._structures: dict[str, Row] = {"": NO_STRUCTURE}
        for structure in sorted(definitions.structures):
            self.structure(structure)
        for attribute in sorted(definitions.attributes):
            self.attribute(attribute)

    def attribute(self, name: str) -> Row | None:
        """None if attributes.csv leaves it out."""
        if name not in self._attributes:
            self._attributes[name] = self._add_attribute(name)
        return self._attributes[name]

    def structure(self, name: str) -> Row:
        """NO_STRUCTURE if structures.csv leaves it out."""
        if name not in self._structures:
            if name not in self.definitions.structures:
                self.findings.add(
                    "undefined_structure", f"structure {name}", "the AttributeFile lacks it"
                )
            row: Row = {
                "structure_id": self._published_id("structure", name),
                "structure_name": {DEFAULT_LOCALE: name}
                | self.definitions.structures.get(name, {}),
                "inriver_structure_id": name,
            }
            table = self.tables[layout.STRUCTURES]
            table.note_locales(row["structure_name"], "structure_name", f"structure {name}")
            self._structures[name] = row if table.add(self._base | row) else NO_STRUCTURE
        return self._structures[name]

    def _add_attribute(self, name: str) -> Row | None:
        if not (definition := self.definitions.attributes.get(name, {})):
            self.findings.add(
                "undefined_attribute", f"attribute {name}", "the AttributeFile lacks it"
            )
        row: Row = {
            "attribute_id": self._published_id("attribute", name),
            "attribute_name": {DEFAULT_LOCALE: name} | localised(definition.get("Name")),
            "data_type": data_type(definition),
            "multi_value": text(is_multi(definition)),
            "sort_order": text(definition.get("SortOrder")),
            "inriver_attribute_id": name,
        }
        table = self.tables[layout.ATTRIBUTES]
        table.note_locales(row["attribute_name"], "attribute_name", f"attribute {name}")
        if not table.add(self._defined(row)):
            return None
        for structure in map(self.structure, self.definitions.structures_of(name)):
            if structure is not NO_STRUCTURE:
                self.tables[layout.ATTRIBUTE_MAP].add(self._defined(row) | structure)
        return row

    def _defined(self, row: Row) -> Row:
        definition = self.definitions.attributes.get(row["inriver_attribute_id"], {})
        return self._base | row | {"fields": definition}

    def _published_id(self, subject: str, name: str) -> str:
        published = self._legacy[subject].get(name, name)
        if (holder := self._holders.setdefault((subject, published), name)) != name:
            raise ConfigError(
                f"{DECORATORS}: the {subject}s {holder} and {name} would both be published as "
                f"{published}. Change the legacy_id row whose decorator_value is {published}."
            )
        return published

    def write_purposes(self) -> None:
        """Call this last, when every attribute that items use has its row."""
        purposes = self.definitions.paired(self.config.decorators.get(("attribute", "purpose"), {}))
        for name in sorted(purposes):
            if row := self._attributes.get(name):
                for purpose in purposes[name]:
                    self.tables[layout.PURPOSES].add(self._defined(row) | {"purpose": purpose})
            else:
                self.findings.add(
                    "purpose_without_attribute", f"attribute {name}", "attributes.csv lacks it"
                )
