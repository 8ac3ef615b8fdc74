import csv

import pytest

from tests.cutover.conftest import edit, replace, stored
from tests.cutover.scoring import Trial
from tests.support import EXPECTED, delta, item, product


def adopt(work, folder, *options):
    result = work.cli("config", "adopt", folder, "--json", *options)
    assert result.code == 0, result.err
    return result.json


def columns(report):
    return {(f["file_name"], c["header"]): c for f in report["files"] for c in f["columns"]}


def legacy_ids(work, subject):
    where = f"entity_type = '{subject}' AND decorator_type = 'legacy_id'"
    return dict(work.sql(f"SELECT entity_id, decorator_value FROM decorator_data WHERE {where}"))


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_european_set_is_reproduced_but_for_what_adopt_calls_undecided(work, seed):
    trial = Trial(work, seed, products=60)
    said = trial.adopt()
    undecided = [place for place, column in said.items() if column["verdict"] == "undecided"]
    assert trial.wrong_columns() == undecided
    assert len(undecided) <= 1 and len(said) == len(trial.columns()) > 60
    assert adopt(work, trial.heiler)["changes"] == {}
    trial.configure_as_written()
    assert trial.wrong_columns() == []


def test_nothing_is_written_unless_told_to(gm, heiler):
    before = stored(gm)
    result = gm.cli("config", "adopt", heiler)
    assert (result.code, stored(gm)) == (0, before)
    assert "--yes" in result.err
    assert "gm is live" in result.err


def test_a_saved_proposal_is_what_adopt_would_write(gm, heiler):
    before = stored(gm)
    adopt(gm, heiler, "--save", gm.folder / "proposal")
    assert stored(gm) == before
    assert gm.cli("config", "import", gm.folder / "proposal", "--yes").code == 0
    assert adopt(gm, heiler)["changes"] == {}


def test_adopting_again_keeps_a_row_for_each_purpose(gm, heiler):
    edit(heiler / "purpose.csv", lambda rows: [rows[0], *rows[2:]], ";")
    adopt(gm, heiler, "--yes")
    assert adopt(gm, heiler)["changes"] == {}


def test_a_file_without_rows_gets_its_ids_by_position(gm, heiler):
    (heiler / "bundles.csv").write_text("Artikel;Komponente;Menge\n")
    found = columns(adopt(gm, heiler, "--yes"))
    assert [(c["verdict"], c["source"]) for (f, _), c in found.items() if f == "bundles.csv"] == [
        ("tie", "computed item_number"),
        ("tie", "computed target_number"),
        ("empty", "static ''"),
    ]
    assert adopt(gm, heiler)["changes"] == {}


def test_the_summary_names_columns_with_misses_and_how_to_name_a_strange_file(gm, heiler):
    (heiler / "bundles.csv").unlink()
    (heiler / "Sets.csv").write_text("A;B\n")
    (heiler / "purpose.csv").unlink()
    (heiler / "Zweck.csv").write_text("Merkmal;Zweck\n7034;Filter\n")
    shown = gm.cli("config", "adopt", heiler).out
    assert "set bundles.csv:file_name to Sets.csv" in shown
    assert "Zweck.csv is purpose.csv" in shown
    assert "in compare: Default_Value in item_structure_features.csv" in shown


def test_rows_that_heiler_repeats_in_every_language_are_repeated(gm, heiler):
    def in_both(rows):
        english = [[*row[:3], "eng"] for row in rows[1:]]
        spanish = [[row[0], row[3] or row[1], row[2], "esl"] for row in rows[1:]]
        return [[*rows[0][:3], "Language"], *english, *spanish]

    edit(heiler / "attributes.csv", in_both, ";")
    adopt(gm, heiler, "--yes")
    gm.generate()
    ours, theirs = gm.feed()["attributes.csv"], (heiler / "attributes.csv").read_bytes()
    assert sorted(ours.splitlines()) == sorted(theirs.splitlines())


def test_a_constant_is_no_map_of_a_flag_and_no_rival_to_itself(gm, heiler):
    found = many_items(gm, heiler, lambda n: {"ItemA": n % 2 == 0, "ItemB": True}, lambda n: "EUR")
    adopt(gm, heiler, "--yes")
    for column in (found, columns(adopt(gm, heiler))["items.csv", "X"]):
        assert (column["verdict"], column["source"]) == ("placed", "static 'EUR'")


def test_a_code_that_a_map_never_gives_is_not_taken_for_a_stale_value(gm, heiler):
    found = many_items(
        gm, heiler, lambda n: {"ItemA": "ab"[n % 2]}, lambda n: "Z" if n == 5 else "XY"[n % 2]
    )
    assert found["verdict"] == "near"


def test_our_own_files_change_nothing(gm):
    assert adopt(gm, EXPECTED / "gm")["changes"] == {}


def test_values_count_for_more_than_a_header(gm, heiler):
    replace(heiler / "items.csv", "MPN;Vendor", "Main_Supplier;Manufacturer_Item#")
    found = columns(adopt(gm, heiler))
    assert found["items.csv", "Main_Supplier"]["source"] == "inriver_field ItemManufacturerItemNo"


def test_a_column_that_nothing_explains_holds_every_run_until_it_is_decided(gm, heiler):
    edit(
        heiler / "items.csv",
        lambda rows: [[*r, f"x{n}y" if n else "UPC"] for n, r in enumerate(rows)],
        ";",
    )
    assert columns(adopt(gm, heiler, "--yes"))["items.csv", "UPC"]["verdict"] == "undecided"
    assert "UPC" in (held := gm.generate()).out + held.err
    assert (held.code, gm.feed()) == (1, {})
    assert "UPC" in (checked := gm.cli("config", "check")).out and checked.code == 1
    gm.sql("UPDATE csv_template_config SET source_type = 'static' WHERE source_type = 'undecided'")
    assert columns(adopt(gm, heiler, "--yes"))["items.csv", "UPC"]["verdict"] == "kept"
    assert gm.generate().code == 0


def test_attributes_that_heiler_lacks_are_withheld_only_if_asked(gm, heiler):
    edit(heiler / "attributes.csv", lambda rows: [r for r in rows if r[0] != "7007"], ";")
    edit(heiler / "attributemap.csv", lambda rows: [r for r in rows if r[1] != "7007"], ";")
    edit(
        heiler / "item_structure_features.csv",
        lambda rows: [r for r in rows if r[2] != "7007"],
        ";",
    )
    assert "add --withhold" in gm.cli("config", "adopt", heiler, "--yes").out
    setting = "SELECT value FROM settings WHERE name = 'withheld_attributes'"
    assert gm.sql(setting) == [("",)]
    unknown = adopt(gm, heiler, "--yes", "--withhold")["unknown_to_heiler"]
    assert (unknown, gm.sql(setting)) == (["ItemEnergyStar"], [("ItemEnergyStar",)])


def test_a_column_that_the_operator_set_up_is_kept_and_follows_its_header(gm, heiler):
    gm.sql(
        "INSERT INTO field_mapping (inriver_field, heiler_csv, heiler_column, transformation_rule) "
        "VALUES ('ChannelNodeActiveinEcommerceGM, ChannelNodeActiveInEcommerce', 'category.csv', "
        "'Flag', 'map(true=Y, false=N)'), ('ItemVoltage', 'items.csv', 'Volts', NULL)"
    )
    assert columns(adopt(gm, heiler, "--yes"))["category.csv", "Online"]["verdict"] == "placed"
    mappings = gm.sql("SELECT heiler_column, active FROM field_mapping ORDER BY id")
    assert mappings == [("Online", True), ("Volts", False)]


def many_items(work, heiler, fields, cells):
    """100 items with these fields, and an items.csv with these cells, by an item's number."""
    items = (item(1000 + n, ItemLegacyPIMItemNo=f"L{n}", **fields(n)) for n in range(100))
    work.write(delta(1), product(99, *items, Attributes={"ProductId": "P99"}))
    work.load()
    with (heiler / "items.csv").open("w", newline="") as file:
        lines = ([f"L{n}", cells(n)] for n in range(100))
        csv.writer(file, delimiter=";").writerows([["No", "X"], *lines])
    return columns(adopt(work, heiler))["items.csv", "X"]


# Each chain, with what inRiver and Heiler have for item n.
FORMS = {
    "decimals(2) | decimal_comma": lambda n: (n + 0.5, f"{n},50"),
    "date(M/D/YYYY)": lambda n: (f"2020-04-{n % 28 + 1:02}", f"4/{n % 28 + 1}/2020"),
    "date(YYYYMMDDHHmm)": lambda n: (f"19{n:02}-04-18T07:30", f"19{n:02}04180730"),
    "map(true=X, false=)": lambda n: (n % 3 == 0, "" if n % 3 else "X"),
    "upper | prefix(img/)": lambda n: (f"ab{n}", f"img/AB{n}"),
    "pad(6) | prefix(GM)": lambda n: (str(n * 37), f"GM{n * 37:06}"),
    "pad(5)": lambda n: (str(n + 7000), f"0{n + 7000}"),
    "truncate(12)": lambda n: (f"{n} is a long text", f"{n} is a long text"[:12]),
    "single_line | trim": lambda n: (f" a\n{n} ", f"a {n}"),
    'join(", ")': lambda n: ([f"c{n}", "b"], f"c{n}, b"),
    "first": lambda n: ([f"d{n}", "b"], f"d{n}"),
    'prefix(" (""a"") | ")': lambda n: (f"e{n}", f' ("a") | e{n}'),
    'map("b)=2,""", a=1=)': lambda n: (("a", "b)")[n % 2], ("1=", '2,"')[n % 2]),
}


def test_each_kind_of_transformation_is_found(gm, heiler):
    forms = dict(enumerate(FORMS.values()))
    many_items(gm, heiler, lambda n: {f"ItemF{at}": forms[at](n)[0] for at in forms}, str)
    lines = ([f"L{n}", *(form(n)[1] for form in forms.values())] for n in range(100))
    edit(heiler / "items.csv", lambda _: [["No", *forms], *lines], ";")
    found = columns(adopt(gm, heiler, "--yes"))
    assert [found["items.csv", str(at)]["source"] for at in forms] == [
        f"inriver_field ItemF{at} | {chain}" for at, chain in enumerate(FORMS)
    ]
    assert {found["items.csv", str(at)]["verdict"] for at in forms} == {"placed"}
    assert adopt(gm, heiler)["changes"] == {}


@pytest.mark.parametrize(
    "written",
    [
        lambda n: f"{n + 1001:,}.50",
        lambda n: f"{n + 1001}.5 kg" if n % 20 == 0 else f"{n + 1001}.5",
    ],
    ids=["all of them", "a few"],
)
def test_a_form_that_no_transformation_gives_is_near_and_keeps_its_source(gm, heiler, written):
    found = many_items(gm, heiler, lambda n: {"ItemA": n + 1001.5}, written)
    assert (found["verdict"], found["source"].split(" | ")[0]) == ("near", "inriver_field ItemA")
    adopt(gm, heiler, "--yes")
    gm.generate("--force")
    assert b"L7;1008.5" in gm.feed()["items.csv"]


def test_a_few_stale_values_get_no_map_and_no_default(gm, heiler):
    ours, theirs = {7: "rare", 8: None}, {7: "was", 8: "gone"}
    found = many_items(
        gm,
        heiler,
        lambda n: {"ItemA": ours.get(n, "ab"[n % 2])},
        lambda n: theirs.get(n, "ab"[n % 2]),
    )
    assert (found["verdict"], found["source"]) == ("placed", "inriver_field ItemA")


def test_a_default_is_found(gm, heiler):
    found = many_items(
        gm,
        heiler,
        lambda n: {"ItemA": f"a{n}" if n % 2 else None},
        lambda n: f"a{n}" if n % 2 else "-",
    )
    assert found["source"] == "inriver_field ItemA, else '-'"


def test_a_map_that_lacks_one_of_heilers_codes_is_near(gm, heiler):
    many_items(gm, heiler, lambda n: {"ItemA": "ab"[n % 2]}, lambda n: "XY"[n % 2])
    edit(heiler / "items.csv", lambda rows: [*rows, ["gone", "Z"]], ";")
    found = columns(adopt(gm, heiler))["items.csv", "X"]
    assert (found["verdict"], "'Z'" in found["note"]) == ("near", True)


def test_two_flags_that_are_mostly_false_are_not_a_match(gm, heiler):
    flag = many_items(
        gm, heiler, lambda n: {"ItemFlag": n < 3}, lambda n: "true" if n > 96 else "false"
    )
    assert flag["verdict"] != "placed"


def test_two_fields_with_the_same_values_are_a_tie(gm, heiler):
    found = many_items(gm, heiler, lambda n: {"ItemA": f"v{n}", "ItemB": f"v{n}"}, "v{}".format)
    assert found["verdict"] == "tie"
    assert "ItemB" in found["source"] + found["note"]


def test_a_field_with_a_fallback_is_found(gm, heiler):
    found = many_items(
        gm,
        heiler,
        lambda n: {"ItemOld": f"old{n}", "ItemNew": f"new{n}" if n % 3 == 0 else None},
        lambda n: f"new{n}" if n % 3 == 0 else f"old{n}",
    )
    assert (found["verdict"], found["source"]) == ("placed", "inriver_field ItemNew, ItemOld")


def test_a_rare_field_is_in_the_sample(gm, heiler, monkeypatch):
    monkeypatch.setattr("pimbridge.adopt.sample._SPREAD", 2)
    found = many_items(
        gm,
        heiler,
        lambda n: {"ItemRare": "rare" if n == 77 else None},
        lambda n: "rare" * (n == 77),
    )
    assert found["source"] == "inriver_field ItemRare"


def test_a_renamed_attribute_is_known_by_its_values(gm, heiler):
    for name in ("attributes.csv", "Item_free_attributes.csv"):
        replace(heiler / name, "Manufacturer Item No", "Part number")
    adopt(gm, heiler, "--yes")
    assert legacy_ids(gm, "attribute")["ItemManufacturerItemNo"] == "7022"


def test_an_id_without_evidence_is_listed_and_not_guessed(gm, heiler):
    for name in ("attributes.csv", "item_structure_features.csv"):
        replace(heiler / name, "Energy Star", "Discontinued")
    ids = adopt(gm, heiler, "--yes")["ids"]["attribute"]
    assert "ItemEnergyStar" not in legacy_ids(gm, "attribute")
    assert ids["examples"] == ["7007"]


def test_categories_of_one_name_are_told_apart_by_their_parents(gm, heiler):
    nodes = [
        {
            "EntityId": node,
            "EntityTypeId": "ChannelNode",
            "Attributes": {"ChannelNodeName": "Accessories"},
            "InboundLinks": [{"SourceEntityTypeId": "ChannelNode", "SourceEntityId": parent}],
        }
        for node, parent in {601: 501, 602: 503, 603: 602}.items()
    ]
    gm.write("GEM/CHANNEL/ChannelStructure_002.jsonl", *nodes)
    gm.load()
    theirs = [["601", "9003"], ["602", "9001"], ["77", "601"]]  # our numbers, for other nodes
    added = [[node, "Accessories", parent, "Y"] for node, parent in theirs]
    edit(heiler / "category.csv", lambda rows: rows + added, ";")
    adopt(gm, heiler, "--yes")
    found = legacy_ids(gm, "category")
    assert [found[node] for node in ("601", "602", "603")] == ["602", "601", "77"]


def test_the_named_encoding_becomes_the_feeds(gm, heiler):
    for path in heiler.iterdir():
        path.write_bytes(path.read_text("utf-8").encode("cp1252"))
    refusal = gm.cli("config", "adopt", heiler)
    assert refusal.code == 1
    assert "--encoding" in refusal.err
    adopt(gm, heiler, "--encoding", "cp1252", "--yes")
    gm.generate()
    assert "µF".encode("cp1252") in gm.feed()["attributes.csv"]


def test_a_missing_file_and_a_stranger_are_both_reported(gm, heiler):
    (heiler / "media.csv").unlink()
    (heiler / "prices.csv").write_text("Item;Price\n1400000000011;9.99\n")
    report = adopt(gm, heiler)
    assert [f["csv_name"] for f in report["files"] if not f["file_name"]] == ["media.csv"]
    assert report["other_files"] == ["prices.csv"]


def test_files_without_our_item_numbers_name_the_setting(gm, heiler):
    for path in heiler.iterdir():
        path.write_bytes(path.read_bytes().replace(b"14000000000", b"99"))
    result = gm.cli("config", "adopt", heiler)
    assert result.code == 1
    assert "item_number_fields" in result.err


@pytest.mark.parametrize(
    "arguments",
    [["nowhere"], [EXPECTED / "gm", "--encoding", "x"], [EXPECTED / "gm", "--bu", "all"]],
)
def test_a_wrong_call_exits_2(gm, arguments):
    gm.cli("migrate", "--bu", "all")
    assert gm.cli("config", "adopt", *arguments).code == 2
