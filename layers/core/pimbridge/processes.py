"""Use several cores. Lambda lacks what multiprocessing.Pool needs, so this forks and pipes."""

import multiprocessing
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection
from typing import Any, TypeVar

T = TypeVar("T")

CORES = min(os.cpu_count() or 1, 4)  # more would only queue at the database


@contextmanager
def shared_ranges(length: int, count: int) -> Iterator[Iterator[range]]:
    """Cut range(length) into about `count` ranges. Each goes to the process that asks first.

    So the processes end together, even if one has harder work or a slower core.
    """
    count = max(1, min(count, 256))  # each is one byte in a pipe
    reading, writing = os.pipe()
    os.write(writing, bytes(range(count)))
    os.close(writing)
    with os.fdopen(reading, "rb", buffering=0) as pipe:
        numbers = (byte[0] for byte in iter(lambda: pipe.read(1), b""))
        yield (range(length * n // count, length * (n + 1) // count) for n in numbers)


def in_parallel(own: Callable[[], T], others: list[Callable[[], T]]) -> list[T]:
    """Do one job in this process while each of the others runs in a copy of it."""
    context, children = multiprocessing.get_context("fork"), []
    try:
        for job in others:
            receiver, sender = context.Pipe(duplex=False)
            child = context.Process(target=_answer, args=(job, receiver, sender), daemon=True)
            child.start()
            sender.close()
            children.append((child, receiver))
        return [own(), *(_result(receiver) for _, receiver in children)]
    finally:
        for child, receiver in children:
            child.kill()
            child.join()
            receiver.close()


def _answer(job: Callable[[], object], receiver: Connection, sender: Connection) -> None:
    receiver.close()  # or it would wait for ever to answer a parent that has died
    try:
        sender.send((job(), None))
    except Exception as error:
        sender.send((None, error))


def _result(receiver: Connection) -> Any:
    try:
        result, error = receiver.recv()
    except EOFError:
        raise ChildProcessError("A worker process died, perhaps for lack of memory.") from None
    if error:
        raise error
    return result
