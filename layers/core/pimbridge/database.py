"""A connection to one unit's schema, which runs the named queries of sql/queries."""

import io
import re
import struct
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

import psycopg2
from psycopg2 import extensions, sql

from pimbridge import jsonb

SQL = Path(__file__).parent / "sql"

_JSONB = extensions.new_type((3802,), "JSONB", lambda text, _: text and jsonb.decode(text))


@cache
def _queries() -> dict[str, str]:
    text = "".join(path.read_text("utf-8") for path in (SQL / "queries").glob("*.sql"))
    _, *parts = re.split(r"^-- name: (\w+)$", text, flags=re.MULTILINE)
    return dict(zip(parts[::2], parts[1::2], strict=True))


def schema_name(unit: str) -> str:
    return f"inriver_{unit}"


class Database:
    def __init__(self, connection: extensions.connection, dsn: str) -> None:
        self.connection = connection
        self.unit = ""
        self._dsn = dsn  # the connection's own copy hides the password

    @contextmanager
    def another(self) -> Iterator["Database"]:
        """A second connection with the same login and unit. A forked process may call this."""
        with connect(self._dsn) as db:
            yield db.use(self.unit)

    def use(self, unit: str) -> "Database":
        """Make this unit's schema the one that queries see."""
        self.run("use_schema", schema=schema_name(unit))
        self.unit = unit
        return self

    @contextmanager
    def visiting(self, unit: str) -> Iterator[None]:
        """Use another unit's schema for a while."""
        home = self.unit
        self.use(unit)
        try:
            yield
        finally:
            self.unit = home
            with suppress(psycopg2.Error):  # after an error, the rollback restores the schema
                self.use(home)

    def run(self, query: str, /, **params: object) -> extensions.cursor:
        """Run a named query. Its `{table}`, if it has one, is the parameter `table`."""
        statement: str | sql.Composed = _queries()[query]
        if "table" in params:
            table = sql.Identifier(str(params["table"]))
            statement = sql.SQL(_queries()[query]).format(table=table)
        cursor = self.connection.cursor()
        cursor.execute(statement, params)
        return cursor

    def script(self, text: str | sql.Composed) -> extensions.cursor:
        cursor = self.connection.cursor()
        cursor.execute(text)
        return cursor

    def copy_in(self, query: str, rows: Sequence[tuple[bytes, ...]]) -> None:
        """COPY in the binary format, which needs no escaping and so cannot alter JSON's own."""
        if not rows:
            return
        pieces, width = [b"PGCOPY\n\xff\r\n\0" + bytes(8)], struct.pack("!h", len(rows[0]))
        for row in rows:
            pieces.append(width)
            for field in row:
                pieces += (int4(len(field)), field)
        data = b"".join([*pieces, b"\xff\xff"])
        # In one piece, since each return to Python has to wait for the other threads.
        self.connection.cursor().copy_expert(_queries()[query], io.BytesIO(data), size=len(data))

    def json_rows(self, query: str, /, **params: object) -> Iterator[Any]:
        """The rows of a query that gives JSON as text. Each is decoded when it is asked for."""
        cursor = self.connection.cursor()
        extensions.register_type(extensions.BYTES, cursor)
        cursor.execute(_queries()[query], params)
        return (jsonb.decode(text) for (text,) in cursor)

    @contextmanager
    def transaction(self, *, keep: bool = True) -> Iterator[None]:
        """With `keep` false the work is rolled back, which is how a command shows its effect."""
        self.script("BEGIN")
        try:
            yield
        except BaseException:
            with suppress(psycopg2.Error):  # a lost connection must not hide the first error
                self.script("ROLLBACK")
            raise
        self.script("COMMIT" if keep else "ROLLBACK")

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """See one state of the database throughout, while loading goes on."""
        with self.transaction():
            self.script("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield

    @contextmanager
    def lock(self, purpose: str) -> Iterator[None]:
        """Wait for the unit's lock of this name. A rollback keeps it; a disconnection frees it."""
        name = f"pimbridge {self.unit} {purpose}"
        self.run("take_lock", name=name)
        try:
            yield
        finally:
            with suppress(psycopg2.Error):
                self.run("release_lock", name=name)


int4 = struct.Struct("!i").pack


@contextmanager
def connect(dsn: str = "", **login: Any) -> Iterator[Database]:
    options = {"connect_timeout": 15, "client_encoding": "utf8", "application_name": "pimbridge"}
    dsn = extensions.make_dsn(dsn, **options, **login)
    with closing(psycopg2.connect(dsn)) as connection:
        connection.autocommit = True
        extensions.register_type(_JSONB, connection)
        db = Database(connection, dsn)
        db.run("set_up_session")
        yield db
