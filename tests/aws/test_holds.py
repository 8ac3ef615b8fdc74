"""Holds on a deployment, with only the rights that its functions are granted."""

from pimbridge import storage
from tests.aws.cloud import voltage
from tests.support import delta, product

ANY_CHANGE = (
    "UPDATE settings SET value = '0' "
    "WHERE name IN ('hold_above_rows', 'hold_field_changed_percent')"
)


def test_the_first_run_is_checked_against_heilers_files_and_then_approved(live):
    heilers = b"Item#;UPC\r\n" + b"".join(b"%d;1\r\n" % number for number in range(20))
    storage.write(f"{live.blower_folder()}/items.csv", heilers)
    held = live.nightly(1).result
    assert "20 of 20 Item#s are gone" in " ".join(held["holds"])
    assert (live.feed(), live.triggers) == ({"items.csv": heilers}, [])
    assert f"pimbridge approve {held['run_id']} --reason TEXT" in live.alerts[0]["Message"]
    assert live.cli("approve", held["run_id"], "--reason", "Cut-over", "--bu", "gm").code == 0
    assert [trigger["run_id"] for trigger in live.triggers] == [held["run_id"]]
    assert live.nightly(2).result["holds"] == []


def test_the_alert_names_the_file_with_the_command_that_excludes_it(live):
    live.nightly(1)
    live.sql(ANY_CHANGE)
    live.arrive(delta(1), voltage(999))
    live.nightly(2)
    (alert,) = live.alerts
    assert "is now '999'" in alert["Message"]
    assert f"pimbridge exclude {delta(1)} --version=" in alert["Message"]


def test_in_shadow_a_hold_is_shown_and_not_mailed(loaded):
    loaded.nightly(1)
    loaded.sql(ANY_CHANGE)
    loaded.arrive(delta(1), product(1, Deleted=True))
    assert loaded.nightly(2).result["status"] == "held"
    assert "held-run" in {problem["kind"] for problem in loaded.status()["problems"]}
    assert "Item#s are gone" in loaded.cli("live", "--bu", "gm").err
    loaded.sweep()
    assert loaded.alerts == []
    assert loaded.nightly(3).result["status"] == "held"
    assert loaded.subjects() == ["gm: held-run"]


def test_diff_brings_its_file_back(live, tmp_path):
    live.nightly(1)
    live.arrive(delta(1), voltage(999))
    live.nightly(2)
    assert live.cli("diff", "--bu", "gm", "--out", tmp_path / "all.csv").code == 0
    assert ",ItemVoltage,changed," in (tmp_path / "all.csv").read_text()
