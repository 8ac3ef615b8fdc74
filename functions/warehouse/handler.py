"""Build a unit's Silver and Gold: hourly, after a publication, or for an operator."""

from typing import Any

import msgspec
from aws_lambda_powertools.utilities.typing import LambdaContext

from pimbridge import jsonb, schema
from pimbridge.aws import admin_api, alerts, blower, deployment, rds
from pimbridge.aws.admin_api import Request
from pimbridge.aws.telemetry import logger
from pimbridge.errors import UsageError
from pimbridge.operations import commands, warehouse
from pimbridge.operations.context import Context

EXAMPLE = '{"command": "warehouse_build", "business_unit": "gm"}'


@logger.inject_lambda_context(clear_state=True)
def handler(event: Any, context: LambdaContext) -> bytes:
    try:
        request = msgspec.convert(event, Request)
    except msgspec.ValidationError as error:
        raise UsageError(f"{error}. A right payload is {EXAMPLE}.") from None
    if request.command not in warehouse.COMMANDS:
        raise UsageError(f"This function does not run {request.command!r}. Send {EXAMPLE}.")
    unit = deployment.unit_named(request.business_unit)
    logger.append_keys(command=request.command, unit=unit)
    with rds.connect() as db, alerts.afterwards(schema.use_current(db, unit)):
        given = Context(db, blower.destination(unit))
        result = commands.call(given, request.command, request.arguments)
    if isinstance(result, warehouse.Built):
        logger.info("Warehouse built", built=msgspec.to_builtins(result))
    return admin_api.pack(jsonb.encode(result), deployment.setting("OUTPUT"))
