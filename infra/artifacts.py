"""The files that a deployment uploads. Only this module uses the network."""

import shutil
import ssl
import subprocess
import sys
import urllib.request
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PLATFORM, PYTHON = "manylinux_2_28_aarch64", "3.13"
PINS = ["requirements.txt", "requirements-deploy.txt"]
PACKAGES = ["aws-lambda-powertools", "jinja2", "msgspec", "psycopg2-binary", "smart-open"]
DBT_PACKAGES = ["dbt-core", "dbt-postgres"]
DBT_PINS = [*PINS, "requirements-dev.txt", "requirements-warehouse.txt"]
# No function imports these parts of the package.
LAPTOP_ONLY = ["cli", "targets", "ui"]
RDS_CA_URL = "https://truststore.pki.rds.amazonaws.com/global/global-bundle.pem"


class BuildError(Exception):
    """A file that the functions need could not be built or fetched."""


@dataclass(frozen=True)
class Artifacts:
    code_layer: Path
    ca_bundle: Path
    functions: Path = ROOT / "functions"
    dbt_layer: Path | None = None  # for a deployment with a warehouse


def build_layer(folder: Path, platform: str = PLATFORM, python_version: str = PYTHON) -> Path:
    """Fill `folder/python` with pimbridge and its pinned dependencies, from wheels alone."""
    target = _install(folder, PACKAGES, PINS, platform, python_version)
    ignore = shutil.ignore_patterns(*LAPTOP_ONLY, "__pycache__", ".*")
    shutil.copytree(ROOT / "layers/core/pimbridge", target / "pimbridge", ignore=ignore)
    return folder


def build_dbt_layer(folder: Path, platform: str = PLATFORM, python_version: str = PYTHON) -> Path:
    """The same for dbt. A package that both layers have is pinned to one version."""
    _install(folder, DBT_PACKAGES, DBT_PINS, platform, python_version)
    return folder


def _install(
    folder: Path, packages: list[str], pins: list[str], platform: str, python_version: str
) -> Path:
    target = folder / "python"
    if target.exists():
        shutil.rmtree(target)
    pip = subprocess.run(
        [
            *(sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"),
            *("--no-compile", "--only-binary=:all:", f"--python-version={python_version}"),
            *(f"--platform={tag}" for tag in _compatible_platforms(platform)),
            *(f"--target={target}", *packages),
            *(f"--constraint={ROOT / name}" for name in pins),
        ],
        capture_output=True,
        text=True,
    )
    if pip.returncode:
        raise BuildError(f"pip could not build the layer for {platform}:\n{pip.stderr}")
    # Scripts name the interpreter that built them, and RECORD holds their hashes: with either,
    # the same code would make a different layer on each laptop.
    shutil.rmtree(target / "bin", ignore_errors=True)
    for record in target.glob("*.dist-info/RECORD"):
        record.unlink()
    return target


def make_readable(assembly: Path) -> None:
    """Lambda runs as another user, and the CDK zips each asset's files with the modes they have."""
    for asset in assembly.glob("asset.*"):
        for path in (asset, *asset.rglob("*")):
            path.chmod(0o755 if path.is_dir() else 0o644)


def _compatible_platforms(platform: str) -> list[str]:
    """pip takes a manylinux_2_N tag literally, though wheels for an older glibc also run."""
    if not platform.startswith("manylinux_2_"):
        return [platform]
    glibc, _, machine = platform.removeprefix("manylinux_2_").partition("_")
    tags = [f"manylinux_2_{minor}_{machine}" for minor in range(int(glibc), 16, -1)]
    return [*tags, f"manylinux2014_{machine}"]


def fetch_ca_bundle(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with urllib.request.urlopen(RDS_CA_URL, timeout=30) as response:
            path.write_bytes(response.read())
    except OSError as error:
        raise BuildError(
            f"Cannot fetch the RDS CA bundle from {RDS_CA_URL} ({error}). Without it no function "
            "can verify the database. Download it elsewhere and set PIMBRIDGE_RDS_CA to its path."
        ) from None
    return path


def check_ca_bundle(path: Path) -> Path:
    """A proxy's error page would deploy well, and then fail every connection."""
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(path)
    except OSError as error:
        raise BuildError(
            f"{path} is not a usable RDS CA bundle ({error}). Download it again."
        ) from None
    return path
