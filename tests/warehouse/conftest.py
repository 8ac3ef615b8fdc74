"""dbt parses its project again for each database, so these tests take turns in one."""

import pytest

from tests.support import Workspace
from tests.warehouse.support import start_again

pytest.importorskip("dbt.adapters.postgres", reason="the warehouse's tests need its extra")


@pytest.fixture(scope="package")
def shared_dsn(new_dsn):
    return new_dsn()


@pytest.fixture
def work(shared_dsn, tmp_path):
    work = Workspace(shared_dsn, tmp_path)
    work.sql("DROP SCHEMA IF EXISTS silver_gm, gold_gm, warehouse_gm CASCADE")
    work.sql("DROP SCHEMA IF EXISTS inriver_all, inriver_bk CASCADE")
    start_again(work)
    return work
