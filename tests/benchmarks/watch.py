"""Run a command, then print its seconds and the peak megabytes of it and its children together.

A child's peak memory starts at its parent's, so the parent has to be as small as this.
"""

import resource
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path


def family(pid):
    """A process and its descendants. Without /proc, the process alone."""
    found = [str(pid)]
    for member in found:
        with suppress(OSError):
            for of_a_thread in Path(f"/proc/{member}/task").glob("*/children"):
                found += of_a_thread.read_text().split()
    return found


def kilobytes(pid):
    """Pages that forked processes share are split between them, so they count once."""
    with suppress(OSError, IndexError):
        return int(Path(f"/proc/{pid}/smaps_rollup").read_text().split("\nPss:")[1].split()[0])
    return 0


def sample(pid):
    while True:
        time.sleep(0.2)
        if len(members := family(pid)) > 1:  # the kernel keeps one process's peak exactly
            totals.append(sum(map(kilobytes, members)) / 1e3)


totals = []
start = time.perf_counter()
with subprocess.Popen(sys.argv[1:]) as process:
    threading.Thread(target=sample, args=[process.pid], daemon=True).start()
seconds = time.perf_counter() - start
largest = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(f"\n{seconds} {max([largest / (1e6 if sys.platform == 'darwin' else 1e3), *totals])}")
sys.exit(process.returncode)
