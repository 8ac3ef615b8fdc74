"""The pages about the input, the CSVs and configuration say what the product does."""

import re
from typing import get_args

import pytest

from pimbridge.config import layout, transforms
from pimbridge.model.findings import Kind
from tests.support import ROOT, item, parse_csv, product

CONFIGURATION = (ROOT / "docs/configuration.md").read_text("utf-8")
CSV_FILES = (ROOT / "docs/csv-files.md").read_text("utf-8")
HOLDS = (ROOT / "docs/holds.md").read_text("utf-8")
RECIPES = dict(re.findall(r"^### (.+)\n\n```sql\n([^`]+)```", CONFIGURATION, re.MULTILINE))
# What each recipe makes the sample's feed hold: a file, a column, and that column's cells.
EFFECTS = {
    "Add a flex column": ("itemdataflex.csv", "Voltage", ["370/440", "", "208/230", ""]),
    "Rename a header": ("items.csv", "Barcode", ["012345678905", "", "", ""]),
    "Give an attribute a purpose": ("purpose.csv", "Purpose", ["Facet"]),
    "Give an attribute its Heiler id": (
        "attributemap.csv",
        "AttributeID",
        ["ItemCapacitance", "ItemEnergyStar", "ItemMinimumTemperature", "70012", "70012"],
    ),
    "Write a CVL key instead of its label": ("itemdataflex.csv", "Unit", ["EA", "", "", "CS"]),
    "Leave out items without a UPC": ("itemdataflex.csv", "Item#", ["1400000000011"]),
    "Rename a file": ("Pictures.csv", "Sequence", ["1", "2", "1"]),
    "Write prices with a decimal comma": (
        "item_structure_features.csv",
        "Default_Value",
        ["370/440", "35,00", "7,50", "208/230", "false", "-40 °F"],
    ),
    "Join two fields": (
        "items.csv",
        "Title",
        ["P1001 - RC-35", "P1001 - RC-7.5", "P1002 - CU-36", "P1004 - KIT-1"],
    ),
    "Keep an attribute out of the feed": (
        "attributemap.csv",
        "AttributeID",
        ["ItemCapacitance", "ItemEnergyStar", "ItemMinimumTemperature"],
    ),
    "Use semicolons": (
        "structures.csv",
        "StructureID;StructureName",
        ["ItemCapacitors;Capacitors", "ItemCondensers;Condensers"],
    ),
}


@pytest.mark.parametrize("title", sorted(RECIPES.keys() | EFFECTS.keys()))
def test_each_recipe_changes_one_row_and_does_what_it_says(work, title):
    name, column, cells = EFFECTS[title]
    assert work.cli("sql", RECIPES[title]).out in ("INSERT 0 1\n", "UPDATE 1\n")
    assert work.with_sample().run("--bu", "gm").code == 0
    assert work.cells(name, column) == cells


def test_the_message_that_the_page_shows_is_real(work):
    work.sql("UPDATE csv_template_config SET transformation = 'uper' WHERE id = 20")
    assert f"```\n{work.generate().err.splitlines()[-1]}\n```" in CONFIGURATION


def test_every_setting_is_listed_with_its_default(work):
    table = CONFIGURATION.partition("## settings\n")[2]
    listed = re.findall(r"^\| `(\w+)` \| (?:`(.*?)` )?\|", table, re.MULTILINE)
    assert sorted(listed) == sorted(work.sql("SELECT name, value FROM settings"))


def test_every_computed_source_function_and_finding_is_listed():
    computed = {name for file in layout.LAYOUTS.values() for name in file.computed}
    functions = {usage for usage, _ in transforms.FUNCTIONS.values()}
    assert [name for name in computed | functions if f"`{name}`" not in CONFIGURATION] == []
    listed = CSV_FILES.partition("## Findings")[2].partition("\n## ")[0]
    assert set(get_args(Kind)) == set(re.findall(r"`([a-z_]+)`", listed))


def test_the_listed_headers_and_manifest_members_are_those_written(work):
    work.publish(product(1, item(11)))
    listed = re.findall(r"^\| `(\w+\.csv)` \| .+ \| (.+) \|$", CSV_FILES, re.MULTILINE)
    assert {name: headers.replace("*", "").split(", ") for name, headers in listed} == {
        name: parse_csv(content)[0] for name, content in work.feed().items()
    }
    assert [member for member in work.manifest() if f"`{member}`" not in HOLDS] == []


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name
)
def test_each_link_leads_to_a_file_and_a_heading(page):
    for name, anchor in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]
