"""Problems that keep a listing from deleting categories or attributes."""

from collections.abc import Iterator
from datetime import datetime
from shlex import quote

from msgspec import Struct

from pimbridge.accumulator.exclusions import ALL_VERSIONS
from pimbridge.database import Database
from pimbridge.operations.problems.problem import GRACE, Problem, age_of, exclude_command, options
from pimbridge.queries import query
from pimbridge.text import counted


class IncompleteListing(Struct):
    id: int
    key: str
    kept: int  # live entities that only its earlier deliveries have


class PartLeftBehind(Struct):
    id: int
    key: str
    sent_at: datetime
    kept: int  # live entities whose latest record came in this part
    sibling: str
    sibling_seen_at: datetime


@query
def list_incomplete_listings(db: Database) -> list[IncompleteListing]: ...


@query
def list_parts_left_behind(db: Database) -> list[PartLeftBehind]: ...


def find(db: Database) -> Iterator[Problem]:
    for listing in list_incomplete_listings(db):
        message = f"{listing.key} has a rejected line, so it deletes nothing that it lacks."
        yield Problem(
            "incomplete-listing",
            listing.id,
            f"{message} That keeps {_entities(listing.kept)} live." if listing.kept else message,
            "Have it sent again without that line's fault. To see the line: "
            f"pimbridge quarantine {quote(listing.key)} {options(db)}",
            is_alert=listing.kept > 0,
        )
    for part in list_parts_left_behind(db):
        yield Problem(
            "left-behind-part",
            part.id,
            f"{part.key} was last sent on {part.sent_at:%F}, and {part.sibling} has been sent "
            f"since. The old part keeps {_entities(part.kept)} live.",
            f"If inRiver no longer sends that part: {exclude_command(db, part.key, ALL_VERSIONS)}",
            is_alert=age_of(part.sibling_seen_at) > GRACE,  # it may be about to arrive
        )


def _entities(count: int) -> str:
    return counted(count, "category or attribute", "categories or attributes")
