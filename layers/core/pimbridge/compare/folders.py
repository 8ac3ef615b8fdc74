"""A folder of CSVs, and what its manifest says about each file."""

from typing import NamedTuple

import msgspec

from pimbridge import storage
from pimbridge.compare.keys import KEYS, STAND_INS
from pimbridge.config import columns
from pimbridge.config.layout import ATTRIBUTES, FINDINGS, LAYOUTS, MANIFEST
from pimbridge.config.tables import CsvFile
from pimbridge.csvs.dialect import Dialect
from pimbridge.csvs.reader import CsvReader
from pimbridge.errors import FileError, UsageError


class Column(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a column holds. Manifests of 0.1.0 give only the first two members."""

    name: str
    computed: str | None
    fields: tuple[str, ...] = ()  # the inRiver fields that it is filled from
    locale: str = ""
    joiner: str = "|"  # between several values in one cell
    transformation: str | None = None


class FileEntry(msgspec.Struct):
    """A file in a manifest: enough to read it, whatever its name, headers and dialect."""

    csv_name: str
    rows: int
    bytes: int
    sha256: str
    dialect: Dialect
    columns: list[Column]

    def header_of(self, computed: str) -> str | None:
        return next((c.name for c in self.columns if c.computed == computed), None)

    def key_headers(self) -> list[str]:
        roles = KEYS.get(self.csv_name, ())
        found = (
            self.header_of(role) or self.header_of(STAND_INS.get(role, role)) for role in roles
        )
        return [header for header in found if header]


class Folder(NamedTuple):
    uri: str
    names: list[str]
    entries: dict[str, FileEntry]  # by file name; Heiler's own files have none
    intact: frozenset[str]  # the files whose bytes are those that their entries describe
    run_id: str | None = None  # the run that its manifest names


class _Manifest(msgspec.Struct):
    files: dict[str, FileEntry]
    run_id: str | None = None


def describe(file: CsvFile, rows: int, size: int, sha256: str) -> FileEntry:
    described = [_column(column) for column in file.columns]
    return FileEntry(file.csv_name, rows, size, sha256, file.dialect, described)


def _column(column: columns.Column) -> Column:
    last = column.sources[-1]
    return Column(
        column.name,
        computed=last.value if last.type == "computed" else None,
        fields=tuple(name for source in column.sources for name in source.fields),
        locale="key" if last.chain.is_key else last.chain.locale or "",
        joiner=last.chain.separator or "|",
        transformation=str(last.chain),
    )


def of_run(uri: str, run_id: str, entries: dict[str, FileEntry]) -> Folder:
    """A folder that is known to hold exactly this run's files."""
    names = sorted(entries, key=lambda name: list(LAYOUTS).index(entries[name].csv_name))
    return Folder(uri, names, entries, frozenset(entries), run_id)


def read(uri: str) -> Folder:
    """Any folder. Its files are checked against its manifest, if it has one."""
    present = storage.names(uri)
    if MANIFEST not in present:
        return Folder(uri, csv_names(uri), {}, frozenset())
    with storage.reader(f"{uri}/{MANIFEST}") as file:
        try:
            manifest = msgspec.json.decode(file.read(), type=_Manifest)
        except msgspec.DecodeError as error:
            raise FileError(f"{uri}/{MANIFEST} is not the manifest of a run: {error}.") from None
    entries = {name: entry for name, entry in manifest.files.items() if name in present}
    hashes = storage.hashes(uri, list(entries))
    intact = frozenset(name for name in entries if hashes[name] == entries[name].sha256)
    if intact == manifest.files.keys():
        return Folder(uri, list(entries), entries, intact, manifest.run_id)
    others = [name for name in present if is_csv(name) and name not in entries]
    return Folder(uri, [*entries, *others], entries, intact, manifest.run_id)


def attribute_names(folder: Folder) -> dict[str, str]:
    """Each attribute's name by its published id, in a folder of ours."""
    name, entry = next(e for e in folder.entries.items() if e[1].csv_name == ATTRIBUTES)
    dialect, ids = entry.dialect, entry.header_of("attribute_id") or ""
    reader = CsvReader(folder.uri, name, dialect.encoding, dialect, is_as_expected=True)
    key, text = map(reader.header.index, (ids, entry.header_of("attribute_name") or ids))
    return {row[key]: row[text] for row in reversed(reader.rows())}


def is_csv(name: str) -> bool:
    return name.lower().endswith((".csv", ".tsv", ".txt")) and name != FINDINGS and name[0] != "."


def csv_names(folder: str) -> list[str]:
    """The files of a folder that can be part of a feed."""
    if not (names := list(filter(is_csv, storage.names(folder)))):
        raise UsageError(f"{folder} is not a folder with CSV files directly in it.")
    return names
