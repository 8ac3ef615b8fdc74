"""Find the ids whose rows differ between old and new files, in any order and in bounded memory.

A row is one string, which is small and quick to hash: its cells joined, with its id first.
"""

import errno
import marshal
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, groupby, zip_longest
from typing import IO
from zlib import crc32

from pimbridge.errors import FileError

CELL_BREAK = "\0"  # PostgreSQL cannot store it, so no cell of ours holds it

_MOST_HELD = 32 << 20  # bytes, roughly
_ROW_OVERHEAD = 60
_PARTS = 256

Rows = list[str]
Sides = tuple[Rows, Rows]  # old and new


def id_of(row: str) -> str:
    return row.partition(CELL_BREAK)[0]


def side_by_side(old: Iterable[Rows], new: Iterable[Rows]) -> Iterator[Sides]:
    return zip_longest(old, new, fillvalue=[])


def without_equal_ids(old: Iterable[Rows], new: Iterable[Rows]) -> Iterator[Sides]:
    """For files that keep each id's rows together: drop the ids whose rows are the same.

    Two files in much the same order then need no disk.
    """
    waiting: tuple[dict[str, Rows], dict[str, Rows]] = ({}, {})
    held = 0
    for blocks in zip_longest(*(groupby(chain.from_iterable(s), id_of) for s in (old, new))):
        for side, block in enumerate(blocks):
            if block is None:
                continue
            key, rows = block[0], list(block[1])
            if (other := waiting[1 - side].pop(key, None)) is None:
                waiting[side].setdefault(key, []).extend(rows)
                held += _size(rows)
                continue
            held -= _size(other)
            if rows != other:
                yield (other, rows) if side else (rows, other)
        if held > _MOST_HELD:
            yield _emptied(waiting[0]), _emptied(waiting[1])
            held = 0
    yield _emptied(waiting[0]), _emptied(waiting[1])


def _emptied(blocks: dict[str, Rows]) -> Rows:
    rows = list(chain.from_iterable(blocks.values()))
    blocks.clear()
    return rows


def _size(rows: Rows) -> int:
    return sum(map(len, rows)) + _ROW_OVERHEAD * len(rows)


def differing_ids(files: list[Iterator[Sides]]) -> Iterator[tuple[str, dict[int, Sides]]]:
    """Each id that differs, with all its rows in each file (by position) where it does.

    Every file has been read before the first id is given.
    """
    for part in _parts(files):
        found: dict[str, dict[int, Sides]] = defaultdict(dict)
        for number, sides in enumerate(zip(part[::2], part[1::2], strict=True)):
            by_id: dict[str, Sides] = {id_of(row): ([], []) for row in _unmatched(*sides)}
            for side, rows in enumerate(sides if by_id else ()):
                for row in rows:
                    if wanted := by_id.get(id_of(row)):
                        wanted[side].append(row)
            for key, wanted in by_id.items():
                found[key][number] = wanted
        yield from sorted(found.items())


def _unmatched(old: Rows, new: Rows) -> set[str]:
    before, after = set(old), set(new)
    if len(before) == len(old) and len(after) == len(new):
        return before ^ after
    return {row for row, _ in Counter(old).items() ^ Counter(new).items()}


@contextmanager
def _temporary_file() -> Iterator[IO[bytes]]:
    try:
        with tempfile.TemporaryFile() as file:
            yield file
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
        raise FileError(
            f"{tempfile.gettempdir()} has too little space to compare these files. They need up to "
            "the size of both feeds. TMPDIR names another folder."
        ) from None


def _parts(files: list[Iterator[Sides]]) -> Iterator[list[Rows]]:
    """The rows, in parts that each fit in memory and hold all the rows of their ids.

    A part lists the first file's old rows, then its new rows, then the second file's, and so on.
    """
    held: list[Rows] = [[] for _ in range(2 * len(files))]
    places: list[list[tuple[int, int, int]]] = [[] for _ in range(_PARTS)]
    size, has_spilled = 0, False
    with _temporary_file() as disk:

        def spill() -> None:
            for column, rows in enumerate(held):
                parts: dict[int, Rows] = defaultdict(list)
                for row in rows:
                    parts[crc32(id_of(row).encode()) % _PARTS].append(row)
                for number, part in parts.items():
                    start = disk.tell()
                    places[number].append((column, start, disk.write(marshal.dumps(part, 2))))
                rows.clear()

        for number, file in enumerate(files):
            for old, new in file:
                held[2 * number] += old
                held[2 * number + 1] += new
                size += _size(old) + _size(new)
                if size > _MOST_HELD:
                    spill()
                    size, has_spilled = 0, True
        if not has_spilled:
            yield held
            return
        spill()
        for place in places:
            part: list[Rows] = [[] for _ in held]
            for column, start, length in place:
                disk.seek(start)
                part[column] += marshal.loads(disk.read(length))
            yield part
