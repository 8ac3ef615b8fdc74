"""The category tree, and which categories a product is in."""

from collections import defaultdict

from pimbridge.config.tables import Config
from pimbridge.heiler import ids
from pimbridge.heiler.cells import Row
from pimbridge.heiler.findings import Findings
from pimbridge.heiler.table import Table
from pimbridge.jsonb import Json

_NODE = "ChannelNode"


class Categories:
    def __init__(
        self, unit: str, stored: list[Json], config: Config, table: Table | None, findings: Findings
    ) -> None:
        self.unit, self.findings = unit, findings
        self._noted: set[tuple[str, str]] = set()  # products can be read twice
        self.nodes = {str(node["EntityId"]): node for node in stored}
        fields = config.rendering.category_id_fields
        self._ids = {
            node_id: ids.first_text(map(node.get("Attributes", {}).get, fields))
            for node_id, node in self.nodes.items()
        }
        ids.settle(self._ids, config.legacy_ids("category"), "", "category", findings)
        self.parents = self._parents()
        self._cut_cycles()
        self.ids: dict[str, str] = {}  # each node's id as category.csv has it, once transformed
        if table:
            self._write(table)
        self.nodes_naming = self._named_by("Product")

    def of(self, product_id: str, product: Json) -> list[str]:
        if "InboundLinks" in product:
            nodes = self._live(ids.linked(product, "Inbound", _NODE), f"product {product_id}")
        else:
            nodes = self.nodes_naming.get(product_id, [])
        return sorted(self._ids[node] for node in nodes)

    def _live(self, nodes: list[str], entity: str) -> list[str]:
        for node in nodes:
            if node not in self._ids and (entity, node) not in self._noted:
                self._noted.add((entity, node))
                self.findings.add("missing_category", entity, f"node {node} is not in the tree")
        return [node for node in nodes if node in self._ids]

    def _named_by(self, kind: str) -> dict[str, list[str]]:
        nodes = defaultdict(list)
        for node_id in self._ids:
            for target in ids.linked(self.nodes[node_id], "Outbound", kind):
                nodes[target].append(node_id)
        return nodes

    def _parents(self) -> dict[str, list[str]]:
        naming = self._named_by(_NODE)
        return {
            node_id: self._live(
                ids.linked(node, "Inbound", _NODE) or naming[node_id], f"category {node_id}"
            )
            for node_id, node in self.nodes.items()
        }

    def _cut_cycles(self) -> None:
        """In rising order, so the first node found on a cycle is its lowest."""
        cleared: set[str] = set()  # nodes that are on no cycle any more

        def reaches(start: str, goal: str) -> bool:
            seen, todo = set(), [start]
            while todo:
                if (node := todo.pop()) == goal:
                    return True
                if node not in seen and node not in cleared:
                    seen.add(node)
                    todo += self.parents[node]
            return False

        for node in sorted(self.parents, key=ids.lowest_first):
            for parent in [parent for parent in self.parents[node] if reaches(parent, node)]:
                self.parents[node].remove(parent)
                self.findings.add(
                    "category_cycle", f"category {node}", f"its link to parent {parent} is cut"
                )
            cleared.add(node)

    def _rows(self, node: str) -> list[Row]:
        row = {
            "business_unit": self.unit.upper(),
            "category_id": self._ids[node],
            "node_entity_id": node,
            "fields": self.nodes[node].get("Attributes", {}),
        }
        parents = sorted(self._ids[parent] for parent in self.parents[node])
        return [row | {"parent_id": parent} for parent in parents or [""]]

    def _write(self, table: Table) -> None:
        # Leaving a node out takes a parent from its children, which may then lack a value too.
        while left_out := [node for node in self._ids if not table.accepts(self._rows(node)[0])]:
            for node in left_out:
                del self._ids[node]
            self.parents = {n: self._live(self.parents[n], f"category {n}") for n in self._ids}
        for node in sorted(self._ids, key=ids.lowest_first):
            for row in self._rows(node):
                table.add(row)
            self.ids[node] = table.id_of(row)
            table.note_field_locales(row["fields"], f"category {node}")
