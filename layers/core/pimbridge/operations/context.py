"""What a command is given."""

from typing import NamedTuple

from pimbridge.batches import Progress, quietly
from pimbridge.database import Database
from pimbridge.runs.publish import Destination


class Context(NamedTuple):
    db: Database  # using the unit's schema
    destination: Destination
    progress: Progress = quietly
    deadline: float | None = None  # the time.monotonic() after which no further file is started
