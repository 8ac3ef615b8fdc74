import pytest

from tests.support import (
    ATTRIBUTE_FILE,
    SAMPLE,
    TREE,
    deletion,
    delta,
    item,
    node,
    product,
    resource,
    snapshot,
    under,
    whole,
)


def catalog(work, size):
    """As many categories as products, each of which has one item and one picture."""
    work.write(TREE, *map(node, range(size)))
    members = {"InboundLinks": under(0), "Resources": [resource("a")]}
    work.publish(*(product(n, item(n), **members) for n in range(size)))


def lose_items(work, count):
    work.write(delta(2), *map(deletion, range(count)))


def lose_category_ids(work, count):
    ids = ({"ChannelNodeID": f"new{n}" if n < count else None} for n in range(400))
    work.write(TREE, *(node(n, Attributes=fields) for n, fields in enumerate(ids)))


def lose_placings(work, count):
    work.write(delta(2), *(product(n, InboundLinks=[]) for n in range(count)))


def lose_rows(work, count):
    work.write(delta(2), *(product(n, Resources=[]) for n in range(count)))


def assert_held(work, reason):
    before = work.feed()
    result = work.run()
    assert (result.code, work.feed()) == (1, before)
    assert reason in result.err
    assert reason in work.problems()["held-run"]["message"]


@pytest.mark.parametrize(
    ("lose", "most", "setting", "what"),
    [
        (lose_items, 20, "hold_items_gone_percent", "Item#s are gone"),
        (lose_category_ids, 40, "hold_categories_gone_percent", "category ids are gone"),
        (lose_placings, 20, "hold_items_uncategorised_percent", "items lost all their categories"),
        (lose_rows, 80, "hold_rows_lost_percent", "rows of media.csv are gone"),
    ],
)
def test_a_loss_holds_the_run_only_over_its_limit(work, lose, most, setting, what):
    catalog(work, 400)
    for other in (
        "hold_field_lost_percent",
        "hold_field_changed_percent",
        "hold_below_best_percent",
    ):
        work.set(other, 100)
    work.set("hold_items_changed_percent", 100)
    lose(work, most)
    work.load()
    assert work.generate("--dry-run").code == 0
    lose(work, most + 1)
    assert_held(work, f"{most + 1} of 400 {what}")
    work.set(setting, 25)
    assert work.run().code == 0


def test_a_limit_applies_only_when_over_ten_rows_are_concerned(work):
    catalog(work, 20)
    lose_items(work, 10)
    work.load()
    assert work.generate("--dry-run").code == 0
    lose_items(work, 11)
    assert_held(work, "11 of 20 Item#s are gone")
    work.set("hold_above_rows", 11)
    assert work.run().code == 0


def test_a_run_stays_held_until_it_is_forced(work):
    catalog(work, 20)
    lose_items(work, 15)
    for _ in range(2):
        assert_held(work, "Item#s are gone")
    result = work.run("--force")
    assert (result.code, "forced, though" in result.err) == (0, True)
    assert (len(work.rows("items.csv")), work.run().code) == (5, 0)


@pytest.mark.parametrize(
    ("sources", "reason"),
    [
        ("'item_number', 'target_number'", "20 of 20 Item#s are gone"),
        ("'category_id', 'parent_id', 'category_ids'", "20 of 20 category ids are gone"),
    ],
)
def test_a_transformation_that_changes_published_ids_holds_the_run(work, sources, reason):
    catalog(work, 20)
    work.sql(
        "UPDATE csv_template_config SET transformation = 'prefix(x)' "
        f"WHERE source_value IN ({sources})"
    )
    assert_held(work, reason)


def test_even_force_publishes_no_feed_without_items(work):
    catalog(work, 2)
    lose_items(work, 2)
    assert_held(work, "There are no items")
    assert (work.run("--force").code, len(work.rows("items.csv"))) == (1, 2)


@pytest.mark.parametrize(
    ("only", "reason"), [(TREE, "no AttributeFile"), (ATTRIBUTE_FILE, "no categories")]
)
def test_a_feed_without_definitions_or_categories_is_held(work, only, reason):
    work.write(only, (SAMPLE / only).read_bytes())
    work.write(delta(1), whole(product(1, item(11))))
    assert_held(work, reason)
    assert (work.run("--force").code, len(work.feed())) == (0, 12)


def test_a_partly_loaded_snapshot_holds_the_run_until_it_is_whole(work):
    catalog(work, 2)
    for part in (1, 3):
        work.write(snapshot(2, part), whole(product(part, item(part))))
    assert_held(work, "part 2 has not arrived")
    work.write(snapshot(2, 2), b"junk")
    assert_held(work, f"{snapshot(2, 2)} failed")
    work.write(snapshot(2, 2), whole(product(2, item(2))))
    assert work.run().code == 0


def test_an_unfinished_replay_holds_the_run(work):
    catalog(work, 2)
    work.sql("UPDATE file_processing_events SET replay_date = NOW() WHERE id >= 1")
    result = work.generate()
    assert (result.code, "A replay is unfinished" in result.err) == (1, True)
    assert work.run().code == 0


def test_any_other_file_that_is_not_loaded_only_alerts(work):
    catalog(work, 2)
    work.deliver(delta(2), b"junk")
    assert work.generate().code == 0
    assert work.manifest()["files_not_loaded"] == [delta(2)]
    assert delta(2) in work.problems()["run-without-files"]["message"]
