"""The dbt project is described and tested, and the manual's queries work."""

import json

from pimbridge import database
from pimbridge.warehouse import dbt
from tests.support import ROOT
from tests.warehouse.support import IN_ONE_WORKER, documented_queries

pytestmark = IN_ONE_WORKER


def test_the_manuals_queries_and_the_documentation_site(work):
    assert work.with_sample().run("--bu", "gm").code == 0
    assert "gold_gm holds run" in work.cli("warehouse", "build", "--bu", "gm").out
    answers = {title: work.sql(query) for title, query in documented_queries().items()}
    snapshot = work.export / "GEM/PRODUCT/2026/04/ecommerce_629037_full_20260401020000_001.jsonl"
    assert answers.pop("The file behind a value") == [(35, str(snapshot))]
    assert [row[2:] for row in answers.pop("One item's changes")[-1:]] == [
        ("ItemVoltage", "370", "370/440")
    ]
    assert {title: sorted(row[0] or "" for row in rows) for title, rows in answers.items()} == {
        "Items without a UPC": sorted(
            number for number, upc in work.cells("items.csv", "Item#", "UPC") if not upc
        ),
        "Suppliers by missing images": sorted(set(work.cells("items.csv", "Main_Supplier"))),
        "The items with a given voltage": ["1400000000021"],
        "The catalog last Friday": ["11", "12", "21", "41"],
    }

    page = work.folder / "site.html"
    assert work.cli("warehouse", "docs", "--bu", "gm", "--out", page).code == 0
    assert "What a live item lacks." in page.read_text("utf-8")
    with database.connect(work.dsn) as db:
        folder = dbt.target_folder(db.use("gm"))
    nodes = json.loads((folder / "manifest.json").read_text())["nodes"]
    built = json.loads((folder / "catalog.json").read_text())["nodes"]
    keyed = {
        node["attached_node"]
        for node in nodes.values()
        if node.get("test_metadata", {}).get("name") in ("unique", "unique_together")
    }
    assert [name for name in built if name not in keyed and ".int_" not in name] == [
        "model.pimbridge.publication"
    ]
    manual = (ROOT / "docs/warehouse.md").read_text("utf-8")
    for name, node in nodes.items():
        if node["resource_type"] in ("model", "snapshot"):
            assert node["description"], name
            assert all(column["description"] for column in node["columns"].values()), name
        if name in built:
            assert node["columns"].keys() == built[name]["columns"].keys(), name
            assert node["schema"] == "warehouse_gm" or f"`{node['alias']}`" in manual
