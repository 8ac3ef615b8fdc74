"""Where commands run: in this process against a database, or in a deployment's admin function."""

import inspect
import uuid
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

import msgspec
import psycopg2
from psycopg2.extensions import parse_dsn

from pimbridge import database, jsonb, operators, schema, storage, units
from pimbridge.cli import terminal
from pimbridge.database import Database
from pimbridge.errors import PimbridgeError, UsageError, suggest
from pimbridge.operations import commands
from pimbridge.operations.context import Context
from pimbridge.runs.publish import Destination
from pimbridge.targets import postgres

P = ParamSpec("P")
T = TypeVar("T")
HOME = Path(".pimbridge")


class Target(ABC):
    @abstractmethod
    def units(self) -> list[str]: ...

    @abstractmethod
    def call(self, command: str, unit: str, /, **arguments: object) -> Any: ...

    def run(
        self,
        command: Callable[Concatenate[Context, P], T],
        unit: str,
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Run one of the functions that operations/commands.py lists, and give its typed result."""
        name = next(name for name, listed in commands.COMMANDS.items() if listed is command)
        signature = inspect.signature(command)
        _, *arguments = signature.bind(None, *args, **kwargs).arguments.items()
        result = self.call(name, unit, **msgspec.to_builtins(dict(arguments)))
        return cast(T, msgspec.convert(result, signature.return_annotation))

    @contextmanager
    def reachable(self, folder: str) -> Iterator[str]:
        """A folder of the operator's, at a place where commands can read it."""
        yield folder

    def unit(self, bu: str | None) -> str:
        """The unit that --bu names. It can be left out where there is only one."""
        known = self.units()
        if bu is None and len(known) != 1:
            raise UsageError(
                f"Say which unit with --bu: {', '.join(known) or 'none is loaded yet'}."
            )
        return known[0] if bu is None else self._named(bu)

    @abstractmethod
    def _named(self, bu: str) -> str: ...


class Local(Target):
    def __init__(self, db: Database, out: str | None) -> None:
        self.db = db
        self.out = out and (out.rstrip("/") if storage.is_s3(out) else str(Path(out).resolve()))

    def units(self) -> list[str]:
        return schema.existing_units(self.db)

    def _named(self, bu: str) -> str:
        unit, known = units.code_for(bu, units.configured()), self.units()
        if unit not in known and unit != units.ALL:
            raise UsageError(
                f"Nothing is loaded for {bu}. "
                f"{suggest(unit, known) if known else 'Run pimbridge load first.'}"
            )
        return unit

    def call(self, command: str, unit: str, /, **arguments: object) -> Any:
        if command in ("generate", "republish") and not self.out:
            raise UsageError("Say where the CSVs go with --out.")
        destination = Destination(self.out or "", f"{self.out}/{unit}", is_live_by_default=True)
        operators.set_operator(self.db, operators.local_name())
        with terminal.progress() as progress:
            return commands.call(
                Context(schema.migrate(self.db, unit), destination, progress), command, arguments
            )


class Deployed(Target):
    def __init__(self, name: str) -> None:
        import boto3
        from botocore.config import Config

        self.name = name
        # By default a call of over a minute is sent again, and would run twice.
        once = Config(read_timeout=910, tcp_keepalive=True, retries={"total_max_attempts": 1})
        self._lambda = boto3.client("lambda", config=once)
        try:
            description = self.call("describe", "")
        except self._lambda.exceptions.ResourceNotFoundException:
            raise UsageError(
                f"This account has no deployment {name} in {self._lambda.meta.region_name}. "
                "--stack takes the name in cdk.json."
            ) from None
        self._units = msgspec.convert(description["units"], units.Units)
        self._output = description["output"]

    def units(self) -> list[str]:
        return list(self._units)

    def _named(self, bu: str) -> str:
        return units.named(bu, self._units)

    def call(self, command: str, unit: str, /, **arguments: object) -> Any:
        payload = {"command": command, "business_unit": unit, "arguments": arguments}
        payload["operator"] = operators.local_name()
        answer = self._lambda.invoke(
            FunctionName=f"{self.name}-admin", Payload=jsonb.encode(payload)
        )
        result = jsonb.decode(answer["Payload"].read())
        if "FunctionError" in answer:
            kind = UsageError if result.get("errorType") == "UsageError" else PimbridgeError
            raise kind(result.get("errorMessage", "The admin function failed. See its log."))
        return result

    @contextmanager
    def reachable(self, folder: str) -> Iterator[str]:
        staged = f"{self._output}/staging/{uuid.uuid4().hex}"
        try:
            for name in storage.names(folder):
                storage.copy(f"{folder}/{name}", f"{staged}/{name}")
            yield staged
        finally:
            storage.delete_folder(staged)


@contextmanager
def local(dsn: str | None, out: str | None = None, *, create: bool = False) -> Iterator[Local]:
    with ExitStack() as stack:
        if dsn:
            terminal.note(f"Database: {_without_secrets(dsn)}")
        elif create or postgres.Server(HOME).exists():
            terminal.note(f"Database: ./{HOME}")
            dsn = stack.enter_context(postgres.running(HOME))
        else:
            raise UsageError(
                f"There is no database in ./{HOME}. Run pimbridge load here first, or give --dsn "
                "or --stack."
            )
        yield Local(stack.enter_context(database.connect(dsn)), out)


@contextmanager
def select(dsn: str | None, stack: str | None, out: str | None) -> Iterator[Target]:
    if not stack:
        with local(dsn, out) as target:
            yield target
    elif out:
        raise UsageError("A deployment publishes to its own folders. Leave out --out or --stack.")
    else:
        terminal.note(f"Deployment: {stack}")
        yield Deployed(stack)


def _without_secrets(dsn: str) -> str:
    try:
        parts = parse_dsn(dsn)
    except psycopg2.ProgrammingError:
        raise UsageError("--dsn is not like postgresql://user@host/database.") from None
    return " ".join(
        f"{name}={parts[name]}" for name in ("service", "host", "port", "dbname") if name in parts
    )
