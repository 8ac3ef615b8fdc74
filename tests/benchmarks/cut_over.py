"""Adopt and compare, on a Heiler set that our generator did not write."""

import shutil
from pathlib import PurePath

from tests.benchmarks.bench import PIMBRIDGE, timed
from tests.benchmarks.interfaces import ThroughCommand
from tests.benchmarks.lines import show
from tests.benchmarks.session import LISTINGS, SNAPSHOT
from tests.cutover import european


def cut_over(session):
    """A cut-over from a Heiler set in the manner of a European PIM"""
    way = ThroughCommand(bench := session.new_bench())  # its own, since adopt reconfigures it
    way.load(session.source, *LISTINGS, SNAPSHOT)
    heiler, seed = bench.folder / "heiler", session.options.seed
    european.write_set(session.source, heiler, seed, product_files=PurePath(SNAPSHOT).name)
    size = sum(path.stat().st_size for path in heiler.iterdir()) / 1e6
    bench.settle()
    cost = bench.command("config", "adopt", heiler, "--withhold", "--yes")
    show("config adopt", cost, note=f"{size:,.0f} MB of Heiler's files")
    bench.command("generate", "--out", bench.out, "--dry-run", codes=(0, 1))
    (run,) = (bench.out / "_runs" / "gm").iterdir()
    show("compare", timed(PIMBRIDGE, "compare", heiler, run, codes=(0, 1)))
    shutil.rmtree(heiler)
