"""The command line against a deployment, through the admin function, and against S3."""

from unittest.mock import patch

import pytest
from botocore.exceptions import ClientError

from pimbridge import storage
from pimbridge.aws import admin_api
from pimbridge.operations import repairs, status
from pimbridge.targets.deployed import Deployed
from tests.aws.cloud import UNREADABLE, lines, voltage
from tests.aws.invocation import outage
from tests.aws.sandbox import Reply
from tests.support import EXPECTED, command, delta, in_any_order, product, snapshot

GM = ("--bu", "gm")


def live_products(cloud):
    return [id for (id,) in cloud.sql("SELECT id FROM products WHERE NOT deleted ORDER BY id")]


def test_status_covers_every_unit_and_names_its_target(loaded):
    result = loaded.cli("status", "--json")
    assert [(unit["business_unit"], unit["products"]) for unit in result.json] == [
        ("bk", 0),
        ("gm", 3),
    ]
    assert result.err == "Deployment: pim\n"
    assert "Nothing needs you" in loaded.cli("status").out


def test_a_question_has_the_same_answer_as_locally(live):
    digits = b'{"EntityId": 1, "Attributes": {"A": 1.10, "B": 123456789012345678901234567890}}\n'
    live.arrive(delta(1), digits, b"\xff\n")
    live.nightly()
    for question in (["runs"], ["events"], ["quarantine"], ["history", "1"], ["explain", "11"]):
        for options in (GM, (*GM, "--json")):
            there = live.cli(*question, *options)
            here = command(*question, *options, "--dsn", live.rds.database_dsn)
            assert (there.code, there.out) == (0, here.out)


def test_numbers_keep_their_digits_through_the_admin_function(loaded):
    loaded.arrive(delta(1), b'{"EntityId": 1, "Attributes": {"A": 0.12345678901234567890}}\n')
    assert '"after": 0.12345678901234567890\n' in loaded.cli("history", "1", *GM, "--json").out


def test_an_answer_too_large_for_lambda_comes_through_the_staging_prefix(loaded):
    for day in range(1, 8):
        loaded.put(delta(day), product(1, Attributes={"A": str(day) * 600_000}))
    loaded.sweep()
    (entity,) = loaded.cli("history", "1", *GM, "--json").json
    assert entity["changes"][-1]["fields"][0]["after"] == "7" * 600_000
    assert list(loaded.invocations[-1].result) == ["staged_at"]
    assert loaded.files(f"{loaded.output}/staging") == {}


def test_so_do_arguments_that_are_too_large(loaded):
    loaded.arrive(delta(1), product(long_id := "7" * 100))
    entities = [long_id] * 70_000
    effect = Deployed("pim", print).run(repairs.exclude, "gm", delta(1), entities=entities)
    assert effect.counts == {"deleted": 1}
    assert loaded.files(f"{loaded.output}/staging") == {}


def test_the_admin_function_reads_and_deletes_no_message_outside_the_staging_prefix(cloud):
    storage.write(uri := f"{cloud.output}/_runs/gm/1/manifest.json", b"{}")
    assert admin_api.STAGING in cloud.invoke("admin", {"staged_at": uri}).error
    assert cloud.files(f"{cloud.output}/_runs") == {"gm/1/manifest.json": b"{}"}


@pytest.mark.parametrize("code", ["ResourceNotReadyException", "CodeArtifactUserPendingException"])
def test_a_command_waits_for_an_admin_function_that_is_waking(cloud, code):
    refusals, call, notes = [code] * 3, cloud.call_function, []

    def waking(client, params):
        if refusals:
            raise ClientError({"Error": {"Code": refusals.pop()}}, "Invoke")
        return call(client, params)

    with (
        patch.object(cloud, "call_function", waking),
        patch("pimbridge.targets.deployed.time") as clock,
    ):
        clock.monotonic.return_value = 0
        assert Deployed("pim", notes.append).run(status.runs, "gm") == []
        assert ["Waiting" in note for note in notes] == [False, True]
        refusals += [code] * 3
        clock.monotonic.side_effect = [0, 1, 601]
        assert (cloud.cli("runs", *GM).code, refusals) == (1, [code])


def test_the_daily_call_needs_no_database(cloud):
    daily = cloud.invoke(*cloud.scheduled("keep-admin-active"))
    assert (sorted(daily.result["units"]), daily.steps) == (["bk", "gm"], [])


def test_migrate_reaches_a_deployment(cloud):
    assert cloud.cli("migrate").out == "Up to date: bk, gm.\n"


def test_generate_publishes_and_quiets_the_no_run_alarm(loaded):
    assert "gm is in shadow" in loaded.cli("generate", *GM).err
    loaded.cli("live", *GM)
    assert loaded.cli("generate", *GM, "--dry-run", "--json").json["status"] == "dry_run"
    assert loaded.cli("generate", *GM, "--json").json["published_to"] == "s3://blower/in"
    assert (len(loaded.triggers), loaded.invocations[-1].counted("pim-gm-no-run")) == (1, 1)


def test_a_held_run_exits_1_and_alerts_with_its_report(cloud):
    cloud.sql("UPDATE unit_state SET is_live = true")
    assert cloud.cli("generate", *GM, "--force").code == 1
    assert cloud.subjects() == ["gm: held-run"]
    assert "report.html" in cloud.alerts[0]["Message"]


def test_replay_reads_the_files_again(loaded):
    loaded.sql("DELETE FROM products")
    assert "Files read: 4." in loaded.cli("replay", *GM, "--from-event", "1").out
    assert live_products(loaded) == ["1", "2", "3"]


def test_a_replay_leaves_to_the_sweep_what_it_has_no_time_for(loaded):
    def slowly(invocation, step):
        return Reply(seconds=400 * (step.name == "GetObject"))

    event = {"command": "replay", "business_unit": "gm", "arguments": {"from_event": 1}}
    assert loaded.invoke("admin", event, slowly).result == {
        "loaded": 2,
        "errors": [],
        "remaining": 2,
    }
    assert len(loaded.sweep().logged("File loaded")) == 2


def test_exclude_shows_its_effect_first_and_can_be_undone(loaded):
    loaded.arrive(delta(1), voltage(1), product(7))
    assert "1 deleted, 1 updated" in loaded.cli("exclude", delta(1), *GM).out
    assert loaded.stored_voltage() == 1
    loaded.cli("exclude", delta(1), *GM, "--entity", "1", "--yes")
    assert (loaded.stored_voltage(), "7" in live_products(loaded)) == ("370", True)
    loaded.cli("exclude", delta(1), *GM, "--undo", "--yes")
    assert loaded.stored_voltage() == 1


def test_prune_deletes_what_a_snapshot_lacks_and_can_be_undone(loaded):
    loaded.arrive(snapshot(1), product(1))
    assert "2 deleted" in loaded.cli("prune", *GM, "--yes").out
    assert live_products(loaded) == ["1"]
    loaded.cli("prune", *GM, "--undo", "--yes")
    assert live_products(loaded) == ["1", "2", "3"]


def test_republish_puts_a_run_back_tells_blower_and_pauses(live):
    first = live.nightly(1).result["run_id"]
    published = live.feed()
    live.arrive(delta(1), voltage(1))
    second = live.nightly(2).result["run_id"]
    assert live.cli("republish", first, *GM).code == 0
    assert live.nightly(3).result["status"] == "dry_run"
    assert [trigger["run_id"] for trigger in live.triggers] == [first, second, first]
    assert live.feed() == published


def test_a_republish_that_failed_tells_blower_when_it_is_given_again(live):
    first = live.nightly(1).result["run_id"]
    live.arrive(delta(1), voltage(1))
    live.nightly(2)
    event = {"command": "republish", "business_unit": "gm", "arguments": {"run_id": first}}
    assert live.invoke("admin", event, outage("Invoke")).error
    assert live.cli("republish", first, *GM).code == 0
    assert live.triggers[-1]["run_id"] == first


def test_republish_refuses_a_run_that_is_not_whole_and_changes_nothing(live):
    summary = live.nightly().result
    storage.delete(f"{summary['run_folder']}/items.csv")
    assert "have been deleted" in live.cli("republish", summary["run_id"], *GM).err
    status = live.status()
    assert (status["mode"], status["last_run"]["status"]) == ("live", "published")


def test_a_folder_on_the_laptop_is_staged_and_cleared_away(live, tmp_path):
    assert live.cli("config", "export", tmp_path, *GM).code == 0
    assert live.cli("config", "import", tmp_path, *GM, "--yes").code == 0
    assert live.files(f"{live.output}/staging") == {}


def test_a_wrong_call_exits_2_with_what_to_do(cloud):
    calls = {
        ("live",): "Say which unit",
        ("live", "--bu", "gmm"): "Did you mean gm?",
        ("exclude", "nothing.jsonl", *GM): "no such file",
        ("republish", "never", *GM): "not a published run",
        ("generate", *GM, "--out", "here"): "Leave out --out",
    }
    for arguments, advice in calls.items():
        result = cloud.cli(*arguments)
        assert (result.code, advice in result.err) == (2, True), result
    result = command("status", "--stack", "other")
    assert (result.code, "no deployment other in us-east-1" in result.err) == (2, True)


def test_a_wrong_payload_for_the_admin_function_changes_nothing(cloud):
    live = {"command": "set_live", "business_unit": "gm"}
    assert "A right payload is" in cloud.invoke("admin", {"business_unit": "gm"}).error
    assert "no command 'stats'" in cloud.invoke("admin", live | {"command": "stats"}).error
    assert "Wrong arguments" in cloud.invoke("admin", live | {"arguments": {"is_live": "no"}}).error
    assert cloud.status()["mode"] == "shadow"


def test_run_takes_an_s3_prefix_and_loads_nothing_twice(cloud):
    cloud.put_sample()
    dsn = ("--dsn", cloud.rds.database_dsn)
    assert command("run", f"{cloud.landing}/", "--out", "s3://acme/out", *dsn).code == 0
    written = cloud.files("s3://acme/out/gm")
    for path in (EXPECTED / "gm").glob("*.csv"):
        assert in_any_order(written[path.name]) == in_any_order(path.read_bytes())
    events = cloud.sql("SELECT count(*) FROM file_processing_events")
    assert command("load", cloud.landing, *dsn).code == 0
    assert cloud.sql("SELECT count(*) FROM file_processing_events") == events


def test_load_reads_every_version_and_exits_1_for_a_failed_file(cloud):
    for content in (lines(product(7)), lines(product(8))):
        cloud.put("GEM/PRODUCT/latest.jsonl", content)
    cloud.put(delta(1), UNREADABLE)
    assert command("load", cloud.landing, "--dsn", cloud.rds.database_dsn).code == 1
    assert live_products(cloud) == ["7", "8"]


def test_load_refuses_a_bucket_that_is_unversioned_or_missing(cloud):
    cloud.s3.create_bucket(Bucket="plain")
    dsn = ("--dsn", cloud.rds.database_dsn)
    assert "not versioned" in command("load", "s3://plain/export", *dsn).err
    assert "NoSuchBucket" in command("load", "s3://missing", *dsn).err


def test_a_file_is_copied_between_a_folder_and_s3_both_ways(cloud, tmp_path):
    storage.write(f"{tmp_path}/a", b"content")
    storage.copy(f"{tmp_path}/a", "s3://acme/a")
    storage.copy("s3://acme/a", f"{tmp_path}/back/a")
    assert [path.read_bytes() for path in (tmp_path / "back").iterdir()] == [b"content"]
