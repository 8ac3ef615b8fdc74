"""The function behind the migration resource. It is deployed inline, so it imports nothing ours."""

import json
import urllib.request
from typing import Any

import boto3
from botocore.config import Config

# One attempt, or boto3 starts a second migration beside a slow one. The wait ends before our own
# 900 s do, so that CloudFormation always gets an answer.
ONCE = Config(read_timeout=870, retries={"total_max_attempts": 1})


def handler(event: dict[str, Any], context: object) -> None:
    answer = {key: event[key] for key in ("StackId", "RequestId", "LogicalResourceId")}
    answer |= {"PhysicalResourceId": "migration", "Status": "SUCCESS"}
    try:
        if event["RequestType"] != "Delete" and not _is_rolling_back(event["StackId"]):
            _migrate(event["ResourceProperties"]["Function"])
    except Exception as error:
        # An answer is limited to 4,096 bytes, and JSON spends up to twelve on a character.
        reason = f"migrate failed: {error}".encode("ascii", "replace").decode()[:600]
        answer |= {"Status": "FAILED", "Reason": reason}
    request = urllib.request.Request(
        event["ResponseURL"], json.dumps(answer).encode(), {"Content-Type": ""}, method="PUT"
    )
    urllib.request.urlopen(request, timeout=20).close()


def _is_rolling_back(stack: str) -> bool:
    """A rollback has nothing to migrate, and a second failure would leave the stack stuck."""
    stacks = boto3.client("cloudformation").describe_stacks(StackName=stack)["Stacks"]
    return "ROLLBACK" in stacks[0]["StackStatus"]


def _migrate(function: str) -> None:
    client = boto3.client("lambda", config=ONCE)
    response = client.invoke(FunctionName=function, Payload=b'{"command": "migrate"}')
    result = json.load(response["Payload"])
    if "FunctionError" in response:
        raise RuntimeError(result.get("errorMessage", result))
