"""Only load, run, generate and migrate change a schema."""

import shutil

import pytest

from pimbridge import schema
from pimbridge.database import SQL

QUESTIONS = [
    *(["status"], ["runs"], ["events"], ["quarantine"], ["history", "1"], ["explain", "11"]),
    *(["diff"], ["config", "check"], ["prune"]),
]
SCHEMAS = "SELECT nspname FROM pg_namespace WHERE nspname LIKE 'inriver%' ORDER BY 1"


@pytest.fixture
def upgraded(work, monkeypatch):
    """The sample's gm is loaded, and then pimbridge gains a migration."""
    work.with_sample().cli("load", work.export, "--bu", "gm")
    newer = shutil.copytree(SQL, work.folder / "sql")
    (newer / "migrations/9999_newer.sql").write_text("CREATE TABLE newer ()")
    monkeypatch.setattr(schema, "SQL", newer)
    return work


def is_migrated(work, unit="gm"):
    return work.sql("SELECT to_regclass('newer') IS NOT NULL", unit) == [(True,)]


def test_a_question_leaves_an_older_schema_alone_and_names_the_command_to_run(upgraded):
    for question in [*QUESTIONS, ["sql", "SELECT 1"]]:
        result = upgraded.cli(*question)
        assert (result.code, "pimbridge migrate --bu gm" in result.err) == (1, True), question
    assert not is_migrated(upgraded)
    assert upgraded.cli("migrate").out == "Up to date: gm.\n"
    assert (is_migrated(upgraded), upgraded.cli("status").code) == (True, 0)


@pytest.mark.parametrize("job", ["load", "run", "generate"])
def test_a_scheduled_job_migrates_by_itself(upgraded, job):
    assert getattr(upgraded, job)().code == 0
    assert is_migrated(upgraded)


def test_a_schema_from_a_later_version_is_refused(work):
    work.sql("INSERT INTO schema_migrations (name) VALUES ('9999_newer')")
    for name in ("status", "migrate"):
        result = work.cli(name)
        assert (result.code, "Upgrade pimbridge" in result.err) == (1, True)


def test_a_question_about_all_makes_no_schema(work):
    for question in [*QUESTIONS, ["generate", "--out", work.out]]:
        result = work.cli(*question, "--bu", "all")
        assert (result.code, "pimbridge migrate --bu all" in result.err) == (1, True), question
    assert work.sql(SCHEMAS) == [("inriver_gm",)]


def test_bu_can_still_be_left_out_once_all_is_turned_on(work):
    work.with_sample().cli("load", work.export, "--bu", "gm")
    assert work.cli("migrate", "--bu", "all").code == 0
    assert work.sql(SCHEMAS) == [("inriver_all",), ("inriver_gm",)]
    assert work.cli("generate", "--out", work.out, "--json").json["business_unit"] == "gm"
