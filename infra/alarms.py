"""What CloudWatch watches. The handlers report problems in the data themselves."""

from aws_cdk import Duration, Size
from aws_cdk import aws_cloudwatch as cloudwatch
from aws_cdk import aws_rds as rds
from aws_cdk import aws_sqs as sqs
from constructs import Construct

from infra.alerts import Alerts

# A day, the hour that daylight saving adds once a year, and an hour for retries.
HOURS_BETWEEN_RUNS = 26


def watch_queues(
    scope: Construct, alerts: Alerts, unit: str, queue: sqs.IQueue, dead_letters: sqs.IQueue
) -> None:
    alerts.alarm(
        scope,
        "dead-letters",
        f"A file of {unit} failed to load, and its message is in the dead-letter queue.",
        dead_letters.metric_approximate_number_of_messages_visible(),
        unit=unit,
    )
    alerts.alarm(
        scope,
        "queue-age",
        f"A file of {unit} has waited over an hour to load.",
        queue.metric_approximate_age_of_oldest_message(),
        unit=unit,
        threshold=3600,
    )


def watch_runs(scope: Construct, alerts: Alerts, target: str) -> None:
    hour = Duration.hours(1)
    runs = alerts.metric("RunFinished", hour, target)
    alarm = alerts.alarm(
        scope,
        "no-run",
        f"No run of {target} has finished for {HOURS_BETWEEN_RUNS} hours.",
        # Fill the gaps with zeros, or CloudWatch looks further back and finds an older run.
        cloudwatch.MathExpression(
            expression="FILL(runs, 0)", using_metrics={"runs": runs}, period=hour
        ),
        unit=target,
        below=True,
        periods=HOURS_BETWEEN_RUNS,
    )
    # A new unit has not missed a night until it has had one.
    resource = alarm.node.default_child
    assert isinstance(resource, cloudwatch.CfnAlarm)
    resource.warm_up_configuration = cloudwatch.CfnAlarm.WarmUpConfigurationProperty(
        warm_up_period_duration_in_minutes=HOURS_BETWEEN_RUNS * 60,
        only_start_evaluating_after_warm_up_period_ends=True,
    )


def watch_deployment(alerts: Alerts, database: rds.IDatabaseInstance) -> None:
    alerts.alarm(
        alerts,
        "unknown-folder",
        "A file landed in a folder that belongs to no unit, and was not loaded.",
        alerts.metric("UnknownFolder", Duration.days(1)),  # a day, so not a mail for each file
    )
    alerts.alarm(
        alerts,
        "function-errors",
        "An invocation failed for good. The alarm lasts until the queue of failed invocations "
        "is purged.",
        alerts.failures.metric_approximate_number_of_messages_visible(),
    )
    # RDS grows the disk at 10% free, which is 10 GiB at least. Less means that it could not.
    alerts.alarm(
        alerts,
        "database-storage",
        "The database has under 8 GiB free, or has stopped reporting.",
        database.metric_free_storage_space(statistic="Minimum"),
        threshold=Size.gibibytes(8).to_bytes(),
        below=True,
        periods=3,
    )
