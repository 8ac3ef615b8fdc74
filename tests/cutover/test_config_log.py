"""The log of configuration changes, and imports that would overwrite them."""

import shutil
from random import Random

import psycopg2
import pytest

from pimbridge import database
from pimbridge.config import store, tables
from pimbridge.config.rows import cells
from tests.cutover.conftest import edit, replace, stored

DECORATE = "INSERT INTO decorator_data (entity_type, entity_id, decorator_type, decorator_value) "


@pytest.fixture
def files(work, monkeypatch):
    monkeypatch.setenv("PIMBRIDGE_OPERATOR", "mapper")
    work.sql(DECORATE + "VALUES ('item', '1', 'legacy_id', 'A'), ('item', '2', 'legacy_id', 'B')")
    assert work.cli("config", "export", work.folder / "config").code == 0
    return work.folder / "config"


def log(work, *options):
    return work.cli("config", "log", "--json", *options).json["changes"]


def test_every_kind_of_sql_statement_is_logged_with_the_database_user(work):
    assert work.cli("config", "log").out == "No changes are logged.\n"
    work.sql(DECORATE + "VALUES ('item', '1', 'legacy_id', 'A'), ('item', '2', 'legacy_id', 'B')")
    work.sql("UPDATE decorator_data SET decorator_value = 'B'")
    work.sql("DELETE FROM decorator_data WHERE id = 2")
    work.sql("SET search_path = public; TRUNCATE inriver_gm.decorator_data")
    values = [
        tuple(c[side] and c[side]["decorator_value"] for side in ("old_row", "new_row"))
        for c in reversed(log(work))
    ]
    assert values == [(None, "A"), (None, "B"), ("A", "B"), ("B", None), ("B", None)]
    assert {(c["changed_by"],) for c in log(work)} == set(work.sql("SELECT session_user::text"))
    shown = work.cli("config", "log", "--limit", "3").out
    assert "changed item 1 legacy_id: decorator_value 'A' to 'B'" in shown
    assert "2 earlier changes" in shown
    assert (len(log(work, "--since", "2020-01-01")), log(work, "--since", "2999-01-01")) == (5, [])
    with pytest.raises(psycopg2.Error, match="permanent"):
        work.sql("DELETE FROM config_changes")


def test_a_role_that_may_only_edit_one_table_is_logged_too(work):
    work.sql(
        "CREATE ROLE editor; GRANT USAGE ON SCHEMA inriver_gm TO editor; "
        "GRANT SELECT, UPDATE ON settings TO editor; SET SESSION AUTHORIZATION editor; "
        "UPDATE settings SET value = ';' WHERE name = 'delimiter'"
    )
    assert [change["changed_by"] for change in log(work)] == ["editor"]


def test_an_import_logs_only_the_rows_that_differ_under_the_operators_name(work, files):
    replace(files / "csv_template_config.csv", "Short_Description,", "Title,")
    new_row = ["item", "3", "legacy_id", "C", "", ""]
    edit(files / "decorator_data.csv", lambda rows: [rows[0], new_row, *rows[1:]])
    edit(files / "settings.csv", lambda rows: rows[:1] + rows[:0:-1])
    assert work.cli("config", "import", files, "--yes").code == 0
    changes = [(c["changed_by"], c["table_name"], bool(c["old_row"])) for c in log(work)[:-2]]
    assert changes == [("mapper", "decorator_data", False), ("mapper", "csv_template_config", True)]


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE decorator_data SET decorator_value = 'Z' WHERE id = 1",
        "DELETE FROM decorator_data WHERE id = 1",
        DECORATE + "VALUES ('item', '3', 'legacy_id', 'C')",
    ],
)
def test_an_import_refuses_to_undo_a_change_made_since_its_export(work, files, statement):
    replace(files / "settings.csv", "line_ending,crlf", "line_ending,lf")
    work.sql(statement)
    before = stored(work)
    refused = work.cli("config", "import", files, "--yes")
    assert (refused.code, stored(work)) == (1, before)
    assert "decorator_data row id" in refused.err
    assert work.cli("config", "import", files, "--yes", "--overwrite").code == 0
    assert sorted(work.sql("SELECT decorator_value FROM decorator_data")) == [("A",), ("B",)]


def test_a_change_that_was_undone_or_that_the_folder_shares_is_no_obstacle(work, files):
    work.set("line_ending", "lf")
    work.set("delimiter", "|")
    work.set("delimiter", ",")
    replace(files / "settings.csv", "line_ending,crlf", "line_ending,lf")
    replace(files / "settings.csv", 'delimiter,","', "delimiter,;")
    assert work.cli("config", "import", files, "--yes").code == 0


def test_a_folder_can_be_edited_again_but_an_older_copy_of_it_cannot(work, files):
    copy = shutil.copytree(files, work.folder / "copy")
    for old, new in (("A", "C"), ("C", "D")):
        replace(files / "decorator_data.csv", f"legacy_id,{old}", f"legacy_id,{new}")
        assert work.cli("config", "import", files, "--yes").code == 0
    replace(copy / "decorator_data.csv", "legacy_id,B", "legacy_id,E")
    assert "by mapper at" in work.cli("config", "import", copy, "--yes").err


def test_importing_elsewhere_does_not_hide_a_change_here(work, files, new_workspace):
    work.set("line_ending", "lf")
    assert new_workspace().cli("config", "import", files, "--yes").code == 0
    assert work.cli("config", "import", files, "--yes").code == 1


def test_a_folder_without_a_stamp_or_newer_settings_imports(work, files, new_workspace):
    (files / "export.json").unlink()
    edit(files / "settings.csv", lambda rows: rows[:10])
    other = new_workspace()
    assert other.cli("config", "import", files, "--yes").code == 0
    assert stored(other)[-1] == stored(work)[-1]
    work.set("hold_above_rows", "3")
    assert "hold_above_rows" in work.cli("config", "import", files, "--yes").err


def test_any_import_gives_the_wanted_rows_in_the_wanted_order(work):
    random = Random(1)

    def mappings(rows, csv_name):
        return [cells("field_mapping", row) for row in rows if row["heiler_csv"] == csv_name]

    with database.connect(work.dsn) as db:
        db.use("gm").script("INSERT INTO field_mapping (id, heiler_csv) VALUES (3, 'a')")
        for _ in range(100):
            before = tables.stored_rows(db)
            rows = [
                {name: random.choice("ab") for name in ("heiler_csv", "inriver_field", "notes")}
                for _ in range(random.randrange(7))
            ]
            wanted = before | {"field_mapping": rows}
            store.apply(db, store.plan(before, wanted))
            after = tables.stored_rows(db)
            assert all(mappings(after["field_mapping"], n) == mappings(rows, n) for n in "ab")
            assert store.plan(after, wanted) == []
