"""A warehouse whose last build failed, or that has not been built for too long."""

import os
from datetime import timedelta

from pimbridge.database import Database
from pimbridge.operations.problems.problem import Problem, age_of, options
from pimbridge.operations.warehouse import get_warehouse_state

STALE = timedelta(hours=3)


def find(db: Database) -> list[Problem]:
    if not (state := get_warehouse_state(db)):
        return []
    command = f"pimbridge warehouse build {options(db)}"
    if state.error:
        message = f"The warehouse's last build failed. The feed is not affected. {state.error}"
        return [Problem("warehouse-failed", state.built_at, message, command)]
    since = state.built_at or state.enabled_at
    is_built_hourly = "PIMBRIDGE_NAME" in os.environ
    if is_built_hourly and age_of(since) > STALE:
        message = f"The warehouse has not been built since {since:%F %H:%M} UTC."
        return [Problem("warehouse-stale", since, message, command)]
    return []
