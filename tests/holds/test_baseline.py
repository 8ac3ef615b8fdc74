"""What a run is checked against, and approve."""

import errno
import json
import shutil
from pathlib import Path
from random import Random
from unittest.mock import Mock

import pytest

from pimbridge import database
from pimbridge.compare import row_diff
from pimbridge.operations import runs
from pimbridge.targets.local import Local
from tests.cutover.conftest import edit
from tests.holds.shop import day, ordinary_edit
from tests.support import TREE, under


def clear_upcs(shop, night=1, count=100):
    return shop.send(day(night), (shop.patch(n, {"ItemUPCCode": None}) for n in range(count)))


def approve(shop, summary, *options):
    return shop.cli("approve", summary["run_id"], "--reason", "It is right", *options)


def as_heilers(shop):
    """Blower's files without a manifest, in another order."""
    (shop.out / "gm/manifest.json").unlink()
    for path in (shop.out / "gm").iterdir():
        edit(
            path,
            lambda rows: rows[:1] + sorted(rows[1:], key=lambda row: row[::-1]),
            lineterminator="\n",
        )


def events(shop, kind):
    found = shop.sql(f"SELECT metadata FROM file_processing_events WHERE event_type = '{kind}'")
    return [metadata for (metadata,) in found]


def test_heilers_files_are_the_baseline(shop):
    as_heilers(shop)
    assert shop.night("--dry-run")["holds"] == []
    clear_upcs(shop)
    assert "100 of 300 items lost UPC in items.csv" in " ".join(shop.night()["holds"])


def test_a_file_that_no_longer_matches_its_manifest_is_read_as_it_is(shop):
    edit(
        shop.out / "gm/items.csv", lambda rows: rows[:1] + [[*r[:-2], "1", r[-1]] for r in rows[1:]]
    )
    assert "300 of 300 items lost GTIN in items.csv" in " ".join(shop.night()["holds"])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"Item#,A\r\n1,\xe9\r\n", "is not utf-8"),
        (b"SKU,UPC\r\n", "has no column Item#"),
        (None, "none called items.csv"),
    ],
)
def test_files_that_cannot_be_read_hold_the_run_until_it_is_approved(shop, content, cause):
    path = shop.out / "gm/items.csv"
    path.write_bytes(content) if content else path.unlink()
    held = shop.night()
    assert cause in held["holds"][0]
    assert "--encoding" not in held["holds"][0]
    assert (approve(shop, held).code, shop.night()["holds"]) == (0, [])


def test_a_comparison_that_fills_the_disk_holds_the_run(shop, monkeypatch):
    as_heilers(shop)
    monkeypatch.setattr(row_diff, "_MOST_HELD", 1000)
    full = Mock(side_effect=OSError(errno.ENOSPC, "No space left on device"))
    monkeypatch.setattr(row_diff, "marshal", Mock(dumps=full))
    assert "too little space" in shop.night()["holds"][0]


def test_a_baseline_whose_files_were_deleted_holds_a_run_that_differs(shop):
    shutil.rmtree(shop.out)
    clear_upcs(shop, count=1)
    assert "cannot be checked against" in shop.night()["holds"][0]


def test_with_an_empty_folder_the_last_accepted_run_is_the_baseline(shop):
    shutil.rmtree(shop.out / "gm")
    clear_upcs(shop)
    assert shop.night()["status"] == "held"
    for _ in range(2):  # the second passes, against the first
        assert shop.cli("generate", "--force", "--out", shop.folder / "scratch").code == 0
    assert shop.night()["status"] == "held"


def test_a_dropped_column_is_a_loss_and_names_the_configuration(shop):
    shop.sql("UPDATE csv_template_config SET column_name = 'Barcode' WHERE column_name = 'UPC'")
    hold = shop.night()["hold_details"][0]
    assert hold["message"].startswith("300 of 300 items lost UPC in items.csv")
    (cause,) = hold["causes"]
    assert (cause["kind"], "Barcode" in cause["text"]) == ("configuration", True)


def test_new_columns_moved_values_and_cells_that_follow_from_others_hold_nothing(shop):
    shop.sql(
        "INSERT INTO csv_template_config (csv_name, column_name, source_type, source_value) VALUES "
        "('items.csv', 'Changed', 'computed', 'changed_at'), "
        "('category.csv', 'Path', 'computed', 'path'), ('media.csv', 'Alt', 'static', '')"
    )
    assert shop.night()["holds"] == []
    shop.sql("UPDATE csv_template_config SET source_value = 'photo' WHERE column_name = 'Alt'")
    groups = json.loads((shop.source / "SHARED/AttributeFile.json").read_bytes())
    (upc,) = [found for found in groups[1]["Attributes"] if found["AttributeId"] == "ItemUPCCode"]
    upc["Name"] = {"stringMap": {"en": "Barcode"}}
    upc["AvailableFieldsets"] = [{"Id": f"ItemFamily{n}"} for n in range(60)]
    shop.write("SHARED/AttributeFile.json", groups)
    nodes = [json.loads(line) for line in (shop.source / TREE).read_bytes().splitlines()]
    nodes[0] |= {"InboundLinks": under(7)}
    shop.write(TREE, *nodes)
    shop.send(day(1), (shop.patch(n, {"ItemNew": 1}) for n in range(300)))
    assert shop.night()["holds"] == []
    page = Path(shop.out, "_runs/gm", shop.manifest()["run_id"], "report.html").read_text()
    assert "<p>ItemNew</p>" in page.partition("published for the first time")[2]


def test_a_row_for_each_language_has_a_field_for_each(shop):
    shop.sql(
        "DELETE FROM csv_template_config WHERE column_name LIKE 'Value_%';"
        "INSERT INTO csv_template_config (csv_name, column_name, source_type, source_value, "
        "transformation) VALUES "
        "('Item_free_attributes.csv', 'Lang', 'computed', 'language', 'upper')"
    )
    shop.set("Item_free_attributes.csv:languages", "en, es")
    assert shop.night("--force")["status"] == "published"

    def english_only(n):
        text = shop.product(n)["Attributes"]["ProductShortDescription"]["en"]
        return shop.patch(n) | {"Attributes": {"ProductShortDescription": {"en": text}}}

    shop.send(day(1), map(english_only, range(20)))
    (hold,) = shop.night()["hold_details"]
    assert (hold["field"], hold["count"]) == ("ProductShortDescription (ES)", 20)
    assert hold["causes"][0]["file"] == day(1)


def test_approve_publishes_exactly_the_run_that_was_reviewed(shop, monkeypatch):
    monkeypatch.setenv("PIMBRIDGE_OPERATOR", "reviewer")
    clear_upcs(shop)
    held = shop.night()
    reviewed = {p.name: p.read_bytes() for p in Path(held["run_folder"]).glob("*.csv")}
    bad = shop.send(day(2), map(shop.deletion, range(150)))
    for _ in range(2):
        assert approve(shop, held, "--json").json["status"] == "published"
    assert shop.feed() | {"findings.csv": reviewed["findings.csv"]} == reviewed
    manifest = shop.manifest()
    assert (manifest["outcome"], manifest["approval"]["by"]) == ("published", "reviewer")
    (event,) = events(shop, "approve")
    assert (event["by"], event["reason"], event["holds"]) == (
        "reviewer",
        "It is right",
        held["holds"],
    )
    assert "reviewer approved it" in Path(held["report"]).read_text()
    assert "held-run" not in shop.problems()
    assert shop.night()["hold_details"][0]["causes"][0]["file"] == bad
    shop.cli("exclude", bad, "--yes")
    assert shop.night()["holds"] == []


def test_approve_refuses_a_run_that_is_out_of_date_edited_or_empty(shop):
    def refusal(summary, *options):
        before, result = shop.blowers_files(), approve(shop, summary, *options)
        assert (result.code, shop.blowers_files()) == (2, before)
        return result.err

    name = clear_upcs(shop)
    held = shop.night()
    assert "Say why" in refusal(held, "--reason", " ")
    assert "was checked against" in refusal(held, "--out", shop.folder / "elsewhere")
    Path(held["run_folder"], "bundles.csv").write_text("Item#\n")
    assert "edited" in refusal(held)
    held = shop.night()
    shop.cli("exclude", name, "--yes")
    assert "exclusions have changed" in refusal(held)
    shop.cli("exclude", name, "--undo", "--yes")
    held = shop.night()
    edit(shop.out / "gm/bundles.csv", lambda rows: rows[:-1])
    assert "folder has changed" in refusal(held)
    shop.send(day(2), map(shop.deletion, range(300)))
    assert "no items" in refusal(shop.night())
    assert "has no run" in refusal({"run_id": "nothing"})


def test_in_shadow_approve_only_sets_the_baseline_while_the_folder_stays_as_it_was(shop):
    as_heilers(shop)
    shop.cli("shadow")
    clear_upcs(shop)
    before = shop.blowers_files()
    assert approve(shop, shop.night(), "--json").json["status"] == "dry_run"
    assert (shop.night()["holds"], shop.blowers_files()) == ([], before)
    edit(shop.out / "gm/bundles.csv", lambda rows: rows[:-1])
    live = shop.cli("live")
    assert "its next run is held" in live.out and "items lost UPC" in live.err
    assert shop.night()["status"] == "held"


def test_a_hold_without_a_baseline_stays_approved_only_for_as_long_as_it_lasts(shop):
    name = shop.send(day(1, is_full=True), [b"<html>"])
    assert approve(shop, shop.night()).code == 0
    assert [shop.night()["holds"], shop.night()["holds"]] == [[], []]
    shop.cli("exclude", name, "--yes")
    shop.night()
    shop.cli("exclude", name, "--undo", "--yes")
    assert shop.night()["status"] == "held"


def test_nothing_lifts_an_undecided_column(shop):
    shop.sql("UPDATE csv_template_config SET source_type = 'undecided' WHERE column_name = 'EAN'")
    held = shop.night("--force")
    assert (held["status"], held["approve_command"]) == ("held", None)
    assert "static" in approve(shop, held).err


def test_a_half_deleted_folder_is_checked_against_the_run_that_wrote_it(shop):
    (shop.out / "gm/media.csv").unlink()
    assert shop.night("--dry-run")["holds"] == []
    name = shop.send(day(1), (shop.patch(n, Resources=[]) for n in range(50)))
    assert shop.night()["hold_details"][0]["causes"][0]["file"] == name


def test_a_file_on_one_side_only_holds_the_first_run_over_heilers_files(shop):
    as_heilers(shop)
    (shop.out / "gm/purpose.csv").rename(shop.out / "gm/Zweck.csv")
    lacking, left = (held := shop.night())["holds"]
    assert "lacks purpose.csv" in lacking and "does not replace Zweck.csv" in left
    assert (approve(shop, held).code, shop.night()["holds"]) == (0, [])


def test_an_emptied_folder_remembers_its_publications(shop):
    for night in range(3):
        shutil.rmtree(shop.out / "gm")
        shop.send(day(night + 1), map(shop.deletion, range(12 * night, 12 * night + 12)))
        shop.night("--dry-run")
        holds = shop.night()["holds"]
    assert "36 fewer items" in holds[0]
    shop.send(day(5), map(shop.line, range(300, 500)))
    assert "The items grow" in shop.night()["holds"][0]


@pytest.mark.parametrize(
    ("column", "chain", "words"),
    [
        ("Sequence", "prefix(zz)", "transformation of Sequence"),
        ("Attribute_Name", "truncate(1)", "transformation of Attribute_Name"),
    ],
)
def test_a_new_transformation_of_a_cell_that_follows_from_others_holds(shop, column, chain, words):
    shop.sql(
        f"UPDATE csv_template_config SET transformation = '{chain}' WHERE column_name = '{column}'"
    )
    (hold,) = shop.night()["hold_details"]
    assert words in hold["message"] and hold["causes"][0]["kind"] == "configuration"


def test_an_emptied_main_image_and_a_new_dialect_hold(shop):
    shop.sql(
        "INSERT INTO csv_template_config (csv_name, column_name, source_type, source_value) "
        "VALUES ('items.csv', 'Image', 'computed', 'main_image')"
    )
    shop.night()
    shop.sql(
        "UPDATE csv_template_config SET transformation = 'locale(es)' WHERE column_name = 'Image'"
    )
    shop.set("items.csv:delimiter", ";")
    holds = " ".join(shop.night()["holds"])
    assert "items lost Image in items.csv" in holds and "delimiter changes from ',' to ';'" in holds


def test_a_rare_loss_is_named_beside_a_common_one_and_diff_knows_inrivers_ids(shop):
    shop.sql(
        "INSERT INTO decorator_data (entity_type, entity_id, decorator_type, decorator_value) "
        "VALUES ('attribute', 'ItemRare', 'legacy_id', '8100')"
    )
    shop.send(day(1), (shop.patch(n, {"ItemRare": 1}) for n in range(12)))
    shop.night()
    shop.send(day(2), (shop.patch(n, {"ItemRare": None, "ItemUPCCode": None}) for n in range(99)))
    assert "12 of 12 items that had 8100 lost it" in " ".join(shop.night()["holds"])
    assert shop.cli("diff", "--field", "ItemRare", "--json").json["fields"][0]["lost"] == 12
    assert [shop.cli("diff", option, "nothing").code for option in ("--field", "--item")] == [2, 2]


def test_force_and_every_change_of_mode_are_events(shop):
    first = shop.manifest()["run_id"]
    clear_upcs(shop)
    forced = shop.night("--force")
    assert [event["run_id"] for event in events(shop, "force")] == [forced["run_id"]]
    shop.cli("republish", first, "--out", shop.out)
    assert [event["republished"] for event in events(shop, "shadow")] == [first]


def test_only_a_publication_clears_a_changed_item_number(shop):
    shop.send(day(1), [shop.patch(1, {"ItemLegacyPIMItemNo": "X"})])
    shop.night()
    shop.night("--dry-run")
    assert "item-number-changed" in shop.problems()
    shop.night()
    assert "item-number-changed" not in shop.problems()


def test_an_untouched_item_is_not_changed_by_another_items_new_attribute(shop):
    shop.send(day(1), [shop.patch(200, {"ItemUndefined": 1})])
    shop.night()
    shop.send(day(2), [shop.patch(1, {"ItemUndefined": 1})])
    assert shop.night()["items"]["changed"] == 1


def test_a_runs_review_and_changes_can_be_read_later(shop):
    clear_upcs(shop)
    run_id = shop.night()["run_id"]
    with database.connect(shop.dsn) as db:
        review = Local(db).run(runs.review, "gm", run_id)
        page = Local(db).run(runs.changes, "gm", run_id, "UPC in items.csv", offset=90, limit=20)
    assert review.can_approve
    assert {(found.field, found.lost) for found in review.fields} == {
        ("UPC in items.csv", 100),
        ("ItemUPCCode", 100),
    }
    assert (page.total, [(c.kind, c.after) for c in page.changes]) == (100, [("lost", "")] * 10)


def test_every_way_of_reading_the_baseline_finds_the_same_changes(shop):
    random = Random(3)
    edits = [ordinary_edit(shop, random, n) for n in random.sample(range(300), 120)]
    shop.send(day(1), [*edits, *map(shop.deletion, range(9)), *map(shop.line, range(300, 309))])

    def changes():
        with database.connect(shop.dsn) as db:
            review = Local(db).run(runs.review, "gm", shop.night("--dry-run")["run_id"])
        return review.items, review.fields, [hold.message for hold in review.holds]

    by_ranges = changes()
    assert by_ranges[0]["changed"] > 100 and by_ranges[2]
    for index in shop.out.glob("_runs/gm/*/index.msgpack"):
        index.unlink()
    assert changes() == by_ranges
    as_heilers(shop)
    assert changes() == by_ranges
