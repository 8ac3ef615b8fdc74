"""The daily reminders of trouble outside the database."""

from pimbridge import storage
from pimbridge.accumulator import bucket
from pimbridge.aws import queues, topic
from pimbridge.aws.deployment import setting


def repeat_alarms() -> None:
    lister = storage.client("cloudwatch").get_paginator("describe_alarms")
    pages = lister.paginate(AlarmNamePrefix=f"{setting('NAME')}-", StateValue="ALARM")
    alarms = [alarm for page in pages for alarm in page["MetricAlarms"]]
    # Another deployment's name may start as ours does.
    alarms = [alarm for alarm in alarms if setting("TOPIC_ARN") in alarm["AlarmActions"]]
    if alarms:
        topic.publish(
            "still in alarm", [f"{a['AlarmName']}: {a.get('AlarmDescription', '')}" for a in alarms]
        )


def name_unknown_folders() -> None:
    root = setting("LANDING")
    unowned = [name for name in bucket.folders(root) if not queues.units_for(name)]
    if unknown := [name for name in unowned if next(bucket.versions(root, f"{name}/"), None)]:
        topic.publish(
            "unknown-folder",
            [
                f"Files wait under {root} in folders that no unit has: {', '.join(unknown)}.",
                "Next: add a unit or an alias to cdk.json, and deploy. The sweep then loads them.",
                "See docs/runbook.md#unknown-folder",
            ],
        )
