"""The Overview, Runs, Items and Files screens."""

import threading

import pytest
from playwright.sync_api import expect

from pimbridge.runs import run
from tests.support import deletion, delta, resource
from tests.ui.conftest import capacitor, follow, press, row, search, shows

SCREENS = ("Overview", "Runs", "Items", "Files", "Configuration")
MARKUP = '<img src=x onerror="alert(1)">{{ 7*7 }}'


def test_the_overview_gives_each_unit_and_each_problem_with_its_next_step(visit, work):
    work.with_sample().write(delta(1), b"\0\0\0")
    work.run()
    page = visit(work.dsn)
    gm = page.locator(".units a").filter(has_text="gm")
    expect(gm).to_contain_text("problem")
    gm.click()
    shows(page, "Next: Have it sent again")
    chart = page.get_by_role("group", name="Records in each file")
    expect(chart.locator("rect.bad")).to_have_count(1)
    follow(page, "See the files")
    expect(page.locator("tbody tr")).to_have_count(1)


def test_a_unit_is_paused_and_taken_live_again(page, published):
    follow(page, "Pause gm…")
    press(page, "Pause it")
    shows(page, "It is in shadow")
    assert published.sql("SELECT is_live FROM unit_state") == [(False,)]
    follow(page, "Take gm live…")
    press(page, "Take it live")
    shows(page, "gm is live")
    shows(page, "Every check passed")
    assert published.sql("SELECT is_live FROM unit_state") == [(True,)]


def test_a_held_run_is_reviewed_its_file_excluded_and_the_next_one_published(visit, held):
    page = visit(held.dsn, out=held.out)
    follow(page, "Review the run")
    shows(page, "20 of 20 items changed UPC in items.csv")
    follow(page, "UPC in items.csv")
    expect(row(page, "A17").locator("del")).to_have_text("012345678917")
    expect(row(page, "A17").locator("ins")).to_have_text("1.23E+11")
    page.go_back()

    press(page, "Exclude this file…")
    shows(page, "Nothing has changed yet")
    expect(page.locator("tbody tr").first).to_contain_text("ItemUPCCode")
    assert held.sql("SELECT key FROM files WHERE is_excluded") == []
    press(page, "Exclude the file")
    shows(page, "It cannot be approved")
    assert held.sql("SELECT key FROM files WHERE is_excluded") == [(delta(2),)]
    press(page, "Run again")
    shows(page, "Every check passed")
    assert held.manifest()["run_id"] == page.url.rpartition("/")[2]
    assert "1.23E+11" not in held.cells("items.csv", "UPC")


def test_a_held_run_is_approved_with_a_reason(visit, held, monkeypatch):
    monkeypatch.setenv("PIMBRIDGE_OPERATOR", "reviewer")
    page = visit(held.dsn)
    follow(page, "Review the run")
    shows(page, "To start runs here")
    page.get_by_label("If this run is right").fill("New barcodes")
    page.keyboard.press("Enter")
    shows(page, "Approved by reviewer")
    assert held.manifest()["approval"]["reason"] == "New barcodes"
    assert set(held.cells("items.csv", "UPC")) == {"1.23E+11"}


def test_the_approve_button_says_what_it_would_do_now(visit, published):
    published.cli("shadow")
    published.write(delta(2), *(capacitor(n, ItemUPCCode="0") for n in range(1, 21)))
    published.run()
    page = visit(published.dsn)
    follow(page, "Runs")
    page.locator("tbody a").first.click()
    expect(page.locator("button.primary")).to_have_text("Approve as the baseline")
    published.cli("live")
    page.reload()
    expect(page.locator("button.primary")).to_have_text("Approve and publish")


def test_a_refused_approval_keeps_its_reason(visit, held):
    page = visit(held.dsn)
    follow(page, "Review the run")
    page.get_by_label("If this run is right").fill("New barcodes")
    held.cli("exclude", delta(2), "--yes")
    press(page, "Approve and publish")
    expect(page.get_by_role("alert")).to_contain_text("The exclusions have changed")
    expect(page.get_by_label("If this run is right")).to_have_value("New barcodes")


def test_long_work_shows_its_progress_and_outlasts_its_page(page, monkeypatch):
    may_go_on, generate = threading.Event(), run.generate

    def slowly(*arguments, progress, **options):
        progress("Writing items", 1, 4)
        may_go_on.wait(60)
        return generate(*arguments, progress=progress, **options)

    monkeypatch.setattr(run, "generate", slowly)
    follow(page, "Runs")
    press(page, "Dry run")
    expect(page.get_by_role("progressbar", name="Writing items")).to_have_attribute("value", "0.25")
    follow(page, "Files", "see its progress")
    may_go_on.set()
    shows(page, "Every check passed")


def test_an_item_is_found_by_its_number_its_barcode_or_words(page):
    follow(page, "Items")
    for text in ("A17", "012345678917", "CAPACITOR 17 run"):
        search(page, text)
        expect(page.locator("tbody a")).to_have_text(["A17"])


def test_a_search_sees_what_has_changed_since_the_last_one(page, published):
    follow(page, "Items")
    search(page, "012345678917")
    published.deliver(delta(3), capacitor(17, ItemLegacyPIMItemNo="B17"))
    page.reload()
    expect(page.locator("tbody a")).to_have_text(["B17"])
    published.set("item_number_fields", "ItemUPCCode")
    page.reload()
    expect(page.locator("tbody a")).to_have_text(["012345678917"])


def test_an_item_shows_its_cells_sources_media_categories_and_history(page, published):
    changed = capacitor(7, ItemUPCCode="999") | {"Resources": [resource("front.jpg")]}
    published.deliver(delta(3), changed)
    follow(page, "Items")
    search(page, "A7")
    follow(page, "A7")
    shows(page, "Parts › Capacitors")
    shows(page, "front.jpg")
    expect(row(page, "Short_Description")).to_contain_text("ProductShortDescription, inherited")
    expect(row(page, "999").first).to_contain_text(delta(3).rpartition("/")[2])
    expect(row(page, "ItemUPCCode").last.get_by_role("cell").last).to_contain_text("ItemUPCCode")
    follow(page, "History")
    expect(row(page, "999").locator("del")).to_have_text("012345678907")
    follow(page, "Cells", "UPC")
    expect(page.get_by_label("Source", exact=True)).to_have_value("ItemUPCCode")


def test_a_missing_item_says_why(page, published):
    published.deliver(delta(3), deletion(17))
    follow(page, "Items")
    search(page, "A17")
    follow(page, "find out why it is missing")
    shows(page, "Not in the feed")
    shows(page, delta(3))


def test_a_file_shows_its_quarantined_lines_and_can_be_excluded_and_restored(page, published):
    published.deliver(delta(3), capacitor(1, ItemVoltage="440"), b'{"EntityId": 2, "Attr\n')
    name = delta(3).rpartition("/")[2]
    follow(page, "Files")
    search(page, "20260503")
    expect(page.locator("tbody tr")).to_have_count(1)
    expect(row(page, name)).to_contain_text("Quarantined")
    follow(page, "Quarantined lines")
    shows(page, "Line 2, entity 2: it is not JSON")
    follow(page, name)
    shows(page, '{"EntityId": 2, "Attr')
    for ask, confirm, excluded in (
        ("Exclude…", "Exclude the file", [(delta(3),)]),
        ("Undo the exclusion…", "Undo the exclusion", []),
    ):
        press(page, ask)
        press(page, confirm)
        shows(page, "The next run shows it")
        assert published.sql("SELECT key FROM files WHERE is_excluded") == excluded


def test_catalog_text_stays_text(page, published):
    number = f"../{MARKUP}?#\u202e1"
    changed = capacitor(1, ItemLegacyPIMItemNo=number, ItemUPCCode=MARKUP)
    published.deliver(delta(3), changed, MARKUP.encode() + b"\n")
    follow(page, "Items")
    search(page, "onerror")
    page.locator("tbody a").click()
    shows(page, "?#\\u202e1")
    for links in (["Cells"], ["History"], ["Files", "Quarantined lines"]):
        follow(page, *links)
        shows(page, MARKUP)
        assert page.locator("main img").count() == 0


def test_every_screen_opens_on_a_unit_without_data(visit, work):
    page = visit(work.dsn, out=work.out)
    for screen in SCREENS:
        follow(page, screen)
        expect(page.get_by_role("heading", level=1)).to_have_text(screen)
    follow(page, "Items")
    search(page, "anything")
    shows(page, "No item matches")
    follow(page, "Runs")
    press(page, "Run now")
    shows(page, "It cannot be approved")
    work.sql("DROP SCHEMA inriver_gm CASCADE")
    page.goto(page.link)
    shows(page, "Nothing is loaded yet")


@pytest.mark.parametrize("width", [768, 1280])
def test_no_screen_is_wider_than_a_tablet_or_a_laptop(visit, held, width):
    page = visit(held.dsn, out=held.out)
    page.set_viewport_size({"width": width, "height": 900})
    for name in ("Review the run", "Browse the changes", "A1", "History", *SCREENS, "AttributeID"):
        follow(page, name)
        page.wait_for_load_state()
        assert page.evaluate("document.documentElement.scrollWidth") <= width, name
