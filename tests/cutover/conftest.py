import csv
import shutil

import pytest

from pimbridge.config.tables import TABLES
from tests.support import ROOT


@pytest.fixture
def gm(work):
    """A workspace whose one unit holds the sample."""
    shutil.rmtree(work.with_sample().export / "BAK")
    assert work.load().code == 0
    return work


@pytest.fixture
def heiler(tmp_path):
    return shutil.copytree(ROOT / "tests" / "cutover" / "heiler", tmp_path / "heiler")


def edit(path, change, delimiter=",", **saving):
    """Save a CSV file again, with `change` applied to its list of rows."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = change(list(csv.reader(file, delimiter=delimiter)))
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=saving.pop("to", delimiter), **saving).writerows(rows)


def replace(path, old, new):
    content = path.read_bytes()
    assert old.encode() in content
    path.write_bytes(content.replace(old.encode(), new.encode()))


def stored(work):
    return [work.sql(f"SELECT * FROM {table} ORDER BY id") for table in TABLES]
