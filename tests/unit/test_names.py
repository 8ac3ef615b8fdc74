from datetime import datetime

import pytest

from pimbridge import units
from pimbridge.inriver import names

NOON = datetime(2026, 4, 13, 12, 11, 43)


@pytest.mark.parametrize(
    ("name", "stamp"),
    [
        ("ecommerce_629037_20260413121143_001.jsonl", NOON),
        ("ecommerce_20260413121143450_001.jsonl", NOON.replace(microsecond=450_000)),
        ("Product_19456_20260413121143.json", NOON),
        ("Product_2026-04-13T12:11:43Z.json", NOON),
        ("Product_2026-04-13_12-11-43.json.gz", NOON),
        ("Product_20260413_121143_001.jsonl", NOON),
        ("Product_2026-04-13 12.11.43.450.jsonl", NOON.replace(microsecond=450_000)),
        ("since_20260101000000_until_20260413121143.jsonl", NOON),
        ("ecommerce_20260413121143_99999999999999.jsonl", NOON),
        ("ecommerce_20261313121143.jsonl", None),
        ("ecommerce_202604131211431.jsonl", None),
        ("ecommerce_20260413.jsonl", None),
        ("ChannelStructure_full_20260413_001.jsonl", None),
        ("ecommerce_full_20260413_001.jsonl", datetime(2026, 4, 13)),
        ("ecommerce_full_2026-04-13_0001.jsonl", datetime(2026, 4, 13)),
        ("ecommerce_full_202604131211_001.jsonl", NOON.replace(second=0)),
        ("ecommerce_20250101_full_20260413121143_001.jsonl", NOON),
        ("ecommerce_62901012_full_001.jsonl", None),
    ],
)
def test_the_stamp_is_the_last_real_date_and_time_in_the_name(name, stamp):
    assert names.parse(f"GEM/20200101000000/{name}").name_stamp == stamp


@pytest.mark.parametrize(
    ("key", "kind", "table"),
    [
        ("GEM/PRODUCT/2026/04/ecommerce_1_full_20260401020000_001.jsonl", "snapshot", "products"),
        ("GEM/product/x.ndjson", "delta", "products"),
        ("GEM/Product_19456_20260217073600.json", "delta", "products"),
        ("GEM/CHANNEL/ChannelStructure_001.jsonl", "listing", "channel_nodes"),
        ("GEM/CHANNEL/nodes.jsonl", "delta", "channel_nodes"),
        ("SHARED/attributefile.json", "listing", "attribute_file"),
        ("GEM/changes.jsonl", "delta", None),
    ],
)
def test_the_path_gives_the_kind_of_file_and_of_record(key, kind, table):
    assert names.parse(key)[:2] == (kind, table)


def test_a_listing_is_its_key_less_stamp_and_date_folders():
    keys = [
        "GEM/CHANNEL/ChannelStructure_001.jsonl",
        "GEM/CHANNEL/ChannelStructure_20260413121143_001.jsonl",
        "GEM/CHANNEL/2026/05/ChannelStructure_20260501000000_001.jsonl",
    ]
    assert {names.parse(key).listing for key in keys} == {"/channel/channelstructure_001"}


def test_numbers_in_names_compare_as_numbers():
    ordered = ["GEM/a_2.jsonl", "GEM/a_009.jsonl", "GEM/a_10.jsonl", "GEM/a_100.jsonl"]
    sort_names = [names.parse(key).sort_name for key in ordered]
    assert sort_names == sorted(set(sort_names))


def test_only_json_in_a_units_folder_is_an_export_file():
    wanted = ["GEM/a.jsonl", "GEM/a.NDJSON", "GEM/a.json.gz"]
    others = ["a.jsonl", "GEM/a.csv", "GEM/a.jsonl.tmp", "GEM/a.gz", "GEM/._a.jsonl", ".git/a.json"]
    assert list(filter(names.is_export_file, wanted + others)) == wanted


def test_a_folder_names_its_unit_by_code_or_alias_in_any_case():
    folders = {"BAK": "bk", "gem": "gm", "Gemaire": "gm", "ECM": "ec", "CEFL": "cefl", "A-1": "a_1"}
    assert {name: units.code_for(name, units.configured()) for name in folders} == folders
