"""Run seeded fault schedules: python -m tests.aws.faults --schedules 1000 --jobs 2"""

import argparse
import multiprocessing
import sys
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import tests.conftest  # noqa: F401 (it replaces any real AWS credentials)
from tests.aws import schedule
from tests.aws.cloud import standard
from tests.aws.rds import Rds
from tests.aws.sandbox import Pool


def run_all(seeds):
    """Each seed's injected faults, or None where it failed."""
    results = {}
    with TemporaryDirectory() as home:
        rds, warm = Rds(Path(home)), Pool()
        try:
            for seed in seeds:
                try:
                    results[seed] = schedule.run(rds, warm, seed)
                except Exception:
                    results[seed] = None
                    print(f"\nSeed {seed} failed:\n{traceback.format_exc()}", file=sys.stderr)
                print("F" if results[seed] is None else ".", end="", file=sys.stderr, flush=True)
        finally:
            warm.close()
            rds.stop()
    return results


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--schedules", type=int, default=20)
    parser.add_argument("--jobs", type=int, default=1, help="processes, each with its PostgreSQL")
    parser.add_argument("--seed", type=int, default=0, help="the first schedule's")
    options = parser.parse_args()
    if min(options.schedules, options.jobs) < 1:
        parser.error("--schedules and --jobs must be 1 or more")
    seeds, start = range(options.seed, options.seed + options.schedules), time.monotonic()
    jobs = min(options.jobs, len(seeds))
    standard()  # synthesized once, before the fork
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("fork")) as pool:
        parts = pool.map(run_all, [seeds[job::jobs] for job in range(jobs)])
        results = {seed: result for part in parts for seed, result in part.items()}

    passed = [result for result in results.values() if result is not None]
    times = sum(passed, Counter())
    print(f"\n{'Fault':22}{'Injected':>10}{'Schedules':>11}")
    for fault in schedule.FAULTS:
        print(f"{fault:22}{times[fault]:10,}{sum(fault in result for result in passed):11,}")
    print(
        f"{len(passed):,} of {len(seeds):,} schedules passed (seeds {seeds[0]} to {seeds[-1]}) "
        f"in {time.monotonic() - start:.0f} s."
    )
    for seed in sorted(seed for seed, result in results.items() if result is None):
        print(f"To repeat a failure: python -m tests.aws.faults --schedules 1 --seed {seed}")
    return len(passed) < len(seeds)


if __name__ == "__main__":
    sys.exit(main())
