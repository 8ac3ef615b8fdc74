"""Compare two feeds, and judge them by the acceptance criteria. A manifest names the keys."""

from typing import NamedTuple

import msgspec

from pimbridge import storage
from pimbridge.batches import Progress, quietly
from pimbridge.compare.files import FileDifference, compare_file, count_rows
from pimbridge.compare.keys import KEYS, STAND_INS
from pimbridge.config import layout
from pimbridge.config.layout import FINDINGS, MANIFEST
from pimbridge.csvs.dialect import Dialect
from pimbridge.csvs.reader import CsvReader
from pimbridge.errors import FileError, UsageError
from pimbridge.jsonb import Json

# The files that must have the same rows, and a computed value that must be the same in each row.
CRITERIA = {
    "Item count": ((layout.ITEMS,), "item_number"),
    "Attribute values": ((layout.FREE_VALUES, layout.STRUCTURE_VALUES), "value"),
    "Category hierarchy": ((layout.CATEGORIES,), "parent_id"),
    "Media links": ((layout.MEDIA,), "file_name"),
}


class Entry(msgspec.Struct):
    """What a run's manifest says of a file."""

    csv_name: str
    rows: int
    sha256: str
    dialect: Dialect
    columns: list[dict[str, str | None]]

    def keys(self) -> list[str]:
        headers = {column.get("computed"): column.get("name") for column in self.columns[::-1]}
        wanted = KEYS.get(self.csv_name, ())
        found = (headers.get(key) or headers.get(STAND_INS.get(key, key)) for key in wanted)
        return [header for header in found if header]


class _Manifest(msgspec.Struct):
    files: dict[str, Entry]


class Folder(NamedTuple):
    uri: str
    names: list[str]
    entries: dict[str, Entry]  # by file name; none for Heiler's own files


def csv_names(folder: str) -> list[str]:
    """The files of a folder that can be part of a feed."""
    names = [
        name
        for name in storage.names(folder)
        if name.lower().endswith((".csv", ".tsv", ".txt")) and name != FINDINGS and name[0] != "."
    ]
    if not names:
        raise UsageError(f"{folder} is not a folder with CSV files directly in it.")
    return names


def _folder(uri: str) -> Folder:
    if MANIFEST not in (present := storage.names(uri)):
        return Folder(uri, csv_names(uri), {})
    with storage.reader(f"{uri}/{MANIFEST}") as file:
        try:
            entries = msgspec.json.decode(file.read(), type=_Manifest).files
        except msgspec.DecodeError as error:
            raise FileError(f"{uri}/{MANIFEST} is not the manifest of a run: {error}.") from None
    return Folder(uri, [name for name in entries if name in present], entries)


def compare(
    old_uri: str,
    new_uri: str,
    encoding: str | None = None,
    progress: Progress = quietly,
    *,
    trust_hashes: bool = False,
) -> Json:
    """`encoding` is for a folder without a manifest. By default it is the other folder's."""
    old, new = _folder(old_uri), _folder(new_uri)

    def sheet(folder: Folder, name: str, other: Entry | None) -> CsvReader:
        if own := folder.entries.get(name):
            return CsvReader(folder.uri, name, own.dialect.encoding, own.dialect)
        expected = other.dialect if other else None
        return CsvReader(
            folder.uri, name, encoding or (expected.encoding if expected else "utf-8"), expected
        )

    files = []
    for done, (before, after) in enumerate(pairs := _pairs(old, new)):
        progress(f"Comparing {after or before}", done, len(pairs))
        was, now = old.entries.get(before), new.entries.get(after)
        entry = now or was
        csv_name = entry.csv_name if entry else _default_name(after or before)
        result = FileDifference(after or before, csv_name)
        if not after:
            result.form, result.old_rows = (
                ["only the old has it"],
                count_rows(sheet(old, before, now)),
            )
        elif not before:
            result.form, result.new_rows = (
                ["only the new has it"],
                count_rows(sheet(new, after, was)),
            )
        elif trust_hashes and now and (before, was) == (after, now):
            result.old_rows = result.new_rows = now.rows
        else:
            keys = entry.keys() if entry else []
            result = compare_file(sheet(old, before, now), sheet(new, after, was), csv_name, keys)
        files.append((result, entry))
    return {
        "is_same": all(file.is_same for file, _ in files),
        "criteria": {name: _is_met(name, files) for name in CRITERIA},
        "files": [msgspec.to_builtins(file) | {"is_same": file.is_same} for file, _ in files],
    }


def _default_name(name: str) -> str | None:
    return next((known for known in layout.LAYOUTS if known.lower() == name.lower()), None)


def _pairs(old: Folder, new: Folder) -> list[tuple[str, str]]:
    """Each file's old and new name, or "". Two runs know a file through a change of name."""
    pairs, unpaired = [], list(old.names)

    def identity(folder: Folder, name: str) -> str:
        return folder.entries[name].csv_name if old.entries and new.entries else name.lower()

    for name in new.names:
        before = next((n for n in unpaired if identity(old, n) == identity(new, name)), "")
        unpaired = [other for other in unpaired if other != before]
        pairs.append((before, name))
    return pairs + [(name, "") for name in unpaired]


def _is_met(criterion: str, files: list[tuple[FileDifference, Entry | None]]) -> bool | None:
    """None if neither feed has the files that it is about."""
    csv_names, computed = CRITERIA[criterion]

    def agrees(file: FileDifference, entry: Entry | None) -> bool:
        if file.is_same or not entry or file.only_old.count or file.only_new.count:
            return file.is_same
        vital = {
            column.get("name") for column in entry.columns if column.get("computed") == computed
        }
        equal = set(file.shared_columns) - file.columns.keys()
        return bool(vital) and vital.union(entry.keys()) <= equal

    verdicts = [agrees(file, entry) for file, entry in files if file.csv_name in csv_names]
    return all(verdicts) if verdicts else None
