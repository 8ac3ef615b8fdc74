"""The page on a simulated deployment, through its admin function."""

from playwright.sync_api import expect

from tests.aws.conftest import *  # noqa: F403
from tests.ui.conftest import follow, press, row, search, shows


def test_every_screen_works_against_a_deployment(visit, loaded, warm, monkeypatch, request):
    # The functions are forks of this process, and would keep the pipe to the browser open.
    request.addfinalizer(warm.close)
    monkeypatch.setenv("PIMBRIDGE_OPERATOR", "editor")
    page = visit(stack=loaded.name)
    expect(page.locator(".units a").filter(has_text="gm")).to_contain_text("3 products")
    follow(page, "gm", "Configuration", "Purposes", "Add a purpose")
    page.get_by_label("Attribute").fill("volt")
    page.get_by_role("option").click()
    page.get_by_label("Purpose", exact=True).fill("Facet")
    expect(page.locator("#preview")).to_contain_text("Facet")
    press(page, "Save")
    shows(page, "The purpose is saved")
    follow(page, "Log of changes")
    expect(row(page, "Facet")).to_contain_text("editor")

    follow(page, "Overview", "Take gm live…")
    press(page, "Take it live")
    shows(page, "gm is live")
    follow(page, "Runs")
    press(page, "Run now")
    shows(page, "Every check passed")
    assert len(loaded.triggers) == 1
    assert b"Facet" in loaded.files("s3://blower/in")["purpose.csv"]

    follow(page, "Items")
    search(page, "012345678905")
    follow(page, "1400000000011")
    shows(page, "rc-35.jpg")
    follow(page, "Files", "AttributeFile.json")
    shows(page, "File complete")
