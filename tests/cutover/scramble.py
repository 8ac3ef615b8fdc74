"""A stand-in for Heiler's files: a catalog's feed under a configuration that adopt is not told."""

import csv
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from random import Random
from typing import NamedTuple

from pimbridge import database
from pimbridge.batches import quietly
from pimbridge.compare.keys import KEYS
from pimbridge.config import layout, tables
from pimbridge.heiler.feed import Feed, opener, read_definitions
from pimbridge.heiler.item_index import ItemIndex

_GOES_STALE = ("value", "attribute_name", "structure_name")
_MORE_COMPUTED = {
    layout.ATTRIBUTES: ("sort_order",),
    layout.ATTRIBUTE_MAP: ("attribute_name", "structure_name"),
    layout.ITEMS: ("structure_name", "product_entity_id"),
    layout.FREE_VALUES: ("data_type",),
    layout.PURPOSES: ("attribute_name",),
    layout.REFERENCES: ("sequence",),
}


class Scramble(NamedTuple):
    sources: dict  # (source_type, source_value, transformation) by file name and header
    stale: Counter  # cells that differ from the catalog, by file name and header


def write_heiler(dsn, folder, seed, stale=0.02, renames=True, unit="gm"):
    """Other file names, headers, columns, dialect and ids; rows shuffled, and some values stale.

    With `renames`, names of attributes, structures and categories go stale too.
    """
    random, folder = Random(seed), Path(folder)
    with database.connect(dsn) as db, ExitStack() as stack:
        rows, definitions = tables.stored_rows(db.use(unit)), read_definitions(db)
        nodes = db.column("list_known_category_ids")
        rows["csv_template_config"] = _columns(random, rows["csv_template_config"], definitions)
        rows["decorator_data"] = _decorators(random, definitions, sorted(nodes))
        rows["settings"] = _settings(random, rows["settings"])
        built = tables.build(rows, unit)
        feed = Feed(unit, built, definitions, opener(str(folder), stack))
        feed.write_items(db, ItemIndex(db, built, feed.findings), quietly)
        feed.finish()
    (folder / tables.FINDINGS).unlink()
    sources = {
        (built.files[row["csv_name"]].file_name, row["column_name"]): source(row)
        for row in rows["csv_template_config"]
    }
    counts = Counter()
    for file in built.files.values():
        share = stale if renames or "item_number" in KEYS[file.csv_name] else 0
        counts += _age(random, folder / file.file_name, file, share)
    return Scramble(sources, counts)


def source(row):
    return (
        row["source_type"],
        (row["source_value"] or "").replace("<UNIT>", "GM"),
        row["transformation"] or "",
    )


def _columns(random, template, definitions):
    fields = sorted(name for name in definitions.attributes if name[-1].isdigit())
    picks = {"CVLString": ("", "cvl_key"), "LocaleString": ("", "locale(es)")}
    headers = iter(random.sample(range(100, 1000), 200))
    result = []
    for csv_name in layout.LAYOUTS:
        own = [source(row) for row in template if row["csv_name"] == csv_name]
        kept = (*KEYS[csv_name], "parent_id", "ChannelNodeName", *_GOES_STALE)
        chosen = [s for s in own if (s[1] in kept and not s[2]) or random.random() < 0.85]
        more = _MORE_COMPUTED.get(csv_name, ())
        chosen += [("computed", name, "") for name in more if random.random() < 0.5]
        if csv_name in (layout.ITEMS, layout.FLEX) and fields:
            for name in random.sample(fields, 4):
                pick = random.choice(picks.get(definitions.attributes[name]["DataType"], ("",)))
                chosen.append(("inriver_field", name, pick))
        if csv_name == layout.ITEMS or random.random() < 0.2:
            chosen.append(("static", random.choice(("MASTER", "USD", "0001", "=X")), ""))
        random.shuffle(chosen)
        result += [
            {
                **dict(zip(("source_type", "source_value", "transformation"), given, strict=True)),
                **{"csv_name": csv_name, "column_name": f"F{next(headers)}", "position": at},
                **{"id": 0, "default_value": None, "required": False},
            }
            for at, given in enumerate(chosen)
        ]
    return result


def _decorators(random, definitions, nodes):
    found = []
    subjects = {
        "attribute": sorted(definitions.attributes),
        "structure": sorted(definitions.structures),
        "category": nodes,
    }
    for subject, names in subjects.items():
        if subject == "attribute" or random.random() < 0.7:
            first = random.choice((1, 5000, 10**12))  # small ids look like sequences and values
            ids = random.sample(range(first, first + len(names)), len(names))
            found += [(subject, n, "legacy_id", str(i)) for n, i in zip(names, ids, strict=True)]
    for name in subjects["attribute"]:
        for purpose in random.sample(("Search", "Filter", "Print"), random.choice((0, 0, 1, 2))):
            found.append(("attribute", name, "purpose", purpose))
    columns = ("entity_type", "entity_id", "decorator_type", "decorator_value")
    return [dict(zip(columns, row, strict=True), id=0) for row in found]


def _settings(random, settings):
    chosen = {
        "delimiter": random.choice((";", ";", "tab", "|")),
        "bom": random.choice(("true", "false")),
        "quoting": random.choice(("minimal", "minimal", "all")),
        "line_ending": random.choice(("crlf", "lf")),
        "media.csv:delimiter": random.choice(",;"),
    }
    for csv_name, number in zip(layout.LAYOUTS, random.sample(range(10, 99), 12), strict=True):
        chosen[f"{csv_name}:file_name"] = f"export_{number}.csv"
    kept = [row for row in settings if row["name"] not in chosen]
    return kept + [{"id": 0, "name": n, "value": v, "notes": None} for n, v in chosen.items()]


def _age(random, path, file, share):
    """A stale value is one from another row, so nothing marks it out."""
    dialect, counts, lines = file.dialect, Counter(), []
    quote = dialect.quoter()
    ageing = [
        at
        for at, column in enumerate(file.columns)
        if column.sources[0].type == "inriver_field" or column.sources[0].value in _GOES_STALE
    ]
    earlier = {}
    with path.open(encoding="utf-8-sig", newline="") as text:
        header = text.readline()
        for row in csv.reader(text, delimiter=dialect.separator):
            for at in ageing:
                if cell := row[at]:
                    if random.random() < share and earlier.get(at, cell) != cell:
                        row[at] = earlier[at]
                        counts[file.file_name, file.columns[at].name] += 1
                    earlier[at] = cell
            lines.append(dialect.separator.join(map(quote, row)) + dialect.newline)
    random.shuffle(lines)
    with path.open("w", encoding="utf-8-sig" if dialect.bom else "utf-8", newline="") as text:
        text.write(header)
        text.writelines(lines)
    return counts
