"""Run the dbt project of sql/warehouse in this process, with a connection's login."""

import logging
import multiprocessing
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.util import find_spec
from multiprocessing.context import BaseContext
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pimbridge.batches import Progress, quietly
from pimbridge.database import SQL, Database
from pimbridge.errors import PimbridgeError, UsageError

PROJECT = (SQL / "warehouse").resolve()

# libpq's variable for each part of a login that dbt must share.
_LOGIN = {"dbname": "PGDATABASE", "channel_binding": "PGCHANNELBINDING"} | {
    name: f"PG{name.upper()}"
    for name in ("hostaddr", "user", "sslmode", "sslrootcert", "sslcert", "sslkey", "sslcrl")
}
# As for our own sessions: one whose process was killed must not keep its locks for long.
_SETTINGS = (
    "timezone=UTC jit=off random_page_cost=1.1 work_mem=64MB maintenance_work_mem=128MB "
    "lock_timeout=10min idle_in_transaction_session_timeout=5min tcp_keepalives_idle=30"
)


def require() -> None:
    if not find_spec("dbt") or not find_spec("dbt.adapters.postgres"):
        raise UsageError("The warehouse needs dbt. Install pimbridge[warehouse], which has it.")


def invoke(db: Database, *arguments: str, progress: Progress = quietly) -> list[Any]:
    """dbt's result for each model, snapshot or test. If any failed, this raises instead."""

    def show(event: Any) -> None:
        if event.info.name == "LogStartLine":
            progress(f"dbt: {event.data.node_info.node_name}", event.data.index, event.data.total)

    with _environment(_variables(db)):
        outcome = _runner()(callbacks=[show]).invoke(list(arguments))
    if outcome.exception:
        raise PimbridgeError(f"dbt could not run: {outcome.exception}")
    results = list(getattr(outcome.result, "results", ()))
    if not outcome.success:
        failed = [result for result in results if result.status in ("error", "fail")]
        lines = "".join(f"\n{result.node.name}: {result.message}" for result in failed[:10])
        raise PimbridgeError(f"dbt {arguments[0]} failed.{lines}")
    return results


def target_folder(db: Database) -> Path:
    """Where dbt keeps what it has parsed, which the next build in this process uses again."""
    return Path(_scratch().name) / db.unit


@cache
def _scratch() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="pimbridge-dbt-")


@cache
def _runner() -> Any:
    try:
        multiprocessing.Lock()
    except OSError:
        # Lambda has no semaphores. dbt asks for multiprocessing's locks, but runs only threads.
        for name in ("Lock", "RLock"):
            setattr(BaseContext, name, staticmethod(getattr(threading, name)))
    handlers = logging.root.handlers.copy()
    from dbt.cli.main import dbtRunner

    logging.root.handlers = handlers  # the import adds one, which would repeat each of our lines
    return dbtRunner


def _variables(db: Database) -> dict[str, str]:
    info = db.connection.info
    login = info.dsn_parameters
    options = " ".join(f"-c {setting}" for setting in _SETTINGS.split())
    return {variable: login[name] for name, variable in _LOGIN.items() if login.get(name)} | {
        "PGHOST": info.host,
        "PGPORT": str(info.port),
        "PGOPTIONS": f"{info.options} {options}",
        "PIMBRIDGE_UNIT": db.unit,
        "DBT_ENV_SECRET_PASSWORD": info.password or "",
        "DBT_PROJECT_DIR": str(PROJECT),
        "DBT_PROFILES_DIR": str(PROJECT),
        "DBT_TARGET": "unit",
        "DBT_TARGET_PATH": str(target_folder(db)),
        "DBT_LOG_PATH": str(target_folder(db)),
        "DBT_LOG_LEVEL": "none",
        "DBT_LOG_LEVEL_FILE": "none",
        "DBT_USE_COLORS": "false",
        "DBT_STATIC_PARSER": "false",  # its threads would hang it in a process forked from this one
        "DBT_SEND_ANONYMOUS_USAGE_STATS": "false",
    }


@contextmanager
def _environment(variables: dict[str, str]) -> Iterator[None]:
    before = os.environ.copy()
    os.environ.update(variables)
    try:
        yield
    finally:
        for name in variables.keys() - before.keys():
            del os.environ[name]
        os.environ.update(before)
