"""The deployed database: logging in to it, and setting it up."""

from contextlib import AbstractContextManager

from pimbridge import database, jsonb, schema, storage, units
from pimbridge.aws import warehouse
from pimbridge.aws.deployment import setting
from pimbridge.database import Database


def _login(secret_arn: str) -> tuple[str, str]:
    answer = storage.client("secretsmanager").get_secret_value(SecretId=secret_arn)
    secret = jsonb.decode(answer["SecretString"])
    return secret["username"], secret["password"]


def connect() -> AbstractContextManager[Database]:
    """Read the secret and connect anew for each invocation, so that neither can go stale.

    The host, the database and TLS come from libpq's own environment variables.
    """
    user, password = _login(setting("DB_SECRET_ARN"))
    return database.connect(user=user, password=password)


def set_up(db: Database) -> list[str]:
    """Create the functions' roles, and migrate every unit's schema."""
    for secret_arn in (*setting("ROLE_SECRET_ARNS").split(","), *warehouse.secret_arns()):
        schema.set_login(db, *_login(secret_arn))
    for unit in units.configured():
        schema.grant(schema.migrate(db, unit))
        warehouse.set_up(db)
    return list(units.configured())
