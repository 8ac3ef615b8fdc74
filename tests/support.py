"""Drive pimbridge as a user does: files in a folder, the command, SQL and the CSVs."""

import csv
import io
import json
import shutil
from contextlib import redirect_stderr, redirect_stdout
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from pimbridge import database
from pimbridge.cli.main import main

ROOT = Path(__file__).parent.parent
SAMPLE = ROOT / "events" / "export"
EXPECTED = ROOT / "tests" / "sample" / "expected"
ATTRIBUTE_FILE = "SHARED/AttributeFile.json"
TREE = "GEM/CHANNEL/ChannelStructure_001.jsonl"

FILLER = "Filler"


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def command(*arguments):
    out, err, code = io.StringIO(), io.StringIO(), 0
    with redirect_stdout(out), redirect_stderr(err):
        try:
            main([str(argument) for argument in arguments])
        except SystemExit as stop:
            code = int(stop.code or 0)
    return Result(code, out.getvalue(), err.getvalue())


def parse_csv(content):
    return list(csv.reader(io.StringIO(content.decode(), newline="")))


def in_any_order(content):
    header, *rows = parse_csv(content)
    return header, sorted(rows)


def item(entity_id, **attributes):
    return {"EntityId": entity_id, "EntityTypeId": "Item", "Attributes": attributes}


def product(entity_id, *items, **members):
    return {"EntityId": entity_id, "EntityTypeId": "Product", "Items": list(items), **members}


def whole(record):
    """A product whose items are no fragments. Workspace.publish withholds what this adds."""
    if not isinstance(record, dict) or "Items" not in record:
        return record

    def filled(entity):
        return entity | {"Attributes": entity.get("Attributes", {}) | {FILLER: 1}}

    return filled(record) | {"Items": list(map(filled, record["Items"]))}


def deletion(entity_id, kind="Product"):
    return {"EntityId": entity_id, "EntityTypeId": kind, "Deleted": True}


def node(entity_id, *parents, **members):
    return {
        "EntityId": entity_id,
        "EntityTypeId": "ChannelNode",
        "InboundLinks": under(*parents),
        **members,
    }


def under(*nodes):
    return [{"SourceEntityTypeId": "ChannelNode", "SourceEntityId": node} for node in nodes]


def link(link_type, kind, target):
    return {"LinkTypeId": link_type, "TargetEntityTypeId": kind, "TargetEntityId": target}


def resource(name, **attributes):
    return {"EntityId": 900, "Attributes": {"ResourceFilename": name, **attributes}}


def attribute(name, *structures, **members):
    return {"AttributeId": name, "AvailableFieldsets": [{"Id": s} for s in structures], **members}


def attribute_file(*attributes):
    """Each attribute goes under the entity type that its id starts with."""
    return [
        {
            "EntityTypeId": kind,
            "Attributes": [a for a in attributes if a["AttributeId"].startswith(kind)],
        }
        for kind in ("Product", "Item")
    ]


def delta(day, unit="GEM"):
    """The key of a delta in May 2026, which is after all of the sample's."""
    return f"{unit}/PRODUCT/2026/05/ecommerce_1_202605{day:02}120000_001.jsonl"


def snapshot(day, part=1, unit="GEM"):
    return f"{unit}/PRODUCT/2026/05/ecommerce_1_full_202605{day:02}020000_{part:03}.jsonl"


class Workspace:
    def __init__(self, dsn, folder):
        self.dsn, self.folder = dsn, folder
        self.export, self.out = folder / "export", folder / "out"
        self.export.mkdir(parents=True)

    def with_sample(self, *, products=True):
        skipped = None if products else shutil.ignore_patterns("PRODUCT", "BAK")
        shutil.copytree(SAMPLE, self.export, dirs_exist_ok=True, ignore=skipped)
        return self

    def write(self, key, *records):
        """Each record is bytes, written as they are, or anything else, written as a JSON line."""
        path = self.export / key
        path.parent.mkdir(parents=True, exist_ok=True)
        lines = (r if isinstance(r, bytes) else json.dumps(r).encode() + b"\n" for r in records)
        path.write_bytes(b"".join(lines))
        return path

    def cli(self, *arguments):
        return command(*arguments, "--dsn", self.dsn)

    def load(self):
        return self.cli("load", self.export)

    def run(self, *options):
        return self.cli("run", self.export, "--out", self.out, *options)

    def generate(self, *options, unit="gm"):
        return self.cli("generate", "--bu", unit, "--out", self.out, *options)

    def sql(self, statement, unit="gm"):
        with database.connect(self.dsn) as db:
            cursor = db.use(unit).script(statement)
            return cursor.fetchall() if cursor.description else None

    def rows(self, name, unit="gm"):
        header, *rows = parse_csv((self.out / unit / name).read_bytes())
        return [dict(zip(header, row, strict=True)) for row in rows]

    def feed(self, unit="gm"):
        return {path.name: path.read_bytes() for path in (self.out / unit).glob("*.csv")}

    def manifest(self, unit="gm"):
        return json.loads((self.out / unit / "manifest.json").read_text())

    def problems(self, unit="gm"):
        (status,) = self.cli("status", "--bu", unit, "--json").json
        return {problem["kind"]: problem for problem in status["problems"]}

    def deliver(self, key, *records):
        self.write(key, *records)
        return self.load()

    def publish(self, *products):
        """Run on these products, with the sample's tree and AttributeFile unless there are some."""
        for key in (ATTRIBUTE_FILE, TREE):
            if not (self.export / key).exists():
                self.write(key, (SAMPLE / key).read_bytes())
        self.set("withheld_attributes", FILLER)
        self.write(delta(1), *map(whole, products))
        result = self.run("--force")
        assert result.code == 0, result.err
        return result

    def set(self, name, value):
        self.sql(
            f"INSERT INTO settings (name, value) VALUES ('{name}', '{value}') "
            "ON CONFLICT (name) DO UPDATE SET value = excluded.value"
        )

    def live(self, table="products", unit="gm"):
        return dict(self.sql(f"SELECT id, data FROM {table} WHERE NOT deleted", unit))

    def last_event(self):
        ((event,),) = self.sql(
            "SELECT to_jsonb(e) FROM file_processing_events AS e ORDER BY id DESC LIMIT 1"
        )
        return event

    def cells(self, name, *columns):
        """Some columns of a published file: a tuple for each row or, for one column, its cell."""
        return list(map(itemgetter(*columns), self.rows(name)))

    def findings(self):
        """The kind and entity of each finding of the published run, but for missing structures."""
        path = self.out / "_runs" / "gm" / self.manifest()["run_id"] / "findings.csv"
        rows = parse_csv(path.read_bytes())[1:]
        return [(kind, entity) for kind, entity, *_ in rows if kind != "item_without_structure"]

    def finding_counts(self):
        counts = self.manifest()["findings"]
        return {kind: count for kind, count in counts.items() if kind != "item_without_structure"}
