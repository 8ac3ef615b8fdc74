"""Turn each configured column into a function from a row to its cell.

A row is a dict: the computed values that layout.py names, "fields" for the inRiver attributes
in reach and, in a media or link row, "own" for those of the resource or link.
"""

from collections.abc import Callable
from operator import itemgetter
from typing import Any

from pimbridge.config import layout
from pimbridge.config.columns import Column, Source
from pimbridge.config.layout import LAYOUTS
from pimbridge.config.settings import broken
from pimbridge.config.tables import Config
from pimbridge.config.transforms import Chain
from pimbridge.heiler.definitions import Definitions
from pimbridge.inriver.values import DEFAULT_LOCALE, KEY, NO_CHOICES, SEPARATOR, Value, values

Row = dict[str, Any]
Cell = Callable[[Row], str]

# Where a row holds the inRiver id of each thing that a decorator can be about.
SUBJECT_IDS = {
    "attribute": "inriver_attribute_id",
    "structure": "inriver_structure_id",
    "item": "item_entity_id",
    "category": "node_entity_id",
}
_LOCALISED = ("value", "attribute_name", "structure_name")


def finish(found: list[Value], chain: Chain) -> str:
    """The cell for some values. Under cvl_key, one that is no CVL choice gives its text."""
    pick = chain.pick or DEFAULT_LOCALE
    otherwise = DEFAULT_LOCALE if pick == KEY else pick
    texts = [text for value in found if (text := value.get(pick) or value.get(otherwise))]
    for step in chain.steps:
        texts = step(texts)
    return SEPARATOR.join(texts)


class Cells:
    def __init__(self, csv_name: str, config: Config, definitions: Definitions) -> None:
        self.csv_name, self.config, self.definitions = csv_name, config, definitions

    def of_column(self, column: Column) -> Cell:
        readers, default = [self.of_source(source) for source in column.sources], column.default
        if column.defines_id and column.sources[0].chain.written:
            return _kept_apart(readers[0], column.sources[0])
        if len(readers) == 1 and not default:
            return readers[0]

        def first(row: Row) -> str:
            for reader in readers:
                if cell := reader(row):
                    return cell
            return default

        return first

    def of_source(self, source: Source) -> Cell:
        if source.type == "static":
            cell = finish(values(source.value), source.chain)
            return lambda row: cell
        if source.type == "decorator":
            return self._decorator(source)
        return _computed(source) if source.type == "computed" else self._field(source)

    def field_name(self, source: Source) -> str:
        return self.definitions.pairs.get(source.value, source.value)

    def subjects(self, source: Source) -> dict[str, dict[str, list[str]]]:
        """The decorators of this source's type, for each subject that has some."""
        found = {}
        for subject in LAYOUTS[self.csv_name].subjects:
            if given := self.config.decorators.get((subject, source.value.lower())):
                found[subject] = self.definitions.paired(given) if subject == "attribute" else given
        return found

    def _decorator(self, source: Source) -> Cell:
        lookups = [(SUBJECT_IDS[name], given) for name, given in self.subjects(source).items()]

        def read(row: Row) -> str:
            for key, given in lookups:
                if found := given.get(row[key]):
                    return finish(values(found), source.chain)
            return ""

        return read

    def _field(self, source: Source) -> Cell:
        name, chain = self.field_name(source), source.chain
        choices = self.definitions.choices.get(name, NO_CHOICES)
        is_as_given = not chain.written and not choices.is_cvl
        has_own = self.csv_name in (layout.MEDIA, layout.REFERENCES, layout.BUNDLES)

        def read(row: Row) -> str:
            raw = row["own" if has_own and name in row["own"] else "fields"].get(name)
            if raw is None:
                return ""
            return raw if is_as_given and type(raw) is str else finish(values(raw, choices), chain)

        return read


def _kept_apart(cell: Cell, source: Source) -> Cell:
    """Ids are unique until a transformation, such as truncate, runs two together."""
    holders: dict[str, str] = {}

    def read(row: Row) -> str:
        written, given = cell(row), row[source.value]
        if written and holders.setdefault(written, given) == given:
            return written
        fault = f"{holders[written]} and {given} both {written}" if written else f"{given} empty"
        problem = f"its transformation makes {fault}. Use one that keeps ids apart."
        raise broken(source.table, {"id": source.row_id}, problem)

    return read


def _computed(source: Source) -> Cell:
    name, chain = source.value, source.chain
    if name in _LOCALISED:
        if chain.steps or chain.pick == KEY:
            return lambda row: finish([row[name]], chain)
        locale = chain.pick or DEFAULT_LOCALE
        return lambda row: row[name].get(locale, "")
    if chain.written:
        return lambda row: finish(values(row[name]), chain)
    return (lambda row: SEPARATOR.join(row[name])) if name == "category_ids" else itemgetter(name)
