"""Gold is what the shops have: the last publication, whole."""

import pytest

from pimbridge.warehouse import recordings
from tests.support import deletion, delta, item, product
from tests.warehouse.support import IN_ONE_WORKER, build, dump

pytestmark = IN_ONE_WORKER
VALUES = """
    SELECT item_number, {structure} attribute_id, name, sequence,
        min(value_text) FILTER (WHERE locale = 'en'),
        min(value_text) FILTER (WHERE locale = 'es'),
        min(value_text) FILTER (WHERE locale = 'fr-CA')
    FROM item_values JOIN items USING (item_number) JOIN attributes USING (attribute_id)
    WHERE {has} EXISTS (
        SELECT FROM structure_attributes AS s
        WHERE (s.structure_id, s.attribute_id) = (items.structure_id, item_values.attribute_id)
    )
    GROUP BY item_number, structure_id, attribute_id, name, sequence
"""
# Each of the twelve files under the default configuration, from Gold alone.
FILES = {
    "attributes.csv": """
        SELECT attribute_id, name, data_type, name_translations ->> 'es',
            name_translations ->> 'fr-CA', is_multi_value::text
        FROM attributes""",
    "attributemap.csv": "SELECT structure_id, attribute_id, sort_order FROM structure_attributes",
    "structures.csv": "SELECT structure_id, name FROM structures",
    "items.csv": """
        SELECT item_number, product_number, structure_id, short_description, long_description,
            manufacturer, manufacturer_item_number, main_supplier, upc, ean, gtin, id_source
        FROM items WHERE deleted_at IS NULL""",
    "Item_free_attributes.csv": VALUES.format(structure="", has="NOT"),
    "item_structure_features.csv": VALUES.format(structure="structure_id,", has=""),
    "media.csv": "SELECT item_number, file_name, image_type, title, mime_type, sequence "
    "FROM item_media",
    "itemdataflex.csv": """
        SELECT item_number, business_unit, company_item_number, quantity, unit, (
            SELECT string_agg(category_id, '|' ORDER BY category_id)
            FROM item_categories WHERE item_number = items.item_number
        )
        FROM items WHERE deleted_at IS NULL""",
    "category.csv": """
        SELECT category_id, name, parent, name_translations ->> 'es',
            name_translations ->> 'fr-CA', active
        FROM categories LEFT JOIN unnest(parent_category_ids) AS parent ON true""",
    "purpose.csv": "SELECT attribute_id, purpose FROM attribute_purposes",
    "references.csv": "SELECT item_number, link_type, target_item_number FROM item_links "
    "WHERE NOT is_bundle",
    "bundles.csv": "SELECT item_number, target_item_number, sequence FROM item_links "
    "WHERE is_bundle",
}


def assert_gold_is_the_feed(work):
    assert FILES.keys() == work.feed().keys()
    for name, query in FILES.items():
        rows = work.sql(f"SET search_path = gold_gm; {query}")
        cells = [["" if cell is None else str(cell) for cell in row] for row in rows]
        assert sorted(cells) == sorted(list(row.values()) for row in work.rows(name)), name
    assert work.sql("SELECT run_id, status FROM gold_gm.publication") == [
        (work.manifest()["run_id"], "current")
    ]


def published(work):
    """Gold, without the row that says whether it is behind."""
    return {name: rows for name, rows in dump(work, "gold_gm").items() if name != "publication"}


@pytest.fixture
def built(work):
    """The sample, whose run predates the warehouse."""
    work.sql(
        "INSERT INTO decorator_data (entity_type, entity_id, decorator_type, decorator_value) "
        "VALUES ('attribute', 'ItemVoltage', 'purpose', 'Facet')"
    )
    assert work.with_sample().run("--bu", "gm").code == 0
    build(work)
    return work


def test_gold_follows_publications_and_nothing_else(built):
    work, first_run = built, built.manifest()["run_id"]
    assert_gold_is_the_feed(work)
    for table in ("warehouse_gold_rows", "int_resource_versions"):  # or joins are quadratic
        assert work.sql(f"SELECT 1 FROM pg_stats WHERE tablename = '{table}'")
    first = published(work)

    work.set("hold_above_rows", 0)
    work.deliver(delta(1), product(1, item(11, ItemVoltage="1")), deletion(2))
    assert work.generate().code == 1
    build(work)
    assert published(work) == first

    ((held,),) = work.sql("SELECT id FROM runs WHERE status = 'held'")
    work.deliver(delta(2), product(1, item(11, ItemVoltage="after the run")))
    assert work.cli("approve", held, "--reason", "It is right.", "--bu", "gm").code == 0
    build(work)
    assert_gold_is_the_feed(work)
    assert work.sql(
        "SELECT item_id, deleted_at IS NOT NULL, source_file_name FROM gold_gm.items "
        f"WHERE run_id <> '{first_run}' AND item_id IN ('11', '12', '21') ORDER BY 1"
    ) == [
        ("11", False, delta(1).rpartition("/")[2]),
        ("21", True, "ecommerce_20260415122159450_001.jsonl"),  # which changed its product
    ]
    second = published(work)
    assert build(work, "--full-refresh")["differences"] == []
    assert published(work) == second

    assert work.cli("republish", first_run, "--bu", "gm", "--out", work.out).code == 0
    build(work)
    assert_gold_is_the_feed(work)
    assert work.sql(
        "SELECT attribute_values #>> '{ItemVoltage,0,text}', dbt_valid_to IS NULL "
        "FROM gold_gm.items_snapshot WHERE item_id = '11' ORDER BY dbt_valid_from"
    ) == [("370/440", False), ("1", False), ("370/440", True)]


def test_an_expired_runs_recording_goes_but_an_item_that_has_gone_keeps_its_row(built):
    work = built
    work.deliver(delta(1), product(1, item(11, ItemVoltage="1")), deletion(4))
    work.sql("UPDATE runs SET started_at = started_at - interval '40 days'")
    assert work.generate().code == 0
    assert work.sql("SELECT count(*) FROM runs WHERE is_expired") == [(1,)]
    build(work)
    assert_gold_is_the_feed(work)
    assert work.sql(
        "SELECT key FROM warehouse_recorded_rows WHERE until IS NOT NULL AND kind = 'item'"
    ) == [("IR41",)]
    assert work.sql("SELECT item_number FROM gold_gm.items WHERE deleted_at IS NOT NULL") == [
        ("IR41",)
    ]


def test_a_build_that_is_killed_while_it_moves_gold_leaves_gold_as_it_was(built):
    work, before = built, published(built)
    work.deliver(delta(1), product(1, item(11, ItemVoltage="1")))
    assert work.generate().code == 0
    # By then the new values and the new rows have been written, but not committed.
    work.sql("""
        CREATE FUNCTION die() RETURNS trigger LANGUAGE plpgsql
            AS 'BEGIN PERFORM pg_terminate_backend(pg_backend_pid()); RETURN NEW; END';
        CREATE TRIGGER die BEFORE UPDATE OF run_id ON warehouse_state EXECUTE FUNCTION die()
    """)
    result = work.cli("warehouse", "build", "--bu", "gm")
    assert result.code == 1 and "item_values" in result.err
    assert published(work) == before
    assert "warehouse-failed" in work.problems()

    work.sql("DROP FUNCTION die CASCADE")
    build(work)
    assert_gold_is_the_feed(work)
    assert "warehouse-failed" not in work.problems()


def test_a_run_that_cannot_record_is_still_published_and_gold_waits(built, monkeypatch):
    work, before = built, published(built)
    work.deliver(delta(1), product(1, item(11, ItemVoltage="1")))
    with monkeypatch.context() as patched:
        patched.setattr(recordings, "last_changes", lambda db, _: db.script("SELECT 1 / 0"))
        assert work.generate().code == 0
    assert "1" in work.cells("item_structure_features.csv", "Default_Value")
    work.deliver(delta(2), product(1, item(11, ItemVoltage="2")))
    assert build(work)["is_waiting_for_a_run"]
    assert published(work) == before
    assert work.sql("SELECT status FROM gold_gm.publication") == [("waiting for the next run",)]

    assert work.generate().code == 0
    assert not build(work)["is_waiting_for_a_run"]
    assert_gold_is_the_feed(work)


def test_a_unit_in_shadow_has_its_newest_run_under_fixed_column_names(work):
    work.sql("""
        UPDATE unit_state SET is_live = false;
        UPDATE csv_template_config SET column_name = 'Barcode' WHERE column_name = 'UPC';
        UPDATE csv_template_config SET transformation = 'lower'
        WHERE column_name = 'Manufacturer_Item#'
    """)
    work.set("withheld_attributes", "ItemVoltage")
    work.write(delta(1), product(1, item(12, ItemCapacitance=None)))
    assert work.with_sample().run("--bu", "gm").code == 0
    build(work)
    assert work.sql(
        "SELECT upc, manufacturer_item_number, other_cells, attribute_values ? 'ItemVoltage' "
        "FROM gold_gm.items WHERE item_id = '11'"
    ) == [("012345678905", "rc-35", {"items.csv": {"Barcode": "012345678905"}}, False)]
    assert work.sql(
        "SELECT missing_attribute_ids, has_description, has_barcode, has_image, has_category "
        "FROM gold_gm.item_completeness ORDER BY item_number LIMIT 2"
    ) == [([], True, True, True, True), (["ItemCapacitance"], True, False, False, True)]
    assert work.sql(
        "SELECT missing_attribute_ids FROM gold_gm.item_completeness WHERE structure_id IS NULL"
    ) == [([],)]
    assert work.sql("SELECT level, path FROM gold_gm.categories WHERE node_id = '502'") == [
        (2, ["Parts", "Capacitors"])
    ]


def test_a_unit_without_a_warehouse_records_nothing_and_the_target_all_has_none(work):
    assert work.with_sample().run("--bu", "gm").code == 0
    assert work.sql("SELECT count(*) FROM warehouse_recordings") == [(0,)]
    assert work.cli("migrate", "--bu", "all").code == 0
    result = work.cli("warehouse", "build", "--bu", "all")
    assert result.code == 2 and "has no warehouse" in result.err
