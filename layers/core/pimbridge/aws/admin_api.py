"""The messages between the command line and the admin function.

Lambda carries 6 MB at most in each direction. A larger message is written under the output
bucket's staging prefix, and a pointer to it is sent instead.
"""

import uuid
from typing import Any

import msgspec

from pimbridge import jsonb, storage
from pimbridge.errors import UsageError
from pimbridge.units import Units

STAGING = "staging"
LARGEST_MESSAGE = 5_000_000  # bytes


class Request(msgspec.Struct, forbid_unknown_fields=True):
    command: str
    business_unit: str = ""
    arguments: dict[str, Any] = {}
    operator: str = ""


class Description(msgspec.Struct):
    """The answer to the command describe, which needs no database."""

    units: Units
    output: str
    has_warehouse: bool = False


class Migrated(msgspec.Struct):
    migrated: list[str]


class _Pointer(msgspec.Struct):
    staged_at: str


def new_staging_folder(output: str) -> str:
    return f"{output}/{STAGING}/{uuid.uuid4().hex}"


def pack(message: bytes, output: str) -> bytes:
    """The message itself or, if it is too large to send, a pointer to it."""
    if len(message) <= LARGEST_MESSAGE:
        return message
    storage.write(uri := f"{new_staging_folder(output)}/message.json", message)
    return jsonb.encode(_Pointer(uri))


def unpack(received: bytes, output: str) -> bytes:
    """The message that `pack` was given. A staged one is deleted once it is read."""
    try:
        uri = msgspec.json.decode(received, type=_Pointer).staged_at
    except msgspec.ValidationError:
        return received
    if not uri.startswith(f"{output}/{STAGING}/"):
        raise UsageError(f"staged_at must name a file under {output}/{STAGING}/.")
    with storage.reader(uri) as file:
        message = file.read()
    storage.delete(uri)
    return message
