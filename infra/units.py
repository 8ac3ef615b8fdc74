"""Each unit's own queues, schedules and alarms. Nothing here depends on which other units exist."""

import zlib

from aws_cdk import Duration
from aws_cdk import aws_lambda as lambda_
from aws_cdk import aws_sqs as sqs
from constructs import Construct

from infra import alarms
from infra.alerts import Alerts
from infra.config import Target
from infra.functions import TIMEOUT_SECONDS
from infra.schedules import Schedules
from pimbridge.units import queue_name


class Intake(Construct):
    """The two ways by which a unit's files reach the loader: its queue and its sweep."""

    def __init__(
        self,
        scope: Construct,
        name: str,
        unit: str,
        loader: lambda_.IFunction,
        schedules: Schedules,
        alerts: Alerts,
    ) -> None:
        super().__init__(scope, "Intake")
        self.dead_letters = self._queue("DeadLetters", queue_name(name, unit, dead_letters=True))
        self.queue = self._queue(
            "Queue",
            queue_name(name, unit),
            sqs.DeadLetterQueue(queue=self.dead_letters, max_receive_count=5),
        )
        # One at a time: in a batch, messages behind a failure would use up their five tries.
        source = lambda_.EventSourceMapping(
            self, "Source", target=loader, event_source_arn=self.queue.queue_arn, batch_size=1
        )
        # Spread over the quarter hour, since all units share two database cores.
        minute = zlib.crc32(unit.encode()) % 15
        sweep = schedules.add(
            self, f"{unit}-sweep", loader, {"sweep": unit}, f"{minute}/15 * * * ? *"
        )
        self.triggers: list[Construct] = [source, sweep]
        alarms.watch_queues(self, alerts, unit, self.queue, self.dead_letters)

    def _queue(self, id: str, name: str, redrive: sqs.DeadLetterQueue | None = None) -> sqs.Queue:
        return sqs.Queue(
            self,
            id,
            queue_name=name,
            fifo=True,
            # Barely over the loader's timeout, since a killed loader stalls its unit this long.
            visibility_timeout=Duration.seconds(TIMEOUT_SECONDS + 60) if redrive else None,
            retention_period=Duration.days(14),
            dead_letter_queue=redrive,
            encryption=sqs.QueueEncryption.SQS_MANAGED,
            enforce_ssl=True,
        )


class NightlyRun(Construct):
    def __init__(
        self,
        scope: Construct,
        code: str,
        target: Target,
        generator: lambda_.IFunction,
        schedules: Schedules,
        alerts: Alerts,
    ) -> None:
        super().__init__(scope, "Nightly")
        hour, minute = map(int, target.time.split(":"))
        # Every retry carries the same scheduled time, and so continues the same run.
        payload = {"business_unit": code, "run_id": "<aws.scheduler.scheduled-time>"}
        self.trigger = schedules.add(
            self,
            f"{code}-nightly",
            generator,
            payload,
            f"{minute} {hour} * * ? *",
            target.time_zone,
        )
        alarms.watch_runs(self, alerts, code)
