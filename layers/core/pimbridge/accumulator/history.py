"""Read entities' records back from the history, in export order."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from pimbridge.database import Database
from pimbridge.inriver.names import TABLES
from pimbridge.jsonb import Json
from pimbridge.queries import query

UNLISTED = "unlisted"  # stands for the digest of the deletion that a listing implies

# Entity ids by table. The inner dicts are sets that keep their order, which is that of the disk.
Entities = dict[str, dict[str, None]]


class Step(NamedTuple):
    """One record of one entity, without its body."""

    digest: str
    size: int
    file_id: int
    line: int | None
    is_deletion: bool
    is_whole: bool
    replaces: bool
    is_pruned: bool  # it precedes a snapshot that was declared complete


@query
def list_file_entities(db: Database, file_ids: list[int]) -> list[tuple[str, str]]: ...


@query
def list_entities_listed_before(db: Database, file_ids: list[int]) -> list[tuple[str, str]]: ...


@query
def list_steps(
    db: Database,
    entity_type: str,
    ids: list[str],
    everything: bool,
    skip_repeats: bool,
    from_file: int | None,
) -> list[tuple[str, int | None, str, int, int, int, bool, bool, bool, bool]]:
    """The entity's id, the listing that dropped it after this step, and the members of Step."""


@query
def get_bodies(db: Database, digests: list[str]) -> list[tuple[str, Json]]: ...


def no_entities() -> Entities:
    return {table: {} for table in TABLES}


def by_table(pairs: list[tuple[str, str]]) -> Entities:
    entities = no_entities()
    for table, entity_id in pairs:
        entities[table][entity_id] = None
    return entities


def union(first: Entities, second: Entities) -> Entities:
    return {table: first[table] | second[table] for table in TABLES}


def affected_by(db: Database, file_ids: list[int]) -> Entities:
    """The entities that change, or may, when these files start or stop counting."""
    return by_table(list_file_entities(db, file_ids) + list_entities_listed_before(db, file_ids))


def steps(
    db: Database,
    table: str,
    ids: list[str],
    *,
    everything: bool = False,
    skip_repeats: bool = False,
    from_file: int | None = None,
) -> dict[str, list[Step]]:
    """The records that make each entity what it is.

    `everything` adds those that a later record replaced. `from_file` leaves out earlier files'.
    `skip_repeats` keeps only the first and last of a record that snapshots repeat.
    """
    chains: dict[str, list[Step]] = defaultdict(list)
    for row in list_steps(db, table, ids, everything, skip_repeats, from_file) if ids else ():
        chain, unlisted_by, step = chains[row[0]], row[1], Step._make(row[2:])
        if step.replaces and not step.is_deletion and not everything:
            chain.clear()
        chain.append(step)
        if unlisted_by:
            chain.append(Step(UNLISTED, 0, unlisted_by, None, True, False, False, False))
    return chains


def bodies(db: Database, wanted: Iterable[Step]) -> dict[str, Json]:
    """The records themselves, by digest."""
    digests = list({step.digest for step in wanted} - {UNLISTED})
    found = dict(get_bodies(db, digests)) if digests else {}
    return found | {UNLISTED: {"Deleted": True}}
