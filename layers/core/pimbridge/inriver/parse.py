"""Parse JSON, refusing all that PostgreSQL could not store or the generator could not render."""

import json
import re
import sys
from decimal import Decimal
from typing import Any

import msgspec

from pimbridge import jsonb
from pimbridge.inriver.documents import MAX_RECORD

MAX_DEPTH = 100
MAX_DIGITS = 1000

_OUT_OF_RANGE = f"a number is beyond a double's range, or has over {MAX_DIGITS} digits"
_TOO_DEEP = f"it is nested over {MAX_DEPTH} levels deep"
_NUL = re.compile(rb"(?<!\\)(?:\\\\)*\\u0000")
_OUTLINE = bytes.maketrans(b"123456789{", b"000000000[")


class BadRecord(Exception):
    """A record that cannot be loaded. The message is stored with it in quarantine."""


class NotJson(BadRecord):
    """A line that is not JSON at all. A file of only such lines fails as a whole."""


def _decimal(text: str) -> Decimal:
    number = Decimal(text)
    size = abs(float(text))
    is_lost = size == 0 and (number != 0 or abs(number.adjusted()) > MAX_DIGITS)
    if size > sys.float_info.max or is_lost or len(text) > MAX_DIGITS:
        raise BadRecord(_OUT_OF_RANGE)
    return number


_decode = msgspec.json.Decoder(float_hook=_decimal).decode


def parse(raw: bytes) -> Any:
    if len(raw) > MAX_RECORD:
        raise BadRecord(f"it is over {MAX_RECORD >> 20} MiB")
    try:
        value = _decode(raw)
    except (msgspec.ValidationError, ArithmeticError):
        raise BadRecord(_OUT_OF_RANGE) from None
    except RecursionError:
        raise BadRecord(_TOO_DEEP) from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise _explain_failure(raw, error) from None
    if b"\\u0000" in raw and _NUL.search(raw):
        raise BadRecord("a text holds \\u0000, which PostgreSQL cannot store")
    # The full check is slow. Only a record with many brackets or a long number needs it.
    outline = raw.translate(_OUTLINE)
    if outline.count(b"[") > MAX_DEPTH or b"0" * 309 in outline:
        _check_depth_and_numbers(value)
    return value


def parse_loosely(raw: bytes) -> Any:
    """Parse even JSON that could not be stored, so that its parts can be validated one by one."""
    try:
        return parse(raw)
    except BadRecord as fault:
        if len(raw) > MAX_RECORD:
            raise
        try:
            return json.loads(raw.decode(errors="surrogateescape"))
        except (ValueError, RecursionError):
            raise fault from None


def serialize(part: Any) -> bytes:
    """Serialize one part of a loosely parsed document, so that it can be validated alone."""
    try:
        return json.dumps(part).encode()  # this keeps a NaN or a lone surrogate, for parse to find
    except TypeError:  # it holds a Decimal, so parse has passed it already
        return jsonb.encode(part)


def _check_depth_and_numbers(value: Any) -> None:
    level = [value]
    for _ in range(MAX_DEPTH + 1):
        below: list[Any] = []
        for member in level:
            kind = type(member)
            if kind is dict:
                below += member.values()
            elif kind is list:
                below += member
            elif kind is int and abs(member) > sys.float_info.max:
                raise BadRecord(_OUT_OF_RANGE)
        if not (level := below):
            return
    raise BadRecord(_TOO_DEEP)


def _explain_failure(raw: bytes, error: Exception) -> BadRecord:
    try:
        json.loads(raw.decode())  # laxer than ours, and its messages give the column
    except UnicodeDecodeError as cause:
        return NotJson(f"it is not UTF-8 at byte {cause.start + 1}; save the file as UTF-8")
    except json.JSONDecodeError as cause:
        if b"}\r{" in raw:
            return NotJson("its lines end in CR alone; save the file with LF or CRLF")
        return NotJson(f"it is not JSON, or is cut off ({cause.msg}: character {cause.pos + 1})")
    except (ValueError, RecursionError):
        return NotJson(f"it is not JSON ({error})")
    return BadRecord("it holds NaN, Infinity or a lone surrogate, which PostgreSQL cannot store")
