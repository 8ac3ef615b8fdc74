import pytest

from tests.support import delta, item, product, snapshot, whole

CUT_OFF = b'{"EntityId": 5, "Attributes": {"ProductId": "P1\n'


@pytest.fixture
def work(work):
    work.with_sample(products=False).write(delta(5), whole(product(1, item(11))), CUT_OFF)
    work.load()
    return work


def refused(work, *options):
    return work.cli("quarantine", "--bu", "gm", "--json", *options).json


def test_events_tell_a_files_story_by_its_name_alone(work):
    answer = work.cli("events", delta(5).rpartition("/")[2], "--bu", "gm", "--json").json
    assert [(file["key"], file["status"]) for file in answer["files"]] == [(delta(5), "loaded")]
    assert [event["event_type"] for event in answer["events"]] == ["file_start", "file_complete"]
    assert "1 inserted, 1 rejected" in work.cli("events", delta(5), "--bu", "gm").out


def test_events_give_the_cause_of_a_failure(work):
    work.write(delta(6), "{}".encode("utf-16"))
    work.load()
    assert "UTF-16" in work.cli("events", delta(6), "--bu", "gm").out
    assert delta(6) in work.problems()["file-error"]["next_step"]


def test_a_file_that_never_came_is_a_wrong_call(work):
    assert work.cli("events", "nothing.jsonl", "--bu", "gm").code == 2


def test_quarantine_shows_the_line_the_reason_and_the_bytes(work):
    (record,) = refused(work)["records"]
    assert (record["source_file"], record["line"], record["entity_id"]) == (delta(5), 2, "5")
    assert "cut off" in record["reason"]
    assert record["raw"] == CUT_OFF.decode().strip()


@pytest.mark.parametrize(
    ("key", "record", "is_moot"),
    [
        (delta(6), product(5, item(51, ItemLegacyPIMItemNo="51")), True),
        (delta(5), product(1, item(11)), True),
        (snapshot(6), product(5, item(51)), True),
        (delta(4), product(5, item(51)), False),
        (delta(6), product(6, item(61)), False),
    ],
    ids=["later record", "correction", "later snapshot", "earlier record", "another entity"],
)
def test_a_refusal_asks_for_attention_until_it_is_moot(work, key, record, is_moot):
    work.write(key, record)
    work.load()
    assert refused(work)["total"] == (0 if is_moot else 1)
    assert ("quarantine" not in work.problems()) == is_moot
    assert [line["is_open"] for line in refused(work, "--all")["records"]] == [not is_moot]


def test_an_event_awaits_replay_only_until_it_is_replayed(work):
    work.sql("UPDATE file_processing_events SET replay_date = NOW()")
    assert work.cli("events", delta(5), "--bu", "gm").out.count("marked for replay") == 1
    work.load()
    assert "marked for replay" not in work.cli("events", delta(5), "--bu", "gm").out


def test_a_failed_delta_without_a_stamp_must_be_excluded_even_if_sent_again(work):
    work.write("GEM/Product_5.json", b"garbage")
    work.load()
    assert work.problems()["file-error"]["next_step"].startswith("Have it sent again, and")


def test_after_a_republish_the_run_that_the_shops_have_is_named(work):
    first, _ = (work.generate("--json").json["run_id"] for _ in range(2))
    work.cli("republish", first, "--bu", "gm", "--out", work.out)
    runs = work.cli("runs", "--bu", "gm", "--json").json
    assert [run["run_id"] for run in runs if run["is_current"]] == [first]
    assert f"The shops have an earlier run: {first}" in work.cli("status").out
