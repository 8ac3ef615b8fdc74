"""The `pimbridge` key of cdk.json: its shape, and the mistakes that are refused."""

import re
from datetime import UTC, date, datetime, time, timedelta
from itertools import combinations
from zoneinfo import ZoneInfo, available_timezones

import msgspec

from infra.folders import Folder
from pimbridge import units
from pimbridge.aws.admin_api import STAGING
from pimbridge.runs.publish import RUNS
from pimbridge.units import Unit as DeployedUnit


class ConfigError(Exception):
    """A mistake in cdk.json."""


class Target(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    """Whatever gets a nightly run: a unit, or `all`."""

    time: str
    time_zone: str
    blower_folder: str | None = None
    blower_function: str | None = None


class Unit(Target):
    aliases: list[str] = []


class ExistingVpc(msgspec.Struct, forbid_unknown_fields=True):
    id: str
    subnets: dict[str, str]  # by availability zone


class Config(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    name: str = "pimbridge"
    units: dict[str, Unit]
    all: Target | None = None
    alert_emails: list[str] = []
    landing: str | None = None
    output: str | None = None
    kms_keys: list[str] = []
    vpc: ExistingVpc | None = None
    tunnel: bool = False
    warehouse: bool = False

    @property
    def targets(self) -> dict[str, Target]:
        return {**self.units, **({units.ALL: self.all} if self.all else {})}

    @property
    def landing_folder(self) -> Folder:
        return Folder.parse(self.landing) if self.landing else Folder.own(self.name, "landing")

    @property
    def output_folder(self) -> Folder:
        return Folder.parse(self.output) if self.output else Folder.own(self.name, "output")

    @property
    def runs_folder(self) -> Folder:
        return self.output_folder / RUNS

    @property
    def staging_folder(self) -> Folder:
        return self.output_folder / STAGING

    def blower_folder(self, code: str) -> Folder:
        setting = self.targets[code].blower_folder
        return Folder.parse(units.blower_folder(self.output_folder.uri, code, setting))

    @property
    def deployed_units(self) -> dict[str, DeployedUnit]:
        """The units, and the target all, as the functions read them."""
        return {
            code: DeployedUnit(
                aliases=tuple(target.aliases) if isinstance(target, Unit) else (),
                blower_folder=target.blower_folder and target.blower_folder.rstrip("/"),
                blower_function=target.blower_function,
            )
            for code, target in self.targets.items()
        }


def parse_config(raw: object) -> Config:
    try:
        config = msgspec.convert(raw, Config)
    except msgspec.ValidationError as error:
        raise ConfigError(str(error)) from None
    _check_settings(config)
    _check_units(config)
    for code, target in config.targets.items():
        _check_schedule(code, target)
        _check_blower(code, target)
    _check_folders(config)
    return config


# No wildcard or policy variable, since a path ends up in IAM policies; no empty, . or .. part.
_PART = r"(?!\.\.?(/|$))[^/*?$:\\\x00-\x1f]+"
_PATH = rf"{_PART}(/{_PART})*/?"
_URI = rf"s3://[a-z0-9][a-z0-9.-]{{1,61}}[a-z0-9](/({_PATH})?)?"
_ARN = r"arn:aws[a-z-]*:{}:[a-z0-9-]+:\d{{12}}:{}"


def _expect(what: str, value: str | None, pattern: str, expected: str) -> None:
    if value is not None and not re.fullmatch(pattern, value, re.ASCII):
        raise ConfigError(f"{what} is {value!r}. Use {expected}.")


def _check_settings(config: Config) -> None:
    # 24 characters leave room for the rest of a bucket's name.
    name = r"[a-z]([a-z0-9-]{0,22}[a-z0-9])?"
    _expect("name", config.name, name, "up to 24 lower-case letters, digits and inner hyphens")
    _expect("landing", config.landing, _URI, "s3://bucket or s3://bucket/prefix")
    _expect("output", config.output, _URI, "s3://bucket or s3://bucket/prefix")
    for address in config.alert_emails:
        _expect("an alert e-mail", address, r"[^@\s,;]+@[^@\s,;]+", "one address")
    for key in config.kms_keys:
        _expect("a KMS key", key, _ARN.format("kms", r"key/[\w-]+"), "the key's ARN")
    if config.vpc:
        _expect("vpc.id", config.vpc.id, r"vpc-[0-9a-f]+", "an id such as vpc-0a1b2c3d")
        for subnet in config.vpc.subnets.values():
            _expect("a subnet", subnet, r"subnet-[0-9a-f]+", "an id such as subnet-0a1b2c3d")
        if len(set(config.vpc.subnets.values())) < 2:
            raise ConfigError("vpc.subnets needs subnets in two availability zones, as RDS does.")


def _check_units(config: Config) -> None:
    if not config.units:
        raise ConfigError("units is empty. List at least one.")
    deployed = config.deployed_units
    for code, unit in config.units.items():
        _expect("a unit code", code, units.CODE.pattern, units.CODE_RULE)
        for name in (code, *unit.aliases):
            _expect(f"an alias of {code}", name, r"[^/]+", "a folder name")
            if name.lower() in (units.ALL, units.SHARED):
                raise ConfigError(f"{name!r} is reserved. Choose another code or alias.")
            if (owner := units.owner(name, deployed)) != code:
                raise ConfigError(
                    f"{name!r} is claimed by both {owner} and {code}. Remove it from one of them."
                )


def _check_schedule(code: str, target: Target) -> None:
    _expect(f"the time of {code}", target.time, r"([01]\d|2[0-3]):[0-5]\d", "HH:MM, such as 03:30")
    if target.time_zone not in available_timezones() - {"localtime", "Factory"}:
        raise ConfigError(
            f"the time zone of {code} is {target.time_zone!r}. "
            "Use an IANA name, such as America/New_York."
        )
    zone = ZoneInfo(target.time_zone)
    for days in range(2 * 366):
        day = date.today() + timedelta(days)
        local = datetime.combine(day, time.fromisoformat(target.time), zone)
        if local.astimezone(UTC).astimezone(zone).time() != local.time():
            raise ConfigError(
                f"daylight saving skips {target.time} in {target.time_zone} on {day}, "
                f"so {code} would not run that night. Choose another time."
            )


def _check_blower(code: str, target: Target) -> None:
    folder = "a path under the output prefix, or s3://bucket/prefix"
    _expect(f"the blower_folder of {code}", target.blower_folder, f"{_URI}|{_PATH}", folder)
    arn = _ARN.format("lambda", r"function:[\w-]+(:[\w$-]+)?")
    _expect(f"the blower_function of {code}", target.blower_function, arn, "a function's ARN")


def _check_folders(config: Config) -> None:
    folders = {
        "the landing prefix": config.landing_folder,
        "the runs prefix": config.runs_folder,
        "the staging prefix": config.staging_folder,
        **{f"the Blower folder of {code}": config.blower_folder(code) for code in config.targets},
    }
    for (one, first), (other, second) in combinations(folders.items(), 2):
        if first.overlaps(second):
            raise ConfigError(
                f"{one} ({first}) and {other} ({second}) overlap. "
                "Give each a folder of its own, outside the others."
            )
