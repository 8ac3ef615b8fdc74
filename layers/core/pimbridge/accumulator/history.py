"""Every record as delivered: storing a file's, and reading an entity's back in export order."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from pimbridge.accumulator.ledger import File
from pimbridge.batches import batched
from pimbridge.database import Database, int4
from pimbridge.inriver.merge import items_of
from pimbridge.inriver.names import PRODUCTS, TABLES
from pimbridge.inriver.records import Record, Refusal
from pimbridge.jsonb import Json
from pimbridge.queries import query

UNLISTED = "unlisted"  # stands for the digest of the deletion that a listing implies

# Entity ids by table. The inner dicts are sets that keep their order, which is that of the disk.
Entities = dict[str, dict[str, None]]


class Step(NamedTuple):
    digest: str
    size: int
    file_id: int
    line: int | None
    is_deletion: bool
    is_whole: bool
    replaces: bool
    is_pruned: bool  # it precedes a snapshot that was declared complete


@query
def add_item_pairs(db: Database, item_ids: list[str], product_ids: list[str]) -> None: ...


def no_entities() -> Entities:
    return {table: {} for table in TABLES}


def store(db: Database, file: File, records: list[Record], first_position: int) -> None:
    bodies = list({record.digest: record for record in records}.items())
    unknown = db.column("list_unknown_digests", digests=[digest.hex() for digest, _ in bodies])
    # The binary form of JSONB is a format version, then the text.
    db.copy_in("copy_bodies", ((bodies[at][0], b"\1" + bodies[at][1].body) for at in unknown))
    new = [bodies[at][1] for at in unknown]
    if item_ids := [item_id for record in new for item_id in record.item_ids]:
        add_item_pairs(db, item_ids, [record.entity_id for record in new for _ in record.item_ids])
    file_id, flag = int4(file.id), (b"\0", b"\1")
    rows = (
        (
            *(file.binary_stamp, file_id, int4(position), int4(r.line), int4(len(r.body))),
            *(r.digest, flag[r.is_deletion], flag[r.is_whole]),
            *(r.table.encode(), r.entity_id.encode()),
        )
        for position, r in enumerate(records, first_position)
    )
    db.copy_in("copy_records", rows)


def quarantine(db: Database, file: File, refusals: list[Refusal]) -> None:
    source = (int4(file.id), file.key.encode())
    rows = (
        (*source, int4(r.line), (r.entity_id or "").encode(), r.reason.encode(), r.body)
        for r in refusals
    )
    db.copy_in("copy_quarantine", rows)


def add_entities(db: Database, entities: Entities, query: str, file_ids: Iterable[int]) -> None:
    for table, entity_id in db.run(query, ids=list(file_ids)):
        entities[table][entity_id] = None


def affected_by(db: Database, file_ids: list[int]) -> Entities:
    """The entities that change, or may, when these files start or stop counting."""
    entities = no_entities()
    add_entities(db, entities, "list_file_entities", file_ids)
    add_entities(db, entities, "list_entities_listed_before", file_ids)
    return entities


def steps(
    db: Database, table: str, ids: list[str], *, everything: bool = False
) -> dict[str, list[Step]]:
    """The records that make each entity what it is or, with `everything`, its whole life."""
    chains: dict[str, list[Step]] = defaultdict(list)
    rows = db.run("list_steps", entity_type=table, ids=ids, everything=everything)
    for entity_id, unlisted_by, *columns in rows:
        chain, step = chains[entity_id], Step._make(columns)
        if step.replaces and not step.is_deletion and not everything:
            chain.clear()
        chain.append(step)
        if unlisted_by:
            chain.append(Step(UNLISTED, 0, unlisted_by, None, True, False, False, False))
    return chains


def bodies(db: Database, wanted: Iterable[Step]) -> dict[str, Json]:
    """The records themselves, by digest."""
    digests = list({step.digest for step in wanted} - {UNLISTED})
    found = dict(db.rows("get_bodies", digests=digests)) if digests else {}
    return found | {UNLISTED: {"Deleted": True}}


def last_to_name(db: Database, rivals: dict[str, list[str]]) -> dict[str, str]:
    """For each item, which of its rival products named it last."""
    named: dict[str, tuple[str, int, str]] = {}
    products = sorted({product for listed in rivals.values() for product in listed})
    for some in batched(products, 100):
        chains = steps(db, PRODUCTS, some)
        every = [step for chain in chains.values() for step in chain]
        records = bodies(db, every)
        orders = dict(db.rows("get_export_orders", ids=[step.file_id for step in every]))
        for product, chain in chains.items():
            for step in chain:
                place = (orders[step.file_id], step.line or 0, product)
                for item in items_of(records[step.digest]):
                    if product in rivals.get(item, ()):
                        named[item] = max(named.get(item, place), place)
    return {
        item: named[item][2] if item in named else listed[-1] for item, listed in rivals.items()
    }
