"""Other ways to load a snapshot, each as small as it can fairly be.

    python -m tests.benchmarks.load_peers NAME DSN SNAPSHOT OUT

They keep no history and check nothing.
"""

import json
import os
import sys
from itertools import islice
from pathlib import Path

import psycopg2
from psycopg2.extras import Json, execute_values

# The requirements' table.
TABLE = """
    DROP TABLE IF EXISTS peer;
    CREATE TABLE peer (
        id text PRIMARY KEY, data jsonb, updated_at timestamptz DEFAULT now(),
        source_file text, deleted boolean DEFAULT false
    );
    CREATE INDEX ON peer (updated_at);
    CREATE INDEX ON peer (source_file)
"""
UPSERT = """
    INSERT INTO peer (id, data, source_file) VALUES %s ON CONFLICT (id) DO UPDATE
    SET data = peer.data || excluded.data, source_file = excluded.source_file, updated_at = now()
"""


def bare_copy(cursor, source, out):
    cursor.execute("DROP TABLE IF EXISTS peer; CREATE TABLE peer (data jsonb COMPRESSION lz4)")
    with Path(source).open("rb") as file:
        statement = r"COPY peer FROM STDIN (FORMAT csv, QUOTE E'\x01', DELIMITER E'\x02')"
        cursor.copy_expert(statement, file, size=1 << 20)


def upsert_lz4(cursor, source, out):
    cursor.execute("SET default_toast_compression = lz4")
    upsert(cursor, source, out)


def upsert(cursor, source, out):
    cursor.execute(TABLE)
    with Path(source).open("rb") as file:
        while records := [json.loads(line) for line in islice(file, 1000)]:
            rows = [(str(record["EntityId"]), Json(record), source) for record in records]
            execute_values(cursor, UPSERT, rows, page_size=1000)


def dlt_merge(cursor, source, out):
    os.environ.update(RUNTIME__DLTHUB_TELEMETRY="false", DLT_DATA_DIR=out)
    import dlt

    def records():
        with Path(source).open("rb") as file:
            while page := [dlt.common.json.loadb(line) for line in islice(file, 1000)]:
                yield page

    info = cursor.connection.info
    login = f"postgresql://{info.user}:none@localhost/{info.dbname}?host={info.host}"
    resource = dlt.resource(
        records, write_disposition="merge", primary_key="EntityId", max_table_nesting=0
    )
    dlt.pipeline("peer", destination=dlt.destinations.postgres(login), dataset_name="dlt_peer").run(
        resource
    )


if __name__ == "__main__":
    name, dsn, source, out = sys.argv[1:]
    with psycopg2.connect(dsn) as connection:
        globals()[name](connection.cursor(), source, out)
