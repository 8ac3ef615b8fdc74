import gzip
import json
from datetime import UTC, datetime, timedelta

import pytest

from pimbridge.accumulator import ledger
from tests.support import delta, item, product, snapshot, whole


def holding(value):
    return b'{"EntityId": 7, "Items": [{"EntityId": 71, "Attributes": {"ItemA": %s}}]}' % value


BAD_RECORDS = [
    (b'{"EntityId": 7, "Attributes": {"A": "cut', "not JSON"),
    (b'{"EntityId": 7}{"EntityId": 8}', "not JSON"),
    (b"\0\0\0\0", "not JSON"),
    (holding(b'"caf\xe9"'), "not UTF-8"),
    (b'[{"EntityId": 7}]', "not a JSON object"),
    (b"null", "not a JSON object"),
    (b'{"Attributes": {}}', "EntityId of the Product"),
    (b'{"EntityId": true}', "EntityId of the Product"),
    (b'{"EntityId": 7.5}', "EntityId of the Product"),
    (b'{"EntityId": " "}', "EntityId of the Product"),
    (b'{"EntityId": "%s"}' % (b"x" * 201), "200 characters"),
    (b'{"EntityId": 7, "Items": [{"EntityId": 71}, {}]}', "EntityId of the Item"),
    (b'{"EntityId": 7, "EntityTypeId": "Item"}', "inside its Product"),
    (b'{"EntityId": 7, "Attributes": "x"}', "Attributes must be"),
    (b'{"EntityId": 7, "FieldValues": [{"Value": 1}]}', "FieldValues must be"),
    (b'{"EntityId": 7, "Items": {}}', "Items must be"),
    (b'{"EntityId": 7, "Resources": [{"Attributes": 1}]}', "Attributes must be"),
    (b'{"EntityId": 7, "InboundLinks": [null]}', "InboundLinks must be"),
    (b'{"EntityId": 7, "Items": [{"EntityId": 1, "OutboundLinks": 1}]}', "OutboundLinks must be"),
    (b'{"EntityId": 7, "FieldSetId": {}}', "FieldSetId must be"),
    (b'{"EntityId": 7, "Deleted": "true"}', "Deleted must be"),
    (holding(rb'"a\u0000"'), "u0000"),
    (rb'{"EntityId": 7, "\\\u0000": 1}', "u0000"),
    (holding(rb'"\ud800"'), "lone surrogate"),
    (holding(rb'"\udc00x"'), "lone surrogate"),
    (holding(b"NaN"), "NaN"),
    (holding(b"-Infinity"), "Infinity"),
    (holding(b"1e309"), "range"),
    (holding(b"1e-400"), "range"),
    (holding(b"0e999999999999999999999"), "range"),
    (holding(b"9" * 309), "range"),
    (holding(b"9" * 5000), "range"),
    (holding(b"0." + b"1" * 20000), "digits"),
    (holding(b"[" * 101 + b"]" * 101), "nested"),
    (holding(b"[" * 50000 + b"]" * 50000), "nested"),
]
TWO_LINES = b'{"EntityId": 1, "Deleted": true}\n{"EntityId": 2}\n'
AHEAD = f"GEM/PRODUCT/ecommerce_{datetime.now(UTC) + timedelta(hours=30):%Y%m%d%H%M%S}.jsonl"
BAD_FILES = {
    "cut-off gzip": (delta(2) + ".gz", gzip.compress(TWO_LINES)[:-6], "gzip data is cut off"),
    "plain .gz": (delta(2) + ".gz", TWO_LINES, "gzip"),
    "unnamed gzip": (delta(2), gzip.compress(TWO_LINES), "end the name with .gz"),
    "UTF-16": (delta(2), TWO_LINES.decode().encode("utf-16"), "UTF-16"),
    "UTF-16, no BOM": (delta(2), TWO_LINES.decode().encode("utf-16-be"), "UTF-16"),
    "CR alone": (delta(2), TWO_LINES.replace(b"\n", b"\r"), "end in CR alone"),
    "no JSON": (delta(2), b"<html>\n<p>Denied</p>\n", "no line is JSON"),
    "cut-off document": (delta(2)[:-1], json.dumps(product(2), indent=2).encode()[:-3], "cut off"),
    "empty snapshot": (snapshot(2), b"\n", "snapshot is empty"),
    "stamp ahead": (AHEAD, TWO_LINES, "in the future"),
}


def test_each_bad_record_is_quarantined_with_its_reason_and_loses_nothing_else(work):
    lines = (json.dumps(product(100 + n)).encode() for n in range(len(BAD_RECORDS)))
    pairs = (b"%s\n%s\n" % (good, bad) for good, (bad, _) in zip(lines, BAD_RECORDS, strict=True))
    result = work.deliver(delta(1), *pairs)
    assert (result.code, f"Quarantined {len(BAD_RECORDS)} lines" in result.err) == (0, True)
    assert work.live().keys() == {str(100 + n) for n in range(len(BAD_RECORDS))}
    found = work.sql("SELECT source_file, line, raw, reason FROM quarantine ORDER BY line")
    for n, ((bad, cause), (key, line, raw, reason)) in enumerate(
        zip(BAD_RECORDS, found, strict=True), 1
    ):
        assert (key, line, bytes(raw)) == (delta(1), 2 * n, bad)
        assert cause in reason
    assert "quarantine" in work.problems()


def test_a_record_over_the_size_limit_loses_only_itself(work):
    work.deliver(delta(1), product(1), holding(b'"%s"' % (b"x" * (17 << 20))), b"\n", product(2))
    assert work.live().keys() == {"1", "2"}
    assert work.sql("SELECT line, reason FROM quarantine") == [(2, "it is over 16 MiB")]


def test_whatever_loads_can_be_rendered(work):
    odd = [
        *(1e308, 5e-324, -0.0, 10**308, "\\u0000", {}, [[], [None]], {"": 1}, {"en": {"key": 1}}),
        *({"key": {"a": []}}, {"key": [1], "value": [2]}, {"keys": 1, "values": [[1], {"es": 2}]}),
        *({"stringMap": [1]}, {"value": True}, json.loads("[" * 90 + "1" + "]" * 90)),
    ]
    fields = ("ItemLegacyPIMItemNo", "ItemCountryofOrigin", "ItemUPCCode", "ResourceFilename", "")
    ends = ("SourceEntityId", "SourceEntityTypeId", "TargetEntityId", "TargetEntityTypeId")
    products = []
    for n, value in enumerate(odd):
        own = {"Attributes": dict.fromkeys(fields, value)}
        links = [{name: value, "LinkTypeId": value} for name in ends]
        members = own | {"Resources": [own], "InboundLinks": links, "OutboundLinks": links}
        products.append(product(n, item(100 + n) | members, **members))
        products.append({"EntityId": 200 + n, "EntityTypeId": "ChannelNode"} | members)
        described = ("Name", "SortOrder", "DataType", "IsMultiValue")
        definition = dict.fromkeys(described, value) | {"AllowedValues": {"a": value}}
        products.append({"EntityTypeId": "AttributeFile", "AttributeId": f"Item{n}"} | definition)
    assert "quarantined" not in work.publish(*products).err
    assert len(work.rows("items.csv")) == len(odd)


@pytest.mark.parametrize("case", BAD_FILES)
def test_a_file_that_cannot_be_read_changes_nothing_and_later_files_carry_on(work, case):
    key, content, cause = BAD_FILES[case]
    work.write(delta(1), product(1))
    work.write(delta(3), product(3))
    result = work.deliver(key, content)
    assert (result.code, cause in result.err) == (1, True)
    assert work.live().keys() == {"1", "3"}
    start, error = work.sql(
        "SELECT event_type, error_message FROM file_processing_events "
        f"WHERE source_file = '{key}' ORDER BY id"
    )
    assert (start[0], error[0], cause in error[1]) == ("file_start", "file_error", True)
    assert cause in work.problems()["file-error"]["message"]


def test_an_empty_delta_completes_with_zero_records(work):
    assert work.deliver(delta(1)).code == 0
    event = work.last_event()
    assert (event["event_type"], event["records_processed"]) == ("file_complete", 0)


def test_a_failed_file_is_tried_again_while_it_is_in_the_folder(work):
    work.write(delta(1), product(1))
    assert [work.deliver(delta(2), b"junk").code, work.load().code] == [1, 1]
    (work.export / delta(2)).unlink()
    assert work.load().code == 0


@pytest.mark.parametrize("key", [delta(1), snapshot(1)])
def test_a_version_with_a_bad_line_still_takes_the_place_of_one_that_failed(work, key):
    work.with_sample(products=False).deliver(key, b"junk")
    work.write(key, whole(product(1, item(11))), b"junk")
    assert work.run().code == 0
    assert not work.problems().keys() & {"file-error", "partial-snapshot"}


def test_a_failed_delivery_that_was_overwritten_is_reported_but_not_tried_again(work):
    work.deliver("GEM/PRODUCT/a.jsonl", b"junk")
    assert work.deliver("GEM/PRODUCT/a.jsonl", product(1)).code == 0
    assert "no line is JSON" in work.problems()["file-error"]["message"]


def test_a_crash_at_the_last_step_leaves_nothing_of_the_file_but_its_events(work, monkeypatch):
    add_event = ledger.add_event

    def crash(db, event_type, *arguments, **options):
        event_id = add_event(db, event_type, *arguments, **options)
        if event_type == "file_complete":
            raise OSError("the disk is full")
        return event_id

    with monkeypatch.context() as patch:
        patch.setattr(ledger, "add_event", crash)
        assert work.deliver(delta(1), product(1), b"junk").code == 1
    for table in ("products", "records", "quarantine"):
        assert work.sql(f"SELECT * FROM {table}") == []
    events = work.sql("SELECT event_type FROM file_processing_events ORDER BY id")
    assert events == [("file_start",), ("file_error",)]
    assert (work.load().code, list(work.live())) == (0, ["1"])
