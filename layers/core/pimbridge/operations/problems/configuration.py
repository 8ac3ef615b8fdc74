"""Problems with a unit's configuration."""

from collections.abc import Iterator

from pimbridge.database import Database
from pimbridge.errors import ConfigError
from pimbridge.operations import recent
from pimbridge.operations.problems.problem import Problem, options


def find(db: Database) -> Iterator[Problem]:
    try:
        recent.config(db)
    except ConfigError as error:
        yield Problem(
            "broken-configuration",
            error,
            str(error),
            f"Fix the row, then: pimbridge config check {options(db)}",
        )
