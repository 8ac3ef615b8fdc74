"""Each file's columns, from csv_template_config and field_mapping."""

from dataclasses import dataclass, field
from typing import NamedTuple

from pimbridge.config import layout, transforms
from pimbridge.config.layout import LAYOUTS
from pimbridge.config.settings import broken, split_names
from pimbridge.config.transforms import Chain
from pimbridge.errors import ConfigError, suggest
from pimbridge.jsonb import Json

TEMPLATE, MAPPING = "csv_template_config", "field_mapping"
SOURCE_TYPES = ("inriver_field", "decorator", "static", "computed")


class Source(NamedTuple):
    type: str
    value: str
    chain: Chain
    table: str  # with row_id, the row that asked for it
    row_id: int


@dataclass
class Column:
    name: str
    sources: list[Source] = field(default_factory=list)  # the first with a value fills the cell
    default: str = ""
    required: bool = False
    chain: Chain = field(default_factory=Chain)  # the template's, which mapped fields get too
    defines_id: bool = False  # it holds the ids that other files refer to


def columns(template: list[Json], mappings: list[Json], unit: str) -> dict[str, list[Column]]:
    files: dict[str, dict[str, Column]] = {name: {} for name in LAYOUTS}
    for row in sorted(template, key=lambda r: (r["position"] is None, r["position"], r["id"])):
        csv_name, name = _place(TEMPLATE, row, "csv_name", "column_name")
        if name in files[csv_name]:
            raise broken(TEMPLATE, row, f"{csv_name} has {name} twice. Rename or delete one row.")
        chain = _chain(TEMPLATE, row, "transformation")
        sources = _sources(row, csv_name, chain, unit)
        files[csv_name][name] = Column(
            name, sources, row["default_value"] or "", bool(row["required"]), chain
        )
    for row in mappings:
        if row["active"]:
            _map_field(row, files, unit)
    result = {name: list(found.values()) for name, found in files.items()}
    _check_ids(result)
    return result


def _place(table: str, row: Json, file_column: str, name_column: str) -> tuple[str, str]:
    if (csv_name := row[file_column]) not in LAYOUTS:
        raise broken(
            table,
            row,
            f"{file_column} {csv_name!r} is not one of the twelve. "
            f"{suggest(csv_name or '', LAYOUTS)} "
            "To publish a file under another name, add a setting such as items.csv:file_name.",
        )
    if not (row[name_column] or "").strip():
        raise broken(table, row, f"{name_column} is empty. Give the column a header.")
    return csv_name, row[name_column]


def _chain(table: str, row: Json, column: str) -> Chain:
    try:
        return transforms.parse(row[column])
    except ValueError as error:
        raise broken(table, row, f"{column} {row[column]!r} cannot work. {error}") from None


def _names(table: str, row: Json, column: str, unit: str) -> tuple[str, ...]:
    if not (names := split_names((row[column] or "").replace("<UNIT>", unit.upper()))):
        raise broken(table, row, f"{column} is empty. Name what fills the column.")
    return names


def _sources(row: Json, csv_name: str, chain: Chain, unit: str) -> list[Source]:
    if (kind := row["source_type"]) not in SOURCE_TYPES:
        raise broken(
            TEMPLATE, row, f"source_type {kind!r} is unknown. {suggest(kind or '', SOURCE_TYPES)}"
        )
    if kind == "static":
        return [Source(kind, row["source_value"] or "", chain, TEMPLATE, row["id"])]
    names = _names(TEMPLATE, row, "source_value", unit)
    computed = LAYOUTS[csv_name].computed + layout.OF_RUN
    for name in names:
        if kind == "computed" and name not in computed:
            raise broken(
                TEMPLATE,
                row,
                f"{csv_name} has no computed value {name!r}. {suggest(name, computed)}",
            )
    return [Source(kind, name, chain, TEMPLATE, row["id"]) for name in names]


def _map_field(row: Json, files: dict[str, dict[str, Column]], unit: str) -> None:
    csv_name, name = _place(MAPPING, row, "heiler_csv", "heiler_column")
    entities = LAYOUTS[csv_name].entities
    if (entity := row["inriver_entity"]) and entity.lower() not in map(str.lower, entities):
        raise broken(
            MAPPING,
            row,
            f"{csv_name} cannot read a field of {entity!r}. {suggest(entity, entities)}",
        )
    column = files[csv_name].setdefault(name, Column(name))
    chain = _chain(MAPPING, row, "transformation_rule").then(column.chain)
    at = sum(source.table == MAPPING for source in column.sources)
    fields = _names(MAPPING, row, "inriver_field", unit)
    column.sources[at:at] = [Source("inriver_field", f, chain, MAPPING, row["id"]) for f in fields]


def _check_ids(files: dict[str, list[Column]]) -> None:
    """An id must be written the same way in every file, or it dangles."""
    spellings: dict[str, object] = {}
    for csv_name in sorted(files, key=lambda name: name not in layout.IDS.values()):
        if not files[csv_name]:
            raise ConfigError(f"{TEMPLATE} has no row for {csv_name}. Insert its columns.")
        for name, home in layout.IDS.items():
            holders = [c for c in files[csv_name] if c.sources[-1][:2] == ("computed", name)]
            if not holders and name in LAYOUTS[csv_name].needs:
                raise ConfigError(
                    f"{TEMPLATE} gives {csv_name} no column for its ids. Set one row's source_type "
                    f"to computed, and its source_value to {name}."
                )
            plain = [column for column in holders if len(column.sources) == 1]
            forms = [_spelling(column) for column in plain]
            if holders and (not forms or spellings.setdefault(home, forms[0]) not in forms):
                source = holders[0].sources[0]
                raise broken(
                    source.table,
                    {"id": source.row_id},
                    f"{holders[0].name} in {csv_name} would not match that id elsewhere. Give "
                    "every column of this id the same transformation and no other source, or "
                    "change the id itself with a legacy_id decorator or an id setting such as "
                    "item_number_fields.",
                )
            if csv_name == home and name in LAYOUTS[csv_name].needs:
                plain[0].defines_id = True


def _spelling(column: Column) -> object:
    return [call for call in column.chain.written if call[0] not in ("join", "first")]
