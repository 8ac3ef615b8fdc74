"""How many columns adopt reproduces: python -m tests.cutover.measure FIRST_SEED LAST_SEED."""

import argparse
import tempfile
from collections import Counter
from pathlib import Path

from psycopg2.extensions import make_dsn

from pimbridge import database
from pimbridge.targets.postgres import Server
from tests.cutover.scoring import Trial
from tests.support import Workspace


def measure(trial, seed):
    said, totals = trial.adopt(), Counter()
    wrong = trial.wrong_columns()
    for name, columns in trial.truth.columns.items():
        verdicts = [said.get((name, c.header), {}).get("verdict") for c in columns if c.is_key]
        keys_are_wrong = set(verdicts) - {"placed", "copied"}  # then no row lines up
        for column in columns:
            found = said.get((name, column.header), {"verdict": "not found"})
            is_wrong = (name, column.header) in wrong
            totals["wrong" if is_wrong else "right", found["verdict"]] += 1
            is_follower = keys_are_wrong and found["verdict"] == "placed"
            if (is_wrong and not is_follower) or found["verdict"] not in ("placed", "copied"):
                state = "WRONG" if is_wrong else "right"
                print(f"seed {seed} {state}: {name} {column[:4]}\n    {found}")
    trial.configure_as_written()
    totals["wrong", "even when configured as written"] += len(trial.wrong_columns())
    return totals


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", type=int, nargs=2)
    parser.add_argument("--products", type=int, default=1000)
    given, totals = parser.parse_args(), Counter()
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder))
        dsn = server.start("-c fsync=off -c shared_buffers=64MB")
        try:
            for seed in range(given.seeds[0], given.seeds[1] + 1):
                with database.connect(dsn) as admin:
                    admin.script(f"CREATE DATABASE seed_{seed}")
                work = Workspace(make_dsn(dsn, dbname=f"seed_{seed}"), Path(folder) / str(seed))
                totals.update(measure(Trial(work, seed, given.products), seed))
        finally:
            server.stop("immediate")
    for (state, verdict), count in sorted(totals.items()):
        print(f"{count:6,} {state}, {verdict}")


if __name__ == "__main__":
    main()
