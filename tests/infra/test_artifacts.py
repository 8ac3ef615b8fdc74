"""The layer and the CA bundle. Building a layer needs a package index, or pip's cache."""

import io
import platform
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from urllib.error import URLError

import certifi
import pytest

from infra.app import build_artifacts
from infra.artifacts import PINS, ROOT, BuildError, build_layer, check_ca_bundle, fetch_ca_bundle
from tests.infra.synth import FUNCTIONS
from tests.infra.variants import shipped

# What Lambda's Python runtime brings.
RUNTIME = ["boto3", "botocore", "s3transfer", "jmespath", "dateutil", "urllib3", "six"]


@pytest.fixture(scope="module")
def local_path(tmp_path_factory):
    """The import path of a function on Lambda, with wheels that run on this machine."""
    if sys.platform != "linux":
        pytest.skip("the layer holds Linux wheels")
    folder = tmp_path_factory.mktemp("lambda")
    version = "{}.{}".format(*sys.version_info)
    layer = build_layer(folder / "opt", f"manylinux_2_28_{platform.machine()}", version)
    (folder / "runtime").mkdir()
    for name in RUNTIME:
        spec = find_spec(name)
        source = Path(spec.origin).parent if spec.submodule_search_locations else Path(spec.origin)
        (folder / "runtime" / source.name).symlink_to(source)
    return [layer / "python", folder / "runtime"]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_handler_imports_from_the_layer_alone(local_path, name, tmp_path):
    path = [str(folder) for folder in (ROOT / "functions" / name, *local_path)]
    script = f"import sys; sys.path[:0] = {path}; import handler; assert callable(handler.handler)"
    result = subprocess.run(
        [sys.executable, "-I", "-S", "-B", "-c", script],  # without site-packages
        env=shipped().environment(name) | {"AWS_EC2_METADATA_DISABLED": "true"},
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stderr


def test_the_deployed_layer_holds_pinned_arm_wheels_and_our_sql(tmp_path):
    layer = build_layer(tmp_path) / "python"
    wheels = dict(
        path.stem.lower().replace("_", "-").rsplit("-", 1) for path in layer.glob("*-info")
    )
    assert set(wheels) == {
        *("aws-lambda-powertools", "jinja2", "msgspec", "psycopg2-binary", "smart-open"),
        *("jmespath", "markupsafe", "typing-extensions", "wrapt"),
    }
    pins = [pin for name in PINS for pin in (ROOT / name).read_text().split()]
    assert all(f"{name}=={version}" in pins for name, version in wheels.items())
    extensions = [path.name for path in layer.rglob("*.cpython-*.so")]
    assert extensions and all(".cpython-313-aarch64-" in name for name in extensions)
    assert list((layer / "pimbridge/sql").rglob("*.sql"))
    assert not [path for path in layer.rglob("*") if path.is_symlink() or path.suffix == ".pyc"]
    assert not {"cli", "targets", "ui"} & {path.name for path in (layer / "pimbridge").iterdir()}


def test_a_fetched_bundle_is_saved(monkeypatch, tmp_path):
    certificates = Path(certifi.where()).read_bytes()
    monkeypatch.setattr("urllib.request.urlopen", lambda *_, **__: io.BytesIO(certificates))
    assert check_ca_bundle(fetch_ca_bundle(tmp_path / "ca.pem")).read_bytes() == certificates


def test_a_bundle_that_cannot_be_fetched_stops_the_deploy(monkeypatch, tmp_path):
    def offline(*_, **__):
        raise URLError("no route")

    monkeypatch.delenv("PIMBRIDGE_RDS_CA", raising=False)
    monkeypatch.setattr("urllib.request.urlopen", offline)
    with pytest.raises(BuildError, match=r"no route.*PIMBRIDGE_RDS_CA"):
        build_artifacts(tmp_path)


@pytest.mark.parametrize("content", [None, "", "<html>Blocked by your proxy</html>"])
def test_a_bundle_without_certificates_stops_the_deploy(monkeypatch, tmp_path, content):
    if content is not None:
        (tmp_path / "ca.pem").write_text(content)
    monkeypatch.setenv("PIMBRIDGE_RDS_CA", str(tmp_path / "ca.pem"))
    with pytest.raises(BuildError, match="not a usable RDS CA bundle"):
        build_artifacts(tmp_path)
