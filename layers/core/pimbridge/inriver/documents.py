"""Cut a file's bytes into its JSON documents: its lines, or the members of its array."""

import codecs
import io
import json
import re
import zlib
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

import msgspec

from pimbridge.errors import FileError

MAX_FILE = 10 << 30  # unpacked
MAX_DOCUMENT = 256 << 20  # a .json file that is not lines has to be held whole
MAX_RECORD = 16 << 20

TOO_LARGE = f"the file holds over {MAX_FILE >> 30} GiB; send it in parts"
_TOO_LONG = f"it is one JSON document or line of over {MAX_DOCUMENT >> 20} MiB; send it as .jsonl"
_GZIP = zlib.MAX_WBITS + 16
_INSIDE_A_DOCUMENT = re.compile(rb'^[ \t]+\S|^["\]}]|\},\r?$', re.MULTILINE)
_NOT_SPACE = re.compile(r"[^ \t\r\n]")
_LAX = json.JSONDecoder(strict=False, parse_int=str, object_hook=lambda _: None)
_ANY = msgspec.json.Decoder(msgspec.Raw)


class Document(NamedTuple):
    line: int  # in an array, its place; both count from 1
    raw: bytes


def documents(chunks: Iterator[bytes], key: str) -> Iterator[Document]:
    name = key.lower()
    if name.endswith(".gz"):
        chunks = _unpack(chunks)
    is_json = name.removesuffix(".gz").endswith(".json")
    head: list[bytes] = []  # the chunks that finding the first line took

    def remembered() -> Iterator[bytes]:
        for chunk in _limited(chunks, MAX_DOCUMENT, _TOO_LONG):
            head.append(chunk)
            yield chunk

    _, first = next(_lines(remembered()), (0, b""))
    if first.startswith(b"\x1f\x8b"):
        raise FileError("the content is gzip; end the name with .gz, and compress it only once")
    if first.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\0" in first[:2]:
        raise FileError("the text is UTF-16 or UTF-32; save it as UTF-8")
    if first in (b"{", b"[") or (is_json and first and not _is_object(first)):
        return _members(b"".join(_limited(chain(head, chunks), MAX_DOCUMENT, _TOO_LONG)))
    return _lines(_limited(chain(head, chunks), MAX_FILE, TOO_LARGE))


def _limited(chunks: Iterable[bytes], limit: int, message: str) -> Iterator[bytes]:
    for chunk in chunks:
        if (limit := limit - len(chunk)) < 0:
            raise FileError(message)
        yield chunk


def _unpack(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Unpack gzip, which may be several streams end to end. Small steps keep memory bounded."""
    stream = None
    try:
        for chunk in chunks:
            for start in range(0, len(chunk), 16 << 10):
                packed = chunk[start : start + (16 << 10)]
                while packed := packed if stream else packed.lstrip(b"\0"):
                    stream = stream or zlib.decompressobj(_GZIP)
                    yield stream.decompress(packed)
                    packed, stream = stream.unused_data, None if stream.eof else stream
    except zlib.error as error:
        raise FileError(f"the gzip data is damaged ({error})") from None
    if stream:
        raise FileError("the gzip data is cut off")


def _lines(chunks: Iterable[bytes]) -> Iterator[Document]:
    """The lines that are not blank. A line that is too long is cut short, and refused later."""
    number, unfinished = 0, bytearray()
    for chunk in chain(chunks, [b"\n"]):
        for line in io.BytesIO(chunk):
            is_finished = line.endswith(b"\n")
            if unfinished or not is_finished:
                if len(unfinished) <= MAX_RECORD + 8:
                    unfinished += line
                if not is_finished:
                    continue
                line, unfinished = bytes(unfinished), bytearray()
            number += 1
            if line := line.removeprefix(codecs.BOM_UTF8).strip():
                yield Document(number, line)


def _members(content: bytes) -> Iterator[Document]:
    """An array's members, or the one document. A NaN in one member must not cost the others."""
    content = content.removeprefix(codecs.BOM_UTF8)
    text = content.decode("latin-1")  # a character for each byte, whatever they are
    start = _after_space(text, 0)
    is_array = text.startswith("[", start)
    try:
        if is_array:
            for place, (first, last) in enumerate(_array_spans(text, start), 1):
                yield Document(place, content[first:last])
        else:
            _require_end(text, end := _end_of_value(text, start))
            yield Document(1, content[start:end])
    except (ValueError, RecursionError) as error:
        # Reading a broken document as lines would take its nested items for products.
        if is_array or _INSIDE_A_DOCUMENT.search(content):
            raise FileError(f"the JSON document is cut off or damaged ({error})") from None
        yield from _lines([content])  # it is lines after all, and the first is broken


def _array_spans(text: str, at: int) -> Iterator[tuple[int, int]]:
    has_more = not text.startswith("]", _after_space(text, at + 1))
    if not has_more:
        at = _after_space(text, at + 1)
    while has_more:
        start = _after_space(text, at + 1)
        yield start, (end := _end_of_value(text, start))
        has_more = text.startswith(",", at := _after_space(text, end))
    if not text.startswith("]", at):
        raise json.JSONDecodeError("Expecting ',' or ']'", text, at)
    _require_end(text, at + 1)


def _after_space(text: str, at: int) -> int:
    return found.start() if (found := _NOT_SPACE.search(text, at)) else len(text)


def _require_end(text: str, at: int) -> None:
    if (extra := _after_space(text, at)) < len(text):
        raise json.JSONDecodeError("Extra data", text, extra)


def _end_of_value(text: str, start: int) -> int:
    """Parse no more than a record's worth, since parsed JSON can take 30 times its size."""
    for size in (16 << 10, 512 << 10, MAX_RECORD):
        try:
            return start + _LAX.raw_decode(text[start : start + size])[1]
        except json.JSONDecodeError as error:
            message, position = error.msg, start + error.pos
    if len(text) - start > MAX_RECORD:
        message = f"Perhaps a record is over {MAX_RECORD >> 20} MiB. {message}"
    raise json.JSONDecodeError(message, text, position)


def _is_object(line: bytes) -> bool:
    try:
        return line.startswith(b"{") and bool(_ANY.decode(line))
    except (msgspec.DecodeError, RecursionError):
        return False
