from tests.support import ATTRIBUTE_FILE, TREE, attribute, attribute_file, delta, node, product

OWN = "GEM/AttributeFile.json"


def nodes(work):
    return sorted(work.live("channel_nodes"))


def definitions(*names):
    return attribute_file(*map(attribute, names))


def test_a_listing_replaces_its_records_and_deletes_what_it_lacks(work):
    work.deliver(TREE, node(1, Attributes={"A": 1}), node(2))
    work.deliver(TREE, node(1))
    assert work.sql("SELECT data, deleted FROM channel_nodes ORDER BY id") == [
        (node(1), False),
        (node(2), True),
    ]
    assert work.last_event()["metadata"]["others_deleted"] == 1


def test_a_listing_deletes_only_what_it_carried_last(work):
    other = TREE.replace("001", "002")
    work.deliver(TREE, node(1), node(2), node(3))
    work.deliver(other, node(2), node(4))
    work.deliver(TREE, node(1))
    assert nodes(work) == ["1", "2", "4"]


def test_stamped_deliveries_are_one_listing_across_date_folders(work):
    work.deliver("GEM/CHANNEL/2026/05/ChannelStructure_20260501000000_001.jsonl", node(1))
    work.deliver("GEM/CHANNEL/2026/04/ChannelStructure_20260401000000_001.jsonl", node(1), node(2))
    assert nodes(work) == ["1"]


def test_a_damaged_or_empty_listing_deletes_nothing(work):
    work.deliver(TREE, node(1), node(2))
    assert work.deliver(TREE, node(3), b'{"EntityId": 1').code == 0
    assert "listing is empty" in work.deliver(TREE).err
    assert nodes(work) == ["1", "2", "3"]
    assert work.deliver(TREE, node(1)).code == 0
    assert nodes(work) == ["1"]
    assert not work.problems().keys() & {"file-error", "quarantine"}


def test_an_attribute_files_entities_are_its_attributes_and_structures(work):
    structures = {"StructureEntities": [{"Id": "Fans"}]}
    work.write(delta(1), product(1))
    work.deliver(ATTRIBUTE_FILE, [*definitions("ItemA", "ItemB"), structures])
    assert work.live("attribute_file").keys() == {"ItemA", "ItemB", "Structure:Fans"}
    work.deliver(ATTRIBUTE_FILE, definitions("ItemA"))
    assert work.live("attribute_file").keys() == {"ItemA"}


def test_a_units_own_attribute_file_displaces_the_shared_one_once_it_is_complete(work):
    work.write(delta(1, "BAK"), product(1))
    work.write(ATTRIBUTE_FILE, definitions("ItemShared"))
    work.deliver(OWN, [*definitions("ItemOwn"), "bad"])
    assert work.live("attribute_file").keys() == {"ItemShared", "ItemOwn"}
    work.deliver(OWN, definitions("ItemOwn"))
    work.deliver(ATTRIBUTE_FILE, definitions("ItemNew"))
    assert work.live("attribute_file").keys() == {"ItemOwn"}
    assert work.live("attribute_file", "bk").keys() == {"ItemNew"}
    work.cli("exclude", OWN, "--version", 2, "--bu", "gm", "--yes")
    assert work.live("attribute_file").keys() == {"ItemNew", "ItemOwn"}
