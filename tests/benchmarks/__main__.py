"""Measure pimbridge beside its alternatives, on the same data and database."""

import argparse
import tempfile
from pathlib import Path

from tests.benchmarks import bench, catalog, parts
from tests.benchmarks.session import Session

parser = argparse.ArgumentParser(prog="make benchmark ARGS=", description=__doc__)
parser.add_argument(
    "parts",
    nargs="*",
    help=f"Some of {', '.join(parts.PARTS)}; or main, for the first {len(parts.MAIN_PARTS)}. "
    "By default, all.",
)
parser.add_argument("--products", type=int, default=100_000)
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--shape", choices=catalog.SHAPES, default="standard")
parser.add_argument(
    "--customised", action="store_true", help="Many columns, transformations and decorators."
)
parser.add_argument("--through", choices=("command", "handlers"), help="By default, both.")
parser.add_argument("--no-peers", action="store_true")
parser.add_argument("--dlt", action="store_true", help="Also load with dlt, which is slow.")
parser.add_argument("--deltas", type=int, default=30, help="The smaller number in many-deltas.")
options = parser.parse_args()
if unknown := set(options.parts) - {*parts.PARTS, "main"}:
    parser.error(f"there is no part {min(unknown)}")
wanted = set(options.parts or parts.PARTS).union(
    parts.MAIN_PARTS if "main" in options.parts else ()
)
if "nightly" in wanted:  # it needs a run from before the change
    wanted.add("first-run")

with tempfile.TemporaryDirectory() as scratch, bench.benches(Path(scratch)) as new_bench:
    session = Session(options, Path(scratch) / "source", new_bench)
    for name, part in parts.PARTS.items():
        if name in wanted:
            print(f"\n{part.__doc__}", flush=True)
            part(session)
