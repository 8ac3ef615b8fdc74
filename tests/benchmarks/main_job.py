"""A unit's first two days, beside the alternatives: load, run, load again and run again."""

from functools import partial

from tests.benchmarks.bench import Cost
from tests.benchmarks.catalog import Catalog, key
from tests.benchmarks.lines import show
from tests.benchmarks.session import SNAPSHOT, day

BARE_COPY = {"load_peers bare_copy": "bare COPY, into lz4 JSONB"}
LAST_FEED_SIZE = """
    SELECT sum((value -> 'bytes')::float)
    FROM (SELECT manifest FROM runs ORDER BY id DESC LIMIT 1) AS run,
        jsonb_each(manifest -> 'files')
"""


def load(session):
    """First load"""
    labels = {"load_peers dlt_merge": "dlt, merge"} if session.options.dlt else {}
    labels["load_peers upsert"] = "execute_values, the requirements' table"
    labels["load_peers upsert_lz4"] = "execute_values with lz4, which we use"
    peers = session.peers(labels | BARE_COPY)
    for way, cost in session.loaded.items():
        show(f"pimbridge, {way.name}", cost, peers, f"database {way.bench.megabytes():,.0f} MB")


def first_run(session):
    """A first run: twelve CSVs, against peers that write the same rows as the seven big ones"""
    _show_runs(session, session.first_run)


def snapshot(session):
    """The next day's snapshot, 1% changed"""
    name = session.newest_snapshot = session.write_next_snapshot()
    peers = session.peers(BARE_COPY, name)
    for way in session.loaded:
        before = way.bench.megabytes()
        cost = session.load(way, name)
        growth = way.bench.megabytes() / before - 1
        show(f"pimbridge, {way.name}", cost, peers, f"database +{growth:.1%}")


def nightly(session):
    """The nightly run after 1% of the products changed, with its checks against the last"""
    ways = list(session.first_run)
    if session.newest_snapshot == SNAPSHOT:  # that part did not run, and a delta is quicker
        name = session.write(key(day(1)), session.changed_products.values())
        for way in ways:
            way.load(session.source, name)
        if not session.options.no_peers:
            session.newest_snapshot = session.write_next_snapshot()
    _show_runs(session, {way: session.generate(way) for way in ways})


def _show_runs(session, costs):
    check = None
    # The peers know only the default columns.
    if not (session.options.no_peers or session.options.customised):
        from tests.benchmarks import same_rows

        folders = [way.published(same_rows.FILES) for way in costs]
        sums = [same_rows.checksums(folder, has_header=True) for folder in folders]
        if sums[0] != sums[-1]:
            raise RuntimeError("The command and the handler wrote different rows.")
        check = partial(same_rows.require, sums[0], folders[0])
    labels = {"feed_duckdb": "DuckDB, from the file", "feed_sql": "SQL, on two connections"}
    peers = session.peers(labels, session.newest_snapshot, check)
    for way, cost in costs.items():
        size = way.bench.sql(LAST_FEED_SIZE)[0][0] / 1e6
        show(f"pimbridge, {way.name}", cost, peers, f"{size:,.0f} MB of CSV")
    if check:
        print(f"  Each peer's {sum(rows for rows, _ in sums[0].values()):,} rows equal ours.")


def explain(session):
    """explain (the median of three)"""
    middle = session.catalog.products // 2
    for way in session.first_run:
        for label, is_known in {"a known item": True, "an unknown item": False}.items():
            items = [session.catalog.item_id(middle + n) if is_known else f"X{n}" for n in range(3)]
            costs = sorted(way.explain(item, is_known) for item in items)
            show(f"{label}, {way.name}", costs[1])


def many_deltas(session):
    """Deltas that each patch the same 100 products, less the time of finding nothing to do"""
    few = session.options.deltas
    catalog, products = Catalog(100, session.options.seed), range(100)
    first = session.write(key(day(50), is_full=True), map(catalog.product, products))
    names = [
        session.write(key(day(51, n)), (catalog.patch(p, n + 1) for p in products))
        for n in range(few * 10)
    ]
    for kind in session.ways:
        costs = [_load_and_replay(session, kind, first, some) for some in (names[:few], names)]
        for work, short, long in zip(("load", "replay"), *costs, strict=True):
            show(f"{work} {few}, {kind.name}", short)
            ratio = f"{long.seconds / short.seconds:.1f} times as long"
            show(f"{work} {few * 10}, {kind.name}", long, note=ratio)


def _load_and_replay(session, kind, first, names):
    way = kind(session.new_bench())
    way.catch_up(session.source, first)
    idle = min(way.catch_up(session.source) for _ in range(3))
    loading = way.catch_up(session.source, *names)
    way.bench.sql("UPDATE file_processing_events SET replay_date = now() WHERE id > 2")
    replaying = way.catch_up(session.source)
    done = "SELECT count(*) FROM file_processing_events WHERE event_type = 'file_complete'"
    if way.bench.sql(done) != [(1 + 2 * len(names),)]:
        raise RuntimeError("Not every delta was loaded and replayed once.")
    return [Cost(cost.seconds - idle.seconds, cost.megabytes) for cost in (loading, replaying)]
