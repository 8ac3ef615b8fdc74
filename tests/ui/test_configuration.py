"""The Configuration screen."""

from playwright.sync_api import expect

from tests.ui.conftest import follow, press, row, search, shows

DECORATE = (
    "INSERT INTO decorator_data (entity_type, entity_id, decorator_type, decorator_value) VALUES "
)


def field(page, label):
    return page.get_by_label(label, exact=True)


def choose(page, label, typed, suggestion):
    field(page, label).fill(typed)
    page.get_by_role("listbox").get_by_role("option", name=suggestion).first.click()


def edit(page, section, name):
    follow(page, "Configuration", section)
    search(page, name)
    follow(page, name)


def previewed(page, tag):
    return page.locator(f"#preview {tag}").first


def test_a_purpose_is_added_by_name_with_the_keyboard_alone(page, published):
    def tab_to(name):
        page.wait_for_load_state()
        for _ in range(40):
            page.keyboard.press("Tab")
            if (
                page.evaluate("(e => (e.labels?.[0] ?? e).innerText)(document.activeElement)")
                == name
            ):
                return
        raise AssertionError(f"Tab does not reach {name}.")

    for link in ("Configuration", "Purposes", "Add a purpose"):
        tab_to(link)
        with page.expect_navigation():
            page.keyboard.press("Enter")
    tab_to("Attribute")
    page.keyboard.type("volt")
    expect(page.get_by_role("option")).to_have_text(["Voltage ItemVoltage"])
    for key in ("ArrowDown", "Enter", "Tab"):
        page.keyboard.press(key)
    page.keyboard.type("Facet")
    expect(page.locator("#preview")).to_contain_text("Facet")
    assert published.sql("SELECT id FROM decorator_data") == []
    page.keyboard.press("Enter")
    expect(row(page, "Facet").get_by_role("link")).to_have_text("Voltage")
    published.generate()
    assert [list(found.values())[-1] for found in published.rows("purpose.csv")] == ["Facet"]


def test_a_column_is_previewed_then_saved_and_logged(page, published, monkeypatch):
    monkeypatch.setenv("PIMBRIDGE_OPERATOR", "editor")
    edit(page, "Columns", "Short_Description")
    choose(page, "Transformation", "trim | upp", "upper")
    expect(previewed(page, "del")).to_have_text("Run capacitor 1")
    expect(previewed(page, "ins")).to_have_text("RUN CAPACITOR 1")
    press(page, "Save")
    shows(page, "The column is saved")
    expect(page.get_by_role("searchbox")).to_have_value("Short_Description")
    published.generate("--force")
    assert "RUN CAPACITOR 1" in published.cells("items.csv", "Short_Description")
    follow(page, "Log of changes")
    expect(row(page, "editor")).to_contain_text("transformation '' to 'trim | upper'")


def test_a_mapping_adds_a_column_and_a_misspelt_field_is_pointed_out(page, published):
    follow(page, "Configuration", "Mappings", "Add a mapping")
    field(page, "Column").fill("Volts")
    field(page, "inRiver field").fill("Votlage")
    shows(page, "Not in the AttributeFile: Votlage")
    choose(page, "inRiver field", "voltage", "Voltage")
    expect(previewed(page, "ins")).to_have_text("370")
    press(page, "Save")
    shows(page, "The mapping is saved")
    published.generate()
    assert set(published.cells("itemdataflex.csv", "Volts")) == {"370"}


def test_decorators_are_listed_found_and_added_by_name(page, published):
    published.sql(f"{DECORATE} ('category', '502', 'legacy_id', '9007'), ('item', '9', 'a', '5%')")
    follow(page, "Configuration", "Decorators", "Add a decorator")
    field(page, "Kind").select_option("item")
    choose(page, "About", "capacitor 19", "A19")
    choose(page, "Type", "leg", "legacy_id")
    field(page, "Value").fill("B19")
    expect(previewed(page, "ins")).to_have_text("B19")
    press(page, "Save")
    expect(row(page, "5%")).to_contain_text("Not in the catalog")
    for text, found in (
        ("capacitors", "Capacitors"),
        ("run 19", "B19 Run capacitor 19"),
        ("%", "9"),
    ):
        search(page, text)
        expect(page.locator("tbody a")).to_contain_text([found])
        expect(row(page, "Not in the catalog")).to_have_count(int(text == "%"))


def test_a_setting_shows_the_lines_as_they_would_be_written(page, published):
    edit(page, "Settings", "delimiter")
    field(page, "Value").fill(";")
    expect(page.locator("#preview pre").nth(1)).to_contain_text("Item#;ProductId")
    press(page, "Save")
    shows(page, "The setting is saved")
    assert published.sql("SELECT value FROM settings WHERE name = 'delimiter'") == [(";",)]


def test_a_broken_edit_is_refused_beside_its_field_and_nothing_typed_is_lost(page, published):
    before = published.sql("SELECT * FROM csv_template_config ORDER BY id")
    edit(page, "Columns", "UPC")
    field(page, "Notes").fill('\n"a" <b>\tc\nd')
    for label, wrong, right, message in (
        ("Position", "first", "5", "whole number"),
        ("Transformation", "uper", "upper", "Did you mean upper?"),
        ("Header", "EAN", "UPC", "already has the column EAN"),
    ):
        field(page, label).fill(wrong)
        with page.expect_navigation():
            press(page, "Save")
        expect(field(page, label)).to_be_focused()
        expect(field(page, label)).to_have_value(wrong)
        assert message in page.locator(".field", has=field(page, label)).inner_text()
        expect(field(page, "Notes")).to_have_value('\n"a" <b>\tc\nd')
        field(page, label).fill(right)
    assert published.sql("SELECT * FROM csv_template_config ORDER BY id") == before


def test_a_legacy_id_that_another_item_has_is_refused(page, published):
    published.sql(
        f"{DECORATE} ('item', '101', 'legacy_id', 'B1'), ('item', '102', 'legacy_id', 'B2')"
    )
    follow(page, "Configuration", "Decorators", "B1 Run capacitor 1")
    field(page, "Value").fill("B2")
    press(page, "Save")
    expect(field(page, "Value")).to_have_attribute("aria-invalid", "true")


def test_two_peoples_edits_never_overwrite_each_other(page, published):
    upc = "csv_template_config WHERE csv_name = 'items.csv' AND column_name = 'UPC'"
    edit(page, "Columns", "UPC")
    field(page, "Default").fill("none")
    published.sql("UPDATE " + upc.replace("WHERE", "SET notes = E'theirs\\r\\ntoo' WHERE"))
    press(page, "Save")
    shows(page, "somebody changed this row")
    assert published.sql(f"SELECT default_value FROM {upc}") == [(None,)]
    press(page, "Save")
    shows(page, "The column is saved")
    assert published.sql(f"SELECT default_value, notes FROM {upc}") == [("none", "theirs\r\ntoo")]

    follow(page, "UPC")
    field(page, "Default").fill("mine")
    published.sql(f"DELETE FROM {upc}")
    press(page, "Save")
    shows(page, "somebody deleted this row")
    expect(field(page, "Default")).to_have_value("mine")


def test_a_row_is_deleted_after_its_effect_is_shown_unless_a_run_needs_it(page, published):
    edit(page, "Columns", "Short_Description")
    press(page, "Delete…")
    expect(previewed(page, "del")).to_have_text("Run capacitor 1")
    press(page, "Delete the column")
    shows(page, "Nothing matches")
    edit(page, "Settings", "delimiter")
    press(page, "Delete…")
    shows(page, "has no row named delimiter")
    expect(page.get_by_role("button", name="Delete the setting")).to_have_count(0)


def test_rows_that_were_broken_in_sql_are_fixed_one_at_a_time(page, published):
    published.sql(
        "UPDATE csv_template_config SET transformation = 'uper' WHERE column_name IN ('UPC', 'EAN')"
    )
    follow(page, "Configuration")
    for _ in range(2):
        follow(page, "Edit that row")
        field(page, "Transformation").fill("")
        press(page, "Save")
        shows(page, "The column is saved")
    assert published.generate().code == 0


def test_a_long_list_has_pages(page, published):
    published.sql(
        DECORATE.replace("VALUES", "SELECT 'item', n, 'a', n FROM generate_series(101, 170) n")
    )
    follow(page, "Configuration", "Decorators", "Next")
    shows(page, "51 to 70 of 70")
    expect(page.locator("tbody a")).to_have_count(20)
