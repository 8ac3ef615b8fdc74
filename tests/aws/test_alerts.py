"""What the topic hears, and how often."""

import re
import shlex

import pytest

from pimbridge import storage
from tests.aws.cloud import UNREADABLE, voltage
from tests.aws.invocation import Invocation, at, outage
from tests.support import TREE, command, deletion, delta, item, node, product, snapshot, whole

AN_HOUR_LATER = (
    "UPDATE files SET first_seen_at = first_seen_at - interval '1 hour', "
    "loaded_at = loaded_at - interval '1 hour';"
    "UPDATE runs SET started_at = started_at - interval '1 hour', "
    "accepted_at = accepted_at - interval '1 hour'"
)
NO_READS = outage("GetObject")


def failed_run(cloud):
    for _ in range(3):  # as Lambda retries it
        assert cloud.nightly(fault=outage("CreateMultipartUpload")).error


def held_run(cloud):
    cloud.arrive(delta(1), *(product(number, Deleted=True) for number in (1, 2, 3)))
    cloud.nightly()


def renumbering(cloud):
    cloud.nightly(1)
    cloud.arrive(delta(1), product(1, item(11, ItemLegacyPIMItemNo="9")))
    cloud.nightly(2)


def run_without_a_file(cloud):
    cloud.route(cloud.put(delta(1), voltage(1)))
    cloud.poll(fault=NO_READS)
    cloud.nightly()
    cloud.drain()


def incomplete_listing(cloud):
    """The later record resolves the quarantined line, which would be announced too."""
    cloud.arrive(TREE, b'{"EntityId": 501, "Items": 1}\n', node(501))


def incomplete_correction(cloud):
    cloud.arrive(delta(1), voltage(1))
    cloud.arrive(delta(1), voltage(1), b'{"EntityId": 9, "Items": 1}\n', deletion(9))


def left_behind_part(cloud):
    cloud.arrive("GEM/CHANNEL/ChannelStructure_20260501000000_002.jsonl", node(600))


def unclear_stamp(cloud):
    cloud.sql("UPDATE settings SET value = 'Australia/Sydney' WHERE name = 'stamp_time_zone'")
    cloud.arrive("GEM/PRODUCT/ecommerce_20260405023000.jsonl", voltage(1))


def reuse_mismatch(cloud):
    cloud.nightly()
    cloud.sql(
        """UPDATE runs SET manifest = jsonb_set(manifest, '{reuse,mismatch}', '"Differs."')"""
    )


def sql(statement):
    return lambda cloud: cloud.sql(statement)


CAUSES = {
    "broken-configuration": sql("UPDATE settings SET value = 'ab' WHERE name = 'delimiter'"),
    "file-error": lambda cloud: cloud.arrive(delta(1), UNREADABLE),
    "waiting-files": lambda cloud: (cloud.put(delta(1), voltage(1)), cloud.sweep(fault=NO_READS)),
    "quarantine": lambda cloud: cloud.arrive(delta(1), voltage(1), b"{\n"),
    "replay": sql("UPDATE file_processing_events SET replay_date = now() - interval '1 hour'"),
    "correction": lambda cloud: [cloud.arrive(delta(1), voltage(value)) for value in (1, 2)],
    "incomplete-listing": incomplete_listing,
    "incomplete-correction": incomplete_correction,
    "left-behind-part": left_behind_part,
    "unclear-stamp": unclear_stamp,
    "partial-snapshot": lambda cloud: cloud.arrive(snapshot(1, part=2), product(1)),
    "absent-products": lambda cloud: cloud.arrive(snapshot(1), product(1)),
    "no-files": sql(
        "UPDATE files SET modified_at = now() - interval '27 hours' WHERE entity_type = 'products'"
    ),
    "unfinished-publication": lambda cloud: cloud.nightly(fault=at("CopyObject", Invocation.kill)),
    "failed-run": failed_run,
    "held-run": held_run,
    "item-number-changed": renumbering,
    "run-without-files": run_without_a_file,
    "reuse-mismatch": reuse_mismatch,
    "warehouse-failed": sql("UPDATE warehouse_state SET enabled_at = now(), error = 'No disk.'"),
    "warehouse-stale": sql("UPDATE warehouse_state SET enabled_at = now() - interval '4 hours'"),
}
NOT_ANNOUNCED = {"whole-entity-deltas", "no-run"}  # advice, and what an alarm announces


@pytest.mark.parametrize("kind", CAUSES)
def test_a_problem_is_announced_once_and_then_daily(live, kind):
    CAUSES[kind](live)
    live.sql(AN_HOUR_LATER)
    for hours, mails in ((0, 1), (23, 1), (2, 2)):
        live.sql(f"UPDATE alerts SET sent_at = sent_at - interval '{hours} hours'")
        assert live.sweep(fault=NO_READS).error is None
        assert live.subjects() == [f"gm: {kind}"] * mails
    message = live.alerts[0]["Message"]
    assert message.endswith(f"docs/runbook.md#{kind}")
    for advice in re.findall(r"pimbridge (\w.* --bu .*)", message):
        assert "--bu gm --stack pim" in advice
        assert command(*shlex.split(advice), "--help").code == 0


def test_work_that_is_merely_under_way_is_not_announced(live):
    for kind in ("partial-snapshot", "waiting-files"):
        CAUSES[kind](live)
    live.nightly(fault=at("CreateMultipartUpload", Invocation.kill))
    live.sweep(fault=NO_READS)
    assert live.alerts == []
    live.sql(AN_HOUR_LATER)
    live.sweep(fault=NO_READS)
    assert sorted(live.subjects()) == [
        "gm: failed-run",
        "gm: partial-snapshot",
        "gm: waiting-files",
    ]


def test_advice_is_shown_by_status_and_not_announced(loaded):
    loaded.arrive(delta(1), voltage(1))
    loaded.arrive(snapshot(2), *(whole(product(n, item(n))) for n in (1, 2, 3)))
    loaded.nightly()
    loaded.sql("UPDATE runs SET started_at = now() - interval '27 hours'")
    loaded.sweep()
    assert {problem["kind"] for problem in loaded.status()["problems"]} == NOT_ANNOUNCED
    assert loaded.alerts == []


def test_a_missing_attribute_file_is_announced_on_its_own(loaded):
    loaded.sql("UPDATE files SET modified_at = now() - interval '27 hours' WHERE is_shared")
    loaded.sweep()
    assert [alert["Message"][:16] for alert in loaded.alerts] == ["No AttributeFile"]


@pytest.mark.parametrize("content", [[UNREADABLE], [voltage(1), b"{\n"]])
def test_another_bad_file_is_announced_at_once_though_the_ledger_knew_it_first(cloud, content):
    cloud.put(delta(1), *content)
    cloud.sweep(fault=NO_READS)
    cloud.arrive(delta(2), *content)
    cloud.sweep()
    assert [delta(1) in alert["Message"] for alert in cloud.alerts] == [False, True]


def test_the_command_in_an_alert_works_as_it_is_given(loaded):
    key = delta(1).replace("ecommerce", "it's a")
    for value in (1, 2):
        loaded.arrive(key, voltage(value))
    loaded.sweep()
    (advice,) = re.findall("pimbridge (.*)", loaded.alerts[0]["Message"])
    assert command(*shlex.split(advice), "--yes").code == 0
    assert loaded.stored_voltage() == 1


def test_two_functions_that_find_one_problem_at_once_send_one_alert(loaded):
    loaded.sql("UPDATE files SET modified_at = now() - interval '27 hours' WHERE is_shared")
    second = loaded.start(*loaded.scheduled("gm-sweep"))

    def let_the_second_catch_up(invocation):
        while second.advance():
            pass

    loaded.sweep(fault=at("Publish", let_the_second_catch_up))
    assert (second.was_blocked, second.finish().error) == (True, None)
    assert loaded.subjects() == ["gm: no-files"]


def test_an_alert_that_cannot_be_sent_costs_no_retry_and_goes_with_the_next_sweep(cloud):
    cloud.route(cloud.put(delta(1), voltage(1), b"{\n"))
    assert cloud.poll(fault=outage("Publish")).error is None
    assert cloud.alerts == []
    cloud.sweep()
    assert cloud.subjects() == ["gm: quarantine"]


def test_the_monitor_repeats_our_alarms_that_are_firing(cloud):
    watch, topic = storage.client("cloudwatch"), cloud.topic["TopicArn"]
    (search,) = cloud.invoke(*cloud.scheduled("monitor")).calls("DescribeAlarms")
    assert search["StateValue"] == "ALARM"  # which moto ignores
    for name in ("pim-gm-no-run", "pim-test-gm-no-run"):
        watch.put_metric_alarm(
            AlarmName=name,
            AlarmDescription="See the runbook",
            AlarmActions=[topic.replace("pim-", "pim-test-") if "test" in name else topic],
            EvaluationPeriods=1,
            ComparisonOperator="LessThanThreshold",
        )
        watch.set_alarm_state(AlarmName=name, StateValue="ALARM", StateReason="test")
    cloud.invoke(*cloud.scheduled("monitor"))
    assert [alert["Message"] for alert in cloud.alerts] == ["pim-gm-no-run: See the runbook"]


def test_the_monitor_names_the_folders_whose_files_no_unit_loads(cloud):
    for key in ("GEM/a.jsonl", "SHARED/a.json", "NEW é/a.jsonl", "notes/a.txt", ".tmp/a.json"):
        cloud.put(key)
    cloud.invoke(*cloud.scheduled("monitor"))
    assert cloud.subjects() == ["unknown-folder"]
    assert "no unit has: NEW é." in cloud.alerts[0]["Message"]
