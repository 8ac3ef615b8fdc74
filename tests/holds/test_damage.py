"""What must be held, and what must not, under default settings."""

import json
import shlex
from random import Random

import pytest

from tests.holds import damage
from tests.holds.shop import day, ordinary_edit
from tests.support import ATTRIBUTE_FILE, TREE


@pytest.mark.parametrize("harm", damage.ALL, ids=lambda harm: harm.__name__)
def test_damage_is_held_and_traced(thousand, harm):
    shop = thousand.copy()
    damage.check(shop, *harm(shop), shop.night)


def test_a_first_snapshot_that_is_cut_off_is_held(work, thousand):
    for name in (ATTRIBUTE_FILE, TREE):
        work.write(name, (thousand.source / name).read_bytes())
    work.write(damage.SNAPSHOT, *map(thousand.line, range(20)), thousand.line(20)[:900])
    result = work.run()
    assert (result.code, "is cut off" in result.err, work.feed()) == (1, True, {})


def test_sixty_ordinary_nights_are_published(thousand):
    shop, random = thousand.copy(), Random(1)
    shop.out = shop.folder / "out"
    live, added = list(range(shop.size)), iter(range(shop.size, 10**6))
    nodes = [json.loads(line) for line in (shop.source / TREE).read_bytes().splitlines()]
    for night in range(1, 61):
        random.shuffle(live)
        gone, new = [live.pop() for _ in range(3)], [next(added) for _ in range(5)]
        records = [ordinary_edit(shop, random, n) for n in live[:20]]
        if night % 20 == 5:  # one supplier's prices
            records += (shop.patch(n, {"ItemItemQuantity": 100 + night}) for n in live[20:170])
        if night == 30:
            records += (shop.patch(n, {"ItemWarranty": "5 years"}) for n in live)
        if night % 15 == 0:  # a category with many below it is renamed, and another is moved
            nodes[0]["Attributes"]["ChannelNodeName"] = {"en": f"Renamed {night}"}
            nodes[8]["InboundLinks"][0]["SourceEntityId"] = 2 + night // 15
            shop.write(TREE, *nodes)
        shop.send(day(night), [*records, *map(shop.deletion, gone), *map(shop.line, new)])
        live += new
        summary = shop.night()
        assert (summary["status"], summary["holds"]) == ("published", []), night
        shop.sql("UPDATE runs SET published_at = published_at - interval '1 day'")


# Fields that every item has: inRiver's name, and the name of the field in the feed.
COMMON = {
    "ItemUPCCode": "UPC in items.csv",
    "ItemManufacturer": "ItemManufacturer",
    "ItemWatscoItemNo": "Company_Item# in itemdataflex.csv",
    "ItemSupplierLongDescriptionEN": "Long_Description in items.csv",
}


def broken_rules(shop):
    return {(hold["rule"], hold["field"]) for hold in shop.night("--dry-run")["hold_details"]}


def assert_limit(shop, records, most, rule, field):
    """The first `most` records pass, and one more is held."""
    shop.send(day(1), records[:most])
    assert broken_rules(shop) == set()
    shop.send(day(2), records[most : most + 1])
    broken = broken_rules(shop)
    assert (rule, field) in broken and {name for name, _ in broken} == {rule}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    ("rule", "most", "values"),
    [
        ("hold_field_lost_percent", 50, [None, "", [], {"en": ""}]),
        ("hold_field_changed_percent", 200, [0, "n/a", "1.23E+11", "?" * 300]),
    ],
)
def test_a_random_field_is_held_just_above_its_limit(thousand, seed, rule, most, values):
    shop, random = thousand.copy(), Random(f"{rule}{seed}")
    name, value = random.choice(sorted(COMMON)), random.choice(values)
    records = [shop.patch(n, {name: value}) for n in random.sample(range(1000), most + 1)]
    assert_limit(shop, records, most, rule, COMMON[name])


@pytest.mark.parametrize("seed", range(2))
def test_a_rare_field_is_held_just_above_half_of_the_items_that_had_it(thousand, seed):
    shop, holders = thousand.copy(), {}
    for n in range(1000):
        for name, value in shop.product(n)["Items"][0]["Attributes"].items():
            holders.setdefault(name, []).extend([n] if isinstance(value, str) else [])
    name = Random(seed).choice([name for name in sorted(holders) if 24 <= len(holders[name]) <= 90])
    records = [shop.patch(n, {name: None}) for n in holders[name]]
    assert_limit(shop, records, len(records) // 2, "hold_rare_field_lost_percent", name)


def test_scattered_changes_are_held_just_above_30_percent_of_the_items(thousand):
    shop, random = thousand.copy(), Random(1)
    chosen = random.sample(range(1000), 301)
    records = [shop.patch(n, {random.choice(sorted(COMMON)): "x"}) for n in chosen]
    assert_limit(shop, records, 300, "hold_items_changed_percent", None)


def test_growth_is_held_just_above_half(shop):
    records = list(map(shop.line, range(300, 451)))
    assert_limit(shop, records, 150, "hold_items_grown_percent", "items.csv")


def test_changed_item_numbers_are_held_above_ten(shop):
    records = [shop.patch(n, {"ItemLegacyPIMItemNo": f"X{n}"}) for n in range(11)]
    assert_limit(shop, records, 10, "hold_item_numbers_changed", None)


def test_a_column_of_the_tree_is_held_just_above_a_tenth(shop):
    nodes = [json.loads(line) for line in (shop.source / TREE).read_bytes().splitlines()]
    for count, expected in ((40, set()), (41, {"Active in category.csv"})):
        for node in nodes[:count]:
            node["Attributes"]["ChannelNodeActiveInEcommerce"] = False
        shop.send(TREE, nodes)
        assert {field for _, field in broken_rules(shop)} == expected


def test_a_snapshot_sent_again_is_held_just_above_a_tenth_fewer(shop):
    name = shop.send(day(1, is_full=True), map(shop.line, range(300)))
    assert shop.night()["status"] == "published"
    for count, expected in ((270, set()), (269, {("hold_snapshot_shrunk_percent", None)})):
        shop.send(name, map(shop.line, range(count)))
        assert broken_rules(shop) == expected


def test_a_field_that_drains_away_is_held_until_that_is_approved_or_old(shop):
    def lose(night, start, end):
        shop.send(day(night), (shop.patch(n, {"ItemUPCCode": None}) for n in range(start, end)))
        return shop.night()

    assert [lose(1, 0, 15)["holds"], lose(2, 15, 30)["holds"]] == [[], []]
    held = lose(3, 30, 31)
    assert "31 fewer items with UPC in items.csv than on" in " ".join(held["holds"])
    assert shop.cli("approve", held["run_id"], "--reason", "They had none").code == 0
    assert [lose(4, 31, 46)["holds"], lose(5, 46, 61)["holds"]] == [[], []]
    assert lose(6, 61, 62)["status"] == "held"
    shop.sql("UPDATE runs SET published_at = published_at - interval '15 days'")
    assert shop.night()["status"] == "published"


def test_a_wrong_delta_among_fifty_is_named_and_its_command_lifts_the_hold(thousand):
    shop, random = thousand.copy(), Random(2)
    shop.out = shop.folder / "out"
    shop.night()
    for number in range(1, 52):
        if number == 17:
            records = [shop.patch(n, {"ItemUPCCode": None}) for n in range(0, 1000, 4)]
        elif number == 40:  # touches the same items, harmlessly
            records = [shop.patch(n, {"ItemWarranty": "5 years"}) for n in range(1000)]
        else:
            records = [
                shop.patch(n, {"ItemUPCCode": str(n)}) for n in random.sample(range(1000), 3)
            ]
        shop.write(day(number), *records)
    result = shop.run()
    assert result.code == 1
    assert "' is now ''" in result.err
    (line,) = [line for line in result.err.splitlines() if "pimbridge exclude" in line]
    assert day(17) in line and line in shop.problems()["held-run"]["message"]
    assert shop.cli(*shlex.split(line.partition("pimbridge ")[2]), "--yes").code == 0
    assert shop.night()["status"] == "published"
