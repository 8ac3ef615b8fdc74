"""Recover Heiler's ids of attributes, structures and categories, which inRiver lacks.

Evidence is a Heiler row that is known to be about one of ours: it has the same name, or it is a
row of an item that has that value, structure or category. An id needs a clear majority.
"""

from collections import Counter, defaultdict
from collections.abc import Callable
from typing import NamedTuple

from pimbridge.adopt.join import Clue, Join, Ours, Pair
from pimbridge.adopt.legacy_sample import LegacySample
from pimbridge.adopt.likeness import name_likeness, one_to_one, sole_best
from pimbridge.config import layout
from pimbridge.csvs.reader import Line
from pimbridge.heiler.cells import SUBJECT_IDS, Row

HOMES = {
    "attribute": layout.ATTRIBUTES,
    "structure": layout.STRUCTURES,
    "category": layout.CATEGORIES,
}
_MENTIONED_IN = {
    "attribute": (layout.FREE_VALUES, layout.STRUCTURE_VALUES),
    "structure": (layout.ITEMS, layout.FLEX, layout.STRUCTURE_VALUES),
    "category": (layout.ITEMS, layout.FLEX),
}
_NAME_VOTES = 3  # an item has one

Witness = list[tuple[str, Line]]  # rows of one file, each with the inRiver id that it is about


class Recovery(NamedTuple):
    ids: dict[str, str]  # Heiler's by inRiver's, where the unit publishes another today
    matched: int
    unmatched: list[str]  # Heiler's ids that nothing in the catalog has


def recover(
    subject: str, theirs: LegacySample, ours: Ours, pairs: dict[str, list[Pair]]
) -> Recovery:
    """`pairs` has the paired rows of the files that are about items."""
    own_id, published = SUBJECT_IDS[subject], ours.sources.id(f"{subject}_id")
    today = {row[own_id]: published.cell(row) for row in ours.rows}
    nodes = {row.get("category_id"): row[own_id] for row in ours.rows}
    witnesses = _witnesses(subject, pairs, nodes.get)
    found: dict[str, str] = {}
    # Today's ids are no clue: Heiler may use the same numbers for other things.
    clues = [c for c in ours.clues if c.name not in layout.IDS and not _is_id(c, ours.rows, today)]
    if subject == "category":
        clues.append(Clue("parent", lambda r: found.get(nodes.get(r["parent_id"], ""), ""), False))
    known: set[str] = set()
    while True:  # each round tells apart the namesakes under the parents found so far
        join = Join(theirs, Ours(ours.sources, ours.rows, clues))
        named = [(row[own_id], line) for line, row in join.pairs]
        parents = [(nodes[r["parent_id"]], line) for line, r in join.pairs if r.get("parent_id")]
        known_by = _id_columns(join, named)
        mentions = {
            at: [_mentions(witness, named, at, ids) for witness in witnesses]
            + [_mentions(parents, named, at, ids, is_same_file=True)]
            for at, ids in known_by.items()
        }
        ranks = {
            at: (
                sum(map(bool, mentions[at])),  # the id is the column that other rows refer to
                len(ids & set(today.values())) > len(ids) / 2,
                not any(" " in text for text in ids),
                name_likeness(theirs.header[at], published.names),
            )
            for at, ids in known_by.items()
        }
        if (column := sole_best(ranks)) is None:
            break
        known = known_by[column]
        votes = Counter([(entity, line[column]) for entity, line in named] * _NAME_VOTES)
        votes.update(vote for witness in mentions[column] for vote in witness)
        before = len(found)
        found = _clear_winners(votes)
        if subject != "category" or len(found) <= before:
            break
    return _without_clashes(found, today, known)


def _is_id(clue: Clue, rows: list[Row], today: dict[str, str]) -> bool:
    ids = set(today.values())
    return sum(clue.cell(row) in ids for row in rows) > len(rows) / 2


def _witnesses(
    subject: str, pairs: dict[str, list[Pair]], node_of: Callable[[str], str | None]
) -> list[Witness]:
    def about(row: Row) -> str | None:
        if subject != "category":
            return row.get(SUBJECT_IDS[subject])
        return node_of(row["category_ids"][0]) if len(row["category_ids"]) == 1 else None

    return [
        [(entity, line) for line, row in pairs.get(name, ()) if (entity := about(row))]
        for name in _MENTIONED_IN[subject]
    ]


def _id_columns(join: Join, named: Witness) -> dict[int, set[str]]:
    """The columns, other than names, that give each row a text of its own; with those texts."""
    lines, found = join.theirs.lines, {}
    for at in set(range(len(join.theirs.header))) - {anchor.column for anchor in join.anchors}:
        texts = [line[at] for line in lines if line[at]]
        is_own = one_to_one([(entity, line[at]) for entity, line in named]) >= 0.9 * len(named)
        if is_own and len(texts) > 0.9 * len(lines) and len(set(texts)) > len(lines) / 2:
            found[at] = set(texts)
    return found


def _mentions(
    witness: Witness, named: Witness, id_column: int, ids: set[str], is_same_file: bool = False
) -> list[tuple[str, str]]:
    """Each entity with its id, if the witness has a column of these ids."""
    by_name = {entity: line[id_column] for entity, line in named}
    best: list[tuple[str, str]] = []
    most = len(witness) / 2
    for at in range(len(witness[0][1]) if witness else 0):
        found = [(entity, line[at]) for entity, line in witness if line[at] in ids]
        # Other things may be numbered alike, but their numbers will not agree with the names.
        agreed = [by_name[entity] == id_ for entity, id_ in found if entity in by_name]
        is_possible = sum(agreed) >= len(agreed) / 2 and not (is_same_file and at == id_column)
        if is_possible and (fitting := one_to_one(found)) > most:
            best, most = found, fitting
    return best


def _clear_winners(votes: Counter[tuple[str, str]]) -> dict[str, str]:
    """Twice the votes of any rival for the entity or for the id, and never one item's word."""
    counts = defaultdict(list)
    for (entity, legacy), count in votes.most_common():
        counts["entity", entity].append(count)
        counts["id", legacy].append(count)
    return {
        entity: legacy
        for (entity, legacy), count in votes.items()
        if legacy and legacy == legacy.strip()
        if count >= 2 * max([1, *counts["entity", entity][1:], *counts["id", legacy][1:]])
    }


def _without_clashes(found: dict[str, str], today: dict[str, str], known: set[str]) -> Recovery:
    ids = {entity: id_ for entity, id_ in found.items() if today.get(entity, id_) != id_}
    # Where the ids were carried over, an id that Heiler knows counts for more than a name.
    if len(ids) < len(found) / 2:
        ids = {entity: id_ for entity, id_ in ids.items() if today[entity] not in known}
    while clashes := {id_ for e, id_ in today.items() if e not in ids} & set(ids.values()):
        ids = {entity: id_ for entity, id_ in ids.items() if id_ not in clashes}
    given = set((today | ids).values())
    return Recovery(ids, len(known & given), sorted(known - given))
