"""What could fill a column of one file. The generator's own Cells say what each would give."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from pimbridge.config import layout, transforms
from pimbridge.config.columns import TEMPLATE, Column, Source
from pimbridge.config.settings import split_names
from pimbridge.config.tables import Config
from pimbridge.heiler.cells import Cell, Cells, Row
from pimbridge.heiler.definitions import Definitions
from pimbridge.inriver.values import DEFAULT_LOCALE, KEY, NO_CHOICES, Value, values

_ALSO_COMPUTED = ("AttributeId", "Name", "SortOrder")  # members of a definition


class Candidate(NamedTuple):
    type: str
    value: str
    transformation: str
    cell: Cell
    headers: tuple[str, ...] = ()  # what the unit's configuration, or the default, calls it
    configured: str | None = None  # the header of the unit's own column, whose rows are kept

    @property
    def label(self) -> str:
        value = repr(self.value) if self.type == "static" else self.value
        return f"{self.type} {value}" + f" | {self.transformation}" * bool(self.transformation)

    @property
    def names(self) -> tuple[str, ...]:
        bare = self.value.removeprefix("Item").removeprefix("Product")
        locale = self.transformation.removeprefix("locale")
        return *self.headers, *([self.value + locale, bare + locale] * (self.type != "static"))

    def is_computed(self, names: Iterable[str]) -> bool:
        return self.type == "computed" and self.value in names


class Sources:
    def __init__(
        self, csv_name: str, config: Config, defaults: Config, definitions: Definitions
    ) -> None:
        self.csv_name, self._cells = csv_name, Cells(csv_name, config, definitions)
        self._known: dict[str, Candidate] = {}
        self.make = cache(self._make)
        self.configured = {
            column.name: self._of_column(column)._replace(configured=column.name)
            for column in config.files[csv_name].columns
        }
        by_default = map(self._of_column, defaults.files[csv_name].columns)
        for candidate in (*self.configured.values(), *by_default):
            first = self._known.setdefault(candidate.label, candidate)
            self._known[first.label] = first._replace(headers=first.headers + candidate.headers)
        self.usual = list(self._known.values())

    def _of_column(self, column: Column) -> Candidate:
        sources = [s for s in column.sources if s.value] or column.sources
        calls = (name + f"({', '.join(a)})" * bool(a) for name, *a in sources[0].chain.written)
        value = ", ".join(source.value for source in sources)
        value += f", else {column.default!r}" * bool(column.default)
        cell = self._cells.of_column(column)
        return Candidate(sources[-1].type, value, " | ".join(calls), cell, (column.name,))

    def _make(self, kind: str, value: str, transformation: str = "") -> Candidate:
        chain = transforms.parse(transformation)
        names = (value,) if kind == "static" else split_names(value)
        column = Column("", [Source(kind, name, chain, TEMPLATE, 0) for name in names])
        candidate = Candidate(kind, value, transformation, self._cells.of_column(column))
        return self._known.setdefault(candidate.label, candidate)

    def id(self, name: str) -> Candidate:
        """A computed id, as the unit's configuration spells it."""
        found = (candidate for candidate in self.usual if candidate.is_computed([name]))
        return next(found, None) or self.make("computed", name)

    def computed(self, name: str, rows: Iterable[Row]) -> list[Candidate]:
        """In each locale that these rows have it in."""
        picks = _picks(row[name] for row in rows if type(row[name]) is dict)
        return [self.make("computed", name, pick) for pick in picks]

    def fields(self, row: Row) -> Iterator[Candidate]:
        choices = self._cells.definitions.choices
        for name, raw in (row["fields"] | row.get("own", {})).items():
            found = values(raw, choices.get(name, NO_CHOICES))
            if found and name not in _ALSO_COMPUTED and split_names(name) == (name,):
                yield from (self.make("inriver_field", name, pick) for pick in _picks(found))

    def of_row(self, row: Row) -> Iterator[Candidate]:
        """Each field and computed value that this row has."""
        for name in layout.LAYOUTS[self.csv_name].computed + layout.OF_RUN:
            yield from self.computed(name, [row])
        yield from self.fields(row)


def _picks(found: Iterable[Value]) -> list[str]:
    """Choosing a locale or a CVL key is the only transformation that adopt proposes."""
    locales = {locale for value in found for locale in value} - {DEFAULT_LOCALE}
    plain = sorted(name for name in locales if name.replace("-", "").replace("_", "").isalnum())
    return ["", *(f"locale({name})" for name in plain), *["cvl_key"] * (KEY in locales)]
