import json

from tests.infra.variants import SUBNETS, existing, shipped, twenty

STATEFUL = {"AWS::S3::Bucket", "AWS::RDS::DBInstance", "AWS::SecretsManager::Secret"}


def types(template):
    return {resource["Type"] for resource in template["Resources"].values()}


def bucket(role):
    return shipped().one("AWS::S3::Bucket", BucketName=f"pimbridge-{role}-123456789012-us-east-1")


def test_state_is_apart_from_the_functions_and_kept_on_deletion():
    data, app = shipped().templates["data"], shipped().templates["app"]
    assert types(data) >= STATEFUL and not types(app) & STATEFUL
    assert "AWS::Lambda::Function" not in types(data)
    for resource in data["Resources"].values():
        assert resource["DeletionPolicy"] == "RetainExceptOnCreate"
        assert resource["UpdateReplacePolicy"] == "Retain"


def test_a_failed_first_deploy_can_be_rolled_back_and_run_again():
    stacks = json.loads((shipped().folder / "manifest.json").read_text())["artifacts"]
    assert not stacks["pimbridge-data"]["properties"].get("terminationProtection")
    resources = shipped().templates["data"]["Resources"]
    (database,) = [id for id, r in resources.items() if r["Type"] == "AWS::RDS::DBInstance"]
    assert set(resources[database]["DependsOn"]) == resources.keys() - {database}


def test_the_database_is_private_encrypted_backed_up_and_protected():
    database = shipped().one("AWS::RDS::DBInstance")
    expected = {
        "DBInstanceClass": "db.t3.medium",
        "StorageType": "gp3",
        "PubliclyAccessible": False,
        "StorageEncrypted": True,
        "BackupRetentionPeriod": 14,
        "DeletionProtection": True,
    }
    assert {key: database[key] for key in expected} == expected
    assert shipped().one("AWS::RDS::DBParameterGroup")["Parameters"] == {"rds.force_ssl": "1"}


def test_only_our_functions_can_reach_the_database():
    rule = shipped().one("AWS::EC2::SecurityGroupIngress")
    assert [rule["GroupId"]] == shipped().one("AWS::RDS::DBInstance")["VPCSecurityGroups"]
    for function in ("loader", "generator", "admin"):
        groups = shipped().function(function)["VpcConfig"]["SecurityGroupIds"]
        assert groups == [rule["SourceSecurityGroupId"]]


def test_buckets_are_versioned_and_private():
    for role in ("landing", "output"):
        assert bucket(role)["VersioningConfiguration"] == {"Status": "Enabled"}
        assert list(bucket(role)["PublicAccessBlockConfiguration"].values()) == [True] * 4


def test_raw_files_never_expire():
    (rule,) = bucket("landing")["LifecycleConfiguration"]["Rules"]
    assert set(rule) == {"AbortIncompleteMultipartUpload", "Status"}


def test_only_staged_files_expire_from_the_output_bucket():
    rules = bucket("output")["LifecycleConfiguration"]["Rules"]
    assert [rule["Prefix"] for rule in rules if "ExpirationInDays" in rule] == ["staging/"]
    assert any("NoncurrentVersionExpiration" in rule for rule in rules)


def test_our_network_has_endpoints_and_no_way_out():
    assert not shipped().all("AWS::EC2::NatGateway") + shipped().all("AWS::EC2::InternetGateway")
    assert shipped().endpoints() == {"s3", "sqs", "sns", "secretsmanager", "lambda"}
    interfaces = [e for e in shipped().all("AWS::EC2::VPCEndpoint") if "SubnetIds" in e]
    assert all(endpoint["PrivateDnsEnabled"] for endpoint in interfaces)


def test_the_tunnel_is_optional_and_brings_its_endpoints():
    assert not shipped().all("AWS::EC2::Instance")
    assert len(twenty().all("AWS::EC2::Instance")) == 1
    assert twenty().endpoints() - shipped().endpoints() == {"ssm", "ssmmessages"}


def test_an_existing_vpc_and_bucket_are_used_as_they_are():
    for type in ("EC2::VPC", "EC2::VPCEndpoint", "S3::Bucket", "S3::BucketPolicy"):
        assert not existing().all(f"AWS::{type}")
    assert existing().function("loader")["VpcConfig"]["SubnetIds"] == list(SUBNETS.values())
