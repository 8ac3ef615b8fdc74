import shutil

import pytest

from tests.benchmarks.catalog import write_export
from tests.holds.shop import Shop


def published(dsn, folder, products):
    catalog = write_export(folder / "source", products)
    shop = Shop(dsn, folder, catalog, folder / "source", folder / "out")
    result = shop.cli("run", shop.source, "--out", shop.out)
    assert result.code == 0, result.err
    return shop


@pytest.fixture(scope="session")
def thousand(new_dsn, tmp_path_factory):
    """Never changed: tests work on copies."""
    return published(new_dsn(), tmp_path_factory.mktemp("thousand"), 1000)


@pytest.fixture(scope="session")
def three_hundred(new_dsn, tmp_path_factory):
    return published(new_dsn(), tmp_path_factory.mktemp("three_hundred"), 300)


@pytest.fixture
def shop(three_hundred):
    """300 published products, with a database and a folder of its own."""
    copy = three_hundred.copy()
    copy.out = shutil.copytree(three_hundred.out, copy.folder / "out")
    copy.sql(
        f"UPDATE runs SET blower_folder = '{copy.out}/gm', "
        f"folder = replace(folder, '{three_hundred.out}', '{copy.out}')"
    )
    return copy
