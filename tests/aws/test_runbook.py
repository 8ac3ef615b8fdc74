"""docs/runbook.md is complete, and its commands work."""

import re
import shlex

import pytest

from tests.aws.cloud import SOUND_SAMPLE, voltage
from tests.aws.test_alerts import CAUSES, NOT_ANNOUNCED
from tests.infra.synth import synthesize
from tests.support import ROOT, command, delta, item, parse_csv, product

RUNBOOK = (ROOT / "docs" / "runbook.md").read_text("utf-8")
WITH_THEIR_OWN_SET_UP = {"fragments", "warehouse-failed", "warehouse-stale"}


def blocks(text):
    found = re.findall(r"```sh\n(.*?)```", text.replace("\\\n", ""), re.DOTALL)
    return [[shlex.split(line) for line in block.splitlines()] for block in found]


def test_each_alert_and_alarm_has_its_entry_and_no_entry_is_left_over():
    modules = (ROOT / "layers/core/pimbridge/operations/problems").glob("*.py")
    source = "".join(path.read_text() for path in modules)
    kinds = set(re.findall(r'\bProblem\(\s*"([\w-]+)"', source))
    assert kinds == {*CAUSES, *NOT_ANNOUNCED, *WITH_THEIR_OWN_SET_UP}
    alarms = synthesize().all("AWS::CloudWatch::Alarm")
    anchors = {alarm["AlarmDescription"].partition("runbook.md#")[2] for alarm in alarms}
    assert set(re.findall(r"^### ([a-z-]+)$", RUNBOOK, re.MULTILINE)) == kinds | anchors


def test_the_page_of_commands_names_every_command():
    listed = re.findall(r"^  ([a-z]+)  ", command("--help").out, re.MULTILINE)
    page = (ROOT / "docs" / "commands.md").read_text("utf-8")
    assert len(listed) > 20
    assert [name for name in listed if not re.search(f"`{name}[` ]", page)] == []


def test_each_command_exists_with_its_options():
    ours = [words for block in blocks(RUNBOOK) for words in block if words[0] == "pimbridge"]
    assert len(ours) > 15
    assert [words for words in ours if command(*words[1:], "--help").code] == []


@pytest.mark.parametrize(("mend", "right"), [("exclude", "370"), ("correct", "208")])
def test_the_entry_for_a_wrong_delta_found_three_days_later(shipped, mend, right):
    cloud, names = shipped, {}

    def follow(block):
        shown = []
        for program, *words in block:
            if program == "aws":
                assert words == ["s3", "cp", "corrected.jsonl", "LANDING/FILE"]
                cloud.arrive(names["FILE"], voltage(right))
            else:
                shown.append(result := command(*(names.get(word, word) for word in words)))
                assert result.code == 0, result
        return [result.out for result in shown]

    def in_the_shop():
        rows = [row for csv in cloud.feed().values() for row in parse_csv(csv)]
        return {cell for row in rows if row[0] == "1400000000011" for cell in row}

    cloud.put_sample(*SOUND_SAMPLE)
    cloud.sweep()
    cloud.cli("live", "--bu", "gm")
    cloud.arrive(delta(1), voltage("9999"), product(7, item(71)))
    for day in (2, 3, 4):
        cloud.arrive(delta(day), product(1, item(11, ItemManufacturer=f"as of day {day}")))
    cloud.nightly()
    assert "9999" in in_the_shop()

    entry = RUNBOOK.partition("### A wrong delta")[2].partition("\n### ")[0]
    find, exclude, correct, publish = blocks(entry)
    (history,) = follow(find[:1])
    names["FILE"] = re.findall(r" by (\S+) line", history.partition("9999")[0])[-1]
    assert "1 inserted, 1 updated" in follow(find[1:])[0]
    follow(exclude if mend == "exclude" else correct)
    _, changes, _ = follow(publish)

    assert "9999" in changes
    assert in_the_shop() & {"9999", right, "as of day 4"} == {right, "as of day 4"}
    assert b"IR71" not in cloud.feed()["items.csv"]
