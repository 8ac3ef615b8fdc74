"""Write the model as the twelve files."""

from collections.abc import Iterable
from typing import NamedTuple

from pimbridge.config import layout
from pimbridge.config.columns import TEMPLATE
from pimbridge.config.decorators import DECORATORS
from pimbridge.config.tables import Config
from pimbridge.errors import BrokenRow, ConfigError
from pimbridge.heiler import rows
from pimbridge.heiler.cells import Note
from pimbridge.heiler.rows import Row
from pimbridge.heiler.sources import Rows, Sources
from pimbridge.heiler.table import Table
from pimbridge.model.categories import Categories, Category
from pimbridge.model.definitions import Definitions
from pimbridge.model.dictionary import Attribute, Dictionary, Structure
from pimbridge.model.findings import Finding, Kind
from pimbridge.model.items import Product


class ProductRows(NamedTuple):
    """What one product gives a feed."""

    rows: dict[str, Rows]  # in each of the files that are about items
    incomplete: list[str]  # its items that lack a required value, and so have no rows
    findings: list[Finding]


def noting(findings: list[Finding]) -> Note:
    return lambda row, kind, detail: findings.append(Finding(kind, row.label, detail))


class Writer:
    def __init__(self, unit: str, config: Config, definitions: Definitions) -> None:
        """`config.files` has the files to write, which need not be all twelve."""
        self.config, self.definitions = config, definitions
        self.tables = {
            name: Table(file, Sources(name, unit, config, definitions))
            for name, file in config.files.items()
        }
        self.item_tables = {n: self.tables[n] for n in layout.ITEM_FILES if n in self.tables}
        self.dictionary = Dictionary(definitions, config.rules, config.legacy_ids, self.is_complete)

    def is_complete(self, entity: Attribute | Structure | Category) -> bool:
        """Whether its row in the file that defines it has every required value."""
        if isinstance(entity, Category):
            name, row = layout.CATEGORIES, rows.category_rows(entity)[0]
        elif isinstance(entity, Attribute):
            name, row = layout.ATTRIBUTES, Row(attribute=entity)
        else:
            name, row = layout.STRUCTURES, Row(structure=entity)
        return name not in self.tables or bool(self.tables[name].complete([row]))

    def rows_of(self, product: Product) -> ProductRows:
        findings = list(product.findings)
        note = noting(findings)
        complete = self.tables[layout.ITEMS].complete(list(map(rows.item_row, product.items)), note)
        items = [row.item for row in complete]
        findings += [finding for item in items for finding in item.findings]
        kept = {item.id for item in items}
        incomplete = [item.id for item in product.items if item.id not in kept]
        found = rows.rows_of_items(items, self.dictionary)
        published = {name: t.published(found[name], note) for name, t in self.item_tables.items()}
        return ProductRows(published, incomplete, findings)

    def write_products(self, products: dict[str, ProductRows]) -> dict[str, list[bytes]]:
        """Each product's bytes, by file. What this finds is added to the product's findings."""

        def note(row: Row, kind: Kind, detail: str) -> None:
            products[row.item.product_id].findings.append(Finding(kind, row.label, detail))

        return {
            name: table.write([product.rows[name] for product in products.values()], note)
            for name, table in self.item_tables.items()
        }

    def other_rows(
        self, categories: Categories | None, findings: list[Finding], used: Iterable[Finding] = ()
    ) -> dict[str, Rows]:
        """The rows of the files that are not about items.

        `used` has the items' findings, which name what they use and the AttributeFile lacks.
        """
        dictionary, note = self.dictionary, noting(findings)
        undefined: dict[Kind, list[str]] = {"undefined_attribute": [], "undefined_structure": []}
        for finding in used:
            undefined.get(finding.kind, []).append(finding.entity.partition(" ")[2])
        names = [*sorted(self.definitions.attributes), *undefined["undefined_attribute"]]
        names = [name for name in names if name and not dictionary.is_withheld(name)]
        wanted = list(map(dictionary.describe_attribute, names))
        attributes = [attribute for attribute in wanted if dictionary.attribute(attribute.id)]
        names = [*sorted(self.definitions.structures), *undefined["undefined_structure"]]
        structures = list(map(dictionary.describe_structure, names))
        self.check_ids("attribute_id", {a.id: a.published_id for a in attributes})
        self.check_ids("structure_id", {s.id: s.published_id for s in structures})
        found = {
            layout.ATTRIBUTES: [Row(attribute=attribute) for attribute in wanted],
            layout.ATTRIBUTE_MAP: rows.attribute_map_rows(attributes, dictionary),
            layout.STRUCTURES: [Row(structure=structure) for structure in structures],
        }
        if layout.PURPOSES in self.tables:
            found[layout.PURPOSES] = self._purpose_rows(attributes, findings)
        if categories and layout.CATEGORIES in self.tables:
            self.check_ids("category_id", {c.node_id: c.id for c in categories.in_order})
            every = [*categories.in_order, *categories.incomplete]
            found[layout.CATEGORIES] = [row for c in every for row in rows.category_rows(c)]
        return {name: self.tables[name].published(given, note) for name, given in found.items()}

    def _purpose_rows(self, attributes: list[Attribute], findings: list[Finding]) -> Rows:
        written = self.config.id_chain("attribute_id").each([a.published_id for a in attributes])
        by_published_id = dict(zip(written, attributes, strict=True))
        by_id = {attribute.id: attribute for attribute in attributes}
        decorators = self.config.decorators
        purposes: dict[str, dict[str, None]] = {}
        for known, given in (
            (by_id, self.definitions.paired(decorators.get(("attribute", "purpose"), {}))),
            (by_published_id, decorators.get(("attribute_id", "purpose"), {})),
        ):
            for name in sorted(given):
                if name in known:
                    purposes.setdefault(known[name].id, {}).update(dict.fromkeys(given[name]))
                else:
                    detail = "attributes.csv lacks it"
                    findings.append(
                        Finding("purpose_without_attribute", f"attribute {name}", detail)
                    )
        return [Row(attribute=by_id[n], purpose=p) for n in sorted(purposes) for p in purposes[n]]

    def check_ids(self, computed: str, published: dict[str, str]) -> list[str]:
        """The ids as written. A configuration that gives two entities one id is refused."""
        column = self.config.id_column(computed)
        written = self.config.ids_as_written(computed, list(published.values()))
        if len(set(written)) == len(written) and all(written):
            return written
        first: dict[str, str] = {}
        for (entity, id_), cell in zip(published.items(), written, strict=True):
            other = first.setdefault(cell, entity)
            if other != entity and published[other] == id_:
                message = (
                    f"gives {other} and {entity} ids that would both be published as {id_}. "
                    f"Change the legacy_id row whose decorator_value is {id_}."
                )
                raise ConfigError(BrokenRow(DECORATORS, None, "decorator_value", message))
            if other != entity or not cell:
                fault = f"{published[other]} and {id_} both {cell}" if cell else f"{id_} empty"
                message = f"its transformation makes {fault}. Use one that keeps ids apart."
                row_id = column.sources[0].row_id
                raise ConfigError(BrokenRow(TEMPLATE, row_id, "transformation", message))
        return written
