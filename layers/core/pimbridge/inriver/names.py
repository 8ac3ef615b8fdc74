"""What a file's key says about it. A key is the path below the export's root."""

import re
from datetime import datetime
from typing import Literal, NamedTuple

from pimbridge.units import SHARED

PRODUCTS, NODES, DEFINITIONS = "products", "channel_nodes", "attribute_file"
TABLES = (PRODUCTS, NODES, DEFINITIONS)

_ENDING = re.compile(r"\.(jsonl|ndjson|json)(\.gz)?$", re.IGNORECASE)
_DAY = r"[-_.]? (?<!\d) (?P<year>\d{4}) (?P<a>[-_.]?) (?P<month>\d\d) (?P=a) (?P<day>\d\d)"
_STAMP = re.compile(
    _DAY
    + r"""[-_Tt\ .]? (?P<hour>\d\d) (?P<b>[-_:.]?) (?P<minute>\d\d) (?P=b) (?P<second>\d\d)
    (?:\.?(?P<millisecond>\d{3}))? (?!\d)""",
    re.VERBOSE | re.ASCII,
)
# A date, alone or with hours and minutes. After a separator, four digits would be a part's number.
_DATE = re.compile(
    _DAY + r"(?:[Tt]? (?P<hour>\d\d) [-:]? (?P<minute>\d\d))? (?!\d)", re.VERBOSE | re.ASCII
)
_DATE_FOLDER = re.compile(r"/(\d{4}(/\d\d){1,2}|\d{4}-\d\d(-\d\d)?|20\d{6})(?=/)")
_NUMBER = re.compile(r"[0-9]+")
_PART = re.compile(r"[-_]([0-9]{1,6})\.")


class Version(NamedTuple):
    """One content of a key, as a folder or a bucket lists it."""

    key: str
    version: str
    etag: str
    size: int
    modified_at: datetime
    sha256: str | None = None


class Name(NamedTuple):
    kind: Literal["snapshot", "delta", "listing"]
    entity_type: str | None  # the table for records that do not give their own type
    name_stamp: datetime | None  # it has no time zone, since that is a setting
    part: int | None
    listing: str | None  # the same for all deliveries of one listing
    is_shared: bool
    sort_name: str  # the name with its numbers padded, so that _9 sorts before _10


class _Stamped(NamedTuple):
    """A name, cut at its stamp."""

    before: str
    stamp: datetime | None
    after: str


def is_export_file(key: str) -> bool:
    """Whether to load a file. Hidden ones, such as the ._ files that macOS makes, are skipped."""
    return "/" in key and "/." not in f"/{key}" and bool(_ENDING.search(key))


def folder_of(key: str) -> str:
    return key.partition("/")[0]


def parse(key: str) -> Name:
    folder, _, name = key.rpartition("/")
    is_listing = name.lower().startswith(("attributefile", "channelstructure"))
    is_snapshot = "_full_" in name.lower() and not is_listing
    # Elsewhere a date alone is no stamp: a daily file that is rewritten would become a correction.
    _, stamp, after = _cut(name, _STAMP, _DATE) if is_snapshot else _cut(name, _STAMP)
    part = _PART.search(after)
    return Name(
        kind="listing" if is_listing else "snapshot" if is_snapshot else "delta",
        entity_type=_entity_type(folder.lower().split("/")[1:], name.lower()),
        name_stamp=stamp,
        part=int(part[1]) if part else None,
        listing=_listing(key) if is_listing else None,
        is_shared=folder_of(key).lower() == SHARED,
        sort_name=_NUMBER.sub(lambda n: f"{len(str(int(n[0]))):03}{int(n[0])}", name),
    )


def snapshot_stamp(text: str) -> datetime | None:
    """The stamp that an operator means, given by itself or in a snapshot's name or key."""
    return _cut(text.rpartition("/")[2], _STAMP, _DATE).stamp


def parts_prefix(key: str) -> str:
    """The prefix that a snapshot's parts share. For any other file, its own key."""
    name = parse(key)
    if name.kind == "snapshot" and name.part is not None:
        return key[: list(_PART.finditer(key))[-1].start(1)]
    return key


def _listing(key: str) -> str:
    """A listing's key, less all that may differ between its deliveries."""
    folder, _, name = key.lower().rpartition("/")
    top = folder_of(folder)
    before, _, after = _cut(_ENDING.sub("", name), _STAMP, _DATE)
    inner = _DATE_FOLDER.sub("", f"{folder.removeprefix(top)}/{before}{after}")
    return SHARED + inner if top == SHARED else inner  # a unit's folder can have several names


def _cut(name: str, *patterns: re.Pattern[str]) -> _Stamped:
    """Find the last real stamp that the first pattern matches or, failing that, the next."""
    for pattern in patterns:
        for match in reversed(list(pattern.finditer(name))):
            if stamp := _real_stamp(match.groupdict()):
                return _Stamped(name[: match.start()], stamp, name[match.end() :])
    return _Stamped(name, None, "")


def _real_stamp(digits: dict[str, str | None]) -> datetime | None:
    year, month, day, hour, minute, second, millisecond = (
        int(digits.get(field) or 0)
        for field in ("year", "month", "day", "hour", "minute", "second", "millisecond")
    )
    try:
        stamp = datetime(year, month, day, hour, minute, second, millisecond * 1000)
    except ValueError:
        return None
    # Eight digits alone may well be an id, so they must give a likely year.
    is_likely = year >= 1970 if "second" in digits else 2000 <= year < 2100
    return stamp if is_likely else None


def _entity_type(folders: list[str], name: str) -> str | None:
    if name.startswith("attributefile"):
        return DEFINITIONS
    if name.startswith("channel") or "channel" in folders:
        return NODES
    if name.startswith(("product", "ecommerce")) or "product" in folders:
        return PRODUCTS
    return None
