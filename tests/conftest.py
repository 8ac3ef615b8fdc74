"""One real PostgreSQL for the session, and a database of its own for each test."""

import itertools
import os

import pytest
from psycopg2.extensions import make_dsn

from pimbridge import database, schema
from pimbridge.targets.postgres import Server
from tests.support import Workspace

# Nothing here may find a real account, or report home.
for name in [name for name in os.environ if name.startswith(("AWS_", "PIMBRIDGE_", "PG"))]:
    del os.environ[name]
os.environ.update(
    AWS_ACCESS_KEY_ID="testing",
    AWS_SECRET_ACCESS_KEY="testing",
    AWS_DEFAULT_REGION="us-east-1",
    AWS_EC2_METADATA_DISABLED="true",
    AWS_CONFIG_FILE=os.devnull,
    AWS_SHARED_CREDENTIALS_FILE=os.devnull,
    CDK_DISABLE_CLI_TELEMETRY="true",
)


@pytest.fixture(scope="session")
def new_dsn(tmp_path_factory):
    """Makes a database in which the unit gm already has its schema."""
    server = Server(tmp_path_factory.mktemp("postgres"))
    dsn = server.start("-c fsync=off -c shared_buffers=64MB")
    numbers = itertools.count()
    with database.connect(dsn) as admin:
        admin.script("CREATE DATABASE template")
        with database.connect(make_dsn(dsn, dbname="template")) as db:
            schema.migrate(db, "gm")

        def make():
            name = f"test_{next(numbers)}"
            admin.script(f"CREATE DATABASE {name} TEMPLATE template")
            return make_dsn(dsn, dbname=name)

        admin.script("SET idle_session_timeout = 0")
        yield make
    server.stop("immediate")


@pytest.fixture
def new_workspace(new_dsn, tmp_path):
    numbers = itertools.count()
    return lambda: Workspace(new_dsn(), tmp_path / str(next(numbers)))


@pytest.fixture
def work(new_workspace):
    return new_workspace()
