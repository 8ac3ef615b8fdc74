"""Which items are published, under which product and with which Item#."""

import pytest

from tests.support import item, link, product
from tests.unit.in_memory import Feed

VALUES = {"Attributes": {"ProductId": "P"}}


def legacy(entity_id, number):
    return item(entity_id, ItemLegacyPIMItemNo=number)


def numbers(feed):
    return feed.cells("items.csv", "Item#")


@pytest.mark.parametrize(
    ("given", "published"),
    [
        (product(1, item(11, ItemA=1), **VALUES), ["IR11"]),
        (product(1, item(11, ItemA=1)), []),
        (product(1, item(11, ItemA=1), Attributes={"ProductId": None}), []),
        (product(1, item(11), **VALUES), []),
        (product(1, item(11, ItemA=""), **VALUES), []),
        (product(1, legacy(11, "A")), ["A"]),
        (product(1, legacy(11, "\u200b")), []),
    ],
)
def test_an_item_without_a_number_is_a_fragment_if_it_or_its_product_has_no_value(given, published):
    feed = Feed(given, as_given=True)
    assert (numbers(feed), feed.found("fragment")) == (published, [] if published else ["item 11"])


def test_a_legacy_id_does_not_publish_an_item_that_has_no_values():
    decorators = [("item", "11", "legacy_id", "A"), ("item", "12", "legacy_id", "B")]
    feed = Feed(product(1, item(11), item(12, ItemA=1)), as_given=True, decorators=decorators)
    assert numbers(feed) == ["B"]


def test_no_link_names_a_fragment():
    linking = legacy(11, "A") | {"OutboundLinks": [link("Any", "Item", 21)]}
    feed = Feed(product(1, linking), product(2, item(21)), as_given=True)
    assert (feed.items["11"].links, feed.found("link_target_not_live")) == ([], ["item 11"])


@pytest.mark.parametrize(("owner", "products"), [("1", ["1"]), ("2", ["2"]), ("3", [])])
def test_an_item_is_live_only_under_the_product_that_named_it_last(owner, products):
    feed = Feed(product(1, item(11)), product(2, item(11)), owners={"11": owner})
    assert [one.product_id for one in feed.items.values()] == products
    assert feed.found("item_under_two_products") == ["item 11"]


@pytest.mark.parametrize(
    ("since", "published"),
    [({"9": "b", "10": "a"}, ["IR9", "A"]), ({"9": "a", "10": "a"}, ["A", "IR10"])],
)
def test_the_longest_holder_keeps_a_number_and_the_lowest_id_breaks_a_tie(since, published):
    assert numbers(Feed(product(1, legacy(9, "A"), legacy(10, "A")), since=since)) == published


@pytest.mark.parametrize("written", ["A1", " A1\n", "\u200bA1", "A1\ufeff \u2060", "\xa0A1\u202e"])
def test_a_number_is_trimmed_of_all_that_is_invisible(written):
    assert numbers(Feed(product(1, legacy(1, written)))) == ["A1"]


@pytest.mark.parametrize("other", ["a1", "A\u200b1"])
def test_numbers_that_differ_only_in_case_or_invisibly_are_a_finding(other):
    feed = Feed(product(1, legacy(1, "A1"), legacy(2, other)))
    assert (numbers(feed), feed.found("similar_ids")) == (["A1", other], ["item 2"])


def test_numbers_that_the_encoding_runs_together_are_kept_apart():
    feed = Feed(product(1, legacy(1, "AΩ"), legacy(2, "AΨ")), settings={"encoding": "cp1252"})
    assert (numbers(feed), feed.found("shared_id")) == (["AΩ", "IR2"], ["item 2"])
