"""Build a warehouse as a user does, and read it."""

import re

import pytest

from pimbridge import database, schema
from tests.support import ROOT

# Under xdist, one worker imports dbt and parses the project for all of these tests.
IN_ONE_WORKER = pytest.mark.xdist_group("warehouse")


def start_again(work):
    work.sql("DROP SCHEMA inriver_gm CASCADE")
    with database.connect(work.dsn) as db:
        schema.migrate(db, "gm")


def build(work, *options, code=0):
    result = work.cli("warehouse", "build", "--bu", "gm", "--json", *options)
    assert result.code == code, result
    return result.json[0]


def dump(work, layer):
    """Every row of every relation."""
    names = work.sql(
        f"SELECT table_name FROM information_schema.tables WHERE table_schema = '{layer}'"
    )
    assert names
    return {
        name: work.sql(f"SELECT t::text FROM {layer}.{name} AS t ORDER BY 1") for (name,) in names
    }


def documented_queries():
    """The queries of docs/warehouse.md, by their headings."""
    page = (ROOT / "docs/warehouse.md").read_text("utf-8").partition("\n## Queries\n")[2]
    return dict(re.findall(r"^### (.+)\n[^#]*?```sql\n([^`]+)```", page, re.MULTILINE))
