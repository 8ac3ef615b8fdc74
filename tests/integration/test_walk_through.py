import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import ROOT


@pytest.mark.parametrize(("page", "fewest"), [("README.md", 1), ("docs/cutover.md", 11)])
def test_the_commands_print_what_the_page_shows(work, page, fewest):
    manual = (ROOT / page).read_text("utf-8")
    steps = "".join(re.findall(r"```console\n(.*?)```", manual, re.DOTALL)).split("$ ")[1:]
    for name in ("events", "tests"):
        (work.folder / name).symlink_to(ROOT / name)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "PIMBRIDGE_DSN": work.dsn}
    assert len(steps) >= fewest
    for step in steps:
        command, *shown = step.splitlines()
        done = subprocess.run(
            command, shell=True, cwd=work.folder, env=environment, capture_output=True, text=True
        )
        fails = any("NOT MET" in line or " held " in line for line in shown)
        assert done.returncode == fails, f"{command}\n{done.stderr}"
        pattern = "".join(
            r"(?:.*\n)*?"
            if line == "..."
            else " *".join(map(re.escape, ["", *line.split()])).replace(r"\.\.\.", ".*") + "\n"
            for line in shown
        )
        assert re.fullmatch(pattern, done.stdout), f"{command}\n{done.stdout}"
