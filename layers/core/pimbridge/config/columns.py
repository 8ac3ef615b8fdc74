"""Each file's columns, from csv_template_config and field_mapping."""

from dataclasses import dataclass, field
from typing import NamedTuple

from pimbridge.config import layout, transforms
from pimbridge.config.layout import LAYOUTS
from pimbridge.config.problems import Problems, broken
from pimbridge.config.settings import split_names
from pimbridge.config.transforms import Chain
from pimbridge.errors import BrokenRow, ConfigError, suggest
from pimbridge.jsonb import Json
from pimbridge.model.ids import trimmed

TEMPLATE, MAPPING = "csv_template_config", "field_mapping"
SOURCE_TYPES = ("inriver_field", "joined_fields", "decorator", "static", "computed", "undecided")


class Source(NamedTuple):
    type: str
    value: str
    chain: Chain = Chain()
    table: str = TEMPLATE  # with row_id, the row that asked for it
    row_id: int = 0

    def is_computed(self, *names: str) -> bool:
        return self.type == "computed" and self.value in names

    @property
    def fields(self) -> tuple[str, ...]:
        """The inRiver fields that it reads."""
        return split_names(self.value) if self.type in ("inriver_field", "joined_fields") else ()


@dataclass
class Column:
    name: str
    sources: list[Source] = field(default_factory=list)  # the first with a value fills the cell
    default: str = ""
    required: bool = False
    chain: Chain = field(default_factory=Chain)  # the template's, which mapped fields get too
    defines_id: bool = False  # it holds the ids that other files refer to

    @property
    def is_undecided(self) -> bool:
        return all(source.type == "undecided" for source in self.sources)


_Files = dict[str, dict[str, Column]]  # by default name, then by header in lower case


def read(
    template: list[Json], mappings: list[Json], unit: str, problems: Problems
) -> dict[str, list[Column]]:
    files: _Files = {name: {} for name in LAYOUTS}
    of_rows = Problems()
    for row in sorted(template, key=lambda r: (r["position"] is None, r["position"], r["id"])):
        with of_rows.collected():
            _add_column(row, files, unit)
    for row in mappings:
        if row["active"]:
            with of_rows.collected():
                _map_field(row, files, unit)
    result = {name: list(found.values()) for name, found in files.items()}
    with problems.collected():
        of_rows.raise_any()  # a broken row's column is missing, which is no second problem
        _check_ids(result, problems)
    return result


def _add_column(row: Json, files: _Files, unit: str) -> None:
    csv_name, name = _place(TEMPLATE, row, "csv_name", "column_name")
    if other := files[csv_name].get(name.casefold()):
        message = f"{csv_name} already has the column {other.name}. Rename or delete one row."
        raise broken(TEMPLATE, row, "column_name", message)
    chain = _chain(TEMPLATE, row, "transformation")
    sources = _sources(row, csv_name, chain, unit)
    column = Column(name, sources, row["default_value"] or "", bool(row["required"]), chain)
    files[csv_name][name.casefold()] = column


def _map_field(row: Json, files: _Files, unit: str) -> None:
    csv_name, name = _place(MAPPING, row, "heiler_csv", "heiler_column")
    entities, entity = LAYOUTS[csv_name].entities, trimmed(row["inriver_entity"] or "")
    if entity and entity.lower() not in map(str.lower, entities):
        message = f"{csv_name} cannot read a field of {entity!r}. {suggest(entity, entities)}"
        raise broken(MAPPING, row, "inriver_entity", message)
    column = files[csv_name].setdefault(name.casefold(), Column(name))
    if column.name != name:
        message = f"{name} differs from the column {column.name} only in case. Write {column.name}."
        raise broken(MAPPING, row, "heiler_column", message)
    chain = _chain(MAPPING, row, "transformation_rule").then(column.chain)
    at = sum(source.table == MAPPING for source in column.sources)
    fields = _names(MAPPING, row, "inriver_field", unit)
    column.sources[at:at] = [Source("inriver_field", f, chain, MAPPING, row["id"]) for f in fields]


def _place(table: str, row: Json, file_column: str, name_column: str) -> tuple[str, str]:
    """The file and the header that a row is about."""
    if (csv_name := trimmed(row[file_column] or "")) not in LAYOUTS:
        message = (
            f"{file_column} {csv_name!r} is not one of the twelve. {suggest(csv_name, LAYOUTS)} "
            "To publish a file under another name, add a setting such as items.csv:file_name."
        )
        raise broken(table, row, file_column, message)
    if not (name := trimmed(row[name_column] or "")):
        raise broken(table, row, name_column, f"{name_column} is empty. Give the column a header.")
    return csv_name, name


def _chain(table: str, row: Json, column: str) -> Chain:
    try:
        return transforms.parse(row[column])
    except ValueError as error:
        raise broken(table, row, column, f"{column} {row[column]!r} cannot work. {error}") from None


def _names(table: str, row: Json, column: str, unit: str) -> tuple[str, ...]:
    if not (names := split_names((row[column] or "").replace("<UNIT>", unit.upper()))):
        raise broken(table, row, column, f"{column} is empty. Name what fills the column.")
    return names


def _sources(row: Json, csv_name: str, chain: Chain, unit: str) -> list[Source]:
    if (kind := trimmed(row["source_type"] or "")) not in SOURCE_TYPES:
        message = f"source_type {kind!r} is unknown. {suggest(kind, SOURCE_TYPES)}"
        raise broken(TEMPLATE, row, "source_type", message)
    if kind in ("static", "undecided"):
        return [Source(kind, row["source_value"] or "", chain, TEMPLATE, row["id"])]
    names = _names(TEMPLATE, row, "source_value", unit)
    if kind == "joined_fields":
        return [Source(kind, ", ".join(names), chain, TEMPLATE, row["id"])]
    computed = LAYOUTS[csv_name].computed + layout.OF_ANY_ROW
    for name in names:
        if kind == "computed" and name not in computed:
            message = f"{csv_name} has no computed value {name!r}. {suggest(name, computed)}"
            raise broken(TEMPLATE, row, "source_value", message)
    return [Source(kind, name, chain, TEMPLATE, row["id"]) for name in names]


def _check_ids(files: dict[str, list[Column]], problems: Problems) -> None:
    """Each file needs its ids, and an id must be written the same way in every file."""
    agreed: dict[str, str] = {}  # how the ids of each defining file are written
    for csv_name in sorted(files, key=lambda name: name not in layout.IDS.values()):
        if not files[csv_name]:
            message = f"has no row for {csv_name}. Insert its columns."
            problems.add(ConfigError(BrokenRow(TEMPLATE, None, "csv_name", message)))
            continue
        for name, home in layout.IDS.items():
            holders = [c for c in files[csv_name] if c.sources[-1].is_computed(name)]
            plain = [column for column in holders if len(column.sources) == 1]
            forms = [_written_form(column) for column in plain]
            is_needed = name in LAYOUTS[csv_name].needs
            if is_needed and not holders:
                message = (
                    f"gives {csv_name} no column for its ids. Set one row's source_type to "
                    f"computed, and its source_value to {name}."
                )
                problems.add(ConfigError(BrokenRow(TEMPLATE, None, "source_value", message)))
            elif holders and (not forms or agreed.setdefault(home, forms[0]) not in forms):
                source = holders[0].sources[0]
                message = (
                    f"{holders[0].name} in {csv_name} would not match that id elsewhere. Give "
                    "every column of this id the same transformation and no other source, or "
                    "change the id itself with a legacy_id decorator or an id setting such as "
                    "item_number_fields."
                )
                column = "transformation" if source.table == TEMPLATE else "heiler_column"
                problems.add(ConfigError(BrokenRow(source.table, source.row_id, column, message)))
            elif is_needed and csv_name == home:
                plain[0].defines_id = True


def _written_form(column: Column) -> str:
    return str(Chain(tuple(call for call in column.chain.calls if call.change)))
