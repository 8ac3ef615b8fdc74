"""The warehouse's builds, its size, and the queries of docs/warehouse.md."""

import time

from tests.benchmarks.bench import Cost
from tests.benchmarks.catalog import key
from tests.benchmarks.interfaces import ThroughCommand
from tests.benchmarks.lines import show
from tests.benchmarks.session import LISTINGS, SNAPSHOT, day
from tests.warehouse.support import documented_queries

SIZE = r"""
    SELECT sum(pg_total_relation_size(oid))::float / 1e6
    FROM pg_class
    WHERE relkind = 'r' AND oid::regclass::text ~ '^(silver_gm\.|gold_gm\.|warehouse_)'
"""


def builds(session):
    """The warehouse, on a database of its own"""
    way = ThroughCommand(bench := session.new_bench())
    way.load(session.source, *LISTINGS, SNAPSHOT)
    session.generate(way)

    def build(*options):
        bench.settle()
        return bench.command("warehouse", "build", *options)

    show("first build", build(), note=f"{bench.sql(SIZE)[0][0]:,.0f} MB in the database")
    if not (session.source / (name := key(day(1), is_full=True))).exists():
        session.write_next_snapshot()
    way.load(session.source, name)
    show("the run after a snapshot with 1% changed", session.generate(way))
    show("the build after that run", incremental := build())
    show("a build with nothing to do", build())
    full = build("--full-refresh")
    note = f"{full.seconds / incremental.seconds:.1f}x the build after 1%"
    show("full refresh", full, note=f"{note}; {bench.sql(SIZE)[0][0]:,.0f} MB in the database")

    # The manual's queries name things in the sample. These are their like in this catalog.
    catalog = session.catalog
    (item_number,) = bench.sql(
        f"SELECT item_number FROM gold_gm.items WHERE item_id = '{catalog.item_id(100)}'"
    )[0]
    attribute, value = bench.sql(
        "SELECT attribute_id, min(value_text) FROM gold_gm.item_values "
        "WHERE attribute_id LIKE '%Voltage%' GROUP BY 1 ORDER BY count(*) DESC LIMIT 1"
    )[0]
    instead = {
        "'1400000000011'": f"'{item_number}'",
        "'11'": f"'{catalog.item_id(100)}'",
        "'ItemVoltage'": f"'{attribute}'",
        "'208/230'": f"'{value}'",
        "'ItemCapacitance'": "'ItemUPCCode'",
    }
    for title, query in documented_queries().items():
        for sample, ours in instead.items():
            query = query.replace(sample, ours)
        start = time.perf_counter()
        rows = bench.sql(query)
        show(title, Cost(time.perf_counter() - start), note=f"{len(rows):,} rows")
