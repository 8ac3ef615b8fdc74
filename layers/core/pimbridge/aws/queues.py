"""Each unit's FIFO queue: putting files on it, retrying them and redriving them."""

import hashlib
import uuid
from datetime import datetime
from typing import Any

import msgspec

from pimbridge import storage, units
from pimbridge.aws.deployment import setting
from pimbridge.inriver import names


class Delivery(msgspec.Struct):
    """A queue's message: one version of one file, for one unit."""

    unit: str
    key: str
    version: str
    time: datetime


def key_of(bucket: str, object_key: str) -> str | None:
    """An export file's key below the landing prefix. None for any other object."""
    key = f"s3://{bucket}/{object_key}".removeprefix(f"{setting('LANDING')}/")
    return key if not storage.is_s3(key) and names.is_export_file(key) else None


def units_for(folder: str) -> list[str]:
    configured = units.configured()
    if folder.lower() == units.SHARED:
        return [unit for unit in configured if unit != units.ALL]
    return [unit] if (unit := units.owner(folder, configured)) else []


def send(delivery: Delivery) -> None:
    identity = f"{delivery.key}\0{delivery.version}".encode()
    storage.client("sqs").send_message(
        QueueUrl=f"{setting('QUEUE_URL_PREFIX')}{delivery.unit}.fifo",
        MessageBody=msgspec.json.encode(delivery).decode(),
        MessageGroupId=delivery.unit,
        MessageDeduplicationId=hashlib.sha256(identity).hexdigest(),
    )


def retry_in(seconds: int, queue_url: str, receipt: str) -> None:
    """Left alone, a failed message would block its unit for the function's whole timeout."""
    storage.client("sqs").change_message_visibility(
        QueueUrl=queue_url, ReceiptHandle=receipt, VisibilityTimeout=seconds
    )


def redrive(sqs: Any, stack: str, unit: str) -> int:
    """Move the messages in a unit's dead-letter queue back to its queue, and count them."""
    queue, dead = (
        sqs.get_queue_url(QueueName=units.queue_name(stack, unit, dead_letters=is_dead))["QueueUrl"]
        for is_dead in (False, True)
    )
    # Only as many as are there now, or a file that fails anew would go round for ever.
    depth = "ApproximateNumberOfMessages"
    most = int(sqs.get_queue_attributes(QueueUrl=dead, AttributeNames=[depth])["Attributes"][depth])
    moved = 0
    while moved < most and (
        messages := sqs.receive_message(QueueUrl=dead, WaitTimeSeconds=2).get("Messages")
    ):
        body, receipt = messages[0]["Body"], messages[0]["ReceiptHandle"]
        # Its first deduplication id may be under five minutes old, and SQS would drop it silently.
        sqs.send_message(
            QueueUrl=queue,
            MessageBody=body,
            MessageGroupId=unit,
            MessageDeduplicationId=uuid.uuid4().hex,
        )
        sqs.delete_message(QueueUrl=dead, ReceiptHandle=receipt)
        moved += 1
    return moved
