"""The warehouse's function in the simulated deployment."""

import json
import platform
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import psycopg2
import pytest
from psycopg2.errors import InsufficientPrivilege

from infra.artifacts import build_dbt_layer, build_layer
from tests.aws.cloud import SOUND_SAMPLE, running, standard, voltage
from tests.aws.invocation import refusal
from tests.aws.rds import HOST, NAME, password
from tests.infra.synth import ACCOUNT, REGION
from tests.infra.test_artifacts import RUNTIME
from tests.support import ROOT, delta

# Lambda, as far as dbt can tell: only the layers, and no semaphores. The one AWS call gets a reply.
ON_LAMBDA = """
import _multiprocessing, json, sys, types

class NoSemaphore:
    SEM_VALUE_MAX = 1
    def __init__(self, *arguments):
        raise OSError(38, "Function not implemented")

_multiprocessing.SemLock = NoSemaphore
path, secret, event = json.load(sys.stdin)
sys.path[:0] = path
from botocore.client import BaseClient
BaseClient._make_api_call = lambda client, name, params: {"GetSecretValue": secret}[name]
import handler
context = types.SimpleNamespace(
    function_name="", memory_limit_in_mb=0, invoked_function_arn="", aws_request_id=""
)
print(handler.handler(event, context).decode())
"""
FUNCTION = f"arn:aws:lambda:{REGION}:{ACCOUNT}:function:pim-warehouse"
VOLTAGE = """
    SELECT value_text FROM gold_gm.item_values
    WHERE item_number = '1400000000011' AND attribute_id = 'ItemVoltage'
"""


@pytest.fixture
def cloud(rds):
    """gm is live, and has published once."""
    with running(standard(warehouse=True), rds) as cloud:
        cloud.put_sample(*SOUND_SAMPLE)
        cloud.sweep()
        cloud.sql("UPDATE unit_state SET is_live = true")
        assert cloud.nightly().result["status"] == "published"
        yield cloud


def as_user(cloud, user, statement):
    login = {"user": f"pimbridge_{user}", "password": password(f"pimbridge_{user}")}
    connection = psycopg2.connect(host=HOST, port=cloud.rds.port, dbname=NAME, **login)
    try:
        (cursor := connection.cursor()).execute(statement)
        return cursor.fetchall()
    finally:
        connection.close()


def requested_build(invocation):
    (call,) = [c for c in invocation.calls("Invoke") if c["FunctionName"] == FUNCTION]
    assert call["InvocationType"] == "Event"
    return json.loads(call["Payload"])


def megabytes(folder):
    return sum(path.stat().st_size for path in folder.rglob("*")) / 1e6


def test_each_publication_starts_a_build_and_analysts_can_only_read(cloud):
    pytest.importorskip("dbt.adapters.postgres")
    first = cloud.invocations[-1]
    assert cloud.invoke("warehouse", requested_build(first)).result["gold_run_id"]
    assert as_user(cloud, "analyst", VOLTAGE) == [("370",)]

    # The generator's role records the run, and a build that cannot be started costs it nothing.
    def no_warehouse(invocation, step):
        return refusal() if step.params.get("FunctionName") == FUNCTION else None

    cloud.arrive(delta(1), voltage("1"))
    assert cloud.nightly(2, fault=no_warehouse).result["status"] == "published"
    cloud.arrive(delta(2), voltage("2"))
    assert cloud.invoke(*cloud.scheduled("gm-warehouse")).logged("Warehouse built")
    assert as_user(cloud, "analyst", VOLTAGE) == [("1",)]

    assert cloud.cli("republish", first.result["run_id"], "--bu", "gm").code == 0
    assert requested_build(cloud.invocations[-1])["business_unit"] == "gm"
    assert "tests passed" in cloud.cli("warehouse", "build", "--bu", "gm", "--full-refresh").out
    assert as_user(cloud, "analyst", VOLTAGE) == [("370",)]
    assert as_user(cloud, "analyst", "SELECT count(*) FROM silver_gm.items_as_of(now())") == [(5,)]
    for user, statement in [
        ("analyst", "DELETE FROM silver_gm.items_history"),
        ("analyst", "SELECT FROM inriver_gm.products"),
        ("warehouse", "DELETE FROM inriver_gm.products"),
        ("warehouse", "DELETE FROM inriver_gm.runs"),
    ]:
        with pytest.raises(InsufficientPrivilege):
            as_user(cloud, user, statement)

    cloud.sql("ALTER TABLE silver_gm.items_history OWNER TO pimbridge_admin")
    assert "items_history" in cloud.invoke(*cloud.scheduled("gm-warehouse")).error
    assert cloud.subjects()[-1] == "gm: warehouse-failed"


def test_a_deploy_without_the_warehouse_stops_the_recording(cloud):
    assert cloud.deploy(standard()).result
    assert cloud.nightly(2).result["status"] == "published"
    assert cloud.sql("SELECT count(*) FROM warehouse_recordings") == [(1,)]
    result = cloud.cli("warehouse", "build")
    assert result.code == 2 and '"warehouse": true' in result.err


@pytest.mark.skipif(sys.platform != "linux", reason="the layers hold Linux wheels")
def test_the_function_builds_from_its_layers_alone_and_without_semaphores(cloud, tmp_path):
    here = f"manylinux_2_28_{platform.machine()}", "{}.{}".format(*sys.version_info)
    layers = build_layer(tmp_path / "code", *here), build_dbt_layer(tmp_path / "dbt", *here)
    (runtime := tmp_path / "runtime").mkdir()
    for spec in map(find_spec, RUNTIME):
        source = Path(spec.origin).parent if spec.submodule_search_locations else Path(spec.origin)
        (runtime / source.name).symlink_to(source)
    path = [ROOT / "functions/warehouse", *(layer / "python" for layer in layers), runtime]
    login = {"username": "pimbridge_warehouse", "password": password("pimbridge_warehouse")}
    secret, event = {"SecretString": json.dumps(login)}, cloud.scheduled("gm-warehouse")[1]
    cloud.sql("UPDATE warehouse_recordings SET run_id = NULL")  # so that it renders, too
    files = set(tmp_path.rglob("*"))
    done = subprocess.run(
        [sys.executable, "-I", "-S", "-B", "-c", ON_LAMBDA],
        input=json.dumps([list(map(str, path)), secret, event]),
        env=cloud.environment("warehouse")
        | {"AWS_EC2_METADATA_DISABLED": "true", "AWS_DEFAULT_REGION": "us-east-1"}
        | {"AWS_ACCESS_KEY_ID": "testing", "AWS_SECRET_ACCESS_KEY": "testing"},
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert as_user(cloud, "analyst", VOLTAGE) == [("370",)]
    assert set(tmp_path.rglob("*")) == files, "on Lambda only /tmp can be written"


def test_the_deployed_layers_fit_lambdas_limit(tmp_path):
    build_layer(tmp_path / "code")
    assert list(build_dbt_layer(tmp_path / "dbt").rglob("*.cpython-313-aarch64-*.so"))
    assert megabytes(tmp_path) < 200  # of 250
