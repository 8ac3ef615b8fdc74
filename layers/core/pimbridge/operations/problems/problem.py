"""A problem, and the parts of the command that fixes it."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from pimbridge.command_lines import exclude_command as exclude_command
from pimbridge.command_lines import options as options

GRACE = timedelta(minutes=45)  # three sweeps, after which unfinished work is worth an alert
SILENCE = timedelta(hours=26)  # after which a daily file or run is overdue


class Problem(NamedTuple):
    kind: str  # its heading in docs/runbook.md
    instance: object  # tells problems of a kind apart: a new one alerts at once, an old one daily
    message: str
    next_step: str
    is_alert: bool = True
    report: str | None = None


def age_of(moment: datetime) -> timedelta:
    return datetime.now(UTC) - moment
