"""Every kind of damage at full size, and a comparison with files in another order."""

import csv
import shutil
from random import Random

import msgspec

from pimbridge import database
from pimbridge.runs import records, run
from tests.benchmarks.bench import PIMBRIDGE, timed
from tests.benchmarks.interfaces import ThroughCommand
from tests.benchmarks.lines import show
from tests.benchmarks.session import LISTINGS, SNAPSHOT
from tests.holds import damage
from tests.holds.shop import Shop


def _published(session):
    way = ThroughCommand(bench := session.new_bench())  # its own, as the damage needs a new one
    way.load(session.source, *LISTINGS, SNAPSHOT)
    way.generate()
    return bench


def _timed_run(shop, label):
    cost = timed(PIMBRIDGE, "generate", "--out", shop.out, "--dsn", shop.dsn, codes=(0, 1))
    with database.connect(shop.dsn) as db:
        summary = run.summary(db.use("gm"), records.get_newest_run(db).id)
    show(label, cost, note=summary.status)
    shutil.rmtree(summary.run_folder)
    return msgspec.to_builtins(summary)


def damaged(session):
    """The run after each kind of damage, which must be held and traced"""
    bench = _published(session)
    original = Shop(bench.dsn, bench.folder / "damage", session.catalog, session.source, bench.out)
    for harm in damage.ALL:
        shop, label = original.copy(), harm.__name__.replace("_", " ")
        damage.check(shop, *harm(shop), lambda shop=shop, label=label: _timed_run(shop, label))
        shop.drop()
        shutil.rmtree(shop.folder)


def shuffled(session):
    """Blower's folder holds the same rows in a random order, with no manifest"""
    bench = _published(session)
    blowers, (ours,) = bench.out / "gm", (bench.out / "_runs" / "gm").iterdir()
    (blowers / "manifest.json").unlink()
    for path in blowers.iterdir():
        with path.open(encoding="utf-8", newline="") as file:
            header, *rows = map("\0".join, csv.reader(file))
        Random(session.options.seed).shuffle(rows)
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file)
            writer.writerows(row.split("\0") for row in [header, *rows])
    show("compare", timed(PIMBRIDGE, "compare", blowers, ours))
    show("the first run over those files", bench.command("generate", "--out", bench.out))
