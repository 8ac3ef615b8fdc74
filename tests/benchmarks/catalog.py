"""An invented catalog in inRiver's format. The same seed gives the same bytes."""

import argparse
import json
import multiprocessing
from datetime import datetime
from pathlib import Path
from random import Random
from typing import NamedTuple

UNIT_FOLDER = "GEM"
STRUCTURES, NODES, ATTRIBUTES = 60, 400, 1000


class Shape(NamedTuple):
    items: int  # a product
    description_words: int


SHAPES = {"standard": Shape(1, 80), "many-items": Shape(25, 80), "long-texts": Shape(1, 1500)}

_WORDS = {
    "en": "air coil compressor copper duct fan filter flange furnace gas heat motor pump "
    'thermostat valve vent galvanized insulated 3/8" 208/230V R-454B two-stage, outdoor °F',
    "es": "aire bobina compresor cobre conducto ventilador filtro válvula presión calefacción",
    "fr-CA": "air serpentin compresseur cuivre conduit ventilateur filtre d'acier extérieur",
}
_NAME_PARTS = (
    "Nominal Maximum Minimum Rated Cabinet Coil Motor Blower Inlet Outlet Cooling Heating "
    "Capacity Pressure Voltage Diameter Material Finish Rating Airflow Weight Length"
)
_TYPES = {
    "String": 48,
    "CVLString": 20,
    "Double": 13,
    "Integer": 8,
    "Boolean": 6,
    "LocaleString": 5,
}
_FIXED = {
    "Product": {"ProductId": "String", "ProductShortDescription": "LocaleString",
                "ProductMainSupplier": "String"},
    "Item": dict.fromkeys(
        ("ItemLegacyPIMItemNo", "ItemManufacturer", "ItemManufacturerItemNo", "ItemMainSupplier",
         "ItemUPCCode", "ItemWatscoItemNo", "ItemSupplierLongDescriptionEN"), "String"
    ) | {"ItemItemQuantity": "Integer"},
}  # fmt: skip


def _json(value):
    return json.dumps(value, ensure_ascii=False)


class Catalog:
    def __init__(self, products, seed=1, shape="standard"):
        self.products, self.seed, self.shape = products, seed, SHAPES[shape]
        self.words = {locale: words.split() for locale, words in _WORDS.items()}
        random = Random(seed)
        self.definitions = [self._definition(random, n) for n in range(ATTRIBUTES)]
        # Each attribute's members are drawn from a stock, or a million products would take an hour.
        self.stock = [
            [f'"{d["AttributeId"]}": {_json(self._value(random, d))}' for _ in range(64)]
            for d in self.definitions
        ]
        self.of_structure = [random.sample(range(100, ATTRIBUTES), 45) for _ in range(STRUCTURES)]
        for structure, members in enumerate(self.of_structure):
            for n in members:
                name = {"stringMap": {"en": f"Family {structure}"}}
                self.definitions[n]["AvailableFieldsets"].append(
                    {"Id": f"ItemFamily{structure}", "Name": name}
                )

    def _text(self, random, count, locale="en"):
        return " ".join(random.choices(self.words[locale], k=count))

    def _localised(self, random, count):
        return {locale: self._text(random, count, locale) for locale in self.words}

    def _definition(self, random, n):
        parts = random.sample(_NAME_PARTS.split(), 3)
        (kind,) = random.choices(list(_TYPES), list(_TYPES.values()))
        definition = {
            "AttributeId": f"Item{''.join(parts)}{n}",
            "Name": {"stringMap": self._localised(random, 2) | {"en": f"{' '.join(parts)} {n}"}},
            "SortOrder": n,
            "DataType": kind,
            "AvailableFieldsets": [],
        }
        if kind == "CVLString":
            keys = (f"K{n}_{k}" for k in range(random.randint(3, 40)))
            definition["AllowedValues"] = {key: self._text(random, 2) for key in keys}
            definition["IsMultiValue"] = random.random() < 0.15
        return definition

    def _value(self, random, definition):
        if allowed := definition.get("AllowedValues"):
            keys = random.sample(sorted(allowed), random.randint(1, 3))
            if definition["IsMultiValue"]:
                return {"keys": keys, "values": [allowed[key] for key in keys]}
            return {"key": keys[0], "value": allowed[keys[0]]}
        return {
            "String": f"{self._text(random, random.randint(1, 3))} {random.randrange(1000)}",
            "Double": round(random.uniform(0, 500), 2),
            "Integer": random.randrange(10_000),
            "Boolean": random.random() < 0.5,
            "LocaleString": self._localised(random, 3),
        }[definition["DataType"]]

    def attribute_file(self):
        groups = {
            kind: [
                {
                    "AttributeId": name,
                    "Name": {"stringMap": {"en": name.removeprefix(kind)}},
                    "DataType": data_type,
                }
                for name, data_type in fields.items()
            ]
            for kind, fields in _FIXED.items()
        }
        groups["Item"] += self.definitions
        return json.dumps(
            [{"EntityTypeId": kind, "Attributes": found} for kind, found in groups.items()]
        )

    def nodes(self):
        random = Random(self.seed)
        for n in range(1, NODES + 1):
            yield _json(
                {
                    "EntityId": n,
                    "EntityTypeId": "ChannelNode",
                    "Attributes": {
                        "ChannelNodeID": f"100_{n}",
                        "ChannelNodeName": self._localised(random, 2),
                        "ChannelNodeActiveInEcommerce": True,
                    },
                    "InboundLinks": [
                        self._link("ChannelNodeChannelNodes", "Source", "ChannelNode", n // 8)
                    ]
                    * (n >= 8),
                }
            )

    @staticmethod
    def _link(link_type, end, kind, entity_id):
        return {"LinkTypeId": link_type, f"{end}EntityTypeId": kind, f"{end}EntityId": entity_id}

    def _resources(self, random, count):
        return [
            {
                "EntityId": (n := random.randrange(10**8, 10**9)),
                "EntityTypeId": "Resource",
                "Attributes": {
                    "ResourceFilename": f"{n:x}.jpg",
                    "ResourceResourceType": random.choice(("normal", "thumbnail", "cl")),
                    "ResourceTitle": self._text(random, 3),
                    "ResourceMIMEType": "image/jpeg",
                },
            }
            for _ in range(count)
        ]

    @staticmethod
    def product_id(n):
        return 1_000_000 + n

    def item_id(self, n, place=0):
        return 10_000_000 + n * self.shape.items + place

    def product(self, n, revision=0):
        """Product n, from 0, as a line. Each revision differs from the others in one value."""
        random = Random(self.seed * 10**9 + n)
        structure = random.randrange(STRUCTURES)
        head = {
            "EntityId": self.product_id(n),
            "EntityTypeId": "Product",
            "FieldSetId": None,
            "Attributes": {
                "ProductId": f"P{n:07}",
                "ProductShortDescription": self._localised(random, 5),
                "ProductMainSupplier": f"Supplier {random.randrange(300)}",
            },
            "Resources": self._resources(random, 1),
            "InboundLinks": [
                self._link("ChannelNodeProduct", "Source", "ChannelNode", random.randint(1, NODES))
                for _ in range(random.randint(1, 2))
            ],
            "OutboundLinks": [],
        }
        items = (
            self._item(random, self.item_id(n, place), structure, revision)
            for place in range(self.shape.items)
        )
        return f'{_json(head)[:-1]}, "Items": [{", ".join(items)}]}}'

    def lines(self, numbers):
        return "\n".join(map(self.product, numbers))

    def _item(self, random, item_id, structure, revision):
        fixed = {
            "ItemLegacyPIMItemNo": str(1_400_000_000_000 + item_id) if item_id % 10 else None,
            "ItemManufacturer": f"Maker {random.randrange(200)}",
            "ItemManufacturerItemNo": f"{random.getrandbits(40):X}",
            "ItemUPCCode": f"{random.randrange(10**12):012}",
            "ItemWatscoItemNo": f"W{item_id}",
            "ItemItemQuantity": 1 + revision,
            "ItemSupplierLongDescriptionEN": self._text(random, self.shape.description_words),
        }
        chosen = random.sample(self.of_structure[structure], 32) + random.sample(range(100), 16)
        members = ", ".join([self.stock[n][random.getrandbits(6)] for n in chosen])
        rest = {
            "Resources": self._resources(random, 3),
            "InboundLinks": [],
            "OutboundLinks": [
                self._link(
                    link_type, "Target", "Item", self.item_id(random.randrange(self.products))
                )
                for link_type in random.choices(
                    ("ItemAccessory", "ItemSubstitute", "ItemBundle"), k=2
                )
            ],
        }
        return (
            f'{{"EntityId": {item_id}, "EntityTypeId": "Item", '
            f'"FieldSetId": "ItemFamily{structure}", '
            f'"Attributes": {_json(fixed)[:-1]}, {members}}}, {_json(rest)[1:]}'
        )

    def patch(self, n, revision):
        item = {"EntityId": self.item_id(n), "Attributes": {"ItemItemQuantity": 1 + revision}}
        return _json({"EntityId": self.product_id(n), "EntityTypeId": "Product", "Items": [item]})


def key(stamp, *, is_full=False):
    name = f"ecommerce_1_{'full_' * is_full}{stamp:%Y%m%d%H%M%S}_001.jsonl"
    return f"{UNIT_FOLDER}/PRODUCT/{stamp:%Y/%m}/{name}"


def write(path, lines):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8") as file:
        file.writelines(f"{line}\n" for line in lines)
    return path


FIRST_SNAPSHOT = datetime(2026, 4, 1, 2)


def write_export(folder, products, seed=1, shape="standard"):
    """An AttributeFile, a category tree and one snapshot, for the unit gm."""
    catalog, folder = Catalog(products, seed, shape), Path(folder)
    write(folder / "SHARED/AttributeFile.json", [catalog.attribute_file()])
    write(folder / UNIT_FOLDER / "CHANNEL/ChannelStructure_001.jsonl", catalog.nodes())
    blocks = (range(start, min(start + 5000, products)) for start in range(0, products, 5000))
    with multiprocessing.get_context("fork").Pool() as pool:
        write(folder / key(FIRST_SNAPSHOT, is_full=True), pool.imap(catalog.lines, blocks))
    return catalog


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=write_export.__doc__)
    parser.add_argument("folder")
    parser.add_argument("--products", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--shape", choices=SHAPES, default="standard")
    write_export(**vars(parser.parse_args()))
