"""A warm Lambda: python -m tests.benchmarks.invoke FUNCTION reads events and answers in seconds."""

import importlib
import json
import os
import sys
import time
from types import SimpleNamespace

from pimbridge.errors import PimbridgeError

CONTEXT = SimpleNamespace(
    function_name="benchmark",
    memory_limit_in_mb=3008,
    invoked_function_arn="",
    aws_request_id="",
    get_remaining_time_in_millis=lambda: 900_000,
)

if __name__ == "__main__":
    answers = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # where the logs and metrics go
    start = time.perf_counter()
    handler = importlib.import_module(f"functions.{sys.argv[1]}.handler").handler
    print(time.perf_counter() - start, file=answers)
    for line in sys.stdin:
        start, refusal = time.perf_counter(), None
        try:
            handler(json.loads(line), CONTEXT)
        except PimbridgeError as error:
            refusal = str(error)
        print(json.dumps([time.perf_counter() - start, refusal]), file=answers)
