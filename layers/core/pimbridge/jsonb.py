"""JSON in which numbers keep their digits."""

from decimal import Decimal
from typing import Any, TypeVar

import msgspec

Json = dict[str, Any]
T = TypeVar("T")

decode = msgspec.json.Decoder(float_hook=Decimal).decode
encode = msgspec.json.Encoder(decimal_format="number").encode
_encode_sorted = msgspec.json.Encoder(decimal_format="number", order="sorted").encode


def decode_as(text: bytes, kind: type[T]) -> T:
    return msgspec.json.Decoder(kind, float_hook=Decimal).decode(text)


def dumps(value: object) -> str:
    return encode(value).decode()


def same(left: object, right: object) -> bool:
    """Equality that, unlike Python's, tells true from 1."""
    return left is right or (left == right and _encode_sorted(left) == _encode_sorted(right))
