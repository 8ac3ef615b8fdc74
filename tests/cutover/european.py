"""Heiler sets in the manner of a European PIM, written from an export's JSON.

This imports nothing from pimbridge, so that it shares no mistake with the generator. A seed picks
the file names, dialect, headers, columns, ids and formats, and each column says what it truly is.
"""

import csv
import json
import re
import zlib
from collections.abc import Callable
from contextlib import ExitStack
from datetime import datetime
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path
from random import Random
from typing import NamedTuple

FILES = {
    "attributes.csv": "Merkmale",
    "attributemap.csv": "Gruppenmerkmale",
    "structures.csv": "Gruppen",
    "items.csv": "Artikel",
    "Item_free_attributes.csv": "Freie_Werte",
    "item_structure_features.csv": "Gruppenwerte",
    "media.csv": "Medien",
    "itemdataflex.csv": "Zusatzdaten",
    "category.csv": "Katalogbaum",
    "purpose.csv": "Verwendung",
    "references.csv": "Verweise",
    "bundles.csv": "Stueckliste",
}
DATES = {
    "MM/DD/YYYY": "%m/%d/%Y",
    "DD.MM.YYYY": "%d.%m.%Y",
    "DD/MM/YYYY": "%d/%m/%Y",
    "YYYYMMDD": "%Y%m%d",
    "DD.MM.YYYY HH:mm:ss": "%d.%m.%Y %H:%M:%S",
    "MM/DD/YYYY HH:mm": "%m/%d/%Y %H:%M",
}
TRUTHS = (("ja", "nein"), ("Y", "N"), ("1", "0"), ("Yes", "No"), ("TRUE", "FALSE"))
LANGUAGES = (
    {"en": "eng", "es": "esl", "fr-CA": "frc"},
    {"en": "English", "es": "Spanish", "fr-CA": "French (Canada)"},
    {"en": "9", "es": "10", "fr-CA": "3084"},
    {"en": "en_US", "es": "es_MX"},
)
TYPES = {"Integer": "INTEGER", "Double": "DECIMAL", "Boolean": "BOOLEAN", "CVL": "CVL"}
FORMATS = {"Double": "decimal", "Integer": "integer", "Boolean": "boolean", "DateTime": "date"}


class Form(NamedTuple):
    """A way to write a text, and the transformation that says the same."""

    chain: str = ""
    apply: Callable = str

    def then(self, other):
        chain = " | ".join(filter(None, (self.chain, other.chain)))
        return Form(chain, lambda text: other.apply(self.apply(text)))


PLAIN, UPPER, LOWER = Form(), Form("upper", str.upper), Form("lower", str.lower)
COMMA = Form("decimal_comma", lambda text: text.replace(".", ","))


def decimals(places):
    step = Decimal(10) ** -places
    return Form(f"decimals({places})", lambda t: str(Decimal(t).quantize(step, ROUND_HALF_UP)))


def date(pattern):
    return Form(f"date({pattern})", lambda t: datetime.fromisoformat(t).strftime(DATES[pattern]))


def mapped(table):
    pairs = ", ".join(f'"{old}={new}"' for old, new in table.items())
    return Form(f"map({pairs})", lambda text: table.get(text, text))


def prefixed(start):
    return Form(f"prefix({start})", lambda text: start + text)


def padded(width):
    return Form(f"pad({width})", lambda text: text.rjust(width, "0"))


class Column(NamedTuple):
    header: str
    source_type: str
    source_value: str
    transformation: str
    cell: Callable  # from a row, which is a dict
    is_key: bool = False


class Truth(NamedTuple):
    """A configuration that reproduces the set."""

    names: dict  # Heiler's name for each file
    columns: dict  # of each file
    settings: dict
    decorators: list  # (entity_type, entity_id, decorator_type, decorator_value)
    only_heiler: set  # Item#s
    only_inriver: set
    stale: list  # (file, Item#, header) of each cell that inRiver has changed since


def lines_of(path):
    with path.open(encoding="utf-8") as file:
        yield from (json.loads(line, parse_float=Decimal) for line in file)


class Export:
    """An export in which each product is whole, and comes once."""

    def __init__(self, folder, product_files):
        self.folder, self.product_files = Path(folder), product_files
        (groups,) = lines_of(self.folder / "SHARED" / "AttributeFile.json")
        self.fields = {a["AttributeId"]: a for group in groups for a in group["Attributes"]}
        self.sets = {
            name: {s["Id"]: s["Name"]["stringMap"] for s in field.get("AvailableFieldsets", ())}
            for name, field in self.fields.items()
        }
        self.structures = {s: name for sets in self.sets.values() for s, name in sets.items()}
        tree = self.folder / "GEM" / "CHANNEL" / "ChannelStructure_001.jsonl"
        self.nodes = {node["EntityId"]: node for node in lines_of(tree)}

    def items(self):
        for path in sorted((self.folder / "GEM" / "PRODUCT").rglob(self.product_files)):
            stamp = datetime.strptime(re.search(r"_(\d{14})_", path.name)[1], "%Y%m%d%H%M%S")
            for product in lines_of(path):
                yield from ((stamp, product, item) for item in product["Items"])

    def kind(self, name):
        return self.fields.get(name, {}).get("DataType", "String").replace("CVLString", "CVL")

    def values(self, name, raw):
        """Each value as its texts by locale."""
        if raw is None:
            return []
        if isinstance(raw, dict) and ("key" in raw or "keys" in raw):
            keys, allowed = raw.get("keys") or [raw["key"]], self.fields[name]["AllowedValues"]
            return [{"key": key, **self.values(name, allowed[key])[0]} for key in keys]
        if isinstance(raw, dict):
            return [raw]
        if isinstance(raw, Decimal):
            raw = format(raw.normalize(), "f")
        text = json.dumps(raw) if isinstance(raw, bool) else str(raw)
        return [{"en": text}]


class Heiler:
    def __init__(self, export, seed):
        self.export, self.seed, self.random = export, seed, Random(f"heiler {seed}")
        self.settings, self.decorators, self.languages = {}, [], {}
        self.labels = self.random.choice(LANGUAGES)
        self.formats = {kind: self.form(kind) for kind in FORMATS if self.chance(0.75)}
        for kind, form in self.formats.items():
            self.settings[f"format_{FORMATS[kind]}"] = form.chain
        fields = sorted(export.fields)
        never_had = ["ItemLegacyPIMItemNo", *self.random.sample(fields, 3)] * self.chance(0.7)
        self.attributes = [name for name in fields if name not in never_had]
        self.settings["withheld_attributes"] = ", ".join(never_had)
        self.attribute_ids = self.ids("attribute", {name: name for name in self.attributes}, 0.85)
        self.structure_ids = self.ids("structure", {name: name for name in export.structures}, 0.7)
        own = {n: node["Attributes"]["ChannelNodeID"] for n, node in export.nodes.items()}
        self.category_ids = self.ids("category", own, 0.7)
        self.units, self.purposes = {}, {}
        for name in self.attributes:
            if export.kind(name) in ("Double", "Integer") and self.chance(0.8):
                self.units[name] = self.random.choice(("mm", "kg", "m³/h", "V", "kW", "°C"))
                self.decorators.append(("attribute", name, "unit", self.units[name]))
            count = self.random.choice((0, 0, 1, 2))
            self.purposes[name] = self.random.sample(("Suche", "Filter", "Druck"), count)
            self.decorators += [("attribute", name, "purpose", p) for p in self.purposes[name]]
        self.columns = {name: self.arranged(name, found) for name, found in self.layout().items()}

    def chance(self, probability):
        return self.random.random() < probability

    def some(self, probability, *columns):
        return [column for column in columns if self.chance(probability)]

    def ids(self, subject, own, probability):
        if not self.chance(probability):
            return own
        first = self.random.choice((1, 5000, 10**12))  # small ids look like sequences and values
        start = self.random.choice(("", "", subject[0].upper() + "-"))
        numbers = self.random.sample(range(first, first + 2 * len(own)), len(own))
        ids = {entity: f"{start}{number}" for entity, number in zip(own, numbers, strict=True)}
        self.decorators += [(subject, str(entity), "legacy_id", id_) for entity, id_ in ids.items()]
        return ids

    def form(self, kind):
        choice = self.random.choice
        if kind == "Double":
            return choice((decimals(2).then(COMMA), decimals(3).then(COMMA), decimals(2), COMMA))
        if kind == "Integer":
            return choice((PLAIN, PLAIN, PLAIN, decimals(2).then(COMMA)))
        if kind == "DateTime":
            return date(choice(sorted(DATES)))
        if kind == "Boolean":
            return mapped(dict(zip(("true", "false"), choice(TRUTHS), strict=True)))
        return choice((PLAIN, PLAIN, PLAIN, UPPER, LOWER))

    def text(self, header, source, get, form=PLAIN, pick=None, between="|", is_key=False):
        """A column of the values that `get` finds in a row, with their type as `kind`."""

        def cell(row):
            kind, values = get(row)
            shown = self.formats.get(kind, PLAIN) if form is PLAIN else form
            texts = (in_language(value, pick, row.get("language")) for value in values)
            return between.join([shown.apply(text) for text in texts if text])

        calls = [{None: "", "key": "cvl_key"}.get(pick, f"locale({pick})"), form.chain]
        calls.append(f'join("{between}")' if between != "|" else "")
        return Column(header, *source, " | ".join(filter(None, calls)), cell, is_key)

    def computed(self, header, name, form=PLAIN, kind="String", **options):
        def get(row):
            values = [
                one if isinstance(one, dict) else {"en": str(one)} for one in listed(row[name])
            ]
            return row["kind"] if name == "value" else kind, values

        return self.text(header, ("computed", name), get, form, **options)

    def field(self, header, name, form=PLAIN, kind=None, **options):
        kind = kind or self.export.kind(name)

        def get(row):
            return kind, self.export.values(name, row["fields"].get(name))

        return self.text(header, ("inriver_field", name), get, form, **options)

    def any_field(self, name):
        kind, header = self.export.kind(name), f"Feld_{self.random.randrange(10**4)}"
        picks = {"CVL": (None, "key"), "LocaleString": (None, "es")}.get(kind, (None,))
        form = self.form(kind) if self.chance(0.5) else PLAIN
        between = self.random.choice(("|", ",", "; ")) if kind == "CVL" else "|"
        return self.field(header, name, form, pick=self.random.choice(picks), between=between)

    def joined(self, header, names):
        between, parts = (
            self.random.choice((" - ", " ", " / ", "_")),
            list(map(self.field, names, names)),
        )

        def cell(row):
            return between.join(filter(None, (part.cell(row) for part in parts)))

        return Column(header, "joined_fields", ", ".join(names), f'join("{between}")', cell)

    def translated(self, file, make):
        """A column for each language, or a row for each."""
        if self.chance(0.5):
            others = [locale for locale in self.labels if locale != "en" and self.chance(0.8)]
            return [make("", None), *(make(f"_{locale}", locale) for locale in others)]
        self.languages[file] = list(self.labels)
        self.settings[f"{file}:languages"] = ", ".join(self.labels)
        form = mapped(self.labels)
        label = Column(
            "Sprache", "computed", "language", form.chain, lambda r: form.apply(r["language"]), True
        )
        return [make("", None), label]

    def layout(self):
        choice, computed, field, some = self.random.choice, self.computed, self.field, self.some
        kinds = {name: self.export.kind(name) for name in self.export.fields}
        used = {
            *("ItemLegacyPIMItemNo", "ProductId", "ProductShortDescription", "ItemManufacturer"),
            *("ItemManufacturerItemNo", "ItemUPCCode", "ItemSupplierLongDescriptionEN"),
            *("ItemItemQuantity", "ItemMainSupplier"),
        }
        free = sorted(name for name in kinds.keys() - used if not self.export.sets[name])
        further = self.random.sample(free, 8)
        number = computed("Artikelnummer", "item_number", is_key=True)
        attribute = computed("Merkmal", "attribute_id", is_key=True)
        structure = computed("Gruppe", "structure_id", is_key=True)
        target = computed("Ziel", "target_number", is_key=True)
        unit = Column("Einheit", "decorator", "unit", "", lambda r: self.units.get(r["name"], ""))
        folder = choice((PLAIN, prefixed("images/"), prefixed("https://media.example.com/pim/")))
        types = {"INTEGER": "Ganzzahl", "DECIMAL": "Dezimalzahl", "CHARACTER_STRING": "Text"}
        types |= {"BOOLEAN": "Ja/Nein", "CVL": choice(("Werteliste", "Text"))}
        roles = {"normal": "Hauptbild", "thumbnail": "Vorschau", "datasheet": "Datenblatt"}
        links = {"ItemAccessory": "Zubehör", "ItemSubstitute": "Ersatz", "ItemSparePart": "Teil"}

        def static(header, text):
            return Column(header, "static", text, "", lambda row: text)

        def name_of(source):
            return lambda end, pick: computed(f"Name{end}", source, pick=pick)

        def values(file):
            return [
                number,
                attribute,
                computed("Position", "sequence", choice((PLAIN, PLAIN, padded(3))), is_key=True),
                *self.translated(
                    file, lambda end, pick: computed(f"Wert{end}", "value", pick=pick)
                ),
                *some(0.7, computed("Merkmalname", "attribute_name")),
                *some(0.5, unit),
            ]

        return {
            "attributes.csv": [
                attribute,
                *self.translated("attributes.csv", name_of("attribute_name")),
                computed("Datentyp", "data_type", choice((PLAIN, LOWER, mapped(types)))),
                *some(0.7, unit, computed("Mehrwertig", "multi_value", self.form("Boolean"))),
            ],
            "attributemap.csv": [structure, attribute, *some(0.7, computed("Rang", "sort_order"))],
            "structures.csv": [
                structure,
                *self.translated("structures.csv", name_of("structure_name")),
            ],
            "items.csv": [
                number,
                *self.translated(
                    "items.csv",
                    lambda end, pick: field(f"Kurztext{end}", "ProductShortDescription", pick=pick),
                ),
                *some(
                    0.8,
                    computed("Gruppe", "structure_id"),
                    field("Produkt", "ProductId", choice((PLAIN, prefixed("GM-")))),
                    field("Langtext", "ItemSupplierLongDescriptionEN"),
                    field("Hersteller", "ItemManufacturer", choice((PLAIN, UPPER))),
                    field("Herstellernummer", "ItemManufacturerItemNo", self.form("String")),
                    field("GTIN", "ItemUPCCode", choice((PLAIN, padded(13), padded(14)))),
                    self.joined("Titel", ["ItemManufacturer", "ItemManufacturerItemNo"]),
                    computed("Bild", "main_image", folder),
                    computed("Geaendert", "changed_at", self.form("DateTime")),
                    static("Katalog", choice(("MASTER", "EUR", "0001"))),
                ),
                *map(self.any_field, further[:3]),
                *some(0.4, Column("OID", "decorator", "oid", "", lambda row: row["oid"])),
            ],
            "Item_free_attributes.csv": values("Item_free_attributes.csv"),
            "item_structure_features.csv": [
                *values("item_structure_features.csv"),
                *some(0.8, computed("Gruppe", "structure_id")),
            ],
            "media.csv": [
                number,
                computed("Datei", "file_name", choice((folder, folder.then(LOWER))), is_key=True),
                field("Art", "ResourceResourceType", choice((PLAIN, UPPER, mapped(roles)))),
                *some(0.7, field("Titel", "ResourceTitle"), field("MIME", "ResourceMIMEType")),
                *some(0.7, computed("Position", "sequence")),
            ],
            "itemdataflex.csv": [
                number,
                computed("Katalogknoten", "category_ids", between=choice(("|", ",", ";"))),
                *some(0.7, static("Mandant", "GM"), self.any_field("ItemItemQuantity")),
                *map(self.any_field, further[3:]),
                *some(
                    0.4, self.joined("Suchtext", ["ProductId", "ItemManufacturer", "ItemUPCCode"])
                ),
            ],
            "category.csv": [
                computed("Knoten", "category_id", is_key=True),
                computed("Oberknoten", "parent_id"),
                *self.translated(
                    "category.csv",
                    lambda end, pick: field(f"Name{end}", "ChannelNodeName", pick=pick),
                ),
                *some(
                    0.8,
                    computed("Ebene", "level"),
                    computed("Pfad", "path", between=choice((" > ", "/", "|"))),
                    field("Aktiv", "ChannelNodeActiveInEcommerce", self.form("Boolean"), "Boolean"),
                ),
            ],
            "purpose.csv": [attribute, computed("Verwendung", "purpose", is_key=True)],
            "references.csv": [
                number,
                target,
                computed("Verweisart", "link_type", choice((PLAIN, mapped(links))), is_key=True),
            ],
            "bundles.csv": [number, target, *some(0.7, computed("Position", "sequence"))],
        }

    def arranged(self, file, columns):
        """In any order, and in some files under headers that say nothing."""
        columns = columns.copy()
        if self.chance(0.5):
            self.random.shuffle(columns)
        if self.chance(0.3):
            numbers = self.random.sample(range(100, 1000), len(columns))
            return [c._replace(header=f"F{n}") for c, n in zip(columns, numbers, strict=True)]
        return columns

    def languages_of(self, file, row):
        """A row comes once for each language in which it has a text."""
        if file not in self.languages:
            return [None]
        follows = [
            c for c in self.columns[file] if not re.match("locale|cvl_key", c.transformation)
        ]
        texts = [row["value"]] if "value" in row else []
        for column in follows if not texts else ():
            if column.source_type == "inriver_field":
                texts += self.export.values(
                    column.source_value, row["fields"].get(column.source_value)
                )
            elif column.source_value.endswith("_name") or column.source_value == "path":
                texts += listed(row[column.source_value])
        return [
            language
            for language in self.languages[file]
            if language == "en" or any(language in t for t in texts)
        ]

    def attribute_row(self, name):
        field = self.export.fields[name]
        return {
            "name": name,
            "attribute_id": self.attribute_ids[name],
            "attribute_name": field["Name"]["stringMap"],
            "data_type": TYPES.get(self.export.kind(name), "CHARACTER_STRING"),
            "multi_value": json.dumps(field.get("IsMultiValue", False)),
            "sort_order": field.get("SortOrder", ""),
            "kind": self.export.kind(name),
        }

    def dictionary_rows(self):
        for name in self.attributes:
            yield "attributes.csv", (row := self.attribute_row(name))
            for structure in self.export.sets[name]:
                yield "attributemap.csv", row | {"structure_id": self.structure_ids[structure]}
            yield from (("purpose.csv", row | {"purpose": p}) for p in self.purposes[name])
        for structure, name in self.export.structures.items():
            id_ = self.structure_ids[structure]
            yield "structures.csv", {"structure_id": id_, "structure_name": name}
        for node in self.export.nodes.values():
            path = [node]
            while links := path[0]["InboundLinks"]:
                path.insert(0, self.export.nodes[links[0]["SourceEntityId"]])
            row = {
                "category_id": self.category_ids[node["EntityId"]],
                "parent_id": [self.category_ids[above["EntityId"]] for above in path[-2:-1]],
                "level": len(path),
                "path": [above["Attributes"]["ChannelNodeName"] for above in path],
                "fields": node["Attributes"],
            }
            yield "category.csv", row

    def item_rows(self, stamp, product, item, number, numbers, attributes):
        resources = [r["Attributes"] for r in item["Resources"] + product["Resources"]]
        names = [resource["ResourceFilename"] for resource in resources]
        nodes = {link["SourceEntityId"] for link in product["InboundLinks"]}
        row = {
            "item_number": number,
            "oid": f"{zlib.crc32(number.encode())}",
            "structure_id": self.structure_ids[item["FieldSetId"]],
            "category_ids": sorted(self.category_ids[node] for node in nodes),
            "main_image": [name for name in names if not name.endswith(".pdf")][:1],
            "changed_at": stamp.isoformat(),
            "fields": product["Attributes"] | item["Attributes"],
        }
        yield from (("items.csv", row), ("itemdataflex.csv", row))
        for name, raw in row["fields"].items():
            is_feature = item["FieldSetId"] in self.export.sets[name]
            file = "item_structure_features.csv" if is_feature else "Item_free_attributes.csv"
            for n, value in enumerate(
                self.export.values(name, raw) if name in attributes else (), 1
            ):
                yield file, row | attributes[name] | {"value": value, "sequence": n}
        for n, (name, resource) in enumerate(zip(names, resources, strict=True), 1):
            yield "media.csv", row | {"file_name": name, "sequence": n, "fields": resource}
        links = dict.fromkeys((k["LinkTypeId"], k["TargetEntityId"]) for k in item["OutboundLinks"])
        counts = {"bundles.csv": 0, "references.csv": 0}
        for link_type, target in links:
            if target in numbers and target != item["EntityId"]:
                file = "bundles.csv" if link_type == "ItemBundle" else "references.csv"
                counts[file] += 1
                link = {"link_type": link_type, "target_number": numbers[target]}
                yield file, row | link | {"sequence": counts[file]}


def listed(given):
    return given if isinstance(given, list) else [given]


def in_language(value, pick, language):
    """A row in a language has the English text where there is no translation."""
    if pick:
        return value.get(pick, "")
    return value.get(language) or value.get("en", "")


def write_set(export_folder, folder, seed, stale=0.01, product_files="*.jsonl"):
    """`stale` is the share of the items' texts that inRiver has changed since."""
    export, folder = Export(export_folder, product_files), Path(folder)
    heiler, random = Heiler(export, seed), Random(f"files {seed}")
    styles = (lambda name: name, lambda name: f"{FILES[name]}.csv")
    styles += (lambda name: f"export_{zlib.crc32(name.encode()) % 1000}.csv",)
    names = dict(zip(FILES, map(random.choice(styles), FILES), strict=True))
    delimiter, ending = random.choice(";;;\t|,"), random.choice(("\r\n", "\r\n", "\n"))
    quoting, has_bom = random.choice(("minimal", "minimal", "all")), random.random() < 0.5
    settings = heiler.settings | {
        "delimiter": delimiter.replace("\t", "tab"),
        "line_ending": "crlf" if ending == "\r\n" else "lf",
        "quoting": quoting,
        "bom": json.dumps(has_bom),
        **{f"{name}:file_name": own for name, own in names.items() if own != name},
    }
    has_sep_line = random.random() < 0.2
    truth = Truth(names, heiler.columns, settings, heiler.decorators, set(), set(), [])

    numbers = {}  # of the items that both sides have
    for _, _, item in export.items():
        number = item["Attributes"].get("ItemLegacyPIMItemNo")
        if number and random.random() > 0.03:
            numbers[item["EntityId"]] = number
        else:
            truth.only_inriver.add(number or f"IR{item['EntityId']}")

    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        writers = {}
        for name, own in names.items():
            encoding = "utf-8-sig" if has_bom else "utf-8"
            file = stack.enter_context((folder / own).open("w", encoding=encoding, newline=""))
            if has_sep_line:
                file.write(f"sep={delimiter}{ending}")
            style = csv.QUOTE_ALL if quoting == "all" else csv.QUOTE_MINIMAL
            writers[name] = csv.writer(
                file, delimiter=delimiter, lineterminator=ending, quoting=style
            )
            writers[name].writerow(column.header for column in heiler.columns[name])
        ageing, earlier = Random(f"stale {seed}"), {}

        def write(name, row):
            columns = heiler.columns[name]
            for language in heiler.languages_of(name, row):
                row["language"] = language
                cells = [column.cell(row) for column in columns]
                for at, column in enumerate(columns if "item_number" in row else ()):
                    can_age = (
                        column.source_type == "inriver_field" or column.source_value == "value"
                    )
                    if can_age and cells[at]:  # to another item's value, so nothing marks it out
                        place = name, at, row.get("name"), language
                        old, earlier[place] = earlier.get(place, cells[at]), cells[at]
                        if old != cells[at] and ageing.random() < stale:
                            cells[at] = old
                            truth.stale.append((names[name], row["item_number"], column.header))
                writers[name].writerow(cells)

        for name, row in heiler.dictionary_rows():
            write(name, row)
        attributes = {name: heiler.attribute_row(name) for name in heiler.attributes}
        has_oids = any(column.source_value == "oid" for column in heiler.columns["items.csv"])
        for stamp, product, item in export.items():
            own = [numbers[item["EntityId"]]] if item["EntityId"] in numbers else []
            if random.random() < 0.03:  # an item like this one, which inRiver never got
                own.append(f"9{item['EntityId']}")
                truth.only_heiler.add(own[-1])
            for number in own:
                for name, row in heiler.item_rows(
                    stamp, product, item, number, numbers, attributes
                ):
                    write(name, row)
                if has_oids and number not in truth.only_heiler:
                    truth.decorators.append(("item_number", number, "oid", row["oid"]))
    return truth
