"""Send each of an item's values to the one of the two value files where it belongs."""

from collections.abc import Callable
from typing import Any

from pimbridge.config import layout
from pimbridge.heiler.cells import Row
from pimbridge.heiler.dictionary import Dictionary
from pimbridge.heiler.value_templates import Template, ValueFile
from pimbridge.inriver.values import NO_CHOICES, has_value, text

# Where a line goes, the text around a plain value, what makes its cell, and what takes any other.
_Plan = tuple[
    Callable[[str], None], str, str, Callable[[str], str] | None, Callable[[Any, Row], None]
]
_LEFT_OUT: _Plan = (lambda line: None, "", "", None, lambda raw, item: None)


class ValueRows:
    def __init__(self, dictionary: Dictionary, *, use_templates: bool = True) -> None:
        self.dictionary = dictionary
        names = (layout.FREE_VALUES, layout.STRUCTURE_VALUES)
        self.files = [ValueFile(dictionary.tables[name], use_templates) for name in names]
        self._by_structure: dict[str, dict[str, _Plan]] = {}
        self._by_file: dict[tuple[str, bool], _Plan] = {}

    def write(self, item: Row) -> None:
        structure = item["inriver_structure_id"]
        plans = self._by_structure.setdefault(structure, {})
        for name, raw in item["fields"].items():
            plan = plans.get(name)
            if plan is None:
                if not has_value(raw):
                    continue
                plan = plans[name] = self._plan(name, structure)
            append, before, after, to_cell, add = plan
            kind = type(raw)
            if kind is str and to_cell:
                if raw:
                    append(f"{before}{to_cell(raw)}{after}")
            elif kind is dict or kind is list or not to_cell:
                add(raw, item)
            elif raw is not None:
                append(f"{before}{to_cell(text(raw))}{after}")
        for file in self.files:
            if file.lines:
                file.flush(item)

    def _plan(self, name: str, structure: str) -> _Plan:
        if (row := self.dictionary.attribute(name)) is None:
            return _LEFT_OUT
        definitions = self.dictionary.definitions
        is_feature = structure in definitions.structures_of(name)
        if (name, is_feature) not in self._by_file:
            file = self.files[is_feature]
            template = Template(file, row, definitions.choices.get(name, NO_CHOICES))
            before, after, to_cell = template.around_text() or ("", "", None)
            self._by_file[name, is_feature] = (
                file.lines.append,
                before,
                after,
                to_cell,
                template.add,
            )
        return self._by_file[name, is_feature]
