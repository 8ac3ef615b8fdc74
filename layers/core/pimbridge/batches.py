"""Do bulk work in batches of bounded size, and overlap them in threads."""

import gc
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")
U = TypeVar("U")

# Called with what is being done, how much of it is done, and how much there is.
Progress = Callable[[str, int, int], None]


def quietly(task: str, done: int, total: int) -> None:
    """The Progress that shows nothing."""


def batched(
    items: Iterable[T], limit: int, weigh: Callable[[T], int] = lambda _: 1
) -> Iterator[list[T]]:
    batch: list[T] = []
    weight = 0
    for item in items:
        batch.append(item)
        weight += weigh(item)
        if weight >= limit:
            yield batch
            batch, weight = [], 0
    if batch:
        yield batch


def ahead(items: Iterator[T]) -> Generator[T, None, None]:
    """Make the next item in a thread, so that Python works while PostgreSQL does."""
    with ThreadPoolExecutor(1) as thread:
        upcoming = thread.submit(next, items, None)
        while (item := upcoming.result()) is not None:
            upcoming = thread.submit(next, items, None)
            yield item


def map_ahead(function: Callable[[T], U], items: Iterable[T]) -> Generator[U, None, None]:
    """Like `ahead`, but only `function` runs in the thread. The items are made in the caller's."""
    with ThreadPoolExecutor(1) as thread:
        futures = (thread.submit(function, item) for item in items)
        current = next(futures, None)
        while current:
            upcoming = next(futures, None)
            yield current.result()
            current = upcoming


@contextmanager
def rare_collections() -> Iterator[None]:
    """Collect garbage less often. Decoded JSON has no cycles, and looking for them is slow."""
    usual = gc.get_threshold()
    gc.set_threshold(100_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@contextmanager
def quick_thread_switches() -> Iterator[None]:
    """A thread that returns from a query otherwise waits 5 ms for one that is parsing."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(0.0005)
    try:
        yield
    finally:
        sys.setswitchinterval(usual)
