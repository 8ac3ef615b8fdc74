import re
from pathlib import Path

from tests.support import delta, item, product, whole


def report(work):
    summary = work.generate("--json").json
    page = Path(summary["report"]).read_text()
    return summary, page, " ".join(re.sub(r"<[^>]+>", " ", page.partition("<body>")[2]).split())


def test_the_report_lists_the_items_added_removed_and_changed(work):
    work.with_sample().run()
    work.write(
        delta(1),
        product(1, item(11, ItemVoltage="600"), item(14, ItemVoltage="230")),
        {"EntityId": 4, "Deleted": True},
    )
    work.load()
    _, page, text = report(work)
    assert "gm: Published Every check passed" in text
    # Item 21 changes too: its link to product 1 now reaches item 14.
    assert "Added 1 IR14 Removed 1 IR41 Changed 2 1400000000011, 1400000000021" in text
    assert page.count("<rect") == 12 * 2


def test_a_held_runs_report_says_why_and_status_points_to_it(work):
    work.with_sample(products=False).write(
        delta(1), *(whole(product(n, item(100 + n))) for n in range(30))
    )
    work.run()
    work.write(delta(2), *({"EntityId": n, "Deleted": True} for n in range(20)))
    work.load()
    summary, _, text = report(work)
    assert "gm: Held" in text
    assert "20 of 30 Item#s are gone" in text
    assert work.problems()["held-run"]["report"] == summary["report"]


def test_catalog_text_stays_text_and_the_page_needs_nothing_else(work):
    attack = '<script src="x"></script>'
    work.with_sample().write(
        delta(1), product(7, item(71, ItemLegacyPIMItemNo=attack, **{attack: 1}))
    )
    work.load()
    _, page, _ = report(work)
    assert "&lt;script" in page
    assert not re.search(r"<script|<link|<img|url\(|href=", page)


def test_changed_values_and_an_approvers_reason_stay_text(work):
    attack = "<script>\u202e"
    work.with_sample().run()
    work.set("hold_above_rows", 0)
    work.deliver(delta(1), product(1, item(11, ItemUPCCode=attack, **{attack: 1})))
    summary, _, text = report(work)
    assert "Changes by field" in text and "UPC in items.csv" in text
    work.cli("approve", summary["run_id"], "--reason", attack, "--bu", "gm")
    page = Path(summary["report"]).read_text()
    assert "UTC: &lt;script&gt;\\u202e" in page
    assert "<script" not in page and "\u202e" not in page
