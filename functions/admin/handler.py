"""Run an operator's command inside the VPC, or migrate the database for a deploy."""

import time
from typing import Any, cast

import msgspec
from aws_lambda_powertools.utilities.typing import LambdaContext

from pimbridge import jsonb, operators, schema, units
from pimbridge.accumulator import bucket
from pimbridge.aws import admin_api, alerts, blower, deployment, rds, warehouse
from pimbridge.aws.admin_api import Description, Migrated, Request
from pimbridge.aws.telemetry import logger, report_run
from pimbridge.errors import UsageError
from pimbridge.operations import commands
from pimbridge.operations.context import Context
from pimbridge.runs.run import Summary

EXAMPLE = '{"command": "status", "business_unit": "gm", "arguments": {}}'
SECONDS_FOR_A_FILE = 300  # a replay leaves the rest to the sweep when less than this is left


@logger.inject_lambda_context(clear_state=True)
def handler(event: Any, context: LambdaContext) -> bytes:
    """Lambda sends bytes on as they are. Its own JSON encoder would round decimals."""
    output = deployment.setting("OUTPUT")
    try:
        request = jsonb.decode_as(admin_api.unpack(jsonb.encode(event), output), Request)
    except msgspec.ValidationError as error:
        raise UsageError(f"{error}. A right payload is {EXAMPLE}.") from None
    logger.append_keys(command=request.command, unit=request.business_unit)
    logger.info("Command received")
    return admin_api.pack(jsonb.encode(_answer(request, context)), output)


def _answer(request: Request, context: LambdaContext) -> object:
    if request.command == "describe":
        return Description(
            units.configured(), deployment.setting("OUTPUT"), warehouse.is_deployed()
        )
    with rds.connect() as db:
        if request.command == "migrate":
            bucket.require_versioning(deployment.setting("LANDING"))
            return Migrated(rds.set_up(db))
        schema.use_current(db, unit := deployment.unit_named(request.business_unit))
        operators.set_operator(db, request.operator)
        seconds = context.get_remaining_time_in_millis() / 1000 - SECONDS_FOR_A_FILE
        given = Context(db, blower.destination(unit), deadline=time.monotonic() + seconds)
        if request.command != "generate":
            result = commands.call(given, request.command, request.arguments)
        else:
            with alerts.afterwards(db):
                result = commands.call(given, request.command, request.arguments)
                report_run(cast(Summary, result))
    if isinstance(result, Summary) and result.status != "held":
        warehouse.request_build(unit)
    return result
