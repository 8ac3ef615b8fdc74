import pytest

from infra.config import ConfigError, parse_config
from tests.infra.synth import CONTEXT
from tests.infra.variants import NIGHT


def gm(**settings):
    return {"units": {"gm": NIGHT | settings}}


def pair(first, second):
    return {"units": {"gm": NIGHT | first, "bk": NIGHT | second}}


def folder(path):
    return {"blower_folder": path}


def test_six_units_are_shipped_and_all_is_off():
    config = parse_config(CONTEXT["pimbridge"])
    assert list(config.targets) == ["bk", "gm", "ec", "cefl", "cema", "cese"]
    aliases = {code: unit.aliases for code, unit in config.units.items() if unit.aliases}
    assert aliases == {"bk": ["BAK"], "gm": ["GEM", "GEMAIRE"], "ec": ["ECM"]}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (None, "Expected `object`"),
        ({"units": {}}, "at least one"),
        (gm(timezone="UTC"), "unknown field `timezone`"),
        (gm() | {"all": NIGHT | {"aliases": []}}, "unknown field `aliases`"),
        (gm() | {"name": "PimBridge"}, "name is 'PimBridge'"),
        *[({"units": {c: NIGHT}}, "a unit code") for c in ("GM", "1a", "a-b", "a" * 21, "gm\n")],
        *[({"units": {c: NIGHT}}, "reserved") for c in ("all", "shared")],
        (pair({"aliases": ["GEM"]}, {"aliases": ["gem"]}), "claimed by both gm and bk"),
        (pair({"aliases": ["BK"]}, {}), "claimed by both gm and bk"),
        (gm(aliases=["Shared"]), "reserved"),
        (gm(aliases=["a/b"]), "a folder name"),
        *[(gm(time=time), "HH:MM") for time in ("3:00", "24:00", "03:60", "03:00:00")],
        *[(gm(time_zone=zone), "IANA") for zone in ("Eastern", "america/new_york", "")],
        (gm(time="02:30"), "daylight saving skips 02:30"),
        (gm(time="01:00", time_zone="Europe/London"), "daylight saving skips 01:00"),
        (gm() | {"all": NIGHT | {"time": "02:00"}}, "all would not run"),
        (gm(blower_function="blower"), "a function's ARN"),
        *[(gm(**folder(f)), "blower_folder of gm") for f in ("", "/a", "a/../b", "a*", "s3:/b/a")],
        (pair(folder("x"), folder("x/")), "Blower folder of gm .* Blower folder of bk"),
        (pair({}, folder("gm/bk")), r"s3://pimbridge-output-<account>-<region>/gm/bk\) overlap"),
        (pair(folder("s3://blower"), folder("s3://blower/bk")), "overlap"),
        (pair({}, folder("s3://acme/out/gm")) | {"output": "s3://acme/out"}, "overlap"),
        (gm() | {"all": NIGHT | folder("gm")}, "Blower folder of all"),
        (gm(**folder("_runs/gm")), "the runs prefix"),
        ({"units": {"staging": NIGHT}}, "the staging prefix"),
        (gm(**folder("s3://acme/in/gm")) | {"landing": "s3://acme/in"}, "the landing prefix"),
        (gm() | {"landing": "s3://acme", "output": "s3://acme/out"}, "the landing prefix"),
        (gm() | {"landing": "acme/in"}, "s3://bucket"),
        (gm() | {"alert_emails": ["a@example.com, b@example.com"]}, "one address"),
        (gm() | {"kms_keys": ["alias/pim"]}, "the key's ARN"),
        (gm() | {"vpc": {"id": "vpc-1", "subnets": {"us-east-1a": "subnet-1"}}}, "two avail"),
    ],
)
def test_a_mistake_is_refused_by_name(settings, message):
    with pytest.raises(ConfigError, match=message):
        parse_config(settings)


@pytest.mark.parametrize(
    "settings",
    [
        pair(folder("feed"), folder("feed2")),
        pair(folder("s3://one/feed"), folder("s3://two/feed")),
        gm(time="02:30", time_zone="America/Phoenix"),
        gm(time="01:30"),
        gm(aliases=["GM"]),
    ],
)
def test_a_near_miss_is_accepted(settings):
    assert list(parse_config(settings).units) == list(settings["units"])
