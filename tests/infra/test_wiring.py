"""Functions, queues and schedules: the mistakes that synthesis would accept."""

import json

import pytest

from tests.infra.synth import FUNCTIONS, synthesize
from tests.infra.variants import BLOWER, existing, one_more_unit, shipped, twenty

UNITS = ["bk", "gm", "ec", "cefl", "cema", "cese"]
SQS = "arn:aws:sqs:us-east-1:123456789012"
FAILURES = f"{SQS}:pimbridge-failed-invocations"


def schedule(name):
    return shipped().one("AWS::Scheduler::Schedule", Name=name)


def ids(deployment, type):
    return {id for id, resource in deployment.resources.items() if resource["Type"] == type}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_runs_where_it_was_built_to(name):
    function = shipped().function(name)
    assert (function["Runtime"], function["Architectures"]) == ("python3.13", ["arm64"])
    assert function["Handler"] == "handler.handler"
    assert ("VpcConfig" in function) == (name in ("loader", "generator", "admin"))
    # Throttling would spend the receives of healthy messages.
    assert "ReservedConcurrentExecutions" not in function
    units = shipped().environment(name)["PIMBRIDGE_UNITS_FILE"].removeprefix("/opt/")
    assert sorted(json.loads(shipped().opt_file(name, units).read_text())) == sorted(UNITS)


@pytest.mark.parametrize("name", ["loader", "generator", "admin"])
def test_a_function_verifies_the_database_and_has_its_own_user(name):
    environment = shipped().environment(name)
    assert environment["PGSSLMODE"] == "verify-full"
    bundle = shipped().opt_file(name, environment["PGSSLROOTCERT"].removeprefix("/opt/"))
    assert bundle.read_text() == "stand-in"
    assert f":secret:pimbridge/database/{name}-" in environment["PIMBRIDGE_DB_SECRET_ARN"]
    secret = shipped().one("AWS::SecretsManager::Secret", Name=f"pimbridge/database/{name}")
    template = json.loads(secret["GenerateSecretString"]["SecretStringTemplate"])
    assert template == {"username": f"pimbridge_{name}"}
    master = shipped().one("AWS::RDS::DBInstance")["MasterUsername"]
    assert (template["username"] == master) == (name == "admin")


def test_settings_reach_the_functions_without_trailing_slashes():
    environment = existing().environment("generator")
    assert environment["PIMBRIDGE_LANDING"] == "s3://acme-pim/inRiver export"
    assert environment["PIMBRIDGE_OUTPUT"] == "s3://acme-pim/heiler"
    assert json.loads(existing().opt_file("generator", "units.json").read_text()) == {
        "gm": {"aliases": [], "blower_folder": "to blower/gm", "blower_function": BLOWER}
    }


def test_every_new_object_goes_to_the_router_and_other_notifications_stay():
    notifications = existing().one("Custom::S3BucketNotifications")
    assert notifications["Managed"] is False
    assert notifications["NotificationConfiguration"] == {
        "LambdaFunctionConfigurations": [
            {
                "Events": ["s3:ObjectCreated:*"],
                "Filter": {
                    "Key": {"FilterRules": [{"Name": "prefix", "Value": "inRiver+export/"}]}
                },
                "LambdaFunctionArn": BLOWER.replace("blower", "pim-test-router"),
            }
        ]
    }


@pytest.mark.parametrize("unit", UNITS)
def test_a_unit_has_a_fifo_queue_that_outwaits_the_loader(unit):
    queue = shipped().one("AWS::SQS::Queue", QueueName=f"pimbridge-{unit}.fifo")
    dead_letters = shipped().one("AWS::SQS::Queue", QueueName=f"pimbridge-{unit}-dlq.fifo")
    for each in (queue, dead_letters):
        assert each["FifoQueue"] and each["MessageRetentionPeriod"] == 14 * 86400
    assert queue["VisibilityTimeout"] > shipped().function("loader")["Timeout"] == 900
    assert queue["RedrivePolicy"] == {
        "deadLetterTargetArn": f"{SQS}:pimbridge-{unit}-dlq.fifo",
        "maxReceiveCount": 5,
    }
    arn = f"{SQS}:pimbridge-{unit}.fifo"
    source = shipped().one("AWS::Lambda::EventSourceMapping", EventSourceArn=arn)
    assert (source["FunctionName"], source["BatchSize"]) == ("pimbridge-loader", 1)
    prefix = shipped().environment("router")["PIMBRIDGE_QUEUE_URL_PREFIX"]
    assert f"{prefix}{unit}.fifo".endswith(f"/123456789012/{queue['QueueName']}")


def test_the_nightly_run_keeps_local_time_and_is_named_after_it():
    nightly = schedule("gm-nightly")
    assert nightly["ScheduleExpression"] == "cron(15 3 * * ? *)"
    assert nightly["ScheduleExpressionTimezone"] == "America/New_York"
    assert nightly["Target"]["Arn"].endswith(":pimbridge-generator")
    assert nightly["Target"]["Input"] == (
        '{"business_unit": "gm", "run_id": "<aws.scheduler.scheduled-time>"}'
    )


def test_a_unit_is_swept_every_quarter_hour():
    sweep = schedule("gm-sweep")
    assert sweep["ScheduleExpression"].endswith("/15 * * * ? *)")
    assert sweep["Target"]["Arn"].endswith(":pimbridge-loader")
    assert json.loads(sweep["Target"]["Input"]) == {"sweep": "gm"}


def test_a_daily_call_keeps_the_admin_function_active():
    daily = schedule("keep-admin-active")
    assert daily["ScheduleExpression"] == "cron(0 13 * * ? *)"
    assert daily["Target"]["Arn"].endswith(":pimbridge-admin")
    assert json.loads(daily["Target"]["Input"]) == {"command": "describe"}


@pytest.mark.parametrize("name", ["generator", "admin"])
def test_a_function_that_makes_runs_has_room_for_one_within_a_new_accounts_quota(name):
    function = shipped().function(name)
    assert (function["MemorySize"], function["EphemeralStorage"]) == (3008, {"Size": 10240})


def test_every_staged_file_is_readable_whatever_the_umask():
    paths = list(shipped().folder.glob("asset.*/**/*"))
    assert "rds-ca.pem" in {path.name for path in paths}
    assert {(p.is_dir(), p.stat().st_mode & 0o777) for p in paths} == {
        (True, 0o755),
        (False, 0o644),
    }


def test_all_has_a_nightly_run_but_no_queue_or_sweep():
    schedules = {each["Name"] for each in twenty().all("AWS::Scheduler::Schedule")}
    assert "all-nightly" in schedules and "all-sweep" not in schedules
    assert not [q for q in twenty().all("AWS::SQS::Queue") if "-all" in q["QueueName"]]
    assert "all" in json.loads(twenty().opt_file("admin", "units.json").read_text())


def test_every_asynchronous_failure_is_kept_rather_than_mailed():
    for name in FUNCTIONS:
        config = shipped().one("AWS::Lambda::EventInvokeConfig", FunctionName=f"pimbridge-{name}")
        assert config["DestinationConfig"] == {"OnFailure": {"Destination": FAILURES}}
        assert shipped().allows(name, "sqs:SendMessage", FAILURES)
    for each in shipped().all("AWS::Scheduler::Schedule"):
        assert each["Target"]["DeadLetterConfig"] == {"Arn": FAILURES}
        assert each["Target"]["RetryPolicy"]["MaximumRetryAttempts"] == 5


def test_nothing_uses_the_database_before_it_is_migrated():
    (migration,) = ids(shipped(), "Custom::Migration")
    waiting = [
        resource
        for resource in shipped().resources.values()
        if resource["Type"] in ("AWS::Lambda::EventSourceMapping", "AWS::Scheduler::Schedule")
        or resource["Properties"] in (shipped().function("loader"), shipped().function("generator"))
        if resource["Properties"].get("Name") not in ("monitor", "keep-admin-active")
    ]
    assert len(waiting) == 2 + 3 * len(UNITS)
    assert all(migration in resource["DependsOn"] for resource in waiting)


def test_the_migration_waits_for_its_endpoints():
    (migration,) = ids(shipped(), "Custom::Migration")
    endpoints = ids(shipped(), "AWS::EC2::VPCEndpoint") & set(
        shipped().templates["app"]["Resources"]
    )
    assert len(endpoints) == 4 and endpoints <= set(shipped().resources[migration]["DependsOn"])


@pytest.mark.parametrize("changed", [one_more_unit, lambda: synthesize(code="# new")])
def test_a_new_unit_or_new_code_migrates_again(changed):
    def watched_layers(deployment):
        inputs = deployment.one("Custom::Migration")["Inputs"]
        layers = ids(deployment, "AWS::Lambda::LayerVersion") & set(inputs)
        # New content replaces a layer version, which changes the ARN among the inputs.
        return {id: deployment.resources[id]["Properties"]["Content"] for id in layers}

    assert watched_layers(changed()) != watched_layers(shipped())


def test_adding_a_unit_changes_no_other_units_resources():
    assert one_more_unit().templates["data"] == shipped().templates["data"]
    before, after = (d.templates["app"]["Resources"] for d in (shipped(), one_more_unit()))
    assert all(id.startswith("Unitaa") for id in after.keys() - before.keys())
    changed = {id: before[id]["Type"] for id in before if before[id] != after[id]}
    assert not [id for id in changed if id.startswith("Unit")]
    assert set(changed.values()) == {
        "AWS::CloudWatch::Dashboard",
        "AWS::IAM::Policy",
        "AWS::Lambda::LayerVersion",
    }
