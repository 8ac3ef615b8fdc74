"""A unit's four configuration tables, checked and arranged for a run."""

import hashlib
from typing import NamedTuple

from pimbridge import jsonb
from pimbridge.config import columns, decorators, file_settings, settings
from pimbridge.config.columns import MAPPING, TEMPLATE, Column
from pimbridge.config.decorators import DECORATORS, Decorators
from pimbridge.config.layout import IDS, LAYOUTS, SUBJECTS
from pimbridge.config.limits import Limits
from pimbridge.config.problems import Problems, broken
from pimbridge.config.settings import SETTINGS, ByName
from pimbridge.config.transforms import Chain
from pimbridge.csvs.dialect import Dialect
from pimbridge.database import Database
from pimbridge.errors import suggest
from pimbridge.jsonb import Json
from pimbridge.model.rules import Names, Rules
from pimbridge.model.values import ValueType
from pimbridge.queries import query

__all__ = ["DECORATORS", "MAPPING", "SETTINGS", "TEMPLATE"]

TABLES = (TEMPLATE, MAPPING, DECORATORS, SETTINGS)
_SETTING_GROUPS = (settings.Loading, settings.AllUnits, Rules, Limits)

Rows = dict[str, list[Json]]  # each table's rows, in id order


class CsvFile(NamedTuple):
    csv_name: str  # the default name, by which configuration refers to it
    file_name: str
    dialect: Dialect
    columns: list[Column]
    formats: dict[ValueType, Chain]
    languages: Names  # if it has a row for each language
    repeats_untranslated: bool

    def sources(self) -> str:
        """A text that changes when anything changes what fills the columns."""
        sources = [
            (s.type, s.value, str(s.chain), c.default) for c in self.columns for s in c.sources
        ]
        return repr((sources, [str(chain) for chain in self.formats.values()], self.languages))


class Config(NamedTuple):
    files: dict[str, CsvFile]
    decorators: Decorators
    legacy_ids: dict[str, dict[str, str]]  # by subject, then by inRiver's id
    rules: Rules
    limits: Limits
    fingerprint: str  # changes whenever any row does

    def id_column(self, computed: str) -> Column:
        """The column that defines an id such as item_number."""
        return next(column for column in self.files[IDS[computed]].columns if column.defines_id)

    def id_chain(self, computed: str) -> Chain:
        """The transformation that every column of an id has."""
        return self.id_column(computed).chain if IDS[computed] in self.files else Chain()

    def ids_as_written(self, computed: str, ids: list[str]) -> list[str]:
        """Ids as Blower will read them: transformed, and with ? for what the encoding lacks."""
        written = self.id_chain(computed).each(ids)
        file = self.files.get(IDS[computed])
        if file is None or "".join(written).isascii():
            return written
        encoding = file.dialect.encoding
        return [id_.encode(encoding, "replace").decode(encoding) for id_ in written]

    def uses(self, computed: str) -> bool:
        """Whether any column has this computed source."""
        sources = (s for file in self.files.values() for c in file.columns for s in c.sources)
        return any(source.is_computed(computed) for source in sources)


@query
def list_config_rows(db: Database, table: str) -> list[Json]: ...


def stored_rows(db: Database) -> Rows:
    return {table: list_config_rows(db, table) for table in TABLES}


def read(db: Database) -> Config:
    return build(stored_rows(db), db.unit)


def build(rows: Rows, unit: str) -> Config:
    """Raises a ConfigError that lists every row that cannot work."""
    problems, named = Problems(), settings.by_name(rows[SETTINGS])
    _check_setting_names(rows[SETTINGS], named, problems)
    by_file = columns.read(rows[TEMPLATE], rows[MAPPING], unit, problems)
    files = {}
    for name in LAYOUTS:
        with problems.collected():
            file_name = file_settings.file_name(named, name)
        with problems.collected():
            dialect = file_settings.dialect(named, name)
        with problems.collected():
            formats = file_settings.formats(named, name)
            languages = (
                file_settings.languages(named, name),
                file_settings.repeats_untranslated(named, name),
            )
        if not problems.any:
            files[name] = CsvFile(name, file_name, dialect, by_file[name], formats, *languages)
    given = decorators.read(rows[DECORATORS], problems)
    with problems.collected():
        settings.loading(named)
    with problems.collected():
        rules = settings.read(Rules, named)
    with problems.collected():
        limits = settings.read(Limits, named)
    problems.raise_any()
    legacy_ids = {
        subject: {entity: ids[0] for entity, ids in given.get((subject, "legacy_id"), {}).items()}
        for subject in SUBJECTS
    }
    fingerprint = hashlib.sha256(jsonb.encode([unit, rows])).hexdigest()
    return Config(files, given, legacy_ids, rules, limits, fingerprint)


def _check_setting_names(rows: list[Json], named: ByName, problems: Problems) -> None:
    plain = [name for group in _SETTING_GROUPS for name in group.__struct_fields__]
    plain += file_settings.FOR_ANY_FILE
    per_file = [f"{file}:{name}" for file in LAYOUTS for name in file_settings.FOR_ONE_FILE]
    for row in rows:
        name = row["name"].strip()
        if name not in plain + per_file:
            message = f"there is no setting {name!r}. "
            message += suggest(name, per_file if ":" in name else plain)
            problems.add(broken(SETTINGS, row, "name", message))
        elif named[name] is not row:
            problems.add(broken(SETTINGS, row, "name", f"{name} is set twice. Delete one row."))
