"""Run an operator's command inside the VPC, or migrate the database for a deploy."""

import time
from typing import Any

import msgspec
from aws_lambda_powertools.utilities.typing import LambdaContext

from pimbridge import operators, units
from pimbridge.accumulator import bucket
from pimbridge.aws import alerts, blower, deployment, rds
from pimbridge.aws.telemetry import logger, report_run
from pimbridge.errors import UsageError
from pimbridge.operations import commands
from pimbridge.operations.context import Context

EXAMPLE = '{"command": "status", "business_unit": "gm", "arguments": {}}'
SECONDS_FOR_A_FILE = 300  # a replay leaves the rest to the sweep when less than this is left


class Request(msgspec.Struct, forbid_unknown_fields=True):
    command: str
    business_unit: str = ""
    arguments: dict[str, Any] = {}
    operator: str = ""


@logger.inject_lambda_context(clear_state=True)
def handler(event: Any, context: LambdaContext) -> Any:
    try:
        request = msgspec.convert(event, Request)
    except msgspec.ValidationError as error:
        raise UsageError(f"{error}. A right payload is {EXAMPLE}.") from None
    logger.append_keys(command=request.command, unit=request.business_unit)
    logger.info("Command received")
    if request.command == "describe":
        return {
            "units": msgspec.to_builtins(units.configured()),
            "output": deployment.setting("OUTPUT"),
        }
    with rds.connect() as db:
        if request.command == "migrate":
            bucket.require_versioning(deployment.setting("LANDING"))
            return {"migrated": rds.set_up(db)}
        db.use(unit := deployment.unit_named(request.business_unit))
        operators.set_operator(db, request.operator)
        seconds = context.get_remaining_time_in_millis() / 1000 - SECONDS_FOR_A_FILE
        given = Context(db, blower.destination(unit), deadline=time.monotonic() + seconds)
        if request.command != "generate":
            return commands.call(given, request.command, request.arguments)
        with alerts.afterwards(db):
            report_run(summary := commands.call(given, request.command, request.arguments))
        return summary
