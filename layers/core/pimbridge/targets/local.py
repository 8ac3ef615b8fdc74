"""Run commands in this process, against the user's own database or a private one."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

import psycopg2
from psycopg2.extensions import parse_dsn

from pimbridge import jsonb, operators, schema, storage, units
from pimbridge.batches import Progress, quietly
from pimbridge.database import Database
from pimbridge.errors import UsageError, suggest
from pimbridge.targets import postgres
from pimbridge.targets.target import Target

HOME = Path(".pimbridge")
# Opened for the length of each command, such as a progress bar.
ProgressDisplay = Callable[[], AbstractContextManager[Progress]]
_PUBLISHING = ("generate", "republish")


def _no_display() -> AbstractContextManager[Progress]:
    return nullcontext(quietly)


class Local(Target):
    """It has one connection, so give each thread a Local of its own."""

    def __init__(
        self, db: Database, out: str | None = None, display: ProgressDisplay = _no_display
    ) -> None:
        self.db, self.display = db, display
        operators.set_operator(db, operators.local_name())
        self.out = out and (out.rstrip("/") if storage.is_s3(out) else str(Path(out).resolve()))

    def units(self) -> list[str]:
        return schema.list_units(self.db)

    def migrate(self, bu: str | None) -> list[str]:
        chosen = [self._named(bu)] if bu else self.units()
        return [schema.migrate(self.db, unit).unit for unit in chosen]

    def _named(self, bu: str) -> str:
        unit, known = units.code_for(bu, units.configured()), self.units()
        if unit not in known and unit != units.ALL:
            raise UsageError(
                f"Nothing is loaded for {bu}. "
                f"{suggest(unit, known) if known else 'Run pimbridge load first.'}"
            )
        return unit

    def _call(self, command: str, unit: str, arguments: bytes) -> bytes:
        from pimbridge.operations import commands  # load starts faster without these
        from pimbridge.operations.context import Context
        from pimbridge.runs.publish import Destination

        if command in _PUBLISHING and not self.out:
            raise UsageError("Say where the CSVs go with --out.")
        if command == "generate":  # an upgrade must not stop a scheduled run
            self.migrate(None if unit == units.ALL else unit)
        db = schema.use_current(self.db, unit)
        destination = Destination(self.out or "", f"{self.out}/{unit}", is_live_by_default=True)
        with self.display() as progress:
            context = Context(db, destination, progress)
            return jsonb.encode(commands.call(context, command, jsonb.decode(arguments)))


@contextmanager
def find_database(
    dsn: str | None, note: Callable[[str], None], *, create: bool = False
) -> Iterator[str]:
    """The given DSN or else that of the private database, which runs meanwhile."""
    if dsn:
        note(f"Database: {_without_secrets(dsn)}")
        yield dsn
    elif create or postgres.Server(HOME).exists():
        note(f"Database: ./{HOME}")
        with postgres.running(HOME) as private:
            yield private
    else:
        raise UsageError(
            f"There is no database in ./{HOME}. Run pimbridge load here first, or give --dsn "
            "or --stack."
        )


def _without_secrets(dsn: str) -> str:
    try:
        parts = parse_dsn(dsn)
    except psycopg2.ProgrammingError:
        raise UsageError("--dsn is not like postgresql://user@host/database.") from None
    return " ".join(
        f"{name}={parts[name]}" for name in ("service", "host", "port", "dbname") if name in parts
    )
