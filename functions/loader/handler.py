"""Merge the file that a queue delivers into its unit's catalog, or sweep for those it missed."""

import time
from typing import Any

import msgspec
from aws_lambda_powertools.utilities.data_classes import SQSEvent
from aws_lambda_powertools.utilities.typing import LambdaContext

from pimbridge.aws import deployment, loading, queues
from pimbridge.aws.telemetry import logger
from pimbridge.errors import FileError, UsageError

SECONDS_FOR_A_FILE = 300  # a sweep starts no file with less than this left


@logger.inject_lambda_context(clear_state=True)
def handler(event: dict[str, Any], context: LambdaContext) -> None:
    if "sweep" in event:
        unit = deployment.unit_named(event["sweep"])
        logger.append_keys(unit=unit)
        seconds = context.get_remaining_time_in_millis() / 1000 - SECONDS_FOR_A_FILE
        loading.run_sweep(unit, time.monotonic() + seconds)
        return
    if "Records" not in event:
        raise UsageError('By hand, the loader takes a payload such as {"sweep": "gm"}.')
    for message in SQSEvent(event).records:
        try:
            delivery = msgspec.json.decode(message.body, type=queues.Delivery)
            logger.append_keys(unit=delivery.unit, file=delivery.key, version=delivery.version)
            loading.deliver(delivery)
        except Exception as error:
            # An unreadable file will fail again, so hurry it to the dead-letter queue.
            seconds = 10 if isinstance(error, FileError | msgspec.DecodeError) else 60
            queues.retry_in(seconds, message.queue_url, message.receipt_handle)
            raise
