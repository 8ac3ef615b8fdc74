"""Links, media and categories."""

import random

import pytest

from pimbridge.model import links
from tests.support import item, link, node, product, resource, under
from tests.unit.in_memory import Feed, column


def linking(entity_id, *given):
    return item(entity_id) | {"OutboundLinks": list(given)}


def targets(feed, item_id="11"):
    return [one.target_id for one in feed.items[item_id].links]


def test_index_orders_links_and_those_without_one_come_last():
    indexes = {21: {}, 22: {"Index": "10"}, 23: {"Index": 9}, 24: {"Index": None}}
    given = [link("Any", "Item", target) | index for target, index in indexes.items()]
    feed = Feed(product(1, linking(11, *given)), product(2, *map(item, indexes)))
    assert targets(feed) == ["23", "22", "21", "24"]


@pytest.mark.parametrize("flag", [False, "false", "False", 0])
def test_an_inactive_link_gives_no_reference_category_or_parent(flag):
    off = {"IsActive": flag}
    own = linking(11, link("Any", "Item", 12) | off)
    feed = Feed(
        product(1, own, item(12), InboundLinks=[under(1)[0] | off]),
        nodes=[node(1), node(2, InboundLinks=[under(1)[0] | off])],
    )
    assert (targets(feed), feed.items["11"].categories) == ([], [])
    assert feed.cells("category.csv", "Parent_Structure_ID") == ["", ""]


@pytest.mark.parametrize(("kind", "target"), [("Item", 12), (None, 12), ("Product", 1)])
def test_a_products_link_to_itself_or_its_own_item_is_no_reference(kind, target):
    feed = Feed(product(1, item(11), item(12), OutboundLinks=[link("Whatever", kind, target)]))
    assert (targets(feed), feed.found("link_target_not_live")) == ([], [])


def test_an_items_own_link_to_its_sibling_is_a_reference():
    assert targets(Feed(product(1, linking(11, link("Any", "Item", 12)), item(12)))) == ["12"]


@pytest.mark.parametrize("shape", ["one link", "a link on each item", "a link to each item"])
def test_links_past_the_limit_are_left_out_with_a_finding(monkeypatch, shape):
    monkeypatch.setattr(links, "MAX_LINK_ROWS", 50)
    to_product, others = link("Any", "Product", 2), range(200, 210)
    own = [to_product] if shape == "a link on each item" else []
    shared = {
        "one link": [to_product],
        "a link to each item": [link("Any", "Item", n) for n in others],
    }
    feed = Feed(
        product(
            1, *(linking(n, *own) for n in range(100, 110)), OutboundLinks=shared.get(shape, [])
        ),
        product(2, *map(item, others)),
    )
    assert len(feed.cells("references.csv", "Item#")) == (0 if shape == "one link" else 50)
    assert feed.found("too_many_links")


def test_a_file_that_comes_again_is_a_finding_only_if_it_says_something_else():
    own = [resource("a", ResourceResourceType="normal"), resource("b", ResourceTitle="B")]
    shared = [resource("a", ResourceResourceType="thumbnail"), resource("b")]
    feed = Feed(product(1, item(11) | {"Resources": own}, Resources=shared))
    assert feed.cells("media.csv", "File_Name", "Image_Type") == [("a", "normal"), ("b", "")]
    assert feed.found("repeated_file") == ["item 11"]


@pytest.mark.parametrize(
    ("types", "image"), [("", "a.JPG"), ("large, normal", "b.png"), ("x", "a.JPG")]
)
def test_the_main_image_is_the_first_of_the_preferred_type(types, image):
    files = [("s.pdf", "normal"), ("a.JPG", "thumbnail"), ("b.png", "normal")]
    feed = Feed(
        product(1, item(11), Resources=[resource(n, ResourceResourceType=t) for n, t in files]),
        product(2, item(21)),
        columns=[column("items.csv", "Image", "computed", "main_image")],
        settings={"main_image_types": types},
    )
    assert feed.cells("items.csv", "Image") == [image, ""]


def test_an_items_categories_count_beside_its_products():
    items = [item(11) | {"InboundLinks": under(3, 1)}, item(12), item(13)]
    nodes = [node(1), node(2), node(3), node(4, OutboundLinks=[link("Any", "Item", 13)])]
    feed = Feed(product(1, *items, InboundLinks=under(1, 2)), nodes=nodes)
    assert feed.cells("itemdataflex.csv", "Structure_IDs") == ["1|2|3", "1|2", "1|2|4"]


def test_links_that_a_node_and_a_product_disagree_on_are_findings():
    nodes = [node(1, OutboundLinks=[link("Any", "Product", 1)]), node(2)]
    feed = Feed(
        product(1, item(11), InboundLinks=under(2)),
        product(2, item(21), InboundLinks=under(1)),
        product(3, item(31), InboundLinks=under(2)),
        nodes=nodes,
    )
    assert feed.cells("itemdataflex.csv", "Structure_IDs") == ["2", "1", "2"]
    assert feed.found("category_contradiction") == ["product 1", "product 2"]


def test_a_category_has_a_level_and_a_path_under_each_parent():
    def named(entity_id, name, *parents):
        return node(
            entity_id, *parents, Attributes={"ChannelNodeName": {"en": name, "es": name * 2}}
        )

    added = [
        ("Level", "level", None),
        ("Path", "path", 'locale(es) | join(" > ")'),
        ("Ids", "id_path", None),
    ]
    feed = Feed(
        nodes=[named(1, "a"), named(2, "b", 1), named(3, "c", 1, 2)],
        columns=[column("category.csv", name, "computed", *source) for name, *source in added],
    )
    assert feed.cells("category.csv", "Level", "Path", "Ids") == [
        ("1", "aa", "1"),
        ("2", "aa > bb", "1|2"),
        ("2", "aa > cc", "1|3"),
        ("3", "aa > bb > cc", "1|2|3"),
    ]


@pytest.mark.parametrize("step", [1, -1])
def test_a_ring_of_twenty_thousand_categories_is_cut_once(step):
    feed = Feed(nodes=[node(n, (n + step) % 20_000) for n in range(20_000)])
    assert feed.found("category_cycle") == ["category 0"]
    assert max(category.level for category in feed.tree.in_order) == 20_000


@pytest.mark.parametrize("seed", range(20))
def test_any_links_between_nodes_give_a_tree_that_loses_only_cut_links(seed):
    rng = random.Random(seed)
    parents = {n: rng.sample(range(8), rng.randint(0, 2)) for n in range(8)}
    nodes = [node(n, *above) for n, above in parents.items()]
    feed = Feed(nodes=nodes)
    kept = [
        row for row in feed.cells("category.csv", "Structure_ID", "Parent_Structure_ID") if row[1]
    ]
    assert len(kept) + len(feed.found("category_cycle")) == sum(map(len, parents.values()))
    assert all(len(category.path()) == category.level for category in feed.tree.in_order)
    assert Feed(nodes=nodes[::-1]).columns == feed.columns


def test_a_deleted_link_or_resource_gives_no_row():
    gone = {"Deleted": True}
    own = linking(11, link("Any", "Item", 12) | gone) | {"Resources": [resource("a") | gone]}
    feed = Feed(product(1, own, item(12)))
    assert (targets(feed), feed.items["11"].media, feed.found("unpublished_member")) == ([], [], [])
