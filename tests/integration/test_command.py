import subprocess
import sys

import pytest

from tests.support import ATTRIBUTE_FILE, SAMPLE, command, delta, product, whole


def test_run_names_its_target_notes_quarantine_and_ends_with_a_summary(work):
    result = work.with_sample().run()
    assert result.code == 0
    assert result.err.startswith("Database: host=")
    assert "gm: Quarantined 1 line." in result.err
    assert [line.split()[:3] for line in result.out.splitlines()[-2:]] == [
        ["bk", "published", "1"],
        ["gm", "published", "4"],
    ]


def test_load_imports_nothing_that_only_runs_need(work):
    program = "from pimbridge.cli.main import main; main()"
    call = ["-X", "importtime", "-c", program, "load", work.with_sample().export, "--dsn", work.dsn]
    imported = subprocess.run([sys.executable, *call], capture_output=True, text=True, check=True)
    assert "pimbridge.accumulator.load" in imported.stderr
    assert "pimbridge.runs" not in imported.stderr


def test_folders_are_units_and_each_unit_has_its_own_schema(work):
    for day, folder in enumerate(["GEM", "gemaire", "CEFL", "New Unit"], 1):
        work.write(delta(day, folder), product(day))
    work.write("GEM/notes.txt", b"not for us")
    result = work.load()
    assert (result.code, "Skipped 'GEM/notes.txt'" in result.err) == (0, True)
    found = [sorted(work.live(unit=unit)) for unit in ("gm", "cefl", "new_unit")]
    assert found == [["1", "2"], ["3"], ["4"]]


def test_bu_limits_a_run_to_one_unit_by_any_of_its_names(work):
    assert work.with_sample().run("--bu", "Gemaire").code == 0
    assert [unit["business_unit"] for unit in work.cli("status", "--json").json] == ["gm"]


def test_a_shared_file_reaches_a_unit_that_the_export_lacks(work):
    assert work.deliver(ATTRIBUTE_FILE, (SAMPLE / ATTRIBUTE_FILE).read_bytes()).code == 0
    assert "ItemVoltage" in work.live("attribute_file")


@pytest.mark.parametrize("setting", ["delta_mode", "delimiter"])
def test_one_units_broken_configuration_does_not_stop_another(work, setting):
    work.set(setting, "wrong")
    work.write(delta(1, "ZZ"), whole(product(1, {"EntityId": 11})))
    result = work.with_sample().run("--force")
    assert (result.code, f"{setting} cannot be 'wrong'" in result.err) == (1, True)
    assert [len(work.feed(unit)) for unit in ("bk", "gm", "zz")] == [12, 0, 12]


def test_a_wrong_call_exits_2_with_what_to_do(work):
    export, out = work.with_sample().export, work.out
    (work.folder / "empty").mkdir()
    work.load()
    for arguments, message in [
        (("load", work.folder / "missing"), "is not a folder"),
        (("load", work.folder / "empty"), "has no .jsonl"),
        (("load", export / "GEM"), "Name the folder above it"),
        (("load", export, "--bu", "ec"), "has nothing for ec"),
        (("run", export), "--out"),
        (("run", export, "--out", export / "out"), "OUT is inside EXPORT"),
        (("generate", "--out", out), "Say which unit with --bu: bk, gm"),
        (("generate", "--bu", "gmm", "--out", out), "Did you mean gm?"),
        (("generate", "--bu", "gm"), "--out"),
        (("exclude", "nothing.jsonl", "--bu", "gm"), "no such file"),
        (("prune", "--bu", "bk"), "no such snapshot"),
    ]:
        result = work.cli(*arguments)
        assert (result.code, message in result.err) == (2, True), result.err


def test_trouble_with_the_database_or_the_disk_gives_a_message(work):
    assert command("status", "--dsn", "nonsense").code == 2
    result = command("status", "--dsn", f"host={work.folder} password=secret")
    assert (result.code, "Error: " in result.err, "secret" in result.err) == (1, True, False)
    work.out.write_text("a file, where a folder should be")
    result = work.with_sample().run()
    assert (result.code, "Not a directory" in result.err) == (1, True)
