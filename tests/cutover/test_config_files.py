import re
from random import Random

import pytest

from pimbridge.csvs import spreadsheet
from tests.cutover.conftest import edit, replace, stored

AWKWARD = ["=1+1", "'=x", "-40", "007", "1400000000011", "true", "TRUE", "3/8", "1.50", "1E5", "'"]


@pytest.fixture
def files(gm):
    values = ", ".join(f"('attribute', 'ItemVoltage', 'purpose', $${text}$$)" for text in AWKWARD)
    gm.sql(
        "INSERT INTO decorator_data (entity_type, entity_id, decorator_type, decorator_value) "
        f"VALUES {values}, ('item', '11', 'legacy_id', E'é; \"a\",\\n b ');"
        "INSERT INTO field_mapping (inriver_field, heiler_csv, heiler_column, active, notes) "
        "VALUES ('ItemVoltage', 'items.csv', 'V', NULL, ''), "
        "('ItemUPCCode', 'items.csv', 'V', true, NULL)"
    )
    assert gm.cli("config", "export", gm.folder / "config").code == 0
    return gm.folder / "config"


def add(path, line):
    path.write_bytes(path.read_bytes() + line.encode() + b"\r\n")


def test_export_then_import_changes_nothing(gm, files):
    before = stored(gm)
    assert gm.cli("config", "import", files, "--yes").out == "Nothing changes.\n"
    assert stored(gm) == before


def test_files_survive_a_spreadsheet(gm, files):
    def saved(cell):
        assert not cell.startswith(("=", "+", "-", "@"))
        if re.fullmatch(r"[\d.]+(E\d+)?", cell):
            return f"{float(cell):G}"
        return cell.upper() if cell in ("true", "false") else cell

    def resave(rows):
        rows = [[*map(saved, row[::-1]), "", ""] for row in rows]
        return [*rows[:2], [""] * len(rows[0]), *rows[2:], []]

    for path in files.glob("*.csv"):
        edit(path, resave, to=";")
    assert gm.cli("config", "import", files).out == "Nothing changes.\n"


def test_any_text_comes_back_from_its_safe_form():
    random = Random(1)
    for _ in range(5000):
        text = "".join(random.choices([*"''=-@\t\n 01.e", "true", "mar"], k=random.randrange(5)))
        assert spreadsheet.original(spreadsheet.safe(text)) == text
        assert not spreadsheet.safe(text).startswith(tuple("=-@\t\n"))


def test_import_carries_a_configuration_to_another_database(gm, files, new_workspace):
    other = new_workspace()
    assert other.cli("config", "import", files, "--yes").code == 0
    other.cli("config", "export", other.folder / "config")
    for path in files.glob("*.csv"):
        assert (other.folder / "config" / path.name).read_bytes() == path.read_bytes()


def test_import_shows_its_changes_and_waits_for_yes(gm, files):
    replace(files / "settings.csv", "line_ending,crlf", "line_ending,lf")
    edit(files / "field_mapping.csv", lambda rows: rows[:1] + rows[:0:-1])
    edit(files / "decorator_data.csv", lambda rows: rows[:-1])
    before, created = stored(gm), gm.sql("SELECT DISTINCT created_at FROM decorator_data")
    shown = gm.cli("config", "import", files).out
    assert "changed line_ending: value 'crlf' to 'lf'" in shown
    assert "field_mapping: 1 reordered" in shown
    assert "removed item 11 legacy_id" in shown
    assert stored(gm) == before
    gm.cli("config", "import", files, "--yes")
    assert gm.sql("SELECT active FROM field_mapping ORDER BY id") == [(True,), (False,)]
    assert gm.sql("SELECT DISTINCT created_at FROM decorator_data") == created


def test_import_does_only_what_it_showed(gm, files, monkeypatch):
    def confirmed_after_an_edit(is_given):
        return not gm.sql("UPDATE settings SET value = ';' WHERE name = 'delimiter'")

    replace(files / "settings.csv", "line_ending,crlf", "line_ending,lf")
    monkeypatch.setattr("pimbridge.cli.terminal.confirmed", confirmed_after_an_edit)
    assert "changed meanwhile" in gm.cli("config", "import", files).err
    assert gm.sql("SELECT value FROM settings WHERE name = 'line_ending'") == [("crlf",)]


@pytest.mark.parametrize(
    ("name", "line", "message"),
    [
        ("settings", "delimitter,;,", r"settings.csv row \d+: .* Did you mean delimiter"),
        ("settings", "delimiter,;,", r"rows \d+ and \d+ both set delimiter"),
        ("decorator_data", "item,12,legacy_id,1.4E+12,,", "row 14: .* apostrophe"),
        ("decorator_data", f"item,12,legacy_id,{'a' * 70_000}\0,,", "NUL"),
        ("decorator_data", "attribute,ItemVoltage,legacy_id,ItemUPCCode,,", "both be published"),
        ("csv_template_config", "items.csv,5,X,static,TRUE,,,,", "apostrophe"),
        ("csv_template_config", "items.csv,1.5,X,static,a,,,,", "whole number"),
        ("field_mapping", ",ItemVoltage,items.csv,X,,WAHR,", "Use true or false"),
        ("field_mapping", ",ItemVoltage,items.csv,X,map(a=b, c=d),true,x", "row 4 has 8 cells"),
    ],
    ids=lambda text: text[:30],
)
def test_one_bad_row_stops_the_whole_import(gm, files, name, line, message):
    replace(files / "csv_template_config.csv", "Short_Description", "Title")
    add(files / f"{name}.csv", line)
    before = stored(gm)
    result = gm.cli("config", "import", files, "--yes")
    assert (result.code, stored(gm)) == (1, before)
    assert re.search(message, result.err)


def test_import_needs_all_four_files(gm, files):
    (files / "decorator_data.csv").unlink()
    result = gm.cli("config", "import", files, "--yes")
    assert result.code == 2
    assert "decorator_data.csv" in result.err


def test_check_finds_nothing_in_a_fresh_unit_empty_or_loaded(gm, new_workspace):
    for work in (gm, new_workspace()):
        assert work.cli("config", "check")[:2] == (0, "No problems found.\n")


def test_check_names_the_row_and_suggests_the_spelling(gm, files):
    add(files / "field_mapping.csv", ",ItemVoltge,items.csv,A,,,")
    add(files / "field_mapping.csv", ",ChannelNodeName,items.csv,B,,,")
    add(files / "field_mapping.csv", ",ItemWarrantyYears,items.csv,C,,,")  # only records have it
    add(files / "field_mapping.csv", ",LinkTypeId,bundles.csv,D,,,")
    add(files / "decorator_data.csv", "attribute,itemupccode,legacyid,1,,")
    add(files / "decorator_data.csv", "category,100_1,legacy_id,1,,")
    replace(files / "settings.csv", "ItemLegacyPIMItemNo", "ItemLegacyPimItemNo")
    result = gm.cli("config", "check", files)
    assert result.code == 1
    assert result.out.splitlines() == [
        "field_mapping.csv row 4: the catalog has no field ItemVoltge. Did you mean ItemVoltage?",
        "field_mapping.csv row 5: ChannelNodeName is a field of ChannelNode, "
        "not of Product or Item.",
        "settings.csv row 4: the catalog has no field ItemLegacyPimItemNo. "
        "Did you mean ItemLegacyPIMItemNo?",
        "decorator_data.csv row 14: no column shows decorators of type legacyid. "
        "Did you mean legacy_id?",
        "decorator_data.csv row 14: the catalog has no attribute itemupccode. "
        "Did you mean ItemUPCCode?",
        "decorator_data.csv row 15: the catalog has no category 100_1. Give its EntityId, or "
        "use the entity_type category_id.",
    ]
    assert "Did you mean ItemVoltage?" in gm.cli("config", "import", files, "--yes").err
    assert "field_mapping row id" in gm.cli("config", "check").out


def test_check_knows_published_ids_joined_fields_and_withheld_attributes(gm, files):
    for known in ("item_number,'1400000000012", "category_id,100_1", "attribute_id,ItemVoltage"):
        add(files / "decorator_data.csv", f"{known},purpose,x,,")
    add(files / "decorator_data.csv", "item_number,12,purpose,x,,")
    add(files / "csv_template_config.csv", 'items.csv,,J,joined_fields,"ProductId, ItemVoltge",,,,')
    replace(files / "settings.csv", "withheld_attributes,", "withheld_attributes,ItemCost")
    found = [line.split(": ", 1)[1] for line in gm.cli("config", "check", files).out.splitlines()]
    assert found == [
        "the catalog has no field ItemVoltge. Did you mean ItemVoltage?",
        "the catalog has no field ItemCost.",
        "the catalog has no item_number 12.",
    ]


def test_check_lists_every_broken_row(gm, files):
    add(files / "csv_template_config.csv", "items.csv,,A,static,a,,uper,,")
    add(files / "field_mapping.csv", ",ItemVoltage,item.csv,B,,,")
    add(files / "decorator_data.csv", "thing,1,purpose,x,,")
    replace(files / "settings.csv", "line_ending,crlf", "line_ending,cr")
    result = gm.cli("config", "check", files)
    assert result.code == 1
    assert sorted(line.split(" row ")[0] for line in result.out.splitlines()) == sorted(
        path.name for path in files.glob("*.csv")
    )


def test_the_target_all_is_checked_for_its_units(gm):
    folder, target = gm.folder / "all", ("--bu", "all")
    gm.cli("migrate", *target)
    gm.cli("config", "export", folder, *target)
    assert "all_units" in gm.cli("config", "check", *target).out
    replace(folder / "settings.csv", "all_units,", "all_units,gm")
    replace(folder / "settings.csv", "all_configuration_unit,", "all_configuration_unit,gm")
    assert gm.cli("config", "import", folder, "--yes", *target).code == 0
    assert gm.cli("config", "check", *target).code == 0
