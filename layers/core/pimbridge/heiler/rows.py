"""What each row of the twelve files is about. Its cells follow from that, in cells.py."""

from collections.abc import Iterable

import msgspec

from pimbridge.config import layout
from pimbridge.model.categories import NO_CATEGORY, Category
from pimbridge.model.dictionary import NO_ATTRIBUTE, NO_STRUCTURE, Attribute, Dictionary, Structure
from pimbridge.model.items import NO_ITEM, Item
from pimbridge.model.links import NO_LINK, Link
from pimbridge.model.media import NO_MEDIA, Media
from pimbridge.model.values import DEFAULT_LOCALE, NO_VALUE, Value


class Row(msgspec.Struct, gc=False):
    item: Item = NO_ITEM
    structure: Structure = NO_STRUCTURE
    attribute: Attribute = NO_ATTRIBUTE
    value: Value = NO_VALUE
    sequence: int = 1
    media: Media = NO_MEDIA
    link: Link = NO_LINK
    category: Category = NO_CATEGORY
    parent: Category = NO_CATEGORY
    purpose: str = ""
    language: str = DEFAULT_LOCALE

    def path(self) -> list[Category]:
        """The categories from the root down to the row's own, through the row's parent."""
        return [*self.parent.path(), self.category] if self.parent.node_id else [self.category]

    @property
    def label(self) -> str:
        """The entities that the row is about, as a finding names them."""
        ids = (self.item.id, self.attribute.id, self.category.node_id)
        named = zip(("item", "attribute", "category"), ids, strict=True)
        return (
            ", ".join(f"{n} {id_}" for n, id_ in named if id_) or f"structure {self.structure.id}"
        )


def item_row(item: Item) -> Row:
    return Row(item, item.structure)


def rows_of_items(items: Iterable[Item], dictionary: Dictionary) -> dict[str, list[Row]]:
    """The items' rows in each of the files that are about items."""
    rows: dict[str, list[Row]] = {name: [] for name in layout.ITEM_FILES}
    free, features = rows[layout.FREE_VALUES], rows[layout.STRUCTURE_VALUES]
    attribute_named = dictionary.attribute
    for item in items:
        structure = item.structure
        rows[layout.ITEMS].append(Row(item, structure))
        rows[layout.FLEX].append(Row(item, structure))
        for name, values in item.values.items():
            if attribute := attribute_named(name):
                file = features if name in structure.attribute_ids else free
                if len(values) == 1:  # nine rows in ten, so they are spared the loop
                    file.append(Row(item, structure, attribute, values[0]))
                else:
                    file += [Row(item, structure, attribute, v, n) for n, v in enumerate(values, 1)]
        rows[layout.MEDIA] += [
            Row(item, structure, sequence=n, media=media) for n, media in enumerate(item.media, 1)
        ]
        for name, is_bundle in ((layout.REFERENCES, False), (layout.BUNDLES, True)):
            links = [link for link in item.links if link.is_bundle == is_bundle]
            rows[name] += [
                Row(item, structure, sequence=n, link=link) for n, link in enumerate(links, 1)
            ]
    return rows


def category_rows(category: Category) -> list[Row]:
    """One under each of its parents."""
    return [Row(category=category, parent=parent) for parent in category.parents or [NO_CATEGORY]]


def attribute_map_rows(attributes: Iterable[Attribute], dictionary: Dictionary) -> list[Row]:
    return [
        Row(structure=structure, attribute=attribute)
        for attribute in attributes
        for structure in map(dictionary.structure, sorted(attribute.structure_ids))
        if structure.id
    ]
