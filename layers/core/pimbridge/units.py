"""Business units, and the export folders that belong to them."""

import os
import re
from pathlib import Path

import msgspec

from pimbridge.errors import UsageError, suggest

SHARED = "shared"  # the folder whose files apply to every unit
ALL = "all"  # the target that is built from several units, and loads nothing
CODE_RULE = "a lower-case letter, then up to 19 lower-case letters, digits or underscores"
CODE = re.compile(r"[a-z][a-z0-9_]{0,19}")


class Unit(msgspec.Struct, frozen=True):
    aliases: tuple[str, ...] = ()
    blower_folder: str | None = None
    blower_function: str | None = None


Units = dict[str, Unit]

_USUAL = {"bk": Unit(("BAK",)), "gm": Unit(("GEM", "GEMAIRE")), "ec": Unit(("ECM",))}


def configured() -> Units:
    """The deployment's units. Without a deployment, the distributor's usual aliases."""
    if path := os.environ.get("PIMBRIDGE_UNITS_FILE"):
        return msgspec.json.decode(Path(path).read_bytes(), type=Units)
    return _USUAL


def owner(folder: str, units: Units) -> str | None:
    """The configured unit that a folder belongs to."""
    for code, unit in units.items():
        if code != ALL and folder.lower() in (code, *map(str.lower, unit.aliases)):
            return code
    return None


def blower_folder(output: str, code: str, configured_folder: str | None) -> str:
    """Where a unit's CSVs are published. The setting is an s3:// URI, or a path under `output`."""
    folder = (configured_folder or code).rstrip("/")
    return folder if folder.startswith("s3://") else f"{output}/{folder}"


def queue_name(deployment: str, code: str, *, dead_letters: bool = False) -> str:
    return f"{deployment}-{code}-dlq.fifo" if dead_letters else f"{deployment}-{code}.fifo"


def named(name: str, units: Units) -> str:
    """The deployed unit, or the target all, that a person means."""
    if (code := owner(name, units) or name.lower()) not in units:
        raise UsageError(f"cdk.json has no unit {name!r}. {suggest(name, units)}")
    return code


def code_for(name: str, units: Units) -> str:
    """The unit that a local folder or --bu names, configured or not."""
    code = owner(name, units) or re.sub(r"[ -]", "_", name.lower())
    if not CODE.fullmatch(code) or code == SHARED:
        raise UsageError(f"{name!r} cannot name a unit. Use {CODE_RULE}.")
    return code
