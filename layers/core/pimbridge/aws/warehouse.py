"""A deployment's warehouse: setting up its roles, and asking its function for a build."""

import os

from psycopg2 import sql

from pimbridge import jsonb, storage
from pimbridge.aws.admin_api import Request
from pimbridge.aws.deployment import setting
from pimbridge.aws.telemetry import logger
from pimbridge.database import SQL, Database, schema_name
from pimbridge.queries import query
from pimbridge.units import ALL


@query
def enable_warehouse(db: Database, is_enabled: bool) -> None: ...


def is_deployed() -> bool:
    return "PIMBRIDGE_WAREHOUSE_FUNCTION" in os.environ


def secret_arns() -> list[str]:
    """The logins of the warehouse's function and of the analysts, if there is a warehouse."""
    return os.environ.get("PIMBRIDGE_WAREHOUSE_SECRET_ARNS", "").split()


def set_up(db: Database) -> None:
    """Give the unit a warehouse if the deployment has one. Otherwise its runs stop recording."""
    is_enabled = is_deployed() and db.unit != ALL
    enable_warehouse(db, is_enabled)
    if is_enabled:
        names = {name: f"{name}_{db.unit}" for name in ("silver", "gold", "warehouse")}
        names["schema"] = schema_name(db.unit)
        grants = sql.SQL((SQL / "grants_warehouse.sql").read_text("utf-8"))
        db.script(grants.format(**{key: sql.Identifier(name) for key, name in names.items()}))


def request_build(unit: str) -> None:
    """Start a build without waiting for it. The feed must not fail if that does."""
    if is_deployed() and unit != ALL:
        try:
            storage.client("lambda").invoke(
                FunctionName=setting("WAREHOUSE_FUNCTION"),
                InvocationType="Event",
                Payload=jsonb.encode(Request("warehouse_build", unit)),
            )
        except Exception:
            logger.exception("Could not start a warehouse build. The hourly one will catch up.")
