"""The measurements, in the order of a unit's life. Each prints its lines as it goes."""

from random import Random
from statistics import median

from tests.benchmarks import cut_over, holds, ledger, main_job, ui, warehouse
from tests.benchmarks.bench import PIMBRIDGE, Cost, timed
from tests.benchmarks.catalog import key
from tests.benchmarks.interfaces import ThroughCommand
from tests.benchmarks.lines import show
from tests.benchmarks.session import SNAPSHOT, day

COMMANDS = (
    "status, events, quarantine, runs, history PRODUCT, diff, "
    "config check, config export CONFIG, config import CONFIG, prune, exclude SNAPSHOT, "
    "replay --from-event 1"
)


def deltas(session):
    """A delta of 100 records, after 24 to 29 others for the same products (the slowest of three)"""
    chosen = Random(session.options.seed).sample(range(session.catalog.products), 200)
    for shift, (kind, record) in enumerate(
        {"patches": session.catalog.patch, "whole products": session.catalog.product}.items()
    ):

        def delta(number, minutes, shift=shift, record=record):
            lines = [record(n, number * 60 + minutes) for n in chosen[shift::2]]
            return session.write(key(day(number, minutes + shift * 30)), lines)

        earlier = [delta(number, 0) for number in range(3, 27)]
        timings = {
            "on time": [delta(32, m) for m in range(3)],
            "a month late": [delta(2, m) for m in range(3)],
        }
        for way in session.loaded:
            way.load(session.source, *earlier)
            way.bench.settle()
            for timing, names in timings.items():
                show(
                    f"{kind}, {timing}, {way.name}",
                    max(way.load(session.source, name) for name in names),
                )


def patch_all(session):
    """A delta that patches every product"""
    lines = (session.catalog.patch(n, 7) for n in range(session.catalog.products))
    name = session.write(key(day(40)), lines)
    for way, first in session.loaded.items():
        show(f"pimbridge, {way.name}", session.load(way, name), {"its first load": first})


def commands(session):
    """The other commands"""
    bench = next(iter(session.loaded)).bench
    product = session.catalog.product_id(7)
    while len(bench.sql("SELECT id FROM runs")) < 2:  # for diff
        bench.command("generate", "--out", bench.out)
    bench.settle()
    places = {
        "CONFIG": bench.folder / "config",
        "SNAPSHOT": SNAPSHOT,
        "PRODUCT": product,
    }
    for command in COMMANDS.split(", "):
        words = [places.get(word, word) for word in command.split()]
        show(command, bench.command(*words, codes=(0, 1)))


def growth(session):
    """A week of daily snapshots, each with another 1% changed"""
    way, products = ThroughCommand(session.new_bench()), range(session.catalog.products)
    session.load(way, SNAPSHOT)
    for number in range(1, 8):
        before = way.bench.megabytes()
        lines = (session.catalog.product(n, revision=n % 100 < number) for n in products)
        cost = session.load(way, session.write(key(day(number, 1), is_full=True), lines))
        show(f"day {number}", cost, note=f"database +{way.bench.megabytes() - before:,.1f} MB")


def start_up(session):
    """Start-up (the median of five)"""
    show("pimbridge --help", Cost(median(timed(PIMBRIDGE, "--help").seconds for _ in range(5))))
    bench = session.new_bench()
    for name in ("router", "loader", "generator", "admin"):
        functions = [bench.function(name) for _ in range(5)]
        show(
            f"import the {name}",
            Cost(median(f.import_seconds for f in functions), max(f.close() for f in functions)),
        )


MAIN_PARTS = {
    "load": main_job.load,
    "first-run": main_job.first_run,
    "snapshot": main_job.snapshot,
    "nightly": main_job.nightly,
    "explain": main_job.explain,
    "many-deltas": main_job.many_deltas,
}
PARTS = MAIN_PARTS | {
    "deltas": deltas,
    "commands": commands,
    "patch-all": patch_all,
    "cut-over": cut_over.cut_over,
    "damage": holds.damaged,
    "shuffled": holds.shuffled,
    "warehouse": warehouse.builds,
    "growth": growth,
    "ledger": ledger.many_files,
    "ui": ui.screens,
    "start-up": start_up,
}
