"""A real browser, on the page as `pimbridge ui` serves it."""

import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from pimbridge.cli.ui import serving
from tests.support import delta, item, product, under

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        path = shutil.which("chromium") or shutil.which("chromium-browser")
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


@pytest.fixture
def visit(browser):
    """Serves a target, and gives a page that is let in. A script's error fails the test."""
    errors = []

    def note_blocked(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    with ExitStack() as cleanup:

        def open_page(dsn=None, stack=None, out=None):
            link = cleanup.enter_context(serving(dsn, stack, out and str(out)))
            page = cleanup.enter_context(browser.new_context()).new_page()
            page.on("pageerror", lambda error: errors.append(error))
            page.on("console", note_blocked)
            page.goto(link)
            page.link = link
            return page

        yield open_page
    assert errors == []


def capacitor(number, **attributes):
    values = {
        "ItemLegacyPIMItemNo": f"A{number}",
        "ItemUPCCode": f"0123456789{number:02}",
        "ItemVoltage": "370",
    }
    return product(
        number,
        item(100 + number, **values | attributes) | {"FieldSetId": "ItemCapacitors"},
        Attributes={"ProductShortDescription": {"en": f"Run capacitor {number}"}},
        InboundLinks=under(502),
    )


@pytest.fixture
def published(work):
    """gm has published 20 items, A1 to A20, whose EntityIds are 101 to 120."""
    work.publish(*map(capacitor, range(1, 21)))
    return work


@pytest.fixture
def held(published):
    published.write(delta(2), *(capacitor(n, ItemUPCCode="1.23E+11") for n in range(1, 21)))
    assert published.run().code == 1
    return published


@pytest.fixture
def page(visit, published):
    return visit(published.dsn, out=published.out)


def follow(page, *names):
    for name in names:
        page.get_by_role("link", name=name, exact=True).first.click()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def search(page, text):
    page.get_by_role("searchbox").fill(text)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def row(page, text):
    return page.get_by_role("row").filter(has_text=text)


def shows(page, text):
    expect(page.get_by_role("main")).to_contain_text(text)
