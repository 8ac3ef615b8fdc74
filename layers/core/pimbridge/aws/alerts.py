"""Announce a unit's problems: each new one at once, and one that lasts daily."""

from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import quote

from pimbridge import storage
from pimbridge.aws import topic
from pimbridge.aws.telemetry import logger
from pimbridge.database import Database
from pimbridge.queries import query


@query
def claim_alert(db: Database, problem: str) -> bool: ...


def announce(db: Database) -> None:
    from pimbridge.operations import problems  # an ordinary load never gets here

    for problem in problems.find(db):
        with db.transaction():  # if SNS fails, the claim is undone and the next sweep sends it
            if problem.is_alert and claim_alert(db, f"{problem.kind} {problem.instance}"[:500]):
                lines = [problem.message, f"Next: {problem.next_step}"]
                if problem.report:
                    bucket, key = storage.split(problem.report)
                    lines.append(
                        f"Report: https://console.aws.amazon.com/s3/object/{bucket}?prefix={quote(key)}"
                    )
                topic.publish(
                    f"{db.unit}: {problem.kind}", [*lines, f"See docs/runbook.md#{problem.kind}"]
                )


@contextmanager
def afterwards(db: Database) -> Iterator[None]:
    """Send the alerts however the work ends. A failure to send them must not cause a retry."""
    try:
        yield
    finally:
        try:
            announce(db)
        except Exception:
            logger.exception("Could not send the alerts. The next sweep will.")
