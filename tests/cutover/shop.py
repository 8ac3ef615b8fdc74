"""A small invented inRiver export with the variety that a cut-over meets: prices, dates, units,
choices, translations, categories of one name, and products that changed on different days."""

import json
from datetime import datetime, timedelta
from pathlib import Path
from random import Random

WORDS = {
    "en": "coil copper duct fan filter flange gas heat motor pump valve vent steel wall quiet",
    "es": "bobina cobre conducto ventilador filtro brida válvula presión acero pared motor",
    "fr-CA": "serpentin cuivre conduit ventilateur filtre bride pompe acier extérieur mur",
}
NOUNS = "Width Height Weight Airflow Voltage Power Finish Colour Material Noise Pressure Length"
ADJECTIVES = "Net Gross Rated Inner Outer Peak"
TYPES = (
    "String",
    "CVL",
    "CVL",
    "Double",
    "Double",
    "Integer",
    "Boolean",
    "DateTime",
    "LocaleString",
)
STRUCTURES, NODES = 6, 24
# Each field's type, and the share of the entities that have it.
PRODUCT_FIELDS = {
    "ProductId": ("String", 1),
    "ProductShortDescription": ("LocaleString", 1),
    "ProductSeries": ("String", 0.7),
}
ITEM_FIELDS = {
    "ItemManufacturer": ("String", 1),
    "ItemManufacturerItemNo": ("String", 0.95),
    "ItemUPCCode": ("String", 0.8),
    "ItemSupplierLongDescriptionEN": ("String", 0.9),
    "ItemListPrice": ("Double", 0.95),
    "ItemItemQuantity": ("Integer", 0.9),
    "ItemItemQuantityType": ("CVL", 0.9),
    "ItemLaunchDate": ("DateTime", 0.8),
    "ItemIsHazardous": ("Boolean", 0.9),
}


class Shop:
    def __init__(self, seed):
        self.random = random = Random(f"shop {seed}")
        self.shares = {name: share for name, (_, share) in (PRODUCT_FIELDS | ITEM_FIELDS).items()}
        kinds = {name: kind for name, (kind, _) in (PRODUCT_FIELDS | ITEM_FIELDS).items()}
        names = [f"Item{a}{noun}" for a in ADJECTIVES.split() for noun in NOUNS.split()]
        further = random.sample(names, 36)
        kinds |= {name: TYPES[n % len(TYPES)] for n, name in enumerate(further)}
        self.shares |= {name: random.choice((0.05, 0.3, 0.8)) for name in further}
        self.definitions = {name: self.definition(name, kind) for name, kind in kinds.items()}
        self.definitions["ItemLegacyPIMItemNo"] = self.definition("ItemLegacyPIMItemNo", "String")
        self.structures = {f"ItemSet{n}": self.localised(2) for n in range(STRUCTURES)}
        for name in further[9:]:
            self.definitions[name]["AvailableFieldsets"] = [
                {"Id": structure, "Name": {"stringMap": self.structures[structure]}}
                for structure in random.sample(sorted(self.structures), 2)
            ]

    def words(self, count, locale="en"):
        return " ".join(self.random.choices(WORDS[locale].split(), k=count)).capitalize()

    def localised(self, count):
        known = [locale for locale in WORDS if locale == "en" or self.random.random() < 0.85]
        return {locale: self.words(count, locale) for locale in known}

    def definition(self, name, kind):
        bare = name.removeprefix("Item").removeprefix("Product")
        definition = {
            "AttributeId": name,
            "Name": {"stringMap": self.localised(3) | {"en": f"{bare} ({self.words(1)})"}},
            "DataType": kind,
            "SortOrder": self.random.randrange(1, 500),
            "AvailableFieldsets": [],
        }
        if kind == "CVL":
            keys = self.random.sample(("EA", "BX", "RL", "PK", "GV", "AL", "CU", "WH"), 4)
            definition["AllowedValues"] = {key: self.localised(3) for key in keys}
            definition["IsMultiValue"] = name not in ITEM_FIELDS and self.random.random() < 0.4
        return definition

    def value(self, name):
        random, definition = self.random, self.definitions[name]
        if allowed := definition.get("AllowedValues"):
            if definition["IsMultiValue"]:
                return {"keys": random.sample(sorted(allowed), random.randint(1, 3))}
            return {"key": random.choice(sorted(allowed))}
        launch = datetime(2015, 1, 1) + timedelta(days=random.randrange(3000))
        by_name = {
            "ProductId": f"P{random.randrange(10**6):06}",
            "ItemManufacturer": random.choice(("Nordluft", "Van Oost", "Calor SpA", "Brisa")),
            "ItemManufacturerItemNo": f"{self.words(1)[:2]}-{random.randrange(10**5)}",
            "ItemUPCCode": f"{random.randrange(10**12):012}",
            "ItemSupplierLongDescriptionEN": f'{self.words(random.randint(3, 20))}, 3/8"; boxed',
        }
        by_type = {
            "String": f"{self.words(2)} {random.randrange(100)}",
            "Double": round(random.uniform(0, 2000), random.choice((0, 1, 2, 2, 3))),
            "Integer": random.choice((1, 1, 2, 12, random.randrange(5000))),
            "Boolean": random.random() < 0.3,
            "DateTime": launch.isoformat(),
            "LocaleString": self.localised(4),
        }
        return by_name.get(name, by_type[definition["DataType"]])

    def values(self, names):
        return {n: self.value(n) for n in names if self.random.random() < self.shares[n]}

    def nodes(self):
        for n in range(1, NODES + 1):
            name = self.localised(2) | ({"en": "Accessories"} if n in (7, 11, 15) else {})
            yield {
                "EntityId": 500 + n,
                "EntityTypeId": "ChannelNode",
                "Attributes": {
                    "ChannelNodeID": f"100_{n}",
                    "ChannelNodeName": name,
                    "ChannelNodeActiveInEcommerce": n % 5 > 0,
                },
                "InboundLinks": [under(500 + n // 3)] if n >= 3 else [],
            }

    def resources(self, count):
        kinds = [("jpg", "image/jpeg", "normal"), ("png", "image/png", "thumbnail")]
        kinds.append(("pdf", "application/pdf", "datasheet"))
        return [
            {
                "EntityId": (number := self.random.randrange(10**6, 10**7)),
                "EntityTypeId": "Resource",
                "Attributes": {
                    "ResourceFilename": f"{self.words(1)}_{number:x}.{ending}",
                    "ResourceMIMEType": mime_type,
                    "ResourceResourceType": role,
                    "ResourceTitle": self.words(3),
                },
            }
            for ending, mime_type, role in self.random.choices(kinds, k=count)
        ]

    def item(self, item_id, structure, products):
        random = self.random
        fields = [
            name
            for name, definition in self.definitions.items()
            if name in self.shares and name.startswith("Item")
            if structure in ([f["Id"] for f in definition["AvailableFieldsets"]] or [structure])
        ]
        number = f"{4_700_000 + item_id}" if random.random() < 0.95 else None
        link_types = (
            "ItemAccessory",
            "ItemSubstitute",
            "ItemSparePart",
            "ItemBundle",
            "ItemBundle",
        )
        targets = random.sample(range(products), random.choice((0, 1, 2, 4)))
        return {
            "EntityId": item_id,
            "EntityTypeId": "Item",
            "FieldSetId": structure,
            "Attributes": {"ItemLegacyPIMItemNo": number, **self.values(fields)},
            "Resources": self.resources(random.randrange(4)),
            "OutboundLinks": [
                {
                    "LinkTypeId": random.choice(link_types),
                    "TargetEntityTypeId": "Item",
                    "TargetEntityId": 10_000 + 3 * target,
                }
                for target in targets
            ],
        }

    def product(self, n, products):
        random = self.random
        structure = random.choice(sorted(self.structures))
        nodes = random.sample(range(501, 501 + NODES), random.choice((1, 1, 1, 2, 3)))
        return {
            "EntityId": 1000 + n,
            "EntityTypeId": "Product",
            "Attributes": self.values(PRODUCT_FIELDS),
            "Resources": self.resources(random.randrange(2)),
            "InboundLinks": list(map(under, nodes)),
            "Items": [
                self.item(10_000 + 3 * n + place, structure, products)
                for place in range(random.choice((1, 1, 2, 3)))
            ],
        }


def under(node):
    return {"SourceEntityTypeId": "ChannelNode", "SourceEntityId": node}


def write_export(folder, seed, products=120):
    """For the unit gm. Each product is in one of eight deltas."""
    shop, folder = Shop(seed), Path(folder)

    def write(key, records):
        (folder / key).parent.mkdir(parents=True, exist_ok=True)
        (folder / key).write_text("".join(json.dumps(record) + "\n" for record in records))

    groups = [
        {
            "EntityTypeId": kind,
            "Attributes": [d for name, d in shop.definitions.items() if name.startswith(kind)],
        }
        for kind in ("Product", "Item")
    ]
    write("SHARED/AttributeFile.json", [groups])
    write("GEM/CHANNEL/ChannelStructure_001.jsonl", shop.nodes())
    for part in range(8):
        stamp = datetime(2026, 3, 1) + timedelta(
            days=7 * part, seconds=shop.random.randrange(86400)
        )
        records = (shop.product(n, products) for n in range(part, products, 8))
        write(f"GEM/PRODUCT/{stamp:%Y/%m}/ecommerce_1_{stamp:%Y%m%d%H%M%S}_001.jsonl", records)
