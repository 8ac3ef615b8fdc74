"""What each kind of source finds in a row, before any transformation.

Every function takes many rows and gives a result for each. That is what makes the writer fast.
"""

from collections.abc import Callable
from itertools import chain
from typing import NamedTuple

from pimbridge.config import layout
from pimbridge.config.columns import Source
from pimbridge.config.decorators import PUBLISHED_IDS
from pimbridge.config.layout import LAYOUTS
from pimbridge.config.tables import Config
from pimbridge.heiler.rows import Row
from pimbridge.model.definitions import Definitions
from pimbridge.model.media import main_image
from pimbridge.model.values import NO_TRANSLATIONS, NO_VALUE, UNDEFINED, Value, Values

Rows = list[Row]


class Texts(NamedTuple):
    """A source that is one plain text in each row."""

    read: Callable[[Rows], list[str]]


class OneValue(NamedTuple):
    """A source that is one value in each row, perhaps with translations."""

    read: Callable[[Rows], list[Value]]


class ManyValues(NamedTuple):
    """A source that can have any number of values in a row."""

    read: Callable[[Rows], list[Values]]
    is_list: bool = False  # a reader will split its cell, even where that has one value


Reader = Texts | OneValue | ManyValues


def _plain(texts: list[str]) -> Values:
    return tuple([Value(text, NO_TRANSLATIONS) for text in texts])


def _changed_at(row: Row) -> Value:
    moment = row.item.changed_at
    return Value(f"{moment:%Y-%m-%dT%H:%M:%S}", NO_TRANSLATIONS, "date") if moment else NO_VALUE


_FLAGS = {flag: Value(str(flag).lower(), NO_TRANSLATIONS, "boolean") for flag in (False, True)}

_COMPUTED: dict[str, Reader] = {
    "item_number": Texts(lambda rows: [r.item.number for r in rows]),
    "id_source": Texts(lambda rows: ["new" if r.item.is_new else "migrated" for r in rows]),
    "item_entity_id": Texts(lambda rows: [r.item.id for r in rows]),
    "product_entity_id": Texts(lambda rows: [r.item.product_id for r in rows]),
    "category_ids": ManyValues(
        lambda rows: [_plain([c.id for c in r.item.categories]) for r in rows], is_list=True
    ),
    "changed_at": OneValue(lambda rows: list(map(_changed_at, rows))),
    "structure_id": Texts(lambda rows: [r.structure.published_id for r in rows]),
    "structure_name": OneValue(lambda rows: [r.structure.name for r in rows]),
    "attribute_id": Texts(lambda rows: [r.attribute.published_id for r in rows]),
    "attribute_name": OneValue(lambda rows: [r.attribute.name for r in rows]),
    "data_type": Texts(lambda rows: [r.attribute.data_type for r in rows]),
    "multi_value": OneValue(lambda rows: [_FLAGS[r.attribute.is_multi] for r in rows]),
    "sort_order": Texts(lambda rows: [r.attribute.sort_order for r in rows]),
    "inriver_attribute_id": Texts(lambda rows: [r.attribute.id for r in rows]),
    "value": OneValue(lambda rows: [r.value for r in rows]),
    "sequence": Texts(lambda rows: ["1" if r.sequence == 1 else str(r.sequence) for r in rows]),
    "file_name": Texts(lambda rows: [r.media.file_name for r in rows]),
    "link_type": Texts(lambda rows: [r.link.type for r in rows]),
    "target_number": Texts(lambda rows: [r.link.target_number for r in rows]),
    "category_id": Texts(lambda rows: [r.category.id for r in rows]),
    "parent_id": Texts(lambda rows: [r.parent.id for r in rows]),
    "node_entity_id": Texts(lambda rows: [r.category.node_id for r in rows]),
    "level": Texts(lambda rows: [str(r.parent.level + 1) for r in rows]),
    "path": ManyValues(lambda rows: [tuple([c.name for c in r.path()]) for r in rows], True),
    "id_path": ManyValues(lambda rows: [_plain([c.id for c in r.path()]) for r in rows], True),
    "purpose": Texts(lambda rows: [r.purpose for r in rows]),
    "language": Texts(lambda rows: [r.language for r in rows]),
}
_INRIVER_IDS: dict[str, Callable[[Rows], list[str]]] = {
    "attribute": lambda rows: [r.attribute.id for r in rows],
    "structure": lambda rows: [r.structure.id for r in rows],
    "item": lambda rows: [r.item.id for r in rows],
    "category": lambda rows: [r.category.node_id for r in rows],
}


def values_in(reader: Reader, rows: Rows) -> list[Values]:
    """What any kind of reader finds, in the most general form."""
    if isinstance(reader, Texts):
        return [_plain([text]) for text in reader.read(rows)]
    if isinstance(reader, OneValue):
        return [(value,) for value in reader.read(rows)]
    return reader.read(rows)


class Sources:
    """The readers for one of the twelve files."""

    def __init__(self, csv_name: str, unit: str, config: Config, definitions: Definitions) -> None:
        self.csv_name, self.unit, self.config, self.definitions = (
            csv_name,
            unit,
            config,
            definitions,
        )

    def reader(self, source: Source) -> Reader:
        if source.type == "computed":
            return self._computed(source.value)
        if source.type == "decorator":
            return self._decorator(source.value.lower())
        if source.type == "inriver_field":
            return self._field(source.value)
        if source.type == "joined_fields":
            fields = [self._field(name).read for name in source.fields]
            return ManyValues(
                lambda rows: [
                    tuple(chain(*found)) for found in zip(*(f(rows) for f in fields), strict=True)
                ]
            )
        text = source.value if source.type == "static" else ""
        return Texts(lambda rows: [text] * len(rows))

    def attribute_of(self, field: str) -> str:
        """The name under which an item has a field's values."""
        return self.definitions.pairs.get(field, field)

    def _computed(self, name: str) -> Reader:
        if name == "business_unit":
            return Texts(lambda rows: [self.unit.upper()] * len(rows))
        if name == "main_image":
            return Texts(lambda rows: [main_image(r.item.media, self.config.rules) for r in rows])
        return _COMPUTED[name]

    def _field(self, field: str) -> ManyValues:
        name, entities = self.attribute_of(field), LAYOUTS[self.csv_name].entities

        def read(rows: Rows) -> list[Values]:
            if self.csv_name == layout.CATEGORIES:
                return [r.category.values.get(field, ()) for r in rows]
            if "Item" not in entities:
                return [UNDEFINED.read(r.attribute.definition.get(field)) for r in rows]
            if self.csv_name == layout.MEDIA:
                return [r.media.values.get(field) or r.item.values.get(name, ()) for r in rows]
            if self.csv_name in (layout.REFERENCES, layout.BUNDLES):
                return [
                    self.definitions.read(field, r.link.members.get(field))
                    or r.item.values.get(name, ())
                    for r in rows
                ]
            return [r.item.values.get(name, ()) for r in rows]

        return ManyValues(read, is_list=self.definitions.fields.get(name, UNDEFINED).is_multi)

    def _decorator(self, kind: str) -> ManyValues:
        """The decorators of the first of the row's subjects that has any."""
        lookups = []
        for subject in LAYOUTS[self.csv_name].subjects:
            by_id = self.config.decorators.get((subject, kind), {})
            by_published_id = self.config.decorators.get((PUBLISHED_IDS[subject], kind), {})
            for ids, given in (
                (
                    _INRIVER_IDS[subject],
                    self.definitions.paired(by_id) if subject == "attribute" else by_id,
                ),
                (self.written_ids(PUBLISHED_IDS[subject]), by_published_id),
            ):
                if given:
                    lookups.append(
                        (ids, {entity: _plain(texts) for entity, texts in given.items()})
                    )

        def read(rows: Rows) -> list[Values]:
            found: list[Values] = [()] * len(rows)
            for ids, values in lookups:
                found = [
                    old or values.get(id_, ()) for old, id_ in zip(found, ids(rows), strict=True)
                ]
            return found

        return ManyValues(read)

    def written_ids(self, name: str) -> Callable[[Rows], list[str]]:
        """Reads a computed id such as item_number, as the file that defines it writes it."""
        reader, chain = _COMPUTED[name], self.config.id_chain(name)
        assert isinstance(reader, Texts)
        return lambda rows: chain.each(reader.read(rows))
