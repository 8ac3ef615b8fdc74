"""The generator, by the nightly schedule and by hand."""

import json
from random import Random

import pytest

from infra.dashboard import RUN_METRICS
from pimbridge import storage
from pimbridge.compare import files
from tests.aws.cloud import grown, voltage
from tests.aws.invocation import Invocation, at, interleave, outage, refusal
from tests.support import delta, item, product, whole

BY_HAND = {"business_unit": "gm"}


def told(cloud):
    return [trigger["run_id"][:10] for trigger in cloud.triggers]


def test_the_nightly_run_publishes_the_manifest_last_and_then_triggers_blower(live):
    run = live.nightly()
    run_id = run.result["run_id"]
    prefix = f"heiler/_runs/gm/{run_id}/"
    assert live.triggers == [{**BY_HAND, "run_id": run_id, "bucket": "acme", "prefix": prefix}]
    assert [call["Key"] for call in run.calls("CopyObject")][12:] == ["in/manifest.json"]
    assert (run.counted("pim-gm-no-run"), live.alerts) == (1, [])
    assert {name for _, name, _ in run.metrics} == set(RUN_METRICS)
    (line,) = run.logged("Run published")
    assert (line["unit"], line["run"]) == ("gm", run_id)
    assert (
        live.s3.head_object(Bucket="acme", Key=f"{prefix}report.html")["ContentType"] == "text/html"
    )


def test_a_unit_touches_blower_only_while_it_is_live(loaded):
    assert loaded.invoke("generator", BY_HAND | {"force": True}).result["status"] == "dry_run"
    assert (loaded.feed(), loaded.triggers, loaded.status()["mode"]) == ({}, [], "shadow")
    loaded.cli("live", "--bu", "gm")
    assert loaded.invoke("generator", BY_HAND | {"dry_run": True}).result["status"] == "dry_run"
    assert loaded.nightly(1).result["status"] == "published"
    published = loaded.feed()
    loaded.cli("shadow", "--bu", "gm")
    loaded.arrive(delta(1), voltage(1))
    assert loaded.nightly(2).result["status"] == "dry_run"
    assert (loaded.feed(), told(loaded)) == (published, ["2026-06-01"])


def test_a_held_run_leaves_blower_alone_until_it_is_forced(live):
    live.nightly(1)
    published = live.feed()
    live.sql("UPDATE settings SET value = '0' WHERE name = 'hold_above_rows'")
    live.arrive(delta(1), product(1, Deleted=True))
    assert live.nightly(2).result["status"] == "held"
    assert (live.feed(), len(live.triggers), live.subjects()) == (published, 1, ["gm: held-run"])
    assert live.invoke("generator", BY_HAND | {"force": True}).result["is_blower_triggered"]


@pytest.mark.parametrize(
    "event",
    [
        {},
        "gm",
        None,
        {"business_unit": "zz"},
        {"businessUnit": "gm"},
        BY_HAND | {"force": "false"},
        BY_HAND | {"dryrun": True},
    ],
)
def test_a_wrong_payload_does_nothing_and_shows_a_right_one(cloud, event):
    run = cloud.invoke("generator", event)
    assert 'A right payload is {"business_unit": "gm"}' in run.error
    assert run.steps == []


def test_the_retries_of_the_aws_cli_trigger_blower_once(live):
    runs = [live.start("generator", {"business_unit": "GEM"}) for _ in range(3)]
    interleave(runs, Random(0))
    assert sorted(run.result["is_blower_triggered"] for run in runs) == [False, False, True]
    assert len(live.triggers) == 1
    live.sql("UPDATE runs SET triggered_at = triggered_at - interval '21 minutes'")
    assert live.invoke("generator", BY_HAND).result["is_blower_triggered"]


def test_a_repeat_of_a_finished_night_only_reports_it(live):
    summary = live.nightly().result
    live.arrive(delta(1), voltage(1))
    assert (live.nightly().result, len(live.triggers)) == (summary, 1)


def test_only_a_crash_between_the_trigger_and_its_record_repeats_it(live):
    live.nightly(fault=at("Invoke", Invocation.kill))
    live.nightly(fault=at("mark_published", Invocation.kill))
    live.nightly()
    live.nightly()
    assert told(live) == ["2026-06-01"] * 2


def test_a_dead_publication_is_finished_before_the_next_run_and_never_after(live):
    live.nightly(1, fault=at("CopyObject", Invocation.kill, after=6))
    live.arrive(delta(1), voltage("newer"))
    live.nightly(2)
    live.nightly(1)
    assert told(live) == ["2026-06-01", "2026-06-02"]
    assert b"newer" in b"".join(live.feed().values())


def test_a_run_that_has_lost_its_lock_stops_copying(live):
    newer = {}

    def overtake(invocation):
        live.rds.restart()
        live.arrive(delta(1), voltage("newer"))
        live.nightly(2)
        newer.update(live.files(live.blower_folder()))

    assert live.nightly(1, fault=at("CopyObject", overtake, after=1)).error
    assert live.files(live.blower_folder()) == newer


def test_a_pause_during_a_dead_publication_mends_the_folder_and_triggers_nothing(live):
    live.nightly(1, fault=at("CopyObject", Invocation.kill, after=6))
    live.cli("shadow", "--bu", "gm")
    live.nightly(2)
    assert (len(live.feed()), live.triggers) == (12, [])


def test_a_publication_whose_files_are_gone_does_not_block_later_runs(live):
    live.nightly(1, fault=outage("CopyObject"))
    storage.delete(f"{live.output}/_runs/gm/2026-06-01T070000Z/items.csv")
    assert live.nightly(2).result["status"] == "published"
    assert told(live) == ["2026-06-02"]


def test_a_publication_to_a_wrong_folder_is_finished_in_the_mended_one(live):
    assert "NoSuchBucket" in live.nightly(fault=outage("CopyObject", "NoSuchBucket")).error
    live.deploy(grown())

    def deny_the_old(invocation, step):
        return refusal("AccessDenied") if step.params.get("Key", "").startswith("in/") else None

    assert live.nightly(fault=deny_the_old).result["published_to"] == "s3://blower/moved"
    assert told(live) == ["2026-06-01"]


def test_a_renamed_file_leaves_the_blower_folder_and_old_runs_expire(live):
    old = live.nightly(1).result["run_folder"]
    live.sql("INSERT INTO settings (name, value) VALUES ('media.csv:file_name', 'assets.csv')")
    live.sql("UPDATE runs SET started_at = started_at - interval '36 days'")
    live.nightly(2)
    assert {"media.csv", "assets.csv"} & live.feed().keys() == {"assets.csv"}
    assert live.files(old) == {}


def test_a_file_of_several_parts_is_published_whole(live):
    text = {"ItemVoltage": "0123456789" * 10_000}
    live.arrive(delta(1), *(whole(product(n, item(n * 10, **text))) for n in range(100, 190)))
    assert live.nightly().calls("UploadPartCopy")
    assert b"".join(live.feed().values()).count(text["ItemVoltage"].encode()) == 90
    assert len(live.triggers) == 1


def test_the_checks_do_not_download_the_files_again(live, monkeypatch):
    monkeypatch.delattr(files, "read_ranges")
    live.arrive(delta(1), voltage(1))
    live.nightly(1)
    live.arrive(delta(2), voltage(2))
    run = live.nightly(2)
    (change,) = map(json.loads, live.files(run.result["run_folder"])["changes.jsonl"].splitlines())
    assert (change["field"], change["before"], change["after"]) == ("ItemVoltage", "1", "2")


def test_the_target_all_is_built_under_the_generators_role(live):
    live.deploy(grown())
    chosen = (
        "UPDATE settings SET value = 'gm' WHERE name IN ('all_units', 'all_configuration_unit')"
    )
    live.sql(chosen, "all")
    live.cli("live", "--bu", "all")
    assert live.nightly(unit="all").result["status"] == "published"
    assert (len(live.feed("all")), live.alerts) == (7, [])
    assert live.cli("status").code == live.cli("redrive").code == 0
