import pytest

from tests.infra.synth import FUNCTIONS
from tests.infra.variants import BLOWER, EVERY, KEY, existing, twenty

S3 = "arn:aws:s3:::acme-pim"
SQS = "arn:aws:sqs:us-east-1:123456789012:pim-test"
SECRET = "arn:aws:secretsmanager:us-east-1:123456789012:secret:pim-test/database/{}-AbCdEf"
TOPIC = "arn:aws:sns:us-east-1:123456789012:pim-test-alerts"
RAW = f"{S3}/inRiver export/gm/a.jsonl"


@pytest.mark.parametrize(
    ("action", "resource", "allowed"),
    [
        ("sqs:SendMessage", f"{SQS}-gm.fifo", "router"),
        ("sqs:ChangeMessageVisibility", f"{SQS}-gm.fifo", "loader"),
        ("sqs:DeleteMessage", f"{SQS}-gm-dlq.fifo", ""),
        ("s3:ListBucketVersions", S3, "loader admin monitor"),
        ("s3:GetBucketVersioning", S3, "admin"),
        ("s3:GetObjectVersion", RAW, "loader admin"),
        ("s3:GetObjectVersion", f"{S3}/inRiver export 2/a.jsonl", ""),
        ("s3:PutObject", RAW, ""),
        ("s3:DeleteObject", RAW, ""),
        ("s3:GetObject", f"{S3}/heiler/_runs/gm/1/a.csv", "generator admin"),
        ("s3:AbortMultipartUpload", f"{S3}/heiler/_runs/gm/1/a.csv", "generator admin"),
        ("s3:PutObject", f"{S3}/heiler/to blower/gm/a.csv", "generator admin"),
        ("s3:DeleteObject", f"{S3}/heiler/to blower/gm/a.csv", "generator admin"),
        ("s3:PutObject", f"{S3}/heiler/to blower/gm2/a.csv", ""),
        ("s3:GetObject", f"{S3}/heiler/staging/a.csv", "admin"),
        ("s3:PutObject", f"{S3}/heiler/staging/a/message.json", "admin"),
        ("lambda:InvokeFunction", BLOWER, "generator admin"),
        ("sns:Publish", TOPIC, "loader generator admin monitor"),
        ("kms:Decrypt", KEY, "loader generator admin"),
        ("secretsmanager:GetSecretValue", SECRET.format("admin"), "admin"),
        ("secretsmanager:GetSecretValue", SECRET.format("loader"), "loader admin"),
        ("secretsmanager:GetSecretValue", SECRET.format("generator"), "generator admin"),
    ],
)
def test_a_call_is_granted_to_exactly_those_who_make_it(action, resource, allowed):
    assert [f for f in FUNCTIONS if existing().allows(f, action, resource)] == allowed.split()


@pytest.mark.parametrize("variant", EVERY)
def test_no_action_is_a_wildcard_and_only_network_interfaces_are_unscoped(variant):
    for name in FUNCTIONS:
        for statement in variant().statements(name):
            assert not any("*" in action for action in statement["Action"])
            if "*" in statement["Resource"]:
                assert all(action.startswith("ec2:") for action in statement["Action"])


def test_the_last_of_twenty_units_is_granted_too():
    code = "business_unit_000019"
    folder = f"arn:aws:s3:::acme-production-blower-inbound-123456789012/feeds/heiler/daily/{code}"
    for name in ("generator", "admin"):
        assert twenty().allows(name, "s3:PutObject", f"{folder}/manifest.json")
        assert twenty().allows(name, "lambda:InvokeFunction", f"{BLOWER}-production-{code}")
