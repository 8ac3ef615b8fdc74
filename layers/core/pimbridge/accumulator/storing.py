"""Write a file's records into the history, or into quarantine."""

from typing import NamedTuple

from pimbridge import jsonb
from pimbridge.accumulator.ledger import File
from pimbridge.database import Database, int4
from pimbridge.inriver.names import PRODUCTS
from pimbridge.inriver.records import Record, Refusal
from pimbridge.queries import query

# In COPY's binary format.
_BOOLEAN = {False: b"\0", True: b"\1"}
_JSONB_VERSION = b"\1"


class KnownLine(NamedTuple):
    """What a line of an earlier snapshot was read as."""

    place: int  # in the list that was looked up
    entity_id: str
    digest: str
    size: int
    is_deletion: bool
    is_whole: bool

    def record(self, line: int) -> Record:
        facts = (bytes.fromhex(self.digest), self.size, self.is_deletion, self.is_whole)
        return Record(line, PRODUCTS, self.entity_id, *facts)


@query
def list_known_lines(db: Database, digests: str) -> list[KnownLine]: ...


@query
def list_stored_bodies(db: Database, digests: str) -> list[int]:
    """The places, in the array, of the digests whose bodies are stored."""


@query
def add_item_pairs(db: Database, pairs: str) -> None: ...


@query
def commit_without_waiting(db: Database) -> None:
    """A later commit that does wait, on any connection, makes this one's durable too."""


@query
def get_file_fingerprint(db: Database, file_id: int) -> str:
    """A value that changes if the file's stored records do."""


@query
def forget_file(db: Database, file_id: int) -> None: ...


def known_lines(db: Database, digests: list[bytes]) -> dict[int, KnownLine]:
    return {known.place: known for known in list_known_lines(db, _array(digests))}


def add_known_lines(db: Database, lines: dict[bytes, Record]) -> None:
    db.copy_in("copy_known_lines", [(digest, *_facts(record)) for digest, record in lines.items()])


def add_records(db: Database, file: File, records: list[Record], first_position: int) -> None:
    """Their bodies must be stored first."""
    source = (file.binary_stamp, int4(file.id))
    rows = [
        (*source, int4(position), int4(record.line), record.table.encode(), *_facts(record))
        for position, record in enumerate(records, first_position)
    ]
    db.copy_in("copy_records", rows)


def quarantine(db: Database, file: File, refusals: list[Refusal]) -> None:
    source = (int4(file.id), file.key.encode())
    rows = [
        (*source, int4(line), (entity_id or "").encode(), reason.encode(), body)
        for line, entity_id, body, reason in refusals
    ]
    db.copy_in("copy_quarantine", rows)


def add_bodies(db: Database, records: list[Record]) -> None:
    """This needs no transaction. A body or a pair means nothing until a record refers to it."""
    given = list({record.digest: record for record in records if record.body}.values())
    stored = set(list_stored_bodies(db, _array([r.digest for r in given]))) if given else set()
    new = [record for place, record in enumerate(given) if place not in stored]
    # The pairs go first, since only a new body adds them.
    if pairs := [(item_id, record.entity_id) for record in new for item_id in record.item_ids]:
        add_item_pairs(db, jsonb.dumps(pairs))
    db.copy_in("copy_bodies", [(r.digest, _JSONB_VERSION + r.body) for r in new if r.body])


def _facts(record: Record) -> tuple[bytes, ...]:
    """The columns that records and known_lines share."""
    flags = (_BOOLEAN[record.is_deletion], _BOOLEAN[record.is_whole])
    return (record.entity_id.encode(), record.digest, int4(record.size), *flags)


def _array(digests: list[bytes]) -> str:
    """An array as one literal, which is much quicker to send and parse than a list of them."""
    return "{" + ",".join(digest.hex() for digest in digests) + "}"
