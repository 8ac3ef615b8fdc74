"""The rows that only one of two files has, whatever their order, in bounded memory."""

import marshal
import tempfile
from collections.abc import Iterable, Iterator
from itertools import zip_longest

CELL_BREAK = "\0"  # a row is held as one string, which is quick to hash and small

_MOST_HELD = 32 << 20  # characters
_PARTS = 256

Leftovers = tuple[list[str], list[str]]  # of the old file, and of the new


def leftovers(old: Iterable[list[str]], new: Iterable[list[str]]) -> Iterator[Leftovers]:
    """In parts. Rows with the same first cell are in the same part.

    Equal rows cancel as they are read, so two files in much the same order need no disk.
    """
    balance: dict[str, int] = {}
    held = 0
    with tempfile.TemporaryFile() as disk:
        places: list[list[tuple[int, int]]] = [[] for _ in range(_PARTS)]

        def spill() -> None:
            parts: list[dict[str, int]] = [{} for _ in places]
            for row, count in balance.items():
                parts[hash(row.partition(CELL_BREAK)[0]) % _PARTS][row] = count
            for place, part in zip(places, parts, strict=True):
                place.append((disk.tell(), disk.write(marshal.dumps(part, 2))))
            balance.clear()

        for batches in zip_longest(old, new, fillvalue=list[str]()):
            if batches[0] == batches[1]:
                continue
            for sign, batch in zip((1, -1), batches, strict=True):
                before = len(balance)
                for row in batch:
                    if count := balance.pop(row, 0) + sign:
                        balance[row] = count
                weight = 100 + sum(map(len, batch)) // max(len(batch), 1)
                held += (len(balance) - before) * weight
            if held > _MOST_HELD:
                spill()
                held = 0
        if not places[0]:
            yield _sides(balance)
            return
        spill()
        for place in places:
            for start, size in place:
                disk.seek(start)
                for row, count in marshal.loads(disk.read(size)).items():
                    if count := balance.pop(row, 0) + count:
                        balance[row] = count
            yield _sides(balance)
            balance.clear()


def _sides(balance: dict[str, int]) -> Leftovers:
    return (
        [row for row, count in balance.items() for _ in range(count)],
        [row for row, count in balance.items() for _ in range(-count)],
    )
