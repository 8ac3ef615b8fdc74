from tests.support import TREE, deletion, item, link, node, product, under


def naming(kind, *targets):
    return [link("Any", kind, target) for target in targets]


def tree(work, *nodes):
    work.write(TREE, *nodes)
    work.publish(product(1, item(11)))
    return work.cells("category.csv", "Structure_ID", "Parent_Structure_ID")


def test_a_nodes_parents_are_those_it_names_else_those_that_name_it(work):
    channel = [{"SourceEntityTypeId": "Channel", "SourceEntityId": 2}]
    assert tree(
        work,
        node(1, Attributes={"ChannelNodeID": "top"}, OutboundLinks=naming("ChannelNode", 3, 4)),
        node(2),
        node(3, 2),
        node(4, InboundLinks=channel),
        node(5, 1, 2, 1),
    ) == [("top", ""), ("2", ""), ("3", "2"), ("4", "top"), ("5", "2"), ("5", "top")]
    assert work.findings() == [("category_contradiction", "category 3")]


def test_a_missing_parent_is_left_out_and_a_cycle_is_cut_at_its_lowest_id(work):
    nodes = [node(10, 9), node(9, 11), node(11, 10), node(12, 12), node(13, 7), node(7)]
    rows = tree(work, *nodes, deletion(7, "ChannelNode"))
    assert rows == [("9", ""), ("10", "9"), ("11", "10"), ("12", ""), ("13", "")]
    assert work.finding_counts() == {"category_cycle": 2, "missing_category": 1}


def test_nodes_that_share_an_id_are_kept_apart(work):
    shared = {"ChannelNodeID": "x"}
    assert tree(work, node(1, Attributes=shared), node(2, 1, Attributes=shared)) == [
        ("x", ""),
        ("2", "x"),
    ]
    assert work.findings() == [("shared_id", "category 2")]


def test_the_nodes_decide_only_for_a_product_that_never_had_inbound_links(work):
    work.write(TREE, node(9, OutboundLinks=naming("Product", 1, 2, 3)), node(10), node(8))
    work.publish(
        product(1, item(11)),
        product(2, item(21), InboundLinks=[]),
        product(3, item(31), InboundLinks=under(8, 404, "10")),
    )
    assert work.cells("itemdataflex.csv", "Structure_IDs") == ["9", "", "10|8"]
    assert work.findings() == [
        ("missing_category", "product 3"),
        ("category_contradiction", "product 2"),
        ("category_contradiction", "product 3"),
    ]


def test_a_nodes_name_has_its_locales_and_the_units_own_flag_comes_first(work):
    shared = {"ChannelNodeActiveInEcommerce": True, "ChannelNodeActiveinEcommerceBK": False}
    own = {"ChannelNodeActiveinEcommerceGM": False, "ChannelNodeName": {"es": "a", "de": "b"}}
    tree(work, node(1, Attributes=shared), node(2, Attributes=shared | own))
    assert work.cells("category.csv", "Active", "Structure_Name_es") == [
        ("true", ""),
        ("false", "a"),
    ]
    assert work.findings() == [("locale_without_column", "category 2")]


def test_the_node_that_has_had_an_id_for_longest_keeps_it(work):
    shared = {"ChannelNodeID": "x"}
    tree(work, node(1), node(2, Attributes=shared))
    rows = tree(work, node(1, Attributes=shared), node(2, 1, Attributes=shared))
    assert rows == [("1", ""), ("x", "1")]


def test_a_new_node_does_not_take_an_established_id_by_its_entity_id(work):
    nodes = [
        node(501, Attributes={"ChannelNodeID": 700}),
        node(502, Attributes={"ChannelNodeID": 501}),
    ]
    tree(work, *nodes)
    assert tree(work, *nodes, node(700)) == [("700", ""), ("501", ""), ("IR700", "")]
