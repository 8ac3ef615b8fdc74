import csv
import shutil
import subprocess
import sys
from datetime import date, timedelta
from pathlib import Path
from random import Random

import pytest

from pimbridge.compare import row_diff
from pimbridge.csvs.reader import CsvReader
from tests.cutover.conftest import edit, replace
from tests.support import EXPECTED, command, delta, item, product


@pytest.fixture
def old(gm):
    """Our own feed without its manifest, as Heiler's files would be."""
    gm.generate()
    return shutil.copytree(gm.out / "gm", gm.folder / "old", ignore=lambda *_: ["manifest.json"])


def compare(old, new):
    result = command("compare", old, new, "--json")
    assert result.code == (not result.json["is_same"])
    unmet = [name for name, is_met in result.json["criteria"].items() if not is_met]
    return unmet, {file["name"]: file for file in result.json["files"] if not file["is_same"]}


def test_the_order_of_rows_makes_no_difference(gm, old):
    for path in old.iterdir():
        edit(path, lambda rows: rows[:1] + rows[:0:-1])
    assert compare(old, gm.out / "gm") == ([], {})


def test_each_criterion_fails_for_its_own_difference(gm, old):
    new = gm.out / "gm"
    replace(old / "items.csv", "RC-35", "RC-36")
    replace(old / "media.csv", "Front", "Back")
    assert compare(old, new)[0] == []
    replace(old / "items.csv", "IR41", "IR42")
    assert compare(old, new)[0] == ["Item count"]
    replace(old / "Item_free_attributes.csv", "Mexico", "Canada")
    replace(old / "category.csv", "Capacitors,100_1", "Capacitors,100_3")
    replace(old / "media.csv", "rc-35.jpg", "rc.jpg")
    unmet, files = compare(old, new)
    assert len(unmet) == 4
    assert files["category.csv"]["columns"] == {
        "Parent_Structure_ID": {"count": 1, "examples": [["100_2", "100_3", "100_1"]]}
    }
    assert files["Item_free_attributes.csv"]["columns"]["Default_Value"]["examples"] == [
        ["1400000000011 / ItemCountryofOrigin / 2", "Canada", "Mexico"]
    ]


def test_a_criterion_is_not_met_if_its_column_could_not_be_compared(gm, old):
    replace(old / "category.csv", "Parent_Structure_ID", "Parent")
    (old / "media.csv").unlink()
    assert compare(old, gm.out / "gm")[0] == ["Category hierarchy", "Media links"]


def test_a_repeated_row_is_a_difference(gm, old):
    edit(old / "media.csv", lambda rows: rows + rows[-1:])
    assert compare(old, gm.out / "gm")[1]["media.csv"]["only_old"]["count"] == 1


def test_the_same_rows_in_another_form_are_a_difference(gm, old):
    edit(old / "items.csv", lambda rows: [row[::-1] for row in rows], to=";", lineterminator="\n")
    unmet, files = compare(old, gm.out / "gm")
    assert (unmet, files["items.csv"]["changed_rows"]) == ([], 0)
    assert len(files["items.csv"]["form"]) == 3


def test_without_any_manifest_the_first_column_is_the_key(old):
    replace(old / "items.csv", "RC-35", "RC-36")
    items = compare(old, EXPECTED / "gm")[1]["items.csv"]
    assert (items["keys"], list(items["columns"])) == (["Item#"], ["Manufacturer_Item#"])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"A,B\r\n1,2\r\n3", "row 3 has 1 cells"),
        (b"Exported today\r\nA,B\r\n1,2\r\n", "header must come first"),
        (b'A,B\r\n1,"2\r\n', "missing quote"),
        (b"A,A\r\n", "a header of its own"),
        (b"A,B\r\n1,\xe9\r\n", "--encoding"),
        ("A,B\r\n".encode("utf-16-le"), "--encoding"),
    ],
)
def test_a_file_that_is_in_doubt_stops_with_its_cause(tmp_path, content, cause):
    (tmp_path / "items.csv").write_bytes(content)
    result = command("compare", tmp_path, EXPECTED / "gm")
    assert result.code == 1
    assert "items.csv" in result.err
    assert cause in result.err


def test_a_terminal_that_lacks_a_character_gets_its_escape(old):
    replace(old / "items.csv", "RC-35", "RC-35µ")
    program = [Path(sys.executable).with_name("pimbridge"), "compare", old, EXPECTED / "gm"]
    done = subprocess.run(program, env={"PYTHONIOENCODING": "ascii"}, capture_output=True)
    assert rb"'RC-35\xb5' is now 'RC-35'" in done.stdout


@pytest.mark.parametrize("start", ["sep=;\r\n", "\ufeffsep=;\n", '"sep=;"\r\n', "sep=;;;\r\n"])
def test_a_sep_line_names_the_delimiter_and_is_no_row(tmp_path, start):
    (tmp_path / "a.csv").write_bytes(f"{start}A,a;B\r\n1,5;2\r\n".encode())
    reader = CsvReader(str(tmp_path), "a.csv", "utf-8")
    assert (reader.header, reader.rows()) == (["A,a", "B"], [["1,5", "2"]])


@pytest.mark.parametrize(
    ("lines", "cells"),
    [
        (['"Turbo" capacitor', '"Eco"'], ['"Turbo" capacitor', '"Eco"']),
        (
            ['"Eco"', '3/8" pipe', '"Unclosed', "Plain"],
            ['"Eco"', '3/8" pipe', '"Unclosed', "Plain"],
        ),
        (['"Eco"', '"3/8"" pipe"'], ["Eco", '3/8" pipe']),
        (['"Two\nlines"', '"a;b"'], ["Two\nlines", "a;b"]),
    ],
)
def test_quotes_are_text_only_in_a_file_that_never_quotes(tmp_path, lines, cells):
    (tmp_path / "a.csv").write_text("A;B\n" + "".join(f"1;{line}\n" for line in lines))
    assert [row[1] for row in CsvReader(str(tmp_path), "a.csv", "utf-8").rows()] == cells


def test_an_item_on_one_side_is_counted_once_and_links_to_it_not_at_all(gm, old):
    for path in old.iterdir():
        edit(path, lambda rows: [row for row in rows if "1400000000012" not in row])
    files = compare(old, gm.out / "gm")[1]
    assert list(files) == ["items.csv"]
    assert files["items.csv"]["only_new"] == {"count": 1, "examples": [["1400000000012"]]}


def test_accepted_differences_are_counted_apart_and_out_lists_them_all(gm, old, tmp_path):
    accepted, out = tmp_path / "accepted.csv", tmp_path / "all.csv"
    replace(old / "items.csv", "RC-35", "=1+1")
    replace(old / "Item_free_attributes.csv", "Mexico", "Canada")
    edit(old / "media.csv", lambda rows: [[*row, "Alt"] for row in rows])
    (old / "extra.csv").write_text("A\n1\n")

    def verdict():
        options = ("--accepted", accepted, "--out", out, "--json")
        result = command("compare", old, gm.out / "gm", *options)
        with out.open(encoding="utf-8-sig", newline="") as file:
            return result, list(csv.DictReader(file))

    accepted.write_text("Attribute;Item;Reason\nItemCountryofOrigin;;Moved\n;9;Gone\n")
    result, rows = verdict()
    assert (result.code, result.json["accepted"]) == (1, 1)
    assert result.json["unused_accepted_rows"] == [3]
    assert result.json["criteria"]["Attribute values"]
    assert {(row["File"], row["Column"], row["Old"], row["Reason"]) for row in rows} >= {
        ("items.csv", "Manufacturer_Item#", "'=1+1", ""),
        ("Item_free_attributes.csv", "Default_Value", "Canada", "Moved"),
        ("media.csv", "Alt", "", ""),
    }
    shutil.copy(out, accepted)
    edit(accepted, lambda rows: rows[:1] + [[*row[:4], "Fine", *row[5:]] for row in rows[1:]])
    result, _ = verdict()
    assert (result.code, result.json["accepted"]) == (0, len(rows))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Item,Reason\n1,\n", "row 2 has no Reason"),
        ("Item,Reason\n,All\n", "accept everything"),
        ("SKU,Why\n", "must start with"),
    ],
)
def test_an_unclear_acceptance_is_refused(tmp_path, content, cause):
    (path := tmp_path / "accepted.csv").write_text(content)
    assert cause in command("compare", EXPECTED / "gm", EXPECTED / "gm", "--accepted", path).err


def test_a_folder_without_files_is_a_wrong_call(tmp_path):
    assert command("compare", tmp_path / "nowhere", EXPECTED / "gm").code == 2


@pytest.mark.parametrize("most_held", [300, 10**6])
@pytest.mark.parametrize("line_up", [row_diff.side_by_side, row_diff.without_equal_ids])
def test_each_differing_id_comes_once_with_all_its_rows(monkeypatch, most_held, line_up):
    monkeypatch.setattr(row_diff, "_MOST_HELD", most_held)
    for seed in range(20):
        random = Random(seed)
        old, new = (
            [f"{random.randrange(9)}\0{random.randrange(2)}" for _ in range(random.randrange(30))]
            for _ in range(2)
        )
        if line_up is row_diff.without_equal_ids:
            old, new = sorted(old), sorted(new, reverse=seed % 2)
        batches = ([rows[at : at + 7] for at in range(0, len(rows), 7)] for rows in (old, new))
        found = list(row_diff.differing_ids([line_up(*batches)]))
        expected = {
            key: sides
            for key in "012345678"
            for sides in [[sorted(row for row in rows if row[0] == key) for rows in (old, new)]]
            if sides[0] != sides[1]
        }
        assert sorted(key for key, _ in found) == list(expected)
        assert {key: list(map(sorted, files[0])) for key, files in found} == expected


def run(work, *options):
    return work.generate("--json", *options).json["run_id"]


def runs_of(result):
    return result.json["old_run"]["run_id"], result.json["new_run"]["run_id"]


def test_diff_sets_what_the_shops_show_against_the_newest_run(gm):
    first = run(gm)
    assert gm.cli("diff").code == 2
    second = run(gm)
    assert runs_of(gm.cli("diff", "--json")) == (first, second)
    run(gm, "--dry-run")
    newest = run(gm, "--dry-run")
    assert runs_of(gm.cli("diff", "--json")) == (second, newest)
    assert runs_of(gm.cli("diff", newest, first, "--json")) == (newest, first)
    assert "No differences" in gm.cli("diff").out
    assert [gm.cli("diff", *ids).code for ids in ([first], [first, "nothing"])] == [2, 2]


def test_diff_calls_out_a_changed_item_number_and_shows_text_as_text(gm):
    run(gm)
    changes = item(11, ItemLegacyPIMItemNo="555"), item(12, ItemManufacturerItemNo="\x1b[2J")
    gm.write(delta(1), product(1, *changes, item(14)))
    gm.load()
    run(gm, "--dry-run")
    result = gm.cli("diff")
    assert result.code == 0
    assert "1400000000011, of item 11, became 555" in result.out
    assert r"1400000000012: 'RC-7.5' is now '\x1b[2J'" in result.out


def test_diff_narrows_to_a_time_an_item_or_a_field_and_writes_every_difference(gm, tmp_path):
    first = run(gm)
    earlier, since = (date.today() - timedelta(days=days) for days in (4, 3))
    gm.sql(f"UPDATE runs SET published_at = '{earlier}', started_at = '{earlier}'")
    gm.deliver(delta(1), product(1, item(11, ItemVoltage=None), item(12, ItemVoltage="=1")))
    run(gm)
    gm.deliver(delta(2), product(1, item(11, ItemUPCCode="1")))
    run(gm)

    def fields(*options):
        found = gm.cli("diff", "--since", since, "--json", *options)
        assert runs_of(found)[0] == first
        return {each["field"]: (each["lost"], each["changed"]) for each in found.json["fields"]}

    upc = {"UPC in items.csv": (0, 1), "ItemUPCCode": (0, 1)}
    assert fields() == upc | {"ItemVoltage": (1, 0)}
    assert fields("--item", "1400000000012") == {"ItemVoltage": (0, 0)}
    assert fields("--field", "upc in items.csv") == {"UPC in items.csv": (0, 1)}
    fields("--field", "ItemVoltage", "--out", out := tmp_path / "changes.csv")
    assert [line.split(",")[2::2] for line in out.read_text("utf-8-sig").splitlines()] == [
        ["Change", "After"],
        ["lost", ""],
        ["filled", "'=1"],
    ]
    assert f"The oldest is from {earlier}" in gm.cli("diff", "--since", "2020-01-01").err


def test_diff_knows_a_file_through_a_new_name_and_dialect(gm):
    run(gm)
    gm.sql(
        "INSERT INTO settings (name, value) "
        "VALUES ('items.csv:file_name', 'a.dat'), ('items.csv:delimiter', '~')"
    )
    run(gm)
    (file,) = [file for file in gm.cli("diff", "--json").json["files"] if not file["is_same"]]
    assert (file["name"], len(file["form"]), file["changed_rows"]) == ("a.dat", 2, 0)
