"""Read again the files that are marked for replay."""

import msgspec

from pimbridge.accumulator import catalog, ledger
from pimbridge.accumulator.load import load_all
from pimbridge.batches import Progress
from pimbridge.database import Database
from pimbridge.queries import query

_ERRORS_SHOWN = 100


class Replayed(msgspec.Struct):
    loaded: int
    errors: list[str]
    remaining: int  # files that the deadline left for the sweep


@query
def mark_for_replay(db: Database, id: int) -> None: ...


def replay_files(
    db: Database, from_event: int | None, progress: Progress, deadline: float | None
) -> Replayed:
    """Mark an event and all after it, if one is given. Files that wait are loaded too."""
    if from_event is not None:
        mark_for_replay(db, from_event)
    catalog.adopt_settings(db)
    file_ids = ledger.to_load_by_command(db)
    outcomes = list(load_all(db, file_ids, progress, deadline))
    errors = [f"{o.key}: {o.error}" for o in outcomes if o.result in ("failed", "waiting")]
    return Replayed(
        loaded=sum(outcome.result == "loaded" for outcome in outcomes),
        errors=errors[:_ERRORS_SHOWN],
        remaining=len(file_ids) - len(outcomes),
    )
