"""pip fetches the build backend for these. The dependencies are borrowed from this environment."""

import subprocess
import sys
import sysconfig
import venv
from importlib.util import find_spec

import pytest

from tests.support import EXPECTED, ROOT, SAMPLE, in_any_order

PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]


def wheel(folder):
    subprocess.run([*PIP, "wheel", "--no-deps", "--wheel-dir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def git_url(folder):
    if not (ROOT / ".git").exists():
        pytest.skip("this copy is not a git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_pimbridge_runs_when_installed_outside_the_checkout(work, source):
    home = work.folder / "environment"
    venv.create(home, symlinks=True)
    install = ["--python", home / "bin/python", "install", "--no-deps", source(work.folder)]
    subprocess.run([*PIP, *install], check=True)
    # Python reads no .pth file in a folder that is added this way, so the checkout stays hidden.
    (packages,) = home.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    run = [home / "bin/pimbridge", "run", SAMPLE, "--out", "out", "--dsn", work.dsn]
    subprocess.run(run, cwd=work.folder, check=True)
    if source is wheel and find_spec("dbt"):
        build = [run[0], "warehouse", "build", "--bu", "gm", "--dsn", work.dsn]
        subprocess.run(build, cwd=work.folder, check=True)
        assert work.sql("SELECT count(*) FROM gold_gm.items") == [(4,)]
    assert {name: in_any_order(content) for name, content in work.feed().items()} == {
        path.name: in_any_order(path.read_bytes()) for path in (EXPECTED / "gm").iterdir()
    }
