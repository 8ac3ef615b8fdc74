"""The commands that repair a unit's catalog: replay, exclude and prune."""

from collections.abc import Sequence

from pimbridge.accumulator import exclusions
from pimbridge.accumulator.exclusions import Effect
from pimbridge.accumulator.replay import Replayed, replay_files
from pimbridge.operations.context import Context

__all__ = ["Effect", "Replayed", "exclude", "prune", "replay"]


def replay(context: Context, from_event: int | None = None) -> Replayed:
    return replay_files(context.db, from_event, context.progress, context.deadline)


def exclude(
    context: Context,
    file: str,
    version: str | None = None,
    entities: Sequence[str] = (),
    undo: bool = False,
    apply: bool = False,
) -> Effect:
    return exclusions.exclude(context.db, file, version, list(entities), undo=undo, apply=apply)


def prune(
    context: Context, snapshot: str | None = None, undo: bool = False, apply: bool = False
) -> Effect:
    return exclusions.prune(context.db, snapshot, undo=undo, apply=apply)
