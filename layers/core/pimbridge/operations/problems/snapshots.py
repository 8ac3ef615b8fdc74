"""Problems that the newest snapshot shows."""

from collections.abc import Iterator
from datetime import datetime

from msgspec import Struct

from pimbridge.accumulator import ledger, snapshots
from pimbridge.database import Database
from pimbridge.operations.problems.problem import GRACE, Problem, age_of, options
from pimbridge.queries import query
from pimbridge.text import counted


class SnapshotEffect(Struct):
    loaded_at: datetime | None
    attributes_dropped: int
    items_dropped: int
    follows_deltas: bool
    absent: int  # live products that it lacks


@query
def describe_snapshot(db: Database, stamp: datetime) -> SnapshotEffect: ...


def find(db: Database) -> Iterator[Problem]:
    if not (snapshot := snapshots.inspect(db)):
        return
    effect, subject = describe_snapshot(db, snapshot.stamp), f"The snapshot of {snapshot.stamp}"
    # Until then, more parts may be on their way.
    is_overdue = effect.loaded_at is not None and age_of(effect.loaded_at) > GRACE
    if snapshot.unloaded:
        yield Problem(
            "partial-snapshot",
            snapshot.stamp,
            f"{subject} is partly loaded, which holds every run: "
            f"{', '.join(snapshot.unloaded[:5])}.",
            "Have the part sent again.",
            is_alert=is_overdue,
        )
    elif effect.absent:
        yield Problem(
            "absent-products",
            snapshot.stamp,
            f"{subject} lacks {counted(effect.absent, 'live product')}.",
            f"If that snapshot is complete: pimbridge prune {options(db)}",
            is_alert=is_overdue,
        )
    has_dropped = effect.attributes_dropped or effect.items_dropped
    if has_dropped and effect.follows_deltas and ledger.get_unit_state(db).delta_mode == "patch":
        yield Problem(
            "whole-entity-deltas",
            snapshot.stamp,
            f"{subject} dropped what no delta had removed: "
            f"{counted(effect.attributes_dropped, 'value')} and "
            f"{counted(effect.items_dropped, 'item')}.",
            "If inRiver's deltas carry whole entities, set delta_mode to replace.",
            is_alert=False,
        )
