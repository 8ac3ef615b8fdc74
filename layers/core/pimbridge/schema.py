"""Create and migrate the units' schemas, and the roles that use them."""

from psycopg2 import extensions, sql

from pimbridge import operators
from pimbridge.accumulator import upgrade
from pimbridge.database import SQL, Database, schema_name
from pimbridge.errors import PimbridgeError, UsageError
from pimbridge.queries import query


@query
def list_units(db: Database) -> list[str]: ...


@query
def show_encoding(db: Database) -> str: ...


@query
def create_schema(db: Database, table: str) -> None: ...


@query
def list_migrations(db: Database) -> list[str]: ...


@query
def record_migration(db: Database, name: str) -> None: ...


@query
def has_role(db: Database, role: str) -> bool: ...


def existing_units(db: Database) -> list[str]:
    return list_units(db)


def use_current(db: Database, unit: str) -> Database:
    """Start using a unit's schema, which must be of this version. This never writes."""
    if _pending(db.use(unit)):
        state = "is from an earlier version" if unit in list_units(db) else "does not exist yet"
        raise PimbridgeError(
            f"The schema of {unit} {state}. Run this, with the same --dsn or --stack if any: "
            f"pimbridge migrate --bu {unit}"
        )
    return db


def migrate(db: Database, unit: str) -> Database:
    """Bring a unit's schema up to date, creating it if need be, and start using it."""
    if not _pending(db.use(unit)):
        return db
    with db.lock("migrate"), db.transaction():
        operators.set_operator(db, operators.MIGRATION, for_transaction=True)
        pending, is_new = _pending(db), unit not in list_units(db)
        if is_new:
            if (encoding := show_encoding(db)) != "UTF8":
                raise UsageError(f"The database's encoding is {encoding}. Use a UTF8 database.")
            create_schema(db, schema_name(unit))
        for name in pending:
            db.script((SQL / "migrations" / f"{name}.sql").read_text("utf-8"))
            record_migration(db, name)
        # An upgrade adds the settings that are new, and leaves the columns alone.
        for path in sorted((SQL / "defaults").glob("*.sql" if is_new else "settings*.sql")):
            db.script(path.read_text("utf-8"))
        if upgrade.MIGRATION in pending and not is_new:
            upgrade.apply_file_rules(db)
    return db


def _pending(db: Database) -> list[str]:
    """The migrations that the unit's schema lacks, in order."""
    known = {path.stem for path in (SQL / "migrations").glob("*.sql")}
    applied = set(list_migrations(db)) if db.unit in list_units(db) else set()
    if newer := applied - known:
        raise PimbridgeError(
            f"{schema_name(db.unit)} has migration {max(newer)}, which this version of "
            "pimbridge lacks. Upgrade pimbridge."
        )
    return sorted(known - applied)


def set_login(db: Database, role: str, password: str) -> None:
    """Create a role if need be. Only the password's hash is sent, so no log can show it."""
    verb = "ALTER" if has_role(db, role) else "CREATE"
    hashed = extensions.encrypt_password(password, role, db.connection, "scram-sha-256")
    statement = sql.SQL(verb + " ROLE {} LOGIN PASSWORD {}")
    db.script(statement.format(sql.Identifier(role), sql.Literal(hashed)))


def grant(db: Database) -> None:
    """Give the loader's and the generator's roles what they need in this unit's schema."""
    grants = sql.SQL((SQL / "grants.sql").read_text("utf-8"))
    db.script(grants.format(schema=sql.Identifier(schema_name(db.unit))))
