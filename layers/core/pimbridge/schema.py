"""Create and migrate the units' schemas."""

from psycopg2 import extensions, sql

from pimbridge import operators
from pimbridge.database import SQL, Database, schema_name
from pimbridge.errors import PimbridgeError, UsageError


def existing_units(db: Database) -> list[str]:
    return db.column("list_units")


def migrate(db: Database, unit: str) -> Database:
    """Bring a unit's schema up to date, creating it if need be, and start using it."""
    db.use(unit)
    scripts = {path.stem: path for path in sorted((SQL / "migrations").glob("*.sql"))}
    if _applied(db) == set(scripts):
        return db
    with db.lock("migrate"), db.transaction():
        operators.set_operator(db, operators.MIGRATION, for_transaction=True)
        applied = _applied(db)
        if newer := applied - set(scripts):
            raise PimbridgeError(
                f"{schema_name(unit)} has migration {max(newer)}, which this version of "
                "pimbridge lacks. Upgrade pimbridge."
            )
        if not applied:
            if (encoding := db.value("show_encoding")) != "UTF8":
                raise UsageError(f"The database's encoding is {encoding}. Use a UTF8 database.")
            db.run("create_schema", table=schema_name(unit))
        for name, path in scripts.items():
            if name not in applied:
                db.script(path.read_text("utf-8"))
                db.run("record_migration", name=name)
        # An upgrade adds the settings that are new, and leaves the columns alone.
        for path in sorted((SQL / "defaults").glob("settings*.sql" if applied else "*.sql")):
            db.script(path.read_text("utf-8"))
    return db


def _applied(db: Database) -> set[str]:
    return set(db.column("list_migrations")) if db.unit in existing_units(db) else set()


def set_login(db: Database, role: str, password: str) -> None:
    """Create a role if need be. Only the password's hash is sent, so no log can show it."""
    verb = "ALTER" if db.value("has_role", role=role) else "CREATE"
    hashed = extensions.encrypt_password(password, role, db.connection, "scram-sha-256")
    statement = sql.SQL(verb + " ROLE {} LOGIN PASSWORD {}")
    db.script(statement.format(sql.Identifier(role), sql.Literal(hashed)))


def grant(db: Database) -> None:
    """Give the loader's and the generator's roles what they need in this unit's schema."""
    grants = sql.SQL((SQL / "grants.sql").read_text("utf-8"))
    db.script(grants.format(schema=sql.Identifier(schema_name(db.unit))))
