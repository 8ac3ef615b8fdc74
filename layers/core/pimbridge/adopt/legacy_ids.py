"""Recover Heiler's ids of attributes, structures and categories, which inRiver lacks.

Evidence is a Heiler line that is known to be about one of ours: it has the same name, or it is a
line of an item that has that value, structure or category. An id needs a clear majority.
"""

from collections import Counter, defaultdict
from typing import NamedTuple

from pimbridge.adopt.heiler_file import HeilerFile
from pimbridge.adopt.likeness import folded, name_likeness, one_to_one, sole_best
from pimbridge.adopt.pairing import CatalogRows, Pair, Pairing
from pimbridge.config import layout
from pimbridge.csvs.reader import Line
from pimbridge.heiler.rows import Row

MENTIONED_IN = {
    "attribute": layout.VALUE_FILES,
    "structure": (layout.ITEMS, layout.FLEX, layout.STRUCTURE_VALUES),
    "category": (layout.ITEMS, layout.FLEX),
}
_NAME_VOTES = 3  # an item has one

PairedLines = list[tuple[str, Line]]  # lines of one file, each with the inRiver id that it is about


class Recovery(NamedTuple):
    ids: dict[str, str]  # Heiler's by inRiver's, where the unit publishes another today
    matched: int
    unmatched: list[str]  # Heiler's ids that nothing in the catalog has


def _entity(subject: str, row: Row) -> str:
    if subject != "category":
        return row.attribute.id if subject == "attribute" else row.structure.id
    return (row.item.categories[0] if len(row.item.categories) == 1 else row.category).node_id


def recover(
    subject: str, theirs: HeilerFile, ours: CatalogRows, pairs: dict[str, list[Pair]]
) -> Recovery:
    """`theirs` defines the subject's ids. `pairs` has the paired lines of the files about items."""
    entities = [_entity(subject, row) for row in ours.rows]
    today = dict(zip(entities, ours.candidates.ids(f"{subject}_id", ours.rows), strict=True))
    headers = ours.candidates.names(ours.candidates.id(f"{subject}_id"))
    evidence = [_paired_lines(subject, pairs.get(name, [])) for name in MENTIONED_IN[subject]]
    # Today's ids are no evidence: Heiler may use the same numbers for other things.
    row_keys = {name: row_key for name, row_key in ours.row_keys.items() if name not in layout.IDS}
    found: dict[str, str] = {}
    known: set[str] = set()
    while True:  # each round tells apart the categories of one name under the parents found so far
        above = (found.get(row.parent.node_id) for row in ours.rows)
        row_keys["parent"] = [[folded(parent)] if parent else [] for parent in above]
        pairing = Pairing(theirs, CatalogRows(ours.candidates, ours.rows, row_keys))
        named = [(_entity(subject, row), line) for line, row in pairing.pairs]
        parents = [(row.parent.node_id, line) for line, row in pairing.pairs if row.parent.node_id]
        columns = _id_columns(pairing, named)
        mentions = {
            at: [_mentions(w, named, at, ids, w is parents) for w in (*evidence, parents)]
            for at, ids in columns.items()
        }
        ranks = {
            at: (
                sum(map(bool, mentions[at])),  # the id is the column that other lines refer to
                len(ids & set(today.values())) > len(ids) / 2,
                not any(" " in text for text in ids),
                name_likeness(theirs.header[at], headers),
            )
            for at, ids in columns.items()
        }
        if (column := sole_best(ranks)) is None:
            break
        votes = Counter([(entity, line[column]) for entity, line in named] * _NAME_VOTES)
        votes.update(vote for lines in mentions[column] for vote in lines)
        known, before, found = columns[column], len(found), _clear_winners(votes)
        if subject != "category" or len(found) <= before:
            break
    return _without_clashes(found, today, known)


def _paired_lines(subject: str, pairs: list[Pair]) -> PairedLines:
    """Each value counts once, since a common one such as 1 pairs the same wrong rows every time."""
    found = {
        (entity, row.value.text if subject == "attribute" else row.item.id): (entity, line)
        for line, row in pairs
        if (entity := _entity(subject, row))
    }
    return list(found.values())


def _id_columns(pairing: Pairing, named: PairedLines) -> dict[int, set[str]]:
    """The columns, other than names, that give each entity a text of its own; with those texts."""
    names = {a.column for a in pairing.key_columns if a.overlap > 0.3 and a.row_key != "parent"}
    return {
        at: {line[at] for line in pairing.theirs.lines} - {""}
        for at in set(range(len(pairing.theirs.header))) - names
        if sum(one_to_one((entity, line[at]) for entity, line in named).values())
        >= 0.9 * len(named)
    }


def _mentions(
    lines: PairedLines, named: PairedLines, id_column: int, ids: set[str], is_same_file: bool
) -> list[tuple[str, str]]:
    """Each entity with its id, if these lines have a column of these ids."""
    by_name = {entity: line[id_column] for entity, line in named}
    best, most = list[tuple[str, str]](), len(lines) / 2
    for at in range(len(lines[0][1]) if lines else 0):
        found = [(entity, line[at]) for entity, line in lines if line[at] in ids]
        # Other things may be numbered alike, but their numbers will not agree with the names.
        agreed = [by_name[entity] == id_ for entity, id_ in found if entity in by_name]
        is_possible = sum(agreed) >= len(agreed) / 2 and not (is_same_file and at == id_column)
        if is_possible and (fitting := sum(one_to_one(found).values())) > most:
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
