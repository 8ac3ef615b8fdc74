"""Parts of a file that are kept in memory, so that they need not be downloaded again."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator

from pimbridge.storage import Range

MAX_BYTES = 64 << 20  # of one file


class Excerpt:
    def __init__(self, max_bytes: int) -> None:
        self._room = max_bytes
        self._starts: list[int] = []
        self._pieces: list[bytearray] = []

    def keep(self, start: int, chunks: Iterable[bytes]) -> Iterator[bytes]:
        """Pass on bytes that lie after all those here. Once they are too many, none are kept."""
        for chunk in chunks:
            self._add(start, chunk)
            start += len(chunk)
            yield chunk

    def _add(self, start: int, content: bytes) -> None:
        self._room -= len(content)
        if self._room < 0:
            self._starts, self._pieces = [], []
        elif self._starts and self._starts[-1] + len(self._pieces[-1]) == start:
            self._pieces[-1] += content
        else:
            self._starts.append(start)
            self._pieces.append(bytearray(content))

    def read(self, ranges: Iterable[Range]) -> list[bytes] | None:
        """The bytes of each range, or None unless all are here."""
        found = []
        for start, end in ranges:
            at = bisect_right(self._starts, start) - 1
            if at < 0 or end > self._starts[at] + len(self._pieces[at]):
                return None
            found.append(bytes(self._pieces[at][start - self._starts[at] : end - self._starts[at]]))
        return found
