"""What could fill a column of one file. The writer's own cell functions say what each gives."""

from collections.abc import Iterator
from typing import NamedTuple

from pimbridge.config import layout, transforms
from pimbridge.config.columns import Column, Source
from pimbridge.config.settings import split_names
from pimbridge.config.tables import Config
from pimbridge.heiler.rows import Row
from pimbridge.heiler.sources import values_in
from pimbridge.heiler.table import Table
from pimbridge.model.values import UNDEFINED, Values

_PICKS = ("locale", "cvl_key")


class Candidate(NamedTuple):
    type: str
    value: str
    pick: str = ""  # the call that picks a locale or a key
    steps: tuple[str, ...] = ()  # the other calls
    default: str = ""
    configured: str = ""  # the header of the unit's own column, whose rows can stay as they are

    @property
    def plain(self) -> "Candidate":
        return Candidate(self.type, self.value, self.pick)

    @property
    def transformation(self) -> str:
        return " | ".join(filter(None, (self.pick, *self.steps)))

    @property
    def label(self) -> str:
        source = (
            f"{self.type} {self.value!r}" if self.type == "static" else f"{self.type} {self.value}"
        )
        label = " | ".join(filter(None, (source.strip(), self.transformation)))
        return f"{label}, else {self.default!r}" if self.default else label

    def is_computed(self, *names: str) -> bool:
        return self.type == "computed" and self.value in names


def step(name: str, *arguments: object) -> str:
    return str(transforms.Call(name, tuple(map(str, arguments)), None))


def own_fields(csv_name: str, row: Row) -> dict[str, Values]:
    """The fields of the thing that a row is about."""
    if csv_name in (layout.ITEMS, layout.FLEX):
        return row.item.values
    return row.media.values or row.category.values


class Candidates:
    def __init__(self, table: Table, defaults: Config) -> None:
        self.table, self.csv_name = table, table.file.csv_name
        self._columns = {column.name: column for column in table.file.columns}
        self.configured = {
            n: _of_column(c)._replace(configured=n) for n, c in self._columns.items()
        }
        self.by_default = {c.name: _of_column(c) for c in defaults.files[self.csv_name].columns}
        self._headers: dict[Candidate, list[str]] = {}
        for header, one in (*self.configured.items(), *self.by_default.items()):
            if one.type != "undecided":
                self._headers.setdefault(one.plain, []).append(header)
        self.usual = list(self._headers)

    def cells(self, one: Candidate, rows: list[Row]) -> list[str]:
        if one.configured:
            return self.table.cells_of(self._columns[one.configured])(rows)
        names = (one.value,) if one.type in ("static", "joined_fields") else split_names(one.value)
        sources = [Source(one.type, name, transforms.parse(one.transformation)) for name in names]
        return self.table.cells_of(Column("", sources, one.default))(rows)

    def id(self, name: str) -> Candidate:
        """A computed id, written as the file that defines it writes it."""
        calls = self.table.sources.config.id_chain(name).calls
        return Candidate("computed", name, steps=tuple(str(call) for call in calls if call.change))

    def ids(self, name: str, rows: list[Row]) -> list[str]:
        return self.cells(self.id(name), rows)

    def names(self, one: Candidate) -> list[str]:
        """The headers that would suit a source."""
        own = (one.value, one.value.removeprefix("Item").removeprefix("Product"))
        named = [name + one.pick.removeprefix("locale") for name in own if one.type != "static"]
        return self._headers.get(one.plain, []) + named

    def all_texts(self, computed: str, rows: list[Row]) -> list[list[str]]:
        """A computed value in each row: its text, its key and its translations."""
        if computed in layout.IDS:
            return [[cell] for cell in self.ids(computed, rows)]
        found = values_in(self.table.sources.reader(Source("computed", computed)), rows)
        return [[value.text, value.key, *value.translations.values()] for (value,) in found]

    def of_rows(self, rows: list[Row]) -> Iterator[Candidate]:
        """Each source that these rows have, in each locale and as a key, without other steps."""
        own, config = layout.LAYOUTS[self.csv_name], self.table.sources.config
        computed = (
            *own.computed,
            "business_unit",
            *(["language"] if self.table.file.languages else []),
        )
        sources = [Source("computed", name) for name in computed]
        special = ("legacy_id", *own.computed)  # in purpose.csv, a purpose is the row's own
        sources += (
            Source("decorator", kind) for _, kind in config.decorators if kind not in special
        )
        fields = {name for row in rows for name in self._field_names(row)}
        sources += (Source("inriver_field", n) for n in sorted(fields) if split_names(n) == (n,))
        yield from (one for one in self.usual if not one.is_computed(*layout.IDS))
        for source in sources:
            if source.is_computed(*layout.IDS):
                yield self.id(source.value)
                continue
            found = [
                v for values in values_in(self.table.sources.reader(source), rows) for v in values
            ]
            picks = sorted(
                {step("locale", locale) for value in found for locale in value.translations}
            )
            picks += ["cvl_key"] if any(value.key for value in found) else []
            yield from (Candidate(source.type, source.value, pick) for pick in ("", *picks))

    def _field_names(self, row: Row) -> list[str]:
        if "AttributeFile" in layout.LAYOUTS[self.csv_name].entities:
            given = row.attribute.definition
            also_computed = ("AttributeId", "Name", "SortOrder", "AllowedValues")
            return [n for n in given if n not in also_computed and UNDEFINED.read(given[n])]
        return [*row.item.values, *own_fields(self.csv_name, row), *row.link.members]


def _of_column(column: Column) -> Candidate:
    sources = [source for source in column.sources if source.value] or column.sources
    calls = sources[0].chain.calls
    pick = next((str(call) for call in calls if call.name in _PICKS), "")
    steps = tuple(str(call) for call in calls if call.name not in _PICKS)
    value = ", ".join(source.value for source in sources)
    return Candidate(sources[-1].type, value, pick, steps, column.default)
