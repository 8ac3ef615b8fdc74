"""The same commands through the admin function of a simulated deployment."""

from tests.aws.conftest import *  # noqa: F403
from tests.cutover.conftest import edit, replace
from tests.support import command


def test_a_cut_over_works_against_a_deployment(loaded, heiler, tmp_path, monkeypatch):
    monkeypatch.setenv("PIMBRIDGE_OPERATOR", "mapper")

    def cli(*arguments):
        result = loaded.cli(*arguments, "--bu", "gm")
        assert result.code == 0, result.err + result.out
        return result

    # Only the sample's snapshot is loaded, and it has too little of this file's Spanish column.
    edit(heiler / "Item_free_attributes.csv", lambda rows: [r[:4] + r[5:] for r in rows], ";")
    cli("config", "adopt", heiler, "--yes")
    folder = cli("generate", "--json").json["run_folder"]
    assert folder.startswith("s3://")
    assert command("compare", heiler, folder, "--json").json["criteria"]["Category hierarchy"]

    cli("config", "export", files := tmp_path / "config")
    replace(files / "csv_template_config.csv", "MASTER", "'=MAIN")
    cli("config", "check", files)
    cli("config", "import", files, "--yes")
    assert cli("config", "log", "--json").json["changes"][0]["changed_by"] == "mapper"
    cli("generate")
    assert "'MASTER' is now '=MAIN'" in cli("diff").out
    assert loaded.files(f"{loaded.output}/staging") == {}
