"""One real PostgreSQL for each worker's session, and a database of its own for each test."""

import itertools
import os

import pytest
from psycopg2.extensions import make_dsn, parse_dsn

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


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One worker takes a whole file, or all of tests/infra, so its shared set-up runs once."""
    for item in items:
        group = "infra" if item.path.parent.name == "infra" else item.nodeid.partition("::")[0]
        item.add_marker(pytest.mark.xdist_group(group))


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
            admin.script(f"CREATE DATABASE {name} TEMPLATE template STRATEGY FILE_COPY")
            return make_dsn(dsn, dbname=name)

        admin.script("SET idle_session_timeout = 0")
        yield make
    server.stop("immediate")


@pytest.fixture
def new_workspace(new_dsn, tmp_path):
    dsns = []

    def make():
        dsns.append(new_dsn())
        return Workspace(dsns[-1], tmp_path / str(len(dsns) - 1))

    yield make
    for dsn in dsns:  # or the suite would leave gigabytes
        with database.connect(make_dsn(dsn, dbname="postgres")) as admin:
            admin.script(f"DROP DATABASE {parse_dsn(dsn)['dbname']} WITH (FORCE)")


@pytest.fixture
def work(new_workspace):
    return new_workspace()
