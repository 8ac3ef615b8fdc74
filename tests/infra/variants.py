"""The configurations under test. Each costs a synthesis, so tests share these few."""

from tests.infra.synth import ACCOUNT, CONTEXT, REGION, Deployment, synthesize

NIGHT = {"time": "03:00", "time_zone": "America/New_York"}
SUBNETS = {"us-east-1a": "subnet-0a1b2c3d", "us-east-1b": "subnet-1a2b3c4d"}
BLOWER = f"arn:aws:lambda:{REGION}:{ACCOUNT}:function:blower"
KEY = f"arn:aws:kms:{REGION}:{ACCOUNT}:key/0a1b2c3d-0000-4000-8000-000000000000"


def shipped() -> Deployment:
    return synthesize()


def one_more_unit() -> Deployment:
    """The new unit comes first, in the file and in the alphabet."""
    return synthesize(units={"aa": NIGHT} | CONTEXT["pimbridge"]["units"])


def existing() -> Deployment:
    """One unit, in the customer's VPC and bucket."""
    return synthesize(
        name="pim-test",
        units={"gm": NIGHT | {"blower_folder": "to blower/gm/", "blower_function": BLOWER}},
        alert_emails=["data@example.com"],
        landing="s3://acme-pim/inRiver export/",
        output="s3://acme-pim/heiler",
        kms_keys=[KEY],
        vpc={"id": "vpc-0a1b2c3d", "subnets": SUBNETS},
        tunnel=True,
        warehouse=True,
    )


def twenty() -> Deployment:
    """Twenty units and `all`, with names as long as they can be."""

    def target(code: str) -> dict[str, str]:
        folder = f"s3://acme-production-blower-inbound-{ACCOUNT}/feeds/heiler/daily/{code}"
        return NIGHT | {"blower_folder": folder, "blower_function": f"{BLOWER}-production-{code}"}

    codes = [f"business_unit_{number:06}" for number in range(20)]
    units = {code: target(code) for code in codes}
    return synthesize(name="p" * 24, units=units, all=target("all"), tunnel=True, warehouse=True)


EVERY = [shipped, existing, twenty]
