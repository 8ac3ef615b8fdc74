"""Make the folder release-0.1.0 again: a database and run folders, as that release leaves them.

    git worktree add ../release d436e5e
    python -m tests.upgrade.make_release ../release

This is only needed to add a case. The tests read the committed result.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from pimbridge.targets import postgres
from tests.support import SAMPLE, TREE, Workspace, deletion, item, node, product, under
from tests.upgrade.release import DECISIONS, EXCLUDED, FOLDER, ROOT_MARK

CHANNEL = {"EntityId": 500, "EntityTypeId": "Channel", "Attributes": {"ChannelName": "Web"}}


def whole(product_id, *items):
    attributes = {"ProductId": f"P{product_id}"}
    return product(product_id, *items, Attributes=attributes, InboundLinks=under(502))


def numbered(item_id, volts="115"):
    return item(item_id, ItemLegacyPIMItemNo=f"N{item_id}", ItemVoltage=volts)


def delta(day):
    return f"GEM/PRODUCT/ecommerce_1_2026{day}120000_001.jsonl"


def write_export(work):
    shutil.copytree(SAMPLE, work.export, dirs_exist_ok=True, ignore=shutil.ignore_patterns("BAK"))
    # The Channel root and the new ending each kept the second listing from deleting node 599.
    tree = (SAMPLE / TREE).read_bytes()
    (work.export / TREE).unlink()
    old = node(599, Attributes={"ChannelNodeID": "OLD", "ChannelNodeName": {"en": "Old"}})
    work.write("GEM/CHANNEL/ChannelStructure_20260401000000_001.jsonl", CHANNEL, tree, old)
    work.write("GEM/CHANNEL/ChannelStructure_20260402000000_001.ndjson", CHANNEL, tree)
    # Product 90 precedes the sample's snapshot, and is pruned.
    work.write(delta("0301"), whole(90, numbered(901)))
    # Item 611 moves and is deleted. Item 612 only moves.
    work.write(delta("0421"), whole(61, *map(numbered, (610, 611, 612))), whole(62, numbered(620)))
    work.write(delta("0422"), product(62, numbered(611, "230"), numbered(612, "230")))
    work.write(delta("0423"), product(62, deletion(611, "Item")))
    # A snapshot that has only a date was ordered by its time of writing, after the later delta.
    work.write("GEM/PRODUCT/ecommerce_1_full_20260420_001.jsonl", whole(70, numbered(701)))
    work.write(delta("0425"), product(70, numbered(701, "460")))
    # The first file is excluded, and product 82 in the second.
    work.write(EXCLUDED[0], whole(80, numbered(801)))
    work.write(EXCLUDED[1], whole(81, numbered(811)), whole(82, numbered(821)))
    # A patch follows a quarantined line.
    work.write(delta("0428"), b'{"EntityId": 70, "Attributes": {"ProductId": "P7\n', whole(83))
    work.write(delta("0429"), product(70, Attributes={"ProductMainSupplier": "Acme"}))


def use_release(checkout, work):
    def pimbridge(*arguments):
        program = [sys.executable, "-c", "from pimbridge.cli.main import main; main()"]
        environment = os.environ | {
            "PYTHONPATH": f"{checkout}/layers/core",
            "PYTHONDONTWRITEBYTECODE": "1",
        }
        subprocess.run([*program, *arguments, "--dsn", work.dsn], env=environment, check=True)

    write_export(work)
    pimbridge("run", work.export, "--out", work.out)
    for decision in DECISIONS:
        pimbridge(*decision)
    # The release loaded excluded files again after a move.
    (work.export / "GEM/archive").mkdir()
    for key in EXCLUDED:
        shutil.copy(work.export / key, work.export / "GEM/archive")
    pimbridge("run", work.export, "--out", work.out)
    pimbridge("config", "export", work.folder / "config", "--bu", "gm")


def dump(dsn):
    options = ["--schema=inriver_gm", "--inserts", "--no-owner", "--no-privileges"]
    program = postgres.binaries() / "pg_dump"
    text = subprocess.check_output([program, *options, "--no-toast-compression", dsn], text=True)
    # Comments, psql's own commands and settings that only some versions know are left out.
    return re.sub(r"^(--|\\|SET |SELECT pg_catalog.set_config).*\n|^\n", "", text, flags=re.M)


def main(checkout):
    with tempfile.TemporaryDirectory() as name, postgres.running(Path(name, "db")) as dsn:
        work = Workspace(dsn, Path(name, "work").resolve())
        use_release(checkout, work)
        (work.folder / "database.sql").write_text(dump(dsn))
        shutil.rmtree(work.out / "gm")  # it is a copy of the last run
        for path in filter(Path.is_file, work.folder.rglob("*")):
            path.write_bytes(path.read_bytes().replace(bytes(work.folder), ROOT_MARK))
        shutil.rmtree(FOLDER, ignore_errors=True)
        shutil.copytree(work.folder, FOLDER)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
