"""The category tree, and which categories a product or item is in."""

from collections import defaultdict
from collections.abc import Callable, Iterable

import msgspec

from pimbridge.jsonb import Json
from pimbridge.model import ids
from pimbridge.model.definitions import Definitions
from pimbridge.model.findings import Finding, unpublished_members
from pimbridge.model.links import linked_ids
from pimbridge.model.rules import Rules
from pimbridge.model.values import NO_VALUE, Value, Values

_NODE = "ChannelNode"


class Category(msgspec.Struct, frozen=True, eq=False):
    node_id: str  # its EntityId
    id: str  # as published
    name: Value
    values: dict[str, Values]
    parents: tuple["Category", ...]  # in the order of their ids
    level: int  # 1 for a root, and counted through the first parent

    def path(self) -> list["Category"]:
        """The categories from the root down to this one, through each one's first parent."""
        path = [self]
        while path[-1].parents:
            path.append(path[-1].parents[0])
        return path[::-1]


NO_CATEGORY = Category("", "", NO_VALUE, {}, (), 0)


def claim_of(node: Json, rules: Rules) -> str:
    return ids.first_text(node, rules.category_id_fields) or str(node["EntityId"])


class Categories:
    def __init__(
        self,
        stored: Iterable[Json],
        definitions: Definitions,
        rules: Rules,
        contest: ids.Contest,
        is_complete: Callable[[Category], bool] = lambda _: True,
    ) -> None:
        """`is_complete` says whether a category has each required value."""
        given = {str(node["EntityId"]): node for node in stored}
        nodes = {node_id: given[node_id] for node_id in sorted(given, key=ids.lowest_first)}
        claims = {node_id: claim_of(node, rules) for node_id, node in nodes.items()}
        taken = {*claims.values(), *contest.legacy_ids.values()}
        published_ids, self.findings = ids.settle(
            claims, lambda n: ids.NEW_PREFIX + n if n in taken else n, contest, "category"
        )
        parents = self._parents(nodes)
        self.by_node: dict[str, Category] = {}
        self.incomplete: list[Category] = []
        for node_id in self._parents_first(parents):
            node, label = nodes[node_id], f"category {node_id}"
            values = definitions.values_of(node, label, self.findings)
            self.findings += unpublished_members(node)
            names = (values[field][0] for field in rules.category_name_fields if field in values)
            above = self._live(parents[node_id], label, self.findings)
            level = above[0].level + 1 if above else 1
            category = Category(
                node_id, published_ids[node_id], next(names, NO_VALUE), values, tuple(above), level
            )
            if is_complete(category):
                self.by_node[node_id] = category
            else:
                self.incomplete.append(category)
        self.in_order = [self.by_node[node_id] for node_id in nodes if node_id in self.by_node]
        live = {node_id: node for node_id, node in nodes.items() if node_id in self.by_node}
        # For products and for items: the nodes that name each one, and the nodes that name any.
        self.nodes_linking_to = {kind: _nodes_naming(live, kind) for kind in ("Product", "Item")}
        self.nodes_with_links = {
            kind: {node for named_by in found.values() for node in named_by}
            for kind, found in self.nodes_linking_to.items()
        }

    def of(
        self, entity: Json, kind: str, findings: list[Finding], looked_up: set[str]
    ) -> list[Category]:
        """A product's or item's categories. The nodes decide only if it has no InboundLinks."""
        entity_id = str(entity["EntityId"])
        naming = self.nodes_linking_to[kind].get(entity_id, [])
        if "InboundLinks" not in entity:
            own = naming
        elif not (own := linked_ids(entity, "Inbound", _NODE)) and not naming:
            return []
        label = f"{kind.lower()} {entity_id}"
        findings += _contradictions(label, own, naming, self.nodes_with_links[kind])
        looked_up.update(own)
        return self._live(own, label, findings)

    def _live(self, node_ids: list[str], label: str, findings: list[Finding]) -> list[Category]:
        found = []
        for node_id in node_ids:
            if category := self.by_node.get(node_id):
                found.append(category)
            else:
                detail = f"node {node_id} is not in the tree"
                findings.append(Finding("missing_category", label, detail))
        return sorted(found, key=lambda category: category.id)

    def _parents(self, nodes: dict[str, Json]) -> dict[str, list[str]]:
        """Those that a node names or, if it names none, those that name it."""
        naming, parents = _nodes_naming(nodes, _NODE), {}
        for node_id, node in nodes.items():
            named_by = naming.get(node_id, [])
            parents[node_id] = linked_ids(node, "Inbound", _NODE) or list(named_by)
            self.findings += _contradictions(
                f"category {node_id}", parents[node_id], named_by, set()
            )
        return parents

    def _parents_first(self, parents: dict[str, list[str]]) -> list[str]:
        """The nodes, each after its parents. A link that closes a cycle is cut from `parents`."""
        children = defaultdict(list)
        for node_id, above in parents.items():
            for parent in above:
                children[parent].append(node_id)
        finished: dict[str, None] = {}
        for start in parents:
            # The nodes on the way down from the start, each with the children still to visit.
            trail = {} if start in finished else {start: iter(children[start])}
            while trail:
                node_id = next(reversed(trail))
                if (child := next(trail[node_id], None)) is None:
                    finished[trail.popitem()[0]] = None
                elif child in trail:
                    parents[child].remove(node_id)
                    detail = f"its link to parent {node_id} is cut"
                    self.findings.append(Finding("category_cycle", f"category {child}", detail))
                elif child not in finished:
                    trail[child] = iter(children[child])
        return list(reversed(finished))


def _nodes_naming(nodes: dict[str, Json], kind: str) -> dict[str, list[str]]:
    naming: dict[str, list[str]] = {}
    for node_id, node in nodes.items():
        for target in linked_ids(node, "Outbound", kind):
            naming.setdefault(target, []).append(node_id)
    return naming


def _contradictions(
    label: str, own: list[str], naming: list[str], nodes_with_links: set[str]
) -> list[Finding]:
    """Where an entity's links to nodes and the nodes' links to it disagree. Its own links win."""
    details = [f"node {n} lists it, but its own links do not" for n in naming if n not in own]
    details += [
        f"its own links name node {n}, which does not list it"
        for n in own
        if n in nodes_with_links and n not in naming
    ]
    return [Finding("category_contradiction", label, detail) for detail in details]
